#include "builders/light/probe_index.h"

#include "base/random.h"

// Chains count probes from 1, and end with 0.
static uint32_t *head_of(const cb_probe_index *index, cb_light_node node)
{
    const uint64_t column = (uint64_t)node.x << 32 | (uint32_t)node.z;
    return &index->heads[cb_scramble(column + (uint64_t)node.y * 0x9E3779B97F4A7C15U) &
                         (index->head_count - 1)];
}

bool cb_probe_index_update(cb_probe_index *index)
{
    const size_t count = index->lattice->probes.count;
    if (!index->heads) {
        index->head_count = 1024;
        while (index->head_count < count) {
            index->head_count *= 2;
        }
        index->heads = cb_allocate(NULL, index->head_count, sizeof *index->heads);
    }
    if (!index->heads || !CB_RESERVE(index->links, count + 1)) {
        return false;
    }
    while (index->links.count < count) {
        const cb_lattice_probe *probe = &index->lattice->probes.items[index->links.count];
        uint32_t *head = head_of(index, probe->node);
        index->links.items[index->links.count++] = *head;
        *head = probe->dropped ? *head : (uint32_t)index->links.count;
    }
    return true;
}

void cb_probe_index_free(cb_probe_index *index)
{
    free(index->heads);
    free(index->links.items);
}

size_t cb_probe_index_find(const cb_probe_index *index, cb_light_node node,
                           uint32_t found[CB_MAX_NODE_PROBES])
{
    size_t count = 0;
    for (uint32_t i = *head_of(index, node); i != 0 && count < CB_MAX_NODE_PROBES;
         i = index->links.items[i - 1]) {
        const cb_light_node other = index->lattice->probes.items[i - 1].node;
        if (other.x == node.x && other.y == node.y && other.z == node.z) {
            found[count++] = i - 1;
        }
    }
    return count;
}
