// Calls, returns, and the registers that are filled in before a function runs.
#include "runtime/base/alloc.h"
#include "runtime/ptx/exec/block.h"

enum { MAX_DEPTH = 4096, MAX_STACK = 1 << 20, FIRST_STACK = 16, PROCESSORS = 132, LINE = 64 };

void thread_position(const Block *block, uint32_t thread, uint32_t position[3])
{
    const uint32_t *size = block->grid->launch->block;
    position[0] = thread % size[0];
    position[1] = thread / size[0] % size[1];
    position[2] = thread / size[0] / size[1];
}

static uint64_t special_of_block(const Block *block, Special special)
{
    const PtxLaunch *launch = block->grid->launch;
    uint64_t workspace = launch->cooperative ? GRID_WINDOW : 0;
    if (special < SPECIAL_NTID)
        return 0; // the block is flat on that axis
    if (special < SPECIAL_CTAID)
        return launch->block[special - SPECIAL_NTID];
    if (special < SPECIAL_NCTAID)
        return block->id[special - SPECIAL_CTAID];
    if (special < SPECIAL_LANEID)
        return launch->grid[special - SPECIAL_NCTAID];
    switch (special) {
    case SPECIAL_SMID:
        return block->index % PROCESSORS;
    case SPECIAL_DYNAMIC_SHARED:
        return launch->dynamic_shared;
    case SPECIAL_TOTAL_SHARED:
        return block->shared_end - RESERVED_SHARED;
    default:
        return special == SPECIAL_GRID_HIGH ? workspace >> 32 : (uint32_t)workspace;
    }
}

static void bind_special(Block *block, Reg *reg, Special special)
{
    bool is_position = special < SPECIAL_NTID;
    if (is_position ? block->grid->launch->block[special] == 1
                    : special < SPECIAL_LANEID || special > SPECIAL_LANES_GE) {
        reg_set_uniform(reg, special_of_block(block, special));
        return;
    }
    reg_open(block, reg);
    for (uint32_t thread = 0; thread < block->warps * WARP; thread++) {
        uint32_t position[3], self = 1U << thread % WARP, below = self - 1;
        const uint32_t of_lane[] = {thread % WARP, thread / WARP,   self,  below,
                                    below | self,  ~(below | self), ~below};
        thread_position(block, thread, position);
        reg_put(reg, thread, is_position ? position[special] : of_lane[special - SPECIAL_LANEID]);
    }
}

static uint64_t shared_address(Block *block, const PtxVariable *variable)
{
    const PtxKernel *kernel = block->grid->launch->kernel;
    for (size_t i = 0; i < kernel->shared.count; i++)
        if (kernel->shared.items[i].variable == variable)
            return kernel->shared.items[i].address;
    fail_unsupported(block, "shared memory behind a function pointer from a later kernel");
    return 0;
}

static void bind(Block *block, Frame *frame, RegId id)
{
    const RegInfo *info = &frame->routine->regs.items[id];
    uint64_t value = info->value;
    if (info->binding == BOUND_SPECIAL) {
        bind_special(block, &frame->regs[id], (Special)value);
        return;
    }
    if (info->binding == BOUND_PARAM) {
        memcpy(&value, block->grid->launch->params + info->value, ptx_bits(info->type) / 8);
        value = ptx_extend(info->type, value);
    } else if (info->binding == BOUND_SHARED) {
        value += shared_address(block, info->variable);
    } else if (info->binding == BOUND_STACK) {
        value += frame->stack;
    }
    reg_set_uniform(&frame->regs[id], value);
}

// The uniform warp, and the lanes unless it can never vary. A cache line is added, so that the
// same lane of different registers does not fall in the same set of the cache.
static size_t storage_for(const Block *block, const RegInfo *info)
{
    bool varies = !info->binding || info->binding == BOUND_SPECIAL;
    return round_up(info->size, LINE) +
           (varies ? round_up(block->warps * info->size, LINE) + LINE : 0);
}

static Frame *frame_new(Block *block, const Routine *routine)
{
    size_t count = routine->regs.count, head = sizeof(Frame) + count * sizeof(Reg);
    size_t size = head + block->threads * sizeof(Instr *) + LINE;
    for (size_t id = 0; id < count; id++)
        size += storage_for(block, &routine->regs.items[id]);
    Frame *frame = allocate(size);
    frame->routine = routine;
    frame->calls = (void *)((char *)frame + head);
    uintptr_t storage = round_up((uintptr_t)(frame->calls + block->threads), LINE);
    for (RegId id = 0; id < count; id++) {
        const RegInfo *info = &routine->regs.items[id];
        unsigned char *lanes = (unsigned char *)storage + round_up(info->size, LINE);
        frame->regs[id] = (Reg){.at = lanes - info->size,
                                .size = info->size,
                                .temporary = info->temporary,
                                .lanes = lanes};
        storage += storage_for(block, info);
        if (info->binding)
            bind(block, frame, id);
    }
    return frame;
}

static void reserve_local(Block *block, uint32_t end)
{
    size_t words = (size_t)end / 4 * block->warps * WARP;
    if (words <= block->local_words)
        return;
    words = words < 2 * block->local_words ? 2 * block->local_words : words;
    uint32_t *local = allocate(words * sizeof *local);
    if (block->local)
        memcpy(local, block->local, block->local_words * sizeof *local);
    free(block->local);
    block->local = local;
    block->local_words = words;
}

