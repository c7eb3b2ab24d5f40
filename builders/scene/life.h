// What a scene says of the city's life: crimes and vignettes, roads, districts and crowds. Places
// are in the scene's coordinates, and `condition` and `source` are as in cb_instance.
#ifndef CB_BUILDERS_SCENE_LIFE_H
#define CB_BUILDERS_SCENE_LIFE_H

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

#define CB_NO_ASSET UINT32_MAX

// The loader refuses scenes beyond these, so builders may rely on them.
#define CB_MAX_LABELS 64     // Tags, and also names of districts.
#define CB_MAX_WORD_BYTES 64 // In a tag, a role, a class, a faction or the name of an asset.
#define CB_MAX_ROADS_M 1e7   // All together.
#define CB_MAX_SPAWN_ASSETS 4096
#define CB_MAX_SLOTS 64         // In one asset.
#define CB_MAX_ASSET_CUTOUTS 16 // In one asset.
#define CB_MAX_ASSET_REACH_M 64 // Of a slot or a cut-out from its asset's origin, along each axis.
#define CB_MAX_SPAWN_RULES 1024
#define CB_MAX_LANES 8            // Each way.
#define CB_MAX_POINTS 10000       // Of one road or outline.
#define CB_MAX_LIFE_ITEMS 4000000 // Spawns, volumes, roads and the like, and also their points.

struct cb_scene;

// What a material is to those who walk and drive.
typedef enum cb_paving {
    CB_PAVING_NONE,
    CB_PAVING_SIDEWALK,
    CB_PAVING_ROAD,
    CB_PAVING_CROSSING
} cb_paving;

// Bit i stands for cb_life's tags.items[i], or districts.items[i]. An edit may renumber them.
typedef struct cb_labels {
    uint64_t tags, districts;
} cb_labels;

// A part of the world: a box that may be turned, an outline from above, or all of it.
typedef struct cb_extent {
    enum { CB_EXTENT_ALL, CB_EXTENT_BOX, CB_EXTENT_OUTLINE } form;
    cb_box bounds;                     // Where it has no end, they reach the scene's limits.
    cb_transform transform;            // For a box: of the cube from -0.5 to 0.5.
    uint32_t first_point, point_count; // For an outline, which holds every height.
} cb_extent;

// Where an actor stands, in its asset's frame.
typedef struct cb_scene_slot {
    char *role, *class_name; // The class is "" if it has none.
    cb_vec3 at;
    double yaw_degrees; // At 0 it faces +Z, and at 90 +X.
    bool passer_by;     // A pedestrian may fill it.
} cb_scene_slot;

// A box that others walk around while the asset plays, in the asset's frame.
typedef struct cb_scene_cutout {
    cb_vec3 centre, size;
    double yaw_degrees;
} cb_scene_cutout;

// A crime or a vignette.
typedef struct cb_scene_asset {
    char *name, *place;
    const char *kind; // "crime" or "vignette".
    char *faction;    // Or "".
    double weight;
    double cooldown_s;      // After it ends, before it starts anywhere.
    double site_cooldown_s; // After it ends, before that site is used.
    uint32_t condition;     // Already joined with that of each cb_scene_spawn, but not of a rule.
    cb_labels needs;
    CB_ARRAY(cb_scene_slot) slots;
    CB_ARRAY(cb_scene_cutout) cutouts;
    struct cb_scene *props;  // Instances in its own frame, as a platform has. Never NULL.
    uint32_t document, list; // Where the loader found its objects.
} cb_scene_asset;

// A site that a designer placed.
typedef struct cb_scene_spawn {
    char *name;     // In full, or "" if it has none.
    char *kind;     // Its own, or else its asset's, or else "spawn".
    uint32_t asset; // Or CB_NO_ASSET: then it is one place to stand.
    cb_vec3 at;
    double yaw_degrees; // Of the asset's frame, from -180 to 180. Scale and tilt do not reach it.
    double weight;      // It multiplies the asset's.
    uint64_t tags;      // Its own, to add to those of the volumes around it.
    uint32_t condition, source;
} cb_scene_spawn;

