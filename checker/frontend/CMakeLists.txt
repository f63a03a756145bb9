cudavet_component(frontend cudavet_rules cudavet_workers LibClang::LibClang)
get_target_property(sources cudavet_frontend SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
set_target_properties(cudavet_frontend PROPERTIES SOURCES "${sources}")

# The only program that links libclang.
add_executable(cudavet-parse main.c)
target_link_libraries(cudavet-parse PRIVATE cudavet_frontend)
set_target_properties(cudavet-parse PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
install(TARGETS cudavet-parse DESTINATION libexec)
