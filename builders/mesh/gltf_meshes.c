// The meshes of a glTF file. Assimp is handed a GLB of only the primitives that the scene places,
// already checked, so that nothing else in the file can stop or mislead it.
#include "builders/mesh/gltf.h"

#include "builders/mesh/import.h"
#include "builders/mesh/isolate.h"

#include <string.h>

enum { UVS, NORMALS, LOOKS };

static const struct {
    const char *name; // In the file for Assimp.
    size_t width;
} look_kinds[LOOKS] = {{"TEXCOORD_0", 2}, {"NORMAL", 3}};

// The texture coordinates or normals that were read last.
typedef struct attribute {
    size_t source; // The accessor plus one, or zero.
    size_t count;  // Zero if they cannot be read.
    double *values;
} attribute;

// The lists are JSON, with a comma before each item.
typedef struct extract {
    cb_gltf *gltf;
    cb_writer primitives, accessors, views, data;
    size_t primitive_count, accessor_count, view_count;
    bool compressed;
    // The positions that were read last, since the primitives of a mesh often share them.
    size_t position_source, position_count;
    double *positions;
    uint32_t *places;        // For each, its index in the present primitive plus one, or zero.
    CB_ARRAY(uint32_t) used; // Those of the present primitive.
    attribute looks[LOOKS];
} extract;

typedef struct decoding {
    const cb_gltf *gltf;
    cb_bytes glb;
    size_t primitive_count;
} decoding;

static const cJSON *position_of(const cJSON *primitive)
{
    return cb_gltf_get(cb_gltf_get(primitive, "attributes"), "POSITION");
}

static size_t mode_of(const cJSON *primitive)
{
    return cb_gltf_whole(cb_gltf_get(primitive, "mode"), CB_GLTF_TRIANGLES);
}

// SIZE_MAX if the reference is wrong.
static size_t count_of(const cb_gltf *gltf, const cJSON *reference)
{
    const size_t index = cb_gltf_whole(reference, SIZE_MAX);
    return index < gltf->accessors.count
               ? cb_gltf_whole(cb_gltf_get(gltf->accessors.items[index], "count"), SIZE_MAX)
               : SIZE_MAX;
}

bool cb_gltf_is_surface(const cb_gltf *gltf, const cJSON *primitive)
{
    const cJSON *indices = cb_gltf_get(primitive, "indices"), *position = position_of(primitive);
    return position && mode_of(primitive) >= CB_GLTF_TRIANGLES &&
           count_of(gltf, indices ? indices : position) >= 3;
}

static const cJSON *surface_from(const cb_gltf *gltf, const cJSON *primitive)
{
    while (primitive && !cb_gltf_is_surface(gltf, primitive)) {
        primitive = primitive->next;
    }
    return primitive;
}

static const cJSON *first_surface(const cb_gltf *gltf, size_t mesh)
{
    return surface_from(gltf, cb_gltf_get(gltf->meshes.items[mesh], "primitives")->child);
}

// Makes a view of the data from `start` on.
static size_t add_view(extract *x, size_t start)
{
    cb_writer_format(&x->views, ",{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}", start,
                     x->data.size - start);
    cb_writer_put(&x->data, "\0\0\0", (4 - x->data.size % 4) % 4);
    return x->view_count++;
}

// Of the data from `start` on, or of none if that is SIZE_MAX.
static size_t add_accessor(extract *x, size_t start, size_t count, size_t width, int type)
{
    cb_writer_format(&x->accessors, ",{\"count\":%zu,\"type\":\"%s\",\"componentType\":%d", count,
                     width == 3   ? "VEC3"
                     : width == 2 ? "VEC2"
                                  : "SCALAR",
                     type);
    if (start != SIZE_MAX) {
        cb_writer_format(&x->accessors, ",\"bufferView\":%zu", add_view(x, start));
    }
    cb_writer_format(&x->accessors, "}");
    return x->accessor_count++;
}

// Leaves its list of attributes open.
static void begin_primitive(extract *x, size_t mode, size_t positions, size_t indices)
{
    cb_writer_format(&x->primitives,
                     ",{\"mode\":%zu,\"indices\":%zu,\"attributes\":{\"POSITION\":%zu", mode,
                     indices, positions);
    x->primitive_count++;
}

static void add_attribute(extract *x, int kind, size_t index)
{
    cb_writer_format(&x->primitives, ",\"%s\":%zu", look_kinds[kind].name, index);
}

