pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET libdw libelf)
cudavet_component(run cudavet_report PkgConfig::LIBDW)
