#include "rules/state/launches.h"

#include "rules/state/step.h"

enum { MAX_DYNAMIC_SHARED = 8 };

// CUDA takes these as unsigned, however the program worked them out.
static Number as_unsigned(Operand operand)
{
    Number number = number_of(&operand);
    if (number_is_plain(number))
        number.value = (uint32_t)number.value;
    return number;
}

static void peek_sizes(const Facts *facts, size_t arg, size_t offset, Number sizes[3])
{
    for (size_t axis = 0; axis < 3; axis++)
        sizes[axis] = as_unsigned(facts_peek(facts, arg, offset + axis * sizeof(int), sizeof(int)));
}

// A grid, a block, and after them the shared bytes.
static void peek_shape(const Facts *facts, size_t arg, size_t offset, LaunchShape *shape)
{
    bool is_wide = facts->roles[arg] == LAUNCH_CONFIG && facts->row->library == LIBRARY_RUNTIME;
    peek_sizes(facts, arg, offset, shape->grid);
    peek_sizes(facts, arg, offset + offsetof(DriverLaunch, block), shape->block);
    shape->shared =
        as_unsigned(facts_peek(facts, arg, offset + offsetof(DriverLaunch, shared_bytes),
                               is_wide ? sizeof(size_t) : sizeof(int)));
}

LaunchShape launch_shape(const Facts *facts)
{
    LaunchShape shape = {0};
    size_t grid_axes = 0, block_axes = 0;
    for (size_t arg = 0; facts->roles[arg] != END; arg++) {
        Role role = facts->roles[arg];
        if (role == GRID || role == BLOCK)
            peek_sizes(facts, arg, 0, role == GRID ? shape.grid : shape.block);
        else if (role == GRID_AXIS)
            shape.grid[grid_axes++] = as_unsigned(facts->call->args[arg]);
        else if (role == BLOCK_AXIS)
            shape.block[block_axes++] = as_unsigned(facts->call->args[arg]);
        else if (role == SHARED)
            shape.shared = as_unsigned(facts->call->args[arg]);
        else if (role == LAUNCH_CONFIG || role == KERNEL_NODE)
            peek_shape(facts, arg, role == KERNEL_NODE ? offsetof(KernelNode, grid) : 0, &shape);
    }
    return shape;
}

// Measured: the limit is the device's, and outlives its contexts.
void step_set_kernel_attribute(const Transition *step)
{
    const Facts *facts = step->facts;
    Number attribute = facts_number(facts, CHOICE, (Number){0});
    Number device = facts_number(facts, DEVICE, facts->current.device);
    ResourceId kernel = step->call->kernel ? step->call->kernel->id : 0;
    if (number_is_plain(attribute) && attribute.value != MAX_DYNAMIC_SHARED)
        return;
    Number bytes = attribute.known ? facts_number(facts, SETTING, (Number){0}) : (Number){0};
    uint32_t key = derived_id(kernel, device);
    *(KernelLimit *)table_add(&step->model->limits, key) =
        (KernelLimit){key, kernel, device, bytes, step->call->site};
}

bool shared_limit(const Facts *facts, SharedLimit *found)
{
    const Model *model = facts->model;
    ResourceId kernel = facts->call->kernel->id;
    *found = (SharedLimit){0};
    if (!kernel || model->library || model->unseen_ran || row_makes_node(facts->row))
        return false;
    TABLE_EACH(const KernelLimit, limit, model->limits) {
        if (limit->kernel && limit->kernel != kernel)
            continue;
        Truth applies = numbers_equal(limit->device, facts->acting->device);
        if (applies == TRUTH_FALSE)
            found->elsewhere = limit->site;
        else if (applies == TRUTH_UNKNOWN || !limit->kernel || !number_is_plain(limit->bytes))
            return false;
        else
            *found = (SharedLimit){limit->bytes, limit->site, 0};
    }
    return true;
}

bool limits_equal(const Model *a, const Model *b)
{
    TABLE_EACH(const KernelLimit, limit, a->limits) {
        const KernelLimit *twin = table_find(&b->limits, limit->key);
        if (!twin || !numbers_alike(twin->bytes, limit->bytes))
            return false;
    }
    return a->limits.count == b->limits.count;
}

void limits_join(Model *into, const Model *other)
{
    TABLE_EACH(KernelLimit, limit, into->limits)
        if (!table_find(&other->limits, limit->key))
            limit->bytes = (Number){0};
    TABLE_EACH(const KernelLimit, limit, other->limits) {
        KernelLimit *twin = table_add(&into->limits, limit->key);
        Number bytes = number_join(twin->bytes, limit->bytes);
        *twin = *limit;
        twin->bytes = bytes;
    }
}
