// What a graph's nodes do with events. Each acts on the request's stream.
#pragma once

#include "runtime/emulator/request.h"

int event_record(Handle event);
int event_await(Handle event);
