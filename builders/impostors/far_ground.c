#include "builders/impostors/far_ground.h"

#include "builders/impostors/subject.h"

#include <meshoptimizer.h>
#include <string.h>

enum { MAX_TRIANGLES = 2048, MAX_CORNERS = 12 };

#define TOLERANCE_M 0.1
#define KERB_M 0.5 // An upright face that is lower is left out.

typedef struct triangle {
    float corners[3][3]; // From the tile's corner.
} triangle;

typedef struct gatherer {
    const cb_unit *unit;
    cb_far_ground *ground;
    cb_vec3 origin;
    CB_ARRAY(triangle) soup;
} gatherer;

typedef struct outline {
    cb_vec3 corners[MAX_CORNERS];
    int count;
} outline;

// Keeps what lies where x * p.x + z * p.z + offset is not negative.
static outline clip(const outline *in, double x, double z, double offset)
{
    outline out = {.count = 0};
    for (int i = 0; i < in->count && out.count + 2 <= MAX_CORNERS; i++) {
        const cb_vec3 a = in->corners[i], b = in->corners[(i + 1) % in->count];
        const double from = x * a.x + z * a.z + offset, to = x * b.x + z * b.z + offset;
        if (from >= 0) {
            out.corners[out.count++] = a;
        }
        // Always from the inner end, so that the two faces at an edge agree.
        if (from * to < 0) {
            out.corners[out.count++] =
                from > 0 ? cb_lerp(a, b, from / (from - to)) : cb_lerp(b, a, to / (to - from));
        }
    }
    return out;
}

static bool add_fan(gatherer *self, const outline *shape)
{
    for (int i = 2; i < shape->count; i++) {
        const cb_vec3 at[] = {shape->corners[0], shape->corners[i - 1], shape->corners[i]};
        triangle next;
        for (int k = 0; k < 3; k++) {
            next.corners[k][0] = (float)at[k].x + 0.0F;
            next.corners[k][1] = (float)at[k].y + 0.0F;
            next.corners[k][2] = (float)at[k].z + 0.0F;
        }
        if (cb_length(cb_triangle_normal(at[0], at[1], at[2])) > 0 && !CB_PUSH(self->soup, next)) {
            return false;
        }
    }
    return true;
}

static bool is_kerb(const cb_vec3 at[3], cb_vec3 normal)
{
    const double height_m =
        CB_MAX(CB_MAX(at[0].y, at[1].y), at[2].y) - CB_MIN(CB_MIN(at[0].y, at[1].y), at[2].y);
    return height_m < KERB_M && fabs(normal.y) < 0.01 * cb_length(normal);
}

static bool add_face(gatherer *self, const cb_building_face *face, bool is_cut)
{
    const double size_m = self->unit->scene->settings.tile_size_m;
    outline shape = {.count = 3};
    for (int i = 0; i < 3; i++) {
        shape.corners[i] = cb_sub(face->corners[i], self->origin);
    }
    const cb_vec3 *at = shape.corners;
    if (is_kerb(at, cb_triangle_normal(at[0], at[1], at[2]))) {
        return true;
    }
    // As in art, a face that lies in a tile's far side belongs to the next tile.
    if (is_cut && (CB_MIN(CB_MIN(at[0].x, at[1].x), at[2].x) >= size_m ||
                   CB_MIN(CB_MIN(at[0].z, at[1].z), at[2].z) >= size_m)) {
        return true;
    }
    for (int i = 0; is_cut && i < 4; i++) {
        const double sign = i % 2 ? -1 : 1;
        shape = clip(&shape, i < 2 ? sign : 0, i < 2 ? 0 : sign, i % 2 ? size_m : 0);
    }
    return shape.count < 3 || (CB_PUSH(self->ground->faces, *face) && add_fan(self, &shape));
}

