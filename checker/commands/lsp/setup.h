// What the command line tells the language server.
#pragma once

#include "commands/check/check.h"
#include "commands/check/settings.h"

typedef struct Setup {
    CheckRequest check; // with no paths and no configuration
    SettingsRequest settings;
} Setup;
