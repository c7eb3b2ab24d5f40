// The file's animations, as curves on its nodes.
#include "builders/animation/performance.h"

#include <stdio.h>
#include <string.h>

static const char *const path_names[] = {"translation", "rotation", "scale", "weights"};
static const char *const interpolation_names[] = {"LINEAR", "STEP", "CUBICSPLINE"};

typedef struct clip_name {
    char index[24];
} clip_name;

// One without a name goes by its index.
static const char *name_of(const cb_performance *self, size_t clip, clip_name *room)
{
    snprintf(room->index, sizeof room->index, "%zu", clip);
    const char *name = cb_performance_name_of(self->animations.items[clip]);
    return *name ? name : room->index;
}

// `count` if it is none of them.
static size_t find_word(const char *word, const char *const *words, size_t count)
{
    size_t i = 0;
    while (i < count && !(word && strcmp(word, words[i]) == 0)) {
        i++;
    }
    return i;
}

static cb_status read_curve(cb_performance *self, size_t clip, const cJSON *sampler,
                            cb_node_path path, cb_key_curve *curve)
{
    const cJSON *mode = cb_gltf_get(sampler, "interpolation");
    const size_t kind = mode ? find_word(cJSON_GetStringValue(mode), interpolation_names, 3) : 0;
    if (kind == 3) {
        return CB_GLTF_REFUSE(&self->gltf, self->animations, clip,
                              "an interpolation is not STEP, LINEAR or CUBICSPLINE");
    }
    const size_t width = path == CB_PATH_WEIGHTS ? 1 : path == CB_PATH_ROTATION ? 4 : 3;
    size_t count;
    CB_TRY(cb_performance_values(self, cb_gltf_get(sampler, "input"), 1, &curve->times_s,
                                 &curve->key_count));
    CB_TRY(
        cb_performance_values(self, cb_gltf_get(sampler, "output"), width, &curve->values, &count));
    const size_t needed = curve->key_count * (kind == CB_KEYS_CUBIC ? 3 : 1);
    if (needed == 0 || (path == CB_PATH_WEIGHTS ? count % needed != 0 : count != needed)) {
        return CB_GLTF_REFUSE(&self->gltf, self->animations, clip,
                              "a sampler's values do not match its times in number");
    }
    for (size_t i = 1; i < curve->key_count; i++) {
        if (curve->times_s[i] < curve->times_s[i - 1]) {
            return CB_GLTF_REFUSE(&self->gltf, self->animations, clip,
                                  "a sampler's times go backwards");
        }
    }
    curve->interpolation = (cb_interpolation)kind;
    curve->is_rotation = path == CB_PATH_ROTATION;
    curve->width = count / needed * width;
    self->duration_s = fmax(self->duration_s, curve->times_s[curve->key_count - 1]);
    return CB_OK;
}

// What moves no node is passed over, unless it does so in a way that would be lost.
static cb_status check_pointer(cb_performance *self, size_t clip, const cJSON *target)
{
    const char *pointer = cJSON_GetStringValue(
        cb_gltf_get(cb_gltf_extension(target, "KHR_animation_pointer"), "pointer"));
    return pointer && (strncmp(pointer, "/nodes/", 7) == 0 || strncmp(pointer, "/meshes/", 8) == 0)
               ? CB_REFUSE(&self->reading,
                           "animations[%zu]: it moves %.80s by KHR_animation_pointer; export it "
                           "without that extension",
                           clip, pointer)
               : CB_OK;
}

static cb_status read_channel(cb_performance *self, size_t clip, const cb_gltf_table *samplers,
                              const cJSON *channel)
{
    cb_gltf *gltf = &self->gltf;
    const cJSON *target = cb_gltf_get(channel, "target");
    const size_t path =
        find_word(cJSON_GetStringValue(cb_gltf_get(target, "path")), path_names, CB_PATH_COUNT);
    if (path == CB_PATH_COUNT || !cb_gltf_get(target, "node")) {
        return check_pointer(self, clip, target);
    }
    size_t node, sampler;
    CB_TRY(cb_gltf_follow(gltf, &gltf->nodes, cb_gltf_get(target, "node"), &node));
    CB_TRY(cb_gltf_follow(gltf, samplers, cb_gltf_get(channel, "sampler"), &sampler));
    cb_node_curves *curves = &self->curves[node];
    if (curves->paths[path].times_s) {
        clip_name first = {""}, second = {""};
        return CB_REFUSE(&self->reading,
                         "the animations \"%.80s\" and \"%.80s\" both set the %s of nodes[%zu]; "
                         "choose among them with \"clips\"",
                         name_of(self, curves->clips[path], &first), name_of(self, clip, &second),
                         path_names[path], node);
    }
    curves->clips[path] = clip;
    return read_curve(self, clip, samplers->items[sampler], (cb_node_path)path,
                      &curves->paths[path]);
}

static cb_status read_clip(cb_performance *self, size_t clip)
{
    const cJSON *animation = self->animations.items[clip];
    const cJSON *channels = cb_gltf_get(animation, "channels");
    cb_gltf_table samplers = {0};
    cb_status status = cb_gltf_list(&self->gltf, animation, "samplers", &samplers);
    for (const cJSON *channel = channels ? channels->child : NULL; status == CB_OK && channel;
         channel = channel->next) {
        status = read_channel(self, clip, &samplers, channel);
    }
    free(samplers.items);
    return status;
}

static cb_status require_clip(cb_performance *self, const char *wanted)
{
    cb_writer known = {0};
    bool found = false;
    for (size_t clip = 0; !found && clip < self->animations.count; clip++) {
        clip_name room = {""};
        const char *name = name_of(self, clip, &room);
        found = strcmp(name, wanted) == 0;
        cb_writer_format(&known, "%s\"%.80s\"", clip > 0 ? ", " : "", name);
    }
    const cb_status status =
        found ? CB_OK
              : CB_REFUSE(&self->reading, "it has no animation \"%.80s\"; choose from %.500s",
                          wanted, known.data ? (const char *)known.data : "");
    cb_writer_free(&known);
    return status;
}

cb_status cb_performance_read_clips(cb_performance *self, const char *const *clips, size_t count)
{
    if (self->animations.count == 0) {
        return CB_REFUSE(&self->reading, "it has no animations; export it with them");
    }
    for (size_t i = 0; i < count; i++) {
        CB_TRY(require_clip(self, clips[i]));
    }
    for (size_t clip = 0; clip < self->animations.count; clip++) {
        clip_name room = {""};
        if (count == 0 || find_word(name_of(self, clip, &room), clips, count) < count) {
            CB_TRY(read_clip(self, clip));
        }
    }
    return CB_OK;
}
