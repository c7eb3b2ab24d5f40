#include "runtime/air/ways/tighten.h"

enum { MAX_PASSES = 6 };

// A corner stays where it is unless moving would save this many voxels, plus this share of the two
// segments that meet there.
#define LEAST_GAIN 0.1
#define LEAST_SHARE 0.004

// A pass that saves less than this share of the length is the last.
#define LEAST_PASS_SHARE 0.01

// A corner and its two neighbours.
typedef struct bend {
    cb_vec3 before, at, after;
    double least_gain_m;
} bend;

static bool sees(cb_tightener *self, cb_vec3 from, cb_vec3 to)
{
    self->casts++;
    return self->careful ? cb_air_is_clear(self->air, self->sieve, from, to)
                         : cb_air_look_along(self->air, self->sieve, from, to) > 1;
}

// The first pass goes on to a far point that is in sight, by doubling and then halving the stride.
static void pull_string(cb_tightener *self)
{
    const cb_vec3 from = self->next[self->next_count - 1];
    size_t seen = self->cursor, hidden = self->count;
    for (size_t stride = 4; seen + 1 < hidden; stride *= 2) {
        const size_t probe =
            hidden == self->count ? CB_MIN(seen + stride, hidden - 1) : (seen + hidden) / 2;
        *(sees(self, from, self->points[probe]) ? &seen : &hidden) = probe;
    }
    self->next[self->next_count++] = self->points[seen];
    self->cursor = seen + 1;
}

static double length_via(const bend *corner, cb_vec3 at)
{
    return cb_distance(corner->before, at) + cb_distance(at, corner->after);
}

// Which of a corner's segments a move may obstruct. One that only gets shorter cannot be.
enum { BEFORE = 1, AFTER = 2 };

static bool can_stand(cb_tightener *self, const bend *corner, cb_vec3 at, int sides)
{
    return (!(sides & BEFORE) || sees(self, at, corner->before)) &&
           (!(sides & AFTER) || sees(self, at, corner->after));
}

// Moves the corner as far towards `target` as is clear. The shortest move that is worth making is
// tried first, since a corner that is already tight then costs one cast.
static void slide(cb_tightener *self, bend *corner, cb_vec3 target, int sides)
{
    const cb_vec3 start = corner->at;
    const double length = length_via(corner, start);
    if (length - length_via(corner, target) < corner->least_gain_m) {
        return;
    }
    double good = 1, bad = 1;
    while (length - length_via(corner, cb_lerp(start, target, good / 2)) > corner->least_gain_m) {
        good /= 2;
    }
    cb_vec3 at = cb_lerp(start, target, good);
    if (!can_stand(self, corner, at, sides)) {
        return;
    }
    while (length_via(corner, at) - length_via(corner, cb_lerp(start, target, bad)) >
           corner->least_gain_m) {
        const double share = sqrt(good * bad);
        const cb_vec3 trial = cb_lerp(start, target, share);
        if (can_stand(self, corner, trial, sides)) {
            good = share;
            at = trial;
        } else {
            bad = share;
        }
    }
    if (can_stand(self, corner, at, (BEFORE | AFTER) & ~sides)) {
        corner->at = at;
    }
}

// Voxels' edges run along the axes, so a corner that is bent round one can slide along it, to where
// the two segments unfold into a line.
static void slide_along(cb_tightener *self, bend *corner, cb_vec3 axis)
{
    const cb_vec3 a = cb_sub(corner->before, corner->at), b = cb_sub(corner->after, corner->at);
    const double off_a = cb_length(cb_cross(a, axis)), off_b = cb_length(cb_cross(b, axis));
    if (off_a + off_b > 0) {
        const double move = (cb_dot(a, axis) * off_b + cb_dot(b, axis) * off_a) / (off_a + off_b);
        slide(self, corner, cb_add(corner->at, cb_scale(axis, move)), BEFORE | AFTER);
    }
}

