#include "builders/spawns/strata.h"

#include "builders/pipeline/places.h"

static bool add_face(cb_strata *strata, const cb_face *face, uint32_t condition)
{
    const cb_vec3 *c = face->corners;
    const double up = cb_triangle_normal(c[0], c[1], c[2]).y * (face->solidity.flipped ? -1 : 1);
    const cb_box bounds = cb_triangle_box(c);
    const cb_box area = strata->near.area;
    const bool is_wanted = strata->is_of_floors
                               ? up > 0 && !face->is_lid && bounds.max.x >= area.min.x &&
                                     bounds.min.x <= area.max.x && bounds.max.z >= area.min.z &&
                                     bounds.min.z <= area.max.z
                               : up != 0 && face->solidity.rank > 0;
    const cb_stratum stratum = {
        {c[0], c[1], c[2]}, strata->unit->surfaces[face->material], condition, up > 0 ? 1 : -1};
    return !is_wanted || (cb_buckets_add(&strata->near, bounds, (uint32_t)strata->faces.count) &&
                          CB_PUSH(strata->faces, stratum));
}

static bool add_part(cb_strata *strata, const cb_part *part)
{
    cb_face_cursor cursor = cb_face_cursor_of(strata->unit->scene, part->instance);
    const size_t count = part->triangles ? part->triangle_count : cursor.mesh->mesh.triangles.count;
    bool kept = true;
    for (uint32_t i = 0; kept && i < count; i++) {
        cb_face face;
        kept = !cb_face_at(&cursor, part->triangles ? part->triangles[i] : i, &face) ||
               add_face(strata, &face, part->instance->condition);
    }
    return kept;
}

static void fill(cb_strata *strata)
{
    const cb_unit *unit = strata->unit;
    const double size_m = unit->scene->settings.tile_size_m;
    const cb_vec3 corner = {unit->tile_x * size_m, 0, unit->tile_z * size_m};
    strata->near.area = (cb_box){corner, cb_add(corner, (cb_vec3){size_m, 0, size_m})};
    strata->is_filled = true;
    for (size_t i = 0; i < unit->part_count && !strata->is_out_of_memory; i++) {
        const cb_instance *instance = unit->parts[i].instance;
        const bool is_walked = instance->affects & CB_AFFECTS_NAV;
        if (is_walked == strata->is_of_floors && !instance->is_water_volume) {
            strata->is_out_of_memory = !add_part(strata, &unit->parts[i]);
        }
    }
}

static int compare_hits(const void *left, const void *right)
{
    const cb_stratum_hit *a = left, *b = right;
    if (a->y != b->y) {
        return CB_COMPARE(b->y, a->y);
    }
    return a->order != b->order ? CB_COMPARE(a->order, b->order)
                                : CB_COMPARE(a->face->material, b->face->material);
}

// From the top down, in every state. The order of the questions shapes the cases, so it must not
// depend on that of the faces.
static void list_hits(cb_strata *strata, cb_vec3 point, double low, double high)
{
    if (!strata->is_filled) {
        fill(strata);
    }
    const cb_bucket near = cb_buckets_at(&strata->near, point);
    strata->hits.count = 0;
    for (size_t i = 0; i < near.count && !strata->is_out_of_memory; i++) {
        cb_stratum_hit hit = {.face = &strata->faces.items[near.items[i]]};
        if (cb_height_over(hit.face->corners, point, &hit.y) && hit.y >= low && hit.y <= high) {
            hit.order =
                cb_place_id(strata->unit->scene, (cb_zone_place){"", NULL, hit.face->condition});
            strata->is_out_of_memory = !CB_PUSH(strata->hits, hit);
        }
    }
    cb_sort(strata->hits.items, strata->hits.count, sizeof *strata->hits.items, compare_hits);
}

cb_stratum_hit cb_strata_floor(cb_strata *floors, cb_vec3 point, double within_m)
{
    list_hits(floors, point, point.y - within_m, point.y + within_m);
    for (size_t i = 0; i < floors->hits.count; i++) {
        if (cb_cases_condition(floors->cases, floors->hits.items[i].face->condition)) {
            return floors->hits.items[i];
        }
    }
    return (cb_stratum_hit){0};
}

bool cb_strata_enclose(cb_strata *solids, cb_vec3 point)
{
    // Off the round numbers where two triangles meet, which would count a face twice.
    point = cb_add(point, (cb_vec3){1.1e-4, 0, 0.7e-4});
    list_hits(solids, point, point.y, INFINITY);
    int winding = 0;
    for (size_t i = 0; i < solids->hits.count; i++) {
        const cb_stratum *face = solids->hits.items[i].face;
        winding += cb_cases_condition(solids->cases, face->condition) ? face->facing : 0;
    }
    return winding > 0;
}

void cb_strata_free(cb_strata *strata)
{
    free(strata->faces.items);
    free(strata->hits.items);
    cb_buckets_free(&strata->near);
}
