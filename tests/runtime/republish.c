#include "tests/runtime/republish.h"

#include "base/text.h"

void republish(const char *only, const char *keys, const char *objects)
{
    char *text = cb_format("{'version': 1, %s %s 'objects': [%.*s]}",
                           strstr(keys, "tile_size") ? "" : "'settings': {'tile_size': 16},", keys,
                           (int)strlen(objects) - 1, objects);
    write_scene("scene.json", text);
    free(text);
    bake_products("scene.json", "world", only);
}

cb_world *republished_open(game *self)
{
    cb_world *world = NULL;
    assert_int_equal(game_open_world_with(self, CB_WORLD_RELOADABLE, &world), CB_OK);
    return world;
}

double republished_survey(cb_nav_query *walker, cb_air_query *flyer)
{
    cb_vec3 points[64];
    double sum = 0;
    for (int i = 1; i < 20; i++) {
        const cb_vec3 to = {2 + 4 * i, 0, 6 + i % 5};
        cb_nav_path path = {sizeof path, .capacity = 64, .points = points};
        const cb_status walked = cb_nav_find_path(walker, (cb_vec3){2, 0, 8}, to, &path);
        sum += i * (walked == CB_OK ? path.cost : 1000.0 * walked);
        if (flyer) {
            cb_air_path flight = {sizeof flight, .capacity = 64, .points = points};
            const cb_status flown =
                cb_air_find_path(flyer, (cb_vec3){2, 2, 8}, (cb_vec3){to.x, 2, to.z}, &flight);
            sum += i * (flown == CB_OK ? flight.length_m : 1000.0 * flown);
        }
    }
    return sum;
}

double republished_truth(bool flies, void (*arrange)(cb_world *world))
{
    cb_world *world = open_world("world");
    if (arrange) {
        arrange(world);
        assert_int_equal(cb_world_update(world, NULL), CB_OK);
    }
    cb_nav_query *walker;
    cb_air_query *flyer = NULL;
    const cb_nav_query_def def = {sizeof def, .agent = "person"};
    assert_int_equal(cb_nav_query_create(world, &def, &walker, NULL), CB_OK);
    assert_int_equal(flies ? cb_air_query_create(world, NULL, &flyer, NULL) : CB_OK, CB_OK);
    const double sum = republished_survey(walker, flyer);
    cb_air_query_destroy(flyer);
    cb_nav_query_destroy(walker);
    cb_world_close(world);
    return sum;
}
