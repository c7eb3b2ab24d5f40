#include "inspect/simulate/scenario.h"

#include "builders/scene/life_keys.h"

#include <string.h>

static const cb_key camera_rows[] = {
    {"fov", cb_read_number, CB_FIELD(cb_camera_rig, fov_y_degrees), .low = 1, .high = 179},
    {"aspect", cb_read_number, CB_FIELD(cb_camera_rig, aspect), .low = 0.1, .high = 10},
    {"behind", cb_read_number, CB_FIELD(cb_camera_rig, behind_m), .high = 100},
    {"above", cb_read_number, CB_FIELD(cb_camera_rig, above_m), .high = 100},
    {"turn", cb_read_number, CB_FIELD(cb_camera_rig, turn_degrees_per_s), .low = 1, .high = 1e6},
};
const cb_keys cb_camera_rig_keys = {camera_rows, CB_COUNT_OF(camera_rows)};

static const cb_key disk_rows[] = {
    {"rate", cb_read_number, CB_FIELD(cb_disk_speed, mb_per_s), .low = 0.001, .high = 1e6},
    {"seek", cb_read_number, CB_FIELD(cb_disk_speed, seek_ms), .high = 1e6},
};
const cb_keys cb_disk_speed_keys = {disk_rows, CB_COUNT_OF(disk_rows)};

static const cb_key player_rows[] = {
    {"position", cb_read_vector, CB_FIELD(cb_player_script, position), .low = -1e8, .high = 1e8,
     .required = CB_EVERY_TYPE},
    {"agent", cb_read_borrowed_text, CB_FIELD(cb_player_script, agent)},
    {"swimmer", cb_read_borrowed_text, CB_FIELD(cb_player_script, swimmer)},
    {"steps", cb_read_steps, CB_FIELD(cb_player_script, steps)},
    {"repeat", cb_read_flag, CB_FIELD(cb_player_script, repeats)},
};
const cb_keys cb_player_keys = {player_rows, CB_COUNT_OF(player_rows)};

static cb_status read_camera(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return cb_keys_read(value, &cb_camera_rig_keys, CB_EVERY_TYPE, field, NULL);
}

static cb_status read_disk(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return cb_keys_read(value, &cb_disk_speed_keys, CB_EVERY_TYPE, field, NULL);
}

static cb_status read_player(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    cb_player_script *script = field;
    script->place = cb_json_place(value);
    return script->place ? cb_keys_read(value, &cb_player_keys, CB_EVERY_TYPE, script, NULL)
                         : CB_FAIL_MEMORY(value->file->error);
}

static cb_status read_state(const cb_json *member)
{
    cb_scenario *scenario = member->file->user;
    cb_cue cue = {.type = CB_CUE_STATE, .name = member->node->string};
    CB_TRY(cb_read_text(member, &cue.value));
    cue.place = cb_json_place(member);
    if (!cue.place || !CB_PUSH(scenario->states, cue)) {
        free(cue.place);
        return CB_FAIL_MEMORY(member->file->error);
    }
    return CB_OK;
}

static cb_status read_states(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_named(value, read_state);
}

static cb_status read_version(const cb_json *value, const cb_key *key, void *field)
{
    (void)field;
    const double version = cJSON_IsNumber(value->node) ? value->node->valuedouble : 0;
    if (version > key->high) {
        return CB_JSON_FAIL(value,
                            "the scenario is version %g, and this Citybake reads %g; update it",
                            version, key->high);
    }
    return version == key->high ? CB_OK : cb_json_expected(value, "the number 1");
}

static cb_status check_text(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    const char *text;
    return cb_read_text(value, &text);
}

static const cb_key scenario_rows[] = {
    {.name = "version", .read = read_version, .low = 1, .high = 1, .required = CB_EVERY_TYPE},
    {"seconds", cb_read_number, CB_FIELD(cb_scenario, seconds), .low = 0.001, .high = CB_MAX_RUN_S,
     .required = CB_EVERY_TYPE},
    {"player", read_player, CB_FIELD(cb_scenario, player), .required = CB_EVERY_TYPE},
    {"rate", cb_read_number, CB_FIELD(cb_scenario, ticks_per_s), .low = 1, .high = 1000},
    {"seed", cb_read_whole, CB_FIELD(cb_scenario, seed), .high = UINT32_MAX},
    {.name = "states", .read = read_states},
    {"disk", read_disk, CB_FIELD(cb_scenario, disk)},
    {"camera", read_camera, CB_FIELD(cb_scenario, camera)},
    {"actions", cb_read_actions, CB_FIELD(cb_scenario, actions)},
    {.name = "$schema", .read = check_text},
};
const cb_keys cb_scenario_keys = {scenario_rows, CB_COUNT_OF(scenario_rows)};

