# cudavet_add_lint(<name> TARGETS <target>... [ALL] [OPTIONS <option>...] [PARSE_OPTIONS <option>...])
#
# Adds a target that runs `cudavet check` on the sources of TARGETS. Each file is parsed by a build
# step of its own, so the build tool spreads the work and repeats only what a change touches.
# OPTIONS go to `cudavet check`, and PARSE_OPTIONS to `cudavet extract`.
include_guard(GLOBAL)
cmake_policy(VERSION 3.20...3.25)

# Sets `result` to the absolute paths of the files that a target compiles.
function(_cudavet_sources target result)
  get_target_property(sources ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(build_folder ${target} BINARY_DIR)
  set(found "")
  foreach(source IN LISTS sources)
    if(source MATCHES "\\$<" AND NOT source MATCHES "^\\$<TARGET_OBJECTS:")
      message(WARNING "cudavet_add_lint: not checking ${source}, which is a generator expression")
    elseif(source MATCHES "\\.(c|cc|cpp|cxx|C|cu)$")
      get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${folder}")
      if(NOT EXISTS "${path}")
        get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${build_folder}")
      endif()
      list(APPEND found "${path}")
    endif()
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# Adds the step that parses one file, and sets `result` to its output.
function(_cudavet_extract source folder options result)
  string(MD5 digest "${source}")
  set(unit "${folder}/${digest}.unit")
  file(RELATIVE_PATH shown "${CMAKE_SOURCE_DIR}" "${source}")
  add_custom_command(
    OUTPUT "${unit}"
    COMMAND cudavet::cudavet extract "${source}" -p "${CMAKE_BINARY_DIR}" "--output=${unit}"
            "--depfile=${unit}.d" ${options}
    DEPENDS "${source}" "${CMAKE_BINARY_DIR}/compile_commands.json" "$<TARGET_FILE:cudavet::cudavet>"
    DEPFILE "${unit}.d"
    COMMENT "cudavet: parsing ${shown}"
    VERBATIM)
  set(${result} "${unit}" PARENT_SCOPE)
endfunction()

function(cudavet_add_lint name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "" "TARGETS;OPTIONS;PARSE_OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_TARGETS)
    message(FATAL_ERROR "usage: cudavet_add_lint(<name> TARGETS <target>... [ALL] [OPTIONS ...] [PARSE_OPTIONS ...])")
  endif()

  set(sources "")
  foreach(target IN LISTS arg_TARGETS)
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
    _cudavet_sources(${target} target_sources)
    list(APPEND sources ${target_sources})
  endforeach()
  list(REMOVE_DUPLICATES sources)
  if(NOT sources)
    message(FATAL_ERROR "cudavet_add_lint: ${arg_TARGETS} has no C, C++ or CUDA sources")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.units")
  file(MAKE_DIRECTORY "${folder}")
  set(units "")
  foreach(source IN LISTS sources)
    _cudavet_extract("${source}" "${folder}" "${arg_PARSE_OPTIONS}" unit)
    list(APPEND units "${unit}")
  endforeach()

  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all}
    COMMAND cudavet::cudavet check ${arg_OPTIONS} ${units}
    DEPENDS ${units}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "cudavet: checking"
    USES_TERMINAL VERBATIM)
endfunction()
