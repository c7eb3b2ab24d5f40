// The branch of a bot that is unaware: it comes back to its post, and wanders round it.
#include "runtime/ai/core/core.h"
#include "runtime/ai/senses/senses.h"

#define NEAR_ENOUGH_M 0.4
#define PUSH_M 10.0

// A stop that takes this many times as long as the straight way, and the slack, is given up.
#define DETOUR_RATIO 3.0
#define SLACK_S 3.0

enum { PAUSING, WALKING };

typedef struct leg {
    cb_bot_spot stop;
    const char *reason;
    double posted_at_s; // Of the post that the stop belongs to.
    double until_s;     // The state's age at which the phase ends.
} leg;

static void take_post(cb_bot_turn *turn)
{
    cb_mind *mind = cb_mind_of(turn);
    mind->has_post = true;
    mind->has_strayed = false;
    mind->posted_at_s = turn->bots->time_s;
    mind->post =
        (cb_bot_post){.spot = cb_bot_spot_at(turn->bots, turn->bot->platform, turn->body->position),
                      .facing = turn->body->facing};
}

// A push, or a lift over a link, leaves it near its post. A teleport does not, nor does the
// removal of its platform.
static bool has_lost_post(const cb_bot_turn *turn)
{
    cb_vec3 post;
    if (!cb_bot_spot_locate(turn->bots, cb_mind_of(turn)->post.spot, &post)) {
        return true;
    }
    return turn->bot->was_placed &&
           cb_distance(post, turn->body->position) > turn->bot->type->patrol.radius_m + PUSH_M;
}

void cb_bot_review_post(cb_bot_turn *turn)
{
    const cb_bot *bot = turn->bot;
    const bool is_put = bot->branch == &cb_scripted_branch || bot->branch == &cb_idle_branch;
    if (!cb_mind_of(turn)->has_post ||
        (bot->awareness == CB_AWARENESS_UNAWARE && (is_put || has_lost_post(turn)))) {
        take_post(turn);
    }
}

static void pause_here(cb_bot_turn *turn, cb_bot_state *self, double share)
{
    const cb_ai_range pause_s = turn->bot->type->patrol.pause_s;
    self->phase = PAUSING;
    CB_STATE_MEMORY(self, leg)->until_s =
        self->age_s + share * (pause_s.min + cb_bot_roll(turn) * (pause_s.max - pause_s.min));
}

static void set_out(cb_bot_turn *turn, cb_bot_state *self, cb_vec3 stop, const char *reason)
{
    const double straight_s =
        cb_distance(stop, turn->body->position) / turn->bot->type->body.walk_m_s;
    self->phase = WALKING;
    *CB_STATE_MEMORY(self, leg) =
        (leg){.stop = cb_bot_spot_at(turn->bots, cb_mind_of(turn)->post.spot.platform, stop),
              .reason = reason,
              .posted_at_s = cb_mind_of(turn)->posted_at_s,
              .until_s = self->age_s + DETOUR_RATIO * straight_s + SLACK_S};
}

// The first pause is cut short by chance, so that a squad does not set out in step.
static void enter(cb_bot_turn *turn, cb_bot_state *self)
{
    cb_mind *mind = cb_mind_of(turn);
    cb_vec3 post;
    if (mind->has_strayed && cb_bot_spot_locate(turn->bots, mind->post.spot, &post)) {
        set_out(turn, self, post, "back to its post");
    } else {
        mind->has_strayed = false;
        pause_here(turn, self, cb_bot_roll(turn));
    }
}

static bool wanders(const cb_ai_class *type)
{
    return type->patrol.radius_m > 0 && !type->body.flies;
}

static void walk(cb_bot_turn *turn, cb_bot_state *self)
{
    const leg *way = CB_STATE_MEMORY(self, leg);
    cb_mind *mind = cb_mind_of(turn);
    const bool is_current = way->posted_at_s == mind->posted_at_s && self->age_s < way->until_s;
    cb_vec3 stop;
    const cb_bot_outcome outcome =
        is_current && cb_bot_spot_locate(turn->bots, way->stop, &stop)
            ? cb_bot_go_to(turn, stop, turn->bot->type->body.walk_m_s, NEAR_ENOUGH_M)
            : CB_BOT_FAILED;
    if (outcome == CB_BOT_RUNNING) {
        return;
    }
    if (mind->has_strayed && outcome == CB_BOT_FAILED) {
        take_post(turn);
    }
    mind->has_strayed = false;
    pause_here(turn, self, 1);
}

static void choose(cb_bot_turn *turn, cb_bot_state *self)
{
    cb_vec3 post, stop;
    const char *reason = cb_bot_spot_locate(turn->bots, cb_mind_of(turn)->post.spot, &post)
                             ? cb_bot_choose_stop(turn, post, &stop)
                             : NULL;
    if (reason) {
        set_out(turn, self, stop, reason);
    } else {
        pause_here(turn, self, 1);
    }
}

static cb_bot_outcome update(cb_bot_turn *turn, cb_bot_state *self)
{
    if (self->phase == WALKING) {
        walk(turn, self);
    } else if (!wanders(turn->bot->type)) {
        const cb_vec3 ahead = cb_add(turn->body->position, cb_mind_of(turn)->post.facing);
        return cb_bot_face(turn, ahead) == CB_BOT_RUNNING ? CB_BOT_RUNNING : CB_BOT_DONE;
    } else if (self->age_s >= CB_STATE_MEMORY(self, leg)->until_s) {
        choose(turn, self);
    }
    return CB_BOT_RUNNING;
}

static void explain(const cb_bot_state *self, cb_bot_dump *dump)
{
    const leg *way = (const leg *)(const void *)&self->memory;
    if (self->phase == WALKING) {
        cb_bot_note(dump, "walking %s", way->reason);
    } else {
        cb_bot_note(dump, "pausing for %.1f s more", CB_MAX(0, way->until_s - self->age_s));
    }
}

static bool wants(const cb_bot_turn *turn, bool is_running)
{
    return turn->bot->awareness == CB_AWARENESS_UNAWARE &&
           (is_running || cb_mind_of(turn)->has_strayed || wanders(turn->bot->type));
}

static const cb_bot_state_kind patrol_state = {
    .name = "patrol", .enter = enter, .update = update, .explain = explain};
const cb_bot_branch cb_patrol_branch = {.state = &patrol_state, .wants = wants};
