#include "builders/spawns/stand.h"

#include "builders/scene/intern.h"
#include "runtime/points.h"

// A site may hover this far over its ground.
#define MAX_DROP_M 2.0

// The ground under a slot may leave the site's level by this much for each metre between them.
#define MAX_GRADE 0.3

typedef struct stage {
    cb_surveyor *surveyor;
    const cb_layout_order *layout; // May be NULL.
    cb_transform frame;            // With its origin on the ground, if there is any.
    double reach_m;                // Of its slots.
} stage;

// A point of the grid on which a way is searched for.
typedef struct node {
    int32_t x, z, storey;
} node;

static stage stage_of(cb_surveyor *surveyor, const cb_site_pose *pose)
{
    double sine, cosine;
    cb_sin_cos_degrees(pose->yaw_degrees, &sine, &cosine);
    stage made = {
        surveyor, pose->layout, {{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}, pose->at}, 0};
    cb_footing_settle(&surveyor->footing, &made.frame.origin, MAX_DROP_M, surveyor->footing.step_m);
    return made;
}

static bool put_down(const stage *self, cb_vec3 local, cb_vec3 *point)
{
    cb_footing *footing = &self->surveyor->footing;
    *point = cb_transform_point(&self->frame, local);
    const double slack_m =
        footing->step_m + MAX_GRADE * cb_level_distance(*point, self->frame.origin);
    return cb_footing_settle(footing, point, slack_m, slack_m);
}

// A cut-out keeps the agent's radius from it, as it will in the game. A person may stand right by a
// prop, or on one that is no higher than a step.
static const cb_upright_box *block_at(const stage *self, cb_vec3 point)
{
    const cb_footing *footing = &self->surveyor->footing;
    const cb_vec3 offset = cb_sub(point, self->frame.origin);
    const cb_vec3 local = {cb_dot(offset, self->frame.x), offset.y, cb_dot(offset, self->frame.z)};
    for (size_t i = 0; self->layout && i < self->layout->blocks.count; i++) {
        const cb_upright_box *block = &self->layout->blocks.items[i];
        const cb_vec3 gap = cb_sub(local, block->centre), axis = block->axis;
        const double margin_m = block->is_cutout ? footing->radius_m : 0;
        const double sole_m = block->is_cutout ? -footing->step_m : footing->step_m;
        if (fabs(cb_dot(gap, axis)) < block->half.x + margin_m &&
            fabs(gap.z * axis.x - gap.x * axis.z) < block->half.z + margin_m &&
            gap.y + sole_m < block->half.y && gap.y + footing->height_m > -block->half.y) {
            return block;
        }
    }
    return NULL;
}

// No wall is thinner than a cell in the navmesh, so steps of a cell cross none.
static bool step_to(const stage *self, cb_vec3 *point)
{
    cb_footing *footing = &self->surveyor->footing;
    return cb_footing_settle(footing, point, footing->step_m, footing->step_m) &&
           !block_at(self, *point);
}

// Leaves `at` under or over `to`, on the floor that the walk ends on.
static bool walk(const stage *self, cb_vec3 *at, cb_vec3 to)
{
    const cb_vec3 from = *at;
    const int steps = (int)ceil(cb_level_distance(from, to) / self->surveyor->footing.cell_m);
    for (int i = 1; i <= steps; i++) {
        const double y = at->y;
        *at = cb_lerp(from, to, (double)i / steps);
        at->y = y;
        if (!step_to(self, at)) {
            return false;
        }
    }
    return true;
}

static bool walks_straight(const stage *self, cb_vec3 from, cb_vec3 to)
{
    return walk(self, &from, to) && fabs(from.y - to.y) <= self->surveyor->footing.step_m;
}

typedef struct search {
    const stage *stage;
    cb_vec3 from, to;
    cb_intern seen;
    CB_ARRAY(cb_vec3) open;
} search;

static void visit(search *self, cb_vec3 point)
{
    cb_surveyor *surveyor = self->stage->surveyor;
    const cb_footing *footing = &surveyor->footing;
    if (cb_level_distance(point, self->stage->frame.origin) >
            self->stage->reach_m + CB_SITE_DETOUR_M ||
        !step_to(self->stage, &point)) {
        return;
    }
    const cb_vec3 offset = cb_sub(point, self->from);
    const node key = {(int32_t)round(offset.x / footing->cell_m),
                      (int32_t)round(offset.z / footing->cell_m),
                      (int32_t)round(offset.y / footing->height_m)};
    const uint32_t count = cb_intern_count(&self->seen),
                   index = cb_intern_add(&self->seen, &key, sizeof key);
    surveyor->is_out_of_memory |=
        index == CB_NO_INDEX || (index == count && !CB_PUSH(self->open, point));
}

// Depth first and toward the goal, since any way will do.
static bool finds_way(const stage *within, cb_vec3 from, cb_vec3 to)
{
    const double cell_m = within->surveyor->footing.cell_m;
    search self = {.stage = within, .from = from, .to = to};
    bool found = false;
    visit(&self, from);
    while (!found && self.open.count > 0 && !within->surveyor->is_out_of_memory) {
        const cb_vec3 at = self.open.items[--self.open.count], gap = cb_sub(to, at);
        const cb_vec3 x = {copysign(cell_m, gap.x), 0, 0}, z = {0, 0, copysign(cell_m, gap.z)};
        const cb_vec3 best = fabs(gap.x) > fabs(gap.z) ? x : z,
                      next = fabs(gap.x) > fabs(gap.z) ? z : x;
        found = cb_level_distance(at, to) < 2 * cell_m && walks_straight(within, at, to);
        visit(&self, cb_sub(at, best));
        visit(&self, cb_sub(at, next));
        visit(&self, cb_add(at, next));
        visit(&self, cb_add(at, best));
    }
    cb_intern_free(&self.seen);
    free(self.open.items);
    return found;
}

