#include "builders/art/draft.h"

#include "builders/art/hibernation.h"
#include "builders/art/soup.h"
#include "builders/texture/texture.h"
#include "runtime/scenery/hibernates/record.h"

#include <string.h>

// Instances with equal heads form a batch.
typedef struct placed {
    struct {
        uint64_t never_sleeps; // So that hibernates come first.
        cb_digest mesh;
        uint64_t materials, mirrored;
    } head;
    uint32_t order; // Of a hibernate, so that neighbours lie together.
    cb_art_instance record;
    const cb_instance *instance;
} placed;

bool cb_draft_add_batch(cb_art_draft *draft, cb_page_batch batch)
{
    batch.first_slot = (uint32_t)draft->slots.count;
    batch.first_instance = (uint32_t)draft->instances.count;
    return CB_PUSH(draft->batches, batch);
}

bool cb_draft_add_slot(cb_art_draft *draft, uint32_t material)
{
    const uint64_t tag = draft->unit->surfaces[material];
    const uint32_t known = cb_intern_add(&draft->tags, &tag, sizeof tag);
    if (known == draft->material_starts.count) {
        if (!CB_PUSH(draft->material_starts, (uint32_t)draft->heap.size)) {
            return false;
        }
        const cb_material *source = &draft->unit->scene->materials.items[material];
        const cb_finish *finish = &source->finish;
        const cb_page_material record = {
            .color = {source->color[0], source->color[1], source->color[2]},
            .name = source->name,
            .texture = cb_texture_describe(source->texture),
            .emission_texture = cb_texture_describe(source->emission_texture),
            .emission = {finish->emission[0], finish->emission[1], finish->emission[2]},
            .reflectance = finish->reflectance,
            .roughness = finish->roughness,
            .lamp = finish->lamp,
            .water = source->water};
        cb_page_material_write(&record, &draft->heap);
    }
    draft->batches.items[draft->batches.count - 1].slot_count++;
    return known != CB_NO_INDEX && CB_PUSH(draft->slots, draft->material_starts.items[known]);
}

bool cb_draft_add_instance(cb_art_draft *draft, const cb_art_instance *instance)
{
    draft->batches.items[draft->batches.count - 1].instance_count++;
    return CB_PUSH(draft->instances, *instance);
}

const uint32_t *cb_art_materials_of(const cb_scene *scene, const cb_instance *instance,
                                    size_t *count)
{
    const cb_scene_mesh *mesh = &scene->meshes.items[instance->mesh];
    const bool repainted = instance->material != CB_NO_MATERIAL;
    *count = repainted ? 1 : mesh->mesh.materials.count;
    return repainted ? &instance->material : mesh->materials;
}

// Adding zero turns minus zero, whose sign would break runs of equal bytes, into zero.
static void set_column(cb_art_instance *record, int column, cb_vec3 value)
{
    record->rows[0][column] = (float)value.x + 0.0F;
    record->rows[1][column] = (float)value.y + 0.0F;
    record->rows[2][column] = (float)value.z + 0.0F;
}

static placed place(cb_art_draft *draft, const cb_instance *instance)
{
    const cb_unit *unit = draft->unit;
    const cb_mesh *mesh = &unit->scene->meshes.items[instance->mesh].mesh;
    const cb_transform *t = &instance->transform;
    placed result = {
        .head = {.never_sleeps = !cb_is_hibernate(unit->scene, instance),
                 .mesh = cb_assets_find(unit->assets, CB_CHUNK_ART_MESH, instance->mesh)->id,
                 .mirrored = cb_transform_determinant(t) < 0},
        .instance = instance};
    size_t count;
    const uint32_t *materials = cb_art_materials_of(unit->scene, instance, &count);
    for (size_t i = 0; i < count; i++) {
        const uint64_t chain[] = {result.head.materials, unit->surfaces[materials[i]]};
        result.head.materials = cb_hash64(chain, sizeof chain);
    }
    set_column(&result.record, 0, t->x);
    set_column(&result.record, 1, t->y);
    set_column(&result.record, 2, t->z);
    set_column(&result.record, 3,
               cb_sub(cb_transform_point(t, cb_art_mesh_centre(mesh)), draft->origin));
    draft->bounds = cb_box_union(draft->bounds, cb_transform_box(t, mesh->bounds));
    if (!result.head.never_sleeps) {
        uint8_t packed[CB_RECORD_SIZE];
        cb_record_pack(&result.record, draft->tile_size_m, packed);
        result.order = cb_record_order(packed);
    }
    return result;
}

