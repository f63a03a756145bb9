// Follows each 64-bit parameter through the registers, ignoring control flow, to the loads and
// stores that use it as an address. A pointer that is stored or passed on has an unknown fate.
#include "runtime/kernels/ptx.h"

#include "rules/call.h"
#include "runtime/base/alloc.h"
#include "runtime/base/hash.h"
#include "runtime/base/ranges.h"
#include "runtime/kernels/tokens.h"

#include <string.h>

enum { MAX_SLOTS = 64, MAX_PASSES = 4 };

// A register or a parameter, by the hash of its name.
typedef struct Name {
    Range key;
    uint64_t slots; // a bit for each that its value may be derived from
    uint64_t exact; // the slot that it is an unchanged copy of
    uint64_t base;  // the slot that it is certainly an offset from, as a global address
    uint32_t param; // it is, or holds the address of, this parameter, counted from 1
} Name;

typedef struct Study {
    Kernel *kernel;
    Ranges names;
    bool unconditional; // no branch has been passed yet
    bool changed;
} Study;

static Name *name_of(Study *study, Word word)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < word.length; i++)
        hash = mix(hash, (unsigned char)word.text[i]);
    Name *name = ranges_find(&study->names, hash >> 1);
    if (!name) {
        name = NEW(Name);
        name->key = (Range){.start = hash >> 1, .size = 1};
        ranges_add(&study->names, &name->key);
    }
    return name;
}

static uint64_t slot_bit(Kernel *kernel, uint32_t param, uint32_t offset)
{
    size_t i = 0;
    while (i < kernel->slots.count &&
           (kernel->slots.items[i].param != param || kernel->slots.items[i].offset != offset))
        i++;
    if (i == MAX_SLOTS)
        return 0;
    if (i == kernel->slots.count)
        APPEND(kernel->slots, (Slot){param, offset, 0});
    return 1ULL << i;
}

static void mark(Study *study, uint64_t slots, unsigned access)
{
    for (size_t i = 0; i < study->kernel->slots.count; i++)
        if (slots >> i & 1)
            study->kernel->slots.items[i].access |= access;
}

static void derive(Study *study, Name *target, uint64_t slots)
{
    study->changed |= (target->slots | slots) != target->slots;
    target->slots |= slots;
}

static size_t first_address(const Statement *statement)
{
    size_t i = 1;
    while (i < statement->count && !statement->words[i].in_brackets)
        i++;
    return i;
}

static void load_param(Study *study, const Statement *statement)
{
    size_t at = first_address(statement);
    uint32_t param = at < statement->count ? name_of(study, statement->words[at])->param : 0;
    uint32_t offset = at + 1 < statement->count ? word_number(statement->words[at + 1]) : 0;
    if (!param || !word_has(statement->words[0], "64") || word_has(statement->words[0], ".f64"))
        return;
    for (size_t i = 1; i < at; i++, offset += sizeof(Address)) {
        Name *target = name_of(study, statement->words[i]);
        target->exact = slot_bit(study->kernel, param - 1, offset);
        derive(study, target, target->exact);
    }
}

static unsigned access_of(Word opcode)
{
    unsigned deliberate =
        word_has(opcode, ".volatile") || word_has(opcode, ".sys") ? ACCESS_DELIBERATE : 0;
    if (word_starts(opcode, "ld.") || word_starts(opcode, "ldu.") ||
        word_starts(opcode, "wmma.load"))
        return ACCESS_READ | deliberate;
    if (word_starts(opcode, "st.") || word_starts(opcode, "wmma.store"))
        return ACCESS_WRITE | deliberate;
    if (word_starts(opcode, "atom.") || word_starts(opcode, "red."))
        return ACCESS_READ | ACCESS_WRITE | deliberate;
    return ACCESS_UNKNOWN;
}

static void access_memory(Study *study, const Statement *statement)
{
    unsigned access = access_of(statement->words[0]);
    bool always = study->unconditional && !statement->predicated && access != ACCESS_UNKNOWN;
    bool stores = false;
    for (size_t i = 1; i < statement->count; i++) {
        const Name *name = name_of(study, statement->words[i]);
        if (statement->words[i].in_brackets) {
            mark(study, name->base ? name->base : name->slots, access);
            mark(study, always ? name->base : 0, ACCESS_ALWAYS);
            stores = true;
        } else if (stores) {
            mark(study, name->slots, ACCESS_UNKNOWN);
        }
    }
}

// The first source through which an instruction's result can still be an address, or 0.
static size_t first_carrier(Word opcode)
{
    static const char *const CARRIERS[] = {"mov.", "cvta.", "add.", "sub.", "selp.", "and.", "or."};
    for (size_t i = 0; i < COUNT_OF(CARRIERS); i++)
        if (word_starts(opcode, CARRIERS[i]))
            return 2;
    return word_starts(opcode, "mad.") ? 4 : 0;
}

