#include "runtime/motion/air_mover.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/world.h"

enum { DEFAULT_CURVES = 64, MAX_CURVES = 1 << 20 };

#define MAX_STEP_S 0.1
#define MAX_UPDATE_S 10.0
#define MAX_SPEED_M_S 1e4
#define MAX_GAP_M 1e-3 // Between one curve and the next.

static cb_status check_def(cb_air_mover_def *def, cb_error *error)
{
    def->max_curves = def->max_curves ? def->max_curves : DEFAULT_CURVES;
    if (def->max_curves > MAX_CURVES) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "max_curves must be at most %d", MAX_CURVES);
    }
    const double speed = def->max_speed_m_s == 0 ? 12 : def->max_speed_m_s;
    const struct {
        const char *name;
        double *value, fallback, most;
    } fields[] = {
        {"max_speed_m_s", &def->max_speed_m_s, speed, MAX_SPEED_M_S},
        {"least_glide_speed_m_s", &def->least_glide_speed_m_s, speed / 3, speed},
        {"water_speed_scale", &def->water_speed_scale, 0.5, 10},
        {"acceleration_m_s2", &def->acceleration_m_s2, 10, 1e5},
        {"turn_degrees_s", &def->turn_degrees_s, 180, 1e5},
        {"turn_acceleration_degrees_s2", &def->turn_acceleration_degrees_s2, 720, 1e7},
        {"max_pitch_degrees", &def->max_pitch_degrees, 60, 80},
        {"max_bank_degrees", &def->max_bank_degrees, 45, 90},
        {"reach_m", &def->reach_m, 0.25, 1e4},
    };
    for (size_t i = 0; i < CB_COUNT_OF(fields); i++) {
        double *value = fields[i].value;
        *value = *value == 0 ? fields[i].fallback : *value;
        if (!(*value >= 1e-3 && *value <= fields[i].most)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "%s must be from 0.001 to %g", fields[i].name,
                           fields[i].most);
        }
    }
    return CB_OK;
}

cb_status cb_air_mover_create(const cb_world *world, const cb_air_mover_def *def,
                              cb_air_mover **mover, cb_error *error)
{
    if (!world || !mover) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a mover needs a world, and somewhere to be put");
    }
    *mover = NULL;
    cb_air_mover ours = {.allocator = &cb_world_store(world)->allocator};
    CB_TRY(cb_def_read(&ours.def, sizeof ours.def, def, "cb_air_mover_def", error));
    CB_TRY(check_def(&ours.def, error));
    const size_t pieces = CB_MAX(ours.def.max_curves, (size_t)CB_TRACK_CIRCLE_PIECES);
    ours.track.pieces = cb_allocate_raw(ours.allocator, pieces, sizeof *ours.track.pieces);
    *mover = ours.track.pieces ? cb_allocate_raw(ours.allocator, 1, sizeof ours) : NULL;
    if (!*mover) {
        cb_release(ours.allocator, ours.track.pieces);
        return CB_FAIL_MEMORY(error);
    }
    **mover = ours;
    return CB_OK;
}

void cb_air_mover_destroy(cb_air_mover *mover)
{
    if (mover) {
        cb_release(mover->allocator, mover->track.pieces);
        cb_release(mover->allocator, mover);
    }
}

static bool curves_join(const cb_curve *curves, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const cb_vec3 *p = curves[i].points;
        if (!isfinite(cb_distance(p[0], p[1]) + cb_distance(p[2], p[3])) ||
            (i > 0 && cb_distance(curves[i - 1].points[3], p[0]) > MAX_GAP_M)) {
            return false;
        }
    }
    return true;
}

cb_status cb_air_mover_set_path(cb_air_mover *mover, const cb_curve *curves, size_t count)
{
    if (!mover || (count > 0 && !curves) || !curves_join(curves, count)) {
        return CB_ERR_ARGUMENT;
    }
    if (count > mover->def.max_curves) {
        return CB_ERR_NO_ROOM;
    }
    cb_track_set(&mover->track, curves, count);
    mover->state.status = CB_OK;
    mover->state.arrived = mover->has_refuge = false;
    mover->circle_wait_s = mover->stalled_deg = 0;
    return CB_OK;
}

cb_status cb_air_mover_set_mode(cb_air_mover *mover, cb_air_mode mode)
{
    if (!mover || (mode != CB_AIR_HOVER && mode != CB_AIR_GLIDE)) {
        return CB_ERR_ARGUMENT;
    }
    mover->wanted_mode = mode;
    if (mode == CB_AIR_HOVER) {
        mover->state.mode = mode;
        if (mover->track.lap_m > 0) {
            cb_track_set(&mover->track, NULL, 0);
        }
    }
    return CB_OK;
}

cb_status cb_air_mover_look_at(cb_air_mover *mover, const cb_vec3 *target)
{
    if (!mover || (target && !cb_is_finite(*target))) {
        return CB_ERR_ARGUMENT;
    }
    mover->is_looking = target != NULL;
    mover->look_at = target ? *target : (cb_vec3){0};
    return CB_OK;
}

cb_status cb_air_mover_set_clamped(cb_air_mover *mover, bool clamped)
{
    if (!mover) {
        return CB_ERR_ARGUMENT;
    }
    if (mover->is_released == clamped) {
        mover->is_released = !clamped;
        mover->track.is_checked = false;
    }
    return CB_OK;
}

static bool body_is_sound(const cb_body *body)
{
    return cb_is_finite(body->position) && cb_is_finite(body->facing) &&
           cb_length(body->velocity) <= 100 * MAX_SPEED_M_S;
}

cb_status cb_air_mover_displace(cb_air_mover *mover, cb_air_query *query, cb_body *body,
                                cb_vec3 offset)
{
    if (!mover || !query || !body || !cb_is_finite(cb_add(body->position, offset))) {
        return CB_ERR_ARGUMENT;
    }
    cb_space space = {0};
    if (!mover->is_released) {
        CB_TRY(cb_space_at(query, body->position, &space));
    }
    mover->has_refuge = false;
    mover->facing_rates = mover->course_rates = (cb_angles){0};
    return cb_air_move_clamped(space, body, offset);
}

cb_status cb_air_movers_update(cb_air_query *query, cb_air_mover *const *movers, cb_body *bodies,
                               size_t count, double seconds)
{
    if (!query || (count > 0 && (!movers || !bodies)) ||
        !(seconds >= 0 && seconds <= MAX_UPDATE_S)) {
        return CB_ERR_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        if (!movers[i] || !body_is_sound(&bodies[i])) {
            return CB_ERR_ARGUMENT;
        }
    }
    const int steps = (int)ceil(seconds / MAX_STEP_S - 1e-6);
    for (size_t i = 0; i < count; i++) {
        movers[i]->state.stopped_by_clamp = false;
        for (int step = 0; step < steps; step++) {
            cb_air_mover_step(movers[i], query, &bodies[i], seconds / steps);
        }
    }
    return CB_OK;
}

cb_status cb_air_mover_get_info(const cb_air_mover *mover, cb_air_mover_info *state)
{
    if (!mover) {
        return CB_ERR_ARGUMENT;
    }
    cb_air_mover_info ours = mover->state;
    ours.must_hover = ours.mode != mover->wanted_mode;
    ours.circling = mover->track.lap_m > 0;
    ours.remaining_m = ours.circling ? 0 : mover->track.length_m - mover->track.done_m;
    return cb_def_write(state, &ours, sizeof ours);
}
