#include "builders/light/wall_pieces.h"

#include "base/sets.h"
#include "builders/art/deviation.h"

#include <meshoptimizer.h>
#include <string.h>

// A piece is thin if it is narrower than this along two axes.
#define THIN_M 0.75

#define TOUCH_M 0.02

// How deep a piece may be sunk in what it stands on.
#define FOOTING_M 0.25

// Thin pieces that together could cover this much are kept.
#define WALL_M2 3

// A street lamp goes in three: its head, its arm and its pole.
#define PEEL_COUNT 4

// No wall of this many triangles or fewer is worth simplifying.
#define PLAIN_TRIANGLES 16

// How far a simplified piece may stray. It must stay below the lift of a lookup on a surface.
#define MAX_ERROR_M 0.02

typedef struct piece {
    cb_box bounds;
    uint32_t first, count; // Its walls, once they are grouped.
    bool thin, gone;
    // For the first piece of a group.
    double cover_m2;
    uint32_t support; // A piece that it touches, from 1.
    bool stands, held;
} piece;

typedef struct contact {
    uint32_t thin, other;
} contact;

typedef struct reducer {
    cb_wall_mesh *walls;
    uint32_t *owners; // By point.
    piece *pieces;    // By their lowest x.
    uint32_t piece_count;
    uint32_t *groups; // By piece.
    CB_ARRAY(contact) contacts;
    cb_wall_triangle *grouped;
    // For one piece at a time.
    uint32_t *numbers; // By point: its place among the piece's, from 1.
    uint32_t *origins, *source, *result;
    cb_point3f *points;
} reducer;

static bool is_thin(cb_box box)
{
    const cb_vec3 size = cb_sub(box.max, box.min);
    return (size.x < THIN_M) + (size.y < THIN_M) + (size.z < THIN_M) >= 2;
}

static void group_walls(reducer *self)
{
    const cb_wall_mesh *walls = self->walls;
    for (size_t i = 0; i < walls->walls.count; i++) {
        self->pieces[self->owners[walls->walls.items[i].corners[0]]].count++;
    }
    for (uint32_t i = 0, first = 0; i < self->piece_count; i++) {
        piece *part = &self->pieces[i];
        const uint32_t count = part->count;
        *part = (piece){.bounds = cb_box_empty(), .first = first, .gone = count == 0};
        first += count;
    }
    for (size_t i = 0; i < walls->walls.count; i++) {
        piece *part = &self->pieces[self->owners[walls->walls.items[i].corners[0]]];
        self->grouped[part->first + part->count++] = walls->walls.items[i];
    }
    for (size_t i = 0; i < walls->points.count; i++) {
        piece *part = &self->pieces[self->owners[i]];
        part->bounds = cb_box_include(part->bounds, cb_vec3_of_floats(walls->points.items[i].at));
        part->thin = is_thin(part->bounds);
    }
}

static void find_pieces(reducer *self)
{
    const cb_wall_mesh *walls = self->walls;
    cb_sets_reset(self->owners, walls->points.count);
    for (size_t i = 0; i < walls->walls.count; i++) {
        const uint32_t *corners = walls->walls.items[i].corners;
        cb_sets_join(self->owners, cb_sets_join(self->owners, corners[0], corners[1]), corners[2]);
    }
    self->piece_count = cb_sets_number(self->owners, walls->points.count);
    group_walls(self);
}

static bool touch(cb_box a, cb_box b)
{
    return a.min.z <= b.max.z + TOUCH_M && b.min.z <= a.max.z + TOUCH_M &&
           a.min.y <= b.max.y + TOUCH_M && b.min.y <= a.max.y + TOUCH_M;
}

// Lists the pairs of pieces whose bounds touch, and of which at least one is thin.
static bool find_contacts(reducer *self)
{
    for (uint32_t i = 0; i < self->piece_count; i++) {
        const piece *a = &self->pieces[i];
        for (uint32_t k = i + 1; !a->gone && k < self->piece_count; k++) {
            const piece *b = &self->pieces[k];
            if (b->bounds.min.x > a->bounds.max.x + TOUCH_M) {
                break;
            }
            if (!b->gone && (a->thin || b->thin) && touch(a->bounds, b->bounds) &&
                !CB_PUSH(self->contacts, (contact){a->thin ? i : k, a->thin ? k : i})) {
                return false;
            }
        }
    }
    return true;
}

// Whatever it stands on counts once in all, as the ground is often several layers.
static void lean(reducer *self, uint32_t index, uint32_t other)
{
    piece *group = &self->pieces[cb_sets_find(self->groups, index)];
    const piece *part = &self->pieces[index], *support = &self->pieces[other];
    const bool surrounds = cb_box_distance(support->bounds, part->bounds.min) <= TOUCH_M &&
                           cb_box_distance(support->bounds, part->bounds.max) <= TOUCH_M;
    if (!support->thin && surrounds) {
        group->held = true;
    } else if (!support->thin && support->bounds.max.y < part->bounds.min.y + FOOTING_M &&
               support->bounds.max.y < part->bounds.max.y) {
        group->held |= group->support != 0;
        group->stands = true;
    } else {
        group->held |= group->stands || (group->support != 0 && group->support != other + 1);
        group->support = other + 1;
    }
}

