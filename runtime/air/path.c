#include "runtime/air/path.h"

#include "base/def.h"
#include "base/memory.h"
#include "runtime/air/airways.h"
#include "runtime/air/ways/ends.h"
#include "runtime/air/ways/tighten.h"
#include "runtime/air/ways/zone_list.h"

#include <string.h>

// A path may have one point for this many nodes of the budget.
enum { NODES_PER_POINT = 2, LEAST_POINTS = 16 };

typedef enum stage { IDLE, BEGUN, SEARCHING, TIGHTENING, LISTING, DONE } stage;

struct cb_air_search {
    stage stage;
    cb_status answer; // Once it is done.
    uint32_t media;
    cb_vec3 from, to;
    cb_air_ends ends;
    uint64_t world_epoch; // When it started.
    uint64_t ways_epoch;  // When it last ran.
    cb_way_search graph;
    cb_tightener path;
    cb_air_zone_list zones;
};

cb_air_search *cb_air_search_create(const cb_air *air, uint32_t max_nodes)
{
    cb_air_search *self = cb_allocate(air->allocator, 1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->path.capacity = LEAST_POINTS + max_nodes / NODES_PER_POINT;
    self->path.points = cb_allocate_raw(air->allocator, self->path.capacity, sizeof(cb_vec3));
    self->path.next = cb_allocate_raw(air->allocator, self->path.capacity, sizeof(cb_vec3));
    if (!self->path.points || !self->path.next || !cb_zone_list_create(&self->zones, air) ||
        !cb_way_search_create(&self->graph, air->allocator, max_nodes)) {
        cb_air_search_destroy(air, self);
        return NULL;
    }
    return self;
}

void cb_air_search_destroy(const cb_air *air, cb_air_search *search)
{
    if (search) {
        cb_way_search_free(&search->graph, air->allocator);
        cb_zone_list_free(&search->zones, air);
        cb_release(air->allocator, search->path.points);
        cb_release(air->allocator, search->path.next);
        cb_release(air->allocator, search);
    }
}

void cb_air_search_inherit(cb_air_search *search, const cb_air_search *old)
{
    search->stage = old->stage == IDLE ? IDLE : BEGUN;
    search->media = old->media;
    search->from = old->from;
    search->to = old->to;
}

static void finish(cb_air_search *self, cb_status answer)
{
    self->stage = DONE;
    self->answer = answer;
}

// Returns the number of points, which are in metres if they fit.
static size_t trace(const cb_air_query *query, cb_vec3 *points, size_t capacity)
{
    const cb_air_search *self = query->search;
    const size_t count = cb_way_search_trace(&self->graph, points, capacity);
    if (count > 0 && count <= capacity) {
        for (size_t i = 0; i < count; i++) {
            points[i] = cb_scale(points[i], query->air->voxel_m);
        }
        points[0] = self->ends.points[0];
        points[count - 1] = self->ends.points[1];
    }
    return count;
}

static void list_zones(const cb_air_query *query)
{
    cb_air_search *self = query->search;
    if (self->ends.absent[0]) {
        cb_zone_list_add_near(&self->zones, query->air, self->from, query->snap_m);
    }
    // No path is being tightened, so its buffer is free.
    const size_t count = trace(query, self->path.points, self->path.capacity);
    for (size_t i = 1; i < count && count <= self->path.capacity; i += 2) {
        cb_zone_list_add_along(&self->zones, query->air, self->path.points[i - 1],
                               self->path.points[i]);
    }
    if (self->ends.absent[1]) {
        cb_zone_list_add_near(&self->zones, query->air, self->to, query->snap_m);
    }
    finish(self, CB_NOT_LOADED);
}

// A* fills the space between its start and an obstacle before it goes round. So it starts from the
// end that has less of that space.
static void set_out(const cb_air_query *query)
{
    cb_air_search *self = query->search;
    const cb_air *air = query->air;
    const cb_air_ends *ends = &self->ends;
    const cb_vec3 from = ends->points[0], to = ends->points[1];
    const double ahead = cb_air_look_along(air, ends->sieve, from, to);
    if (ahead > 1 && cb_air_is_clear(air, ends->sieve, from, to)) {
        memcpy(self->path.points, ends->points, sizeof ends->points);
        self->path.count = 2;
        finish(self, CB_OK);
        return;
    }
    const bool backwards = cb_air_look_along(air, ends->sieve, to, from) < ahead;
    cb_way_search_begin(&self->graph, air->airways->bounds, ends->leaves, CB_SURELY, backwards);
    self->stage = SEARCHING;
}

static void start(const cb_air_query *query)
{
    cb_air_search *self = query->search;
    const cb_air *air = query->air;
    cb_air_ends *ends = &self->ends;
    cb_way_search_clear(&self->graph);
    cb_zone_list_clear(&self->zones);
    self->world_epoch = air->epoch;
    const cb_status status = cb_air_find_ends(query, self->media, self->from, self->to, ends);
    if (status == CB_OK) {
        set_out(query);
    } else if (status == CB_NOT_LOADED && ends->perhaps_joined) {
        cb_way_search_begin(&self->graph, air->airways->bounds, ends->leaves, CB_PERHAPS, false);
        self->stage = LISTING;
    } else if (status == CB_NOT_LOADED) {
        list_zones(query);
    } else {
        finish(self, status);
    }
}

static void search(const cb_air_query *query, int64_t *work)
{
    cb_air_search *self = query->search;
    const cb_status status = cb_way_search_run(&self->graph, work);
    if (status == CB_PENDING) {
        return;
    }
    if (self->stage == LISTING && status != CB_OK && !self->graph.full && !self->ends.absent[0] &&
        !self->ends.absent[1]) {
        finish(self, CB_UNREACHABLE); // Two large spaces shared a label.
    } else if (self->stage == LISTING) {
        list_zones(query);
    } else if (status != CB_OK && self->world_epoch != query->air->epoch) {
        self->stage = BEGUN; // An update may have closed the way where it had yet to look.
    } else {
        const size_t count = trace(query, self->path.points, self->path.capacity);
        if (status != CB_OK || count > self->path.capacity) {
            finish(self, CB_OUT_OF_BUDGET);
            return;
        }
        cb_tighten_begin(&self->path, query->air, self->ends.sieve, count, false);
        self->stage = TIGHTENING;
    }
}

static void tighten(const cb_air_query *query, int64_t *work)
{
    cb_air_search *self = query->search;
    const cb_tightness result = cb_tighten_run(&self->path, work);
    if (result == CB_PATH_TIGHT) {
        finish(self, CB_OK);
    } else if (result == CB_PATH_GRAZES) {
        const size_t count = trace(query, self->path.points, self->path.capacity);
        cb_tighten_begin(&self->path, query->air, self->ends.sieve, count, true);
    }
}

// Whether what the search has done so far is still good.
static bool is_current(const cb_air_query *query)
{
    const cb_air_search *self = query->search;
    if (self->stage != SEARCHING && self->stage != TIGHTENING) {
        return self->world_epoch == query->air->epoch;
    }
    cb_cell_range around = self->graph.seen;
    for (int i = 0; i < 3; i++) {
        around.min[i]--;
        around.max[i]++;
    }
    return cb_ways_are_unchanged(self->ends.ways, self->ways_epoch, around);
}

static void run(const cb_air_query *query, int64_t work)
{
    cb_air_search *self = query->search;
    if (!is_current(query)) {
        self->stage = BEGUN;
    }
    while (work > 0 && self->stage != DONE) {
        if (self->stage == BEGUN) {
            start(query);
            work--;
        } else if (self->stage != TIGHTENING) {
            search(query, &work);
        } else {
            tighten(query, &work);
        }
    }
    self->ways_epoch = self->ends.ways ? self->ends.ways->epoch : 0;
}

static cb_status hand_over(cb_air_search *self, cb_air_path *path)
{
    if (self->answer == CB_NOT_LOADED) {
        path->zone_count = self->zones.count;
        for (uint32_t i = 0; i < path->zone_count && i < path->zone_capacity; i++) {
            path->zones[i] = self->zones.tiles[i]->zone;
        }
    } else if (self->answer == CB_OK) {
        path->count = (uint32_t)self->path.count;
        if (path->count > path->capacity) {
            return CB_ERR_NO_ROOM;
        }
        memcpy(path->points, self->path.points, path->count * sizeof *path->points);
        for (uint32_t i = 1; i < path->count; i++) {
            path->length_m += cb_distance(path->points[i - 1], path->points[i]);
        }
    }
    self->stage = IDLE;
    return self->answer;
}

static cb_status continue_path(cb_air_query *query, int64_t work, cb_air_path *path)
{
    cb_air_path ours;
    if (!query || !path || query->search->stage == IDLE ||
        cb_def_read(&ours, sizeof ours, path, "cb_air_path", NULL) != CB_OK ||
        (ours.capacity && !ours.points) || (ours.zone_capacity && !ours.zones)) {
        return CB_ERR_ARGUMENT;
    }
    ours.count = ours.zone_count = 0;
    ours.length_m = 0;
    run(query, work);
    const cb_status status =
        query->search->stage == DONE ? hand_over(query->search, &ours) : CB_PENDING;
    cb_def_write(path, &ours, sizeof ours);
    return status;
}

static bool can_ask(const cb_air_query *query, uint32_t media, cb_vec3 from, cb_vec3 to)
{
    return query && !(media & ~query->media) && cb_point_is_sane(from) && cb_point_is_sane(to);
}

static cb_status begin_path(cb_air_query *query, uint32_t media, cb_vec3 from, cb_vec3 to)
{
    if (!can_ask(query, media, from, to)) {
        return CB_ERR_ARGUMENT;
    }
    cb_air_search *self = query->search;
    self->stage = BEGUN;
    self->media = media;
    self->from = from;
    self->to = to;
    return CB_OK;
}

static cb_status find_path(cb_air_query *query, uint32_t media, cb_vec3 from, cb_vec3 to,
                           cb_air_path *path)
{
    const cb_status status = begin_path(query, media, from, to);
    return status == CB_OK ? continue_path(query, INT64_MAX, path) : status;
}

static cb_status can_reach(const cb_air_query *query, uint32_t media, cb_vec3 from, cb_vec3 to)
{
    cb_air_ends ends;
    return can_ask(query, media, from, to) ? cb_air_find_ends(query, media, from, to, &ends)
                                           : CB_ERR_ARGUMENT;
}

cb_status cb_air_begin_path(cb_air_query *query, cb_vec3 from, cb_vec3 to)
{
    return begin_path(query, 0, from, to);
}

cb_status cb_air_continue_path(cb_air_query *query, uint32_t work, cb_air_path *path)
{
    return continue_path(query, CB_MAX(work, 1), path);
}

cb_status cb_air_find_path(cb_air_query *query, cb_vec3 from, cb_vec3 to, cb_air_path *path)
{
    return find_path(query, 0, from, to, path);
}

cb_status cb_air_find_path_in(cb_air_query *query, bool water, cb_vec3 from, cb_vec3 to,
                              cb_air_path *path)
{
    return find_path(query, water ? CB_MEDIUM_WATER : CB_MEDIUM_AIR, from, to, path);
}

cb_status cb_air_can_reach(cb_air_query *query, cb_vec3 from, cb_vec3 to)
{
    return can_reach(query, 0, from, to);
}

cb_status cb_air_can_reach_in(cb_air_query *query, bool water, cb_vec3 from, cb_vec3 to)
{
    return can_reach(query, water ? CB_MEDIUM_WATER : CB_MEDIUM_AIR, from, to);
}

size_t cb_air_expanded_nodes(const cb_air_query *query, cb_box *boxes, size_t capacity)
{
    const cb_way_search *graph = &query->search->graph;
    const double voxel_m = query->air->voxel_m;
    size_t count = 0;
    for (int32_t i = 0; i < graph->node_count; i++) {
        const cb_way_node *node = &graph->nodes[i];
        if (node->place != CB_WAY_EXPANDED || node->key % 4 != CB_WAY_LEAF) {
            continue;
        }
        if (count < capacity) {
            const cb_box box = cb_way_node_box(graph, node);
            boxes[count] = (cb_box){cb_scale(box.min, voxel_m), cb_scale(box.max, voxel_m)};
        }
        count++;
    }
    return count;
}

size_t cb_air_raw_path(const cb_air_query *query, cb_vec3 *points, size_t capacity)
{
    const cb_air_search *self = query->search;
    if (self->answer != CB_OK || !self->ends.ways) {
        return 0;
    }
    if (self->graph.node_count == 0 && capacity >= 2) {
        memcpy(points, self->ends.points, sizeof self->ends.points);
    }
    return self->graph.node_count ? trace(query, points, capacity) : 2;
}
