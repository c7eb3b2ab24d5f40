#include "builders/scene/emit_life.h"

#include "builders/scene/conditions.h"
#include "builders/scene/unknown.h"

#include <string.h>

#define DEFAULT_SPEED_M_PER_S 12
#define MIN_SEGMENT_M 0.1

#define REFUSE(loader, placement, ...)                                                             \
    (cb_error_set((loader)->error, __VA_ARGS__), cb_blame_source(loader, (placement)->source))

static const cb_box everywhere = {{-CB_MAX_COORDINATE_M, -CB_MAX_HEIGHT_M, -CB_MAX_COORDINATE_M},
                                  {CB_MAX_COORDINATE_M, CB_MAX_HEIGHT_M, CB_MAX_COORDINATE_M}};

// Prefabs multiply points and names, which the tally of objects does not see.
static cb_status count_items(cb_loader *loader, const cb_placement *placement, size_t count)
{
    loader->life_items += count;
    if (loader->life_items > CB_MAX_LIFE_ITEMS) {
        return REFUSE(loader, placement,
                      "spawns, roads, volumes and their points pass the limit of %d; look for "
                      "prefabs that multiply each other",
                      CB_MAX_LIFE_ITEMS);
    }
    return CB_OK;
}

static cb_labels labels_of(const cb_placement *placement)
{
    const cb_life_references *named = placement->named;
    return (cb_labels){named->tags ? named->tags->bits : 0,
                       named->districts ? named->districts->bits : 0};
}

static cb_status add_points(cb_loader *loader, const cb_placement *placement, bool backward,
                            uint32_t *first, uint32_t *count)
{
    cb_life *life = &loader->scene->life;
    const cb_bytes written = placement->named->points->text;
    *first = (uint32_t)life->points.count;
    *count = (uint32_t)(written.size / sizeof(cb_vec3));
    CB_TRY(count_items(loader, placement, *count));
    for (uint32_t i = 0; i < *count; i++) {
        cb_vec3 point;
        memcpy(&point, written.data + (backward ? *count - 1 - i : i) * sizeof point, sizeof point);
        point = cb_transform_point(&placement->transform, point);
        CB_TRY(cb_check_reach(loader, point, point, placement->source));
        if (!CB_PUSH(life->points, point)) {
            return CB_FAIL_MEMORY(loader->error);
        }
    }
    return CB_OK;
}

static cb_status add_outline(cb_loader *loader, const cb_placement *placement, cb_extent *extent)
{
    *extent = (cb_extent){.form = CB_EXTENT_OUTLINE, .bounds = cb_box_empty()};
    CB_TRY(add_points(loader, placement, false, &extent->first_point, &extent->point_count));
    if (extent->point_count < 3) {
        return REFUSE(loader, placement, "an outline needs three \"points\" or more; add one");
    }
    const cb_vec3 *corners = &loader->scene->life.points.items[extent->first_point];
    for (uint32_t i = 0; i < extent->point_count; i++) {
        extent->bounds = cb_box_include(extent->bounds, corners[i]);
    }
    extent->bounds.min.y = everywhere.min.y;
    extent->bounds.max.y = everywhere.max.y;
    return CB_OK;
}

static cb_status add_extent(cb_loader *loader, const cb_object *object,
                            const cb_placement *placement, cb_extent *extent)
{
    CB_TRY(count_items(loader, placement, 1));
    if (cb_object_has(object, CB_KEY_POINTS)) {
        return add_outline(loader, placement, extent);
    }
    *extent = (cb_extent){.form = CB_EXTENT_ALL, .bounds = everywhere};
    if (!cb_object_has(object, CB_KEY_SIZE)) {
        return CB_OK;
    }
    extent->form = CB_EXTENT_BOX;
    return cb_place_box(loader, object, placement, &extent->transform, &extent->bounds);
}

// Rounded, so that a quarter turn is exact and the last bit of atan2 does not reach the world.
static double yaw_of(const cb_transform *frame)
{
    return round(atan2(frame->z.x, frame->z.z) * (180e6 / CB_PI)) / 1e6 + 0.0;
}

