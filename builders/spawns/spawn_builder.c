#include "builders/spawns/spawn_builder.h"

#include "builders/nav/gather.h"
#include "builders/nav/nav_builder.h"
#include "builders/spawns/link_step.h"
#include "builders/spawns/scatter.h"

static uint32_t layer_count(const cb_scene *scene)
{
    return scene->life.spawns.count + scene->life.rules.count > 0 && cb_nav_layer_count(scene) > 0;
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)layer;
    return cb_orders_layout_reach_m(scene);
}

static uint64_t surface(const cb_material *material)
{
    return cb_hash_text(material->name);
}

static void carry_out(cb_surveyor *surveyor, const cb_order *order, cb_writer *summary)
{
    const cb_unit *unit = surveyor->unit;
    const double size_m = surveyor->footing.grid.tile_size_m;
    if (order->kind == CB_ORDER_RULE) {
        cb_scatter_rule(surveyor, order, summary);
    } else if (order->kind == CB_ORDER_SPAWN && floor(order->at.x / size_m) == unit->tile_x &&
               floor(order->at.z / size_m) == unit->tile_z) {
        cb_judge_site(surveyor, order,
                      &(cb_site_finding){order->id, order->at, .yaw_degrees = order->yaw_degrees},
                      summary);
    }
}

static cb_status survey(cb_surveyor *surveyor, cb_writer *summary, cb_error *error)
{
    if (!cb_footing_open(&surveyor->footing, surveyor->unit, &surveyor->cases) ||
        !cb_orders_read(surveyor->unit, &surveyor->orders)) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < surveyor->orders.list.count && !surveyor->cases.overflowed; i++) {
        carry_out(surveyor, &surveyor->orders.list.items[i], summary);
    }
    if (surveyor->footing.status != CB_OK) {
        return CB_FAIL(error, surveyor->footing.status, "%s", surveyor->footing.error.message);
    }
    if (surveyor->cases.overflowed) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "the states around one site make more than the limit of %d cases; merge "
                       "states that change together",
                       CB_MAX_CASES);
    }
    return surveyor->is_out_of_memory || surveyor->floors.is_out_of_memory ||
                   surveyor->solids.is_out_of_memory || summary->failed
               ? CB_FAIL_MEMORY(error)
               : CB_OK;
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    cb_surveyor surveyor = {.unit = unit,
                            .cases.scene = unit->scene,
                            .floors = {unit, &surveyor.cases, .is_of_floors = true},
                            .solids = {unit, &surveyor.cases, .is_of_floors = false}};
    const cb_status status = survey(&surveyor, &output->summary, error);
    cb_footing_free(&surveyor.footing);
    cb_orders_free(&surveyor.orders);
    cb_strata_free(&surveyor.floors);
    cb_strata_free(&surveyor.solids);
    return status;
}

static const cb_reading navmesh = {&cb_nav_builder, CB_CHUNK_NAV_TILE, cb_orders_reach_m};

const cb_builder cb_spawn_builder = {
    .name = "spawns",
    .version = 3,
    .affects = CB_AFFECTS_NAV | CB_AFFECTS_COLLISION,
    .time_factor = 0.3,
    .needs = "nav, props, walks, lanes",
    .layer_count = layer_count,
    .spans_states = true,
    .reads = &navmesh,
    .reach_m = reach_m,
    .surface = surface,
    .gather = cb_nav_gather,
    .markers = cb_orders_mark,
    .bake = bake,
    .link = cb_spawns_link,
};
