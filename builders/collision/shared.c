#include "builders/collision/shared.h"

#include "builders/collision/soup.h"
#include "runtime/collision/format.h"

// A mesh has two forms: with its own materials, and bare, for instances that give it one. An
// asset's source is twice the mesh's index, and one more if it is bare.
static uint32_t source_of(uint32_t mesh, bool bare)
{
    return 2 * mesh + bare;
}

uint64_t cb_collision_surface(const cb_material *material)
{
    return material->water ? CB_COLLISION_NO_SURFACE : cb_hash_text(material->name);
}

bool cb_triangle_has_area(const cb_vec3 corners[3])
{
    const cb_vec3 normal = cb_triangle_normal(corners[0], corners[1], corners[2]);
    return normal.x != 0 || normal.y != 0 || normal.z != 0;
}

// A round number near the middle, so that a mesh about its own zero keeps its numbers as they are.
cb_vec3 cb_collision_mesh_origin(const cb_mesh *mesh)
{
    int exponent;
    frexp(cb_distance(mesh->bounds.min, mesh->bounds.max), &exponent);
    const double step = ldexp(1, exponent);
    const cb_vec3 steps = cb_scale(cb_lerp(mesh->bounds.min, mesh->bounds.max, 0.5), 1 / step);
    return cb_scale((cb_vec3){round(steps.x), round(steps.y), round(steps.z)}, step);
}

// Returns false for a triangle that stops nothing.
static bool read_triangle(const cb_scene *scene, uint32_t source, size_t index, cb_vec3 corners[3],
                          uint64_t *surface)
{
    const cb_scene_mesh *mesh = &scene->meshes.items[source / 2];
    const cb_triangle *triangle = &mesh->mesh.triangles.items[index];
    for (int i = 0; i < 3; i++) {
        corners[i] = mesh->mesh.vertices.items[triangle->corners[i]];
    }
    *surface =
        source % 2
            ? cb_hash_text("")
            : cb_collision_surface(&scene->materials.items[mesh->materials[triangle->material]]);
    return *surface != CB_COLLISION_NO_SURFACE && cb_triangle_has_area(corners);
}

static cb_status bake_mesh(const cb_scene *scene, uint32_t source, cb_built_chunk *chunk,
                           cb_strings *warnings, cb_error *error)
{
    (void)warnings;
    const cb_mesh *mesh = &scene->meshes.items[source / 2].mesh;
    const cb_vec3 origin = cb_collision_mesh_origin(mesh);
    cb_soup soup = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < cb_mesh_visible_count(mesh); i++) {
        cb_vec3 corners[3];
        uint64_t surface;
        listed = !read_triangle(scene, source, i, corners, &surface) ||
                 cb_soup_add(&soup, corners, origin, surface);
    }
    const cb_box everywhere = {cb_box_empty().max, cb_box_empty().min};
    const cb_status status =
        listed ? cb_soup_write(&soup, everywhere, chunk, error) : CB_FAIL_MEMORY(error);
    free(soup.items);
    return status;
}

static bool has_triangles(const cb_scene *scene, uint32_t source)
{
    for (size_t i = 0; i < cb_mesh_visible_count(&scene->meshes.items[source / 2].mesh); i++) {
        cb_vec3 corners[3];
        uint64_t surface;
        if (read_triangle(scene, source, i, corners, &surface)) {
            return true;
        }
    }
    return false;
}

static cb_digest id_of(const cb_scene *scene, uint32_t source)
{
    const cb_scene_mesh *placed = &scene->meshes.items[source / 2];
    const cb_mesh *mesh = &placed->mesh;
    cb_digest parts[] = {
        {CB_CHUNK_COLLISION_MESH, 2 * CB_COLLISION_BAKE_VERSION + source % 2},
        cb_hash128(mesh->vertices.items, mesh->vertices.count * sizeof *mesh->vertices.items),
        cb_hash128(mesh->triangles.items, cb_mesh_visible_count(mesh) * sizeof(cb_triangle)),
        {0, 0}};
    for (size_t i = 0; source % 2 == 0 && i < mesh->materials.count; i++) {
        const uint64_t chain[] = {
            parts[3].low, parts[3].high,
            cb_collision_surface(&scene->materials.items[placed->materials[i]])};
        parts[3] = cb_hash128(chain, sizeof chain);
    }
    return cb_hash128(parts, sizeof parts);
}

static bool add_asset(const cb_scene *scene, const cb_instance *first, uint32_t source,
                      cb_assets *assets)
{
    const cb_asset asset = {.id = id_of(scene, source),
                            .type = CB_CHUNK_COLLISION_MESH,
                            .version = CB_COLLISION_VERSION,
                            .source = source,
                            .cost = scene->meshes.items[first->mesh].mesh.triangles.count,
                            .bake = bake_mesh};
    // The name is stored in the world, so it says nothing of where the object is written.
    return cb_assets_add(assets, asset, "%s, a collision mesh of %zu triangles",
                         cb_scene_shape_name(scene, first->source),
                         cb_mesh_visible_count(&scene->meshes.items[first->mesh].mesh));
}

cb_status cb_collision_list_assets(const cb_scene *scene, uint32_t layer, cb_assets *assets,
                                   cb_error *error)
{
    (void)layer;
    bool *seen = cb_allocate(NULL, scene->meshes.count, 2 * sizeof *seen);
    bool listed = seen != NULL;
    for (size_t i = 0; listed && i < scene->instances.count; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        const uint32_t source = source_of(instance->mesh, instance->material != CB_NO_MATERIAL);
        if ((instance->affects & CB_AFFECTS_COLLISION) && !seen[source]) {
            seen[source] = true;
            listed = !has_triangles(scene, source) || add_asset(scene, instance, source, assets);
        }
    }
    free(seen);
    return listed ? CB_OK : CB_FAIL_MEMORY(error);
}

// A cast undoes an instance's transform, so in floats that must be far from flat.
bool cb_collision_is_shared(const cb_part *part)
{
    const cb_transform *t = &part->instance->transform;
    const double x = cb_length(t->x), y = cb_length(t->y), z = cb_length(t->z);
    return !part->triangles && CB_MIN(CB_MIN(x, y), z) > 1e-6 && CB_MAX(CB_MAX(x, y), z) < 1e6 &&
           fabs(cb_transform_determinant(t)) > 1e-3 * x * y * z;
}

const cb_asset *cb_collision_asset_of(const cb_unit *unit, const cb_part *part)
{
    const cb_instance *instance = part->instance;
    const bool bare = instance->material != CB_NO_MATERIAL;
    if (instance->is_water_volume ||
        (bare && unit->surfaces[instance->material] == CB_COLLISION_NO_SURFACE)) {
        return NULL;
    }
    return cb_assets_find(unit->assets, CB_CHUNK_COLLISION_MESH, source_of(instance->mesh, bare));
}

bool cb_collision_list_uses(const cb_unit *unit, cb_uses *uses)
{
    bool listed = true;
    for (size_t i = 0; listed && i < unit->part_count; i++) {
        const cb_part *part = &unit->parts[i];
        listed = !cb_collision_is_shared(part) ||
                 cb_uses_add(uses, cb_collision_asset_of(unit, part), CB_TO_OWN_ZONE);
    }
    return listed;
}
