// A blanket over time: its joints spread, rescan, lock, ride on things and are torn off.
#include "base/def.h"
#include "base/memory.h"
#include "runtime/motion/chain/drape.h"
#include "runtime/motion/chain/settings.h"
#include "runtime/stamp.h"

static const double rescan_s = 0.1;

typedef struct joint {
    cb_pose shown;
    cb_pose left;      // What was shown when it set out for its place.
    double spread;     // How far it has come from there, up to 1.
    cb_pose place;     // In world space.
    uint64_t thing;    // That it rides on, or zero.
    cb_pose on_thing;  // Its place in that thing's space.
    double scan_in_s;  // Until its next scan.
    double settling_s; // Until its last.
    bool stuck, locked;
} joint;

struct cb_blanket {
    cb_blanket_def def;
    cb_allocator allocator;
    bool is_thrown;
    uint64_t stamp; // Of the baked collision that it last cast against.
    cb_pose pose;
    joint joints[CB_BLANKET_JOINTS];
};

static cb_status read_def(cb_blanket_def *d, const cb_blanket_def *theirs, cb_error *error)
{
    CB_TRY(cb_def_read(d, sizeof *d, theirs, "cb_blanket_def", error));
    CB_TRY_SETTING(d, size_m, 2, 1000, error);
    CB_TRY_SETTING(d, height_m, d->size_m, 1000, error);
    CB_TRY_SETTING(d, reach_m, d->size_m, 1000, error);
    CB_TRY_SETTING(d, tether_m, 1.5 * d->reach_m, 1e9, error);
    CB_TRY_SETTING(d, spread_s, 0.15, 1e9, error);
    CB_TRY_SETTING(d, settle_s, 0.5, 1e9, error);
    if (d->tether_m < d->reach_m) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "tether_m is %g, less than reach_m", d->tether_m);
    }
    if (!d->identify != !d->locate) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "give both identify and locate, or neither");
    }
    return CB_OK;
}

cb_status cb_blanket_create(const cb_blanket_def *def, cb_blanket **blanket, cb_error *error)
{
    if (!blanket) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a blanket needs somewhere to be put");
    }
    *blanket = NULL;
    cb_blanket_def d;
    cb_allocator allocator;
    CB_TRY(read_def(&d, def, error));
    CB_TRY(cb_read_allocator(&allocator, d.allocator, error));
    *blanket = cb_allocate(&allocator, 1, sizeof **blanket);
    if (!*blanket) {
        return CB_FAIL_MEMORY(error);
    }
    (*blanket)->def = d;
    (*blanket)->allocator = allocator;
    return CB_OK;
}

void cb_blanket_destroy(cb_blanket *blanket)
{
    if (blanket) {
        const cb_allocator allocator = blanket->allocator;
        cb_release(&allocator, blanket);
    }
}

static void set_out(joint *j, const cb_pose *from, double settle_s)
{
    *j = (joint){.shown = *from, .left = *from, .place = *from, .settling_s = settle_s};
}

cb_status cb_blanket_throw(cb_blanket *blanket, const cb_pose *pose)
{
    if (!blanket || !pose || !cb_pose_is_sane(pose)) {
        return CB_ERR_ARGUMENT;
    }
    blanket->pose = cb_pose_at(pose->position, cb_pose_rotation(pose));
    blanket->is_thrown = true;
    for (int i = 0; i < CB_BLANKET_JOINTS; i++) {
        set_out(&blanket->joints[i], &blanket->pose, blanket->def.settle_s);
    }
    return CB_OK;
}

static bool locate(const cb_blanket *b, const cb_moment *moment, uint64_t thing, cb_pose *pose)
{
    return thing != 0 && b->def.locate(moment->tick.user, thing, pose) && cb_pose_is_sane(pose);
}

static void ride(const cb_blanket *b, const cb_moment *moment, joint *j)
{
    cb_pose pose;
    if (locate(b, moment, j->thing, &pose)) {
        j->place = cb_pose_compose(&pose, &j->on_thing);
        if (cb_distance(j->place.position, b->pose.position) <= b->def.tether_m) {
            return;
        }
    }
    const cb_pose shown = j->shown;
    set_out(j, &shown, b->def.settle_s);
}

static void scan(const cb_blanket *b, const cb_moment *moment, joint *j, uint32_t index)
{
    cb_drape drape = {0};
    j->scan_in_s = rescan_s;
    if (cb_drape_joint(moment, &b->def, &b->pose, index, &drape) != CB_OK) {
        return;
    }

    // A joint that is still on its way changes course. One that has arrived sets out again.
    if (j->spread >= 1 && cb_distance(drape.pose.position, j->shown.position) > 1e-3) {
        j->left = j->shown;
        j->spread = 0;
    }
    cb_pose thing;
    j->place = drape.pose;
    j->stuck = drape.stuck;
    j->locked = j->settling_s <= 0;
    j->thing = locate(b, moment, drape.thing, &thing) ? drape.thing : 0;
    if (j->thing) {
        const cb_pose to_thing = cb_pose_inverse(&thing);
        j->on_thing = cb_pose_compose(&to_thing, &j->place);
    }
}

static void advance(const cb_blanket *b, const cb_moment *moment, joint *j, uint32_t index)
{
    const double dt_s = moment->tick.dt_s;
    if (j->thing) {
        ride(b, moment, j);
    }
    if (!j->locked && dt_s > 0) {
        const bool is_last = j->settling_s > 0 && j->settling_s <= dt_s;
        j->settling_s -= dt_s;
        j->scan_in_s -= dt_s;
        if (j->scan_in_s <= 0 || is_last) {
            scan(b, moment, j, index);
        }
    }
    j->spread = CB_MIN(j->spread + dt_s / b->def.spread_s, 1);
    j->shown = j->spread < 1 ? cb_pose_blend(&j->left, &j->place, j->spread) : j->place;
}

// A state or a reload may have taken its wall away, so what lies on the world scans once more.
static void follow_world(cb_blanket *b, const cb_world *world)
{
    const uint64_t stamp = cb_world_stamp(world);
    for (int i = 0; stamp != b->stamp && i < CB_BLANKET_JOINTS; i++) {
        joint *j = &b->joints[i];
        if (j->locked && !j->thing) {
            j->locked = false;
            j->scan_in_s = 0;
        }
    }
    b->stamp = stamp;
}

cb_status cb_blanket_update(cb_blanket *blanket, const cb_world *world, const cb_tick *tick,
                            cb_blanket_state *state, cb_error *error)
{
    if (!blanket || !blanket->is_thrown) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the blanket is NULL, or has not been thrown");
    }
    cb_moment moment;
    CB_TRY(cb_moment_read(&moment, world, tick, error));
    if (!world && !moment.tick.cast) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a blanket needs a world, or the tick's cast");
    }
    cb_blanket_state ours = {0};
    if (cb_def_write(state, &ours, sizeof ours) != CB_OK) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "set struct_size to sizeof(cb_blanket_state)");
    }
    if (!moment.tick.cast) {
        follow_world(blanket, world);
    }
    for (uint32_t i = 0; i < CB_BLANKET_JOINTS; i++) {
        joint *j = &blanket->joints[i];
        advance(blanket, &moment, j, i);
        ours.joints[i] = j->shown;
        ours.stuck |= (uint64_t)j->stuck << i;
        ours.locked |= (uint64_t)j->locked << i;
    }
    return cb_def_write(state, &ours, sizeof ours);
}
