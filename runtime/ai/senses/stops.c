// Where a patrol goes next. It draws among a few stops, by weights that grow with each perch or
// interactable that the way to a stop passes or ends at.
#include "base/random.h"
#include "citybake/markup.h"
#include "runtime/ai/senses/senses.h"
#include "runtime/points.h"

#define PASSING_M 2.0     // A way that comes this near to a lure passes it.
#define OUT_FROM_M 1.0    // From a perch's wall or pole to where a bot stands under it.
#define GROUND_WITHIN_M 2 // From a lure to the navmesh.
#define SAME_FLOOR_M 2.0
#define TAKEN_M 1.5 // Nobody makes for a stop that another stands this near.

enum { PERCH, INTERACTABLE, LURE_KINDS };
enum { MOST_LURES = 16, LURE_STOPS = 2, PLAIN_STOPS = 3 };

// A fair sample of those in reach, at the height of the post.
typedef struct lures {
    cb_vec3 places[MOST_LURES];
    uint32_t count, offered;
    double weight;
} lures;

typedef struct choice {
    cb_bot_turn *turn;
    cb_vec3 post;
    lures kinds[LURE_KINDS];
    double total_weight;
    cb_vec3 stop;
    const char *reason;
} choice;

// One that the bot stands at already would favour every way alike, and hold it there.
static void offer_lure(choice *c, lures *list, cb_vec3 place)
{
    place.y = c->post.y;
    if (cb_distance(place, c->post) > c->turn->bot->type->patrol.radius_m ||
        cb_level_distance(place, c->turn->body->position) <= PASSING_M) {
        return;
    }
    list->offered++;
    const uint32_t slot = list->count < MOST_LURES
                              ? list->count++
                              : cb_random_below(&c->turn->bot->random, list->offered);
    if (slot < MOST_LURES) {
        list->places[slot] = place;
    }
}

static bool offer_perch(void *user, const cb_mark *mark)
{
    choice *c = user;
    const cb_ai_range height_m = c->turn->bot->type->patrol.perch_height_m;
    const double above_m = mark->point.y - c->post.y;
    if (above_m >= height_m.min && above_m <= height_m.max &&
        mark->drop_m >= above_m - SAME_FLOOR_M) {
        offer_lure(c, &c->kinds[PERCH], cb_add(mark->point, cb_scale(mark->normal, OUT_FROM_M)));
    }
    return false;
}

// A world without markup has no perches, and neither has a zone that is not resident.
static void gather_lures(choice *c)
{
    const cb_bots *bots = c->turn->bots;
    const cb_ai_patrol *rules = &c->turn->bot->type->patrol;
    c->kinds[PERCH].weight = rules->perch_weight;
    c->kinds[INTERACTABLE].weight = rules->interactable_weight;
    if (cb_mind_of(c->turn)->post.spot.platform) {
        return; // What it passes now is soon left behind.
    }
    if (rules->perch_weight > 0) {
        const cb_vec3 corner = {rules->radius_m + OUT_FROM_M, rules->perch_height_m.max, 0};
        const cb_mark_filter filter = {.struct_size = sizeof filter,
                                       .kinds = 1U << CB_MARK_PERCH,
                                       .centre = c->post,
                                       .radius_m = cb_length(corner),
                                       .accept = offer_perch,
                                       .user = c};
        size_t count;
        cb_markup_find(bots->world, &filter, NULL, 0, &count);
    }
    for (uint32_t i = 0; rules->interactable_weight > 0 && i < bots->senses->interactable_count;
         i++) {
        const cb_vec3 place = bots->senses->interactables[i];
        if (fabs(place.y - c->post.y) <= SAME_FLOOR_M) {
            offer_lure(c, &c->kinds[INTERACTABLE], place);
        }
    }
}

static bool passes(cb_vec3 from, cb_vec3 to, cb_vec3 place)
{
    from.y = to.y = place.y;
    const cb_vec3 way = cb_sub(to, from);
    const double along = cb_dot(cb_sub(place, from), way) / CB_MAX(cb_dot(way, way), 1e-9);
    return cb_distance(cb_lerp(from, to, CB_CLAMP(along, 0, 1)), place) <= PASSING_M;
}

static bool is_alive(const void *context, const cb_bot_view *view)
{
    (void)context;
    return view->health > 0;
}

static void offer_stop(choice *c, cb_vec3 stop, const char *reason)
{
    cb_bot_turn *turn = c->turn;
    const cb_bot_search search = {
        .at = stop, .radius_m = TAKEN_M, .except = turn->bot->id, .accepts = is_alive};
    cb_bot_near other;
    if (cb_bots_find_near(turn->bots, &search, &other, 1) > 0) {
        return;
    }
    double weight = 1;
    for (const lures *list = c->kinds; list < c->kinds + LURE_KINDS; list++) {
        for (uint32_t i = 0; i < list->count; i++) {
            weight += passes(turn->body->position, stop, list->places[i]) ? list->weight : 0;
        }
    }
    c->total_weight += weight;
    if (cb_bot_roll(turn) * c->total_weight <= weight) {
        c->stop = stop;
        c->reason = reason;
    }
}

static void offer_stops_at(choice *c, const lures *list, const char *reason)
{
    const uint32_t first = cb_random_below(&c->turn->bot->random, list->count);
    for (uint32_t i = 0; i < CB_MIN(list->count, LURE_STOPS); i++) {
        cb_vec3 stop;
        if (cb_nav_find_nearest(c->turn->query, list->places[(first + i) % list->count],
                                GROUND_WITHIN_M, &stop) == CB_OK) {
            offer_stop(c, stop, reason);
        }
    }
}

const char *cb_bot_choose_stop(cb_bot_turn *turn, cb_vec3 post, cb_vec3 *stop)
{
    choice c = {.turn = turn, .post = post, .stop = post};
    gather_lures(&c);
    for (int i = 0; i < PLAIN_STOPS; i++) {
        cb_vec3 point;
        if (cb_nav_find_random_point(turn->query, post, turn->bot->type->patrol.radius_m,
                                     &turn->bot->random, &point) == CB_OK) {
            offer_stop(&c, point, "to a place drawn by chance");
        }
    }
    offer_stops_at(&c, &c.kinds[PERCH], "to stand under a perch");
    offer_stops_at(&c, &c.kinds[INTERACTABLE], "to stand by an interactable");
    *stop = c.stop;
    return c.reason;
}
