#include "base/memory.h"
#include "cli/emit.h"
#include "cli/print.h"
#include "cli/reports/site_faults.h"
#include "cli/states.h"
#include "runtime/life/spawns/tree.h"

#include <string.h>

typedef struct found {
    uint32_t site;
    double distance_m;
    cb_spawn_info info;
} found;

static int compare_found(const void *a, const void *b)
{
    const found *first = a, *second = b;
    return first->distance_m != second->distance_m
               ? CB_COMPARE(first->distance_m, second->distance_m)
               : strcmp(first->info.name, second->info.name);
}

static void emit_labels(cb_emitter *out, const char *key, const cb_world *world, uint32_t site,
                        const char *(*label)(const cb_world *, uint32_t, uint32_t))
{
    cb_emit_array(out, key);
    for (uint32_t i = 0; label(world, site, i); i++) {
        cb_emit_text(out, NULL, label(world, site, i));
    }
    cb_emit_end(out);
}

static void emit_slots(cb_emitter *out, const cb_world *world, uint32_t site)
{
    cb_emit_array(out, "slots");
    cb_spawn_slot slot = {.struct_size = sizeof slot};
    for (uint32_t i = 0; cb_spawn_get_slot(world, site, i, &slot) == CB_OK; i++) {
        cb_emit_object(out, NULL);
        cb_emit_text(out, "role", slot.role);
        cb_emit_text(out, "class", slot.class_name);
        cb_emit_point(out, "position", slot.at);
        cb_emit_number(out, "yaw", slot.yaw_degrees);
        cb_emit_bool(out, "passer_by", slot.passer_by);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

static void emit_sites(const cb_world *world, const found *sites, size_t count)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_array(&out, "spawns");
    for (const found *f = sites; f < sites + count; f++) {
        cb_emit_object(&out, NULL);
        cb_emit_text(&out, "name", f->info.name);
        cb_emit_text(&out, "kind", f->info.kind);
        cb_emit_text(&out, "asset", *f->info.asset ? f->info.asset : NULL);
        cb_emit_text(&out, "faction", *f->info.faction ? f->info.faction : NULL);
        cb_emit_point(&out, "position", f->info.at);
        cb_emit_number(&out, "yaw", f->info.yaw_degrees);
        cb_emit_metres(&out, "distance", f->distance_m);
        cb_emit_number(&out, "weight", f->info.weight);
        emit_labels(&out, "tags", world, f->site, cb_spawn_tag);
        emit_labels(&out, "districts", world, f->site, cb_spawn_district);
        emit_slots(&out, world, f->site);
        cb_emit_end(&out);
    }
    cb_emit_end(&out);
    cb_emit_end(&out);
}

static void print_sites(const found *sites, size_t count)
{
    if (count == 0) {
        puts("No site there is on in this state.");
        return;
    }
    printf("%10s  %-10s %-16s %7s  %-28s %s\n", "Distance", "Kind", "Asset", "Weight", "Position",
           "Name");
    for (const found *f = sites; f < sites + count; f++) {
        cb_print_line(stdout, "%8.1f m  %-10s %-16s %7g  %-28s %s", f->distance_m, f->info.kind,
                      *f->info.asset ? f->info.asset : "-", f->info.weight,
                      cb_spell_point(f->info.at).text, f->info.name);
    }
}

// A misspelt name would otherwise pass for an empty street.
static void warn_if_unknown(const cb_spawn_names *names, const char *flag, const char *name)
{
    for (uint32_t i = 0; name && i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return;
        }
    }
    if (name) {
        cb_error warning;
        cb_error_set(&warning, "--%s: the world has no %s \"%.80s\"; `citybake info` lists them",
                     flag, flag, name);
        cb_print_warning(warning.message);
    }
}

static cb_spawn_filter filter_of(const cb_arguments *arguments, const cb_spawn_tree *tree,
                                 const char **tags)
{
    const cb_spawn_filter filter = {.struct_size = sizeof filter,
                                    .centre = cb_flag_point(arguments, "at"),
                                    .radius_m = cb_flag_number(arguments, "radius", 0),
                                    .inner_radius_m = cb_flag_number(arguments, "beyond", 0),
                                    .kind = cb_flag_text(arguments, "kind", NULL),
                                    .district = cb_flag_text(arguments, "district", NULL),
                                    .tags = tags,
                                    .tag_count = (uint32_t)cb_flag_count(arguments, "tag")};
    warn_if_unknown(&tree->names[CB_SUBJECT_KIND], "kind", filter.kind);
    warn_if_unknown(&tree->districts, "district", filter.district);
    for (uint32_t i = 0; i < filter.tag_count; i++) {
        tags[i] = cb_flag_text_at(arguments, "tag", i);
        warn_if_unknown(&tree->tags, "tag", tags[i]);
    }
    return filter;
}

