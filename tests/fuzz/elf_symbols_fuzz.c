// The runtime's reading of an executable's symbols and sections.
#include "fuzz.h"
#include "runtime/base/elf.h"
#include "runtime/base/functions.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes file = {data, size};
    for (SymbolReader reader = elf_symbols(file); elf_next_symbol(&reader);)
        function_find(reader.name);
    Bytes text = elf_section_named(file, ".te", "xt");
    bytes_read(text, text.size - 1, &(char){0}, 1);
    return 0;
}
