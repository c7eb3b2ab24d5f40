// A page is the art that one tile brings to one zone. It is read in place.
// docs/formats/art.md gives the bytes.
#ifndef CB_RUNTIME_SCENERY_PAGE_FORMAT_H
#define CB_RUNTIME_SCENERY_PAGE_FORMAT_H

#include "runtime/scenery/mesh_format.h"
#include "runtime/scenery/texture_format.h"

#define CB_CHUNK_ART_PAGE CB_CHUNK_TYPE('A', 'R', 'T', 'P')
#define CB_ART_PAGE_VERSION 1

typedef struct cb_page_batch {
    cb_digest mesh;
    uint32_t mesh_start, mesh_size;  // In the page's heap. A size of zero means an asset.
    uint32_t first_slot, slot_count; // A material for each part, or one for all.
    uint32_t first_instance, instance_count;
    bool mirrored;
} cb_page_batch;

typedef struct cb_page_material {
    float color[3];
    const char *name;
    cb_texture texture, emission_texture;
    float emission[3], reflectance, roughness;
    bool water, lamp;
} cb_page_material;

typedef struct cb_page_head {
    cb_vec3 origin;
    uint32_t batch_count, slot_count, instance_count;
    uint64_t twin; // Shared by a page and the hibernates that stand for it, or zero.
} cb_page_head;

// Points into the bytes that it was opened from.
typedef struct cb_art_page {
    cb_page_head head;
    const uint8_t *batches, *slots, *instances;
    cb_bytes heap; // Materials and the page's own meshes.
} cb_art_page;

// Appends to a heap. A slot holds the place where a material begins.
void cb_page_material_write(const cb_page_material *material, cb_writer *heap);

void cb_art_page_write(const cb_page_head *head, const cb_page_batch *batches,
                       const uint32_t *slots, const cb_art_instance *instances, cb_bytes heap,
                       cb_writer *writer);

// Checks that the arrays are all there, in a time that does not depend on their size.
bool cb_art_page_open(cb_bytes bytes, cb_art_page *page);

// Opens it, and checks all else but the instances' numbers and the meshes' indices. The calls below
// are for pages that have passed.
cb_status cb_art_page_check(const cb_chunk *chunk, cb_error *error);

cb_page_batch cb_art_page_batch(const cb_art_page *page, uint32_t batch);
cb_page_material cb_art_page_material(const cb_art_page *page, uint32_t slot);

// False if a number is not finite.
bool cb_art_page_instances(const cb_art_page *page, const cb_page_batch *batch,
                           cb_art_instance *instances);

#endif
