#include "runtime/motion/trip/track.h"

#include "base/status.h"

// A sweep goes away from the ground, if the track has an end there.
typedef struct sweeper {
    cb_trip_query *query;
    uint32_t media;
    bool walks, wades;
    cb_vec3 foot; // The last point of the navmesh that it passed over.
} sweeper;

static cb_transition_refusal refusal_of(cb_status status, cb_transition_refusal otherwise)
{
    if (status == CB_NOT_LOADED) {
        return CB_REFUSAL_NOT_LOADED;
    }
    return status == CB_OK ? CB_REFUSAL_NONE : otherwise;
}

cb_vec3 cb_facing_turn(cb_vec3 facing, cb_vec3 offset)
{
    return (cb_vec3){offset.z * facing.x + offset.x * facing.z, offset.y,
                     offset.z * facing.z - offset.x * facing.x};
}

// Moves *foot along the navmesh until it is under `to`, or else leaves it.
static cb_status walk_under(cb_trip_query *query, cb_vec3 *foot, cb_vec3 to)
{
    if (cb_level_distance(*foot, to) < 1e-6) {
        return CB_OK;
    }
    cb_nav_hit hit = {.struct_size = sizeof hit};
    CB_TRY(cb_nav_cast_ray(query->ground, *foot, to, &hit));
    if (hit.blocked) {
        return CB_UNREACHABLE;
    }
    *foot = hit.point;
    return CB_OK;
}

static cb_status cast(const cb_trip_query *query, uint32_t media, cb_vec3 from, cb_vec3 to)
{
    const cb_air *air = query->air->air;
    if (cb_box_distance(air->settings.bounds, from) > 0 ||
        cb_box_distance(air->settings.bounds, to) > 0) {
        return CB_UNREACHABLE;
    }
    cb_air_hit hit = {.struct_size = sizeof hit};
    CB_TRY(cb_air_sweep(air, cb_air_sieve_of(query->air, media), from, to, 0, &hit));
    return hit.blocked ? CB_UNREACHABLE : CB_OK;
}

// Whether a free voxel begins over `at`, no higher than `top_m`.
static cb_status find_sky(const sweeper *s, cb_vec3 at, double top_m)
{
    const double voxel_m = s->query->voxel_m;
    const int64_t last = (int64_t)floor(top_m / voxel_m + CB_AIR_INSET);
    cb_status status = CB_OFF_MESH;
    for (int64_t y = (int64_t)floor(at.y / voxel_m); y <= last && status == CB_OFF_MESH; y++) {
        at.y = ((double)y + 0.5) * voxel_m;
        status = cb_trip_test(s->query, s->media, at);
    }
    return status;
}

// The voxels next to the ground are never free, so there the navmesh vouches for the agent's own
// height. No roof is lower than that, and so a voxel which is free within a radius more is under
// any roof.
static cb_status pass_low(sweeper *s, cb_vec3 at)
{
    const cb_trip_query *q = s->query;
    const cb_status walked = walk_under(s->query, &s->foot, at);
    if (walked == CB_UNREACHABLE && s->wades) {
        // On the bank, nothing may block more voxels than ground at that height would.
        return find_sky(s, at, at.y + q->radius_m + q->voxel_m);
    }
    CB_TRY(walked);
    const double height_m = at.y - s->foot.y;
    if (height_m < -CB_MAX(q->climb_m, CB_AIR_INSET)) {
        return CB_UNREACHABLE;
    }
    return height_m <= CB_MAX(q->height_m - q->radius_m, CB_AIR_INSET)
               ? CB_OK
               : find_sky(s, at, s->foot.y + CB_MAX(q->height_m, q->voxel_m) + q->radius_m);
}

static cb_status pass(sweeper *s, cb_vec3 from, cb_vec3 to)
{
    const cb_trip_query *q = s->query;
    const cb_status whole = cast(q, s->media, from, to);
    if (whole != CB_UNREACHABLE || !s->walks) {
        return whole;
    }
    const double stride_m = CB_CLAMP(q->radius_m, q->voxel_m / 16, q->voxel_m / 2);
    const uint32_t strides = (uint32_t)(cb_distance(from, to) / stride_m) + 1;
    cb_vec3 last = from;
    bool was_free = false;
    for (uint32_t i = 0; i <= strides; i++) {
        const cb_vec3 at = cb_lerp(from, to, (double)i / strides);
        cb_status status = cb_trip_test(q, s->media, at);
        const bool is_free = status == CB_OK;
        if (is_free && was_free) {
            status = cast(q, s->media, last, at);
        } else if (status == CB_OFF_MESH) {
            status = pass_low(s, at);
        }
        CB_TRY(status);
        last = at;
        was_free = is_free;
    }
    return CB_OK;
}

