#include "builders/mesh/mtl.h"

#include "base/encoding.h"
#include "builders/mesh/looks.h"
#include "builders/mesh/words.h"

#include <string.h>
#include <strings.h>

// What a material's statements say, where the meaning of one depends on another.
typedef struct statements {
    cb_vec3 emission, specular;
    double illum;
    double metallic, roughness, shininess; // Negative unless given.
    bool has_color, has_emission_map;
    uint32_t emission_image;
} statements;

static const statements nothing_said = {.metallic = -1, .roughness = -1, .shininess = -1};

typedef struct library {
    cb_model_reading *reading;
    const cb_name_set *names;
    cb_mesh *mesh;
    char *path;
    cb_words words;
    cb_writer name;
    cb_mesh_material *material; // NULL within a material that no face uses.
    statements said;
    bool warned;
} library;

// `loss` ends the warning for a statement that is not one number or three.
static cb_status read_triple(library *l, const char *word, const char *loss, cb_vec3 *triple)
{
    double parts[3];
    int count = 0;
    while (count < 3 && cb_words_take_small_number(&l->words, &parts[count])) {
        count++;
    }
    if (count == 3 || (count == 1 && !cb_words_next(&l->words))) {
        *triple = (cb_vec3){parts[0], parts[count / 2], parts[count - 1]};
    } else if (loss && !l->warned) {
        l->warned = true;
        return cb_reading_warn(l->reading, "%s:%zu: %s is not one number or three, so \"%s\" %s",
                               l->path, l->words.line, word, l->material->name, loss);
    }
    return CB_OK;
}

static bool is_black(cb_vec3 color)
{
    return color.x <= 0 && color.y <= 0 && color.z <= 0;
}

static cb_status read_color(library *l)
{
    cb_vec3 color = {NAN, 0, 0};
    CB_TRY(read_triple(l, "Kd", "stays grey", &color));
    if (!isnan(color.x)) {
        l->said.has_color = !is_black(color);
        cb_mesh_material_paint(l->material, color.x, color.y, color.z);
    }
    return CB_OK;
}

// Options such as "-s 2 2 1" and "-clamp on" come before the file's name.
static void read_options(cb_words *words, double scale[2], double offset[2])
{
    while (cb_words_next(words) && *words->at == '-') {
        const cb_words option = *words;
        double *wanted = cb_words_take(words, "-s")   ? scale
                         : cb_words_take(words, "-o") ? offset
                                                      : NULL;
        const bool worded =
            !wanted && (cb_words_take(words, "-imfchan") || cb_words_take(words, "-type"));
        if (!wanted) {
            cb_words_next(words);
            words->at += cb_words_shown(words);
        }
        double value = 0;
        for (int i = 0; !worded && (cb_words_take_small_number(words, &value) ||
                                    cb_words_take(words, "on") || cb_words_take(words, "off"));
             i++) {
            if (wanted && i < 2) {
                wanted[i] = value;
            }
        }
        if (!cb_words_next(words)) {
            *words = option; // It was a name that begins with a hyphen.
            return;
        }
    }
}

static cb_status read_texture(library *l, uint32_t *image)
{
    double scale[2] = {1, 1}, offset[2] = {0};
    read_options(&l->words, scale, offset);
    // A material has one set of coordinates, and the colour's image has the last word on it.
    if (image == &l->material->image || !l->material->image) {
        cb_mesh_material_tile(l->material, scale, offset);
    }
    const char *name = cb_words_rest(&l->words, &l->name);
    if (!name) {
        return CB_FAIL_MEMORY(l->reading->error);
    }
    return *name ? cb_reading_find_image(l->reading, l->path, name, image) : CB_OK;
}

static void end_finish(const statements *said, cb_mesh_material *material)
{
    const bool map_alone = said->has_emission_map && is_black(said->emission);
    cb_mesh_material_light(material, map_alone ? (cb_vec3){1, 1, 1} : said->emission);
    if (said->has_emission_map) {
        cb_mesh_material_mask_light(material, said->emission_image);
    }
    // Ks is only a highlight in the other models, and exporters write it for everything.
    const bool mirrors = said->illum == 3 || said->illum == 5;
    const double specular = (said->specular.x + said->specular.y + said->specular.z) / 3;
    const double blur = said->shininess < 0 ? 0 : 1 - sqrt(said->shininess / 1000);
    cb_mesh_material_polish(material, said->metallic >= 0 ? said->metallic : mirrors * specular,
                            said->roughness >= 0 ? said->roughness : blur);
}

