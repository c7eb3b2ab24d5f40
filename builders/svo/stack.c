#include "builders/svo/stack.h"

#include "svo/slice.h"

#include <string.h>

enum { SIDE = CB_CELL_VOXELS };

#define NO_CELL INT32_MAX

typedef struct near_face {
    const cb_voxel_face *face;
    int32_t first, last; // The heights of the cells that it may mark.
} near_face;

typedef struct baker {
    const cb_stack *stack;
    CB_ARRAY(near_face) faces;
    cb_output *output;
} baker;

static bool list_faces(baker *self)
{
    const cb_stack *stack = self->stack;
    const double reach = cb_stack_reach(stack->settings);
    for (size_t i = 0; i < stack->patch->walls.count; i++) {
        const cb_voxel_face *face = &stack->patch->walls.items[i];
        const cb_box box = cb_voxel_face_bounds(face);
        if (face->blocks && cb_bounds_reach_square(box, reach, stack->x, stack->z, SIDE) &&
            !CB_PUSH(self->faces, (near_face){face, cb_floor((box.min.y - reach) / SIDE),
                                              cb_floor((box.max.y + reach) / SIDE)})) {
            return false;
        }
    }
    return true;
}

// Where the starts of a row of the stack's columns begin.
static const uint32_t *starts_of(const cb_stack *stack, const cb_columns *columns, int z)
{
    return columns->starts + (size_t)(stack->z + z) * (size_t)columns->width + (size_t)stack->x;
}

// The end of a span makes the cell that holds it differ from the cells below and above.
static int32_t next_at_end(int32_t end, int32_t y, int32_t next)
{
    const int32_t holder = cb_floor((double)end / SIDE), above = cb_ceil((double)end / SIDE);
    return holder > y ? CB_MIN(next, holder) : above > y ? CB_MIN(next, above) : next;
}

// The lowest cell above `y` that may differ from the one beneath it, or NO_CELL.
static int32_t next_change(const baker *self, int32_t y)
{
    int32_t next = NO_CELL;
    for (size_t i = 0; i < self->faces.count && next > y + 1; i++) {
        const near_face *face = &self->faces.items[i];
        next = face->last < y ? next : CB_MIN(next, CB_MAX(face->first, y + 1));
    }
    for (int p = 0; p < CB_OCTREE_BLOCKED; p++) {
        const cb_columns *columns = &self->stack->fills[p];
        for (int z = 0; z < SIDE && next > y + 1; z++) {
            const uint32_t *starts = starts_of(self->stack, columns, z);
            for (uint32_t i = starts[0]; i < starts[SIDE]; i++) {
                const cb_span *span = &columns->spans.items[i];
                next = next_at_end(span->high, y, next_at_end(span->low, y, next));
            }
        }
    }
    return next;
}

// Flips a bit where each span begins and ends, and then carries the flips upward.
static void fill(const cb_stack *stack, const cb_columns *columns, int32_t y, cb_plane *plane)
{
    memset(plane, 0, sizeof *plane);
    if (columns->spans.count == 0) {
        return;
    }
    for (int z = 0; z < SIDE; z++) {
        const uint32_t *starts = starts_of(stack, columns, z);
        for (int x = 0; x < SIDE; x++) {
            for (uint32_t i = starts[x]; i < starts[x + 1]; i++) {
                const cb_span *span = &columns->spans.items[i];
                const int32_t low = span->low - y * SIDE, high = span->high - y * SIDE;
                if (low < SIDE && high > 0) {
                    plane->rows[CB_MAX(low, 0)][z] ^= UINT64_C(1) << x;
                    plane->rows[CB_MIN(high, SIDE - 1)][z] ^= (uint64_t)(high < SIDE) << x;
                }
            }
        }
    }
    for (int layer = 1; layer < SIDE; layer++) {
        for (int z = 0; z < SIDE; z++) {
            plane->rows[layer][z] ^= plane->rows[layer - 1][z];
        }
    }
}

