#include "runtime/collision/cast.h"

#include "citybake/collision.h"
#include "runtime/collision/descent.h"

// Covers the skin, beside and beyond the end of a ray.
#define SLACK_M (2 * CB_COLLISION_SKIN_M)

typedef struct caster {
    const cb_collision *collision;
    const cb_cast *cast;
    cb_cast_result *result;
    cb_moving_box box; // Around the shape, in the scene's coordinates.
    double slowness[3];
    double limit_m; // Nothing that is met later matters. Below zero, nothing more does.
} caster;

typedef struct interval {
    double low, high;
} interval;

// The greatest product of this vector with a point of the shape.
static inline double reach_along(const cb_cast *cast, cb_vec3 along)
{
    const double slack = SLACK_M * (fabs(along.x) + fabs(along.y) + fabs(along.z));
    switch (cast->shape) {
    case CB_CAST_SPHERE:
        return slack + cast->radius_m * cb_length(along);
    case CB_CAST_BOX:
        return slack + cast->half_size_m.x * fabs(cb_dot(cast->axes[0], along)) +
               cast->half_size_m.y * fabs(cb_dot(cast->axes[1], along)) +
               cast->half_size_m.z * fabs(cb_dot(cast->axes[2], along));
    default:
        return slack;
    }
}

static inline bool meet(const cb_cast *cast, const cb_vec3 corners[3], cb_contact *contact)
{
    switch (cast->shape) {
    case CB_CAST_SPHERE:
        return cb_contact_sphere(cast, corners, contact);
    case CB_CAST_BOX:
        return cb_contact_box(cast, corners, contact);
    default:
        return cb_contact_ray(cast, corners, contact);
    }
}

// An instance, as the cast's start sees it.
typedef struct placement {
    const cb_collision_mesh *mesh;
    const uint64_t *material; // NULL to keep the mesh's own.
    cb_transform transform;
    bool mirrored;
} placement;

// Triangles come out to the shape, since uneven scales would not leave a sphere a sphere.
static void cast_triangle(caster *self, const placement *placed, uint32_t triangle)
{
    const cb_collision_mesh *mesh = placed->mesh;
    cb_vec3 corners[3];
    for (size_t i = 0; i < 3; i++) {
        const size_t vertex = cb_collision_field(mesh, triangle, placed->mirrored ? 2 - i : i);
        corners[i] =
            cb_transform_point(&placed->transform, cb_vec3_of_floats(&mesh->vertices[3 * vertex]));
    }
    cb_cast_result *result = self->result;
    if (meet(self->cast, corners, &result->contact)) {
        for (int i = 0; i < 3; i++) {
            result->corners[i] = corners[i];
        }
        result->material = placed->material
                               ? *placed->material
                               : mesh->materials[cb_collision_field(mesh, triangle, 3)];
        self->limit_m =
            self->cast->shape == CB_CAST_SIGHT ? -1 : CB_MAX(result->contact.distance_m, 0);
    }
}

// `start` is in the tile's coordinates.
static void cast_instance(caster *self, const cb_collision_tile *tile,
                          const cb_collision_instance *instance, cb_vec3 start)
{
    placement placed = {.mesh = &tile->meshes[instance->mesh],
                        .material =
                            instance->material ? &tile->materials[instance->material - 1] : NULL,
                        .transform = cb_collision_transform(instance)};
    cb_transform *t = &placed.transform;
    t->origin = cb_sub(t->origin, start);
    const cb_vec3 cofactors[3] = {cb_cross(t->y, t->z), cb_cross(t->z, t->x), cb_cross(t->x, t->y)};
    const double inverse = 1 / cb_dot(t->x, cofactors[0]);
    placed.mirrored = inverse < 0;
    cb_moving_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.start[axis] = -cb_dot(cofactors[axis], t->origin) * inverse;
        box.velocity[axis] = cb_dot(cofactors[axis], self->cast->direction) * inverse;
        box.reach[axis] = reach_along(self->cast, cofactors[axis]) * fabs(inverse);
    }
    cb_descent descent;
    if (!cb_descent_begin(&descent, placed.mesh->tree, &box, self->limit_m)) {
        return;
    }
    for (uint32_t leaf; (leaf = cb_descent_next(&descent, self->limit_m)) != 0;) {
        for (uint32_t i = 0; i < cb_bvh_leaf_count(leaf); i++) {
            cast_triangle(self, &placed, cb_bvh_leaf_first(leaf) + i);
        }
    }
}

