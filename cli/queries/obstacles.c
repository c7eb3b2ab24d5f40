#include "cli/queries/obstacles.h"

#include "runtime/ground/cutout_list.h"

static cb_status read_box(const char *text, cb_cutout_def *def, cb_error *error)
{
    double n[7] = {0};
    if (!cb_parse_numbers(text, ',', n, 6) && !cb_parse_numbers(text, ',', n, 7)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--obstacle takes a centre and a size X,Y,Z,SX,SY,SZ, and perhaps a yaw, "
                       "such as 10,1,-3,4.5,2,1.8, not \"%s\"",
                       text);
    }
    *def = (cb_cutout_def){
        .centre = {n[0], n[1], n[2]}, .size_m = {n[3], n[4], n[5]}, .yaw_degrees = n[6]};
    const cb_status status = cb_cutout_check(def, error);
    if (status != CB_OK) {
        cb_error_prefix(error, "--obstacle %s", text);
    }
    return status;
}

cb_status cb_obstacles_read(const cb_arguments *arguments, cb_obstacles *obstacles, cb_error *error)
{
    *obstacles = (cb_obstacles){0};
    const char *text;
    for (size_t i = 0; (text = cb_flag_text_at(arguments, "obstacle", i)); i++) {
        cb_cutout_def def;
        CB_TRY(read_box(text, &def, error));
        if (!CB_PUSH(*obstacles, def)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

cb_status cb_obstacles_add(const cb_arguments *arguments, cb_world *world, cb_error *error)
{
    cb_obstacles obstacles;
    cb_status status = cb_obstacles_read(arguments, &obstacles, error);
    for (size_t i = 0; i < obstacles.count && status == CB_OK; i++) {
        status = cb_cutout_add(world, &obstacles.items[i], NULL, error);
    }
    free(obstacles.items);
    return status;
}
