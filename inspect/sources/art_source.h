// A world's art, decoded through the public calls as a renderer would.
#ifndef CB_INSPECT_SOURCES_ART_SOURCE_H
#define CB_INSPECT_SOURCES_ART_SOURCE_H

#include "base/maths.h"
#include "citybake/art.h"

typedef struct cb_drawing {
    const cb_world *world;
    uint32_t zone, batch;
    cb_art_batch info;
    cb_art_vertex *vertices;
    void *indices;
    cb_art_instance *instances;
} cb_drawing;

// The drawing lasts until the call returns. Any status but CB_OK ends the visit.
typedef cb_status cb_drawing_visitor(void *user, const cb_drawing *drawing, cb_error *error);

// Decodes each batch of a zone, if it is resident. Without a visitor, that checks them.
cb_status cb_art_visit_zone(const cb_world *world, uint32_t zone, cb_drawing_visitor *visitor,
                            void *user, cb_error *error);
cb_status cb_art_visit_batch(const cb_world *world, uint32_t zone, uint32_t batch,
                             cb_drawing_visitor *visitor, void *user, cb_error *error);

// Seen from above.
static inline bool cb_box_reaches(cb_box box, cb_box area)
{
    return box.min.x < area.max.x && box.max.x > area.min.x && box.min.z < area.max.z &&
           box.max.z > area.min.z;
}

// Whether the zone is of a kind that holds art, and exists in the world's state.
bool cb_zone_shows_art(const cb_world *world, uint32_t zone);

// A level that the mesh lacks means its last.
cb_art_part cb_drawing_part(const cb_drawing *drawing, uint32_t level, uint32_t part);
uint32_t cb_drawing_index(const cb_drawing *drawing, uint32_t place);
cb_vec3 cb_drawing_position(const cb_drawing *drawing, uint32_t vertex); // In the mesh's space.
float cb_drawing_uv(const cb_drawing *drawing, uint32_t vertex, int axis);
cb_transform cb_drawing_transform(const cb_drawing *drawing, uint32_t instance); // To the scene's.

typedef struct cb_art_totals {
    uint64_t zones, batches, instances;
    uint64_t triangles, coarsest_triangles; // As placed.
    uint64_t shared_meshes, textures;       // Each counted once.
} cb_art_totals;

// For the world's state. It loads one zone at a time.
cb_status cb_art_measure(cb_world *world, cb_art_totals *totals, cb_error *error);

#endif
