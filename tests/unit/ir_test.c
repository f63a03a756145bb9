// Stored units: what is written reads back, and no damage gets past the reader.
#include "ir/io.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

// One function, `f`, that branches over a call to itself; and a record that holds a pointer to
// itself.
static IrUnit *small_unit(void)
{
    IrUnit *unit = ir_unit_new();
    VEC_PUSH(unit->strings, 'f');
    VEC_PUSH(unit->strings, '\0');
    VEC_PUSH(unit->types, (IrType){.kind = IR_TYPE_RECORD, .size = 8, .members = {1, 1}});
    VEC_PUSH(unit->types, (IrType){.kind = IR_TYPE_POINTER, .size = 8, .element = 1});
    VEC_PUSH(unit->members, (IrMember){.kind = IR_MEMBER_FIELD, .type = 2});
    VEC_PUSH(unit->symbols, (IrSymbol){.key = 1, .name = 1, .function = 1});
    VEC_PUSH(unit->args, (IrArg){.reg = 1, .type = 2});
    VEC_PUSH(unit->instrs, (IrInstr){.op = IR_CONST, .dst = 1, .number = INT64_MIN});
    VEC_PUSH(unit->instrs, (IrInstr){.op = IR_BRANCH, .a = 1, .number = 3});
    VEC_PUSH(unit->instrs, (IrInstr){.op = IR_CALL, .number = 1, .args = {1, 1}});
    VEC_PUSH(unit->instrs, (IrInstr){.op = IR_RETURN});
    VEC_PUSH(unit->functions, (IrFunction){.symbol = 1, .reg_count = 2, .instrs = {1, 4}});
    return unit;
}

static void *small_unit_bytes(size_t *size)
{
    IrUnit *unit = small_unit();
    void *bytes = ir_write(unit, size);
    ir_unit_free(unit);
    return bytes;
}

static void reads_what_was_written(void **state)
{
    (void)state;
    size_t size = 0;
    size_t size_again = 0;
    const char *error = NULL;
    void *bytes = small_unit_bytes(&size);
    IrUnit *unit = ir_read(bytes, size, &error);
    assert_null(error);
    assert_true(unit->instrs.items[1].number == INT64_MIN);
    void *again = ir_write(unit, &size_again);
    assert_int_equal(size, size_again);
    assert_memory_equal(bytes, again, size);
    free(again);
    free(bytes);
    ir_unit_free(unit);
}

static void refuses_cut_units_and_other_versions(void **state)
{
    (void)state;
    size_t size = 0;
    const char *error = NULL;
    unsigned char *bytes = small_unit_bytes(&size);
    for (size_t cut = 0; cut < size; cut++)
        assert_null(ir_read(bytes, cut, &error));
    bytes[8]++;
    assert_null(ir_read(bytes, size, &error));
    assert_non_null(strstr(error, "another version"));
    free(bytes);
}

// Whatever is accepted can be walked; the sanitizers watch the dump.
static void survives_any_changed_byte(void **state)
{
    (void)state;
    static const unsigned char changes[] = {1, 2, 4, 0x40, 0x80, 0xff};
    size_t size = 0;
    unsigned char *bytes = small_unit_bytes(&size);
    FILE *sink = tmpfile();
    for (size_t i = 0; i < size * sizeof changes; i++) {
        const char *error = NULL;
        bytes[i % size] ^= changes[i / size];
        IrUnit *unit = ir_read(bytes, size, &error);
        bytes[i % size] ^= changes[i / size];
        assert_true(!unit != !error);
        if (unit)
            ir_dump(unit, sink);
        ir_unit_free(unit);
    }
    fclose(sink);
    free(bytes);
}

#define ASSERT_REFUSED(damage, message)                                                            \
    do {                                                                                           \
        IrUnit *unit = small_unit();                                                               \
        damage;                                                                                    \
        assert_non_null(ir_validate(unit));                                                        \
        assert_non_null(strstr(ir_validate(unit), message));                                       \
        ir_unit_free(unit);                                                                        \
    } while (0)

static void names_each_kind_of_damage(void **state)
{
    (void)state;
    ASSERT_REFUSED(unit->members.items[1].type = 1, "contains itself");
    ASSERT_REFUSED(unit->members.items[1].type = 3, "index");
    ASSERT_REFUSED(unit->instrs.items[2].number = 0, "operand");
    ASSERT_REFUSED(unit->instrs.items[2].number = 4, "operand");
    ASSERT_REFUSED(unit->args.items[1].reg = 2, "register");
    ASSERT_REFUSED(unit->instrs.items[3].args.count = 2, "index");
    ASSERT_REFUSED(unit->instrs.items[4].op = IR_NOP, "return");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_was_written),
        cmocka_unit_test(refuses_cut_units_and_other_versions),
        cmocka_unit_test(survives_any_changed_byte),
        cmocka_unit_test(names_each_kind_of_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
