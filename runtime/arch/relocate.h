// Just enough of the x86-64 encoding to move the instructions that compilers open functions with.
#pragma once

#include <stdbool.h>

enum { JUMP_SIZE = 5 };

// False if the target is out of reach.
bool jump_write(unsigned char *at, const unsigned char *target);

// Where the instruction jumps to, if it is such a jump; else null.
const unsigned char *jump_target(const unsigned char *at);

// Copies the instructions that a jump would overwrite, and adds a jump to the rest: at most
// 48 bytes. False if it meets one that it does not know.
bool relocate_start(const unsigned char *function, unsigned char *into);
