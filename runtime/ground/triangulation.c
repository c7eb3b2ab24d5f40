// Points go in one at a time with Lawson's flips, and edges are forced as by Sloan (1993).
#include "runtime/ground/triangulation.h"

#include <string.h>

#define NONE UINT32_MAX

static uint32_t next(const cb_triangulation *mesh, uint32_t edge)
{
    return mesh->edges[edge].next;
}

static uint32_t previous(const cb_triangulation *mesh, uint32_t edge)
{
    return mesh->edges[edge].previous;
}

static cb_flat apex(const cb_triangulation *mesh, uint32_t edge)
{
    return cb_edge_start(mesh, previous(mesh, edge));
}

static double side_of(const cb_triangulation *mesh, uint32_t edge, cb_flat point)
{
    return cb_flat_side(cb_edge_start(mesh, edge), cb_edge_start(mesh, edge ^ 1), point);
}

static void chain(cb_triangulation *mesh, uint32_t first, uint32_t second)
{
    mesh->edges[first].next = second;
    mesh->edges[second].previous = first;
}

static uint32_t add_edge(cb_triangulation *mesh)
{
    mesh->edge_count += 2;
    return mesh->edge_count - 2;
}

static void set_ends(cb_triangulation *mesh, uint32_t edge, uint32_t from, uint32_t to)
{
    mesh->edges[edge] = (cb_half_edge){.from = from};
    mesh->edges[edge ^ 1] = (cb_half_edge){.from = to};
    mesh->leaving[from] = edge;
    mesh->leaving[to] = edge ^ 1;
}

// Lays `edge` across a face, from the start of one of its edges to the start of another.
static uint32_t divide(cb_triangulation *mesh, uint32_t edge, uint32_t a, uint32_t b)
{
    set_ends(mesh, edge, mesh->edges[a].from, mesh->edges[b].from);
    chain(mesh, previous(mesh, a), edge);
    chain(mesh, previous(mesh, b), edge ^ 1);
    chain(mesh, edge, b);
    chain(mesh, edge ^ 1, a);
    return edge;
}

// Divides a face into triangles around the start of one of its edges.
static void fan_out(cb_triangulation *mesh, uint32_t edge)
{
    while (next(mesh, next(mesh, edge)) != previous(mesh, edge)) {
        edge = divide(mesh, add_edge(mesh), edge, next(mesh, next(mesh, edge)));
    }
}

void cb_triangulation_dissolve(cb_triangulation *mesh, uint32_t edge)
{
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t onward = next(mesh, edge ^ i ^ 1);
        mesh->leaving[mesh->edges[onward].from] = onward;
        chain(mesh, previous(mesh, edge ^ i), onward);
    }
}

static bool can_flip(const cb_triangulation *mesh, uint32_t edge)
{
    if (mesh->edges[edge].outside || mesh->edges[edge ^ 1].outside) {
        return false;
    }
    const cb_flat left = apex(mesh, edge), right = apex(mesh, edge ^ 1);
    return cb_flat_side(right, left, cb_edge_start(mesh, edge)) > 0 &&
           cb_flat_side(right, left, cb_edge_start(mesh, edge ^ 1)) < 0;
}

static void flip(cb_triangulation *mesh, uint32_t edge)
{
    const uint32_t a = previous(mesh, edge), b = previous(mesh, edge ^ 1);
    cb_triangulation_dissolve(mesh, edge);
    divide(mesh, edge, a, b);
}

// This one test is rounded, and it decides only how well shaped the triangles are.
static bool is_better_flipped(const cb_triangulation *mesh, uint32_t edge)
{
    const cb_flat beyond = apex(mesh, edge ^ 1);
    const cb_flat a = cb_flat_sub(cb_edge_start(mesh, edge), beyond);
    const cb_flat b = cb_flat_sub(cb_edge_start(mesh, edge ^ 1), beyond);
    const cb_flat c = cb_flat_sub(apex(mesh, edge), beyond);
    return cb_flat_dot(a, a) * cb_flat_cross(b, c) + cb_flat_dot(b, b) * cb_flat_cross(c, a) +
               cb_flat_dot(c, c) * cb_flat_cross(a, b) >
           0;
}

// Each flip gives the point another edge, so this ends.
static void improve_around(cb_triangulation *mesh, uint32_t point)
{
    const uint32_t first = mesh->leaving[point];
    uint32_t edge = first;
    do {
        while (can_flip(mesh, next(mesh, edge)) && is_better_flipped(mesh, next(mesh, edge))) {
            flip(mesh, next(mesh, edge));
        }
        edge = previous(mesh, edge) ^ 1;
    } while (edge != first);
}

// The edge of a triangle that has the point to its right, or else on it, or else any.
static uint32_t facing_edge(const cb_triangulation *mesh, uint32_t edge, cb_flat point)
{
    uint32_t found = edge;
    for (int i = 0; i < 3; i++, edge = next(mesh, edge)) {
        const double side = side_of(mesh, edge, point);
        if (side < 0) {
            return edge;
        }
        found = side == 0 ? edge : found;
    }
    return found;
}

