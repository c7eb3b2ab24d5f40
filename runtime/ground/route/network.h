// The route graph, which is always resident. Each variant of a tile has a panel of posts: points on
// its seams, on the borders between its areas, and near the ends of its links. The posts of one
// island form a cluster, with a table of the distances between them. No cost is baked in.
#ifndef CB_RUNTIME_GROUND_ROUTE_NETWORK_H
#define CB_RUNTIME_GROUND_ROUTE_NETWORK_H

#include "runtime/ground/graph.h"
#include "runtime/ground/link_format.h"
#include "runtime/ground/route/landmarks.h"
#include "streaming/store.h"

struct cb_ground;
struct cb_slot;

#define CB_CHUNK_NAV_ROUTES CB_CHUNK_TYPE('N', 'A', 'V', 'R') // At most one, city-wide.
#define CB_NAV_ROUTES_VERSION 1

#define CB_NO_POST UINT32_MAX

enum {
    CB_POST_STEPS = 4,         // To a cell, in the chunk.
    CB_DISTANCE_STEPS = 2048,  // To the side of a tile, in a table.
    CB_MAX_TABLED_POSTS = 192, // A larger cluster has no table, and straight lines stand in.
    CB_POST_BORDER = CB_SIDES, // The kinds of post. The lower ones are the sides of the tile.
    CB_POST_INLAND,
    CB_POST_TWINS = 2,
    CB_PREFETCHED_POSTS = 96
};

typedef struct cb_post {
    cb_flat at;
    float y_m;
    uint32_t patch, cluster;
    uint32_t twins[CB_POST_TWINS]; // Across the seam or the border, or CB_NO_POST.
    uint32_t first_mooring;        // Of the links that set out from here, or CB_NO_POST.
    // Both in CB_POST_STEPS to a cell.
    uint16_t gaps[CB_POST_TWINS]; // To the twins.
    uint16_t half_width;          // Of the stretch of seam that it stands for.
    uint8_t kind;
} cb_post;

typedef struct cb_cluster {
    uint32_t panel, area;
    uint32_t first_post, post_count;
    uint32_t halfway_count;               // The posts before its first on a border.
    size_t first_distance, first_halfway; // Each table has a row for each of its posts.
} cb_cluster;

// A polygon on which a link may end.
typedef struct cb_quay {
    uint32_t patch, cluster;
} cb_quay;

typedef struct cb_panel {
    const struct cb_slot *slot;
    uint32_t agent, when;
    uint32_t first_post, post_count;
    uint32_t first_quay, quay_count; // In the order of their patches.
} cb_panel;

// The post that stands in for one end of a link.
typedef struct cb_mooring {
    const cb_link_site *site; // That it was chosen for.
    uint32_t post, next;
} cb_mooring;

typedef struct cb_route_graph {
    uint32_t panel_count, cluster_count, post_count, quay_count;
    size_t distance_count, halfway_count;
    cb_panel *panels;
    cb_cluster *clusters;
    cb_post *posts;
    cb_quay *quays;
    uint16_t *distances;
    // A corner near the middle of the way between two posts: its polygon's index times
    // CB_NAV_MAX_CORNERS, plus its place in the polygon, plus one. Or zero.
    uint16_t *halfways;
    uint32_t largest_panel; // In posts.

    const cb_panel **standing; // By slot, then by agent. NULL where there is none in this state.
    cb_mooring *moorings;      // By landing.
    uint32_t *zones;           // By slot.
    cb_landmarks landmarks;
    uint64_t epoch; // Rises whenever a panel or a link comes or goes.
} cb_route_graph;

// Fills the fields above `standing`. Free the network even after a failure.
cb_status cb_route_graph_read(const struct cb_ground *ground, const cb_chunk *chunk,
                              cb_route_graph *network, cb_error *error);

// After the links have been loaded. A world without the chunk gets a network without posts.
cb_status cb_route_graph_load(struct cb_ground *ground, const cb_store *store, cb_error *error);
void cb_route_graph_free(const cb_allocator *allocator, cb_route_graph *network);

// Joins the panels that stand in the present state. Call it after the links have followed.
void cb_route_graph_follow_states(struct cb_ground *ground);

// NULL for no slot, for a platform's, and where the agent has no posts.
const cb_panel *cb_route_graph_panel(const struct cb_ground *ground, const struct cb_slot *slot,
                                     uint32_t agent);

static inline const cb_panel *cb_post_panel(const cb_route_graph *network, uint32_t post)
{
    return &network->panels[network->clusters[network->posts[post].cluster].panel];
}

// Borders make for many posts, so such a cluster keeps only the lower half of its distances. The
// others keep whole rows, which are quicker to read.
static inline bool cb_cluster_is_folded(const cb_cluster *cluster)
{
    return cluster->halfway_count < cluster->post_count;
}

// The distances from one post of a tabled cluster to each. They may be put together in `spare`.
const uint16_t *cb_cluster_row(const cb_route_graph *network, const cb_cluster *cluster, size_t row,
                               uint16_t spare[CB_MAX_TABLED_POSTS]);

// How badly two posts on one seam match, in metres, or INFINITY if one cannot step between them.
double cb_posts_mismatch_m(const struct cb_ground *ground, uint32_t agent, const cb_post *a,
                           const cb_post *b);

// The post that stands in for the end of a link, or CB_NO_POST.
uint32_t cb_panel_post_for(const struct cb_ground *ground, const cb_panel *panel,
                           const cb_link_site *site);

// It has no polygon if the post's tile is not resident, or its spot is cut out.
cb_place cb_post_place(const cb_route_graph *network, uint32_t post);

// The same, but it may also have none if it is not on the island, which saves reading its corners.
cb_place cb_post_place_on(const cb_route_graph *network, uint32_t post, const cb_island *island);

// Hints that the ground under these posts, at most CB_PREFETCHED_POSTS, will soon be read.
void cb_posts_prefetch(const cb_route_graph *network, const uint32_t *posts, uint32_t count);

// The corner between two posts of one cluster. It has no polygon if the table names none, or the
// tile is absent or cut.
cb_place cb_post_halfway(const cb_route_graph *network, uint32_t from, uint32_t to);

#endif
