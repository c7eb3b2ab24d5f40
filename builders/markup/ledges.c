// Brinks that continue each other become lines, and the stretches of those that a body could hang
// from are ledges.
#include "builders/markup/finding.h"

#define STEEPEST 0.4 // Rise over run along a ledge: 22 degrees.
#define SHORTEST_BRINK_M 0.05
#define JOIN_M 0.03 // Brinks this near to a line, or to its end, are part of it.
#define STEP_M 0.5  // Between tests. Where the answer changes, it is found by halving.
#define END_M 0.01  // Ends are tested this far in, clear of the faces that meet there.
#define GRIP_M 0.02 // Behind the edge is the top, and before it is not.
#define LIFT_M 0.05 // Above the top, however it slopes.
#define HANDS_M 0.3 // The drop is needed here and at BODY_M, out from the edge.
#define BODY_M 0.6

enum { HALVINGS = 6 };

// The points are origin + s * direction, with s measured from the scene's zero, so that two tiles
// test the same ones.
typedef struct line {
    cb_vec3 origin, direction, outward;
    double first, last;
    double least_x, most_x;
    bool is_taken;
} line;

typedef CB_ARRAY(line) lines;

static cb_vec3 point_at(const line *l, double s)
{
    return cb_add(l->origin, cb_scale(l->direction, s));
}

// The drop, or zero where there is no ledge. The tests that fail most often come first.
static double drop_at(cb_markup_finding *finding, const line *l, double s)
{
    cb_markup_space *space = &finding->space;
    const double room_m = finding->settings.headroom_m, least_m = finding->settings.ledge_drop_m;
    const cb_vec3 edge = point_at(l, s), over = {edge.x, edge.y + LIFT_M, edge.z};
    const cb_vec3 behind = cb_sub(over, cb_scale(l->outward, GRIP_M));
    const cb_vec3 body = cb_add(over, cb_scale(l->outward, BODY_M));
    const cb_vec3 outside[] = {cb_add(over, cb_scale(l->outward, HANDS_M)), body};
    double floor = -INFINITY;
    for (size_t i = 0; i < CB_COUNT_OF(outside); i++) {
        const cb_opening *air = cb_markup_space_room(space, outside[i], room_m - LIFT_M);
        if (!air || edge.y - air->floor < least_m) {
            return 0;
        }
        floor = fmax(floor, air->floor);
    }
    const cb_opening *lip =
        cb_markup_space_room(space, cb_add(over, cb_scale(l->outward, GRIP_M)), 0);
    if (!lip || lip->floor > edge.y - GRIP_M ||
        !cb_markup_space_room(space, behind, room_m - LIFT_M)) {
        return 0;
    }
    const double drop_m = cb_opening_drop(&(cb_opening){floor, INFINITY}, edge.y, space->foot);
    return drop_m >= least_m && !cb_markup_space_blocks(space, behind, body) ? drop_m : 0;
}

static double find_end(cb_markup_finding *finding, const line *l, double good, double bad)
{
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (good + bad) / 2;
        *(drop_at(finding, l, middle) > 0 ? &good : &bad) = middle;
    }
    return good;
}

static void add_ledge(cb_markup_finding *finding, const line *l, double first, double last,
                      double drop_m)
{
    if (last - first >= finding->settings.ledge_length_m - 1e-6) {
        cb_finding_add(finding, &finding->marks,
                       (cb_mark){.kind = CB_MARK_LEDGE,
                                 .a = point_at(l, first),
                                 .b = point_at(l, last),
                                 .normal = l->outward,
                                 .drop_m = drop_m});
    }
}

static void walk(cb_markup_finding *finding, const line *l)
{
    const double end = l->last - END_M;
    double s = l->first + END_M, start = l->first, least_m = drop_at(finding, l, s);
    while (s < end) {
        const double next = fmin((floor(s / STEP_M + 0.5 + 1e-6) + 0.5) * STEP_M, end);
        const double drop_m = drop_at(finding, l, next);
        if (least_m > 0 && drop_m == 0) {
            add_ledge(finding, l, start, find_end(finding, l, s, next), least_m);
        } else if (least_m == 0 && drop_m > 0) {
            start = find_end(finding, l, next, s);
        }
        least_m = least_m > 0 ? fmin(least_m, drop_m) : drop_m;
        s = next;
    }
    if (least_m > 0) {
        add_ledge(finding, l, start, l->last, least_m);
    }
}

static bool line_of(const cb_markup_finding *finding, const cb_brink *brink, line *made)
{
    const cb_vec3 step = cb_sub(brink->b, brink->a);
    const double length_m = cb_length(step), run_m = sqrt(step.x * step.x + step.z * step.z);
    double range[2] = {0, 1};
    if (length_m < SHORTEST_BRINK_M || fabs(step.y) > STEEPEST * run_m ||
        !cb_finding_clip(finding, cb_finding_fringe_m(&finding->settings), brink->a, brink->b,
                         range)) {
        return false;
    }
    const cb_vec3 direction = cb_scale(step, 1 / length_m);
    const double s = cb_dot(brink->a, direction);
    const double x[] = {brink->a.x + range[0] * step.x, brink->a.x + range[1] * step.x};
    *made = (line){.origin = cb_sub(brink->a, cb_scale(direction, s)),
                   .direction = direction,
                   .outward = cb_outward_of(brink->a, brink->b),
                   .first = s + range[0] * length_m,
                   .last = s + range[1] * length_m,
                   .least_x = fmin(x[0], x[1]),
                   .most_x = fmax(x[0], x[1])};
    return true;
}

static bool absorb(line *l, line *other)
{
    if (other->is_taken || cb_dot(l->direction, other->direction) < 0.99) {
        return false;
    }
    const cb_vec3 a = point_at(other, other->first), b = point_at(other, other->last);
    const double first = cb_dot(cb_sub(a, l->origin), l->direction);
    const double last = cb_dot(cb_sub(b, l->origin), l->direction);
    if (first > l->last + JOIN_M || last < l->first - JOIN_M ||
        cb_distance(a, point_at(l, first)) > JOIN_M || cb_distance(b, point_at(l, last)) > JOIN_M) {
        return false;
    }
    l->first = fmin(l->first, first);
    l->last = fmax(l->last, last);
    l->most_x = fmax(l->most_x, other->most_x);
    other->is_taken = true;
    return true;
}

static int compare_lines(const void *first, const void *second)
{
    const line *a = first, *b = second;
    int order = CB_COMPARE(a->least_x, b->least_x);
    order = order ? order : cb_compare_places(a->direction, b->direction);
    order = order ? order : cb_compare_places(a->origin, b->origin);
    order = order ? order : CB_COMPARE(a->first, b->first);
    return order ? order : CB_COMPARE(a->last, b->last);
}

void cb_find_ledges(cb_markup_finding *finding)
{
    lines all = {0};
    for (size_t i = 0; i < finding->brinks.count; i++) {
        line made;
        if (line_of(finding, &finding->brinks.items[i], &made)) {
            finding->space.failed |= !CB_PUSH(all, made);
        }
    }
    cb_sort(all.items, all.count, sizeof *all.items, compare_lines);
    for (size_t i = 0; i < all.count; i++) {
        line *l = &all.items[i];
        for (bool grew = !l->is_taken; grew;) {
            grew = false;
            for (size_t k = i + 1; k < all.count && all.items[k].least_x <= l->most_x + JOIN_M;
                 k++) {
                grew |= absorb(l, &all.items[k]);
            }
        }
        if (!l->is_taken && l->last - l->first >= finding->settings.ledge_length_m - 1e-6) {
            walk(finding, l);
        }
    }
    free(all.items);
}
