cudavet_component(frontend cudavet_cache LibClang::LibClang)

# Cached units are keyed by a digest of the code that makes them, so a rebuild of that code is
# noticed even if the version stays the same.
file(GLOB_RECURSE makers CONFIGURE_DEPENDS *.[ch] ../ir/*.[ch] ../project/*.[ch] ../cache/*.[ch])
cudavet_source_digest(cudavet_frontend workers.c ${makers})