// Its item among the attributes of `holder`: the primitive, or the primitive's Draco extension.
static const cJSON *look_in(const extract *x, const cJSON *primitive, const cJSON *holder, int kind)
{
    char name[CB_GLTF_NAME_BYTES] = "NORMAL";
    if (kind == UVS) {
        cb_gltf_uv_attribute(x->gltf, primitive, name);
    }
    return x->gltf->reading->with_art ? cb_gltf_get(cb_gltf_get(holder, "attributes"), name) : NULL;
}

static cb_status add_draco(extract *x, size_t mesh, const cJSON *primitive, const cJSON *draco)
{
    cb_gltf *gltf = x->gltf;
    cb_bytes bytes;
    size_t stride;
    CB_TRY(cb_gltf_view(gltf, cb_gltf_get(draco, "bufferView"), &bytes, &stride));
    const size_t vertices = count_of(gltf, position_of(primitive));
    const size_t corners = count_of(gltf, cb_gltf_get(primitive, "indices"));
    const size_t position = cb_gltf_whole(position_of(draco), SIZE_MAX);
    if (vertices == SIZE_MAX || corners == SIZE_MAX || position == SIZE_MAX) {
        return CB_GLTF_REFUSE(gltf, gltf->meshes, mesh,
                              "a Draco primitive lacks positions or indices");
    }
    const size_t start = x->data.size,
                 positions = add_accessor(x, SIZE_MAX, vertices, 3, CB_GLTF_FLOAT);
    // Assimp 5.2 loses decoded indices that are 32 bits wide.
    const int type = vertices <= UINT16_MAX + 1 ? CB_GLTF_UNSIGNED_SHORT : CB_GLTF_UNSIGNED_INT;
    x->compressed = true;
    begin_primitive(x, CB_GLTF_TRIANGLES, positions, add_accessor(x, SIZE_MAX, corners, 1, type));
    size_t packed[LOOKS];
    for (int kind = 0; kind < LOOKS; kind++) {
        packed[kind] = cb_gltf_whole(look_in(x, primitive, draco, kind), SIZE_MAX);
        if (packed[kind] != SIZE_MAX) {
            add_attribute(
                x, kind,
                add_accessor(x, SIZE_MAX, vertices, look_kinds[kind].width, CB_GLTF_FLOAT));
        }
    }
    cb_writer_put(&x->data, bytes.data, bytes.size);
    cb_writer_format(&x->primitives,
                     "},\"extensions\":{\"" CB_GLTF_DRACO
                     "\":{\"bufferView\":%zu,\"attributes\":{\"POSITION\":%zu",
                     add_view(x, start), position);
    for (int kind = 0; kind < LOOKS; kind++) {
        if (packed[kind] != SIZE_MAX) {
            add_attribute(x, kind, packed[kind]);
        }
    }
    cb_writer_format(&x->primitives, "}}}}");
    return CB_OK;
}

static cb_status load_positions(extract *x, const cJSON *reference)
{
    if (x->positions && x->position_source == cb_gltf_whole(reference, SIZE_MAX)) {
        return CB_OK;
    }
    cb_gltf_accessor accessor;
    CB_TRY(cb_gltf_accessor_open(x->gltf, reference, 3, &accessor));
    free(x->positions);
    free(x->places);
    x->position_source = cb_gltf_whole(reference, SIZE_MAX);
    x->position_count = accessor.count;
    x->positions = cb_gltf_accessor_values(&accessor);
    x->places = cb_allocate(NULL, accessor.count, sizeof *x->places);
    return x->positions && x->places ? CB_OK : CB_FAIL_MEMORY(x->gltf->reading->error);
}

static cb_status load_look(extract *x, const cJSON *reference, int kind)
{
    attribute *look = &x->looks[kind];
    const size_t source = cb_gltf_whole(reference, SIZE_MAX) + 1;
    if (source != 0 && look->source == source) {
        return CB_OK;
    }
    free(look->values);
    *look = (attribute){.source = source};
    cb_gltf_accessor accessor;
    const cb_status status =
        cb_gltf_accessor_open(x->gltf, reference, look_kinds[kind].width, &accessor);
    if (status != CB_OK) {
        return cb_gltf_forgive(x->gltf, status, "faces go without their normals or UVs");
    }
    look->count = accessor.count;
    look->values = cb_gltf_accessor_values(&accessor);
    return look->values ? CB_OK : CB_FAIL_MEMORY(x->gltf->reading->error);
}

static cb_status add_look(extract *x, const cJSON *reference, int kind)
{
    CB_TRY(load_look(x, reference, kind));
    const attribute *look = &x->looks[kind];
    const size_t start = x->data.size, width = look_kinds[kind].width;
    if (look->count == 0) {
        return CB_OK;
    }
    for (size_t i = 0; i < x->used.count * width; i++) {
        const size_t vertex = x->used.items[i / width];
        const float value =
            vertex < look->count ? (float)look->values[vertex * width + i % width] : 0;
        cb_writer_put(&x->data, &value, sizeof value);
    }
    add_attribute(x, kind, add_accessor(x, start, x->used.count, width, CB_GLTF_FLOAT));
    return CB_OK;
}

