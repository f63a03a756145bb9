// The address space of emulated memory. Nothing costs RAM until it is touched.
//
// A device address is never accessible, so that the host faults on it; its bytes live at a fixed
// distance from it. Host memory comes from a space of its own. Addresses are handed out in a
// circle of terabytes, so a stale pointer does not soon meet a new allocation.
#pragma once

#include "rules/api/abi.h"

typedef enum Space { SPACE_DEVICE, SPACE_HOST, SPACE_COUNT } Space;

// Whole pages, with an unused one after them; or 0.
Address arena_take(Space space, uint64_t size, uint64_t alignment);
// Exactly these device addresses, with no page after them; false if they are not free.
bool arena_take_at(Address start, uint64_t size);
void arena_give_back(Address start);

bool arena_holds(Address address);
bool arena_is_device(Address address);

// Where the bytes of any address are.
unsigned char *arena_bytes(Address address);

// Puts part of a file behind device addresses, or with a file of -1, fresh pages again.
bool arena_back(Address start, uint64_t size, int file, uint64_t offset);

// Lets the host use device addresses that a file backs; with a file of -1, no longer.
bool arena_expose(Address start, uint64_t size, int file);
