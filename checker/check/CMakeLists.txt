cudavet_component(check cudavet_config cudavet_frontend cudavet_link cudavet_project cudavet_report)

# Temporary, while parts are still being written: each is wired in as soon as it has a CMakeLists.txt.
foreach(part source engine)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/../${part}/CMakeLists.txt)
    target_link_libraries(cudavet_check PUBLIC cudavet_${part})
    target_compile_definitions(cudavet_check PRIVATE HAVE_${part})
  endif()
endforeach()
