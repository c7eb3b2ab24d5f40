#include "tests/builders/nav/made_links.h"

#include "runtime/ground/grid.h"
#include "runtime/world.h"

size_t made_link_count(const site *s)
{
    return cb_world_ground(s->world)->links.table.link_count;
}

made_link made_link_at(const site *s, size_t index)
{
    const cb_link_table *table = &cb_world_ground(s->world)->links.table;
    const cb_link_entry *link = &table->links[index];
    assert_true(link->site_counts[CB_LINK_FROM] == 1 && link->site_counts[CB_LINK_TO] == 1);
    const cb_link_site *sites = &table->sites[link->first_site];
    return (made_link){table->kinds[link->kind], sites[0].at, sites[1].at, link->both_ways};
}

size_t made_links_of_kind(const site *s, const char *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < made_link_count(s); i++) {
        count += strcmp(made_link_at(s, i).kind, kind) == 0;
    }
    return count;
}
