cudavet_component(journal cudavet_link Threads::Threads)
