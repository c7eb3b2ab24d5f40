#include "builders/walks/walk_builder.h"

#include "base/status.h"
#include "builders/nav/gather.h"
#include "builders/nav/nav_builder.h"
#include "builders/walks/covers.h"

static uint32_t count_layers(const cb_scene *scene)
{
    return scene->life.spawn_volumes.count > 0 && cb_nav_layer_count(scene) > 0;
}

static double margin_m(const cb_scene *scene)
{
    const double size_m = scene->settings.tile_size_m;
    return (CB_FIELD_MARGIN + 1) * size_m / cb_field_steps(size_m);
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)layer;
    return margin_m(scene);
}

static uint64_t surface(const cb_material *material)
{
    return material->paving;
}

static cb_status write_tile(const cb_field *field, const cb_zoning *zoning,
                            const cb_walk_graph *graph, const cb_covers *covers, cb_output *output,
                            cb_error *error)
{
    cb_writer *content = cb_output_add(output, CB_CHUNK_WALK_TILE, CB_WALKS_VERSION);
    if (!content) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_walk_tile tile = {.tile_x = field->tile_x,
                               .tile_z = field->tile_z,
                               .origin = cb_field_origin(field),
                               .node_count = (uint32_t)graph->nodes.count,
                               .edge_count = (uint32_t)graph->edges.count,
                               .border_count = graph->border_count,
                               .nodes = graph->nodes.items,
                               .edges = graph->edges.items,
                               .range_count = covers->range_count,
                               .crowd_count = (uint32_t)covers->crowds.count,
                               .test_count = (uint32_t)zoning->tests.count,
                               .covers = covers->list.items,
                               .crowds = covers->crowds.items,
                               .tests = zoning->tests.items};
    cb_walk_tile_write(&tile, content);
    for (uint32_t i = 0; i < tile.node_count; i++) {
        output->bounds =
            cb_box_include(output->bounds, cb_add(tile.origin, cb_walk_graph_point(graph, i)));
    }
    cb_walk_totals totals = {.tile_count = 1};
    for (uint32_t i = 0; i < tile.edge_count; i++) {
        const cb_walk_edge *edge = &tile.edges[i];
        *(edge->is_crossing ? &totals.crossings_m : &totals.walks_m) +=
            cb_walk_graph_length(graph, edge);
        totals.people += cb_walk_edge_count(&tile, i, CB_WALK_PEOPLE, NULL);
        totals.birds += cb_walk_edge_count(&tile, i, CB_WALK_BIRDS, NULL);
        totals.rats += cb_walk_edge_count(&tile, i, CB_WALK_RATS, NULL);
    }
    cb_walk_totals_write(&totals, &output->summary);
    return content->failed || output->summary.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    const cb_nav_grid grid = cb_nav_read_grid(unit->settings);
    const cb_nav_settings nav = {.tile_size_m = grid.tile_size_m,
                                 .cell_height_m = grid.cell_height_m,
                                 .tile_cells = (uint32_t)grid.tile_cells};
    cb_field field = {0};
    cb_zoning zoning = {0};
    cb_hubs hubs = {0};
    cb_walk_graph graph = {0};
    cb_covers covers = {0};
    cb_status status = cb_field_sample(unit, &nav, &field, error);
    if (status == CB_OK && field.spots.count > 0 &&
        !(cb_zoning_read(unit, &zoning) && cb_field_pave(unit, &zoning, &field) &&
          cb_hubs_find(&field, &hubs) && cb_walk_graph_lay(&field, &hubs, &graph))) {
        status = CB_FAIL_MEMORY(error);
    }
    if (status == CB_OK) {
        cb_walk_graph_prune(&graph);
        status = cb_covers_measure(&field, &hubs, &zoning, &graph, &covers) ? CB_OK
                                                                            : CB_FAIL_MEMORY(error);
    }
    if (status == CB_OK && graph.edges.count > 0) {
        status = write_tile(&field, &zoning, &graph, &covers, output, error);
    }
    cb_covers_free(&covers);
    cb_walk_graph_free(&graph);
    cb_hubs_free(&hubs);
    cb_zoning_free(&zoning);
    cb_field_free(&field);
    return status;
}

static bool holds_by_default(const cb_whens *whens, uint32_t when)
{
    size_t count = 0;
    const cb_state_test *tests = when == CB_ALWAYS ? NULL : cb_whens_tests(whens, when, &count);
    bool holds = true;
    for (size_t i = 0; i < count; i++) {
        holds = holds && tests[i].values & 1;
        if (tests[i].ends_term && holds) {
            return true;
        }
        holds = holds || tests[i].ends_term;
    }
    return count == 0;
}

static cb_status link_totals(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                             cb_error *error)
{
    cb_walk_totals all = {0}, tile;
    bool has_network = false;
    for (size_t i = 0; i < input->unit_count; i++) {
        const bool has_tile = cb_walk_totals_read(input->units[i].summary, &tile);
        has_network |= has_tile;
        if (has_tile && holds_by_default(input->whens, input->units[i].when)) {
            all.tile_count++;
            all.walks_m += tile.walks_m;
            all.crossings_m += tile.crossings_m;
            all.people += tile.people;
            all.birds += tile.birds;
            all.rats += tile.rats;
        }
    }
    bool ok = true;
    if (has_network) {
        cb_writer *content = cb_output_add(output, CB_CHUNK_WALK_TOTALS, CB_WALKS_VERSION);
        if (content) {
            cb_walk_totals_write(&all, content);
        }
        ok = content && !content->failed;
    } else if (input->scene->life.spawn_volumes.count > 0 && !input->area) {
        ok = cb_strings_add(
            warnings, "no spawn_volume has ground to use; add a road with sidewalks, give a "
                      "material \"paving\", or give a spawn_volume a size that holds navmesh");
    }
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

static const cb_reading navmesh = {&cb_nav_builder, CB_CHUNK_NAV_TILE, margin_m};

const cb_builder cb_walk_builder = {
    .name = "walks",
    .version = 4,
    .affects = CB_AFFECTS_NAV,
    .time_factor = 0.2,
    .needs = "nav",
    .layer_count = count_layers,
    .reads = &navmesh,
    .reach_m = reach_m,
    .surface = surface,
    .gather = cb_nav_gather,
    .markers = cb_zoning_mark,
    .bake = bake,
    .link = link_totals,
};
