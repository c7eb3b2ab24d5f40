#include "runtime/ground/cutout_list.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/ground/query.h"

#include <string.h>

#define GREATEST_SIZE_M 1e6
#define GREATEST_SERIAL (UINT64_MAX / CB_MAX_CUTOUTS / 2)

void cb_cutout_list_free(const cb_allocator *allocator, cb_cutout_list *list)
{
    cb_release(allocator, list->items);
    cb_release(allocator, list->is_stale);
    cb_release(allocator, list->stale);
    *list = (cb_cutout_list){0};
}

static bool is_size(double size_m)
{
    return size_m > 0 && size_m <= GREATEST_SIZE_M;
}

cb_status cb_cutout_check(cb_cutout_def *def, cb_error *error)
{
    def->struct_size = sizeof *def;
    if (def->shape == CB_CUTOUT_CYLINDER) {
        def->size_m.x = def->size_m.z = def->yaw_degrees = 0;
    } else if (def->shape == CB_CUTOUT_BOX) {
        def->radius_m = 0;
    } else {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a cut-out has no shape %u", def->shape);
    }
    if (!cb_point_is_sane(def->centre) || !isfinite(def->yaw_degrees)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a cut-out's centre or yaw is out of range");
    }
    const bool has_width = def->shape == CB_CUTOUT_BOX
                               ? is_size(def->size_m.x) && is_size(def->size_m.z)
                               : is_size(def->radius_m);
    if (!has_width || !is_size(def->size_m.y)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a cut-out's sizes must be above zero and at most %.0f m", GREATEST_SIZE_M);
    }
    return CB_OK;
}

// No corner of the grown outline lies as much as half as far again.
static double reach_of(const cb_cutout_def *def, double radius_m)
{
    const cb_vec3 size = def->size_m;
    return sqrt(size.x * size.x + size.z * size.z) / 2 + 1.5 * (def->radius_m + radius_m);
}

bool cb_cutout_may_reach(const cb_cutout_def *def, double radius_m, cb_box box)
{
    const double reach_m = reach_of(def, radius_m);
    return def->centre.x + reach_m >= box.min.x && def->centre.x - reach_m <= box.max.x &&
           def->centre.z + reach_m >= box.min.z && def->centre.z - reach_m <= box.max.z;
}

static void mark_slot(cb_ground *ground, const cb_slot *slot)
{
    cb_cutout_list *list = &ground->cutouts;
    if (slot && !list->is_stale[slot - ground->slots]) {
        list->is_stale[slot - ground->slots] = true;
        list->stale[list->stale_count++] = (uint32_t)(slot - ground->slots);
    }
}

static void mark_slots_under(cb_ground *ground, const cb_cutout_def *def)
{
    ground->cutouts.revision++;
    double radius_m = 0;
    for (uint32_t i = 0; i < ground->settings.agent_count; i++) {
        radius_m = CB_MAX(radius_m, ground->settings.agents[i].radius_m);
    }
    const double reach_m = reach_of(def, radius_m + ground->cell_m);
    const double tile_m = ground->settings.tile_size_m;
    const double west = floor((def->centre.x - reach_m) / tile_m);
    const double east = floor((def->centre.x + reach_m) / tile_m);
    const double north = floor((def->centre.z - reach_m) / tile_m);
    const double south = floor((def->centre.z + reach_m) / tile_m);
    if ((east - west + 1) * (south - north + 1) > (double)ground->slot_count) {
        for (size_t i = 0; i < ground->slot_count; i++) {
            const cb_ground_slot *place = &ground->slots[i].place;
            if (place->tile_x >= west && place->tile_x <= east && place->tile_z >= north &&
                place->tile_z <= south) {
                mark_slot(ground, &ground->slots[i]);
            }
        }
        return;
    }
    for (int64_t z = (int64_t)north; z <= (int64_t)south; z++) {
        for (int64_t x = (int64_t)west; x <= (int64_t)east; x++) {
            mark_slot(ground, cb_ground_find_slot(ground, x, z));
        }
    }
}

// A world without cut-outs pays nothing for them.
static bool make_slot_marks(cb_ground *ground)
{
    cb_cutout_list *list = &ground->cutouts;
    if (!list->is_stale) {
        list->is_stale = cb_allocate(ground->allocator, ground->slot_count, sizeof *list->is_stale);
    }
    if (!list->stale) {
        list->stale = cb_allocate(ground->allocator, ground->slot_count, sizeof *list->stale);
    }
    return list->is_stale && list->stale;
}

static bool grow(const cb_allocator *allocator, cb_cutout_list *list)
{
    const uint32_t capacity = CB_CLAMP(2 * list->capacity, 16U, (uint32_t)CB_MAX_CUTOUTS);
    cb_cutout *items = cb_allocate(allocator, capacity, sizeof *items);
    if (!items) {
        return false;
    }
    if (list->items) {
        memcpy(items, list->items, list->capacity * sizeof *items);
    }
    cb_release(allocator, list->items);
    list->items = items;
    list->capacity = capacity;
    return true;
}

