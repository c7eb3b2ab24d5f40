#include "builders/collision/collision_builder.h"

#include "builders/collision/bake.h"
#include "builders/collision/shared.h"
#include "runtime/collision/collision.h"

static uint32_t count_layers(const cb_scene *scene)
{
    (void)scene;
    return 1;
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)scene, (void)layer;
    return CB_COLLISION_MARGIN_M;
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    (void)layer;
    cb_writer_f64(settings, scene->settings.tile_size_m);
}

// A tile's variants lie together, and make one slot.
static bool write_slots(const cb_link_input *input, cb_writer *writer)
{
    CB_ARRAY(cb_collision_slot) slots = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < input->unit_count; i++) {
        const cb_unit_summary *unit = &input->units[i];
        cb_reader reader = cb_reader_of(unit->summary);
        cb_collision_slot slot = {.x = unit->tile_x, .z = unit->tile_z};
        slot.bounds.min.y = cb_reader_f64(&reader);
        slot.bounds.max.y = cb_reader_f64(&reader);
        cb_collision_slot *last = slots.count > 0 ? &slots.items[slots.count - 1] : NULL;
        if (reader.failed) {
            continue;
        }
        if (last && last->x == slot.x && last->z == slot.z) {
            last->bounds = cb_box_union(last->bounds, slot.bounds);
        } else {
            listed = CB_PUSH(slots, slot);
        }
    }
    cb_writer_u32(writer, (uint32_t)slots.count);
    for (size_t i = 0; i < slots.count; i++) {
        cb_writer_i32(writer, slots.items[i].x);
        cb_writer_i32(writer, slots.items[i].z);
        cb_writer_f64(writer, slots.items[i].bounds.min.y);
        cb_writer_f64(writer, slots.items[i].bounds.max.y);
    }
    free(slots.items);
    return listed;
}

static bool write_names(const cb_scene *scene, cb_writer *writer)
{
    cb_collision_material *names = cb_allocate(NULL, scene->materials.count, sizeof *names);
    if (!names) {
        return false;
    }
    for (size_t i = 0; i < scene->materials.count; i++) {
        const char *name = scene->materials.items[i].name;
        names[i] = (cb_collision_material){cb_hash_text(name), name};
    }
    cb_sort(names, scene->materials.count, sizeof *names, cb_collision_material_compare);
    uint32_t count = 0;
    for (size_t i = 0; i < scene->materials.count; i++) {
        if (count == 0 || names[i].hash != names[count - 1].hash) {
            names[count++] = names[i];
        }
    }
    cb_writer_u32(writer, count);
    for (uint32_t i = 0; i < count; i++) {
        cb_writer_text(writer, names[i].name);
    }
    free(names);
    return true;
}

static cb_status link_index(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                            cb_error *error)
{
    (void)warnings;
    cb_writer *writer = cb_output_add(output, CB_CHUNK_COLLISION_INDEX, CB_COLLISION_VERSION);
    if (!writer) {
        return CB_FAIL_MEMORY(error);
    }
    cb_writer_f64(writer, input->scene->settings.tile_size_m);
    const bool written = write_slots(input, writer) && write_names(input->scene, writer);
    return written && !writer->failed ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder cb_collision_builder = {
    .name = "collision",
    .version = CB_COLLISION_BAKE_VERSION,
    .affects = CB_AFFECTS_COLLISION,
    .time_factor = 0.02,
    .layer_count = count_layers,
    .reach_m = reach_m,
    .surface = cb_collision_surface,
    .gather = gather,
    .assets = cb_collision_list_assets,
    .uses = cb_collision_list_uses,
    .bake = cb_collision_bake,
    .link = link_index,
};
