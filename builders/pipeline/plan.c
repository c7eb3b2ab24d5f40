#include "builders/pipeline/plan.h"

#include "builders/pipeline/asset_jobs.h"
#include "builders/pipeline/pins.h"
#include "builders/pipeline/places.h"
#include "builders/pipeline/reading.h"
#include "builders/pipeline/sites.h"
#include "builders/pipeline/variants.h"

// What a unit costs beside its triangles: to begin at all, and to work over a tile full of ground.
enum { COST_OF_UNIT = 1000, COST_OF_COVER = 20000 };

typedef struct planner {
    const cb_area *area;
    cb_plan *plan;
} planner;

static cb_status find_variants(cb_pass *pass, cb_error *error)
{
    const cb_status status = cb_variants_find(pass->scene, &pass->bins, error);
    if (status == CB_ERR_INPUT) {
        cb_error_prefix(error, "%s", pass->builder->name);
    }
    return status;
}

// Once the passes that they read have their variants.
static cb_status split_reader(void *user, size_t index, cb_error *error)
{
    cb_plan *plan = user;
    cb_pass *pass = &plan->passes.items[index];
    if (!pass->builder->reads || pass->builder->spans_states) {
        return CB_OK;
    }
    return cb_reading_split(plan, pass) ? find_variants(pass, error) : CB_FAIL_MEMORY(error);
}

static cb_status fill_pass(void *user, size_t index, cb_error *error)
{
    const planner *self = user;
    cb_pass *pass = &self->plan->passes.items[index];
    const cb_scene *scene = pass->scene;
    const cb_builder *builder = pass->builder;
    builder->gather(scene, pass->layer, &pass->settings);
    pass->surfaces = cb_allocate(NULL, scene->materials.count, sizeof *pass->surfaces);
    if (!pass->surfaces || pass->settings.failed) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < scene->materials.count; i++) {
        pass->surfaces[i] = builder->surface(&scene->materials.items[i]);
    }
    if (builder->assets) {
        CB_TRY(builder->assets(scene, pass->layer, &pass->assets, error));
        cb_assets_sort(&pass->assets);
    }
    if (builder->sites) {
        return cb_sites_bin(builder, scene, self->area, &pass->sites, &pass->bins)
                   ? CB_OK
                   : CB_FAIL_MEMORY(error);
    }
    CB_TRY(cb_markers_list(builder, scene, pass->layer, &pass->markers, error));
    const cb_bins_def def = {scene,
                             builder->affects,
                             builder->reach_m(scene, pass->layer),
                             builder->scene_of ? NULL : self->area,
                             &pass->markers,
                             builder->sees,
                             builder->backdrop};
    CB_TRY(cb_bins_fill(&def, &pass->bins, error));
    if (builder->place) {
        return cb_places_split(builder, scene, &pass->bins, error);
    }
    return builder->reads || builder->spans_states ? CB_OK : find_variants(pass, error);
}

static cb_job job_of(const cb_pass *pass, cb_bin *bin)
{
    // Overlapping bounds soon stop meaning more ground.
    const uint64_t cover = (uint64_t)(CB_MIN(bin->cover, 2) * COST_OF_COVER);
    return (cb_job){.pass = pass,
                    .bin = bin,
                    .unit = {.tile_x = bin->tile_x,
                             .tile_z = bin->tile_z,
                             .place = bin->place,
                             .settings = cb_writer_bytes(&pass->settings),
                             .parts = bin->parts.items,
                             .part_count = bin->parts.count,
                             .markers = bin->markers.items,
                             .marker_count = bin->markers.count,
                             .sites = bin->sites,
                             .site_count = bin->site_count,
                             .scene = pass->scene,
                             .surfaces = pass->surfaces,
                             .assets = &pass->assets,
                             .common = pass->common},
                    .cost = COST_OF_UNIT + cover + bin->triangle_count};
}

static cb_job narrow(cb_job job, const cb_variant *variant)
{
    job.variant = variant;
    job.unit.parts = variant->parts.items;
    job.unit.part_count = variant->parts.count;
    job.unit.markers = variant->markers.items;
    job.unit.marker_count = variant->markers.count;
    job.cost -= job.bin->triangle_count;
    for (size_t i = 0; i < variant->parts.count; i++) {
        job.cost += variant->parts.items[i].triangle_count;
    }
    return job;
}

// A variant without geometry has no unit, just as its tile would have none in a scene of that
// state.
static bool add_jobs(const cb_pass *pass, cb_bin *bin, cb_plan *plan)
{
    const cb_job whole = job_of(pass, bin);
    bool kept = bin->variants.count > 0 || CB_PUSH(plan->jobs, whole);
    for (size_t i = 0; kept && i < bin->variants.count; i++) {
        const cb_variant *variant = &bin->variants.items[i];
        kept = variant->parts.count == 0 || CB_PUSH(plan->jobs, narrow(whole, variant));
    }
    return kept;
}

int cb_job_compare_places(const cb_job *a, const cb_job *b)
{
    if (a->unit.tile_z != b->unit.tile_z) {
        return CB_COMPARE(a->unit.tile_z, b->unit.tile_z);
    }
    if (a->unit.tile_x != b->unit.tile_x) {
        return CB_COMPARE(a->unit.tile_x, b->unit.tile_x);
    }
    if (a->pass != b->pass) {
        return CB_COMPARE(a->pass, b->pass);
    }
    return a->bin != b->bin ? CB_COMPARE(a->bin, b->bin) : CB_COMPARE(a->variant, b->variant);
}

