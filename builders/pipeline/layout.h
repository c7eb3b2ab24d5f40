// Lays out the zones: the chunks of each, and which assets it holds a copy of or needs from
// another.
#ifndef CB_BUILDERS_PIPELINE_LAYOUT_H
#define CB_BUILDERS_PIPELINE_LAYOUT_H

#include "builders/package/package.h"
#include "builders/pipeline/bake.h"
#include "builders/pipeline/portions.h"

typedef struct cb_laid_asset {
    cb_job *job;
    uint32_t users; // Zones.
    bool is_on_demand;
    bool is_copied; // Into each of them. Otherwise they need its own zone.
    uint32_t zone;  // Its own, if it has one.
} cb_laid_asset;

typedef struct cb_laid_zone {
    cb_zone_entry entry;
    const cb_portion *portions;
    size_t portion_count;
    cb_laid_asset *owner;      // Of an asset's own zone.
    CB_ARRAY(uint32_t) assets; // Their indices, ascending.
    CB_ARRAY(uint32_t) whens;
    CB_ARRAY(uint32_t) needs;
    CB_ARRAY(cb_stored_chunk) chunks;
    cb_writer asset_list;
} cb_laid_zone;

// Starts zeroed.
typedef struct cb_layout {
    cb_portions portions;
    cb_laid_asset *assets; // As in the plan.
    size_t asset_count;
    CB_ARRAY(cb_laid_zone) zones; // In the table's order.
} cb_layout;

// Call it once layout->portions is filled. False if memory ran out.
bool cb_layout_make(cb_layout *layout, cb_plan *plan, const cb_scene *scene);
void cb_layout_free(cb_layout *layout);

// Whether the zone holds the bytes of an asset that it lists.
static inline bool cb_laid_zone_holds(const cb_laid_zone *zone, const cb_laid_asset *asset)
{
    return zone->owner || asset->is_copied;
}

// Appends the stored bytes of a zone's chunks.
cb_status cb_layout_fetch(const cb_layout *layout, size_t zone, cb_bakery *bakery, cb_writer *bytes,
                          cb_error *error);

#endif
