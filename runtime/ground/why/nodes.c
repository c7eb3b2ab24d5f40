// A trial's nodes, the ways that the atlas lacks, and the flood over them all.
#include "base/memory.h"
#include "runtime/ground/why/trial.h"

uint32_t cb_trial_node(const cb_trial *trial, const cb_island *island)
{
    const cb_slot *slot = island->tile->slot;
    uint32_t node = CB_UNCHARTED;
    if (!slot->frame) {
        const size_t index = (size_t)(slot - trial->inquiry->ground->slots);
        node = cb_land_of(trial->lands, index, cb_page_island(&trial->sheet.pages[index], island));
    }
    for (uint32_t i = 0; node == CB_UNCHARTED && i < trial->stray_count; i++) {
        node = trial->strays[i] == island ? trial->lands->web.node_count + i : node;
    }
    return node;
}

uint32_t cb_trial_area(const cb_trial *trial, uint32_t node)
{
    const uint32_t lands = trial->lands->web.node_count;
    return node < lands ? trial->lands->areas[node] : trial->strays[node - lands]->area;
}

uint32_t cb_trial_berth(const cb_trial *trial, uint32_t landing)
{
    const cb_berth berth = trial->sheet.berths[landing];
    return cb_land_of(trial->lands, berth.slot, berth.island);
}

static uint32_t adopt(cb_trial *trial, const cb_island *island)
{
    const uint32_t node = cb_trial_node(trial, island);
    if (node != CB_UNCHARTED) {
        return node;
    }
    trial->strays[trial->stray_count] = island;
    return trial->lands->web.node_count + trial->stray_count++;
}

static uint32_t snap(cb_trial *trial, cb_vec3 at)
{
    cb_place place;
    return cb_query_snap(&trial->query, at, &at, &place) == CB_OK
               ? adopt(trial, place.polygon->island)
               : CB_UNCHARTED;
}

static uint32_t dock_node(cb_trial *trial, const cb_landing *end)
{
    if (!end->place.polygon) {
        return CB_UNCHARTED;
    }
    const cb_slot *slot = end->place.polygon->island->tile->slot;
    return !slot->frame && trial->turned[slot - trial->inquiry->ground->slots]
               ? snap(trial, end->site->at)
               : adopt(trial, end->place.polygon->island);
}

// Counts the ways, and writes them unless `ways` is NULL.
static void add_way(cb_way *ways, size_t *count, cb_way way)
{
    if (way.from != CB_UNCHARTED && way.to != CB_UNCHARTED) {
        if (ways) {
            ways[*count] = way;
        }
        ++*count;
    }
}

static size_t list_extras(cb_trial *trial, cb_changes changes, cb_way *ways)
{
    const cb_ground *ground = trial->inquiry->ground;
    size_t count = 0;
    for (size_t i = 0; i < changes.count; i++) {
        const cb_change *c = &changes.items[i];
        if (c->kind == CB_CAUSE_ONE_WAY) {
            add_way(ways, &count,
                    (cb_way){cb_trial_berth(trial, 2 * c->index + CB_LINK_TO),
                             cb_trial_berth(trial, 2 * c->index + CB_LINK_FROM),
                             ground->links.table.links[c->index].kind, false});
        }
    }
    for (const cb_dock *dock = ground->fleet.joined; dock; dock = dock->next_joined) {
        if (dock->link.agent == trial->query.agent) {
            const uint32_t aboard = dock_node(trial, &dock->landings[CB_DOCK_ABOARD]);
            const uint32_t ashore = dock_node(trial, &dock->landings[CB_DOCK_ASHORE]);
            add_way(ways, &count, (cb_way){aboard, ashore, dock->link.kind, true});
        }
    }
    for (uint32_t i = 0; i < trial->stray_count; i++) {
        const cb_island *island = trial->strays[i];
        for (const cb_bridge *b = island->bridges; b && island->tile->slot->frame; b = b->next) {
            add_way(ways, &count,
                    (cb_way){adopt(trial, island), adopt(trial, b->to), CB_ON_FOOT, false});
        }
    }
    return count;
}

