// Disjoint sets over an array of parents. A set's root is its lowest member, so results do not
// depend on the order of joins.
#ifndef CB_BASE_SETS_H
#define CB_BASE_SETS_H

#include <stddef.h>
#include <stdint.h>

static inline void cb_sets_reset(uint32_t *parents, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        parents[i] = (uint32_t)i;
    }
}

static inline uint32_t cb_sets_find(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

// Returns the joined set's root.
static inline uint32_t cb_sets_join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = cb_sets_find(parents, a);
    b = cb_sets_find(parents, b);
    const uint32_t root = a < b ? a : b;
    parents[a] = parents[b] = root;
    return root;
}

// Replaces each parent with its set's number, counted in order of roots. Returns how many sets.
static inline uint32_t cb_sets_number(uint32_t *parents, size_t count)
{
    uint32_t sets = 0;
    for (size_t i = 0; i < count; i++) {
        parents[i] = parents[i] == i ? sets++ : parents[parents[i]];
    }
    return sets;
}

#endif
