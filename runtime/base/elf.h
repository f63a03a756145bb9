// Reads the sections and symbols of a 64-bit ELF file in memory, trusting none of its offsets.
#pragma once

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Bytes {
    const unsigned char *data; // null: none
    size_t size;
} Bytes;

// Part of `bytes`, or none if it does not fit.
Bytes bytes_slice(Bytes bytes, uint64_t offset, uint64_t size);

// Copies `size` bytes from `offset`, if they are there.
bool bytes_read(Bytes bytes, uint64_t offset, void *into, size_t size);

bool elf_is(Bytes file);
bool elf_section_at(Bytes file, size_t index, Elf64_Shdr *section);
Bytes elf_contents(Bytes file, const Elf64_Shdr *section);

// The contents of the section whose name is `prefix` followed by `name`.
Bytes elf_section_named(Bytes file, const char *prefix, const char *name);

typedef struct SymbolReader {
    Bytes symbols, names;
    size_t offset;
    Elf64_Sym symbol; // the current one, which is defined in the file
    const char *name;
} SymbolReader;

// Reads the full symbol table or, where the file is stripped, the dynamic one.
SymbolReader elf_symbols(Bytes file);
bool elf_next_symbol(SymbolReader *reader);
