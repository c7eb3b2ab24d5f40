// Ear clipping (Meisters, 1975), in the coordinate plane that the face most nearly lies in.
#include "builders/mesh/polygon.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/status.h"

#include <string.h>

enum { STEPS_PER_CORNER = 8192 };

typedef struct corner {
    double x, y;
    uint32_t before, after;
    bool clipped, queued;
} corner;

// A corner that is not convex. Only these can lie in the way of an ear.
typedef struct dent {
    double key;
    uint32_t corner;
} dent;

typedef struct outline {
    corner *corners;
    uint32_t count, left;
    dent *dents[2]; // Sorted by x, and by y.
    uint32_t dent_count;
    uint32_t *queue; // A ring of the corners that may have become ears.
    uint32_t queue_start, queue_length;
    uint32_t *triangles;
    double tolerance; // Of twice an area: what rounding can make of nothing.
    int64_t steps_left;
} outline;

static double turn(const corner *a, const corner *b, const corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const outline *o, uint32_t index)
{
    const corner *b = &o->corners[index];
    return turn(&o->corners[b->before], b, &o->corners[b->after]);
}

static bool coincide(const corner *a, const corner *b)
{
    return a->x == b->x && a->y == b->y;
}

// A repeated corner, or the tip of a spike with no width.
static bool is_idle(const outline *o, uint32_t index)
{
    const corner *b = &o->corners[index], *a = &o->corners[b->before], *c = &o->corners[b->after];
    return fabs(turn(a, b, c)) <= o->tolerance &&
           (b->x - a->x) * (c->x - b->x) + (b->y - a->y) * (c->y - b->y) <= 0;
}

static void flatten(outline *o, const cb_vec3 *positions, const uint32_t *corners)
{
    const cb_vec3 origin = positions[corners[0]];
    cb_vec3 normal = {0};
    for (uint32_t i = 2; i < o->count; i++) {
        normal = cb_add(
            normal, cb_triangle_normal(origin, positions[corners[i - 1]], positions[corners[i]]));
    }
    const double facing[3] = {normal.x, normal.y, normal.z};
    int axis = fabs(normal.x) > fabs(normal.y) ? 0 : 1;
    axis = fabs(normal.z) > fabs(facing[axis]) ? 2 : axis;
    double extent = 0;
    for (uint32_t i = 0; i < o->count; i++) {
        const cb_vec3 p = cb_sub(positions[corners[i]], origin);
        const double parts[3] = {p.x, p.y, p.z};
        const double x = parts[(axis + 1) % 3], y = parts[(axis + 2) % 3];
        o->corners[i] = (corner){.x = facing[axis] < 0 ? -x : x,
                                 .y = y,
                                 .before = (i + o->count - 1) % o->count,
                                 .after = (i + 1) % o->count};
        extent = fmax(extent, fmax(fabs(x), fabs(y)));
    }
    o->tolerance = 1e-15 * extent * (extent + cb_length(origin));
}

static int compare_dents(const void *left, const void *right)
{
    const dent *a = left, *b = right;
    return a->key != b->key ? CB_COMPARE(a->key, b->key) : CB_COMPARE(a->corner, b->corner);
}

static void find_dents(outline *o)
{
    o->dent_count = 0;
    for (uint32_t i = 0; i < o->count; i++) {
        if (!o->corners[i].clipped && turn_at(o, i) <= o->tolerance) {
            o->dents[0][o->dent_count] = (dent){o->corners[i].x, i};
            o->dents[1][o->dent_count++] = (dent){o->corners[i].y, i};
        }
    }
    cb_sort(o->dents[0], o->dent_count, sizeof(dent), compare_dents);
    cb_sort(o->dents[1], o->dent_count, sizeof(dent), compare_dents);
}

static const dent *first_from(const dent *dents, uint32_t count, double key)
{
    while (count > 0) {
        const uint32_t half = count / 2;
        const bool beyond = dents[half].key < key;
        dents += beyond ? half + 1 : 0;
        count = beyond ? count - half - 1 : half;
    }
    return dents;
}

// The dents from the least of three keys to the greatest.
static size_t dents_between(const outline *o, int axis, double a, double b, double c,
                            const dent **first)
{
    const double past = nextafter(CB_MAX(a, CB_MAX(b, c)), INFINITY);
    *first = first_from(o->dents[axis], o->dent_count, CB_MIN(a, CB_MIN(b, c)));
    const dent *end = first_from(o->dents[axis], o->dent_count, past);
    return end > *first ? (size_t)(end - *first) : 0;
}

static bool is_ear(outline *o, uint32_t index)
{
    const corner *b = &o->corners[index], *a = &o->corners[b->before], *c = &o->corners[b->after];
    if (turn(a, b, c) <= o->tolerance) {
        return false;
    }
    const dent *by_x, *by_y;
    const size_t in_x = dents_between(o, 0, a->x, b->x, c->x, &by_x);
    const size_t in_y = dents_between(o, 1, a->y, b->y, c->y, &by_y);
    const dent *near = in_x < in_y ? by_x : by_y;
    for (size_t i = 0; i < CB_MIN(in_x, in_y); i++) {
        const corner *p = &o->corners[near[i].corner];
        o->steps_left--;
        // The two sides of a slit share their ends, which do not block each other.
        if (!p->clipped && turn(c, a, p) >= -o->tolerance && turn(a, b, p) >= -o->tolerance &&
            turn(b, c, p) >= -o->tolerance && !coincide(p, a) && !coincide(p, b) &&
            !coincide(p, c)) {
            return false;
        }
    }
    return true;
}

