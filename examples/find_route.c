// Opens a baked world and prints the route between two points.
//
//     find_route WORLD X,Y,Z X,Y,Z
//
// Exits with 0 for a route, 1 if there is none, and 2 after an error.
#include "read_point.h"

#include <citybake/citybake.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Queries never allocate: the caller brings the buffer, and is told if it needs a larger one.
static cb_status print_route(cb_nav_query *query, cb_vec3 from, cb_vec3 to)
{
    cb_vec3 points[256];
    cb_vec3 *more_points = NULL;
    cb_nav_path path = {.struct_size = sizeof path, .capacity = 256, .points = points};
    cb_status status = cb_nav_find_path(query, from, to, &path);
    if (status == CB_ERR_NO_ROOM) {
        more_points = calloc(path.count, sizeof *more_points);
        path.points = more_points;
        path.capacity = path.count;
        status = more_points ? cb_nav_find_path(query, from, to, &path) : CB_ERR_MEMORY;
    }

    if (status == CB_OK) {
        printf("%.1f m through %u points\n", path.length_m, (unsigned)path.count);
        for (uint32_t i = 0; i < path.count; i++) {
            printf("%.2f,%.2f,%.2f\n", path.points[i].x, path.points[i].y, path.points[i].z);
        }
    } else {
        printf("no route: %s\n", cb_status_name(status));
    }
    free(more_points);
    return status;
}

static cb_status open_world(const char *folder, cb_vec3 player, cb_world **world, cb_error *error)
{
    const cb_world_def def = {.struct_size = sizeof def, .path = folder};
    cb_status status = cb_world_open(&def, world, error);
    if (status == CB_OK) {
        // This loads every zone. A game gives a radius, and loads more as its player moves.
        status = cb_world_load_near(*world, player, INFINITY, error);
    }
    if (status == CB_OK) {
        // Queries see the zones after an update, which a game calls once a frame.
        status = cb_world_update(*world, error);
    }
    return status;
}

int main(int argc, char **argv)
{
    cb_vec3 from;
    cb_vec3 to;
    if (argc != 4 || !read_point(argv[2], &from) || !read_point(argv[3], &to)) {
        fputs("usage: find_route WORLD X,Y,Z X,Y,Z\n", stderr);
        return 2;
    }

    cb_error error;
    cb_world *world = NULL;
    cb_nav_query *query = NULL; // One for each thread that asks; keep it from frame to frame.
    int exit_code = 2;
    if (open_world(argv[1], from, &world, &error) == CB_OK &&
        cb_nav_query_create(world, NULL, &query, &error) == CB_OK) {
        // Statuses above zero are answers, such as CB_UNREACHABLE. Those below are failures.
        const cb_status status = print_route(query, from, to);
        exit_code = status == CB_OK ? 0 : status > CB_OK ? 1 : 2;
    } else {
        fprintf(stderr, "find_route: %s\n", error.message);
    }

    cb_nav_query_destroy(query);
    cb_world_close(world);
    return exit_code;
}
