// A loaded scene: prefabs and includes flattened into placed instances of shared meshes.
#ifndef CB_BUILDERS_SCENE_SCENE_H
#define CB_BUILDERS_SCENE_SCENE_H

#include "base/hash.h"
#include "builders/scene/life.h"
#include "builders/solid/solid.h"
#include "streaming/states.h"

#define CB_NO_MATERIAL UINT32_MAX

// The loader refuses scenes beyond these, so builders may rely on them.
#define CB_MAX_COORDINATE_M 1e8 // From zero, along X and Z.
#define CB_MAX_HEIGHT_M 1e5     // From zero, along Y.
#define CB_MIN_CELL_HEIGHT_M 0.001
#define CB_MAX_TILE_CELLS 4096  // tile_size / cell_size, rounded up.
#define CB_MAX_RADIUS_CELLS 100 // A ground agent's radius / cell_size.
#define CB_MAX_LINK_CELLS 400   // The gap or the spacing of its links / cell_size.
#define CB_MAX_AREAS 250        // Names of materials that have a cost.
#define CB_MAX_TILES 250000     // That the bounds of placed triangles reach.
#define CB_MAX_AGENTS 64
#define CB_MAX_PLATFORMS 1024
#define CB_MAX_DOCKS 256 // On one platform.
#define CB_MAX_STATES 4096
#define CB_MAX_LIGHTINGS 256
#define CB_MAX_COMBINATIONS 4096
#define CB_MAX_NAMED_ZONES 2048
#define CB_MAX_GAME_FILES 100000
#define CB_MAX_GAME_FILE_BYTES ((size_t)1 << 30)
#define CB_MAX_NESTING 64            // Prefabs and includes, one within another.
#define CB_MAX_PLACED 40000000       // Objects of every type, and nodes of models.
#define CB_MAX_TRIANGLES 4000000000U // As placed.

// The products that see an object.
enum {
    CB_AFFECTS_NAV = 1 << 0,
    CB_AFFECTS_SVO = 1 << 1,
    CB_AFFECTS_COLLISION = 1 << 2,
    CB_AFFECTS_ART = 1 << 3,
    CB_AFFECTS_LIGHT = 1 << 4,
    CB_AFFECTS_ALL = (1 << 5) - 1
};

typedef enum cb_lod {
    CB_LOD_BY_SIZE,   // Leaves the choice to cb_instance_lod.
    CB_LOD_IMPOSTOR,  // A building, or a part of one.
    CB_LOD_HIBERNATE, // A prop that shows from afar.
    CB_LOD_DETAIL,    // A prop that does not.
    CB_LOD_BASE,      // Ground, water and other flat things.
    CB_LOD_BACKDROP   // Only in the scene's `backdrop`.
} cb_lod;

typedef enum cb_light_quality { CB_LIGHT_QUICK, CB_LIGHT_FINAL } cb_light_quality;
extern const char *const cb_light_quality_names[]; // Ends with NULL.

typedef enum cb_disk { CB_DISK_HDD, CB_DISK_SSD } cb_disk;
extern const char *const cb_disk_names[]; // Ends with NULL.

#define CB_BYTES_PER_MB 1e6

// How zones are laid out and judged. No unit depends on it.
typedef struct cb_packaging {
    uint8_t disk;
    double duplicate_max_mb, duplicate_max_zones;
    double base_budget_mb, detail_budget_mb, background_budget_mb, disc_budget_mb;
} cb_packaging;

// The thresholds of traversal markup.
typedef struct cb_markup_settings {
    double headroom_m, ledge_drop_m, ledge_length_m, perch_drop_m, perch_spacing_m;
    double swing_drop_m, swing_spacing_m, swing_clearance_m, wall_width_m, wall_height_m;
} cb_markup_settings;

// The cells of obstruction grids, and the arm's tip that they are made for.
typedef struct cb_swarm_settings {
    double cell_m, reach_m, radius_m, height_m;
} cb_swarm_settings;

#define CB_MAX_CHECK_REACH_M 20

// The thresholds of `citybake check`. No unit depends on them.
typedef struct cb_check_limits {
    double island_area_m2, island_gap_m, island_rise_m;
    double doorway_depth_m, doorway_detour_m;
    double triangles_per_m2, triangles_allowed, far_triangles;
} cb_check_limits;

typedef struct cb_settings {
    double tile_size_m, cell_size_m, cell_height_m;
    double voxel_size_m, light_spacing_m;
    uint8_t light_quality;
    cb_box flight_bounds; // Empty unless the scene gives them.
    cb_packaging packaging;
    cb_markup_settings markup;
    cb_swarm_settings swarm;
    cb_check_limits check;
} cb_settings;

// The links to generate for an agent. A limit of zero asks for none of that kind.
typedef struct cb_agent_links {
    double jump_down_m, gap_m, climb_m, hurdle_m, spacing_m;
    double jump_down_cost, gap_cost, climb_cost;
} cb_agent_links;

typedef struct cb_agent {
    char *name;
    double radius_m, height_m, climb_m, slope_degrees;
    uint8_t media;
    cb_agent_links links;
} cb_agent;

