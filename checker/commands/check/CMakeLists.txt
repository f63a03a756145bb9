cudavet_component(check cudavet_config cudavet_engine cudavet_workers cudavet_link cudavet_project
                  cudavet_report cudavet_lint)
