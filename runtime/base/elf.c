#include "runtime/base/elf.h"

#include <string.h>

Bytes bytes_slice(Bytes bytes, uint64_t offset, uint64_t size)
{
    if (!bytes.data || offset > bytes.size || size > bytes.size - offset)
        return (Bytes){0};
    return (Bytes){bytes.data + offset, size};
}

bool bytes_read(Bytes bytes, uint64_t offset, void *into, size_t size)
{
    Bytes part = bytes_slice(bytes, offset, size);
    if (part.data)
        memcpy(into, part.data, size);
    return part.data != NULL;
}

static bool read_header(Bytes file, Elf64_Ehdr *header)
{
    return bytes_read(file, 0, header, sizeof *header) &&
           memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 && header->e_ident[EI_CLASS] == ELFCLASS64;
}

bool elf_is(Bytes file)
{
    Elf64_Ehdr header;
    return read_header(file, &header);
}

bool elf_section_at(Bytes file, size_t index, Elf64_Shdr *section)
{
    Elf64_Ehdr header;
    if (!read_header(file, &header) || index >= header.e_shnum)
        return false;
    Bytes table = bytes_slice(file, header.e_shoff, header.e_shnum * sizeof *section);
    return bytes_read(table, index * sizeof *section, section, sizeof *section);
}

Bytes elf_contents(Bytes file, const Elf64_Shdr *section)
{
    if (section->sh_type == SHT_NOBITS)
        return (Bytes){0};
    return bytes_slice(file, section->sh_offset, section->sh_size);
}

// A string table, if it ends in a NUL, so that every offset in it starts a string.
static Bytes string_table(Bytes file, size_t index)
{
    Elf64_Shdr section;
    Bytes table = elf_section_at(file, index, &section) ? elf_contents(file, &section) : (Bytes){0};
    return table.size && table.data[table.size - 1] == '\0' ? table : (Bytes){0};
}

static const char *string_at(Bytes table, size_t offset)
{
    return offset < table.size ? (const char *)table.data + offset : "";
}

Bytes elf_section_named(Bytes file, const char *prefix, const char *name)
{
    Elf64_Ehdr header;
    Elf64_Shdr section;
    Bytes names = read_header(file, &header) ? string_table(file, header.e_shstrndx) : (Bytes){0};
    size_t length = strlen(prefix);
    for (size_t i = 0; elf_section_at(file, i, &section); i++) {
        const char *found = string_at(names, section.sh_name);
        if (strncmp(found, prefix, length) == 0 && strcmp(found + length, name) == 0)
            return elf_contents(file, &section);
    }
    return (Bytes){0};
}

SymbolReader elf_symbols(Bytes file)
{
    SymbolReader reader = {0};
    Elf64_Shdr section;
    for (size_t i = 0; elf_section_at(file, i, &section); i++) {
        if (section.sh_type == SHT_SYMTAB ||
            (section.sh_type == SHT_DYNSYM && !reader.names.data)) {
            reader.symbols = elf_contents(file, &section);
            reader.names = string_table(file, section.sh_link);
        }
    }
    return reader;
}

bool elf_next_symbol(SymbolReader *reader)
{
    while (bytes_read(reader->symbols, reader->offset, &reader->symbol, sizeof reader->symbol)) {
        reader->offset += sizeof reader->symbol;
        if (reader->symbol.st_shndx != SHN_UNDEF) {
            reader->name = string_at(reader->names, reader->symbol.st_name);
            return true;
        }
    }
    return false;
}
