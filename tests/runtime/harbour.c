#include "tests/runtime/harbour.h"

#include "runtime/ground/grid.h"
#include "runtime/world.h"

static const char scene[] =
    "{'version': 1, 'settings': {'tile_size': 16},"
    "'states': {'tide': ['high', 'low'], 'cargo': ['none', 'quay', 'deck']},"
    "'agents': {'walker': {}, 'giant': {'radius': 1.25}},"
    "'platforms': {"
    " 'ferry': {'docks': {'bow': {'position': [10, 0, 0]}, 'stern': {'position': [-10, 0, 0]}},"
    "  'objects': [{'type': 'prefab', 'prefab': 'hull'},"
    "   {'type': 'box', 'position': [6, 0.5, 0], 'size': [0.5, 1, 6], 'when': {'cargo': "
    "['deck']}}]},"
    " 'barge': {'objects': [{'type': 'box', 'position': [0, -0.5, 0], 'size': [40, 1, 12]},"
    "   {'type': 'mesh', 'file': 'ridge.obj'},"
    "   {'type': 'box', 'position': [12, 2, 0], 'size': [0.8, 4, 0.8]}]}},"
    "'prefabs': {'hull': {'objects': [{'type': 'box', 'position': [0, -0.5, 0], 'size': [19, 1, "
    "6]},"
    "   {'type': 'box', 'position': [0, 1.5, 0], 'size': [4, 3, 2]}]}},"
    "'objects': [{'type': 'box', 'position': [-20, -0.5, 0], 'size': [20, 1, 20]},"
    " {'type': 'box', 'position': [20, -0.5, 0], 'size': [20, 1, 20]},"
    " {'type': 'box', 'position': [13, 0.5, 6], 'size': [1, 1, 1], 'when': {'cargo': ['quay']}},"
    " {'type': 'box', 'position': [-26, -0.5, 26], 'size': [4, 1, 32], 'when': {'tide': ['low']}},"
    " {'type': 'box', 'position': [26, -0.5, 26], 'size': [4, 1, 32], 'when': {'tide': ['low']}},"
    " {'type': 'box', 'position': [0, -0.5, 40], 'size': [56, 1, 4], 'when': {'tide': ['low']}}]}";

void harbour_bake(void)
{
    write_text("ridge.obj", "v -6 0 -6\nv -6 0 6\nv 0 2 6\nv 0 2 -6\nv 6 0 6\nv 6 0 -6\n"
                            "f 1 2 3 4\nf 4 3 5 6\nf 2 5 3\nf 1 4 6\nf 1 6 5 2\n");
    write_scene("scene.json", scene);
    bake_file("scene.json", "world");
}

void harbour_open(harbour *h, uint64_t query_flags)
{
    harbour_bake();
    *h = (harbour){.world = open_world("world")};
    const cb_nav_query_def def = {
        .struct_size = sizeof def, .max_nodes = 1 << 14, .flags = query_flags};
    cb_error error;
    assert_ok(cb_nav_query_create(h->world, &def, &h->query, &error), error);
}

void harbour_close(harbour *h)
{
    cb_nav_query_destroy(h->query);
    cb_world_close(h->world);
}

void harbour_update(harbour *h)
{
    cb_error error;
    assert_ok(cb_world_update(h->world, &error), error);
}

cb_platform_id harbour_add(harbour *h, const char *model, cb_pose pose)
{
    cb_platform_id platform;
    cb_error error;
    assert_ok(cb_platform_add(h->world, model, &pose, &platform, &error), error);
    harbour_update(h);
    return platform;
}

void harbour_move(harbour *h, cb_platform_id platform, cb_pose pose)
{
    assert_int_equal(cb_platform_set_pose(h->world, platform, &pose), CB_OK);
    harbour_update(h);
}

void harbour_dock(harbour *h, cb_platform_id platform, const char *dock, bool open)
{
    assert_int_equal(cb_platform_set_dock(h->world, platform, dock, open), CB_OK);
    harbour_update(h);
}

void harbour_set(harbour *h, const char *state, const char *value)
{
    cb_error error;
    assert_ok(cb_world_set_state(h->world, state, value, &error), error);
    harbour_update(h);
}

cb_status harbour_path(harbour *h, cb_vec3 from, cb_vec3 to)
{
    h->path = (cb_nav_path){.struct_size = sizeof h->path,
                            .capacity = sizeof h->points / sizeof h->points[0],
                            .points = h->points,
                            .links = h->links,
                            .link_capacity = sizeof h->links / sizeof h->links[0]};
    const cb_status status = cb_nav_find_path(h->query, from, to, &h->path);
    if (status != CB_NOT_LOADED) {
        assert_int_equal(cb_nav_can_reach(h->query, from, to), status);
    }
    return status;
}

uint64_t harbour_epoch(const harbour *h)
{
    return cb_world_ground(h->world)->epoch;
}
