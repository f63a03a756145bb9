// The compilers' options that define a macro or change the language, and nvcc's own macros.
#pragma once

#include "project/job.h"

// Takes an option that has no value. Returns false if it is none of these.
bool modes_apply_switch(Job *job, const char *word);

// Takes the value of nvcc's -arch or -gencode.
void modes_add_architectures(Job *job, const char *value);

// Defines what nvcc always does. The job's language must be settled.
void modes_assume_nvcc(Job *job);
