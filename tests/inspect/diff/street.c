#include "tests/inspect/diff/street.h"

void bake_street(const char *folder, street_plan plan)
{
    char *text = cb_format(
        "{'version': 1, 'settings': {%s}, 'states': {%s}, 'agents': {%s}, 'objects': [\n%s\n"
        "{'type': 'box', 'size': [80, 1, 20], 'position': [0, -0.5, 0]}]}",
        plan.settings ? plan.settings : "'tile_size': 32", plan.states ? plan.states : "",
        plan.agents ? plan.agents : "'walker': {'radius': 0.5}", plan.objects ? plan.objects : "");
    write_scene("street.json", text);
    free(text);
    bake_products("street.json", folder, plan.only ? plan.only : "nav");
}

cb_diff diff_folders(const char *old_path, const char *new_path)
{
    cb_diff diff = {0};
    cb_error error;
    assert_ok(cb_diff_worlds(old_path, new_path, &(cb_diff_options){0}, &diff, &error), error);
    return diff;
}

cb_ground_total diff_total(const cb_diff *diff, const char *setting)
{
    size_t i = 0;
    while (i < diff->settings.count && strcmp(diff->settings.items[i], setting) != 0) {
        i++;
    }
    assert_that(i < diff->settings.count, "\"%s\" was not compared", setting);
    return diff->agents.items[0].totals[i];
}
