#include "builders/nav/jump_sites.h"

#include "base/random.h"
#include "navgen/locate.h"

// A limit that is a whole number of cells must not round down to one less.
#define HAIR 1e-6

// How much farther than the body needs a drop may land, to clear a plinth or a steep bank.
#define RUN_M 0.5

// A walk is short if it is at most twice as long as the link, and this much more.
#define DETOUR_M 4.0

static const char *const KINDS[CB_JUMP_KINDS] = {
    [CB_JUMP_DOWN] = "jump_down", [CB_JUMP_GAP] = "gap", [CB_JUMP_CLIMB] = "climb"};

const char *cb_jump_kind_wanted(const cb_agent *agent, int kind)
{
    const double limits[CB_JUMP_KINDS] = {[CB_JUMP_DOWN] = agent->links.jump_down_m,
                                          [CB_JUMP_GAP] = agent->links.gap_m,
                                          [CB_JUMP_CLIMB] = agent->links.climb_m};
    return agent->media & CB_MEDIUM_GROUND && limits[kind] > 0 ? KINDS[kind] : NULL;
}

cb_jump_rules cb_jump_rules_of(const cb_agent *agent, const cb_nav_grid *grid)
{
    const cb_agent_links *links = &agent->links;
    if (links->jump_down_m == 0 && links->gap_m == 0 && links->climb_m == 0) {
        return (cb_jump_rules){0};
    }
    const double cell_m = grid->tile_size_m / grid->tile_cells;
    return (cb_jump_rules){
        .limits = {.walker = grid->walker,
                   .radius = agent->radius_m / cell_m,
                   .gap = links->gap_m > 0 ? links->gap_m / cell_m + HAIR : 0,
                   .run = grid->walker.radius + 2 + RUN_M / cell_m,
                   .drop = (int32_t)(links->jump_down_m / grid->cell_height_m + HAIR),
                   .climb = (int32_t)(links->climb_m / grid->cell_height_m + HAIR),
                   .hurdle = (int32_t)(links->hurdle_m / grid->cell_height_m + HAIR)},
        .spacing = (int32_t)CB_MAX(links->spacing_m / cell_m + 0.5, 2),
        .detour = (int32_t)(DETOUR_M / cell_m + 0.5),
        .costs = {[CB_JUMP_DOWN] = links->jump_down_cost,
                  [CB_JUMP_GAP] = links->gap_cost,
                  [CB_JUMP_CLIMB] = links->climb_cost}};
}

void cb_jump_rules_write(const cb_jump_rules *rules, cb_writer *settings)
{
    cb_writer_f64(settings, rules->limits.radius);
    cb_writer_f64(settings, rules->limits.gap);
    cb_writer_f64(settings, rules->limits.run);
    cb_writer_i32(settings, rules->limits.drop);
    cb_writer_i32(settings, rules->limits.climb);
    cb_writer_i32(settings, rules->limits.hurdle);
    cb_writer_i32(settings, rules->spacing);
    cb_writer_i32(settings, rules->detour);
    for (int kind = 0; kind < CB_JUMP_KINDS; kind++) {
        cb_writer_f64(settings, rules->costs[kind]);
    }
}

cb_jump_rules cb_jump_rules_read(cb_reader *settings, cb_cell_agent walker)
{
    cb_jump_rules rules = {.limits.walker = walker};
    rules.limits.radius = cb_reader_f64(settings);
    rules.limits.gap = cb_reader_f64(settings);
    rules.limits.run = cb_reader_f64(settings);
    rules.limits.drop = cb_reader_i32(settings);
    rules.limits.climb = cb_reader_i32(settings);
    rules.limits.hurdle = cb_reader_i32(settings);
    rules.spacing = cb_reader_i32(settings);
    rules.detour = cb_reader_i32(settings);
    for (int kind = 0; kind < CB_JUMP_KINDS; kind++) {
        rules.costs[kind] = cb_reader_f64(settings);
    }
    return rules;
}

static uint64_t id_of(const cb_jump *jump)
{
    uint64_t id = cb_scramble(1U + jump->kind);
    for (int end = CB_LINK_FROM; end <= CB_LINK_TO; end++) {
        id = cb_scramble(id + (uint64_t)jump->ends[end].x);
        id = cb_scramble(id + (uint64_t)jump->ends[end].y);
        id = cb_scramble(id + (uint64_t)jump->ends[end].z);
    }
    return id;
}

static bool locate(const cb_nav_tile_data *tile, const cb_nav_grid *grid, cb_jump_end end,
                   cb_nav_spot *spot)
{
    const int64_t x = end.x - (int64_t)tile->tile_x * grid->tile_cells;
    const int64_t z = end.z - (int64_t)tile->tile_z * grid->tile_cells;
    if (x < 0 || x >= grid->tile_cells || z < 0 || z >= grid->tile_cells) {
        return false;
    }
    // Polygons follow the floors to within about a cell across and a step in height.
    const double cell_m = grid->tile_size_m / grid->tile_cells;
    const double within_m = 1.5 * cell_m + (grid->walker.climb + 1) * grid->cell_height_m;
    const cb_vec3 at = {((double)end.x + 0.5) * cell_m, (double)end.y * grid->cell_height_m,
                        ((double)end.z + 0.5) * cell_m};
    return cb_nav_locate(tile, grid, at, within_m, spot);
}

bool cb_jumps_find_sites(const cb_jumps *jumps, const cb_nav_tile_data *tile,
                         const cb_nav_grid *grid, cb_site_reports *sites)
{
    for (size_t i = 0; i < jumps->count; i++) {
        const cb_jump *jump = &jumps->items[i];
        for (uint8_t end = CB_LINK_FROM; end <= (uint8_t)CB_LINK_TO; end++) {
            cb_nav_spot spot;
            if (locate(tile, grid, jump->ends[end], &spot) &&
                !CB_PUSH(*sites,
                         (cb_site_report){id_of(jump), end, spot.patch, spot.at, spot.distance_m,
                                          "", KINDS[jump->kind], grid->jumps.costs[jump->kind],
                                          jump->both_ways})) {
                return false;
            }
        }
    }
    return true;
}