static void cast_tile(caster *self, const cb_collision_tile *tile)
{
    cb_moving_box box = self->box;
    box.start[0] -= tile->origin.x;
    box.start[1] -= tile->origin.y;
    box.start[2] -= tile->origin.z;
    const cb_vec3 start = {box.start[0], box.start[1], box.start[2]};
    cb_descent descent;
    if (!cb_descent_begin(&descent, tile->tree, &box, self->limit_m)) {
        return;
    }
    for (uint32_t leaf; (leaf = cb_descent_next(&descent, self->limit_m)) != 0;) {
        for (uint32_t i = 0; i < cb_bvh_leaf_count(leaf); i++) {
            cast_instance(self, tile, &tile->instances[cb_bvh_leaf_first(leaf) + i], start);
        }
    }
}

// The part of `when` in which the shape reaches a band along one axis.
static interval while_between(const caster *self, int axis, double low, double high, interval when)
{
    const double a = (low - self->box.reach[axis] - self->box.start[axis]) * self->slowness[axis];
    const double b = (high + self->box.reach[axis] - self->box.start[axis]) * self->slowness[axis];
    const double enter = CB_MIN(a, b), leave = CB_MAX(a, b);
    return (interval){CB_MAX(when.low, enter), CB_MIN(when.high, leave)};
}

static interval while_within(const caster *self, cb_box box)
{
    interval when = while_between(self, 0, box.min.x, box.max.x, (interval){0, self->limit_m});
    when = while_between(self, 1, box.min.y, box.max.y, when);
    return while_between(self, 2, box.min.z, box.max.z, when);
}

static void cast_slot(caster *self, const cb_collision_slot *slot)
{
    if (slot && slot->tile) {
        cast_tile(self, slot->tile);
    } else if (slot && !slot->resident) {
        const interval when = while_within(self, slot->bounds);
        if (when.low <= when.high) {
            self->result->absent_m = CB_MIN(self->result->absent_m, when.low);
        }
    }
}

typedef struct tile_run {
    int64_t first, step, count;
} tile_run;

static int64_t tile_of(const caster *self, double at)
{
    const double tiles = at / self->collision->tile_size_m;
    const int64_t whole = (int64_t)CB_CLAMP(tiles, INT32_MIN, INT32_MAX);
    return whole - ((double)whole > tiles);
}

// The tiles that the shape reaches along one axis, in the order that it does.
static tile_run tiles_passed(const caster *self, int axis, interval when)
{
    const double a = self->box.start[axis] + self->box.velocity[axis] * when.low;
    const double b = self->box.start[axis] + self->box.velocity[axis] * when.high;
    const double reach = self->box.reach[axis] + CB_COLLISION_MARGIN_M;
    const int64_t low = tile_of(self, CB_MIN(a, b) - reach);
    const int64_t high = tile_of(self, CB_MAX(a, b) + reach);
    return self->slowness[axis] > 0 ? (tile_run){low, 1, high - low + 1}
                                    : (tile_run){high, -1, high - low + 1};
}

static void cast_tiles(caster *self, interval when)
{
    const cb_collision *collision = self->collision;
    const tile_run columns = tiles_passed(self, 0, when), all_rows = tiles_passed(self, 2, when);
    // A cast across a world that is mostly empty would spend its time on tiles that do not exist.
    if (columns.count + all_rows.count > 64 + (int64_t)collision->slot_count) {
        for (uint32_t i = 0; i < collision->slot_count; i++) {
            cast_slot(self, &collision->slots[i]);
        }
        return;
    }
    const double size_m = collision->tile_size_m, margin = CB_COLLISION_MARGIN_M;
    for (int64_t i = 0, x = columns.first; i < columns.count; i++, x += columns.step) {
        const interval here = while_between(self, 0, (double)x * size_m - margin,
                                            (double)(x + 1) * size_m + margin, when);
        if (here.low > self->limit_m) {
            return;
        }
        const tile_run rows = columns.count == 1 ? all_rows : tiles_passed(self, 2, here);
        for (int64_t j = 0, z = rows.first; j < rows.count; j++, z += rows.step) {
            cast_slot(self, cb_collision_find_slot(collision, x, z));
        }
    }
}

void cb_cast_run(const cb_collision *collision, cb_vec3 from, const cb_cast *cast,
                 cb_cast_result *result)
{
    result->contact.distance_m = result->absent_m = INFINITY;
    caster self = {
        .collision = collision,
        .cast = cast,
        .result = result,
        .box = {{from.x, from.y, from.z},
                {cast->direction.x, cast->direction.y, cast->direction.z},
                {reach_along(cast, (cb_vec3){1, 0, 0}), reach_along(cast, (cb_vec3){0, 1, 0}),
                 reach_along(cast, (cb_vec3){0, 0, 1})}},
        .limit_m = cast->length_m};
    for (int axis = 0; axis < 3; axis++) {
        const double velocity = self.box.velocity[axis];
        self.slowness[axis] = fabs(velocity) > 1e-30 ? 1 / velocity : 1e30;
    }
    const interval when = while_within(&self, collision->bounds);
    if (collision->slot_count > 0 && when.low <= when.high) {
        cast_tiles(&self, when);
    }
}
