// Enemies. The game's part is to bring them in, to play the player, and to tell them what that
// does.
#include "base/random.h"
#include "builders/scene/life_keys.h"
#include "citybake/markup.h"
#include "inspect/simulate/hero.h"
#include "inspect/simulate/muster.h"

#include <string.h>

static const double fight_m = 60, perch_m = 30, noise_m = 15, takedown_m = 10, airborne_m = 0.25;
static const double least_drop_m = 5; // From a perch. A lower one is in plain view.

enum { USUAL_MAX_BOTS = 128, MAX_INTERACTABLES = 256 };

typedef struct interactables {
    cb_vec3 points[MAX_INTERACTABLES];
    uint32_t count;
} interactables;

typedef struct settings {
    uint32_t max_bots, paths_per_tick;
    const char *difficulty;
    double strength;
    interactables things;
} settings;

typedef struct row {
    cb_bots *bots;
    cb_muster muster;
    cb_hero hero;
    cb_mark perch;
    const cb_cue *step; // The one of its own that the player has spent this tick on, or NULL.
    bool was_airborne;
} row;

static cb_status read_interactables(const cb_json *value, const cb_key *key, void *field)
{
    if (!cJSON_IsArray(value->node) || cb_json_count(value) > MAX_INTERACTABLES) {
        return cb_json_expected(value, "a list of up to 256 points, [[x, y, z]]");
    }
    interactables *things = field;
    for (cb_json item = cb_json_first(value); item.node; cb_json_next(&item)) {
        CB_TRY(cb_read_vector(&item, key, &things->points[things->count++]));
    }
    return CB_OK;
}

static const cb_key key_rows[] = {
    {"max", cb_read_whole, CB_FIELD(settings, max_bots), .low = 1, .high = 65535},
    {"paths", cb_read_whole, CB_FIELD(settings, paths_per_tick), .low = 1, .high = 65535},
    {"difficulty", cb_read_borrowed_text, CB_FIELD(settings, difficulty)},
    {"strength", cb_read_number, CB_FIELD(settings, strength), .low = 0.001, .high = 1000},
    {"interactables", read_interactables, CB_FIELD(settings, things), .low = -1e8, .high = 1e8},
};

enum { WALKER, FLIER, SWIMMER };
enum {
    CALM,
    BYSTANDER,
    ROUSED,
    WAITING,
    MELEE_JOB,
    RANGED_JOB,
    ATTACKING,
    RESPONDING,
    REELING,
    DEAD,
    INTERCEPTING,
    EVADING
};
static const struct cb_actor_state states[] = {{"calm", 0x60D060},
                                               {"bystander", 0xE8E8E8},
                                               {"investigating", 0xF0F040},
                                               {"waiting", 0xD090E0},
                                               {"melee_job", 0x4080FF},
                                               {"ranged_job", 0xFFA020},
                                               {"attacking", 0xFF2020},
                                               {"responding", 0x40E0E0},
                                               {"reeling", 0xA07050},
                                               {"dead", 0x606060},
                                               {"intercepting", 0xFF70C0},
                                               {"evading", 0xA0FFE0},
                                               {NULL, 0}};
static const cb_actor_kind kinds[] = {{"bot", CB_SHAPE_DISC, 0.8, states},
                                      {"flying_bot", CB_SHAPE_RING, 1.2, states},
                                      {"swimming_bot", CB_SHAPE_BOX, 1.2, states}};

static cb_status create(void *self, const cb_game *game, const void *data, uint64_t seed,
                        cb_error *error)
{
    row *r = self;
    const settings *s = data;
    const cb_bots_def def = {.struct_size = sizeof def,
                             .max_bots = s->max_bots ? s->max_bots : USUAL_MAX_BOTS,
                             .paths_per_tick = s->paths_per_tick,
                             .seed = seed};
    CB_TRY(cb_bots_create(game->world, &def, &r->bots, error));
    r->muster = (cb_muster){.bots = r->bots, .random = cb_scramble(seed + 1)};
    r->hero = (cb_hero){.bots = r->bots,
                        .random = cb_scramble(seed + 2),
                        .strength = s->strength > 0 ? s->strength : 1};
    CB_TRY(s->difficulty ? cb_bots_set_difficulty(r->bots, s->difficulty, error) : CB_OK);
    CB_TRY(cb_bots_set_interactables(r->bots, s->things.points, s->things.count, error));
    return cb_muster_check(game, error);
}

static cb_status act(void *self, cb_game *game, const cb_cue *cue, cb_error *error)
{
    row *r = self;
    if (cue->type == CB_CUE_NOISE) {
        cb_bots_report_noise(r->bots, cb_point_or(cue->at, game->player.body.position),
                             cb_number_or(cue->radius_m, noise_m));
    } else if (cue->type == CB_CUE_TAKEDOWN) {
        cb_hero_take_down(&r->hero, game, cb_number_or(cue->radius_m, takedown_m));
    } else if (!CB_PUSH(r->muster.spawns, cue)) {
        return CB_FAIL_MEMORY(error);
    }
    return CB_OK;
}

static bool find_perch(row *r, cb_game *game, const cb_cue *step)
{
    const cb_mark_filter filter = {.struct_size = sizeof filter,
                                   .kinds = 1U << CB_MARK_PERCH,
                                   .centre = cb_point_or(step->at, game->player.body.position),
                                   .radius_m = cb_number_or(step->radius_m, perch_m),
                                   .min_drop_m = least_drop_m};
    bool found = false;
    const cb_status status = cb_markup_find_nearest(game->world, &filter, &r->perch, &found);
    if (!found) {
        cb_game_warn(game, "%s: %s, so the player went on to the next step", step->place,
                     status == CB_NOT_FOUND ? "the world was built without markup"
                                            : "there is no perch within the radius");
    }
    return found;
}

