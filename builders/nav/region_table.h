// The city's regions, and the overlays that its tiles made of them.
#ifndef CB_BUILDERS_NAV_REGION_TABLE_H
#define CB_BUILDERS_NAV_REGION_TABLE_H

#include "builders/pipeline/builder.h"
#include "navgen/overlays.h"

// Adds the section CB_SECTION_OVERLAYS to a summary, if the tile's polygons use any.
void cb_overlays_summarize(const cb_overlays *overlays, const cb_nav_tile_data *tile,
                           cb_writer *summary);

// Adds the regions and overlays to settings that have their areas. False if memory ran out.
bool cb_regions_describe(const cb_link_input *input, cb_nav_settings *settings,
                         cb_strings *warnings);

#endif
