# Each NAME_fuzz.c is a libFuzzer target, which starts from seeds/NAME. scripts/fuzz runs them.
if(NOT CUDAVET_SANITIZE MATCHES fuzzer-no-link)
  return()
endif()
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzz.c)
foreach(source IN LISTS fuzzers)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${components})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()

# The runtime is no component, so the targets for its parsers bring their own sources.
file(GLOB runtime_parsers ${PROJECT_SOURCE_DIR}/runtime/base/*.c)
foreach(part abi/functions kernels/image kernels/ptx kernels/tokens)
  list(APPEND runtime_parsers ${PROJECT_SOURCE_DIR}/runtime/${part}.c)
endforeach()
target_sources(elf_symbols_fuzz PRIVATE ${runtime_parsers})
target_sources(device_code_fuzz PRIVATE ${runtime_parsers})