static cb_vec3 between(const cb_root_key *a, const cb_root_key *b, double time_s)
{
    const double share = (time_s - a->time_s) / (b->time_s - a->time_s);
    return share >= 1 ? b->offset : cb_lerp(a->offset, b->offset, CB_MAX(share, 0));
}

cb_transition_refusal cb_root_track_sweep(cb_trip_query *query, const cb_root_track *track,
                                          double one_s, double other_s)
{
    const uint32_t media = cb_kind_source(track->kind) | cb_kind_target(track->kind);
    const bool backward = cb_kind_target(track->kind) == CB_MEDIUM_GROUND;
    const double low_s = CB_MIN(one_s, other_s), high_s = CB_MAX(one_s, other_s);
    sweeper s = {.query = query,
                 .media = media & CB_MEDIUM_WATER ? CB_MEDIUM_AIR | CB_MEDIUM_WATER : CB_MEDIUM_AIR,
                 .walks = media & CB_MEDIUM_GROUND,
                 .wades = media == (CB_MEDIUM_GROUND | CB_MEDIUM_WATER),
                 .foot = track->keys[backward ? track->count - 1 : 0].offset};
    for (uint32_t n = 0; n + 1 < track->count; n++) {
        const uint32_t i = backward ? track->count - 2 - n : n;
        const cb_root_key *a = &track->keys[i], *b = a + 1;
        const bool grounded = i < track->first_aloft || i >= track->last_aloft;
        const bool wanted = b->time_s >= low_s && a->time_s <= high_s;
        cb_status status = CB_OK;
        if (grounded) {
            status = walk_under(query, &s.foot, (backward ? a : b)->offset);
        } else if (wanted) {
            const cb_vec3 ends[2] = {between(a, b, low_s), between(a, b, high_s)};
            status = pass(&s, ends[backward], ends[!backward]);
        }
        if (wanted && status != CB_OK) {
            return refusal_of(status, grounded ? CB_REFUSAL_EDGE : CB_REFUSAL_BLOCKED);
        }
    }
    return CB_REFUSAL_NONE;
}

// Returns the index of the key at that time, which it adds if there is none.
static uint32_t split(cb_root_track *track, double time_s)
{
    cb_root_key *keys = track->keys;
    uint32_t at = 0;
    while (keys[at].time_s < time_s) {
        at++;
    }
    if (at > 0 && keys[at].time_s > time_s) {
        const cb_root_key added = {time_s, between(&keys[at - 1], &keys[at], time_s)};
        for (uint32_t i = track->count++; i > at; i--) {
            keys[i] = keys[i - 1];
        }
        keys[at] = added;
    }
    return at;
}

// Level and vertical errors are each shared out as the motion covers that kind of distance, so
// what is level stays level and a pause stays a pause. Without any, they are shared by time.
static void warp(cb_root_key *keys, uint32_t last, cb_vec3 from, cb_vec3 to)
{
    double level[CB_MAX_ROOT_KEYS + 1] = {0}, upright[CB_MAX_ROOT_KEYS + 1] = {0};
    for (uint32_t i = 1; i <= last; i++) {
        level[i] = level[i - 1] + cb_level_distance(keys[i - 1].offset, keys[i].offset);
        upright[i] = upright[i - 1] + fabs(keys[i].offset.y - keys[i - 1].offset.y);
    }
    const cb_vec3 shift = cb_sub(from, keys[0].offset);
    const cb_vec3 error = cb_sub(to, cb_add(keys[last].offset, shift));
    for (uint32_t i = 1; i < last; i++) {
        const double timed =
            (keys[i].time_s - keys[0].time_s) / (keys[last].time_s - keys[0].time_s);
        const double across = level[last] > 0 ? level[i] / level[last] : timed;
        const double up = upright[last] > 0 ? upright[i] / upright[last] : timed;
        keys[i].offset = cb_add(cb_add(keys[i].offset, shift),
                                (cb_vec3){error.x * across, error.y * up, error.z * across});
    }
    keys[0].offset = from;
    keys[last].offset = to;
}

