// Sampling, as the CUDA programming guide's appendix on texture fetching gives it: weights have
// eight bits, and wrapping and mirroring need normalized coordinates.
#include "runtime/ptx/exec/memory.h"
#include "runtime/ptx/ops/ops.h"

#include <math.h>

typedef struct Sampler {
    Block *block;
    const Instr *instr;
    uint32_t thread, layer;
    const PtxTexture *texture;
    const PtxLevel *level;
    unsigned axes;
} Sampler;

// Integers that are not normalized are exact as doubles.
typedef struct Texel {
    double channels[4];
} Texel;

static const unsigned AXES[] = {1, 2, 3, 1, 2, 2, 2};

static const PtxTexture *texture_of(Block *block, const Instr *instr, uint32_t thread)
{
    const PtxLaunch *launch = block->grid->launch;
    uint64_t handle = reg_get(operand(block, instr, instr->dests), thread);
    size_t at = 0;
    while (at + 1 < KNOWN_TEXTURES && block->textures[at].handle &&
           block->textures[at].handle != handle)
        at++;
    if (handle &&
        (block->textures[at].handle == handle ||
         launch->device->find_texture(launch->self, handle, &block->textures[at].texture))) {
        block->textures[at].handle = handle;
        return &block->textures[at].texture;
    }
    fail(block, PTX_ILLEGAL_ADDRESS);
    return NULL;
}

static uint64_t source(const Sampler *sampler, unsigned index)
{
    return reg_get(operand(sampler->block, sampler->instr, sampler->instr->dests + index),
                   sampler->thread);
}

// An index within the texture, or -1 for the border.
static int64_t addressed(const Sampler *sampler, unsigned axis, int64_t index)
{
    int64_t size = sampler->level->size[axis];
    PtxAddressing mode = sampler->texture->addressing[axis];
    if (index >= 0 && index < size)
        return index;
    if (mode == PTX_BORDER || sampler->texture->is_buffer || !size)
        return -1;
    if (mode == PTX_CLAMP || !sampler->texture->normalized_coordinates ||
        sampler->instr->variant >= CUBE)
        return index < 0 ? 0 : size - 1;
    int64_t period = mode == PTX_MIRROR ? 2 * size : size;
    index = (index % period + period) % period;
    return index < size ? index : period - 1 - index;
}

static double channel_value(const PtxTexture *texture, uint64_t bits, unsigned channel)
{
    PtxType type = texture->channel;
    if (ptx_is_float(type))
        return float_value(type, bits);
    double value = (double)(int64_t)ptx_extend(type, bits);
    if (!texture->normalized_values)
        return value;
    value = fmax(value / (double)((1ULL << (ptx_bits(type) - ptx_is_signed(type))) - 1), -1);
    if (texture->srgb && channel < 3)
        return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    return value;
}

static Texel fetch(const Sampler *sampler, const int64_t indices[3])
{
    const PtxTexture *texture = sampler->texture;
    const PtxLevel *level = sampler->level;
    int64_t at[3] = {0, 0, sampler->layer};
    Texel texel = {{0}};
    for (unsigned axis = 0; axis < sampler->axes; axis++) {
        if ((at[axis] = addressed(sampler, axis, indices[axis])) >= 0)
            continue;
        for (unsigned i = 0; i < texture->channels && !texture->is_buffer; i++)
            texel.channels[i] = texture->border[i];
        return texel;
    }
    unsigned char bytes[24] = {0};
    uint32_t width = ptx_bits(texture->channel) / 8, size = width * texture->channels;
    uint64_t address = level->start + (uint64_t)(at[2] * level->size[1] + at[1]) * level->pitch +
                       (uint64_t)at[0] * size;
    memory_transfer(
        sampler->block,
        (Use){sampler->instr, sampler->thread, PTX_GLOBAL, address, size, 1, true, false}, bytes);
    for (unsigned i = 0; i < texture->channels; i++) {
        uint64_t bits;
        memcpy(&bits, bytes + i * width, sizeof bits);
        texel.channels[i] = channel_value(texture, bits, i);
    }
    return texel;
}

