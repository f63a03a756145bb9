// Of a block's diverged lanes, those at the earliest instruction run first. They meet again as soon
// as possible if every instruction comes after all that lead to it, and each loop is in one piece.
// Compilers do not keep to that: they put an unlikely arm at the end, with a jump back.
//
//     if (rare) slow();      // lanes that skip slow() would run on ahead,
//     mask = __activemask(); // and see a different mask than on a GPU
#include "runtime/base/alloc.h"
#include "runtime/ptx/decode/decoder.h"
#include "runtime/ptx/exec/steps.h"

typedef struct Node Node;

typedef struct Nodes {
    Node **items;
    size_t count;
} Nodes;

// A basic block.
struct Node {
    uint32_t first, end;
    Node *next, *target; // where it may go
    Nodes sources;
    uint32_t visits, rank; // its place in reverse postorder
    Node *loop;            // the head of the innermost loop around it, not counting its own
    Nodes members;         // those whose `loop` it is, the last first
    uint32_t placed;       // where its code goes
};

// Returns, for each instruction, the node that starts there; others have an `end` of 0.
static Node *find_nodes(const Routine *routine)
{
    const Instr *code = routine->code.items;
    uint32_t count = (uint32_t)routine->code.count;
    Node *nodes = allocate((count + 1) * sizeof *nodes);
    nodes[0].end = nodes[count].end = 1;
    for (uint32_t i = 0; i < count; i++) {
        if (code[i].flags & FLAG_BRANCH)
            nodes[code[i].target].end = 1;
        if (code[i].flags & FLAG_LEAVES)
            nodes[i + 1].end = 1;
    }
    for (uint32_t first = 0, end; first < count; first = end) {
        for (end = first + 1; !nodes[end].end;)
            end++;
        const Instr *last = &code[end - 1];
        nodes[first] =
            (Node){.first = first,
                   .end = end,
                   .next = last->flags & FLAG_LEAVES && !last->guard ? NULL : &nodes[end],
                   .target = last->flags & FLAG_BRANCH ? &nodes[last->target] : NULL};
    }
    return nodes;
}

static Nodes postorder(Node *entry)
{
    Nodes order = {0}, path = {0};
    APPEND(path, entry);
    while (path.count) {
        Node *node = path.items[path.count - 1];
        uint32_t visit = node->visits++;
        Node *successor = visit == 0 ? node->target : visit == 1 ? node->next : NULL;
        if (visit == 2) {
            APPEND(order, node);
            path.count--;
        } else if (successor) {
            APPEND(successor->sources, node);
            if (!successor->visits)
                APPEND(path, successor);
        }
    }
    free(path.items);
    for (size_t i = 0; i < order.count; i++)
        order.items[i]->rank = (uint32_t)(order.count - i);
    return order;
}

// Walks back from the jumps to `head`. Inner loops are found first, and stand for their members.
static void find_loop(Node *head, Nodes *pending)
{
    APPEND(*pending, head);
    while (pending->count) {
        const Node *node = pending->items[--pending->count];
        for (size_t i = 0; i < node->sources.count; i++) {
            Node *source = node->sources.items[i];
            while (source->loop)
                source = source->loop;
            if (source->rank > head->rank) {
                source->loop = head;
                APPEND(*pending, source);
            }
        }
    }
}

// Lists each node before its members.
static Nodes flatten(Node *root, Nodes *pending)
{
    Nodes order = {0};
    APPEND(*pending, root);
    while (pending->count) {
        Node *node = pending->items[--pending->count];
        if (node != root)
            APPEND(order, node);
        for (size_t i = 0; i < node->members.count; i++)
            APPEND(*pending, node->members.items[i]);
    }
    return order;
}

static void rewrite(Routine *routine, Node *nodes, Nodes order)
{
    Instr *old = routine->code.items;
    size_t old_count = routine->code.count;
    routine->code.items = NULL;
    routine->code.count = 0;
    for (size_t at = 0; at < order.count; at++) {
        Node *node = order.items[at];
        node->placed = (uint32_t)routine->code.count;
        const Node *following = at + 1 < order.count ? order.items[at + 1] : NULL;
        for (uint32_t i = node->first; i < node->end; i++) {
            if (i + 1 == node->end && !node->next && node->target && node->target == following)
                continue;
            APPEND(routine->code, old[i]);
            old[i] = (Instr){0};
        }
        if (node->next && node->next != following)
            APPEND(routine->code, (Instr){.step = step_branch,
                                          .operands = allocate(4 * sizeof(RegId)),
                                          .flags = FLAG_BRANCH | FLAG_LEAVES | FLAG_YIELDS,
                                          .target = node->end});
    }
    for (size_t i = 0; i < routine->code.count; i++)
        routine->code.items[i].target = nodes[routine->code.items[i].target].placed;
    for (size_t i = 0; i < old_count; i++) {
        free(old[i].operands);
        free(old[i].detail);
        free(nodes[i].sources.items);
        free(nodes[i].members.items);
    }
    free(old);
}

// Lanes that jump to the kernel's end may as well end at once, and leave the rest undiverged.
static void exit_early(Routine *routine)
{
    for (size_t i = 0; i < routine->code.count; i++) {
        Instr *instr = &routine->code.items[i];
        const Instr *target = &routine->code.items[instr->target];
        if (instr->flags & FLAG_BRANCH && target->step == step_exit && !target->guard) {
            instr->step = step_exit;
            instr->flags = target->flags;
            instr->target = 0;
        }
    }
}

void order_blocks(Routine *routine)
{
    exit_early(routine);
    Node *nodes = find_nodes(routine), root = {0};
    Nodes post = postorder(nodes), pending = {0};
    for (size_t i = 0; i < post.count; i++)
        find_loop(post.items[i], &pending);
    for (size_t i = 0; i < post.count; i++) {
        Node *loop = post.items[i]->loop ? post.items[i]->loop : &root;
        APPEND(loop->members, post.items[i]);
    }
    Nodes order = flatten(&root, &pending);
    rewrite(routine, nodes, order);
    free(order.items);
    free(pending.items);
    free(post.items);
    free(root.members.items);
    free(nodes);
}
