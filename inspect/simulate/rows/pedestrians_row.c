// The crowd. The game's part is to tell it of dangers and vignettes, to play the promoted, and to
// note who may be in the road.
#include "citybake/pedestrians.h"

#include "builders/scene/life_keys.h"
#include "citybake/spawns.h"
#include "inspect/simulate/game.h"

typedef struct bot {
    cb_pedestrian_id id;
    cb_body body;
    double until_s;
} bot;

typedef struct row {
    cb_pedestrians *people;
    cb_pedestrian_arrays arrays;
    CB_ARRAY(bot) bots;
} row;

#define COUNT(member) cb_read_whole, CB_FIELD(cb_pedestrians_def, member), .low = 1, .high = 1 << 20
static const cb_key key_rows[] = {
    {"max", COUNT(max_people)},
    {"simulated", COUNT(max_simulated)},
    {"animated", COUNT(max_animated)},
    {"promoted", COUNT(max_promoted)},
    {"radius", cb_read_number, CB_FIELD(cb_pedestrians_def, radius_m), .low = 1, .high = 10000},
    {"sight", cb_read_number, CB_FIELD(cb_pedestrians_def, sight_m), .low = 1, .high = 10000},
    {"density", cb_read_number, CB_FIELD(cb_pedestrians_def, density_scale), .low = 0.001,
     .high = 1000},
};

enum { PEDESTRIAN, PUPPET };
enum { PROMOTED = CB_PEDESTRIAN_ATTENDS + 1 };
static const struct cb_actor_state states[] = {{"walks", 0xF0F0F0},
                                               {"stands", 0xB0B0B0},
                                               {"waits", 0xFFE040},
                                               {"crosses", 0x70FF70},
                                               {"flees", 0xFF7020},
                                               {"waves", 0x40E0FF},
                                               {"takes_photo", 0x4090FF},
                                               {"joins", 0xE0B0FF},
                                               {"attends", 0xB060FF},
                                               {"promoted", 0xFF60C0},
                                               {NULL, 0}};
static const cb_actor_kind kinds[] = {{"pedestrian", CB_SHAPE_DISC, 0.6, states},
                                      {"puppet", CB_SHAPE_DISC, 0.4, states}};

static cb_status create(void *self, const cb_game *game, const void *settings, uint64_t seed,
                        cb_error *error)
{
    cb_pedestrians_def def = *(const cb_pedestrians_def *)settings;
    def.struct_size = sizeof def;
    def.seed = seed;
    return cb_pedestrians_create(game->world, &def, &((row *)self)->people, error);
}

static cb_status promote(void *self, cb_game *game, const cb_cue *cue, cb_error *error)
{
    row *r = self;
    bot b = {.until_s = game->time_s + cb_number_or(cue->seconds, 5)};
    const cb_vec3 at = cb_point_or(cue->at, game->player.body.position);
    const cb_status status = cb_pedestrians_promote(r->people, at, cb_number_or(cue->radius_m, 50),
                                                    cue->purpose, &b.id, &b.body);
    if (status != CB_OK) {
        cb_game_note(game, "script", "promotion_failed",
                     (cb_event){.at = at, .name = cb_status_name(status)});
    }
    return status != CB_OK || CB_PUSH(r->bots, b) ? CB_OK : CB_FAIL_MEMORY(error);
}

// A bot stands and faces the player until its time is up.
static void play_bots(row *r, const cb_game *game)
{
    size_t kept = 0;
    for (size_t i = 0; i < r->bots.count; i++) {
        bot b = r->bots.items[i];
        b.body.velocity = (cb_vec3){0, 0, 0};
        cb_body_face(&b.body, game->player.body.position);
        if (game->time_s >= b.until_s) {
            cb_pedestrians_demote(r->people, b.id, &b.body);
        } else if (cb_pedestrians_place(r->people, b.id, &b.body) == CB_OK) {
            r->bots.items[kept++] = b;
        }
    }
    r->bots.count = kept;
}

