// The meshes that have morph targets, with their vertices in the file's order.
#include "builders/animation/performance.h"

#include <stdio.h>

enum { MAX_TARGETS = 65536 };

// One primitive, while it is read.
typedef struct piece {
    cb_performance *self;
    const cb_performer *performer;
    const cJSON *primitive;
    cb_vertex_part part;
    double *values; // Those of the accessor that was read last.
} piece;

#define REFUSE_MESH(p, problem)                                                                    \
    CB_GLTF_REFUSE(&(p)->self->gltf, (p)->self->gltf.meshes, (p)->performer->mesh, problem)

static const cJSON *attribute_of(const cJSON *primitive, const char *name)
{
    return cb_gltf_get(cb_gltf_get(primitive, "attributes"), name);
}

static cb_status load(piece *p, const cJSON *reference, size_t width, size_t *count)
{
    free(p->values);
    p->values = NULL;
    return cb_performance_values(p->self, reference, width, &p->values, count);
}

static cb_status load_for_each_vertex(piece *p, const cJSON *reference, size_t width)
{
    size_t count;
    CB_TRY(load(p, reference, width, &count));
    return count == p->part.vertex_count
               ? CB_OK
               : REFUSE_MESH(p, "a primitive's attributes and morph targets differ in count");
}

static cb_status read_positions(piece *p)
{
    cb_performance *self = p->self;
    size_t count;
    CB_TRY(load(p, attribute_of(p->primitive, "POSITION"), 3, &count));
    const size_t total = self->vertices.count + count;
    if (total > CB_ANIMATION_MAX_VERTICES) {
        return CB_REFUSE(&self->reading,
                         "it morphs more than the limit of %d vertices; split the file",
                         CB_ANIMATION_MAX_VERTICES);
    }
    if (!CB_RESERVE(self->vertices, total) || !CB_RESERVE(self->normals, total)) {
        return CB_FAIL_MEMORY(self->reading.error);
    }
    p->part.vertex_count = (uint32_t)count;
    for (const double *at = p->values; at < p->values + 3 * count; at += 3) {
        self->vertices.items[self->vertices.count++] =
            (cb_rest_vertex){.position = {(float)at[0], (float)at[1], (float)at[2]}};
        self->normals.items[self->normals.count++] = (cb_vec3){0};
    }
    return CB_OK;
}

// Tangents follow the coordinates of the normal map.
static const cJSON *uvs_of(const piece *p)
{
    const cb_gltf_table *materials = &p->self->gltf.materials;
    const size_t material = cb_gltf_whole(cb_gltf_get(p->primitive, "material"), SIZE_MAX);
    const cJSON *map = material < materials->count
                           ? cb_gltf_get(materials->items[material], "normalTexture")
                           : NULL;
    char name[CB_GLTF_NAME_BYTES];
    snprintf(name, sizeof name, "TEXCOORD_%zu", cb_gltf_whole(cb_gltf_get(map, "texCoord"), 0));
    return attribute_of(p->primitive, name);
}

static cb_status read_looks(piece *p)
{
    const cJSON *normals = attribute_of(p->primitive, "NORMAL"), *uvs = uvs_of(p);
    CB_TRY(normals ? load_for_each_vertex(p, normals, 3) : CB_OK);
    for (size_t i = 0; normals && i < p->part.vertex_count; i++) {
        const double *n = p->values + 3 * i;
        p->self->normals.items[p->part.first_vertex + i] = (cb_vec3){n[0], n[1], n[2]};
    }
    CB_TRY(uvs ? load_for_each_vertex(p, uvs, 2) : CB_OK);
    for (size_t i = 0; uvs && i < 2 * (size_t)p->part.vertex_count; i++) {
        p->self->vertices.items[p->part.first_vertex + i / 2].uv[i % 2] = (float)p->values[i];
    }
    return CB_OK;
}

