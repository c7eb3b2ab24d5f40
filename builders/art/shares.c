// An object wider than a tile is cut at the tiles' sides, and at heights that keep each piece
// within 16 bits. All pieces lie on one city-wide grid, and both sides of a cut work it out from
// the same numbers in the same order, so they meet exactly.
#include "builders/art/draft.h"
#include "builders/art/soup.h"

enum { TILE_STEPS = 32768, STOREY_STEPS = 61440 };
enum { STOREY_DROP = 8192 }; // Storey 0 begins this far below zero, clear of most ground.

// Each slab adds two corners at most. The rest is room for what rounding may bend.
enum { MAX_CORNERS = 24 };

// An object's height, in storeys, beyond which cutting it would take too long.
#define MAX_STOREYS 4096

typedef struct polygon {
    cb_soup_corner corners[MAX_CORNERS]; // In steps from the scene's zero.
    int count;
} polygon;

typedef struct piece {
    cb_soup_triangle triangle;
    int64_t storey;
    uint64_t tag;
    uint32_t material;
} piece;

typedef CB_ARRAY(piece) piece_list;

static double *coordinate(cb_vec3 *point, int axis)
{
    return axis == 0 ? &point->x : axis == 1 ? &point->y : &point->z;
}

static double along(const cb_soup_corner *corner, int axis)
{
    cb_vec3 at = corner->at;
    return *coordinate(&at, axis);
}

// Always from the lower end, whichever way the edge runs.
static cb_soup_corner cross(const cb_soup_corner *a, const cb_soup_corner *b, int axis, double at)
{
    if (along(a, axis) > along(b, axis)) {
        return cross(b, a, axis, at);
    }
    const double t = (at - along(a, axis)) / (along(b, axis) - along(a, axis));
    cb_soup_corner corner = {
        cb_lerp(a->at, b->at, t),
        cb_lerp(a->normal, b->normal, t),
        {a->uv[0] + (b->uv[0] - a->uv[0]) * t, a->uv[1] + (b->uv[1] - a->uv[1]) * t}};
    *coordinate(&corner.at, axis) = at;
    if (cb_length(corner.normal) == 0) {
        corner.normal = a->normal;
    }
    return corner;
}

// Both sides are cut at once, so that neither cut depends on the other. A polygon that lies in a
// side belongs to the slab above it.
static void clip(const polygon *in, int axis, double low, double size, polygon *out)
{
    const double high = low + size;
    bool enters = false;
    out->count = 0;
    for (int i = 0; i < in->count && out->count + 3 <= MAX_CORNERS; i++) {
        const cb_soup_corner *a = &in->corners[i], *b = &in->corners[(i + 1) % in->count];
        const double from = along(a, axis), to = along(b, axis);
        enters |= from < high;
        if (from >= low && from <= high) {
            out->corners[out->count++] = *a;
        }
        const double sides[] = {from < to ? low : high, from < to ? high : low};
        for (int s = 0; s < 2; s++) {
            if (sides[s] > CB_MIN(from, to) && sides[s] < CB_MAX(from, to)) {
                out->corners[out->count++] = cross(a, b, axis, sides[s]);
            }
        }
    }
    out->count = enters ? out->count : 0;
}

static cb_vec3 corner_of(const cb_unit *unit, int64_t storey)
{
    return (cb_vec3){(double)unit->tile_x * TILE_STEPS, (double)storey * STOREY_STEPS - STOREY_DROP,
                     (double)unit->tile_z * TILE_STEPS};
}

// Rounds before it subtracts, so that a point falls on the same step in every tile.
static cb_soup_corner snap(cb_soup_corner corner, cb_vec3 origin)
{
    corner.at =
        cb_sub((cb_vec3){round(corner.at.x), round(corner.at.y), round(corner.at.z)}, origin);
    return corner;
}

static bool add_fan(const polygon *shape, cb_vec3 origin, piece next, piece_list *pieces)
{
    for (int i = 2; i < shape->count; i++) {
        next.triangle.corners[0] = snap(shape->corners[0], origin);
        next.triangle.corners[1] = snap(shape->corners[i - 1], origin);
        next.triangle.corners[2] = snap(shape->corners[i], origin);
        if (!CB_PUSH(*pieces, next)) {
            return false;
        }
    }
    return true;
}

