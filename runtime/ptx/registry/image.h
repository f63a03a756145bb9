// Device code as programs carry it: PTX, a cubin, or a fat binary of several, often compressed.
#pragma once

#include "runtime/ptx/parse/module.h"
#include "runtime/ptx/registry/kernel.h"

typedef struct Image Image;

// Loads zstd and LZ4 if the system has them. Without them compressed code is left unread.
// It must run without the lock.
void image_find_decompressors(void);

// The extent of the code at an address; none if it is not device code.
Bytes image_measure(const void *code);

// `lasting` says that the bytes outlive the image, and need no copy.
Image *image_new(Bytes code, bool lasting);
Image *image_hold(Image *image);
void image_drop(Image *image);

// Separate compilation leaves no PTX in the linked binary. This adds that of the files that it was
// linked from, which nvcc lists beside what it registers.
void image_add_sources(Image *image, const void *registered);

// Appends code to a bundle from malloc, which is loaded as its parts linked together.
void image_bundle(Bytes *bundle, Bytes code);

// Takes the PTX, from malloc, that a cubin was made from.
void image_remember_source(Bytes cubin, char *ptx);

// Its PTX, for the newest architecture up to sm_90.
const PtxModule *const *image_modules(Image *image, size_t *count);

// Why a kernel is not among its modules.
const char *image_why_no_ptx(Image *image);

// True also if the code cannot be read.
bool image_may_have_kernel(Image *image, const char *name);

// Fills in whatever the code tells of the kernel.
void image_study(Image *image, Kernel *kernel);

// A variable's size, or 0. Its initial bytes are none if they are zero or unknown.
uint64_t image_variable(Image *image, const char *name, Bytes *initial);
