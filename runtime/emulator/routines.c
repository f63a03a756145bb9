#include "runtime/emulator/routines.h"

#include "rules/api/statuses.h"
#include "runtime/base/log.h"
#include "runtime/base/settings.h"
#include "runtime/emulator/cblas.h"
#include "runtime/emulator/shadow.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdio.h>

// A letter for each argument after the handle:
//   o  an operation   u  a triangle   d  a diagonal   s  a side    n  a size    i  a vector's step
//   a  a scalar       r  a real one   x  memory       =  the result
//   a matrix's leading dimension, which is at least: A, B  as for gemm;  C  the first size;
//   S  the size of the side;  K  as for syrk;  G, H  as for a general or a symmetric band
//   z  the distance between the matrices of a batch     t  a data type     _  unused
static const struct {
    const char *names, *arguments;
    Compute *compute;
} ROUTINES[] = {
    {"gemm gemm3m", "oonnnaxAxBaxC", routine_call},
    {"gemmBatched", "oonnnaxAxBaxCn", routine_gemm},
    {"gemmStridedBatched", "oonnnaxAzxBzaxCzn", routine_gemm},
    {"gemmEx", "oonnnaxtAxtBaxtC", routine_gemm},
    {"GemmEx", "oonnnaxtAxtBaxtCt_", routine_gemm},
    {"GemmBatchedEx", "oonnnaxtAxtBaxtCnt_", routine_gemm},
    {"GemmStridedBatchedEx", "oonnnaxtAzxtBzaxtCznt_", routine_gemm},
    {"geam", "oonnax_ax_xC", routine_geam},
    {"axpy", "nax_x_", routine_call},
    {"scal", "nax_", routine_call},
    {"sscal dscal", "nrx_", routine_call},
    {"copy swap", "nx_x_", routine_call},
    {"dot dotu dotc", "nx_x_=", routine_call},
    {"nrm2 asum cnrm2 casum znrm2 zasum samax damax camax zamax", "nx_=", routine_call},
    {"samin damin camin zamin", "nx_=", routine_least},
    {"gemv", "onnaxCxiaxi", routine_call},
    {"gbmv", "onnnnaxGxiaxi", routine_call},
    {"ger geru gerc", "nnaxixixC", routine_call},
    {"symv hemv", "unaxCxiaxi", routine_call},
    {"sbmv hbmv", "unnaxHxiaxi", routine_call},
    {"spmv hpmv", "unaxxiaxi", routine_call},
    {"syr", "unaxixC", routine_call},
    {"her", "unrxixC", routine_call},
    {"syr2 her2", "unaxixixC", routine_call},
    {"trmv trsv", "uodnxCxi", routine_call},
    {"tbmv tbsv", "uodnnxHxi", routine_call},
    {"tpmv tpsv", "uodnxxi", routine_call},
    {"symm hemm", "sunnaxSxCaxC", routine_call},
    {"syrk", "uonnaxKaxC", routine_call},
    {"herk", "uonnrxKrxC", routine_call},
    {"syr2k", "uonnaxKxKaxC", routine_call},
    {"her2k", "uonnaxKxKrxC", routine_call},
    {"trsm", "suodnnaxSxC", routine_call},
};

static void *_Atomic library;

void routines_load(void)
{
    static const char *const NAMES[] = {"libopenblas.so.0", "libcblas.so.3", "libblas.so.3"};
    if (library || !settings()->executes)
        return;
    lock_release();
    for (size_t i = 0; !library && i < COUNT_OF(NAMES); i++) {
        void *found = dlopen(NAMES[i], RTLD_NOW | RTLD_LOCAL);
        if (found && dlsym(found, "cblas_sgemm"))
            library = found;
    }
    lock_take();
}

int64_t routine_argument(const BlasCall *routine, char letter, unsigned index)
{
    for (const char *at = routine->arguments; *at; at++)
        if (*at == letter && index-- == 0)
            return (int64_t)routine->values[at - routine->arguments];
    return 0;
}

static int64_t least_dimension(const BlasCall *routine, char letter)
{
    int64_t m = routine_argument(routine, 'n', 0), n = routine_argument(routine, 'n', 1);
    int64_t k = routine_argument(routine, 'n', 2);
    bool turned = routine_argument(routine, 'o', letter == 'B');
    switch (letter) {
    case 'A':
        return turned ? k : m;
    case 'B':
        return turned ? n : k;
    case 'S':
        return routine_argument(routine, 's', 0) ? n : m;
    case 'K':
        return turned ? n : m;
    case 'G':
        return k + routine_argument(routine, 'n', 3) + 1;
    default:
        return letter == 'H' ? n + 1 : m;
    }
}

// A CBLAS may end the process over a bad argument.
static bool is_valid(const BlasCall *routine)
{
    for (size_t i = 0; routine->arguments[i]; i++) {
        char letter = routine->arguments[i];
        int64_t value = (int64_t)routine->values[i];
        if (isupper((unsigned char)letter) ? value < 1 || value < least_dimension(routine, letter)
            : strchr("ouds", letter)       ? value < 0 || value > (letter == 'o' ? 2 : 1)
            : letter == 'n'                ? value < 0 && i > 0
                                           : strchr("iar=", letter) && !value)
            return false;
    }
    return true;
}

