#include "builders/pipeline/inputs.h"

#include "builders/pipeline/key.h"

#include <string.h>

enum { MAX_NAMED = 3, MIN_INPUT_SIZE = 8 + 5 };

typedef enum fate { FATE_ALONE, FATE_SAME, FATE_CHANGED } fate;

typedef struct input {
    uint64_t digest;
    const char *name;
    fate fate; // Whether the other list has its match.
} input;

typedef struct input_list {
    input *items;
    size_t count;
} input_list;

typedef int input_order(const void *, const void *);

// `name` is scratch.
static void write_input(const cb_scene *scene, uint32_t source, cb_digest digest, cb_writer *name,
                        cb_writer *list)
{
    name->size = 0;
    cb_scene_label(scene, source, name);
    cb_writer_u8(name, 0);
    cb_writer_u64(list, digest.low);
    cb_writer_text(list, name->failed ? "" : (const char *)name->data);
}

void cb_inputs_write(const cb_job *job, cb_writer *list)
{
    const cb_unit *unit = &job->unit;
    cb_writer name = {0};
    cb_writer_u32(list, (uint32_t)(unit->part_count + unit->marker_count));
    for (size_t i = 0; i < unit->part_count; i++) {
        const cb_part *part = &unit->parts[i];
        write_input(unit->scene, part->instance->source, cb_key_of_part(job, part), &name, list);
    }
    for (size_t i = 0; i < unit->marker_count; i++) {
        const cb_marker *marker = unit->markers[i];
        if (marker->name[0]) {
            cb_writer_u64(list, marker->digest.low);
            cb_writer_text(list, marker->name);
        } else {
            write_input(unit->scene, marker->source, marker->digest, &name, list);
        }
    }
    list->failed |= name.failed;
    cb_writer_free(&name);
}

static bool read_list(cb_bytes bytes, input_list *list)
{
    cb_reader reader = cb_reader_of(bytes);
    list->count = cb_reader_count(&reader, MIN_INPUT_SIZE);
    list->items = cb_allocate(NULL, list->count, sizeof *list->items);
    for (size_t i = 0; list->items && i < list->count; i++) {
        list->items[i].digest = cb_reader_u64(&reader);
        list->items[i].name = cb_reader_text(&reader);
    }
    return list->items && cb_reader_done(&reader);
}

static int by_digest(const void *a, const void *b)
{
    return CB_COMPARE(((const input *)a)->digest, ((const input *)b)->digest);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const input *)a)->name, ((const input *)b)->name);
}

// Pairs off the inputs that are still alone and that `order` finds equal.
static void match(input_list *old, input_list *new, input_order *order, fate result)
{
    cb_sort(old->items, old->count, sizeof *old->items, order);
    cb_sort(new->items, new->count, sizeof *new->items, order);
    for (size_t i = 0, j = 0; i < old->count && j < new->count;) {
        input *a = &old->items[i], *b = &new->items[j];
        const int side = order(a, b);
        if (a->fate != FATE_ALONE || (b->fate == FATE_ALONE && side < 0)) {
            i++;
        } else if (b->fate != FATE_ALONE || side > 0) {
            j++;
        } else {
            a->fate = b->fate = result;
        }
    }
}

// The list is sorted by name. The instances of one object share theirs, and are named once.
static void tell(const input_list *list, fate wanted, const char *verb, cb_writer *text)
{
    const input *last = NULL;
    size_t count = 0;
    for (const input *item = list->items; item < list->items + list->count; item++) {
        if (item->fate != wanted || (last && by_name(last, item) == 0)) {
            continue;
        }
        last = item;
        if (count == 0) {
            cb_writer_format(text, "%s%s %s", text->size > 0 ? "; " : "", verb, item->name);
        } else if (count < MAX_NAMED) {
            cb_writer_format(text, ", %s", item->name);
        }
        count++;
    }
    if (count > MAX_NAMED) {
        cb_writer_format(text, " and %zu more", count - MAX_NAMED);
    }
}

bool cb_inputs_compare(const cb_job *job, cb_bytes earlier, cb_writer *text)
{
    cb_writer present = {0};
    cb_inputs_write(job, &present);
    input_list old = {0}, new = {0};
    const bool read =
        !present.failed && read_list(earlier, &old) && read_list(cb_writer_bytes(&present), &new);
    if (read) {
        match(&old, &new, by_digest, FATE_SAME);
        match(&old, &new, by_name, FATE_CHANGED);
        tell(&new, FATE_CHANGED, "changed", text);
        tell(&new, FATE_ALONE, "added", text);
        tell(&old, FATE_ALONE, "removed", text);
    }
    free(old.items);
    free(new.items);
    cb_writer_free(&present);
    return read;
}
