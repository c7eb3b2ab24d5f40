// meshoptimizer takes every split vertex for a seam that it must keep, so it can do nothing with a
// flat-shaded mesh. It is therefore shown "joints": vertices that differ only in their normals are
// one joint. Each corner that it returns then takes the joint's vertex whose normal suits it best,
// or a new one if none does.
#include "builders/art/levels.h"

#include "builders/art/deviation.h"

#include <meshoptimizer.h>
#include <string.h>

enum { MIN_TRIANGLES = 24 }; // A level with fewer is not worth simplifying.
enum { TRY_COUNT = 4 };
enum { FREE_FAN = 4096, MAX_MEAN_FAN = 256 }; // Triangles that meet at one point.
#define FIRST_ERROR 0.002F // Of the mesh's extent. Each try allows ERROR_GROWTH times more.
#define ERROR_GROWTH 3.0F
#define MAX_ERROR 0.15 // Of the extent, as measured. Beyond it the shape is lost.
#define MOST_KEPT 0.75 // Of the level before. A level that saves less is not worth its bytes.

#define LEAST_FACING 0.7 // The cosine between a corner's normal and its triangle's.

#define NO_VERTEX UINT32_MAX

typedef struct simplifier {
    cb_welded_mesh *mesh;
    uint32_t joint_count;
    uint32_t *first_vertex, *next_vertex; // Each joint's vertices, as a list.
    cb_point3f *points;                   // By joint.
    uint32_t *source, *result;            // Triangles of joints.
    uint32_t *fans;                       // By place: the triangles that meet there.
} simplifier;

// Leaves each vertex's joint in next_vertex.
static bool find_joints(simplifier *self)
{
    const size_t count = self->mesh->head.vertex_count;
    cb_welded_vertex *bare = cb_allocate_raw(NULL, count, sizeof *bare);
    if (!bare) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        bare[i] = self->mesh->vertices[i];
        bare[i].vertex.normal[0] = bare[i].vertex.normal[1] = 0;
    }
    self->joint_count = (uint32_t)meshopt_generateVertexRemap(self->next_vertex, NULL, count, bare,
                                                              count, sizeof *bare);
    free(bare);
    return true;
}

static void link_joints(simplifier *self)
{
    const cb_welded_mesh *mesh = self->mesh;
    meshopt_remapIndexBuffer(self->source, mesh->indices.items, mesh->level_ends[0],
                             self->next_vertex);
    memset(self->first_vertex, 0xFF, self->joint_count * sizeof *self->first_vertex);
    for (uint32_t i = 0; i < mesh->head.vertex_count; i++) {
        const uint32_t joint = self->next_vertex[i];
        self->next_vertex[i] = self->first_vertex[joint];
        self->first_vertex[joint] = i;
        for (int axis = 0; axis < 3; axis++) {
            self->points[joint].at[axis] =
                (float)mesh->vertices[i].vertex.position[axis] * mesh->head.position_step[axis];
        }
    }
}

static uint32_t vertex_facing(const simplifier *self, uint32_t joint, cb_vec3 normal)
{
    uint32_t best = self->first_vertex[joint];
    double best_dot = -INFINITY;
    for (uint32_t i = best; i != NO_VERTEX; i = self->next_vertex[i]) {
        const double dot = cb_dot(normal, cb_art_normal(&self->mesh->vertices[i].vertex));
        if (dot > best_dot) {
            best = i;
            best_dot = dot;
        }
    }
    if (best_dot >= LEAST_FACING * cb_length(normal)) {
        return best;
    }
    cb_welded_vertex *added = &self->mesh->vertices[self->mesh->head.vertex_count];
    *added = self->mesh->vertices[best];
    cb_art_set_normal(&added->vertex, normal);
    return self->mesh->head.vertex_count++;
}

