// What the game offers the swarm to work on.
#include "base/def.h"
#include "base/status.h"
#include "runtime/ai/swarm/brain.h"

#include <string.h>

// Outside a cache a survey costs many casts. A blow is checked by itself, so a stale one is safe.
static const double survey_s = 0.5, survey_m = 0.25;

void cb_swarm_survey(const cb_swarm *swarm, cb_arm_focus *focus, cb_vec3 feet)
{
    focus->feet = feet;
    if (cb_swarm_is_due(swarm, focus->next_survey_s) ||
        cb_distance(feet, focus->surveyed_at) > survey_m) {
        const cb_arm_tip tip = cb_swarm_tip(swarm);
        focus->blocked = cb_obstructions_around(&swarm->moment, swarm->scan, &tip, feet);
        focus->surveyed_at = feet;
        focus->next_survey_s = swarm->time_s + survey_s;
    }
}

// Of the first whose id is not below this one.
static uint32_t place_of(const cb_swarm *swarm, uint64_t id)
{
    uint32_t low = 0, high = swarm->target_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (swarm->targets[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

cb_swarm_prey *cb_swarm_find_target(const cb_swarm *swarm, uint64_t id)
{
    const uint32_t at = place_of(swarm, id);
    return at < swarm->target_count && swarm->targets[at].id == id ? &swarm->targets[at] : NULL;
}

static cb_status check_target(const cb_swarm_target *target, cb_error *error)
{
    const size_t length = target->kind ? strlen(target->kind) : 0;
    if (length == 0 || length > CB_AI_MAX_KIND_BYTES ||
        strcmp(target->kind, CB_AI_PLAYER_KIND) == 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a target's kind needs 1 to %d bytes, and is not \"%s\"",
                       CB_AI_MAX_KIND_BYTES, CB_AI_PLAYER_KIND);
    }
    if (target->id <= CB_SWARM_PLAYER || !(cb_length(target->position) < 1e9)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a target needs an id above 1, and a position within 1e9 m of zero");
    }
    return CB_OK;
}

cb_status cb_swarm_offer(cb_swarm *swarm, const cb_swarm_target *target, cb_error *error)
{
    if (!swarm) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "there is no swarm");
    }
    cb_swarm_target ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, target, "cb_swarm_target", error));
    CB_TRY(check_target(&ours, error));
    cb_swarm_prey *prey = cb_swarm_find_target(swarm, ours.id);
    if (!prey && swarm->target_count == swarm->target_capacity) {
        return CB_FAIL(error, CB_ERR_NO_ROOM, "the swarm has %u targets already; raise max_targets",
                       swarm->target_capacity - 1);
    }
    if (!prey) {
        const uint32_t at = place_of(swarm, ours.id);
        prey = &swarm->targets[at];
        memmove(prey + 1, prey, (swarm->target_count++ - at) * sizeof *prey);
    }
    *prey = (cb_swarm_prey){.id = ours.id, .feet = ours.position};
    memcpy(prey->kind, ours.kind, strlen(ours.kind) + 1);
    return CB_OK;
}

cb_status cb_swarm_withdraw(cb_swarm *swarm, uint64_t target)
{
    if (!swarm || target == CB_SWARM_PLAYER) {
        return CB_ERR_ARGUMENT;
    }
    cb_swarm_prey *prey = cb_swarm_find_target(swarm, target);
    if (!prey) {
        return CB_NOT_FOUND;
    }
    const size_t later = --swarm->target_count - (size_t)(prey - swarm->targets);
    memmove(prey, prey + 1, later * sizeof *prey);
    return CB_OK;
}
