// A wave crosses the polygons, roughly nearest first, and carries a funnel: the two taut strings
// from the source to the ends of the portal that it came through (Lee and Preparata, 1984). Where
// two waves have gone round an obstacle, the later one goes on only while it is clearly better.
#include "runtime/ground/route/spread.h"

#include "base/prefetch.h"

#include <string.h>

enum { MAX_VISITS = 4, BUCKETS = 1024, ROOM_A_POLYGON = 24 };

// Both in cells.
#define TOLERANCE 4.0F
#define BUCKET_WIDTH 8.0F

// A point of a string, relative to the source, which is knot zero. Parents come before children.
typedef struct knot {
    float x, z, distance;
    uint32_t parent;
    uint32_t polygon; // Of which it is a corner.
} knot;

typedef struct funnel {
    uint32_t right, left;
} funnel;

// Lists count from one.
typedef struct wave {
    const cb_portal *portal;
    funnel strings;
    const cb_polygon *from;
    uint32_t next;
} wave;

typedef struct cell {
    funnel strings; // Of the last wave that crossed it.
    uint32_t first_goal, visits;
} cell;

typedef struct spread {
    const cb_spread_task *task;
    cell *cells; // By polygon.
    knot *knots;
    wave *waves;
    uint32_t knot_count, wave_count, capacity, waiting;
    uint32_t bucket; // Counts on past the end of the ring.
    uint32_t buckets[BUCKETS];
} spread;

static float side_of(const knot *knots, const knot *end, float x, float z)
{
    const knot *start = &knots[end->parent];
    return (end->z - start->z) * (x - end->x) - (end->x - start->x) * (z - end->z);
}

// The knot that a point beyond the funnel's mouth would make.
static inline knot reach_for(const spread *s, funnel f, cb_flat at)
{
    const float x = (float)(at.x - s->task->from.at.x), z = (float)(at.z - s->task->from.at.z);
    const knot *knots = s->knots;
    while (f.left != f.right) {
        if (f.left > f.right) {
            if (side_of(knots, &knots[f.left], x, z) > 0) {
                break;
            }
            f.left = knots[f.left].parent;
        } else if (side_of(knots, &knots[f.right], x, z) < 0) {
            f.left = f.right;
        } else {
            f.right = knots[f.right].parent;
        }
    }
    const knot *last = &knots[f.left];
    const float dx = x - last->x, dz = z - last->z;
    return (knot){x, z, last->distance + sqrtf(dx * dx + dz * dz), f.left, 0};
}

static cell *cell_of(const spread *s, const cb_polygon *polygon)
{
    return &s->cells[polygon - s->task->graph->polygons];
}

static bool is_news(const spread *s, const cb_portal *portal, funnel f)
{
    const cell *c = cell_of(s, portal->to);
    if (c->visits == 0 || c->visits == MAX_VISITS) {
        return c->visits == 0;
    }
    return s->knots[f.right].distance + TOLERANCE <
               reach_for(s, c->strings, portal->right->at).distance ||
           s->knots[f.left].distance + TOLERANCE <
               reach_for(s, c->strings, portal->left->at).distance;
}

static void send(spread *s, const cb_polygon *from, const cb_portal *portal, funnel f)
{
    const float mean = (s->knots[f.right].distance + s->knots[f.left].distance) / 2;
    const uint32_t wanted = (uint32_t)CB_MIN(mean / BUCKET_WIDTH, 1e9F);
    uint32_t *bucket = &s->buckets[CB_CLAMP(wanted, s->bucket, s->bucket + BUCKETS - 1) % BUCKETS];
    CB_PREFETCH_LINE(portal->to->portals);
    s->waves[s->wave_count++] = (wave){portal, f, from, *bucket};
    *bucket = s->wave_count;
    s->waiting++;
}

static inline uint32_t knot_at(spread *s, const wave *w, const cb_vertex *vertex)
{
    if (vertex == w->portal->right || vertex == w->portal->left) {
        return vertex == w->portal->right ? w->strings.right : w->strings.left;
    }
    s->knots[s->knot_count] = reach_for(s, w->strings, vertex->at);
    s->knots[s->knot_count].polygon = (uint32_t)(w->portal->to - s->task->graph->polygons);
    return s->knot_count++;
}

