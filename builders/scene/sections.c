#include "builders/scene/sections.h"

#include "builders/scene/lighting.h"

#include <string.h>

enum { MIN_TILE_CELLS = 8 };

const char *const cb_disk_names[] = {"hdd", "ssd", NULL};
const char *const cb_light_quality_names[] = {"quick", "final", NULL};

const cb_settings cb_default_settings = {
    .tile_size_m = 128,
    .cell_size_m = 0.25,
    .cell_height_m = 0.1,
    .voxel_size_m = 1,
    .light_spacing_m = 4,
    .markup = {.headroom_m = 1.5,
               .ledge_drop_m = 2,
               .ledge_length_m = 0.8,
               .perch_drop_m = 3,
               .perch_spacing_m = 2,
               .swing_drop_m = 10,
               .swing_spacing_m = 8,
               .swing_clearance_m = 4,
               .wall_width_m = 4,
               .wall_height_m = 3},
    .swarm = {.cell_m = 0.5, .reach_m = 4.5, .radius_m = 0.3, .height_m = 1},
    .packaging = {.duplicate_max_mb = 4,
                  .duplicate_max_zones = 400,
                  .base_budget_mb = 20,
                  .detail_budget_mb = 20,
                  .background_budget_mb = 100,
                  .disc_budget_mb = 50000},
    .check = {.island_area_m2 = 10,
              .island_gap_m = 3,
              .island_rise_m = 0.75,
              .doorway_depth_m = 1.5,
              .doorway_detour_m = 20,
              .triangles_per_m2 = 5000,
              .triangles_allowed = 5000,
              .far_triangles = 20000},
    .flight_bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};

const cb_material cb_default_material = {.color = {0.6F, 0.6F, 0.6F}, .walkable = true, .cost = 1};

static const cb_agent default_agent = {
    .radius_m = 0.5,
    .height_m = 1.8,
    .climb_m = 0.5,
    .slope_degrees = 45,
    .media = CB_MEDIUM_GROUND,
    .links = {.spacing_m = 8, .jump_down_cost = 1.5, .gap_cost = 2, .climb_cost = 3}};

static cb_status read_bounds(const cb_json *value, const cb_key *key, void *field)
{
    if (!cJSON_IsArray(value->node) || cb_json_count(value) != 2) {
        return cb_json_expected(value, "two corners, [[x, y, z], [x, y, z]]");
    }
    cb_box *box = field;
    cb_json corner = cb_json_first(value);
    CB_TRY(cb_read_vector(&corner, key, &box->min));
    cb_json_next(&corner);
    CB_TRY(cb_read_vector(&corner, key, &box->max));
    if (box->min.x >= box->max.x || box->min.y >= box->max.y || box->min.z >= box->max.z) {
        return CB_JSON_FAIL(value, "the first corner must be the lesser in x, y and z");
    }
    return CB_OK;
}

