#include "builders/walks/hubs.h"

#include <string.h>

// In steps.
enum { SPACING = 9, OPEN_SPACING = 14, LEAST_ROOM = 2 };

typedef struct picker {
    const cb_field *field;
    cb_hubs *hubs;
    uint32_t *shades; // By spot: one more than the last hub that kept others from it, or zero.
    CB_ARRAY(uint32_t) queue;
} picker;

static int32_t spacing_of(const cb_field_spot *spot)
{
    return spot->room == CB_FIELD_MAX_ROOM ? OPEN_SPACING : SPACING;
}

static bool add_hub(picker *self, uint32_t spot)
{
    return CB_PUSH(self->hubs->list, (cb_hub){.spot = spot});
}

static void shade_side(picker *self, uint32_t hub, int first_way)
{
    const cb_field_spot *spots = self->field->spots.items;
    for (int way = first_way; way < first_way + 2; way++) {
        uint32_t spot = hub;
        for (int32_t i = 0; i <= spacing_of(&spots[hub]) && spot != CB_NO_SPOT; i++) {
            self->shades[spot] = 1;
            spot = spots[spot].beside[way];
        }
    }
}

// It looks only at the side itself, in its own order. The corners are left out.
static bool pick_side(picker *self, bool along_x, int32_t line)
{
    const cb_field *field = self->field;
    for (int room = CB_FIELD_MAX_ROOM; room > 0; room--) {
        for (int32_t i = 1; i < field->steps; i++) {
            for (uint32_t spot = cb_field_column(field, along_x ? i : line, along_x ? line : i);
                 spot != CB_NO_SPOT; spot = field->spots.items[spot].next) {
                if (field->spots.items[spot].room != room || self->shades[spot]) {
                    continue;
                }
                if (!add_hub(self, spot)) {
                    return false;
                }
                shade_side(self, spot, along_x ? 0 : 2);
            }
        }
    }
    return true;
}

// Along the ground, so that a hub shades nothing behind a wall or across a road.
static bool shade_around(picker *self, uint32_t hub)
{
    const cb_field_spot *spots = self->field->spots.items;
    const cb_field_spot *centre = &spots[self->hubs->list.items[hub].spot];
    const int32_t reach = spacing_of(centre) * spacing_of(centre);
    self->queue.count = 0;
    self->shades[centre - spots] = hub + 1;
    bool ok = CB_PUSH(self->queue, (uint32_t)(centre - spots));
    for (size_t head = 0; ok && head < self->queue.count; head++) {
        for (int way = 0; ok && way < 4; way++) {
            const uint32_t next = spots[self->queue.items[head]].beside[way];
            if (next == CB_NO_SPOT || self->shades[next] == hub + 1) {
                continue;
            }
            const int32_t dx = spots[next].x - centre->x, dz = spots[next].z - centre->z;
            if (dx * dx + dz * dz < reach && cb_field_in_tile(self->field, &spots[next])) {
                self->shades[next] = hub + 1;
                ok = CB_PUSH(self->queue, next);
            }
        }
    }
    return ok;
}

static bool pick_inside(picker *self, int room)
{
    const cb_field *field = self->field;
    for (uint32_t spot = 0; spot < field->spots.count; spot++) {
        const cb_field_spot *at = &field->spots.items[spot];
        if (at->room == room && !self->shades[spot] && cb_field_in_tile(field, at) &&
            !(add_hub(self, spot) && shade_around(self, (uint32_t)self->hubs->list.count - 1))) {
            return false;
        }
    }
    return true;
}

static bool pick_hubs(picker *self)
{
    bool ok = true;
    for (int side = 0; ok && side < 4; side++) {
        ok = pick_side(self, side < 2, side % 2 * self->field->steps);
        memset(self->shades, 0, self->field->spots.count * sizeof *self->shades);
    }
    self->hubs->border_count = (uint32_t)self->hubs->list.count;
    for (uint32_t hub = 0; ok && hub < self->hubs->border_count; hub++) {
        ok = shade_around(self, hub);
    }
    for (int room = CB_FIELD_MAX_ROOM; ok && room >= LEAST_ROOM; room--) {
        ok = pick_inside(self, room);
    }
    return ok;
}

// Ways keep to the middle, since a step near an edge costs more.
static uint32_t step_cost(const cb_field_spot *spot)
{
    return spot->room == 1 ? 4 : spot->room == 2 ? 2 : 1;
}

