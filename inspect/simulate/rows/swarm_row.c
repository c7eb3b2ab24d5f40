// The swarm. The game's part is to offer it targets, to take away those that it carries off or
// kills, and to play a player who hits back.
#include "base/random.h"
#include "builders/scene/life_keys.h"
#include "citybake/swarm.h"
#include "inspect/simulate/game.h"

#include <string.h>

static const double walk_m_s = 4, dodge_m_s = 7, dodge_s = 0.3, dodge_chance = 0.5;
static const double sword_m = 2.4, sword_damage = 10, leash_m = 6, comeback_s = 15;
static const double base_width_m = 0.7, tip_width_m = 0.12;

enum { MAX_TARGETS = 256, FIRST_TARGET = 1000, JOINTS_APART = 3 };

typedef struct offers {
    struct offer {
        const char *kind;
        cb_vec3 home;
    } items[MAX_TARGETS];
    uint32_t count;
} offers;

typedef struct settings {
    const char *name, *difficulty;
    double strength;
    offers targets;
} settings;

typedef struct row {
    cb_swarm *swarm;
    const settings *settings;
    struct target {
        double returns_s;
        uint32_t holder; // An arm, or zero.
    } targets[MAX_TARGETS];
    uint64_t random;
    bool fends; // In this tick.
    cb_vec3 post, dodge;
    double next_swing_s, dodge_from_s, dodge_until_s;
} row;

static cb_status read_targets(const cb_json *value, const cb_key *key, void *field)
{
    static const char wanted[] = "up to 256 points by kind, {\"rat\": [[x, y, z]]}";
    if (!cJSON_IsObject(value->node)) {
        return cb_json_expected(value, wanted);
    }
    offers *all = field;
    for (cb_json kind = cb_json_first(value); kind.node; cb_json_next(&kind)) {
        if (!cJSON_IsArray(kind.node) || all->count + cb_json_count(&kind) > MAX_TARGETS) {
            return cb_json_expected(&kind, wanted);
        }
        for (cb_json item = cb_json_first(&kind); item.node; cb_json_next(&item)) {
            all->items[all->count].kind = kind.node->string;
            CB_TRY(cb_read_vector(&item, key, &all->items[all->count++].home));
        }
    }
    return CB_OK;
}

static const cb_key key_rows[] = {
    {"name", cb_read_borrowed_text, CB_FIELD(settings, name)},
    {"difficulty", cb_read_borrowed_text, CB_FIELD(settings, difficulty)},
    {"strength", cb_read_number, CB_FIELD(settings, strength), .low = 0.001, .high = 1000},
    {"targets", read_targets, CB_FIELD(settings, targets), .low = -1e8, .high = 1e8},
};

enum { ARM, PREY };
static const struct cb_actor_state arm_states[] = {
    {"lurk", 0x8060C0},    {"leave", 0x505070}, {"pursue", 0xFFA020},
    {"strike", 0xFF2020},  {"hold", 0x40E0E0},  {"carry", 0x4080FF},
    {"retreat", 0xF0F040}, {"hurt", 0xA07050},  {NULL, 0}};
static const struct cb_actor_state prey_states[] = {
    {"free", 0x60D060}, {"seized", 0xFF80C0}, {NULL, 0}};
static const cb_actor_kind kinds[] = {{"arm", CB_SHAPE_CHAIN, 0, arm_states},
                                      {"prey", CB_SHAPE_DISC, 0.4, prey_states}};

static cb_status create(void *self, const cb_game *game, const void *data, uint64_t seed,
                        cb_error *error)
{
    row *r = self;
    const settings *s = r->settings = data;
    const cb_swarm_def def = {
        .struct_size = sizeof def, .max_targets = MAX_TARGETS, .name = s->name, .seed = seed};
    r->random = cb_scramble(seed + 1);
    CB_TRY(cb_swarm_create(game->world, &def, &r->swarm, error));
    return s->difficulty ? cb_swarm_set_difficulty(r->swarm, s->difficulty, error) : CB_OK;
}

// False past the last.
static bool get_arm(const row *r, uint32_t number, cb_swarm_arm_info *arm)
{
    arm->struct_size = sizeof *arm;
    return cb_swarm_get_arm(r->swarm, number, arm) == CB_OK;
}

// The one whose tip is nearest, or zero.
static uint32_t find_foe(const row *r, cb_vec3 from, cb_vec3 *tip)
{
    uint32_t nearest = 0;
    cb_swarm_arm_info arm;
    for (uint32_t i = 1; get_arm(r, i, &arm); i++) {
        if (arm.is_present && (!nearest || cb_distance(arm.tip, from) < cb_distance(*tip, from))) {
            nearest = i;
            *tip = arm.tip;
        }
    }
    return nearest;
}

// It guards the place where the step began, and swings at whatever comes within reach.
static bool play(void *self, cb_game *game, const cb_cue *step)
{
    row *r = self;
    cb_player *player = &game->player;
    const double dt_s = game->tick.dt_s;
    const cb_vec3 feet = player->body.position;
    r->fends = true;
    r->post = player->step_s == 0 ? feet : r->post;
    cb_player_rise_to(player, 0, dt_s);
    if (game->time_s >= r->dodge_from_s && game->time_s < r->dodge_until_s) {
        cb_player_slide(player, cb_scale(r->dodge, dodge_m_s * dt_s), dt_s);
        return true;
    }
    cb_vec3 tip = r->post;
    const uint32_t foe = find_foe(r, feet, &tip);
    const bool is_ready = foe && game->time_s >= r->next_swing_s;
    if (is_ready && cb_distance(tip, feet) <= sword_m) {
        const double strength = r->settings->strength > 0 ? r->settings->strength : 1;
        cb_body_face(&player->body, tip);
        cb_swarm_report_hit(r->swarm, foe, sword_damage * strength);
        r->next_swing_s = game->time_s + cb_random_between(&r->random, 0.6, 4);
    } else if (cb_distance(feet, r->post) > cb_number_or(step->radius_m, leash_m)) {
        cb_player_pursue(player, r->post, walk_m_s, dt_s);
        r->next_swing_s = fmax(r->next_swing_s, game->time_s + 1);
    } else if (is_ready) {
        cb_player_pursue(player, (cb_vec3){tip.x, feet.y, tip.z}, walk_m_s, dt_s);
    } else if (cb_distance(feet, r->post) > 1) {
        cb_player_pursue(player, r->post, walk_m_s / 2, dt_s);
    }
    return true;
}

