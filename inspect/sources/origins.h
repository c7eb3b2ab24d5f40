// What the scene had at a place, and where it was written: the lookups in a world's file of
// origins. One thread at a time may use them.
#ifndef CB_INSPECT_SOURCES_ORIGINS_H
#define CB_INSPECT_SOURCES_ORIGINS_H

#include "builders/origins/format.h"
#include "streaming/store.h"

typedef struct cb_origins {
    const cb_store *store;
    bool is_present; // A world that was copied without the file has no objects, and no failure.
    char *path;
    cb_writer file;
    cb_chunk head_chunk;
    cb_origins_head head;
    CB_ARRAY(cb_stored_chunk) pages; // As in the head.
} cb_origins;

// Close them whatever the result. The store must outlive them.
cb_status cb_origins_open(const cb_store *store, cb_origins *origins, cb_error *error);
void cb_origins_close(cb_origins *origins);

// The object's name lasts until the call returns. Any status but CB_OK ends the visit.
typedef cb_status cb_origin_visitor(void *user, const cb_origin *object, cb_error *error);

// Visits the objects whose bounds meet `within`, or all if it is NULL, that exist with these values
// of the states, or in any state if they are NULL.
cb_status cb_origins_visit(const cb_origins *origins, const cb_box *within, const uint8_t *values,
                           cb_origin_visitor *visitor, void *user, cb_error *error);

// An object in words. It starts zeroed, and both texts stay NULL if there is no such object.
typedef struct cb_culprit {
    char *asset;  // "tower.glb", or "bank/vault (box)" if it has a name.
    char *source; // "blocks/m34.json:12"
    cb_box bounds;
    cb_lod lod;
} cb_culprit;

// Replaces what the culprit held.
cb_status cb_culprit_set(cb_culprit *culprit, const cb_origin *object, cb_error *error);
void cb_culprit_free(cb_culprit *culprit);

// Of the objects with one of the CB_AFFECTS_ bits whose bounds come within `reach_m` of the point,
// the smallest: a crate rather than the street that it stands on.
cb_status cb_origins_blame(const cb_origins *origins, cb_vec3 at, double reach_m, unsigned affects,
                           const uint8_t *values, cb_culprit *culprit, cb_error *error);

// Where a "route", "link", "region", "spawn" or other object without triangles was written, by its
// full name. Links, routes and spawns may have the name "", and of several it is the one whose
// cb_named_origin.at is nearest to `at`. NULL if there is none.
const cb_origin_line *cb_origins_find_named(const cb_origins *origins, const char *type,
                                            const char *name, cb_vec3 at);

// Returns "blocks/m34.json:12" to free(), or NULL if memory ran out.
char *cb_origin_line_text(cb_origin_line line);

// The assets that a zone of the table holds or needs, as indices into cb_sizes.assets.
const uint32_t *cb_origins_zone_assets(const cb_origins *origins, uint32_t zone, size_t *count);

// What one mesh file, or "box", brings to an area. This accounts for the bytes that are in no
// shared asset: the navmesh, the octree, and meshes that are merged into a tile.
typedef struct cb_shape_use {
    const char *asset;
    uint64_t objects, triangles; // As placed.
    cb_origin_line line;         // Of the object with the most triangles.
    cb_box bounds;               // Of that object.
    uint32_t most_triangles;
} cb_shape_use;

typedef CB_ARRAY(cb_shape_use) cb_shape_uses;

// Fills an empty list, for every state, with the most triangles first. `within` may be NULL. The
// caller always frees uses->items.
cb_status cb_origins_tally(const cb_origins *origins, const cb_box *within, cb_shape_uses *uses,
                           cb_error *error);

// Decodes every page. A missing file is CB_ERR_CORRUPT here.
cb_status cb_origins_verify(const cb_store *store, cb_error *error);

#endif
