// Turning one placed object into the scene's instances, regions and links.
#ifndef CB_BUILDERS_SCENE_EMIT_H
#define CB_BUILDERS_SCENE_EMIT_H

#include "builders/scene/loader.h"

// Those that an object has, after its edits. The others are NULL.
typedef struct cb_life_references {
    const cb_reference *assets, *tags, *districts, *materials, *points;
} cb_life_references;

// An object's own keys joined with those that reach it from around. A group passes this down.
typedef struct cb_placement {
    cb_transform transform;
    uint32_t source, condition;
    uint32_t zone, own_condition;    // As in cb_instance. Its state joins `condition` last.
    uint32_t material;               // Its name, or CB_PLAIN_MATERIAL.
    const char *kind;                // The object's own, or NULL.
    uint64_t agents;                 // The object's own, as in cb_link.
    const cb_life_references *named; // The object's own.
    float color[3];
    bool has_color;
    uint8_t affects, solid, lod;
    bool is_unmarked;
} cb_placement;

// `asset` is the object's file, if it has one.
typedef cb_status cb_emitter(cb_loader *loader, const cb_object *object, const cb_reference *asset,
                             const cb_placement *placement);

// NULL for groups, which are expanded instead.
extern cb_emitter *const cb_object_emitters[CB_OBJECT_TYPE_COUNT];

// Refuses the object if either point lies past the scene's limits.
cb_status cb_check_reach(const cb_loader *loader, cb_vec3 a, cb_vec3 b, uint32_t source);

// The transform of the unit cube that has the object's `size`, and its checked bounds.
cb_status cb_place_box(const cb_loader *loader, const cb_object *object,
                       const cb_placement *placement, cb_transform *transform, cb_box *bounds);

// The full name, or "", to free(). NULL if memory ran out.
char *cb_placed_name(const cb_loader *loader, uint32_t source);

#endif
