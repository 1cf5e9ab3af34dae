/* Cuts a stream of Trace Event JSON into its events, so that no more than one is ever held. */
#pragma once

#include "engine/base/json_slice.h"

typedef struct {
    bool (*take_event)(void *context, JsonSlice event, GError **error);
    void (*take_metadata)(void *context, JsonSlice metadata);
    void *context;

    GString *held; /* a key of the document, an event or the metadata, so far */
    size_t size, depth;
    size_t events_depth; /* inside their array; 0 elsewhere */
    size_t held_depth;   /* around the event or the metadata */
    bool is_holding, in_string, is_escaped, has_begun, has_events;
    bool is_own_trace; /* which comes here only if it is packed */
} Splitter;

bool splitter_feed(Splitter *splitter, const char *bytes, size_t size, GError **error);
/* Whether what it was fed is a whole document with a list of events. */
bool splitter_finish(const Splitter *splitter, GError **error);
