#include "cli/queries/navigator.h"

static cb_status read_cost(cb_navigator *navigator, const char *text, cb_error *error)
{
    char *name = NULL;
    double cost;
    CB_TRY(cb_parse_cost(text, "--cost takes an area", "road=2.5", &name, &cost, error));
    uint32_t area = 0;
    const cb_status status =
        cb_nav_name_find(&navigator->source, CB_NAME_OF_AREA, name, &area, error);
    free(name);
    if (status == CB_OK) {
        navigator->costs[area] = cost;
    }
    return status;
}

cb_status cb_navigator_open(const cb_arguments *arguments, const char *agent,
                            cb_navigator *navigator, cb_error *error)
{
    cb_world *world = NULL;
    *navigator = (cb_navigator){0};
    CB_TRY(cb_open_world_in_states(arguments, &world, error));
    CB_TRY(cb_navigator_begin(world, agent, navigator, error));
    if (cb_flag_declared(arguments, "follow-ground") && cb_flag_given(arguments, "follow-ground")) {
        navigator->def.flags = CB_NAV_FOLLOW_GROUND;
    }
    CB_TRY(cb_marks_read_flags(arguments, &navigator->source, error));
    CB_TRY(cb_platforms_place(arguments, &navigator->source, world, error));
    CB_TRY(cb_marks_set_regions(&navigator->source, world, error));
    const char *text;
    for (size_t i = 0; (text = cb_flag_text_at(arguments, "cost", i)); i++) {
        CB_TRY(read_cost(navigator, text, error));
    }
    CB_TRY(cb_obstacles_add(arguments, world, error));
    return cb_navigator_ready(navigator, error);
}
