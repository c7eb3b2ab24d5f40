#include "inspect/triangle_story.h"

#include "base/rotation.h"
#include "builders/animation/performance.h"

#include <string.h>

static const cb_animated_part *part_of(const cb_animation_head *head, uint32_t triangle)
{
    const cb_animated_part *part = head->parts;
    while (triangle >= part->shown.first_triangle + part->shown.triangle_count) {
        part++;
    }
    return part;
}

static void tell_neighbours(const cb_animation_head *head, cb_corner_story *corner)
{
    const cb_rest_vertex *own = &head->vertices[corner->vertex];
    corner->slot = own->slot;
    for (uint32_t i = 0; i < head->vertex_count; i++) {
        const cb_rest_vertex *other = &head->vertices[i];
        for (size_t axis = 0; axis < 3; axis++) {
            if (other != own &&
                other->slot == own->slot - head->leads[axis * head->vertex_count + own->slot]) {
                corner->leads[axis] = (int32_t)i;
            }
        }
        corner->normal_twins += other != own && other->normal_twin == own->normal_twin;
        corner->tangent_twins += other != own && other->tangent_twin == own->tangent_twin;
    }
}

// The stream has just read the frame, so its bytes are at hand.
static void tell_codes(const cb_vertex_stream *stream, const cb_animated_part *part,
                       cb_corner_story *corner)
{
    const cb_animation_head *head = &stream->head;
    const bool is_key = stream->newer.number % head->key_interval == 0;
    for (int axis = 0; axis < 3; axis++) {
        const size_t at = (size_t)axis * head->vertex_count + corner->slot;
        corner->steps[axis] = cb_steps_of_code(part, axis, stream->newer.coded.codes[at]);
        corner->before[axis] =
            is_key ? 0 : cb_steps_of_code(part, axis, stream->older.coded.codes[at]);
        corner->delta[axis] = corner->steps[axis] - corner->before[axis];
        corner->bytes[axis] = cb_frame_planes_at(head, axis) + corner->slot / 8;
        int32_t folded = 0;
        for (size_t plane = 0; plane < CB_OFFSET_BITS; plane++) {
            const uint8_t byte =
                stream->plain[corner->bytes[axis] + plane * cb_frame_plane_size(head)];
            folded |= (byte >> corner->slot % 8 & 1) << plane;
        }
        corner->stored[axis] = folded % 2 ? -(folded + 1) / 2 : folded / 2;
    }
}

static void tell_corners(cb_triangle_story *story, const cb_vertex_frame *frame)
{
    const cb_animation_head *head = &story->stream->head;
    const cb_animated_part *part = part_of(head, story->triangle);
    cb_corner_story *corners = story->corners;
    for (size_t k = 0; k < 3; k++) {
        const size_t vertex = head->indices[3 * (size_t)story->triangle + k];
        corners[k] = (cb_corner_story){.vertex = (uint32_t)vertex,
                                       .leads = {-1, -1, -1},
                                       .rest = cb_vec3_of_floats(head->vertices[vertex].position),
                                       .offset = cb_vec3_of_floats(frame->offsets + 3 * vertex),
                                       .position = cb_vec3_of_floats(frame->positions + 3 * vertex),
                                       .normal = cb_vec3_of_floats(frame->normals + 3 * vertex)};
        memcpy(corners[k].tangent, frame->tangents + 4 * vertex, sizeof corners[k].tangent);
        tell_neighbours(head, &corners[k]);
        tell_codes(story->stream, part, &corners[k]);
    }
    const cb_vec3 normal =
        cb_triangle_normal(corners[0].position, corners[1].position, corners[2].position);
    story->part = &part->shown;
    story->record = story->stream->newer.record;
    story->normal = cb_unit_or(normal, (cb_vec3){0});
    story->area = cb_length(normal) / 2;
}