static bool add_part(gatherer *self, const cb_part *part)
{
    const cb_unit *unit = self->unit;
    double tile[2];
    const bool is_cut = cb_instance_is_cut(unit->scene, part->instance, tile);
    if (!is_cut && (tile[0] != unit->tile_x || tile[1] != unit->tile_z)) {
        return true;
    }
    cb_face_cursor cursor = cb_face_cursor_of(unit->scene, part->instance);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        const uint32_t number = part->triangles ? part->triangles[i] : i;
        cb_face face;
        if (!cb_face_at(&cursor, number, &face) || face.is_lid) {
            continue;
        }
        const cb_vec3 *at = face.corners, normal = cb_triangle_normal(at[0], at[1], at[2]);
        const bool is_underside =
            face.solidity.rank != 0 &&
            (face.solidity.flipped ? -normal.y : normal.y) < -0.99 * cb_length(normal);
        const cb_building_face source = {{at[0], at[1], at[2]}, part->instance, number};
        if (!is_underside && !add_face(self, &source, is_cut)) {
            return false;
        }
    }
    return true;
}

static int compare_triangles(const void *left, const void *right)
{
    const triangle *a = left, *b = right;
    int order = 0;
    for (int i = 0; order == 0 && i < 9; i++) {
        order = CB_COMPARE(a->corners[i / 3][i % 3], b->corners[i / 3][i % 3]);
    }
    return order;
}

static size_t simplify(uint32_t *indices, size_t count, const float *points, size_t point_count)
{
    const size_t stride = 3 * sizeof *points, most = 3 * (size_t)MAX_TRIANGLES;
    const float tolerance = (float)TOLERANCE_M / meshopt_simplifyScale(points, point_count, stride);
    count = meshopt_simplify(indices, indices, count, points, point_count, stride, 0,
                             CB_MIN(tolerance, 0.01F), 0, NULL);
    if (count > most) {
        count = meshopt_simplify(indices, indices, count, points, point_count, stride, most, 0.02F,
                                 0, NULL);
    }
    return count > most ? meshopt_simplifySloppy(indices, indices, count, points, point_count,
                                                 stride, most, 1, NULL)
                        : count;
}

static bool make_mesh(gatherer *self)
{
    const size_t corner_count = 3 * self->soup.count, stride = 3 * sizeof(float);
    cb_remeshed *mesh = &self->ground->mesh;
    float *points = cb_allocate_raw(NULL, corner_count, stride);
    bool kept = points && CB_RESERVE(mesh->indices, corner_count);
    if (kept) {
        uint32_t *indices = mesh->indices.items;
        size_t count = meshopt_generateVertexRemap(indices, NULL, corner_count, self->soup.items,
                                                   corner_count, stride);
        meshopt_remapVertexBuffer(points, self->soup.items, corner_count, stride, indices);
        mesh->indices.count = simplify(indices, corner_count, points, count);
        count = meshopt_optimizeVertexFetch(points, indices, mesh->indices.count, points, count,
                                            stride);
        for (const float *at = points; kept && at < points + 3 * count; at += 3) {
            kept = CB_PUSH(mesh->vertices, cb_add(self->origin, (cb_vec3){at[0], at[1], at[2]}));
        }
    }
    free(points);
    return kept;
}

bool cb_far_ground_make(const cb_unit *unit, const cb_building *terrain, cb_far_ground *ground)
{
    const double size_m = unit->scene->settings.tile_size_m;
    gatherer self = {unit, ground, .origin = {unit->tile_x * size_m, 0, unit->tile_z * size_m}};
    ground->mesh.axis = (cb_vec3){1, 0, 0};
    bool kept = true;
    for (size_t i = 0; kept && i < unit->part_count; i++) {
        kept = cb_instance_lod(unit->scene, unit->parts[i].instance) != CB_LOD_BASE ||
               add_part(&self, &unit->parts[i]);
    }
    for (size_t i = 0; kept && i < terrain->face_count; i++) {
        kept = add_face(&self, &terrain->faces[i], true);
    }
    self.soup.count =
        cb_sort_unique(self.soup.items, self.soup.count, sizeof(triangle), compare_triangles);
    kept = kept && (self.soup.count == 0 || make_mesh(&self));
    free(self.soup.items);
    return kept;
}