// It steps aside just before the impact.
static void heed(row *r, const cb_game *game, const cb_event *warning)
{
    const cb_vec3 across =
        cb_cross(cb_sub(game->player.body.position, warning->at), (cb_vec3){0, 1, 0});
    if (game->time_s >= r->dodge_until_s && cb_length(across) > 0 &&
        cb_random_between(&r->random, 0, 1) < dodge_chance) {
        r->dodge = cb_normalise(across);
        r->dodge_until_s = game->time_s + warning->value;
        r->dodge_from_s = r->dodge_until_s - dodge_s;
    }
}

static void hear(row *r, const cb_game *game, const cb_event *event)
{
    if (event->kind == CB_EVENT_ATTACK_WARNING && event->other == CB_SWARM_PLAYER) {
        heed(r, game, event);
    }
    if (event->other < FIRST_TARGET || event->kind == CB_EVENT_ARM_REFUSED) {
        return;
    }
    struct target *target = &r->targets[event->other - FIRST_TARGET];
    if (event->kind == CB_EVENT_ATTACK_HIT ||
        (event->kind == CB_EVENT_TASK_DONE && target->holder)) {
        cb_swarm_withdraw(r->swarm, event->other);
        *target = (struct target){.returns_s = game->time_s + comeback_s};
    } else if (event->kind == CB_EVENT_TARGET_SEIZED) {
        target->holder = (uint32_t)event->who;
    } else if (event->kind == CB_EVENT_TASK_CANCELLED) {
        target->holder = 0;
    }
}

static cb_status tick(void *self, cb_game *game, cb_error *error)
{
    row *r = self;
    const offers *all = &r->settings->targets;
    for (uint32_t i = 0; i < all->count; i++) {
        const cb_swarm_target target = {sizeof target, all->items[i].kind, FIRST_TARGET + i,
                                        all->items[i].home};
        CB_TRY(r->targets[i].returns_s <= game->time_s ? cb_swarm_offer(r->swarm, &target, error)
                                                       : CB_OK);
    }
    cb_swarm_set_fighting(r->swarm, r->fends);
    r->fends = false;
    CB_TRY(cb_swarm_tick(r->swarm, &game->tick, error));
    for (cb_event event = {.struct_size = sizeof event}; cb_swarm_poll(r->swarm, &event);) {
        cb_game_note(game, "swarm", cb_event_name(event.kind), event);
        hear(r, game, &event);
    }
    return CB_OK;
}

static bool add_arm(const row *r, uint32_t number, const char *behaviour, cb_actors *actors)
{
    cb_pose poses[CB_SWARM_JOINTS];
    if (cb_swarm_get_poses(r->swarm, number, NULL, 0, poses) != CB_OK) {
        return true;
    }
    uint32_t state = 0;
    while (arm_states[state + 1].name && strcmp(arm_states[state].name, behaviour) != 0) {
        state++;
    }
    bool fits = true;
    for (int i = 0; i < CB_SWARM_JOINTS; i += JOINTS_APART) {
        cb_actor joint = cb_actor_of(number, ARM, state, poses[i].position, (cb_vec3){0, 0, 1});
        joint.length_m = joint.width_m =
            (float)(base_width_m + (tip_width_m - base_width_m) * i / (CB_SWARM_JOINTS - 1));
        fits &= CB_PUSH(*actors, joint);
    }
    return fits;
}

static bool snapshot(void *self, const cb_game *game, cb_actors *actors)
{
    const row *r = self;
    bool fits = true;
    cb_swarm_arm_info arm;
    for (uint32_t i = 1; get_arm(r, i, &arm); i++) {
        fits &= add_arm(r, i, arm.behaviour, actors);
    }
    for (uint32_t i = 0; i < r->settings->targets.count; i++) {
        const bool is_held = get_arm(r, r->targets[i].holder, &arm);
        const cb_vec3 at = is_held ? arm.tip : r->settings->targets.items[i].home;
        fits &=
            r->targets[i].returns_s > game->time_s ||
            CB_PUSH(*actors, cb_actor_of(FIRST_TARGET + i, PREY, is_held, at, (cb_vec3){0, 0, 1}));
    }
    return fits;
}

static void destroy(void *self)
{
    cb_swarm_destroy(((row *)self)->swarm);
}

const cb_system cb_swarm_system = {.name = "swarm",
                                   .keys = {key_rows, CB_COUNT_OF(key_rows)},
                                   .settings_size = sizeof(settings),
                                   .self_size = sizeof(row),
                                   .cues = 1U << CB_CUE_FEND,
                                   .kinds = kinds,
                                   .kind_count = CB_COUNT_OF(kinds),
                                   .create = create,
                                   .play = play,
                                   .tick = tick,
                                   .snapshot = snapshot,
                                   .destroy = destroy};