// Both arrays have room for every site.
static size_t find_nearest_first(const cb_world *world, const cb_spawn_filter *filter,
                                 uint32_t *numbers, found *sites)
{
    size_t count = 0;
    cb_spawns_find(world, filter, numbers, cb_spawns_count(world), &count);
    for (size_t i = 0; i < count; i++) {
        sites[i] = (found){.site = numbers[i], .info.struct_size = sizeof sites[i].info};
        cb_spawn_get_info(world, numbers[i], &sites[i].info);
        sites[i].distance_m = cb_distance(sites[i].info.at, filter->centre);
    }
    cb_sort(sites, count, sizeof *sites, compare_found);
    return count;
}

static cb_status answer(const cb_arguments *arguments, const cb_world *world, cb_error *error)
{
    CB_TRY(cb_world_require_spawns(world, error));
    if (cb_flag_given(arguments, "off")) {
        return cb_answer_site_faults(arguments, world, error);
    }
    const char **tags =
        (const char **)cb_allocate(NULL, cb_flag_count(arguments, "tag"), sizeof *tags);
    uint32_t *numbers = cb_allocate_raw(NULL, cb_spawns_count(world), sizeof *numbers);
    found *sites = cb_allocate_raw(NULL, cb_spawns_count(world), sizeof *sites);
    const bool ok = tags && numbers && sites;
    if (ok) {
        const cb_spawn_filter filter = filter_of(arguments, cb_world_spawns(world), tags);
        const size_t count = find_nearest_first(world, &filter, numbers, sites);
        if (cb_flag_given(arguments, "json")) {
            emit_sites(world, sites, count);
        } else {
            print_sites(sites, count);
        }
    }
    free((void *)tags);
    free(numbers);
    free(sites);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    if (cb_flag_number(arguments, "beyond", 0) > cb_flag_number(arguments, "radius", 0)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--beyond: it is more than --radius");
    }
    cb_world *world;
    CB_TRY(cb_open_world_in_states(arguments, &world, error));
    const cb_status status = answer(arguments, world, error);
    cb_world_close(world);
    return status;
}

const cb_command cb_command_spawns = {
    .name = "spawns",
    .operands = {"WORLD"},
    .summary = "List the crimes, vignettes and other sites near a point",
    .details = "It lists those that are on in the state, nearest first. Distances are in three "
               "dimensions. An empty list is an answer too, and exits with 0.",
    .flags = {{.name = "at",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "The centre of the search.",
               .required = true},
              {.name = "radius",
               .kind = CB_FLAG_NUMBER,
               .value = "METRES",
               .help = "How far to look.",
               .required = true,
               .most = CB_MAX_TYPED_M},
              {.name = "beyond",
               .kind = CB_FLAG_NUMBER,
               .value = "METRES",
               .help = "Leave out the sites that are nearer than this.",
               .most = CB_MAX_TYPED_M},
              {.name = "kind",
               .kind = CB_FLAG_TEXT,
               .value = "KIND",
               .help = "Only this kind, such as crime or vignette."},
              {.name = "district",
               .kind = CB_FLAG_TEXT,
               .value = "NAME",
               .help = "Only in this district."},
              {.name = "tag",
               .kind = CB_FLAG_TEXT,
               .value = "TAG",
               .help = "Only sites with this tag. Repeatable: they must have them all.",
               .repeatable = true},
              {.name = "off",
               .kind = CB_FLAG_SWITCH,
               .help = "List the sites that failed their checks in this state instead, and why."},
              CB_STATE_FLAG},
    .examples = {"citybake spawns world --at 60,0,70 --radius 100",
                 "citybake spawns world --at 60,0,70 --radius 150 --beyond 40 --kind crime "
                 "--state act=2"},
    .run = run,
};
