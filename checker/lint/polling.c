// Loops that wait for a query to succeed. The loop is run twice in the abstract: it must end when
// the query succeeds, and is endless if no path ends it when the query returns a fault.
#include "lint/review.h"

enum { FAULT = 700, MAX_STEPS = 4000, MAX_FACTS = 16, MAX_HELPER_DEPTH = 3 };

typedef enum Knowledge {
    KNOWN_NOTHING,
    KNOWN_VALUE,
    KNOWN_UNCHANGED, // it is as it was when the loop's condition last let control in
} Knowledge;

// Registers are keyed by number, and variables by their negated slot, less one.
typedef struct Fact {
    int32_t key, knowledge;
    int64_t value;
} Fact;

typedef struct Path {
    int32_t at, fact_count;
    Fact facts[MAX_FACTS];
} Path;

typedef struct Run {
    const Function *function;
    int32_t poll, first, last; // the query, and the instructions that count as inside
    VEC(Path) work;
    Map seen;
    bool leaves; // some path goes outside, other than by returning
    bool returns, returns_vary;
    int64_t returned;
} Run;

static Fact fact_of(const Path *path, int32_t key)
{
    for (int32_t i = 0; i < path->fact_count; i++)
        if (path->facts[i].key == key)
            return path->facts[i];
    return (Fact){key, key < 0 ? KNOWN_UNCHANGED : KNOWN_NOTHING, 0};
}

// False if there is no room.
static bool learn(Path *path, int32_t key, Fact fact)
{
    int32_t i = 0;
    while (i < path->fact_count && path->facts[i].key != key)
        i++;
    if (i == path->fact_count && key > 0 && fact.knowledge == KNOWN_NOTHING)
        return true;
    if (i == MAX_FACTS)
        return false;
    path->facts[i] = (Fact){key, fact.knowledge, fact.value};
    path->fact_count += i == path->fact_count;
    return true;
}

static Fact known(int64_t value)
{
    return (Fact){.knowledge = KNOWN_VALUE, .value = value};
}

static Fact combine(const IrInstr *instr, Fact a, Fact b)
{
    if (a.knowledge == KNOWN_NOTHING || b.knowledge == KNOWN_NOTHING)
        return (Fact){0};
    if (a.knowledge == KNOWN_UNCHANGED || b.knowledge == KNOWN_UNCHANGED)
        return (Fact){.knowledge = KNOWN_UNCHANGED};
    if (instr->operator_ == IR_EQ || instr->operator_ == IR_NOT)
        return known(a.value == b.value);
    return instr->operator_ == IR_NE ? known(a.value != b.value) : (Fact){0};
}

static int32_t private_key(const Function *function, int32_t at)
{
    int32_t slot = flow_slot(function, at);
    return slot != NO_SLOT && flow_slot_is_private(function, slot) ? -slot - 1 : 0;
}

static Fact result_of(const Function *function, const Path *path)
{
    const IrInstr *instr = &function->instrs[path->at];
    Fact a = fact_of(path, instr->a);
    switch (instr->op) {
    case IR_CONST:
        return known(instr->number);
    case IR_CAST:
    case IR_MOVE:
        return a;
    case IR_UNARY:
        return combine(instr, a, known(0));
    case IR_BINARY:
        return combine(instr, a, fact_of(path, instr->b));
    case IR_LOAD:
        return fact_of(path, private_key(function, path->at));
    default:
        return (Fact){0};
    }
}

// Code that is handed the fault, or that calls CUDA itself, may well stop the program.
static bool may_stop(const Function *function, const Path *path)
{
    const IrInstr *instr = &function->instrs[path->at];
    const Symbol *callee = direct_callee(function->unit, instr);
    if (instr->op != IR_CALL || cuda_row(function->unit, instr) ||
        (callee && !callee->body && symbol_is_harmless(callee) && !callee->wrapper))
        return instr->op == IR_GAP;
    for (size_t i = 0; i < instr->args.count; i++)
        if (status_library(function->unit, instr_arg(function->unit, instr, i)->type))
            return true;
    return callee && callee->body ? callee->body->reaches_cuda : !callee;
}

static bool is_inside(const Run *run, int32_t at)
{
    return at >= run->first && at <= run->last;
}

static void note_return(Run *run, Fact value)
{
    run->returns_vary |=
        value.knowledge != KNOWN_VALUE || (run->returns && run->returned != value.value);
    run->returns = true;
    run->returned = value.value;
}

