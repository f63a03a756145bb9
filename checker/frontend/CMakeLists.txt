find_package(LibClang 19 REQUIRED)
cudavet_component(frontend cudavet_support LibClang::LibClang)
