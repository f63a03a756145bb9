#include "runtime/emulator/exports.h"

#include "runtime/arch/stub.h"
#include "runtime/base/hook.h"

#include <string.h>

typedef struct Export {
    Hook hook;
    Code *code;
} Export;

_Static_assert(sizeof(Export) == 4 * sizeof(void *), "the assembly below lays these out");

#define API(signature, names) ".irp name, " #names "\n define_export \\name\n .endr\n"

// clang-format off
__asm__(".macro define_export name\n"
        "    .pushsection .rodata\n"
        "1:  .asciz \"\\name\"\n"
        "    .section .data.exports, \"aw\"\n"
        "2:  .quad 1b, 0, 0, 3f\n"
        "    .text\n"
        "    .globl \\name\n"
        "    .type \\name, @function\n"
        "\\name:\n"
        "3:  " STUB_ASSEMBLY("2b")
        "    .size \\name, . - \\name\n"
        "    .popsection\n"
        ".endm\n"
        ".pushsection .data.exports, \"aw\"\n"
        ".balign 8\n"
        "exports:\n"
#include "runtime/base/exports/cublas.def"
#include "runtime/base/exports/driver.def"
#include "runtime/base/exports/runtime.def"
        ".quad 0\n"
        ".popsection\n");
// clang-format on

extern const Export exports[] __attribute__((visibility("hidden")));

Code *export_of(const Function *function)
{
    const Export *export = exports;
    while (strcmp(export->hook.symbol, function->symbol) != 0)
        export++;
    return export->code;
}