// Column by column, so that instances which are turned and scaled alike compress together.
static int compare_placed(const void *left, const void *right)
{
    const placed *a = left, *b = right;
    int order = memcmp(&a->head, &b->head, sizeof a->head);
    order = order != 0 ? order : CB_COMPARE(a->order, b->order);
    for (int i = 0; order == 0 && i < 12; i++) {
        order = CB_COMPARE(a->record.rows[i % 3][i / 3], b->record.rows[i % 3][i / 3]);
    }
    return order;
}

static bool begin_batch(cb_art_draft *draft, const placed *first)
{
    if (!first->head.never_sleeps) {
        draft->twin = cb_twin_of(draft->unit);
    }
    bool ok = CB_PUSH(draft->users, first->instance) &&
              cb_draft_add_batch(draft, (cb_page_batch){.mesh = first->head.mesh,
                                                        .mirrored = first->head.mirrored});
    size_t count;
    const uint32_t *materials = cb_art_materials_of(draft->unit->scene, first->instance, &count);
    for (size_t i = 0; ok && i < count; i++) {
        ok = cb_draft_add_slot(draft, materials[i]);
    }
    return ok;
}

bool cb_draft_add_whole_objects(cb_art_draft *draft)
{
    const cb_unit *unit = draft->unit;
    placed *all = cb_allocate(NULL, unit->part_count, sizeof *all);
    size_t count = 0;
    for (size_t i = 0; all && i < unit->part_count; i++) {
        if (!unit->parts[i].triangles) {
            all[count++] = place(draft, unit->parts[i].instance);
        }
    }
    cb_sort(all, count, sizeof *all, compare_placed);
    bool ok = all != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        if (i == 0 || memcmp(&all[i - 1].head, &all[i].head, sizeof all[i].head) != 0) {
            ok = begin_batch(draft, &all[i]);
        }
        ok = ok && cb_draft_add_instance(draft, &all[i].record);
    }
    free(all);
    return ok;
}

cb_status cb_draft_write(const cb_art_draft *draft, cb_destination to, cb_output *output,
                         cb_error *error)
{
    if (draft->batches.count == 0) {
        return CB_OK;
    }
    cb_built_chunk *chunk = cb_output_add_to(output, to, CB_CHUNK_ART_PAGE, CB_ART_PAGE_VERSION);
    if (!chunk || draft->heap.failed) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_page_head head = {draft->origin, (uint32_t)draft->batches.count,
                               (uint32_t)draft->slots.count, (uint32_t)draft->instances.count,
                               draft->twin};
    cb_art_page_write(&head, draft->batches.items, draft->slots.items, draft->instances.items,
                      cb_writer_bytes(&draft->heap), &chunk->content);
    output->bounds = draft->bounds;
    return chunk->content.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

cb_art_draft cb_draft_of(const cb_unit *unit)
{
    const double size_m = unit->scene->settings.tile_size_m;
    return (cb_art_draft){.unit = unit,
                          .tile_size_m = size_m,
                          .origin = {unit->tile_x * size_m, 0, unit->tile_z * size_m},
                          .bounds = cb_box_empty()};
}

void cb_draft_free(cb_art_draft *draft)
{
    free(draft->batches.items);
    free(draft->users.items);
    free(draft->slots.items);
    free(draft->instances.items);
    free(draft->material_starts.items);
    cb_writer_free(&draft->heap);
    cb_intern_free(&draft->tags);
}

cb_status cb_art_bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    cb_art_draft draft = cb_draft_of(unit);
    cb_status status = cb_draft_add_whole_objects(&draft) ? cb_draft_add_shares(&draft, error)
                                                          : CB_FAIL_MEMORY(error);
    if (status == CB_OK) {
        status = cb_draft_write(&draft, CB_TO_OWN_ZONE, output, error);
    }
    cb_draft_free(&draft);
    return status;
}
