#include "runtime/ground/route/joints.h"

#include "base/memory.h"

// For each post of the graph: how many posts may be looked at, and how many joints kept.
enum { LOOKS_A_POST = 512, JOINTS_A_POST = 16 };

// The graph is gone over twice: first to count, while there are no items, and then to fill them.
typedef struct finder {
    const cb_ground *ground;
    const cb_route_graph *network;
    cb_joints *joints;
    // The variants of a tile, as a list of panels that counts from one.
    uint32_t *first_variants; // By slot, then by agent.
    uint32_t *next_variants;  // By panel.
    uint64_t looks, count;
} finder;

static bool is_over_budget(const finder *f)
{
    const uint64_t posts = f->network->post_count;
    return f->looks > posts * LOOKS_A_POST || f->count > posts * JOINTS_A_POST;
}

static uint32_t *variants_of(const finder *f, const cb_slot *slot, uint32_t agent)
{
    const size_t index = (size_t)(slot - f->ground->slots);
    return &f->first_variants[index * f->ground->settings.agent_count + agent];
}

static const cb_panel *first_variant(const finder *f, const cb_slot *slot, uint32_t agent)
{
    const uint32_t first = slot ? *variants_of(f, slot, agent) : 0;
    return first ? &f->network->panels[first - 1] : NULL;
}

static const cb_panel *next_variant(finder *f, const cb_panel *panel)
{
    const uint32_t next = f->next_variants[panel - f->network->panels];
    f->looks += 1 + panel->post_count;
    return next && !is_over_budget(f) ? &f->network->panels[next - 1] : NULL;
}

static void join(finder *f, uint32_t a, uint32_t b, double length)
{
    cb_joints *joints = f->joints;
    f->count += 2;
    if (joints->items) {
        joints->items[--joints->firsts[a]] = (cb_joint){b, (float)length};
        joints->items[--joints->firsts[b]] = (cb_joint){a, (float)length};
    } else {
        joints->firsts[a]++;
        joints->firsts[b]++;
    }
}

static void join_across_seam(finder *f, const cb_panel *panel, uint32_t index)
{
    const cb_post *posts = f->network->posts, *post = &posts[index];
    const cb_panel *other = first_variant(f, panel->slot->neighbours[post->kind], panel->agent);
    for (; other; other = next_variant(f, other)) {
        for (uint32_t i = other->first_post; i < other->first_post + other->post_count; i++) {
            if (posts[i].kind == (post->kind ^ 1) &&
                cb_posts_mismatch_m(f->ground, panel->agent, post, &posts[i]) < INFINITY) {
                join(f, index, i, cb_flat_distance(post->at, posts[i].at));
            }
        }
    }
}

static void join_panel(finder *f, const cb_panel *panel)
{
    const uint32_t end = panel->first_post + panel->post_count;
    for (uint32_t i = panel->first_post; i < end && !is_over_budget(f); i++) {
        const cb_post *post = &f->network->posts[i];
        if (post->kind == CB_SIDE_EAST || post->kind == CB_SIDE_SOUTH) {
            join_across_seam(f, panel, i);
        } else if (post->kind == CB_POST_BORDER && post->twins[0] > i) {
            join(f, i, post->twins[0], 0);
        }
    }
}

static const cb_panel *variants_under(finder *f, const cb_link_site *site, uint32_t agent)
{
    f->looks++;
    return first_variant(f, cb_ground_find_slot(f->ground, site->tile_x, site->tile_z), agent);
}

static void join_to_link_goal(finder *f, const cb_link_entry *link, uint32_t from)
{
    const cb_post *posts = f->network->posts;
    const cb_link_site *sites =
        &f->ground->links.table.sites[link->first_site + link->site_counts[CB_LINK_FROM]];
    for (uint32_t i = 0; i < link->site_counts[CB_LINK_TO] && !is_over_budget(f); i++) {
        const cb_panel *panel = variants_under(f, &sites[i], link->agent);
        for (; panel; panel = next_variant(f, panel)) {
            const uint32_t to = cb_panel_post_for(f->ground, panel, &sites[i]);
            if (to != CB_NO_POST) {
                join(f, from, to, cb_flat_distance(posts[from].at, posts[to].at));
            }
        }
    }
}

static void join_link(finder *f, const cb_link_entry *link)
{
    const cb_link_site *sites = &f->ground->links.table.sites[link->first_site];
    for (uint32_t i = 0; i < link->site_counts[CB_LINK_FROM] && !is_over_budget(f); i++) {
        const cb_panel *panel = variants_under(f, &sites[i], link->agent);
        for (; panel; panel = next_variant(f, panel)) {
            const uint32_t from = cb_panel_post_for(f->ground, panel, &sites[i]);
            if (from != CB_NO_POST) {
                join_to_link_goal(f, link, from);
            }
        }
    }
}

static void join_all(finder *f)
{
    f->looks = f->count = 0;
    for (uint32_t i = 0; i < f->network->panel_count; i++) {
        join_panel(f, &f->network->panels[i]);
    }
    const cb_link_table *table = &f->ground->links.table;
    for (uint32_t i = 0; i < table->link_count; i++) {
        join_link(f, &table->links[i]);
    }
}

static cb_status find(finder *f)
{
    for (uint32_t i = 0; i < f->network->panel_count; i++) {
        const cb_panel *panel = &f->network->panels[i];
        f->next_variants[i] = *variants_of(f, panel->slot, panel->agent);
        *variants_of(f, panel->slot, panel->agent) = i + 1;
    }
    join_all(f);
    if (is_over_budget(f)) {
        return CB_OUT_OF_BUDGET;
    }
    cb_joints *joints = f->joints;
    for (uint32_t i = 0; i < f->network->post_count; i++) {
        joints->firsts[i + 1] += joints->firsts[i];
    }
    joints->items = cb_allocate_raw(f->ground->allocator, (size_t)f->count, sizeof *joints->items);
    if (!joints->items) {
        return CB_ERR_MEMORY;
    }
    join_all(f);
    return CB_OK;
}

cb_status cb_joints_find(const cb_ground *ground, cb_joints *joints)
{
    const cb_allocator *allocator = ground->allocator;
    finder f = {.ground = ground, .network = &ground->network, .joints = joints};
    *joints = (cb_joints){0};
    joints->firsts = cb_allocate(allocator, f.network->post_count + (size_t)1, sizeof(uint32_t));
    f.first_variants =
        cb_allocate(allocator, ground->slot_count * ground->settings.agent_count, sizeof(uint32_t));
    f.next_variants = cb_allocate(allocator, f.network->panel_count, sizeof(uint32_t));
    const cb_status status =
        joints->firsts && f.first_variants && f.next_variants ? find(&f) : CB_ERR_MEMORY;
    cb_release(allocator, f.first_variants);
    cb_release(allocator, f.next_variants);
    return status;
}

void cb_joints_free(const cb_allocator *allocator, cb_joints *joints)
{
    cb_release(allocator, joints->firsts);
    cb_release(allocator, joints->items);
}
