#include "builders/mesh/obj_looks.h"

#include <string.h>

#define NO_SUCH_VALUE UINT32_MAX

bool cb_obj_looks_read(cb_obj_looks *looks, cb_words *words, bool is_normal)
{
    const size_t index = is_normal ? looks->normal_count++ : looks->uv_count++, line = words->line;
    if (index == looks->values.count && !CB_PUSH(looks->values, (cb_corner_look){0})) {
        return false;
    }
    double parts[3] = {0};
    int count = 0;
    while (count < 3 && cb_words_take_small_number(words, &parts[count])) {
        count++;
    }
    if (count < (is_normal ? 3 : 2) && (is_normal || count == 0 || cb_words_next(words))) {
        looks->first_unreadable_line = looks->unreadable++ ? looks->first_unreadable_line : line;
    } else if (is_normal) {
        cb_look_set_normal(&looks->values.items[index], (cb_vec3){parts[0], parts[1], parts[2]});
    } else {
        cb_look_set_uv(&looks->values.items[index], parts[0], parts[1]);
    }
    return true;
}

// `known` values come before this line.
static uint32_t take_index(const char **text, size_t known)
{
    const char *at = *text;
    if (*at != '/') {
        return 0;
    }
    const bool backward = *++at == '-';
    uint64_t number = 0;
    for (at += backward || *at == '+'; *at >= '0' && *at <= '9'; at++) {
        number = CB_MIN(number * 10 + (uint64_t)(*at - '0'), NO_SUCH_VALUE);
    }
    *text = at + (*at == '.' ? 1 + strspn(at + 1, "0") : 0);
    if (!backward || number == 0) {
        return (uint32_t)number;
    }
    return number <= known ? (uint32_t)(known + 1 - number) : NO_SUCH_VALUE;
}

bool cb_obj_looks_read_corner(cb_obj_looks *looks, size_t corner, const char *text)
{
    const uint32_t uv = take_index(&text, looks->uv_count);
    const uint32_t normal = take_index(&text, looks->normal_count);
    looks->of_corners.count = corner;
    return CB_PUSH(looks->of_corners, (cb_obj_corner){uv, normal});
}

bool cb_obj_looks_cut(cb_obj_looks *looks, size_t triangle, size_t first_corner,
                      const uint32_t picks[3])
{
    for (size_t k = 0; k < 3; k++) {
        const cb_obj_corner corner = looks->of_corners.items[first_corner + picks[k]];
        if (corner.uv == 0 && corner.normal == 0) {
            continue;
        }
        while (looks->of_triangles.count < 3 * (triangle + 1)) {
            if (!CB_PUSH(looks->of_triangles, (cb_obj_corner){0})) {
                return false;
            }
        }
        looks->of_triangles.items[3 * triangle + k] = corner;
    }
    return true;
}

// Returns whether the values that the corner names are there.
static bool look_up(const cb_obj_looks *looks, cb_obj_corner corner, cb_corner_look *look)
{
    if (corner.uv > 0 && corner.uv <= looks->uv_count) {
        memcpy(look->uv, looks->values.items[corner.uv - 1].uv, sizeof look->uv);
    }
    if (corner.normal > 0 && corner.normal <= looks->normal_count) {
        memcpy(look->normal, looks->values.items[corner.normal - 1].normal, sizeof look->normal);
    }
    return corner.uv <= looks->uv_count && corner.normal <= looks->normal_count;
}

cb_status cb_obj_looks_finish(const cb_obj_looks *looks, cb_model_reading *reading, cb_mesh *mesh)
{
    if (looks->of_triangles.count == 0) {
        return CB_OK;
    }
    mesh->looks.items = cb_allocate(NULL, mesh->triangles.count, sizeof *mesh->looks.items);
    if (!mesh->looks.items) {
        return CB_FAIL_MEMORY(reading->error);
    }
    mesh->looks.count = mesh->looks.capacity = mesh->triangles.count;
    size_t astray = 0;
    for (size_t i = 0; i < looks->of_triangles.count; i++) {
        astray +=
            !look_up(looks, looks->of_triangles.items[i], &mesh->looks.items[i / 3].corners[i % 3]);
    }
    if (looks->unreadable > 0) {
        CB_TRY(cb_reading_warn(reading,
                               "line %zu: left out a vt or vn that lacks its numbers (%zu in all)",
                               looks->first_unreadable_line, looks->unreadable));
    }
    return astray == 0 ? CB_OK
                       : cb_reading_warn(reading,
                                         "a corner names a vt or vn that the file lacks, and goes "
                                         "without it (%zu in all)",
                                         astray);
}

void cb_obj_looks_free(cb_obj_looks *looks)
{
    free(looks->values.items);
    free(looks->of_corners.items);
    free(looks->of_triangles.items);
}
