// Orders the city's sites into the tree that the runtime searches.
#ifndef CB_BUILDERS_SPAWNS_TREE_H
#define CB_BUILDERS_SPAWNS_TREE_H

#include "builders/spawns/site_list.h"

// Adds the city-wide chunk of docs/formats/spawns.md.
cb_status cb_spawn_tree_write(const cb_link_input *input, const cb_site_list *list,
                              cb_output *output, cb_error *error);

#endif
