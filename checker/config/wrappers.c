// The `wrappers` of .cudavet.yaml: what the project's opaque functions do.
#include "config/reader.h"

#include <string.h>

enum { MOST_ARGUMENTS = 32 };

typedef struct Draft {
    Wrapper wrapper;
    bool has_role; // one of the keys that take an argument was given
} Draft;

static bool read_like(Reader *reader, const yaml_node_t *node, Wrapper *wrapper)
{
    const char *name = reader_text(reader, node, "the name of a CUDA function");
    if (!name)
        return false;
    wrapper->like = arena_string(&reader->config->arena, name);
    return api_find(name) ||
           reader_fail(reader, node, "'%s' is not a CUDA function that cudavet knows", name);
}

// Users count arguments from 1.
static bool read_argument(Reader *reader, const yaml_node_t *node, Wrapper *wrapper)
{
    bool may_return = wrapper->kind == WRAPPER_ALLOCATES;
    const char *expected = may_return ? "an argument's number, counted from 1, or 'result'"
                                      : "an argument's number, counted from 1";
    const char *text = reader_text(reader, node, expected);
    if (!text)
        return false;
    if (may_return && strcmp(text, "result") == 0) {
        wrapper->arg = API_RESULT;
        return true;
    }
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < 1 || number > MOST_ARGUMENTS)
        return reader_fail(reader, node, "expected %s, not '%s'", expected, text);
    wrapper->arg = (int)number - 1;
    return true;
}

static bool read_property(Reader *reader, Entry entry, void *context)
{
    static const char *const KEYS[] = {"like", "allocates", "releases", "starts-thread", NULL};
    static const WrapperKind KINDS[] = {WRAPPER_LIKE, WRAPPER_ALLOCATES, WRAPPER_RELEASES,
                                        WRAPPER_STARTS_THREAD};
    Draft *draft = context;
    int key = reader_choice(reader, entry.key_node, "key", KEYS);
    if (key < 0)
        return false;
    if (KINDS[key] == WRAPPER_LIKE)
        return read_like(reader, entry.value, &draft->wrapper);
    if (draft->has_role)
        return reader_fail(reader, entry.key_node,
                           "a wrapper takes only one of allocates, releases and starts-thread");
    draft->has_role = true;
    draft->wrapper.kind = KINDS[key];
    return read_argument(reader, entry.value, &draft->wrapper);
}

static bool read_properties(Reader *reader, Entry entry, Draft *draft)
{
    if (!reader_each_entry(reader, entry.value, "what the function does", read_property, draft))
        return false;
    Wrapper *wrapper = &draft->wrapper;
    if (!wrapper->like && wrapper->kind == WRAPPER_ALLOCATES)
        wrapper->like = "cudaMalloc";
    if (!wrapper->like && wrapper->kind == WRAPPER_RELEASES)
        wrapper->like = "cudaFree";
    return draft->has_role || wrapper->like ||
           reader_fail(reader, entry.key_node, "nothing says what '%s' does", entry.key);
}

bool read_wrapper(Reader *reader, Entry entry, void *unused)
{
    static const char *const WORDS[] = {"checks-status", "never-returns", NULL};
    (void)unused;
    Draft draft = {
        .wrapper = {.name = arena_string(&reader->config->arena, entry.key), .kind = WRAPPER_LIKE}};
    if (entry.value->type == YAML_SCALAR_NODE) {
        int word = reader_choice(reader, entry.value, "behaviour", WORDS);
        if (word < 0)
            return false;
        draft.wrapper.kind = word == 0 ? WRAPPER_CHECKS_STATUS : WRAPPER_NEVER_RETURNS;
    } else if (!read_properties(reader, entry, &draft)) {
        return false;
    }
    VEC_PUSH(reader->config->wrappers, draft.wrapper);
    return true;
}
