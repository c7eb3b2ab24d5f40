#include "builders/scene/emit.h"

#include "builders/scene/emit_life.h"
#include "builders/scene/materials.h"

static const cb_box unit_cube = {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};

// Written so that NaN, from a transform that overflowed, is outside.
static bool within_limits(cb_vec3 p)
{
    return fabs(p.x) <= CB_MAX_COORDINATE_M && fabs(p.y) <= CB_MAX_HEIGHT_M &&
           fabs(p.z) <= CB_MAX_COORDINATE_M;
}

cb_status cb_check_reach(const cb_loader *loader, cb_vec3 a, cb_vec3 b, uint32_t source)
{
    if (within_limits(a) && within_limits(b)) {
        return CB_OK;
    }
    const cb_vec3 far = within_limits(a) ? b : a;
    cb_error_set(loader->error,
                 "it reaches (%.9g, %.9g, %.9g), and the limits are %.0f km from zero in x and z, "
                 "and %.0f km in y; %s",
                 far.x, far.y, far.z, CB_MAX_COORDINATE_M / 1000, CB_MAX_HEIGHT_M / 1000,
                 cb_loader_document(loader, 0)->is_bare_mesh
                     ? "use --scale if it is not in metres, or --up z if its z is height"
                     : "check its \"position\", \"scale\" and \"up\"");
    return cb_blame_source(loader, source);
}

static cb_status add_instance(cb_loader *loader, const cb_placement *placement,
                              cb_instance instance)
{
    cb_scene *scene = loader->scene;
    const cb_mesh *mesh = &scene->meshes.items[instance.mesh].mesh;
    if (mesh->triangles.count == 0) {
        return CB_OK;
    }
    const cb_box bounds = cb_transform_box(&instance.transform, mesh->bounds);
    CB_TRY(cb_check_reach(loader, bounds.min, bounds.max, placement->source));
    instance.condition = placement->condition;
    instance.source = placement->source;
    instance.affects = placement->affects;
    instance.solid = placement->solid;
    instance.is_unmarked = placement->is_unmarked;
    instance.lod = placement->lod;
    instance.zone = (uint16_t)placement->zone;
    instance.own_condition = placement->own_condition;
    if (instance.lod == CB_LOD_BACKDROP) {
        return !(instance.affects & CB_AFFECTS_ART) || CB_PUSH(scene->backdrop, instance)
                   ? CB_OK
                   : CB_FAIL_MEMORY(loader->error);
    }
    if (placement->zone != 0) {
        cb_scene_zone *zone = &scene->zones.items[placement->zone - 1];
        zone->bounds = cb_box_union(zone->bounds, bounds);
    }
    scene->bounds = cb_box_union(scene->bounds, bounds);
    scene->triangle_count += instance.is_water_volume ? 0 : cb_mesh_visible_count(mesh);
    return CB_PUSH(scene->instances, instance) ? CB_OK : CB_FAIL_MEMORY(loader->error);
}

static cb_transform sized(const cb_transform *t, cb_vec3 size)
{
    return (cb_transform){cb_scale(t->x, size.x), cb_scale(t->y, size.y), cb_scale(t->z, size.z),
                          t->origin};
}

cb_status cb_place_box(const cb_loader *loader, const cb_object *object,
                       const cb_placement *placement, cb_transform *transform, cb_box *bounds)
{
    *transform = sized(&placement->transform, object->size);
    *bounds = cb_transform_box(transform, unit_cube);
    return cb_check_reach(loader, bounds->min, bounds->max, placement->source);
}

static cb_status emit_box(cb_loader *loader, const cb_object *object, const cb_reference *asset,
                          const cb_placement *placement)
{
    (void)asset;
    cb_instance box = {.transform = sized(&placement->transform, object->size),
                       .mesh = CB_CUBE_MESH};
    const uint32_t name = object->type == CB_OBJECT_WATER ? CB_WATER_MATERIAL : placement->material;
    CB_TRY(cb_material_for(loader, name, placement->has_color ? placement->color : NULL,
                           &box.material));
    box.is_water_volume = loader->scene->materials.items[box.material].water;
    return add_instance(loader, placement, box);
}