// Asks the builder to find sites.
typedef struct cb_scene_rule {
    char *name;                // In full, and unique. With `seed`, it is what seeds the rule.
    CB_ARRAY(uint32_t) assets; // At least one, in the order of their names.
    cb_extent extent;
    cb_labels needs;
    cb_strings materials;  // Names of the ground's material, any of which will do. None means all.
    double spacing_m;      // The least distance between two of its sites.
    uint32_t room;         // People who must fit around the site. Zero asks only for the slots.
    double clearance_m[2]; // The least and the most from the site to the nearest wall or drop.
    double width_m[2];     // Likewise, from wall to wall through the site.
    double way_out_m;      // How far a walk must lead from the site.
    double heights_m[2];   // The least and the most y.
    double weight;         // It multiplies the asset's.
    uint32_t seed;
    uint32_t condition, source;
} cb_scene_rule;

enum { CB_ROAD_RIGHT, CB_ROAD_LEFT }; // Seen from above, looking from the first point to the last.

// From the centre line outward, each side has its lanes, then parking, then a sidewalk. The lanes
// on the right run from the first point to the last. Those on the left run back.
typedef struct cb_scene_road {
    char *name;                         // In full, or "".
    uint32_t first_point, point_count;  // At least two, and neighbours are apart from above.
    uint8_t lanes[2];                   // One may be zero. Both are, for a footway.
    double parking_m[2], sidewalk_m[2]; // Widths. Zero for none.
    double lane_width_m, speed_m_s;
    bool signals; // It asks for lights at its junctions.
    uint32_t condition, source;
} cb_scene_road;

// Closes or slows the lanes that pass through it, while its condition holds.
typedef struct cb_scene_checkpoint {
    char *name;       // In full, or "".
    cb_extent extent; // Never CB_EXTENT_ALL.
    double speed_m_s; // Zero closes them.
    uint32_t condition, source;
} cb_scene_checkpoint;

// A `volume` or a `district`. It gives its labels to all that lies inside.
typedef struct cb_scene_volume {
    cb_extent extent;
    cb_labels labels;
    uint32_t condition, source;
} cb_scene_volume;

typedef enum cb_crowd_kind { CB_CROWD_PEDESTRIANS, CB_CROWD_BIRDS, CB_CROWD_RATS } cb_crowd_kind;

// Where several of one kind hold, their densities add up.
typedef struct cb_scene_spawn_volume {
    cb_extent extent;
    cb_labels needs;
    double density; // For each 100 square metres of the ground that they use.
    uint8_t kind;   // A cb_crowd_kind.
    uint32_t condition, source;
} cb_scene_spawn_volume;

typedef struct cb_life {
    cb_strings tags, districts;
    CB_ARRAY(cb_vec3) points;        // Of roads and outlines.
    CB_ARRAY(cb_scene_asset) assets; // In the order of their names, which are unique.
    CB_ARRAY(cb_scene_spawn) spawns;
    CB_ARRAY(cb_scene_rule) rules; // In the order of their names.
    CB_ARRAY(cb_scene_road) roads;
    CB_ARRAY(cb_scene_checkpoint) checkpoints;
    CB_ARRAY(cb_scene_volume) volumes;
    CB_ARRAY(cb_scene_spawn_volume) spawn_volumes;
} cb_life;

// A place meets a need if it has any of its tags and lies in any of its districts. An empty set
// asks for nothing.
static inline bool cb_labels_meet(cb_labels has, cb_labels needs)
{
    return (!needs.tags || (has.tags & needs.tags)) &&
           (!needs.districts || (has.districts & needs.districts));
}

bool cb_extent_holds(const cb_life *life, const cb_extent *extent, cb_vec3 point);

// Indices of volumes. It starts zeroed, and the caller frees `items`.
typedef CB_ARRAY(uint32_t) cb_volume_list;

// Lists the volumes that may reach a box, such as a tile's, in place of what the list held. False
// if memory ran out.
bool cb_volumes_near(const cb_life *life, cb_box box, cb_volume_list *near);

// What those volumes give a point. `values` is as for cb_scene_condition_holds.
cb_labels cb_labels_at(const struct cb_scene *scene, const cb_volume_list *near, cb_vec3 point,
                       const uint8_t *values);

void cb_scene_asset_free(cb_scene_asset *asset);
void cb_life_free(cb_life *life);

#endif
