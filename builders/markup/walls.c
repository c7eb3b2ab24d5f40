// Gathers upright faces into facades. The largest face left gives a plane, and the facade spreads
// from it through the cells of the space.
#include "builders/markup/facade.h"

#define MOST_LEAN 0.26       // The sine of 15 degrees.
#define LEAST_AGREEMENT 0.99 // The cosine of 8 degrees, between a face and its facade.
#define LEAST_SEED_M2 0.1

typedef struct gatherer {
    cb_markup_space *space;
    cb_facade facade;
    uint32_t *owners; // By face: the facade that took it, or zero.
    uint32_t *visits; // By cell: the last facade that came to it.
    uint32_t visit;
    CB_ARRAY(int32_t) queue;
} gatherer;

static bool is_upright(const cb_markup_face *face)
{
    return face->takes_marks && fabs(face->normal.y) <= MOST_LEAN;
}

static bool belongs(const cb_facade *facade, const cb_markup_face *face)
{
    bool is_near = cb_dot(face->normal, facade->normal) >= LEAST_AGREEMENT && face->takes_marks;
    for (int i = 0; is_near && i < 3; i++) {
        is_near =
            fabs(cb_dot(cb_sub(face->corners[i], facade->origin), facade->normal)) <= CB_RELIEF_M;
    }
    return is_near;
}

static void visit_around(gatherer *self, int32_t x, int32_t z)
{
    const int32_t side = self->space->side;
    for (int32_t row = CB_MAX(z - 1, 0); row <= CB_MIN(z + 1, side - 1); row++) {
        for (int32_t column = CB_MAX(x - 1, 0); column <= CB_MIN(x + 1, side - 1); column++) {
            const int32_t cell = row * side + column;
            if (self->visits[cell] != self->visit) {
                self->visits[cell] = self->visit;
                self->space->failed |= !CB_PUSH(self->queue, cell);
            }
        }
    }
}

// Takes the cell's faces that belong, and says whether it has any, its own from before included.
static bool take_from(gatherer *self, int32_t cell)
{
    cb_markup_space *space = self->space;
    bool has_any = false;
    const size_t *start = &space->starts[2 * (size_t)cell];
    for (size_t i = start[0]; i < start[2]; i++) {
        const uint32_t index = space->listed[i].face;
        const cb_markup_face *face = &space->faces.items[index];
        if (self->owners[index] == 0 && belongs(&self->facade, face)) {
            self->owners[index] = self->visit;
            space->failed |= !CB_PUSH(self->facade.faces, face);
        }
        has_any |= self->owners[index] == self->visit;
    }
    return has_any;
}

static void gather(gatherer *self, const cb_markup_face *seed, cb_vec3 start)
{
    const cb_markup_space *space = self->space;
    cb_facade *facade = &self->facade;
    const cb_vec3 right = {seed->normal.z, 0, -seed->normal.x};
    facade->origin = seed->corners[0];
    facade->normal = seed->normal;
    facade->right = cb_normalise(right);
    facade->up = cb_cross(facade->normal, facade->right);
    facade->faces.count = self->queue.count = 0;
    self->visit++;
    visit_around(self, cb_markup_space_index(space, start.x - space->area.min.x),
                 cb_markup_space_index(space, start.z - space->area.min.z));
    for (size_t i = 0; i < self->queue.count; i++) {
        const int32_t cell = self->queue.items[i];
        if (take_from(self, cell)) {
            visit_around(self, cell % space->side, cell / space->side);
        }
    }
}

// A point of the face's outline that is near the tile.
static bool find_start(const cb_markup_finding *finding, const cb_markup_face *face, cb_vec3 *start)
{
    for (int i = 0; i < 3; i++) {
        const cb_vec3 a = face->corners[i], b = face->corners[(i + 1) % 3];
        double range[2] = {0, 1};
        if (cb_finding_clip(finding, finding->settings.wall_width_m, a, b, range)) {
            *start = cb_lerp(a, b, range[0]);
            return true;
        }
    }
    return false;
}

static int compare_seeds(const void *first, const void *second)
{
    const cb_markup_face *a = *(const cb_markup_face *const *)first;
    const cb_markup_face *b = *(const cb_markup_face *const *)second;
    int order = CB_COMPARE(b->area_m2, a->area_m2);
    for (int i = 0; order == 0 && i < 3; i++) {
        order = cb_compare_places(a->corners[i], b->corners[i]);
    }
    return order;
}

void cb_find_walls(cb_markup_finding *finding)
{
    cb_markup_space *space = &finding->space;
    gatherer self = {.space = space,
                     .owners = cb_allocate(NULL, space->faces.count, sizeof *self.owners),
                     .visits = cb_allocate(NULL, (size_t)space->side * (size_t)space->side,
                                           sizeof *self.visits)};
    CB_ARRAY(const cb_markup_face *) seeds = {0};
    bool ok = self.owners && self.visits;
    for (size_t i = 0; ok && i < space->faces.count; i++) {
        const cb_markup_face *face = &space->faces.items[i];
        ok = !is_upright(face) || face->area_m2 < LEAST_SEED_M2 || CB_PUSH(seeds, face);
    }
    cb_sort((void *)seeds.items, seeds.count, sizeof *seeds.items, compare_seeds);
    for (size_t i = 0; ok && i < seeds.count; i++) {
        cb_vec3 start;
        if (self.owners[seeds.items[i] - space->faces.items] == 0 &&
            find_start(finding, seeds.items[i], &start)) {
            gather(&self, seeds.items[i], start);
            cb_facade_mark(&self.facade, finding);
        }
    }
    space->failed |= !ok;
    free((void *)seeds.items);
    free((void *)self.facade.faces.items);
    free(self.queue.items);
    free(self.owners);
    free(self.visits);
}
