#include "builders/nav/link_table.h"

#include "builders/nav/gather.h"
#include "builders/nav/jump_sites.h"
#include "builders/nav/markers.h"
#include "builders/scene/intern.h"

#include <string.h>

static int by_end(const void *left, const void *right)
{
    const cb_heard_site *a = left, *b = right;
    if (a->layer != b->layer) {
        return CB_COMPARE(a->layer, b->layer);
    }
    return a->report.id != b->report.id ? CB_COMPARE(a->report.id, b->report.id)
                                        : CB_COMPARE(a->report.end, b->report.end);
}

// Units are in the order of their tiles, so a tie falls the same way in every state.
static int by_end_and_offset(const void *left, const void *right)
{
    const cb_heard_site *a = left, *b = right;
    int order = by_end(a, b);
    order = order ? order : CB_COMPARE(a->report.offset_m, b->report.offset_m);
    order = order ? order : CB_COMPARE(a->unit, b->unit);
    return order ? order : CB_COMPARE(a->report.patch, b->report.patch);
}

static bool hear_units(const cb_link_input *input, cb_joined_links *links)
{
    cb_site_reports reports = {0};
    bool ok = true;
    for (uint32_t unit = 0; unit < input->unit_count && ok; unit++) {
        reports.count = 0;
        ok = cb_site_reports_read(input->units[unit].summary, &reports);
        for (size_t i = 0; i < reports.count && ok; i++) {
            ok = CB_PUSH(links->heard,
                         (cb_heard_site){reports.items[i], input->units[unit].layer, unit});
        }
    }
    free(reports.items);
    cb_sort(links->heard.items, links->heard.count, sizeof(cb_heard_site), by_end_and_offset);
    return ok;
}

// The scene's links come first, and then each agent's generated kinds. NULL for one not asked for.
static const char *kind_at(const cb_scene *scene, size_t index)
{
    if (index < scene->links.count) {
        return scene->links.items[index].kind;
    }
    index -= scene->links.count;
    return cb_jump_kind_wanted(&scene->agents.items[index / CB_JUMP_KINDS],
                               (int)(index % CB_JUMP_KINDS));
}

// A kind that the scene names or asks for is listed even if it has no links, so that a game which
// sets its cost need not know.
static bool list_kinds(const cb_scene *scene, cb_joined_links *links)
{
    CB_ARRAY(const char *) kinds = {0};
    cb_intern seen = {0};
    bool ok = true;
    for (size_t i = 0; i < scene->links.count + scene->agents.count * CB_JUMP_KINDS && ok; i++) {
        const char *kind = kind_at(scene, i);
        if (kind) {
            const uint32_t index = cb_intern_add_text(&seen, kind);
            ok = index != CB_NO_INDEX && (index < kinds.count || CB_PUSH(kinds, kind));
        }
    }
    cb_intern_free(&seen);
    cb_sort((void *)kinds.items, kinds.count, sizeof *kinds.items, cb_compare_texts);
    links->table.kinds = kinds.items;
    links->table.kind_count = (uint32_t)kinds.count;
    return ok;
}

static void add_link(const cb_link_input *input, const cb_heard_site *heard, size_t count,
                     cb_joined_links *links)
{
    cb_link_table *table = &links->table;
    const cb_site_report *first = &heard->report;
    // NOLINTBEGIN(clang-analyzer-core.NonNullParamChecker): every report's kind is listed.
    const char *const *kind = bsearch((const void *)&first->kind, (const void *)table->kinds,
                                      table->kind_count, sizeof *table->kinds, cb_compare_texts);
    // NOLINTEND(clang-analyzer-core.NonNullParamChecker)
    cb_link_entry *link = &table->links[table->link_count++];
    *link = (cb_link_entry){.name = first->name,
                            .cost = first->cost,
                            .agent = heard->layer,
                            .kind = (uint32_t)(kind - table->kinds),
                            .first_site = table->site_count,
                            .both_ways = first->both_ways};
    for (const cb_heard_site *site = heard; site < heard + count; site++) {
        const cb_unit_summary *unit = &input->units[site->unit];
        link->site_counts[site->report.end]++;
        links->site_units[table->site_count] = site->unit;
        table->sites[table->site_count++] = (cb_link_site){unit->tile_x, unit->tile_z, unit->when,
                                                           site->report.patch, site->report.at};
    }
}

