// A builder is one row of the table in builders/pipeline/table.c. The pipeline cuts its work into
// units (a tile, for one layer, in one variant) and owns threads, cache and progress.
// A variant is a set of objects that exist together in some state, so `bake` never hears of states.
//
// A unit's key is made from exactly what cb_unit shows: the bytes that `gather` wrote, the tile,
// the markers' content, and the faces with their `surface` tags. So `bake` must read nothing else,
// and must give the same bytes for the same faces in any order.
#ifndef CB_BUILDERS_PIPELINE_BUILDER_H
#define CB_BUILDERS_PIPELINE_BUILDER_H

#include "builders/pipeline/assets.h"
#include "builders/pipeline/whens.h"
#include "builders/scene/face.h"
#include "streaming/table.h"

// What one instance brings to a unit.
typedef struct cb_part {
    const cb_instance *instance;
    const uint32_t *triangles; // Those that reach the tile, or NULL for all of the mesh's.
    uint32_t triangle_count;
    uint32_t condition; // The instance's, which planning asks for too often to fetch it.
} cb_part;

// An input that is not geometry, such as a region. It goes to the tiles that its bounds reach, and
// makes variants as an instance does, but never a unit where there is no geometry.
typedef struct cb_marker {
    cb_box bounds;
    uint32_t condition, source; // As in cb_instance.
    cb_writer content;          // All that `bake` may read of it. It holds no index into the scene.
    char name[48];              // For people, in place of `source`, unless it is empty.

    // It makes no variants, and goes to each one that can exist together with it. So states that
    // change only such markers share a unit.
    bool is_shared;
    cb_digest digest; // Of the content. Set by cb_markers_list.
} cb_marker;

typedef CB_ARRAY(cb_marker) cb_markers;

// Adds a marker and returns its content, valid until the next one is added, or NULL.
cb_writer *cb_markers_add(cb_markers *markers, cb_box bounds, uint32_t condition, uint32_t source);
void cb_markers_free(cb_markers *markers);

// The zone that a unit fills. All zero means the tile's zone of the builder's kind.
typedef struct cb_zone_place {
    const char *kind;
    const char *name;   // Of a zone that belongs to no tile, or NULL.
    uint32_t condition; // As in cb_instance. Each condition gets a zone of its own.
} cb_zone_place;

// A point at which a builder has assets to put, with or without geometry there.
typedef struct cb_site {
    cb_vec3 at;
    cb_zone_place place;    // It has a kind, and no condition.
    uint32_t item;          // The builder's own number for it.
    int32_t tile_x, tile_z; // Set by the pipeline.
} cb_site;

typedef CB_ARRAY(cb_site) cb_sites;

// A chunk that another builder baked. See cb_reading.
typedef struct cb_baked {
    int32_t tile_x, tile_z;
    cb_chunk chunk;
    const cb_state_tests *when; // Only for a builder that spans states. NULL for always.
} cb_baked;

typedef struct cb_unit {
    int32_t tile_x, tile_z; // Tile (0, 0) begins at the scene's zero.
    cb_zone_place place;
    cb_bytes settings; // What `gather` wrote.
    const cb_part *parts;
    size_t part_count;
    const cb_marker *const *markers; // Sorted by content.
    size_t marker_count;
    const cb_baked *baked; // Only for `bake`. Sorted by z, then x.
    size_t baked_count;
    const cb_site *sites; // Only for `uses`.
    size_t site_count;
    const cb_scene *scene;    // Only for cb_face_cursor_of.
    const uint64_t *surfaces; // The builder's tag for each of the scene's materials.
    const cb_assets *assets;  // The layer's. `bake` may read the ids of those that `uses` named.
    void *common;             // What `open_common` made.
} cb_unit;

struct cb_built_chunk {
    cb_chunk_type type;
    uint16_t version;
    cb_writer content; // Not compressed.
    cb_destination to;
    CB_ARRAY(size_t) cuts; // See cb_chunk_cut.
    bool is_packed;        // By its builder, to be read in pieces. It is stored as it is.
};

// Says that data of another kind begins at the content's present end, so that the packer tries a
// shuffle of the bytes for each section apart. It changes nothing that a reader sees.
void cb_chunk_cut(cb_built_chunk *chunk);

// Starts zeroed, but for `bounds`, which starts empty. The pipeline frees it.
typedef struct cb_output {
    CB_ARRAY(cb_built_chunk) chunks;
    cb_box bounds;     // Of what the chunks hold, in the scene's coordinates.
    cb_writer summary; // A few bytes for `link`, which never sees the chunks themselves.
} cb_output;

// Adds a chunk and returns its content, valid until the next one is added, or NULL.
cb_writer *cb_output_add(cb_output *output, cb_chunk_type type, uint16_t version);

// The same, with a destination, and returning the chunk.
cb_built_chunk *cb_output_add_to(cb_output *output, cb_destination to, cb_chunk_type type,
                                 uint16_t version);
void cb_output_free(cb_output *output);

// The whens of one tile and layer exclude each other, and where none holds the tile has nothing.
// Variants whose chunks and summary came out the same are listed once.
typedef struct cb_unit_summary {
    int32_t tile_x, tile_z;
    uint32_t layer;
    cb_bytes summary;
    uint32_t when;
} cb_unit_summary;

typedef struct cb_link_input {
    const cb_scene *scene;
    const cb_unit_summary *units; // This builder's, sorted by z, then x, then layer.
    size_t unit_count;
    cb_whens *whens;    // The world's. A scene's condition joins them by cb_whens_add_condition.
    const cb_box *area; // All that was asked for, if the build is partial. Otherwise NULL.
} cb_link_input;