static cb_status emit_mesh(cb_loader *loader, const cb_object *object, const cb_reference *asset,
                           const cb_placement *placement)
{
    cb_transform frame = placement->transform;
    if (object->z_up) {
        frame.y = cb_sub((cb_vec3){0, 0, 0}, placement->transform.z);
        frame.z = placement->transform.y;
    }
    cb_instance instance = {.material = CB_NO_MATERIAL};
    if (placement->material != CB_PLAIN_MATERIAL) {
        CB_TRY(cb_material_for(loader, placement->material, NULL, &instance.material));
    }
    const cb_model_file *file = &loader->models.items[asset->target];
    for (size_t i = 0; i < file->model.nodes.count; i++) {
        const cb_model_node *node = &file->model.nodes.items[i];
        instance.mesh = file->first_mesh + node->mesh;
        instance.transform = cb_transform_compose(&frame, &node->transform);
        CB_TRY(add_instance(loader, placement, instance));
    }
    return CB_OK;
}

char *cb_placed_name(const cb_loader *loader, uint32_t source)
{
    cb_writer name = {0};
    if (!cb_scene_full_name(loader->scene, source, &name)) {
        return cb_format("%s", "");
    }
    if (name.failed) {
        cb_writer_free(&name);
    }
    return (char *)name.data;
}

static cb_status emit_region(cb_loader *loader, const cb_object *object, const cb_reference *asset,
                             const cb_placement *placement)
{
    (void)asset;
    cb_region region = {.condition = placement->condition,
                        .source = placement->source,
                        .cost = object->cost,
                        .open = object->open};
    cb_box bounds;
    CB_TRY(cb_place_box(loader, object, placement, &region.transform, &bounds));
    region.name = cb_placed_name(loader, placement->source);
    if (!region.name || !CB_PUSH(loader->scene->regions, region)) {
        free(region.name);
        return CB_FAIL_MEMORY(loader->error);
    }
    return CB_OK;
}

// A probe has neither end, so both are its position.
static cb_status check_ends(cb_loader *loader, const cb_object *object, const cb_reference *asset,
                            const cb_placement *placement)
{
    (void)asset;
    return cb_check_reach(loader, cb_transform_point(&placement->transform, object->from),
                          cb_transform_point(&placement->transform, object->to), placement->source);
}

static cb_status emit_link(cb_loader *loader, const cb_object *object, const cb_reference *asset,
                           const cb_placement *placement)
{
    CB_TRY(check_ends(loader, object, asset, placement));
    const cb_link link = {.name = cb_placed_name(loader, placement->source),
                          .from = cb_transform_point(&placement->transform, object->from),
                          .to = cb_transform_point(&placement->transform, object->to),
                          .condition = placement->condition,
                          .source = placement->source,
                          .kind = cb_format("%s", placement->kind ? placement->kind : "link"),
                          .cost = object->cost,
                          .agents = placement->agents,
                          .both_ways = object->both_ways};
    if (!link.name || !link.kind || !CB_PUSH(loader->scene->links, link)) {
        free(link.name);
        free(link.kind);
        return CB_FAIL_MEMORY(loader->error);
    }
    return CB_OK;
}