static void enqueue(outline *o, uint32_t index)
{
    if (!o->corners[index].queued && !o->corners[index].clipped) {
        o->corners[index].queued = true;
        o->queue[(o->queue_start + o->queue_length++) % o->count] = index;
    }
}

static void cut_off(outline *o, uint32_t index)
{
    corner *b = &o->corners[index];
    *o->triangles++ = b->before;
    *o->triangles++ = index;
    *o->triangles++ = b->after;
    b->clipped = true;
    o->corners[b->before].after = b->after;
    o->corners[b->after].before = b->before;
    o->left--;
    enqueue(o, b->before);
    enqueue(o, b->after);
}

// Idle corners go at once, because they hide which side of their neighbours is the inside.
static void clip(outline *o, uint32_t index)
{
    while (o->left > 2) {
        cut_off(o, index);
        const corner *gone = &o->corners[index];
        index = is_idle(o, gone->before) ? gone->before : gone->after;
        if (!is_idle(o, index)) {
            return;
        }
    }
}

// Tries every corner, and again the neighbours of each one that is clipped. Unless `careful`, any
// convex corner will do.
static void clip_ears(outline *o, bool careful)
{
    if (o->count < 3) {
        return;
    }
    for (uint32_t i = 0; i < o->count; i++) {
        enqueue(o, i);
    }
    o->steps_left -= o->count;
    // Leaving a changed corner for later keeps triangles small, where a fan would make slivers.
    uint32_t changed = UINT32_MAX;
    while (o->queue_length > 0 && o->left > 2 && o->steps_left > 0) {
        const uint32_t index = o->queue[o->queue_start];
        o->queue_start = (o->queue_start + 1) % o->count;
        o->queue_length--;
        o->corners[index].queued = false;
        if (index == changed) {
            changed = UINT32_MAX;
            enqueue(o, index);
        } else if (!o->corners[index].clipped &&
                   (careful ? is_ear(o, index) : turn_at(o, index) > 0)) {
            changed = o->corners[index].after;
            clip(o, index);
        }
    }
}

static bool clip_all(outline *o)
{
    for (uint32_t i = 0; i < o->count; i++) {
        if (!o->corners[i].clipped && is_idle(o, i)) {
            clip(o, i);
        }
    }
    for (uint32_t before = 0; o->left > 2 && o->left != before && o->steps_left > 0;) {
        before = o->left;
        find_dents(o);
        o->steps_left -= 64 * (int64_t)o->dent_count;
        clip_ears(o, true);
    }
    if (o->left > 2 && o->steps_left <= 0) {
        return false;
    }
    // Only an outline that crosses itself runs out of ears. It has no right answer.
    clip_ears(o, false);
    for (uint32_t i = 0; i < o->count; i++) {
        if (!o->corners[i].clipped) {
            clip(o, i);
        }
    }
    return true;
}

// Splits from the first corner, as other tools do, unless that would turn a triangle over.
static void split_quad(const cb_vec3 *positions, const uint32_t *corners, uint32_t *triangles)
{
    static const uint32_t splits[2][6] = {{0, 1, 2, 0, 2, 3}, {1, 2, 3, 1, 3, 0}};
    const cb_vec3 a = positions[corners[0]], b = positions[corners[1]];
    const cb_vec3 c = positions[corners[2]], d = positions[corners[3]];
    const cb_vec3 normal = cb_cross(cb_sub(c, a), cb_sub(d, b));
    const double first = fmin(cb_dot(normal, cb_triangle_normal(a, b, c)),
                              cb_dot(normal, cb_triangle_normal(a, c, d)));
    const double second = fmin(cb_dot(normal, cb_triangle_normal(b, c, d)),
                               cb_dot(normal, cb_triangle_normal(b, d, a)));
    memcpy(triangles, splits[first <= 0 && second > first], sizeof splits[0]);
}

cb_status cb_polygon_triangulate(const cb_vec3 *positions, const uint32_t *corners, uint32_t count,
                                 uint32_t *triangles, cb_error *error)
{
    if (count == 3) {
        memcpy(triangles, (const uint32_t[]){0, 1, 2}, 3 * sizeof *triangles);
        return CB_OK;
    }
    if (count == 4) {
        split_quad(positions, corners, triangles);
        return CB_OK;
    }
    outline o = {.corners = cb_allocate(NULL, count, sizeof(corner)),
                 .count = count,
                 .left = count,
                 .dents = {cb_allocate(NULL, count, 2 * sizeof(dent))},
                 .queue = cb_allocate(NULL, count, sizeof(uint32_t)),
                 .triangles = triangles,
                 .steps_left = (int64_t)count * STEPS_PER_CORNER};
    cb_status status = o.corners && o.dents[0] && o.queue ? CB_OK : CB_FAIL_MEMORY(error);
    if (status == CB_OK) {
        o.dents[1] = o.dents[0] + count;
        flatten(&o, positions, corners);
        if (!clip_all(&o)) {
            status =
                CB_FAIL(error, CB_ERR_INPUT,
                        "a face of %u corners is too intricate; triangulate it on export", count);
        }
    }
    free(o.corners);
    free(o.dents[0]);
    free(o.queue);
    return status;
}
