// Each connected part of the graph has its own landmarks: its outermost posts in eight directions.
// One search for each direction measures all the parts at once.
#include "runtime/ground/route/landmarks.h"

#include "base/sets.h"
#include "runtime/ground/route/joints.h"
#include "runtime/ground/route/post_heap.h"

// A smaller part is searched quickly enough without. A larger graph would take too long to survey
// while its world is being opened.
enum { LEAST_POSTS = 256, MOST_POSTS = 1 << 16 };

static const cb_flat directions[CB_LANDMARKS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                 {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

typedef struct survey {
    const cb_route_graph *network;
    float table_unit; // In cells.
    cb_joints joints;
    uint32_t *parts;     // By cluster: the first cluster of its part.
    uint32_t *sizes;     // By such a cluster: the posts in its part.
    uint32_t *outermost; // The same.
    float *distances;    // By post.
    cb_post_heap heap;
} survey;

// False if none is large enough.
static bool find_parts(survey *s)
{
    const cb_route_graph *network = s->network;
    cb_sets_reset(s->parts, network->cluster_count);
    for (uint32_t post = 0; post < network->post_count; post++) {
        for (uint32_t i = s->joints.firsts[post]; i < s->joints.firsts[post + 1]; i++) {
            cb_sets_join(s->parts, network->posts[post].cluster,
                         network->posts[s->joints.items[i].to].cluster);
        }
    }
    bool any = false;
    for (uint32_t i = 0; i < network->cluster_count; i++) {
        s->parts[i] = cb_sets_find(s->parts, i);
        s->sizes[s->parts[i]] += network->clusters[i].post_count;
        any = any || s->sizes[s->parts[i]] >= LEAST_POSTS;
    }
    return any;
}

static void enter(survey *s, uint32_t post, float distance)
{
    if (distance < s->distances[post]) {
        s->distances[post] = distance;
        cb_post_heap_push(&s->heap, (cb_post_entry){distance, post});
    }
}

static void leave(survey *s, uint32_t post)
{
    for (uint32_t i = s->joints.firsts[post]; i < s->joints.firsts[post + 1]; i++) {
        enter(s, s->joints.items[i].to, s->distances[post] + s->joints.items[i].length);
    }
}

// As in the search for a course, a post that a row improves is left at once. A cluster without a
// table is crossed for nothing.
static void cross(survey *s, uint32_t from)
{
    const cb_cluster *cluster = &s->network->clusters[s->network->posts[from].cluster];
    const uint32_t first = cluster->first_post;
    uint16_t spare[CB_MAX_TABLED_POSTS];
    const uint16_t *row = cluster->post_count <= CB_MAX_TABLED_POSTS
                              ? cb_cluster_row(s->network, cluster, from - first, spare)
                              : NULL;
    const float base = s->distances[from];
    leave(s, from);
    for (uint32_t i = 0; i < cluster->post_count; i++) {
        const float distance = row ? base + s->table_unit * (float)row[i] : base;
        if (distance < s->distances[first + i]) {
            s->distances[first + i] = distance;
            leave(s, first + i);
        }
    }
}

// Returns the greatest distance. The posts of small parts keep a distance of zero.
static float measure(survey *s, cb_flat direction)
{
    const cb_route_graph *network = s->network;
    for (uint32_t i = 0; i < network->cluster_count; i++) {
        s->outermost[i] = network->clusters[i].first_post;
    }
    for (uint32_t i = 0; i < network->post_count; i++) {
        const cb_post *post = &network->posts[i];
        const uint32_t part = s->parts[post->cluster];
        const cb_flat past = cb_flat_sub(post->at, network->posts[s->outermost[part]].at);
        s->outermost[part] = cb_flat_dot(past, direction) > 0 ? i : s->outermost[part];
        s->distances[i] = s->sizes[part] >= LEAST_POSTS ? INFINITY : 0;
    }
    for (uint32_t i = 0; i < network->cluster_count; i++) {
        if (s->sizes[i] >= LEAST_POSTS) {
            enter(s, s->outermost[i], 0);
        }
    }
    float greatest = 0;
    while (s->heap.count > 0) {
        greatest = s->heap.entries[1].estimate; // Stale if a row has improved the post since.
        const uint32_t post = cb_post_heap_pop(&s->heap);
        if (s->distances[post] == greatest) {
            cross(s, post);
        }
    }
    return greatest;
}

// Holding a range within bounds only weakens what it proves.
static int16_t to_range(float units)
{
    return (int16_t)CB_CLAMP(units, 0, (float)INT16_MAX);
}

static void measure_all(survey *s, cb_landmarks *landmarks)
{
    for (int k = 0; k < CB_LANDMARKS; k++) {
        const float greatest = measure(s, directions[k]);
        if (k == 0) { // No two posts of a part are more than about twice as far apart.
            landmarks->unit = 2 * (greatest + 1) / INT16_MAX;
        }
        for (uint32_t i = 0; i < s->network->post_count; i++) {
            landmarks->ranges[i].to[k] = to_range(s->distances[i] / landmarks->unit);
        }
    }
}

static bool survey_parts(survey *s, const cb_allocator *allocator, cb_landmarks *landmarks)
{
    const cb_route_graph *network = s->network;
    s->parts = cb_allocate(allocator, network->cluster_count, sizeof *s->parts);
    s->sizes = cb_allocate(allocator, network->cluster_count, sizeof *s->sizes);
    s->outermost = cb_allocate(allocator, network->cluster_count, sizeof *s->outermost);
    s->distances = cb_allocate(allocator, network->post_count, sizeof *s->distances);
    if (!s->parts || !s->sizes || !s->outermost || !s->distances ||
        !cb_post_heap_create(allocator, network->post_count, &s->heap)) {
        return false;
    }
    if (!find_parts(s)) {
        return true;
    }
    landmarks->ranges = cb_allocate(allocator, network->post_count, sizeof *landmarks->ranges);
    if (landmarks->ranges) {
        measure_all(s, landmarks);
    }
    return landmarks->ranges != NULL;
}

bool cb_landmarks_survey(const cb_ground *ground, cb_landmarks *landmarks)
{
    const cb_allocator *allocator = ground->allocator;
    survey s = {.network = &ground->network,
                .table_unit = (float)ground->settings.tile_cells / CB_DISTANCE_STEPS};
    *landmarks = (cb_landmarks){0};
    if (s.network->post_count < LEAST_POSTS || s.network->post_count > MOST_POSTS) {
        return true;
    }
    const cb_status status = cb_joints_find(ground, &s.joints);
    const bool done =
        status == CB_OK ? survey_parts(&s, allocator, landmarks) : status == CB_OUT_OF_BUDGET;
    void *const blocks[] = {s.parts, s.sizes, s.outermost, s.distances};
    for (size_t i = 0; i < CB_COUNT_OF(blocks); i++) {
        cb_release(allocator, blocks[i]);
    }
    cb_post_heap_free(allocator, &s.heap);
    cb_joints_free(allocator, &s.joints);
    return done;
}

cb_bearings cb_landmarks_locate(const cb_landmarks *landmarks, uint32_t first_post, uint32_t count,
                                const float *onward)
{
    cb_bearings goal;
    for (int k = 0; k < CB_LANDMARKS; k++) {
        float beyond = INFINITY, within = 0;
        for (uint32_t i = 0; i < count; i++) {
            const float range = landmarks->ranges[first_post + i].to[k];
            beyond = CB_MIN(beyond, range + onward[i] / landmarks->unit);
            within = CB_MAX(within, range - onward[i] / landmarks->unit);
        }
        goal.beyond.to[k] = to_range(beyond);
        goal.within.to[k] = to_range(ceilf(within));
    }
    return goal;
}