static const cb_key settings_rows[] = {
    {"tile_size", cb_read_number, CB_FIELD(cb_settings, tile_size_m), .low = 1, .high = 8192},
    {"cell_size", cb_read_number, CB_FIELD(cb_settings, cell_size_m), .low = 0.001, .high = 100},
    {"cell_height", cb_read_number, CB_FIELD(cb_settings, cell_height_m),
     .low = CB_MIN_CELL_HEIGHT_M, .high = 100},
    {"voxel_size", cb_read_number, CB_FIELD(cb_settings, voxel_size_m), .low = 0.01, .high = 100},
    {"flight_bounds", read_bounds, CB_FIELD(cb_settings, flight_bounds),
     .low = -CB_MAX_COORDINATE_M, .high = CB_MAX_COORDINATE_M},
    {"light_spacing", cb_read_number, CB_FIELD(cb_settings, light_spacing_m), .low = 0.1,
     .high = 1000},
    {.name = "light_states", .read = cb_read_light_states},
    {"light_quality", cb_read_word, CB_FIELD(cb_settings, light_quality),
     .words = cb_light_quality_names},
    {"markup_headroom", cb_read_number, CB_FIELD(cb_settings, markup.headroom_m), .low = 0.1,
     .high = 100},
    {"ledge_drop", cb_read_number, CB_FIELD(cb_settings, markup.ledge_drop_m), .low = 0.1,
     .high = 1000},
    {"ledge_length", cb_read_number, CB_FIELD(cb_settings, markup.ledge_length_m), .low = 0.1,
     .high = 20},
    {"perch_drop", cb_read_number, CB_FIELD(cb_settings, markup.perch_drop_m), .low = 0.1,
     .high = 1000},
    {"perch_spacing", cb_read_number, CB_FIELD(cb_settings, markup.perch_spacing_m), .low = 0.1,
     .high = 20},
    {"swing_drop", cb_read_number, CB_FIELD(cb_settings, markup.swing_drop_m), .low = 0.1,
     .high = 1000},
    {"swing_spacing", cb_read_number, CB_FIELD(cb_settings, markup.swing_spacing_m), .low = 1,
     .high = 50},
    {"swing_clearance", cb_read_number, CB_FIELD(cb_settings, markup.swing_clearance_m), .low = 1,
     .high = 30},
    {"wall_width", cb_read_number, CB_FIELD(cb_settings, markup.wall_width_m), .low = 0.5,
     .high = 30},
    {"wall_height", cb_read_number, CB_FIELD(cb_settings, markup.wall_height_m), .low = 0.5,
     .high = 1000},
    {"swarm_cell", cb_read_number, CB_FIELD(cb_settings, swarm.cell_m), .low = 0.1, .high = 10},
    {"swarm_reach", cb_read_number, CB_FIELD(cb_settings, swarm.reach_m), .low = 0.1, .high = 100},
    {"swarm_radius", cb_read_number, CB_FIELD(cb_settings, swarm.radius_m), .low = 0.01,
     .high = 10},
    {"swarm_height", cb_read_number, CB_FIELD(cb_settings, swarm.height_m), .low = 0.02,
     .high = 100},
    {"disk", cb_read_word, CB_FIELD(cb_settings, packaging.disk), .words = cb_disk_names},
    {"duplicate_max_mb", cb_read_number, CB_FIELD(cb_settings, packaging.duplicate_max_mb),
     .high = 2000},
    {"duplicate_max_zones", cb_read_number, CB_FIELD(cb_settings, packaging.duplicate_max_zones),
     .high = 1e9},
    {"base_budget_mb", cb_read_number, CB_FIELD(cb_settings, packaging.base_budget_mb),
     .high = 1e9},
    {"detail_budget_mb", cb_read_number, CB_FIELD(cb_settings, packaging.detail_budget_mb),
     .high = 1e9},
    {"background_budget_mb", cb_read_number, CB_FIELD(cb_settings, packaging.background_budget_mb),
     .high = 1e9},
    {"disc_budget_mb", cb_read_number, CB_FIELD(cb_settings, packaging.disc_budget_mb),
     .high = 1e9},
    {"island_area", cb_read_number, CB_FIELD(cb_settings, check.island_area_m2), .high = 1e9},
    {"island_gap", cb_read_number, CB_FIELD(cb_settings, check.island_gap_m),
     .high = CB_MAX_CHECK_REACH_M},
    {"island_rise", cb_read_number, CB_FIELD(cb_settings, check.island_rise_m), .high = 1000},
    {"doorway_depth", cb_read_number, CB_FIELD(cb_settings, check.doorway_depth_m),
     .high = CB_MAX_CHECK_REACH_M},
    {"doorway_detour", cb_read_number, CB_FIELD(cb_settings, check.doorway_detour_m), .high = 1000},
    {"triangle_density", cb_read_number, CB_FIELD(cb_settings, check.triangles_per_m2),
     .high = 1e9},
    {"triangle_allowance", cb_read_number, CB_FIELD(cb_settings, check.triangles_allowed),
     .high = 1e9},
    {"far_triangles", cb_read_number, CB_FIELD(cb_settings, check.far_triangles), .high = 1e9},
};
const cb_keys cb_settings_keys = {settings_rows, CB_COUNT_OF(settings_rows)};

cb_status cb_warn_if_included(const cb_json *value)
{
    cb_document *document = cb_document_of(value);
    if (document->is_top ||
        cb_strings_add(&document->warnings,
                       "%s:%u: %s: ignored in an included file; move it to the top scene",
                       document->path, cb_json_line(value), value->node->string)) {
        return CB_OK;
    }
    return CB_FAIL_MEMORY(value->file->error);
}

cb_status cb_read_settings(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    cb_settings *settings = &cb_document_of(value)->settings;
    CB_TRY(cb_keys_read(value, &cb_settings_keys, CB_EVERY_TYPE, settings, NULL));
    const double cells = ceil(settings->tile_size_m / settings->cell_size_m);
    if (cells < MIN_TILE_CELLS || cells > CB_MAX_TILE_CELLS) {
        return CB_JSON_FAIL(value,
                            "a tile would be %.0f cells across, and the limits are %d and %d; with "
                            "this cell_size, use a tile_size from %g to %g",
                            cells, MIN_TILE_CELLS, CB_MAX_TILE_CELLS,
                            MIN_TILE_CELLS * settings->cell_size_m,
                            CB_MAX_TILE_CELLS * settings->cell_size_m);
    }
    return cb_warn_if_included(value);
}

// In the order of the CB_MEDIUM_ bits.
static const char *const media[] = {"air", "water", "ground", NULL};

