#include "builders/spawns/cases.h"
#include "builders/spawns/orders.h"

uint64_t cb_label_hash(const char *name, bool is_district)
{
    return cb_hash_text(name) << 1 | is_district;
}

static void write_labels(const cb_life *life, cb_labels labels, cb_writer *writer)
{
    uint64_t hashes[2 * CB_MAX_LABELS];
    uint32_t count = 0;
    for (size_t i = 0; i < CB_MAX_LABELS; i++) {
        if (labels.tags >> i & 1) {
            hashes[count++] = cb_label_hash(life->tags.items[i], false);
        }
        if (labels.districts >> i & 1) {
            hashes[count++] = cb_label_hash(life->districts.items[i], true);
        }
    }
    cb_sort(hashes, count, sizeof *hashes, cb_compare_u64);
    cb_writer_u32(writer, count);
    for (uint32_t i = 0; i < count; i++) {
        cb_writer_u64(writer, hashes[i]);
    }
}

static void write_needs(const cb_life *life, cb_labels needs, cb_writer *writer)
{
    write_labels(life, (cb_labels){.tags = needs.tags}, writer);
    write_labels(life, (cb_labels){.districts = needs.districts}, writer);
}

static void write_extent(const cb_life *life, const cb_extent *extent, cb_writer *writer)
{
    const cb_transform *box = &extent->transform;
    const cb_vec3 vectors[] = {extent->bounds.min, extent->bounds.max, box->x, box->y, box->z,
                               box->origin};
    cb_writer_u8(writer, (uint8_t)extent->form);
    for (size_t i = 0; i < CB_COUNT_OF(vectors); i++) {
        cb_writer_vec3(writer, vectors[i]);
    }
    cb_writer_u32(writer, extent->point_count);
    for (uint32_t i = 0; i < extent->point_count; i++) {
        cb_writer_vec3(writer, life->points.items[extent->first_point + i]);
    }
}

static cb_upright_box block_of_cutout(const cb_scene_cutout *cutout)
{
    double sine, cosine;
    cb_sin_cos_degrees(cutout->yaw_degrees, &sine, &cosine);
    return (cb_upright_box){cutout->centre, cb_scale(cutout->size, 0.5), {cosine, 0, -sine}, true};
}

// Its bounds, turned with it as seen from above.
static cb_upright_box block_of_prop(const cb_scene *props, const cb_instance *prop)
{
    const cb_vec3 level = {prop->transform.x.x, 0, prop->transform.x.z};
    const cb_vec3 axis = cb_length(level) > 0 ? cb_normalise(level) : (cb_vec3){1, 0, 0};
    const cb_transform turn = {axis, {0, 1, 0}, {-axis.z, 0, axis.x}, {0, 0, 0}};
    const cb_transform back = {{axis.x, 0, -axis.z}, {0, 1, 0}, {axis.z, 0, axis.x}, {0, 0, 0}};
    const cb_transform unturned = cb_transform_compose(&back, &prop->transform);
    const cb_box box = cb_transform_box(&unturned, props->meshes.items[prop->mesh].mesh.bounds);
    return (cb_upright_box){cb_transform_point(&turn, cb_lerp(box.min, box.max, 0.5)),
                            cb_scale(cb_sub(box.max, box.min), 0.5), axis, false};
}

// Steps through an asset's cut-outs, and then the props that affect the navmesh.
static bool next_block(const cb_scene_asset *asset, size_t *index, cb_upright_box *block)
{
    if (*index < asset->cutouts.count) {
        *block = block_of_cutout(&asset->cutouts.items[(*index)++]);
        return true;
    }
    while (*index - asset->cutouts.count < asset->props->instances.count) {
        const cb_instance *prop = &asset->props->instances.items[(*index)++ - asset->cutouts.count];
        if (prop->affects & CB_AFFECTS_NAV && !prop->is_water_volume) {
            *block = block_of_prop(asset->props, prop);
            return true;
        }
    }
    return false;
}

static void write_layout(const cb_scene *scene, uint32_t index, cb_writer *writer)
{
    const cb_scene_asset bare = {.name = ""};
    const cb_scene_asset *asset = index == CB_NO_ASSET ? &bare : &scene->life.assets.items[index];
    cb_writer_u64(writer, cb_hash_text(asset->name));
    cb_condition_write(scene, asset->condition, writer);
    write_needs(&scene->life, asset->needs, writer);
    cb_writer_u32(writer, asset == &bare ? 1 : (uint32_t)asset->slots.count);
    for (size_t i = 0; i < asset->slots.count; i++) {
        cb_writer_vec3(writer, asset->slots.items[i].at);
    }
    if (asset == &bare) {
        cb_writer_vec3(writer, (cb_vec3){0, 0, 0});
    }
    cb_upright_box block;
    for (size_t i = 0; asset != &bare && next_block(asset, &i, &block);) {
        cb_writer_u8(writer, 1 + block.is_cutout);
        cb_writer_vec3(writer, block.centre);
        cb_writer_vec3(writer, block.half);
        cb_writer_vec3(writer, block.axis);
    }
    cb_writer_u8(writer, 0);
}

