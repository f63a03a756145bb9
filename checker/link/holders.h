// A graph of the places that can hold a resource. An edge says that one is given the other's value.
#pragma once

#include "link/contents.h"

typedef uint32_t HolderId; // 0: none

typedef struct Holder {
    bool mixed; // it may hold anything
    bool is_global;
    const char *field;
    Content content;
    VEC(HolderId) includers;
} Holder;

typedef VEC(Holder) Holders;

// Adds `count` blank ones, and returns the first.
HolderId holders_add(Holders *holders, size_t count);
void holders_free(Holders *holders);

void holder_give(Holders *holders, HolderId id, const Content *content);
void holder_mix(Holders *holders, HolderId id);
void holder_open(Holders *holders, HolderId id);
void holder_lend(Holders *holders, HolderId id);
void holder_include(Holders *holders, HolderId includer, HolderId included);
bool holder_includes(const Holders *holders, HolderId includer, HolderId included);

// Carries every content along the edges.
void holders_spread(Holders *holders);
