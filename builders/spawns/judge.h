// What a site comes to in every state, as a unit tells it to the link step.
//
// A summary is a run of findings. Each has a head and its outcomes, and each of those has a when, a
// cause and a slot, and if it has no cause, the labels and the slots' places. In the states that no
// outcome covers, the site was not asked for.
#ifndef CB_BUILDERS_SPAWNS_JUDGE_H
#define CB_BUILDERS_SPAWNS_JUDGE_H

#include "builders/spawns/stand.h"

typedef struct cb_site_finding {
    uint64_t order; // The cb_order's id.
    cb_vec3 at;
    double yaw_degrees;

    // For a rule's candidate. The lower rank wins.
    uint32_t layout;
    int32_t cell_x, cell_z;
    uint64_t rank;

    cb_bytes outcomes; // Once read.
} cb_site_finding;

// Whether a point of the navmesh is where a rule asks for sites, and a layout too unless that is
// NULL, as far as their labels go.
bool cb_judge_labels(cb_surveyor *surveyor, const cb_order *rule, const cb_layout_order *layout,
                     cb_vec3 at);

// What a rule asks of the ground at a point of the navmesh. Edges may be off by `slack_m`.
cb_site_cause cb_judge_ground(cb_surveyor *surveyor, const cb_order *rule, cb_vec3 at,
                              double slack_m);

// Checks the site in every case, and appends its finding.
void cb_judge_site(cb_surveyor *surveyor, const cb_order *order, const cb_site_finding *site,
                   cb_writer *summary);

cb_site_finding cb_finding_read(cb_reader *summary);

#endif
