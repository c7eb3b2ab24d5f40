#include "builders/walks/zoning.h"

#include "base/status.h"

#include <string.h>

enum { STRETCH, VOLUME, SPAWN_VOLUME };

_Static_assert((int)CB_CROWD_PEDESTRIANS == CB_WALK_PEOPLE &&
                   (int)CB_CROWD_BIRDS == CB_WALK_BIRDS && (int)CB_CROWD_RATS == CB_WALK_RATS,
               "a scene's kinds are stored as they are");

#define LEVEL_M 2.0       // Ground farther above or below a road is no part of it.
#define RUN_ON_M 32.0     // How far past a road's end its sidewalks may cross another road.
#define PARALLEL_COS 0.87 // Roads that meet at less than 30 degrees have no crossing.

static bool mark_stretch(const cb_life *life, const cb_scene_road *road, uint32_t index,
                         cb_markers *markers)
{
    const cb_vec3 *ends = &life->points.items[road->first_point + index];
    double kerb_m[2], reach_m = RUN_ON_M;
    for (int side = 0; side < 2; side++) {
        kerb_m[side] = road->lanes[side] * road->lane_width_m + road->parking_m[side];
        reach_m = CB_MAX(reach_m, RUN_ON_M + kerb_m[side] + road->sidewalk_m[side]);
    }
    const cb_box line = cb_box_include((cb_box){ends[0], ends[0]}, ends[1]);
    const cb_vec3 margin = {reach_m, LEVEL_M, reach_m};
    cb_writer *content =
        cb_markers_add(markers, (cb_box){cb_sub(line.min, margin), cb_add(line.max, margin)},
                       road->condition, road->source);
    if (content) {
        cb_writer_u8(content, STRETCH);
        cb_writer_vec3(content, ends[0]);
        cb_writer_vec3(content, ends[1]);
        for (int side = 0; side < 2; side++) {
            cb_writer_f64(content, kerb_m[side]);
            cb_writer_f64(content, kerb_m[side] + road->sidewalk_m[side]);
        }
        cb_writer_u8(content, index == 0);
        cb_writer_u8(content, index + 2 == road->point_count);
    }
    return content != NULL;
}

static cb_writer *mark_volume(const cb_life *life, const cb_scene_volume *volume, uint8_t type,
                              cb_markers *markers)
{
    const cb_extent *extent = &volume->extent;
    cb_writer *content = cb_markers_add(markers, extent->bounds, volume->condition, volume->source);
    if (!content) {
        return NULL;
    }
    cb_writer_u8(content, type);
    cb_writer_u64(content, volume->labels.tags);
    cb_writer_u64(content, volume->labels.districts);
    cb_writer_u8(content, (uint8_t)extent->form);
    cb_writer_vec3(content, extent->bounds.min);
    cb_writer_vec3(content, extent->bounds.max);
    if (extent->form == CB_EXTENT_BOX) {
        cb_writer_vec3(content, extent->transform.x);
        cb_writer_vec3(content, extent->transform.y);
        cb_writer_vec3(content, extent->transform.z);
        cb_writer_vec3(content, extent->transform.origin);
    } else if (extent->form == CB_EXTENT_OUTLINE) {
        cb_writer_u32(content, extent->point_count);
        for (uint32_t i = 0; i < extent->point_count; i++) {
            cb_writer_vec3(content, life->points.items[extent->first_point + i]);
        }
    }
    return content;
}

// Its condition is in its content, so that it makes no variants.
static bool mark_crowd(const cb_scene *scene, const cb_scene_spawn_volume *spawn,
                       cb_markers *markers)
{
    const cb_scene_volume range = {spawn->extent, spawn->needs, 0, spawn->source};
    cb_writer *content = mark_volume(&scene->life, &range, SPAWN_VOLUME, markers);
    if (content) {
        const cb_condition condition = scene->conditions.items[spawn->condition];
        cb_writer_f32(content, (float)spawn->density);
        cb_writer_u8(content, spawn->kind);
        cb_writer_u32(content, condition.clause_count);
        for (uint32_t i = 0; i < condition.clause_count; i++) {
            cb_writer_u32(content, scene->clauses.items[condition.first_clause + i].state);
            cb_writer_u64(content, scene->clauses.items[condition.first_clause + i].values);
        }
    }
    return content != NULL;
}

