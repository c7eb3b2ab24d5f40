// STL. Assimp builds the faces; this checks first what it would let pass, and keeps the doubles.
#include "builders/mesh/formats.h"

#include "base/encoding.h"
#include "base/number.h"
#include "builders/mesh/import.h"
#include "builders/mesh/words.h"

#include <string.h>

enum { TITLE_BYTES = 80, HEADER_BYTES = 84, FACET_BYTES = 50 };

static cb_status read_vertex(cb_model_reading *reading, cb_words *words, cb_positions *exact)
{
    double parts[3];
    for (int i = 0; i < 3; i++) {
        cb_words_next(words);
        const char *end = cb_number_read(words->at, &parts[i]);
        if (!end || !cb_words_ends_word(end) || !isfinite(parts[i])) {
            return CB_REFUSE(
                reading, "line %zu: a vertex needs three finite numbers, as in \"vertex 1.5 0 -2\"",
                words->line);
        }
        words->at = end;
    }
    return CB_PUSH(*exact, (cb_vec3){parts[0], parts[1], parts[2]})
               ? CB_OK
               : CB_FAIL_MEMORY(reading->error);
}

static cb_status scan_text(cb_model_reading *reading, const char *text, cb_positions *exact)
{
    bool ended = false;
    size_t facets = 0;
    for (cb_words words = {text, 1}; *words.at; cb_words_end_line(&words)) {
        while (cb_words_next(&words) && !cb_words_take(&words, "solid")) {
            ended = cb_words_take(&words, "endsolid") ||
                    (cb_words_take(&words, "end") && cb_words_next(&words) &&
                     cb_words_take(&words, "solid"));
            if (ended) {
                break;
            }
            if (cb_words_take(&words, "vertex")) {
                CB_TRY(read_vertex(reading, &words, exact));
            } else if (!cb_words_take(&words, "endloop")) {
                words.at += cb_words_shown(&words);
            } else if (exact->count != 3 * ++facets) {
                return CB_REFUSE(reading, "line %zu: a facet needs three vertices; export it again",
                                 words.line);
            }
        }
    }
    return ended && exact->count == 3 * facets
               ? CB_OK
               : CB_REFUSE(reading, "it is cut short or is not STL, for it does not close with "
                                    "\"endsolid\"; copy or export it again");
}

// Assimp gives up on spellings such as capitals, so it is handed the binary form.
static void write_binary(const cb_positions *exact, cb_writer *content)
{
    static const uint8_t zeros[TITLE_BYTES] = {0};
    content->size = 0;
    cb_writer_put(content, zeros, TITLE_BYTES);
    cb_writer_u32(content, (uint32_t)(exact->count / 3));
    for (size_t i = 0; i < exact->count; i++) {
        const cb_vec3 p = exact->items[i];
        cb_writer_put(content, zeros, i % 3 == 0 ? 3 * sizeof(float) : 0); // The normal.
        cb_writer_put(content, (const float[]){(float)p.x, (float)p.y, (float)p.z},
                      3 * sizeof(float));
        cb_writer_put(content, zeros, i % 3 == 2 ? 2 : 0);
    }
}

static cb_status read_content(cb_model_reading *reading, cb_writer *content, cb_positions *exact)
{
    cb_reader header = cb_reader_of(cb_writer_bytes(content));
    cb_reader_take(&header, TITLE_BYTES, 1);
    const uint64_t facets = cb_reader_u32(&header), size = HEADER_BYTES + facets * FACET_BYTES;
    // A binary file may begin with "solid" too. Text read as a count promises gigabytes.
    if (!header.failed && size <= content->size && content->size - size < FACET_BYTES) {
        content->size = (size_t)size;
        reading->float_vertices = true;
    } else if (cb_text_clean(reading->path, content, NULL) == CB_OK) {
        CB_TRY(scan_text(reading, (const char *)content->data, exact));
        write_binary(exact, content);
    } else {
        return CB_REFUSE(
            reading,
            "its size does not fit the %llu triangles that it declares; copy or export it again",
            (unsigned long long)facets);
    }
    if (content->failed) {
        return CB_FAIL_MEMORY(reading->error);
    }
    return content->size == HEADER_BYTES ? CB_OK
                                         : cb_import_plain(reading, cb_writer_bytes(content), "stl",
                                                           exact, &(cb_corner_looks){0});
}

cb_status cb_stl_read(cb_model_reading *reading)
{
    cb_writer content = {0};
    cb_positions exact = {0};
    cb_status status = cb_reading_load(reading, reading->path, &content);
    status = status == CB_OK ? read_content(reading, &content, &exact) : status;
    cb_writer_free(&content);
    free(exact.items);
    return status;
}
