// The branch of a bot that is suspicious or searching: it stares, goes to look, and casts about.
#include "runtime/ai/senses/senses.h"

#define NEAR_ENOUGH_M 1.5
#define NEW_PLACE_M 2.0 // The last known place must move this far for a search to start again.
#define GROUND_WITHIN_M 20.0
#define HOVER_M 3.0
#define GLANCE_S 0.8
#define GLANCE_DEGREES 120.0
#define LONGEST_SWEEP_S 5.0

enum { GLANCES = 3 };
enum { GOING, LOOKING, SWEEPING };

typedef struct hunt {
    cb_bot_spot place; // The last known, as it was when the search began.
    cb_bot_spot goal;
    double since_s; // The state's age as the phase began.
    double heading_degrees;
} hunt;

static cb_bot_outcome update_stare(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    cb_vec3 place;
    if (cb_bot_spot_locate(turn->bots, turn->bot->last_known, &place)) {
        cb_bot_face(turn, place);
    }
    return CB_BOT_RUNNING;
}

// A walker makes for the ground nearest to a place in the air, and a flier for the air above.
static void enter_search(cb_bot_turn *turn, cb_bot_state *self)
{
    hunt *h = CB_STATE_MEMORY(self, hunt);
    cb_vec3 goal = turn->body->position;
    h->place = turn->bot->last_known;
    cb_bot_spot_locate(turn->bots, h->place, &goal);
    cb_vec3 ground;
    if (turn->bot->type->body.flies) {
        goal.y += HOVER_M;
    } else if (cb_nav_find_nearest(turn->query, goal, GROUND_WITHIN_M, &ground) == CB_OK) {
        goal = ground;
    }
    h->goal = cb_bot_spot_at(turn->bots, h->place.platform, goal);
    h->heading_degrees = 360 * cb_bot_roll(turn);
    self->phase = GOING;
}

static void begin_phase(cb_bot_state *self, uint32_t phase)
{
    self->phase = phase;
    CB_STATE_MEMORY(self, hunt)->since_s = self->age_s;
}

// Returns false once it has looked all round.
static bool glance(cb_bot_turn *turn, const hunt *h, double elapsed_s)
{
    const double done = floor(elapsed_s / GLANCE_S);
    cb_vec3 way = {0};
    cb_sin_cos_degrees(h->heading_degrees + done * GLANCE_DEGREES, &way.x, &way.z);
    cb_bot_face(turn, cb_add(turn->body->position, way));
    return done < GLANCES;
}

static void sweep(cb_bot_turn *turn, cb_bot_state *self)
{
    hunt *h = CB_STATE_MEMORY(self, hunt);
    const cb_ai_class *type = turn->bot->type;
    cb_vec3 centre, goal;
    const bool has_goal = !type->body.flies && cb_bot_spot_locate(turn->bots, h->place, &centre) &&
                          cb_nav_find_random_point(turn->query, centre, type->senses.search_m,
                                                   &turn->bot->random, &goal) == CB_OK;
    if (has_goal) {
        h->goal = cb_bot_spot_at(turn->bots, h->place.platform, goal);
    }
    begin_phase(self, has_goal ? SWEEPING : LOOKING);
}

static cb_bot_outcome update_search(cb_bot_turn *turn, cb_bot_state *self)
{
    hunt *h = CB_STATE_MEMORY(self, hunt);
    const cb_bot *bot = turn->bot;
    if (bot->last_known.platform != h->place.platform ||
        cb_distance(bot->last_known.at, h->place.at) > NEW_PLACE_M) {
        enter_search(turn, self);
    }
    const double elapsed_s = self->age_s - h->since_s;
    cb_vec3 goal;
    if (self->phase == LOOKING) {
        if (!glance(turn, h, elapsed_s)) {
            sweep(turn, self);
        }
    } else if ((self->phase == SWEEPING && elapsed_s > LONGEST_SWEEP_S) ||
               !cb_bot_spot_locate(turn->bots, h->goal, &goal) ||
               cb_bot_go_to(turn, goal, cb_search_speed_m_s(bot->type), NEAR_ENOUGH_M) !=
                   CB_BOT_RUNNING) {
        begin_phase(self, LOOKING);
    }
    return CB_BOT_RUNNING;
}

static void explain_search(const cb_bot_state *self, cb_bot_dump *dump)
{
    static const char *const phases[] = {[GOING] = "going to the last known place",
                                         [LOOKING] = "looking round",
                                         [SWEEPING] = "trying a place nearby"};
    cb_bot_note(dump, "%s", phases[self->phase]);
}

static const cb_bot_state_kind stare_state = {.name = "stare", .update = update_stare};
static const cb_bot_state_kind search_state = {
    .name = "search", .enter = enter_search, .update = update_search, .explain = explain_search};

// One that catches sight of somebody stops searching, and keeps its eyes there.
static cb_bot_outcome update(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    const bool searches =
        turn->bot->awareness == CB_AWARENESS_SEARCHING && !cb_mind_of(turn)->glimpsed;
    return cb_bot_run(turn, searches ? &search_state : &stare_state, NULL);
}

static bool wants(const cb_bot_turn *turn, bool is_running)
{
    (void)is_running;
    return turn->bot->awareness == CB_AWARENESS_SUSPICIOUS ||
           turn->bot->awareness == CB_AWARENESS_SEARCHING;
}

static const cb_bot_state_kind investigate_state = {.name = "investigate", .update = update};
const cb_bot_branch cb_investigate_branch = {.state = &investigate_state, .wants = wants};
