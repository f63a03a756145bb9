cudavet_component(support PkgConfig::XXHASH)
