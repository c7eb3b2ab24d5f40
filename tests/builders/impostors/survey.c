#include "tests/builders/impostors/survey.h"

#include "builders/pipeline/bins.h"

static bool add_tile(survey *self, cb_bin *bin)
{
    cb_unit unit = {.tile_x = bin->tile_x,
                    .tile_z = bin->tile_z,
                    .parts = bin->parts.items,
                    .scene = &self->scene};
    for (size_t i = 0; i < bin->parts.count; i++) {
        if (cb_scene_condition_holds(&self->scene, bin->parts.items[i].instance->condition, NULL)) {
            bin->parts.items[unit.part_count++] = bin->parts.items[i];
        }
    }
    if (!CB_PUSH(self->tiles, (cb_buildings){0})) {
        return false;
    }
    cb_buildings *found = &self->tiles.items[self->tiles.count - 1];
    bool ok = cb_buildings_find(&unit, self->scene.settings.tile_size_m, found);
    for (size_t i = 0; ok && i < found->list.count; i++) {
        ok = CB_PUSH(self->buildings, found->list.items[i]);
    }
    return ok;
}

cb_status survey_take(const char *path, survey *self, cb_error *error)
{
    CB_TRY(cb_scene_load(path, &(cb_scene_options){.threads = 1}, &self->scene, error));
    const cb_bins_def def = {
        .scene = &self->scene, .affects = CB_AFFECTS_ART, .reach_m = CB_BUILDING_REACH_M};
    cb_bins bins = {0};
    cb_status status = cb_bins_fill(&def, &bins, error);
    for (size_t i = 0; status == CB_OK && i < bins.count; i++) {
        status = add_tile(self, &bins.items[i]) ? CB_OK : CB_FAIL_MEMORY(error);
    }
    cb_bins_free(&bins);
    return status;
}

void survey_free(survey *self)
{
    for (size_t i = 0; i < self->tiles.count; i++) {
        cb_buildings_free(&self->tiles.items[i]);
    }
    free(self->tiles.items);
    free(self->buildings.items);
    cb_scene_free(&self->scene);
}
