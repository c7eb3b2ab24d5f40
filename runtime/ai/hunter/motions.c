#include "runtime/ai/hunter/motions.h"

#include "base/status.h"

typedef cb_root_key key_list[CB_AI_MAX_ROOT_KEYS + 1];

const cb_ai_transition *cb_hunter_transition(const cb_ai_hunter *rules, cb_transition_kind kind)
{
    switch (kind) {
    case CB_TRANSITION_TAKE_OFF:
        return &rules->takeoff;
    case CB_TRANSITION_LANDING:
        return &rules->landing;
    case CB_TRANSITION_DIVE:
        return &rules->dive;
    default:
        return &rules->surfacing;
    }
}

// The data leaves out the key at time zero.
static cb_root_motion motion_of(const cb_ai_root_key *given, uint32_t count, key_list keys)
{
    keys[0] = (cb_root_key){0};
    for (uint32_t i = 0; i < count; i++) {
        const cb_ai_root_key *key = &given[i];
        keys[i + 1] = (cb_root_key){key->time_s, {key->left_m, key->up_m, key->ahead_m}};
    }
    return (cb_root_motion){
        .struct_size = sizeof(cb_root_motion), .key_count = count + 1, .keys = keys};
}

static cb_root_motion motion_of_transition(const cb_ai_transition *transition, key_list keys)
{
    cb_root_motion motion = motion_of(transition->keys.items, transition->keys.count, keys);
    motion.release_s = transition->release_s;
    motion.switch_s = transition->switch_s;
    return motion;
}

cb_status cb_hunter_lend_motions(const cb_ai_hunter *rules, cb_trip_query *query)
{
    for (cb_transition_kind kind = CB_TRANSITION_TAKE_OFF; kind <= CB_TRANSITION_SURFACING;
         kind++) {
        key_list keys;
        const cb_root_motion motion = motion_of_transition(cb_hunter_transition(rules, kind), keys);
        CB_TRY(cb_trip_set_root_motion(query, kind, motion.key_count > 1 ? &motion : NULL, NULL));
    }
    return CB_OK;
}

cb_status cb_hunter_plan_warp(const cb_ai_attack *attack, cb_vec3 start, cb_vec3 facing,
                              cb_warp_plan *plan, cb_error *error)
{
    key_list keys;
    const cb_root_motion motion = motion_of(attack->keys.items, attack->keys.count, keys);
    for (uint32_t i = 0; attack->type == CB_AI_ATTACK_GROUND && i < motion.key_count; i++) {
        keys[i].offset.y = 0; // The navmesh has the say.
    }
    const cb_warp_def def = {.struct_size = sizeof def,
                             .motion = &motion,
                             .start = start,
                             .facing = facing,
                             .impact_s = attack->impact_s,
                             .update_end_s = attack->update_end_s,
                             .displace_begin_s = attack->displace_s.min,
                             .displace_end_s = attack->displace_s.max,
                             .max_warp_m = attack->max_warp_m};
    return attack->keys.count > 0 ? cb_warp_plan_read(&def, plan, error)
                                  : CB_FAIL(error, CB_ERR_ARGUMENT, "it has no \"keys\"; add some");
}

cb_status cb_hunter_check_motions(const cb_ai_hunter *rules, cb_error *error)
{
    static const char *const names[] = {"", "takeoff", "landing", "dive", "surfacing"};
    cb_warp_plan plan;
    for (uint32_t i = 0; i < rules->attacks.count; i++) {
        const cb_ai_attack *attack = &rules->attacks.items[i];
        if (cb_hunter_plan_warp(attack, (cb_vec3){0}, (cb_vec3){0}, &plan, error) != CB_OK) {
            cb_error_prefix(error, "its attack \"%.80s\"", attack->name);
            return CB_ERR_INPUT;
        }
    }
    for (cb_transition_kind kind = CB_TRANSITION_TAKE_OFF; kind <= CB_TRANSITION_SURFACING;
         kind++) {
        key_list keys;
        const cb_root_motion motion = motion_of_transition(cb_hunter_transition(rules, kind), keys);
        if (motion.key_count > 1 && cb_root_clip_read(&motion, &plan.clip, error) != CB_OK) {
            cb_error_prefix(error, "its \"%s\"", names[kind]);
            return CB_ERR_INPUT;
        }
    }
    return CB_OK;
}
