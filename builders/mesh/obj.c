#include "builders/mesh/formats.h"

#include "base/encoding.h"
#include "base/number.h"
#include "builders/mesh/mtl.h"
#include "builders/mesh/obj_looks.h"
#include "builders/mesh/polygon.h"
#include "builders/mesh/words.h"

#include <string.h>
#include <strings.h>

#define REFUSE_AT(r, line, ...)                                                                    \
    (cb_error_set((r)->reading->error, __VA_ARGS__), place_error((r), (line)), CB_ERR_INPUT)
#define REFUSE(r, ...) REFUSE_AT(r, (r)->words.line, __VA_ARGS__)

// A face whose triangles have their places in the mesh, but not yet their corners.
typedef struct face {
    size_t first_corner, first_triangle, line;
    uint32_t corner_count;
} face;

// Lines of one kind that were passed over.
typedef struct skipped {
    size_t count;
    cb_words first;
} skipped;

typedef struct obj_reader {
    cb_model_reading *reading;
    cb_words words;
    cb_mesh mesh;
    cb_obj_looks looks;
    cb_name_set materials, libraries;
    cb_writer buffer;
    const char *chosen; // By the last usemtl. It joins the mesh when a face uses it.
    cb_writer chosen_buffer;
    uint32_t material;
    CB_ARRAY(uint32_t) corners, cut;
    CB_ARRAY(face) waiting; // For vertices that come later in the file.
    size_t highest_index, highest_line;
    bool saw_point, comma_is_decimal;
    cb_words first_comma;
    skipped unknown, free_form, short_faces;
} obj_reader;

static void place_error(const obj_reader *r, size_t line)
{
    cb_error_prefix(r->reading->error, "%s:%zu", r->reading->path, line);
}

