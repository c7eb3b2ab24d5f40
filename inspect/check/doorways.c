// Gaps that an agent fits by the exact triangles, and that the navmesh's cells have closed.
#include "builders/scene/intern.h"
#include "citybake/nav.h"
#include "inspect/check/crossings.h"
#include "inspect/check/passage.h"
#include "inspect/check/wording.h"
#include "runtime/collision/format.h"
#include "runtime/world.h"

enum { SEARCH_NODES = 8192 }; // A search that needs more is after no short way.
enum { LARGEST_PROP_M = 10 }; // From corner to corner.

typedef struct doorway {
    cb_passage passage;
    cb_check_crossing crossing;
} doorway;

typedef struct finder {
    cb_world *world;
    cb_nav_query *query; // For the survey's agent.
    cb_passage_gauge gauge;
    cb_crossings crossings;
    size_t tried;

    // A tile that looks the same in a later setting is not measured again.
    cb_intern looks;
    CB_ARRAY(size_t) ends; // By look: where its doorways end.
    CB_ARRAY(doorway) doorways;
} finder;

// All that a short way round, or a sweep, could touch.
static cb_status load_around(const finder *self, const cb_shore_tile *tile, cb_error *error)
{
    const cb_check_limits *limits = &self->gauge.origins->limits;
    const double margin_m = CB_MAX(limits->doorway_detour_m,
                                   limits->doorway_depth_m + 4 * cb_passage_widest(&self->gauge));
    const cb_box around = cb_box_around(tile->reached, margin_m, INFINITY);
    const cb_table *table = &cb_world_store(self->world)->table;
    for (uint32_t i = 0; i < table->zone_count; i++) {
        if (cb_zone_is_wanted(&table->zones[i], CB_ZONE_GAMEPLAY, &around)) {
            CB_TRY(cb_world_load_zone(self->world, i, error));
        }
    }
    return cb_world_update(self->world, error);
}

// Tiles come row by row, so this keeps a few rows in memory.
static cb_status unload_before(const finder *self, double z_m, cb_error *error)
{
    const cb_table *table = &cb_world_store(self->world)->table;
    for (uint32_t i = 0; i < table->zone_count; i++) {
        if (table->zones[i].role == CB_ZONE_KIND_GAMEPLAY && table->zones[i].bounds.max.z < z_m) {
            cb_world_unload_zone(self->world, i, NULL);
        }
    }
    return cb_world_update(self->world, error);
}

static cb_status note_unseen_blocker(void *user, const cb_origin *object, cb_error *error)
{
    (void)error;
    *(bool *)user |= (object->affects & CB_AFFECTS_NAV) &&
                     (object->is_water_volume || !(object->affects & CB_AFFECTS_COLLISION));
    return CB_OK;
}

// Water and invisible walls stop the navmesh on purpose, and no cast meets them.
static cb_status is_barred(const cb_ground_survey *survey, const cb_passage *passage, bool *barred,
                           cb_error *error)
{
    const cb_vec3 one = cb_add(passage->middle, passage->half_way);
    const cb_vec3 other = cb_sub(passage->middle, passage->half_way);
    cb_box space =
        cb_box_around(cb_box_include((cb_box){one, one}, other), survey->agent->radius_m, 0);
    space.max.y += survey->agent->height_m;
    return cb_origins_visit(survey->origins, &space, survey->checker->store->state_values,
                            note_unseen_blocker, barred, error);
}

// Nobody expects to squeeze between parked cars, as long as there is another way.
static cb_status is_beside_prop(const cb_ground_survey *survey, const cb_passage *passage,
                                bool *is_beside, cb_error *error)
{
    cb_culprit jamb = {0};
    cb_status status = CB_OK;
    for (int i = 0; status == CB_OK && i < 2; i++) {
        status = cb_origins_blame(survey->origins, passage->jambs[i], 0.01, CB_AFFECTS_NAV,
                                  survey->checker->store->state_values, &jamb, error);
        *is_beside |= (jamb.lod == CB_LOD_HIBERNATE || jamb.lod == CB_LOD_DETAIL) &&
                      cb_distance(jamb.bounds.min, jamb.bounds.max) < LARGEST_PROP_M;
    }
    cb_culprit_free(&jamb);
    return status;
}

static bool has_short_way(const finder *self, const cb_check_crossing *crossing)
{
    cb_vec3 points[256];
    cb_nav_path path = {
        .struct_size = sizeof path, .capacity = CB_COUNT_OF(points), .points = points};
    return !crossing->is_only_way &&
           cb_nav_find_path(self->query, crossing->from, crossing->to, &path) == CB_OK &&
           path.length_m <= self->gauge.origins->limits.doorway_detour_m;
}

