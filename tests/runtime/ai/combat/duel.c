#include "tests/runtime/ai/combat/duel.h"

#include "base/text.h"
#include "tests/support/scratch.h"

// Jobs come at once and one at a time, and a bot that waits stays where it is.
static const char frame[] =
    "{'version': 1, 'factions': {'reds': {'hostile_to': ['blues']}, 'blues': {}, 'greys': {}},"
    "'game': {'moves': {'whip': {'cracks': 1, 'sound': 'snap'}},"
    " 'conditions': {'raining': {'inches': 0}}},"
    "'timings': [{'melee': {'gap_s': 0, 'special_cost': 1000, 'proximity_m': 0},"
    " 'ranged': {'cooldown_s': 0, 'window_s': 100, 'gap_s': 0}},"
    " {'faction': ['greys'], 'melee': {'special_cost': 2, 'gap_s': 0.2}}],"
    "'moves': {'jab': {'animation': 'jab', 'windup_s': 0.5, 'recover_s': 0.25, 'damage': 7},"
    " 'quick': {'windup_s': 0, 'recover_s': 0},"
    " 'rocket': {'type': 'projectile', 'projectile': 'rpg', 'distance_m': 30, 'speed_m_s': 10,"
    "  'radius_m': 3, 'hit': 'blast'}},"
    "'templates': {'still': {'faction': 'reds', 'position': {'min_move_m': 100}, 'reactions': {"
    " 'fall': {'fatal': true, 'animation': 'fall', 'push_m': 1},"
    " 'fly': {'hits': ['thrown'], 'push_m': 6},"
    " 'trip': {'hits': ['light'], 'sides': ['back']}, 'spin': {'hits': ['light'], 'sides': "
    "['side']},"
    " 'reel': {'hits': ['light'], 'min_damage': 20},"
    " 'flinch': {'hits': ['light', 'heavy'], 'animation': 'flinch', 'duration_s': 0.5}}},"
    " 'gunman': {'extends': 'still', 'engaged': 'ranged'}},"
    "'classes': {%s, %s}}";

