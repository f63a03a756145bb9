// The logs in a run's folder, which are read as they grow.
#pragma once

#include "commands/run/log.h"
#include "runtime/base/protocol.h"

typedef struct LogFile {
    char *name;
    size_t used; // bytes of records that have been read
    LogHeader header;
    ProcessLog log;
} LogFile;

// Start with `folder` and `symbols.arena` set.
typedef struct Logs {
    const char *folder;
    Symbols symbols;
    VEC(LogFile *) files;
} Logs;

// Brings one log up to date.
const ProcessLog *logs_read(Logs *logs, const char *name);

// Brings all up to date, and orders them by age.
void logs_read_all(Logs *logs);

void logs_free(Logs *logs);