// An edge of the triangle that holds the point: the one that it lies on, if any. A walk may go
// round in a ring, so after enough steps every triangle is tried in turn.
static uint32_t locate(const cb_triangulation *mesh, uint32_t edge, cb_flat point)
{
    for (uint32_t step = 0;; step++) {
        edge = facing_edge(mesh, mesh->edges[edge].outside ? edge ^ 1 : edge, point);
        if (side_of(mesh, edge, point) >= 0) {
            return edge;
        }
        edge = step < mesh->edge_count ? edge ^ 1 : step - mesh->edge_count;
    }
}

static void split_outline(cb_triangulation *mesh, uint32_t edge, uint32_t point)
{
    const uint32_t rest = add_edge(mesh);
    set_ends(mesh, rest, point, mesh->edges[edge ^ 1].from);
    mesh->edges[rest ^ 1].outside = true;
    mesh->edges[edge ^ 1].from = point;
    chain(mesh, rest, next(mesh, edge));
    chain(mesh, edge, rest);
    chain(mesh, previous(mesh, edge ^ 1), rest ^ 1);
    chain(mesh, rest ^ 1, edge ^ 1);
    fan_out(mesh, rest);
}

static void insert(cb_triangulation *mesh, uint32_t edge, uint32_t point)
{
    const bool on_edge = side_of(mesh, edge, mesh->points[point]) == 0;
    if (on_edge && mesh->edges[edge ^ 1].outside) {
        split_outline(mesh, edge, point);
        return;
    }
    const uint32_t corner = next(mesh, edge), spoke = on_edge ? edge : add_edge(mesh);
    if (on_edge) {
        cb_triangulation_dissolve(mesh, edge);
    }
    set_ends(mesh, spoke, point, mesh->edges[corner].from);
    chain(mesh, previous(mesh, corner), spoke ^ 1);
    chain(mesh, spoke ^ 1, spoke);
    chain(mesh, spoke, corner);
    fan_out(mesh, spoke);
}

bool cb_triangulate(cb_arena *arena, const cb_flats *points, const uint32_t *outline,
                    uint32_t outline_count, cb_triangulation *mesh)
{
    *mesh =
        (cb_triangulation){.points = points->items,
                           .edges = cb_arena_take(arena, points->count, 6 * sizeof *mesh->edges),
                           .leaving = cb_arena_take(arena, points->count, sizeof *mesh->leaving),
                           .queue = cb_arena_take(arena, points->count, 3 * sizeof *mesh->queue)};
    if (!mesh->edges || !mesh->leaving || !mesh->queue) {
        return false;
    }
    memset(mesh->leaving, 0xFF, points->count * sizeof *mesh->leaving);
    for (uint32_t i = 0; i < outline_count; i++) {
        set_ends(mesh, add_edge(mesh), outline[i], outline[(i + 1) % outline_count]);
        mesh->edges[2 * i + 1].outside = true;
    }
    for (uint32_t i = 0; i < outline_count; i++) {
        const uint32_t onward = 2 * ((i + 1) % outline_count);
        chain(mesh, 2 * i, onward);
        chain(mesh, onward + 1, 2 * i + 1);
    }
    fan_out(mesh, 0);
    for (uint32_t i = 0, close = 0; i < points->count; i++) {
        if (mesh->leaving[i] == NONE) {
            insert(mesh, locate(mesh, close, points->items[i]), i);
            improve_around(mesh, i);
        }
        close = mesh->leaving[i];
    }
    return true;
}

// Queues the edges that the line crosses, as far as the first point that is on it. Returns that.
static uint32_t queue_crossed(cb_triangulation *mesh, uint32_t from, cb_flat b, uint32_t *count)
{
    const cb_flat a = mesh->points[from];
    uint32_t edge = mesh->leaving[from];
    for (;; edge = previous(mesh, edge) ^ 1) {
        const cb_flat end = cb_edge_start(mesh, edge ^ 1);
        const double side = cb_flat_side(a, b, end);
        if (side == 0 && cb_flat_dot(cb_flat_sub(end, a), cb_flat_sub(b, a)) > 0) {
            return mesh->edges[edge ^ 1].from;
        }
        if (side < 0 && !mesh->edges[edge].outside && cb_flat_side(a, b, apex(mesh, edge)) > 0) {
            break;
        }
    }
    for (edge = next(mesh, edge);;) {
        mesh->queue[(*count)++] = edge;
        const double side = cb_flat_side(a, b, apex(mesh, edge ^ 1));
        if (side == 0) {
            return mesh->edges[previous(mesh, edge ^ 1)].from;
        }
        edge = side > 0 ? next(mesh, edge ^ 1) : previous(mesh, edge ^ 1);
    }
}

void cb_triangulation_force(cb_triangulation *mesh, uint32_t from, uint32_t to)
{
    const cb_flat a = mesh->points[from], b = mesh->points[to];
    while (from != to) {
        uint32_t size = 0;
        from = queue_crossed(mesh, from, b, &size);
        for (uint32_t head = 0, waiting = size; waiting > 0; head = (head + 1) % size) {
            const uint32_t edge = mesh->queue[head];
            if (can_flip(mesh, edge)) {
                flip(mesh, edge);
            }
            if (cb_flat_side(a, b, cb_edge_start(mesh, edge)) *
                    cb_flat_side(a, b, cb_edge_start(mesh, edge ^ 1)) <
                0) {
                mesh->queue[(head + waiting) % size] = edge;
            } else {
                waiting--;
            }
        }
    }
}
