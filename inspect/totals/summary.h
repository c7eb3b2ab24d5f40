// A world in figures, gathered one zone at a time.
#ifndef CB_INSPECT_TOTALS_SUMMARY_H
#define CB_INSPECT_TOTALS_SUMMARY_H

#include "inspect/sources/nav_source.h"
#include "inspect/totals/variety.h"

typedef struct cb_zone_totals {
    const char *kind;
    uint64_t count, bytes, largest_bytes;
} cb_zone_totals;

typedef struct cb_summary {
    cb_zone_totals zones;
    CB_ARRAY(cb_zone_totals) kinds;
    cb_variety variety;
    uint64_t nav_tiles, nav_polygons;
    double nav_m2;        // Seen from above, with every storey counted.
    double *area_m2;      // The same, for each of the navmesh's areas.
    double *region_m2;    // And for each of its regions.
    uint64_t *kind_links; // How many links of each kind the agent has in this state.
} cb_summary;

// Free the summary whatever the result.
cb_status cb_summary_make(const cb_nav_source *source, cb_summary *summary, cb_error *error);
void cb_summary_free(cb_summary *summary);

#endif