// Cuts the tip off a corner that stands for two, as over a wall of some thickness. Returns what
// that saves, and the two corners.
static double cut_tip(cb_tightener *self, const bend *corner, cb_vec3 tips[2])
{
    const double a = cb_distance(corner->at, corner->before);
    const double b = cb_distance(corner->at, corner->after), reach = CB_MIN(a, b);
    if (reach <= 0) {
        return 0;
    }
    const cb_vec3 back = cb_lerp(corner->at, corner->before, reach / a);
    const cb_vec3 on = cb_lerp(corner->at, corner->after, reach / b);
    const double most = 2 * reach - cb_distance(back, on);
    double saved = 0;
    for (int i = 1; ldexp(corner->least_gain_m, i) < most; i++) {
        const double wanted = ldexp(corner->least_gain_m, i);
        const cb_vec3 first = cb_lerp(corner->at, back, wanted / most);
        const cb_vec3 second = cb_lerp(corner->at, on, wanted / most);
        if (!sees(self, first, second)) {
            break;
        }
        tips[0] = first;
        tips[1] = second;
        saved = wanted;
    }
    return saved > 0 && sees(self, corner->before, tips[0]) && sees(self, tips[1], corner->after)
               ? saved
               : 0;
}

static void tighten_corner(cb_tightener *self)
{
    const cb_vec3 *at = &self->points[self->cursor++];
    if (self->cursor == self->count) {
        self->next[self->next_count++] = *at;
        return;
    }
    bend corner = {self->next[self->next_count - 1], at[0], at[1], 0};
    const double length = length_via(&corner, corner.at);
    if (sees(self, corner.before, corner.after)) {
        self->gained_m += length - cb_distance(corner.before, corner.after);
        return;
    }
    corner.least_gain_m = LEAST_GAIN * self->air->voxel_m + LEAST_SHARE * length;
    slide_along(self, &corner, (cb_vec3){1, 0, 0});
    slide_along(self, &corner, (cb_vec3){0, 1, 0});
    slide_along(self, &corner, (cb_vec3){0, 0, 1});
    slide(self, &corner, corner.after, BEFORE);
    slide(self, &corner, corner.before, AFTER);
    self->gained_m += length - length_via(&corner, corner.at);

    const bool has_room = self->next_count + 2 + self->count - self->cursor <= self->capacity;
    const double saved = has_room ? cut_tip(self, &corner, &self->next[self->next_count]) : 0;
    if (saved > 0) {
        self->gained_m += saved;
        self->next_count += 2;
    } else {
        self->next[self->next_count++] = corner.at;
    }
}

static void begin_pass(cb_tightener *self)
{
    self->next[0] = self->points[0];
    self->next_count = self->cursor = 1;
    self->gained_m = 0;
}

void cb_tighten_begin(cb_tightener *self, const cb_air *air, cb_sieve sieve, size_t count,
                      bool careful)
{
    *self = (cb_tightener){.points = self->points,
                           .next = self->next,
                           .capacity = self->capacity,
                           .count = count,
                           .air = air,
                           .sieve = sieve,
                           .careful = careful};
    begin_pass(self);
}

// Returns whether another is worth its casts.
static bool end_pass(cb_tightener *self)
{
    cb_vec3 *spare = self->points;
    self->points = self->next;
    self->count = self->next_count;
    self->next = spare;
    double length = 0;
    for (size_t i = 1; i < self->count; i++) {
        length += cb_distance(self->points[i - 1], self->points[i]);
    }
    const bool fruitful = self->pass == 0 || self->gained_m > LEAST_PASS_SHARE * length;
    return fruitful && ++self->pass < MAX_PASSES;
}

static cb_tightness check_segments(cb_tightener *self, int64_t *work)
{
    for (; *work > 0 && self->cursor < self->count; --*work) {
        const cb_vec3 *to = &self->points[self->cursor++];
        if (!cb_air_is_clear(self->air, self->sieve, to[-1], to[0])) {
            return CB_PATH_GRAZES;
        }
    }
    return self->cursor == self->count ? CB_PATH_TIGHT : CB_PATH_SLACK;
}

cb_tightness cb_tighten_run(cb_tightener *self, int64_t *work)
{
    while (*work > 0 && !self->checking) {
        self->casts = 0;
        if (self->pass == 0) {
            pull_string(self);
        } else {
            tighten_corner(self);
        }
        *work -= CB_MAX(self->casts, 1);
        if (self->cursor == self->count) {
            self->checking = !end_pass(self);
            if (self->checking && self->careful) {
                return CB_PATH_TIGHT;
            }
            begin_pass(self);
        }
    }
    return self->checking ? check_segments(self, work) : CB_PATH_SLACK;
}
