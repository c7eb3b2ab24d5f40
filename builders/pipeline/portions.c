#include "builders/pipeline/portions.h"

#include <stdio.h>

// The background is cut into districts of this many tiles each way, so that an edit or a change of
// state rewrites or rereads only a part of it.
#define DISTRICT_TILES 8.0

typedef struct sorter {
    const cb_scene *scene;
    cb_whens *whens;
    cb_portions *portions;
} sorter;

static unsigned destinations_of(const cb_job *job)
{
    unsigned destinations = 0;
    for (size_t i = 0; i < job->product.chunks.count; i++) {
        destinations |= 1U << cb_product_destination(&job->product.chunks.items[i]);
    }
    for (size_t i = 0; i < job->uses.count; i++) {
        destinations |= 1U << job->uses.items[i].to;
    }
    return destinations & ~(1U << CB_TO_ON_DEMAND);
}

// Such as "/act=2|3&gate=shut;war=on", which other edits to the scene leave alone.
static void spell_when(const sorter *self, uint32_t when, cb_writer *text)
{
    size_t count;
    const cb_state_test *tests = cb_whens_tests(self->whens, when, &count);
    for (size_t i = 0; i < count; i++) {
        const cb_state *state = &self->scene->states.items[tests[i].state];
        const char *joint = i > 0 && tests[i - 1].ends_term ? ";" : "&";
        cb_writer_format(text, "%s%s", i == 0 ? "/" : joint, state->name);
        joint = "=";
        for (size_t k = 0; k < state->values.count; k++) {
            if (tests[i].values >> k & 1) {
                cb_writer_format(text, "%s%s", joint, state->values.items[k]);
                joint = "|";
            }
        }
    }
}

static bool add_portion(const sorter *self, cb_portion portion, const char *own_name)
{
    cb_zone_entry *zone = &portion.zone;
    cb_writer name = {0};
    if (own_name) {
        cb_writer_format(&name, "%s/%s", zone->kind, own_name);
    } else {
        zone->tile_x = portion.job->unit.tile_x;
        zone->tile_z = portion.job->unit.tile_z;
        cb_writer_format(&name, "%s/%d,%d", zone->kind, zone->tile_x, zone->tile_z);
    }
    if (zone->when != CB_ALWAYS) {
        spell_when(self, zone->when, &name);
    }
    if (name.failed || !CB_PUSH(self->portions->names, (char *)name.data)) {
        cb_writer_free(&name);
        return false;
    }
    zone->name = (const char *)name.data;
    portion.order = self->portions->list.count;
    return CB_PUSH(self->portions->list, portion);
}

// What comes from a named zone exists only while that is loaded, which its place does not say and
// its instances do.
static bool add_background(const sorter *self, cb_job *job, uint32_t when)
{
    const cb_unit *unit = &job->unit;
    const uint32_t condition =
        unit->place.name && unit->part_count > 0 ? unit->parts->instance->condition : 0;
    if (condition != 0 && !cb_whens_add_condition(self->whens, self->scene, condition, &when)) {
        return false;
    }
    char name[32];
    snprintf(name, sizeof name, "%d,%d", (int)floor(unit->tile_x / DISTRICT_TILES),
             (int)floor(unit->tile_z / DISTRICT_TILES));
    const cb_portion portion = {.zone = {.kind = CB_ZONE_BACKGROUND},
                                .job = job,
                                .when = when,
                                .destinations = 1U << CB_TO_BACKGROUND};
    return add_portion(self, portion, name);
}

// A condition is the whole zone's if the zone is the unit's own, and otherwise only its chunks'.
static bool add_portions(const sorter *self, const cb_result *result)
{
    cb_job *job = result->job;
    const cb_zone_place *place = &job->unit.place;
    const char *usual = job->pass->builder->zone ? job->pass->builder->zone : CB_ZONE_GAMEPLAY;
    uint32_t when = result->when;
    if (place->condition != 0 &&
        !cb_whens_add_condition(self->whens, self->scene, place->condition, &when)) {
        return false;
    }
    const unsigned all = destinations_of(job), destinations = all & ~(1U << CB_TO_BACKGROUND);
    if (all != destinations && !add_background(self, job, when)) {
        return false;
    }
    cb_portion own = {.zone = {.kind = place->kind ? place->kind : usual},
                      .job = job,
                      .when = when,
                      .destinations = destinations};
    if (place->name) {
        return destinations == 0 || add_portion(self, own, place->name);
    }
    cb_portion detail = own;
    detail.zone.kind = CB_ZONE_DETAIL;
    detail.destinations &= 1U << CB_TO_DETAIL;
    own.destinations &= 1U << CB_TO_OWN_ZONE;
    if (place->condition != 0) {
        own.zone.when = when;
        own.when = CB_ALWAYS;
    }
    return (own.destinations == 0 || add_portion(self, own, NULL)) &&
           (detail.destinations == 0 || add_portion(self, detail, NULL));
}

static int compare_portions(const void *left, const void *right)
{
    const cb_portion *a = left, *b = right;
    const int by_zone = cb_zone_entry_compare(&a->zone, &b->zone);
    return by_zone != 0 ? by_zone : CB_COMPARE(a->order, b->order);
}

bool cb_portions_list(const cb_scene *scene, cb_job *const *jobs, size_t count, cb_whens *whens,
                      cb_portions *portions)
{
    const sorter self = {scene, whens, portions};
    CB_ARRAY(cb_job *) senders = {0};
    cb_results results = {0};
    bool kept = true;
    for (size_t i = 0; kept && i < count; i++) {
        kept = destinations_of(jobs[i]) == 0 || CB_PUSH(senders, jobs[i]);
    }
    kept = kept && cb_results_merge(senders.items, senders.count, CB_SAME_CHUNKS, whens, &results);
    for (size_t i = 0; kept && i < results.count; i++) {
        kept = add_portions(&self, &results.items[i]);
    }
    cb_sort(portions->list.items, portions->list.count, sizeof(cb_portion), compare_portions);
    free(results.items);
    free(senders.items);
    return kept;
}

void cb_portions_free(cb_portions *portions)
{
    free(portions->list.items);
    cb_strings_free(&portions->names);
    *portions = (cb_portions){0};
}
