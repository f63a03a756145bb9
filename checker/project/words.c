#include "project/words.h"

#include "project/input.h"
#include "support/path.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

typedef VEC(char) Word;

static void finish(Word *word, Strings *words)
{
    VEC_PUSH(*word, '\0');
    strings_add(words, word->items);
    word->count = 0;
}

// A drive such as `C:\`, or a program ending in .exe, means that backslashes separate folders.
static bool looks_like_windows(const char *text)
{
    for (const char *colon = text; (colon = strstr(colon, ":\\")); colon++)
        if (colon > text && isupper((unsigned char)colon[-1]) && isalnum((unsigned char)colon[2]))
            return true;
    return strcasestr(text, ".exe ") != NULL;
}

static bool escapes(char next, char quote, bool windows)
{
    if (windows)
        return next == '"';
    return next && (!quote || (quote == '"' && strchr("\"\\$`\n", next)));
}

static const char *read_word(const char *text, bool windows, Word *word)
{
    char quote = 0;
    for (; *text && (quote || !(isspace((unsigned char)*text) || strchr(";|&", *text))); text++) {
        if (*text == '\\' && escapes(text[1], quote, windows)) {
            if (*++text != '\n')
                VEC_PUSH(*word, *text);
        } else if (*text == quote) {
            quote = 0;
        } else if (!quote && (*text == '"' || (*text == '\'' && !windows))) {
            quote = *text;
        } else {
            VEC_PUSH(*word, *text);
        }
    }
    return text;
}

void words_split(const char *text, Strings *words)
{
    bool windows = looks_like_windows(text);
    Word word = {0};
    while (*text) {
        size_t separator = strspn(text, ";|&");
        if (separator) {
            VEC_PUSH(*words, xstrndup(text, separator));
            text += separator;
        } else if (isspace((unsigned char)*text)) {
            text++;
        } else if (text[0] == '\\' && (text[1] == '\n' || text[1] == '\r')) {
            text += 2;
        } else {
            text = read_word(text, windows, &word);
            finish(&word, words);
        }
    }
    VEC_FREE(word);
}

void words_split_list(const char *text, Strings *words)
{
    Word word = {0};
    bool quoted = false;
    for (; *text; text++) {
        quoted ^= *text == '"';
        if (*text == ',' && !quoted) {
            finish(&word, words);
            continue;
        }
        text += text[0] == '\\' && text[1] == ',';
        VEC_PUSH(word, *text);
    }
    finish(&word, words);
    VEC_FREE(word);
}

bool words_is_separator(const char *word)
{
    return *word && !word[strspn(word, ";|&")];
}

typedef struct Expansion {
    const char *directory;
    Strings words;
    unsigned files;
    char *problem;
} Expansion;

static void expand(Expansion *expansion, const Strings *words);

static void expand_file(Expansion *expansion, const char *name)
{
    char *path = path_absolute(expansion->directory, name);
    const char *cause = "response files include each other without end";
    char *text = NULL;
    if (++expansion->files <= MAX_RESPONSE_FILES)
        text = input_read(path, MAX_RESPONSE_FILE_BYTES, NULL, &cause);
    if (text) {
        Strings words = {0};
        words_split(input_skip_byte_order_mark(text), &words);
        expand(expansion, &words);
        strings_free(&words);
    } else if (!expansion->problem) {
        expansion->problem = xformat("cannot read the response file %s: %s", path, cause);
    }
    free(text);
    free(path);
}

static void expand_list(Expansion *expansion, const char *list)
{
    Strings names = {0};
    words_split_list(list, &names);
    VEC_EACH(name, names)
        expand_file(expansion, *name);
    strings_free(&names);
}

static void expand(Expansion *expansion, const Strings *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const char *rest = string_after(word, "--options-file");
        rest = rest ? rest : string_after(word, "-optf");
        if (word[0] == '@')
            expand_file(expansion, word + 1);
        else if (rest && *rest == '=')
            expand_list(expansion, rest + 1);
        else if (rest && !*rest && i + 1 < words->count)
            expand_list(expansion, words->items[++i]);
        else
            strings_add(&expansion->words, word);
    }
}

char *words_expand_files(Strings *words, const char *directory)
{
    Expansion expansion = {.directory = directory};
    expand(&expansion, words);
    strings_free(words);
    *words = expansion.words;
    return expansion.problem;
}