static void go_on(Run *run, Path path, int32_t to)
{
    path.at = to;
    if (!is_inside(run, to))
        run->leaves = true;
    else if (to != run->poll && !(*map_slot(&run->seen, &path, sizeof path))++)
        VEC_PUSH(run->work, path);
}

static void branch(Run *run, const Path *path)
{
    const IrInstr *instr = &run->function->instrs[path->at];
    Fact condition = fact_of(path, instr->a);
    const int32_t ways[] = {(int32_t)instr->number, path->at + 1};
    bool let_in = condition.knowledge == KNOWN_UNCHANGED && path->at < run->poll;
    for (int truth = 0; truth < 2; truth++)
        if (condition.knowledge == KNOWN_VALUE ? (condition.value != 0) == truth
                                               : !let_in || is_inside(run, ways[truth]))
            go_on(run, *path, ways[truth]);
}

static void advance(Run *run, Path path)
{
    const Function *function = run->function;
    const IrInstr *instr = &function->instrs[path.at];
    int32_t next[2], key = instr->op == IR_STORE ? private_key(function, path.at) : 0;
    Fact stored = fact_of(&path, instr->b);
    if (instr->op == IR_RETURN)
        note_return(run, fact_of(&path, instr->a));
    else if (instr->op == IR_BRANCH)
        branch(run, &path);
    else if (may_stop(function, &path) || !flow_successors(function, path.at, next) ||
             (key && !learn(&path, key, stored.knowledge == KNOWN_VALUE ? stored : (Fact){0})) ||
             (instr->dst && !learn(&path, instr->dst, result_of(function, &path))))
        run->leaves = true;
    else
        go_on(run, path, next[0]);
}

static Run run_from(const Function *function, int32_t poll, int32_t first, int32_t last,
                    int64_t answer)
{
    Run run = {.function = function, .poll = poll, .first = first, .last = last};
    Path start = {0};
    learn(&start, function->instrs[poll].dst, known(answer));
    go_on(&run, start, poll + 1);
    for (int steps = 0; run.work.count && !run.leaves; steps++) {
        advance(&run, run.work.items[--run.work.count]);
        run.leaves |= steps == MAX_STEPS;
    }
    VEC_FREE(run.work);
    map_free(&run.seen);
    return run;
}

// What a query, or a helper around one, gives when the query's status is `status`.
static bool answer_of(const Unit *unit, const IrInstr *call, int64_t status, int depth,
                      int64_t *answer)
{
    const ApiFunction *row = cuda_row(unit, call);
    const Symbol *callee = direct_callee(unit, call);
    *answer = status;
    if (row || !call->dst || !callee || !callee->body || !callee->body->reaches_cuda ||
        depth == MAX_HELPER_DEPTH)
        return row && api_has(row, API_POLLS) && call->dst;
    const Function *helper = callee->body;
    for (int32_t at = 0; at < flow_length(helper); at++) {
        const IrInstr *instr = &helper->instrs[at];
        if (!answer_of(helper->unit, instr, status, depth + 1, answer)) {
            // A clock or a counter ahead of the query may end the wait another way.
            if (instr->op == IR_CALL || (instr->op == IR_STORE && !private_key(helper, at)))
                return false;
            continue;
        }
        Run run = run_from(helper, at, 0, flow_length(helper) - 1, *answer);
        *answer = run.returned;
        return run.returns && !run.returns_vary && !run.leaves;
    }
    return false;
}

static bool loop_ends(const Function *function, int32_t poll, int32_t end, int64_t answer)
{
    Run run = run_from(function, poll, (int32_t)function->instrs[end].number, end, answer);
    return run.leaves || run.returns;
}

void check_endless_poll(Review *review, const Function *function, int32_t at)
{
    const IrInstr *call = &function->instrs[at];
    int64_t on_success = 0, on_fault = 0;
    if (!answer_of(function->unit, call, 0, 0, &on_success) ||
        !answer_of(function->unit, call, FAULT, 0, &on_fault))
        return;
    int32_t end = flow_loop_end(function, at);
    if (end == NO_INSTR || loop_ends(function, at, end, on_fault) ||
        !loop_ends(function, at, end, on_success))
        return;
    Finding finding = review_finding(review, RULE_ENDLESS_POLL, function, call);
    finding.message = arena_format(
        &review->arena, "this loop waits for %s to succeed, which it never does after a fault",
        review_callee_name(review, function->unit, call));
    finding.help = "loop only while the status is cudaErrorNotReady (or CUDA_ERROR_NOT_READY), and "
                   "then check it";
    findings_add(review->findings, &finding);
}
