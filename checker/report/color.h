// The terminal colours of the text format.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef enum Color {
    COLOR_PLAIN,
    COLOR_BOLD,
    COLOR_RED,
    COLOR_MAGENTA,
    COLOR_CYAN,
    COLOR_GREEN,
} Color;

void color_set(FILE *out, bool enabled, Color color);

// Prints users' text safely, in a colour.
void color_show(FILE *out, bool enabled, Color color, const char *text);
