// The joints: those of each skin in turn, and then every other node that the clips move.
#include "builders/animation/performance.h"

#include "base/rotation.h"

#include <string.h>

static void take_apart(const double matrix[16], double pose[CB_JOINT_CHANNELS])
{
    const cb_vec3 x = {matrix[0], matrix[1], matrix[2]}, y = {matrix[4], matrix[5], matrix[6]},
                  z = {matrix[8], matrix[9], matrix[10]};
    const cb_quat q = cb_quat_looking(z, y);
    const double mirror = cb_dot(x, cb_cross(y, z)) < 0 ? -1 : 1;
    const double parts[] = {matrix[12],   matrix[13],  matrix[14], q.x,
                            q.y,          q.z,         q.w,        mirror * cb_length(x),
                            cb_length(y), cb_length(z)};
    memcpy(pose, parts, sizeof parts);
}

static bool read_rest_pose(const cJSON *node, double pose[CB_JOINT_CHANNELS])
{
    double matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    bool sound = cb_gltf_numbers(cb_gltf_get(node, "matrix"), matrix, 16);
    take_apart(matrix, pose);
    sound = sound &&
            cb_gltf_numbers(cb_gltf_get(node, "translation"), pose + CB_JOINT_POSITION, 3) &&
            cb_gltf_numbers(cb_gltf_get(node, "rotation"), pose + CB_JOINT_ROTATION, 4) &&
            cb_gltf_numbers(cb_gltf_get(node, "scale"), pose + CB_JOINT_SCALE, 3);
    for (int i = 0; i < CB_JOINT_CHANNELS; i++) {
        sound = sound && fabs(pose[i]) <= 1e9;
    }
    return sound;
}

static cb_status add_joint(cb_performance *self, size_t index)
{
    cb_gltf *gltf = &self->gltf;
    const cJSON *node = gltf->nodes.items[index];
    if (self->joints.count == CB_ANIMATION_MAX_JOINTS) {
        return CB_REFUSE(&self->reading, "it has more than the limit of %d joints; split the file",
                         CB_ANIMATION_MAX_JOINTS);
    }
    const cb_animated_joint joint = {cb_performance_name_of(node), (uint32_t)index};
    if (!CB_PUSH(self->joints, joint) ||
        !CB_RESERVE(self->rest_poses, self->rest_poses.count + CB_JOINT_CHANNELS)) {
        return CB_FAIL_MEMORY(self->reading.error);
    }
    double *pose = self->rest_poses.items + self->rest_poses.count;
    self->rest_poses.count += CB_JOINT_CHANNELS;
    self->curves[index].is_joint = true;
    return read_rest_pose(node, pose) ? CB_OK
                                      : CB_GLTF_REFUSE(gltf, gltf->nodes, index,
                                                       "its transform is malformed or not finite");
}

cb_status cb_performance_read_joints(cb_performance *self)
{
    cb_gltf *gltf = &self->gltf;
    self->skin_starts = cb_allocate(NULL, self->skins.count + 1, sizeof *self->skin_starts);
    if (!self->skin_starts) {
        return CB_FAIL_MEMORY(self->reading.error);
    }
    for (size_t skin = 0; skin < self->skins.count; skin++) {
        const cJSON *joints = cb_gltf_get(self->skins.items[skin], "joints");
        for (const cJSON *joint = joints ? joints->child : NULL; joint; joint = joint->next) {
            size_t node;
            CB_TRY(cb_gltf_follow(gltf, &gltf->nodes, joint, &node));
            CB_TRY(add_joint(self, node));
        }
        self->skin_starts[skin + 1] = (uint32_t)self->joints.count;
    }
    for (size_t node = 0; node < gltf->nodes.count; node++) {
        const cb_key_curve *paths = self->curves[node].paths;
        const bool moves = paths[CB_PATH_TRANSLATION].key_count > 0 ||
                           paths[CB_PATH_ROTATION].key_count > 0 ||
                           paths[CB_PATH_SCALE].key_count > 0;
        CB_TRY(moves && !self->curves[node].is_joint ? add_joint(self, node) : CB_OK);
    }
    return CB_OK;
}
