// PLY. Assimp builds the faces; this checks first that the body holds what the header promises,
// which Assimp takes on trust, and keeps the doubles.
#include "builders/mesh/formats.h"

#include "base/encoding.h"
#include "base/number.h"
#include "builders/mesh/import.h"
#include "builders/mesh/looks.h"
#include "builders/mesh/words.h"

#include <string.h>

typedef enum kind { SIGNED, UNSIGNED, REAL } kind;

// What a vertex may have.
enum { X, Y, Z, NORMAL_X, NORMAL_Y, NORMAL_Z, U, V, UNUSED, PARTS };

typedef struct scalar {
    const char *names[2];
    size_t size;
    kind kind;
} scalar;

typedef struct property {
    const scalar *value, *length; // Only a list has a length.
    int part;
    bool corners, uvs; // A face's lists.
} property;

typedef struct element {
    size_t count, first_property, property_count;
    bool vertex, face, strip, has_corners;
} element;

typedef struct ply_reader {
    cb_model_reading *reading;
    cb_words words;
    cb_reader body; // Has data only in a binary file.
    bool big_endian;
    CB_ARRAY(element) elements;
    CB_ARRAY(property) properties;
    cb_positions exact;
    CB_ARRAY(uint32_t) corners;
    cb_writer faces; // Each is a count and its corners, as u32.
    size_t face_count;
    cb_corner_looks of_vertices, of_corners;
    CB_ARRAY(double) face_uvs; // Two for each corner of each face.
    bool vertices_have_looks;
    uint32_t image;
} ply_reader;

static const scalar *take_scalar(cb_words *words)
{
    static const scalar scalars[] = {
        {{"char", "int8"}, 1, SIGNED},   {{"uchar", "uint8"}, 1, UNSIGNED},
        {{"short", "int16"}, 2, SIGNED}, {{"ushort", "uint16"}, 2, UNSIGNED},
        {{"int", "int32"}, 4, SIGNED},   {{"uint", "uint32"}, 4, UNSIGNED},
        {{"float", "float32"}, 4, REAL}, {{"double", "float64"}, 8, REAL}};
    cb_words_next(words);
    for (size_t i = 0; i < CB_COUNT_OF(scalars); i++) {
        if (cb_words_take(words, scalars[i].names[0]) ||
            cb_words_take(words, scalars[i].names[1])) {
            return &scalars[i];
        }
    }
    return NULL;
}

static cb_status bad_header(const ply_reader *r)
{
    return CB_REFUSE(r->reading,
                     "line %zu: this is not a whole PLY header; copy or export it again",
                     r->words.line);
}

static cb_status read_element(ply_reader *r)
{
    cb_words *words = &r->words;
    element e = {.first_property = r->properties.count};
    cb_words_next(words);
    e.vertex = cb_words_take(words, "vertex");
    e.face = cb_words_take(words, "face");
    e.strip = cb_words_take(words, "tristrips");
    words->at += cb_words_shown(words);
    cb_words_next(words);
    double count;
    if (!cb_number_read(words->at, &count) || count < 0) {
        return bad_header(r);
    }
    if (count > CB_MESH_MAX_VERTICES) {
        return CB_REFUSE(r->reading, "line %zu: more than the limit of %d items; split the file",
                         words->line, CB_MESH_MAX_VERTICES);
    }
    e.count = (size_t)count;
    return CB_PUSH(r->elements, e) ? CB_OK : CB_FAIL_MEMORY(r->reading->error);
}

static int take_part(cb_words *words)
{
    static const char *const names[UNUSED][3] = {{"x"},
                                                 {"y"},
                                                 {"z"},
                                                 {"nx"},
                                                 {"ny"},
                                                 {"nz"},
                                                 {"s", "u", "texture_u"},
                                                 {"t", "v", "texture_v"}};
    for (int i = 0; i < 3 * UNUSED; i++) {
        if (names[i / 3][i % 3] && cb_words_take(words, names[i / 3][i % 3])) {
            return i / 3;
        }
    }
    return UNUSED;
}

