// Finds a path through the air, smooths it, and flies it with the air mover.
//
//     fly_path WORLD X,Y,Z X,Y,Z
//
// Prints the flyer's place once a second. Exits with 0 if it arrives, 1 if it does not, and 2 after
// an error.
#include "read_point.h"

#include <citybake/citybake.h>

#include <math.h>
#include <stdio.h>

enum { MOST_CORNERS = 128, MOST_CURVES = CB_SMOOTH_CAPACITY(MOST_CORNERS) };
enum { FRAMES_PER_SECOND = 60, MOST_FRAMES = 3600 * FRAMES_PER_SECOND };

// Gives the mover curves that leave along the body's facing, and puts the body at their start.
static cb_status plan(cb_air_query *query, cb_air_mover *mover, cb_body *body, cb_vec3 to)
{
    cb_vec3 corners[MOST_CORNERS];
    cb_air_path path = {.struct_size = sizeof path, .capacity = MOST_CORNERS, .points = corners};
    cb_status status = cb_air_find_path(query, body->position, to, &path);
    if (status != CB_OK) {
        return status;
    }
    body->position = path.points[0]; // The free point nearest to where it was.

    cb_curve curves[MOST_CURVES];
    const cb_air_smooth_def def = {.struct_size = sizeof def, .heading = body->facing};
    cb_air_smooth_result smoothed = {.struct_size = sizeof smoothed};
    status =
        cb_air_smooth_path(query, &def, path.points, path.count, curves, MOST_CURVES, &smoothed);
    return status == CB_OK ? cb_air_mover_set_path(mover, curves, smoothed.curve_count) : status;
}

static cb_status fly(cb_air_query *query, cb_air_mover *mover, cb_body *body)
{
    cb_air_mover_info state = {.struct_size = sizeof state};
    for (int frame = 1; frame <= MOST_FRAMES; frame++) {
        // A game passes all the movers of a job in one call.
        cb_status status = cb_air_movers_update(query, &mover, body, 1, 1.0 / FRAMES_PER_SECOND);
        if (status == CB_OK) {
            status = cb_air_mover_get_info(mover, &state);
        }
        if (status != CB_OK || state.status != CB_OK) {
            return status != CB_OK ? status : state.status;
        }
        if (frame % FRAMES_PER_SECOND == 0 || state.arrived) {
            printf("%.1f s: %.2f,%.2f,%.2f\n", (double)frame / FRAMES_PER_SECOND, body->position.x,
                   body->position.y, body->position.z);
        }
        if (state.arrived) {
            return CB_OK;
        }
    }
    return CB_PENDING;
}

int main(int argc, char **argv)
{
    cb_body body = {.facing = {0, 0, -1}};
    cb_vec3 to;
    if (argc != 4 || !read_point(argv[2], &body.position) || !read_point(argv[3], &to)) {
        fputs("usage: fly_path WORLD X,Y,Z X,Y,Z\n", stderr);
        return 2;
    }

    const cb_world_def world_def = {.struct_size = sizeof world_def, .path = argv[1]};
    const cb_air_mover_def mover_def = {.struct_size = sizeof mover_def, .max_curves = MOST_CURVES};
    cb_error error;
    cb_world *world = NULL;
    cb_air_query *query = NULL; // For the scene's first agent that flies or swims.
    cb_air_mover *mover = NULL;
    int exit_code = 2;
    if (cb_world_open(&world_def, &world, &error) == CB_OK &&
        cb_world_load_near(world, body.position, INFINITY, &error) == CB_OK &&
        cb_world_update(world, &error) == CB_OK &&
        cb_air_query_create(world, NULL, &query, &error) == CB_OK &&
        cb_air_mover_create(world, &mover_def, &mover, &error) == CB_OK) {
        cb_status status = plan(query, mover, &body, to);
        if (status == CB_OK) {
            status = fly(query, mover, &body);
        }
        puts(status == CB_OK ? "arrived" : cb_status_name(status));
        exit_code = status == CB_OK ? 0 : status > CB_OK ? 1 : 2;
    } else {
        fprintf(stderr, "fly_path: %s\n", error.message);
    }

    cb_air_mover_destroy(mover);
    cb_air_query_destroy(query);
    cb_world_close(world);
    return exit_code;
}