// Drops the groups of thin pieces that hang from one thing only. They close nothing off, unlike a
// plank among planks, a lintel, or a plug in a wall.
static void peel(reducer *self)
{
    for (size_t i = 0; i < self->contacts.count; i++) {
        const contact pair = self->contacts.items[i];
        if (!self->pieces[pair.thin].gone && !self->pieces[pair.other].gone &&
            cb_sets_find(self->groups, pair.thin) != cb_sets_find(self->groups, pair.other)) {
            lean(self, pair.thin, pair.other);
            lean(self, pair.other, pair.thin);
        }
    }
    for (uint32_t i = 0; i < self->piece_count; i++) {
        piece *part = &self->pieces[i];
        part->gone |= part->thin && !self->pieces[cb_sets_find(self->groups, i)].held;
    }
    for (piece *part = self->pieces; part < self->pieces + self->piece_count; part++) {
        part->held = part->stands = false;
        part->support = 0;
    }
}

// Joins the thin pieces that touch, such as a bench's. A group that is large may be a wall.
static void form_groups(reducer *self)
{
    for (size_t i = 0; i < self->contacts.count; i++) {
        const contact pair = self->contacts.items[i];
        const piece *other = &self->pieces[pair.other];
        if (other->thin && !other->gone && !self->pieces[pair.thin].gone) {
            cb_sets_join(self->groups, pair.thin, pair.other);
        }
    }
    for (uint32_t i = 0; i < self->piece_count; i++) {
        piece *group = &self->pieces[cb_sets_find(self->groups, i)];
        const cb_vec3 size = cb_sub(self->pieces[i].bounds.max, self->pieces[i].bounds.min);
        group->cover_m2 += CB_MAX(CB_MAX(size.x * size.y, size.y * size.z), size.z * size.x);
        group->held = group->cover_m2 >= WALL_M2;
    }
}

// Numbers the piece's points from zero, for the simplifier. Returns how many it has.
static uint32_t isolate(reducer *self, const piece *part)
{
    uint32_t count = 0;
    for (size_t i = 0; i < 3 * (size_t)part->count; i++) {
        const uint32_t point = self->grouped[part->first + i / 3].corners[i % 3];
        if (self->numbers[point] == 0) {
            self->origins[count] = point;
            memcpy(self->points[count].at, self->walls->points.items[point].at, sizeof(float[3]));
            self->numbers[point] = ++count;
        }
        self->source[i] = self->numbers[point] - 1;
    }
    return count;
}

// The simplifier's own figure is a mean, so the error is measured, and a result that strays is
// passed over. Borders stay, as other pieces meet them.
static bool keep_piece(reducer *self, const piece *part)
{
    const uint32_t point_count = isolate(self, part);
    const size_t full = 3 * (size_t)part->count;
    const uint32_t *kept = self->source;
    size_t count = full;
    const float *points = self->points->at;
    const double extent_m = meshopt_simplifyScale(points, point_count, sizeof *self->points);
    for (int divisor = 4; divisor <= 16 && count == full && part->count > PLAIN_TRIANGLES;
         divisor *= 4) {
        const size_t left = meshopt_simplify(
            self->result, self->source, full, points, point_count, sizeof *self->points, 0,
            (float)(MAX_ERROR_M / divisor / extent_m), meshopt_SimplifyLockBorder, NULL);
        bool is_close = false;
        if (left == full) {
            break;
        }
        if (left > 0 && !cb_deviation_is_within(self->points, self->source, full, self->result,
                                                left, MAX_ERROR_M, &is_close)) {
            return false;
        }
        if (is_close) {
            kept = self->result;
            count = left;
        }
    }
    for (size_t i = 0; i < count; i += 3) {
        self->walls->walls.items[self->walls->walls.count++] = (cb_wall_triangle){
            {self->origins[kept[i]], self->origins[kept[i + 1]], self->origins[kept[i + 2]]}};
    }
    return true;
}

static bool reduce(reducer *self)
{
    find_pieces(self);
    if (!find_contacts(self)) {
        return false;
    }
    cb_sets_reset(self->groups, self->piece_count);
    for (int i = 0; i < PEEL_COUNT; i++) {
        peel(self);
    }
    form_groups(self);
    peel(self);
    self->walls->walls.count = 0;
    for (uint32_t i = 0; i < self->piece_count; i++) {
        if (!self->pieces[i].gone && !keep_piece(self, &self->pieces[i])) {
            return false;
        }
    }
    return true;
}

bool cb_wall_mesh_reduce(cb_wall_mesh *walls)
{
    const size_t points = walls->points.count, count = walls->walls.count;
    reducer self = {.walls = walls,
                    .owners = cb_allocate(NULL, points, sizeof *self.owners),
                    .pieces = cb_allocate(NULL, points, sizeof *self.pieces),
                    .groups = cb_allocate(NULL, points, sizeof *self.groups),
                    .grouped = cb_allocate(NULL, count, sizeof *self.grouped),
                    .numbers = cb_allocate(NULL, points, sizeof *self.numbers),
                    .origins = cb_allocate(NULL, points, sizeof *self.origins),
                    .source = cb_allocate(NULL, 3 * count, sizeof *self.source),
                    .result = cb_allocate(NULL, 3 * count, sizeof *self.result),
                    .points = cb_allocate(NULL, points, sizeof *self.points)};
    const bool done = self.owners && self.pieces && self.groups && self.grouped && self.numbers &&
                      self.origins && self.source && self.result && self.points && reduce(&self);
    free(self.owners);
    free(self.pieces);
    free(self.groups);
    free(self.contacts.items);
    free(self.grouped);
    free(self.numbers);
    free(self.origins);
    free(self.source);
    free(self.result);
    free(self.points);
    return done;
}
