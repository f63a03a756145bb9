// Sharing buffers and images with OpenGL, whose names and enumerations are unsigned integers.
#pragma once

#include "cuda_runtime_api.h"

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

CUDAVET_BEGIN_C
cudaError_t cudaGraphicsGLRegisterBuffer(struct cudaGraphicsResource **, unsigned, unsigned);
cudaError_t cudaGraphicsGLRegisterImage(struct cudaGraphicsResource **, unsigned, unsigned, unsigned);
cudaError_t cudaGLMapBufferObject(void **, unsigned);
cudaError_t cudaGLRegisterBufferObject(unsigned);
cudaError_t cudaGLSetGLDevice(int);
cudaError_t cudaGLUnmapBufferObject(unsigned);
cudaError_t cudaGLUnregisterBufferObject(unsigned);
CUDAVET_END_C
