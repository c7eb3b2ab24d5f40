// A ray-traced picture of a world, in perspective.
#ifndef CB_INSPECT_CAMERA_CAMERA_H
#define CB_INSPECT_CAMERA_CAMERA_H

#include "citybake/world.h"

typedef enum cb_camera_subject {
    CB_SUBJECT_ART,
    CB_SUBJECT_IMPOSTORS, // And hibernates.
    CB_SUBJECT_BOTH,      // As a game draws: the resident art, and impostors beyond it.
    CB_SUBJECT_LIGHT      // The art in white, lit by the grid alone.
} cb_camera_subject;

typedef struct cb_camera_def {
    cb_vec3 eye, target; // They differ. +Y is up, or -Z for a camera that looks straight down.
    double fov_degrees;  // From side to side.
    int width, height, samples;
    double exposure; // In stops, above that which suits the sky.
    cb_camera_subject subject;
    bool is_partial; // Only the zones near the eye were loaded.
} cb_camera_def;

typedef struct cb_camera_report {
    uint64_t instances, impostors, hibernates; // On the stage, in view or not.
    double coverage;                           // The share of the picture that is not sky.
    bool has_light;                            // Otherwise a plain day stood in.
} cb_camera_report;

// Writes a PNG of what is resident. Its bytes are the same at any number of threads.
//   CB_NOT_FOUND  Nothing of the subject is resident.
cb_status cb_camera_render(const cb_world *world, const cb_camera_def *def, const char *path,
                           cb_camera_report *report, cb_error *error);

#endif
