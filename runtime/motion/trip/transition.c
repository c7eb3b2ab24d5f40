// Playing a track, and handing the body from one mover to the other.
#include "runtime/motion/trip/transition.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/motion/trip/track.h"
#include "runtime/motion/turn.h"
#include "runtime/world.h"

// The body turns to the motion's forward over this share of it.
#define TURNING_SHARE 0.3

#define DEFAULT_WARP_M 16.0

struct cb_transition {
    const cb_allocator *allocator;
    bool running, interrupted, backing;
    uint32_t events; // So far.
    double time_s, release_s, switch_s;
    uint64_t epoch; // Of the world, when the way ahead was last swept.
    cb_angles first_angles;
    cb_vec3 facing;
    cb_air_mover *air_mover;
    cb_crowd *crowd;
    uint32_t crowd_index;
    cb_root_track track;
};

static const char *const REASONS[] = {
    [CB_REFUSAL_MEDIUM] = "the agent lacks one of its media",
    [CB_REFUSAL_START] = "the body is not in the medium that it would leave",
    [CB_REFUSAL_DESTINATION] = "the destination has no room in the new medium",
    [CB_REFUSAL_SHALLOW] = "the water at the destination would not cover the agent",
    [CB_REFUSAL_TOO_FAR] = "the destination is too far from where the motion ends",
    [CB_REFUSAL_EDGE] = "the run would leave the navmesh",
    [CB_REFUSAL_BLOCKED] = "something is in the way",
    [CB_REFUSAL_VETO] = "the game forbids it",
    [CB_REFUSAL_NOT_LOADED] = "it needs a zone that is not resident"};

cb_status cb_transition_create(const cb_world *world, cb_transition **transition, cb_error *error)
{
    if (!world || !transition) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_transition_create needs a world and a place for the transition");
    }
    const cb_allocator *allocator = &cb_world_store(world)->allocator;
    *transition = cb_allocate(allocator, 1, sizeof **transition);
    if (!*transition) {
        return CB_FAIL_MEMORY(error);
    }
    (*transition)->allocator = allocator;
    return CB_OK;
}

void cb_transition_destroy(cb_transition *transition)
{
    if (transition) {
        cb_release(transition->allocator, transition);
    }
}

static bool has_media(const cb_trip_query *query, cb_transition_kind kind)
{
    return query->media & cb_kind_source(kind) && query->media & cb_kind_target(kind);
}

static uint64_t epoch_of(const cb_trip_query *query)
{
    return query->air->air->epoch + (query->ground ? query->ground->ground->epoch : 0);
}

static double end_of(const cb_transition *t)
{
    return t->track.keys[t->track.count - 1].time_s;
}

static cb_transition_refusal validate(cb_trip_query *query, const cb_transition_def *def,
                                      const cb_root_clip *clip, cb_vec3 from, cb_vec3 facing,
                                      cb_root_track *track)
{
    if (!has_media(query, def->kind)) {
        return CB_REFUSAL_MEDIUM;
    }
    const cb_vec3 natural = cb_add(from, cb_facing_turn(facing, cb_root_clip_end(clip)->offset));
    const double usual_m =
        DEFAULT_WARP_M + (def->kind >= CB_TRANSITION_WADE_IN ? query->wade_m + query->bank_m : 0);
    const cb_vec3 to = def->to ? *def->to : natural;
    if (cb_distance(natural, to) > (def->max_warp_m > 0 ? def->max_warp_m : usual_m)) {
        return CB_REFUSAL_TOO_FAR;
    }
    const cb_transition_refusal refusal =
        cb_root_track_lay(query, def->kind, clip, from, to, facing, track);
    if (refusal || !def->veto) {
        return refusal;
    }
    return def->veto(def->user, def->kind, track->keys[0].offset,
                     track->keys[track->count - 1].offset)
               ? CB_REFUSAL_VETO
               : CB_REFUSAL_NONE;
}

