// A page of art as a unit gathers it.
#ifndef CB_BUILDERS_ART_DRAFT_H
#define CB_BUILDERS_ART_DRAFT_H

#include "builders/pipeline/builder.h"
#include "builders/scene/intern.h"
#include "runtime/scenery/page_format.h"

typedef struct cb_art_draft {
    const cb_unit *unit;
    double tile_size_m;
    cb_vec3 origin;
    cb_box bounds;
    uint64_t twin; // Zero unless it has hibernates.
    CB_ARRAY(cb_page_batch) batches;
    CB_ARRAY(const cb_instance *) users; // One instance of each batch of whole objects.
    CB_ARRAY(uint32_t) slots;
    CB_ARRAY(cb_art_instance) instances;
    cb_writer heap;
    cb_intern tags;                     // Of the materials in the heap.
    CB_ARRAY(uint32_t) material_starts; // For each of those.
} cb_art_draft;

cb_art_draft cb_draft_of(const cb_unit *unit);
void cb_draft_free(cb_art_draft *draft);

// Adds the first batches. False if memory ran out.
bool cb_draft_add_whole_objects(cb_art_draft *draft);

// Adds no chunk if there is no batch.
cb_status cb_draft_write(const cb_art_draft *draft, cb_destination to, cb_output *output,
                         cb_error *error);

// The slots and instances that follow belong to the batch. Each is false if memory ran out.
bool cb_draft_add_batch(cb_art_draft *draft, cb_page_batch batch);
bool cb_draft_add_slot(cb_art_draft *draft, uint32_t material);
bool cb_draft_add_instance(cb_art_draft *draft, const cb_art_instance *instance);

// Adds the tile's share of the objects that are wider than a tile.
cb_status cb_draft_add_shares(cb_art_draft *draft, cb_error *error);

// The materials of an instance's parts, or its one material for all of them.
const uint32_t *cb_art_materials_of(const cb_scene *scene, const cb_instance *instance,
                                    size_t *count);

cb_status cb_art_bake(const cb_unit *unit, cb_output *output, cb_error *error);

#endif
