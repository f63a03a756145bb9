// Takes the faults of host accesses to the verifier, and the rest to the program's own handlers.
#pragma once

// It needs the lock. From then on the program's handlers for SIGSEGV and SIGTRAP come second.
void signals_start(void);
