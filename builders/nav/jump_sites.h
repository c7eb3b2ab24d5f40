// Generated links: from an agent's `links` in the scene to the sites that a tile reports.
#ifndef CB_BUILDERS_NAV_JUMP_SITES_H
#define CB_BUILDERS_NAV_JUMP_SITES_H

#include "builders/nav/sites.h"
#include "builders/scene/scene.h"
#include "navgen/tile.h"

// The kind's name if the agent asks for such links, or else NULL.
const char *cb_jump_kind_wanted(const cb_agent *agent, int kind);

// All zero if the agent asks for no links.
cb_jump_rules cb_jump_rules_of(const cb_agent *agent, const cb_nav_grid *grid);

// For a unit's settings.
void cb_jump_rules_write(const cb_jump_rules *rules, cb_writer *settings);
cb_jump_rules cb_jump_rules_read(cb_reader *settings, cb_cell_agent walker);

// Reports the ends that lie on this tile. False if memory ran out.
bool cb_jumps_find_sites(const cb_jumps *jumps, const cb_nav_tile_data *tile,
                         const cb_nav_grid *grid, cb_site_reports *sites);

#endif
