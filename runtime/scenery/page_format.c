#include "runtime/scenery/page_format.h"

#include "base/maths.h"
#include "base/status.h"
#include "runtime/scenery/planes.h"

#include <string.h>

enum { BATCH_SIZE = 44, SLOT_SIZE = 4, INSTANCE_FLOATS = 12, INSTANCE_SIZE = 4 * INSTANCE_FLOATS };
enum { WATER = 1, LAMP = 2, TEXTURED = 4, FINISHED = 8 };

_Static_assert(sizeof(cb_art_instance) == INSTANCE_SIZE, "an instance is only its floats");

static bool has_finish(const cb_page_material *material)
{
    const float *emission = material->emission;
    return emission[0] != 0 || emission[1] != 0 || emission[2] != 0 || material->reflectance != 0 ||
           material->emission_texture.width > 0;
}

// Most materials are plain, and the background holds thousands, so what is absent takes no bytes.
void cb_page_material_write(const cb_page_material *material, cb_writer *heap)
{
    const int flags = (material->water ? WATER : 0) | (material->lamp ? LAMP : 0) |
                      (material->texture.width > 0 ? TEXTURED : 0) |
                      (has_finish(material) ? FINISHED : 0);
    cb_writer_u8(heap, (uint8_t)flags);
    for (int i = 0; i < 3; i++) {
        cb_writer_f32(heap, material->color[i]);
    }
    cb_writer_f32(heap, material->roughness);
    if (flags & TEXTURED) {
        cb_texture_write(&material->texture, heap);
    }
    if (flags & FINISHED) {
        cb_texture_write(&material->emission_texture, heap);
        for (int i = 0; i < 3; i++) {
            cb_writer_f32(heap, material->emission[i]);
        }
        cb_writer_f32(heap, material->reflectance);
    }
    cb_writer_text(heap, material->name);
}

static float read_finite(cb_reader *reader)
{
    const float value = cb_reader_f32(reader);
    reader->failed |= !isfinite(value);
    return value;
}

static bool read_material(const cb_art_page *page, uint32_t slot, cb_page_material *material)
{
    cb_reader reader = cb_reader_of(page->heap);
    cb_reader_take(&reader, cb_planes_get(page->slots + (size_t)slot * SLOT_SIZE, 1, 4, 0), 1);
    const uint8_t flags = cb_reader_u8(&reader);
    *material = (cb_page_material){.water = flags & WATER, .lamp = flags & LAMP};
    for (int i = 0; i < 3; i++) {
        material->color[i] = read_finite(&reader);
    }
    material->roughness = read_finite(&reader);
    if (flags & TEXTURED) {
        material->texture = cb_texture_read(&reader);
    }
    if (flags & FINISHED) {
        material->emission_texture = cb_texture_read(&reader);
        for (int i = 0; i < 3; i++) {
            material->emission[i] = read_finite(&reader);
        }
        material->reflectance = read_finite(&reader);
    }
    material->name = cb_reader_text(&reader);
    return !reader.failed;
}

cb_page_material cb_art_page_material(const cb_art_page *page, uint32_t slot)
{
    cb_page_material material;
    read_material(page, slot, &material);
    return material;
}

static void write_batch(const cb_page_batch *batch, cb_writer *writer)
{
    cb_writer_u64(writer, batch->mesh.low);
    cb_writer_u64(writer, batch->mesh.high);
    cb_writer_u32(writer, batch->mesh_start);
    cb_writer_u32(writer, batch->mesh_size);
    cb_writer_u32(writer, batch->first_slot);
    cb_writer_u32(writer, batch->slot_count);
    cb_writer_u32(writer, batch->first_instance);
    cb_writer_u32(writer, batch->instance_count);
    cb_writer_u32(writer, batch->mirrored);
}

cb_page_batch cb_art_page_batch(const cb_art_page *page, uint32_t batch)
{
    cb_reader reader =
        cb_reader_of((cb_bytes){page->batches + (size_t)batch * BATCH_SIZE, BATCH_SIZE});
    cb_page_batch result;
    result.mesh.low = cb_reader_u64(&reader);
    result.mesh.high = cb_reader_u64(&reader);
    result.mesh_start = cb_reader_u32(&reader);
    result.mesh_size = cb_reader_u32(&reader);
    result.first_slot = cb_reader_u32(&reader);
    result.slot_count = cb_reader_u32(&reader);
    result.first_instance = cb_reader_u32(&reader);
    result.instance_count = cb_reader_u32(&reader);
    result.mirrored = cb_reader_u32(&reader) & 1;
    return result;
}

