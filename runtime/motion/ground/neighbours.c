// Who is near whom: a spatial hash, made afresh for each tick by a counting sort.
#include "base/buckets.h"
#include "runtime/motion/ground/mover.h"

#include <string.h>

#define CELL_M 3.0
#define GOLDEN_DEGREES 137.50776405

// Storeys are at least an agent's height apart, give or take the mesh's rounding.
#define HEIGHT_SHARE 0.85

static int64_t cell_of(double at_m)
{
    return (int64_t)floor(at_m / CELL_M);
}

// A row's cells take consecutive buckets, so that a search reads a few runs of memory.
static uint32_t bucket_of(const cb_crowd *crowd, int64_t column, int64_t row)
{
    const uint64_t start = (uint64_t)row * 0x9E3779B97F4A7C15U >> 32;
    return (uint32_t)(start + (uint64_t)column) & (crowd->bucket_count - 1);
}

static cb_figure figure_of(const cb_ground_mover *mover, const cb_body *body)
{
    const bool avoids =
        mover->clamped && mover->place.polygon && mover->intent.kind != CB_GROUND_ROOT_MOTION;
    return (cb_figure){.velocity = body->velocity,
                       .heading = mover->heading,
                       .target = cb_mover_target(mover),
                       .rank = mover->rank,
                       .settled = mover->at_goal || mover->crowded_out,
                       .stands = mover->at_goal || cb_dot(mover->heading, mover->heading) == 0,
                       .avoids = avoids};
}

void cb_crowd_take_figures(cb_crowd *crowd)
{
    crowd->bucket_count = cb_bucket_count(crowd->body_count);
    memset(crowd->buckets, 0, (crowd->bucket_count + 1) * sizeof *crowd->buckets);
    crowd->widest_m = 0;
    for (uint32_t i = 0; i < crowd->body_count; i++) {
        if (crowd->movers[i].present) {
            const cb_vec3 at = crowd->bodies[i].position;
            crowd->figures[i] = figure_of(&crowd->movers[i], &crowd->bodies[i]);
            crowd->buckets[bucket_of(crowd, cell_of(at.x), cell_of(at.z))]++;
            crowd->widest_m = CB_MAX(crowd->widest_m, crowd->movers[i].def.radius_m);
        }
    }
    for (uint32_t i = 0; i < crowd->bucket_count; i++) {
        crowd->buckets[i + 1] += crowd->buckets[i];
    }
    crowd->outline_count = crowd->buckets[crowd->bucket_count];
    for (uint32_t i = crowd->body_count; i-- > 0;) {
        const cb_ground_mover *mover = &crowd->movers[i];
        if (mover->present) {
            const cb_vec3 at = crowd->bodies[i].position;
            const int64_t row = cell_of(at.z);
            crowd->outlines[--crowd->buckets[bucket_of(crowd, cell_of(at.x), row)]] =
                (cb_mover_outline){at, mover->def.radius_m, mover->height_m, i, (uint32_t)row};
        }
    }
}

// Once the list is full, *within_m shrinks to the last of it.
static void consider(cb_stride *s, const cb_mover_outline *other, double *within_m)
{
    const cb_ground_mover *mover = s->mover;
    const cb_vec3 offset = cb_sub(other->position, mover->left_at);
    const double radii_m = mover->def.radius_m + other->radius_m, reach_m = *within_m + radii_m;
    const cb_flat level = cb_mover_level(mover, offset);
    if (cb_flat_dot(level, level) >= reach_m * reach_m || other->index == s->index) {
        return;
    }
    const double above_m = mover->platform ? cb_dot(offset, mover->frame.to_world.y) : offset.y;
    if (above_m >= HEIGHT_SHARE * mover->height_m || -above_m >= HEIGHT_SHARE * other->height_m) {
        return;
    }
    const double gap_m = cb_flat_length(level) - radii_m;
    s->neighbour_count += s->neighbour_count < CB_MAX_NEIGHBOURS;
    uint32_t at = s->neighbour_count - 1;
    for (; at > 0 && s->neighbours[at - 1].gap_m > gap_m; at--) {
        s->neighbours[at].gap_m = s->neighbours[at - 1].gap_m;
        s->neighbours[at].outline = s->neighbours[at - 1].outline;
    }
    s->neighbours[at].gap_m = gap_m;
    s->neighbours[at].outline = other;
    if (s->neighbour_count == CB_MAX_NEIGHBOURS) {
        *within_m = s->neighbours[CB_MAX_NEIGHBOURS - 1].gap_m;
    }
}

// Movers that stand on one spot act as if each were a hair from it, in a direction of its own.
static cb_flat parting_way(uint32_t ours, uint32_t theirs)
{
    cb_flat a, b;
    cb_sin_cos_degrees(GOLDEN_DEGREES * ours, &a.z, &a.x);
    cb_sin_cos_degrees(GOLDEN_DEGREES * theirs, &b.z, &b.x);
    return cb_flat_unit(cb_flat_sub(b, a));
}

static void describe(const cb_stride *s, cb_neighbour *n)
{
    const cb_flat offset =
        cb_mover_level(s->mover, cb_sub(n->outline->position, s->mover->left_at));
    n->figure = &s->crowd->figures[n->outline->index];
    n->distance_m = cb_flat_length(offset);
    n->towards = n->distance_m > 1e-9 ? cb_flat_scale(offset, 1 / n->distance_m)
                                      : parting_way(s->index, n->outline->index);
    n->velocity = cb_mover_level(s->mover, n->figure->velocity);
    n->heading = cb_mover_level(s->mover, n->figure->heading);
}

static void search_row(cb_stride *s, int64_t row, double *within_m)
{
    const cb_crowd *crowd = s->crowd;
    const double reach_m = *within_m + s->mover->def.radius_m + crowd->widest_m;
    const cb_vec3 at = s->mover->left_at;
    if (CB_MAX((double)row * CELL_M - at.z, at.z - (double)(row + 1) * CELL_M) > reach_m) {
        return;
    }
    const int64_t west = cell_of(at.x - reach_m);
    const int64_t east = CB_MIN(cell_of(at.x + reach_m), west + crowd->bucket_count - 1);
    for (int64_t column = west; column <= east; column++) {
        const uint32_t bucket = bucket_of(crowd, column, row);
        for (uint32_t i = crowd->buckets[bucket]; i < crowd->buckets[bucket + 1]; i++) {
            if (crowd->outlines[i].row == (uint32_t)row) {
                consider(s, &crowd->outlines[i], within_m);
            }
        }
    }
}

void cb_stride_find_neighbours(cb_stride *stride, double within_m)
{
    const cb_crowd *crowd = stride->crowd;
    const double rings = ceil((within_m + stride->mover->def.radius_m + crowd->widest_m) / CELL_M);
    stride->neighbour_count = 0;
    if (4 * rings * rings > crowd->outline_count) {
        for (uint32_t i = 0; i < crowd->outline_count; i++) {
            consider(stride, &crowd->outlines[i], &within_m);
        }
    } else {
        const int64_t home = cell_of(stride->mover->left_at.z);
        search_row(stride, home, &within_m);
        for (int64_t ring = 1; ring <= (int64_t)rings; ring++) {
            search_row(stride, home - ring, &within_m);
            search_row(stride, home + ring, &within_m);
        }
    }
    for (uint32_t i = 0; i < stride->neighbour_count; i++) {
        describe(stride, &stride->neighbours[i]);
    }
}
