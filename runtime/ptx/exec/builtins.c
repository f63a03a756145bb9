// The functions that the driver gives to device code.
#include "runtime/base/alloc.h"
#include "runtime/ptx/exec/memory.h"

#include <stdio.h>

enum { LONGEST_STRING = 1 << 16, LONGEST_CONVERSION = 48 };

typedef struct Caller {
    Block *block;
    const Instr *instr;
    uint32_t thread;
} Caller;

static uint64_t read_at(const Caller *caller, uint64_t address, uint32_t size)
{
    uint64_t value = 0;
    Use use = {caller->instr, caller->thread, PTX_GENERIC, address, size, size, true, false};
    memory_transfer(caller->block, use, &value);
    return value;
}

static uint64_t cell_address(const Caller *caller, Cell cell)
{
    return LOCAL_WINDOW + caller->block->frame->stack + cell.offset;
}

static uint64_t argument(const Caller *caller, unsigned index)
{
    const Signature *signature = caller->instr->detail;
    if (signature->results + index >= signature->count)
        return 0;
    Cell cell = signature->cells[signature->results + index];
    return read_at(caller, cell_address(caller, cell), cell.size >= 8 ? 8 : 4);
}

static void give(const Caller *caller, uint64_t value)
{
    const Signature *signature = caller->instr->detail;
    if (!signature->results)
        return;
    Cell cell = signature->cells[0];
    Use use = {caller->instr,
               caller->thread,
               PTX_GENERIC,
               cell_address(caller, cell),
               cell.size >= 8 ? 8 : 4,
               4,
               false,
               true};
    memory_transfer(caller->block, use, &value);
}

// The caller frees it. At most `limit` characters are read.
static char *read_string(const Caller *caller, uint64_t address, size_t limit)
{
    struct {
        char *items;
        size_t count;
    } text = {0};
    if (!address)
        return duplicate_text("(null)", strlen("(null)"));
    do {
        char next = text.count < limit ? (char)read_at(caller, address++, 1) : '\0';
        APPEND(text, next);
    } while (text.items[text.count - 1]);
    return text.items;
}

typedef struct Printer {
    const Caller *caller;
    FILE *stream;
    uint64_t arguments; // the address of the next
    unsigned count;
} Printer;

static uint64_t next_argument(Printer *printer, uint32_t size)
{
    printer->arguments = round_up(printer->arguments, size) + size;
    printer->count++;
    return read_at(printer->caller, printer->arguments - size, size);
}

// `format` has the flags, width and precision; `sizes` is what came before the conversion.
static void print_value(Printer *printer, char *format, PtxText sizes, char conversion)
{
    bool wide = sizes.length && sizes.at[0] != 'h';
    char *end = format + strlen(format);
    if (strchr("diouxX", conversion)) {
        sprintf(end, "%.*s%c",
                wide               ? 2
                : sizes.length > 1 ? 2
                                   : (int)sizes.length,
                wide ? "ll" : "hh", conversion);
        if (wide)
            fprintf(printer->stream, format, (long long)next_argument(printer, 8));
        else
            fprintf(printer->stream, format, (int)next_argument(printer, 4));
        return;
    }
    sprintf(end, "%c", conversion);
    uint64_t bits = next_argument(printer, conversion == 'c' ? 4 : 8);
    if (conversion == 's') {
        const char *precision = strchr(format, '.');
        char *text = read_string(printer->caller, bits,
                                 precision ? strtoul(precision + 1, NULL, 10) : LONGEST_STRING);
        fprintf(printer->stream, format, text);
        free(text);
    } else if (conversion == 'p') {
        fprintf(printer->stream, format, (void *)bits);
    } else if (conversion == 'c') {
        fprintf(printer->stream, format, (int)bits);
    } else {
        double value;
        memcpy(&value, &bits, sizeof value);
        fprintf(printer->stream, format, value);
    }
}

// Prints the conversion at a %, and returns its end. One that is not understood is printed as it
// is.
static const char *print_conversion(Printer *printer, const char *start)
{
    size_t length = 1 + strspn(start + 1, "#0- +123456789.*");
    PtxText sizes = {start + length, strspn(start + length, "hlzjtL")};
    char conversion = sizes.at[sizes.length], format[LONGEST_CONVERSION * 12], *end = format;
    if (length > LONGEST_CONVERSION - 8 || !conversion ||
        !strchr("diouxXcspfFeEgGaA", conversion)) {
        fputc('%', printer->stream);
        return start + 1 + (start[1] == '%');
    }
    for (size_t i = 0; i < length; i++)
        end += start[i] == '*' ? sprintf(end, "%d", (int)next_argument(printer, 4))
                               : sprintf(end, "%c", start[i]);
    print_value(printer, format, sizes, conversion);
    return sizes.at + sizes.length + 1;
}

static void print(const Caller *caller, const PtxLaunch *launch)
{
    char *format = read_string(caller, argument(caller, 0), LONGEST_STRING), *text = NULL;
    size_t length = 0;
    Printer printer = {caller, open_memstream(&text, &length), argument(caller, 1), 0};
    if (!printer.stream)
        give_up("out of memory");
    for (const char *at = format; *at;) {
        if (*at == '%')
            at = print_conversion(&printer, at);
        else
            fputc(*at++, printer.stream);
    }
    fclose(printer.stream);
    launch->device->print(launch->self, false, text, length);
    give(caller, printer.count);
    free(text);
    free(format);
}

static void fail_assert(const Caller *caller, const PtxLaunch *launch)
{
    char *condition = read_string(caller, argument(caller, 0), LONGEST_STRING);
    char *file = read_string(caller, argument(caller, 1), LONGEST_STRING);
    char *function = read_string(caller, argument(caller, 3), LONGEST_STRING), *text;
    const uint32_t *id = caller->block->id;
    uint32_t thread[3];
    thread_position(caller->block, caller->thread, thread);
    int length =
        asprintf(&text, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                 file, (unsigned)argument(caller, 2), function, id[0], id[1], id[2], thread[0],
                 thread[1], thread[2], condition);
    if (length < 0)
        give_up("out of memory");
    launch->device->print(launch->self, true, text, (size_t)length);
    fail(caller->block, PTX_FAILED_ASSERT);
    free(text);
    free(function);
    free(file);
    free(condition);
}

void step_builtin(Block *block, const Instr *instr)
{
    enum { PRINT, ALLOCATE, RELEASE };
    const PtxLaunch *launch = block->grid->launch;
    use_mxcsr(block, MXCSR_DEFAULT);
    EACH_THREAD(thread, block) {
        const Caller caller = {block, instr, thread};
        if (instr->variant == PRINT)
            print(&caller, launch);
        else if (instr->variant == ALLOCATE)
            give(&caller, launch->device->allocate(launch->self, argument(&caller, 0)));
        else if (instr->variant == RELEASE)
            launch->device->release(launch->self, argument(&caller, 0));
        else
            fail_assert(&caller, launch);
    }
}
