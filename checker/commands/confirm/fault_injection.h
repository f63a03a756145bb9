// The runs in which calls are made to fail. Each takes a plain run to learn where the calls are.
#pragma once

#include "commands/confirm/confirmation.h"

// Takes the error paths of the findings that need one: a run for each call that must fail.
void inject_error_paths(Confirmation *confirmation, const RunOptions *plain_options,
                        const RunResult *plain);

// Fails all the unchecked calls together, and sees whether the program notices. Those that it does
// not live to make are tried again without the others.
void inject_unchecked(Confirmation *confirmation, const RunOptions *plain_options,
                      const RunResult *plain);

// Whether a run with these options has the devices that the finding needs.
bool run_has_devices(const RunOptions *options, const Finding *finding);
