add_executable(cudavet-ir dump_ir.c)
target_link_libraries(cudavet-ir PRIVATE cudavet_frontend cudavet_project cudavet_ir)
