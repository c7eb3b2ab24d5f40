#include "inspect/sources/nav_marks.h"

double cb_nav_toll(const cb_nav_source *source, uint32_t area)
{
    return cb_nav_toll_of(&source->settings, source->settings.regions, area);
}

bool cb_nav_link_ends(const cb_nav_source *source, const cb_link_entry *link,
                      const cb_link_site *ends[2])
{
    if (link->agent != source->agent || source->kind_costs[link->kind] == INFINITY) {
        return false;
    }
    for (int end = CB_LINK_FROM; end <= CB_LINK_TO; end++) {
        ends[end] = cb_link_table_site(&source->links, link, end, &source->store->table.states,
                                       source->store->state_values);
    }
    return ends[CB_LINK_FROM] && ends[CB_LINK_TO];
}

double cb_nav_least_link_cost(const cb_nav_source *source)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < source->links.link_count; i++) {
        const cb_link_entry *link = &source->links.links[i];
        if (link->agent == source->agent) {
            least = CB_MIN(least, cb_nav_bound_cost(link->cost * source->kind_costs[link->kind]));
        }
    }
    return least;
}
