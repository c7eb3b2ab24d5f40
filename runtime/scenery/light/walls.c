#include "runtime/scenery/light/walls.h"

#include "base/bits.h"

#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define WALLS_SSE2
#endif

enum { WIDTH = 8, LEAF_WALLS = 2, MAX_LEVELS = 5 };

// Walls are grown by this many steps, which closes the cracks that rounding opens between them.
#define SEAM 2

// A point that lies on a wall, to within this many steps, is in front of it.
#define FRONT 1.25

// The edge of a shadow widens with the point's distance from the wall's plane. It has no width in
// the plane, so a point that passes through the plane beside the wall sees no step.
#define SOFT_SLOPE 0.5
#define SOFT_SPACINGS 0.125

// The bounds of its children, by axis.
typedef struct branch {
    uint16_t min[3][WIDTH], max[3][WIDTH];
} branch;

// Child k of branch i is number WIDTH * i + k in the level below, or under level 0 a leaf.
typedef struct wall_set {
    cb_wall_set_header header;
    const cb_wall *walls;
    const cb_wall_point *points;
    branch *branches;
    uint32_t levels[MAX_LEVELS], level_count; // The first branch of each.
} wall_set;

struct cb_walls {
    double soft; // The most steps that the edge of a wall's shadow spans.
    uint32_t count;
    wall_set sets[];
};

// The lines from one point to its probes. All is in steps.
typedef struct sight {
    cb_vec3 from; // From the origin of the set in hand.
    float ways[3][CB_MAX_GLIMPSES];
    int lows[3], highs[3];   // What they pass through or near.
    uint16_t min[3], max[3]; // The same, within the set.
    int softness;            // How much of that is for the edges of shadows.
    double soft;
    cb_glimpse *glimpses;
    size_t count;
} sight;

static uint32_t count_above(uint32_t count, uint32_t width)
{
    return (count + width - 1) / width;
}

// Returns how many branches it has in all.
static size_t lay_out_tree(wall_set *set)
{
    size_t total = 0;
    uint32_t count = count_above(set->header.wall_count, LEAF_WALLS);
    do {
        count = count_above(count, WIDTH);
        set->levels[set->level_count++] = (uint32_t)total;
        total += count;
    } while (count > 1);
    return total;
}

static wall_set take_set(cb_reader *reader, cb_wall_set_header header)
{
    wall_set set = {.header = header};
    reader->failed |= header.wall_count == 0 || header.wall_count > CB_MAX_SET_WALLS;
    set.walls = (const void *)cb_reader_take(reader, header.wall_count, sizeof *set.walls);
    set.points = (const void *)cb_reader_take(reader, header.point_count, sizeof *set.points);
    return set;
}

size_t cb_walls_check(cb_reader *reader)
{
    const uint32_t count = cb_reader_u32(reader);
    const cb_wall_set_header *headers =
        (const void *)cb_reader_take(reader, count, sizeof *headers);
    size_t size = sizeof(cb_walls);
    for (uint32_t i = 0; i < count && !reader->failed; i++) {
        wall_set set = take_set(reader, headers[i]);
        for (uint32_t k = 0; !reader->failed && k < 4 * set.header.wall_count; k++) {
            reader->failed = set.walls[k / 4].corners[k % 4] >= set.header.point_count;
        }
        size += reader->failed ? 0 : sizeof set + lay_out_tree(&set) * sizeof(branch);
    }
    return size;
}

// Widens every box from a wall's leaf up to the root.
static void fit_wall(wall_set *set, uint32_t wall)
{
    for (int axis = 0; axis < 3; axis++) {
        uint16_t min = UINT16_MAX, max = 0;
        for (int k = 0; k < 4; k++) {
            const uint16_t at = set->points[set->walls[wall].corners[k]].steps[axis];
            min = CB_MIN(min, at);
            max = CB_MAX(max, at);
        }
        for (uint32_t level = 0, child = wall / LEAF_WALLS; level < set->level_count; level++) {
            branch *above = &set->branches[set->levels[level] + child / WIDTH];
            above->min[axis][child % WIDTH] = CB_MIN(above->min[axis][child % WIDTH], min);
            above->max[axis][child % WIDTH] = CB_MAX(above->max[axis][child % WIDTH], max);
            child /= WIDTH;
        }
    }
}

