// Perches and swing points.
#include "builders/markup/finding.h"

#define LIFT_M 0.1
#define CORNER_INSET_M 0.2 // Along its bisector.
#define RING_M 0.9         // The air about a corner is tested this far out.
#define BEYOND_TOP_M 0.5   // And that about a small top, this far beyond its rim.
#define LEAST_TURN 0.75    // The sine of the least turn that makes a corner, if it is obtuse.
#define HALF_ROOT_2 0.70710678118654752

// A square corner has five sides open at any yaw, and a straight edge at most four.
enum { SIDES = 8, LEAST_OPEN_SIDES = 5 };

typedef struct candidate {
    cb_mark mark;
    bool is_favoured;
} candidate;

typedef CB_ARRAY(candidate) candidates;

static void offer(cb_markup_finding *finding, candidates *list, cb_mark mark, bool is_favoured)
{
    mark.b = mark.a;
    finding->space.failed |= !CB_PUSH(*list, (candidate){mark, is_favoured});
}

static int compare_candidates(const void *first, const void *second)
{
    const candidate *a = first, *b = second;
    int order = cb_compare_places(a->mark.a, b->mark.a);
    order = order ? order : cb_compare_places(a->mark.normal, b->mark.normal);
    order = order ? order : CB_COMPARE(a->mark.drop_m, b->mark.drop_m);
    return order ? order : CB_COMPARE(a->is_favoured, b->is_favoured);
}

// The higher wins, to a decimetre, then the favoured, and then the first in the list.
static bool beats(const candidate *a, const candidate *b)
{
    const double level_a = round(a->mark.a.y * 10), level_b = round(b->mark.a.y * 10);
    return level_a != level_b                 ? level_a > level_b
           : a->is_favoured != b->is_favoured ? a->is_favoured
                                              : a < b;
}

// Keeps those that none within the spacing beats. That asks nothing of what lies farther off, so
// two tiles agree. It frees the list.
static void keep_apart(cb_markup_finding *finding, candidates *list, double spacing_m)
{
    cb_sort(list->items, list->count, sizeof *list->items, compare_candidates);
    for (size_t i = 0, first = 0; i < list->count; i++) {
        const candidate *c = &list->items[i];
        while (list->items[first].mark.a.x < c->mark.a.x - spacing_m) {
            first++;
        }
        bool is_kept = true;
        for (size_t k = first;
             is_kept && k < list->count && list->items[k].mark.a.x <= c->mark.a.x + spacing_m;
             k++) {
            is_kept = cb_distance(list->items[k].mark.a, c->mark.a) >= spacing_m ||
                      !beats(&list->items[k], c);
        }
        if (is_kept) {
            cb_finding_add(finding, &finding->marks, c->mark);
        }
    }
    free(list->items);
}

// Moves a point down to the surface under it, and gives it the drop on its deepest side. A perch
// without a normal faces that way.
static bool is_perch(cb_markup_finding *finding, cb_mark *mark, double ring_m)
{
    static const cb_vec3 sides[SIDES] = {
        {1, 0, 0},  {HALF_ROOT_2, 0, HALF_ROOT_2},   {0, 0, 1},  {-HALF_ROOT_2, 0, HALF_ROOT_2},
        {-1, 0, 0}, {-HALF_ROOT_2, 0, -HALF_ROOT_2}, {0, 0, -1}, {HALF_ROOT_2, 0, -HALF_ROOT_2}};
    cb_markup_space *space = &finding->space;
    const cb_markup_settings *settings = &finding->settings;
    const double y = mark->a.y, slope_m = 2 * CORNER_INSET_M;
    const cb_opening *room =
        cb_markup_space_room(space, (cb_vec3){mark->a.x, y + slope_m, mark->a.z}, 0);
    if (!room || room->floor < y - slope_m || room->ceiling < room->floor + settings->headroom_m ||
        (cb_length(mark->normal) == 0 && fabs(room->floor - y) > LIFT_M)) {
        return false;
    }
    mark->a.y = room->floor;
    const double foot = space->foot;
    const cb_vec3 over = {mark->a.x, mark->a.y + LIFT_M, mark->a.z};
    cb_vec3 deepest = {0};
    for (int i = 0, shut = 0; i < SIDES; i++) {
        const cb_vec3 out = cb_add(over, cb_scale(sides[i], ring_m));
        const cb_opening *air = cb_markup_space_room(space, out, 0);
        const double drop_m = air ? cb_opening_drop(air, mark->a.y, foot) : 0;
        if (drop_m < settings->perch_drop_m || cb_markup_space_blocks(space, over, out)) {
            if (++shut > SIDES - LEAST_OPEN_SIDES) {
                return false;
            }
        } else if (drop_m > mark->drop_m + 1e-6) {
            mark->drop_m = drop_m;
            deepest = sides[i];
        }
    }
    mark->normal = cb_length(mark->normal) > 0 ? mark->normal : deepest;
    return true;
}

static void try_perch(cb_markup_finding *finding, candidates *list, cb_mark mark, double ring_m)
{
    const cb_markup_settings *settings = &finding->settings;
    const bool is_summit = cb_length(mark.normal) == 0;
    mark.kind = CB_MARK_PERCH;
    if (cb_finding_is_near(finding, cb_finding_fringe_m(settings) + settings->perch_spacing_m,
                           mark.a) &&
        is_perch(finding, &mark, ring_m)) {
        offer(finding, list, mark, is_summit);
    }
}

