#include "navgen/regions.h"

#include "base/sets.h"

enum { MOST_STRIPS = 8 }; // Cutting an outline into polygons takes quadratic time.

// A contact between two strips that may share a region.
typedef struct cut {
    uint32_t a, b;
    int32_t length;
} cut;

typedef struct joiner {
    cb_regions *regions;
    CB_ARRAY(cut) cuts;
    uint32_t *first_neighbour, *neighbours; // For each strip, those across its cuts.
} joiner;

static bool touches_tile_side(const cb_strips *s, const cb_run *run)
{
    return run->x == 0 || run->z == 0 || run->x + run->length == s->side || run->z + 1 == s->side;
}

// An island that reaches a side of the tile may be larger than it looks, and stays.
static bool drop_scraps(cb_regions *regions)
{
    const cb_strips *s = regions->strips;
    uint32_t *islands = regions->next;
    uint64_t *cells = cb_allocate(NULL, s->strips.count, sizeof *cells);
    if (!cells) {
        return false;
    }
    cb_sets_reset(islands, s->strips.count);
    for (size_t i = 0; i < s->contacts.count; i++) {
        const cb_run_contact *contact = &s->contacts.items[i];
        cb_sets_join(islands, s->runs.items[contact->earlier].strip,
                     s->runs.items[contact->later].strip);
    }
    for (size_t i = 0; i < s->runs.count; i++) {
        const cb_run *run = &s->runs.items[i];
        cells[cb_sets_find(islands, run->strip)] +=
            touches_tile_side(s, run) ? CB_LEAST_ISLAND_CELLS : (uint64_t)run->length;
    }
    for (uint32_t i = 0; i < s->strips.count; i++) {
        const bool kept = cells[cb_sets_find(islands, i)] >= CB_LEAST_ISLAND_CELLS;
        regions->of_strip[i] = kept ? i : CB_NO_REGION;
    }
    cb_sets_reset(regions->next, s->strips.count);
    free(cells);
    return true;
}

static int longest_first(const void *left, const void *right)
{
    const cut *a = left, *b = right;
    if (a->length != b->length) {
        return CB_COMPARE(b->length, a->length);
    }
    return a->a != b->a ? CB_COMPARE(a->a, b->a) : CB_COMPARE(a->b, b->b);
}

static bool list_cuts(joiner *j)
{
    const cb_strips *s = j->regions->strips;
    for (size_t i = 0; i < s->contacts.count; i++) {
        const cb_run_contact *contact = &s->contacts.items[i];
        const cut found = {s->runs.items[contact->earlier].strip,
                           s->runs.items[contact->later].strip, contact->length};
        if (found.length > 0 && j->regions->of_strip[found.a] != CB_NO_REGION &&
            !CB_PUSH(j->cuts, found)) {
            return false;
        }
    }
    cb_sort(j->cuts.items, j->cuts.count, sizeof(cut), longest_first);
    return true;
}

static bool list_neighbours(joiner *j)
{
    const size_t strip_count = j->regions->strips->strips.count;
    uint32_t *first = j->first_neighbour = cb_allocate(NULL, strip_count + 1, sizeof *first);
    j->neighbours = cb_allocate(NULL, 2 * j->cuts.count, sizeof *j->neighbours);
    if (!first || !j->neighbours) {
        return false;
    }
    for (size_t i = 0; i < j->cuts.count; i++) {
        first[j->cuts.items[i].a]++;
        first[j->cuts.items[i].b]++;
    }
    for (size_t i = 0; i < strip_count; i++) {
        first[i + 1] += first[i];
    }
    for (size_t i = 0; i < j->cuts.count; i++) {
        const cut *c = &j->cuts.items[i];
        j->neighbours[--first[c->a]] = c->b;
        j->neighbours[--first[c->b]] = c->a;
    }
    return true;
}

static int strip_count(const cb_regions *regions, uint32_t region)
{
    int count = 1;
    for (uint32_t strip = regions->next[region]; strip != region; strip = regions->next[strip]) {
        count++;
    }
    return count;
}

static int cuts_between(const joiner *j, uint32_t a, uint32_t b)
{
    int count = 0;
    uint32_t strip = a;
    do {
        for (uint32_t i = j->first_neighbour[strip]; i < j->first_neighbour[strip + 1]; i++) {
            count += j->regions->of_strip[j->neighbours[i]] == b;
        }
        strip = j->regions->next[strip];
    } while (strip != a);
    return count;
}

static void join(cb_regions *regions, uint32_t kept, uint32_t absorbed)
{
    uint32_t strip = absorbed;
    do {
        regions->of_strip[strip] = kept;
        strip = regions->next[strip];
    } while (strip != absorbed);
    const uint32_t after_kept = regions->next[kept];
    regions->next[kept] = regions->next[absorbed];
    regions->next[absorbed] = after_kept;
}

// Long cuts make slivers, so they go first. Regions that meet twice would close round a hole.
static void join_across_cuts(const joiner *j)
{
    cb_regions *regions = j->regions;
    for (size_t i = 0; i < j->cuts.count; i++) {
        const uint32_t a = regions->of_strip[j->cuts.items[i].a];
        const uint32_t b = regions->of_strip[j->cuts.items[i].b];
        if (a != b && strip_count(regions, a) + strip_count(regions, b) <= MOST_STRIPS &&
            cuts_between(j, a, b) == 1) {
            join(regions, CB_MIN(a, b), CB_MAX(a, b));
        }
    }
}

bool cb_regions_find(const cb_strips *strips, cb_regions *regions)
{
    *regions = (cb_regions){strips, cb_allocate(NULL, strips->strips.count, sizeof(uint32_t)),
                            cb_allocate(NULL, strips->strips.count, sizeof(uint32_t))};
    joiner j = {.regions = regions};
    const bool ok = regions->of_strip && regions->next && drop_scraps(regions) && list_cuts(&j) &&
                    list_neighbours(&j);
    if (ok) {
        join_across_cuts(&j);
    }
    free(j.cuts.items);
    free(j.first_neighbour);
    free(j.neighbours);
    return ok;
}

void cb_regions_free(cb_regions *regions)
{
    free(regions->of_strip);
    free(regions->next);
    *regions = (cb_regions){0};
}

void cb_region_dissolve(cb_regions *regions, uint32_t region)
{
    uint32_t strip = region;
    do {
        const uint32_t next = regions->next[strip];
        regions->of_strip[strip] = regions->next[strip] = strip;
        strip = next;
    } while (strip != region);
}
