add_executable(list_api Inputs/list_api.c)
set_target_properties(list_api PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(list_api PRIVATE cudavet_rules)