static void write_volume(const cb_scene *scene, const cb_scene_volume *volume, cb_writer *writer)
{
    cb_writer_u8(writer, CB_ORDER_VOLUME);
    cb_condition_write(scene, volume->condition, writer);
    write_labels(&scene->life, volume->labels, writer);
    write_extent(&scene->life, &volume->extent, writer);
}

// Its name, kind and weight are not here, so changing them bakes nothing.
static void write_spawn(const cb_scene *scene, const cb_scene_spawn *spawn, cb_writer *writer)
{
    cb_writer_u8(writer, CB_ORDER_SPAWN);
    cb_condition_write(scene, spawn->condition, writer);
    write_labels(&scene->life, (cb_labels){.tags = spawn->tags}, writer);
    cb_writer_vec3(writer, spawn->at);
    cb_writer_f64(writer, spawn->yaw_degrees);
    write_layout(scene, spawn->asset, writer);
}

static void write_rule(const cb_scene *scene, const cb_scene_rule *rule, cb_writer *writer)
{
    cb_writer_u8(writer, CB_ORDER_RULE);
    cb_condition_write(scene, rule->condition, writer);
    cb_writer_u64(writer, cb_hash_text(rule->name));
    write_extent(&scene->life, &rule->extent, writer);
    write_needs(&scene->life, rule->needs, writer);
    cb_writer_u32(writer, (uint32_t)rule->materials.count);
    for (size_t i = 0; i < rule->materials.count; i++) {
        cb_writer_u64(writer, cb_hash_text(rule->materials.items[i]));
    }
    cb_writer_f64(writer, rule->spacing_m);
    cb_writer_f64(writer, rule->way_out_m);
    for (int i = 0; i < 2; i++) {
        cb_writer_f64(writer, rule->clearance_m[i]);
        cb_writer_f64(writer, rule->width_m[i]);
        cb_writer_f64(writer, rule->heights_m[i]);
    }
    cb_writer_u32(writer, rule->room);
    cb_writer_u32(writer, rule->seed);
    for (size_t i = 0; i < rule->assets.count; i++) {
        write_layout(scene, rule->assets.items[i], writer);
    }
}

uint64_t cb_spawn_id(const cb_scene *scene, const cb_scene_spawn *spawn)
{
    cb_writer content = {0};
    write_spawn(scene, spawn, &content);
    const uint64_t id = cb_hash64(content.data, content.size);
    cb_writer_free(&content);
    return id;
}

// Their conditions are in their content, since the builder spans states.
cb_status cb_orders_mark(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                         cb_error *error)
{
    (void)layer;
    const cb_life *life = &scene->life;
    for (size_t i = 0; i < life->volumes.count; i++) {
        const cb_scene_volume *volume = &life->volumes.items[i];
        cb_writer *content = cb_markers_add(markers, volume->extent.bounds, 0, volume->source);
        CB_TRY(content ? CB_OK : CB_FAIL_MEMORY(error));
        write_volume(scene, volume, content);
    }
    for (size_t i = 0; i < life->spawns.count; i++) {
        const cb_scene_spawn *spawn = &life->spawns.items[i];
        cb_writer *content =
            cb_markers_add(markers, (cb_box){spawn->at, spawn->at}, 0, spawn->source);
        CB_TRY(content ? CB_OK : CB_FAIL_MEMORY(error));
        write_spawn(scene, spawn, content);
    }
    for (size_t i = 0; i < life->rules.count; i++) {
        const cb_scene_rule *rule = &life->rules.items[i];
        cb_writer *content = cb_markers_add(markers, rule->extent.bounds, 0, rule->source);
        CB_TRY(content ? CB_OK : CB_FAIL_MEMORY(error));
        write_rule(scene, rule, content);
    }
    return CB_OK;
}

double cb_orders_layout_reach_m(const cb_scene *scene)
{
    double reach_m = 1;
    for (size_t i = 0; i < scene->life.assets.count; i++) {
        const cb_scene_asset *asset = &scene->life.assets.items[i];
        for (size_t k = 0; k < asset->slots.count; k++) {
            reach_m = CB_MAX(reach_m, cb_length(asset->slots.items[k].at));
        }
        cb_upright_box block;
        for (size_t k = 0; next_block(asset, &k, &block);) {
            reach_m = CB_MAX(reach_m, cb_length(block.centre) + cb_length(block.half));
        }
    }
    // In steps, so that few edits to an asset change what every unit is given.
    return CB_MIN(ceil(reach_m / 8) * 8, 4 * CB_MAX_ASSET_REACH_M);
}

double cb_orders_reach_m(const cb_scene *scene)
{
    double reach_m = cb_orders_layout_reach_m(scene) + fmax(CB_SITE_DETOUR_M, CB_SITE_ALIGN_M);
    for (size_t i = 0; i < scene->life.rules.count; i++) {
        const cb_scene_rule *rule = &scene->life.rules.items[i];
        reach_m = CB_MAX(reach_m, cb_clearance_reach_m(rule->clearance_m));
        reach_m = CB_MAX(reach_m, cb_clearance_reach_m(rule->width_m) + CB_PASSAGE_M);
        reach_m = CB_MAX(reach_m, rule->way_out_m + 1);
        reach_m = CB_MAX(reach_m, cb_room_radius_m(rule->room));
    }
    return reach_m;
}
