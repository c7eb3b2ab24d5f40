// One scene file, checked and compacted. It depends on no other file, so many can be read at once.
#ifndef CB_BUILDERS_SCENE_DOCUMENT_H
#define CB_BUILDERS_SCENE_DOCUMENT_H

#include "builders/scene/intern.h"
#include "builders/scene/object.h"
#include "builders/scene/scene.h"

typedef enum cb_reference_kind {
    CB_REFERENCE_MESH,
    CB_REFERENCE_INCLUDE,
    CB_REFERENCE_PREFAB,
    CB_REFERENCE_MATERIAL,
    CB_REFERENCE_STATE,
    CB_REFERENCE_KIND,
    CB_REFERENCE_ZONE,
    CB_REFERENCE_AGENTS, // Its text is their names, and then "". So it is for the next four.
    CB_REFERENCE_ASSETS,
    CB_REFERENCE_TAGS,
    CB_REFERENCE_DISTRICTS,
    CB_REFERENCE_MATERIALS,
    CB_REFERENCE_POINTS, // Its text is cb_vec3s, not aligned.
    CB_REFERENCE_WHEN    // Its text is strings: a state, its values and "", then the next state.
} cb_reference_kind;

// A name for something that may lie in another file. However often it is written, it is held and
// resolved once.
typedef struct cb_reference {
    cb_reference_kind kind;
    char *place; // Where it was first written.
    uint32_t
        target;    // Once resolved: a model, a document, a material's name, a kind or a condition.
    uint32_t list; // In the target document.
    uint64_t bits; // One for each of the scene's agents, tags or districts that it names.
    cb_bytes text; // Once resolved.
} cb_reference;

// An object as written: what counting and messages need, and where the rest is packed.
typedef struct cb_entry {
    uint32_t packed, line, list;
    uint32_t name;  // Or CB_NO_INDEX.
    uint32_t asset; // The reference in `file` or `prefab`, or CB_NO_INDEX.
    uint8_t type;
} cb_entry;

// What a list would expand to. Doubles, because a runaway count must not wrap.
typedef struct cb_tally {
    double objects, instances, triangles;
    int depth;
    bool has_edits;
} cb_tally;

// The file's own objects (list 0), or those of a prefab, a platform or an asset.
typedef struct cb_list {
    uint32_t first, count;
    cb_tally tally;
    enum { CB_LIST_UNCOUNTED, CB_LIST_COUNTING, CB_LIST_COUNTED } progress;
} cb_list;

typedef struct cb_material_definition {
    cb_material material;
    uint32_t line;
    bool has_color, has_emission, has_reflectance, has_roughness;
} cb_material_definition;

typedef struct cb_lighting_definition {
    cb_lighting lighting; // Its condition is a reference, or CB_NO_INDEX.
    uint32_t line;
} cb_lighting_definition;

typedef struct cb_state_definition {
    cb_state state;
    uint32_t line;
} cb_state_definition;

typedef struct cb_asset_definition {
    cb_scene_asset asset;
    uint32_t when, tags, districts; // References, or CB_NO_INDEX.
} cb_asset_definition;

typedef struct cb_edit {
    char *place;
    uint32_t target;
    bool remove;
    cb_vec3 move;
    cb_object changes;
} cb_edit;

typedef struct cb_document {
    char *path;
    bool is_top, is_bare_mesh;
    cb_intern texts;
    cb_intern prefab_names; // Prefab i is list i + 1.
    cb_intern list_paths;   // Of the lists that follow those, such as "platforms.truck".
    cb_intern reference_keys;
    CB_ARRAY(cb_reference) references;
    CB_ARRAY(cb_list) lists;
    CB_ARRAY(cb_entry) entries;
    cb_writer packed;
    CB_ARRAY(cb_material_definition) materials;
    CB_ARRAY(cb_state_definition) states;
    CB_ARRAY(cb_edit) edits;
    CB_ARRAY(cb_scene_platform) platforms;
    CB_ARRAY(cb_asset_definition) assets;
    CB_ARRAY(cb_scene_zone) zones;
    CB_ARRAY(cb_game_file) game_files; // Each `zone` is a reference, or CB_NO_INDEX.
    cb_strings bot_files;
    cb_scene_animations vertex_animations;
    CB_ARRAY(cb_lighting_definition) lightings;
    CB_ARRAY(uint32_t) light_states; // References.
    CB_ARRAY(uint32_t) combinations; // Likewise.
    bool has_light_states;
    cb_settings settings;
    CB_ARRAY(cb_agent) agents;
    cb_strings warnings;
} cb_document;

extern const cb_keys cb_document_keys, cb_prefab_keys, cb_edit_keys;

// Fills the file's own list or, within a definition, the one that was added last.
cb_key_reader cb_read_objects;

// Adds the list for the objects of a definition that is no prefab.
cb_status cb_document_add_list(const cb_json *definition, uint32_t *list);

// Both fill a document that holds only its path and is_top.
cb_status cb_document_read(cb_document *document, cb_error *error);
cb_status cb_document_wrap_mesh(cb_document *document, const cb_scene_options *options,
                                cb_error *error);

// Frees all but what describing an object needs.
void cb_document_trim(cb_document *document);
void cb_document_free(cb_document *document);

// Appends "FILE:LINE: PATH".
void cb_document_place(const cb_document *document, uint32_t entry, cb_writer *text);

static inline cb_document *cb_document_of(const cb_json *value)
{
    return value->file->user;
}

static inline const char *cb_document_text(const cb_document *document, uint32_t index)
{
    return cb_intern_text(&document->texts, index);
}

#endif