static void skip(skipped *kind, cb_words where)
{
    kind->first = kind->count++ == 0 ? where : kind->first;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// Where a word that should end at `end` does, after any comma that parts it from the next.
static const char *close_word(const char *end)
{
    if (!end || *end == ' ' || *end == '\n') {
        return end;
    }
    end += *end == ',';
    return cb_words_ends_word(end) ? end : NULL;
}

// As printf writes them: "nan", "-inf", and on Windows "1.#QNAN" or "-1.#IND".
static bool is_not_finite(const char *word)
{
    word += *word == '-' || *word == '+';
    return strncasecmp(word, "nan", 3) == 0 || strncasecmp(word, "inf", 3) == 0 ||
           strncmp(word, "1.#", 3) == 0;
}

static const char *read_decimal_comma(obj_reader *r, double *value)
{
    const char *end = cb_number_read_marked(r->words.at, ',', value);
    if (!end || !cb_words_ends_word(end)) {
        return NULL;
    }
    const char *digits = r->words.at + strcspn(r->words.at, "0123456789,");
    const char *comma = digits + strspn(digits, "0123456789");
    r->comma_is_decimal |= *digits == '0' || comma - digits > 3 || end - comma != 4;
    r->first_comma = r->first_comma.at ? r->first_comma : r->words;
    return end;
}

static cb_status read_coordinate(obj_reader *r, double *value)
{
    if (!cb_words_next(&r->words)) {
        return REFUSE(r, "a vertex needs three numbers, as in \"v 1.5 0 -2\"");
    }
    const char *word = r->words.at;
    const char *end = close_word(cb_number_read(word, value));
    end = end ? end : read_decimal_comma(r, value);
    if (end ? !isfinite(*value) || (*end == '#' && is_not_finite(word)) : is_not_finite(word)) {
        return REFUSE(r, "the coordinate \"%.*s\" is not finite; mend that vertex and export again",
                      cb_words_shown(&r->words), word);
    }
    if (!end) {
        return REFUSE(r, "\"%.*s\" is not a number; write a vertex as in \"v 1234.5 0 -2\"",
                      cb_words_shown(&r->words), word);
    }
    r->saw_point = r->saw_point || memchr(word, '.', (size_t)(end - word));
    r->words.at = end;
    return CB_OK;
}

static cb_status read_vertex(obj_reader *r)
{
    cb_vec3 p;
    CB_TRY(read_coordinate(r, &p.x));
    CB_TRY(read_coordinate(r, &p.y));
    CB_TRY(read_coordinate(r, &p.z));
    // A weight or a colour may follow. Anything else may be a vertex that lost its own line.
    while (cb_words_next(&r->words) && !is_not_finite(r->words.at)) {
        double unused;
        const char *end = close_word(cb_number_read(r->words.at, &unused));
        end = end ? end : close_word(cb_number_read_marked(r->words.at, ',', &unused));
        if (!end) {
            return REFUSE(r,
                          "\"%.*s\" follows a vertex; start it on a new line, or put # before it",
                          cb_words_shown(&r->words), r->words.at);
        }
        r->words.at = end;
    }
    if (r->mesh.vertices.count == CB_MESH_MAX_VERTICES) {
        return REFUSE(r, "more than the limit of %d vertices; split the file",
                      CB_MESH_MAX_VERTICES);
    }
    return CB_PUSH(r->mesh.vertices, p) ? CB_OK : CB_FAIL_MEMORY(r->reading->error);
}

static cb_status read_corner(obj_reader *r)
{
    const char *at = r->words.at;
    const bool backward = *at == '-';
    const char *digits = at += backward || *at == '+';
    size_t number = 0;
    for (; is_digit(*at); at++) {
        number = number > CB_MESH_MAX_VERTICES ? number : number * 10 + (size_t)(*at - '0');
    }
    const bool numbered = at > digits;
    // Scripts that keep indices in arrays of floats write "3.0".
    at += *at == '.' ? 1 + strspn(at + 1, "0") : 0;
    if (r->reading->with_art && !cb_obj_looks_read_corner(&r->looks, r->corners.count, at)) {
        return CB_FAIL_MEMORY(r->reading->error);
    }
    if (*at == '/') {
        while (*at == '/' || *at == '-' || *at == '+' || *at == '.' || is_digit(*at)) {
            at++;
        }
    }
    at = numbered ? close_word(at) : NULL;
    if (!at) {
        return REFUSE(r, "\"%.*s\" is not a vertex index; write a face as in \"f 1 2 3\"",
                      cb_words_shown(&r->words), r->words.at);
    }
    const size_t count = r->mesh.vertices.count;
    if (number == 0 || number > (backward ? count : CB_MESH_MAX_VERTICES)) {
        return REFUSE(r,
                      "there is no vertex %.*s: indices count from 1, or back from -1, and %zu "
                      "vertices come before this line",
                      cb_words_shown(&r->words), r->words.at, count);
    }
    if (!backward && number > r->highest_index) {
        r->highest_index = number;
        r->highest_line = r->words.line;
    }
    r->words.at = at;
    return CB_PUSH(r->corners, (uint32_t)(backward ? count - number : number - 1))
               ? CB_OK
               : CB_FAIL_MEMORY(r->reading->error);
}

// `picks` has three places among the face's corners for each of its triangles.
static cb_status cut_looks(obj_reader *r, const face *f, const uint32_t *picks)
{
    for (size_t i = 0; r->reading->with_art && i + 2 < f->corner_count; i++) {
        if (!cb_obj_looks_cut(&r->looks, f->first_triangle + i, f->first_corner, picks + 3 * i)) {
            return CB_FAIL_MEMORY(r->reading->error);
        }
    }
    return CB_OK;
}

static cb_status cut_face(obj_reader *r, const face *f)
{
    const uint32_t *corners = r->corners.items + f->first_corner;
    cb_triangle *triangles = r->mesh.triangles.items + f->first_triangle;
    const size_t count = 3 * (size_t)(f->corner_count - 2);
    if (!CB_RESERVE(r->cut, count)) {
        return CB_FAIL_MEMORY(r->reading->error);
    }
    const cb_status status = cb_polygon_triangulate(
        r->mesh.vertices.items, corners, f->corner_count, r->cut.items, r->reading->error);
    if (status != CB_OK) {
        place_error(r, f->line);
        return status;
    }
    for (size_t i = 0; i < count; i++) {
        triangles[i / 3].corners[i % 3] = corners[r->cut.items[i]];
    }
    return cut_looks(r, f, r->cut.items);
}

static cb_status add_face(obj_reader *r, const face *f)
{
    if (r->material == CB_NO_NAME) {
        r->material = cb_name_set_add(&r->materials, r->chosen);
    }
    const size_t total = f->first_triangle + f->corner_count - 2;
    if (total > CB_MESH_MAX_TRIANGLES) {
        return REFUSE(r, "more than the limit of %d triangles; split the file",
                      CB_MESH_MAX_TRIANGLES);
    }
    if (r->material == CB_NO_NAME || !CB_RESERVE(r->mesh.triangles, total)) {
        return CB_FAIL_MEMORY(r->reading->error);
    }
    const uint32_t *c = r->corners.items + f->first_corner;
    while (r->mesh.triangles.count < total) {
        r->mesh.triangles.items[r->mesh.triangles.count++] =
            (cb_triangle){{c[0], c[1], c[2]}, r->material};
    }
    if (f->corner_count > 3 && r->highest_index > r->mesh.vertices.count) {
        return CB_PUSH(r->waiting, *f) ? CB_OK : CB_FAIL_MEMORY(r->reading->error);
    }
    r->corners.count = f->first_corner;
    return f->corner_count > 3 ? cut_face(r, f) : cut_looks(r, f, (const uint32_t[]){0, 1, 2});
}

static cb_status read_face(obj_reader *r)
{
    const cb_words start = r->words;
    face f = {r->corners.count, r->mesh.triangles.count, start.line, 0};
    for (; cb_words_next(&r->words); f.corner_count++) {
        if (f.corner_count == CB_MESH_MAX_FACE_CORNERS) {
            return REFUSE(r, "a face has more than the limit of %d corners; triangulate on export",
                          CB_MESH_MAX_FACE_CORNERS);
        }
        CB_TRY(read_corner(r));
    }
    if (f.corner_count >= 3) {
        return add_face(r, &f);
    }
    if (*r->words.at == 0) {
        return REFUSE(r, "the file ends in the middle of a face; copy or export it again");
    }
    r->corners.count = f.first_corner;
    skip(&r->short_faces, start);
    return CB_OK;
}

static cb_status choose_material(obj_reader *r)
{
    const char *name = cb_words_rest(&r->words, &r->chosen_buffer);
    if (!name) {
        return CB_FAIL_MEMORY(r->reading->error);
    }
    r->chosen = strcmp(name, "(null)") == 0 ? "" : name; // Blender's word for no material.
    r->material = CB_NO_NAME;
    return CB_OK;
}

static bool take_any(cb_words *words, const char *const *keywords)
{
    while (*keywords && !cb_words_take(words, *keywords)) {
        keywords++;
    }
    return *keywords != NULL;
}

// `continued` says that this line may be the tail of a statement that was passed over.
static cb_status read_statement(obj_reader *r, bool continued)
{
    static const char *const unused[] = {
        "g",    "o",     "s",        "l",          "p",         "vp",     "vc",     "mg",
        "lod",  "bevel", "c_interp", "d_interp",   "usemap",    "maplib", "cstype", "deg",
        "bmat", "step",  "curv",     "curv2",      "parm",      "trim",   "hole",   "scrv",
        "sp",   "end",   "con",      "shadow_obj", "trace_obj", "ctech",  "stech",  NULL};
    static const char *const surfaces[] = {"surf", "bsp", "bzp", "cdp", NULL};
    cb_words *words = &r->words;
    const cb_words start = *words;
    if (cb_words_take(words, "v")) {
        return read_vertex(r);
    }
    if (cb_words_take(words, "f") || cb_words_take(words, "fo")) {
        return read_face(r);
    }
    const bool is_normal = cb_words_take(words, "vn");
    if (is_normal || cb_words_take(words, "vt")) {
        return !r->reading->with_art || cb_obj_looks_read(&r->looks, words, is_normal)
                   ? CB_OK
                   : CB_FAIL_MEMORY(r->reading->error);
    }
    if (cb_words_take(words, "usemtl")) {
        return choose_material(r);
    }
    if (cb_words_take(words, "mtllib")) {
        const char *list = cb_words_rest(words, &r->buffer);
        return list && cb_name_set_add(&r->libraries, list) != CB_NO_NAME
                   ? CB_OK
                   : CB_FAIL_MEMORY(r->reading->error);
    }
    if (continued || take_any(words, unused)) {
        return CB_OK;
    }
    // To pass over a vertex would shift every index after it.
    if (strchr("vVfF", start.at[0]) && (is_digit(start.at[1]) || strchr("-+.,;", start.at[1]))) {
        return REFUSE(r, "cannot read \"%.*s\"; put spaces between a statement's words",
                      cb_words_shown(words), start.at);
    }
    skip(take_any(words, surfaces) ? &r->free_form : &r->unknown, start);
    return CB_OK;
}

static cb_status check_whole(obj_reader *r)
{
    if (r->first_comma.at && (r->saw_point || !r->comma_is_decimal)) {
        return REFUSE_AT(r, r->first_comma.line,
                         "the comma in \"%.*s\" could mark decimals or thousands; export with "
                         "decimal points and no separators",
                         cb_words_shown(&r->first_comma), r->first_comma.at);
    }
    if (r->highest_index > r->mesh.vertices.count) {
        return REFUSE_AT(r, r->highest_line,
                         "a face uses vertex %zu, but the file has only %zu; export it again",
                         r->highest_index, r->mesh.vertices.count);
    }
    if (r->mesh.vertices.count == 0 && r->unknown.count > 0) {
        return REFUSE_AT(r, r->unknown.first.line,
                         "this is not an OBJ file: it has \"%.*s\" and no vertices; give it the "
                         "extension of its real format",
                         cb_words_shown(&r->unknown.first), r->unknown.first.at);
    }
    return CB_OK;
}

static cb_status warn_of(obj_reader *r, const skipped *kind, const char *what)
{
    return kind->count == 0 ? CB_OK
                            : cb_reading_warn(r->reading, "line %zu: left out %s (%zu in all)",
                                              kind->first.line, what, kind->count);
}

static cb_status finish(obj_reader *r)
{
    CB_TRY(check_whole(r));
    for (size_t i = 0; i < r->waiting.count; i++) {
        CB_TRY(cut_face(r, &r->waiting.items[i]));
    }
    CB_TRY(warn_of(r, &r->unknown, "a line that is not an OBJ statement"));
    CB_TRY(warn_of(r, &r->short_faces, "a face with fewer than three corners"));
    CB_TRY(warn_of(r, &r->free_form, "a free-form surface; export it as polygons"));
    if (r->mesh.triangles.count == 0) {
        return CB_OK;
    }
    CB_TRY(cb_obj_looks_finish(&r->looks, r->reading, &r->mesh));
    for (size_t i = 0; i < r->materials.names.count; i++) {
        if (!cb_mesh_add_material(&r->mesh, r->materials.names.items[i])) {
            return CB_FAIL_MEMORY(r->reading->error);
        }
    }
    for (size_t i = 0; i < r->libraries.names.count; i++) {
        CB_TRY(cb_mtl_read(r->reading, r->libraries.names.items[i], &r->materials, &r->mesh));
    }
    if (!CB_PUSH(r->reading->model->meshes, r->mesh)) {
        return CB_FAIL_MEMORY(r->reading->error);
    }
    r->mesh = (cb_mesh){0};
    const cb_transform identity = cb_transform_identity();
    return cb_reading_add_node(r->reading, 0, &identity);
}

static cb_status read_text(obj_reader *r, const char *text)
{
    if (*text == 0) {
        return CB_REFUSE(r->reading, "the file is empty; copy or export it again");
    }
    r->words = (cb_words){text, 1};
    for (bool continued = false; *r->words.at; continued = cb_words_end_line(&r->words)) {
        if (cb_words_next(&r->words)) {
            CB_TRY(read_statement(r, continued));
        }
    }
    return finish(r);
}

cb_status cb_obj_read(cb_model_reading *reading)
{
    obj_reader r = {.reading = reading, .chosen = "", .material = CB_NO_NAME};
    cb_writer text = {0};
    cb_status status = cb_text_read(reading->path, CB_MESH_MAX_BYTES, &text, reading->error);
    if (status == CB_OK) {
        status = read_text(&r, (const char *)text.data);
    }
    cb_writer_free(&text);
    cb_mesh_free(&r.mesh);
    cb_obj_looks_free(&r.looks);
    cb_name_set_free(&r.materials);
    cb_name_set_free(&r.libraries);
    cb_writer_free(&r.buffer);
    cb_writer_free(&r.chosen_buffer);
    free(r.corners.items);
    free(r.cut.items);
    free(r.waiting.items);
    return status;
}
