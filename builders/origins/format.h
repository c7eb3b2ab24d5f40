// The file that says which object of the scene lies where. Only tools read it, and the table does
// not list it, so line numbers change no byte that a game loads. docs/formats/origins.md gives its
// bytes.
#ifndef CB_BUILDERS_ORIGINS_FORMAT_H
#define CB_BUILDERS_ORIGINS_FORMAT_H

#include "base/boxes.h"
#include "builders/scene/scene.h"
#include "streaming/chunk.h"

#define CB_MAGIC_ORIGINS "CBORIGN\n"
#define CB_ORIGINS_EXTENSION ".cborigins"
#define CB_CHUNK_ORIGINS_HEAD CB_CHUNK_TYPE('O', 'R', 'G', 'H')
#define CB_CHUNK_ORIGINS_PAGE CB_CHUNK_TYPE('O', 'R', 'G', 'P')
#define CB_ORIGINS_VERSION 1

enum { CB_ORIGIN_STEPS_PER_M = 16 }; // Bounds are rounded outwards to these.

// The numbers of a page's record, each stored as its difference from the record before.
enum {
    CB_ORIGIN_MIN, // X, Y and Z.
    CB_ORIGIN_SIZE = CB_ORIGIN_MIN + 3,
    CB_ORIGIN_SHAPE = CB_ORIGIN_SIZE + 3,
    CB_ORIGIN_WHEN,
    CB_ORIGIN_FLAGS,
    CB_ORIGIN_FILE,
    CB_ORIGIN_LINE,
    CB_ORIGIN_FIELDS
};

// The flags hold the CB_AFFECTS_ bits, and then these.
enum { CB_ORIGIN_WATER = 1 << 5, CB_ORIGIN_LOD_SHIFT = 6 };

// It is named after its table's digest, so it can be written before that is published.
typedef struct cb_origins_file_name {
    char text[32 + sizeof CB_ORIGINS_EXTENSION];
} cb_origins_file_name;

cb_origins_file_name cb_origins_file_name_of(cb_digest table);

typedef struct cb_origin_line {
    const char *file; // From the folder of the top scene file.
    uint32_t line;    // Zero for a bare mesh.
} cb_origin_line;

// A placed mesh or box. Each node of a model is one.
typedef struct cb_origin {
    const char *name;    // In full: its own, or that of the prefab use that holds it, or "".
    const char *asset;   // Its mesh file without the folders, or "box".
    cb_origin_line line; // Where it is placed: for a part of a prefab, the prefab's use.
    cb_box bounds;
    uint32_t shape; // Into the head's shapes.
    uint32_t triangles;
    uint32_t when; // Into the head's states, whose states and values are the table's.
    uint8_t affects;
    bool is_water_volume;
    cb_lod lod;
} cb_origin;

typedef struct cb_origin_shape {
    const char *asset;
    uint32_t triangles;
} cb_origin_shape;

typedef struct cb_named_origin {
    const char *type, *name;
    cb_origin_line line;
    cb_vec3 at; // A link's start, a route's middle or a spawn's position.
} cb_named_origin;

// Starts zeroed. Its texts point into its chunk.
typedef struct cb_origins_head {
    cb_check_limits limits;
    cb_states states;
    CB_ARRAY(const char *) files;
    CB_ARRAY(const char *) barred_materials; // Those that are no floor.
    CB_ARRAY(cb_origin_shape) shapes;
    CB_ARRAY(cb_named_origin) named;
    CB_ARRAY(size_t) zone_ends; // For each zone of the table, where its assets end.
    CB_ARRAY(uint32_t) zone_assets;
    CB_ARRAY(cb_box) pages; // The bounds of each one's objects.
} cb_origins_head;

// The caller frees the head even after a failure.
cb_status cb_origins_head_read(const cb_chunk *chunk, cb_origins_head *head, cb_error *error);
void cb_origins_head_free(cb_origins_head *head);

// Starts zeroed, but for the reader.
typedef struct cb_origin_cursor {
    cb_reader reader;
    int64_t fields[CB_ORIGIN_FIELDS];
} cb_origin_cursor;

// False at the end of the page, and at damage, which fails the reader.
bool cb_origin_next(const cb_origins_head *head, cb_origin_cursor *cursor, cb_origin *object);

#endif