static bool play(void *self, cb_game *game, const cb_cue *step)
{
    row *r = self;
    const bool begins = game->player.step_s == 0;
    const double radius_m = cb_number_or(step->radius_m, fight_m);
    r->step = step;
    if (step->type == CB_CUE_FIGHT || step->type == CB_CUE_SNEAK) {
        const bool goes_on = step->type == CB_CUE_FIGHT ? cb_hero_fight(&r->hero, game, radius_m)
                                                        : cb_hero_sneak(&r->hero, game, radius_m);
        return goes_on || r->muster.spawns.count > 0;
    }
    if (step->type == CB_CUE_PERCH) {
        if (begins && !find_perch(r, game, step)) {
            return false;
        }
        cb_player_zip_to(&game->player, r->perch.point, r->perch.point.y - r->perch.drop_m,
                         game->tick.dt_s);
    }
    return true;
}

static bool is_in_step(const row *r, cb_cue_type type)
{
    return r->step && r->step->type == type;
}

static cb_status describe_player(row *r, const cb_game *game, cb_error *error)
{
    if (!is_in_step(r, CB_CUE_FIGHT) && r->hero.lasts_s > 0) {
        cb_hero_rest(&r->hero);
    }
    const bool is_perched = is_in_step(r, CB_CUE_PERCH);
    const cb_bot_player player = {.struct_size = sizeof player,
                                  .is_airborne = game->player.height_m > airborne_m && !is_perched,
                                  .is_perched = is_perched,
                                  .is_hidden = is_in_step(r, CB_CUE_HIDE),
                                  .is_immune = r->hero.move == CB_HERO_DODGES};
    if (player.is_airborne != r->was_airborne) {
        cb_bots_report_action(r->bots, player.is_airborne ? CB_PLAYER_JUMP : CB_PLAYER_LAND, 0);
    }
    r->was_airborne = player.is_airborne;
    r->step = NULL;
    return cb_bots_set_player(r->bots, &player, error);
}

static cb_status tick(void *self, cb_game *game, cb_error *error)
{
    row *r = self;
    game->bots = r->bots;
    CB_TRY(cb_muster_call(&r->muster, game, error));
    CB_TRY(describe_player(r, game, error));
    CB_TRY(cb_bots_tick(r->bots, &game->tick, error));
    for (cb_event event = {.struct_size = sizeof event}; cb_bots_poll(r->bots, &event);) {
        cb_game_note(game, "bots", cb_event_name(event.kind), event);
        cb_hero_hear(&r->hero, game, &event);
        cb_muster_hear(&r->muster, game, &event);
    }
    return CB_OK;
}

static uint32_t state_of(const cb_bot_info *info)
{
    static const struct {
        const char *name; // Of a branch, or of a hunter's state.
        uint32_t state;
    } plain[] = {{"dead", DEAD},          {"hit_reaction", REELING},   {"respond", RESPONDING},
                 {"investigate", ROUSED}, {"intercept", INTERCEPTING}, {"attack", ATTACKING},
                 {"evade", EVADING}};
    for (size_t i = 0; i < CB_COUNT_OF(plain); i++) {
        if (strcmp(info->behaviour, plain[i].name) == 0 ||
            strcmp(info->state, plain[i].name) == 0) {
            return plain[i].state;
        }
    }
    if (*info->job) {
        return *info->animation                  ? ATTACKING
               : strcmp(info->job, "melee") == 0 ? MELEE_JOB
                                                 : RANGED_JOB;
    }
    return info->target ? WAITING : info->is_hostile ? CALM : BYSTANDER;
}

static bool snapshot(void *self, const cb_game *game, cb_actors *actors)
{
    (void)game;
    const cb_bots *bots = ((row *)self)->bots;
    bool fits = true;
    cb_bot_info info = {.struct_size = sizeof info};
    for (cb_bot_id id = cb_bots_next(bots, 0); id; id = cb_bots_next(bots, id)) {
        fits &=
            cb_bots_get_info(bots, id, &info) != CB_OK ||
            CB_PUSH(*actors, cb_actor_of(id,
                                         info.swims   ? SWIMMER
                                         : info.flies ? FLIER
                                                      : WALKER,
                                         state_of(&info), info.body.position, info.body.facing));
    }
    return fits;
}

static void destroy(void *self)
{
    row *r = self;
    cb_muster_free(&r->muster);
    cb_bots_destroy(r->bots);
}

const cb_system cb_bots_system = {
    .name = "bots",
    .keys = {key_rows, CB_COUNT_OF(key_rows)},
    .settings_size = sizeof(settings),
    .self_size = sizeof(row),
    .cues = 1U << CB_CUE_FIGHT | 1U << CB_CUE_SNEAK | 1U << CB_CUE_PERCH | 1U << CB_CUE_HIDE |
            1U << CB_CUE_SPAWN | 1U << CB_CUE_NOISE | 1U << CB_CUE_TAKEDOWN,
    .kinds = kinds,
    .kind_count = CB_COUNT_OF(kinds),
    .create = create,
    .act = act,
    .play = play,
    .tick = tick,
    .snapshot = snapshot,
    .destroy = destroy};
