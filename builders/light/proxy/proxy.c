#include "builders/light/proxy/proxy.h"

#include "builders/light/proxy/sketch.h"

#include <string.h>

static bool add_box(cb_box box, const float colors[CB_TINT_CHANNELS], cb_light_faces *faces)
{
    // The corners of each side, counter-clockwise from outside. Bits 0, 1 and 2 are X, Y and Z.
    static const uint8_t sides[6][4] = {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3},
                                        {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}};
    const cb_vec3 size = cb_sub(box.max, box.min);
    if (size.x < 0 || size.z < 0) {
        return true;
    }
    const double areas[] = {size.y * size.z, size.x * size.z, size.x * size.y};
    cb_light_face face = {0};
    memcpy(face.albedo, colors, sizeof face.albedo);
    memcpy(face.emission, colors + 3, sizeof face.emission);
    memcpy(face.lamp, colors + 6, sizeof face.lamp);
    bool kept = true;
    for (int triangle = 0; kept && triangle < 12; triangle++) {
        for (int i = 0; i < 3; i++) {
            const int corner = sides[triangle / 2][i == 0 ? 0 : i + triangle % 2];
            face.corners[i][0] = (float)(corner & 1 ? box.max.x : box.min.x);
            face.corners[i][1] = (float)(corner & 2 ? box.max.y : box.min.y);
            face.corners[i][2] = (float)(corner & 4 ? box.max.z : box.min.z);
        }
        kept = areas[triangle / 4] == 0 || CB_PUSH(*faces, face);
    }
    return kept;
}

// Adds what lies outside the square from `low` to `high`, in up to four pieces.
static bool add_outside(cb_sketch_box item, double low, double high, cb_light_faces *faces)
{
    const cb_box box = item.box;
    if (box.max.x <= low || box.min.x >= high || box.max.z <= low || box.min.z >= high) {
        return add_box(box, item.colors, faces);
    }
    cb_box west = box, east = box, north = box;
    west.max.x = low;
    east.min.x = high;
    north.min.x = CB_MAX(box.min.x, low);
    north.max.x = CB_MIN(box.max.x, high);
    cb_box south = north;
    north.max.z = low;
    south.min.z = high;
    return (box.min.x >= low || add_box(west, item.colors, faces)) &&
           (box.max.x <= high || add_box(east, item.colors, faces)) &&
           (box.min.z >= low || add_box(north, item.colors, faces)) &&
           (box.max.z <= high || add_box(south, item.colors, faces));
}

static cb_sketch sketch_at(const cb_unit *unit, size_t marker)
{
    return cb_sketch_open(cb_writer_bytes(&unit->markers[marker]->content));
}

// The close sketches are among the first markers.
static bool has_close_sketch(const cb_unit *unit, const cb_sketch *far)
{
    for (size_t i = 0; i < unit->marker_count; i++) {
        const cb_sketch other = sketch_at(unit, i);
        if (other.mark == CB_MARK_FAR_SKETCH) {
            break;
        }
        if (other.mark == CB_MARK_CLOSE_SKETCH && other.tile_x == far->tile_x &&
            other.tile_z == far->tile_z) {
            return true;
        }
    }
    return false;
}

bool cb_proxy_gather(const cb_unit *unit, double tile_size_m, double reach_m, cb_light_faces *faces)
{
    bool kept = true;
    for (size_t i = 0; kept && i < unit->marker_count; i++) {
        cb_sketch sketch = sketch_at(unit, i);
        if (sketch.mark == CB_MARK_SKY ||
            (sketch.mark == CB_MARK_FAR_SKETCH && has_close_sketch(unit, &sketch))) {
            continue;
        }
        const cb_vec3 offset = {(sketch.tile_x - unit->tile_x) * tile_size_m, 0,
                                (sketch.tile_z - unit->tile_z) * tile_size_m};
        for (cb_sketch_box item; kept && cb_sketch_next(&sketch, &item);) {
            item.box = (cb_box){cb_add(item.box.min, offset), cb_add(item.box.max, offset)};
            kept = add_outside(item, -reach_m, tile_size_m + reach_m, faces);
        }
    }
    return kept;
}