// Which of the primitive's indices is a corner of a triangle.
static size_t corner_at(size_t mode, size_t triangle, size_t corner)
{
    if (mode == CB_GLTF_STRIP) {
        return triangle + (corner > 0 && triangle % 2 ? 3 - corner : corner);
    }
    return mode == CB_GLTF_FAN ? (corner == 2 ? 0 : triangle + 1 + corner) : 3 * triangle + corner;
}

static cb_status read_triangles(piece *p)
{
    cb_performance *self = p->self;
    const cJSON *indices = cb_gltf_get(p->primitive, "indices");
    const size_t mode = cb_gltf_whole(cb_gltf_get(p->primitive, "mode"), CB_GLTF_TRIANGLES);
    if (mode > CB_GLTF_FAN) {
        return REFUSE_MESH(p, "a primitive has an unknown mode");
    }
    size_t count = p->part.vertex_count;
    CB_TRY(indices ? load(p, indices, 1, &count) : CB_OK);
    count = mode < CB_GLTF_TRIANGLES || count < 3 ? 0
            : mode == CB_GLTF_TRIANGLES           ? count / 3
                                                  : count - 2;
    if (p->part.first_triangle + count > CB_ANIMATION_MAX_TRIANGLES) {
        return CB_REFUSE(&self->reading,
                         "it morphs more than the limit of %d triangles; split the file",
                         CB_ANIMATION_MAX_TRIANGLES);
    }
    p->part.triangle_count = (uint32_t)count;
    for (size_t i = 0; i < 3 * count; i++) {
        const size_t at = corner_at(mode, i / 3, i % 3);
        const double vertex = indices ? p->values[at] : (double)at;
        if (vertex < 0 || vertex >= p->part.vertex_count) {
            return REFUSE_MESH(p, "a face uses a vertex that is not there");
        }
        if (!CB_PUSH(self->indices, p->part.first_vertex + (uint32_t)vertex)) {
            return CB_FAIL_MEMORY(self->reading.error);
        }
    }
    return CB_OK;
}

static cb_status read_targets(piece *p)
{
    const cJSON *targets = cb_gltf_get(p->primitive, "targets");
    cb_morph_target *target = p->self->targets.items + p->performer->first_weight;
    if (targets && (uint32_t)cJSON_GetArraySize(targets) != p->performer->target_count) {
        return REFUSE_MESH(p, "its primitives differ in their number of morph targets");
    }
    for (const cJSON *item = targets ? targets->child : NULL; item; item = item->next, target++) {
        const cJSON *positions = cb_gltf_get(item, "POSITION");
        CB_TRY(positions ? load_for_each_vertex(p, positions, 3) : CB_OK);
        for (uint32_t i = 0; positions && i < p->part.vertex_count; i++) {
            const double *by = p->values + 3 * (size_t)i;
            const cb_morph_shift shift = {p->part.first_vertex + i,
                                          {(float)by[0], (float)by[1], (float)by[2]}};
            if ((by[0] != 0 || by[1] != 0 || by[2] != 0) && !CB_PUSH(*target, shift)) {
                return CB_FAIL_MEMORY(p->self->reading.error);
            }
        }
    }
    return CB_OK;
}

static cb_status read_piece(piece *p)
{
    cb_performance *self = p->self;
    if (cb_gltf_extension(p->primitive, CB_GLTF_DRACO)) {
        return CB_REFUSE(&self->reading,
                         "meshes[%u]: Draco reorders vertices; export it without Draco compression",
                         p->performer->mesh);
    }
    p->part.first_vertex = (uint32_t)self->vertices.count;
    p->part.first_triangle = (uint32_t)(self->indices.count / 3);
    CB_TRY(read_positions(p));
    CB_TRY(read_looks(p));
    CB_TRY(read_triangles(p));
    CB_TRY(read_targets(p));
    return CB_PUSH(self->parts, (cb_animated_part){.shown = p->part})
               ? CB_OK
               : CB_FAIL_MEMORY(self->reading.error);
}

