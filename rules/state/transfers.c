// Reads the two ends of a copy, or the one of a memset, from arguments or a parameter struct.
#include "rules/state/facts.h"

enum { DESTINATION, SOURCE };
enum { WORD = sizeof(void *), ABSENT = -1 };

// cudaMemcpyKind has a bit for each end that is on the device, and then cudaMemcpyDefault.
enum { TO_DEVICE = 1, FROM_DEVICE = 2, INFERRED = 4 };

// Offsets in the struct. The driver's ends begin with a type, then host, device and array fields.
typedef struct EndLayout {
    int type, array, pointer, owner;
} EndLayout;

static const struct {
    EndLayout ends[2];
    int direction;
} LAYOUTS[LAYOUT_COUNT] = {
    [LAYOUT_RUNTIME_3D] = {{{ABSENT, 64, 96, ABSENT}, {ABSENT, 0, 32, ABSENT}}, 152},
    [LAYOUT_RUNTIME_3D_PEER] = {{{ABSENT, 72, 104, 136}, {ABSENT, 0, 32, 64}}, ABSENT},
    [LAYOUT_DRIVER_2D] = {{{72, 96, 88, ABSENT}, {16, 40, 32, ABSENT}}, ABSENT},
    [LAYOUT_DRIVER_3D] = {{{120, 144, 136, ABSENT}, {32, 56, 48, ABSENT}}, ABSENT},
    [LAYOUT_DRIVER_3D_PEER] = {{{120, 144, 136, 152}, {32, 56, 48, 64}}, ABSENT},
};

static Side side_of(const Facts *facts, Role role)
{
    switch (role) {
    case DST_HOST:
    case SRC_HOST:
        return SIDE_HOST;
    case DST_SYMBOL:
    case SRC_SYMBOL:
        return SIDE_SYMBOL;
    case DST:
    case SRC:
        if (!facts->directed)
            return SIDE_ANY;
        return facts->direction.value & (role == DST ? TO_DEVICE : FROM_DEVICE) ? SIDE_DEVICE
                                                                                : SIDE_HOST;
    default:
        return SIDE_DEVICE;
    }
}

static Use *add_end(Facts *facts, const Operand *pointer, Role role)
{
    Use *use = facts_add_use(facts, pointer, role, FOR_COPY);
    use->side = side_of(facts, role);
    use->access = role < SRC ? ACCESS_WRITE : ACCESS_READ;
    return use;
}

static void set_direction(Facts *facts, Number direction)
{
    facts->direction = direction;
    facts->directed =
        number_is_plain(direction) && direction.value >= 0 && direction.value < INFERRED;
}

static void read_flat_end(Facts *facts, const Operand *pointer, Role role)
{
    Use *use = add_end(facts, pointer, role);
    Number height = facts_number(facts, HEIGHT, number_plain(1));
    Number pitch = facts_number(facts, role < SRC ? DST_PITCH : SRC_PITCH, facts->size);
    Number last_row = number_multiply(number_add(height, number_plain(-1)), pitch);
    if (number_is(height, 0) || number_is(facts->size, 0))
        use->bytes = number_plain(0);
    else
        use->bytes = number_add(last_row, facts->size);
    use->gaps = !number_is(height, 1) && numbers_equal(pitch, facts->size) != TRUTH_TRUE;
    if (use->side == SIDE_SYMBOL)
        use->offset = number_add(use->offset, facts_number(facts, OFFSET, number_plain(0)));
}

static void read_flat(Facts *facts)
{
    const Call *call = facts->call;
    set_direction(facts, facts_number(facts, DIRECTION, (Number){0}));
    for (size_t i = 0; facts->roles[i] != END; i++) {
        Role role = facts->roles[i];
        if (role == DST_OWNER || role == SRC_OWNER) {
            facts->owners[role == SRC_OWNER] = call->args[i];
            facts->peer = true;
        } else if ((role >= DST && role <= DST_ARRAY) || (role >= SRC && role <= SRC_ARRAY)) {
            read_flat_end(facts, &call->args[i], role);
        }
    }
}

static Number peek_number(const Facts *facts, int offset, size_t size)
{
    Operand field = facts_peek(facts, 0, (size_t)offset, size);
    return number_of(&field);
}

// The field that holds an end's pointer, and the role that it has.
static int choose_field(const Facts *facts, const EndLayout *layout, bool source, Role *role)
{
    Role any = source ? SRC : DST, host = source ? SRC_HOST : DST_HOST;
    Role device = source ? SRC_DEVICE : DST_DEVICE, array = source ? SRC_ARRAY : DST_ARRAY;
    if (layout->type == ABSENT) {
        bool linear = number_is(peek_number(facts, layout->array, WORD), 0);
        *role = !linear ? array : facts->peer ? device : any;
        return linear ? layout->pointer : layout->array;
    }
    Number type = peek_number(facts, layout->type, sizeof(int));
    if (!number_is_plain(type) || type.value < TYPE_HOST || type.value > TYPE_UNIFIED)
        return ABSENT;
    *role = (Role[]){host, device, array, any}[type.value - TYPE_HOST];
    if (type.value == TYPE_HOST)
        return layout->pointer - WORD;
    return type.value == TYPE_ARRAY ? layout->array : layout->pointer;
}

// The positions and extents are not followed, so the bytes touched are unknown.
static void read_struct(Facts *facts)
{
    CopyLayout layout = facts->row->layout;
    if (LAYOUTS[layout].direction != ABSENT)
        set_direction(facts, peek_number(facts, LAYOUTS[layout].direction, sizeof(int)));
    for (int end = DESTINATION; end <= SOURCE; end++) {
        const EndLayout *fields = &LAYOUTS[layout].ends[end];
        facts->peer = fields->owner != ABSENT;
        if (facts->peer)
            facts->owners[end] = facts_peek(facts, 0, (size_t)fields->owner,
                                            fields->type == ABSENT ? sizeof(int) : WORD);
        Role role = ANY;
        int field = choose_field(facts, fields, end == SOURCE, &role);
        Operand pointer =
            field == ABSENT ? (Operand){0} : facts_peek(facts, 0, (size_t)field, WORD);
        add_end(facts, &pointer,
                field != ABSENT ? role
                : end == SOURCE ? SRC
                                : DST)
            ->offset = (Number){0};
    }
}

void facts_read_transfer(Facts *facts)
{
    if (facts->row->layout == LAYOUT_NONE)
        read_flat(facts);
    else if (facts->call->arg_count)
        read_struct(facts);
}