// Slots beyond those that the crowd has room for stay empty.
static void offer_slots(const row *r, const cb_world *world, const cb_event *vignette)
{
    cb_spawn_slot slot = {.struct_size = sizeof slot};
    for (uint32_t i = 0; cb_spawn_get_slot(world, (uint32_t)vignette->other, i, &slot) == CB_OK;
         i++) {
        const cb_pedestrian_slot offer = {.struct_size = sizeof offer,
                                          .tag = vignette->who,
                                          .position = slot.at,
                                          .facing = cb_facing_of_yaw(slot.yaw_degrees)};
        if (slot.passer_by) {
            cb_pedestrians_offer(r->people, &offer, NULL);
        }
    }
}

static void hear_news(const row *r, const cb_game *game)
{
    for (size_t i = 0; i < game->dangers.count; i++) {
        const cb_game_danger *danger = &game->dangers.items[i];
        cb_pedestrians_add_danger(r->people, danger->at, danger->radius_m, 0);
    }
    for (size_t i = 0; i < game->events.count; i++) {
        const cb_event *event = &game->events.items[i].details;
        if (event->kind == CB_EVENT_VIGNETTE_STARTED) {
            offer_slots(r, game->world, event);
        } else if (event->kind == CB_EVENT_VIGNETTE_ENDED) {
            cb_pedestrians_withdraw(r->people, event->who);
        }
    }
}

static void note_who_crosses(const cb_pedestrian_arrays *all, cb_game *game)
{
    game->in_the_road.count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const uint8_t action = all->actions[i], level = all->levels[i];
        if (level != CB_PEDESTRIAN_ABSENT &&
            (action == CB_PEDESTRIAN_CROSSES || action == CB_PEDESTRIAN_FLEES ||
             level == CB_PEDESTRIAN_PROMOTED)) {
            game->lacks_memory |=
                !CB_PUSH(game->in_the_road,
                         (cb_traffic_obstacle){all->bodies[i].position, 0.4, all->ids[i]});
        }
    }
}

static cb_status tick(void *self, cb_game *game, cb_error *error)
{
    row *r = self;
    if (game->is_cut) {
        cb_pedestrians_restart(r->people);
    }
    play_bots(r, game);
    hear_news(r, game);
    CB_TRY(cb_pedestrians_tick(r->people, &game->tick, error));
    r->arrays.struct_size = sizeof r->arrays;
    CB_TRY(cb_pedestrians_get_arrays(r->people, &r->arrays));
    note_who_crosses(&r->arrays, game);
    return CB_OK;
}

static bool poll_event(void *self, cb_event *event)
{
    return cb_pedestrians_poll(((row *)self)->people, event);
}

static bool snapshot(void *self, const cb_game *game, cb_actors *actors)
{
    (void)game;
    const cb_pedestrian_arrays *all = &((row *)self)->arrays;
    bool fits = true;
    for (uint32_t i = 0; i < all->count; i++) {
        const uint8_t level = all->levels[i];
        const uint32_t kind = level == CB_PEDESTRIAN_PUPPET ? PUPPET : PEDESTRIAN;
        const uint32_t state = level == CB_PEDESTRIAN_PROMOTED ? PROMOTED : all->actions[i];
        const cb_body *body = &all->bodies[i];
        fits &=
            level == CB_PEDESTRIAN_ABSENT ||
            CB_PUSH(*actors, cb_actor_of(all->ids[i], kind, state, body->position, body->facing));
    }
    return fits;
}

static void destroy(void *self)
{
    row *r = self;
    cb_pedestrians_destroy(r->people);
    free(r->bots.items);
}

const cb_system cb_pedestrians_system = {.name = "pedestrians",
                                         .keys = {key_rows, CB_COUNT_OF(key_rows)},
                                         .settings_size = sizeof(cb_pedestrians_def),
                                         .self_size = sizeof(row),
                                         .cues = 1U << CB_CUE_PROMOTE,
                                         .kinds = kinds,
                                         .kind_count = CB_COUNT_OF(kinds),
                                         .create = create,
                                         .act = promote,
                                         .tick = tick,
                                         .poll = poll_event,
                                         .snapshot = snapshot,
                                         .destroy = destroy};
