// A call as the order sees it: where it is queued, and the work that it does there.
#pragma once

#include "rules/state/facts.h"

Truth stream_is_captured(const Model *model, const Marker *stream);

// Its stream, and the graph if that is being captured; false if it may or may not be.
bool facts_queue(const Facts *facts, Queue *queue);

// What the call will do with one of its pointers; false if that is not followed.
bool facts_work(const Facts *facts, const Use *use, Work *work);

// For a copy or memset in the default stream, the other context whose memory this is; else null.
const Context *facts_other_context(const Facts *facts, const Use *use);

// The queued work that a host access collides with: a copy, if there is one.
bool facts_collision(const Facts *facts, const Use *use, Work *found);

// The queued record of the event at which a timing ends.
bool facts_unfinished_event(const Facts *facts, Work *found);