static void add_weighted(Texel *sum, Texel texel, double weight)
{
    for (size_t i = 0; i < 4; i++)
        sum->channels[i] += weight * texel.channels[i];
}

static Texel sample_level(Sampler *sampler, unsigned level, const double point[3])
{
    const PtxTexture *texture = sampler->texture;
    unsigned gathered = sampler->instr->combine;
    bool blends = gathered || (texture->linear && sampler->instr->from == PTX_F32);
    bool scales = sampler->instr->variant >= CUBE ||
                  (texture->normalized_coordinates && sampler->instr->from == PTX_F32);
    int64_t corner[3] = {0};
    double fractions[3] = {0};
    sampler->level = &texture->levels[level];
    for (unsigned axis = 0; axis < sampler->axes; axis++) {
        double x = point[axis] * (scales ? sampler->level->size[axis] : 1);
        x = x > 1e15 ? 1e15 : x >= -1e15 ? x : x < 0 ? -1e15 : 0;
        int64_t fixed = (int64_t)floor(blends ? (x - 0.5) * 256 + 0.5 : x * 256);
        corner[axis] = fixed >> 8;
        fractions[axis] = (double)(fixed & 255) / 256;
    }
    if (!blends)
        return fetch(sampler, corner);
    Texel sum = {{0}};
    for (unsigned which = 0; which < 1U << sampler->axes; which++) {
        int64_t indices[3] = {0};
        double weight = 1;
        for (unsigned axis = 0; axis < sampler->axes; axis++) {
            indices[axis] = corner[axis] + (which >> axis & 1);
            weight *= which >> axis & 1 ? fractions[axis] : 1 - fractions[axis];
        }
        if (gathered)
            sum.channels[(const int[]){3, 2, 0, 1}[which % 4]] =
                fetch(sampler, indices).channels[gathered - 1];
        else if (weight != 0)
            add_weighted(&sum, fetch(sampler, indices), weight);
    }
    return sum;
}

// Turns a direction into a place on one of six faces, which it returns.
static uint32_t cube_face(double point[3])
{
    double x = point[0], y = point[1], z = point[2];
    unsigned axis = fabs(z) >= fabs(x) && fabs(z) >= fabs(y) ? 2 : fabs(y) >= fabs(x) ? 1 : 0;
    uint32_t face = 2 * axis + (point[axis] < 0);
    const double across[] = {-z, z, x, x, x, -x}, down[] = {-y, -y, z, -z, -y, -y};
    double major = fabs(point[axis]);
    point[0] = (across[face] / major + 1) / 2;
    point[1] = (down[face] / major + 1) / 2;
    return face;
}

static double number_of(const Sampler *sampler, unsigned index)
{
    uint64_t bits = source(sampler, index);
    return sampler->instr->from == PTX_F32 ? float_value(PTX_F32, bits) : (int32_t)bits;
}

static double level_of_detail(const Sampler *sampler)
{
    enum { LEVEL = 5, GRADIENTS = 13 };
    const PtxTexture *texture = sampler->texture;
    double level = sampler->instr->sources > LEVEL ? number_of(sampler, LEVEL) : 0;
    if (sampler->instr->sources == GRADIENTS) {
        double squares[2] = {0};
        for (unsigned way = 0; way < 2; way++)
            for (unsigned axis = 0; axis < sampler->axes; axis++)
                squares[way] += pow(
                    number_of(sampler, LEVEL + 4 * way + axis) * texture->levels[0].size[axis], 2);
        level = log2(fmax(squares[0], squares[1])) / 2;
    }
    level = fmin(fmax(level + texture->level_bias, texture->min_level), texture->max_level);
    return fmin(fmax(level, 0), texture->level_count - 1);
}

