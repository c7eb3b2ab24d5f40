#include "builders/mesh/import.h"

#include "base/hash.h"
#include "builders/mesh/isolate.h"
#include "builders/mesh/looks.h"
#include "builders/mesh/polygon.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <stdio.h>
#include <string.h>

#define BAD_FBX_FACE "polygon vertex index"

enum { CAUSE_BYTES = 200 };

typedef struct joiner {
    cb_model_reading *reading;
    cb_mesh *mesh;
    uint32_t *slots; // A hash table of the mesh's vertices: an index plus one, or zero.
    size_t slot_count;
    bool dressed;
    CB_ARRAY(uint32_t) corners, cut;
    size_t first_corner; // Of the present face, among all those of its part.
} joiner;

typedef struct plain_file {
    cb_bytes content;
    const char *format;
    const cb_positions *exact;
    const cb_corner_looks *looks;
} plain_file;

// What Assimp says can quote the file's bytes.
static void quote(char cause[CAUSE_BYTES], const char *said)
{
    snprintf(cause, CAUSE_BYTES, "%.*s", (int)strcspn(said, "\n"), said);
    for (char *at = cause; *at; at++) {
        *at = (char)(*at >= ' ' && *at <= '~' ? *at : ' ');
    }
}

// Assimp leaves out an FBX object that it cannot parse, and says so only in its log.
static void note_dropped(const char *line, char *cause)
{
    const char *said = strstr(line, "FBX-");
    if (said && strncmp(line, "Error", 5) == 0 && (!*cause || strstr(said, BAD_FBX_FACE))) {
        quote(cause, said);
    }
}

cb_status cb_import_scene(cb_model_reading *reading, cb_bytes content, const char *format,
                          const struct aiScene **scene)
{
    // Assimp takes the size in 32 bits, and a file that is within our limit may grow as it is
    // respelled.
    if (content.size > CB_MESH_MAX_BYTES) {
        return CB_REFUSE(reading, "it unpacks to more than the limit of %zu MB; split the file",
                         CB_MESH_MAX_BYTES >> 20);
    }
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    char cause[CAUSE_BYTES] = "";
    aiAttachLogStream(&(struct aiLogStream){note_dropped, cause});
    *scene = aiImportFileFromMemoryWithProperties((const char *)content.data,
                                                  (unsigned)content.size, 0, format, options);
    aiReleasePropertyStore(options);
    aiDetachAllLogStreams();
    if (!*scene || !(*scene)->mRootNode) {
        quote(cause, aiGetErrorString());
    } else if (!strstr(cause, BAD_FBX_FACE)) {
        return *cause
                   ? cb_reading_warn(
                         reading,
                         "Assimp left out a part that it cannot read (%s); export it again", cause)
                   : CB_OK;
    }
    return CB_REFUSE(reading, "Assimp cannot read it (%s); export it again, or as OBJ", cause);
}

static cb_status add_corner(joiner *j, const cb_import_part *part, uint32_t index)
{
    if (index >= part->source->mNumVertices || !part->source->mVertices) {
        return CB_REFUSE(j->reading,
                         "a face uses vertex %d, but its mesh has only %u; export it again",
                         (int)index, part->source->mNumVertices);
    }
    const struct aiVector3D rounded = part->source->mVertices[index];
    // Adding zero gives -0 and +0 the same bits.
    const cb_vec3 p =
        cb_add(part->exact ? part->exact[index] : (cb_vec3){rounded.x, rounded.y, rounded.z},
               (cb_vec3){0});
    if (!cb_is_finite(p)) {
        return CB_REFUSE(j->reading,
                         "vertex %u of a mesh is NaN or infinite; mend it and export again", index);
    }
    size_t slot = (size_t)(cb_hash64(&p, sizeof p) % j->slot_count);
    for (; j->slots[slot] != 0; slot = (slot + 1) % j->slot_count) {
        const cb_vec3 q = j->mesh->vertices.items[j->slots[slot] - 1];
        if (p.x == q.x && p.y == q.y && p.z == q.z) {
            break;
        }
    }
    if (j->slots[slot] == 0 && CB_PUSH(j->mesh->vertices, p)) {
        j->slots[slot] = (uint32_t)j->mesh->vertices.count;
    }
    return j->slots[slot] != 0 && CB_PUSH(j->corners, j->slots[slot] - 1)
               ? CB_OK
               : CB_FAIL_MEMORY(j->reading->error);
}

static cb_corner_look look_of(const joiner *j, const cb_import_part *part,
                              const struct aiFace *face, uint32_t corner)
{
    cb_corner_look look = {0};
    if (part->looks) {
        const size_t index = j->first_corner + corner;
        return index < part->looks->count ? part->looks->items[index] : look;
    }
    if (part->source->mTextureCoords[0]) {
        const struct aiVector3D uv = part->source->mTextureCoords[0][face->mIndices[corner]];
        cb_look_set_uv(&look, uv.x, uv.y);
    }
    if (part->source->mNormals) {
        const struct aiVector3D normal = part->source->mNormals[face->mIndices[corner]];
        cb_look_set_normal(&look, (cb_vec3){normal.x, normal.y, normal.z});
    }
    return look;
}