static bool add_level(simplifier *self, size_t count, double error)
{
    cb_welded_mesh *mesh = self->mesh;
    cb_welded_vertex *room =
        realloc(mesh->vertices, (mesh->head.vertex_count + count) * sizeof *room);
    mesh->vertices = room ? room : mesh->vertices;
    if (!room || !CB_RESERVE(mesh->indices, mesh->indices.count + count)) {
        return false;
    }
    for (const uint32_t *t = self->result; t < self->result + count; t += 3) {
        const cb_vec3 normal = cb_triangle_normal(cb_point3f_widen(self->points[t[0]]),
                                                  cb_point3f_widen(self->points[t[1]]),
                                                  cb_point3f_widen(self->points[t[2]]));
        for (int i = 0; i < 3; i++) {
            mesh->indices.items[mesh->indices.count++] = vertex_facing(self, t[i], normal);
        }
    }
    const uint32_t level = mesh->head.level_count++;
    mesh->level_ends[level] = (uint32_t)mesh->indices.count;
    mesh->head.level_errors[level] = CB_MAX((float)error, mesh->head.level_errors[level - 1]);
    return true;
}

// Simplifying and measuring both take time in the square of the triangles that meet at a point.
static bool has_vast_fans(simplifier *self)
{
    const size_t corners = self->mesh->level_ends[0];
    uint32_t *places = self->result, *fans = self->fans; // There are no more joints than corners.
    meshopt_generateVertexRemap(places, NULL, self->joint_count, self->points, self->joint_count,
                                sizeof *self->points);
    uint64_t squares = 0;
    for (size_t i = 0; i < corners; i++) {
        squares += 2 * (uint64_t)fans[places[self->source[i]]]++ + 1;
    }
    return squares > (uint64_t)FREE_FAN * FREE_FAN + (uint64_t)MAX_MEAN_FAN * corners;
}

// Each level is made from the source, so errors do not add up. The simplifier's own figure is a
// mean over planes, which overlooks a thin piece that vanishes, so the error is measured instead.
static bool simplify(simplifier *self, bool keeps_border)
{
    const size_t full = self->mesh->level_ends[0];
    const float *points = self->points->at;
    const double extent = meshopt_simplifyScale(points, self->joint_count, sizeof *self->points);
    size_t last = full;
    float allowed = FIRST_ERROR;
    for (int i = 0; i < TRY_COUNT && last / 3 >= MIN_TRIANGLES; i++) {
        const size_t count = meshopt_simplify(
            self->result, self->source, full, points, self->joint_count, sizeof *self->points,
            last / 12 * 3, allowed, keeps_border ? meshopt_SimplifyLockBorder : 0, NULL);
        allowed *= ERROR_GROWTH;
        if (count == 0 || (double)count > MOST_KEPT * (double)last) {
            continue;
        }
        double error;
        if (!cb_deviation(self->points, self->source, full, self->result, count, &error)) {
            return false;
        }
        if (error > MAX_ERROR * extent) {
            break;
        }
        if (!add_level(self, count, error)) {
            return false;
        }
        last = count;
    }
    return true;
}

bool cb_levels_add(cb_welded_mesh *mesh, bool keeps_border)
{
    const size_t vertices = mesh->head.vertex_count, indices = mesh->level_ends[0];
    if (indices / 3 < MIN_TRIANGLES) {
        return true;
    }
    simplifier self = {.mesh = mesh,
                       .first_vertex = cb_allocate(NULL, vertices, sizeof(uint32_t)),
                       .next_vertex = cb_allocate(NULL, vertices, sizeof(uint32_t)),
                       .points = cb_allocate(NULL, vertices, sizeof(cb_point3f)),
                       .source = cb_allocate(NULL, indices, sizeof(uint32_t)),
                       .result = cb_allocate(NULL, indices, sizeof(uint32_t)),
                       .fans = cb_allocate(NULL, vertices, sizeof(uint32_t))};
    bool ok = self.first_vertex && self.next_vertex && self.points && self.source && self.result &&
              self.fans && find_joints(&self);
    if (ok) {
        link_joints(&self);
        ok = has_vast_fans(&self) || simplify(&self, keeps_border);
    }
    free(self.first_vertex);
    free(self.next_vertex);
    free(self.points);
    free(self.source);
    free(self.result);
    free(self.fans);
    return ok;
}
