#include "builders/walks/graph.h"

#include "builders/walks/corridor.h"

enum { MAX_LEG_STEPS = 48, LEAST_PIECE_STEPS = 2 };

// A straight part of a way.
typedef struct leg {
    size_t end; // In the way.
    double half_width_m;
} leg;

typedef struct layer {
    const cb_field *field;
    const cb_hubs *hubs;
    cb_walk_graph *graph;
    CB_ARRAY(uint32_t) way; // The spots from one hub to the other.
    CB_ARRAY(leg) legs;
    cb_field_walls walls; // Those near the way.
} layer;

static bool trace_way(layer *self, const cb_hub_pair *pair)
{
    self->way.count = 0;
    cb_box box = cb_box_empty();
    for (int end = 0; end < 2; end++) {
        for (uint32_t spot = pair->spots[end]; spot != CB_NO_SPOT;
             spot = self->hubs->claims[spot].from) {
            if (!CB_PUSH(self->way, spot)) {
                return false;
            }
            box = cb_box_include(box, cb_field_point(self->field, spot));
        }
        for (size_t i = 0, count = self->way.count; end == 0 && i < count / 2; i++) {
            const uint32_t spot = self->way.items[i];
            self->way.items[i] = self->way.items[count - 1 - i];
            self->way.items[count - 1 - i] = spot;
        }
    }
    return CB_RESERVE(self->legs, self->way.count) &&
           cb_corridor_find_walls(self->field, box, &self->walls);
}

static cb_vec3 way_point(const layer *self, size_t index)
{
    return cb_field_point(self->field, self->way.items[index]);
}

// A short cut may be narrower than the way that it stands for, but not by much.
static double wanted_width(const layer *self, size_t first, size_t last)
{
    int room = CB_FIELD_MAX_ROOM;
    for (size_t i = first; i <= last; i++) {
        room = CB_MIN(room, self->field->spots.items[self->way.items[i]].room);
    }
    return CB_MIN((room - 1) * self->field->step_m * 0.4, 0.5);
}

static double measure_leg(const layer *self, size_t first, size_t last)
{
    const cb_vec3 from = way_point(self, first), to = way_point(self, last);
    return from.x == to.x && from.z == to.z
               ? -1
               : cb_corridor_measure(self->field, &self->walls, from, to);
}

// Each leg goes as far along the way as a fit corridor does. False if the way is not passable.
static bool straighten_way(layer *self)
{
    self->legs.count = 0;
    for (size_t first = 0; first + 1 < self->way.count;) {
        leg next = {CB_MIN(self->way.count - 1, first + MAX_LEG_STEPS), 0};
        for (;; next.end -= (next.end - first + 3) / 4) {
            next.half_width_m = measure_leg(self, first, next.end);
            if (next.end == first + 1 || next.half_width_m >= wanted_width(self, first, next.end)) {
                break;
            }
        }
        if (next.half_width_m < 0) {
            return false;
        }
        self->legs.items[self->legs.count++] = next;
        first = next.end;
    }
    return true;
}

static cb_paving paving_at(const cb_field *field, cb_vec3 at)
{
    const uint32_t spot = cb_field_find(field, (int32_t)lround(at.x / field->step_m),
                                        (int32_t)lround(at.z / field->step_m), at.y, 1);
    return spot == CB_NO_SPOT ? CB_PAVING_NONE : field->spots.items[spot].paving;
}

static bool add_node(cb_walk_graph *graph, cb_vec3 at, uint32_t *node)
{
    *node = (uint32_t)graph->nodes.count;
    return CB_PUSH(graph->nodes,
                   (cb_walk_node){.x = (float)at.x, .y = (float)at.y, .z = (float)at.z});
}

static bool add_edge(cb_walk_graph *graph, cb_walk_edge edge)
{
    graph->nodes.items[edge.nodes[0]].degree++;
    graph->nodes.items[edge.nodes[1]].degree++;
    return CB_PUSH(graph->edges, edge);
}

// Cuts the leg at each kerb, with the node on the sidewalk's side, for people to wait at.
static bool lay_leg(const layer *self, uint32_t first, uint32_t last, double half_width_m)
{
    const cb_vec3 from = cb_walk_graph_point(self->graph, first);
    const cb_vec3 to = cb_walk_graph_point(self->graph, last);
    const int count = (int)ceil(cb_length((cb_vec3){to.x - from.x, 0, to.z - from.z}) * 4);
    cb_walk_edge edge = {.nodes = {first}, .half_width_m = (float)half_width_m};
    for (int i = 0, begun = 0; i <= count; i++) {
        const bool crosses =
            paving_at(self->field, cb_lerp(from, to, (double)i / count)) == CB_PAVING_CROSSING;
        const int kerb = crosses ? i - LEAST_PIECE_STEPS : i + LEAST_PIECE_STEPS / 2;
        if (crosses == edge.is_crossing) {
            continue;
        }
        if (kerb < begun + LEAST_PIECE_STEPS || kerb > count - LEAST_PIECE_STEPS) {
            edge.is_crossing = true;
            continue;
        }
        if (!add_node(self->graph, cb_lerp(from, to, (double)kerb / count), &edge.nodes[1]) ||
            !add_edge(self->graph, edge)) {
            return false;
        }
        edge.nodes[0] = edge.nodes[1];
        edge.is_crossing = crosses;
        begun = kerb;
    }
    edge.nodes[1] = last;
    return add_edge(self->graph, edge);
}