cb_walls *cb_walls_open(cb_reader reader, double spacing_m, void *memory)
{
    cb_walls *self = memory;
    self->soft = SOFT_SPACINGS * spacing_m * CB_WALL_STEPS_PER_M;
    self->count = cb_reader_u32(&reader);
    const cb_wall_set_header *headers =
        (const void *)cb_reader_take(&reader, self->count, sizeof *headers);
    branch *next = (branch *)(self->sets + self->count);
    for (wall_set *set = self->sets; set < self->sets + self->count; set++) {
        *set = take_set(&reader, *headers++);
        set->branches = next;
        for (const branch *end = next + lay_out_tree(set); next < end; next++) {
            memset(next->min, 0xFF, sizeof next->min);
            memset(next->max, 0, sizeof next->max);
        }
        for (uint32_t i = 0; i < set->header.wall_count; i++) {
            fit_wall(set, i);
        }
    }
    return self;
}

size_t cb_walls_count(const cb_walls *walls)
{
    size_t count = 0;
    for (uint32_t i = 0; i < walls->count; i++) {
        count += walls->sets[i].header.wall_count;
    }
    return count;
}

// For a point in the wall's plane.
static double distance_outside(const cb_vec3 corners[4], cb_vec3 normal, cb_vec3 at)
{
    double nearest = INFINITY;
    for (int i = 0; i < 4; i++) {
        const cb_vec3 edge = cb_sub(corners[(i + 1) % 4], corners[i]);
        const cb_vec3 offset = cb_sub(at, corners[i]);
        if (cb_dot(cb_cross(edge, offset), normal) < 0) {
            const double along = cb_dot(offset, edge) / cb_dot(edge, edge);
            const cb_vec3 gap = cb_sub(offset, cb_scale(edge, CB_CLAMP(along, 0, 1)));
            nearest = CB_MIN(nearest, cb_dot(gap, gap));
        }
    }
    return nearest == INFINITY ? 0 : sqrt(nearest);
}

// Whether any line reaches the plane that lies `depth` along `toward`.
static bool any_crosses(const sight *self, const float toward[3], float depth, float *reaches)
{
    int crossed = 0;
    for (size_t i = 0; i < self->count; i++) {
        reaches[i] = toward[0] * self->ways[0][i] + toward[1] * self->ways[1][i] +
                     toward[2] * self->ways[2][i];
        crossed |= reaches[i] > depth;
    }
    return crossed;
}

// Most walls face along an axis. No line can cross one whose plane lies beyond all their ends.
static bool is_out_of_reach(const sight *self, const wall_set *set, const cb_wall *wall)
{
    const uint16_t *a = set->points[wall->corners[0]].steps,
                   *b = set->points[wall->corners[1]].steps,
                   *c = set->points[wall->corners[2]].steps,
                   *d = set->points[wall->corners[3]].steps;
    int is_out = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int min = CB_MIN(CB_MIN(a[axis], b[axis]), CB_MIN(c[axis], d[axis]));
        const int max = CB_MAX(CB_MAX(a[axis], b[axis]), CB_MAX(c[axis], d[axis]));
        const int spare = min == max ? self->softness : 0;
        is_out |= (min > self->highs[axis] - spare) | (max < self->lows[axis] + spare);
    }
    return is_out;
}

static void hide_behind(sight *self, const wall_set *set, const cb_wall *wall)
{
    cb_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        const uint16_t *at = set->points[wall->corners[i]].steps;
        corners[i] = (cb_vec3){at[0], at[1], at[2]};
    }
    // Heights above the plane are all in units of this length.
    const cb_vec3 normal = cb_cross(cb_sub(corners[2], corners[0]), cb_sub(corners[3], corners[1]));
    const double length = cb_length(normal);
    const double height = cb_dot(normal, cb_sub(self->from, corners[0])) + FRONT * length;
    const float depth = (float)fabs(height);
    float toward[3], reaches[CB_MAX_GLIMPSES];
    cb_vec3_to_floats(cb_scale(normal, height < 0 ? 1 : -1), toward);
    if (!any_crosses(self, toward, depth, reaches)) {
        return;
    }
    const double soft = CB_MIN(SOFT_SLOPE * depth / length, self->soft);
    cb_box near = {corners[0], corners[0]};
    for (int i = 1; i < 4; i++) {
        near = cb_box_include(near, corners[i]);
    }
    const double margin = soft + SEAM + 2 * FRONT;
    for (size_t i = 0; i < self->count; i++) {
        if (!(reaches[i] > depth)) {
            continue;
        }
        const cb_vec3 way = {self->ways[0][i], self->ways[1][i], self->ways[2][i]};
        const cb_vec3 at = cb_add(self->from, cb_scale(way, depth / reaches[i]));
        if ((at.x < near.min.x - margin) | (at.x > near.max.x + margin) |
            (at.y < near.min.y - margin) | (at.y > near.max.y + margin) |
            (at.z < near.min.z - margin) | (at.z > near.max.z + margin)) {
            continue;
        }
        const double clear = distance_outside(corners, normal, at) - SEAM;
        if (clear <= 0) {
            // A line of no length crosses nothing more.
            self->glimpses[i].share = self->ways[0][i] = self->ways[1][i] = self->ways[2][i] = 0;
        } else if (clear < self->glimpses[i].share * soft) {
            self->glimpses[i].share = clear / soft;
        }
    }
}

