// The three queries are one walk over tiles, groups and marks. Each gives a mark a cost, and the
// two that want a single mark pass over any box whose marks must cost more than the best so far.
#include "base/def.h"
#include "base/status.h"
#include "runtime/life/markup/index.h"
#include "runtime/life/markup/shape.h"
#include "runtime/points.h"
#include "runtime/world.h"

typedef struct search {
    const cb_zones *zones;
    cb_mark_filter filter;
    bool lists, aims;
    cb_vec3 axis;
    double widest_chord, ideal_m;

    cb_mark *marks;
    size_t capacity, count;
    double best_cost;
} search;

static double chord_of(double cosine)
{
    return sqrt(CB_MAX(2 - 2 * cosine, 0));
}

// No mark in the box costs less. INFINITY if none can pass.
static double least_cost(const search *self, cb_box box)
{
    const double near_m = cb_box_distance(box, self->filter.centre);
    if (cb_box_is_empty(box) || near_m > self->filter.radius_m) {
        return INFINITY;
    }
    if (!self->aims) {
        return near_m;
    }
    // The box's sphere spans a chord about the direction of its middle.
    const cb_vec3 middle = cb_sub(cb_lerp(box.min, box.max, 0.5), self->filter.centre);
    const double far_m = cb_length(middle), size_m = cb_distance(box.min, box.max) / 2;
    double chord = 0;
    if (far_m > size_m) {
        const double sine = size_m / far_m, slack = 1e-7;
        chord = chord_of(cb_dot(middle, self->axis) / far_m) - chord_of(sqrt(1 - sine * sine));
        chord = CB_MAX(chord - slack, 0);
    }
    return chord > self->widest_chord
               ? INFINITY
               : chord / self->widest_chord +
                     CB_MAX(near_m - self->ideal_m, 0) / self->filter.radius_m;
}

// Sets the mark's point. INFINITY if it does not pass.
static double cost_of(const search *self, cb_mark *mark)
{
    const cb_mark_filter *filter = &self->filter;
    mark->point = cb_mark_nearest_point(mark, filter->centre);
    mark->distance_m = cb_distance(mark->point, filter->centre);
    if (mark->distance_m > filter->radius_m || mark->drop_m < filter->min_drop_m) {
        return INFINITY;
    }
    if (!self->aims) {
        return mark->distance_m;
    }
    if (mark->kind == CB_MARK_WALL && cb_dot(cb_sub(filter->centre, mark->a), mark->normal) <= 0) {
        return INFINITY;
    }
    const double chord =
        chord_of(cb_mark_aim(mark, filter->centre, self->axis, filter->radius_m, &mark->point));
    mark->distance_m = cb_distance(mark->point, filter->centre);
    return chord > self->widest_chord
               ? INFINITY
               : chord / self->widest_chord +
                     fabs(mark->distance_m - self->ideal_m) / filter->radius_m;
}

static void consider(search *self, cb_mark *mark)
{
    const double cost = cost_of(self, mark);
    if (cost >= self->best_cost) {
        return;
    }
    mark->id = cb_mark_id(mark);
    if (self->filter.accept && !self->filter.accept(self->filter.user, mark)) {
        return;
    }
    if (!self->lists) {
        self->best_cost = cost;
        self->count = 0;
    }
    if (self->count < self->capacity) {
        self->marks[self->count] = *mark;
    }
    self->count++;
}

static bool may_hold(const search *self, cb_mark_kind kind, cb_box box)
{
    return self->filter.kinds >> kind & 1 && least_cost(self, box) < self->best_cost;
}

static bool matters(const search *self, const cb_markup_entry *entry)
{
    const cb_mark_filter *filter = &self->filter;
    if (entry->all.max.x < filter->centre.x - filter->radius_m ||
        entry->all.min.x > filter->centre.x + filter->radius_m) {
        return false;
    }
    for (int kind = 0; kind < CB_MARK_KINDS; kind++) {
        if (may_hold(self, (cb_mark_kind)kind, entry->bounds[kind])) {
            return true;
        }
    }
    return false;
}

static void search_tile(search *self, const cb_markup_entry *entry)
{
    const cb_mark_tile *tile =
        matters(self, entry) ? cb_mark_tile_of(self->zones, entry->zone) : NULL;
    for (uint32_t i = 0; tile && i < tile->group_count; i++) {
        const cb_mark_group *group = &tile->groups[i];
        const uint32_t count = may_hold(self, group->kind, group->bounds) ? group->count : 0;
        for (uint32_t k = group->first; k < group->first + count; k++) {
            cb_mark mark = cb_mark_unpack(&tile->marks[k], group->kind, tile->corner);
            consider(self, &mark);
        }
    }
}