static bool claim_neighbours(picker *self, uint32_t spot)
{
    const cb_field_spot *spots = self->field->spots.items;
    cb_hub_claim *claims = self->hubs->claims;
    for (uint32_t turn = 0; turn < 4; turn++) {
        const uint32_t next = spots[spot].beside[turn];
        if (next != CB_NO_SPOT && claims[next].hub == CB_NO_SPOT &&
            cb_field_in_tile(self->field, &spots[next])) {
            claims[next] =
                (cb_hub_claim){claims[spot].hub, spot, claims[spot].cost + step_cost(&spots[next])};
            if (!CB_PUSH(self->queue, next)) {
                return false;
            }
        }
    }
    return true;
}

// A flood in rounds, in which a spot waits in the queue until the round of its cost.
static bool claim_ground(picker *self)
{
    cb_hubs *hubs = self->hubs;
    memset(hubs->claims, 0xFF, self->field->spots.count * sizeof *hubs->claims);
    self->queue.count = 0;
    bool ok = true;
    for (uint32_t hub = 0; ok && hub < hubs->list.count; hub++) {
        hubs->claims[hubs->list.items[hub].spot] = (cb_hub_claim){hub, CB_NO_SPOT, 0};
        ok = CB_PUSH(self->queue, hubs->list.items[hub].spot);
    }
    size_t head = 0;
    for (uint32_t round = 0; ok && head < self->queue.count; round++) {
        for (const size_t end = self->queue.count; ok && head < end; head++) {
            const uint32_t spot = self->queue.items[head];
            ok = hubs->claims[spot].cost > round ? CB_PUSH(self->queue, spot)
                                                 : claim_neighbours(self, spot);
        }
    }
    return ok;
}

static int compare_pairs(const void *left, const void *right)
{
    const cb_hub_pair *a = left, *b = right;
    const uint32_t p[] = {a->hubs[0], a->hubs[1], a->cost, a->spots[0], a->spots[1]};
    const uint32_t q[] = {b->hubs[0], b->hubs[1], b->cost, b->spots[0], b->spots[1]};
    size_t i = 0;
    while (i + 1 < CB_COUNT_OF(p) && p[i] == q[i]) {
        i++;
    }
    return CB_COMPARE(p[i], q[i]);
}

static void keep_cheapest_pairs(cb_hubs *hubs)
{
    cb_hub_pair *pairs = hubs->pairs.items;
    cb_sort(pairs, hubs->pairs.count, sizeof *pairs, compare_pairs);
    size_t kept = 0;
    for (size_t i = 0; i < hubs->pairs.count; i++) {
        if (kept == 0 || memcmp(pairs[i].hubs, pairs[kept - 1].hubs, sizeof pairs->hubs) != 0) {
            pairs[kept++] = pairs[i];
            hubs->list.items[pairs[i].hubs[0]].pair_count++;
            hubs->list.items[pairs[i].hubs[1]].pair_count++;
        }
    }
    hubs->pairs.count = kept;
}

static bool pair_hubs(const cb_field *field, cb_hubs *hubs)
{
    for (uint32_t spot = 0; spot < field->spots.count; spot++) {
        const cb_field_spot *at = &field->spots.items[spot];
        const cb_hub_claim own = hubs->claims[spot];
        if (own.hub == CB_NO_SPOT) {
            continue;
        }
        for (int way = 0; way < 4; way++) {
            const uint32_t next = at->beside[way];
            const cb_hub_claim other = next == CB_NO_SPOT ? own : hubs->claims[next];
            if (other.hub != CB_NO_SPOT && other.hub > own.hub &&
                !CB_PUSH(
                    hubs->pairs,
                    (cb_hub_pair){{own.hub, other.hub}, {spot, next}, own.cost + other.cost})) {
                return false;
            }
        }
    }
    keep_cheapest_pairs(hubs);
    return true;
}

bool cb_hubs_find(const cb_field *field, cb_hubs *hubs)
{
    picker self = {.field = field, .hubs = hubs};
    self.shades = cb_allocate(NULL, field->spots.count, sizeof *self.shades);
    hubs->claims = cb_allocate_raw(NULL, field->spots.count, sizeof *hubs->claims);
    const bool ok = self.shades && hubs->claims && pick_hubs(&self) && claim_ground(&self) &&
                    pair_hubs(field, hubs);
    free(self.shades);
    free(self.queue.items);
    return ok;
}

void cb_hubs_free(cb_hubs *hubs)
{
    free(hubs->list.items);
    free(hubs->claims);
    free(hubs->pairs.items);
}