// MeshLab's "comment TextureFile NAME" is the only way that the format has to name an image.
static cb_status read_comment(ply_reader *r)
{
    if (r->image || !cb_words_next(&r->words) || !cb_words_take(&r->words, "texturefile")) {
        return CB_OK;
    }
    cb_writer buffer = {0};
    const char *name = cb_words_rest(&r->words, &buffer);
    const cb_status status =
        name ? cb_reading_find_image(r->reading, r->reading->path, name, &r->image)
             : CB_FAIL_MEMORY(r->reading->error);
    cb_writer_free(&buffer);
    return status;
}

static cb_status read_property(ply_reader *r)
{
    cb_words *words = &r->words;
    cb_words_next(words);
    const bool list = cb_words_take(words, "list");
    property p = {.length = list ? take_scalar(words) : NULL};
    p.value = take_scalar(words);
    if (!p.value || (list && !p.length) || r->elements.count == 0) {
        return bad_header(r);
    }
    element *owner = &r->elements.items[r->elements.count - 1];
    cb_words_next(words);
    p.part = take_part(words);
    p.uvs = r->reading->with_art && owner->face && cb_words_take(words, "texcoord");
    r->vertices_have_looks |=
        r->reading->with_art && owner->vertex && p.part > Z && p.part < UNUSED;
    p.corners = (owner->face || owner->strip) &&
                (cb_words_take(words, "vertex_indices") || cb_words_take(words, "vertex_index"));
    r->reading->float_vertices |=
        r->body.data && owner->vertex && p.part <= Z && p.value->size == 4;
    owner->has_corners |= p.corners && list;
    owner->property_count++;
    return CB_PUSH(r->properties, p) ? CB_OK : CB_FAIL_MEMORY(r->reading->error);
}

static cb_status read_header(ply_reader *r)
{
    cb_words *words = &r->words;
    if (!cb_words_next(words) || !cb_words_take(words, "ply")) {
        return bad_header(r);
    }
    while (*words->at) {
        cb_words_end_line(words);
        cb_words_next(words);
        if (cb_words_take(words, "element")) {
            CB_TRY(read_element(r));
        } else if (cb_words_take(words, "property")) {
            CB_TRY(read_property(r));
        } else if (cb_words_take(words, "comment")) {
            CB_TRY(read_comment(r));
        } else if (cb_words_take(words, "format")) {
            r->big_endian = cb_words_next(words) && cb_words_take(words, "binary_big_endian");
        } else if (cb_words_take(words, "end_header")) {
            return CB_OK;
        }
    }
    return bad_header(r);
}

static bool take_binary(ply_reader *r, const scalar *type, double *value)
{
    const uint8_t *bytes = cb_reader_take(&r->body, 1, type->size);
    uint64_t bits = 0;
    for (size_t i = 0; bytes && i < type->size; i++) {
        bits = bits << 8 | bytes[r->big_endian ? i : type->size - 1 - i];
    }
    if (type->kind != REAL) {
        const double range = ldexp(1, 8 * (int)type->size), whole = (double)bits;
        *value = type->kind == SIGNED && whole >= range / 2 ? whole - range : whole;
    } else if (type->size == sizeof(float)) {
        float single;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        *value = single;
    } else {
        memcpy(value, &bits, sizeof *value);
    }
    return bytes != NULL;
}

// A word that is no number reads as NaN, which matters only if the value is used.
static cb_status take_value(ply_reader *r, const scalar *type, double *value)
{
    cb_words *words = &r->words;
    while (!r->body.data && !cb_words_next(words) && *words->at) {
        cb_words_end_line(words);
    }
    if (r->body.data ? !take_binary(r, type, value) : *words->at == 0) {
        return CB_REFUSE(r->reading,
                         "it ends before all that its header lists; copy or export it again");
    }
    if (!r->body.data) {
        const char *end = cb_number_read(words->at, value);
        const bool number = end && cb_words_ends_word(end);
        words->at = number ? end : words->at + cb_words_shown(words);
        *value = number ? *value : NAN;
    }
    return CB_OK;
}

