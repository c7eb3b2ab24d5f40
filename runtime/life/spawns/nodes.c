// The chunk gives only the tree's shape. What a node says of its sites is summed up here, so it
// cannot disagree with them.
#include "base/memory.h"
#include "runtime/life/spawns/tree.h"

// The values of the states that pass one test, with every value of the other states.
static uint64_t values_passing(const cb_states *states, const cb_state_test *test)
{
    uint64_t first = 0;
    for (uint32_t i = 0; i < test->state; i++) {
        first += states->states[i].value_count;
    }
    const uint64_t all = UINT64_MAX >> (64 - states->states[test->state].value_count);
    return ~cb_spawn_value_bits(all & ~test->values, first);
}

static uint64_t values_of(const cb_states *states, uint32_t when)
{
    if (when == CB_ALWAYS) {
        return UINT64_MAX;
    }
    uint64_t any = 0, term = UINT64_MAX;
    for (uint32_t i = states->first_tests[when]; i < states->first_tests[when + 1]; i++) {
        term &= values_passing(states, &states->tests[i]);
        if (states->tests[i].ends_term) {
            any |= term;
            term = UINT64_MAX;
        }
    }
    return any;
}

static void include(cb_spawn_node *node, const cb_spawn_node *part)
{
    node->bounds = cb_box_union(node->bounds, part->bounds);
    node->kinds |= part->kinds;
    node->tags |= part->tags;
    node->districts |= part->districts;
    node->values |= part->values;
}

static void sum_leaf(const cb_spawn_tree *tree, const cb_states *states, cb_spawn_node *leaf)
{
    for (uint32_t i = 0; i < leaf->site_count; i++) {
        const cb_spawn_key *key = &tree->keys[leaf->first_site + i];
        include(leaf, &(cb_spawn_node){.bounds = {key->at, key->at},
                                       .kinds = cb_spawn_kind_bit(key->kind),
                                       .tags = key->tags,
                                       .districts = key->districts,
                                       .values = values_of(states, key->when)});
    }
}

// Its children are summed up already. False if they are missing, or do not share out its sites.
static bool sum_branch(cb_spawn_tree *tree, uint32_t index)
{
    cb_spawn_node *branch = &tree->nodes[index];
    if (index + 1 == tree->node_count || branch[1].after == tree->node_count) {
        return false;
    }
    const cb_spawn_node *first = branch + 1, *second = &tree->nodes[first->after];
    include(branch, first);
    include(branch, second);
    branch->after = second->after;
    return (uint64_t)first->site_count + second->site_count == branch->site_count;
}

static bool sum_up(cb_spawn_tree *tree, const cb_states *states)
{
    for (uint32_t i = tree->node_count; i-- > 0;) {
        cb_spawn_node *node = &tree->nodes[i];
        if (node->site_count <= CB_SPAWN_LEAF_SITES) {
            sum_leaf(tree, states, node);
        } else if (!sum_branch(tree, i)) {
            return false;
        }
    }
    return tree->node_count == 0 || tree->nodes[0].after == tree->node_count;
}

bool cb_spawn_nodes_read(cb_reader *reader, const cb_store *store, cb_spawn_tree *tree)
{
    tree->node_count = cb_reader_count(reader, sizeof(uint32_t));
    tree->nodes = cb_allocate(&store->allocator, tree->node_count, sizeof *tree->nodes);
    if (!tree->nodes) {
        return false;
    }
    uint64_t in_leaves = 0;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        const uint32_t count = cb_reader_u32(reader);
        tree->nodes[i] = (cb_spawn_node){.bounds = cb_box_empty(),
                                         .first_site = (uint32_t)in_leaves,
                                         .site_count = count,
                                         .after = i + 1};
        in_leaves += count <= CB_SPAWN_LEAF_SITES ? count : 0;
    }
    reader->failed =
        reader->failed || in_leaves != tree->site_count || !sum_up(tree, &store->table.states);
    return true;
}