static const char attackers[] =
    "'boxer': {'extends': 'still', 'combos': {'hit': {'cooldown_s': 2, 'moves': ['jab']}}},"
    "'triple': {'extends': 'still', 'combos': {'hit': {'cooldown_s': 9, 'moves': ['jab',"
    " {'extends': 'jab', 'damage': 8}, {'extends': 'jab', 'damage': 9}]}}},"
    "'gambler': {'extends': 'still', 'combos': {"
    " 'often': {'cooldown_s': 0, 'weight': 3, 'moves': [{'extends': 'quick', 'hit': 'light'}]},"
    " 'seldom': {'cooldown_s': 0, 'moves': [{'extends': 'quick', 'hit': 'heavy'}]},"
    " 'never': {'weight': 0, 'moves': [{'extends': 'quick', 'hit': 'shot'}]}}},"
    "'teammate': {'extends': 'still', 'faction': 'greys', 'combos': {"
    " 'alone': {'cooldown_s': 0, 'moves': [{'extends': 'jab', 'hit': 'light'}]},"
    " 'together': {'cooldown_s': 0, 'weight': 1e6, 'conditions': ['special_attack'],"
    "  'moves': [{'extends': 'jab', 'hit': 'heavy'}]}}},"
    "'picky': {'extends': 'still', 'combos': {'hit': {'range_m': [3, 6], 'moves': ['jab']}}},"
    "'cornered': {'extends': 'still', 'combos': {'hit': {'moves': ['jab'], 'conditions': ["
    " {'type': 'health_below', 'value': 0.5}, {'type': 'target_in_air', 'negate': true}]}}},"
    "'poker': {'extends': 'still', 'combos': {'hit': {'weight': 1e6, 'moves': ['jab']},"
    " 'poke': {'moves': [{'animation': 'poke', 'distance_m': 3}]}}},"
    "'vain': {'extends': 'gunman', 'combos': {'fire': {'conditions': ['on_screen', 'in_sight'],"
    " 'moves': ['rocket']}}},"
    "'hawk': {'extends': 'still', 'body': {'flies': true}, 'combos': {'dive': {'moves': ["
    " {'type': 'charge', 'distance_m': 8}]}}},"
    "'showman': {'extends': 'still', 'combos': {'hit': {'cooldown_s': 3, 'moves': ["
    " {'extends': 'jab', 'needs_on_screen': true, 'give_up_s': 1}]}}},"
    "'brute': {'extends': 'still', 'combos': {'hit': {'moves': ["
    " {'extends': 'jab', 'immune_to': ['light']}]}}},"
    "'jeerer': {'extends': 'still', 'combos': {"
    " 'jeer': {'moves': [{'type': 'taunt', 'animation': 'jeer'}]},"
    " 'step': {'moves': [{'type': 'shuffle', 'animation': 'step', 'step_m': 1}]}}},"
    "'bull': {'extends': 'still', 'combos': {'hit': {'moves': ["
    " {'type': 'charge', 'distance_m': 8, 'speed_m_s': 8}]}}},"
    "'wrestler': {'extends': 'still', 'combos': {'hit': {'cooldown_s': 9, 'moves': ["
    " {'type': 'grapple'}, 'jab']}}},"
    "'stomper': {'extends': 'still', 'combos': {'hit': {'moves': [{'type': 'shockwave',"
    " 'radius_m': 5, 'distance_m': 4, 'hit': 'blast'}]}}},"
    "'rifleman': {'extends': 'gunman', 'combos': {'fire': {'cooldown_s': 9, 'moves': ["
    " {'type': 'burst', 'distance_m': 30, 'rounds': 5, 'misses': 0, 'round_gap_s': 0.2}]}}},"
    "'sniper': {'extends': 'gunman', 'combos': {'fire': {'moves': ["
    " {'type': 'burst', 'distance_m': 30, 'rounds': 1}]}}},"
    "'gunner': {'extends': 'gunman', 'combos': {'fire': {'cooldown_s': 9, 'moves': ['rocket']}}},"
    "'thrower': {'extends': 'still', 'combos': {'fire': {'moves': ['rocket']}}},"
    "'tamer': {'extends': 'still', 'combos': {'lash': {'cooldown_s': 9,"
    " 'conditions': [{'type': 'raining', 'parameters': {'inches': 3}}], 'moves': [{'type': 'whip', "
    "'parameters': {'cracks': 2}}]}}}";

static const char defenders[] =
    "'dummy': {'extends': 'still'}, 'blue': {'extends': 'still', 'faction': 'blues'},"
    "'shield': {'extends': 'still', 'body': {'turn_degrees_s': 1}, 'responses': {'up': {"
    " 'type': 'block', 'hits': ['light'], 'arc_degrees': 120, 'animation': 'up'}}},"
    "'busy_shield': {'extends': ['shield', 'boxer']},"
    "'parrier': {'extends': 'still', 'responses': {'up': {'chance': 0.5, 'duration_s': 0}}},"
    "'dodger': {'extends': 'still', 'responses': {'hop': {'type': 'dodge', 'distance_m': 3,"
    " 'cooldown_s': 5}}},"
    "'fencer': {'extends': 'still', 'responses': {'riposte': {'type': 'counter', 'moves': "
    "['jab']}}}";

int duel_bake(void **state)
{
    if (scratch_enter(state) != 0) {
        return -1;
    }
    char *bots = cb_format(frame, attackers, defenders);
    assert_non_null(bots);
    arena_bake(bots, NULL, "svo");
    free(bots);
    return 0;
}

cb_bot_id duel_open(arena *a, const char *class_name, double x_m)
{
    arena_open(a, NULL);
    return arena_add(a, class_name, (cb_vec3){x_m, 0, 0}, CB_BOT_PLAYER);
}

const arena_event *duel_await(arena *a, cb_event_kind kind)
{
    const arena_event *event = arena_await(a, kind, 12);
    assert_that(event, "no %s came", cb_event_name(kind));
    return event;
}

uint32_t duel_count(const arena *a, cb_event_kind kind, const char *name)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->event_count; i++) {
        count += a->events[i].event.kind == kind && strcmp(a->events[i].name, name) == 0;
    }
    return count;
}

void duel_set_player(arena *a, cb_bot_player player)
{
    cb_error error;
    player.struct_size = sizeof player;
    assert_ok(cb_bots_set_player(a->bots, &player, &error), error);
}
