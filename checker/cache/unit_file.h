// The files that `cudavet extract` writes: a unit, with enough about its source to find that again
// in another checkout.
#pragma once

#include "ir/ir.h"
#include "project/file_table.h"

// A failure leaves its cause in errno.
bool unit_file_write(const char *path, const IrUnit *unit);

// A unit moved into the checkout that holds its source, or else null with `*cause` set. The
// checkouts tried are `*folders`, to which the one chosen is added, so that a later unit from a
// third checkout joins the same one.
IrUnit *unit_file_read(const char *path, FileTable *files, Strings *folders, const char **cause);

// The same for a file's bytes.
IrUnit *unit_file_decode(const char *bytes, size_t size, FileTable *files, Strings *folders,
                         const char **cause);

// The working folder and its repository.
Strings unit_file_checkouts(void);