static void voxelize(const baker *self, int32_t y)
{
    const cb_stack *stack = self->stack;
    const uint32_t radius_count = stack->settings->radius_count;
    cb_plane *planes = stack->planes, *blocked = planes + CB_OCTREE_BLOCKED;
    for (int p = 0; p < CB_OCTREE_BLOCKED; p++) {
        fill(stack, &stack->fills[p], y, &planes[p]);
    }
    double margins[CB_AIR_MAX_AGENTS];
    for (uint32_t r = 0; r < radius_count; r++) {
        blocked[r] = planes[CB_OCTREE_SOLID];
        margins[r] = stack->settings->radii_m[r] / cb_air_voxel_m(stack->settings);
    }
    const cb_vec3 corner = {stack->x, (double)y * SIDE, stack->z};
    for (size_t i = 0; i < self->faces.count; i++) {
        const near_face *near = &self->faces.items[i];
        if (near->first <= y && y <= near->last) {
            const cb_vec3 *p = near->face->corners;
            const cb_vec3 corners[3] = {cb_sub(p[0], corner), cb_sub(p[1], corner),
                                        cb_sub(p[2], corner)};
            cb_plane_mark_triangle(&planes[CB_OCTREE_SOLID], corners, 0);
            for (uint32_t r = 0; r < radius_count; r++) {
                cb_plane_mark_triangle(&blocked[r], corners, margins[r]);
            }
        }
    }
}

static void include_bits(uint64_t bits, double *low, double *high)
{
    for (int i = 0; i < SIDE; i++) {
        if (bits >> i & 1) {
            *low = CB_MIN(*low, i);
            *high = i + 1;
        }
    }
}

// In voxels, from the cell's corner. Empty if the cell is.
static cb_box marked_bounds(const cb_stack *stack)
{
    const cb_plane *wet = &stack->planes[CB_OCTREE_WET];
    const cb_plane *widest = &stack->planes[CB_OCTREE_BLOCKED + stack->settings->radius_count - 1];
    uint64_t xs = 0, ys = 0, zs = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int z = 0; z < SIDE; z++) {
            const uint64_t row = wet->rows[y][z] | widest->rows[y][z];
            xs |= row;
            ys |= (uint64_t)(row != 0) << y;
            zs |= (uint64_t)(row != 0) << z;
        }
    }
    cb_box box = cb_box_empty();
    include_bits(xs, &box.min.x, &box.max.x);
    include_bits(ys, &box.min.y, &box.max.y);
    include_bits(zs, &box.min.z, &box.max.z);
    return box;
}

static bool store(const baker *self, const cb_octree *tree, cb_box marked, int32_t y)
{
    const cb_cell_key key = {self->stack->key.x, y, self->stack->key.z};
    const cb_vec3 corner = cb_scale((cb_vec3){key.x, key.y, key.z}, SIDE);
    const double voxel_m = cb_air_voxel_m(self->stack->settings);
    const cb_box bounds = {cb_scale(cb_add(corner, marked.min), voxel_m),
                           cb_scale(cb_add(corner, marked.max), voxel_m)};
    self->output->bounds = cb_box_union(self->output->bounds, bounds);
    cb_writer *content = cb_output_add(self->output, CB_CHUNK_AIR_CELL, CB_AIR_CELL_VERSION);
    if (content) {
        cb_air_cell_write(key, tree, content);
    }
    return content && !content->failed;
}

// The cells from `y` to just below `end` are alike, as they are in deep water or rock.
static bool bake_run(const baker *self, int32_t y, int32_t end)
{
    voxelize(self, y);
    const cb_box marked = marked_bounds(self->stack);
    if (cb_box_is_empty(marked)) {
        return true;
    }
    cb_octree *tree = cb_octree_build(NULL, self->stack->planes,
                                      CB_OCTREE_BLOCKED + self->stack->settings->radius_count);
    bool ok = tree;
    for (; ok && y < end; y++) {
        ok = store(self, tree, marked, y);
    }
    cb_release(NULL, tree);
    return ok;
}

bool cb_stack_bake(const cb_stack *stack, cb_output *output)
{
    baker self = {.stack = stack, .output = output};
    bool ok = list_faces(&self);
    for (int32_t y = next_change(&self, INT32_MIN); ok && y != NO_CELL;) {
        const int32_t end = next_change(&self, y);
        ok = end == NO_CELL || bake_run(&self, y, end);
        y = end;
    }
    free(self.faces.items);
    return ok;
}
