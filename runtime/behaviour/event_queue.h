// The events that a game has yet to poll from one behaviour. One thread at a time may use it, so a
// behaviour that ticks in batches adds its events afterwards, in the order of its arrays.
#ifndef CB_RUNTIME_BEHAVIOUR_EVENT_QUEUE_H
#define CB_RUNTIME_BEHAVIOUR_EVENT_QUEUE_H

#include "citybake/tick.h"

typedef struct cb_event_queue {
    cb_event *items;
    uint32_t capacity, first, count;
    uint64_t lost;
} cb_event_queue;

// False if memory ran out. `capacity` is above zero.
bool cb_event_queue_init(cb_event_queue *queue, const cb_allocator *allocator, uint32_t capacity);
void cb_event_queue_free(cb_event_queue *queue, const cb_allocator *allocator);

// A tick begins with this. What was not polled counts as lost, since its names may not have lasted.
void cb_event_queue_begin(cb_event_queue *queue);

// A full queue loses its oldest. `struct_size` and `name` may be left zero.
void cb_event_queue_add(cb_event_queue *queue, cb_event event);

// For a public poll: gives CB_EVENT_LOST if any were, and otherwise the oldest.
bool cb_event_queue_take(cb_event_queue *queue, cb_event *event);

#endif
