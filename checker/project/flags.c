#include "project/flags.h"

#include "project/compiler_modes.h"
#include "project/toolkit.h"
#include "project/words.h"
#include "support/map.h"
#include "support/path.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

typedef enum Dialect { GNU = 1 << 0, NVCC = 1 << 1, MSVC = 1 << 2, ANY = 7 } Dialect;

typedef enum Action {
    IGNORE,
    MACRO,
    FOLDER,
    FORCED_HEADER,
    STANDARD,
    LANGUAGE,
    OUTPUT,
    HOST_FLAGS,
    DEFAULT_STREAM,
    TOOLKIT,
    ARCHITECTURE,
    SWITCH, // which may have its value in the next word
} Action;

// An option with a value. nvcc takes it after `=` or a space; a joined one may also touch it.
typedef struct Option {
    const char *name;
    Action action;
    unsigned dialects;
    bool joined;
    const char *becomes;
} Option;

// The first match wins. Those that are ignored are here so that their values are not taken for
// options, as in `-Xclang -include`.
static const Option options[] = {
    {"-include-pch", IGNORE, GNU, false, NULL},
    {"-Xclang", IGNORE, ANY, false, NULL},
    {"-mllvm", IGNORE, ANY, false, NULL},
    {"-Xlinker", IGNORE, ANY, false, NULL},
    {"-Xassembler", IGNORE, GNU, false, NULL},
    {"-Xarch_device", IGNORE, GNU, false, NULL},
    {"-Xcuda-ptxas", IGNORE, GNU, false, NULL},
    {"-Xptxas", IGNORE, NVCC, false, NULL},
    {"--ptxas-options", IGNORE, NVCC, false, NULL},
    {"-Xcudafe", IGNORE, NVCC, false, NULL},
    {"-Xnvlink", IGNORE, NVCC, false, NULL},
    {"-Xfatbin", IGNORE, NVCC, false, NULL},
    {"-D", MACRO, ANY, true, "-D"},
    {"--define-macro", MACRO, ANY, false, "-D"},
    {"-U", MACRO, ANY, true, "-U"},
    {"--undefine-macro", MACRO, ANY, false, "-U"},
    {"-I", FOLDER, ANY, true, "-I"},
    {"--include-path", FOLDER, NVCC, false, "-I"},
    {"--include-directory", FOLDER, GNU, false, "-I"},
    {"-isystem", FOLDER, ANY, true, "-isystem"},
    {"--system-include", FOLDER, NVCC, false, "-isystem"},
    {"-external:I", FOLDER, MSVC, true, "-isystem"},
    {"-imsvc", FOLDER, MSVC, true, "-isystem"},
    {"-iquote", FOLDER, ANY, true, "-iquote"},
    {"-idirafter", FOLDER, ANY, true, "-idirafter"},
    {"-include", FORCED_HEADER, ANY, true, NULL},
    {"--include", FORCED_HEADER, GNU, false, NULL},
    {"-imacros", FORCED_HEADER, ANY, true, NULL},
    {"--pre-include", FORCED_HEADER, NVCC, false, NULL},
    {"-FI", FORCED_HEADER, MSVC, true, NULL},
    {"-std:", STANDARD, MSVC, true, NULL},
    {"-std", STANDARD, ANY, false, NULL},
    {"--std", STANDARD, ANY, false, NULL},
    {"-x", LANGUAGE, GNU | NVCC, true, NULL},
    {"--x", LANGUAGE, NVCC, false, NULL},
    {"-o", OUTPUT, GNU | NVCC, false, NULL},
    {"--output-file", OUTPUT, NVCC, false, NULL},
    {"-Fo", OUTPUT, MSVC, true, NULL},
    {"-Xcompiler", HOST_FLAGS, NVCC, false, NULL},
    {"--compiler-options", HOST_FLAGS, NVCC, false, NULL},
    {"-Wp,", HOST_FLAGS, GNU, true, NULL},
    {"--default-stream", DEFAULT_STREAM, NVCC, false, NULL},
    {"-default-stream", DEFAULT_STREAM, NVCC, false, NULL},
    {"-fgpu-default-stream", DEFAULT_STREAM, GNU, false, NULL},
    {"--cuda-path", TOOLKIT, GNU, false, NULL},
    {"-arch", ARCHITECTURE, NVCC, false, NULL},
    {"--gpu-architecture", ARCHITECTURE, NVCC, false, NULL},
    {"-gencode", ARCHITECTURE, NVCC, false, NULL},
    {"--generate-code", ARCHITECTURE, NVCC, false, NULL},
    {"-rdc", SWITCH, NVCC, false, NULL},
    {"--relocatable-device-code", SWITCH, NVCC, false, NULL},
};

