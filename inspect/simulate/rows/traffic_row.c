// Cars. The game's part is to tell them who is in the road, and where a chase is heading.
#include "citybake/traffic.h"

#include "builders/scene/life_keys.h"
#include "inspect/simulate/game.h"

enum { MAX_OBSTACLES = 8192, CHASE_POINTS = 41 };
static const double chase_step_m = 5, quarry_danger_m = 8;

typedef struct row {
    cb_traffic *traffic;
    const cb_cue *chase; // Or NULL.
    double chase_m;      // How far its quarry has come.
    cb_itinerary_cursor cursor;
    cb_vec3 quarry, heading;
} row;

static const cb_key key_rows[] = {
    {"max", cb_read_whole, CB_FIELD(cb_traffic_def, max_cars), .low = 1, .high = 65536},
    {"radius", cb_read_number, CB_FIELD(cb_traffic_def, radius_m), .low = 1, .high = 10000},
    {"sight", cb_read_number, CB_FIELD(cb_traffic_def, sight_m), .low = 1, .high = 10000},
    {"density", cb_read_number, CB_FIELD(cb_traffic_def, cars_per_km), .low = 0.001, .high = 200},
};

enum { CAR, QUARRY };
enum { MOVING, SLOWED, STOPPED };
static const struct cb_actor_state car_states[] = {
    {"moving", 0x50A0FF}, {"slowed", 0xA0C8FF}, {"stopped", 0xFF9090}, {NULL, 0}};
static const struct cb_actor_state quarry_states[] = {{"flees", 0xFF2020}, {NULL, 0}};
static const cb_actor_kind kinds[] = {{"car", CB_SHAPE_BOX, 0, car_states},
                                      {"quarry", CB_SHAPE_DISC, 2, quarry_states}};

static cb_status create(void *self, const cb_game *game, const void *settings, uint64_t seed,
                        cb_error *error)
{
    cb_traffic_def def = *(const cb_traffic_def *)settings;
    def.struct_size = sizeof def;
    def.seed = seed;
    def.max_obstacles = MAX_OBSTACLES;
    return cb_traffic_create(game->world, &def, &((row *)self)->traffic, error);
}

static cb_status begin_chase(void *self, cb_game *game, const cb_cue *cue, cb_error *error)
{
    (void)error;
    row *r = self;
    *r = (row){.traffic = r->traffic, .chase = cue};
    cb_game_note(game, "script", "chase_started", (cb_event){.at = cue->points.items[0]});
    return CB_OK;
}

// Moves the quarry, and has the stretch ahead of it cleared.
static cb_status run_chase(row *r, cb_game *game, cb_error *error)
{
    const cb_itinerary *line = &r->chase->points;
    r->chase_m += cb_number_or(r->chase->speed_m_s, 20) * game->tick.dt_s;
    if (!cb_itinerary_locate(line, &r->cursor, r->chase_m, &r->quarry, &r->heading)) {
        r->chase = NULL;
        cb_game_note(game, "script", "chase_ended", (cb_event){.at = r->quarry});
        return cb_traffic_set_chase(r->traffic, NULL, 0, 0, error);
    }
    cb_game_add_danger(game, r->quarry, quarry_danger_m, 1.5 * game->tick.dt_s);
    cb_vec3 points[CHASE_POINTS], heading;
    cb_itinerary_cursor cursor = r->cursor;
    size_t count = 0;
    for (bool goes_on = true; goes_on && count < CHASE_POINTS; count++) {
        const double distance_m = r->chase_m + chase_step_m * (double)count;
        goes_on = cb_itinerary_locate(line, &cursor, distance_m, &points[count], &heading);
    }
    return cb_traffic_set_chase(r->traffic, points, count, cb_number_or(r->chase->radius_m, 6),
                                error);
}

static cb_status tick(void *self, cb_game *game, cb_error *error)
{
    row *r = self;
    if (r->chase) {
        CB_TRY(run_chase(r, game, error));
    }
    const size_t count = CB_MIN(game->in_the_road.count, MAX_OBSTACLES);
    CB_TRY(cb_traffic_set_obstacles(r->traffic, game->in_the_road.items, count, error));
    // Without a camera, as behind a loading screen, the roads fill at once.
    cb_tick inputs = game->tick;
    inputs.forward = game->is_cut ? (cb_vec3){0, 0, 0} : inputs.forward;
    return cb_traffic_tick(r->traffic, &inputs, error);
}

static bool poll_event(void *self, cb_event *event)
{
    return cb_traffic_poll(((row *)self)->traffic, event);
}

static bool snapshot(void *self, const cb_game *game, cb_actors *actors)
{
    (void)game;
    const row *r = self;
    bool fits = !r->chase || CB_PUSH(*actors, cb_actor_of(0, QUARRY, 0, r->quarry, r->heading));
    cb_car car = {.struct_size = sizeof car};
    for (uint32_t i = 0; cb_traffic_get_car(r->traffic, i, &car); i++) {
        const uint32_t state = car.hold == CB_CAR_FREE ? MOVING : SLOWED;
        cb_actor actor = cb_actor_of(car.id, CAR, car.speed_m_s < 0.1 ? STOPPED : state,
                                     car.position, car.facing);
        actor.length_m = (float)car.length_m;
        actor.width_m = (float)car.width_m;
        fits &= CB_PUSH(*actors, actor);
    }
    return fits;
}

static void destroy(void *self)
{
    cb_traffic_destroy(((row *)self)->traffic);
}

const cb_system cb_traffic_system = {.name = "traffic",
                                     .keys = {key_rows, CB_COUNT_OF(key_rows)},
                                     .settings_size = sizeof(cb_traffic_def),
                                     .self_size = sizeof(row),
                                     .cues = 1U << CB_CUE_CHASE,
                                     .kinds = kinds,
                                     .kind_count = CB_COUNT_OF(kinds),
                                     .create = create,
                                     .act = begin_chase,
                                     .tick = tick,
                                     .poll = poll_event,
                                     .snapshot = snapshot,
                                     .destroy = destroy};
