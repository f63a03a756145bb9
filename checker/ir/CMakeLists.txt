cudavet_component(ir cudavet_support)