// A bit for each child that the sight may meet.
static unsigned children_in_sight(const sight *self, const branch *parent)
{
#ifdef WALLS_SSE2
    const __m128i zero = _mm_setzero_si128();
    __m128i gaps = zero;
    for (int axis = 0; axis < 3; axis++) {
        const __m128i min = _mm_loadu_si128((const void *)parent->min[axis]);
        const __m128i max = _mm_loadu_si128((const void *)parent->max[axis]);
        gaps = _mm_or_si128(gaps, _mm_subs_epu16(min, _mm_set1_epi16((short)self->max[axis])));
        gaps = _mm_or_si128(gaps, _mm_subs_epu16(_mm_set1_epi16((short)self->min[axis]), max));
    }
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(_mm_cmpeq_epi16(gaps, zero), zero));
#else
    unsigned children = (1U << WIDTH) - 1;
    for (int i = 0; i < 3 * WIDTH; i++) {
        const int axis = i / WIDTH, k = i % WIDTH;
        if (parent->min[axis][k] > self->max[axis] || parent->max[axis][k] < self->min[axis]) {
            children &= ~(1U << k);
        }
    }
    return children;
#endif
}

// NOLINTNEXTLINE(misc-no-recursion): at most MAX_LEVELS deep.
static void descend(sight *self, const wall_set *set, uint32_t level, uint32_t index)
{
    unsigned left = children_in_sight(self, &set->branches[set->levels[level] + index]);
    for (; left; left &= left - 1) {
        const uint32_t child = WIDTH * index + (uint32_t)cb_lowest_bit(left);
        if (level > 0) {
            descend(self, set, level - 1, child);
            continue;
        }
        const uint32_t end = CB_MIN((child + 1) * LEAF_WALLS, set->header.wall_count);
        for (uint32_t i = child * LEAF_WALLS; i < end; i++) {
            if (!is_out_of_reach(self, set, &set->walls[i])) {
                hide_behind(self, set, &set->walls[i]);
            }
        }
    }
}

// Moves the sight into a set's coordinates. `reach` bounds its lines. False if it misses the set.
static bool enter(sight *self, const wall_set *set, cb_vec3 from, cb_box reach)
{
    const int32_t *origin = set->header.origin_m;
    self->from =
        cb_scale(cb_sub(from, (cb_vec3){origin[0], origin[1], origin[2]}), CB_WALL_STEPS_PER_M);
    const cb_vec3 min = cb_add(self->from, reach.min), max = cb_add(self->from, reach.max);
    const double lows[3] = {min.x, min.y, min.z}, highs[3] = {max.x, max.y, max.z};
    const double margin = self->soft + 2 * SEAM + 1;
    for (int axis = 0; axis < 3; axis++) {
        const double low = lows[axis] - margin, high = highs[axis] + margin;
        if (!(high >= 0 && low < UINT16_MAX)) {
            return false;
        }
        self->lows[axis] = (int)low;
        self->highs[axis] = (int)high;
        // Short of UINT16_MAX, so that it never meets a child that is not there.
        self->min[axis] = (uint16_t)CB_MAX(low, 0);
        self->max[axis] = (uint16_t)CB_MIN(high, UINT16_MAX - 1);
    }
    return true;
}

void cb_walls_hide(const cb_walls *walls, cb_vec3 from, cb_glimpse *glimpses, size_t count)
{
    sight self; // Too large to clear for each lookup.
    self.soft = walls->soft;
    self.softness = (int)walls->soft;
    self.glimpses = glimpses;
    self.count = count;
    cb_box reach = {0};
    for (size_t i = 0; i < count; i++) {
        const cb_vec3 way = cb_scale(cb_sub(glimpses[i].at, from), CB_WALL_STEPS_PER_M);
        self.ways[0][i] = (float)way.x;
        self.ways[1][i] = (float)way.y;
        self.ways[2][i] = (float)way.z;
        reach = cb_box_include(reach, way);
    }
    for (uint32_t i = 0; i < walls->count && count > 0; i++) {
        const wall_set *set = &walls->sets[i];
        if (enter(&self, set, from, reach)) {
            descend(&self, set, set->level_count - 1, 0);
        }
    }
}
