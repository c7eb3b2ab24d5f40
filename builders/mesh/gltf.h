// A glTF file while it is read. Its JSON gives the nodes, in doubles and with their instances, and
// the materials; Assimp decodes the primitives.
#ifndef CB_BUILDERS_MESH_GLTF_H
#define CB_BUILDERS_MESH_GLTF_H

#include "base/hash.h"
#include "builders/mesh/reading.h"

#include <cjson/cJSON.h>

#define CB_GLTF_DRACO "KHR_draco_mesh_compression"
#define CB_GLTF_INSTANCING "EXT_mesh_gpu_instancing"

// Refuses the file for what stands at `table`[`index`].
#define CB_GLTF_REFUSE(gltf, table, index, problem)                                                \
    CB_REFUSE((gltf)->reading, "%s[%zu]: %s; export it again", (table).name, (size_t)(index),      \
              problem)

enum {
    CB_GLTF_BYTE = 5120,
    CB_GLTF_UNSIGNED_BYTE,
    CB_GLTF_SHORT,
    CB_GLTF_UNSIGNED_SHORT,
    CB_GLTF_UNSIGNED_INT = 5125,
    CB_GLTF_FLOAT
};

enum { CB_GLTF_TRIANGLES = 4, CB_GLTF_STRIP, CB_GLTF_FAN };

enum { CB_GLTF_NAME_BYTES = 32 };

// A top-level array, for look-up by index.
typedef struct cb_gltf_table {
    const char *name;
    const cJSON **items;
    size_t count;
} cb_gltf_table;

typedef struct cb_gltf_buffer {
    cb_bytes bytes; // No data until it is first needed.
    cb_writer owned;
} cb_gltf_buffer;

typedef struct cb_gltf {
    cb_model_reading *reading;
    cJSON *root;
    cb_writer file;   // A GLB's bytes.
    cb_digest digest; // Of the file alone.
    cb_bytes binary;  // A GLB's own buffer.
    cb_gltf_table scenes, nodes, meshes, materials, textures, images, accessors, views, buffers;
    cb_gltf_buffer *loaded;  // For each of `buffers`.
    CB_ARRAY(size_t) placed; // For each mesh of the model, its index in `meshes`.
} cb_gltf;

// An accessor, known to lie within its buffers.
typedef struct cb_gltf_accessor {
    size_t count, width, component_type;
    bool normalized;
    const uint8_t *data; // NULL where all is zero but for the sparse values.
    size_t stride;
    size_t sparse_count, sparse_index_type;
    const uint8_t *sparse_indices, *sparse_values;
} cb_gltf_accessor;

static inline const cJSON *cb_gltf_get(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static inline const cJSON *cb_gltf_extension(const cJSON *object, const char *name)
{
    return cb_gltf_get(cb_gltf_get(object, "extensions"), name);
}

// Parses the reading's file. The caller closes it, even after a failure.
cb_status cb_gltf_open(cb_model_reading *reading, cb_gltf *gltf);
void cb_gltf_close(cb_gltf *gltf);

// Fills a zeroed table, whose items the caller frees, from a member of `owner`.
cb_status cb_gltf_list(cb_gltf *gltf, const cJSON *owner, const char *name, cb_gltf_table *table);

// Of the file and all its buffers, which it loads.
cb_status cb_gltf_digest(cb_gltf *gltf, cb_digest *digest);

// The whole number at `item`, `otherwise` if there is no item, or SIZE_MAX if it is anything else.
size_t cb_gltf_whole(const cJSON *item, size_t otherwise);

// Follows a reference into a table.
cb_status cb_gltf_follow(cb_gltf *gltf, const cb_gltf_table *table, const cJSON *reference,
                         size_t *index);

// Leaves `values` alone if there is no item. False unless it is `count` finite numbers.
bool cb_gltf_numbers(const cJSON *item, double *values, size_t count);

// The file that a URI names, as a string to free(), or NULL if memory ran out.
char *cb_gltf_unescape(const char *uri);

// Appends what a "data:" URI holds. False unless that is base64.
bool cb_gltf_decode_uri(const char *uri, cb_writer *bytes);

cb_status cb_gltf_view(cb_gltf *gltf, const cJSON *reference, cb_bytes *bytes, size_t *stride);

// `width` is the number of components that each element must have.
cb_status cb_gltf_accessor_open(cb_gltf *gltf, const cJSON *reference, size_t width,
                                cb_gltf_accessor *accessor);

// All count * width components, to free(), or NULL if memory ran out.
double *cb_gltf_accessor_values(const cb_gltf_accessor *accessor);

// Whether a primitive is triangles, a strip or a fan, with enough corners for one.
bool cb_gltf_is_surface(const cb_gltf *gltf, const cJSON *primitive);

// Adds the default scene's nodes to the model, and fills `placed`.
cb_status cb_gltf_read_nodes(cb_gltf *gltf);

// Adds the meshes that `placed` lists.
cb_status cb_gltf_read_meshes(cb_gltf *gltf);

// Appends a primitive's material, with its name and colour. False if memory ran out.
bool cb_gltf_add_material(const cb_gltf *gltf, const cJSON *primitive, cb_mesh *mesh);

// Names the attribute that places a primitive's base-colour texture.
void cb_gltf_uv_attribute(const cb_gltf *gltf, const cJSON *primitive,
                          char name[CB_GLTF_NAME_BYTES]);

// Gives the meshes' materials their images, and checks that the file's others are there.
cb_status cb_gltf_read_images(cb_gltf *gltf);

// Turns a refusal into a warning that also says what is lost.
cb_status cb_gltf_forgive(cb_gltf *gltf, cb_status status, const char *loss);

#endif