typedef struct Translation {
    Job *job;
    const char *directory;
    unsigned dialect;
    const Relocation *relocation; // or null
} Translation;

static void translate(Translation translation, char *const *words, size_t count);

static char *resolve(Translation translation, const char *path)
{
    return relocation_resolve(translation.relocation, translation.directory, path);
}

static void adopt_toolkit(Job *job, char *root)
{
    if (job->toolkit)
        free(root);
    else
        job->toolkit = root;
}

static void add_macro(Job *job, const char *option, const char *text)
{
    // Either would make the toolkit's headers take paths that only nvcc can parse.
    static const char *const reserved[] = {"__NVCC__", "__CUDA_ARCH__", "__CUDACC__", NULL};
    char *name = xstrndup(text, strcspn(text, "="));
    if (strcmp(name, PER_THREAD_MACRO) == 0)
        job->per_thread_stream = option[1] == 'D';
    if (strcmp(name, "__NVCC__") == 0 && option[1] == 'D')
        job_define_private(job, name, "1");
    if (*name && !string_among(name, reserved) && strcmp(name, "NDEBUG") != 0)
        VEC_PUSH(job->flags, xformat("%s%s", option, text));
    free(name);
}

// A toolkit's folders are dropped: they are given again later, as system ones, or replaced.
static void add_folder(Translation translation, const char *option, const char *value)
{
    char *folder = resolve(translation, value);
    char *toolkit = toolkit_of_include_folder(folder);
    if (toolkit)
        adopt_toolkit(translation.job, toolkit);
    else if (strcmp(folder, "/usr/include") != 0 && strcmp(folder, "/usr/local/include") != 0)
        VEC_PUSH(translation.job->flags, xformat("%s%s", option, folder));
    free(folder);
}

// One that is not in the command's folder is looked for along the include path.
static void add_forced_header(Translation translation, const char *name)
{
    if (name[0] == '-')
        return; // joined to the option, it could spell another one
    char *path = resolve(translation, name);
    VEC_PUSH(translation.job->flags, xformat("-include%s", path_is_file(path) ? path : name));
    free(path);
}

static void add_standard(Job *job, const char *name)
{
    static const char *const cxx[] = {"98", "03", "0x", "11", "1y", "14", "1z", "17",
                                      "2a", "20", "2b", "23", "2c", "26", NULL};
    static const char *const c[] = {"89", "90", "99", "11", "17", "18", "2x", "23", NULL};
    if (strcmp(name, "c++latest") == 0)
        name = "c++23";
    const char *year = string_after(name, name[0] == 'c' ? "c" : "gnu");
    const char *cxx_year = year ? string_after(year, "++") : NULL;
    if (cxx_year ? string_among(cxx_year, cxx) : year && string_among(year, c))
        VEC_PUSH(job->flags, xformat("-std=%s", name));
}

static void set_language(Job *job, const char *name)
{
    if (strcmp(name, "cu") == 0 || strcmp(name, "cuda") == 0)
        job->language = LANGUAGE_CUDA;
    else if (string_after(name, "c++"))
        job->language = LANGUAGE_CXX;
    else if (strcmp(name, "c") == 0)
        job->language = LANGUAGE_C;
}

static void add_host_flags(Translation translation, const char *text)
{
    Strings items = {0}, words = {0};
    words_split_list(text, &items);
    VEC_EACH(item, items)
        words_split(*item, &words);
    translation.dialect = text[0] == '/' ? MSVC : GNU;
    translate(translation, words.items, words.count);
    strings_free(&words);
    strings_free(&items);
}

