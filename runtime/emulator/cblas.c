#include "runtime/emulator/cblas.h"

#include "runtime/base/fences.h"
#include "runtime/emulator/shadow.h"
#include "runtime/ptx/ops/ops.h"

#include <math.h>
#include <stdio.h>

enum { COLUMN_MAJOR = 102, NO_TRANSPOSE = 111, LOWER = 122, NON_UNIT = 131, LEFT = 141 };

void *routine_open(Operands *operands, Address address, bool writes)
{
    const Memory *memory = shadow_memory(address);
    if (!memory || !memory_admits(memory, operands->context)) {
        operands->faults |= address || writes; // an input may be null if its factor is zero
        return NULL;
    }
    const Range *range = &memory->object.range;
    if (writes)
        shadow_fill(address, range_end(range) - address);
    if (!arena_is_device(address)) {
        fences_hold(range->start, range->size);
        APPEND(operands->held, *range);
    }
    return arena_bytes(address);
}

void routine_close(Operands *operands)
{
    for (size_t i = 0; i < operands->held.count; i++)
        fences_let_go(operands->held.items[i].start, operands->held.items[i].size);
    free(operands->held.items);
}

// On x86-64 floats and other arguments each keep their order in registers of their own, so this
// one type calls any CBLAS function. A float is the low half of its register.
typedef struct Returned {
    uint64_t word;
    double real;
} Returned;
typedef Returned Cblas(double, double, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                       uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                       uint64_t);

static Returned call(const BlasCall *routine, const char *letters, const uint64_t *values)
{
    uint64_t w[MAX_ARGUMENTS] = {COLUMN_MAJOR};
    double reals[2] = {0};
    size_t words = strpbrk(letters, "uo") || strchr(letters, 'C') ? 1 : 0, count = 0;
    for (; *letters; letters++, values++) {
        if (*letters == 'r' || (*letters == 'a' && !routine->is_complex))
            memcpy(&reals[count++], (const void *)*values, ptx_bits(routine->type) / 8);
        else
            w[words++] = *letters == 'o'   ? NO_TRANSPOSE + *values
                         : *letters == 'u' ? LOWER - *values
                         : *letters == 'd' ? NON_UNIT + *values
                         : *letters == 's' ? LEFT + *values
                                           : *values;
    }
    return ((Cblas *)routine->function)(reals[0], reals[1], w[0], w[1], w[2], w[3], w[4], w[5],
                                        w[6], w[7], w[8], w[9], w[10], w[11], w[12], w[13]);
}

// cuBLAS counts from 1. Its _64 forms give a wider index.
static void give_index(const BlasCall *routine, uint64_t index)
{
    bool is_empty =
        routine_argument(routine, 'n', 0) <= 0 || routine_argument(routine, '_', 0) <= 0;
    memcpy((void *)routine_argument(routine, '=', 0), &(uint64_t){is_empty ? 0 : index + 1},
           routine->signature[0] == 'z' ? sizeof(int64_t) : sizeof(int));
}

void routine_call(const BlasCall *routine, Operands *operands)
{
    (void)operands;
    Returned returned = call(routine, routine->arguments, routine->values);
    void *result = (void *)routine_argument(routine, '=', 0);
    if (routine->gives_index)
        give_index(routine, (uint32_t)returned.word);
    else if (result && !strstr(routine->symbol, "_sub"))
        memcpy(result, &returned.real, ptx_bits(routine->type) / 8);
}

static double get(PtxType type, const void *array, int64_t index)
{
    uint64_t bits = 0;
    memcpy(&bits, (const char *)array + index * (ptx_bits(type) / 8), ptx_bits(type) / 8);
    return ptx_is_float(type) ? float_value(type, bits) : (double)(int64_t)ptx_extend(type, bits);
}

static void put(PtxType type, void *array, int64_t index, double value)
{
    uint64_t bits = ptx_is_float(type) ? float_bits(type, value) : (uint64_t)(int64_t)value;
    memcpy((char *)array + index * (ptx_bits(type) / 8), &bits, ptx_bits(type) / 8);
}

void routine_least(const BlasCall *routine, Operands *operands)
{
    (void)operands;
    const void *x = (void *)routine_argument(routine, 'x', 0);
    int64_t parts = 1 + routine->is_complex, step = routine_argument(routine, '_', 0) * parts,
            best = 0;
    double least = INFINITY;
    for (int64_t i = 0; step > 0 && i < routine_argument(routine, 'n', 0); i++) {
        double size = 0;
        for (int64_t part = 0; part < parts; part++)
            size += fabs(get(routine->type, x, i * step + part));
        best = size < least ? i : best;
        least = fmin(size, least);
    }
    give_index(routine, (uint64_t)best);
}

void routine_geam(const BlasCall *routine, Operands *operands)
{
    (void)operands;
    const uint64_t *v =
        routine->values; // two operations, two sizes, and three times a, x and its step
    for (int64_t column = 0; column < (int64_t)v[3]; column++) {
        for (int64_t row = 0; row < (int64_t)v[2]; row++) {
            double sum = 0;
            for (size_t i = 0; i < 2; i++) {
                double factor = get(routine->type, (void *)v[4 + 3 * i], 0);
                int64_t step = (int64_t)v[6 + 3 * i],
                        at = v[i] ? row * step + column : column * step + row;
                sum += factor != 0 && v[5 + 3 * i]
                           ? factor * get(routine->type, (void *)v[5 + 3 * i], at)
                           : 0;
            }
            put(routine->type, (void *)v[10], column * (int64_t)v[11] + row, sum);
        }
    }
}

