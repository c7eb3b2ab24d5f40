#include "base/def.h"
#include "citybake/chains.h"
#include "runtime/motion/chain/chain.h"
#include "runtime/motion/chain/settings.h"

static cb_status check(cb_chain_alignment *a, cb_error *error)
{
    CB_TRY_SETTING(a, max_stretch, 0, INFINITY, error);
    if (!cb_pose_is_sane(&a->animated) || !cb_pose_is_sane(&a->target)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "`animated` or `target` is NaN or beyond 1e9");
    }
    if (!isfinite(a->time_s - a->begin_on_s) || !isfinite(a->full_off_s) ||
        !(a->begin_on_s <= a->full_on_s && a->full_on_s <= a->begin_off_s &&
          a->begin_off_s <= a->full_off_s)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the times must be finite, and the events in order");
    }
    return CB_OK;
}

static double weight_of(const cb_chain_alignment *a)
{
    const double t = a->time_s;
    if ((t >= a->full_on_s && t <= a->begin_off_s) || (a->begin_on_s == 0 && a->full_off_s == 0)) {
        return 1;
    }
    if (t <= a->begin_on_s || t >= a->full_off_s) {
        return 0;
    }
    return t < a->full_on_s ? (t - a->begin_on_s) / (a->full_on_s - a->begin_on_s)
                            : (a->full_off_s - t) / (a->full_off_s - a->begin_off_s);
}

// Brings the bones of the bent chain back within their limits, and keeps its tip if they can.
static void limit_stretch(const cb_pose *animated, cb_vec3 *points, uint32_t count, double most)
{
    cb_bone bones[CB_CHAIN_MAX_JOINTS] = {{0}};
    double spare_m[CB_CHAIN_MAX_JOINTS], all_spare_m = 0;
    double lack_m = cb_distance(points[0], points[count - 1]);
    for (uint32_t i = 0; i + 1 < count; i++) {
        const double own_m = cb_distance(animated[i].position, animated[i + 1].position);
        const double bent_m = cb_distance(points[i], points[i + 1]);
        const double give_m = own_m * CB_MIN(most, 1e9);
        bones[i].length_m = CB_CLAMP(bent_m, own_m - give_m, own_m + give_m);
        spare_m[i] = own_m + give_m - bones[i].length_m;
        all_spare_m += spare_m[i];
        lack_m -= bones[i].length_m;
    }
    for (uint32_t i = 0; lack_m > 0 && all_spare_m > 0 && i + 1 < count; i++) {
        bones[i].length_m += spare_m[i] * CB_MIN(lack_m / all_spare_m, 1);
    }
    cb_chain_span((cb_chain){points, bones, count - 1});
}

cb_status cb_chain_align(const cb_chain_alignment *alignment, cb_pose *joints, size_t count,
                         cb_error *error)
{
    if (!alignment || !joints || count < 2 || count > CB_CHAIN_MAX_JOINTS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a chain needs an alignment and 2 to %d joints",
                       CB_CHAIN_MAX_JOINTS);
    }
    cb_chain_alignment a;
    CB_TRY(cb_def_read(&a, sizeof a, alignment, "cb_chain_alignment", error));
    CB_TRY(check(&a, error));
    CB_TRY(cb_check_joints(joints, (uint32_t)count, error));
    const double weight = weight_of(&a);
    double down_m[CB_CHAIN_MAX_JOINTS] = {0};
    for (size_t i = 1; i < count; i++) {
        down_m[i] = down_m[i - 1] + cb_distance(joints[i - 1].position, joints[i].position);
    }
    if (weight == 0 || down_m[count - 1] == 0) {
        return CB_OK;
    }
    const cb_quat turn = cb_quat_compose(cb_pose_rotation(&a.target),
                                         cb_quat_inverse(cb_pose_rotation(&a.animated)));
    cb_vec3 points[CB_CHAIN_MAX_JOINTS];
    for (size_t i = 0; i < count; i++) {
        const cb_vec3 at = joints[i].position;
        const cb_vec3 aligned =
            cb_add(a.target.position, cb_quat_turn(turn, cb_sub(at, a.animated.position)));
        points[i] = cb_lerp(at, aligned, weight * down_m[i] / down_m[count - 1]);
    }
    limit_stretch(joints, points, (uint32_t)count, a.max_stretch);
    cb_chain_repose(points, (uint32_t)count, joints);
    return CB_OK;
}
