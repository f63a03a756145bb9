cudavet_component(confirm cudavet_cache cudavet_link cudavet_report cudavet_run)
# The compiler that goes with our libclang, which may be installed later or never.
get_filename_component(clang ${LibClang_RESOURCE_DIR}/../../../bin/clang++ ABSOLUTE)
target_compile_definitions(cudavet_confirm PRIVATE CUDAVET_CLANG="${clang}")
