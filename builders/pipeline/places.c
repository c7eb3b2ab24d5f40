#include "builders/pipeline/places.h"

#include "base/random.h"

#include <string.h>

static bool belongs(const cb_scene *scene, const cb_bin *bin, const cb_part *part)
{
    if (part->triangles) {
        return true;
    }
    const cb_instance *instance = part->instance;
    const cb_box box =
        cb_transform_box(&instance->transform, scene->meshes.items[instance->mesh].mesh.bounds);
    const cb_vec3 centre = cb_lerp(box.min, box.max, 0.5);
    const double size_m = scene->settings.tile_size_m;
    return floor(centre.x / size_m) == bin->tile_x && floor(centre.z / size_m) == bin->tile_z;
}

static bool same_text(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static bool same_place(cb_zone_place a, cb_zone_place b)
{
    return a.condition == b.condition && same_text(a.kind, b.kind) && same_text(a.name, b.name);
}

static int compare_places(const void *a, const void *b)
{
    return CB_COMPARE(((const cb_bin *)a)->place_id, ((const cb_bin *)b)->place_id);
}

static bool split(const cb_builder *builder, const cb_scene *scene, cb_bin *bin, cb_bins *out)
{
    const size_t first = out->count;
    for (size_t i = 0; i < bin->parts.count; i++) {
        const cb_part *part = &bin->parts.items[i];
        if (!belongs(scene, bin, part)) {
            continue;
        }
        const cb_zone_place place = builder->place(scene, part->instance);
        size_t to = first;
        while (to < out->count && !same_place(out->items[to].place, place)) {
            to++;
        }
        const cb_bin fresh = {.tile_x = bin->tile_x, .tile_z = bin->tile_z, .place = place};
        if ((to == out->count && !CB_PUSH(*out, fresh)) || !CB_PUSH(out->items[to].parts, *part)) {
            return false;
        }
        out->items[to].triangle_count += part->triangles ? part->triangle_count : 1;
    }
    for (size_t i = first; i < out->count; i++) {
        out->items[i].place_id = cb_place_id(scene, out->items[i].place);
    }
    if (out->count > first) {
        cb_sort(out->items + first, out->count - first, sizeof *out->items, compare_places);
        // One of them takes over the array that all their sliced parts point into.
        out->items[first].triangles.items = bin->triangles.items;
        bin->triangles.items = NULL;
    }
    free(bin->parts.items);
    bin->parts.items = NULL;
    return true;
}

cb_status cb_places_split(const cb_builder *builder, const cb_scene *scene, cb_bins *bins,
                          cb_error *error)
{
    cb_bins whole = *bins;
    *bins = (cb_bins){0};
    bool ok = true;
    for (size_t i = 0; ok && i < whole.count; i++) {
        ok = split(builder, scene, &whole.items[i], bins);
    }
    cb_bins_free(&whole);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

uint64_t cb_place_id(const cb_scene *scene, cb_zone_place place)
{
    if (!place.kind) {
        return 0;
    }
    uint64_t sum =
        cb_scramble(cb_hash_text(place.kind)) ^ cb_hash_text(place.name ? place.name : "");
    const cb_condition *condition = &scene->conditions.items[place.condition];
    for (uint32_t i = 0; i < condition->clause_count; i++) {
        const cb_clause *clause = &scene->clauses.items[condition->first_clause + i];
        const cb_state *state = &scene->states.items[clause->state];
        for (size_t value = 0; value < state->values.count; value++) {
            if (clause->values >> value & 1) {
                sum += cb_scramble(cb_scramble(cb_hash_text(state->name)) ^
                                   cb_hash_text(state->values.items[value]));
            }
        }
    }
    return sum;
}
