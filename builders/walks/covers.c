#include "builders/walks/covers.h"

#include <string.h>

typedef struct gauge {
    const cb_field *field;
    const cb_hubs *hubs;
    const cb_zoning *zoning;
    const cb_walk_graph *graph;
    double *grounds_m2; // By hub: its ground within the range, for each of its pairs.
} gauge;

static bool holds(const gauge *self, uint32_t range, cb_vec3 at, cb_paving paving)
{
    return cb_zoning_range_holds(self->zoning, range, cb_add(cb_field_origin(self->field), at),
                                 paving != CB_PAVING_NONE);
}

// One spot in four stands for the rest. Nobody belongs on a crossing.
static void measure_hubs(const gauge *self, uint32_t range)
{
    const cb_field *field = self->field;
    const double spot_m2 = 4 * field->step_m * field->step_m;
    memset(self->grounds_m2, 0, self->hubs->list.count * sizeof *self->grounds_m2);
    for (uint32_t spot = 0; spot < field->spots.count; spot++) {
        const cb_field_spot *at = &field->spots.items[spot];
        const uint32_t hub = self->hubs->claims[spot].hub;
        if (hub != CB_NO_SPOT && at->x % 2 && at->z % 2 && at->paving != CB_PAVING_CROSSING &&
            holds(self, range, cb_field_point(field, spot), at->paving)) {
            self->grounds_m2[hub] += spot_m2 / CB_MAX(self->hubs->list.items[hub].pair_count, 1);
        }
    }
}

// False if the range holds none of the edges.
static bool measure_edges(const gauge *self, uint32_t range, cb_walk_cover *covers)
{
    bool holds_any = false;
    for (size_t i = 0; i < self->graph->edges.count; i++) {
        const cb_edge_source *source = &self->graph->sources.items[i];
        const double pair_m2 =
            self->grounds_m2[source->hubs[0]] + self->grounds_m2[source->hubs[1]];
        covers[i] = (cb_walk_cover){(float)(pair_m2 * source->share),
                                    holds(self, range, source->middle, source->paving)};
        holds_any |= covers[i].ground_m2 > 0 || covers[i].holds_middle;
    }
    return holds_any;
}

static bool add_range(const gauge *self, uint32_t range, cb_covers *covers)
{
    const size_t end = covers->list.count + self->graph->edges.count;
    if (!CB_RESERVE(covers->list, end)) {
        return false;
    }
    measure_hubs(self, range);
    if (!measure_edges(self, range, covers->list.items + covers->list.count)) {
        return true;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < self->zoning->crowds.count; i++) {
        cb_walk_crowd crowd = self->zoning->crowds.items[i];
        if (crowd.range == range) {
            crowd.range = covers->range_count;
            ok = CB_PUSH(covers->crowds, crowd);
        }
    }
    covers->list.count = end;
    covers->range_count++;
    return ok;
}

bool cb_covers_measure(const cb_field *field, const cb_hubs *hubs, const cb_zoning *zoning,
                       const cb_walk_graph *graph, cb_covers *covers)
{
    const gauge self = {field, hubs, zoning, graph,
                        cb_allocate_raw(NULL, hubs->list.count, sizeof(double))};
    bool ok = self.grounds_m2 != NULL;
    for (uint32_t i = 0; ok && graph->edges.count > 0 && i < zoning->ranges.count; i++) {
        ok = add_range(&self, i, covers);
    }
    free(self.grounds_m2);
    return ok;
}

void cb_covers_free(cb_covers *covers)
{
    free(covers->list.items);
    free(covers->crowds.items);
}