static bool is_known(const finder *self, cb_vec3 at)
{
    const size_t first = self->ends.count > 0 ? self->ends.items[self->ends.count - 1] : 0;
    for (size_t i = first; i < self->doorways.count; i++) {
        const cb_passage *known = &self->doorways.items[i].passage;
        if (cb_distance(known->middle, at) < known->width_m) {
            return true;
        }
    }
    return false;
}

static cb_status try_crossing(finder *self, const cb_ground_survey *survey,
                              const cb_check_crossing *crossing, cb_error *error)
{
    doorway found = {.crossing = *crossing};
    if (has_short_way(self, crossing) ||
        cb_passage_find(&self->gauge, crossing->from, crossing->to, &found.passage) != CB_OK ||
        is_known(self, found.passage.middle)) {
        return CB_OK;
    }
    bool is_harmless = false;
    if (!crossing->is_only_way) {
        CB_TRY(is_beside_prop(survey, &found.passage, &is_harmless, error));
    }
    if (!is_harmless) {
        CB_TRY(is_barred(survey, &found.passage, &is_harmless, error));
    }
    return is_harmless || CB_PUSH(self->doorways, found) ? CB_OK : CB_FAIL_MEMORY(error);
}

static void describe(const finder *self, const doorway *found, cb_writer *text)
{
    const cb_nav_settings *settings = self->gauge.settings;
    const double cell_m = cb_passage_cell_size(&self->gauge, &found->passage);
    cb_writer_format(
        text, "A gap of %.2f m fits \"%s\" (radius %g m), but cells of %.3g m close it, and ",
        found->passage.width_m, self->gauge.agent->name, self->gauge.agent->radius_m,
        settings->tile_size_m / settings->tile_cells);
    if (found->crossing.is_only_way) {
        cb_writer_format(text, "no other way leads behind it.");
    } else {
        cb_writer_format(text, "the way round is over %g m.",
                         self->gauge.origins->limits.doorway_detour_m);
    }
    cb_writer_format(text, " Widen it to %.3g m, or set cell_size to %g",
                     cb_passage_sure_width(self->gauge.agent->radius_m,
                                           settings->tile_size_m / settings->tile_cells,
                                           cb_passage_is_along_grid(&found->passage)),
                     cell_m);
    if (settings->tile_size_m / cell_m > CB_MAX_TILE_CELLS) {
        cb_writer_format(text, " and tile_size to %g",
                         exp2(floor(log2(CB_MAX_TILE_CELLS * cell_m))));
    }
    cb_writer_format(text, ".");
}

static cb_status report(const finder *self, const cb_ground_survey *survey, const doorway *found,
                        cb_error *error)
{
    cb_writer subject = {0}, message = {0};
    cb_culprit jamb = {0};
    cb_writer_format(&subject, "Doorway closed to agent \"%s\"", survey->agent->name);
    describe(self, found, &message);
    cb_status status =
        subject.failed || message.failed
            ? CB_FAIL_MEMORY(error)
            : cb_origins_blame(survey->origins, found->passage.jambs[0], 0.01, CB_AFFECTS_NAV,
                               survey->checker->store->state_values, &jamb, error);
    if (status == CB_OK) {
        const cb_sighting sighting = {.subject = (const char *)subject.data,
                                      .message = (const char *)message.data,
                                      .severity = found->crossing.is_only_way ? CB_SEVERITY_ERROR
                                                                              : CB_SEVERITY_WARNING,
                                      .has_place = true,
                                      .is_known_by_place = true,
                                      .at = found->passage.middle,
                                      .asset = jamb.asset,
                                      .source = jamb.source};
        status = cb_ground_survey_report(survey, sighting, found->crossing.from, found->crossing.to,
                                         error);
    }
    cb_culprit_free(&jamb);
    cb_writer_free(&subject);
    cb_writer_free(&message);
    return status;
}

// Its crossings, and the variants of the zones that could decide them. CB_NO_INDEX if memory ran
// out.
static uint32_t look_of(finder *self, const cb_ground_survey *survey, const cb_shore_tile *tile)
{
    const cb_store *store = survey->checker->store;
    const cb_box around =
        cb_box_around(tile->reached, self->gauge.origins->limits.doorway_detour_m, INFINITY);
    cb_writer facts = {0};
    cb_writer_u32(&facts, survey->source->agent);
    for (size_t i = 0; i < self->crossings.count; i++) {
        cb_writer_vec3(&facts, self->crossings.items[i].from);
        cb_writer_u8(&facts, self->crossings.items[i].is_only_way);
    }
    for (uint32_t i = 0; i < store->table.zone_count; i++) {
        const cb_zone_entry *zone = &store->table.zones[i];
        const bool counts =
            zone->role == CB_ZONE_KIND_GAMEPLAY && cb_boxes_meet(zone->bounds, around);
        for (uint32_t k = 0; counts && k < zone->variant_count; k++) {
            cb_writer_u8(&facts,
                         cb_when_holds(&store->table.states, zone->whens[k], store->state_values));
        }
    }
    const cb_digest digest = cb_hash128(facts.data, facts.size);
    const uint32_t look =
        facts.failed ? CB_NO_INDEX : cb_intern_add(&self->looks, &digest, sizeof digest);
    cb_writer_free(&facts);
    return look;
}

