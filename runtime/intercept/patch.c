#include "runtime/intercept/patch.h"

#include "runtime/arch/relocate.h"
#include "runtime/arch/stub.h"
#include "runtime/base/alloc.h"
#include "runtime/base/hook.h"

#include <sys/mman.h>

enum { STUB_SIZE = 96, SEARCH_STEP = 1 << 20, SEARCH_STEPS = 1500 };

static unsigned char *map_near(uint64_t address, size_t size)
{
    for (int64_t step = 1; step <= 2 * SEARCH_STEPS; step++) {
        int64_t distance = step <= SEARCH_STEPS ? -step : step - SEARCH_STEPS;
        uint64_t wanted = round_down(address, PAGE) + distance * SEARCH_STEP;
        if ((int64_t)wanted < SEARCH_STEP)
            continue;
        void *pages =
            mmap((void *)wanted, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if ((uint64_t)pages == wanted)
            return pages;
        if (pages != MAP_FAILED)
            munmap(pages, size);
    }
    return NULL;
}

static bool is_patched(const Patch *patch)
{
    const unsigned char *target = jump_target(patch->code);
    return target && stub_is_at(target);
}

// The hooks lie in writable pages behind the stubs, and last as long as the process.
static bool patch_one(const Patch *patch, unsigned char *stub, Hook *hook, bool keep_original)
{
    if (patch->size < JUMP_SIZE || is_patched(patch))
        return true; // too short to do anything, or another name for one that is done
    if (keep_original && !relocate_start(patch->code, stub + STUB_ENTRY_SIZE))
        return patch->function->library == LIBRARY_CUBLAS; // its driver calls count as unseen
    hook->symbol = patch->function->symbol;
    hook->function = patch->function;
    hook->original = keep_original ? (Code *)(uint64_t)(stub + STUB_ENTRY_SIZE) : NULL;
    stub_write(stub, hook);
    return jump_write(patch->code, stub);
}

bool patch_all(const Patches *patches, bool keep_originals)
{
    uint64_t start = UINT64_MAX, end = 0;
    bool complete = true;
    for (const Patch *patch = patches->items; patch < patches->items + patches->count; patch++) {
        complete &= patch->size < JUMP_SIZE || is_patched(patch);
        start = (uint64_t)patch->code < start ? (uint64_t)patch->code : start;
        end = (uint64_t)patch->code > end ? (uint64_t)patch->code : end;
    }
    if (complete)
        return true;
    start = round_down(start, PAGE);
    size_t size = round_up(end + JUMP_SIZE, PAGE) - start,
           stubs_size = round_up(patches->count * STUB_SIZE, PAGE);
    unsigned char *stubs = map_near(start, stubs_size + patches->count * sizeof(Hook));
    if (!stubs || mprotect((void *)start, size, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        return false;
    complete = true;
    for (size_t i = 0; i < patches->count; i++)
        complete &= patch_one(&patches->items[i], stubs + i * STUB_SIZE,
                              (Hook *)(stubs + stubs_size) + i, keep_originals);
    return mprotect(stubs, stubs_size, PROT_READ | PROT_EXEC) == 0 &&
           mprotect((void *)start, size, PROT_READ | PROT_EXEC) == 0 && complete;
}
