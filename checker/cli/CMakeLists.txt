file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(cudavet ${sources})
target_link_libraries(cudavet PRIVATE cudavet_report)
install(TARGETS cudavet)