// Begins a primitive with only the positions that the corners use. Without `indices`, the corners
// count up.
static cb_status add_corners(extract *x, size_t mesh, size_t mode, const double *indices,
                             size_t count)
{
    size_t start = x->data.size;
    x->used.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (indices && !(indices[i] >= 0 && indices[i] < (double)x->position_count)) {
            return CB_REFUSE(
                x->gltf->reading,
                "meshes[%zu]: a face uses vertex %.0f, but there are only %zu; export it again",
                mesh, indices[i], x->position_count);
        }
        const size_t vertex = indices ? (size_t)indices[i] : i;
        if (x->places[vertex] == 0) {
            const double *p = x->positions + 3 * vertex;
            if (!isfinite(p[0] + p[1] + p[2])) {
                return CB_GLTF_REFUSE(x->gltf, x->gltf->meshes, mesh,
                                      "a vertex is NaN or infinite");
            }
            cb_writer_put(&x->data, (const float[]){(float)p[0], (float)p[1], (float)p[2]},
                          3 * sizeof(float));
            if (!CB_PUSH(x->used, (uint32_t)vertex)) {
                return CB_FAIL_MEMORY(x->gltf->reading->error);
            }
            x->places[vertex] = (uint32_t)x->used.count;
        }
    }
    const size_t positions = add_accessor(x, start, x->used.count, 3, CB_GLTF_FLOAT);
    start = x->data.size;
    for (size_t i = 0; i < count; i++) {
        cb_writer_u32(&x->data, x->places[indices ? (size_t)indices[i] : i] - 1);
    }
    for (size_t i = 0; i < count; i++) {
        x->places[indices ? (size_t)indices[i] : i] = 0;
    }
    begin_primitive(x, mode, positions, add_accessor(x, start, count, 1, CB_GLTF_UNSIGNED_INT));
    return CB_OK;
}

static cb_status add_primitive(extract *x, size_t mesh, const cJSON *primitive)
{
    cb_gltf *gltf = x->gltf;
    const cJSON *draco = cb_gltf_extension(primitive, CB_GLTF_DRACO);
    const cJSON *reference = cb_gltf_get(primitive, "indices");
    const size_t mode = mode_of(primitive);
    if (mode > CB_GLTF_FAN) {
        return CB_GLTF_REFUSE(gltf, gltf->meshes, mesh, "a primitive has an unknown mode");
    }
    if (draco) {
        return add_draco(x, mesh, primitive, draco);
    }
    CB_TRY(load_positions(x, position_of(primitive)));
    cb_gltf_accessor corners = {.count = x->position_count};
    if (reference) {
        CB_TRY(cb_gltf_accessor_open(gltf, reference, 1, &corners));
    }
    const size_t count = corners.count - (mode == CB_GLTF_TRIANGLES ? corners.count % 3 : 0);
    if (x->data.size + (uint64_t)count * sizeof(uint32_t) > CB_MESH_MAX_BYTES / 2) {
        return CB_REFUSE(gltf->reading,
                         "its meshes unpack to more than the limit of %zu MB; split the file",
                         CB_MESH_MAX_BYTES / 2 >> 20);
    }
    double *indices = reference ? cb_gltf_accessor_values(&corners) : NULL;
    const cb_status status = reference && !indices ? CB_FAIL_MEMORY(gltf->reading->error)
                                                   : add_corners(x, mesh, mode, indices, count);
    free(indices);
    CB_TRY(status);
    for (int kind = 0; kind < LOOKS; kind++) {
        const cJSON *look = look_in(x, primitive, primitive, kind);
        CB_TRY(look ? add_look(x, look, kind) : CB_OK);
    }
    cb_writer_format(&x->primitives, "}}");
    return CB_OK;
}