static void compute(Study *study, const Statement *statement)
{
    Word opcode = statement->words[0];
    size_t first = first_carrier(opcode);
    if (!first || first >= statement->count)
        return;
    Name *target = name_of(study, statement->words[1]);
    const Name *source = name_of(study, statement->words[first]);
    uint64_t base = 0;
    for (size_t i = first; i < (word_starts(opcode, "sub.") ? first + 1 : statement->count); i++) {
        derive(study, target, name_of(study, statement->words[i])->slots);
        base |= name_of(study, statement->words[i])->base;
    }
    bool copies = word_starts(opcode, "mov.") || word_starts(opcode, "cvta.");
    if (copies && source->param)
        target->param = source->param;
    if (word_starts(opcode, "cvta.to.global"))
        base |= source->exact;
    bool certain = study->unconditional && !statement->predicated && !word_starts(opcode, "selp.");
    target->exact = certain && copies ? source->exact : 0;
    target->base = certain && !(base & (base - 1)) ? base : 0;
}

static bool leaves_block(Word opcode)
{
    static const char *const JUMPS[] = {"bra", "brx", "ret", "exit", "call", "trap"};
    for (size_t i = 0; i < COUNT_OF(JUMPS); i++)
        if (word_starts(opcode, JUMPS[i]))
            return true;
    return false;
}

static void study_statement(Study *study, const Statement *statement)
{
    Word opcode = statement->words[0];
    if (leaves_block(opcode))
        study->unconditional = false;
    else if (word_starts(opcode, "ld.param"))
        load_param(study, statement);
    else if (first_address(statement) < statement->count)
        access_memory(study, statement);
    else
        compute(study, statement);
}

static const char *end_of_body(const char *text)
{
    for (int depth = 0; *text; text++) {
        depth += (*text == '{') - (*text == '}');
        if (depth == 0)
            break;
    }
    return text;
}

static void study_body(Study *study, const char *body)
{
    const char *end = end_of_body(body);
    study->unconditional = study->changed = true;
    for (int pass = 0; pass < MAX_PASSES && study->changed; pass++) {
        Statement statement;
        study->changed = false;
        for (const char *at = body; (at = statement_read(at, ";", &statement)) < end; at++)
            if (statement.count)
                study_statement(study, &statement);
        study->unconditional = false;
    }
}

typedef struct Declaration {
    Word name;
    uint32_t alignment;
    uint64_t size;
} Declaration;

// Such as `.param .align 8 .b8 name[24]`.
static Declaration declaration_of(const Statement *statement)
{
    Declaration declaration = {.name.text = ""};
    for (size_t i = 0; i < statement->count; i++) {
        Word word = statement->words[i];
        uint32_t bits = word.length > 2 ? word_number((Word){.text = word.text + 2}) : 0;
        if (word.in_brackets)
            declaration.size *= word_number(word);
        else if (word_is(word, ".align") && ++i < statement->count)
            declaration.alignment = declaration.size ? 0 : word_number(statement->words[i]);
        else if (word.text[0] != '.')
            declaration.name = word;
        else if (!declaration.size)
            declaration.size = bits / 8;
    }
    return declaration;
}

static const char *study_params(Study *study, const char *at)
{
    uint32_t offset = 0;
    while (*at == '(' || *at == ',') {
        Statement statement;
        at = statement_read(at + 1, ",)", &statement);
        Declaration param = declaration_of(&statement);
        if (!param.size)
            continue;
        offset = (uint32_t)round_up(offset, param.alignment ? param.alignment : param.size);
        APPEND(study->kernel->params, (Param){offset, (uint32_t)param.size});
        name_of(study, param.name)->param = (uint32_t)study->kernel->params.count;
        offset += param.size;
    }
    return at;
}

static void study_bounds(Kernel *kernel, const Statement *directives)
{
    bool in_bounds = false;
    for (size_t i = 0; i < directives->count; i++) {
        Word word = directives->words[i];
        if (word.text[0] == '.')
            in_bounds = word_is(word, ".maxntid");
        else if (in_bounds)
            kernel->max_threads =
                (kernel->max_threads ? kernel->max_threads : 1) * word_number(word);
    }
}

// Just past the name in the kernel's definition, or null.
static const char *find_entry(const char *ptx, const char *name)
{
    for (const char *at = ptx; (at = strstr(at, ".entry"));) {
        Statement statement;
        at = statement_read(at + strlen(".entry"), "({;", &statement);
        if (statement.count && word_is(statement.words[0], name))
            return at;
    }
    return NULL;
}

bool ptx_has_kernel(const char *ptx, const char *name)
{
    return find_entry(ptx, name) != NULL;
}

bool ptx_study(const char *ptx, Kernel *kernel)
{
    const char *at = find_entry(ptx, kernel->name);
    if (!at)
        return false;
    Study study = {.kernel = kernel};
    Statement directives;
    at = statement_read(study_params(&study, at), "{", &directives);
    study_bounds(kernel, &directives);
    study_body(&study, at);
    for (Range *name; (name = study.names.root); free(name))
        ranges_remove(&study.names, name);
    return true;
}

uint64_t ptx_variable_size(const char *ptx, const char *name)
{
    for (const char *line = ptx; *line; line += *line != '\0') {
        Statement statement;
        line = statement_read(line, "\n;=", &statement);
        size_t space = statement.count > 1 && word_is(statement.words[0], ".visible");
        if (!statement.count || !(word_is(statement.words[space], ".global") ||
                                  word_is(statement.words[space], ".const")))
            continue;
        Declaration variable = declaration_of(&statement);
        if (word_is(variable.name, name))
            return variable.size;
    }
    return 0;
}