static cb_status read_def(const cb_transition_def *def, const cb_body *body,
                          cb_transition_def *ours, cb_error *error)
{
    CB_TRY(cb_def_read(ours, sizeof *ours, def, "cb_transition_def", error));
    if (!cb_kind_is_known(ours->kind)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "kind must name a transition");
    }
    if (!cb_point_is_sane(body->position) || !cb_point_is_sane(body->facing) ||
        !cb_point_is_sane(ours->facing) || (ours->to && !cb_point_is_sane(*ours->to))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the body, facing and to must be finite");
    }
    if (!(ours->max_warp_m >= 0 && ours->max_warp_m <= CB_LONGEST_MOTION_M)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "max_warp_m must be from 0 to %d",
                       CB_LONGEST_MOTION_M);
    }
    cb_ground_mover_info info = {.struct_size = sizeof info};
    if (ours->crowd && (ours->crowd_index > UINT32_MAX ||
                        cb_crowd_get_info(ours->crowd, (uint32_t)ours->crowd_index, &info))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the crowd has no mover at crowd_index");
    }
    return CB_OK;
}

cb_status cb_transition_begin(cb_transition *transition, cb_trip_query *query,
                              const cb_transition_def *def, const cb_body *body,
                              cb_transition_refusal *refusal, cb_error *error)
{
    cb_transition_refusal unread = CB_REFUSAL_NONE;
    refusal = refusal ? refusal : &unread;
    *refusal = CB_REFUSAL_NONE;
    if (!query || !body) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a transition needs a query and a body");
    }
    if (transition && transition->running) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the last transition has not ended");
    }
    cb_transition_def ours;
    CB_TRY(read_def(def, body, &ours, error));
    cb_root_clip clip = query->clips[ours.kind];
    if (ours.motion) {
        CB_TRY(cb_root_clip_read(ours.motion, &clip, error));
    }
    const bool aimed = ours.facing.x != 0 || ours.facing.z != 0;
    cb_transition made = {.running = true,
                          .release_s = clip.release_s,
                          .switch_s = clip.switch_s,
                          .first_angles = cb_angles_of(body->facing),
                          .facing = cb_level_direction(aimed ? ours.facing : body->facing),
                          .air_mover = ours.air_mover,
                          .crowd = ours.crowd,
                          .crowd_index = (uint32_t)ours.crowd_index};
    *refusal = validate(query, &ours, &clip, body->position, made.facing, &made.track);
    if (*refusal) {
        return CB_FAIL(error, *refusal == CB_REFUSAL_NOT_LOADED ? CB_NOT_LOADED : CB_UNREACHABLE,
                       "%s at (%g, %g, %g): %s", cb_transition_name(ours.kind), body->position.x,
                       body->position.y, body->position.z, REASONS[*refusal]);
    }
    if (transition) {
        made.allocator = transition->allocator;
        made.epoch = epoch_of(query);
        *transition = made;
    }
    return CB_OK;
}

cb_status cb_transition_interrupt(cb_transition *transition)
{
    if (!transition) {
        return CB_ERR_ARGUMENT;
    }
    transition->interrupted = transition->running;
    return transition->running ? CB_OK : CB_NOT_FOUND;
}

void cb_transition_abandon(cb_transition *transition)
{
    transition->running = false;
}

// The medium whose mover could hold the body now, or zero.
static uint32_t refuge(const cb_transition *t, cb_trip_query *query)
{
    if (cb_root_track_is_grounded(&t->track, t->time_s)) {
        return CB_MEDIUM_GROUND;
    }
    const cb_vec3 at = cb_root_track_point(query, &t->track, t->time_s);
    for (uint32_t medium = CB_MEDIUM_AIR; medium <= CB_MEDIUM_WATER; medium *= 2) {
        if (query->media & medium && cb_trip_test(query, medium, at) == CB_OK) {
            return medium;
        }
    }
    return 0;
}

// Returns false if the way is closed in both directions.
static bool follow_world(cb_transition *t, cb_trip_query *query)
{
    if (t->epoch == epoch_of(query)) {
        return true;
    }
    t->epoch = epoch_of(query);
    if (!t->backing && !cb_root_track_sweep(query, &t->track, t->time_s, end_of(t))) {
        return true;
    }
    t->backing = t->interrupted = true;
    t->events |= CB_STEP_BLOCKED;
    return refuge(t, query) || !cb_root_track_sweep(query, &t->track, 0, t->time_s);
}

