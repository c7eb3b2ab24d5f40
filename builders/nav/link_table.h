// The city's links, joined from the sites that the units report.
#ifndef CB_BUILDERS_NAV_LINK_TABLE_H
#define CB_BUILDERS_NAV_LINK_TABLE_H

#include "builders/nav/sites.h"
#include "builders/pipeline/builder.h"

// A report, and the unit that made it.
typedef struct cb_heard_site {
    cb_site_report report;
    uint32_t layer, unit; // Into the link step's units.
} cb_heard_site;

typedef struct cb_joined_links {
    cb_link_table table;           // Its texts point into the scene and the summaries.
    uint32_t *site_units;          // For each of the table's sites, the unit that it lies in.
    CB_ARRAY(cb_heard_site) heard; // By layer, id, end and offset. Those of dropped links too.
} cb_joined_links;

// False if memory ran out. The caller frees the links either way.
bool cb_links_join(const cb_link_input *input, cb_joined_links *links);
void cb_joined_links_free(cb_joined_links *links);

// The reports of one end of one link, or NULL if there are none.
const cb_heard_site *cb_links_heard(const cb_joined_links *links, uint32_t layer, uint64_t id,
                                    uint8_t end, size_t *count);

// Names each end of the scene's links that found no ground. False if memory ran out.
bool cb_links_warn(const cb_link_input *input, const cb_joined_links *links, cb_strings *warnings);

#endif
