#include "citybake/hibernates.h"
#include "base/status.h"
#include "inspect/camera/stage.h"

static cb_status add_draws(cb_stage *stage, const cb_hibernate_list *list, cb_error *error)
{
    for (uint32_t i = 0; i < list->draw_count; i++) {
        const cb_hibernate_draw *draw = &list->draws[i];
        CB_TRY(cb_stage_add_copies(stage, draw->zone, draw->batch,
                                   &list->instances[draw->first_instance], draw->instance_count,
                                   error));
    }
    stage->hibernate_count = list->instance_count;
    stage->has_distance |= list->instance_count > 0;
    return CB_OK;
}

// All round, since what is behind the eye casts shadows and shows in glass.
static cb_status add_sleepers(cb_stage *stage, const cb_hibernates *hibernates, cb_error *error)
{
    const cb_hibernate_view view = {.struct_size = sizeof view, .eye = stage->origin};
    cb_hibernate_list list = {.struct_size = sizeof list};
    cb_hibernates_cull(hibernates, &view, &list);
    list.draw_capacity = list.draw_count;
    list.instance_capacity = list.instance_count;
    list.draws = cb_allocate_raw(NULL, list.draw_count, sizeof *list.draws);
    list.instances = cb_allocate_raw(NULL, list.instance_count, sizeof *list.instances);
    const bool listed =
        list.draws && list.instances && cb_hibernates_cull(hibernates, &view, &list) == CB_OK;
    const cb_status status = listed ? add_draws(stage, &list, error) : CB_FAIL_MEMORY(error);
    free(list.draws);
    free(list.instances);
    return status;
}

// Beside art, each one whose art is resident is awake. Without it none is, as the viewer is far
// off.
cb_status cb_stage_add_hibernates(cb_stage *stage, bool beside_art, cb_error *error)
{
    const cb_hibernates_def def = {.struct_size = sizeof def,
                                   .max_awake = (uint32_t)stage->instance_count,
                                   .wake_m = beside_art ? 1e7 : 0};
    cb_hibernates *hibernates;
    CB_TRY(cb_hibernates_create(stage->world, &def, &hibernates, error));
    const cb_vec3 viewer = beside_art ? stage->origin : (cb_vec3){0, 1e7, 0};
    cb_status status = cb_hibernates_update(hibernates, viewer, error);
    if (status == CB_OK) {
        status = add_sleepers(stage, hibernates, error);
    }
    cb_hibernates_destroy(hibernates);
    return status;
}
