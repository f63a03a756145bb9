// Finds the files that cannot matter to CUDA, from the names in them and without parsing.
//
// A file matters if it mentions CUDA, or uses a name that such a file defines, directly or through
// other files. So does whatever those files use, and whoever else uses their variables.
#pragma once

#include "project/file_table.h"

// One flag for each job, to be freed; or null if all of them matter, or none does.
bool *relevance_find_unrelated(const Job *jobs, size_t count, FileTable *files);
