#include "builders/nav/routes.h"

#include "builders/nav/summary.h"
#include "navgen/posts.h"
#include "runtime/ground/route/network.h"

bool cb_routes_summarize(const cb_nav_tile_data *tile, const cb_nav_grid *grid,
                         const cb_site_reports *sites, cb_writer *summary)
{
    cb_post_site *local = cb_allocate(NULL, sites->count, sizeof *local);
    if (!local) {
        return false;
    }
    for (size_t i = 0; i < sites->count; i++) {
        const cb_vec3 at = sites->items[i].at;
        local[i] = (cb_post_site){(at.x / grid->tile_size_m - tile->tile_x) * grid->tile_cells,
                                  (at.z / grid->tile_size_m - tile->tile_z) * grid->tile_cells,
                                  sites->items[i].patch};
    }
    const size_t section = cb_nav_section_begin(summary, CB_SECTION_COSTS);
    const bool written = cb_posts_write(
        &(cb_posts_input){tile, (uint32_t)grid->tile_cells, local, sites->count}, summary);
    cb_nav_section_end(summary, section);
    free(local);
    return written;
}

bool cb_routes_link(const cb_link_input *input, cb_output *output)
{
    cb_writer *content = cb_output_add(output, CB_CHUNK_NAV_ROUTES, CB_NAV_ROUTES_VERSION);
    for (size_t i = 0; content && i < input->unit_count; i++) {
        const cb_unit_summary *unit = &input->units[i];
        const cb_bytes panel = cb_nav_section(unit->summary, CB_SECTION_COSTS);
        if (panel.size > 0) {
            cb_writer_i32(content, unit->tile_x);
            cb_writer_i32(content, unit->tile_z);
            cb_writer_u32(content, unit->layer);
            cb_writer_u32(content, unit->when);
            cb_writer_put(content, panel.data, panel.size);
        }
    }
    return content && !content->failed;
}
