#include "navgen/convex.h"

#include "base/maths.h"
#include "base/memory.h"

// An edge between two polygons, which the first of them walks from ends[0] to ends[1].
typedef struct diagonal {
    uint32_t sides[2];
    uint16_t ends[2];
    int64_t squared_length;
} diagonal;

typedef struct joiner {
    const cb_recast_point *outline;
    cb_recast_polygon *polygons;
    uint32_t count, diagonal_count;
    diagonal *diagonals; // Those that may yet be removed.
} joiner;

static int corner_count(const cb_recast_polygon *polygon)
{
    int count = 3;
    while (count < CB_RECAST_CORNERS && polygon->corners[count] != CB_RECAST_UNUSED) {
        count++;
    }
    return count;
}

// Polygons keep the outline's order, so an outline's triangles pair up like brackets: the one under
// a diagonal has its ends as lowest and highest corner. `under` lists those by their lowest.
static void list_diagonals(joiner *j, uint32_t *under)
{
    uint32_t *next = under + j->count + 2; // Both hold a triangle plus one.
    for (uint32_t i = 0; i < j->count; i++) {
        const uint16_t *c = j->polygons[i].corners;
        const uint16_t lowest = CB_MIN(c[0], CB_MIN(c[1], c[2]));
        next[i] = under[lowest];
        under[lowest] = i + 1;
    }
    for (uint32_t i = 0; i < 3 * j->count; i++) {
        const uint16_t from = j->polygons[i / 3].corners[i % 3];
        const uint16_t to = j->polygons[i / 3].corners[(i + 1) % 3];
        for (uint32_t t = to > from + 1 ? under[from] : 0; t; t = next[t - 1]) {
            const uint16_t *c = j->polygons[t - 1].corners;
            if (CB_MAX(c[0], CB_MAX(c[1], c[2])) == to && t - 1 != i / 3) {
                const int64_t x = j->outline[to].x - j->outline[from].x;
                const int64_t z = j->outline[to].z - j->outline[from].z;
                j->diagonals[j->diagonal_count++] =
                    (diagonal){{i / 3, t - 1}, {from, to}, x * x + z * z};
            }
        }
    }
}

// Longer first, and then by the polygons' places.
static bool goes_before(const diagonal *a, const diagonal *b)
{
    if (a->squared_length != b->squared_length) {
        return a->squared_length > b->squared_length;
    }
    const int order =
        CB_COMPARE(CB_MIN(a->sides[0], a->sides[1]), CB_MIN(b->sides[0], b->sides[1]));
    return order ? order < 0 : CB_MAX(a->sides[0], a->sides[1]) < CB_MAX(b->sides[0], b->sides[1]);
}

static bool bulges(const joiner *j, const uint16_t *corners, int count, int k)
{
    const cb_recast_point a = j->outline[corners[(k + count - 1) % count]];
    const cb_recast_point b = j->outline[corners[k]], c = j->outline[corners[(k + 1) % count]];
    return (int64_t)(b.z - a.z) * (c.x - a.x) > (int64_t)(b.x - a.x) * (c.z - a.z);
}

// False if the polygon would have too many corners, or would not bulge at both of the ends.
static bool unite(const joiner *j, const diagonal *d, cb_recast_polygon *united)
{
    const int first = d->sides[1] < d->sides[0];
    int count = 0, seam = 0;
    for (int i = 0; i < 2; i++) {
        const cb_recast_polygon *part = &j->polygons[d->sides[first ^ i]];
        const int size = corner_count(part);
        if (count + size - 1 > CB_RECAST_CORNERS) {
            return false;
        }
        int start = 0;
        while (part->corners[start] != d->ends[1 ^ first ^ i]) {
            start++;
        }
        seam = count;
        for (int k = 0; k + 1 < size; k++) {
            united->corners[count++] = part->corners[(start + k) % size];
        }
    }
    for (int k = count; k < CB_RECAST_CORNERS; k++) {
        united->corners[k] = CB_RECAST_UNUSED;
    }
    return bulges(j, united->corners, count, 0) && bulges(j, united->corners, count, seam);
}

// The united polygon takes the earlier place, and the last polygon takes the later.
static void replace(joiner *j, const diagonal *d, const cb_recast_polygon *united)
{
    const uint32_t kept = CB_MIN(d->sides[0], d->sides[1]), gone = CB_MAX(d->sides[0], d->sides[1]);
    j->polygons[kept] = *united;
    j->polygons[gone] = j->polygons[--j->count];
    for (uint32_t i = 0; i < 2 * j->diagonal_count; i++) {
        uint32_t *side = &j->diagonals[i / 2].sides[i % 2];
        *side = *side == gone ? kept : *side == j->count ? gone : *side;
    }
}

// Joining only adds corners and widens angles, so a diagonal that must stay does so for good.
static void join_all(joiner *j)
{
    while (j->diagonal_count > 0) {
        diagonal *best = j->diagonals;
        for (uint32_t i = 1; i < j->diagonal_count; i++) {
            best = goes_before(&j->diagonals[i], best) ? &j->diagonals[i] : best;
        }
        const diagonal taken = *best;
        *best = j->diagonals[--j->diagonal_count];
        cb_recast_polygon united;
        if (unite(j, &taken, &united)) {
            replace(j, &taken, &united);
        }
    }
}

bool cb_convex_join(const cb_recast_point *outline, cb_recast_polygon *polygons, uint32_t *count)
{
    joiner j = {outline, polygons, *count,
                .diagonals = cb_allocate_raw(NULL, *count, sizeof(diagonal))};
    uint32_t *under = cb_allocate(NULL, 2 * (size_t)*count + 2, sizeof *under);
    const bool ok = j.diagonals && under;
    if (ok) {
        list_diagonals(&j, under);
        join_all(&j);
        *count = j.count;
    }
    free(j.diagonals);
    free(under);
    return ok;
}
