// The runs in which calls are made to fail. Each takes a plain run to learn where the calls are.
#pragma once

#include "commands/confirm/trial.h"

// Takes the error paths of the findings that need one: a run for each call that must fail.
void steer_error_paths(Trial *trial, const RunOptions *plain_options, const RunResult *plain);

// Fails all the unchecked calls together, and sees whether the program notices. Those that it does
// not live to make are tried again without the others.
void steer_unchecked(Trial *trial, const RunOptions *plain_options, const RunResult *plain);

// Whether a run with these options has the devices that the finding needs.
bool steer_has_devices(const RunOptions *options, const Finding *finding);
