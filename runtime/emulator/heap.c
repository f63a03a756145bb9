#include "runtime/emulator/heap.h"

#include "runtime/emulator/memory.h"

enum { HEAP_LIMIT = 2, ALIGNMENT = 16 };

typedef struct Heap {
    Object object; // owned by its context
    Address start, end, cursor;
    Ranges blocks;
} Heap;

static void dispose(void *object)
{
    Heap *heap = object;
    for (Range *block; (block = heap->blocks.root); free(block))
        ranges_remove(&heap->blocks, block);
}

static Heap *heap_of(Context *context)
{
    Heap *heap = object_find(OBJECT_HEAP, context->heap);
    if (heap)
        return heap;
    heap = object_new(OBJECT_HEAP, sizeof *heap, context);
    heap->object.dispose = dispose;
    context->heap = object_handle(heap);
    // The kernel's thread is answering no call, or another context's.
    Request *outer = request;
    request = &(Request){.context = context};
    Memory *memory = memory_new(MEMORY_INTERNAL, context->limits[HEAP_LIMIT], heap);
    request = outer;
    heap->start = heap->cursor = object_handle(memory);
    heap->end = memory ? range_end(&memory->object.range) : 0;
    return heap;
}

static Address find_room(const Heap *heap, Address at, uint64_t size)
{
    for (const Range *obstacle; size <= heap->end - at; at = range_end(obstacle))
        if (!(obstacle = ranges_overlap(&heap->blocks, at, size)))
            return at;
    return 0;
}

Address heap_allocate(Context *context, uint64_t size)
{
    Heap *heap = heap_of(context);
    if (size > heap->end - heap->start)
        return 0;
    size = round_up(size ? size : 1, ALIGNMENT);
    Address start = find_room(heap, heap->cursor, size);
    if (!start && !(start = find_room(heap, heap->start, size)))
        return 0;
    ranges_add(&heap->blocks, duplicate(&(Range){.start = start, .size = size}, sizeof(Range)));
    heap->cursor = start + size;
    return start;
}

bool heap_release(Context *context, Address start)
{
    Heap *heap = heap_of(context);
    Range *block = ranges_find(&heap->blocks, start);
    if (!block || block->start != start)
        return false;
    ranges_remove(&heap->blocks, block);
    free(block);
    return true;
}
