// The toolkit's small inline helpers, and atomic access to memory that the device shares.
#include "engine/cuda/api.h"
#include "engine/models/model.h"

// Its arguments are the struct's fields, in order.
static bool pack_fields(const LibraryCall *call)
{
    const Type *type = call->call->result_type;
    const IrMember *field;
    for (size_t i = 0; (field = nth_member(type, IR_MEMBER_FIELD, i)); i++)
        store(call->state, plus(call->call->result.address, field->offset),
              size_of(member_type(type, field)), argument(call, i).value);
    return nth_member(type, IR_MEMBER_FIELD, 0) != NULL;
}

const NamedModel TOOLKIT_FUNCTIONS[] = {
    {"make_cudaPitchedPtr,make_cudaExtent,make_cudaPos", pack_fields}, {0}};

// A program that reads such memory atomically is reading a flag that orders it with the device:
//
//     while (cuda::atomic_ref<int, cuda::thread_scope_system>(*done).load() == 0) {}
//
// The reference is not followed, so this is taken to happen where it is made.
void note_atomic_access(State *state, const Invocation *call)
{
    if (!strstr(call->callee->name, "atomic"))
        return;
    for (size_t i = 0; i < call->args.count; i++)
        if (!type_is(call->args.items[i].type, IR_TYPE_INTEGER))
            host_access(state, call->args.items[i].value, UNKNOWN, ACCESS_READ | ACCESS_DELIBERATE,
                        NULL);
}
