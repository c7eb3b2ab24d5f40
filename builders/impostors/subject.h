// An impostor in the making: its source, its mesh, and where its pictures go.
#ifndef CB_BUILDERS_IMPOSTORS_SUBJECT_H
#define CB_BUILDERS_IMPOSTORS_SUBJECT_H

#include "builders/impostors/remesh.h"
#include "runtime/scenery/impostors/format.h"

// A rectangle of the atlas, in texels, with its padding. It is empty for a side that has none.
typedef struct cb_atlas_patch {
    uint32_t left, top, width, height;
} cb_atlas_patch;

typedef struct cb_subject {
    cb_building source;
    cb_remeshed mesh;
    cb_impostor_record record;
    bool faced[CB_IMPOSTOR_SIDES]; // Some triangle of the mesh shows that side.
    // For each axis, a material that is all there is to see along it, or CB_NO_MATERIAL.
    uint32_t plain[3];
    double texels_per_m; // As it would like.
    cb_atlas_patch patches[CB_IMPOSTOR_SIDES];
} cb_subject;

typedef CB_ARRAY(cb_subject) cb_subjects;

// From the source and a mesh that has triangles, fills in all but the places in the atlas.
void cb_subject_study(cb_subject *subject, const cb_unit *unit);

// Takes a direction from the scene's frame to the impostor's.
static inline cb_vec3 cb_subject_turn(const cb_subject *subject, cb_vec3 v)
{
    const double cosine = subject->record.info.cos_yaw, sine = subject->record.info.sin_yaw;
    return (cb_vec3){v.x * cosine - v.z * sine, v.y, v.x * sine + v.z * cosine};
}

// The axes of the impostor's frame that run across and down a side's picture.
static inline int cb_side_across(int side)
{
    return side / 2 == 0 ? 2 : 0;
}

static inline int cb_side_down(int side)
{
    return side / 2 == 1 ? 2 : 1;
}

// Whether art cuts the instance at the tiles' sides, and if not, the tile that holds it.
bool cb_instance_is_cut(const cb_scene *scene, const cb_instance *instance, double tile[2]);

#endif
