#include "inspect/sources/far_source.h"

#include "base/memory.h"
#include "base/status.h"
#include "citybake/hibernates.h"
#include "citybake/zones.h"
#include "runtime/world.h"

cb_status cb_far_load(cb_world *world, cb_box area, bool full, cb_error *error)
{
    CB_TRY(cb_world_update(world, error));
    const cb_table *table = &cb_world_store(world)->table;
    for (uint32_t zone = 0; zone < table->zone_count; zone++) {
        const cb_zone_entry *entry = &table->zones[zone];
        if (entry->role == CB_ZONE_KIND_BACKGROUND ||
            (full && entry->role == CB_ZONE_KIND_ATLAS && cb_box_reaches(entry->bounds, area))) {
            CB_TRY(cb_world_load_zone(world, zone, error));
        }
    }
    return cb_world_update(world, error);
}

static void place_corners(cb_far_shape *shape, const cb_impostor_vertex *vertices,
                          const uint16_t *indices)
{
    const cb_impostor *info = &shape->info;
    const cb_transform frame = {{info->cos_yaw, 0, -info->sin_yaw},
                                {0, 1, 0},
                                {info->sin_yaw, 0, info->cos_yaw},
                                info->origin};
    for (uint32_t first = 0; first < info->index_count; first += 3) {
        cb_vec3 own[3];
        for (uint32_t i = 0; i < 3; i++) {
            own[i] = cb_vec3_of_floats(vertices[indices[first + i]].position);
        }
        for (uint32_t i = 0; i < 3; i++) {
            cb_far_corner *corner = &shape->corners[first + i];
            corner->at = cb_transform_point(&frame, own[i]);
            cb_impostor_uv(info, own[i], cb_triangle_normal(own[0], own[1], own[2]), corner->uv);
        }
    }
}

// A block that is resident has been checked, so only memory can fail.
static bool decode(const cb_world *world, cb_far_shape *shape)
{
    cb_impostor_get_info(world, shape->block, shape->index, &shape->info);
    cb_impostor_vertex *vertices =
        cb_allocate_raw(NULL, shape->info.vertex_count, sizeof *vertices);
    uint16_t *indices = cb_allocate_raw(NULL, shape->info.index_count, sizeof *indices);
    shape->corners = cb_allocate_raw(NULL, shape->info.index_count, sizeof *shape->corners);
    const bool kept =
        vertices && indices && shape->corners &&
        cb_impostor_decode_mesh(world, shape->block, shape->index, vertices, indices) == CB_OK;
    if (kept) {
        place_corners(shape, vertices, indices);
    }
    free(vertices);
    free(indices);
    return kept;
}

cb_status cb_far_visit_block(const cb_world *world, const cb_impostor_block *block,
                             cb_far_shape_visitor *visitor, void *user, cb_error *error)
{
    for (uint32_t i = 0; i < block->impostor_count; i++) {
        cb_far_shape shape = {block, i, .info.struct_size = sizeof shape.info};
        const cb_status status =
            decode(world, &shape) ? visitor(user, &shape, error) : CB_FAIL_MEMORY(error);
        free(shape.corners);
        CB_TRY(status);
    }
    return CB_OK;
}

cb_status cb_far_visit_impostors(const cb_world *world, cb_box area, cb_far_shape_visitor *visitor,
                                 void *user, cb_error *error)
{
    cb_impostor_block block = {.struct_size = sizeof block};
    while (cb_impostor_next_block(world, &block)) {
        if (cb_box_reaches((cb_box){block.min, block.max}, area)) {
            CB_TRY(cb_far_visit_block(world, &block, visitor, user, error));
        }
    }
    return CB_OK;
}

// Shows a batch with the instances of a draw in place of its own.
typedef struct relay {
    cb_drawing_visitor *visitor;
    void *user;
    cb_box area;
    cb_vec3 eye;
    cb_art_instance *instances;
    uint32_t count;
} relay;

