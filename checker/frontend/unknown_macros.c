#include "frontend/unknown_macros.h"

#include "frontend/lower/reach.h"
#include "support/scan.h"
#include "support/strings.h"

#include <string.h>

enum { MOST_SUSPECTS = 8 };

typedef VEC(unsigned) Offsets;

typedef struct File {
    CXFile file;
    Offsets errors;
} File;

typedef struct Search {
    const Parse *parse;
    const File *file;
    const char *text;
    Strings *definitions;
    VEC(const char *) scopes; // a class's name, or empty for a namespace
} Search;

typedef struct Suspect {
    const char *name;
    int claim; // to be the declaration's type or name
    bool takes_arguments;
} Suspect;

// What comes before a `;`, `{` or `}`, outside functions.
typedef struct Head {
    Suspect suspects[MOST_SUSPECTS];
    int suspect_count;
    int names; // the types and names that are not suspect
    const char *last_name;
    bool is_class, is_namespace, is_enum, is_linkage, is_constructor;
    bool has_builtin_type, has_parameters;
    bool is_whole; // the rest is an initializer, or a list of bases
} Head;

static bool is_among(const char *word, const char *const *list)
{
    while (*list && !is_word(word, word_length(word), *list))
        list++;
    return *list != NULL;
}

static const char *next_code(const char *at)
{
    while (*at == '#')
        at = skip_blanks(end_of_line(at));
    return at;
}

static CXCursor cursor_at(const Search *search, const char *word)
{
    CXTranslationUnit unit = search->parse->unit;
    return clang_getCursor(unit, clang_getLocationForOffset(unit, search->file->file,
                                                            (unsigned)(word - search->text)));
}

static bool is_capitals(const char *word)
{
    size_t length = word_length(word);
    return length > 2 && is_name_start(*word) &&
           strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == length;
}

static const char *after_angles(const char *at)
{
    for (int depth = 0; *at && !strchr(";{}", *at);) {
        depth += (*at == '<') - (*at == '>');
        at = next_item(at);
        if (depth <= 0)
            break;
    }
    return at;
}

// Returns what follows it, and its arguments.
static const char *read_suspect(Head *head, const char *word)
{
    const char *after = next_token(word);
    bool is_call = *after == '(';
    after = is_call ? next_item(after) : after;
    bool is_last =
        !is_name_start(*next_code(after)) && !strchr("*&~", *after) && !head->has_parameters;
    Suspect suspect = {word,
                       head->has_parameters ? -1
                       : is_last            ? 3
                       : is_call            ? -1
                                            : !memchr(word, '_', word_length(word)),
                       is_call};
    if (head->suspect_count < MOST_SUSPECTS)
        head->suspects[head->suspect_count++] = suspect;
    return after;
}

static const char *read_word(const Search *search, Head *head, const char *word)
{
    static const char *const SPECIFIERS[] = {
        "static",   "inline", "extern",  "virtual",      "constexpr", "const", "volatile",
        "explicit", "friend", "typedef", "mutable",      "typename",  "final", "override",
        "noexcept", "throw",  "alignas", "thread_local", "export",    "try",   NULL};
    static const char *const BUILTINS[] = {"unsigned", "signed", "short",  "long",
                                           "int",      "char",   "double", NULL};
    static const char *const CLASSES[] = {"class", "struct", "union", "enum", NULL};
    static const char *const ACCESS[] = {"public", "protected", "private",
                                         "using",  "template",  NULL};
    const char *next = next_token(word);
    if (is_among(word, SPECIFIERS) || (string_after(word, "__") && !is_capitals(word)))
        return *next == '(' ? next_item(next) : next;
    bool starts_anew =
        is_among(word, ACCESS) || is_among(word, CLASSES) || after_word(word, "namespace");
    for (int i = 0; starts_anew && i < head->suspect_count; i++)
        head->suspects[i].claim = -1;
    head->is_class |= is_among(word, CLASSES);
    head->is_enum |= after_word(word, "enum") != NULL;
    head->is_namespace |= after_word(word, "namespace") != NULL;
    if (starts_anew)
        return *next == '<' ? after_angles(next) : *next == ':' ? next_token(next) : next;
    if (is_capitals(word) && !string_after(next, "::") && *next != '<') {
        CXCursor cursor = cursor_at(search, word);
        if (cursor.kind == CXCursor_MacroExpansion)
            return *next == '(' ? next_item(next) : next;
        if (cursor.kind != CXCursor_TypeRef || head->is_class)
            return read_suspect(head, word);
    }
    bool is_builtin = is_among(word, BUILTINS);
    head->names += !(is_builtin && head->has_builtin_type);
    head->has_builtin_type |= is_builtin;
    const char *class_name = search->scopes.count ? VEC_LAST(search->scopes) : "";
    size_t length = word_length(word);
    for (next = *next == '<' ? after_angles(next) : next; string_after(next, "::");
         next = *next == '<' ? after_angles(next) : next) {
        class_name = word;
        word = skip_blanks(next + strlen("::"));
        word = *word == '~' ? next_token(word) : word;
        length = word_length(word);
        next = length ? next_token(word) : word;
    }
    head->is_constructor |=
        *next == '(' && length == word_length(class_name) && strncmp(word, class_name, length) == 0;
    head->last_name = head->has_parameters ? head->last_name : word;
    return next;
}

