// The seams between tiles: where one tile says that its ground goes on, the next must have ground
// that the runtime joins to it.
#include "inspect/check/expected.h"
#include "inspect/check/wording.h"
#include "runtime/ground/plane.h"

typedef struct sweep {
    cb_checker *checker;
    const cb_nav_settings *settings;
    const cb_baked_chart *charts, *end;
    size_t gate_count;
} sweep;

// One side of a variant, and the variant across it, which is NULL where there is no ground.
typedef struct seam {
    const cb_baked_chart *own, *other;
    int side;
} seam;

static const int steps_x[CB_SIDES] = {-1, 1, 0, 0}, steps_z[CB_SIDES] = {0, 0, -1, 1};

// The first chart that is not before the tile.
static const cb_baked_chart *find_tile(const sweep *self, int64_t x, int64_t z)
{
    const cb_baked_chart *low = self->charts, *high = self->end;
    while (low < high) {
        const cb_baked_chart *middle = low + (high - low) / 2;
        if (middle->tile_z < z || (middle->tile_z == z && middle->tile_x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool stands(const sweep *self, const cb_baked_chart *chart, size_t setting)
{
    return cb_when_holds(&self->checker->store->table.states, chart->when,
                         self->checker->settings[setting].values);
}

static const cb_baked_chart *find_other(const sweep *self, const seam *at, size_t setting)
{
    const int64_t x = (int64_t)at->own->tile_x + steps_x[at->side];
    const int64_t z = (int64_t)at->own->tile_z + steps_z[at->side];
    for (const cb_baked_chart *chart = find_tile(self, x, z);
         chart < self->end && chart->tile_x == x && chart->tile_z == z; chart++) {
        if (chart->agent == at->own->agent && stands(self, chart, setting)) {
            return chart;
        }
    }
    return NULL;
}

// The first stretch of a gate, from `*from` on, that is joined to nothing. False if there is none.
static bool find_hole(const sweep *self, const seam *at, const cb_gate *gate, uint32_t *from,
                      uint32_t *to)
{
    const cb_chart *other = at->other ? &at->other->chart : &(cb_chart){0};
    const double tolerance = cb_seam_tolerance(self->settings, at->own->agent);
    *to = gate->to;
    for (uint32_t i = other->first_gates[at->side ^ 1];
         i < other->first_gates[(at->side ^ 1) + 1] && other->gates[i].from < gate->to; i++) {
        const cb_gate *facing = &other->gates[i];
        if (facing->to <= *from ||
            !cb_profiles_meet(cb_gate_profile(&at->own->chart, gate),
                              cb_gate_profile(other, facing),
                              (double)CB_MAX(gate->from, facing->from) / CB_PLANE_STEPS,
                              (double)CB_MIN(gate->to, facing->to) / CB_PLANE_STEPS, tolerance)) {
            continue;
        }
        if (facing->from > *from) {
            *to = facing->from;
            break;
        }
        *from = facing->to;
    }
    return *from < *to;
}

static cb_vec3 point_on(const sweep *self, const seam *at, const cb_gate *gate, double cells)
{
    const double size_m = self->settings->tile_size_m;
    const double along_m = cells * size_m / self->settings->tile_cells;
    const double across_m = at->side & 1 ? size_m : 0;
    const bool runs_along_z = at->side <= CB_SIDE_EAST;
    return (cb_vec3){at->own->tile_x * size_m + (runs_along_z ? across_m : along_m),
                     cb_profile_height(cb_gate_profile(&at->own->chart, gate), cells) *
                         self->settings->cell_height_m,
                     at->own->tile_z * size_m + (runs_along_z ? along_m : across_m)};
}

static cb_status report(const sweep *self, const seam *at, cb_vec3 place, double length_m,
                        size_t setting, cb_error *error)
{
    const cb_expected *expected = self->checker->expected;
    const cb_baked_chart *own = at->own;
    const int dx = steps_x[at->side], dz = steps_z[at->side];
    cb_wording words = {0};
    cb_writer_format(&words.subject, "A seam is open");
    cb_expected_write_agent(expected, own->agent, &words.subject);
    cb_writer_format(&words.message, "A seam is open");
    cb_expected_write_agent(expected, own->agent, &words.message);
    cb_writer_format(&words.message,
                     ": along %.2f m, the ground of tile (%d, %d) should go on into tile (%lld, "
                     "%lld), which has %s.",
                     length_m, own->tile_x, own->tile_z, (long long)own->tile_x + dx,
                     (long long)own->tile_z + dz,
                     at->other ? "none at that height" : "no navmesh, as after a partial build");
    cb_sighting sighting = {.severity = CB_SEVERITY_ERROR, .is_known_by_place = true, .at = place};
    cb_status status = cb_wording_apply(&words, &sighting, error);
    if (status == CB_OK) {
        status = cb_checker_report(self->checker, &sighting, setting, error);
    }
    cb_wording_free(&words);
    return status;
}

static cb_status check_seam(const sweep *self, const seam *at, size_t setting, size_t *holes,
                            cb_error *error)
{
    const cb_chart *chart = &at->own->chart;
    const double step_m = self->settings->tile_size_m / self->settings->tile_cells / CB_PLANE_STEPS;
    for (uint32_t i = chart->first_gates[at->side]; i < chart->first_gates[at->side + 1]; i++) {
        const cb_gate *gate = &chart->gates[i];
        for (uint32_t from = gate->from, to; find_hole(self, at, gate, &from, &to); from = to) {
            const cb_vec3 middle = point_on(self, at, gate, (from + to) / 2.0 / CB_PLANE_STEPS);
            CB_TRY(report(self, at, middle, (to - from) * step_m, setting, error));
            ++*holes;
        }
    }
    return CB_OK;
}

static cb_status check_side(sweep *self, const cb_baked_chart *own, int side, cb_error *error)
{
    seam at = {own, NULL, side};
    bool is_sound = false, was_seen = false;
    for (size_t i = 0; i < self->checker->setting_count; i++) {
        if (!stands(self, own, i)) {
            continue;
        }
        const cb_baked_chart *other = find_other(self, &at, i);
        if (!is_sound || other != at.other) {
            size_t holes = 0;
            at.other = other;
            CB_TRY(check_seam(self, &at, i, &holes, error));
            is_sound = holes == 0;
        }
        was_seen = true;
    }
    self->gate_count +=
        was_seen ? own->chart.first_gates[side + 1] - own->chart.first_gates[side] : 0;
    return CB_OK;
}

static cb_status run(cb_checker *checker, cb_writer *covered, cb_error *error)
{
    const cb_chart_table *table = &checker->expected->charts;
    if (table->chart_count == 0) {
        cb_writer_format(covered, "nothing: the world has no navmesh");
        return CB_OK;
    }
    sweep self = {checker, &checker->expected->nav.settings, table->charts,
                  table->charts + table->chart_count, 0};
    for (const cb_baked_chart *chart = self.charts; chart < self.end; chart++) {
        for (int side = 0; side < CB_SIDES; side++) {
            CB_TRY(check_side(&self, chart, side, error));
        }
    }
    cb_write_count(covered, self.gate_count, "stretch", "stretches");
    cb_writer_format(covered, " of ground along the sides of tiles");
    return CB_OK;
}

const cb_check cb_seam_check = {"seam", "Ground that breaks off at the side of a tile", run};
