#include "inspect/totals/variety.h"

#include "base/memory.h"
#include "base/status.h"

static int compare_tiles(const void *left, const void *right)
{
    const cb_zone_entry *a = left, *b = right;
    return a->tile_z != b->tile_z ? CB_COMPARE(a->tile_z, b->tile_z)
                                  : CB_COMPARE(a->tile_x, b->tile_x);
}

// The zone's tile is the latest of variety->tiles. `counted` holds, by state, the last that
// counted.
static void count_states(const cb_states *states, const cb_zone_entry *zone, uint64_t *counted,
                         cb_variety *variety)
{
    for (uint32_t i = 0; i <= zone->variant_count; i++) {
        const uint32_t when = i == 0 ? zone->when : zone->whens[i - 1];
        for (uint32_t test = states->first_tests[when]; test < states->first_tests[when + 1];
             test++) {
            const uint32_t state = states->tests[test].state;
            variety->state_tiles[state] += counted[state] != variety->tiles;
            counted[state] = variety->tiles;
        }
    }
}

cb_status cb_variety_measure(const cb_table *table, cb_variety *variety, cb_error *error)
{
    const size_t state_count = table->states.state_count;
    *variety = (cb_variety){.state_tiles = cb_allocate(NULL, state_count, sizeof(uint64_t))};
    uint64_t *counted = cb_allocate(NULL, state_count, sizeof *counted);
    cb_zone_entry *zones = cb_allocate(NULL, table->zone_count, sizeof *zones);
    const bool allocated = variety->state_tiles && counted && zones;
    if (allocated && table->zone_count > 0) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < table->zone_count; i++) {
            const cb_zone_kind kind = table->zones[i].role;
            if (kind != CB_ZONE_KIND_ASSET && kind != CB_ZONE_KIND_BACKGROUND &&
                kind != CB_ZONE_KIND_SPAWN && !cb_zone_kind_is_named(kind)) {
                zones[count++] = table->zones[i];
            }
        }
        cb_sort(zones, count, sizeof *zones, compare_tiles);
        uint64_t last_varying = 0;
        for (uint32_t i = 0; i < count; i++) {
            variety->tiles += i == 0 || compare_tiles(&zones[i - 1], &zones[i]) != 0;
            if (zones[i].variant_count > 0 || zones[i].when != CB_ALWAYS) {
                variety->varying_tiles += last_varying != variety->tiles;
                last_varying = variety->tiles;
                count_states(&table->states, &zones[i], counted, variety);
            }
        }
    }
    free(counted);
    free(zones);
    return allocated ? CB_OK : CB_FAIL_MEMORY(error);
}
