# cudavet_source_digest(TARGET USER FILE...) makes "source_digest.h" for the source file USER of
# TARGET. It defines SOURCE_DIGEST as a hash of the files, and is kept up to date by the build.
if(CMAKE_SCRIPT_MODE_FILE)
  foreach(file IN LISTS FILES)
    file(SHA1 ${file} hash)
    string(SHA1 digest "${digest}${hash}")
  endforeach()
  file(WRITE ${OUTPUT} "#define SOURCE_DIGEST \"${digest}\"\n")
  return()
endif()

function(cudavet_source_digest target user)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/source_digest.h)
  add_custom_command(OUTPUT ${header} DEPENDS ${ARGN} VERBATIM COMMENT "Hashing the sources of ${target}"
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${header} "-DFILES=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(${target} PRIVATE ${header})
  set_property(SOURCE ${user} APPEND PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
