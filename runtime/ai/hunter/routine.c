// The branch of a hunter that is unaware. It gathers on land, flies out, and spreads its load under
// water, by the plan that a task network makes for wherever it is and whatever it carries.
#include "runtime/ai/hunter/hunter.h"

#define NEAR_ENOUGH_M 1.5

// A way that takes this many times as long as a straight one on foot, and the slack, is given up.
#define DETOUR_RATIO 3.0
#define SLACK_S 15.0

enum {
    IN_AIR = CB_MEDIUM_AIR,
    IN_WATER = CB_MEDIUM_WATER,
    ON_LAND = CB_MEDIUM_GROUND,
    MEDIA = IN_AIR | IN_WATER | ON_LAND,
    LADEN = 8,
    SET_BACK = 16 // The last plan has failed.
};

static const cb_htn_step *step_of(const cb_bot_turn *turn)
{
    return &cb_hunter_of(turn)->plan.steps[cb_hunter_of(turn)->step];
}

// Between a walk and a run, so that a flight is a cruise.
static double pace_m_s(const cb_bot_turn *turn)
{
    const cb_ai_body *body = &turn->bot->type->body;
    return turn->bot->aloft_in ? (body->walk_m_s + body->run_m_s) / 2 : body->walk_m_s;
}

static void set_out(cb_bot_turn *turn, cb_bot_state *self)
{
    *CB_STATE_MEMORY(self, double) =
        SLACK_S + DETOUR_RATIO * cb_distance(turn->body->position, step_of(turn)->after.at) /
                      turn->bot->type->body.walk_m_s;
}

static cb_bot_outcome go(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_htn_state after = step_of(turn)->after;
    const bool is_in_medium = after.facts & cb_hunter_medium(turn);
    const cb_bot_outcome outcome =
        cb_bot_go_to(turn, after.at, pace_m_s(turn), is_in_medium ? NEAR_ENOUGH_M : 0);
    if (cb_hunter_of(turn)->crossing) {
        return CB_BOT_RUNNING;
    }
    return self->age_s > *CB_STATE_MEMORY(self, double) ? CB_BOT_FAILED : outcome;
}

// A transition is all that it is after, wherever that leaves it.
static cb_bot_outcome change_medium(cb_bot_turn *turn, cb_bot_state *self)
{
    return step_of(turn)->after.facts & cb_hunter_medium(turn) && !cb_hunter_of(turn)->crossing
               ? CB_BOT_DONE
               : go(turn, self);
}

static cb_bot_outcome linger(cb_bot_turn *turn, cb_bot_state *self, const char *animation,
                             double seconds)
{
    if (self->phase++ == 0) {
        cb_bot_play(turn, animation, 0, seconds);
    }
    return cb_bot_has_reached(turn, CB_ANIMATION_ENDED) ? CB_BOT_DONE : CB_BOT_RUNNING;
}

static cb_bot_outcome gather_load(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_routine *rules = &cb_hunter_rules(turn)->routine;
    return linger(turn, self, rules->gather_animation, rules->gather_s);
}

static cb_bot_outcome make_gesture(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_routine *rules = &cb_hunter_rules(turn)->routine;
    return linger(turn, self, rules->gesture_animation, rules->gesture_s);
}

static cb_bot_outcome spread_load(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_routine *rules = &cb_hunter_rules(turn)->routine;
    return linger(turn, self, rules->spread_animation, rules->spread_s);
}

static cb_bot_outcome take_rest(cb_bot_turn *turn, cb_bot_state *self)
{
    return self->age_s >= cb_hunter_rules(turn)->routine.rest_s ? CB_BOT_DONE : CB_BOT_RUNNING;
}