static void play(cb_transition *t, cb_trip_query *query, cb_body *body, double seconds)
{
    const double before_s = t->time_s;
    const cb_vec3 before = cb_root_track_point(query, &t->track, before_s);
    t->time_s = CB_CLAMP(t->time_s + (t->backing ? -seconds : seconds), 0, end_of(t));
    body->position = cb_root_track_point(query, &t->track, t->time_s);
    if (t->time_s != before_s) {
        body->velocity = cb_scale(cb_sub(body->position, before), 1 / fabs(t->time_s - before_s));
    }
    const double turned = CB_MIN(t->time_s / (TURNING_SHARE * end_of(t)), 1);
    const cb_angles first = t->first_angles;
    const double turn = cb_wrap_degrees(cb_angles_of(t->facing).yaw - first.yaw);
    body->facing =
        cb_angles_direction((cb_angles){first.yaw + turn * turned, first.pitch * (1 - turned)});
    t->events |= (t->time_s > t->release_s ? CB_STEP_RELEASED : 0) |
                 (t->time_s >= t->switch_s ? CB_STEP_SWITCHED : 0);
}

static void hand_over(const cb_transition *t, const cb_transition_step *step, cb_body *body)
{
    const bool walks = step->medium == CB_MEDIUM_GROUND;
    if (walks && !t->running) {
        body->velocity.y = 0;
        body->facing = cb_level_direction(body->facing);
    }
    if (t->crowd) {
        // Root motion of zero keeps the crowd from moving the body too, and others avoid it.
        const cb_ground_intent intent = {.struct_size = sizeof intent,
                                         .kind =
                                             t->running ? CB_GROUND_ROOT_MOTION : CB_GROUND_STAND};
        (void)cb_crowd_steer(t->crowd, t->crowd_index, &intent);
        (void)cb_crowd_set_clamped(t->crowd, t->crowd_index, walks && step->clamped);
    }
    if (t->air_mover) {
        (void)cb_air_mover_set_clamped(t->air_mover, step->clamped);
        if (step->events & CB_STEP_RELEASED) {
            (void)cb_air_mover_set_path(t->air_mover, NULL, 0); // It lay in the old medium.
        }
    }
}

cb_status cb_transition_update(cb_transition *transition, cb_trip_query *query, cb_body *body,
                               double seconds, cb_transition_step *step)
{
    cb_transition *t = transition;
    cb_transition_step ours = {0};
    if (!t || !query || !body || !(seconds >= 0 && seconds < INFINITY) ||
        (step && cb_def_write(step, &ours, sizeof ours) != CB_OK)) {
        return CB_ERR_ARGUMENT;
    }
    if (!t->running) {
        return CB_NOT_FOUND;
    }
    const cb_transition_kind kind = t->track.kind;
    if (!has_media(query, kind)) {
        return CB_ERR_ARGUMENT;
    }
    const uint32_t earlier = t->events;
    const bool trapped = !follow_world(t, query);
    uint32_t held = t->interrupted ? refuge(t, query) : 0;
    if (!held && !trapped) {
        play(t, query, body, seconds);
        held = t->interrupted ? refuge(t, query) : 0;
    }
    const bool switched = t->time_s >= t->switch_s;
    t->running = !held && !trapped && (t->backing ? t->time_s > 0 : t->time_s < end_of(t));
    ours.events = (t->events & ~earlier) | (t->running ? 0 : CB_STEP_ENDED);
    ours.medium = held ? held : (switched ? cb_kind_target : cb_kind_source)(kind);
    ours.clamped =
        !t->running || t->time_s <= t->release_s || (switched && refuge(t, query) == ours.medium);
    ours.cut_short = !t->running && t->time_s < end_of(t);
    ours.time_s = t->time_s;
    hand_over(t, &ours, body);
    if (step) {
        (void)cb_def_write(step, &ours, sizeof ours);
    }
    if (t->running) {
        return CB_PENDING;
    }
    return trapped ? CB_UNREACHABLE : CB_OK;
}
