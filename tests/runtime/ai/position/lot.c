#include "tests/runtime/ai/position/lot.h"

#define BEND_M 16.0

int lot_bake(void **state)
{
    const int failure = scratch_enter(state);
    arena_bake("{'factions': {'gang': {}, 'post': {'attacks_player': false}}, 'classes': {"
               "'thug': {'faction': 'gang', 'senses': {'forget_s': 600}},"
               "'heavy': {'extends': 'thug', 'position': {'ring_priority': 3}},"
               "'shooter': {'extends': 'thug', 'engaged': 'ranged',"
               " 'position': {'ring_priority': 0, 'outer_m': 12}},"
               "'trooper': {'extends': 'thug', 'engaged': 'flying', 'body': {'flies': true}},"
               "'drone': {'extends': 'trooper', 'faction': 'post'}}}",
               "{'type': 'box', 'position': [-16, 3.25, 16], 'size': [16, 0.5, 16]},"
               "{'type': 'box', 'position': [19, 1.5, -19], 'size': [8, 3, 8],"
               " 'when': {'gate': ['open']}},",
               "svo");
    return failure;
}

cb_vec3 lot_where(const arena *a, cb_bot_id id)
{
    return arena_info(a, id).body.position;
}

double lot_range_m(const arena *a, cb_bot_id id)
{
    return cb_level_distance(lot_where(a, id), a->tick.player.position);
}

bool lot_sees_player(const arena *a, cb_vec3 eye)
{
    const cb_vec3 chest = cb_add(a->tick.player.position, (cb_vec3){0, 1.35, 0});
    bool is_clear = false;
    assert_int_equal(cb_collision_test_sight(a->world, eye, chest, &is_clear), CB_OK);
    return is_clear;
}

static cb_pose pose_after(double driven_m)
{
    const double angle = driven_m / BEND_M;
    return (cb_pose){{BEND_M * sin(angle), 4.6, BEND_M * cos(angle)},
                     {0, sin(angle / 2), 0, cos(angle / 2)}};
}

cb_platform_id lot_add_truck(arena *a)
{
    const cb_pose pose = pose_after(0);
    cb_platform_id truck;
    cb_error error;
    assert_ok(cb_platform_add(a->world, "truck", &pose, &truck, &error), error);
    a->tick.player.position = pose.position;
    arena_step(a);
    return truck;
}

void lot_drive(arena *a, cb_platform_id truck, double since_s)
{
    const double s = CB_MAX(a->time_s - since_s, 0);
    const cb_pose pose = pose_after(s < 2 ? 2 * s * s : 8 * s - 8);
    assert_int_equal(cb_platform_set_pose(a->world, truck, &pose), CB_OK);
    a->tick.player.position = pose.position;
    arena_step(a);
}

cb_vec3 lot_aboard(const arena *a, cb_platform_id truck, cb_bot_id id)
{
    cb_vec3 local;
    assert_int_equal(cb_platform_to_local(a->world, truck, lot_where(a, id), &local), CB_OK);
    return local;
}