static Texel sample(Sampler *sampler)
{
    Geometry geometry = sampler->instr->variant;
    bool layered = geometry == LAYERS_1D || geometry == LAYERS_2D || geometry == CUBES;
    uint32_t faces = geometry >= CUBE ? 6 : 1, layers = sampler->texture->levels[0].size[2] / faces;
    double point[3];
    for (unsigned axis = 0; axis < 3; axis++)
        point[axis] = number_of(sampler, 1U + layered + axis);
    uint32_t layer = layered ? (uint32_t)source(sampler, 1) : 0;
    sampler->layer = (layer < layers || !layers ? layer : layers - 1) * faces;
    if (geometry >= CUBE)
        sampler->layer += cube_face(point);
    if (sampler->texture->level_count == 1)
        return sample_level(sampler, 0, point);
    double level = level_of_detail(sampler);
    level = sampler->texture->linear_levels ? floor(level * 256) / 256 : floor(level + 0.5);
    double fraction = level - floor(level);
    Texel sum = {{0}};
    add_weighted(&sum, sample_level(sampler, (unsigned)level, point), 1 - fraction);
    if (fraction > 0)
        add_weighted(&sum, sample_level(sampler, (unsigned)level + 1, point), fraction);
    return sum;
}

// The bits are those of the texture's own kind of value, whatever the instruction calls them.
static uint64_t result_bits(const Sampler *sampler, const Texel *texel, size_t index)
{
    PtxType type = sampler->instr->type;
    if (type == PTX_F16X2)
        return float_bits(PTX_F16, texel->channels[2 * index % 4]) |
               float_bits(PTX_F16, texel->channels[2 * index % 4 + 1]) << 16;
    if (ptx_is_float(sampler->texture->channel) || sampler->texture->normalized_values)
        return float_bits(type == PTX_F16 ? PTX_F16 : PTX_F32, texel->channels[index]);
    return (uint64_t)(int64_t)texel->channels[index];
}

static void open_dests(Block *block, const Instr *instr)
{
    for (size_t i = 0; i < instr->dests; i++)
        reg_open(block, operand(block, instr, i));
}

static int64_t round_toward_minus(float value)
{
    int64_t whole = value > 1e15F     ? INT32_MAX
                    : value >= -1e15F ? (int64_t)value
                    : value < 0       ? INT32_MIN
                                      : 0;
    return whole - ((float)whole > value);
}

// The commonest fetch, of one texel of 32-bit channels, needs no arithmetic on its values.
static bool fetch_plain(Sampler *sampler)
{
    const Instr *instr = sampler->instr;
    const PtxTexture *texture = sampler->texture;
    if (texture->linear || texture->level_count > 1 || instr->variant > FLAT_2D || instr->combine ||
        ptx_bits(texture->channel) != 32 || instr->dests != 4 || ptx_bits(instr->type) != 32)
        return false;
    int64_t at[2] = {0};
    sampler->level = texture->levels;
    for (unsigned axis = 0; axis < sampler->axes; axis++) {
        uint32_t bits = (uint32_t)source(sampler, 1 + axis);
        float x, scale = texture->normalized_coordinates ? (float)texture->levels->size[axis] : 1;
        memcpy(&x, &bits, sizeof x);
        at[axis] = addressed(
            sampler, axis, instr->from == PTX_F32 ? round_toward_minus(x * scale) : (int32_t)bits);
        if (at[axis] < 0)
            return false;
    }
    uint32_t words[4] = {0}, size = 4 * texture->channels;
    uint64_t address =
        texture->levels->start + (uint64_t)at[1] * texture->levels->pitch + (uint64_t)at[0] * size;
    memory_transfer(sampler->block,
                    (Use){instr, sampler->thread, PTX_GLOBAL, address, size, 1, true, false},
                    words);
    for (size_t i = 0; i < 4; i++)
        reg_put(operand(sampler->block, instr, i), sampler->thread, words[i]);
    return true;
}

