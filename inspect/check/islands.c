// Ground that nothing reaches, although it lies beside reached ground and level with it.
#include "inspect/check/ground_survey.h"
#include "inspect/check/wording.h"

// How the two come nearest to each other.
typedef struct approach {
    double gap_m;
    cb_vec3 on_island, on_reached;
    bool is_found;
} approach;

typedef struct finder {
    cb_shore_list near;
    size_t piece_count;
} finder;

static void consider(const cb_check_limits *limits, cb_vec3 on_island, cb_vec3 on_reached,
                     approach *best)
{
    // A later place must be clearly nearer, so that rounding does not move a finding about.
    const double margin_m = 1e-3;
    const double gap_m = hypot(on_island.x - on_reached.x, on_island.z - on_reached.z);
    if (gap_m <= limits->island_gap_m &&
        fabs(on_island.y - on_reached.y) <= limits->island_rise_m &&
        (!best->is_found || gap_m < best->gap_m - margin_m)) {
        *best = (approach){gap_m, on_island, on_reached, true};
    }
}

static void compare_edges(const cb_check_limits *limits, const cb_shore *island,
                          const cb_shore *reached, approach *best)
{
    static const double shares[] = {0.5, 0, 1};
    for (size_t i = 0; i < CB_COUNT_OF(shares); i++) {
        const cb_vec3 ours = cb_lerp(island->from, island->to, shares[i]);
        const cb_vec3 theirs = cb_lerp(reached->from, reached->to, shares[i]);
        consider(limits, ours, cb_shore_nearest(reached, ours), best);
        consider(limits, cb_shore_nearest(island, theirs), theirs, best);
    }
}

static bool find_approaches(finder *self, const cb_ground_survey *survey, approach *by_piece)
{
    const cb_check_limits *limits = &survey->origins->head.limits;
    const cb_shores *shores = survey->shores;
    for (size_t i = 0; i < shores->edges.count; i++) {
        const cb_shore *shore = &shores->edges.items[i];
        if (shore->piece == shores->reached ||
            shores->areas_m2[shore->piece] < limits->island_area_m2) {
            continue;
        }
        const cb_box around =
            cb_box_around(cb_shore_bounds(shore), limits->island_gap_m, limits->island_rise_m);
        if (!cb_shores_near(shores, around, &self->near)) {
            return false;
        }
        for (size_t k = 0; k < self->near.count; k++) {
            if (self->near.items[k]->piece == shores->reached) {
                compare_edges(limits, shore, self->near.items[k], &by_piece[shore->piece]);
            }
        }
    }
    return true;
}

// The top of a prop, or the roof of a building that is an object of its own.
static bool is_a_top(const cb_culprit *under, cb_vec3 at, double agent_height_m)
{
    if (!under->asset || under->lod == CB_LOD_BASE) {
        return false;
    }
    const double over_foot_m = at.y - under->bounds.min.y;
    if (under->lod != CB_LOD_IMPOSTOR) {
        return over_foot_m > under->bounds.max.y - at.y;
    }
    return over_foot_m > agent_height_m && under->bounds.max.y - at.y < agent_height_m;
}

static cb_status report(const cb_ground_survey *survey, const approach *found, double area_m2,
                        const cb_culprit *between, cb_error *error)
{
    char *subject = cb_format("Ground that agent \"%s\" cannot reach", survey->agent->name);
    char *message = cb_format("%.0f square metres of ground lie %.2g m from where \"%s\" can walk, "
                              "but no way leads there.",
                              area_m2, found->gap_m, survey->agent->name);
    const cb_sighting sighting = {.subject = subject,
                                  .message = message,
                                  .severity = CB_SEVERITY_WARNING,
                                  .has_place = true,
                                  .is_known_by_place = true,
                                  .at = found->on_island,
                                  .asset = between->asset,
                                  .source = between->source};
    const cb_status status =
        subject && message
            ? cb_ground_survey_report(survey, sighting, found->on_reached, found->on_island, error)
            : CB_FAIL_MEMORY(error);
    free(subject);
    free(message);
    return status;
}

static cb_status judge(const cb_ground_survey *survey, const approach *found, double area_m2,
                       cb_culprit *culprit, cb_error *error)
{
    const uint8_t *values = survey->checker->store->state_values;
    const double slack_m = CB_NAV_FLOOR_SLACK * survey->source->settings.cell_height_m;
    CB_TRY(cb_origins_blame(survey->origins, found->on_island, slack_m, CB_AFFECTS_NAV, values,
                            culprit, error));
    // Ground that is level with the street to within a step is no top, whatever it is made of.
    const bool is_raised = found->on_island.y - found->on_reached.y > survey->agent->climb_m ||
                           culprit->lod == CB_LOD_IMPOSTOR;
    if (is_raised && is_a_top(culprit, found->on_island, survey->agent->height_m)) {
        return CB_OK;
    }
    // What is just too high to step over, half way across. Without that, the island's own floor.
    cb_vec3 middle = cb_lerp(found->on_island, found->on_reached, 0.5);
    const double climb_m = survey->agent->climb_m;
    middle.y = CB_MIN(found->on_island.y, found->on_reached.y) + climb_m;
    cb_culprit obstacle = {0};
    cb_status status = cb_origins_blame(survey->origins, middle, climb_m / 2, CB_AFFECTS_NAV,
                                        values, &obstacle, error);
    if (status == CB_OK) {
        status = report(survey, found, area_m2, obstacle.asset ? &obstacle : culprit, error);
    }
    cb_culprit_free(&obstacle);
    return status;
}

static cb_status look(void *user, const cb_ground_survey *survey, cb_error *error)
{
    finder *self = user;
    const cb_shores *shores = survey->shores;
    approach *by_piece = cb_allocate(NULL, shores->piece_count, sizeof *by_piece);
    cb_culprit culprit = {0};
    cb_status status =
        by_piece && find_approaches(self, survey, by_piece) ? CB_OK : CB_FAIL_MEMORY(error);
    for (size_t piece = 0; status == CB_OK && piece < shores->piece_count; piece++) {
        if (by_piece[piece].is_found) {
            status = judge(survey, &by_piece[piece], shores->areas_m2[piece], &culprit, error);
        }
    }
    self->piece_count += shores->piece_count;
    cb_culprit_free(&culprit);
    free(by_piece);
    return status;
}

static cb_status run(cb_checker *checker, cb_writer *covered, cb_error *error)
{
    cb_origins origins;
    finder self = {0};
    size_t count = 0;
    cb_status status = cb_origins_open(checker->store, &origins, error);
    if (status == CB_OK) {
        status = cb_ground_survey_run(checker, &origins, origins.head.limits.island_area_m2, look,
                                      &self, &count, error);
    }
    if (count == 0) {
        cb_writer_format(covered, "nothing: the world has no navmesh");
    } else {
        cb_write_count(covered, self.piece_count, "piece of ground", "pieces of ground");
        cb_writer_format(covered, ", in ");
        cb_write_count(covered, count, "navmesh", "navmeshes");
    }
    free(self.near.items);
    cb_origins_close(&origins);
    return status;
}

const cb_check cb_island_check = {"island", "Ground beside the street that nothing reaches", run};
