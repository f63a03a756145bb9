// Answers the program's questions about which calls are to fail.
#pragma once

#include "commands/run/logs.h"

// A socket in the run's folder, or -1 with the cause in errno.
int injections_listen(const char *folder);

// Answers one process that is waiting at the socket.
void injections_answer(int listener, const RunOptions *options, Logs *logs);