void step_texture(Block *block, const Instr *instr)
{
    use_mxcsr(block, instr->mxcsr);
    open_dests(block, instr);
    EACH_THREAD(thread, block) {
        Sampler sampler = {block, instr, thread, .texture = texture_of(block, instr, thread),
                           .axes = AXES[instr->variant]};
        if (!sampler.texture)
            return;
        if (fetch_plain(&sampler))
            continue;
        Texel texel = sample(&sampler);
        for (size_t i = 0; i < instr->dests; i++)
            reg_put(operand(block, instr, i), thread, result_bits(&sampler, &texel, i));
    }
}

// A surface's x counts bytes. Beyond its edge a load gives zeros, unless it clamps or traps.
static void transfer_surface(const Sampler *sampler, uint32_t size, void *buffer)
{
    enum { TRAP, CLAMP };
    const Instr *instr = sampler->instr;
    const PtxTexture *surface = texture_of(sampler->block, instr, sampler->thread);
    if (!surface)
        return;
    const PtxLevel *level = surface->levels;
    bool layered = instr->variant >= LAYERS_1D;
    int64_t row = (int64_t)level->size[0] * surface->channels * ptx_bits(surface->channel) / 8;
    int64_t at[3] = {0, 0, layered ? (uint32_t)source(sampler, 1) : 0};
    const int64_t last[3] = {row - size, (int64_t)level->size[1] - 1, (int64_t)level->size[2] - 1};
    for (unsigned axis = 0; axis < 3; axis++) {
        if (axis < AXES[instr->variant])
            at[axis] = (int32_t)source(sampler, 1U + layered + axis);
        if (at[axis] >= 0 && at[axis] <= last[axis])
            continue;
        if (instr->combine == TRAP)
            fail(sampler->block, PTX_ILLEGAL_ADDRESS);
        if (instr->combine != CLAMP)
            return;
        at[axis] = at[axis] < 0 ? 0 : last[axis];
    }
    uint64_t address =
        level->start + (uint64_t)(at[2] * level->size[1] + at[1]) * level->pitch + (uint64_t)at[0];
    memory_transfer(
        sampler->block,
        (Use){instr, sampler->thread, PTX_GLOBAL, address, size, 1, instr->dests, !instr->dests},
        buffer);
}

void step_surface_load(Block *block, const Instr *instr)
{
    uint32_t width = ptx_bits(instr->type) / 8;
    open_dests(block, instr);
    EACH_THREAD(thread, block) {
        unsigned char bytes[24] = {0};
        transfer_surface(&(Sampler){.block = block, .instr = instr, .thread = thread},
                         width * instr->dests, bytes);
        for (size_t i = 0; i < instr->dests; i++) {
            uint64_t bits;
            memcpy(&bits, bytes + i * width, sizeof bits);
            reg_put(operand(block, instr, i), thread, ptx_extend(instr->type, bits));
        }
    }
}

void step_surface_store(Block *block, const Instr *instr)
{
    enum { FIRST_VALUE = 5 };
    uint32_t width = ptx_bits(instr->type) / 8, count = instr->sources - FIRST_VALUE;
    EACH_THREAD(thread, block) {
        const Sampler sampler = {.block = block, .instr = instr, .thread = thread};
        unsigned char bytes[24];
        for (unsigned i = 0; i < count; i++)
            memcpy(bytes + i * width, &(uint64_t){source(&sampler, FIRST_VALUE + i)},
                   sizeof(uint64_t));
        transfer_surface(&sampler, width * count, bytes);
    }
}

void step_texture_query(Block *block, const Instr *instr)
{
    open_dests(block, instr);
    EACH_THREAD(thread, block) {
        const PtxTexture *texture = texture_of(block, instr, thread);
        reg_put(operand(block, instr, 0), thread,
                texture ? texture->levels[0].size[instr->variant] : 0);
    }
}