// Only the labels that some spawn volume asks for count, so that others bake nothing again.
static bool mark_volumes(const cb_scene *scene, cb_markers *markers)
{
    const cb_life *life = &scene->life;
    cb_labels asked = {0};
    for (size_t i = 0; i < life->spawn_volumes.count; i++) {
        const cb_scene_spawn_volume *spawn = &life->spawn_volumes.items[i];
        if (!mark_crowd(scene, spawn, markers)) {
            return false;
        }
        asked.tags |= spawn->needs.tags;
        asked.districts |= spawn->needs.districts;
    }
    for (size_t i = 0; i < life->volumes.count; i++) {
        cb_scene_volume volume = life->volumes.items[i];
        volume.labels.tags &= asked.tags;
        volume.labels.districts &= asked.districts;
        if ((volume.labels.tags || volume.labels.districts) &&
            !mark_volume(life, &volume, VOLUME, markers)) {
            return false;
        }
    }
    return true;
}

cb_status cb_zoning_mark(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                         cb_error *error)
{
    (void)layer;
    const cb_life *life = &scene->life;
    bool ok = mark_volumes(scene, markers);
    for (size_t r = 0; r < life->roads.count; r++) {
        for (uint32_t i = 0; ok && i + 1 < life->roads.items[r].point_count; i++) {
            ok = mark_stretch(life, &life->roads.items[r], i, markers);
        }
    }
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_road_stretch read_stretch(cb_reader *content)
{
    cb_road_stretch stretch = {.from = cb_reader_vec3(content)};
    stretch.to = cb_reader_vec3(content);
    const cb_vec3 whole = cb_sub(stretch.to, stretch.from);
    stretch.length_m = cb_length((cb_vec3){whole.x, 0, whole.z});
    stretch.way = cb_scale(whole, 1 / stretch.length_m);
    for (int side = 0; side < 2; side++) {
        stretch.kerb_m[side] = cb_reader_f64(content);
        stretch.outer_m[side] = cb_reader_f64(content);
    }
    stretch.is_first = cb_reader_u8(content);
    stretch.is_last = cb_reader_u8(content);
    return stretch;
}

static bool read_volume(cb_reader *content, cb_life *life, cb_scene_volume *volume)
{
    cb_extent *extent = &volume->extent;
    volume->labels.tags = cb_reader_u64(content);
    volume->labels.districts = cb_reader_u64(content);
    extent->form = cb_reader_u8(content);
    extent->bounds.min = cb_reader_vec3(content);
    extent->bounds.max = cb_reader_vec3(content);
    if (extent->form == CB_EXTENT_BOX) {
        extent->transform.x = cb_reader_vec3(content);
        extent->transform.y = cb_reader_vec3(content);
        extent->transform.z = cb_reader_vec3(content);
        extent->transform.origin = cb_reader_vec3(content);
    }
    extent->first_point = (uint32_t)life->points.count;
    extent->point_count = extent->form == CB_EXTENT_OUTLINE ? cb_reader_u32(content) : 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < extent->point_count; i++) {
        ok = CB_PUSH(life->points, cb_reader_vec3(content));
    }
    return ok;
}

// Markers are sorted by content, so those of one range are together.
static bool add_range(const cb_reader *content, cb_scene_volume range, cb_zoning *zoning)
{
    const cb_bytes last = zoning->last_range;
    zoning->last_range = (cb_bytes){content->data, content->offset};
    return (last.size == content->offset && memcmp(last.data, content->data, last.size) == 0) ||
           CB_PUSH(zoning->ranges, range);
}

static bool read_crowd(cb_reader *content, cb_zoning *zoning)
{
    cb_walk_crowd crowd = {.range = (uint32_t)zoning->ranges.count - 1,
                           .first_test = (uint32_t)zoning->tests.count};
    crowd.density = cb_reader_f32(content);
    crowd.kind = cb_reader_u8(content);
    crowd.test_count = cb_reader_u32(content);
    bool ok = CB_PUSH(zoning->crowds, crowd);
    for (uint32_t i = 0; ok && i < crowd.test_count; i++) {
        cb_state_test test = {.state = cb_reader_u32(content)};
        test.values = cb_reader_u64(content);
        ok = CB_PUSH(zoning->tests, test);
    }
    return ok;
}

static bool read_marker(cb_reader *content, cb_zoning *zoning)
{
    const uint8_t type = cb_reader_u8(content);
    if (type == STRETCH) {
        return CB_PUSH(zoning->stretches, read_stretch(content));
    }
    cb_scene_volume volume = {0};
    if (!read_volume(content, &zoning->life, &volume)) {
        return false;
    }
    if (type == VOLUME) {
        return CB_PUSH(zoning->life.volumes, volume);
    }
    return add_range(content, volume, zoning) && read_crowd(content, zoning);
}

bool cb_zoning_read(const cb_unit *unit, cb_zoning *zoning)
{
    bool ok = true;
    for (size_t i = 0; ok && i < unit->marker_count; i++) {
        cb_reader content = cb_reader_of(cb_writer_bytes(&unit->markers[i]->content));
        ok = read_marker(&content, zoning);
    }
    return ok;
}

