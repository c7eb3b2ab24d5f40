#include "cli/queries/marks.h"

#include "base/text.h"
#include "citybake/platforms.h"
#include "citybake/regions.h"
#include "cli/print.h"

#include <string.h>
#include <strings.h>

cb_status cb_parse_cost(const char *text, const char *wanted, const char *example, char **name,
                        double *cost, cb_error *error)
{
    const char *equals = strrchr(text, '=');
    *cost = INFINITY;
    if (!equals || (strcasecmp(equals + 1, "inf") != 0 &&
                    !(cb_parse_numbers(equals + 1, ',', cost, 1) && *cost > 0))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "%s and a number above zero or inf, such as %s, not \"%s\"", wanted, example,
                       text);
    }
    *name = cb_format("%.*s", (int)(equals - text), text);
    return *name ? CB_OK : CB_FAIL_MEMORY(error);
}

static bool is_among(const cb_arguments *arguments, const char *flag, const char *value)
{
    const char *text;
    for (size_t i = 0; (text = cb_flag_text_at(arguments, flag, i)); i++) {
        if (strcmp(text, value) == 0) {
            return true;
        }
    }
    return false;
}

static cb_status read_openings(const cb_arguments *arguments, bool open, cb_nav_source *source,
                               cb_error *error)
{
    const char *name;
    for (size_t i = 0; (name = cb_flag_text_at(arguments, open ? "open" : "close", i)); i++) {
        uint32_t region = 0;
        CB_TRY(cb_nav_name_find(source, CB_NAME_OF_REGION, name, &region, error));
        if (open && is_among(arguments, "close", name)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "--open and --close both name \"%s\"; keep one",
                           name);
        }
        source->settings.regions[region].open = open;
    }
    return CB_OK;
}

static cb_status read_cost(const char *text, bool of_link, cb_nav_source *source, cb_error *error)
{
    char *name = NULL;
    double cost;
    CB_TRY(cb_parse_cost(text,
                         of_link ? "--link-cost takes a kind" : "--region-cost takes a region",
                         of_link ? "ladder=2.5" : "market=2.5", &name, &cost, error));
    uint32_t index = 0;
    const cb_status status = cb_nav_name_find(source, of_link ? CB_NAME_OF_KIND : CB_NAME_OF_REGION,
                                              name, &index, error);
    free(name);
    CB_TRY(status);
    if (of_link) {
        source->kind_costs[index] = cb_nav_bound_cost(cost);
    } else if (cost == INFINITY) {
        source->settings.regions[index].open = false;
    } else {
        source->settings.regions[index].cost = cb_nav_bound_cost(cost);
    }
    return CB_OK;
}

cb_status cb_marks_read_flags(const cb_arguments *arguments, cb_nav_source *source, cb_error *error)
{
    CB_TRY(read_openings(arguments, true, source, error));
    CB_TRY(read_openings(arguments, false, source, error));
    if (!cb_flag_declared(arguments, "link-cost")) {
        return CB_OK;
    }
    const char *text;
    for (size_t i = 0; (text = cb_flag_text_at(arguments, "region-cost", i)); i++) {
        CB_TRY(read_cost(text, false, source, error));
    }
    for (size_t i = 0; (text = cb_flag_text_at(arguments, "link-cost", i)); i++) {
        CB_TRY(read_cost(text, true, source, error));
    }
    return CB_OK;
}

// Here and below, the names are the world's own and the costs are in range, so no setter fails.
cb_status cb_marks_set_regions(const cb_nav_source *source, cb_world *world, cb_error *error)
{
    for (uint32_t i = 0; i < source->settings.region_count; i++) {
        const cb_nav_region *region = &source->settings.regions[i];
        cb_region_set_open(world, region->name, region->open);
        cb_region_set_cost(world, region->name, region->cost);
    }
    return cb_world_update(world, error);
}

void cb_marks_emit(cb_emitter *out, const cb_nav_source *source, const cb_summary *summary)
{
    cb_emit_array(out, "regions");
    for (uint32_t i = 0; i < source->settings.region_count; i++) {
        const cb_nav_region *region = &source->settings.regions[i];
        cb_emit_object(out, NULL);
        cb_emit_text(out, "name", region->name);
        cb_emit_bool(out, "open", region->open);
        cb_emit_number(out, "cost", region->cost);
        cb_emit_metres(out, "area", summary->region_m2[i]);
        cb_emit_end(out);
    }
    cb_emit_end(out);
    cb_emit_array(out, "links");
    for (uint32_t i = 0; i < source->links.kind_count; i++) {
        cb_emit_object(out, NULL);
        cb_emit_text(out, "kind", source->links.kinds[i]);
        cb_emit_count(out, "count", summary->kind_links[i]);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

void cb_marks_print(const cb_nav_source *source, const cb_summary *summary)
{
    const uint32_t most = 20, count = source->settings.region_count;
    for (uint32_t i = 0; i < CB_MIN(count, most); i++) {
        const cb_nav_region *region = &source->settings.regions[i];
        cb_print_line(stdout, "%-10s %s: %s, %.1f m2, cost %g", i ? "" : "Regions", region->name,
                      region->open ? "open" : "closed", summary->region_m2[i], region->cost);
    }
    if (count > most) {
        printf("           and %s more, which --json lists\n", cb_spell_count(count - most).text);
    }
    for (uint32_t i = 0; i < source->links.kind_count; i++) {
        cb_print_line(stdout, "%-10s %s: %s", i ? "" : "Links", source->links.kinds[i],
                      cb_spell_count(summary->kind_links[i]).text);
    }
}

void cb_emit_path_links(cb_emitter *out, const cb_nav_path *path)
{
    cb_emit_array(out, "links");
    for (uint32_t i = 0; path && i < path->link_count; i++) {
        const cb_nav_path_link *link = &path->links[i];
        cb_emit_object(out, NULL);
        cb_emit_text(out, "kind", link->kind);
        cb_emit_text(out, "name", link->name[0] ? link->name : NULL);
        cb_emit_metres(out, "cost", link->cost);
        cb_emit_count(out, "point", link->point);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

void cb_print_path_link(const cb_nav_path *path, uint32_t point)
{
    for (const cb_nav_path_link *link = path->links; link < path->links + path->link_count;
         link++) {
        if (link->point == point && link->name[0]) {
            cb_print_line(stdout, "    by %s \"%s\", cost %.2f", link->kind, link->name,
                          link->cost);
        } else if (link->point == point) {
            cb_print_line(stdout, "    by %s, cost %.2f", link->kind, link->cost);
        }
    }
}
