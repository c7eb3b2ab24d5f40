#include "builders/spawns/scatter.h"

#include "base/random.h"

enum {
    MAX_POINTS_ACROSS = 64,
    POINT_BITS = 12,
    STRIDE = 618031 // Any prime over the number of points visits them all.
};

// A rank's highest bit: it fits only in a later state than the first in which it is asked for.
#define LATE ((uint64_t)1 << 63)

typedef struct cell {
    cb_surveyor *surveyor;
    const cb_order *rule;
    int32_t x, z;
    uint64_t seed;
    uint32_t across; // Points each way.
    cb_box area;     // Where the tile and the rule overlap.
} cell;

static cb_vec3 point_of(const cell *self, uint32_t turn, uint64_t *random)
{
    const uint32_t across = self->across, count = across * across;
    const uint32_t index = (uint32_t)((self->seed % count + (uint64_t)turn * STRIDE) % count);
    const uint32_t column = index % across, row = index / across;
    const double size_m = self->rule->spacing_m / CB_CELLS_TO_SPACING;
    *random = cb_scramble(self->seed + index);
    const double x = (column + cb_random_between(random, 0, 1)) / across;
    const double z = (row + cb_random_between(random, 0, 1)) / across;
    return (cb_vec3){(self->x + x) * size_m, self->area.min.y, (self->z + z) * size_m};
}

// Along the nearest wall, so that what is long fits an alley.
static double first_yaw(cb_surveyor *surveyor, cb_vec3 at, uint64_t random)
{
    const cb_nearest_rim rim = cb_footing_rim(&surveyor->footing, at, CB_SITE_ALIGN_M);
    const double turn = rim.distance_m < INFINITY
                            ? round(atan2(rim.along.x, rim.along.z) * 180 / CB_PI)
                            : cb_random_below(&random, 90);
    return turn + 90 * cb_random_below(&random, 4);
}

// The same edge is simplified a little differently in each variant of a tile, so a slot right at it
// would be off in states that change nothing nearby.
static bool keeps_off_rims(cb_footing *footing, const cb_site_stand *stand, size_t slot_count)
{
    for (size_t i = 0; i < slot_count; i++) {
        if (cb_footing_rim(footing, stand->slots[i], footing->wobble_m).distance_m <
            footing->wobble_m) {
            return false;
        }
    }
    return true;
}

static bool turn_to_fit(cb_surveyor *surveyor, cb_site_pose *pose, uint64_t random)
{
    const double first = first_yaw(surveyor, pose->at, random);
    for (int quarter = 0; quarter < 4; quarter++) {
        cb_site_stand stand;
        pose->yaw_degrees = fmod(first + 90 * quarter + 540, 360) - 180;
        if (cb_stand_props(surveyor, pose, 0)) {
            cb_stand_slots(surveyor, pose, &stand);
            if (stand.cause == CB_CAUSE_NONE &&
                keeps_off_rims(&surveyor->footing, &stand, pose->layout->slots.count)) {
                return true;
            }
        }
    }
    return false;
}

// Tries each floor over a point, from the lowest. Without a layout it tries what the rule asks.
static bool fit_column(const cell *self, cb_vec3 ground, uint64_t random, cb_site_pose *pose)
{
    cb_surveyor *surveyor = self->surveyor;
    const cb_order *rule = self->rule;
    const double step_m = surveyor->footing.step_m;
    while (cb_footing_rise(&surveyor->footing, &ground) && ground.y <= self->area.max.y) {
        // The navmesh lies a little over the ground, and props belong on the ground itself.
        const cb_stratum_hit floor = cb_strata_floor(&surveyor->floors, ground, step_m);
        pose->at = (cb_vec3){ground.x, floor.face ? floor.y : ground.y, ground.z};
        if (pose->at.y >= rule->heights_m[0] && pose->at.y <= rule->heights_m[1] &&
            cb_judge_labels(surveyor, rule, pose->layout, pose->at) &&
            cb_judge_ground(surveyor, rule, ground, 0) == CB_CAUSE_NONE &&
            (!pose->layout || turn_to_fit(surveyor, pose, random))) {
            return true;
        }
        ground.y += step_m;
    }
    return false;
}

static bool is_over(cb_box area, cb_vec3 at)
{
    return at.x >= area.min.x && at.x < area.max.x && at.z >= area.min.z && at.z < area.max.z;
}

static bool has_name(const cb_name_hashes *names, const cb_name_hashes *wanted)
{
    for (size_t i = 0; i < names->count * wanted->count; i++) {
        if (names->items[i % names->count] == wanted->items[i / names->count]) {
            return true;
        }
    }
    return false;
}

