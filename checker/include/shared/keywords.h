// Keywords of nvcc's that clang lacks or ignores.
#undef __managed__
#undef __grid_constant__
#undef __cluster_dims__
#undef __maxnreg__
#undef __block_size__

#ifdef __CUDA__
#define __managed__ __attribute__((device, annotate("managed")))
#else
#define __managed__
#endif
#define __grid_constant__
#define __cluster_dims__(...)
#define __maxnreg__(...)
#define __block_size__(...)