// Puts the keys from `anchor` to `edge` on the navmesh, unwarped so that feet do not slide. The
// anchor goes to *foot, which ends as the edge's point. The edge's own key is left to the warp.
static cb_status lay_run(cb_trip_query *query, cb_root_key *keys, uint32_t anchor, uint32_t edge,
                         cb_vec3 *foot)
{
    const cb_vec3 shift = cb_sub(*foot, keys[anchor].offset);
    for (uint32_t i = anchor; i != edge;) {
        keys[i].offset = *foot;
        i = i < edge ? i + 1 : i - 1;
        CB_TRY(walk_under(query, foot, cb_add(keys[i].offset, shift)));
    }
    return CB_OK;
}

static cb_status settle(cb_trip_query *query, uint32_t medium, double within_m, cb_vec3 *point)
{
    return medium == CB_MEDIUM_GROUND ? cb_nav_find_nearest(query->ground, *point, within_m, point)
                                      : cb_trip_test(query, medium, *point);
}

static cb_transition_refusal check_ends(cb_trip_query *query, cb_transition_kind kind,
                                        cb_vec3 *from, cb_vec3 *to)
{
    const uint32_t target = cb_kind_target(kind);
    const double step_m = CB_MAX(query->climb_m, query->radius_m);
    cb_status status = settle(query, cb_kind_source(kind), step_m, from);
    if (status != CB_OK) {
        return refusal_of(status, CB_REFUSAL_START);
    }
    status = settle(query, target, query->ground ? query->ground->snap_m : 0, to);
    if (status != CB_OK) {
        return refusal_of(status, CB_REFUSAL_DESTINATION);
    }
    const cb_vec3 crown = cb_raised(*to, query->radius_m);
    const bool shallow = target == CB_MEDIUM_WATER &&
                         cast(query, CB_MEDIUM_WATER, *to, crown) != CB_OK &&
                         cast(query, CB_MEDIUM_AIR | CB_MEDIUM_WATER, *to, crown) == CB_OK;
    return shallow ? CB_REFUSAL_SHALLOW : CB_REFUSAL_NONE;
}

cb_transition_refusal cb_root_track_lay(cb_trip_query *query, cb_transition_kind kind,
                                        const cb_root_clip *clip, cb_vec3 from, cb_vec3 to,
                                        cb_vec3 facing, cb_root_track *track)
{
    const cb_transition_refusal refusal = check_ends(query, kind, &from, &to);
    if (refusal) {
        return refusal;
    }
    track->kind = kind;
    track->count = clip->count;
    for (uint32_t i = 0; i < clip->count; i++) {
        track->keys[i] =
            (cb_root_key){clip->keys[i].time_s, cb_facing_turn(facing, clip->keys[i].offset)};
    }
    const uint32_t first =
        cb_kind_source(kind) == CB_MEDIUM_GROUND ? split(track, clip->release_s) : 0;
    const uint32_t last =
        cb_kind_target(kind) == CB_MEDIUM_GROUND ? split(track, clip->switch_s) : track->count - 1;
    track->first_aloft = first;
    track->last_aloft = last;
    cb_status status = lay_run(query, track->keys, 0, first, &from);
    if (status == CB_OK) {
        status = lay_run(query, track->keys, track->count - 1, last, &to);
    }
    if (status != CB_OK) {
        return refusal_of(status, CB_REFUSAL_EDGE);
    }
    warp(&track->keys[first], last - first, from, to);
    return cb_root_track_sweep(query, track, track->keys[first].time_s, track->keys[last].time_s);
}

bool cb_root_track_is_grounded(const cb_root_track *track, double time_s)
{
    if (cb_kind_source(track->kind) == CB_MEDIUM_GROUND) {
        return time_s <= track->keys[track->first_aloft].time_s;
    }
    return cb_kind_target(track->kind) == CB_MEDIUM_GROUND &&
           time_s >= track->keys[track->last_aloft].time_s;
}

cb_vec3 cb_root_track_point(cb_trip_query *query, const cb_root_track *track, double time_s)
{
    const cb_root_key *key = track->keys;
    while (key + 2 < track->keys + track->count && key[1].time_s < time_s) {
        key++;
    }
    const cb_vec3 straight = between(key, key + 1, time_s);
    cb_vec3 foot = key->offset;
    const bool runs = cb_root_track_is_grounded(track, key->time_s) &&
                      cb_root_track_is_grounded(track, time_s) && time_s < key[1].time_s;
    return runs && walk_under(query, &foot, straight) == CB_OK ? foot : straight;
}