// Whether a partial build may have left out the tile at this point.
static inline bool cb_link_input_omits(const cb_link_input *input, cb_vec3 at)
{
    const cb_box *area = input->area;
    return area &&
           (at.x < area->min.x || at.x >= area->max.x || at.z < area->min.z || at.z >= area->max.z);
}

enum { CB_NOT_PINNED = -1 };

typedef enum cb_backdrop_use {
    CB_BACKDROP_UNSEEN,
    CB_BACKDROP_AS_CITY,    // Its instances count like any others.
    CB_BACKDROP_BESIDE_CITY // They join the units that the city makes, and make none.
} cb_backdrop_use;

// Lets a builder's units read what other units made. Those run first, and only their summaries are
// kept. Each becomes markers, which exist in the states of the variant that gave them. So a unit is
// keyed by the bytes that reach it, and an edit that leaves those alone bakes nothing more.
typedef struct cb_survey {
    const struct cb_builder *builder;         // It has the `pin` of its reader, and one layer.
    double (*range_m)(const cb_scene *scene); // No marker's bounds go farther beyond its tile.

    // Adds the markers of one summary. Only their bounds and content count. False if memory ran
    // out.
    bool (*mark)(const cb_scene *scene, cb_bytes summary, cb_markers *markers);
} cb_survey;

// Lets a builder's units read the chunks of another's first layer, which the same build bakes once,
// in an earlier wave. A unit is split wherever a tile that it reads is, and keyed by those chunks.
typedef struct cb_reading {
    const struct cb_builder *builder; // The reader `needs` it. It has no pins, and reads nothing.
    cb_chunk_type type;
    double (*reach_m)(const cb_scene *scene); // Beyond the tile. NULL for the tile alone.
} cb_reading;

typedef struct cb_builder {
    const char *name; // As --only spells it.
    uint32_t version; // Raise it with any change to the bytes that `bake` writes.
    uint8_t affects;  // It sees the instances that have this CB_AFFECTS_ bit.
    bool sees_looks;  // The meshes' normals and texture coordinates join its keys.

    // The kind of zone that its chunks go to, or NULL for CB_ZONE_GAMEPLAY. A tile has one zone of
    // each kind that has chunks there.
    const char *zone;

    // About how long a unit takes beside the navmesh's of the same tile, for the time left that a
    // build shows. Zero means 1.
    double time_factor;

    // The builders whose products this one needs, with commas, or NULL.
    const char *needs;

    // How many times each tile is baked: for the navmesh, once for each agent that walks.
    uint32_t (*layer_count)(const cb_scene *scene);

    // The scene whose instances a layer bakes, if it is not the city: a platform's own. The rows
    // below are then given that scene, but for `link`. Optional.
    const cb_scene *(*scene_of)(const cb_scene *scene, uint32_t layer);

    // The value at which a state stands for this builder, or CB_NOT_PINNED. Optional.
    int (*pin)(const cb_scene *scene, uint32_t state);

    // For a builder that compares states: a tile has one unit, which gets the parts and the baked
    // chunks of every variant, and may read their conditions. Those join its key.
    bool spans_states;

    const cb_survey *survey; // May be NULL.
    const cb_reading *reads; // May be NULL.
    cb_backdrop_use backdrop;

    // Makes and frees what a layer's units have in common, such as decoded textures. They use it
    // from many threads, and it changes no bytes. Optional. NULL if memory ran out.
    void *(*open_common)(const cb_scene *scene);
    void (*close_common)(void *common);

    // Narrows the instances that `affects` chose. Optional.
    bool (*sees)(const cb_scene *scene, const cb_instance *instance);

    // Whether it treats an instance in a way of its own, which then joins the keys. Optional.
    bool (*sets_apart)(const cb_instance *instance);

    // How far beyond its tile a unit of this layer looks.
    double (*reach_m)(const cb_scene *scene, uint32_t layer);

    // All that this builder cares about in a material, as one number.
    uint64_t (*surface)(const cb_material *material);

    // Writes all else that can change a layer's bytes, libraries' versions included.
    void (*gather)(const cb_scene *scene, uint32_t layer, cb_writer *settings);

    // For objects that add up, as art does: the zone that an instance goes to. A tile then has a
    // unit for each place and no variants or markers, and a whole instance is in one unit.
    // Optional.
    cb_zone_place (*place)(const cb_scene *scene, const cb_instance *instance);

    // For a builder that looks at no geometry, and needs no `reach_m`: it has a unit for each tile
    // and place that has a site. Optional. False if memory ran out.
    bool (*sites)(const cb_scene *scene, cb_sites *sites);

    // Lists a layer's markers, in any order. Optional.
    cb_status (*markers)(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                         cb_error *error);

    // Declares every asset that a layer's units might use. Optional, together with `uses`.
    cb_status (*assets)(const cb_scene *scene, uint32_t layer, cb_assets *assets, cb_error *error);

    // Names those of unit->assets that a unit uses, whose ids then join its key. It runs in every
    // build, cached or not, on many threads at once. False if memory ran out.
    bool (*uses)(const cb_unit *unit, cb_uses *uses);

    // Runs on many threads at once. A unit with nothing to say adds no chunk.
    cb_status (*bake)(const cb_unit *unit, cb_output *output, cb_error *error);

    // Makes the city-wide chunks, which are resident for as long as the world is open. Optional.
    cb_status (*link)(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                      cb_error *error);
} cb_builder;

// Adds the builder's markers to a list, and sorts it by content. The caller always frees it.
cb_status cb_markers_list(const cb_builder *builder, const cb_scene *scene, uint32_t layer,
                          cb_markers *markers, cb_error *error);

#endif