static cb_status bad_value(const ply_reader *r, const char *wanted)
{
    return CB_REFUSE(r->reading, "%s %zu: expected %s; export it again",
                     r->body.data ? "byte" : "line", r->body.data ? r->body.offset : r->words.line,
                     wanted);
}

static void put_face(ply_reader *r, const uint32_t *corners, size_t count)
{
    if (count >= 3) {
        cb_writer_u32(&r->faces, (uint32_t)count);
        for (size_t i = 0; i < count; i++) {
            cb_writer_u32(&r->faces, corners[i]);
        }
        r->face_count++;
    }
}

static cb_status read_list(ply_reader *r, const element *e, const property *p)
{
    double length, index;
    CB_TRY(take_value(r, p->length, &length));
    if (!(length >= 0 && length <= UINT32_MAX && length == floor(length))) {
        return bad_value(r, "the length of a list");
    }
    r->corners.count = 0;
    for (uint32_t left = (uint32_t)length; left > 0; left--) {
        CB_TRY(take_value(r, p->value, &index));
        if (p->uvs && !CB_PUSH(r->face_uvs, index)) {
            return CB_FAIL_MEMORY(r->reading->error);
        }
        if (!p->corners || (e->strip && index == -1)) {
            r->corners.count = 0;
            continue;
        }
        if (!(index >= 0 && index < CB_MESH_MAX_VERTICES && index == floor(index))) {
            return bad_value(r, "the index of a vertex");
        }
        if (!CB_PUSH(r->corners, (uint32_t)index)) {
            return CB_FAIL_MEMORY(r->reading->error);
        }
        if (e->strip && r->corners.count >= 3) {
            const uint32_t *c = r->corners.items + r->corners.count - 3;
            const size_t odd = r->corners.count % 2;
            put_face(r, (const uint32_t[]){c[1 - odd], c[odd], c[2]}, 3);
        }
    }
    put_face(r, r->corners.items, e->strip ? 0 : r->corners.count);
    return CB_OK;
}

static cb_status read_item(ply_reader *r, const element *e)
{
    double parts[PARTS] = {NAN, NAN, NAN, [U] = NAN};
    for (size_t i = 0; i < e->property_count; i++) {
        const property *p = &r->properties.items[e->first_property + i];
        CB_TRY(p->length ? read_list(r, e, p) : take_value(r, p->value, &parts[p->part]));
    }
    const cb_vec3 position = {parts[X], parts[Y], parts[Z]};
    if (e->vertex && !cb_is_finite(position)) {
        return bad_value(r, "a vertex with finite x, y and z, written with decimal points");
    }
    if (e->vertex && r->vertices_have_looks) {
        cb_corner_look look;
        cb_look_set_uv(&look, parts[U], parts[V]);
        cb_look_set_normal(&look, (cb_vec3){parts[NORMAL_X], parts[NORMAL_Y], parts[NORMAL_Z]});
        if (!CB_PUSH(r->of_vertices, look)) {
            return CB_FAIL_MEMORY(r->reading->error);
        }
    }
    return !e->vertex || CB_PUSH(r->exact, position) ? CB_OK : CB_FAIL_MEMORY(r->reading->error);
}

// Assimp misreads blank lines and strips without a word, so it is handed only the vertices and
// faces, in one spelling.
static void write_plain(const ply_reader *r, cb_writer *content)
{
    content->size = 0;
    cb_writer_format(
        content,
        "ply\nformat binary_little_endian 1.0\nelement vertex %zu\nproperty uchar pad\n"
        "property double x\nproperty double y\nproperty double z\nelement face %zu\n"
        "property list uint uint vertex_indices\nend_header\n",
        r->exact.count, r->face_count);
    for (size_t i = 0; i < r->exact.count; i++) {
        cb_writer_u8(content, 1); // A first byte that is a line feed would join the header.
        cb_writer_vec3(content, r->exact.items[i]);
    }
    cb_writer_put(content, r->faces.data, r->faces.size);
}

