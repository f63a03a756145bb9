#include "report/color.h"

#include "report/unicode.h"

void color_set(FILE *out, bool enabled, Color color)
{
    static const char *const CODES[] = {
        [COLOR_PLAIN] = "0",      [COLOR_BOLD] = "1",    [COLOR_RED] = "1;31",
        [COLOR_MAGENTA] = "1;35", [COLOR_CYAN] = "1;36", [COLOR_GREEN] = "1;32",
    };
    if (enabled)
        fprintf(out, "\033[%sm", CODES[color]);
}

void color_show(FILE *out, bool enabled, Color color, const char *text)
{
    color_set(out, enabled, color);
    unicode_show_text(out, text);
    color_set(out, enabled, COLOR_PLAIN);
}
