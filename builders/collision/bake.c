#include "builders/collision/bake.h"

#include "builders/collision/shared.h"
#include "builders/collision/soup.h"
#include "builders/collision/tree.h"

#include <string.h>

// A tile's origin is at a multiple of this height, so that round heights stay exact in floats.
#define HEIGHT_STEP_M 128.0

// Sorted as bytes, which makes the tile independent of the scene's order. It leaves no padding.
typedef struct placed_mesh {
    cb_digest asset;   // Zero for the tile's own mesh.
    uint64_t material; // CB_COLLISION_NO_SURFACE keeps the mesh's.
    cb_collision_instance instance;
    cb_box bounds;
} placed_mesh;

typedef struct tile_maker {
    const cb_unit *unit;
    cb_box column;  // The tile, in the scene's coordinates.
    cb_vec3 origin; // All below is measured from here.
    cb_box clip;    // The tile with its margin.
    CB_ARRAY(placed_mesh) placed;
    cb_soup own;
    CB_ARRAY(cb_digest) assets;
    CB_ARRAY(uint64_t) materials;
} tile_maker;

// What only touches a tile's side is left to the neighbour, whose margin covers it, and a face that
// lies in the side goes to the tile behind it. So a level that ends on a border adds no zones.
static bool is_within(double low, double high, double facing, double first, double end)
{
    const double inset = CB_MIN(CB_COLLISION_MARGIN_M / 4, (high - low) / 2);
    const double shift = CB_COMPARE(0, facing) * CB_COLLISION_MARGIN_M / 8;
    return high - inset + shift >= first && low + inset + shift < end;
}

static bool belongs(const tile_maker *self, cb_box box, cb_vec3 facing)
{
    return is_within(box.min.x, box.max.x, facing.x, self->column.min.x, self->column.max.x) &&
           is_within(box.min.z, box.max.z, facing.z, self->column.min.z, self->column.max.z);
}

// Returns false for a face that the tile does not hold.
static bool read_face(const tile_maker *self, cb_face_cursor *cursor, const cb_part *part,
                      uint32_t index, cb_face *face, cb_box *bounds)
{
    if (!cb_face_at(cursor, part->triangles ? part->triangles[index] : index, face) ||
        face->is_lid || face->is_water_volume || !cb_triangle_has_area(face->corners) ||
        self->unit->surfaces[face->material] == CB_COLLISION_NO_SURFACE) {
        return false;
    }
    const cb_vec3 *corners = face->corners;
    *bounds = cb_triangle_box(corners);
    return belongs(self, *bounds, cb_triangle_normal(corners[0], corners[1], corners[2]));
}

static const cb_mesh *mesh_of(const tile_maker *self, const cb_part *part)
{
    return &cb_face_cursor_of(self->unit->scene, part->instance).mesh->mesh;
}

// Empty if the tile does not hold the instance.
static cb_box shared_bounds(const tile_maker *self, const cb_part *part)
{
    const cb_box box = cb_transform_box(&part->instance->transform, mesh_of(self, part)->bounds);
    const bool held =
        belongs(self, box, (cb_vec3){0, 0, 0}) && cb_collision_asset_of(self->unit, part);
    return held ? box : cb_box_empty();
}

static cb_box find_bounds(const tile_maker *self)
{
    cb_box all = cb_box_empty();
    for (size_t i = 0; i < self->unit->part_count; i++) {
        const cb_part *part = &self->unit->parts[i];
        if (cb_collision_is_shared(part)) {
            all = cb_box_union(all, shared_bounds(self, part));
            continue;
        }
        cb_face_cursor cursor = cb_face_cursor_of(self->unit->scene, part->instance);
        for (uint32_t j = 0; j < part->triangle_count; j++) {
            cb_face face;
            cb_box bounds;
            all =
                read_face(self, &cursor, part, j, &face, &bounds) ? cb_box_union(all, bounds) : all;
        }
    }
    return all;
}

static bool add_faces(tile_maker *self, const cb_part *part)
{
    cb_face_cursor cursor = cb_face_cursor_of(self->unit->scene, part->instance);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        cb_face face;
        cb_box bounds;
        if (read_face(self, &cursor, part, i, &face, &bounds) &&
            !cb_soup_add(&self->own, face.corners, self->origin,
                         self->unit->surfaces[face.material])) {
            return false;
        }
    }
    return true;
}

static bool add_instance(tile_maker *self, const cb_part *part)
{
    if (cb_box_is_empty(shared_bounds(self, part))) {
        return true;
    }
    const cb_mesh *mesh = mesh_of(self, part);
    const cb_vec3 middle = cb_collision_mesh_origin(mesh);
    const cb_transform *t = &part->instance->transform;
    const uint32_t material = part->instance->material;
    placed_mesh placed = {.asset = cb_collision_asset_of(self->unit, part)->id,
                          .material = material == CB_NO_MATERIAL ? CB_COLLISION_NO_SURFACE
                                                                 : self->unit->surfaces[material]};
    cb_vec3_to_floats(t->x, placed.instance.axes[0]);
    cb_vec3_to_floats(t->y, placed.instance.axes[1]);
    cb_vec3_to_floats(t->z, placed.instance.axes[2]);
    cb_vec3_to_floats(cb_sub(cb_transform_point(t, middle), self->origin), placed.instance.origin);
    const cb_transform rounded = cb_collision_transform(&placed.instance);
    placed.bounds = cb_transform_box(
        &rounded, (cb_box){cb_sub(mesh->bounds.min, middle), cb_sub(mesh->bounds.max, middle)});
    return CB_PUSH(self->placed, placed);
}

