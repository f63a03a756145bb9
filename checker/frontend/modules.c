#include "frontend/modules.h"

#include "support/scan.h"

#include <string.h>

// Both are names too, as in `module->load();` and `import = 1;`.
static size_t declaration_length(const char *text)
{
    const char *rest = after_word(text, "module");
    rest = rest ? rest : after_word(text, "import");
    size_t length = strcspn(text, ";=(\n");
    bool declares =
        rest && *rest && (is_name_start(*rest) || strchr(";:<\"", *rest)) && rest[1] != ':';
    return declares && text[length] == ';' ? length + 1 : 0;
}

static void blank_export(char *word)
{
    char *brace = word + (next_token(word) - word);
    memset(word, ' ', strlen("export"));
    if (*brace != '{')
        return;
    char *end = brace + (end_of_part(next_token(brace), '}') - brace);
    if (*end == '}')
        *brace = *end = ' ';
}

bool modules_respell(char *text)
{
    bool changed = false, starts_declaration = true;
    for (char *at = text + (skip_blanks(text) - text); *at;) {
        const char *next = *at == '#' ? end_of_line(at) : lexeme_end(at, NULL);
        size_t length = starts_declaration ? declaration_length(at) : 0;
        if (starts_declaration && after_word(at, "export") && !strchr("=.-[(;", *next_token(at))) {
            blank_export(at);
            changed = true;
        } else if (length) {
            memset(at, ' ', length);
            changed = true;
        } else if (*at != '#') {
            starts_declaration = strchr(";{}", *at);
        }
        at += skip_blanks(next) - at;
    }
    return changed;
}