// For the triangles that the face was just cut into.
static cb_status add_looks(joiner *j, const cb_import_part *part, const struct aiFace *face)
{
    cb_mesh *mesh = j->mesh;
    if (!CB_RESERVE(mesh->looks, mesh->triangles.count)) {
        return CB_FAIL_MEMORY(j->reading->error);
    }
    for (const uint32_t *cut = j->cut.items; mesh->looks.count < mesh->triangles.count; cut += 3) {
        mesh->looks.items[mesh->looks.count++] =
            (cb_triangle_look){{look_of(j, part, face, cut[0]), look_of(j, part, face, cut[1]),
                                look_of(j, part, face, cut[2])}};
    }
    j->first_corner += face->mNumIndices;
    return CB_OK;
}

static cb_status add_face(joiner *j, const cb_import_part *part, const struct aiFace *face)
{
    const size_t count = face->mNumIndices - 2, total = j->mesh->triangles.count + count;
    if (face->mNumIndices > CB_MESH_MAX_FACE_CORNERS || total > CB_MESH_MAX_TRIANGLES) {
        return CB_REFUSE(
            j->reading,
            "past the limit of %d triangles in a mesh or %d corners in a face; split it",
            CB_MESH_MAX_TRIANGLES, CB_MESH_MAX_FACE_CORNERS);
    }
    j->corners.count = 0;
    for (uint32_t i = 0; i < face->mNumIndices; i++) {
        CB_TRY(add_corner(j, part, face->mIndices[i]));
    }
    if (!CB_RESERVE(j->cut, 3 * count) || !CB_RESERVE(j->mesh->triangles, total)) {
        return CB_FAIL_MEMORY(j->reading->error);
    }
    const uint32_t *corners = j->corners.items;
    const cb_status status = cb_polygon_triangulate(
        j->mesh->vertices.items, corners, face->mNumIndices, j->cut.items, j->reading->error);
    if (status != CB_OK) {
        cb_error_prefix(j->reading->error, "%s", j->reading->path);
        return status;
    }
    for (const uint32_t *cut = j->cut.items; j->mesh->triangles.count < total; cut += 3) {
        j->mesh->triangles.items[j->mesh->triangles.count++] =
            (cb_triangle){{corners[cut[0]], corners[cut[1]], corners[cut[2]]}, part->material};
    }
    return j->dressed ? add_looks(j, part, face) : CB_OK;
}

cb_status cb_import_join(cb_model_reading *reading, const cb_import_part *parts, size_t count,
                         cb_mesh *mesh)
{
    joiner j = {.reading = reading, .mesh = mesh, .slot_count = 1};
    for (size_t i = 0; i < count; i++) {
        j.slot_count += 2 * (size_t)parts[i].source->mNumVertices;
        j.dressed |= reading->with_art && (parts[i].looks ? parts[i].looks->count > 0
                                                          : parts[i].source->mTextureCoords[0] ||
                                                                parts[i].source->mNormals);
    }
    j.slots = cb_allocate(NULL, j.slot_count, sizeof *j.slots);
    cb_status status = j.slots ? CB_OK : CB_FAIL_MEMORY(reading->error);
    for (size_t i = 0; i < count; i++) {
        const struct aiMesh *source = parts[i].source;
        for (uint32_t k = 0; status == CB_OK && source->mFaces && k < source->mNumFaces; k++) {
            if (source->mFaces[k].mNumIndices >= 3) {
                status = add_face(&j, &parts[i], &source->mFaces[k]);
            }
        }
    }
    free(j.slots);
    free(j.corners.items);
    free(j.cut.items);
    return status;
}

static cb_status import_plain(cb_model_reading *reading, const void *context)
{
    const plain_file *file = context;
    const struct aiScene *scene;
    CB_TRY(cb_import_scene(reading, file->content, file->format, &scene));
    cb_model *model = reading->model;
    if (!CB_PUSH(model->meshes, (cb_mesh){0}) || !cb_mesh_add_material(model->meshes.items, "")) {
        return CB_FAIL_MEMORY(reading->error);
    }
    cb_import_part *parts = cb_allocate(NULL, scene->mNumMeshes, sizeof *parts);
    if (!parts) {
        return CB_FAIL_MEMORY(reading->error);
    }
    size_t vertices = 0;
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        parts[i].source = scene->mMeshes[i];
        parts[i].looks = file->looks;
        parts[i].exact = vertices < file->exact->count ? file->exact->items + vertices : NULL;
        vertices += scene->mMeshes[i]->mNumVertices;
    }
    const cb_status status =
        file->exact->count == 0 || file->exact->count == vertices
            ? cb_import_join(reading, parts, scene->mNumMeshes, model->meshes.items)
            : CB_REFUSE(reading, "Assimp reads %zu of its %zu vertices; export it again, or as OBJ",
                        vertices, file->exact->count);
    free(parts);
    if (status != CB_OK || model->meshes.items->triangles.count == 0) {
        cb_mesh_free(&model->meshes.items[--model->meshes.count]);
        return status;
    }
    const cb_transform identity = cb_transform_identity();
    return cb_reading_add_node(reading, 0, &identity);
}

cb_status cb_import_plain(cb_model_reading *reading, cb_bytes content, const char *format,
                          const cb_positions *exact, const cb_corner_looks *looks)
{
    const plain_file file = {content, format, exact, looks};
    return cb_isolate(reading, import_plain, &file, content.size);
}