// An image as materials use it. Equal images with the same use of alpha are one texture.
typedef struct cb_scene_texture {
    cb_model_image image;
    cb_digest content; // Of the image's file.
    cb_digest id;      // Of the content and the use of alpha.
    uint32_t width, height;
    cb_alpha_use alpha;
    float alpha_cutoff;
} cb_scene_texture;

// One for each name, colour and texture in use, and for each name in the scene's `materials`.
typedef struct cb_material {
    char *name;
    float color[3];
    const cb_scene_texture *texture; // One of the scene's, which `color` multiplies, or NULL.
    cb_finish finish;
    const cb_scene_texture *emission_texture; // Multiplies the emission, at the same coordinates.
    bool walkable, water;
    uint8_t paving; // A cb_paving.
    bool is_area;   // The scene gave it a cost, so its ground is kept apart in the navmesh.
    double cost;
} cb_material;

typedef struct cb_lighting {
    uint32_t condition;
    float sky[3];          // Its radiance, the same in every direction.
    float sun_color[3];    // Black if there is no sun.
    cb_vec3 sun_direction; // Of unit length: the way that its light travels.
    float lamps;           // Scales the emission of the materials that are lamps.
} cb_lighting;

typedef struct cb_state {
    char *name;
    cb_strings values; // The first is the default.
} cb_state;

typedef struct cb_clause {
    uint32_t state;
    uint64_t values; // Bit i is set if the state's value i satisfies the clause.
} cb_clause;

// By state, for cb_sort.
int cb_compare_clauses(const void *a, const void *b);

// Holds when all its clauses do. They are sorted by state, and name no state twice.
typedef struct cb_condition {
    uint32_t first_clause, clause_count;
} cb_condition;

typedef struct cb_scene_mesh {
    cb_mesh mesh;        // With its pieces found. Boxes share one unit cube.
    uint32_t *materials; // The scene's material for each of the mesh's own.
} cb_scene_mesh;

typedef struct cb_instance {
    cb_transform transform; // To the scene's coordinates. It may mirror.
    uint32_t mesh;
    uint32_t material;  // For all its triangles, or CB_NO_MATERIAL to keep the mesh's own.
    uint32_t condition; // Equal conditions share an index, and condition 0 always holds.
    uint32_t source;    // For cb_scene_describe.
    uint8_t affects;
    uint8_t solid;        // A cb_solid_choice.
    bool is_water_volume; // A `water` object, or a box whose material is water.
    bool is_unmarked;     // Its `markup` is false.
    uint8_t lod;
    uint16_t zone;          // One more than the index of its named zone, or zero.
    uint32_t own_condition; // Without the state of that zone.
} cb_instance;

typedef struct cb_region {
    char *name;             // In full: see cb_scene_full_name. Several regions may share one.
    cb_transform transform; // Of the cube from -0.5 to 0.5.
    uint32_t condition, source;
    double cost;
    bool open;
} cb_region;

typedef struct cb_link {
    char *name; // In full, or "" if it has none.
    char *kind;
    cb_vec3 from, to;
    double cost;     // For a metre.
    uint64_t agents; // A bit for each of the scene's agents that may take it.
    uint32_t condition, source;
    bool both_ways;
} cb_link;

// A path that `citybake check` tries.
typedef struct cb_scene_route {
    char *name; // In full, or "" if it has none.
    cb_vec3 from, to;
    double max_length_m; // Zero for any.
    uint64_t agents;     // As in cb_link, or zero for the first that walks.
    uint32_t condition, source;
    uint8_t expect; // A cb_outcome.
} cb_scene_route;

// A reflection probe that a designer placed.
typedef struct cb_scene_probe {
    cb_vec3 at;
    cb_box room; // Empty if the scene gives it no size.
    uint32_t condition, source;
} cb_scene_probe;

// Where obstruction grids are baked.
typedef struct cb_swarm_area {
    cb_box bounds;
    uint32_t condition, source;
} cb_swarm_area;

typedef struct cb_scene_dock {
    char *name;
    cb_vec3 at;
    double reach_m;
} cb_scene_dock;

// Geometry that moves, and so is no part of the city.
typedef struct cb_scene_platform {
    char *name, *place;
    uint32_t document, list; // Where the loader found its objects.
    CB_ARRAY(cb_scene_dock) docks;
    struct cb_scene *scene; // Its instances, in its own frame. All else is borrowed from the city.
} cb_scene_platform;

typedef struct cb_scene_zone {
    char *name, *full_name, *place;
    uint8_t kind; // A cb_zone_kind.
    cb_vec3 point;
    double radius_m;    // Zero if it has no point.
    uint32_t condition; // Holds while it is loaded.
    cb_box bounds;      // Of its instances.
} cb_scene_zone;

// One placing of a file that belongs to the game. Files of one name have the same content.
typedef struct cb_game_file {
    char *name, *path, *place;
    uint32_t zone;    // As in cb_instance.
    cb_vec3 position; // Without one, it goes in the tile here, to the zone of this cb_zone_kind.
    uint8_t kind;
    cb_digest content;
    uint64_t size;
} cb_game_file;

