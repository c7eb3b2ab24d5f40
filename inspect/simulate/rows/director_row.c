// Crimes and vignettes. The game's part is to frighten people with the one, to offer them places in
// the other, and to end both after a while, or a crime when its bots are beaten.
#include "citybake/director.h"

#include "builders/scene/life_keys.h"
#include "inspect/simulate/game.h"

#include <string.h>

typedef struct pace_settings {
    cb_director_pace pace;
    double lasts_s;
} pace_settings;

typedef struct settings {
    pace_settings crimes, vignettes;
    double patience_s, danger_m;
} settings;

typedef struct row {
    cb_director *director;
    double crime_s, vignette_s, danger_m;
} row;

// In a pace, zero selects the default and a negative value stands for zero.
static cb_status read_pace_number(const cb_json *value, const cb_key *key, void *field)
{
    double *number = field;
    CB_TRY(cb_read_number(value, key, number));
    *number = *number > 0 ? *number : -1;
    return CB_OK;
}

static cb_status read_pace_count(const cb_json *value, const cb_key *key, void *field)
{
    uint32_t count = 0;
    CB_TRY(cb_read_whole(value, key, &count));
    const int32_t wanted = count > 0 ? (int32_t)count : -1;
    if (key->size == sizeof wanted) {
        *(int32_t *)field = wanted;
    } else {
        *(int64_t *)field = wanted;
    }
    return CB_OK;
}

static const cb_key pace_rows[] = {
    {"cap", read_pace_count, CB_FIELD(pace_settings, pace.cap), .high = 256},
    {"near", read_pace_number, CB_FIELD(pace_settings, pace.near_m), .high = 10000},
    {"far", cb_read_number, CB_FIELD(pace_settings, pace.far_m), .low = 1, .high = 10000},
    {"leave", cb_read_number, CB_FIELD(pace_settings, pace.leave_m), .low = 1, .high = 10000},
    {"cooldown", read_pace_number, CB_FIELD(pace_settings, pace.cooldown_s), .high = CB_MAX_RUN_S},
    {"forget", read_pace_number, CB_FIELD(pace_settings, pace.forget_s), .high = CB_MAX_RUN_S},
    {"no_repeats", read_pace_count, CB_FIELD(pace_settings, pace.no_repeats), .high = 16},
    {"seconds", cb_read_number, CB_FIELD(pace_settings, lasts_s), .low = 0.001,
     .high = CB_MAX_RUN_S},
};
const cb_keys cb_pace_keys = {pace_rows, CB_COUNT_OF(pace_rows)};

static cb_status read_pace(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return cb_keys_read(value, &cb_pace_keys, CB_EVERY_TYPE, field, NULL);
}

static const cb_key key_rows[] = {
    {"crimes", read_pace, CB_FIELD(settings, crimes)},
    {"vignettes", read_pace, CB_FIELD(settings, vignettes)},
    {"patience", cb_read_number, CB_FIELD(settings, patience_s), .low = 0.1, .high = 3600},
    {"danger_radius", cb_read_number, CB_FIELD(settings, danger_m), .low = 0.1, .high = 1000},
};

enum { INCIDENT, EXTRA };
enum { CRIME, VIGNETTE, PICKED };
static const struct cb_actor_state states[] = {
    {"crime", 0xFF3050}, {"vignette", 0xC080FF}, {"picked", 0x909090}, {NULL, 0}};
static const cb_actor_kind kinds[] = {{"incident", CB_SHAPE_RING, 0, states},
                                      {"extra", CB_SHAPE_DISC, 0.6, states}};

static cb_status create(void *self, const cb_game *game, const void *data, uint64_t seed,
                        cb_error *error)
{
    row *r = self;
    settings s = *(const settings *)data;
    r->crime_s = s.crimes.lasts_s > 0 ? s.crimes.lasts_s : 45;
    r->vignette_s = s.vignettes.lasts_s > 0 ? s.vignettes.lasts_s : 90;
    r->danger_m = s.danger_m > 0 ? s.danger_m : 15;
    s.crimes.pace.struct_size = s.vignettes.pace.struct_size = sizeof(cb_director_pace);
    const cb_director_def def = {.struct_size = sizeof def,
                                 .seed = seed,
                                 .streamer = game->streamer,
                                 .crimes = &s.crimes.pace,
                                 .vignettes = &s.vignettes.pace,
                                 .patience_s = s.patience_s};
    return cb_director_create(game->world, &def, &r->director, error);
}