bool cb_cutouts_reserve(cb_ground *ground, uint32_t count)
{
    cb_cutout_list *list = &ground->cutouts;
    for (uint32_t i = 0; i < list->capacity; i++) {
        count += list->items[i].id != 0;
    }
    bool ok = make_slot_marks(ground);
    while (ok && list->capacity < CB_MIN(count, (uint32_t)CB_MAX_CUTOUTS)) {
        ok = grow(ground->allocator, list);
    }
    return ok;
}

cb_status cb_cutouts_add(cb_ground *ground, const cb_cutout_def *def, cb_cutout_id *id,
                         cb_error *error)
{
    cb_cutout_list *list = &ground->cutouts;
    cb_cutout added = {0};
    CB_TRY(cb_def_read(&added.def, sizeof added.def, def, "cb_cutout_def", error));
    CB_TRY(cb_cutout_check(&added.def, error));
    while (list->first_free < list->capacity && list->items[list->first_free].id) {
        list->first_free++;
    }
    if (list->first_free == CB_MAX_CUTOUTS) {
        return CB_FAIL(error, CB_ERR_NO_ROOM, "a world holds at most %d cut-outs", CB_MAX_CUTOUTS);
    }
    if (!make_slot_marks(ground) ||
        (list->first_free == list->capacity && !grow(ground->allocator, list))) {
        return CB_FAIL_MEMORY(error);
    }
    added.id = ++list->serial * CB_MAX_CUTOUTS + list->first_free;
    list->items[list->first_free] = added;
    mark_slots_under(ground, &added.def);
    if (id) {
        *id = added.id;
    }
    return CB_OK;
}

cb_cutout *cb_cutouts_find(const cb_cutout_list *list, cb_cutout_id id)
{
    const uint64_t place = id % CB_MAX_CUTOUTS;
    return id && place < list->capacity && list->items[place].id == id ? &list->items[place] : NULL;
}

cb_status cb_cutouts_move(cb_ground *ground, cb_cutout_id id, cb_vec3 centre, double yaw_degrees)
{
    cb_cutout *cutout = cb_cutouts_find(&ground->cutouts, id);
    if (!cutout) {
        return CB_NOT_FOUND;
    }
    cb_cutout_def moved = cutout->def;
    moved.centre = centre;
    moved.yaw_degrees = yaw_degrees;
    CB_TRY(cb_cutout_check(&moved, NULL));
    if (cb_distance(centre, cutout->def.centre) > 0 ||
        moved.yaw_degrees != cutout->def.yaw_degrees) {
        mark_slots_under(ground, &cutout->def);
        mark_slots_under(ground, &moved);
        cutout->def = moved;
    }
    return CB_OK;
}

cb_status cb_cutouts_remove(cb_ground *ground, cb_cutout_id id)
{
    cb_cutout_list *list = &ground->cutouts;
    cb_cutout *cutout = cb_cutouts_find(list, id);
    if (!cutout) {
        return CB_NOT_FOUND;
    }
    mark_slots_under(ground, &cutout->def);
    cutout->id = 0;
    list->first_free = CB_MIN(list->first_free, (uint32_t)(cutout - list->items));
    return CB_OK;
}

static cb_status fill_places(cb_cutout *items, const cb_cutout *cutouts, size_t count,
                             cb_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t serial = cutouts[i].id / CB_MAX_CUTOUTS;
        cb_cutout *place = &items[cutouts[i].id % CB_MAX_CUTOUTS];
        if (serial == 0 || serial > GREATEST_SERIAL || place->id) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "cut-out %zu has an id that cannot be its own",
                           i);
        }
        *place = cutouts[i];
        CB_TRY(cb_cutout_check(&place->def, error));
    }
    return CB_OK;
}

static void mark_slots_under_all(cb_ground *ground)
{
    cb_cutout_list *list = &ground->cutouts;
    for (uint32_t i = 0; i < list->capacity; i++) {
        if (list->items[i].id) {
            mark_slots_under(ground, &list->items[i].def);
            list->serial = CB_MAX(list->serial, list->items[i].id / CB_MAX_CUTOUTS);
        }
    }
}

cb_status cb_cutouts_restore(cb_ground *ground, const cb_cutout *cutouts, size_t count,
                             cb_error *error)
{
    cb_cutout_list *list = &ground->cutouts;
    uint32_t capacity = list->capacity;
    for (size_t i = 0; i < count; i++) {
        capacity = CB_MAX(capacity, (uint32_t)(cutouts[i].id % CB_MAX_CUTOUTS) + 1);
    }
    cb_cutout *items = cb_allocate(ground->allocator, capacity, sizeof *items);
    const cb_status status = items && make_slot_marks(ground)
                                 ? fill_places(items, cutouts, count, error)
                                 : CB_FAIL_MEMORY(error);
    if (status != CB_OK) {
        cb_release(ground->allocator, items);
        return status;
    }
    mark_slots_under_all(ground);
    cb_release(ground->allocator, list->items);
    list->items = items;
    list->capacity = capacity;
    list->first_free = 0;
    mark_slots_under_all(ground);
    return CB_OK;
}
