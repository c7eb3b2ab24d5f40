// An upright tube that morphs, and its motion worked out without the glTF. Its two halves are
// primitives, and its texture has a seam. Use these inside a scratch_test.
#ifndef CB_TESTS_RUNTIME_SCENERY_MORPH_TUBE_H
#define CB_TESTS_RUNTIME_SCENERY_MORPH_TUBE_H

#include "tests/support/bake.h"

// Three nodes show it: one that is animated and skinned, one with weights of its own, and one with
// the mesh's. There are two joints in the skin, and one more node that moves.
enum {
    TUBE_SIDES = 12,
    TUBE_RING = TUBE_SIDES + 1,
    TUBE_HALF = 3 * TUBE_RING,
    TUBE_NODE = 2 * TUBE_HALF,
    TUBE_VERTICES = 3 * TUBE_NODE,
    TUBE_JOINTS = 3,
    TUBE_FRAMES = 91
};

// The joint "jaw" turns evenly about +X by this much, and "prop" moves 3 along +Z.
#define TUBE_JAW_DEGREES 150.0

typedef struct tube_frame {
    float offsets[TUBE_VERTICES][3], positions[TUBE_VERTICES][3], normals[TUBE_VERTICES][3];
    float tangents[TUBE_VERTICES][4];
    cb_pose joints[TUBE_JOINTS];
    cb_vec3 scales[TUBE_JOINTS];
} tube_frame;

// Its animations are "talk", for the weights, and "nod".
void tube_write(const char *path, const char *interpolation);

// Builds "world" with the animation "tube". `keys` follow its name and file, as for write_scene.
void tube_bake(const char *path, const char *keys);

cb_vertex_player *tube_play(const cb_world *world);
cb_status tube_sample(cb_vertex_player *player, double time_s, tube_frame *frame, cb_error *error);

cb_vec3 tube_rest(int vertex);
cb_vec3 tube_offset(const char *interpolation, int vertex, double time_s);

#endif