Frame *frame_enter(Block *block, const Routine *routine, Frame *parent)
{
    for (Frame *frame = block->frames; frame && frame != parent; frame = frame->next)
        if (frame->parent == parent && frame->routine == routine)
            return frame;
    uint64_t stack = round_up(parent ? parent->stack_end : FIRST_STACK, routine->stack_alignment);
    if ((parent && parent->depth == MAX_DEPTH) || stack + routine->stack_size > MAX_STACK) {
        fail(block, PTX_ILLEGAL_ADDRESS);
        return NULL;
    }
    Frame **link = &block->spare[routine->number % SPARE_LISTS];
    while (*link && (*link)->routine != routine)
        link = &(*link)->next;
    Frame *frame = *link ? *link : frame_new(block, routine);
    *link = frame->next;
    frame->parent = parent;
    frame->depth = parent ? parent->depth + 1 : 0;
    frame->stack = (uint32_t)stack;
    frame->stack_end = frame->stack + routine->stack_size;
    frame->next = block->frames;
    block->frames = frame;
    reserve_local(block, frame->stack_end);
    for (RegId id = 1; id <= routine->changing; id++)
        bind(block, frame, id);
    return frame;
}

void frame_leave(Block *block, Frame *frame, const Lanes *lanes)
{
    uint32_t remaining = 0;
    for (unsigned warp = 0; warp < block->warps; warp++)
        remaining |= frame->live.bits[warp] &= ~lanes->bits[warp];
    if (remaining)
        return;
    Frame **link = &block->frames, **spare = &block->spare[frame->routine->number % SPARE_LISTS];
    while (*link != frame)
        link = &(*link)->next;
    *link = frame->next;
    frame->next = *spare;
    *spare = frame;
}

static void free_list(Frame *frame)
{
    for (Frame *next; frame; frame = next) {
        next = frame->next;
        free(frame);
    }
}

void frames_free(Block *block)
{
    free_list(block->frames);
    for (size_t i = 0; i < SPARE_LISTS; i++)
        free_list(block->spare[i]);
}

// Copies one parameter or result between two frames.
static void pass(Block *block, const Lanes *lanes, const Frame *to, Cell into, const Frame *from,
                 Cell out_of)
{
    size_t row = (size_t)block->warps * WARP;
    uint32_t *target = block->local + (to->stack + into.offset) / 4 * row;
    const uint32_t *source = block->local + (from->stack + out_of.offset) / 4 * row;
    for (size_t at = 0; at < into.size && at < out_of.size; at += 4) {
        for (size_t warp = 0; warp < block->warps; warp++, target += WARP, source += WARP) {
            if (lanes->bits[warp] == UINT32_MAX)
                memcpy(target, source, SIZE_NARROW);
            else
                EACH_BIT(lane, lanes->bits[warp])
                    target[lane] = source[lane];
        }
    }
}

static void call(Block *block, const Instr *instr, const Routine *routine, const Lanes *lanes)
{
    const Signature *given = instr->detail, *taken = routine->signature;
    Frame *frame = frame_enter(block, routine, block->frame);
    if (!frame)
        return;
    for (size_t i = given->results, j = taken->results; i < given->count && j < taken->count;)
        pass(block, lanes, frame, taken->cells[j++], block->frame, given->cells[i++]);
    for (unsigned warp = 0; warp < block->warps; warp++) {
        frame->live.bits[warp] |= lanes->bits[warp];
        EACH_BIT(lane, lanes->bits[warp])
            frame->calls[warp * WARP + lane] = instr;
    }
    park(block, lanes, frame, routine->code.items);
}

// Moves from `rest` to `part` the lanes that have the same key as its first, which it returns.
static uint64_t split(const Block *block, Mask *rest, Lanes *part, const Reg *keys)
{
    uint32_t first = next_thread(rest, 0);
    uint64_t key = reg_get(keys, first);
    *part = (Lanes){0};
    for (unsigned warp = first / WARP; warp < block->warps; warp++) {
        EACH_BIT(lane, rest->lanes.bits[warp])
            part->bits[warp] |= (uint32_t)(reg_get(keys, warp * WARP + lane) == key) << lane;
        if (!(rest->lanes.bits[warp] &= ~part->bits[warp]))
            rest->warps &= ~(1U << warp % MAX_WARPS);
    }
    return key;
}

void step_call(Block *block, const Instr *instr)
{
    const Signature *signature = instr->detail;
    const PtxKernel *kernel = block->grid->launch->kernel;
    if (signature->callee) {
        call(block, instr, signature->callee, &block->mask->lanes);
        return;
    }
    Lanes part;
    for (Mask rest = *block->mask; rest.warps;) {
        uint64_t number = split(block, &rest, &part, operand(block, instr, 0)) - FUNCTION_WINDOW;
        const Routine *routine = number < kernel->routine_count ? kernel->routines[number] : NULL;
        if (routine && routine->signature)
            call(block, instr, routine, &part);
        else
            fail(block, PTX_INVALID_CALL);
    }
}

void step_return(Block *block, const Instr *instr)
{
    (void)instr;
    Frame *frame = block->frame;
    const Reg calls = {.at = (void *)frame->calls, .step = SIZE_WIDE, .size = SIZE_WIDE};
    Lanes part;
    for (Mask rest = *block->mask; rest.warps;) {
        const Instr *origin = (const Instr *)split(block, &rest, &part, &calls);
        const Signature *wanted = origin->detail, *given = frame->routine->signature;
        for (size_t i = 0; i < wanted->results && i < given->results; i++)
            pass(block, &part, frame->parent, wanted->cells[i], frame, given->cells[i]);
        park(block, &part, frame->parent, origin + 1);
        frame_leave(block, frame, &part);
    }
}
