// The part of `cudavet check` that `cudavet why` shares.
#pragma once

#include "commands/cli/session.h"

// Opens the session, and leaves in its report the findings to show: with a question, those that
// touch its line. False if it stopped before the analysis.
bool check_find_shown(Session *session, const Options *options, Location question);