static void apply(Translation translation, const Option *option, const char *value)
{
    Job *job = translation.job;
    switch (option->action) {
    case IGNORE:
        break;
    case MACRO:
        add_macro(job, option->becomes, value);
        break;
    case FOLDER:
        add_folder(translation, option->becomes, value);
        break;
    case FORCED_HEADER:
        add_forced_header(translation, value);
        break;
    case STANDARD:
        add_standard(job, value);
        break;
    case LANGUAGE:
        set_language(job, value);
        break;
    case OUTPUT:
        free(job->output);
        job->output = resolve(translation, value);
        break;
    case HOST_FLAGS:
        add_host_flags(translation, value);
        break;
    case DEFAULT_STREAM:
        if (strcmp(value, "per-thread") == 0)
            add_macro(job, "-D", PER_THREAD_MACRO "=1");
        break;
    case ARCHITECTURE:
        modes_add_architectures(job, value);
        break;
    case SWITCH: {
        char *word = xformat("%s=%s", option->name, value);
        modes_apply_switch(job, word);
        free(word);
        break;
    }
    case TOOLKIT: {
        char *folder = resolve(translation, value);
        adopt_toolkit(job, toolkit_at(folder));
        free(folder);
    }
    }
}

// nvcc reads these options' values as lists. The user's own flags are taken as gcc would.
static void apply_to_each(Translation translation, const Option *option, const char *value)
{
    Strings items = {0};
    if (translation.dialect == NVCC && option->action >= MACRO && option->action <= FORCED_HEADER)
        words_split_list(value, &items);
    else
        strings_add(&items, value);
    VEC_EACH(item, items)
        if (**item)
            apply(translation, option, *item);
    strings_free(&items);
}

// The text after the option's name and any `=`, or null if the word is not that option. The
// first character is skipped, since cl also takes a slash there.
static const char *match(const Option *option, const char *word)
{
    const char *rest = string_after(word + 1, option->name + 1);
    if (!rest || !*rest)
        return rest;
    return *rest == '=' ? rest + 1 : option->joined ? rest : NULL;
}

static void translate_switch(Job *job, const char *word)
{
    static const char *const openmp[] = {"fopenmp", "openmp", "qopenmp", "fiopenmp", "mp", NULL};
    char *name = xstrndup(word + 1, strcspn(word + 1, "=:"));
    if (string_among(name, openmp))
        job->openmp = true;
    else if (strcmp(name, "TP") == 0)
        set_language(job, "c++");
    else
        modes_apply_switch(job, word);
    free(name);
}

static void translate(Translation translation, char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *word = words[i];
        if (word[0] != '-' && (word[0] != '/' || translation.dialect != MSVC || path_is_file(word)))
            continue;
        const Option *option = options;
        const char *value = NULL;
        for (; option < options + COUNT_OF(options); option++)
            if ((option->dialects & translation.dialect) && (value = match(option, word)))
                break;
        if (!value)
            translate_switch(translation.job, word);
        else if (*value || i + 1 < count)
            apply_to_each(translation, option, *value ? value : words[++i]);
    }
}

// A program's name in lower case, without its folder or .exe.
static char *program_name(const char *word)
{
    const char *name = path_name(word), *backslash = strrchr(name, '\\');
    char *copy = xstrdup(backslash ? backslash + 1 : name);
    for (char *letter = copy; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (strcmp(path_extension(copy), ".exe") == 0)
        copy[strlen(copy) - strlen(".exe")] = '\0';
    return copy;
}

// Launchers, wrappers and assignments may come first, so any word before the options can be the
// compiler. One that is not recognized may still hide nvcc, as its options then show.
static Dialect inspect_compiler(Translation translation, char *const *words, size_t count)
{
    Dialect dialect = GNU;
    for (size_t i = 0; i < count && words[i][0] != '-' && dialect == GNU; i++) {
        char *name = program_name(words[i]);
        if (string_after(name, "nvcc") && !strchr(name, '=')) {
            dialect = NVCC;
            char *program = resolve(translation, words[i]);
            adopt_toolkit(translation.job, toolkit_of_compiler(program));
            free(program);
        } else if (strcmp(name, "cl") == 0 || strcmp(name, "clang-cl") == 0) {
            dialect = MSVC;
            strings_add(&translation.job->flags, "-fms-extensions");
        } else if (translation.job->language == LANGUAGE_C && strstr(name, "++") &&
                   !string_after(path_extension(name), ".c") && !strchr(name, '=')) {
            set_language(translation.job, "c++");
        }
        free(name);
    }
    return dialect;
}

static bool names_source(const char *word, const Job *job)
{
    size_t length = strlen(word), name_length = strlen(path_name(job->source));
    return length >= name_length && !strcmp(word + length - name_length, path_name(job->source));
}

// Narrows `a && b && c` to the first command that names the source, and follows a `cd` before it.
static size_t choose_command(Job *job, char ***words, size_t count, const Relocation *relocation)
{
    size_t start = 0;
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        if (!words_is_separator((*words)[i])) {
            found |= names_source((*words)[i], job);
        } else if (found) {
            count = i;
        } else {
            if (i == start + 2 && strcmp((*words)[start], "cd") == 0) {
                char *moved = relocation_resolve(relocation, job->directory, (*words)[start + 1]);
                free(job->directory);
                job->directory = moved;
            }
            start = i + 1;
        }
    }
    if (start)
        *words += start;
    return count - start;
}

