// The atlas: how the whole city's ground hangs together, resident or not. A tile with cut-outs is
// charted from its graph, and every other has its baked chart.
#ifndef CB_RUNTIME_GROUND_ATLAS_ATLAS_H
#define CB_RUNTIME_GROUND_ATLAS_ATLAS_H

#include "runtime/ground/atlas/atlas_format.h"
#include "runtime/ground/atlas/lands.h"

// One agent's part.
typedef struct cb_volume {
    cb_sheet sheet;
    cb_lands lands;
    cb_realms realms;
    bool has_lands, has_realms; // They agree with the sheet.
} cb_volume;

typedef struct cb_variant_run {
    uint32_t first, end; // In the chart table.
} cb_variant_run;

typedef struct cb_atlas {
    cb_chart_table table;
    cb_variant_run *variants; // By slot.
    cb_volume *volumes;       // By agent. NULL if the world has no atlas.
    cb_berth *berths;
    uint64_t cost_epoch; // The ground's, when the realms were made.

    // The slots whose pages may be out of date.
    bool *is_stale;
    uint32_t *stale;
    uint32_t stale_count;
} cb_atlas;

// Frees the chunk, whatever the result. Call it after the links are loaded.
cb_status cb_atlas_load(struct cb_ground *ground, cb_chunk chunk, cb_error *error);
void cb_atlas_free(struct cb_ground *ground);

// Tell the atlas that a slot has gained or lost a graph, and that a state has changed.
void cb_atlas_touch(struct cb_ground *ground, size_t slot);
void cb_atlas_follow_states(struct cb_ground *ground);

// Catches up with those, and with the regions. Its cost grows with the city only when the way in
// which islands join has changed.
cb_status cb_atlas_update(struct cb_ground *ground, cb_error *error);

// NULL if there is no atlas, or if an update failed to bring it up to date.
const cb_volume *cb_atlas_volume(const struct cb_ground *ground, uint32_t agent);

// The land that holds a resident island, or CB_UNCHARTED if it is alone or on a platform.
uint32_t cb_volume_land(const struct cb_ground *ground, const cb_volume *volume,
                        const cb_island *island);

#endif
