// Textures and surfaces, by their objects' handles.
#include "runtime/ptx/decode/decoder.h"
#include "runtime/ptx/exec/steps.h"

static void take_geometry(Decoder *decoder)
{
    int geometry = take_one(decoder, GEOMETRY_NAMES);
    decoder->failed |= geometry < 0;
    decoder->instr.variant = (uint8_t)geometry;
    decoder->instr.mxcsr = MXCSR_DEFAULT;
    take_any(decoder, "v2 v4");
}

static void add_padded(Decoder *decoder, const PtxOperand *list, PtxType type, unsigned count)
{
    unsigned given = add_sources(decoder, list, type);
    decoder->failed |= given > count;
    for (; given < count; given++)
        add_source(decoder, constant(decoder, PTX_B32, 0));
}

// [handle, {coordinates}]
static void add_place(Decoder *decoder, const PtxOperand *place, PtxType type)
{
    decoder->failed |= place->count != 2;
    add_source(decoder, source_of(decoder, item_at(decoder, place, 0), PTX_B64));
    add_padded(decoder, item_at(decoder, place, 1), type, 4);
}

static void decode_fetch(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    const PtxOperand *dest = operand_at(decoder, 0);
    int detail = take_one(decoder, "base level grad");
    instr->combine = (uint8_t)(take_one(decoder, "r g b a") + 1);
    take_geometry(decoder);
    instr->type = take_type(decoder);
    instr->from = take_type(decoder);
    decoder->failed |= add_dests(decoder, dest, instr->type) > 4 || dest->predicate.length ||
                       decoder->reader->operand_count != 2U + (detail < 0 ? 0 : detail);
    add_place(decoder, operand_at(decoder, 1), instr->from);
    if (detail == 1)
        add_source(decoder, source_of(decoder, operand_at(decoder, 2), instr->from));
    for (unsigned i = 2; detail == 2 && i < 4; i++)
        add_padded(decoder, operand_at(decoder, i), PTX_F32, 4);
    emit(decoder, step_texture);
}

static void decode_surface(Decoder *decoder, bool stores)
{
    Instr *instr = &decoder->instr;
    int boundary = take_one(decoder, BOUNDARY_NAMES);
    take_geometry(decoder);
    take_any(decoder, "ca cg cs cv wb wt");
    instr->combine = boundary < 0 ? 0 : (uint8_t)boundary;
    instr->type = take_type(decoder);
    add_place(decoder, operand_at(decoder, !stores), PTX_S32);
    unsigned count =
        (stores ? add_sources : add_dests)(decoder, operand_at(decoder, stores), instr->type);
    unsigned bits = ptx_bits(instr->type);
    decoder->failed |=
        !take(decoder, "b") || bits < 8 || bits > 64 || count * bits > 128 || count == 3;
    emit(decoder, stores ? step_surface_store : step_surface_load);
}

static void decode_query(Decoder *decoder)
{
    int axis = take_one(decoder, "width height depth");
    decoder->failed |= axis < 0;
    decoder->instr.variant = (uint8_t)axis;
    add_dest(decoder, dest_of(decoder, operand_at(decoder, 0)->name, take_type(decoder)));
    add_source(decoder, source_of(decoder, item_at(decoder, operand_at(decoder, 1), 0), PTX_B64));
    emit(decoder, step_texture_query);
}

bool decode_texture(Decoder *decoder)
{
    enum { LOAD = 2, STORE };
    int index = text_index(decoder->reader->name, "tex tld4 suld sust txq suq");
    if (index > STORE)
        decode_query(decoder);
    else if (index >= LOAD)
        decode_surface(decoder, index == STORE);
    else if (index >= 0)
        decode_fetch(decoder);
    return index >= 0;
}
