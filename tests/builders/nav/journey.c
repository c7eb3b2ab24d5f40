#include "tests/builders/nav/journey.h"

#include "builders/nav/nav_builder.h"

#include <stdio.h>

const journey *journey_with(cb_nav_query *query, cb_vec3 from, cb_vec3 to)
{
    static journey last;
    last.path = (cb_nav_path){.struct_size = sizeof last.path,
                              .capacity = JOURNEY_POINTS,
                              .points = last.points,
                              .links = last.links,
                              .link_capacity = JOURNEY_POINTS};
    last.status = cb_nav_find_path(query, from, to, &last.path);
    return &last;
}

cb_nav_query *journey_query(const cb_world *world, const char *agent)
{
    const cb_nav_query_def def = {.struct_size = sizeof def, .max_nodes = 1 << 14, .agent = agent};
    cb_nav_query *query = NULL;
    cb_error error;
    assert_ok(cb_nav_query_create(world, &def, &query, &error), error);
    return query;
}

const journey *journey_in(const cb_world *world, const char *agent, cb_vec3 from, cb_vec3 to)
{
    cb_nav_query *query = journey_query(world, agent);
    const journey *made = journey_with(query, from, to);
    cb_nav_query_destroy(query);
    return made;
}

const build_result *journey_build(const char *format, ...)
{
    static char text[1 << 16];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 1, sizeof text - 1);
    write_scene("scene.json", text);
    static const cb_builder *const builders[] = {&cb_nav_builder, NULL};
    return probe_try((cb_build_def){.cache = "cache", .builders = builders});
}
