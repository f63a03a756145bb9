// cuBLAS's routines, computed by the system's CBLAS.
#pragma once

#include "runtime/emulator/jobs.h"

// Looks for a CBLAS, once. It releases the lock meanwhile.
void routines_load(void);

// The current call as a job; null if it cannot be computed, which it reports. `status` is set if
// cuBLAS would refuse the arguments.
Job *routine_prepare(bool scalars_on_device, int *status);