static cb_status read_section(const cb_json *value, const cb_key *key, void *field)
{
    size_t row = 0;
    while (strcmp(cb_systems[row]->name, key->name) != 0) {
        row++;
    }
    struct cb_scenario_section *section = &((cb_scenario *)field)->sections[row];
    section->settings = cb_allocate(NULL, 1, cb_systems[row]->settings_size);
    section->place = cb_json_place(value);
    return section->settings && section->place
               ? cb_keys_read(value, &cb_systems[row]->keys, CB_EVERY_TYPE, section->settings, NULL)
               : CB_FAIL_MEMORY(value->file->error);
}

// A cue for a system that does not run would pass in silence.
static cb_status check_systems(const cb_scenario *scenario, const cb_cues *cues, cb_error *error)
{
    for (size_t i = 0; i < cues->count; i++) {
        const cb_cue *cue = &cues->items[i];
        for (size_t row = 0; cb_systems[row]; row++) {
            if ((cb_systems[row]->cues >> cue->type & 1) && !scenario->sections[row].settings) {
                return CB_FAIL(error, CB_ERR_INPUT, "%s: a %s needs a section \"%s\": {}; add it",
                               cue->place, cb_cue_type_names[cue->type], cb_systems[row]->name);
            }
        }
    }
    return CB_OK;
}

static cb_status read_root(const cb_json *root, cb_scenario *scenario)
{
    if (!cJSON_IsObject(root->node)) {
        return cb_json_expected(root, "a scenario, {\"version\": 1, \"seconds\": 60, ...}");
    }
    // A newer file has keys that would seem mistakes, so its version is the first complaint.
    const cb_json version = cb_json_member(root, "version");
    if (version.node) {
        CB_TRY(read_version(&version, &scenario_rows[0], NULL));
    }
    cb_key rows[CB_COUNT_OF(scenario_rows) + CB_MAX_SYSTEMS];
    memcpy(rows, scenario_rows, sizeof scenario_rows);
    cb_keys keys = {rows, CB_COUNT_OF(scenario_rows)};
    for (size_t i = 0; cb_systems[i]; i++) {
        rows[keys.count++] = (cb_key){.name = cb_systems[i]->name, .read = read_section};
    }
    CB_TRY(cb_keys_read(root, &keys, CB_EVERY_TYPE, scenario, NULL));
    CB_TRY(check_systems(scenario, &scenario->player.steps, root->file->error));
    return check_systems(scenario, &scenario->actions, root->file->error);
}

cb_status cb_scenario_read(const char *path, cb_scenario *scenario, cb_error *error)
{
    *scenario = (cb_scenario){.seed = 1,
                              .ticks_per_s = 30,
                              .disk = {.mb_per_s = 30, .seek_ms = 12},
                              .camera = {.fov_y_degrees = 60,
                                         .aspect = 16.0 / 9,
                                         .behind_m = 4,
                                         .above_m = 2,
                                         .turn_degrees_per_s = 180}};
    CB_TRY(cb_json_read(path, &scenario->tree, error));
    const cb_json_file file = {path, error, scenario};
    return read_root(&(cb_json){.node = scenario->tree, .file = &file}, scenario);
}

void cb_scenario_free(cb_scenario *scenario)
{
    for (size_t i = 0; i < CB_MAX_SYSTEMS; i++) {
        free(scenario->sections[i].settings);
        free(scenario->sections[i].place);
    }
    cb_cues_free(&scenario->states);
    cb_cues_free(&scenario->player.steps);
    cb_cues_free(&scenario->actions);
    free(scenario->player.place);
    cJSON_Delete(scenario->tree);
    *scenario = (cb_scenario){0};
}