// A glTF file's morph animation, to be composited and streamed.
typedef struct cb_scene_animation {
    char *name, *path, *place;
    cb_strings clips; // The file's animations that play together. None means all.
    double frame_rate, key_interval_s;
    cb_digest content; // Of the file and its buffers.
} cb_scene_animation;

typedef CB_ARRAY(cb_scene_animation) cb_scene_animations;

typedef struct cb_scene {
    cb_settings settings;
    CB_ARRAY(cb_agent) agents; // In the scene's order.
    CB_ARRAY(cb_material) materials;
    CB_ARRAY(cb_scene_texture) textures;
    CB_ARRAY(cb_state) states;
    CB_ARRAY(cb_clause) clauses;
    CB_ARRAY(cb_condition) conditions;
    CB_ARRAY(cb_scene_mesh) meshes;
    CB_ARRAY(cb_instance) instances;
    CB_ARRAY(cb_instance) backdrop; // Beyond the city: in no tile, and in none of the totals below.
    struct cb_scene *beyond;        // The backdrop as a scene of its own, with larger tiles.
    CB_ARRAY(cb_lighting) lightings;
    CB_ARRAY(uint32_t) light_states; // Sorted. For light, every other state has its first value.
    CB_ARRAY(cb_scene_probe) probes;
    CB_ARRAY(cb_swarm_area) swarm_areas;
    CB_ARRAY(cb_region) regions;
    CB_ARRAY(cb_link) links;
    CB_ARRAY(cb_scene_route) routes;
    CB_ARRAY(uint8_t *) combinations; // To be checked. Each has a value for every state.
    cb_life life;
    cb_writer bot_data;            // The content of its chunk. Empty if the scene lists no bots.
    CB_ARRAY(cb_scene_zone) zones; // In the order of their full names.
    CB_ARRAY(cb_game_file) game_files;
    cb_scene_animations vertex_animations; // In the order of their names.
    CB_ARRAY(cb_scene_platform) platforms; // In the order of their names.
    cb_box bounds;                         // Of the instances.
    uint64_t triangle_count;               // As placed, without lids or water volumes.
    cb_strings files;                      // Every file that was read, or looked for and missed.
    cb_strings warnings;
    const char *owner; // The name of the crime or vignette whose props this is, or NULL.
    struct cb_scene_sources *sources; // Where each instance was written.
} cb_scene;

typedef struct cb_scene_options {
    bool z_up;                             // For a bare mesh only.
    double scale;                          // For a bare mesh only. Zero means 1.
    int threads;                           // Zero means every core.
    const cb_light_quality *light_quality; // In place of the scene's, or NULL.
    bool without_art;                      // Leaves out the meshes' looks and the textures.
} cb_scene_options;

// Loads a scene file, or a bare mesh with the default settings, into a zeroed scene. The caller
// frees it even after a failure, when only `files` and `warnings` mean anything.
cb_status cb_scene_load(const char *path, const cb_scene_options *options, cb_scene *scene,
                        cb_error *error);
void cb_scene_free(cb_scene *scene);

// Appends words that lead a person to the object: its name or asset, its file and its place there.
void cb_scene_describe(const cb_scene *scene, uint32_t source, cb_writer *text);

// Appends a short form, which lines added above the object do not change: its full name, or that of
// the prefab use that holds it, and its asset. An object with neither name is described in full.
void cb_scene_label(const cb_scene *scene, uint32_t source, cb_writer *text);

// Appends the object's full name, or that of the prefab use that holds it. False if it has neither.
bool cb_scene_owner_name(const cb_scene *scene, uint32_t source, cb_writer *text);

// The name of the object's mesh file without its folders, or "box".
const char *cb_scene_shape_name(const cb_scene *scene, uint32_t source);

// Appends the names of the includes and prefab uses around the object, and its own, with '/'
// between them. Appends nothing, and returns false, if it has no name of its own.
bool cb_scene_full_name(const cb_scene *scene, uint32_t source, cb_writer *text);

// Appends its bytes as they are now.
cb_status cb_game_file_read(const cb_game_file *file, cb_writer *content, cb_error *error);

// `values` holds the index of each state's value. NULL stands for the defaults.
bool cb_scene_condition_holds(const cb_scene *scene, uint32_t condition, const uint8_t *values);

// Of the lightings that hold, the first of those that restrict the most states. If none does, a
// white sky with no sun.
const cb_lighting *cb_scene_lighting(const cb_scene *scene, const uint8_t *values);

// Steps the light states through their values like an odometer. False after the last setting.
bool cb_scene_next_light_setting(const cb_scene *scene, uint8_t *values);

// The instance's own `lod`, or else the one that suits its size. Never CB_LOD_BY_SIZE.
cb_lod cb_instance_lod(const cb_scene *scene, const cb_instance *instance);

// What the material gives off under that lighting, before its emission texture.
static inline void cb_material_emission(const cb_material *material, const cb_lighting *lighting,
                                        float emission[3])
{
    for (int i = 0; i < 3; i++) {
        emission[i] = material->finish.emission[i] * (material->finish.lamp ? lighting->lamps : 1);
    }
}

#endif
