cudavet_component(engine cudavet_cache cudavet_beliefs cudavet_report cudavet_rules cudavet_support Threads::Threads)

# Kept results are keyed by a digest of the code that decides them.
file(GLOB_RECURSE deciders CONFIGURE_DEPENDS *.[ch] ../link/*.[ch] ../valueflow/*.[ch] ../beliefs/*.[ch]
     ../report/finding.[ch]
     ${PROJECT_SOURCE_DIR}/rules/*.[ch] ${PROJECT_SOURCE_DIR}/rules/*.def)
cudavet_source_digest(cudavet_engine memo.c ${deciders})
