// Birds and rats. The game's part is to tell them of dangers.
#include "citybake/critters.h"

#include "builders/scene/life_keys.h"
#include "inspect/simulate/game.h"

typedef struct row {
    cb_critters *critters;
} row;

static const cb_key key_rows[] = {
    {"groups", cb_read_whole, CB_FIELD(cb_critters_def, max_groups), .low = 1, .high = 4096},
    {"radius", cb_read_number, CB_FIELD(cb_critters_def, range_m), .low = 1, .high = 500},
    {"shy", cb_read_number, CB_FIELD(cb_critters_def, shy_m), .low = 0.1, .high = 100},
    {"calm", cb_read_number, CB_FIELD(cb_critters_def, calm_s), .low = 0.1, .high = 3600},
};

static const struct cb_actor_state bird_states[] = {{"idle", 0x90C8E0},      {"walking", 0x90C8E0},
                                                    {"fleeing", 0x00FFFF},   {"waiting", 0x00D0D0},
                                                    {"returning", 0x60FFC0}, {NULL, 0}};
static const struct cb_actor_state rat_states[] = {{"idle", 0xC09060},      {"walking", 0xC09060},
                                                   {"fleeing", 0xFFA050},   {"waiting", 0x906030},
                                                   {"returning", 0xE0C080}, {NULL, 0}};
static const cb_actor_kind kinds[] = {
    [CB_CRITTER_BIRD] = {"bird", CB_SHAPE_DISC, 0.25, bird_states},
    [CB_CRITTER_RAT] = {"rat", CB_SHAPE_DISC, 0.2, rat_states}};

static cb_status create(void *self, const cb_game *game, const void *settings, uint64_t seed,
                        cb_error *error)
{
    cb_critters_def def = *(const cb_critters_def *)settings;
    def.struct_size = sizeof def;
    def.seed = seed;
    return cb_critters_create(game->world, &def, &((row *)self)->critters, error);
}

static cb_status tick(void *self, cb_game *game, cb_error *error)
{
    const row *r = self;
    for (size_t i = 0; i < game->dangers.count; i++) {
        const cb_game_danger *danger = &game->dangers.items[i];
        cb_critters_startle(r->critters, danger->at, danger->radius_m);
    }
    return cb_critters_tick(r->critters, &game->tick, error);
}

static bool poll_event(void *self, cb_event *event)
{
    return cb_critters_poll(((row *)self)->critters, event);
}

static bool snapshot(void *self, const cb_game *game, cb_actors *actors)
{
    (void)game;
    size_t count = 0;
    const cb_critter *all = cb_critters_list(((row *)self)->critters, &count);
    bool fits = true;
    for (size_t i = 0; i < count; i++) {
        const cb_critter *c = &all[i];
        fits &= CB_PUSH(*actors,
                        cb_actor_of(c->id, c->kind, c->action, c->body.position, c->body.facing));
    }
    return fits;
}

static void destroy(void *self)
{
    cb_critters_destroy(((row *)self)->critters);
}

const cb_system cb_critters_system = {.name = "critters",
                                      .keys = {key_rows, CB_COUNT_OF(key_rows)},
                                      .settings_size = sizeof(cb_critters_def),
                                      .self_size = sizeof(row),
                                      .kinds = kinds,
                                      .kind_count = CB_COUNT_OF(kinds),
                                      .create = create,
                                      .tick = tick,
                                      .poll = poll_event,
                                      .snapshot = snapshot,
                                      .destroy = destroy};