cb_status cb_triangle_story_tell(cb_vertex_player *player, uint32_t frame, uint32_t triangle,
                                 cb_triangle_story *story, cb_error *error)
{
    const cb_animation_head *head = &player->stream.head;
    const size_t count = head->vertex_count;
    *story = (cb_triangle_story){.frame = frame,
                                 .triangle = triangle,
                                 .key_frame = frame - frame % head->key_interval,
                                 .stream = &player->stream};
    float *room = cb_allocate(NULL, count, (3 + 3 + 3 + 4) * sizeof *room);
    if (!room) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_vertex_frame arrays = {.struct_size = sizeof arrays,
                                    .vertex_capacity = head->vertex_count,
                                    .offsets = room,
                                    .positions = room + 3 * count,
                                    .normals = room + 6 * count,
                                    .tangents = room + 9 * count};
    cb_status status = cb_vertex_stream_reach(&player->stream, frame, error);
    if (status == CB_OK) {
        status = cb_vertex_player_sample(player, frame / head->frame_rate, &arrays, error);
    }
    if (status == CB_OK) {
        tell_corners(story, &arrays);
    }
    free(room);
    return status;
}

static int compare_with_shift(const void *vertex, const void *shift)
{
    return CB_COMPARE(*(const uint32_t *)vertex, ((const cb_morph_shift *)shift)->vertex);
}

// Exporters agree on `extras.targetNames`, though glTF does not define it.
static bool add_terms(const cb_performance *source, const cb_performer *performer,
                      cb_corner_story *corner)
{
    const cJSON *extras = cb_gltf_get(source->gltf.meshes.items[performer->mesh], "extras");
    const cJSON *names = cb_gltf_get(extras, "targetNames"), *name = names ? names->child : NULL;
    for (uint32_t i = 0; i < performer->target_count; i++, name = name ? name->next : NULL) {
        const cb_morph_target *target = &source->targets.items[performer->first_weight + i];
        const cb_morph_shift *shift = target->count > 0
                                          ? bsearch(&corner->vertex, target->items, target->count,
                                                    sizeof *shift, compare_with_shift)
                                          : NULL;
        const double weight = source->weights.items[performer->first_weight + i];
        if (!shift || weight == 0) {
            continue;
        }
        if (!CB_RESERVE(corner->terms, corner->terms.count + 1)) {
            return false;
        }
        const char *text = cJSON_GetStringValue(name);
        const cb_morph_term term = {i, text ? cb_format("%s", text) : NULL, weight,
                                    cb_vec3_of_floats(shift->by)};
        corner->terms.items[corner->terms.count++] = term;
        corner->exact = cb_add(corner->exact, cb_scale(term.shift, weight));
    }
    return true;
}

static cb_status tell_source(cb_triangle_story *story, cb_performance *source, cb_error *error)
{
    const cb_animation_head *head = &story->stream->head;
    if (!cb_digest_equal(source->digest, head->source)) {
        return CB_REFUSE(&source->reading,
                         "this is not the file that the animation was built from, "
                         "or it has changed; name that one, or build again");
    }
    cb_performance_weigh(source, story->frame / head->frame_rate);
    for (size_t i = 0; i < source->performers.count; i++) {
        const cb_performer *performer = &source->performers.items[i];
        for (int k = 0; performer->node == story->part->node && k < 3; k++) {
            if (!add_terms(source, performer, &story->corners[k])) {
                return CB_FAIL_MEMORY(error);
            }
        }
    }
    story->has_source = true;
    return CB_OK;
}

cb_status cb_triangle_story_add_source(cb_triangle_story *story, const char *path, cb_error *error)
{
    const cb_animation_head *head = &story->stream->head;
    cb_performance source;
    cb_status status = cb_performance_open(path, head->clips, head->clip_count, &source, error);
    status = status == CB_OK ? tell_source(story, &source, error) : status;
    cb_performance_close(&source);
    return status;
}

void cb_triangle_story_free(cb_triangle_story *story)
{
    for (int k = 0; k < 3; k++) {
        for (size_t i = 0; i < story->corners[k].terms.count; i++) {
            free(story->corners[k].terms.items[i].name);
        }
        free(story->corners[k].terms.items);
    }
}
