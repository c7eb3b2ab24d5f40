// Finds a lattice's probes by their nodes.
#ifndef CB_BUILDERS_LIGHT_PROBE_INDEX_H
#define CB_BUILDERS_LIGHT_PROBE_INDEX_H

#include "builders/light/lattice.h"

// Starts zeroed but for the lattice, and ends with cb_probe_index_free.
typedef struct cb_probe_index {
    const cb_lattice *lattice;
    uint32_t *heads;          // Chains of probes, hashed by node.
    size_t head_count;        // A power of two.
    CB_ARRAY(uint32_t) links; // By probe.
} cb_probe_index;

// Takes in the probes that were added since the last call. False if memory ran out.
bool cb_probe_index_update(cb_probe_index *index);
void cb_probe_index_free(cb_probe_index *index);

// Returns how many probes the node has, and gives their places in the lattice, the newest first.
size_t cb_probe_index_find(const cb_probe_index *index, cb_light_node node,
                           uint32_t found[CB_MAX_NODE_PROBES]);

#endif