static int compare_placed(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(placed_mesh)); // NOLINT(bugprone-suspicious-memory-comparison)
}

static int compare_triangles(const void *a, const void *b)
{
    return memcmp(a, b,
                  sizeof(cb_tagged_triangle)); // NOLINT(bugprone-suspicious-memory-comparison)
}

// Numbers the instances' meshes and materials.
static bool list_names(tile_maker *self)
{
    cb_sort(self->placed.items, self->placed.count, sizeof(placed_mesh), compare_placed);
    for (size_t i = 0; i < self->placed.count; i++) {
        placed_mesh *placed = &self->placed.items[i];
        const bool is_new = i == 0 || !cb_digest_equal(placed->asset, placed[-1].asset);
        if ((is_new && !CB_PUSH(self->assets, placed->asset)) ||
            (placed->material != CB_COLLISION_NO_SURFACE &&
             !CB_PUSH(self->materials, placed->material))) {
            return false;
        }
        placed->instance.mesh = (uint32_t)self->assets.count - 1;
    }
    self->materials.count = cb_materials_settle(self->materials.items, self->materials.count);
    for (size_t i = 0; i < self->placed.count; i++) {
        placed_mesh *placed = &self->placed.items[i];
        if (placed->material != CB_COLLISION_NO_SURFACE) {
            placed->instance.material =
                1 +
                cb_materials_index(self->materials.items, self->materials.count, placed->material);
        }
    }
    return true;
}

static bool place_own_mesh(tile_maker *self)
{
    cb_sort(self->own.items, self->own.count, sizeof *self->own.items, compare_triangles);
    placed_mesh placed = {.instance = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                       .mesh = (uint32_t)self->assets.count},
                          .bounds = cb_box_empty()};
    for (size_t i = 0; i < self->own.count; i++) {
        placed.bounds = cb_box_union(placed.bounds, cb_soup_triangle_bounds(&self->own.items[i]));
    }
    return self->own.count == 0 || CB_PUSH(self->placed, placed);
}

static bool gather(tile_maker *self)
{
    for (size_t i = 0; i < self->unit->part_count; i++) {
        const cb_part *part = &self->unit->parts[i];
        if (!(cb_collision_is_shared(part) ? add_instance(self, part) : add_faces(self, part))) {
            return false;
        }
    }
    return list_names(self) && place_own_mesh(self);
}

static cb_status write_tile(const tile_maker *self, cb_built_chunk *chunk, cb_error *error)
{
    cb_bvh_item *items = cb_allocate(NULL, self->placed.count, sizeof *items);
    if (!items) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < self->placed.count; i++) {
        items[i] = (cb_bvh_item){cb_box_clip(self->placed.items[i].bounds, self->clip), i};
    }
    cb_writer *writer = &chunk->content;
    cb_writer_i32(writer, self->unit->tile_x);
    cb_writer_i32(writer, self->unit->tile_z);
    cb_writer_vec3(writer, self->origin);
    cb_writer_u32(writer, (uint32_t)self->assets.count);
    cb_writer_u32(writer, (uint32_t)self->materials.count);
    cb_writer_put(writer, self->assets.items, self->assets.count * sizeof(cb_digest));
    cb_writer_put(writer, self->materials.items, self->materials.count * sizeof(uint64_t));
    cb_bvh_write(items, self->placed.count, 1, writer);
    cb_chunk_cut(chunk);
    for (size_t i = 0; i < self->placed.count; i++) {
        cb_writer_put(writer, &self->placed.items[items[i].index].instance,
                      sizeof(cb_collision_instance));
    }
    free(items);
    if (self->own.count > 0) {
        cb_chunk_cut(chunk);
        CB_TRY(cb_soup_write(&self->own, self->clip, chunk, error));
    }
    return writer->failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

cb_status cb_collision_bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    cb_reader settings = cb_reader_of(unit->settings);
    const double size_m = cb_reader_f64(&settings), reach_m = size_m / 2 + CB_COLLISION_MARGIN_M;
    const double x = unit->tile_x * size_m, z = unit->tile_z * size_m;
    tile_maker self = {
        .unit = unit,
        .column = {{x, -INFINITY, z},
                   {(unit->tile_x + 1.0) * size_m, INFINITY, (unit->tile_z + 1.0) * size_m}},
        .clip = {{-reach_m, -INFINITY, -reach_m}, {reach_m, INFINITY, reach_m}}};
    const cb_box bounds = find_bounds(&self);
    if (cb_box_is_empty(bounds)) {
        return CB_OK;
    }
    // What stands on the ground is mostly near the bottom, which is where precision is kept.
    self.origin = (cb_vec3){
        x + size_m / 2, HEIGHT_STEP_M * round(bounds.min.y / HEIGHT_STEP_M) + 0.0, z + size_m / 2};
    output->bounds = cb_box_clip(bounds, self.column);
    cb_writer_f64(&output->summary, bounds.min.y - CB_COLLISION_MARGIN_M);
    cb_writer_f64(&output->summary, bounds.max.y + CB_COLLISION_MARGIN_M);
    cb_built_chunk *chunk =
        cb_output_add_to(output, CB_TO_OWN_ZONE, CB_CHUNK_COLLISION_TILE, CB_COLLISION_VERSION);
    const cb_status status =
        chunk && gather(&self) ? write_tile(&self, chunk, error) : CB_FAIL_MEMORY(error);
    free(self.placed.items);
    free(self.own.items);
    free(self.assets.items);
    free(self.materials.items);
    return status;
}
