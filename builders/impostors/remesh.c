// Candidates are tried from the cheapest: the source's own triangles, and then skins of finer and
// finer voxels. The search ends at the first that looks enough like the source, or keeps the best.
#include "builders/impostors/remesh.h"

#include "builders/impostors/footprint.h"
#include "builders/impostors/likeness.h"
#include "builders/impostors/memo.h"
#include "builders/impostors/skin.h"

#include <meshoptimizer.h>
#include <string.h>

#define UNSEEN_LOSS 0.002 // Of likeness.
enum { BOX_TRIANGLES = 12, FIRST_STAGE = 8, NEAR_BUDGET = 3, GRID_BITS = 18 };

typedef struct search {
    cb_loose_triangles source;
    cb_likeness likeness;
    size_t budget; // Of indices.

    double best;
    cb_remeshed *mesh; // The best so far, in the building's own coordinates.
} search;

static size_t simplify(const cb_skin *skin, uint32_t *indices, size_t count, size_t wanted)
{
    return meshopt_simplify(indices, indices, count, skin->apart.items->at, skin->apart.count,
                            sizeof(cb_point3f), wanted, 1, 0, NULL);
}

static bool keep(search *self, const cb_skin *skin, const uint32_t *indices, size_t count)
{
    cb_remeshed *mesh = self->mesh;
    if (!CB_RESERVE(mesh->indices, count) || !CB_RESERVE(mesh->vertices, count)) {
        return false;
    }
    mesh->indices.count = 0;
    for (const uint32_t *t = indices; t < indices + count; t += 3) {
        const cb_vec3 *at = skin->vertices.items;
        if (cb_length(cb_triangle_normal(at[t[0]], at[t[1]], at[t[2]])) > 0) {
            memcpy(mesh->indices.items + mesh->indices.count, t, 3 * sizeof *t);
            mesh->indices.count += 3;
        }
    }
    mesh->vertices.count =
        meshopt_optimizeVertexFetch(mesh->vertices.items, mesh->indices.items, mesh->indices.count,
                                    skin->vertices.items, skin->vertices.count, sizeof(cb_vec3));
    return true;
}

// Keeps the triangles if they are the best yet, and then fewer for as long as nothing shows.
static bool offer(search *self, const cb_skin *skin, uint32_t *indices, size_t count)
{
    const double score = cb_likeness_of(&self->likeness, skin->vertices.items, indices, count);
    if (score <= self->best) {
        return true;
    }
    self->best = score;
    while (keep(self, skin, indices, count)) {
        const size_t before = count;
        count = count / 3 > BOX_TRIANGLES ? simplify(skin, indices, count, count / 9 * 6) : before;
        if (count == before || cb_likeness_of(&self->likeness, skin->vertices.items, indices,
                                              count) < score - UNSEEN_LOSS) {
            return true;
        }
    }
    return false;
}

static bool try_skin(search *self, cb_skin *skin)
{
    uint32_t *indices = skin->indices.items;
    size_t count = skin->indices.count;
    if (count == 0) {
        return true;
    }
    // Each call weighs errors afresh. In one long call, a wall comes to weigh less than its sills.
    for (size_t wanted = FIRST_STAGE * self->budget; wanted >= self->budget; wanted /= 2) {
        count = count > wanted ? simplify(skin, indices, count, wanted) : count;
    }
    if (count > self->budget) {
        count =
            meshopt_simplifySloppy(indices, indices, count, skin->apart.items->at,
                                   skin->apart.count, sizeof(cb_point3f), self->budget, 1, NULL);
    }
    return count == 0 || offer(self, skin, indices, count);
}

static bool weld(const cb_loose_triangles *source, cb_skin *skin)
{
    const size_t corners = 3 * source->count;
    if (!CB_RESERVE(skin->indices, corners) || !CB_RESERVE(skin->vertices, corners) ||
        !CB_RESERVE(skin->apart, corners)) {
        return false;
    }
    skin->indices.count = corners;
    skin->vertices.count = skin->apart.count = meshopt_generateVertexRemap(
        skin->indices.items, NULL, corners, source->corners, corners, sizeof(cb_vec3));
    for (size_t i = 0; i < corners; i++) {
        const cb_vec3 at = source->corners[i];
        skin->vertices.items[skin->indices.items[i]] = at;
        skin->apart.items[skin->indices.items[i]] =
            (cb_point3f){{(float)at.x, (float)at.y, (float)at.z}};
    }
    return true;
}