static Status run(const Job *job, Context *context)
{
    BlasCall routine = *(const BlasCall *)job;
    Operands operands = {.context = context};
    for (size_t i = 0; routine.arguments[i]; i++) {
        char letter = routine.arguments[i];
        if (letter == 'x' || (routine.on_device && strchr("ar=", letter)) ||
            (letter == '=' && shadow_memory(routine.values[i])))
            routine.values[i] = (uintptr_t)routine_open(
                &operands, routine.values[i], routine.signature[i] == 'w' || letter == '=');
        else if (letter == 'a' || letter == 'r')
            routine.values[i] = (uintptr_t)routine.scalars[routine.values[i]];
    }
    bool is_empty = false;
    for (unsigned i = 0; i < 2 && strchr(routine.arguments, 'n'); i++)
        is_empty |=
            routine_argument(&routine, 'n', i) == 0 && (i == 0 || routine.arguments[1] == 'o');
    if (!operands.faults || is_empty) {
        lock_release();
        routine.function = dlsym(library, routine.symbol);
        if (routine.function)
            routine.compute(&routine, &operands);
        lock_take();
    }
    if (!routine.function && !operands.faults) {
        job_explain_skip(routine.symbol, "the system's CBLAS lacks it");
        log_counters()->kernels_skipped++;
        shadow_fill_all();
    }
    routine_close(&operands);
    return operands.faults && !is_empty && !shadow_is_tainted() ? ILLEGAL_ADDRESS : SUCCESS;
}

// `name` is as in Sgemm, Isamax, Scnrm2 or GemmEx.
static void name_types(BlasCall *routine, const char *name)
{
    bool is_index = name[0] == 'I';
    bool of_complex = name[0] != 'C' && name[0] != 'Z' && strchr("cz", name[1]) &&
                      strncmp(name + 1, "copy", 4) != 0;
    char letter = (char)tolower((unsigned char)name[is_index || of_complex]);
    routine->type = letter == 'h' ? PTX_F16 : letter == 'd' || letter == 'z' ? PTX_F64 : PTX_F32;
    routine->is_complex = letter == 'c' || letter == 'z';
    routine->gives_index = is_index;
    routine->scalar_type = routine->type;
    if (routine->compute != routine_call || letter == 'h') {
        routine->compute = routine->compute == routine_call ? routine_gemm : routine->compute;
        return;
    }
    bool by_pointer = routine->is_complex && strncmp(name + 1, "dot", 3) == 0;
    int length = (int)strlen(name + 1) - (strstr(name, "3m") ? 2 : 0);
    snprintf(routine->symbol, sizeof routine->symbol, "cblas_%c%.*s%s",
             tolower((unsigned char)name[0]), length, name + 1, by_pointer ? "_sub" : "");
}

static bool fits_cblas(BlasCall *routine)
{
    for (size_t i = 0; routine->arguments[i]; i++)
        if (!strchr("arx=z", routine->arguments[i]) && (int64_t)routine->values[i] > INT32_MAX)
            return false;
    return routine->compute == routine_call || routine_choose_types(routine);
}

static bool describe(BlasCall *routine, const Invocation *call)
{
    const char *name = call->function->name + strlen("cublas");
    size_t row = 0;
    while (row < COUNT_OF(ROUTINES) &&
           text_index(text_of(name + (name[0] != 'G')), ROUTINES[row].names) < 0)
        row++;
    if (row == COUNT_OF(ROUTINES) || call->function->arguments[0] != 'h' ||
        call->count != 1 + strlen(ROUTINES[row].arguments))
        return false;
    routine->arguments = ROUTINES[row].arguments;
    routine->signature = call->function->arguments + 1;
    routine->compute = ROUTINES[row].compute;
    memcpy(routine->values, call->values + 1, (call->count - 1) * sizeof *call->values);
    name_types(routine, name);
    return fits_cblas(routine);
}

// Scalars on the host are read now, and their arguments become indexes of the copies.
static void copy_scalars(BlasCall *routine)
{
    size_t size = ptx_bits(routine->scalar_type) / 8, count = 0;
    for (size_t i = 0; routine->arguments[i]; i++) {
        char letter = routine->arguments[i];
        if (letter != 'a' && letter != 'r')
            continue;
        memcpy(routine->scalars[count], arena_bytes(routine->values[i]),
               letter == 'a' && routine->is_complex ? 2 * size : size);
        routine->values[i] = count++;
    }
}

Job *routine_prepare(bool scalars_on_device, int *status)
{
    BlasCall routine = {.job.run = run, .on_device = scalars_on_device};
    if (!settings()->executes)
        return NULL;
    bool known = describe(&routine, request->call);
    if (!known || !library) {
        job_explain_skip(request->call->function->name,
                         known ? "it needs a CBLAS; install OpenBLAS"
                               : "this routine, or this form of it, is not emulated");
        return NULL;
    }
    if (!is_valid(&routine)) {
        *status = BLAS_INVALID_VALUE;
        return NULL;
    }
    if (!scalars_on_device)
        copy_scalars(&routine);
    return duplicate(&routine, sizeof routine);
}