static char *translate_with_files(Translation translation, const char *const *words, size_t count)
{
    Strings expanded = {0};
    for (size_t i = 0; i < count; i++)
        strings_add(&expanded, words[i]);
    char *problem = words_expand_files(&expanded, translation.directory);
    translate(translation, expanded.items, expanded.count);
    strings_free(&expanded);
    return problem;
}

// nvcc adds the flags in this variable to its own. The command may set it, ahead of nvcc's name.
static void translate_variable(Translation translation, const char *name, char *const *words,
                               size_t count)
{
    const char *value = getenv(name);
    for (size_t i = 0; i < count && words[i][0] != '-'; i++)
        if (string_after(words[i], name) && words[i][strlen(name)] == '=')
            value = words[i] + strlen(name) + 1;
    Strings flags = {0};
    words_split(value ? value : "", &flags);
    translate(translation, flags.items, flags.count);
    strings_free(&flags);
}

char *flags_translate_command(Job *job, const Strings *command, const Relocation *relocation)
{
    char **words = command->items;
    size_t count = choose_command(job, &words, command->count, relocation);
    Translation translation = {job, job->directory, GNU, relocation};
    translation.dialect = inspect_compiler(translation, words, count);
    bool is_nvcc = translation.dialect == NVCC;
    if (translation.dialect == GNU)
        translation.dialect |= NVCC;
    if (is_nvcc)
        translate_variable(translation, "NVCC_PREPEND_FLAGS", words, count);
    char *problem = translate_with_files(translation, (const char *const *)words, count);
    if (is_nvcc) {
        translate_variable(translation, "NVCC_APPEND_FLAGS", words, count);
        modes_assume_nvcc(job);
    }
    return problem;
}

void flags_assume_nvcc(Job *job)
{
    Translation translation = {job, NULL, NVCC, NULL};
    translate_variable(translation, "NVCC_PREPEND_FLAGS", NULL, 0);
    translate_variable(translation, "NVCC_APPEND_FLAGS", NULL, 0);
    modes_assume_nvcc(job);
}

char *flags_translate_extra(Job *job, const char *directory, const char *const *flags, size_t count)
{
    return translate_with_files((Translation){job, directory, GNU | NVCC, NULL}, flags, count);
}

bool flags_source_language(const char *path, Language *language)
{
    static const char *const cxx[] = {".cpp", ".cc",  ".cxx",  ".c++",  ".cp",  ".hip", ".cppm",
                                      ".ixx", ".ccm", ".cxxm", ".c++m", ".mpp", NULL};
    const char *extension = path_extension(path);
    *language = strcasecmp(extension, ".cu") == 0 ? LANGUAGE_CUDA
                : strcmp(extension, ".c") == 0    ? LANGUAGE_C
                                                  : LANGUAGE_CXX;
    return *language != LANGUAGE_CXX || strcmp(extension, ".C") == 0 ||
           path_has_extension(path, cxx);
}

void flags_settle(Job *job)
{
    Map seen = {0};
    Strings kept = {0};
    const char *standard = NULL;
    VEC_EACH(flag, job->flags) {
        bool is_macro = (*flag)[1] == 'D' || (*flag)[1] == 'U';
        if (string_after(*flag, "-std=")) {
            if ((strstr(*flag, "++") != NULL) == (job->language != LANGUAGE_C))
                standard = *flag;
        } else if (is_macro || !(*map_slot_string(&seen, *flag))++) {
            strings_add(&kept, *flag);
        }
    }
    if (standard)
        strings_add(&kept, standard);
    strings_free(&job->flags);
    job->flags = kept;
    map_free(&seen);
}
