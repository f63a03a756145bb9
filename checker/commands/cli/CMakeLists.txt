file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(cudavet ${sources})
target_link_libraries(cudavet PRIVATE cudavet_check cudavet_confirm cudavet_run cudavet_lsp)
add_dependencies(cudavet cudavet-parse)
install(TARGETS cudavet)

# What the program prints about itself, for installing.
function(cudavet_print path)
  get_filename_component(folder ${path} DIRECTORY)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  add_custom_command(TARGET cudavet POST_BUILD
    COMMAND cudavet ${ARGN} > ${PROJECT_BINARY_DIR}/${path}
    BYPRODUCTS ${PROJECT_BINARY_DIR}/${path} VERBATIM)
  install(FILES ${PROJECT_BINARY_DIR}/${path} DESTINATION ${folder})
endfunction()

cudavet_print(share/man/man1/cudavet.1 manual)
cudavet_print(share/bash-completion/completions/cudavet completion bash)
cudavet_print(share/zsh/vendor-completions/_cudavet completion zsh)
cudavet_print(share/fish/vendor_completions.d/cudavet.fish completion fish)
