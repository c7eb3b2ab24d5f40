#include "runtime/scenery/animation/player.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/rotation.h"
#include "base/status.h"
#include "runtime/scenery/animation/shading.h"
#include "runtime/world.h"

// A time this share of a frame from one is that frame's, so that N / frame_rate gives frame N.
#define ON_FRAME 1e-6

typedef struct blend {
    const cb_coded_frame *from, *to;
    double share;
} blend;

cb_status cb_vertex_player_create(const cb_world *world, const cb_vertex_player_def *def,
                                  cb_vertex_player **player, cb_error *error)
{
    cb_vertex_player_def own;
    if (player) {
        *player = NULL;
    }
    CB_TRY(cb_def_read(&own, sizeof own, def, "cb_vertex_player_def", error));
    if (!world || !player || !own.name) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_vertex_player_create needs a world, a name and a place for the player");
    }
    const cb_store *store = cb_world_store(world);
    cb_vertex_player *made = cb_allocate(&store->allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_status status = cb_vertex_stream_open(store, own.name, &made->stream, error);
    if (status != CB_OK) {
        cb_vertex_player_destroy(made);
        return status;
    }
    *player = made;
    return CB_OK;
}

void cb_vertex_player_destroy(cb_vertex_player *player)
{
    if (player) {
        const cb_allocator allocator = player->stream.allocator;
        cb_vertex_stream_close(&player->stream);
        cb_release(&allocator, player);
    }
}

cb_status cb_vertex_player_get_info(const cb_vertex_player *player, cb_vertex_player_info *info)
{
    if (!player) {
        return CB_ERR_ARGUMENT;
    }
    const cb_animation_head *head = &player->stream.head;
    const cb_vertex_player_info own = {.frame_count = head->frame_count,
                                       .frame_rate = head->frame_rate,
                                       .part_count = head->part_count,
                                       .joint_count = head->joint_count,
                                       .vertex_count = head->vertex_count,
                                       .triangle_count = head->triangle_count,
                                       .indices = head->indices,
                                       .memory_bytes =
                                           sizeof *player + player->stream.memory_bytes};
    return cb_def_write(info, &own, sizeof own);
}

cb_status cb_vertex_player_get_part(const cb_vertex_player *player, uint32_t index,
                                    cb_vertex_part *part)
{
    return player && index < player->stream.head.part_count
               ? cb_def_write(part, &player->stream.head.parts[index].shown, sizeof *part)
               : CB_ERR_ARGUMENT;
}

const char *cb_vertex_player_joint_name(const cb_vertex_player *player, uint32_t index)
{
    return player && index < player->stream.head.joint_count
               ? player->stream.head.joints[index].name
               : NULL;
}

static cb_status find_frames(cb_vertex_stream *stream, double time_s, blend *found, cb_error *error)
{
    const double at = CB_CLAMP(time_s * stream->head.frame_rate, 0, stream->head.frame_count - 1);
    const uint32_t number = (uint32_t)(at + ON_FRAME);
    const double share = at - number > ON_FRAME ? at - number : 0;
    if (stream->older.number != number || stream->newer.number != number + 1) {
        CB_TRY(cb_vertex_stream_reach(stream, number, error));
        CB_TRY(share > 0 ? cb_vertex_stream_reach(stream, number + 1, error) : CB_OK);
    }
    const cb_held_frame *from = stream->newer.number == number ? &stream->newer : &stream->older;
    *found = (blend){&from->coded, share > 0 ? &stream->newer.coded : &from->coded, share};
    return CB_OK;
}

static cb_vec3 vector_of(const int64_t *joint, size_t first)
{
    const int64_t *v = joint + first;
    return cb_scale((cb_vec3){(double)v[0], (double)v[1], (double)v[2]}, cb_joint_step(first));
}