// To any of the slots before it, which are all joined by now.
static bool is_joined(const stage *self, const cb_vec3 *slots, size_t index)
{
    size_t nearest = 0;
    for (size_t i = 0; i < index; i++) {
        if (walks_straight(self, slots[i], slots[index])) {
            return true;
        }
        if (cb_distance(slots[i], slots[index]) < cb_distance(slots[nearest], slots[index])) {
            nearest = i;
        }
    }
    return index == 0 || finds_way(self, slots[index], slots[nearest]);
}

static cb_site_cause stand_slot(const stage *self, cb_vec3 local, cb_vec3 *point)
{
    cb_surveyor *surveyor = self->surveyor;
    if (!put_down(self, local, point)) {
        return CB_CAUSE_NO_GROUND;
    }
    const cb_upright_box *block = block_at(self, *point);
    if (block) {
        return block->is_cutout ? CB_CAUSE_IN_CUTOUT : CB_CAUSE_IN_PROP;
    }
    const cb_vec3 waist = {point->x, point->y + surveyor->footing.height_m / 2, point->z};
    return cb_strata_enclose(&surveyor->solids, waist) ? CB_CAUSE_IN_SOLID : CB_CAUSE_NONE;
}

void cb_stand_slots(cb_surveyor *surveyor, const cb_site_pose *pose, cb_site_stand *stand)
{
    stage self = stage_of(surveyor, pose);
    const size_t count = pose->layout->slots.count;
    cb_vec3 origin;
    stand->slot = 0;
    stand->cause = count > 0 || put_down(&self, (cb_vec3){0, 0, 0}, &origin) ? CB_CAUSE_NONE
                                                                             : CB_CAUSE_NO_GROUND;
    for (size_t i = 0; i < count && !stand->cause; i++) {
        stand->slot = (uint8_t)i;
        stand->cause = stand_slot(&self, pose->layout->slots.items[i], &stand->slots[i]);
        self.reach_m = CB_MAX(self.reach_m, cb_level_distance(stand->slots[i], pose->at));
    }
    for (size_t i = 0; i < count && !stand->cause; i++) {
        stand->slot = (uint8_t)i;
        stand->cause = is_joined(&self, stand->slots, i) ? CB_CAUSE_NONE : CB_CAUSE_CUT_OFF;
    }
}

// The navmesh keeps the agent's radius from walls, so the outline is drawn in by as much.
static bool rests(const stage *open, const cb_upright_box *block, double slack_m)
{
    const double radius_m = open->surveyor->footing.radius_m + slack_m;
    const cb_vec3 x = cb_scale(block->axis, CB_MAX(block->half.x - radius_m, 0));
    const cb_vec3 z =
        cb_scale((cb_vec3){-block->axis.z, 0, block->axis.x}, CB_MAX(block->half.z - radius_m, 0));
    const cb_vec3 base = {block->centre.x, 0, block->centre.z};
    const cb_vec3 corners[] = {cb_add(x, z), cb_sub(x, z), cb_scale(cb_add(x, z), -1),
                               cb_sub(z, x)};
    cb_vec3 centre;
    bool is_clear = put_down(open, base, &centre);
    for (size_t i = 0; is_clear && i < CB_COUNT_OF(corners); i++) {
        cb_vec3 at = centre;
        is_clear =
            walk(open, &at, cb_transform_point(&open->frame, cb_add(base, corners[i]))) &&
            walk(open, &at, cb_transform_point(&open->frame, cb_add(base, corners[(i + 1) % 4])));
    }
    return is_clear;
}

bool cb_stand_props(cb_surveyor *surveyor, const cb_site_pose *pose, double slack_m)
{
    stage open = stage_of(surveyor, pose);
    open.layout = NULL;
    for (size_t i = 0; i < pose->layout->blocks.count; i++) {
        const cb_upright_box *block = &pose->layout->blocks.items[i];
        if (block->centre.y - block->half.y <= surveyor->footing.step_m &&
            !rests(&open, block, slack_m)) {
            return false;
        }
    }
    return true;
}

bool cb_stand_has_room(cb_surveyor *surveyor, cb_vec3 at, uint32_t people)
{
    const stage open = {.surveyor = surveyor};
    const double radius_m = cb_room_radius_m(people);
    const int span = (int)(radius_m / CB_PERSON_SPACING_M);
    uint32_t fitted = 0;
    for (int z = -span; z <= span; z++) {
        for (int x = -span; x <= span && fitted < people; x++) {
            const cb_vec3 offset = cb_scale((cb_vec3){x, 0, z}, CB_PERSON_SPACING_M);
            cb_vec3 walker = at;
            fitted += cb_length(offset) <= radius_m && walk(&open, &walker, cb_add(at, offset));
        }
    }
    return fitted >= people;
}
