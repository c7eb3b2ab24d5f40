#include "runtime/collision/collision.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/status.h"

#include <string.h>

enum { SLOT_SIZE = 24, MIN_NAME_SIZE = 5 };

cb_box cb_collision_column(int32_t x, int32_t z, double tile_size_m, double low_m, double high_m)
{
    const double margin = CB_COLLISION_MARGIN_M;
    return (cb_box){{x * tile_size_m - margin, low_m, z * tile_size_m - margin},
                    {(x + 1.0) * tile_size_m + margin, high_m, (z + 1.0) * tile_size_m + margin}};
}

// Where the slot is, or would go.
static cb_collision_slot **place_of(const cb_collision *collision, int64_t x, int64_t z)
{
    for (uint64_t i = cb_scramble((uint64_t)x << 32 | (uint32_t)z);; i++) {
        cb_collision_slot **place = &collision->table[i & (collision->table_size - 1)];
        if (!*place || ((*place)->x == x && (*place)->z == z)) {
            return place;
        }
    }
}

cb_collision_slot *cb_collision_find_slot(const cb_collision *collision, int64_t x, int64_t z)
{
    return *place_of(collision, x, z);
}

int cb_collision_material_compare(const void *a, const void *b)
{
    return CB_COMPARE(((const cb_collision_material *)a)->hash,
                      ((const cb_collision_material *)b)->hash);
}

const char *cb_collision_material_name(const cb_collision *collision, uint64_t hash)
{
    const cb_collision_material wanted = {.hash = hash};
    const cb_collision_material *found =
        bsearch(&wanted, collision->materials, collision->material_count, sizeof wanted,
                cb_collision_material_compare);
    return found ? found->name : "";
}

static cb_status read_slots(cb_reader *reader, cb_collision *self, cb_error *error)
{
    self->slot_count = cb_reader_count(reader, SLOT_SIZE);
    for (self->table_size = 1; self->table_size <= 2 * (size_t)self->slot_count;) {
        self->table_size *= 2;
    }
    self->slots = cb_allocate(self->allocator, self->slot_count, sizeof *self->slots);
    self->table = cb_allocate(self->allocator, self->table_size, sizeof(cb_collision_slot *));
    if (!self->slots || !self->table) {
        return CB_FAIL_MEMORY(error);
    }
    self->bounds = cb_box_empty();
    for (cb_collision_slot *slot = self->slots; slot < self->slots + self->slot_count; slot++) {
        slot->x = cb_reader_i32(reader);
        slot->z = cb_reader_i32(reader);
        const double low_m = cb_reader_f64(reader), high_m = cb_reader_f64(reader);
        slot->bounds = cb_collision_column(slot->x, slot->z, self->tile_size_m, low_m, high_m);
        self->bounds = cb_box_union(self->bounds, slot->bounds);
        cb_collision_slot **place = place_of(self, slot->x, slot->z);
        reader->failed |= *place || low_m > high_m || !cb_is_finite(slot->bounds.min) ||
                          !cb_is_finite(slot->bounds.max);
        *place = slot;
    }
    return CB_OK;
}

static cb_status read_index(cb_bytes bytes, cb_collision *self, cb_error *error)
{
    self->bytes = cb_allocate(self->allocator, bytes.size, 1);
    if (!self->bytes) {
        return CB_FAIL_MEMORY(error);
    }
    if (bytes.size > 0) {
        memcpy(self->bytes, bytes.data, bytes.size);
    }
    cb_reader reader = cb_reader_of((cb_bytes){self->bytes, bytes.size});
    self->tile_size_m = cb_reader_f64(&reader);
    CB_TRY(read_slots(&reader, self, error));
    self->material_count = cb_reader_count(&reader, MIN_NAME_SIZE);
    self->materials = cb_allocate(self->allocator, self->material_count, sizeof *self->materials);
    if (!self->materials) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < self->material_count; i++) {
        const char *name = cb_reader_text(&reader);
        self->materials[i] = (cb_collision_material){cb_hash_text(name), name};
        reader.failed |= i > 0 && self->materials[i - 1].hash >= self->materials[i].hash;
    }
    return cb_reader_done(&reader) && self->tile_size_m > 0 && isfinite(self->tile_size_m)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its index of collision cannot be read");
}

cb_status cb_collision_create(const cb_allocator *allocator, const cb_chunk *index,
                              cb_collision **collision, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(index, CB_COLLISION_VERSION, "its collision", error));
    cb_collision *self = cb_allocate(allocator, 1, sizeof *self);
    if (!self) {
        return CB_FAIL_MEMORY(error);
    }
    self->allocator = allocator;
    const cb_status status = read_index(index->content, self, error);
    if (status != CB_OK) {
        cb_collision_destroy(self);
        return status;
    }
    *collision = self;
    return CB_OK;
}

cb_status cb_collision_open(const cb_store *store, cb_collision **collision, cb_error *error)
{
    *collision = NULL;
    cb_chunk index;
    cb_status status = cb_store_unpack(store, CB_CHUNK_COLLISION_INDEX, &index, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    status = cb_collision_create(&store->allocator, &index, collision, error);
    cb_chunk_free(&store->allocator, &index);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
    }
    return status;
}

void cb_collision_destroy(cb_collision *collision)
{
    if (collision) {
        cb_release(collision->allocator, collision->slots);
        cb_release(collision->allocator, (void *)collision->table);
        cb_release(collision->allocator, collision->materials);
        cb_release(collision->allocator, collision->bytes);
        cb_release(collision->allocator, collision);
    }
}