static double width_of(const cb_top *top)
{
    return fmax(top->bounds.max.x - top->bounds.min.x, top->bounds.max.z - top->bounds.min.z);
}

static int compare_start(const void *point, const void *brink)
{
    return cb_compare_places(*(const cb_vec3 *)point, ((const cb_brink *)brink)->a);
}

static void try_corner(cb_markup_finding *finding, candidates *list, const cb_brink *in,
                       const cb_brink *out)
{
    const cb_vec3 first = cb_outward_of(in->a, in->b), second = cb_outward_of(out->a, out->b);
    const cb_vec3 sum = cb_add(first, second);
    const double turn = cb_cross(first, second).y;
    if (in->top == out->top && turn > (cb_dot(first, second) > 0 ? LEAST_TURN : 0.01)) {
        const cb_vec3 normal = cb_normalise(sum);
        try_perch(finding, list,
                  (cb_mark){.a = cb_sub(in->b, cb_scale(normal, CORNER_INSET_M)), .normal = normal},
                  RING_M);
    }
}

// Where buildings touch, several brinks leave one point.
static void try_corners_after(cb_markup_finding *finding, candidates *list, const cb_brink *in)
{
    const cb_brink *all = finding->brinks.items, *end = all + finding->brinks.count;
    const cb_brink *out = bsearch(&in->b, all, finding->brinks.count, sizeof *all, compare_start);
    while (out && out > all && compare_start(&in->b, out - 1) == 0) {
        out--;
    }
    for (; out && out < end && compare_start(&in->b, out) == 0; out++) {
        try_corner(finding, list, in, out);
    }
}

void cb_find_perches(cb_markup_finding *finding)
{
    candidates list = {0};
    for (size_t i = 0; i < finding->tops.count; i++) {
        const cb_top *top = &finding->tops.items[i];
        if (width_of(top) <= CB_WIDEST_PERCH_M) {
            cb_vec3 at = cb_lerp(top->summit.min, top->summit.max, 0.5);
            at.y = top->summit.max.y;
            try_perch(finding, &list, (cb_mark){.a = at},
                      HALF_ROOT_2 * width_of(top) + BEYOND_TOP_M);
        }
    }
    for (size_t i = 0; i < finding->brinks.count; i++) {
        const cb_brink *brink = &finding->brinks.items[i];
        if (width_of(&finding->tops.items[brink->top]) > 2 * RING_M) {
            try_corners_after(finding, &list, brink);
        }
    }
    keep_apart(finding, &list, finding->settings.perch_spacing_m);
}

// Out from the anchor, the air is open from a swing's depth up to headroom.
static void try_swing(cb_markup_finding *finding, candidates *list, cb_mark mark, bool is_favoured)
{
    cb_markup_space *space = &finding->space;
    const cb_markup_settings *settings = &finding->settings;
    if (!cb_finding_is_near(finding, settings->swing_spacing_m / 2, mark.a)) {
        return;
    }
    const cb_vec3 over = {mark.a.x, mark.a.y + LIFT_M, mark.a.z};
    cb_markup_space_sound(space, cb_sub(over, cb_scale(mark.normal, 0.02)));
    const double foot = space->foot;
    mark.kind = CB_MARK_SWING;
    mark.drop_m = INFINITY;
    cb_vec3 out = over;
    for (int i = 2; i <= 4; i++) {
        out = cb_add(over, cb_scale(mark.normal, settings->swing_clearance_m * i / 4));
        const cb_opening *air = cb_markup_space_room(space, out, settings->headroom_m);
        mark.drop_m = fmin(mark.drop_m, air ? cb_opening_drop(air, mark.a.y, foot) : 0);
        if (mark.drop_m < settings->swing_drop_m) {
            return;
        }
    }
    if (!cb_markup_space_blocks(space, over, out)) {
        offer(finding, list, mark, is_favoured);
    }
}

// They stand where the ledge crosses a grid that begins at the scene's zero, whichever tile asks.
static void try_swings_along(cb_markup_finding *finding, candidates *list, cb_mark mark)
{
    const double spacing_m = finding->settings.swing_spacing_m;
    const cb_vec3 a = mark.a, b = mark.b;
    const bool by_x = fabs(mark.normal.z) > 0.7;
    const double from = (by_x ? a.x : a.z) / spacing_m - 0.5;
    const double to = (by_x ? b.x : b.z) / spacing_m - 0.5;
    for (int64_t k = (int64_t)ceil(fmin(from, to)); (double)k < fmax(from, to); k++) {
        mark.a = cb_lerp(a, b, ((double)k - from) / (to - from));
        try_swing(finding, list, mark, false);
    }
}

void cb_find_swings(cb_markup_finding *finding)
{
    candidates list = {0};
    for (size_t i = 0; i < finding->marks.count; i++) {
        const cb_mark *mark = &finding->marks.items[i];
        if (mark->kind == CB_MARK_PERCH) {
            try_swing(finding, &list, *mark, true);
        } else {
            try_swings_along(finding, &list, *mark);
        }
    }
    keep_apart(finding, &list, finding->settings.swing_spacing_m / 2);
}
