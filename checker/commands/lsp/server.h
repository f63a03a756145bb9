// The language server: the protocol's life cycle and methods, on standard input and output.
#pragma once

#include "commands/lsp/setup.h"

// Returns the exit status: 0 after `shutdown`, 1 without it, 2 if the input cannot be followed.
int server_run(const Setup *setup);
