#include "inspect/simulate/cue.h"

#include "builders/scene/life_keys.h"

const char *const cb_cue_type_names[] = {
    "walk",    "fly",   "swim",     "roam",  "wait",     "fight",  "sneak",  "perch",
    "hide",    "fend",  "teleport", "look",  "state",    "region", "danger", "chase",
    "promote", "force", "spawn",    "noise", "takedown", "drive",  NULL};

// In the order of CB_PROMOTE_TO_GREET and the rest.
static const char *const purposes[] = {"greet", "point_out", "ambush", NULL};

#define IS(type) (1U << CB_CUE_##type)
#define GOES_TO (IS(WALK) | IS(FLY) | IS(SWIM) | IS(TELEPORT))
#define LASTS (IS(WAIT) | IS(ROAM) | IS(FIGHT) | IS(SNEAK) | IS(PERCH) | IS(HIDE) | IS(FEND))
#define IS_NAMED (IS(STATE) | IS(REGION) | IS(FORCE) | IS(SPAWN) | IS(DRIVE))
#define HAS_PLACE (IS(DANGER) | IS(PROMOTE) | IS(PERCH) | IS(SPAWN) | IS(NOISE))
#define IS_INSTANT (~(IS(TELEPORT) - 1))
#define ANY_PLACE .low = -1e8, .high = 1e8

cb_status cb_read_borrowed_text(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return cb_read_text(value, field);
}

static cb_status read_points(const cb_json *value, const cb_key *key, void *field)
{
    if (!cJSON_IsArray(value->node) || cb_json_count(value) < 2) {
        return cb_json_expected(value, "two or more points, [[x, y, z], [x, y, z]]");
    }
    cb_itinerary *points = field;
    for (cb_json item = cb_json_first(value); item.node; cb_json_next(&item)) {
        cb_vec3 point;
        CB_TRY(cb_read_vector(&item, key, &point));
        if (!CB_PUSH(*points, point)) {
            return CB_FAIL_MEMORY(value->file->error);
        }
    }
    return CB_OK;
}

static const cb_key cue_rows[] = {
    {"type", cb_read_word, CB_FIELD(cb_cue, type), .words = cb_cue_type_names,
     .required = CB_EVERY_TYPE},
    {"time", cb_read_number, CB_FIELD(cb_cue, time_s), .high = CB_MAX_RUN_S, .only = IS_INSTANT},
    {"every", cb_read_number, CB_FIELD(cb_cue, every_s), .low = 0.001, .high = CB_MAX_RUN_S,
     .only = IS_INSTANT},
    {"to", cb_read_vector, CB_FIELD(cb_cue, to), ANY_PLACE, .only = GOES_TO, .required = GOES_TO},
    {"at", cb_read_vector, CB_FIELD(cb_cue, at), ANY_PLACE, .only = IS(LOOK) | HAS_PLACE},
    {"speed", cb_read_number, CB_FIELD(cb_cue, speed_m_s), .low = 0.01, .high = 1000,
     .only = IS(WALK) | IS(FLY) | IS(SWIM) | IS(ROAM) | IS(CHASE) | IS(DRIVE)},
    {"seconds", cb_read_number, CB_FIELD(cb_cue, seconds), .low = 0.001, .high = CB_MAX_RUN_S,
     .only = LASTS | IS(DANGER) | IS(PROMOTE), .required = LASTS},
    {"radius", cb_read_number, CB_FIELD(cb_cue, radius_m), .low = 0.1, .high = 1000,
     .only = HAS_PLACE | IS(ROAM) | IS(CHASE) | IS(FIGHT) | IS(SNEAK) | IS(FEND) | IS(TAKEDOWN)},
    {"name", cb_read_borrowed_text, CB_FIELD(cb_cue, name), .only = IS_NAMED, .required = IS_NAMED},
    {"value", cb_read_borrowed_text, CB_FIELD(cb_cue, value), .only = IS(STATE),
     .required = IS(STATE)},
    {"open", cb_read_flag, CB_FIELD(cb_cue, open), .only = IS(REGION), .required = IS(REGION)},
    {"purpose", cb_read_word, CB_FIELD(cb_cue, purpose), .words = purposes, .only = IS(PROMOTE)},
    {"points", read_points, CB_FIELD(cb_cue, points), ANY_PLACE, .only = IS(CHASE) | IS(DRIVE),
     .required = IS(CHASE) | IS(DRIVE)},
    {"count", cb_read_whole, CB_FIELD(cb_cue, count), .low = 1, .high = 65535, .only = IS(SPAWN)},
    {"unaware", cb_read_flag, CB_FIELD(cb_cue, is_unaware), .only = IS(SPAWN)},
    {"yaw", cb_read_number, CB_FIELD(cb_cue, yaw_degrees), .low = -360, .high = 360,
     .only = IS(DRIVE)},
    {"length", cb_read_number, CB_FIELD(cb_cue, length_m), .low = 0.1, .high = 1000,
     .only = IS(DRIVE)},
    {"width", cb_read_number, CB_FIELD(cb_cue, width_m), .low = 0.1, .high = 1000,
     .only = IS(DRIVE)},
};
const cb_keys cb_cue_keys = {cue_rows, CB_COUNT_OF(cue_rows)};

