// What a glTF file performs: meshes with morph targets, joints, and the curves that move them.
#ifndef CB_BUILDERS_ANIMATION_PERFORMANCE_H
#define CB_BUILDERS_ANIMATION_PERFORMANCE_H

#include "builders/animation/curve.h"
#include "builders/mesh/gltf.h"
#include "runtime/scenery/animation/frame.h"

typedef struct cb_morph_shift {
    uint32_t vertex; // Among all the performance's.
    float by[3];
} cb_morph_shift;

// Only the vertices that it moves, in order.
typedef CB_ARRAY(cb_morph_shift) cb_morph_target;

// A node whose mesh has morph targets. Its primitives are parts.
typedef struct cb_performer {
    uint32_t node, mesh;
    uint32_t first_vertex, vertex_count;
    uint32_t first_weight, target_count; // Among the performance's weights and targets.
} cb_performer;

typedef enum cb_node_path {
    CB_PATH_TRANSLATION,
    CB_PATH_ROTATION,
    CB_PATH_SCALE,
    CB_PATH_WEIGHTS,
    CB_PATH_COUNT
} cb_node_path;

typedef struct cb_node_curves {
    cb_key_curve paths[CB_PATH_COUNT]; // Without keys where nothing animates it.
    size_t clips[CB_PATH_COUNT];       // The animations that they came from.
    bool is_joint;
} cb_node_curves;

typedef struct cb_performance {
    cb_model model;
    cb_model_reading reading;
    cb_gltf gltf;
    cb_gltf_table animations, skins;
    cb_digest digest;
    double duration_s;
    cb_node_curves *curves; // For each node.

    CB_ARRAY(cb_performer) performers;
    CB_ARRAY(cb_morph_target) targets;
    CB_ARRAY(double) weights; // For each target: its default, until cb_performance_weigh.
    CB_ARRAY(cb_animated_part) parts;
    CB_ARRAY(cb_rest_vertex) vertices;
    CB_ARRAY(cb_vec3) normals; // The file's, for each vertex, or zero.
    CB_ARRAY(uint32_t) indices;

    CB_ARRAY(cb_animated_joint) joints;
    CB_ARRAY(double) rest_poses; // CB_JOINT_CHANNELS for each.
    uint32_t *skin_starts;       // The first joint of each skin, and the end of the last.
} cb_performance;

// No clips means all of them. The performance must not move, and the caller closes it, even after
// a failure.
cb_status cb_performance_open(const char *path, const char *const *clips, size_t clip_count,
                              cb_performance *self, cb_error *error);
void cb_performance_close(cb_performance *self);

// Sets the weights to those of a moment.
void cb_performance_weigh(cb_performance *self, double time_s);

// Sums the targets by any weights, into three numbers for each vertex.
void cb_performance_composite(const cb_performance *self, const double *weights, double *offsets);

// Fills CB_JOINT_CHANNELS for each joint, in their steps.
void cb_performance_pose(const cb_performance *self, double time_s, int64_t *joints);

// An object's name, or "".
const char *cb_performance_name_of(const cJSON *object);

// The steps of cb_performance_open, in order: clips.c, joints.c and morphs.c.
cb_status cb_performance_read_clips(cb_performance *self, const char *const *clips, size_t count);
cb_status cb_performance_read_joints(cb_performance *self);
cb_status cb_performance_read_morphs(cb_performance *self);

// An accessor's numbers, which are within 1e9 of zero. The caller frees them, even after a failure.
cb_status cb_performance_values(cb_performance *self, const cJSON *reference, size_t width,
                                double **values, size_t *count);

#endif
