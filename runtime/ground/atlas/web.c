#include "runtime/ground/atlas/web.h"

#include "base/memory.h"

#include <string.h>

// Without `arcs`, it counts each node's run. With them, each node's number must be where its run
// ends, and becomes where it starts.
static void deal(const cb_way *ways, size_t way_count, int direction, uint32_t *first, cb_arc *arcs)
{
    for (const cb_way *way = ways + way_count; way > ways;) {
        way--;
        const uint32_t ends[2] = {way->from, way->to};
        const int count = way->both_ways ? 2 : 1;
        for (int i = 0; i < count && way->from != way->to; i++) {
            const int from = direction ^ i;
            if (arcs) {
                arcs[--first[ends[from]]] = (cb_arc){ends[from ^ 1], way->kind};
            } else {
                first[ends[from]]++;
            }
        }
    }
}

// Drops each arc that is the same as its node's last one to the same place.
static void thin(uint32_t node_count, uint32_t *first, cb_arc *arcs, uint32_t *last_to)
{
    memset(last_to, 0, node_count * sizeof *last_to);
    uint32_t kept = 0;
    for (uint32_t node = 0; node < node_count; node++) {
        const uint32_t start = first[node];
        first[node] = kept;
        for (uint32_t i = start; i < first[node + 1]; i++) {
            const cb_arc arc = arcs[i];
            if (last_to[arc.to] <= first[node] || arcs[last_to[arc.to] - 1].kind != arc.kind) {
                arcs[kept++] = arc;
                last_to[arc.to] = kept;
            }
        }
    }
    first[node_count] = kept;
}

bool cb_web_build(const cb_allocator *allocator, uint32_t node_count, const cb_way *ways,
                  size_t way_count, cb_web *web)
{
    *web = (cb_web){.node_count = node_count};
    cb_arc *arcs = cb_allocate_raw(allocator, way_count, 2 * sizeof *arcs);
    uint32_t *last_to = cb_allocate_raw(allocator, node_count, sizeof *last_to);
    bool built = arcs && last_to && way_count < UINT32_MAX / 2;
    for (int direction = 0; direction < 2 && built; direction++) {
        uint32_t *first = cb_allocate(allocator, (size_t)node_count + 1, sizeof *first);
        web->first_arcs[direction] = first;
        if (first) {
            deal(ways, way_count, direction, first, NULL);
            for (uint32_t i = 0; i < node_count; i++) {
                first[i + 1] += first[i];
            }
            deal(ways, way_count, direction, first, arcs);
            thin(node_count, first, arcs, last_to);
            web->arcs[direction] = cb_allocate_raw(allocator, first[node_count], sizeof *arcs);
        }
        built = first && web->arcs[direction];
        if (built) {
            memcpy(web->arcs[direction], arcs, first[node_count] * sizeof *arcs);
        }
    }
    cb_release(allocator, arcs);
    cb_release(allocator, last_to);
    return built;
}

void cb_web_free(const cb_allocator *allocator, cb_web *web)
{
    for (int direction = 0; direction < 2; direction++) {
        cb_release(allocator, web->first_arcs[direction]);
        cb_release(allocator, web->arcs[direction]);
    }
    *web = (cb_web){0};
}