static cb_status write_glb(extract *x, cb_writer *glb)
{
    if (x->primitives.failed || x->accessors.failed || x->views.failed || x->data.failed) {
        return CB_FAIL_MEMORY(x->gltf->reading->error);
    }
    cb_writer json = {0};
    cb_writer_format(&json,
                     "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"" CB_GLTF_DRACO "\"],"
                     "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
                     "\"meshes\":[{\"primitives\":[%s]}],\"accessors\":[%s],\"bufferViews\":[%s],"
                     "\"buffers\":[{\"byteLength\":%zu}]}   ",
                     (const char *)x->primitives.data + 1, (const char *)x->accessors.data + 1,
                     (const char *)x->views.data + 1, x->data.size);
    json.size -= json.size % 4;
    const uint64_t size = 28 + (uint64_t)json.size + x->data.size;
    cb_writer_put(glb, "glTF\2\0\0\0", 8);
    cb_writer_u32(glb, (uint32_t)size);
    cb_writer_u32(glb, (uint32_t)json.size);
    cb_writer_put(glb, "JSON", 4);
    cb_writer_put(glb, json.data, json.size);
    cb_writer_u32(glb, (uint32_t)x->data.size);
    cb_writer_put(glb, "BIN", 4);
    cb_writer_put(glb, x->data.data, x->data.size);
    const bool failed = json.failed || glb->failed || size > UINT32_MAX;
    cb_writer_free(&json);
    return failed ? CB_FAIL_MEMORY(x->gltf->reading->error) : CB_OK;
}

// `parts` has room for them all, and *sources steps past those that this mesh takes.
static cb_status join_mesh(cb_model_reading *reading, const cb_gltf *gltf, size_t index,
                           struct aiMesh *const **sources, cb_import_part *parts)
{
    if (!CB_PUSH(reading->model->meshes, (cb_mesh){0})) {
        return CB_FAIL_MEMORY(reading->error);
    }
    cb_mesh *mesh = &reading->model->meshes.items[reading->model->meshes.count - 1];
    uint32_t count = 0;
    for (const cJSON *p = first_surface(gltf, index); p; p = surface_from(gltf, p->next), count++) {
        parts[count] = (cb_import_part){*(*sources)++, NULL, count, NULL};
        if (!cb_gltf_add_material(gltf, p, mesh)) {
            return CB_FAIL_MEMORY(reading->error);
        }
    }
    CB_TRY(cb_import_join(reading, parts, count, mesh));
    return mesh->triangles.count > 0
               ? CB_OK
               : CB_REFUSE(reading, "meshes[%zu]: Assimp finds no faces in it; export it again",
                           index);
}

static cb_status decode(cb_model_reading *reading, const void *context)
{
    const decoding *d = context;
    const struct aiScene *scene;
    CB_TRY(cb_import_scene(reading, d->glb, "glb", &scene));
    if (scene->mNumMeshes != d->primitive_count) {
        return CB_REFUSE(reading,
                         "Assimp reads %u of its %zu primitives; export it again, or as OBJ",
                         scene->mNumMeshes, d->primitive_count);
    }
    struct aiMesh *const *sources = scene->mMeshes;
    cb_import_part *parts = cb_allocate(NULL, d->primitive_count, sizeof *parts);
    cb_status status = parts ? CB_OK : CB_FAIL_MEMORY(reading->error);
    for (size_t i = 0; status == CB_OK && i < d->gltf->placed.count; i++) {
        status = join_mesh(reading, d->gltf, d->gltf->placed.items[i], &sources, parts);
    }
    free(parts);
    return status;
}

static cb_status extract_all(extract *x, cb_writer *glb)
{
    const cb_gltf *gltf = x->gltf;
    for (size_t i = 0; i < gltf->placed.count; i++) {
        const size_t mesh = gltf->placed.items[i];
        for (const cJSON *p = first_surface(gltf, mesh); p; p = surface_from(gltf, p->next)) {
            CB_TRY(add_primitive(x, mesh, p));
        }
    }
    return write_glb(x, glb);
}

cb_status cb_gltf_read_meshes(cb_gltf *gltf)
{
    if (gltf->placed.count == 0) {
        return CB_OK;
    }
    extract x = {.gltf = gltf};
    cb_writer glb = {0};
    cb_status status = extract_all(&x, &glb);
    cb_writer_free(&x.primitives);
    cb_writer_free(&x.accessors);
    cb_writer_free(&x.views);
    cb_writer_free(&x.data);
    free(x.positions);
    free(x.places);
    free(x.used.items);
    free(x.looks[UVS].values);
    free(x.looks[NORMALS].values);
    if (status == CB_OK) {
        const decoding d = {gltf, cb_writer_bytes(&glb), x.primitive_count};
        status = cb_isolate(gltf->reading, decode, &d, glb.size);
        if (status == CB_ERR_INPUT && x.compressed) {
            status =
                CB_REFUSE(gltf->reading, "Assimp cannot decode its " CB_GLTF_DRACO
                                         " data, which is damaged or has over 65536 vertices in a "
                                         "primitive; export it without Draco compression");
        }
    }
    cb_writer_free(&glb);
    return status;
}
