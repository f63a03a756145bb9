// MPI. It may be given device memory, but it does not wait for the work that is queued on a buffer.
#include "engine/cuda/api.h"
#include "engine/exec/threads.h"
#include "engine/models/model.h"
#include "engine/triage/agreement.h"

// Only the first byte is judged, since the sizes of MPI's types are not known.
static void touch_buffer(const LibraryCall *call, size_t buffer, size_t count, unsigned access)
{
    Value address = word_argument(call, buffer);
    if (!has_atom(address) || is_zero(word_argument(call, count)))
        return;
    ResourceId id = atom_of(call->state->analysis, address.base)->model_id;
    if (model_host_can_touch(cuda_of(call->state), id))
        host_access(call->state, address, number(1), access,
                    argument_text(call->state, call->call, buffer));
}

// MPI keeps the buffers of non-blocking calls, and writes to them later.
static bool model_any(const LibraryCall *call)
{
    note_possible_wait(call->state);
    if (name_is_among(call->name, "MPI_I~,MPI_Win_~,MPI_Send_init,MPI_Recv_init"))
        pass_to_library(call->state, call->args);
    else
        call_harmless(call->state, call->call->callee, call->args);
    return change_nothing(call);
}

static bool model_send(const LibraryCall *call)
{
    touch_buffer(call, 0, 1, ACCESS_READ);
    return model_any(call);
}

static bool model_receive(const LibraryCall *call)
{
    touch_buffer(call, 0, 1, ACCESS_WRITE);
    return model_any(call);
}

static bool model_reduce(const LibraryCall *call)
{
    touch_buffer(call, 0, 2, ACCESS_READ);
    return model_any(call);
}

static bool model_abort(const LibraryCall *call)
{
    end_path(call->state, ENDING_ABORT);
    return true;
}

const NamedModel MPI_FUNCTIONS[] = {
    {"MPI_Send,MPI_Isend,MPI_Ssend,MPI_Issend,MPI_Bsend,MPI_Rsend,MPI_Sendrecv,MPI_Bcast,"
     "MPI_Gather,MPI_Gatherv,MPI_Allgather,MPI_Allgatherv,MPI_Alltoall",
     model_send},
    {"MPI_Recv", model_receive},
    {"MPI_Reduce,MPI_Ireduce,MPI_Allreduce,MPI_Iallreduce,MPI_Scan", model_reduce},
    {"MPI_Abort", model_abort},
    {"MPI_~", model_any},
    {0},
};