// A cost means something only beside those of the same builder, so each builder's jobs stay
// together. That also deals every shard its share of each builder.
static int compare_costs(const void *left, const void *right)
{
    const cb_job *a = left, *b = right;
    if (a->pass->builder != b->pass->builder) {
        return CB_COMPARE(a->pass, b->pass);
    }
    return a->cost != b->cost ? CB_COMPARE(b->cost, a->cost) : cb_job_compare_places(a, b);
}

static cb_status list_jobs(cb_plan *plan, cb_error *error)
{
    for (size_t i = 0; i < plan->passes.count; i++) {
        const cb_pass *pass = &plan->passes.items[i];
        for (size_t bin = 0; bin < pass->bins.count; bin++) {
            if (!add_jobs(pass, &pass->bins.items[bin], plan)) {
                return CB_FAIL_MEMORY(error);
            }
        }
    }
    cb_sort(plan->jobs.items, plan->jobs.count, sizeof *plan->jobs.items, compare_costs);
    return cb_reading_connect(plan) ? CB_OK : CB_FAIL_MEMORY(error);
}

static bool add_pass(const cb_scene *city, const cb_builder *builder, uint32_t layer, cb_plan *plan)
{
    const cb_scene *scene = builder->scene_of ? builder->scene_of(city, layer) : city;
    if (!CB_PUSH(plan->passes, (cb_pass){.builder = builder, .layer = layer, .scene = scene})) {
        return false;
    }
    cb_pass *pass = &plan->passes.items[plan->passes.count - 1];
    if (builder->pin || builder->survey || builder->reads) {
        pass->scene = pass->view = cb_pinned_make(scene, builder);
    }
    pass->common = builder->open_common ? builder->open_common(scene) : NULL;
    return pass->scene && (pass->common || !builder->open_common);
}

cb_status cb_plan_open(const cb_scene *scene, const cb_builder_choice *builders, cb_plan *plan,
                       cb_error *error)
{
    for (size_t i = 0; i < builders->count; i++) {
        const uint32_t layer_count = builders->items[i]->layer_count(scene);
        for (uint32_t layer = 0; layer < layer_count; layer++) {
            if (!add_pass(scene, builders->items[i], layer, plan)) {
                return CB_FAIL_MEMORY(error);
            }
        }
    }
    return CB_OK;
}

cb_status cb_plan_fill(const cb_area *area, const cb_crew *crew, cb_plan *plan, cb_error *error)
{
    if (area) {
        plan->is_partial = true;
        plan->area = (cb_box){{area->min_x, 0, area->min_z}, {area->max_x, 0, area->max_z}};
    }
    planner self = {area, plan};
    CB_TRY(cb_crew_run(crew, NULL, plan->passes.count, fill_pass, &self, error));
    CB_TRY(cb_crew_run(crew, NULL, plan->passes.count, split_reader, plan, error));
    CB_TRY(list_jobs(plan, error));
    return cb_asset_jobs_list(plan, crew, error);
}

static size_t least_loaded(const uint64_t *loads, size_t count)
{
    size_t least = 0;
    for (size_t i = 1; i < count; i++) {
        least = loads[i] < loads[least] ? i : least;
    }
    return least;
}

// Each job that has no shard yet goes to the shard that has least so far (Graham's rule).
static void keep_share(cb_jobs *jobs, uint64_t *loads, size_t count, uint32_t shard)
{
    size_t kept = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        const size_t owner = least_loaded(loads, count);
        if (jobs->items[i].shard == 0) {
            jobs->items[i].shard = (uint32_t)owner + 1;
            loads[owner] += jobs->items[i].cost;
        }
        if (jobs->items[i].shard == shard) {
            jobs->items[kept++] = jobs->items[i];
        } else {
            free(jobs->items[i].uses.items);
            free(jobs->items[i].sources.items);
        }
    }
    jobs->count = kept;
}

cb_status cb_plan_keep_shard(cb_plan *plan, uint32_t shard, uint32_t shard_count, cb_error *error)
{
    const size_t used = CB_MIN(shard_count, cb_plan_job_count(plan));
    uint64_t *loads = cb_allocate(NULL, used, sizeof *loads);
    if (!loads || !cb_reading_deal(plan, shard, shard_count)) {
        free(loads);
        return CB_FAIL_MEMORY(error);
    }
    keep_share(&plan->assets, loads, used, shard);
    keep_share(&plan->jobs, loads, used, shard);
    free(loads);
    return cb_reading_connect(plan) ? CB_OK : CB_FAIL_MEMORY(error);
}

void cb_plan_free(cb_plan *plan)
{
    for (size_t i = 0; i < plan->passes.count; i++) {
        cb_pass *pass = &plan->passes.items[i];
        cb_writer_free(&pass->settings);
        free(pass->surfaces);
        free(pass->mesh_surfaces);
        free(pass->sites.items);
        cb_markers_free(&pass->markers);
        cb_assets_free(&pass->assets);
        cb_bins_free(&pass->bins);
        cb_pinned_free(pass->view);
        if (pass->common) {
            pass->builder->close_common(pass->common);
        }
    }
    for (size_t i = 0; i < cb_plan_job_count(plan); i++) {
        cb_product_free(&cb_plan_job(plan, i)->product);
        free(cb_plan_job(plan, i)->uses.items);
        free(cb_plan_job(plan, i)->sources.items);
    }
    free(plan->passes.items);
    free(plan->jobs.items);
    free(plan->assets.items);
    free(plan->shapes);
    *plan = (cb_plan){0};
}
