pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
cudavet_component(report cudavet_support cudavet_rules PkgConfig::JANSSON)
