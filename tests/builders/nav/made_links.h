// The links of a baked site, as its table lists them. For scenes without states.
#ifndef CB_TESTS_BUILDERS_NAV_MADE_LINKS_H
#define CB_TESTS_BUILDERS_NAV_MADE_LINKS_H

#include "tests/builders/nav/site.h"

#define EVERY_JUMP "'links': {'jump_down': 4, 'gap': 3, 'climb': 2.5}"

typedef struct made_link {
    const char *kind;
    cb_vec3 from, to;
    bool both_ways;
} made_link;

size_t made_link_count(const site *s);
made_link made_link_at(const site *s, size_t index);
size_t made_links_of_kind(const site *s, const char *kind);

#endif
