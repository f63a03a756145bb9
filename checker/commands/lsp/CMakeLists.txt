cudavet_component(lsp cudavet_check)

# Diagnostics link to the rules' pages where they are installed, which the build tree mirrors.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/doc/cudavet SYMBOLIC)