// Returns the mark that ends it.
static const char *read_head(const Search *search, Head *head, const char *at)
{
    for (at = next_code(at); *at && !strchr(";{}", *at); at = next_code(at)) {
        if (is_name_start(*at) && !head->is_whole) {
            at = read_word(search, head, at);
            continue;
        }
        head->is_linkage |= *at == '"' && *next_token(at) == '{';
        head->has_parameters |= *at == '(' && !head->is_whole;
        head->is_whole |=
            *at == '=' || *at == ',' || *at == '-' || (*at == ':' && at[1] != ':' && at[-1] != ':');
        head->is_enum |= *at == '='; // so its braces are no scope
        at = next_item(at);
    }
    return at;
}

static bool has_error(const Search *search, const char *from, const char *to)
{
    VEC_EACH(error, search->file->errors)
        if (search->text + *error >= from && search->text + *error <= to)
            return true;
    return false;
}

// After an error clang may skip whole declarations, and report nothing more in them.
static bool was_skipped(const Search *search, const Head *head)
{
    bool skipped = has_error(search, search->text, head->suspects[0].name);
    for (int i = 0; skipped && i < head->suspect_count; i++) {
        const char *word = head->suspects[i].name;
        CXString name = clang_getCursorSpelling(cursor_at(search, word));
        skipped = !is_word(word, word_length(word), clang_getCString(name));
        clang_disposeString(name);
    }
    return skipped;
}

// An empty macro would swallow the CUDA calls among its arguments.
static bool is_given_cuda(const Search *search, const char *name)
{
    size_t length = word_length(name);
    for (const char *at = skip_blanks(search->text); *at; at = next_token(at)) {
        const char *arguments =
            word_length(at) == length && strncmp(at, name, length) == 0 ? next_token(at) : "";
        for (const char *inner = arguments,
                        *end = *arguments == '(' ? next_item(arguments) : arguments;
             inner < end; inner = next_token(inner))
            if (is_cuda_call(inner))
                return true;
    }
    return false;
}

static void define(const Search *search, Suspect suspect, const char *value)
{
    int length = (int)word_length(suspect.name);
    char *test = xformat("#ifndef %.*s\n", length, suspect.name);
    bool is_new = true;
    VEC_EACH(known, *search->definitions)
        is_new &= !string_after(*known, test);
    if (is_new && !(suspect.takes_arguments && is_given_cuda(search, suspect.name)))
        VEC_PUSH(*search->definitions,
                 xformat("%s#define %.*s%s %s\n#endif\n", test, length, suspect.name,
                         suspect.takes_arguments ? "(...)" : "", value));
    free(test);
}

// As many suspects are spared as the declaration needs for its type and its name.
static void judge(const Search *search, Head *head, char ending)
{
    bool opens_scope =
        ending == '{' && (head->is_class || head->is_namespace) && !head->has_parameters;
    int needed = (ending != ';' && ending != '{'        ? 0
                  : opens_scope || head->is_constructor ? 1
                                                        : 2) -
                 head->names;
    Suspect *last = head->suspects + head->suspect_count - 1;
    if (ending == '{' && !opens_scope && !head->names && last->takes_arguments &&
        (!search->scopes.count || !*VEC_LAST(search->scopes))) {
        define(search, *last,
               "static void CUDAVET_JOIN(test_, __COUNTER__)()"); // TEST(A, B) { ... }
        return;
    }
    for (int claim = 3; claim >= 0; claim--) {
        for (int i = head->suspect_count; i-- > 0;) {
            Suspect *suspect =
                &head->suspects[head->is_namespace ? head->suspect_count - 1 - i : i];
            if (suspect->name &&
                (head->is_namespace ? suspect->claim >= 0 : suspect->claim == claim) &&
                needed-- > 0) {
                head->last_name = head->last_name ? head->last_name : suspect->name;
                suspect->name = NULL;
            }
        }
    }
    for (int i = 0; i < head->suspect_count; i++)
        if (head->suspects[i].name)
            define(search, head->suspects[i], "");
}

static void search_file(Search *search)
{
    for (const char *at = skip_blanks(search->text); *at;) {
        Head head = {0};
        const char *end = read_head(search, &head, at);
        if (head.suspect_count &&
            (has_error(search, at, next_token(end)) || was_skipped(search, &head)))
            judge(search, &head, *end);
        bool is_scope = (head.is_class || head.is_namespace || head.is_linkage) && !head.is_enum &&
                        !head.has_parameters;
        if (*end == '{' && is_scope)
            VEC_PUSH(search->scopes, head.is_class && head.last_name ? head.last_name : "");
        else if (*end == '}' && search->scopes.count)
            search->scopes.count--;
        at = *end == '{' && !is_scope ? next_item(end) : next_token(end);
    }
    VEC_FREE(search->scopes);
}

bool unknown_macros_find(const Parse *parse, Strings *definitions)
{
    VEC(File) files = {0};
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(parse->unit);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(diagnostics); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, i);
        CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
        CXFile file = NULL;
        unsigned offset = 0;
        clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
        if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error || !file ||
            clang_Location_isInSystemHeader(location))
            continue;
        size_t index = 0;
        while (index < files.count && files.items[index].file != file)
            index++;
        if (index == files.count)
            VEC_PUSH(files, (File){.file = file});
        VEC_PUSH(files.items[index].errors, offset);
    }
    size_t known = definitions->count;
    VEC_EACH(file, files) {
        const char *text = clang_getFileContents(parse->unit, file->file, NULL);
        search_file(&(Search){parse, file, text ? text : "", definitions, {0}});
        VEC_FREE(file->errors);
    }
    VEC_FREE(files);
    return definitions->count > known;
}
