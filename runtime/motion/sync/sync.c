#include "citybake/sync.h"

#include "base/def.h"
#include "base/rotation.h"
#include "base/status.h"

enum { MOST_HANDOVERS = 4 };
static const double still_m = 1e-6;

// One step, while it is worked out.
typedef struct party {
    cb_sync_step step;
    cb_pose *host;
    cb_sync_guest *guests;
    uint32_t count, lead;
    double shares[CB_SYNC_MAX_GUESTS];   // Of each guest's error, to be removed in this step.
    cb_vec3 offsets[CB_SYNC_MAX_GUESTS]; // Where each is to end the step, from the host.
} party;

static cb_status check(const party *p, cb_error *error)
{
    const cb_sync_step *s = &p->step;
    if ((unsigned)s->rotation > CB_ROTATION_EXTERNAL ||
        (unsigned)s->translation > CB_TRANSLATION_EXTERNAL) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_sync_step: there is no such anchor");
    }
    if (!(s->from_s <= s->to_s) || !isfinite(s->to_s - s->from_s)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_sync_step: time cannot go from %g to %g",
                       s->from_s, s->to_s);
    }
    if (!cb_pose_is_sane(p->host) || !cb_pose_is_sane(&s->external)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the host or `external` is NaN or beyond 1e9");
    }
    for (uint32_t i = 0; i < p->count; i++) {
        const cb_sync_guest *g = &p->guests[i];
        if (!cb_pose_is_sane(&g->pose) || !cb_pose_is_sane(&g->joint)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "guest %u: a pose is NaN or beyond 1e9", i);
        }
        if (!(g->begin_s <= g->sync_s && g->sync_s <= g->release_s) ||
            !isfinite(g->sync_s - g->begin_s)) {
            return CB_FAIL(
                error, CB_ERR_ARGUMENT,
                "guest %u: begin_s, sync_s and release_s are %g, %g and %g, out of order", i,
                g->begin_s, g->sync_s, g->release_s);
        }
    }
    return CB_OK;
}

// The share of an error that is left at a time before the sync point. It eases in and out.
static double left_at(const cb_sync_guest *guest, double time_s)
{
    if (time_s <= guest->begin_s) {
        return 1;
    }
    const double to_go = (guest->sync_s - time_s) / (guest->sync_s - guest->begin_s);
    return to_go * to_go * (3 - 2 * to_go);
}

// A share of what is left, so that an error which grows on the way is still gone in time.
static double share_of(const cb_sync_step *step, const cb_sync_guest *guest)
{
    if (step->to_s >= guest->sync_s) {
        return step->from_s < guest->release_s || step->to_s == guest->release_s ? 1 : 0;
    }
    const double left = left_at(guest, step->from_s);
    return left > 0 ? 1 - left_at(guest, step->to_s) / left : 1;
}

static bool find_lead(party *p)
{
    bool found = false;
    for (uint32_t i = 0; i < p->count; i++) {
        p->shares[i] = share_of(&p->step, &p->guests[i]);
        if (p->shares[i] > 0 && (!found || p->guests[i].sync_s < p->guests[p->lead].sync_s)) {
            p->lead = i;
            found = true;
        }
    }
    return found;
}

// An external anchor that held on would undo the host's root motion.
static void drop_spent_anchors(party *p)
{
    cb_sync_step *s = &p->step;
    for (uint32_t i = 0; i < p->count; i++) {
        if (s->from_s > p->guests[i].sync_s) {
            s->rotation = s->rotation == CB_ROTATION_EXTERNAL ? CB_ROTATION_HOST : s->rotation;
            s->translation =
                s->translation == CB_TRANSLATION_EXTERNAL ? CB_TRANSLATION_HOST : s->translation;
        }
    }
}

static cb_quat along_centre_line(const cb_pose *host, const cb_sync_guest *guest)
{
    const cb_quat now = cb_pose_rotation(host);
    cb_vec3 joint = cb_quat_turn(now, guest->joint.position);
    cb_vec3 line = cb_sub(guest->pose.position, host->position);
    joint.y = line.y = 0;

    // So short a line has no direction to speak of, and would spin the host.
    const double least_m = 0.05;
    if (cb_length(line) < least_m) {
        return now;
    }
    if (cb_length(joint) < least_m) {
        joint = cb_quat_turn(now, (cb_vec3){0, 0, 1});
        joint.y = 0;
    }
    line = cb_normalise(line);
    return cb_quat_compose(cb_quat_between(cb_unit_or(joint, line), line), now);
}