void cb_zoning_free(cb_zoning *zoning)
{
    free(zoning->stretches.items);
    free(zoning->ranges.items);
    free(zoning->crowds.items);
    free(zoning->tests.items);
    cb_life_free(&zoning->life);
}

typedef struct standing {
    bool on_lanes, on_sidewalk;
    bool in_line, in_width; // Of a sidewalk, and of the whole road. Both run on past its ends.
} standing;

// Bends are round. At a road's end the lanes stop, and the sidewalks go on far enough to meet
// those of a road that carries on at a slight angle.
static standing stand_by(const cb_road_stretch *road, cb_vec3 at)
{
    const cb_vec3 offset = cb_sub(at, road->from);
    const double leftward = offset.x * road->way.z - offset.z * road->way.x;
    const int side = leftward > 0 ? CB_ROAD_LEFT : CB_ROAD_RIGHT;
    const double aside = fabs(leftward), kerb = road->kerb_m[side], outer = road->outer_m[side];
    const double along = offset.x * road->way.x + offset.z * road->way.z;
    const double within = CB_CLAMP(along, 0, road->length_m), past = fabs(along - within);
    if (aside > outer || fabs(offset.y - road->way.y * within) > LEVEL_M) {
        return (standing){0};
    }
    const bool past_end = past > 0 && (along < 0 ? road->is_first : road->is_last);
    const double away = past_end ? aside : sqrt(aside * aside + past * past);
    const bool has_sidewalk = outer > kerb, in_width = past <= (past_end ? RUN_ON_M : 0);
    return (standing){
        .on_lanes = !past_end && away < kerb,
        .on_sidewalk =
            has_sidewalk && away >= kerb && away <= outer && (!past_end || past <= outer * 0.3),
        .in_line = has_sidewalk && aside >= kerb && in_width,
        .in_width = in_width,
    };
}

static bool bends_into(const cb_road_stretch *a, const cb_road_stretch *b)
{
    return !a->is_last && !b->is_first && a->to.x == b->from.x && a->to.z == b->from.z;
}

// Where the point stands by any of the roads that run across this one.
static standing stand_across(const cb_zoning *zoning, const cb_road_stretch *road, cb_vec3 at)
{
    standing any = {0};
    for (size_t i = 0; i < zoning->stretches.count; i++) {
        const cb_road_stretch *other = &zoning->stretches.items[i];
        if (fabs(road->way.x * other->way.x + road->way.z * other->way.z) < PARALLEL_COS &&
            !bends_into(road, other) && !bends_into(other, road)) {
            const standing here = stand_by(other, at);
            any.in_line |= here.in_line;
            any.in_width |= here.in_width;
        }
    }
    return any;
}

cb_paving cb_zoning_paving(const cb_zoning *zoning, cb_vec3 at)
{
    cb_paving paving = CB_PAVING_NONE;
    for (size_t i = 0; i < zoning->stretches.count; i++) {
        const cb_road_stretch *road = &zoning->stretches.items[i];
        const standing here = stand_by(road, at);
        if (here.on_lanes) {
            if (!stand_across(zoning, road, at).in_line) {
                return CB_PAVING_ROAD;
            }
            paving = CB_PAVING_CROSSING;
        } else if (paving == CB_PAVING_NONE &&
                   (here.on_sidewalk ||
                    (here.in_line && stand_across(zoning, road, at).in_width))) {
            paving = CB_PAVING_SIDEWALK; // The second is the outside of a corner.
        }
    }
    return paving;
}

bool cb_zoning_range_holds(const cb_zoning *zoning, uint32_t range, cb_vec3 at, bool is_paved)
{
    const cb_life *life = &zoning->life;
    const cb_extent *extent = &zoning->ranges.items[range].extent;
    const cb_labels needs = zoning->ranges.items[range].labels;
    if ((!is_paved && extent->form == CB_EXTENT_ALL && !needs.tags) ||
        !cb_extent_holds(life, extent, at)) {
        return false;
    }
    cb_labels has = {0};
    for (size_t i = 0; i < life->volumes.count; i++) {
        const cb_scene_volume *volume = &life->volumes.items[i];
        if (((volume->labels.tags & needs.tags) || (volume->labels.districts & needs.districts)) &&
            cb_extent_holds(life, &volume->extent, at)) {
            has.tags |= volume->labels.tags;
            has.districts |= volume->labels.districts;
        }
    }
    return cb_labels_meet(has, needs);
}

bool cb_zoning_opens(const cb_zoning *zoning, cb_vec3 at)
{
    for (uint32_t i = 0; i < zoning->ranges.count; i++) {
        if (cb_zoning_range_holds(zoning, i, at, false)) {
            return true;
        }
    }
    return false;
}
