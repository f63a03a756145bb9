# ctest runs each unit test, then the lit suites.
include(Lit)
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT (CMOCKA_FOUND AND CUDAVET_LIT AND CUDAVET_FILECHECK AND CUDAVET_PYTHON))
  message(STATUS "The tests need cmocka, lit, FileCheck and Python; scripts/test installs them")
  add_test(NAME test-tools-are-missing COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

get_property(components GLOBAL PROPERTY CUDAVET_COMPONENTS)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)
  target_compile_definitions(${name} PRIVATE TESTDATA="${PROJECT_SOURCE_DIR}/testdata")
  target_link_libraries(${name} PRIVATE ${components} PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# A suite that needs programs of its own builds them with a CMakeLists.txt.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS suites)
  get_filename_component(suite ${list_file} DIRECTORY)
  add_subdirectory(${suite})
endforeach()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${CUDAVET_PYTHON} ${CUDAVET_LIT} -sv --show-unsupported ${CMAKE_CURRENT_BINARY_DIR})
