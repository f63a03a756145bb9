// Splits command lines and response files into words. Nothing is expanded or executed.
#pragma once

#include "support/vec.h"

#include <stdbool.h>

// Appends the words of `text`. Quotes and backslashes work as in a POSIX shell, or as on Windows
// if the text has the look of that. An unquoted `&&`, `||`, `|` or `;` is a word of its own.
void words_split(const char *text, Strings *words);

// Appends the items of a list such as nvcc's `A=1,B="x,y"`, where `\,` is a plain comma.
void words_split_list(const char *text, Strings *words);

bool words_is_separator(const char *word);

// Replaces `@file`, `--options-file file` and `-optf file` by the words in those files. If one
// cannot be read the rest still are, and the result is a message, to be freed; else null.
char *words_expand_files(Strings *words, const char *directory);
