#include "inspect/draw/color.h"
#include "inspect/draw/render.h"
#include "inspect/report/facts.h"
#include "inspect/report/heat.h"
#include "inspect/report/page.h"
#include "inspect/report/plates.h"
#include "inspect/sources/nav_marks.h"
#include "runtime/life/spawns/tree.h"

#include <string.h>

// Settings with the same ground share a view. Each view costs two passes over the whole navmesh.
enum { MOST_VIEWS = 12, MOST_SERVED_FINDINGS = 500 };

typedef struct view {
    size_t setting; // The first that wanted it.
    cb_digest key;
} view;

typedef struct map {
    cb_facts *facts;
    const cb_report_def *def;
    cb_nav_source source;
    cb_heat_grid grid;
    cb_plates plates;
    view views[MOST_VIEWS];
    size_t view_count;
} map;

static void enter(const map *self, size_t setting)
{
    cb_store *store = self->def->store;
    for (uint32_t i = 0; i < store->table.states.state_count; i++) {
        store->state_values[i] = self->def->results->settings.items[setting].values[i];
    }
}

// Of the variants and links that exist in the store's state.
static cb_digest ground_key(const map *self)
{
    const cb_link_table *links = &self->source.links;
    cb_writer written = {0};
    cb_plates_write_variants(self->def->store, NULL, &written);
    for (uint32_t i = 0; i < links->link_count; i++) {
        const cb_link_site *ends[2];
        cb_writer_u8(&written, cb_nav_link_ends(&self->source, &links->links[i], ends));
    }
    const cb_digest key = cb_hash128(written.data, written.size);
    self->facts->failed |= written.failed;
    cb_writer_free(&written);
    return key;
}

// The setting's view, which is added if need be, or -1 if there is no room for it.
static int view_of(map *self, size_t setting)
{
    enter(self, setting);
    const cb_digest key = ground_key(self);
    size_t i = 0;
    while (i < self->view_count && !cb_digest_equal(self->views[i].key, key)) {
        i++;
    }
    if (i == self->view_count && i < MOST_VIEWS) {
        self->views[self->view_count++] = (view){setting, key};
    }
    return i < MOST_VIEWS ? (int)i : -1;
}

// What is new comes first, where there is not room for everything.
static bool choose_views(map *self, cJSON *to)
{
    const cb_check_results *results = self->def->results;
    bool added = true;
    size_t served = 0;
    view_of(self, 0);
    for (int accepted = 0; accepted < 2; accepted++) {
        for (size_t i = 0; added && i < results->findings.count; i++) {
            const cb_finding *finding = &results->findings.items[i];
            const uint8_t *first = memchr(finding->holds, 1, results->settings.count);
            if (first && finding->has_place && finding->is_accepted == accepted &&
                served++ < MOST_SERVED_FINDINGS) {
                view_of(self, (size_t)(first - finding->holds));
                added = cb_plates_add_close_up(&self->plates, finding->at);
            }
        }
    }
    cJSON *list = cb_facts_array(self->facts, to, "viewOfSetting");
    for (size_t i = 0; i < results->settings.count; i++) {
        cb_facts_number(self->facts, list, NULL, view_of(self, i));
    }
    const cb_diff *diff = self->def->diff;
    for (size_t i = 0; added && diff && i < diff->ground.count; i++) {
        added = cb_plates_add_close_up(&self->plates, diff->ground.items[i].at);
    }
    return added;
}

static cb_status add_islands(const map *self, const cb_network *network, cJSON *to, cb_error *error)
{
    const size_t count = cb_heat_cell_count(&self->grid);
    double *cells = calloc(count, sizeof *cells);
    if (!cells) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_status status = cb_heat_add_islands(&self->grid, &self->source, network, cells, error);
    cJSON *list = cb_facts_array(self->facts, to, NULL);
    for (size_t i = 0; i < count; i++) {
        cb_facts_number(self->facts, list, NULL, round(cells[i]));
    }
    free(cells);
    return status;
}

static cb_status draw_view(map *self, size_t setting, cJSON *islands, cb_error *error)
{
    enter(self, setting);
    cb_network network;
    cb_status status = cb_network_find(&self->source, NULL, &network, error);
    if (status == CB_OK) {
        status = add_islands(self, &network, islands, error);
    }
    if (status == CB_OK) {
        status = cb_plates_paint(&self->plates, &self->source, &network, error);
    }
    cb_network_free(&network);
    return status;
}

// Returns the list for the cells of the sites that are on under one condition.
static cJSON *add_site_group(const map *self, cJSON *groups, uint32_t when)
{
    const cb_setting_list *settings = &self->def->results->settings;
    cJSON *group = cb_facts_object(self->facts, groups, NULL);
    cJSON *is_on = cb_facts_array(self->facts, group, "isOn");
    for (size_t i = 0; i < settings->count; i++) {
        cb_facts_number(
            self->facts, is_on, NULL,
            cb_when_holds(&self->def->store->table.states, when, settings->items[i].values));
    }
    return cb_facts_array(self->facts, group, "cells");
}