// Kd multiplies the texture, but Maya writes black for a colour that a texture replaces.
static void end_material(library *l)
{
    if (l->material && l->material->image && !l->said.has_color) {
        cb_mesh_material_paint(l->material, 1, 1, 1);
    }
    if (l->material) {
        end_finish(&l->said, l->material);
    }
    l->material = NULL;
    l->said = nothing_said;
}

static cb_status begin_material(library *l)
{
    end_material(l);
    const char *name = cb_words_rest(&l->words, &l->name);
    if (!name) {
        return CB_FAIL_MEMORY(l->reading->error);
    }
    const uint32_t index = cb_name_set_find(l->names, name);
    l->material = index == CB_NO_NAME ? NULL : &l->mesh->materials.items[index];
    return CB_OK;
}

static cb_status read_finish(library *l)
{
    statements *said = &l->said;
    if (cb_words_take(&l->words, "ke")) {
        return read_triple(l, "Ke", "gives no light", &said->emission);
    }
    if (cb_words_take(&l->words, "ks")) {
        return read_triple(l, "Ks", NULL, &said->specular);
    }
    if (cb_words_take(&l->words, "map_ke")) {
        said->has_emission_map = true;
        return read_texture(l, &said->emission_image);
    }
    double *number = cb_words_take(&l->words, "illum") ? &said->illum
                     : cb_words_take(&l->words, "pm")  ? &said->metallic
                     : cb_words_take(&l->words, "pr")  ? &said->roughness
                     : cb_words_take(&l->words, "ns")  ? &said->shininess
                                                       : NULL;
    double value;
    if (number && cb_words_take_small_number(&l->words, &value)) {
        *number = value;
    }
    return CB_OK;
}

static cb_status read_statement(library *l)
{
    if (cb_words_take(&l->words, "newmtl")) {
        return begin_material(l);
    }
    if (!l->material) {
        return CB_OK;
    }
    if (cb_words_take(&l->words, "kd")) {
        return read_color(l);
    }
    if (cb_words_take(&l->words, "map_d")) {
        l->material->alpha = CB_ALPHA_CUTS;
        l->material->alpha_cutoff = CB_DEFAULT_ALPHA_CUTOFF;
        return CB_OK;
    }
    return cb_words_take(&l->words, "map_kd") ? read_texture(l, &l->material->image)
                                              : read_finish(l);
}

static cb_status read_file(library *l)
{
    CB_TRY(cb_reading_note_file(l->reading, l->path));
    cb_writer text = {0};
    cb_error cause;
    cb_status status = cb_text_read(l->path, CB_MESH_MAX_BYTES, &text, &cause);
    if (status == CB_OK) {
        l->words = (cb_words){(const char *)text.data, 1};
        for (; status == CB_OK && *l->words.at; cb_words_end_line(&l->words)) {
            status = cb_words_next(&l->words) ? read_statement(l) : CB_OK;
        }
        end_material(l);
    } else if (status == CB_ERR_INPUT) {
        status = cb_reading_warn(l->reading, "its materials have no colours: %s", cause.message);
    } else {
        cb_error_set(l->reading->error, "%s", cause.message);
    }
    cb_writer_free(&text);
    return status;
}

static cb_status read_named(library *l, const char *name)
{
    cb_status status = cb_reading_find(l->reading, l->reading->path, name, &l->path);
    status = status == CB_OK ? read_file(l) : status;
    free(l->path);
    return status;
}

// Names may hold spaces too, so a name ends at its closing quote or at ".mtl".
static char *end_of_name(char *name, bool quoted)
{
    if (quoted) {
        return name + strcspn(name, "\"");
    }
    char *end = name;
    while (*end && strncasecmp(end, ".mtl ", 5) != 0) {
        end++;
    }
    return *end ? end + 4 : end;
}

cb_status cb_mtl_read(cb_model_reading *reading, char *list, const cb_name_set *names,
                      cb_mesh *mesh)
{
    library l = {.reading = reading, .names = names, .mesh = mesh};
    cb_status status = CB_OK;
    while (status == CB_OK && *list) {
        const bool quoted = *list == '"';
        char *name = list + quoted, *end = end_of_name(name, quoted);
        list = *end ? end + 1 + strspn(end + 1, " ") : end;
        *end = 0;
        status = read_named(&l, name);
        if (status == CB_NOT_FOUND) {
            status = cb_reading_warn(reading,
                                     "the material library \"%s\" is missing, so its materials "
                                     "keep their names but have no colours",
                                     name);
        }
    }
    cb_writer_free(&l.name);
    return status;
}
