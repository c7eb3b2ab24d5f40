#include "builders/probes/probe_builder.h"

#include "builders/probes/place.h"

static uint32_t count_layers(const cb_scene *scene)
{
    (void)scene;
    return 1;
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)scene, (void)layer;
    return 0;
}

static uint64_t surface(const cb_material *material)
{
    return material->water;
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    (void)layer;
    cb_writer_f64(settings, scene->settings.tile_size_m);
    for (size_t i = 0; i < scene->light_states.count; i++) {
        cb_writer_u32(settings, scene->light_states.items[i]);
    }
}

static cb_status list_markers(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                              cb_error *error)
{
    (void)layer;
    for (size_t i = 0; i < scene->probes.count; i++) {
        const cb_scene_probe *probe = &scene->probes.items[i];
        cb_writer *content = cb_markers_add(markers, (cb_box){probe->at, probe->at},
                                            probe->condition, probe->source);
        if (!content) {
            return CB_FAIL_MEMORY(error);
        }
        cb_writer_vec3(content, probe->at);
        if (!cb_box_is_empty(probe->room)) {
            cb_writer_vec3(content, probe->room.min);
            cb_writer_vec3(content, probe->room.max);
        }
    }
    return CB_OK;
}

static bool lies_in_tile(cb_vec3 at, int32_t tile_x, int32_t tile_z, double tile_size_m)
{
    return floor(at.x / tile_size_m) == tile_x && floor(at.z / tile_size_m) == tile_z;
}

// A designer's probe is kept wherever it stands. The summary lists those that seem buried.
static bool take_markers(const cb_unit *unit, const cb_probe_space *space, double tile_size_m,
                         cb_reflection_probes *probes, cb_writer *summary)
{
    const cb_vec3 corner = {unit->tile_x * tile_size_m, 0, unit->tile_z * tile_size_m};
    for (size_t i = 0; i < unit->marker_count; i++) {
        cb_reader content = cb_reader_of(cb_writer_bytes(&unit->markers[i]->content));
        const cb_vec3 at = cb_reader_vec3(&content);
        const bool repeated = probes->count > 0 && cb_distance(probes->items[probes->count - 1].at,
                                                               cb_sub(at, corner)) < 0.001;
        if (repeated || !lies_in_tile(at, unit->tile_x, unit->tile_z, tile_size_m)) {
            continue;
        }
        cb_reflection_probe probe = cb_probe_measure(space, cb_sub(at, corner));
        if (!cb_reader_done(&content)) {
            probe.room.min = cb_sub(cb_reader_vec3(&content), corner);
            probe.room.max = cb_sub(cb_reader_vec3(&content), corner);
            probe.indoors = true;
        }
        if (!cb_probe_space_gap(space, probe.at, &(cb_gap){0})) {
            cb_writer_vec3(summary, at);
        }
        if (!CB_PUSH(*probes, probe)) {
            return false;
        }
    }
    return !summary->failed;
}

static bool write_page(cb_vec3 corner, cb_bytes states, const cb_reflection_probes *probes,
                       cb_output *output)
{
    cb_writer *content = cb_output_add(output, CB_CHUNK_PROBES, CB_PROBES_VERSION);
    if (!content) {
        return false;
    }
    cb_probe_page_write(corner, states, probes->items, probes->count, content);
    for (size_t i = 0; i < probes->count; i++) {
        output->bounds = cb_box_include(output->bounds, cb_add(corner, probes->items[i].at));
    }
    return !content->failed;
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    cb_reader settings = cb_reader_of(unit->settings);
    const double tile_size_m = cb_reader_f64(&settings);
    const cb_bytes states = {settings.data + settings.offset, settings.size - settings.offset};
    const cb_vec3 corner = {unit->tile_x * tile_size_m, 0, unit->tile_z * tile_size_m};
    cb_probe_space space = {0};
    cb_reflection_probes probes = {0};
    const bool ok = cb_probe_space_make(unit, tile_size_m, &space) &&
                    take_markers(unit, &space, tile_size_m, &probes, &output->summary) &&
                    cb_probes_place(&space, &probes) &&
                    (probes.count == 0 || write_page(corner, states, &probes, output));
    cb_probe_space_free(&space);
    free(probes.items);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

// What is wrong with a designer's probe, or NULL.
static const char *fault_of(const cb_link_input *input, cb_vec3 at)
{
    const char *fault = "lies in a tile with no geometry, and is left out";
    for (const cb_unit_summary *unit = input->units; unit < input->units + input->unit_count;
         unit++) {
        if (!lies_in_tile(at, unit->tile_x, unit->tile_z, input->scene->settings.tile_size_m)) {
            continue;
        }
        fault = NULL;
        for (cb_reader buried = cb_reader_of(unit->summary);
             buried.offset < buried.size && !buried.failed;) {
            if (cb_distance(cb_reader_vec3(&buried), at) == 0) {
                return "is inside a solid or against one";
            }
        }
    }
    return fault;
}

static cb_status warn_of_faults(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                                cb_error *error)
{
    (void)output;
    bool ok = true;
    for (size_t i = 0; ok && i < input->scene->probes.count; i++) {
        const cb_scene_probe *probe = &input->scene->probes.items[i];
        const char *fault =
            cb_link_input_omits(input, probe->at) ? NULL : fault_of(input, probe->at);
        if (fault) {
            cb_writer place = {0};
            cb_scene_describe(input->scene, probe->source, &place);
            ok = !place.failed && cb_strings_add(warnings, "%s: the probe %s; move it",
                                                 (const char *)place.data, fault);
            cb_writer_free(&place);
        }
    }
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

// So that its keys hold each object's `lod`, which tells props from buildings.
static bool sees(const cb_scene *scene, const cb_instance *instance)
{
    (void)scene, (void)instance;
    return true;
}

const cb_builder cb_probe_builder = {
    .name = "probes",
    .version = 1,
    .affects = CB_AFFECTS_LIGHT,
    .zone = "art",
    .time_factor = 0.1,
    .layer_count = count_layers,
    .sees = sees,
    .reach_m = reach_m,
    .surface = surface,
    .gather = gather,
    .markers = list_markers,
    .bake = bake,
    .link = warn_of_faults,
};
