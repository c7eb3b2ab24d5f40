// A block of impostors and its full atlas as chunks (docs/formats/impostors.md).
#ifndef CB_RUNTIME_SCENERY_IMPOSTORS_FORMAT_H
#define CB_RUNTIME_SCENERY_IMPOSTORS_FORMAT_H

#include "base/hash.h"
#include "base/maths.h"
#include "citybake/impostors.h"
#include "streaming/chunk.h"

#define CB_CHUNK_IMPOSTORS CB_CHUNK_TYPE('I', 'M', 'P', 'B')
#define CB_CHUNK_IMPOSTOR_ATLAS CB_CHUNK_TYPE('I', 'M', 'P', 'A')

enum {
    CB_IMPOSTORS_VERSION = 1,
    CB_IMPOSTOR_LAYERS = 4,
    CB_IMPOSTOR_MAX_VERTICES = 65536,
    CB_IMPOSTOR_STEPS = 65535,  // Of a coordinate, across the impostor's box.
    CB_IMPOSTOR_MAX_SPREAD = 8, // In tiles, from a block to the art that it stands for.
    CB_SHEET_MAX_SIDE = 4096,
    CB_SHEET_CELL = 16, // An atlas's sides are multiples of this.
    CB_SHEET_MIPS = 2
};

// Half of an atlas's mips, for each of its layers. A block holds the smaller half.
typedef struct cb_atlas_sheet {
    cb_digest id;           // The block's.
    uint32_t width, height; // Of mip 0.
    uint32_t layers;        // As in cb_impostor.
    uint32_t first_mip;     // It is not stored.
    const uint8_t *blocks;
} cb_atlas_sheet;

typedef struct cb_impostor_record {
    cb_impostor info; // Without the atlas's size, and never hidden.
    uint32_t mesh_start;
    int8_t first_tile[2], last_tile[2]; // Of its art, along X and Z, from the block's tile.
} cb_impostor_record;

typedef struct cb_impostor_page {
    cb_atlas_sheet sheet;
    int32_t tile_x, tile_z;
    cb_box bounds;
    float emission_scale;
    uint32_t count;
    const uint8_t *records;
    cb_bytes meshes;
} cb_impostor_page;

// The mips of a layer that the sheet has. Those that it lacks are left as they were.
void cb_atlas_sheet_mips(const cb_atlas_sheet *sheet, cb_impostor_layer layer,
                         cb_texture_mip mips[CB_IMPOSTOR_MIPS]);
void cb_atlas_sheet_write(const cb_atlas_sheet *sheet, cb_writer *content);

void cb_impostor_record_write(const cb_impostor_record *record, cb_writer *records);
void cb_impostor_page_write(const cb_impostor_page *page, cb_writer *content);

// Both point into the content, and check only that its sections fit. False if they do not.
bool cb_impostor_atlas_open(cb_bytes content, cb_atlas_sheet *sheet);
bool cb_impostor_page_open(cb_bytes content, cb_impostor_page *page);

// Checks everything in a chunk of either type.
cb_status cb_impostor_chunk_check(const cb_chunk *chunk, cb_error *error);

cb_impostor_record cb_impostor_page_record(const cb_impostor_page *page, uint32_t index);

// For a page that has been checked.
void cb_impostor_page_mesh(const cb_impostor_page *page, const cb_impostor_record *record,
                           cb_impostor_vertex *vertices, uint16_t *indices);

#endif
