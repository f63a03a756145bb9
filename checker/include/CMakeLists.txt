# The bundled declarations, laid out in the build tree as they are installed.
#   cuda/      stands in for the toolkit; cudavet_prelude.h comes first in .cu files
#   compat/    precedes a real toolkit; cudavet_compat.h comes first in every file
#   fallback/  is searched last, always
#   removed/ and shared/ hold what cuda/ and compat/ both include
set(bundled ${PROJECT_BINARY_DIR}/share/cudavet/include)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h)
foreach(header IN LISTS headers)
  configure_file(${header} ${bundled}/${header} COPYONLY)
endforeach()

# Gives a header further names in a folder.
function(alias header folder)
  file(RELATIVE_PATH path ${bundled}/${folder} ${bundled}/${header})
  foreach(name IN LISTS ARGN)
    file(CONFIGURE OUTPUT ${bundled}/${folder}/${name}.h CONTENT "#include \"${path}\"\n")
  endforeach()
endfunction()

alias(cuda/common/base.h cuda host_defines)
alias(cuda/vector_types.h cuda vector_functions)
alias(cuda/driver_types.h cuda builtin_types device_types surface_types texture_types)
alias(cuda/cuda_runtime.h cuda channel_descriptor cuda_device_runtime_api cuda_profiler_api
      device_atomic_functions device_functions device_launch_parameters driver_functions math_functions)
alias(cuda/cuda.h cuda cudaProfiler)
alias(cuda/cusolverDn.h cuda cusolver_common)
alias(cuda/cusparse.h cuda cusparse_v2)
alias(cuda/cooperative_groups.h cuda/cooperative_groups memcpy_async reduce scan)
alias(cuda/thrust/containers.h cuda/thrust device_free device_malloc device_ptr memory version)
alias(cuda/thrust/algorithms.h cuda/thrust adjacent_difference binary_search copy count device_vector
      distance equal execution_policy extrema fill find for_each functional gather generate host_vector
      inner_product pair reduce remove replace reverse scan scatter sequence sort transform
      transform_reduce tuple unique)
alias(cuda/thrust/algorithms.h cuda/thrust/iterator constant_iterator counting_iterator
      transform_iterator zip_iterator)
alias(fallback/nvToolsExt.h cuda/nvtx3 nvToolsExt nvToolsExtCudaRt)
alias(fallback/nvToolsExt.h fallback nvToolsExtCudaRt)
alias(fallback/nppdefs.h fallback npp nppcore nppi npps)
alias(fallback/windows.h fallback Windows)
set(torch fallback/torch/extension.h)
alias(${torch} fallback/torch all library python script torch types)
alias(${torch} fallback/ATen ATen AccumulateType Dispatch Functions OpMathType Operators Tensor TensorUtils)
alias(${torch} fallback/ATen/core Tensor TensorAccessor)
alias(${torch} fallback/ATen/cuda CUDAContext Exceptions)
alias(${torch} fallback/c10/core DeviceGuard ScalarType)
alias(${torch} fallback/c10/cuda CUDAException CUDAFunctions CUDAGuard CUDAStream)
alias(${torch} fallback/c10/util BFloat16 Exception Half Optional)

install(DIRECTORY ${bundled} DESTINATION share/cudavet)
