# Warnings, and the options that make a development build stricter.
option(CUDAVET_WERROR "Treat compiler warnings as errors" OFF)
set(CUDAVET_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=: address,undefined or thread")

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(CUDAVET_WERROR)
  add_compile_options(-Werror)
endif()
if(CUDAVET_SANITIZE)
  add_compile_options(-fsanitize=${CUDAVET_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${CUDAVET_SANITIZE})
endif()