// The node's defaults come before the mesh's.
static cb_status add_weights(cb_performance *self, const cb_performer *performer)
{
    cb_gltf *gltf = &self->gltf;
    if (self->weights.count + performer->target_count > MAX_TARGETS) {
        return CB_REFUSE(&self->reading,
                         "it has more than the limit of %d morph targets; split the file",
                         MAX_TARGETS);
    }
    for (uint32_t i = 0; i < performer->target_count; i++) {
        if (!CB_PUSH(self->weights, 0) || !CB_PUSH(self->targets, (cb_morph_target){0})) {
            return CB_FAIL_MEMORY(self->reading.error);
        }
    }
    const cJSON *own = cb_gltf_get(gltf->nodes.items[performer->node], "weights");
    const cJSON *defaults = own ? own : cb_gltf_get(gltf->meshes.items[performer->mesh], "weights");
    const cb_key_curve *curve = &self->curves[performer->node].paths[CB_PATH_WEIGHTS];
    const bool fits = curve->key_count > 0
                          ? curve->width == performer->target_count
                          : cb_gltf_numbers(defaults, self->weights.items + performer->first_weight,
                                            performer->target_count);
    return fits ? CB_OK
                : CB_GLTF_REFUSE(gltf, gltf->nodes, performer->node,
                                 "its weights do not match its mesh's morph targets in number");
}

static cb_status read_performer(cb_performance *self, cb_performer *performer,
                                const cJSON *primitives)
{
    const cJSON *node = self->gltf.nodes.items[performer->node];
    piece p = {self, performer,
               .part = {.node = performer->node, .name = cb_performance_name_of(node)}};
    CB_TRY(add_weights(self, performer));
    if (cb_gltf_get(node, "skin")) {
        size_t skin;
        CB_TRY(cb_gltf_follow(&self->gltf, &self->skins, cb_gltf_get(node, "skin"), &skin));
        p.part.first_joint = self->skin_starts[skin];
        p.part.joint_count = self->skin_starts[skin + 1] - self->skin_starts[skin];
    }
    cb_status status = CB_OK;
    for (p.primitive = primitives->child; status == CB_OK && p.primitive;
         p.primitive = p.primitive->next, p.part.primitive++) {
        status = attribute_of(p.primitive, "POSITION") ? read_piece(&p) : CB_OK;
    }
    free(p.values);
    performer->vertex_count = (uint32_t)self->vertices.count - performer->first_vertex;
    CB_TRY(status);
    return CB_PUSH(self->performers, *performer) ? CB_OK : CB_FAIL_MEMORY(self->reading.error);
}

static cb_status read_node(cb_performance *self, size_t node, const cJSON *reference)
{
    size_t mesh;
    CB_TRY(cb_gltf_follow(&self->gltf, &self->gltf.meshes, reference, &mesh));
    const cJSON *primitives = cb_gltf_get(self->gltf.meshes.items[mesh], "primitives");
    cb_performer performer = {.node = (uint32_t)node,
                              .mesh = (uint32_t)mesh,
                              .first_vertex = (uint32_t)self->vertices.count,
                              .first_weight = (uint32_t)self->weights.count};
    for (const cJSON *p = primitives ? primitives->child : NULL; p; p = p->next) {
        const uint32_t count = (uint32_t)cJSON_GetArraySize(cb_gltf_get(p, "targets"));
        performer.target_count = CB_MAX(performer.target_count, count);
    }
    return performer.target_count > 0 ? read_performer(self, &performer, primitives) : CB_OK;
}

cb_status cb_performance_read_morphs(cb_performance *self)
{
    for (size_t node = 0; node < self->gltf.nodes.count; node++) {
        const cJSON *mesh = cb_gltf_get(self->gltf.nodes.items[node], "mesh");
        CB_TRY(mesh ? read_node(self, node, mesh) : CB_OK);
    }
    return self->vertices.count > 0
               ? CB_OK
               : CB_REFUSE(&self->reading, "no node has a mesh with morph targets; export it with "
                                           "its shape keys or blend shapes");
}