static cb_status measure_tile(finder *self, const cb_ground_survey *survey,
                              const cb_shore_tile *tile, cb_error *error)
{
    CB_TRY(unload_before(self, (tile->z - 1) * survey->shores->tile_size_m, error));
    CB_TRY(load_around(self, tile, error));
    self->tried += self->crossings.count;
    for (size_t i = 0; i < self->crossings.count; i++) {
        CB_TRY(try_crossing(self, survey, &self->crossings.items[i], error));
    }
    return CB_PUSH(self->ends, self->doorways.count) ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status look_at_tile(finder *self, const cb_ground_survey *survey,
                              const cb_shore_tile *tile, cb_error *error)
{
    if (!cb_crossings_find(survey, tile, &self->crossings)) {
        return CB_FAIL_MEMORY(error);
    }
    if (self->crossings.count == 0) {
        return CB_OK;
    }
    const uint32_t look = look_of(self, survey, tile);
    if (look == CB_NO_INDEX) {
        return CB_FAIL_MEMORY(error);
    }
    if (look == self->ends.count) {
        CB_TRY(measure_tile(self, survey, tile, error));
    }
    for (size_t i = look > 0 ? self->ends.items[look - 1] : 0; i < self->ends.items[look]; i++) {
        CB_TRY(report(self, survey, &self->doorways.items[i], error));
    }
    return CB_OK;
}

static cb_status look_at_ground(void *user, const cb_ground_survey *survey, cb_error *error)
{
    finder *self = user;
    self->gauge = (cb_passage_gauge){self->world, &survey->source->settings, survey->agent,
                                     &survey->origins->head};
    CB_TRY(unload_before(self, INFINITY, error));
    CB_TRY(cb_world_want_states(self->world, survey->checker->store->state_values, error));
    CB_TRY(cb_world_update(self->world, error));
    const cb_nav_query_def def = {
        .struct_size = sizeof def, .max_nodes = SEARCH_NODES, .agent = survey->agent->name};
    CB_TRY(cb_nav_query_create(self->world, &def, &self->query, error));
    cb_status status = CB_OK;
    for (size_t i = 0; status == CB_OK && i < survey->shores->tiles.count; i++) {
        status = look_at_tile(self, survey, &survey->shores->tiles.items[i], error);
    }
    cb_nav_query_destroy(self->query);
    return status;
}

static bool has_collision(const cb_store *store)
{
    cb_bundle_cursor cursor = cb_bundle_begin(&store->bundle);
    for (cb_stored_chunk stored; cb_bundle_next(&cursor, &stored);) {
        if (stored.type == CB_CHUNK_COLLISION_INDEX) {
            return true;
        }
    }
    return false;
}

static cb_status search(finder *self, cb_checker *checker, const cb_origins *origins,
                        cb_writer *covered, cb_error *error)
{
    if (!has_collision(checker->store) || !origins->is_present) {
        cb_writer_format(covered, "nothing: the world has no %s",
                         origins->is_present ? "collision to measure them on" : "file of origins");
        return CB_OK;
    }
    const cb_world_def def = {.struct_size = sizeof def, .path = checker->store->path};
    size_t count = 0;
    CB_TRY(cb_world_open(&def, &self->world, error));
    CB_TRY(cb_ground_survey_run(checker, origins, 0, look_at_ground, self, &count, error));
    cb_write_count(covered, self->tried, "place", "places");
    cb_writer_format(covered, " where the ground stops and soon goes on, in ");
    cb_write_count(covered, count, "navmesh", "navmeshes");
    return CB_OK;
}

static cb_status run(cb_checker *checker, cb_writer *covered, cb_error *error)
{
    cb_origins origins;
    finder self = {0};
    cb_status status = cb_origins_open(checker->store, &origins, error);
    if (status == CB_OK) {
        status = search(&self, checker, &origins, covered, error);
    }
    cb_world_close(self.world);
    cb_intern_free(&self.looks);
    free(self.crossings.items);
    free(self.ends.items);
    free(self.doorways.items);
    cb_origins_close(&origins);
    return status;
}

const cb_check cb_doorway_check = {"doorway",
                                   "A gap that an agent fits, and that the cell size closed", run};