bool cb_links_join(const cb_link_input *input, cb_joined_links *links)
{
    *links = (cb_joined_links){0};
    if (!hear_units(input, links) || !list_kinds(input->scene, links)) {
        return false;
    }
    const cb_heard_site *heard = links->heard.items;
    const size_t count = links->heard.count;
    links->table.links = cb_allocate(NULL, count / 2, sizeof(cb_link_entry));
    links->table.sites = cb_allocate(NULL, count, sizeof(cb_link_site));
    links->site_units = cb_allocate(NULL, count, sizeof(uint32_t));
    if (!links->table.links || !links->table.sites || !links->site_units) {
        return false;
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && heard[end].layer == heard[first].layer &&
               heard[end].report.id == heard[first].report.id) {
            end++;
        }
        if (heard[first].report.end != heard[end - 1].report.end) {
            add_link(input, &heard[first], end - first, links);
        }
    }
    return true;
}

void cb_joined_links_free(cb_joined_links *links)
{
    cb_link_table_free(NULL, &links->table);
    free(links->site_units);
    free(links->heard.items);
    *links = (cb_joined_links){0};
}

const cb_heard_site *cb_links_heard(const cb_joined_links *links, uint32_t layer, uint64_t id,
                                    uint8_t end, size_t *count)
{
    const cb_heard_site wanted = {{.id = id, .end = end}, .layer = layer};
    const cb_heard_site *all = links->heard.items;
    const cb_heard_site *first =
        links->heard.count > 0 ? bsearch(&wanted, all, links->heard.count, sizeof wanted, by_end)
                               : NULL;
    while (first && first > all && by_end(first - 1, &wanted) == 0) {
        first--;
    }
    *count = 0;
    while (first && first + *count < all + links->heard.count &&
           by_end(first + *count, &wanted) == 0) {
        ++*count;
    }
    return first;
}

static bool warn_of_end(const cb_link_input *input, const cb_link *link, uint32_t layer,
                        uint8_t end, cb_strings *warnings)
{
    const cb_vec3 at = end == CB_LINK_FROM ? link->from : link->to;
    if (cb_link_input_omits(input, at)) {
        return true;
    }
    const cb_scene *scene = input->scene;
    cb_writer place = {0};
    cb_scene_describe(scene, link->source, &place);
    const bool ok =
        !place.failed &&
        cb_strings_add(warnings,
                       "%s: this link is left out for agent \"%s\", who has no ground within %g m "
                       "of its \"%s\" at %.2f,%.2f,%.2f; move that end, or list its \"agents\"",
                       (const char *)place.data, cb_nav_agent_of(scene, layer).name, CB_LINK_SNAP_M,
                       end == CB_LINK_FROM ? "from" : "to", at.x, at.y, at.z);
    cb_writer_free(&place);
    return ok;
}

bool cb_links_warn(const cb_link_input *input, const cb_joined_links *links, cb_strings *warnings)
{
    const cb_scene *scene = input->scene;
    const uint32_t layers = cb_nav_layer_count(scene);
    bool ok = true;
    for (size_t i = 0; i < scene->links.count && ok; i++) {
        const cb_link *link = &scene->links.items[i];
        const uint64_t id = cb_scene_link_id(link);
        for (uint32_t layer = 0; layer < layers; layer++) {
            for (uint8_t end = CB_LINK_FROM; end <= CB_LINK_TO && ok; end++) {
                ok = !cb_link_serves_layer(scene, link, layer) ||
                     cb_links_heard(links, layer, id, end, &(size_t){0}) ||
                     warn_of_end(input, link, layer, end, warnings);
            }
        }
    }
    return ok;
}