static PtxType data_type(int64_t number)
{
    static const PtxType TYPES[] = {PTX_F32, PTX_F64,        PTX_F16,
                                    PTX_S8,  [10] = PTX_S32, [14] = PTX_BF16};
    return (uint64_t)number < COUNT_OF(TYPES) ? TYPES[number] : PTX_UNTYPED;
}

bool routine_choose_types(BlasCall *routine)
{
    enum { COMPUTE_16F = 64, COMPUTE_64F = 70, COMPUTE_32I = 72 };
    bool known = routine->compute != routine_geam || !routine->is_complex;
    for (unsigned i = 0; i < COUNT_OF(routine->matrix_types); i++) {
        bool named = strchr(routine->arguments, 't');
        routine->matrix_types[i] =
            named ? data_type(routine_argument(routine, 't', i)) : routine->type;
        known &= routine->matrix_types[i] && !(named && routine->is_complex);
    }
    if (routine->arguments[strlen(routine->arguments) - 1] == '_' &&
        routine->compute == routine_gemm) {
        int64_t mode = routine_argument(routine, 't', 3) & ~1; // the odd ones are pedantic
        routine->scalar_type = mode < COMPUTE_16F    ? data_type(routine_argument(routine, 't', 3))
                               : mode == COMPUTE_16F ? PTX_F16
                               : mode == COMPUTE_64F ? PTX_F64
                               : mode == COMPUTE_32I ? PTX_S32
                                                     : PTX_F32;
    }
    if (routine->compute == routine_gemm)
        routine->type =
            routine->scalar_type == PTX_F64 || routine->scalar_type == PTX_S32 ? PTX_F64 : PTX_F32;
    snprintf(routine->symbol, sizeof routine->symbol, "cblas_%cgemm",
             "sdcz"[(routine->type == PTX_F64) + 2 * routine->is_complex]);
    return known && routine->scalar_type;
}

typedef struct Matrix {
    void *elements;
    PtxType type;
    int64_t rows, columns, step;
} Matrix;

static void convert(Matrix to, Matrix from)
{
    for (int64_t column = 0; to.elements != from.elements && column < from.columns; column++)
        for (int64_t row = 0; row < from.rows; row++)
            put(to.type, to.elements, column * to.step + row,
                get(from.type, from.elements, column * from.step + row));
}

static Matrix matrix_of(const BlasCall *routine, Operands *operands, unsigned which, int64_t batch)
{
    int64_t m = routine_argument(routine, 'n', 0), n = routine_argument(routine, 'n', 1);
    int64_t k = routine_argument(routine, 'n', 2), rows = which == 1 ? k : m,
            columns = which ? n : k;
    bool turned = routine_argument(routine, 'o', which);
    Matrix matrix = {(void *)routine_argument(routine, 'x', which), routine->matrix_types[which],
                     turned ? columns : rows, turned ? rows : columns,
                     routine_argument(routine, "ABC"[which], 0)};
    if (matrix.elements && strstr(routine->arguments, "Cn")) { // it is an array of pointers
        lock_take();
        matrix.elements =
            routine_open(operands, ((const Address *)matrix.elements)[batch], which == 2);
        lock_release();
    } else if (matrix.elements) {
        matrix.elements =
            (char *)matrix.elements + batch * routine_argument(routine, 'z', which) *
                                          (ptx_bits(matrix.type) / 8 << routine->is_complex);
    }
    operands->faults |= !matrix.elements && rows && columns;
    return matrix;
}

static void multiply(const BlasCall *routine, const Matrix given[3])
{
    uint64_t values[13] = {0};
    double factors[2];
    Matrix used[3];
    memcpy(values, routine->values, 5 * sizeof *values);
    for (unsigned i = 0; i < 2; i++) {
        const void *factor = (void *)routine_argument(routine, 'a', i);
        put(routine->type, &factors[i], 0, get(routine->scalar_type, factor, 0));
        values[5 + 5 * i] = (uintptr_t)(routine->is_complex ? factor : &factors[i]);
    }
    for (size_t i = 0; i < 3; i++) {
        used[i] = given[i];
        if (given[i].type != routine->type)
            used[i] = (Matrix){
                allocate((size_t)(given[i].rows * given[i].columns) * sizeof(double)),
                routine->type, given[i].rows, given[i].columns, given[i].rows ? given[i].rows : 1};
        convert(used[i], given[i]);
        values[6 + 2 * i + i / 2] = (uintptr_t)used[i].elements;
        values[7 + 2 * i + i / 2] = (uint64_t)used[i].step;
    }
    call(routine, "oonnnaxAxBaxC", values);
    convert(given[2], used[2]);
    for (size_t i = 0; i < 3; i++)
        if (used[i].elements != given[i].elements)
            free(used[i].elements);
}

void routine_gemm(const BlasCall *routine, Operands *operands)
{
    bool is_batch = strchr(strchr(routine->arguments, 'C'), 'n');
    for (int64_t batch = 0; batch < (is_batch ? routine_argument(routine, 'n', 3) : 1); batch++) {
        Matrix matrices[3];
        for (unsigned which = 0; which < COUNT_OF(matrices); which++)
            matrices[which] = matrix_of(routine, operands, which, batch);
        if (!operands->faults)
            multiply(routine, matrices);
    }
}