static cb_status emit_route(cb_loader *loader, const cb_object *object, const cb_reference *asset,
                            const cb_placement *placement)
{
    CB_TRY(check_ends(loader, object, asset, placement));
    if (object->expect != 0 && object->max_length > 0) {
        cb_error_set(loader->error,
                     "only a complete path has a length; remove \"max_length\" or \"expect\"");
        return cb_blame_source(loader, placement->source);
    }
    const cb_scene_route route = {.name = cb_placed_name(loader, placement->source),
                                  .from = cb_transform_point(&placement->transform, object->from),
                                  .to = cb_transform_point(&placement->transform, object->to),
                                  .max_length_m = object->max_length,
                                  .agents =
                                      cb_object_has(object, CB_KEY_AGENTS) ? placement->agents : 0,
                                  .condition = placement->condition,
                                  .source = placement->source,
                                  .expect = object->expect};
    if (!route.name || !CB_PUSH(loader->scene->routes, route)) {
        free(route.name);
        return CB_FAIL_MEMORY(loader->error);
    }
    return CB_OK;
}

static cb_status emit_probe(cb_loader *loader, const cb_object *object, const cb_reference *asset,
                            const cb_placement *placement)
{
    CB_TRY(check_ends(loader, object, asset, placement));
    cb_scene_probe probe = {placement->transform.origin, cb_box_empty(), placement->condition,
                            placement->source};
    if (cb_object_has(object, CB_KEY_SIZE)) {
        cb_transform room;
        CB_TRY(cb_place_box(loader, object, placement, &room, &probe.room));
    }
    return CB_PUSH(loader->scene->probes, probe) ? CB_OK : CB_FAIL_MEMORY(loader->error);
}

static cb_status emit_swarm_area(cb_loader *loader, const cb_object *object,
                                 const cb_reference *asset, const cb_placement *placement)
{
    (void)asset;
    const size_t most_areas = 256;
    const double most_cells = 1e6;
    const cb_swarm_settings *settings = &loader->scene->settings.swarm;
    cb_swarm_area area = {.condition = placement->condition, .source = placement->source};
    cb_transform transform;
    CB_TRY(cb_place_box(loader, object, placement, &transform, &area.bounds));
    const cb_vec3 cells = cb_scale(cb_sub(area.bounds.max, area.bounds.min), 1 / settings->cell_m);
    if (loader->scene->swarm_areas.count == most_areas) {
        cb_error_set(loader->error, "this is past the limit of %zu swarm areas; join some",
                     most_areas);
    } else if (ceil(cells.x) * ceil(cells.z) > most_cells) {
        cb_error_set(loader->error,
                     "it has %.0f cells, and the limit is %.0f; make it smaller, or raise "
                     "settings.swarm_cell",
                     ceil(cells.x) * ceil(cells.z), most_cells);
    } else if (settings->height_m <= settings->radius_m) {
        cb_error_set(loader->error, "an arm would drag on the floor; raise settings.swarm_height "
                                    "above settings.swarm_radius");
    } else {
        return CB_PUSH(loader->scene->swarm_areas, area) ? CB_OK : CB_FAIL_MEMORY(loader->error);
    }
    return cb_blame_source(loader, placement->source);
}

cb_emitter *const cb_object_emitters[CB_OBJECT_TYPE_COUNT] = {
    [CB_OBJECT_BOX] = emit_box,
    [CB_OBJECT_MESH] = emit_mesh,
    [CB_OBJECT_WATER] = emit_box,
    [CB_OBJECT_REGION] = emit_region,
    [CB_OBJECT_LINK] = emit_link,
    [CB_OBJECT_SPAWN] = cb_emit_spawn,
    [CB_OBJECT_ROUTE] = emit_route,
    [CB_OBJECT_PROBE] = emit_probe,
    [CB_OBJECT_SPAWN_RULE] = cb_emit_spawn_rule,
    [CB_OBJECT_ROAD] = cb_emit_road,
    [CB_OBJECT_CHECKPOINT] = cb_emit_checkpoint,
    [CB_OBJECT_DISTRICT] = cb_emit_district,
    [CB_OBJECT_VOLUME] = cb_emit_volume,
    [CB_OBJECT_SPAWN_VOLUME] = cb_emit_spawn_volume,
    [CB_OBJECT_SWARM_AREA] = emit_swarm_area,
};