static cb_status cut(const cb_art_draft *draft, const cb_soup_triangle *triangle, uint32_t material,
                     piece_list *pieces, cb_error *error)
{
    polygon shape, other;
    shape.count = 3;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 at = triangle->corners[i].at;
        const double size_m = draft->tile_size_m;
        shape.corners[i] = triangle->corners[i];
        shape.corners[i].at =
            cb_scale((cb_vec3){at.x / size_m, at.y / size_m, at.z / size_m}, TILE_STEPS);
    }
    const cb_vec3 tile = corner_of(draft->unit, 0);
    clip(&shape, 0, tile.x, TILE_STEPS, &other);
    clip(&other, 2, tile.z, TILE_STEPS, &shape);
    if (shape.count < 3) {
        return CB_OK;
    }
    int64_t first = INT64_MAX, last = INT64_MIN;
    for (int i = 0; i < shape.count; i++) {
        const int64_t storey = (int64_t)floor((shape.corners[i].at.y - tile.y) / STOREY_STEPS);
        first = CB_MIN(first, storey);
        last = CB_MAX(last, storey);
    }
    if (last - first >= MAX_STOREYS) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "a triangle is taller than the limit of %d tile sizes; look for stray "
                       "vertices, or raise settings.tile_size",
                       MAX_STOREYS * STOREY_STEPS / TILE_STEPS);
    }
    for (int64_t storey = first; storey <= last; storey++) {
        const cb_vec3 origin = corner_of(draft->unit, storey);
        clip(&shape, 1, origin.y, STOREY_STEPS, &other);
        const piece next = {
            .storey = storey, .tag = draft->unit->surfaces[material], .material = material};
        if (!add_fan(&other, origin, next, pieces)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

static cb_status cut_part(const cb_art_draft *draft, const cb_part *part, piece_list *pieces,
                          cb_error *error)
{
    const cb_scene *scene = draft->unit->scene;
    const cb_mesh *mesh = &scene->meshes.items[part->instance->mesh].mesh;
    size_t count;
    const uint32_t *materials = cb_art_materials_of(scene, part->instance, &count);
    for (uint32_t i = 0; part->triangles && i < part->triangle_count; i++) {
        cb_soup_triangle triangle = {0};
        if (part->triangles[i] < cb_mesh_visible_count(mesh) &&
            cb_soup_triangle_of(mesh, part->triangles[i], &part->instance->transform, &triangle)) {
            CB_TRY(cut(draft, &triangle, materials[count > 1 ? triangle.part : 0], pieces, error));
        }
    }
    return CB_OK;
}

static int compare_pieces(const void *left, const void *right)
{
    const piece *a = left, *b = right;
    return a->storey != b->storey ? CB_COMPARE(a->storey, b->storey) : CB_COMPARE(a->tag, b->tag);
}

// Gives the draft's last batch a slot for each of the soup's parts.
static bool fill_soup(cb_art_draft *draft, const piece *pieces, size_t count, cb_soup *soup)
{
    const cb_vec3 origin = corner_of(draft->unit, pieces->storey);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || pieces[i].tag != pieces[i - 1].tag) {
            soup->part_count++;
            if (!cb_draft_add_slot(draft, pieces[i].material)) {
                return false;
            }
        }
        cb_soup_triangle triangle = pieces[i].triangle;
        triangle.part = soup->part_count - 1;
        if (!CB_PUSH(soup->triangles, triangle)) {
            return false;
        }
        for (int c = 0; c < 3; c++) {
            const cb_vec3 at = cb_scale(cb_add(origin, triangle.corners[c].at), soup->step.x);
            draft->bounds = cb_box_include(draft->bounds, at);
        }
    }
    return true;
}

static cb_status add_storey(cb_art_draft *draft, const piece *pieces, size_t count, cb_error *error)
{
    const double step_m = draft->tile_size_m / TILE_STEPS;
    const float floor_m = (float)(corner_of(draft->unit, pieces->storey).y * step_m);
    const cb_art_instance in_place = {{{1, 0, 0, 0}, {0, 1, 0, floor_m}, {0, 0, 1, 0}}};
    cb_soup soup = {.step = {step_m, step_m, step_m}, .keeps_border = true};
    const bool filled = cb_draft_add_batch(draft, (cb_page_batch){0}) &&
                        cb_draft_add_instance(draft, &in_place) &&
                        fill_soup(draft, pieces, count, &soup);
    const size_t start = draft->heap.size;
    const cb_status status =
        filled ? cb_soup_bake(&soup, &draft->heap, error) : CB_FAIL_MEMORY(error);
    free(soup.triangles.items);
    CB_TRY(status);
    cb_page_batch *batch = &draft->batches.items[draft->batches.count - 1];
    batch->mesh_start = (uint32_t)start;
    batch->mesh_size = (uint32_t)(draft->heap.size - start);
    batch->mesh = cb_hash128(draft->heap.data + start, draft->heap.size - start);
    return CB_OK;
}

cb_status cb_draft_add_shares(cb_art_draft *draft, cb_error *error)
{
    piece_list pieces = {0};
    cb_status status = CB_OK;
    for (size_t i = 0; status == CB_OK && i < draft->unit->part_count; i++) {
        status = cut_part(draft, &draft->unit->parts[i], &pieces, error);
    }
    cb_sort(pieces.items, pieces.count, sizeof *pieces.items, compare_pieces);
    for (size_t first = 0, end = 0; status == CB_OK && first < pieces.count; first = end) {
        while (end < pieces.count && pieces.items[end].storey == pieces.items[first].storey) {
            end++;
        }
        status = add_storey(draft, &pieces.items[first], end - first, error);
    }
    free(pieces.items);
    return status;
}