static cb_status read_media(const cb_json *value, const cb_key *key, void *field)
{
    CB_TRY(cb_read_words(value, key, field));
    return *(uint8_t *)field ? CB_OK : cb_json_expected(value, "a medium, such as [\"ground\"]");
}

static const cb_key agent_link_rows[] = {
    {"jump_down", cb_read_number, CB_FIELD(cb_agent_links, jump_down_m), .high = 1000},
    {"gap", cb_read_number, CB_FIELD(cb_agent_links, gap_m), .high = 100},
    {"climb", cb_read_number, CB_FIELD(cb_agent_links, climb_m), .high = 1000},
    {"hurdle", cb_read_number, CB_FIELD(cb_agent_links, hurdle_m), .high = 1000},
    {"spacing", cb_read_number, CB_FIELD(cb_agent_links, spacing_m), .low = 0.01, .high = 100},
    {"jump_down_cost", cb_read_number, CB_FIELD(cb_agent_links, jump_down_cost), .low = 0.001,
     .high = 1e6},
    {"gap_cost", cb_read_number, CB_FIELD(cb_agent_links, gap_cost), .low = 0.001, .high = 1e6},
    {"climb_cost", cb_read_number, CB_FIELD(cb_agent_links, climb_cost), .low = 0.001, .high = 1e6},
};
const cb_keys cb_agent_link_keys = {agent_link_rows, CB_COUNT_OF(agent_link_rows)};

static cb_status read_agent_links(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return cb_keys_read(value, &cb_agent_link_keys, CB_EVERY_TYPE, field, NULL);
}

static const cb_key agent_rows[] = {
    {"radius", cb_read_number, CB_FIELD(cb_agent, radius_m), .high = 1000},
    {"height", cb_read_number, CB_FIELD(cb_agent, height_m), .low = 0.001, .high = 1000},
    {"climb", cb_read_number, CB_FIELD(cb_agent, climb_m), .high = 1000},
    {"slope", cb_read_number, CB_FIELD(cb_agent, slope_degrees), .high = 90},
    {"media", read_media, CB_FIELD(cb_agent, media), .words = media},
    {"links", read_agent_links, CB_FIELD(cb_agent, links)},
};
const cb_keys cb_agent_keys = {agent_rows, CB_COUNT_OF(agent_rows)};

static cb_status add_agent(cb_document *document, const char *name, cb_agent agent, cb_error *error)
{
    agent.name = cb_format("%s", name);
    if (!agent.name || !CB_PUSH(document->agents, agent)) {
        free(agent.name);
        return CB_FAIL_MEMORY(error);
    }
    return CB_OK;
}

static cb_status read_agent(const cb_json *value)
{
    if (value->index == CB_MAX_AGENTS) {
        return CB_JSON_FAIL(value, "more agents than the limit of %d; let like sizes share one",
                            CB_MAX_AGENTS);
    }
    cb_agent agent = default_agent;
    CB_TRY(cb_keys_read(value, &cb_agent_keys, CB_EVERY_TYPE, &agent, NULL));
    return add_agent(cb_document_of(value), value->node->string, agent, value->file->error);
}

cb_status cb_read_agents(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    CB_TRY(cb_read_named(value, read_agent));
    if (!value->node->child) {
        return CB_JSON_FAIL(value,
                            "there is no agent; add one, or remove the key for the defaults");
    }
    return cb_warn_if_included(value);
}

static cb_status check_links(const cb_agent *agent, double cell_size_m, const cb_json *root)
{
    const cb_agent_links *links = &agent->links;
    if (links->jump_down_m == 0 && links->gap_m == 0 && links->climb_m == 0) {
        return CB_OK;
    }
    const cb_json section = cb_json_member(root, "agents");
    if (CB_MAX(links->gap_m, links->spacing_m) / cell_size_m > CB_MAX_LINK_CELLS) {
        return CB_JSON_FAIL(&section,
                            "links.%s of \"%.80s\" is over the limit of %d cells; lower it to %g, "
                            "or raise settings.cell_size",
                            links->gap_m > links->spacing_m ? "gap" : "spacing", agent->name,
                            CB_MAX_LINK_CELLS, CB_MAX_LINK_CELLS * cell_size_m);
    }
    return CB_OK;
}

