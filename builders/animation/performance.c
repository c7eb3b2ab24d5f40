#include "builders/animation/performance.h"

#include "base/rotation.h"

#include <string.h>

#define MAX_VALUE 1e9

const char *cb_performance_name_of(const cJSON *object)
{
    const char *name = cJSON_GetStringValue(cb_gltf_get(object, "name"));
    return name ? name : "";
}

cb_status cb_performance_values(cb_performance *self, const cJSON *reference, size_t width,
                                double **values, size_t *count)
{
    cb_gltf *gltf = &self->gltf;
    cb_gltf_accessor accessor;
    CB_TRY(cb_gltf_accessor_open(gltf, reference, width, &accessor));
    *count = accessor.count;
    *values = cb_gltf_accessor_values(&accessor);
    if (!*values) {
        return CB_FAIL_MEMORY(self->reading.error);
    }
    for (size_t i = 0; i < accessor.count * width; i++) {
        if (!(fabs((*values)[i]) <= MAX_VALUE)) {
            return CB_GLTF_REFUSE(gltf, gltf->accessors, cb_gltf_whole(reference, 0),
                                  "a number in it is NaN, or beyond 1e9");
        }
    }
    return CB_OK;
}

cb_status cb_performance_open(const char *path, const char *const *clips, size_t clip_count,
                              cb_performance *self, cb_error *error)
{
    *self = (cb_performance){.reading = {.path = path, .model = &self->model, .error = error}};
    cb_gltf *gltf = &self->gltf;
    CB_TRY(cb_gltf_open(&self->reading, gltf));
    CB_TRY(cb_gltf_digest(gltf, &self->digest));
    CB_TRY(cb_gltf_list(gltf, gltf->root, "animations", &self->animations));
    CB_TRY(cb_gltf_list(gltf, gltf->root, "skins", &self->skins));
    self->curves = cb_allocate(NULL, gltf->nodes.count, sizeof *self->curves);
    if (!self->curves) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(cb_performance_read_clips(self, clips, clip_count));
    CB_TRY(cb_performance_read_joints(self));
    return cb_performance_read_morphs(self);
}

void cb_performance_close(cb_performance *self)
{
    for (size_t i = 0; self->curves && i < self->gltf.nodes.count; i++) {
        for (int path = 0; path < CB_PATH_COUNT; path++) {
            free(self->curves[i].paths[path].times_s);
            free(self->curves[i].paths[path].values);
        }
    }
    for (size_t i = 0; i < self->targets.count; i++) {
        free(self->targets.items[i].items);
    }
    void *const arrays[] = {self->curves,           self->performers.items, self->targets.items,
                            self->weights.items,    self->parts.items,      self->vertices.items,
                            self->normals.items,    self->indices.items,    self->joints.items,
                            self->rest_poses.items, self->skin_starts,      self->animations.items,
                            self->skins.items};
    for (size_t i = 0; i < CB_COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    cb_gltf_close(&self->gltf);
    cb_model_free(&self->model);
}

void cb_performance_weigh(cb_performance *self, double time_s)
{
    for (size_t i = 0; i < self->performers.count; i++) {
        const cb_performer *performer = &self->performers.items[i];
        cb_key_curve_sample(&self->curves[performer->node].paths[CB_PATH_WEIGHTS], time_s,
                            self->weights.items + performer->first_weight);
    }
}

void cb_performance_composite(const cb_performance *self, const double *weights, double *offsets)
{
    memset(offsets, 0, 3 * sizeof *offsets * self->vertices.count);
    for (size_t t = 0; t < self->targets.count; t++) {
        const cb_morph_target *target = &self->targets.items[t];
        const double weight = weights[t];
        for (size_t i = 0; weight != 0 && i < target->count; i++) {
            const cb_morph_shift *shift = &target->items[i];
            for (size_t axis = 0; axis < 3; axis++) {
                offsets[3 * (size_t)shift->vertex + axis] += weight * shift->by[axis];
            }
        }
    }
}

void cb_performance_pose(const cb_performance *self, double time_s, int64_t *joints)
{
    for (size_t i = 0; i < self->joints.count; i++) {
        const cb_key_curve *curves = self->curves[self->joints.items[i].node].paths;
        double pose[CB_JOINT_CHANNELS], *q = pose + CB_JOINT_ROTATION;
        memcpy(pose, self->rest_poses.items + i * CB_JOINT_CHANNELS, sizeof pose);
        cb_key_curve_sample(&curves[CB_PATH_TRANSLATION], time_s, pose + CB_JOINT_POSITION);
        cb_key_curve_sample(&curves[CB_PATH_ROTATION], time_s, q);
        cb_key_curve_sample(&curves[CB_PATH_SCALE], time_s, pose + CB_JOINT_SCALE);
        const cb_quat unit = cb_quat_unit((cb_quat){q[0], q[1], q[2], q[3]});
        memcpy(q, (const double[]){unit.x, unit.y, unit.z, unit.w}, 4 * sizeof *q);
        for (size_t k = 0; k < CB_JOINT_CHANNELS; k++) {
            joints[i * CB_JOINT_CHANNELS + k] =
                llrint(CB_CLAMP(pose[k], -MAX_VALUE, MAX_VALUE) / cb_joint_step(k));
        }
    }
}