static void cross(spread *s, const wave *w)
{
    const cb_polygon *polygon = w->portal->to;
    cell *c = cell_of(s, polygon);
    c->visits++;
    c->strings = w->strings;
    for (uint32_t i = c->first_goal; i != 0; i = s->task->goals[i - 1].next) {
        cb_spread_goal *goal = &s->task->goals[i - 1];
        const knot end = reach_for(s, w->strings, goal->place.at);
        if (end.distance < goal->distance) {
            goal->distance = end.distance;
            goal->last_knot = end.parent;
        }
    }
    for (const cb_portal *portal = polygon->portals; portal; portal = portal->next) {
        if (portal->to == w->from || portal->to->island != polygon->island ||
            s->knot_count + 2 > s->capacity || s->wave_count == s->capacity) {
            continue;
        }
        const uint32_t right = knot_at(s, w, portal->right);
        const funnel f = {right, knot_at(s, w, portal->left)};
        if (is_news(s, portal, f)) {
            send(s, polygon, portal, f);
        }
    }
}

size_t cb_spread_memory_size(const cb_graph *graph)
{
    return (graph->polygon_count + (size_t)1) *
           (sizeof(cell) + ROOM_A_POLYGON * (sizeof(knot) + sizeof(wave)));
}

// False if there is too little memory to begin.
static bool lay_out(spread *s)
{
    const cb_spread_task *task = s->task;
    const size_t cell_bytes = task->graph->polygon_count * sizeof(cell);
    for (uint32_t i = 0; i < task->goal_count; i++) {
        task->goals[i].distance = INFINITY;
        task->goals[i].halfway.polygon = NULL;
        task->goals[i].last_knot = 0;
    }
    if (task->memory_size < cell_bytes + sizeof(knot) + sizeof(wave)) {
        return false;
    }
    const size_t room = (task->memory_size - cell_bytes) / (sizeof(knot) + sizeof(wave));
    s->capacity = (uint32_t)CB_MIN(room, (size_t)INT32_MAX);
    s->cells = memset(task->memory, 0, cell_bytes);
    s->waves = (void *)(s->cells + task->graph->polygon_count);
    s->knots = (void *)(s->waves + s->capacity);
    s->knots[s->knot_count++] = (knot){0};
    for (uint32_t i = 0; i < task->goal_count; i++) {
        const cb_polygon *polygon = task->goals[i].place.polygon;
        if (polygon && polygon->island == task->from.polygon->island) {
            task->goals[i].next = cell_of(s, polygon)->first_goal;
            cell_of(s, polygon)->first_goal = i + 1;
        }
    }
    return true;
}

static void find_halfway(const spread *s, cb_spread_goal *goal)
{
    float least = goal->distance / 3; // A corner near an end is of no use.
    for (const knot *k = &s->knots[goal->last_knot]; k != s->knots; k = &s->knots[k->parent]) {
        const float off = fabsf(k->distance - goal->distance / 2);
        if (off < least) {
            least = off;
            const cb_flat from = s->task->from.at;
            goal->halfway = (cb_place){&s->task->graph->polygons[k->polygon],
                                       {round(from.x + k->x), round(from.z + k->z)}};
        }
    }
}

uint32_t cb_spread(const cb_spread_task *task)
{
    spread s = {.task = task};
    if (!lay_out(&s)) {
        return 0;
    }
    const cb_portal entrance = {.to = (cb_polygon *)task->from.polygon};
    cross(&s, &(wave){.portal = &entrance});
    uint32_t crossed = 1;
    for (; s.waiting > 0; s.waiting--) {
        while (s.buckets[s.bucket % BUCKETS] == 0) {
            s.bucket++;
        }
        const wave w = s.waves[s.buckets[s.bucket % BUCKETS] - 1];
        s.buckets[s.bucket % BUCKETS] = w.next;
        if (is_news(&s, w.portal, w.strings)) {
            cross(&s, &w);
            crossed++;
        }
    }
    for (uint32_t i = 0; i < task->goal_count; i++) {
        find_halfway(&s, &task->goals[i]);
    }
    return crossed;
}