cb_status cb_agents_finish(cb_document *document, const cb_json *root, cb_error *error)
{
    const bool given = document->agents.count > 0;
    if (!given) {
        cb_agent flyer = default_agent;
        flyer.media = CB_MEDIUM_AIR;
        CB_TRY(add_agent(document, "walker", default_agent, error));
        CB_TRY(add_agent(document, "flyer", flyer, error));
    }
    for (size_t i = 0; root && i < document->agents.count; i++) {
        const cb_agent *agent = &document->agents.items[i];
        CB_TRY(check_links(agent, document->settings.cell_size_m, root));
        if ((agent->media & CB_MEDIUM_GROUND) &&
            agent->radius_m / document->settings.cell_size_m > CB_MAX_RADIUS_CELLS) {
            const cb_json section = cb_json_member(root, given ? "agents" : "settings");
            return CB_JSON_FAIL(&section,
                                "the radius of \"%.80s\" is over the limit of %d cells; lower it, "
                                "or raise settings.cell_size to %g",
                                agent->name, CB_MAX_RADIUS_CELLS,
                                agent->radius_m / CB_MAX_RADIUS_CELLS);
        }
    }
    return CB_OK;
}

enum { MATERIAL_COST, MATERIAL_COLOR, MATERIAL_EMISSION, MATERIAL_REFLECTANCE, MATERIAL_ROUGHNESS };

static const char *const pavings[] = {"none", "sidewalk", "road", "crossing", NULL};

static const cb_key material_rows[] = {
    [MATERIAL_COST] = {"cost", cb_read_number, CB_FIELD(cb_material, cost), .low = 0.001,
                       .high = 1e6},
    [MATERIAL_COLOR] = {"color", cb_read_color, CB_FIELD(cb_material, color), .high = 1},
    [MATERIAL_EMISSION] = {"emission", cb_read_color, CB_FIELD(cb_material, finish.emission),
                           .high = CB_MAX_RADIANCE},
    [MATERIAL_REFLECTANCE] = {"reflectance", cb_read_float,
                              CB_FIELD(cb_material, finish.reflectance), .high = 1},
    [MATERIAL_ROUGHNESS] = {"roughness", cb_read_float, CB_FIELD(cb_material, finish.roughness),
                            .high = 1},
    {"lamp", cb_read_flag, CB_FIELD(cb_material, finish.lamp)},
    {"paving", cb_read_word, CB_FIELD(cb_material, paving), .words = pavings},
    {"walkable", cb_read_flag, CB_FIELD(cb_material, walkable)},
    {"water", cb_read_flag, CB_FIELD(cb_material, water)},
};
const cb_keys cb_material_keys = {material_rows, CB_COUNT_OF(material_rows)};

static cb_status read_material(const cb_json *value)
{
    cb_material material = cb_default_material;
    uint64_t given = 0;
    CB_TRY(cb_keys_read(value, &cb_material_keys, CB_EVERY_TYPE, &material, &given));
    material.walkable &= !material.water;
    material.is_area = given >> MATERIAL_COST & 1;
    material.name = cb_format("%s", value->node->string);
    const cb_material_definition made = {material,
                                         cb_json_line(value),
                                         given >> MATERIAL_COLOR & 1,
                                         given >> MATERIAL_EMISSION & 1,
                                         given >> MATERIAL_REFLECTANCE & 1,
                                         given >> MATERIAL_ROUGHNESS & 1};
    cb_document *document = cb_document_of(value);
    if (!material.name || !CB_PUSH(document->materials, made)) {
        free(material.name);
        return CB_FAIL_MEMORY(value->file->error);
    }
    return CB_OK;
}

cb_status cb_read_materials(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_named(value, read_material);
}

static cb_status read_state_values(const cb_json *list, cb_strings *values)
{
    for (cb_json item = cb_json_first(list); item.node; cb_json_next(&item)) {
        const char *name;
        CB_TRY(cb_read_text(&item, &name));
        for (size_t i = 0; i < values->count; i++) {
            if (strcmp(values->items[i], name) == 0) {
                return CB_JSON_FAIL(&item, "\"%.80s\" is listed twice; keep one", name);
            }
        }
        if (!cb_strings_add(values, "%s", name)) {
            return CB_FAIL_MEMORY(list->file->error);
        }
    }
    return CB_OK;
}

static cb_status read_state(const cb_json *value)
{
    if (!cJSON_IsArray(value->node) || !value->node->child) {
        return cb_json_expected(value, "a list of values, such as [\"off\", \"on\"]");
    }
    if (cb_json_count(value) > CB_MAX_STATE_VALUES) {
        return CB_JSON_FAIL(value, "more values than the limit of %d; split the state in two",
                            CB_MAX_STATE_VALUES);
    }
    cb_document *document = cb_document_of(value);
    if (!CB_PUSH(document->states, (cb_state_definition){.line = cb_json_line(value)})) {
        return CB_FAIL_MEMORY(value->file->error);
    }
    cb_state *state = &document->states.items[document->states.count - 1].state;
    state->name = cb_format("%s", value->node->string);
    return state->name ? read_state_values(value, &state->values)
                       : CB_FAIL_MEMORY(value->file->error);
}

cb_status cb_read_states(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_named(value, read_state);
}
