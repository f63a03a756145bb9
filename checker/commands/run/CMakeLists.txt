pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET libdw libelf)
cudavet_component(run cudavet_report PkgConfig::LIBDW)
target_sources(cudavet_run PRIVATE ${PROJECT_SOURCE_DIR}/runtime/abi/statuses.c)
