#include "builders/impostors/sections.h"

#include "builders/impostors/footprint.h"
#include "builders/impostors/remesh.h"

#define HOUSE_M 14.0  // What is no longer than this, or than it is high, is one building.
enum { PLACES = 64 }; // Along its length. The cut is made at one in the middle half.

typedef struct ruler {
    cb_building_footprint footprint;
    bool along_x;
    double length_m;
} ruler;

static double place_of(const ruler *self, cb_vec3 point)
{
    const cb_vec3 at = cb_sub(cb_footprint_local(&self->footprint, point), self->footprint.box.min);
    return (self->along_x ? at.x : at.z) / self->length_m * PLACES;
}

// Where one house ends and the next begins, few faces run across.
static int least_crossed(const ruler *self, const cb_building_face *faces, size_t count)
{
    double crossing[PLACES + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        const cb_vec3 *corners = faces[i].corners;
        const double a = place_of(self, corners[0]), b = place_of(self, corners[1]);
        const double c = place_of(self, corners[2]), area = cb_length(cb_corners_normal(corners));
        const double low = CB_MIN(a, CB_MIN(b, c)), high = CB_MAX(a, CB_MAX(b, c));
        for (int place = (int)low + 1; place < high; place++) {
            crossing[place] += area * CB_MIN(place - low, high - place) / (high - low);
        }
    }
    int best = PLACES / 2;
    for (int place = PLACES / 4; place <= 3 * PLACES / 4; place++) {
        best = crossing[place] < crossing[best] ? place : best;
    }
    return best;
}

size_t cb_sections_cut(cb_building_face *faces, size_t count)
{
    if (count <= cb_remesh_budget(count)) {
        return 0;
    }
    ruler self = {.footprint =
                      cb_footprint_of(&(cb_building){.faces = faces, .face_count = count})};
    const cb_vec3 size = cb_sub(self.footprint.box.max, self.footprint.box.min);
    self.along_x = size.x >= size.z;
    self.length_m = CB_MAX(size.x, size.z);
    if (self.length_m <= CB_MAX(HOUSE_M, size.y)) {
        return 0;
    }
    const int cut = least_crossed(&self, faces, count);
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        if (place_of(&self, cb_corners_centre(faces[i].corners)) < cut) {
            const cb_building_face moved = faces[i];
            faces[i] = faces[before];
            faces[before++] = moved;
        }
    }
    return before < count ? before : 0;
}