static cb_status force(void *self, cb_game *game, const cb_cue *cue, cb_error *error)
{
    cb_error cause;
    const cb_status status = cb_director_force(((row *)self)->director, cue->name, NULL, &cause);
    uint32_t site;
    if (cb_spawns_find_name(game->world, cue->name, &site) != CB_OK) {
        return CB_FAIL(error, CB_ERR_INPUT, "unknown site \"%.80s\"; `citybake spawns` lists them",
                       cue->name);
    }
    if (status != CB_OK) {
        cb_game_warn(game, "%s: %s", cue->place, cause.message);
    }
    return CB_OK;
}

// False after the last.
static bool get_incident(const row *r, const cb_game *game, uint32_t index, cb_incident *incident,
                         cb_spawn_info *site)
{
    *incident = (cb_incident){.struct_size = sizeof *incident};
    *site = (cb_spawn_info){.struct_size = sizeof *site};
    return cb_director_get_incident(r->director, index, incident) &&
           cb_spawn_get_info(game->world, incident->site, site) == CB_OK;
}

static cb_status tick(void *self, cb_game *game, cb_error *error)
{
    const row *r = self;
    CB_TRY(cb_director_tick(r->director, &game->tick, error));
    cb_incident incident;
    cb_spawn_info site;
    for (uint32_t i = 0; get_incident(r, game, i, &incident, &site); i++) {
        const bool is_crime = strcmp(site.kind, "crime") == 0;
        if (incident.has_started && is_crime) {
            cb_game_add_danger(game, site.at, r->danger_m, 0);
        }
        const cb_game_crime *crime = cb_game_find_crime(game, incident.id);
        const bool is_old = incident.age_s >= (is_crime ? r->crime_s : r->vignette_s);
        if (crime ? crime->is_beaten || (is_old && !crime->is_fought)
                  : incident.has_started && is_old) {
            cb_director_end(r->director, incident.id);
        }
    }
    return CB_OK;
}

static bool poll_event(void *self, cb_event *event)
{
    return cb_director_poll(((row *)self)->director, event);
}

// The extras are the actors whom the game would put in the slots that are not for passers-by.
static bool add_extras(const cb_game *game, const cb_incident *incident, uint32_t state,
                       cb_actors *actors)
{
    bool fits = true;
    cb_spawn_slot slot = {.struct_size = sizeof slot};
    for (uint32_t i = 0; cb_spawn_get_slot(game->world, incident->site, i, &slot) == CB_OK; i++) {
        const cb_vec3 facing = cb_facing_of_yaw(slot.yaw_degrees);
        const uint64_t id = incident->id << 16 | i;
        fits &= slot.passer_by || CB_PUSH(*actors, cb_actor_of(id, EXTRA, state, slot.at, facing));
    }
    return fits;
}

static bool snapshot(void *self, const cb_game *game, cb_actors *actors)
{
    bool fits = true;
    cb_incident incident;
    cb_spawn_info site;
    for (uint32_t i = 0; get_incident(self, game, i, &incident, &site); i++) {
        const uint32_t state = strcmp(site.kind, "crime") == 0 ? CRIME : VIGNETTE;
        cb_actor ring = cb_actor_of(incident.id, INCIDENT, incident.has_started ? state : PICKED,
                                    site.at, cb_facing_of_yaw(site.yaw_degrees));
        ring.length_m = ring.width_m = (float)(2 * site.radius_m);
        fits &= CB_PUSH(*actors, ring) &&
                (!incident.has_started || cb_game_find_crime(game, incident.id) ||
                 add_extras(game, &incident, state, actors));
    }
    return fits;
}

static void destroy(void *self)
{
    cb_director_destroy(((row *)self)->director);
}

const cb_system cb_director_system = {.name = "director",
                                      .keys = {key_rows, CB_COUNT_OF(key_rows)},
                                      .settings_size = sizeof(settings),
                                      .self_size = sizeof(row),
                                      .cues = 1U << CB_CUE_FORCE,
                                      .kinds = kinds,
                                      .kind_count = CB_COUNT_OF(kinds),
                                      .create = create,
                                      .act = force,
                                      .tick = tick,
                                      .poll = poll_event,
                                      .snapshot = snapshot,
                                      .destroy = destroy};