// The entries in the rows of tiles that the sphere may reach.
static void find_rows(const search *self, const cb_markup_entry **first,
                      const cb_markup_entry **end)
{
    const cb_markup_index *index = self->zones->markup;
    const double z = self->filter.centre.z, radius_m = self->filter.radius_m;
    uint32_t low = 0, high = index->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (index->entries[middle].most_z_so_far < z - radius_m) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    while (high < index->count && index->entries[high].least_z_from_here <= z + radius_m) {
        high++;
    }
    *first = index->entries + low;
    *end = index->entries + high;
}

// The tiles about the centre go first, since what they hold rules out most of the others.
static cb_status run(search *self)
{
    const cb_markup_entry *first, *end;
    find_rows(self, &first, &end);
    const cb_vec3 centre = self->filter.centre;
    for (int pass = 0; pass < 2; pass++) {
        for (const cb_markup_entry *entry = first; entry < end; entry++) {
            const bool is_about = centre.x >= entry->all.min.x && centre.x <= entry->all.max.x &&
                                  centre.z >= entry->all.min.z && centre.z <= entry->all.max.z;
            if (is_about == (pass == 0)) {
                search_tile(self, entry);
            }
        }
    }
    for (const cb_markup_entry *entry = first; entry < end; entry++) {
        if (!cb_zones_is_resident(self->zones, entry->zone) && matters(self, entry)) {
            return CB_NOT_LOADED;
        }
    }
    return CB_OK;
}

static cb_status begin(search *self, const cb_world *world, const cb_mark_filter *given)
{
    cb_mark_filter *filter = &self->filter;
    const uint32_t all = (1U << CB_MARK_KINDS) - 1;
    CB_TRY(cb_def_read(filter, sizeof *filter, given, "cb_mark_filter", NULL));
    if (!world || !given || !cb_point_is_sane(filter->centre) || !(filter->radius_m >= 0) ||
        !(filter->min_drop_m >= 0) || filter->kinds > all) {
        return CB_ERR_ARGUMENT;
    }
    filter->kinds = filter->kinds ? filter->kinds : all;
    self->zones = cb_world_zones(world);
    self->best_cost = INFINITY;
    return cb_markup_require(self->zones, NULL);
}

static cb_status take_cone(search *self, const cb_mark_cone *given)
{
    cb_mark_cone cone;
    CB_TRY(cb_def_read(&cone, sizeof cone, given, "cb_mark_cone", NULL));
    const double length = cb_length(cone.direction), radius_m = self->filter.radius_m;
    if (!(length > 0 && isfinite(length) && radius_m > 0 && radius_m <= CB_FARTHEST_M &&
          cone.half_angle_degrees >= 0 && cone.half_angle_degrees <= 180 &&
          cone.ideal_distance_m >= 0 && cone.ideal_distance_m <= CB_FARTHEST_M)) {
        return CB_ERR_ARGUMENT;
    }
    double sine, cosine;
    cb_sin_cos_degrees((cone.half_angle_degrees > 0 ? cone.half_angle_degrees : 30) / 2, &sine,
                       &cosine);
    self->aims = true;
    self->axis = cb_scale(cone.direction, 1 / length);
    self->widest_chord = CB_MAX(2 * sine, 1e-7);
    self->ideal_m = cone.ideal_distance_m;
    return CB_OK;
}

cb_status cb_markup_find(const cb_world *world, const cb_mark_filter *filter, cb_mark *marks,
                         size_t capacity, size_t *count)
{
    search self = {.lists = true, .marks = marks, .capacity = marks ? capacity : 0};
    *count = 0;
    CB_TRY(begin(&self, world, filter));
    const cb_status status = run(&self);
    *count = self.count;
    return self.count > self.capacity ? CB_ERR_NO_ROOM : status;
}

cb_status cb_markup_find_nearest(const cb_world *world, const cb_mark_filter *filter, cb_mark *mark,
                                 bool *found)
{
    search self = {.marks = mark, .capacity = 1};
    *found = false;
    CB_TRY(begin(&self, world, filter));
    const cb_status status = run(&self);
    *found = self.count > 0;
    return status;
}

cb_status cb_markup_find_best(const cb_world *world, const cb_mark_filter *filter,
                              const cb_mark_cone *cone, cb_mark *mark, bool *found)
{
    search self = {.marks = mark, .capacity = 1};
    *found = false;
    CB_TRY(begin(&self, world, filter));
    CB_TRY(take_cone(&self, cone));
    const cb_status status = run(&self);
    *found = self.count > 0;
    return status;
}

const char *cb_mark_kind_name(cb_mark_kind kind)
{
    static const char *const names[CB_MARK_KINDS] = {"ledge", "perch", "swing", "wall"};
    return (unsigned)kind < CB_MARK_KINDS ? names[kind] : NULL;
}
