// A small static library that keeps its results on the device.
#pragma once

enum { SOLVER_CELLS = 256 };

void solver_init(void);
void solver_fetch(float *cells);
void solver_close(void);
