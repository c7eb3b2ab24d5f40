// The atlas: each unit's chart, and the chunk that the link step makes of them all.
#ifndef CB_BUILDERS_NAV_CHARTS_H
#define CB_BUILDERS_NAV_CHARTS_H

#include "builders/nav/link_table.h"
#include "runtime/ground/nav_format.h"

// Adds CB_SECTION_CHART to a unit's summary. Of the settings, it reads only the three sizes.
cb_status cb_charts_summarize(const cb_nav_tile_data *data, const cb_nav_settings *settings,
                              cb_writer *summary, cb_error *error);

cb_status cb_charts_link(const cb_link_input *input, const cb_nav_settings *settings,
                         const cb_joined_links *links, cb_output *output, cb_error *error);

#endif
