// An entry of an `objects` list: its types, its keys, and its packed form.
#ifndef CB_BUILDERS_SCENE_OBJECT_H
#define CB_BUILDERS_SCENE_OBJECT_H

#include "base/maths.h"
#include "builders/scene/keys.h"

typedef enum cb_object_type {
    CB_OBJECT_BOX,
    CB_OBJECT_MESH,
    CB_OBJECT_WATER,
    CB_OBJECT_PREFAB,
    CB_OBJECT_INCLUDE,
    CB_OBJECT_REGION,
    CB_OBJECT_LINK,
    CB_OBJECT_SPAWN,
    CB_OBJECT_ROUTE,
    CB_OBJECT_PROBE,
    CB_OBJECT_SPAWN_RULE,
    CB_OBJECT_ROAD,
    CB_OBJECT_CHECKPOINT,
    CB_OBJECT_DISTRICT,
    CB_OBJECT_VOLUME,
    CB_OBJECT_SPAWN_VOLUME,
    CB_OBJECT_SWARM_AREA,
    CB_OBJECT_TYPE_COUNT
} cb_object_type;

// The rows of cb_object_keys.
typedef enum cb_object_key {
    CB_KEY_TYPE,
    CB_KEY_NAME,
    CB_KEY_PREFAB,
    CB_KEY_FILE,
    CB_KEY_POSITION,
    CB_KEY_YAW,
    CB_KEY_ROTATION,
    CB_KEY_SCALE,
    CB_KEY_SIZE,
    CB_KEY_MATERIAL,
    CB_KEY_COLOR,
    CB_KEY_AFFECTS,
    CB_KEY_SOLID,
    CB_KEY_MARKUP,
    CB_KEY_LOD,
    CB_KEY_WHEN,
    CB_KEY_ZONE,
    CB_KEY_UP,
    CB_KEY_OPEN,
    CB_KEY_FROM,
    CB_KEY_TO,
    CB_KEY_BOTH_WAYS,
    CB_KEY_KIND,
    CB_KEY_COST,
    CB_KEY_AGENTS,
    CB_KEY_WEIGHT,
    CB_KEY_EXPECT,
    CB_KEY_MAX_LENGTH,
    CB_KEY_ASSET,
    CB_KEY_ASSETS,
    CB_KEY_TAGS,
    CB_KEY_DISTRICTS,
    CB_KEY_MATERIALS,
    CB_KEY_POINTS,
    CB_KEY_SPACING,
    CB_KEY_ROOM,
    CB_KEY_CLEARANCE,
    CB_KEY_WIDTH,
    CB_KEY_WAY_OUT,
    CB_KEY_HEIGHTS,
    CB_KEY_SEED,
    CB_KEY_LANES,
    CB_KEY_LANE_WIDTH,
    CB_KEY_SPEED,
    CB_KEY_SIDEWALKS,
    CB_KEY_PARKING,
    CB_KEY_SIGNALS,
    CB_KEY_DENSITY,
    CB_OBJECT_KEY_COUNT
} cb_object_key;

typedef struct cb_object {
    uint64_t given; // A bit for each cb_object_key that it has.
    cb_vec3 position, scale, size, from, to;
    double yaw, rotation[4], cost, weight, max_length;
    double spacing, clearance[2], width[2], way_out, heights[2], density;
    double lane_width, speed, sidewalks[2], parking[2];
    float color[3];
    uint32_t room, seed;
    uint32_t name;                                             // For cb_document_text.
    uint32_t prefab, file, material, when, zone, kind, agents; // Into its document's references.
    uint32_t assets, tags, districts, materials, points; // Likewise. `asset` is a list of one.
    uint8_t type, affects, lod, z_up, expect, lanes[2];
    bool solid, markup, open, both_ways, signals;
} cb_object;

extern const char *const cb_object_type_names[CB_OBJECT_TYPE_COUNT + 1];
extern const cb_keys cb_object_keys;
extern const cb_object cb_object_defaults;

static inline uint64_t cb_key_bit(cb_object_key key)
{
    return (uint64_t)1 << key;
}

static inline bool cb_object_has(const cb_object *object, cb_object_key key)
{
    return object->given & cb_key_bit(key);
}

// The reference in `file` or `prefab`, or CB_NO_INDEX.
uint32_t cb_object_asset(const cb_object *object);

cb_status cb_object_read(const cb_json *value, cb_object *object);

// Reads what an edit sets: any keys but `type` and `name`.
cb_status cb_object_read_changes(const cb_json *value, cb_object *changes);

// Gives `object` those of the changes that its type takes, and returns the keys of the others.
uint64_t cb_object_change(cb_object *object, const cb_object *changes);

// From the object's own space to its parent's.
cb_transform cb_object_transform(const cb_object *object);

// Only the given keys are kept: about 50 bytes for a prop, in place of 360.
void cb_object_pack(const cb_object *object, cb_writer *packed);
void cb_object_unpack(const uint8_t *packed, cb_object *object);

#endif
