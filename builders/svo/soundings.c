#include "builders/svo/soundings.h"

#include "svo/slice.h"

// From a line to the sides of its column, so that water drawn on a border stays on its own side.
#define INSET 0x1p-7
// Heights snap to this fraction of a voxel, so that rounding opens no gap between two volumes.
#define HEIGHT_STEPS 1024.0

typedef struct crossing {
    double y;
    uint32_t next; // Down the same line.
    int32_t turn;  // 1 or -1 at a volume, by the way that it faces, and 0 at an open surface.
} crossing;

typedef struct sounder {
    const cb_voxel_patch *patch;
    uint32_t *tops; // Each line's highest crossing. Crossing 0 stands for none.
    CB_ARRAY(crossing) crossings;
} sounder;

static bool add_crossing(sounder *self, size_t line, double y, int32_t turn)
{
    const crossing added = {rint(y * HEIGHT_STEPS) / HEIGHT_STEPS, 0, turn};
    if (self->crossings.count == UINT32_MAX || !CB_PUSH(self->crossings, added)) {
        return false;
    }
    crossing *items = self->crossings.items;
    uint32_t *link = &self->tops[line];
    while (*link && items[*link].y > added.y) {
        link = &items[*link].next;
    }
    items[self->crossings.count - 1].next = *link;
    *link = (uint32_t)self->crossings.count - 1;
    return true;
}

// Where the outline passes `z` toward greater Z, and where it comes back. An edge is always
// measured from its lesser end, so its two faces agree on which of them a line crosses.
static bool cut(const cb_vec3 corners[3], double z, cb_vec3 *out, cb_vec3 *back)
{
    bool met = false;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 a = corners[i], b = corners[(i + 1) % 3];
        if (a.z <= z && z < b.z) {
            *out = cb_lerp(a, b, (z - a.z) / (b.z - a.z));
            met = true;
        } else if (b.z <= z && z < a.z) {
            *back = cb_lerp(b, a, (z - b.z) / (a.z - b.z));
        }
    }
    return met;
}

static double offset_of(size_t side)
{
    return side ? 1 - INSET : INSET;
}

static bool cross_row(sounder *self, const cb_voxel_face *face, int32_t z, size_t z_side)
{
    cb_vec3 a = {0}, b = {0};
    if (!cut(face->corners, z + offset_of(z_side), &a, &b) || a.x == b.x) {
        return true;
    }
    const int32_t width = self->patch->width, turn = !face->rank ? 0 : a.x < b.x ? 1 : -1;
    const double slope = (b.y - a.y) / (b.x - a.x);
    for (size_t x_side = 0; x_side < 2; x_side++) {
        const double offset = offset_of(x_side);
        const int32_t end = cb_ceil(CB_CLAMP(CB_MAX(a.x, b.x) - offset, 0, width));
        for (int32_t x = cb_ceil(CB_CLAMP(CB_MIN(a.x, b.x) - offset, 0, width)); x < end; x++) {
            const size_t column = (size_t)z * (size_t)width + (size_t)x;
            if (!add_crossing(self, column * CB_LINES_PER_COLUMN + z_side * 2 + x_side,
                              a.y + slope * (x + offset - a.x), turn)) {
                return false;
            }
        }
    }
    return true;
}

static bool cross_face(sounder *self, const cb_voxel_face *face)
{
    const cb_vec3 *p = face->corners;
    const double least = CB_MIN(p[0].z, CB_MIN(p[1].z, p[2].z));
    const double most = CB_MAX(p[0].z, CB_MAX(p[1].z, p[2].z));
    const int32_t depth = self->patch->depth, end = cb_ceil(CB_CLAMP(most, 0, depth));
    for (int32_t z = cb_floor(CB_CLAMP(least, 0, depth)); z < end; z++) {
        if (!cross_row(self, face, z, 0) || !cross_row(self, face, z, 1)) {
            return false;
        }
    }
    return true;
}

static bool add_open(cb_soundings *soundings, double y)
{
    soundings->has_open = true;
    return CB_PUSH(soundings->list, (cb_sounding){y, y, true});
}

static bool sound_line(const crossing *crossings, uint32_t first, cb_soundings *soundings)
{
    int32_t winding = 0;
    bool inside = false, ok = true;
    double top = 0;
    for (uint32_t i = first; ok && i; i = crossings[i].next) {
        const crossing *at = &crossings[i];
        winding += at->turn;
        ok = at->turn != 0 || add_open(soundings, at->y);
        if (inside != (winding != 0) && !(at->next && crossings[at->next].y == at->y)) {
            ok = ok && (!inside || CB_PUSH(soundings->list, (cb_sounding){at->y, top, false}));
            inside = !inside;
            top = at->y;
        }
    }
    // A closed piece with only its top of water, such as a basin, ends at its bed.
    return ok && (!inside || add_open(soundings, top));
}

bool cb_soundings_take(const cb_voxel_patch *patch, cb_soundings *soundings)
{
    const size_t lines = (size_t)patch->width * (size_t)patch->depth * CB_LINES_PER_COLUMN;
    sounder self = {patch, .tops = cb_allocate(NULL, lines, sizeof *self.tops)};
    soundings->starts = cb_allocate(NULL, lines + 1, sizeof *soundings->starts);
    bool ok = self.tops && soundings->starts && CB_PUSH(self.crossings, (crossing){0});
    for (size_t i = 0; ok && i < patch->water.count; i++) {
        ok = cross_face(&self, &patch->water.items[i]);
    }
    for (size_t line = 0; ok && line < lines; line++) {
        ok = sound_line(self.crossings.items, self.tops[line], soundings);
        soundings->starts[line + 1] = soundings->list.count;
    }
    free(self.tops);
    free(self.crossings.items);
    return ok;
}

void cb_soundings_free(cb_soundings *soundings)
{
    free(soundings->starts);
    free(soundings->list.items);
}
