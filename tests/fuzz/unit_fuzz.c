// An extracted unit. One that is accepted must still be valid after a move, and must link.
#include "cache/relocate.h"
#include "cache/unit_file.h"
#include "fuzz.h"
#include "ir/io.h"
#include "link/program.h"
#include "support/strings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FileTable files = {0};
    Strings checkouts = {0};
    const char *cause;
    IrUnit *unit = unit_file_decode((const char *)data, size, &files, &checkouts, &cause);
    if (unit) {
        unit_relocate(unit, (Anchors){"/usr", "/home"}, (Anchors){"/a", "/b"});
        if (ir_validate(unit))
            abort();
        program_free(program_link(&unit, 1, NULL, 0));
        ir_unit_free(unit);
    }
    strings_free(&checkouts);
    file_table_free(&files);
    return 0;
}
