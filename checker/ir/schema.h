// The columns of each table, described once for the writer, the reader and the validator.
#pragma once

#include "ir/ir.h"

typedef enum IrTable {
    IR_PLACES,
    IR_TYPES,
    IR_MEMBERS,
    IR_SYMBOLS,
    IR_KERNEL_USES,
    IR_KERNEL_FACTS,
    IR_FUNCTIONS,
    IR_SLOTS,
    IR_INSTRS,
    IR_ARGS,
    IR_HANDLERS,
    IR_PROBLEMS,
    IR_TABLE_COUNT
} IrTable;

typedef enum IrColumnKind {
    IR_COLUMN_NUMBER,
    IR_COLUMN_SIZE,
    IR_COLUMN_STRING,
    IR_COLUMN_ENUM,  // below `bound`
    IR_COLUMN_INDEX, // of a row in table `bound`
    IR_COLUMN_COUNT, // of rows in table `bound`, from the one that the previous column names
} IrColumnKind;

typedef struct IrColumn {
    uint8_t offset, width, kind, bound;
} IrColumn;

typedef struct IrSchema {
    size_t vec_offset, row_size;
    const IrColumn *columns;
    size_t column_count;
} IrSchema;

typedef VEC(char) IrRows;

extern const IrSchema ir_schemas[IR_TABLE_COUNT];

IrRows ir_rows(const IrUnit *unit, IrTable table);
void ir_set_rows(IrUnit *unit, IrTable table, IrRows rows);

uint64_t ir_cell(const char *row, IrColumn column);
void ir_set_cell(char *row, IrColumn column, uint64_t value);
