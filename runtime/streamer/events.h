// The events that a game has yet to poll. It starts zeroed.
#ifndef CB_RUNTIME_STREAMER_EVENTS_H
#define CB_RUNTIME_STREAMER_EVENTS_H

#include "citybake/streamer.h"

enum { CB_MAX_NEWS = 2048, CB_MAX_TROUBLES = 32 };

// Troubles wait apart, so that a flood of arrivals cannot push one out.
typedef struct cb_stream_events {
    uint64_t next_serial, lost;
    struct cb_event_ring {
        uint32_t first, count;
    } news_ring, trouble_ring;
    struct cb_event_record {
        uint64_t serial;
        cb_stream_event_kind kind;
        uint32_t zone;
        cb_status status;
    } news[CB_MAX_NEWS], troubles[CB_MAX_TROUBLES];
    cb_error messages[CB_MAX_TROUBLES], polled;
} cb_stream_events;

void cb_stream_events_add(cb_stream_events *events, cb_stream_event_kind kind, uint32_t zone);

// Returns the place for its message.
cb_error *cb_stream_events_add_trouble(cb_stream_events *events, cb_stream_event_kind kind,
                                       uint32_t zone, cb_status status);

bool cb_stream_events_take(cb_stream_events *events, cb_stream_event *event);

#endif
