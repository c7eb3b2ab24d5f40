#include "builders/nav/link_step.h"

#include "builders/nav/charts.h"
#include "builders/nav/expectations.h"
#include "builders/nav/gather.h"
#include "builders/nav/link_table.h"
#include "builders/nav/region_table.h"
#include "builders/nav/routes.h"
#include "builders/nav/summary.h"
#include "builders/nav/why_empty.h"

#include <string.h>

static int compare_areas(const void *a, const void *b)
{
    return strcmp(((const cb_nav_area *)a)->name, ((const cb_nav_area *)b)->name);
}

// `settings` has room for every agent, and for an area to each material and one more.
static void describe(const cb_scene *scene, cb_nav_settings *settings)
{
    const cb_nav_agent nobody = {0};
    settings->tile_size_m = scene->settings.tile_size_m;
    settings->cell_height_m = scene->settings.cell_height_m;
    settings->tile_cells = (uint32_t)cb_nav_grid_of(&scene->settings, &nobody).tile_cells;
    for (uint32_t layer = 0; layer < settings->agent_count; layer++) {
        settings->agents[layer] = cb_nav_agent_of(scene, layer);
    }
    cb_nav_area *areas = settings->areas;
    size_t count = 0;
    areas[count++] = (cb_nav_area){"", 1};
    for (size_t i = 0; i < scene->materials.count; i++) {
        const cb_material *material = &scene->materials.items[i];
        if (cb_nav_surface(material) > CB_SURFACE_WATER) {
            areas[count++] = (cb_nav_area){material->name, material->cost};
        }
    }
    cb_sort(areas, count, sizeof *areas, compare_areas);
    settings->area_count = 1;
    for (size_t i = 1; i < count; i++) {
        if (compare_areas(&areas[i], &areas[i - 1]) != 0) {
            areas[settings->area_count++] = areas[i];
        }
    }
}

static bool has_ground(const cb_link_input *input, uint32_t layer)
{
    for (size_t i = 0; i < input->unit_count; i++) {
        if (input->units[i].layer == layer &&
            cb_nav_section(input->units[i].summary, CB_SECTION_GROUND).size > 0) {
            return true;
        }
    }
    return false;
}

static bool warn_of_no_ground(const cb_link_input *input, const cb_nav_settings *settings,
                              cb_strings *warnings)
{
    bool ok = true;
    for (uint32_t layer = 0; layer < settings->agent_count && ok; layer++) {
        ok = has_ground(input, layer) ||
             cb_strings_add(warnings, "nothing is walkable for agent \"%s\": %s",
                            settings->agents[layer].name,
                            cb_nav_why_empty(input->scene, &settings->agents[layer]));
    }
    return ok;
}

static bool write_settings(const cb_link_input *input, cb_nav_settings *settings, cb_output *output,
                           cb_strings *warnings)
{
    const cb_scene *scene = input->scene;
    settings->agent_count = cb_nav_layer_count(scene);
    settings->agents = cb_allocate(NULL, settings->agent_count, sizeof *settings->agents);
    settings->areas = cb_allocate(NULL, scene->materials.count + 1, sizeof *settings->areas);
    cb_writer *content = cb_output_add(output, CB_CHUNK_NAV_SETTINGS, CB_NAV_SETTINGS_VERSION);
    if (!settings->agents || !settings->areas || !content) {
        return false;
    }
    describe(scene, settings);
    if (!warn_of_no_ground(input, settings, warnings) ||
        !cb_regions_describe(input, settings, warnings)) {
        return false;
    }
    cb_nav_settings_write(settings, content);
    return !content->failed;
}

static bool write_links(const cb_link_table *table, cb_output *output)
{
    if (table->kind_count == 0) {
        return true;
    }
    cb_writer *content = cb_output_add(output, CB_CHUNK_NAV_LINKS, CB_NAV_LINKS_VERSION);
    if (content) {
        cb_link_table_write(table, content);
    }
    return content && !content->failed;
}

cb_status cb_nav_link(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                      cb_error *error)
{
    cb_nav_settings settings = {0};
    cb_joined_links links = {0};
    const bool ok = write_settings(input, &settings, output, warnings) &&
                    cb_links_join(input, &links) && cb_links_warn(input, &links, warnings) &&
                    write_links(&links.table, output) && cb_routes_link(input, output) &&
                    cb_expectations_link(input, &links, output, warnings);
    const cb_status status =
        ok ? cb_charts_link(input, &settings, &links, output, error) : CB_FAIL_MEMORY(error);
    cb_joined_links_free(&links);
    cb_nav_settings_free(NULL, &settings);
    return status;
}