void cb_art_page_write(const cb_page_head *head, const cb_page_batch *batches,
                       const uint32_t *slots, const cb_art_instance *instances, cb_bytes heap,
                       cb_writer *writer)
{
    cb_writer_vec3(writer, head->origin);
    cb_writer_u32(writer, head->batch_count);
    cb_writer_u32(writer, head->slot_count);
    cb_writer_u32(writer, head->instance_count);
    cb_writer_u32(writer, (uint32_t)heap.size);
    cb_writer_u64(writer, head->twin);
    for (uint32_t i = 0; i < head->batch_count; i++) {
        write_batch(&batches[i], writer);
    }
    for (uint32_t i = 0; i < head->slot_count; i++) {
        cb_writer_u32(writer, slots[i]);
    }
    const size_t count = head->instance_count;
    uint8_t *planes = cb_writer_extend(writer, count * INSTANCE_SIZE);
    for (size_t i = 0; planes && i < count; i++) {
        uint32_t bits[INSTANCE_FLOATS];
        memcpy(bits, &instances[i], sizeof bits);
        for (size_t f = 0; f < INSTANCE_FLOATS; f++) {
            cb_planes_set(planes + 4 * f * count, count, 4, i, bits[f]);
        }
    }
    cb_writer_put(writer, heap.data, heap.size);
}

bool cb_art_page_open(cb_bytes bytes, cb_art_page *page)
{
    cb_reader reader = cb_reader_of(bytes);
    page->head.origin = cb_reader_vec3(&reader);
    page->head.batch_count = cb_reader_u32(&reader);
    page->head.slot_count = cb_reader_u32(&reader);
    page->head.instance_count = cb_reader_u32(&reader);
    page->heap.size = cb_reader_u32(&reader);
    page->head.twin = cb_reader_u64(&reader);
    page->batches = cb_reader_take(&reader, page->head.batch_count, BATCH_SIZE);
    page->slots = cb_reader_take(&reader, page->head.slot_count, SLOT_SIZE);
    page->instances = cb_reader_take(&reader, page->head.instance_count, INSTANCE_SIZE);
    page->heap.data = cb_reader_take(&reader, page->heap.size, 1);
    return cb_reader_done(&reader) && cb_is_finite(page->head.origin);
}

static bool lies_within(uint32_t first, uint32_t count, size_t total)
{
    return first <= total && count <= total - first;
}

static bool batch_is_sound(const cb_art_page *page, const cb_page_batch *batch)
{
    if (!lies_within(batch->first_instance, batch->instance_count, page->head.instance_count) ||
        !lies_within(batch->first_slot, batch->slot_count, page->head.slot_count) ||
        !lies_within(batch->mesh_start, batch->mesh_size, page->heap.size) ||
        batch->slot_count == 0) {
        return false;
    }
    const cb_chunk own = {.version = CB_ART_MESH_VERSION,
                          .content = {page->heap.data + batch->mesh_start, batch->mesh_size}};
    return batch->mesh_size == 0 || cb_art_mesh_check(&own, NULL) == CB_OK;
}

cb_status cb_art_page_check(const cb_chunk *chunk, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_ART_PAGE_VERSION, "its art", error));
    cb_art_page page;
    bool sound = cb_art_page_open(chunk->content, &page);
    for (uint32_t i = 0; sound && i < page.head.batch_count; i++) {
        const cb_page_batch batch = cb_art_page_batch(&page, i);
        sound = batch_is_sound(&page, &batch);
    }
    for (uint32_t i = 0; sound && i < page.head.slot_count; i++) {
        cb_page_material material;
        sound = read_material(&page, i, &material);
    }
    return sound ? CB_OK : CB_FAIL(error, CB_ERR_CORRUPT, "its art is damaged");
}

bool cb_art_page_instances(const cb_art_page *page, const cb_page_batch *batch,
                           cb_art_instance *instances)
{
    const uint32_t exponent = 0x7F800000; // All set in an infinity or a NaN.
    const size_t count = page->head.instance_count;
    bool finite = true;
    for (size_t i = 0; i < batch->instance_count; i++) {
        uint32_t bits[INSTANCE_FLOATS];
        for (size_t f = 0; f < INSTANCE_FLOATS; f++) {
            bits[f] =
                cb_planes_get(page->instances + 4 * f * count, count, 4, batch->first_instance + i);
            finite &= (bits[f] & exponent) != exponent;
        }
        memcpy(&instances[i], bits, sizeof bits);
    }
    return finite;
}