cb_status cb_emit_spawn(cb_loader *loader, const cb_object *object, const cb_reference *file,
                        const cb_placement *placement)
{
    (void)file;
    cb_life *life = &loader->scene->life;
    cb_scene_spawn spawn = {.asset = CB_NO_ASSET,
                            .at = placement->transform.origin,
                            .yaw_degrees = yaw_of(&placement->transform),
                            .weight = object->weight,
                            .tags = labels_of(placement).tags,
                            .condition = placement->condition,
                            .source = placement->source};
    CB_TRY(count_items(loader, placement, 1));
    CB_TRY(cb_check_reach(loader, spawn.at, spawn.at, spawn.source));
    const char *kind = "spawn";
    if (placement->named->assets) {
        const char *name = (const char *)placement->named->assets->text.data;
        spawn.asset = cb_intern_find_text(&loader->asset_names, name);
        const cb_scene_asset *asset = &life->assets.items[spawn.asset];
        kind = asset->kind;
        CB_TRY(cb_condition_join(loader, spawn.condition, asset->condition, &spawn.condition));
    }
    if (spawn.condition == CB_NEVER) {
        return cb_warn_of_source(loader, spawn.source,
                                 "its \"when\" and its asset's never hold together, so it is left "
                                 "out; change one");
    }
    spawn.name = cb_placed_name(loader, spawn.source);
    spawn.kind = cb_format("%s", placement->kind ? placement->kind : kind);
    if (!spawn.name || !spawn.kind || !CB_PUSH(life->spawns, spawn)) {
        free(spawn.name);
        free(spawn.kind);
        return CB_FAIL_MEMORY(loader->error);
    }
    return CB_OK;
}

static cb_status add_rule_lists(cb_loader *loader, const cb_placement *placement,
                                cb_scene_rule *rule)
{
    const cb_life_references *named = placement->named;
    for (const char *name = (const char *)named->assets->text.data; *name;
         name += strlen(name) + 1) {
        if (!CB_PUSH(rule->assets, cb_intern_find_text(&loader->asset_names, name))) {
            return CB_FAIL_MEMORY(loader->error);
        }
    }
    cb_sort(rule->assets.items, rule->assets.count, sizeof *rule->assets.items, cb_compare_u32);
    for (const char *name = named->materials ? (const char *)named->materials->text.data : "";
         *name; name += strlen(name) + 1) {
        if (!cb_strings_add(&rule->materials, "%s", name)) {
            return CB_FAIL_MEMORY(loader->error);
        }
    }
    return count_items(loader, placement, rule->assets.count + rule->materials.count);
}

cb_status cb_emit_spawn_rule(cb_loader *loader, const cb_object *object, const cb_reference *file,
                             const cb_placement *placement)
{
    (void)file;
    cb_life *life = &loader->scene->life;
    if (life->rules.count == CB_MAX_SPAWN_RULES) {
        return REFUSE(loader, placement,
                      "this is past the limit of %d rules; tag the places with volumes, and let "
                      "one rule serve them all",
                      CB_MAX_SPAWN_RULES);
    }
    const double floor_m = placement->transform.origin.y;
    const cb_scene_rule made = {
        .needs = labels_of(placement),
        .spacing_m = object->spacing,
        .room = object->room,
        .clearance_m = {object->clearance[0], object->clearance[1]},
        .width_m = {object->width[0], object->width[1]},
        .way_out_m = object->way_out,
        .heights_m = {floor_m + object->heights[0], floor_m + object->heights[1]},
        .weight = object->weight,
        .seed = object->seed,
        .condition = placement->condition,
        .source = placement->source};
    if (!CB_PUSH(life->rules, made)) {
        return CB_FAIL_MEMORY(loader->error);
    }
    cb_scene_rule *rule = &life->rules.items[life->rules.count - 1];
    CB_TRY(add_extent(loader, object, placement, &rule->extent));
    CB_TRY(add_rule_lists(loader, placement, rule));
    rule->name = cb_placed_name(loader, rule->source);
    return rule->name ? CB_OK : CB_FAIL_MEMORY(loader->error);
}

static cb_status measure_road(cb_loader *loader, const cb_placement *placement,
                              const cb_scene_road *road)
{
    const cb_vec3 *points = &loader->scene->life.points.items[road->first_point];
    for (uint32_t i = 1; i < road->point_count; i++) {
        const cb_vec3 step = cb_sub(points[i], points[i - 1]);
        if (cb_length((cb_vec3){step.x, 0, step.z}) < MIN_SEGMENT_M) {
            return REFUSE(loader, placement,
                          "two of its points in a row, at (%.9g, %.9g, %.9g), are under %g m apart "
                          "from above; remove one",
                          points[i].x, points[i].y, points[i].z, MIN_SEGMENT_M);
        }
        loader->road_length_m += cb_length(step);
    }
    if (loader->road_length_m > CB_MAX_ROADS_M) {
        return REFUSE(loader, placement,
                      "this brings the roads to %.0f km, and the limit is %.0f km; check its "
                      "\"points\" and \"scale\"",
                      loader->road_length_m / 1000, CB_MAX_ROADS_M / 1000);
    }
    return CB_OK;
}

