#include "builders/nav/gather.h"

#include "base/hash.h"
#include "builders/nav/jump_sites.h"

uint32_t cb_nav_layer_count(const cb_scene *scene)
{
    uint32_t count = 0;
    for (size_t i = 0; i < scene->agents.count; i++) {
        count += (scene->agents.items[i].media & CB_MEDIUM_GROUND) != 0;
    }
    return count;
}

static const cb_agent *agent_of(const cb_scene *scene, uint32_t layer)
{
    const cb_agent *agent = scene->agents.items;
    while (!(agent->media & CB_MEDIUM_GROUND) || layer-- > 0) {
        agent++;
    }
    return agent;
}

cb_nav_agent cb_nav_agent_of(const cb_scene *scene, uint32_t layer)
{
    const cb_agent *agent = agent_of(scene, layer);
    return (cb_nav_agent){agent->name, agent->radius_m, agent->height_m, agent->climb_m,
                          agent->slope_degrees};
}

cb_nav_grid cb_nav_grid_of(const cb_settings *settings, const cb_nav_agent *agent)
{
    return cb_nav_grid_for(settings->tile_size_m, settings->cell_size_m, settings->cell_height_m,
                           agent);
}

static cb_nav_grid grid_with_links(const cb_scene *scene, uint32_t layer)
{
    const cb_nav_agent agent = cb_nav_agent_of(scene, layer);
    cb_nav_grid grid = cb_nav_grid_of(&scene->settings, &agent);
    grid.jumps = cb_jump_rules_of(agent_of(scene, layer), &grid);
    return grid;
}

double cb_nav_reach_m(const cb_scene *scene, uint32_t layer)
{
    const cb_nav_grid grid = grid_with_links(scene, layer);
    return cb_nav_grid_reach_m(&grid);
}

uint64_t cb_nav_surface(const cb_material *material)
{
    if (material->water || !material->walkable) {
        return material->water ? CB_SURFACE_WATER : CB_SURFACE_BLOCKED;
    }
    return material->is_area && material->name[0] ? cb_hash_text(material->name)
                                                  : CB_SURFACE_GROUND;
}

void cb_nav_gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    const cb_nav_grid grid = grid_with_links(scene, layer);
    cb_writer_f64(settings, grid.tile_size_m);
    cb_writer_f64(settings, grid.cell_height_m);
    cb_writer_i32(settings, grid.tile_cells);
    cb_writer_i32(settings, grid.walker.radius);
    cb_writer_i32(settings, grid.walker.height);
    cb_writer_i32(settings, grid.walker.climb);
    cb_writer_f64(settings, grid.min_normal_y);
    cb_jump_rules_write(&grid.jumps, settings);
    cb_writer_text(settings, cb_nav_recast_identity());
}

cb_nav_grid cb_nav_read_grid(cb_bytes settings)
{
    cb_reader reader = cb_reader_of(settings);
    cb_nav_grid grid;
    grid.tile_size_m = cb_reader_f64(&reader);
    grid.cell_height_m = cb_reader_f64(&reader);
    grid.tile_cells = cb_reader_i32(&reader);
    grid.walker.radius = cb_reader_i32(&reader);
    grid.walker.height = cb_reader_i32(&reader);
    grid.walker.climb = cb_reader_i32(&reader);
    grid.min_normal_y = cb_reader_f64(&reader);
    grid.jumps = cb_jump_rules_read(&reader, grid.walker);
    return grid;
}