static cb_status check_timing(const cb_json *item, const cb_cue *cue, bool is_action)
{
    if (is_action && cue->type < CB_CUE_TELEPORT) {
        return CB_JSON_FAIL(item, "a %s takes time, so move it to the player's \"steps\"",
                            cb_cue_type_names[cue->type]);
    }
    if (is_action && isnan(cue->time_s)) {
        return CB_JSON_FAIL(item, "the key \"time\" is missing; add it");
    }
    if (!is_action && !(isnan(cue->time_s) && isnan(cue->every_s))) {
        return CB_JSON_FAIL(item, "a step follows the one before; to time it, move it to "
                                  "\"actions\"");
    }
    return CB_OK;
}

static cb_status read_cue(const cb_json *item, bool is_action, cb_cue *cue)
{
    // The type says which keys are known, so it is read first. Without one, any key will do.
    const cb_json type = cb_json_member(item, "type");
    if (!type.node) {
        CB_TRY(cb_keys_read(item, &cb_cue_keys, 0, cue, NULL));
        return CB_JSON_FAIL(item, "the key \"type\" is missing; add it");
    }
    CB_TRY(cb_read_word(&type, &cue_rows[0], &cue->type));
    CB_TRY(cb_keys_read(item, &cb_cue_keys, 1U << cue->type, cue, NULL));
    CB_TRY(check_timing(item, cue, is_action));
    cue->place = cb_json_place(item);
    return cue->place ? CB_OK : CB_FAIL_MEMORY(item->file->error);
}

static cb_status read_cues(const cb_json *list, bool are_actions, cb_cues *cues)
{
    if (!cJSON_IsArray(list->node)) {
        return cb_json_expected(list, "a list, [...]");
    }
    const cb_cue blank = {.time_s = NAN,
                          .every_s = NAN,
                          .seconds = NAN,
                          .speed_m_s = NAN,
                          .radius_m = NAN,
                          .length_m = NAN,
                          .width_m = NAN,
                          .count = 1,
                          .at.x = NAN};
    for (cb_json item = cb_json_first(list); item.node; cb_json_next(&item)) {
        if (!CB_PUSH(*cues, blank)) {
            return CB_FAIL_MEMORY(list->file->error);
        }
        CB_TRY(read_cue(&item, are_actions, &cues->items[item.index]));
    }
    return CB_OK;
}

cb_status cb_read_steps(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return read_cues(value, false, field);
}

cb_status cb_read_actions(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return read_cues(value, true, field);
}

void cb_cues_free(cb_cues *cues)
{
    for (size_t i = 0; i < cues->count; i++) {
        free(cues->items[i].place);
        free(cues->items[i].points.items);
    }
    free(cues->items);
    *cues = (cb_cues){0};
}