// A source that is near its budget already is often better simplified as it stands.
static bool try_source(search *self)
{
    if (3 * self->source.count > NEAR_BUDGET * self->budget) {
        return true;
    }
    cb_skin skin = {0};
    const bool ok = weld(&self->source, &skin) && try_skin(self, &skin);
    cb_skin_free(&skin);
    return ok;
}

static bool try_voxels(search *self)
{
    static const struct {
        int resolution;
        bool flat;
        double below; // It is worth its time only if the best so far is worse.
    } tries[] = {{14, true, 0.99},  {19, true, 0.985}, {25, true, 0.975},
                 {19, false, 0.96}, {34, false, 0.95}, {48, false, 0.92}};
    const double finer = CB_MIN(sqrt(sqrt((double)self->budget / 300)), 3);
    bool ok = true;
    for (size_t i = 0; ok && i < CB_COUNT_OF(tries) && self->best < tries[i].below; i++) {
        cb_skin skin = {0};
        ok =
            cb_skin_make(&self->source, (int)(tries[i].resolution * finer), tries[i].flat, &skin) &&
            try_skin(self, &skin);
        cb_skin_free(&skin);
    }
    return ok;
}

static bool find_best(cb_loose_triangles source, const cb_building *building, cb_remeshed *mesh)
{
    search *self = cb_allocate(NULL, 1, sizeof *self);
    if (!self) {
        return false;
    }
    self->source = source;
    self->budget = 3 * cb_remesh_budget(building->face_count);
    self->best = -1;
    self->mesh = mesh;
    cb_likeness_begin(&self->likeness, &source, building->is_from_city);
    // Voxels would close the sides that its neighbours close already.
    const bool fits = building->is_from_city && 3 * source.count <= self->budget;
    const bool ok = try_source(self) && (fits || try_voxels(self));
    free(self);
    return ok;
}

static int compare_triangles(const void *left, const void *right)
{
    return memcmp(left, right, 3 * sizeof(cb_vec3));
}

// On a fine grid and in order, so that two placings of a model give the same bytes.
static cb_loose_triangles localize(const cb_building *building,
                                   const cb_building_footprint *footprint, cb_vec3 *corners)
{
    int exponent;
    (void)frexp(cb_distance(footprint->box.min, footprint->box.max), &exponent);
    const double step = ldexp(1, CB_MAX(exponent, 0) - GRID_BITS);
    cb_loose_triangles source = {corners, 0, cb_box_empty()};
    for (size_t i = 0; i < building->face_count; i++) {
        cb_vec3 *local = corners + 3 * source.count;
        for (int k = 0; k < 3; k++) {
            const cb_vec3 own = cb_footprint_local(footprint, building->faces[i].corners[k]);
            const cb_vec3 at = cb_scale(cb_sub(own, footprint->box.min), 1 / step);
            local[k] =
                cb_scale((cb_vec3){floor(at.x + 0.5), floor(at.y + 0.5), floor(at.z + 0.5)}, step);
        }
        if (cb_length(cb_corners_normal(local)) > 0) {
            source.box = cb_box_union(source.box, cb_triangle_box(local));
            source.count++;
        }
    }
    cb_sort(corners, source.count, 3 * sizeof *corners, compare_triangles);
    return source;
}

static bool recall_or_find(cb_loose_triangles source, const cb_building *building,
                           cb_remeshed *mesh)
{
    cb_digest key = cb_hash128(source.corners, 3 * source.count * sizeof *source.corners);
    key.high ^= 2 * cb_remesh_budget(building->face_count) + building->is_from_city;
    if (cb_remesh_memo_recall(key, mesh)) {
        return true;
    }
    if (!find_best(source, building, mesh)) {
        return false;
    }
    cb_remesh_memo_note(key, mesh);
    return true;
}

bool cb_remesh(const cb_building *building, cb_remeshed *mesh)
{
    mesh->axis = (cb_vec3){1, 0, 0};
    if (building->face_count == 0) {
        return true;
    }
    cb_vec3 *corners = cb_allocate_raw(NULL, 3 * building->face_count, sizeof *corners);
    if (!corners) {
        return false;
    }
    const cb_building_footprint footprint = cb_footprint_of(building);
    const cb_loose_triangles source = localize(building, &footprint, corners);
    const bool ok = source.count == 0 || recall_or_find(source, building, mesh);
    mesh->axis = footprint.frame.x;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const cb_vec3 own = cb_add(mesh->vertices.items[i], footprint.box.min);
        mesh->vertices.items[i] = cb_transform_point(&footprint.frame, own);
    }
    free(corners);
    return ok;
}

void cb_remeshed_free(cb_remeshed *mesh)
{
    free(mesh->vertices.items);
    free(mesh->indices.items);
}
