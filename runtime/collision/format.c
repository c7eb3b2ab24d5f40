#include "runtime/collision/format.h"

#include "base/memory.h"
#include "base/status.h"

_Static_assert(sizeof(cb_bvh) == 32 && sizeof(cb_bvh_node) == 64 &&
                   sizeof(cb_collision_instance) == 56,
               "these are read in place");

enum { TILE_PLACE_SIZE = 32 };

typedef struct tree_check {
    const cb_bvh *tree;
    uint32_t nodes, items; // How many have been met.
} tree_check;

// Nodes and items lie in the order that this meets them, so none is shared and there is no cycle.
static bool check_node(tree_check *check, uint32_t index, int depth)
{
    if (index != check->nodes++ || index >= check->tree->node_count || depth > CB_BVH_MAX_DEPTH) {
        return false;
    }
    for (int i = 0; i < CB_BVH_WIDTH; i++) {
        const uint32_t child = cb_bvh_nodes(check->tree)[index].children[i];
        if (child & CB_BVH_LEAF) {
            if (cb_bvh_leaf_first(child) != check->items) {
                return false;
            }
            check->items += cb_bvh_leaf_count(child);
        } else if (child != 0 && !check_node(check, child, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool are_finite(const float *values, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= isfinite(values[i]) != 0;
    }
    return finite;
}

static const cb_bvh *take_tree(cb_reader *reader)
{
    const cb_bvh *tree = (const cb_bvh *)cb_reader_take(reader, 1, sizeof *tree);
    return tree && cb_reader_take(reader, tree->node_count, sizeof(cb_bvh_node)) ? tree : NULL;
}

static bool check_tree(const cb_bvh *tree)
{
    for (int axis = 0; axis < 3; axis++) {
        const float steps = tree->steps_per_unit[axis];
        if (!isfinite(tree->low[axis]) || !isfinite(steps) || steps <= 0) {
            return false;
        }
    }
    tree_check check = {.tree = tree};
    return check_node(&check, 0, 1) && check.nodes == tree->node_count &&
           check.items == tree->item_count;
}

static cb_status damaged(const char *what, cb_error *error)
{
    return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its collision has %s", what);
}

// Its tree is NULL if the counts do not match the size.
cb_collision_mesh cb_collision_mesh_view(cb_bytes bytes)
{
    cb_reader reader = cb_reader_of(bytes);
    const uint32_t vertex_count = cb_reader_u32(&reader), material_count = cb_reader_u32(&reader);
    cb_collision_mesh mesh = {.wide = cb_collision_mesh_is_wide(vertex_count, material_count)};
    mesh.materials = (const uint64_t *)cb_reader_take(&reader, material_count, sizeof(uint64_t));
    mesh.tree = take_tree(&reader);
    mesh.triangles =
        cb_reader_take(&reader, mesh.tree ? mesh.tree->item_count : 0, mesh.wide ? 16 : 8);
    mesh.vertices = (const void *)cb_reader_take(&reader, vertex_count, 3 * sizeof(float));
    return cb_reader_done(&reader) ? mesh : (cb_collision_mesh){0};
}

cb_status cb_collision_mesh_check(cb_bytes bytes, cb_error *error)
{
    const cb_collision_mesh mesh = cb_collision_mesh_view(bytes);
    if (!mesh.tree) {
        return damaged("a mesh whose counts do not match its size", error);
    }
    if (!check_tree(mesh.tree)) {
        return damaged("a mesh with a broken tree", error);
    }
    cb_reader reader = cb_reader_of(bytes);
    const uint32_t vertex_count = cb_reader_u32(&reader), material_count = cb_reader_u32(&reader);
    bool whole = are_finite(mesh.vertices, 3 * (size_t)vertex_count);
    for (size_t i = 0; i < mesh.tree->item_count; i++) {
        for (size_t field = 0; field < 4; field++) {
            whole &=
                cb_collision_field(&mesh, i, field) < (field < 3 ? vertex_count : material_count);
        }
    }
    return whole ? CB_OK : damaged("a triangle with a bad corner or material", error);
}

static bool check_instance(const cb_collision_instance *instance, uint32_t mesh_count,
                           uint32_t material_count)
{
    const cb_transform transform = cb_collision_transform(instance);
    return instance->mesh < mesh_count && instance->material <= material_count &&
           cb_is_finite(transform.origin) && isnormal(cb_transform_determinant(&transform));
}

static cb_status read_tile(cb_reader *reader, cb_collision_tile *tile, cb_error *error)
{
    tile->x = cb_reader_i32(reader);
    tile->z = cb_reader_i32(reader);
    tile->origin = cb_reader_vec3(reader);
    tile->asset_count = cb_reader_u32(reader);
    const uint32_t material_count = cb_reader_u32(reader);
    tile->assets = (const cb_digest *)cb_reader_take(reader, tile->asset_count, sizeof(cb_digest));
    tile->materials = (const uint64_t *)cb_reader_take(reader, material_count, sizeof(uint64_t));
    tile->tree = take_tree(reader);
    if (!tile->tree || !check_tree(tile->tree) || !cb_is_finite(tile->origin)) {
        return damaged("a broken tree of instances", error);
    }
    tile->instances = (const cb_collision_instance *)cb_reader_take(reader, tile->tree->item_count,
                                                                    sizeof *tile->instances);
    if (reader->failed) {
        return damaged("counts that do not match its size", error);
    }
    const cb_bytes own = {reader->data + reader->offset, reader->size - reader->offset};
    const uint32_t mesh_count = tile->asset_count + (own.size > 0);
    if (own.size > 0) {
        CB_TRY(cb_collision_mesh_check(own, error));
        tile->meshes[tile->asset_count] = cb_collision_mesh_view(own);
    }
    for (uint32_t i = 0; i < tile->tree->item_count; i++) {
        if (!check_instance(&tile->instances[i], mesh_count, material_count)) {
            return damaged("an instance with a bad mesh, material or transform", error);
        }
    }
    return CB_OK;
}

cb_status cb_collision_tile_read(const cb_chunk *chunk, const cb_allocator *allocator,
                                 cb_collision_tile **tile, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_COLLISION_VERSION, "its collision", error));
    cb_reader header = cb_reader_of(chunk->content);
    cb_reader_take(&header, 1, TILE_PLACE_SIZE);
    const size_t mesh_count = 1 + (size_t)cb_reader_count(&header, sizeof(cb_digest));
    if (header.failed) {
        return damaged("counts that do not match its size", error);
    }
    cb_collision_tile *made =
        cb_allocate(allocator, 1, sizeof *made + mesh_count * sizeof(cb_collision_mesh));
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    cb_reader reader = cb_reader_of(chunk->content);
    const cb_status status = read_tile(&reader, made, error);
    if (status != CB_OK) {
        cb_release(allocator, made);
        return status;
    }
    *tile = made;
    return CB_OK;
}