static bool list_looks(ply_reader *r)
{
    const size_t total = r->faces.size / sizeof(uint32_t) - r->face_count;
    const bool by_face = r->face_uvs.count == 2 * total;
    cb_reader faces = cb_reader_of(cb_writer_bytes(&r->faces));
    for (size_t i = 0; (by_face || r->vertices_have_looks) && i < r->face_count; i++) {
        for (uint32_t left = cb_reader_u32(&faces); left > 0; left--) {
            const size_t vertex = cb_reader_u32(&faces), at = 2 * r->of_corners.count;
            cb_corner_look look =
                vertex < r->of_vertices.count ? r->of_vertices.items[vertex] : (cb_corner_look){0};
            if (by_face) {
                cb_look_set_uv(&look, r->face_uvs.items[at], r->face_uvs.items[at + 1]);
            }
            if (!CB_PUSH(r->of_corners, look)) {
                return false;
            }
        }
    }
    return true;
}

static cb_status import(ply_reader *r, cb_bytes content)
{
    CB_TRY(cb_import_plain(r->reading, content, "ply", &r->exact, &r->of_corners));
    if (r->image && r->reading->model->meshes.count > 0) {
        cb_mesh_material *material = r->reading->model->meshes.items[0].materials.items;
        material->image = r->image;
        cb_mesh_material_paint(material, 1, 1, 1);
    }
    return CB_OK;
}

// Leaves in `text` the whole of an ASCII file, or the header of a binary one.
static cb_status split(ply_reader *r, cb_writer *content, cb_writer *text)
{
    const char *start = (const char *)content->data, *end = strstr(start, "\nend_header");
    const char *line = strstr(start, "\nformat"), *binary = line ? strstr(line, "binary_") : NULL;
    end = end ? strchr(end + 1, '\n') : NULL;
    if (end && binary && binary < end && binary < strchr(line + 1, '\n')) {
        r->body = cb_reader_of(cb_writer_bytes(content));
        r->body.offset = (size_t)(end + 1 - start);
        cb_writer_put(text, start, r->body.offset);
    } else {
        *text = *content;
        *content = (cb_writer){0};
    }
    return cb_text_clean(r->reading->path, text, r->reading->error);
}

static cb_status read_file(ply_reader *r, cb_writer *content, cb_writer *text)
{
    CB_TRY(cb_reading_load(r->reading, r->reading->path, content));
    CB_TRY(split(r, content, text));
    r->words = (cb_words){(const char *)text->data, 1};
    CB_TRY(read_header(r));
    for (size_t i = 0; i < r->elements.count; i++) {
        const element *e = &r->elements.items[i];
        if ((e->face || e->strip) && e->count > 0 && !e->has_corners) {
            return CB_REFUSE(r->reading,
                             "its faces have no list named vertex_indices; export it again");
        }
        for (size_t k = 0; k < e->count && e->property_count > 0; k++) {
            CB_TRY(read_item(r, e));
        }
    }
    if (r->face_count > 0 && r->exact.count == 0) {
        return CB_REFUSE(r->reading, "it has faces but no vertices; export it again");
    }
    write_plain(r, content);
    if (content->failed || r->faces.failed || !list_looks(r)) {
        return CB_FAIL_MEMORY(r->reading->error);
    }
    return r->face_count == 0 ? CB_OK : import(r, cb_writer_bytes(content));
}

cb_status cb_ply_read(cb_model_reading *reading)
{
    ply_reader r = {.reading = reading};
    cb_writer content = {0}, text = {0};
    const cb_status status = read_file(&r, &content, &text);
    cb_writer_free(&content);
    cb_writer_free(&text);
    cb_writer_free(&r.faces);
    free(r.elements.items);
    free(r.properties.items);
    free(r.exact.items);
    free(r.corners.items);
    free(r.of_vertices.items);
    free(r.of_corners.items);
    free(r.face_uvs.items);
    return status;
}
