// The city's links, decoded. docs/formats/nav.md gives their bytes.
#ifndef CB_RUNTIME_GROUND_LINK_FORMAT_H
#define CB_RUNTIME_GROUND_LINK_FORMAT_H

#include "streaming/chunk.h"
#include "streaming/states.h"

#define CB_CHUNK_NAV_LINKS CB_CHUNK_TYPE('N', 'A', 'V', 'L') // At most one, city-wide.
#define CB_NAV_LINKS_VERSION 1

enum { CB_LINK_FROM, CB_LINK_TO };

// Where one end of a link meets the mesh of one variant of one tile.
typedef struct cb_link_site {
    int32_t tile_x, tile_z;
    uint32_t when;  // When that variant stands.
    uint32_t patch; // The baked polygon that holds `at`.
    cb_vec3 at;     // In the scene's coordinates.
} cb_link_site;

// Each end is at the first of its sites whose `when` holds. Without one, the link does not exist.
typedef struct cb_link_entry {
    const char *name; // "" if it has none.
    double cost;      // For a metre of the straight line between its ends.
    uint32_t agent, kind;
    uint32_t first_site, site_counts[2]; // The sites of its start, and then those of its goal.
    bool both_ways;
} cb_link_entry;

typedef struct cb_link_table {
    uint32_t kind_count, link_count, site_count;
    const char **kinds;
    cb_link_entry *links;
    cb_link_site *sites;
} cb_link_table;

void cb_link_table_write(const cb_link_table *table, cb_writer *writer);

// The texts point into the chunk. Free the table even after a failure.
cb_status cb_link_table_read(const cb_chunk *chunk, uint32_t agent_count, uint32_t when_count,
                             const cb_allocator *allocator, cb_link_table *table, cb_error *error);
void cb_link_table_free(const cb_allocator *allocator, cb_link_table *table);

// The site of one end of a link where the states have these values, or NULL.
const cb_link_site *cb_link_table_site(const cb_link_table *table, const cb_link_entry *link,
                                       int end, const cb_states *states, const uint8_t *values);

#endif
