// Filling a grid by casts. The build and a level's load both run this, so they get the same bytes.
#include "runtime/ai/swarm/obstructions.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/stamp.h"

enum { MOST_CELLS = 1 << 22, MOST_SURFACES = 256 };

#define LEAST_UPRIGHT 0.5 // A floor is no steeper than 60 degrees.
#define PAST_SURFACE_M 0.01

typedef struct scan {
    const cb_moment *moment;
    cb_obstruction_header header;
    double top_m;
} scan;

cb_status cb_obstructions_cast(const cb_moment *moment, const cb_arm_tip *tip, cb_vec3 feet,
                               uint64_t *blocked)
{
    // Stopping short leaves the open side to a target that stands against a wall.
    const cb_vec3 target = {feet.x, feet.y + tip->height_m, feet.z};
    const double near_m = 0.9 * tip->radius_m, far_m = CB_MAX(tip->reach_m, near_m);
    cb_status worst = CB_OK;
    *blocked = 0;
    for (int i = 0; i < CB_COMPASS_POINTS; i++) {
        const cb_vec3 out = cb_compass_vector(i);
        cb_collision_hit hit;
        const cb_status status =
            cb_moment_cast(moment, cb_add(target, cb_scale(out, far_m)),
                           cb_add(target, cb_scale(out, near_m)), tip->radius_m, &hit);
        *blocked |= cb_obstructions_stop(status, &hit) ? cb_compass_bit(i) : 0;
        worst = status == CB_OK ? worst : status;
    }
    return worst;
}

// A floor is a level enough surface with room for the tip above it, which a slab's underside lacks.
static cb_status find_floors(const scan *self, size_t cell, float *heights, uint32_t *count)
{
    const cb_obstruction_header *header = &self->header;
    double from_m = self->top_m, above_m = INFINITY;
    *count = 0;
    for (int i = 0; i < MOST_SURFACES && from_m > header->base_m; i++) {
        cb_collision_hit hit;
        CB_TRY(cb_moment_cast(self->moment, cb_obstruction_middle(header, cell, from_m),
                              cb_obstruction_middle(header, cell, header->base_m), 0, &hit));
        const double height_m = hit.position.y;
        if (!hit.blocked || !isfinite(height_m)) {
            break;
        }
        if (hit.normal.y >= LEAST_UPRIGHT &&
            above_m - height_m > header->tip.height_m + header->tip.radius_m) {
            heights[(*count)++] = (float)(height_m - header->base_m);
        }
        above_m = height_m;
        from_m = height_m - PAST_SURFACE_M;
    }
    return CB_OK;
}

static cb_status count_floors(scan *self)
{
    for (size_t cell = 0; cell < (size_t)self->header.columns * self->header.rows; cell++) {
        float heights[MOST_SURFACES];
        uint32_t count;
        CB_TRY(find_floors(self, cell, heights, &count));
        self->header.floor_count += count;
    }
    return CB_OK;
}

// The game's physics may answer differently the second time, so the count is only a limit.
static cb_status fill(const scan *self, cb_obstruction_header *header)
{
    const size_t cells = (size_t)header->columns * header->rows;
    uint64_t *blocked = (uint64_t *)(header + 1);
    float *heights = (void *)(blocked + header->floor_count);
    uint32_t *starts = (void *)(heights + header->floor_count), filled = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        float found[MOST_SURFACES];
        uint32_t count;
        CB_TRY(find_floors(self, cell, found, &count));
        for (uint32_t i = 0; i < count && filled < header->floor_count; i++, filled++) {
            heights[filled] = found[i];
            CB_TRY(cb_obstructions_cast(
                self->moment, &header->tip,
                cb_obstruction_middle(header, cell, header->base_m + found[i]), &blocked[filled]));
        }
        starts[cell + 1] = filled;
    }
    return CB_OK;
}

static cb_status lay_out(scan *self, cb_box box, cb_error *error)
{
    cb_obstruction_header *header = &self->header;
    const cb_vec3 size = cb_sub(box.max, box.min);
    if (!(size.x > 0 && size.y >= 0 && size.z > 0 && cb_length(box.min) <= 1e9 &&
          cb_length(box.max) <= 1e9 && header->cell_m >= 0.01)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the area to scan is empty, NaN or beyond 1e9");
    }
    const double x = floor(box.min.x / header->cell_m), z = floor(box.min.z / header->cell_m);
    const double columns = CB_MAX(ceil(box.max.x / header->cell_m) - x, 1);
    const double rows = CB_MAX(ceil(box.max.z / header->cell_m) - z, 1);
    if (columns * rows > MOST_CELLS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "the area to scan has %.0f cells, and the limit is %d; use a smaller area "
                       "or larger cells",
                       columns * rows, MOST_CELLS);
    }
    header->first_x = (int64_t)x;
    header->first_z = (int64_t)z;
    header->columns = (uint32_t)columns;
    header->rows = (uint32_t)rows;
    header->base_m = box.min.y - CB_OBSTRUCTION_STEP_M;
    self->top_m = box.max.y + CB_OBSTRUCTION_STEP_M;
    return CB_OK;
}

static cb_status blame_cast(cb_status status, cb_error *error)
{
    return CB_FAIL(error, status, "%s",
                   status == CB_NOT_LOADED
                       ? "the area to scan, or what an arm reaches beyond it, is not resident"
                   : status == CB_NOT_FOUND
                       ? "the world has no collision; bake it, or give a cast function"
                       : "a cast failed while the area was scanned");
}

cb_status cb_obstruction_grid_make(const cb_allocator *allocator, const cb_moment *moment,
                                   cb_box box, double cell_m, const cb_arm_tip *tip,
                                   cb_obstruction_grid **grid, cb_error *error)
{
    scan self = {.moment = moment, .header = {.cell_m = cell_m, .tip = *tip}};
    CB_TRY(lay_out(&self, box, error));
    cb_status status = count_floors(&self);
    if (status != CB_OK) {
        return blame_cast(status, error);
    }
    const bool fits = self.header.floor_count <= SIZE_MAX / 16;
    cb_obstruction_grid *made =
        fits ? cb_allocate(allocator, 1, sizeof *made + cb_obstruction_size(&self.header)) : NULL;
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    cb_obstruction_header *header = (cb_obstruction_header *)(made + 1);
    *header = self.header;
    *made = cb_obstruction_grid_of(header);
    made->stamp = cb_world_stamp(moment->world);
    status = fill(&self, header);
    if (status != CB_OK) {
        cb_release(allocator, made);
        return blame_cast(status, error);
    }
    *grid = made;
    return CB_OK;
}