// clang-format off
#define PRIMITIVE(task, begin, run, ...) \
    static const cb_bot_state_kind task##_state = {.name = #task, .enter = (begin), .update = (run)}; \
    static const cb_htn_task task = {.name = #task, .action = &task##_state, __VA_ARGS__}

PRIMITIVE(walk, set_out, go, .needs = ON_LAND, .place = cb_haunt_on_land);
PRIMITIVE(gather, NULL, gather_load, .needs = ON_LAND, .sets = LADEN);
PRIMITIVE(takeoff, set_out, change_medium, .needs = ON_LAND, .clears = MEDIA, .sets = IN_AIR, .place = cb_haunt_overhead);
PRIMITIVE(fly_out, set_out, go, .needs = IN_AIR, .place = cb_haunt_over_water);
PRIMITIVE(gesture, NULL, make_gesture, .needs = IN_AIR);
PRIMITIVE(dive, set_out, go, .needs = IN_AIR, .clears = MEDIA, .sets = IN_WATER, .place = cb_haunt_under_water);
PRIMITIVE(spread, NULL, spread_load, .needs = IN_WATER | LADEN, .clears = LADEN);
PRIMITIVE(surface, set_out, change_medium, .needs = IN_WATER, .clears = MEDIA, .sets = IN_AIR, .place = cb_haunt_overhead);
PRIMITIVE(fly_home, set_out, go, .needs = IN_AIR, .clears = MEDIA, .sets = ON_LAND, .place = cb_haunt_on_land);
PRIMITIVE(rest, NULL, take_rest, .clears = SET_BACK);

static const cb_htn_task reach_land = {.name = "reach_land", .methods = {
    {ON_LAND, {&walk}},
    {IN_AIR, {&fly_home}},
    {IN_WATER, {&surface, &reach_land}}}};

static const cb_htn_task deliver = {.name = "deliver", .methods = {
    {IN_WATER, {&spread}},
    {IN_AIR, {&fly_out, &gesture, &dive, &deliver}},
    {ON_LAND, {&takeoff, &deliver}}}};

static const cb_htn_task work = {.name = "work", .methods = {
    {LADEN, {&deliver}},
    {0, {&reach_land, &gather, &deliver}},
    {0, {&reach_land, &gather, &rest}}}}; // There is no water to take it to.

static const cb_htn_task live = {.name = "live", .methods = {
    {SET_BACK, {&rest}},
    {0, {&work}},
    {0, {&rest}}}};
// clang-format on

static uint32_t facts_of(const cb_bot_turn *turn)
{
    return cb_hunter_medium(turn) | (cb_hunter_of(turn)->is_laden ? LADEN : 0);
}

static void make_plan(cb_bot_turn *turn, uint32_t more_facts)
{
    cb_hunter *hunter = cb_hunter_of(turn);
    const cb_htn_state now = {facts_of(turn) | more_facts, turn->body->position};
    (void)cb_htn_find_plan(&live, now, turn, &hunter->plan); // It can always rest.
    hunter->step = 0;
}

// A step's precondition is tested again as it begins, against what has really come about.
static cb_bot_outcome update(cb_bot_turn *turn, cb_bot_state *self)
{
    cb_hunter *hunter = cb_hunter_of(turn);
    const bool begins = turn->bot->depth == turn->depth;
    (void)self;
    if (begins && hunter->crossing) {
        return CB_BOT_RUNNING;
    }
    if (hunter->step == hunter->plan.count || turn->bot->was_placed ||
        (begins && step_of(turn)->task->needs & ~facts_of(turn))) {
        cb_bot_stop_child(turn);
        make_plan(turn, 0);
    }
    const cb_htn_step *step = step_of(turn);
    const cb_bot_outcome outcome = cb_bot_run(turn, step->task->action, NULL);
    if (outcome == CB_BOT_DONE) {
        hunter->is_laden = step->after.facts & LADEN;
        hunter->step++;
    } else if (outcome == CB_BOT_FAILED) {
        make_plan(turn, SET_BACK);
    }
    return CB_BOT_RUNNING;
}

static void drop_plan(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    cb_hunter_of(turn)->step = cb_hunter_of(turn)->plan.count = 0;
}

static bool wants(const cb_bot_turn *turn, bool is_running)
{
    (void)is_running;
    return cb_ai_is_hunter(turn->bot->type) && turn->bot->awareness == CB_AWARENESS_UNAWARE &&
           cb_hunter_rules(turn)->routine.land_m > 0;
}

static const cb_bot_state_kind routine = {.name = "routine", .update = update, .exit = drop_plan};
const cb_bot_branch cb_routine_branch = {.state = &routine, .wants = wants};
