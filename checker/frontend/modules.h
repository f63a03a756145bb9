// libclang does not show what a C++20 module exports, and can import none that was not built. So
// `export`, `module ...;` and `import ...;` are blanked, which leaves an ordinary source with every
// line and column in place. What an import would have declared is then unknown.
#pragma once

#include <stdbool.h>

// Returns whether anything changed.
bool modules_respell(char *text);