static cb_pose pose_of(const int64_t *joint)
{
    const cb_vec3 axis = vector_of(joint, CB_JOINT_ROTATION);
    const double w = (double)joint[CB_JOINT_ROTATION + 3] * cb_joint_step(CB_JOINT_ROTATION);
    return cb_pose_at(vector_of(joint, CB_JOINT_POSITION), (cb_quat){axis.x, axis.y, axis.z, w});
}

static void fill_joints(const cb_animation_head *head, const blend *b, const cb_vertex_frame *frame)
{
    for (size_t i = 0; i < head->joint_count; i++) {
        const int64_t *from = b->from->joints + i * CB_JOINT_CHANNELS;
        const int64_t *to = b->to->joints + i * CB_JOINT_CHANNELS;
        if (frame->joints) {
            const cb_pose ends[] = {pose_of(from), pose_of(to)};
            frame->joints[i] = cb_pose_blend(&ends[0], &ends[1], b->share);
        }
        if (frame->joint_scales) {
            frame->joint_scales[i] =
                cb_lerp(vector_of(from, CB_JOINT_SCALE), vector_of(to, CB_JOINT_SCALE), b->share);
        }
    }
}

static void fill_part(const cb_animation_head *head, const cb_animated_part *part, const blend *b,
                      const cb_vertex_frame *frame)
{
    const size_t first = part->shown.first_vertex;
    const float share = (float)b->share;
    for (size_t i = first; i < first + part->shown.vertex_count; i++) {
        const cb_rest_vertex *vertex = &head->vertices[i];
        for (int axis = 0; axis < 3; axis++) {
            const size_t at = (size_t)axis * head->vertex_count + vertex->slot;
            const int32_t from = cb_steps_of_code(part, axis, b->from->codes[at]);
            const int32_t to = cb_steps_of_code(part, axis, b->to->codes[at]);
            const float offset = ((float)from + (float)(to - from) * share) * part->shown.step;
            if (frame->offsets) {
                frame->offsets[3 * i + (size_t)axis] = offset;
            }
            if (frame->positions) {
                frame->positions[3 * i + (size_t)axis] = vertex->position[axis] + offset;
            }
        }
    }
}

static cb_status check_frame(const cb_animation_head *head, const cb_vertex_frame *frame,
                             cb_error *error)
{
    if ((frame->tangents && !frame->normals) || (frame->normals && !frame->positions)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_vertex_frame: tangents need normals, and normals need positions");
    }
    if (((frame->offsets || frame->positions) && frame->vertex_capacity < head->vertex_count) ||
        ((frame->joints || frame->joint_scales) && frame->joint_capacity < head->joint_count)) {
        return CB_FAIL(error, CB_ERR_NO_ROOM,
                       "cb_vertex_frame: it needs room for %u vertices and %u joints",
                       head->vertex_count, head->joint_count);
    }
    return CB_OK;
}

cb_status cb_vertex_player_sample(cb_vertex_player *player, double time_s,
                                  const cb_vertex_frame *frame, cb_error *error)
{
    if (!player || !frame || isnan(time_s)) {
        return CB_FAIL(
            error, CB_ERR_ARGUMENT,
            "cb_vertex_player_sample needs a player, a frame and a time that is not NaN");
    }
    const cb_animation_head *head = &player->stream.head;
    cb_vertex_frame own;
    blend b;
    CB_TRY(cb_def_read(&own, sizeof own, frame, "cb_vertex_frame", error));
    CB_TRY(check_frame(head, &own, error));
    CB_TRY(find_frames(&player->stream, time_s, &b, error));
    fill_joints(head, &b, &own);
    for (uint32_t i = 0; (own.offsets || own.positions) && i < head->part_count; i++) {
        fill_part(head, &head->parts[i], &b, &own);
    }
    if (own.normals) {
        cb_recompute_normals(head, own.positions, own.normals);
    }
    if (own.tangents) {
        cb_recompute_tangents(head, own.positions, own.normals, own.tangents);
    }
    return CB_OK;
}
