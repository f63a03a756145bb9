# Finds lit and FileCheck. Distributions keep them off PATH, in one folder for each LLVM release.
file(GLOB llvm_roots /usr/lib/llvm-* /usr/lib64/llvm* /usr/local/llvm*)
list(SORT llvm_roots COMPARE NATURAL ORDER DESCENDING)

find_program(CUDAVET_FILECHECK FileCheck HINTS ${llvm_roots} PATH_SUFFIXES bin)
get_filename_component(CUDAVET_LLVM_TOOLS "${CUDAVET_FILECHECK}" DIRECTORY)
find_program(CUDAVET_LIT NAMES lit lit.py llvm-lit NAMES_PER_DIR
             HINTS ${CUDAVET_LLVM_TOOLS} ${CUDAVET_LLVM_TOOLS}/../build/utils/lit)
find_program(CUDAVET_PYTHON python3 HINTS /usr/bin)
