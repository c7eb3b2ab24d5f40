#include "inspect/sources/art_source.h"

#include "base/status.h"
#include "builders/scene/intern.h"
#include "runtime/world.h"

static cb_status decode(cb_drawing *d)
{
    CB_TRY(cb_art_get_batch(d->world, d->zone, d->batch, &d->info));
    d->vertices = cb_allocate_raw(NULL, d->info.vertex_count, sizeof *d->vertices);
    d->indices = cb_allocate_raw(NULL, d->info.index_count, d->info.index_size);
    d->instances = cb_allocate_raw(NULL, d->info.instance_count, sizeof *d->instances);
    if (!d->vertices || !d->indices || !d->instances) {
        return CB_ERR_MEMORY;
    }
    CB_TRY(cb_art_decode_mesh(d->world, d->zone, d->batch, d->vertices, d->indices));
    return cb_art_decode_instances(d->world, d->zone, d->batch, d->instances);
}

cb_status cb_art_visit_batch(const cb_world *world, uint32_t zone, uint32_t batch,
                             cb_drawing_visitor *visitor, void *user, cb_error *error)
{
    const cb_store *store = cb_world_store(world);
    cb_drawing drawing = {world, zone, batch, .info.struct_size = sizeof drawing.info};
    cb_status status = decode(&drawing);
    if (status != CB_OK) {
        cb_error_set(error, "%s, zone %s: batch %u of its art %s", store->path,
                     store->table.zones[zone].name, batch,
                     status == CB_ERR_MEMORY ? "does not fit in memory" : "is damaged");
    } else if (visitor) {
        status = visitor(user, &drawing, error);
    }
    free(drawing.vertices);
    free(drawing.indices);
    free(drawing.instances);
    return status;
}

cb_status cb_art_visit_zone(const cb_world *world, uint32_t zone, cb_drawing_visitor *visitor,
                            void *user, cb_error *error)
{
    uint32_t count = 0;
    cb_art_batch_count(world, zone, &count);
    for (uint32_t i = 0; i < count; i++) {
        CB_TRY(cb_art_visit_batch(world, zone, i, visitor, user, error));
    }
    return CB_OK;
}

bool cb_zone_shows_art(const cb_world *world, uint32_t zone)
{
    const cb_store *store = cb_world_store(world);
    const cb_zone_entry *entry = &store->table.zones[zone];
    if (entry->state != CB_NO_STATE) {
        return store->state_values[entry->state] == CB_ZONE_LOADED;
    }
    return (entry->role == CB_ZONE_KIND_ART || entry->role == CB_ZONE_KIND_DETAIL ||
            entry->role == CB_ZONE_KIND_OVERLAY || entry->role == CB_ZONE_KIND_GLOBAL) &&
           cb_when_holds(&store->table.states, entry->when, store->state_values);
}

cb_art_part cb_drawing_part(const cb_drawing *drawing, uint32_t level, uint32_t part)
{
    cb_art_part info = {.struct_size = sizeof info};
    cb_art_get_part(drawing->world, drawing->zone, drawing->batch,
                    CB_MIN(level, drawing->info.level_count - 1), part, &info);
    return info;
}

uint32_t cb_drawing_index(const cb_drawing *drawing, uint32_t place)
{
    return drawing->info.index_size == 2 ? ((const uint16_t *)drawing->indices)[place]
                                         : ((const uint32_t *)drawing->indices)[place];
}

cb_vec3 cb_drawing_position(const cb_drawing *drawing, uint32_t vertex)
{
    const float *offset = drawing->info.position_offset, *step = drawing->info.position_step;
    const uint16_t *at = drawing->vertices[vertex].position;
    return (cb_vec3){offset[0] + (double)step[0] * at[0], offset[1] + (double)step[1] * at[1],
                     offset[2] + (double)step[2] * at[2]};
}

float cb_drawing_uv(const cb_drawing *drawing, uint32_t vertex, int axis)
{
    return drawing->info.uv_offset[axis] +
           drawing->info.uv_step[axis] * (float)drawing->vertices[vertex].uv[axis];
}

static cb_vec3 column_of(const cb_art_instance *instance, int column)
{
    return (cb_vec3){instance->rows[0][column], instance->rows[1][column],
                     instance->rows[2][column]};
}

cb_transform cb_drawing_transform(const cb_drawing *drawing, uint32_t instance)
{
    const cb_art_instance *i = &drawing->instances[instance];
    return (cb_transform){column_of(i, 0), column_of(i, 1), column_of(i, 2),
                          cb_add(column_of(i, 3), drawing->info.origin)};
}

typedef struct tally {
    cb_art_totals *totals;
    cb_intern meshes, textures;
} tally;

static cb_status count_drawing(void *user, const cb_drawing *drawing, cb_error *error)
{
    tally *self = user;
    const cb_art_batch *info = &drawing->info;
    const uint64_t copies = info->instance_count;
    self->totals->zones += drawing->batch == 0;
    self->totals->batches++;
    self->totals->instances += copies;
    bool ok = !info->shared ||
              cb_intern_add(&self->meshes, info->mesh_id, sizeof info->mesh_id) != CB_NO_INDEX;
    for (uint32_t i = 0; ok && i < info->part_count; i++) {
        const cb_art_part part = cb_drawing_part(drawing, 0, i);
        self->totals->triangles += copies * (part.index_count / 3);
        self->totals->coarsest_triangles +=
            copies * (cb_drawing_part(drawing, CB_ART_MAX_LEVELS, i).index_count / 3);
        const cb_texture *textures[] = {&part.texture, &part.emission_texture};
        for (size_t k = 0; ok && k < CB_COUNT_OF(textures); k++) {
            ok = textures[k]->width == 0 || cb_intern_add(&self->textures, textures[k]->id,
                                                          sizeof textures[k]->id) != CB_NO_INDEX;
        }
    }
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status count_zone(cb_world *world, uint32_t zone, tally *self, cb_error *error)
{
    CB_TRY(cb_world_load_zone(world, zone, error));
    CB_TRY(cb_world_update(world, error));
    CB_TRY(cb_art_visit_zone(world, zone, count_drawing, self, error));
    return cb_world_unload_zone(world, zone, error);
}

cb_status cb_art_measure(cb_world *world, cb_art_totals *totals, cb_error *error)
{
    *totals = (cb_art_totals){0};
    tally self = {.totals = totals};
    cb_status status = cb_world_update(world, error);
    for (uint32_t zone = 0; status == CB_OK && zone < cb_world_zone_count(world); zone++) {
        if (cb_zone_shows_art(world, zone)) {
            status = count_zone(world, zone, &self, error);
        }
    }
    totals->shared_meshes = cb_intern_count(&self.meshes);
    totals->textures = cb_intern_count(&self.textures);
    cb_intern_free(&self.meshes);
    cb_intern_free(&self.textures);
    return status;
}
