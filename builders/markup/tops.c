// Joins the faces that look upwards by their shared edges. The edges left over are brinks.
#include "builders/markup/finding.h"

#include "base/random.h"
#include "base/sets.h"

#include <string.h>

#define LEAST_UPWARD 0.45 // The cosine of 63 degrees, which takes in steep roofs for their eaves.
#define SUMMIT_M 0.02

// A slot of the table of edges. It holds every face that has the edge, either way round.
typedef struct edge {
    uint32_t owner;  // One more than 3 * face + corner, for the first of them; or zero.
    int32_t surplus; // How many more run the owner's way than against it.
} edge;

typedef struct joiner {
    CB_ARRAY(const cb_markup_face *) faces;
    uint32_t *tops;
    edge *edges;
    size_t slot_count;
} joiner;

static uint64_t hash_of(cb_vec3 point)
{
    uint64_t words[3];
    point = cb_add(point, (cb_vec3){0, 0, 0}); // Makes -0 into 0.
    memcpy(words, &point, sizeof words);
    return cb_scramble(cb_scramble(cb_scramble(words[0]) + words[1]) + words[2]);
}

static cb_brink edge_of(const joiner *self, uint32_t number)
{
    const cb_vec3 *p = self->faces.items[number / 3]->corners;
    return (cb_brink){p[number % 3], p[(number + 1) % 3], number / 3};
}

static void add_edge(joiner *self, uint32_t number)
{
    const cb_brink added = edge_of(self, number);
    for (uint64_t slot = hash_of(added.a) + hash_of(added.b);; slot++) {
        edge *entry = &self->edges[slot & (self->slot_count - 1)];
        entry->owner = entry->owner ? entry->owner : number + 1;
        const cb_brink held = edge_of(self, entry->owner - 1);
        const bool along =
            !cb_compare_places(held.a, added.a) && !cb_compare_places(held.b, added.b);
        if (along || (!cb_compare_places(held.a, added.b) && !cb_compare_places(held.b, added.a))) {
            entry->surplus += along ? 1 : -1;
            cb_sets_join(self->tops, held.top, added.top);
            return;
        }
    }
}

static bool join(joiner *self, const cb_markup_space *space)
{
    for (size_t i = 0; i < space->faces.count; i++) {
        const cb_markup_face *face = &space->faces.items[i];
        if (face->takes_marks && face->normal.y >= LEAST_UPWARD && !CB_PUSH(self->faces, face)) {
            return false;
        }
    }
    if (self->faces.count == 0) {
        return true;
    }
    for (self->slot_count = 1; self->slot_count < 4 * self->faces.count;) {
        self->slot_count *= 2;
    }
    self->tops = cb_allocate_raw(NULL, self->faces.count, sizeof *self->tops);
    self->edges = cb_allocate(NULL, self->slot_count, sizeof *self->edges);
    if (!self->tops || !self->edges || self->faces.count > UINT32_MAX / 4) {
        return false;
    }
    cb_sets_reset(self->tops, self->faces.count);
    for (uint32_t i = 0; i < 3 * self->faces.count; i++) {
        add_edge(self, i);
    }
    return true;
}

static bool measure_tops(const joiner *self, cb_markup_finding *finding)
{
    for (uint32_t i = cb_sets_number(self->tops, self->faces.count); i > 0; i--) {
        if (!CB_PUSH(finding->tops, (cb_top){cb_box_empty(), cb_box_empty()})) {
            return false;
        }
    }
    for (size_t i = 0; i < 3 * self->faces.count; i++) {
        cb_top *top = &finding->tops.items[self->tops[i / 3]];
        top->bounds = cb_box_include(top->bounds, self->faces.items[i / 3]->corners[i % 3]);
    }
    for (size_t i = 0; i < 3 * self->faces.count; i++) {
        cb_top *top = &finding->tops.items[self->tops[i / 3]];
        const cb_vec3 corner = self->faces.items[i / 3]->corners[i % 3];
        if (corner.y >= top->bounds.max.y - SUMMIT_M) {
            top->summit = cb_box_include(top->summit, corner);
        }
    }
    return true;
}

static int compare_brinks(const void *first, const void *second)
{
    const cb_brink *a = first, *b = second;
    const int order = cb_compare_places(a->a, b->a);
    return order ? order : cb_compare_places(a->b, b->b);
}

static bool list_brinks(const joiner *self, cb_markup_finding *finding)
{
    for (size_t slot = 0; slot < self->slot_count; slot++) {
        const edge *entry = &self->edges[slot];
        if (entry->surplus != 0) {
            const cb_brink held = edge_of(self, entry->owner - 1);
            const uint32_t top = self->tops[held.top];
            if (!CB_PUSH(finding->brinks, entry->surplus > 0 ? (cb_brink){held.a, held.b, top}
                                                             : (cb_brink){held.b, held.a, top})) {
                return false;
            }
        }
    }
    cb_sort(finding->brinks.items, finding->brinks.count, sizeof(cb_brink), compare_brinks);
    return true;
}

void cb_find_tops(cb_markup_finding *finding)
{
    joiner self = {0};
    finding->space.failed |= !(join(&self, &finding->space) && measure_tops(&self, finding) &&
                               list_brinks(&self, finding));
    free((void *)self.faces.items);
    free(self.tops);
    free(self.edges);
}
