#include "runtime/streamer/events.h"

static uint32_t pop(struct cb_event_ring *ring, uint32_t capacity)
{
    const uint32_t place = ring->first;
    ring->first = (place + 1) % capacity;
    ring->count--;
    return place;
}

static uint32_t push(cb_stream_events *events, struct cb_event_ring *ring, uint32_t capacity)
{
    if (ring->count == capacity) {
        pop(ring, capacity);
        events->lost++;
    }
    return (ring->first + ring->count++) % capacity;
}

void cb_stream_events_add(cb_stream_events *events, cb_stream_event_kind kind, uint32_t zone)
{
    const uint32_t place = push(events, &events->news_ring, CB_MAX_NEWS);
    events->news[place] = (struct cb_event_record){events->next_serial++, kind, zone, CB_OK};
}

cb_error *cb_stream_events_add_trouble(cb_stream_events *events, cb_stream_event_kind kind,
                                       uint32_t zone, cb_status status)
{
    const uint32_t place = push(events, &events->trouble_ring, CB_MAX_TROUBLES);
    events->troubles[place] = (struct cb_event_record){events->next_serial++, kind, zone, status};
    return &events->messages[place];
}

bool cb_stream_events_take(cb_stream_events *events, cb_stream_event *event)
{
    struct cb_event_ring *news = &events->news_ring, *troubles = &events->trouble_ring;
    if (news->count == 0 && troubles->count == 0) {
        return false;
    }
    struct cb_event_record record;
    const char *message = "";
    if (news->count == 0 || (troubles->count > 0 && events->troubles[troubles->first].serial <
                                                        events->news[news->first].serial)) {
        const uint32_t place = pop(troubles, CB_MAX_TROUBLES);
        record = events->troubles[place];
        events->polled = events->messages[place]; // A job may reuse the place at once.
        message = events->polled.message;
    } else {
        record = events->news[pop(news, CB_MAX_NEWS)];
    }
    *event = (cb_stream_event){sizeof *event, record.kind, record.zone, record.status, message};
    return true;
}
