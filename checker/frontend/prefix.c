#include "frontend/prefix.h"

#include "support/path.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

// Costly headers that many files have in common get a layer to themselves, in this order, ahead
// of the layer for all the rest. A layer is wanted if the file includes any of `wanted_by`, each
// of which includes `header` or all that it declares.
typedef struct CommonLayer {
    const char *header;
    const char *const *wanted_by;
} CommonLayer;

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const CommonLayer common_layers[] = {
    {"istream", NAMES("istream", "iostream", "fstream", "sstream")},
    {"string", NAMES("string")},
    {"cuda_runtime.h", NAMES("cuda_runtime.h")},
    {"cuda_fp16.h", NAMES("cuda_fp16.h", "cublas_v2.h", "cublasLt.h")},
    {"cooperative_groups.h", NAMES("cooperative_groups.h", "cooperative_groups/reduce.h")},
    {"thrust/device_vector.h", NAMES("thrust/device_vector.h")},
};

// The C library's headers are cheap, and would only make fewer files alike. So are these, or
// else they are not meant to be included once and for all.
static bool is_worth_hoisting(const Inclusion *inclusion, const Job *job)
{
    static const char *const costly_c_names[] = {"charconv",           "chrono", "cmath", "complex",
                                                 "condition_variable", NULL};
    const char *name = inclusion->name;
    if (!inclusion->certain)
        return false;
    if (inclusion->origin == ORIGIN_STANDARD)
        return job->language != LANGUAGE_C &&
               (name[0] != 'c' || string_among(name, costly_c_names));
    return inclusion->origin == ORIGIN_CUDA && !strstr(name, "detail/") &&
           strcmp(path_extension(name), ".inl") != 0;
}

// Headers that clang's CUDA dialect has brought in already.
static bool is_implied(const char *name, const Job *job)
{
    return job->language == LANGUAGE_CUDA &&
           string_among(name, NAMES("cuda_runtime.h", "cuda_runtime_api.h", "cmath",
                                    "device_launch_parameters.h", "vector_types.h"));
}

// Libraries are configured through macros whose names are theirs by convention.
static bool may_configure(const char *name, Origin origin)
{
    static const char *const cuda_prefixes[] = {"CU", "NV", "THRUST", "CCCL", "LIBCUDACXX", "NPP"};
    if (name[0] == '_')
        return !string_after(name, "_CRT_") && !string_after(name, "_OPENMP");
    for (size_t i = 0; origin == ORIGIN_CUDA && i < COUNT_OF(cuda_prefixes); i++)
        if (string_after(name, cuda_prefixes[i]))
            return true;
    return false;
}

// On the command line, a name in lower case is there to rename something of a library's.
static bool is_shared_flag(const char *flag)
{
    if (flag[1] == 'D' || flag[1] == 'U')
        return may_configure(flag + 2, ORIGIN_CUDA) ||
               (islower((unsigned char)flag[2]) && !strstr(flag, "_EXPORTS"));
    return flag[1] == 'f' || string_after(flag, "-std=");
}

static void append(char **text, char *more)
{
    char *longer = xformat("%s%s", *text, more);
    free(*text);
    free(more);
    *text = longer;
}

// The header sees the macros that the file defines before it, and the file gets to define them.
static char *include_line(const char *header, const Inclusion *inclusion, const Survey *survey)
{
    char *before = xstrdup(""), *after = xstrdup("");
    for (size_t i = 0; i < inclusion->definitions_before; i++) {
        const Directive *macro = survey->definitions.items[i];
        if (may_configure(macro->name, inclusion->origin)) {
            append(&before, xformat("#pragma push_macro(\"%s\")\n#define %s%s\n", macro->name,
                                    macro->name, macro->text));
            append(&after, xformat("#pragma pop_macro(\"%s\")\n", macro->name));
        }
    }
    append(&before, xformat("#include <%s>\n%s", header, after));
    free(after);
    return before;
}

static void add_common_layers(Prefix *prefix, const Job *job, const Survey *survey, Map *hoisted)
{
    for (size_t i = 0; i < COUNT_OF(common_layers); i++) {
        const CommonLayer *layer = &common_layers[i];
        if (is_implied(layer->header, job) || map_get_string(hoisted, layer->header))
            continue;
        VEC_EACH(inclusion, survey->inclusions) {
            if (!is_worth_hoisting(inclusion, job) ||
                !string_among(inclusion->name, layer->wanted_by))
                continue;
            VEC_PUSH(prefix->layers, include_line(layer->header, inclusion, survey));
            *map_slot_string(hoisted, layer->header) = 1;
            if (strcmp(layer->header, "istream") == 0)
                *map_slot_string(hoisted, "string") = 1;
            break;
        }
    }
}

// The standard headers are sorted, since their order means nothing; the toolkit's keep theirs.
static void add_last_layer(Prefix *prefix, const Job *job, const Survey *survey, Map *hoisted)
{
    Strings lines = {0};
    for (Origin origin = ORIGIN_STANDARD; origin <= ORIGIN_CUDA; origin++) {
        VEC_EACH(inclusion, survey->inclusions)
            if (inclusion->origin == origin && is_worth_hoisting(inclusion, job) &&
                !is_implied(inclusion->name, job) &&
                !(*map_slot_string(hoisted, inclusion->name))++)
                VEC_PUSH(lines, include_line(inclusion->name, inclusion, survey));
        if (origin == ORIGIN_STANDARD)
            strings_sort_unique(&lines);
    }
    if (lines.count)
        VEC_PUSH(prefix->layers, xstrdup(""));
    VEC_EACH(line, lines)
        append(&VEC_LAST(prefix->layers), *line);
    VEC_FREE(lines);
}

Prefix prefix_plan(const Job *job, const Survey *survey)
{
    Prefix prefix = {.job = {.language = job->language}};
    prefix.job.toolkit = job->toolkit ? xstrdup(job->toolkit) : NULL;
    VEC_EACH(flag, job->flags)
        if (is_shared_flag(*flag))
            strings_add(&prefix.job.flags, *flag);
    if (job->language == LANGUAGE_CUDA)
        strings_add(&prefix.layers, "");
    Map hoisted = {0};
    add_common_layers(&prefix, job, survey, &hoisted);
    add_last_layer(&prefix, job, survey, &hoisted);
    map_free(&hoisted);
    return prefix;
}

void prefix_free(Prefix *prefix)
{
    job_free(&prefix->job);
    strings_free(&prefix->layers);
}