static cb_status relay_drawing(void *user, const cb_drawing *drawing, cb_error *error)
{
    const relay *self = user;
    cb_drawing copy = *drawing;
    copy.instances = self->instances;
    copy.info.origin = self->eye;
    copy.info.instance_count = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        const cb_vec3 at = cb_drawing_transform(&copy, i).origin;
        if (cb_box_distance(self->area, at) == 0) {
            copy.instances[copy.info.instance_count++] = copy.instances[i];
        }
    }
    return copy.info.instance_count > 0 ? self->visitor(self->user, &copy, error) : CB_OK;
}

static cb_status visit_sleepers(const cb_world *world, const cb_hibernates *hibernates, relay self,
                                cb_error *error)
{
    const cb_hibernate_view view = {.struct_size = sizeof view, .eye = self.eye};
    cb_hibernate_list list = {.struct_size = sizeof list};
    cb_hibernates_cull(hibernates, &view, &list);
    list.draw_capacity = list.draw_count;
    list.instance_capacity = list.instance_count;
    list.draws = cb_allocate_raw(NULL, list.draw_count, sizeof *list.draws);
    list.instances = cb_allocate_raw(NULL, list.instance_count, sizeof *list.instances);
    cb_status status =
        list.draws && list.instances && cb_hibernates_cull(hibernates, &view, &list) == CB_OK
            ? CB_OK
            : CB_FAIL_MEMORY(error);
    for (uint32_t i = 0; status == CB_OK && i < list.draw_count; i++) {
        const cb_hibernate_draw *draw = &list.draws[i];
        self.instances = list.instances + draw->first_instance;
        self.count = draw->instance_count;
        status = cb_art_visit_batch(world, draw->zone, draw->batch, relay_drawing, &self, error);
    }
    free(list.draws);
    free(list.instances);
    return status;
}

static cb_status visit_backdrop(const cb_world *world, cb_drawing_visitor *visitor, void *user,
                                cb_error *error)
{
    uint32_t zone;
    return cb_world_find_zone(world, CB_ZONE_BACKGROUND "/backdrop", &zone, NULL) == CB_OK
               ? cb_art_visit_zone(world, zone, visitor, user, error)
               : CB_OK;
}

// No art is resident, so every hibernate sleeps.
cb_status cb_far_visit_drawings(const cb_world *world, cb_box area, cb_drawing_visitor *visitor,
                                void *user, cb_error *error)
{
    const cb_box bounds = cb_world_store(world)->table.source.bounds;
    const relay self = {visitor, user, area, .eye = cb_lerp(bounds.min, bounds.max, 0.5)};
    cb_hibernates *hibernates;
    CB_TRY(cb_hibernates_create(world, NULL, &hibernates, error));
    cb_status status = cb_hibernates_update(hibernates, self.eye, error);
    if (status == CB_OK) {
        status = visit_sleepers(world, hibernates, self, error);
    }
    cb_hibernates_destroy(hibernates);
    return status == CB_OK ? visit_backdrop(world, visitor, user, error) : status;
}

static cb_status count_backdrop(void *user, const cb_drawing *drawing, cb_error *error)
{
    (void)error;
    ((cb_far_totals *)user)->backdrop_instances += drawing->info.instance_count;
    return CB_OK;
}

cb_status cb_far_measure(cb_world *world, cb_far_totals *totals, cb_error *error)
{
    CB_TRY(cb_far_load(world, cb_far_everywhere(), false, error));
    *totals = (cb_far_totals){.background_bytes = cb_world_zone_bytes(world)};
    cb_impostor_block block = {.struct_size = sizeof block};
    while (cb_impostor_next_block(world, &block)) {
        cb_impostor info = {.struct_size = sizeof info};
        for (uint32_t i = 0; cb_impostor_get_info(world, &block, i, &info) == CB_OK; i++) {
            totals->buildings += !info.is_ground;
            totals->shining += !info.is_ground && info.layers != 1 << CB_IMPOSTOR_COLOR;
            totals->triangles += info.index_count / 3;
        }
        totals->blocks++;
        totals->atlas_texels += (uint64_t)info.atlas_width * info.atlas_height;
        totals->largest_side =
            CB_MAX(totals->largest_side, CB_MAX(info.atlas_width, info.atlas_height));
    }
    return visit_backdrop(world, count_backdrop, totals, error);
}
