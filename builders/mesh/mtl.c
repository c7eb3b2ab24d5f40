#include "builders/mesh/mtl.h"

#include "base/encoding.h"
#include "base/number.h"
#include "builders/mesh/words.h"

#include <string.h>
#include <strings.h>

typedef struct library {
    cb_reading *reading;
    const cb_name_set *names;
    cb_mesh *mesh;
    char *path;
    cb_words words;
    cb_writer name;
    cb_mesh_material *material; // NULL within a material that no face uses.
    bool warned;
} library;

// Steps past the next word if it is a number. No colour is near a thousand, so a comma is decimal.
static bool take_number(cb_words *words, double *value)
{
    cb_words_next(words);
    const char *end = cb_number_read(words->at, value);
    if (end && *end == ',' && !cb_words_ends_word(end + 1)) {
        end = cb_number_read_marked(words->at, ',', value);
    }
    end = end && *end == ',' ? end + 1 : end;
    if (!end || !cb_words_ends_word(end)) {
        return false;
    }
    words->at = end;
    return true;
}

static cb_status read_color(library *l)
{
    double parts[3];
    int count = 0;
    while (count < 3 && take_number(&l->words, &parts[count])) {
        count++;
    }
    if (count == 3 || (count == 1 && !cb_words_next(&l->words))) {
        cb_mesh_material_paint(l->material, parts[0], parts[count / 2], parts[count - 1]);
    } else if (!l->warned) {
        l->warned = true;
        return cb_reading_warn(l->reading,
                               "%s:%zu: Kd is not one number or three, so \"%s\" stays grey",
                               l->path, l->words.line, l->material->name);
    }
    return CB_OK;
}

// Options such as "-s 2 2 1" and "-clamp on" come before the file's name.
static void skip_options(cb_words *words)
{
    while (cb_words_next(words) && *words->at == '-') {
        const cb_words option = *words;
        const bool worded = cb_words_take(words, "-imfchan") || cb_words_take(words, "-type");
        cb_words_next(words);
        words->at += cb_words_shown(words);
        double unused;
        while (!worded && (take_number(words, &unused) || cb_words_take(words, "on") ||
                           cb_words_take(words, "off"))) {
        }
        if (!cb_words_next(words)) {
            *words = option; // It was a name that begins with a hyphen.
            return;
        }
    }
}

static cb_status read_statement(library *l)
{
    const bool begins = cb_words_take(&l->words, "newmtl");
    if (!begins && l->material && cb_words_take(&l->words, "kd")) {
        return read_color(l);
    }
    if (!begins && !(l->material && cb_words_take(&l->words, "map_kd"))) {
        return CB_OK;
    }
    if (!begins) {
        skip_options(&l->words);
    }
    const char *name = cb_words_rest(&l->words, &l->name);
    if (!name) {
        return CB_FAIL_MEMORY(l->reading->error);
    }
    if (begins) {
        const uint32_t index = cb_name_set_find(l->names, name);
        l->material = index == CB_NO_NAME ? NULL : &l->mesh->materials.items[index];
        return CB_OK;
    }
    return *name ? cb_reading_check_texture(l->reading, l->path, name) : CB_OK;
}

static cb_status read_file(library *l)
{
    CB_TRY(cb_reading_note_file(l->reading, l->path));
    cb_writer text = {0};
    cb_error cause;
    cb_status status = cb_text_read(l->path, CB_MESH_MAX_BYTES, &text, &cause);
    if (status == CB_OK) {
        l->words = (cb_words){(const char *)text.data, 1};
        l->material = NULL;
        for (; status == CB_OK && *l->words.at; cb_words_end_line(&l->words)) {
            status = cb_words_next(&l->words) ? read_statement(l) : CB_OK;
        }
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

cb_status cb_mtl_read(cb_reading *reading, char *list, const cb_name_set *names, cb_mesh *mesh)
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
