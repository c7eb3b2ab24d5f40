#include "runtime/behaviour/event_queue.h"

#include "base/def.h"
#include "base/memory.h"

bool cb_event_queue_init(cb_event_queue *queue, const cb_allocator *allocator, uint32_t capacity)
{
    *queue = (cb_event_queue){.items = cb_allocate_raw(allocator, capacity, sizeof(cb_event)),
                              .capacity = capacity};
    return queue->items != NULL;
}

void cb_event_queue_free(cb_event_queue *queue, const cb_allocator *allocator)
{
    cb_release(allocator, queue->items);
    *queue = (cb_event_queue){0};
}

void cb_event_queue_begin(cb_event_queue *queue)
{
    queue->lost += queue->count;
    queue->first = queue->count = 0;
}

static void drop_oldest(cb_event_queue *queue)
{
    queue->first = (queue->first + 1) % queue->capacity;
    queue->count--;
}

void cb_event_queue_add(cb_event_queue *queue, cb_event event)
{
    if (queue->count == queue->capacity) {
        drop_oldest(queue);
        queue->lost++;
    }
    event.name = event.name ? event.name : "";
    queue->items[(queue->first + queue->count++) % queue->capacity] = event;
}

bool cb_event_queue_take(cb_event_queue *queue, cb_event *event)
{
    if (!event || (queue->count == 0 && queue->lost == 0)) {
        return false;
    }
    const cb_event loss = {.kind = CB_EVENT_LOST, .value = (double)queue->lost, .name = ""};
    const cb_event *next = queue->lost > 0 ? &loss : &queue->items[queue->first];
    if (cb_def_write(event, next, sizeof *next) != CB_OK) {
        return false;
    }
    if (queue->lost > 0) {
        queue->lost = 0;
    } else {
        drop_oldest(queue);
    }
    return true;
}