// Where the host would be if the blend ended now.
static cb_pose host_goal(const party *p)
{
    const cb_sync_guest *lead = &p->guests[p->lead];
    cb_quat turn = cb_pose_rotation(p->host);
    if (p->step.rotation == CB_ROTATION_CENTRE_LINE) {
        turn = along_centre_line(p->host, lead);
    } else if (p->step.rotation == CB_ROTATION_GUEST) {
        turn = cb_quat_compose(cb_pose_rotation(&lead->pose),
                               cb_quat_inverse(cb_pose_rotation(&lead->joint)));
    } else if (p->step.rotation == CB_ROTATION_EXTERNAL) {
        turn = cb_pose_rotation(&p->step.external);
    }
    cb_vec3 at = p->host->position;
    if (p->step.translation == CB_TRANSLATION_GUEST || lead->passive) {
        at = cb_sub(lead->pose.position, cb_quat_turn(turn, lead->joint.position));
    } else if (p->step.translation == CB_TRANSLATION_EXTERNAL) {
        at = p->step.external.position;
    }
    return cb_pose_at(at, turn);
}

// Returns the part of the move that was blocked.
static cb_vec3 move(const party *p, uint32_t member, cb_vec3 *position, cb_vec3 to)
{
    if (cb_distance(*position, to) > still_m) {
        const cb_pose got = {
            .position = p->step.move ? p->step.move(p->step.user, member, *position, to) : to};
        *position = cb_pose_is_sane(&got) ? got.position : *position;
    }
    return cb_sub(to, *position);
}

// The guests go by where the host got to, and the host then makes up what the worst of them lacks.
static void move_together(party *p, cb_vec3 host_to)
{
    for (int round = 0; round < MOST_HANDOVERS; round++) {
        const cb_vec3 before = p->host->position;
        move(p, 0, &p->host->position, host_to);
        if (round > 0 && cb_distance(before, p->host->position) <= still_m) {
            return;
        }
        cb_vec3 worst = {0, 0, 0};
        for (uint32_t i = 0; i < p->count; i++) {
            if (p->shares[i] > 0 && !p->guests[i].passive) {
                const cb_vec3 lack = move(p, i + 1, &p->guests[i].pose.position,
                                          cb_add(p->host->position, p->offsets[i]));
                worst = cb_length(lack) > cb_length(worst) ? lack : worst;
            }
        }
        if (p->guests[p->lead].passive) {
            return; // The host must not be drawn away from a lead that cannot follow.
        }
        host_to = cb_sub(p->host->position, worst);
    }
}

static void blend(party *p)
{
    const cb_pose goal = host_goal(p), host = cb_pose_blend(p->host, &goal, p->shares[p->lead]);
    for (uint32_t i = 0; i < p->count; i++) {
        cb_sync_guest *guest = &p->guests[i];
        if (p->shares[i] > 0 && !guest->passive) {
            const cb_pose joint = cb_pose_compose(&goal, &guest->joint);
            const cb_pose next = cb_pose_blend(&guest->pose, &joint, p->shares[i]);
            p->offsets[i] = cb_sub(next.position, host.position);
            guest->pose = cb_pose_at(guest->pose.position, cb_pose_rotation(&next));
        }
    }
    *p->host = cb_pose_at(p->host->position, cb_pose_rotation(&host));
    move_together(p, host.position);
}

cb_status cb_sync_advance(const cb_sync_step *step, cb_pose *host, cb_sync_guest *guests,
                          size_t count, cb_error *error)
{
    if (!step || !host || !guests || count < 1 || count > CB_SYNC_MAX_GUESTS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a sync needs a step, a host and 1 to %d guests",
                       CB_SYNC_MAX_GUESTS);
    }
    party p = {.host = host, .guests = guests, .count = (uint32_t)count};
    CB_TRY(cb_def_read(&p.step, sizeof p.step, step, "cb_sync_step", error));
    CB_TRY(check(&p, error));
    if (find_lead(&p)) {
        drop_spent_anchors(&p);
        blend(&p);
    }
    for (size_t i = 0; i < count; i++) {
        guests[i].joint_in_world = cb_pose_compose(host, &guests[i].joint);
    }
    return CB_OK;
}
