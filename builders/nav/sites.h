// How a tile reports the ends of links that lie on its mesh. The link step joins the reports that
// share an id into one link, and drops a link that lacks an end.
#ifndef CB_BUILDERS_NAV_SITES_H
#define CB_BUILDERS_NAV_SITES_H

#include "base/bytes.h"
#include "base/memory.h"
#include "runtime/ground/link_format.h"

typedef struct cb_site_report {
    uint64_t id;     // The same in every tile and variant that sees this link, for one agent.
    uint8_t end;     // CB_LINK_FROM or CB_LINK_TO.
    uint32_t patch;  // The polygon that holds `at`.
    cb_vec3 at;      // In the scene's coordinates.
    double offset_m; // From where the end was wanted. Of the sites that stand, the nearest is used.

    // Of the link, and so the same in all its reports.
    const char *name, *kind;
    double cost;
    bool both_ways;
} cb_site_report;

typedef CB_ARRAY(cb_site_report) cb_site_reports;

// Adds the section CB_SECTION_SITES to a summary, unless there are no reports.
void cb_site_reports_write(const cb_site_reports *reports, cb_writer *summary);

// Appends a summary's reports, whose texts point into it. False if memory ran out.
bool cb_site_reports_read(cb_bytes summary, cb_site_reports *reports);

#endif
