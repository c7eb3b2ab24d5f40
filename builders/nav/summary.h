// What a navmesh unit tells the link step: a run of sections, each a kind, a size and its bytes.
// A tile without ground has no sections.
#ifndef CB_BUILDERS_NAV_SUMMARY_H
#define CB_BUILDERS_NAV_SUMMARY_H

#include "base/bytes.h"

typedef enum cb_nav_section_kind {
    CB_SECTION_GROUND,   // The number of polygons.
    CB_SECTION_OVERLAYS, // The sets of regions that lie on its ground.
    CB_SECTION_SITES,    // The ends of links: see sites.h.
    CB_SECTION_CHART,    // Its islands and gates.
    CB_SECTION_COSTS,    // What it costs to go from gate to gate.
} cb_nav_section_kind;

// What is written between the two calls is the section. A summary has at most one of each kind.
size_t cb_nav_section_begin(cb_writer *summary, cb_nav_section_kind kind);
void cb_nav_section_end(cb_writer *summary, size_t begun);

// Empty if there is none.
cb_bytes cb_nav_section(cb_bytes summary, cb_nav_section_kind kind);

#endif