// Shares the pair's ground among the edges from `first` on, by their lengths.
static bool add_sources(const layer *self, size_t first, const cb_hub_pair *pair)
{
    cb_walk_graph *graph = self->graph;
    const cb_walk_edge *end = graph->edges.items + graph->edges.count;
    double whole_m = 0;
    for (const cb_walk_edge *edge = graph->edges.items + first; edge < end; edge++) {
        whole_m += edge->is_crossing ? 0 : cb_walk_graph_length(graph, edge);
    }
    bool ok = true;
    for (const cb_walk_edge *edge = graph->edges.items + first; ok && edge < end; edge++) {
        const cb_vec3 middle = cb_lerp(cb_walk_graph_point(graph, edge->nodes[0]),
                                       cb_walk_graph_point(graph, edge->nodes[1]), 0.5);
        const double share = edge->is_crossing ? 0 : cb_walk_graph_length(graph, edge) / whole_m;
        const cb_edge_source source = {
            {pair->hubs[0], pair->hubs[1]}, share, middle, paving_at(self->field, middle)};
        ok = CB_PUSH(graph->sources, source);
    }
    return ok;
}

static bool lay_pair(layer *self, const cb_hub_pair *pair)
{
    cb_walk_graph *graph = self->graph;
    if (graph->nodes.items[pair->hubs[0]].degree == CB_WALK_MAX_DEGREE ||
        graph->nodes.items[pair->hubs[1]].degree == CB_WALK_MAX_DEGREE) {
        return true;
    }
    if (!trace_way(self, pair)) {
        return false;
    }
    if (!straighten_way(self)) {
        return true;
    }
    const size_t first_edge = graph->edges.count;
    uint32_t from = pair->hubs[0];
    for (size_t i = 0; i < self->legs.count; i++) {
        uint32_t to = pair->hubs[1];
        if ((i + 1 < self->legs.count &&
             !add_node(graph, way_point(self, self->legs.items[i].end), &to)) ||
            !lay_leg(self, from, to, self->legs.items[i].half_width_m)) {
            return false;
        }
        from = to;
    }
    return add_sources(self, first_edge, pair);
}

bool cb_walk_graph_lay(const cb_field *field, const cb_hubs *hubs, cb_walk_graph *graph)
{
    layer self = {.field = field, .hubs = hubs, .graph = graph};
    graph->border_count = hubs->border_count;
    bool ok = true;
    for (size_t i = 0; ok && i < hubs->list.count; i++) {
        ok = add_node(graph, cb_field_point(field, hubs->list.items[i].spot), &(uint32_t){0});
    }
    for (size_t i = 0; ok && i < hubs->pairs.count; i++) {
        ok = lay_pair(&self, &hubs->pairs.items[i]);
    }
    free(self.way.items);
    free(self.legs.items);
    free(self.walls.items);
    return ok;
}

static bool is_dead_end(const cb_walk_graph *graph, uint32_t node)
{
    return node >= graph->border_count && graph->nodes.items[node].degree == 1;
}

static bool drop_dead_crossings(cb_walk_graph *graph)
{
    const size_t count = graph->edges.count;
    graph->edges.count = 0;
    for (size_t i = 0; i < count; i++) {
        const cb_walk_edge edge = graph->edges.items[i];
        if (edge.is_crossing &&
            (is_dead_end(graph, edge.nodes[0]) || is_dead_end(graph, edge.nodes[1]))) {
            graph->nodes.items[edge.nodes[0]].degree--;
            graph->nodes.items[edge.nodes[1]].degree--;
        } else {
            graph->sources.items[graph->edges.count] = graph->sources.items[i];
            graph->edges.items[graph->edges.count++] = edge;
        }
    }
    graph->sources.count = graph->edges.count;
    return graph->edges.count < count;
}

void cb_walk_graph_prune(cb_walk_graph *graph)
{
    while (drop_dead_crossings(graph)) {
    }
    // A node's first_end holds its new number meanwhile.
    cb_walk_node *nodes = graph->nodes.items;
    uint32_t kept = 0, kept_on_border = 0;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        nodes[i].first_end = kept;
        kept += nodes[i].degree > 0;
        kept_on_border += i < graph->border_count && nodes[i].degree > 0;
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        uint32_t *ends = graph->edges.items[i].nodes;
        ends[0] = nodes[ends[0]].first_end;
        ends[1] = nodes[ends[1]].first_end;
    }
    for (size_t i = 0; i < graph->nodes.count; i++) {
        if (nodes[i].degree > 0) {
            nodes[nodes[i].first_end] = nodes[i];
        }
    }
    graph->nodes.count = kept;
    graph->border_count = kept_on_border;
}

void cb_walk_graph_free(cb_walk_graph *graph)
{
    free(graph->nodes.items);
    free(graph->edges.items);
    free(graph->sources.items);
}