// By the volumes' bounds, which spares most of a city a look at its navmesh.
static bool may_be_labelled(const cell *self, const cb_name_hashes *wanted, cb_vec3 at)
{
    const cb_orders *orders = &self->surveyor->orders;
    for (size_t i = 0; wanted->count > 0 && orders->list.items[i].kind == CB_ORDER_VOLUME; i++) {
        const cb_order *volume = &orders->list.items[i];
        if (is_over(volume->extent.bounds, at) && has_name(&volume->labels, wanted)) {
            return true;
        }
    }
    return wanted->count == 0;
}

static bool fit_case(const cell *self, cb_site_pose *pose, uint32_t *turn)
{
    const cb_needs *needs = &self->rule->needs;
    for (*turn = 0; *turn < self->across * self->across; ++*turn) {
        uint64_t random;
        const cb_vec3 at = point_of(self, *turn, &random);
        if (is_over(self->area, at) && may_be_labelled(self, &needs->tags, at) &&
            may_be_labelled(self, &needs->districts, at) && fit_column(self, at, random, pose)) {
            return true;
        }
    }
    return false;
}

// In the first case in which anything fits. Two tiles that share the cell rank their offers in the
// order in which one tile would have tried them.
static bool fit(const cell *self, cb_site_pose *pose, uint64_t *rank)
{
    cb_cases *cases = &self->surveyor->cases;
    const cb_state_tests *when = &self->rule->when,
                         *own = pose->layout ? &pose->layout->when : when;
    uint64_t lateness = 0;
    cb_cases_begin(cases);
    do {
        uint32_t turn;
        if (cb_cases_when(cases, when->items, when->count) &&
            cb_cases_when(cases, own->items, own->count)) {
            if (fit_case(self, pose, &turn)) {
                *rank = lateness | cb_scramble(self->seed) >> (POINT_BITS + 1) << POINT_BITS | turn;
                return true;
            }
            lateness = LATE;
        }
    } while (cb_cases_next(cases));
    return false;
}

// Each cell has its own order of the assets, which adding one does not otherwise change. Returns
// their count after the last.
static uint32_t next_layout(const cell *self, uint64_t *below)
{
    uint32_t best = (uint32_t)self->rule->layouts.count;
    uint64_t most = 0;
    for (uint32_t i = 0; i < self->rule->layouts.count; i++) {
        const uint64_t lot = cb_scramble(self->seed ^ self->rule->layouts.items[i].id);
        if (lot < *below && lot >= most) {
            best = i;
            most = lot;
        }
    }
    *below = most;
    return best;
}

static void offer(const cell *self, cb_writer *summary)
{
    const cb_order *rule = self->rule;
    cb_site_pose pose = {0};
    uint64_t rank, below = UINT64_MAX;
    if (!fit(self, &pose, &rank)) {
        return;
    }
    cb_site_finding best = {.rank = UINT64_MAX};
    for (uint32_t i; best.rank >= LATE && (i = next_layout(self, &below)) < rule->layouts.count;) {
        pose.layout = &rule->layouts.items[i];
        if (fit(self, &pose, &rank) && (rank < LATE || best.rank == UINT64_MAX)) {
            best = (cb_site_finding){rule->id, pose.at, pose.yaw_degrees, i,
                                     self->x,  self->z, .rank = rank};
        }
    }
    if (best.rank != UINT64_MAX) {
        cb_judge_site(self->surveyor, rule, &best, summary);
    }
}

static cb_box area_of(const cb_surveyor *surveyor, const cb_order *rule)
{
    const double size_m = surveyor->footing.grid.tile_size_m, step_m = surveyor->footing.step_m;
    const double x = surveyor->unit->tile_x, z = surveyor->unit->tile_z;
    const cb_box own = rule->extent.bounds;
    return (cb_box){{CB_MAX(own.min.x, x * size_m), CB_MAX(own.min.y, rule->heights_m[0]) - step_m,
                     CB_MAX(own.min.z, z * size_m)},
                    {CB_MIN(own.max.x, (x + 1) * size_m),
                     CB_MIN(own.max.y, rule->heights_m[1]) + step_m,
                     CB_MIN(own.max.z, (z + 1) * size_m)}};
}

void cb_scatter_rule(cb_surveyor *surveyor, const cb_order *rule, cb_writer *summary)
{
    const double size_m = rule->spacing_m / CB_CELLS_TO_SPACING;
    const uint64_t seed = cb_scramble(rule->id + rule->seed);
    cell self = {surveyor, rule, .across = (uint32_t)CB_MIN(ceil(size_m), MAX_POINTS_ACROSS),
                 .area = area_of(surveyor, rule)};
    const cb_box area = self.area;
    for (self.z = (int32_t)floor(area.min.z / size_m); self.z * size_m < area.max.z; self.z++) {
        for (self.x = (int32_t)floor(area.min.x / size_m); self.x * size_m < area.max.x; self.x++) {
            self.seed = cb_scramble(seed ^ ((uint64_t)(uint32_t)self.x << 32 | (uint32_t)self.z));
            offer(&self, summary);
        }
    }
}