static cb_status add_sites(const map *self, cJSON *to, cb_error *error)
{
    const cb_store *store = self->def->store;
    cb_spawn_tree *tree;
    CB_TRY(cb_spawn_tree_open(store, &tree, error));
    cJSON *groups = cb_facts_array(self->facts, to, "sites");
    cJSON **lists = calloc((size_t)store->table.states.when_count + 1, sizeof(cJSON *));
    self->facts->failed |= !lists;
    for (uint32_t i = 0; lists && tree && i < tree->site_count; i++) {
        const cb_spawn_key *site = &tree->keys[i];
        if (!lists[site->when]) {
            lists[site->when] = add_site_group(self, groups, site->when);
        }
        cb_facts_number(self->facts, lists[site->when], NULL,
                        (double)cb_heat_cell_at(&self->grid, site->at));
    }
    free(lists);
    cb_spawn_tree_destroy(&store->allocator, tree);
    return CB_OK;
}

static void add_plate(cb_facts *facts, cJSON *list, const cb_plate *plate)
{
    cJSON *item = cb_facts_object(facts, list, NULL);
    cb_facts_box(facts, item, "box", plate->box);
    if (plate->is_close_up) {
        cb_facts_point(facts, item, "at", plate->at);
    }
    cJSON *shown = cb_facts_array(facts, item, "shown");
    for (size_t i = 0; i < plate->shown.count; i++) {
        cb_facts_number(facts, shown, NULL, plate->shown.items[i]);
    }
    cJSON *looks = cb_facts_array(facts, item, "looks");
    for (size_t i = 0; i < plate->looks.count; i++) {
        cb_writer address = {0};
        if (plate->looks.items[i].jpeg.size > 0) {
            cb_page_data_url(&address, "image/jpeg", cb_writer_bytes(&plate->looks.items[i].jpeg));
        }
        facts->failed |= address.failed;
        cb_facts_text(facts, looks, NULL, address.failed ? NULL : (const char *)address.data);
        cb_writer_free(&address);
    }
}

static void add_layout(const map *self, cJSON *to, cb_box bounds)
{
    const cb_nav_settings *settings = &self->source.settings;
    cb_facts_box(self->facts, to, "box", bounds);
    cb_facts_text(self->facts, to, "agent",
                  settings->agent_count ? settings->agents[self->source.agent].name : NULL);
    cb_facts_point(self->facts, to, "closeUpReach",
                   (cb_vec3){CB_CLOSE_UP_REACH_M, CB_CLOSE_UP_RISE_M, CB_CLOSE_UP_REACH_M});
    cJSON *areas = cb_facts_array(self->facts, to, "areas");
    for (uint32_t i = 0; i < settings->area_count; i++) {
        const cb_color color = cb_area_color(i);
        cJSON *area = cb_facts_object(self->facts, areas, NULL);
        cb_facts_text(self->facts, area, "name", cb_nav_area_name(&self->source, i));
        cb_facts_point(self->facts, area, "color", (cb_vec3){color.red, color.green, color.blue});
    }
    cJSON *grid = cb_facts_object(self->facts, to, "grid");
    cb_facts_number(self->facts, grid, "left", self->grid.left_m);
    cb_facts_number(self->facts, grid, "top", self->grid.top_m);
    cb_facts_number(self->facts, grid, "cell", self->grid.cell_m);
    cb_facts_number(self->facts, grid, "width", self->grid.width);
}

static cb_status add_map(map *self, cb_error *error)
{
    const cb_store *store = self->def->store;
    const cb_box bounds = cb_drawn_bounds(&store->table);
    CB_TRY(cb_nav_source_open(store, self->def->agent, &self->source, error));
    self->grid = cb_heat_grid_over(bounds);
    cJSON *to = cb_facts_object(self->facts, self->facts->root, "map");
    if (!cb_plates_cover(&self->plates, &store->table, bounds) || !choose_views(self, to)) {
        return CB_FAIL_MEMORY(error);
    }
    add_layout(self, to, bounds);
    CB_TRY(add_sites(self, to, error));
    cJSON *islands = cb_facts_array(self->facts, to, "islands");
    for (size_t i = 0; i < self->view_count; i++) {
        CB_TRY(draw_view(self, self->views[i].setting, islands, error));
    }
    cJSON *plates = cb_facts_array(self->facts, to, "plates");
    for (size_t i = 0; i < self->plates.count; i++) {
        add_plate(self->facts, plates, &self->plates.items[i]);
    }
    return CB_OK;
}

cb_status cb_facts_add_map(cb_facts *facts, const cb_report_def *def, cb_error *error)
{
    map self = {.facts = facts, .def = def};
    const cb_status status = add_map(&self, error);
    cb_plates_free(&self.plates);
    cb_nav_source_close(&self.source);
    return status;
}
