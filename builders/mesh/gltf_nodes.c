// The node tree of a glTF file, flattened in doubles.
#include "builders/mesh/gltf.h"

#define NO_SURFACE UINT32_MAX

enum { TRANSLATION, ROTATION, SCALE, PARTS };

typedef struct walk {
    cb_gltf *gltf;
    bool *visited;    // For each node. In a tree none comes twice, which also bounds the work.
    uint32_t *meshes; // For each mesh: its place in the model plus one, NO_SURFACE, or zero as yet.
} walk;

static bool from_parts(const double *const parts[PARTS], cb_transform *transform)
{
    static const double still[4] = {0, 0, 0, 1}, same[3] = {1, 1, 1};
    const double *t = parts[TRANSLATION] ? parts[TRANSLATION] : still;
    const double *q = parts[ROTATION] ? parts[ROTATION] : still;
    const double *s = parts[SCALE] ? parts[SCALE] : same;
    if (!isnormal(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])) {
        return false;
    }
    *transform =
        cb_transform_from_parts((cb_vec3){s[0], s[1], s[2]}, q, (cb_vec3){t[0], t[1], t[2]});
    return true;
}

static bool read_transform(const cJSON *node, cb_transform *transform)
{
    const cJSON *matrix = cb_gltf_get(node, "matrix");
    if (matrix) {
        double m[16] = {0};
        const bool sound = cb_gltf_numbers(matrix, m, 16);
        *transform = (cb_transform){
            {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
        return sound;
    }
    double t[3] = {0}, q[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    return cb_gltf_numbers(cb_gltf_get(node, "translation"), t, 3) &&
           cb_gltf_numbers(cb_gltf_get(node, "rotation"), q, 4) &&
           cb_gltf_numbers(cb_gltf_get(node, "scale"), s, 3) &&
           from_parts((const double *const[]){t, q, s}, transform);
}

static cb_status read_instances(cb_gltf *gltf, size_t node, const cJSON *attributes,
                                double *values[PARTS], size_t *count)
{
    static const char *const keys[PARTS] = {"TRANSLATION", "ROTATION", "SCALE"};
    bool counted = false;
    for (int i = 0; i < PARTS; i++) {
        const cJSON *reference = cb_gltf_get(attributes, keys[i]);
        if (!reference) {
            continue;
        }
        cb_gltf_accessor accessor;
        CB_TRY(cb_gltf_accessor_open(gltf, reference, i == ROTATION ? 4 : 3, &accessor));
        if (counted && accessor.count != *count) {
            return CB_GLTF_REFUSE(gltf, gltf->nodes, node,
                                  "its instance attributes differ in count");
        }
        counted = true;
        *count = accessor.count;
        values[i] = cb_gltf_accessor_values(&accessor);
        if (!values[i]) {
            return CB_FAIL_MEMORY(gltf->reading->error);
        }
    }
    return CB_OK;
}

// A node without EXT_mesh_gpu_instancing is one instance that stays where it is.
static cb_status place_instances(cb_gltf *gltf, size_t node, uint32_t mesh,
                                 const cb_transform *place)
{
    const cJSON *instancing = cb_gltf_extension(gltf->nodes.items[node], CB_GLTF_INSTANCING);
    double *values[PARTS] = {0};
    size_t count = 1;
    cb_status status =
        read_instances(gltf, node, cb_gltf_get(instancing, "attributes"), values, &count);
    for (size_t i = 0; status == CB_OK && i < count; i++) {
        const double *parts[PARTS];
        for (int k = 0; k < PARTS; k++) {
            parts[k] = values[k] ? values[k] + i * (k == ROTATION ? 4 : 3) : NULL;
        }
        cb_transform instance;
        if (from_parts(parts, &instance)) {
            const cb_transform whole = cb_transform_compose(place, &instance);
            status = cb_reading_add_node(gltf->reading, mesh, &whole);
        } else {
            status = CB_GLTF_REFUSE(gltf, gltf->nodes, node,
                                    "an instance's rotation is zero or not finite");
        }
    }
    for (int k = 0; k < PARTS; k++) {
        free(values[k]);
    }
    return status;
}

static cb_status place_mesh(walk *w, size_t node, const cb_transform *place)
{
    cb_gltf *gltf = w->gltf;
    size_t mesh;
    CB_TRY(
        cb_gltf_follow(gltf, &gltf->meshes, cb_gltf_get(gltf->nodes.items[node], "mesh"), &mesh));
    if (w->meshes[mesh] == 0) {
        const cJSON *primitives = cb_gltf_get(gltf->meshes.items[mesh], "primitives");
        if (!primitives || !cJSON_IsArray(primitives)) {
            return CB_GLTF_REFUSE(gltf, gltf->meshes, mesh, "it has no list of primitives");
        }
        const cJSON *surface = primitives->child;
        while (surface && !cb_gltf_is_surface(gltf, surface)) {
            surface = surface->next;
        }
        if (surface && !CB_PUSH(gltf->placed, mesh)) {
            return CB_FAIL_MEMORY(gltf->reading->error);
        }
        w->meshes[mesh] = surface ? (uint32_t)gltf->placed.count : NO_SURFACE;
    }
    return w->meshes[mesh] == NO_SURFACE ? CB_OK
                                         : place_instances(gltf, node, w->meshes[mesh] - 1, place);
}

static cb_status visit(walk *w, size_t index, const cb_transform *parent, int depth)
{
    cb_gltf *gltf = w->gltf;
    const cJSON *node = gltf->nodes.items[index], *children = cb_gltf_get(node, "children");
    if (depth > CB_MESH_MAX_NESTING) {
        return CB_REFUSE(gltf->reading,
                         "nodes[%zu]: nests deeper than the limit of %d; flatten the nodes", index,
                         CB_MESH_MAX_NESTING);
    }
    if (w->visited[index]) {
        return CB_GLTF_REFUSE(gltf, gltf->nodes, index,
                              "it has two parents, or is its own ancestor");
    }
    w->visited[index] = true;
    cb_transform local;
    if (!read_transform(node, &local)) {
        return CB_GLTF_REFUSE(gltf, gltf->nodes, index, "its transform is malformed or not finite");
    }
    const cb_transform place = cb_transform_compose(parent, &local);
    if (cb_gltf_get(node, "mesh")) {
        CB_TRY(place_mesh(w, index, &place));
    }
    for (const cJSON *child = children ? children->child : NULL; child; child = child->next) {
        size_t next;
        CB_TRY(cb_gltf_follow(gltf, &gltf->nodes, child, &next));
        CB_TRY(visit(w, next, &place, depth + 1));
    }
    return CB_OK;
}

static cb_status visit_scene(walk *w)
{
    cb_gltf *gltf = w->gltf;
    const cJSON *chosen = cb_gltf_get(gltf->root, "scene");
    size_t scene = 0;
    if (chosen) {
        CB_TRY(cb_gltf_follow(gltf, &gltf->scenes, chosen, &scene));
    } else if (gltf->scenes.count == 0) {
        return CB_REFUSE(gltf->reading,
                         "it has no \"scenes\", so nothing places its meshes; export a scene");
    }
    const cb_transform identity = cb_transform_identity();
    const cJSON *roots = cb_gltf_get(gltf->scenes.items[scene], "nodes");
    for (const cJSON *root = roots ? roots->child : NULL; root; root = root->next) {
        size_t index;
        CB_TRY(cb_gltf_follow(gltf, &gltf->nodes, root, &index));
        CB_TRY(visit(w, index, &identity, 1));
    }
    return CB_OK;
}

cb_status cb_gltf_read_nodes(cb_gltf *gltf)
{
    walk w = {gltf, cb_allocate(NULL, gltf->nodes.count, sizeof *w.visited),
              cb_allocate(NULL, gltf->meshes.count, sizeof *w.meshes)};
    const cb_status status =
        w.visited && w.meshes ? visit_scene(&w) : CB_FAIL_MEMORY(gltf->reading->error);
    free(w.visited);
    free(w.meshes);
    return status;
}