// The two ends, the shores, and all that is aboard.
static size_t most_strays(const cb_ground *ground)
{
    size_t most = 2;
    for (const cb_platform *p = ground->fleet.present; p; p = p->next) {
        most += p->deck.polygon_count + p->dock_count;
    }
    return most;
}

static void allow_all_areas(cb_trial *trial)
{
    for (uint32_t i = 0; i < cb_nav_area_total(&trial->ground.settings); i++) {
        trial->query.weights[i] = 1;
    }
}

// The ground under an end that is off the mesh only because that ground is barred.
static uint32_t snap_to_any(cb_trial *trial, cb_vec3 at)
{
    allow_all_areas(trial);
    const uint32_t node = snap(trial, at);
    cb_query_weigh(&trial->query);
    return node;
}

bool cb_trial_anchor(cb_trial *trial, cb_changes changes)
{
    cb_inquiry *inquiry = trial->inquiry;
    const cb_allocator *allocator = inquiry->ground->allocator;
    trial->strays = cb_allocate(allocator, most_strays(inquiry->ground), sizeof *trial->strays);
    if (!cb_inquiry_has_memory(inquiry, trial->strays)) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        const uint32_t node = snap(trial, inquiry->ends[i]);
        trial->nodes[i] = node != CB_UNCHARTED ? node : snap_to_any(trial, inquiry->ends[i]);
    }
    const size_t count = list_extras(trial, changes, NULL);
    trial->node_count = trial->lands->web.node_count + trial->stray_count;
    trial->sides = cb_allocate(allocator, trial->node_count, sizeof *trial->sides);
    cb_way *ways = cb_allocate(allocator, count, sizeof *ways);
    const bool built = trial->sides && ways &&
                       cb_web_build(allocator, trial->node_count, ways,
                                    list_extras(trial, changes, ways), &trial->extras);
    cb_release(allocator, ways);
    return cb_inquiry_has_memory(inquiry, built);
}

static void spread(cb_trial *trial, int direction, uint32_t node, uint32_t *queue, uint32_t *count)
{
    const uint8_t side = (uint8_t)(1U << direction);
    if (!(trial->sides[node] & side) &&
        cb_query_allows(&trial->query, cb_trial_area(trial, node))) {
        trial->sides[node] |= side;
        queue[(*count)++] = node;
    }
}

static void flood_side(cb_trial *trial, int direction, uint32_t *queue)
{
    const cb_web *const webs[2] = {&trial->extras, &trial->lands->web};
    uint32_t count = 0;
    spread(trial, direction, trial->nodes[direction], queue, &count);
    for (uint32_t i = 0; i < count; i++) {
        for (int w = 0; w < 2 && queue[i] < webs[w]->node_count; w++) {
            const cb_arc *end = cb_web_arcs(webs[w], direction, queue[i] + 1);
            for (const cb_arc *a = cb_web_arcs(webs[w], direction, queue[i]); a < end; a++) {
                if (a->kind == CB_ON_FOOT || trial->query.kind_costs[a->kind] < INFINITY) {
                    spread(trial, direction, a->to, queue, &count);
                }
            }
        }
    }
}

bool cb_trial_flood(cb_trial *trial)
{
    const cb_allocator *allocator = trial->inquiry->ground->allocator;
    uint32_t *queue = cb_allocate_raw(allocator, trial->node_count, sizeof *queue);
    for (int end = 0; end < 2 && cb_inquiry_has_memory(trial->inquiry, queue); end++) {
        if (trial->nodes[end] != CB_UNCHARTED) {
            flood_side(trial, end, queue);
        }
    }
    cb_release(allocator, queue);
    return trial->nodes[1] != CB_UNCHARTED && trial->sides[trial->nodes[1]] & 1;
}

void cb_trial_open_all(cb_trial *trial)
{
    allow_all_areas(trial);
    for (uint32_t i = 0; i < trial->ground.links.table.kind_count; i++) {
        trial->query.kind_costs[i] = 1;
    }
    cb_trial_flood(trial);
}