cb_status cb_emit_road(cb_loader *loader, const cb_object *object, const cb_reference *file,
                       const cb_placement *placement)
{
    (void)file;
    cb_scene_road road = {.lanes = {object->lanes[0], object->lanes[1]},
                          .parking_m = {object->parking[0], object->parking[1]},
                          .sidewalk_m = {object->sidewalks[0], object->sidewalks[1]},
                          .lane_width_m = object->lane_width,
                          .speed_m_s = cb_object_has(object, CB_KEY_SPEED) ? object->speed
                                                                           : DEFAULT_SPEED_M_PER_S,
                          .signals = object->signals,
                          .condition = placement->condition,
                          .source = placement->source};
    if (road.speed_m_s == 0) {
        return REFUSE(loader, placement,
                      "a road's \"speed\" must be above zero; close it with a checkpoint");
    }
    // Reversed in a mirror, each side stays with its geometry and traffic keeps to the right.
    const bool mirrored = cb_cross(placement->transform.z, placement->transform.x).y < 0;
    CB_TRY(add_points(loader, placement, mirrored, &road.first_point, &road.point_count));
    CB_TRY(measure_road(loader, placement, &road));
    road.name = cb_placed_name(loader, road.source);
    if (!road.name || !CB_PUSH(loader->scene->life.roads, road)) {
        free(road.name);
        return CB_FAIL_MEMORY(loader->error);
    }
    return CB_OK;
}

cb_status cb_emit_checkpoint(cb_loader *loader, const cb_object *object, const cb_reference *file,
                             const cb_placement *placement)
{
    (void)file;
    cb_scene_checkpoint checkpoint = {
        .speed_m_s = object->speed, .condition = placement->condition, .source = placement->source};
    CB_TRY(add_extent(loader, object, placement, &checkpoint.extent));
    checkpoint.name = cb_placed_name(loader, checkpoint.source);
    if (!checkpoint.name || !CB_PUSH(loader->scene->life.checkpoints, checkpoint)) {
        free(checkpoint.name);
        return CB_FAIL_MEMORY(loader->error);
    }
    return CB_OK;
}

static cb_status add_volume(cb_loader *loader, const cb_object *object,
                            const cb_placement *placement, cb_labels labels)
{
    cb_scene_volume volume = {
        .labels = labels, .condition = placement->condition, .source = placement->source};
    CB_TRY(add_extent(loader, object, placement, &volume.extent));
    return CB_PUSH(loader->scene->life.volumes, volume) ? CB_OK : CB_FAIL_MEMORY(loader->error);
}

cb_status cb_emit_district(cb_loader *loader, const cb_object *object, const cb_reference *file,
                           const cb_placement *placement)
{
    (void)file;
    cb_labels labels = labels_of(placement);
    const char *name = cb_source_name(loader->sources, placement->source);
    const cb_status status = cb_label_add(&loader->scene->life.districts, "districts", name,
                                          &labels.districts, loader->error);
    if (status != CB_OK) {
        return status == CB_ERR_INPUT ? cb_blame_source(loader, placement->source) : status;
    }
    return add_volume(loader, object, placement, labels);
}

cb_status cb_emit_volume(cb_loader *loader, const cb_object *object, const cb_reference *file,
                         const cb_placement *placement)
{
    (void)file;
    return add_volume(loader, object, placement, labels_of(placement));
}

cb_status cb_emit_spawn_volume(cb_loader *loader, const cb_object *object, const cb_reference *file,
                               const cb_placement *placement)
{
    (void)file;
    static const char *const kinds[] = {[CB_CROWD_PEDESTRIANS] = "pedestrians",
                                        [CB_CROWD_BIRDS] = "birds",
                                        [CB_CROWD_RATS] = "rats"};
    cb_scene_spawn_volume volume = {.needs = labels_of(placement),
                                    .density = object->density,
                                    .condition = placement->condition,
                                    .source = placement->source};
    while (placement->kind && strcmp(placement->kind, kinds[volume.kind]) != 0) {
        if (++volume.kind == CB_COUNT_OF(kinds)) {
            cb_error_unknown(loader->error, "kind", placement->kind, kinds, CB_COUNT_OF(kinds));
            return cb_blame_source(loader, placement->source);
        }
    }
    CB_TRY(add_extent(loader, object, placement, &volume.extent));
    return CB_PUSH(loader->scene->life.spawn_volumes, volume) ? CB_OK
                                                              : CB_FAIL_MEMORY(loader->error);
}
