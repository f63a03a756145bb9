// The project's own files see __NVCC__ and its like, and system headers do not. Each such macro is
// defined under another name of the same length, __nVCC__, and the project's files are respelled.
#pragma once

#include "project/job.h"

// Returns whether anything changed.
bool private_macros_respell(char *text, const Job *job);

void private_macros_define(const Job *job, Strings *flags);
