#include "inspect/diff/parts.h"

#include "streaming/asset_list.h"

#include <string.h>

// By the letters of docs/formats/world.md. Any other type goes by its letters.
static const char *const type_words[][2] = {
    {"TABL", "states and list of zones"},
    {"SIZE", "account of sizes"},
    {"USES", "list of assets"},
    {"NAVS", "agents, areas and regions"},
    {"NAVL", "links"},
    {"NAVA", "connections"},
    {"NAVR", "route graph"},
    {"NAVT", "navmesh"},
    {"NAVP", "platforms"},
    {"XPCT", "what the scene expects"},
    {"SPWN", "sites"},
    {"SOFF", "sites that are off"},
    {"LANE", "lanes"},
    {"BOTS", "bots' data"},
    {"SVOS", "octree settings"},
    {"SVOC", "octree"},
    {"COLX", "collision index"},
    {"COLT", "collision"},
    {"LSKY", "skies"},
    {"LGRD", "light"},
    {"WLKS", "walking network's totals"},
    {"WALK", "walking network"},
    {"MRKS", "markup index"},
    {"MARK", "markup"},
    {"OBST", "obstructions"},
    {"ARTP", "art"},
    {"PROB", "probes"},
    {"IMPB", "impostors"},
    {"IMPA", "impostor atlas"},
    {"HIBR", "hibernates"},
    {"MAPT", "map"},
};

static char *name_of(const cb_diff_part *part)
{
    if (part->asset) {
        return cb_format("%s", part->asset);
    }
    const cb_chunk_type type = part->type;
    const char letters[5] = {(char)type, (char)(type >> 8), (char)(type >> 16), (char)(type >> 24)};
    for (size_t i = 0; i < CB_COUNT_OF(type_words); i++) {
        if (strcmp(type_words[i][0], letters) == 0) {
            return cb_format("%s", type_words[i][1]);
        }
    }
    return cb_format("%s", letters);
}

bool cb_parts_add_chunks(cb_parts *parts, int side, const cb_bundle *bundle)
{
    bool added = true;
    cb_bundle_cursor cursor = cb_bundle_begin(bundle);
    for (cb_stored_chunk chunk; added && cb_bundle_next(&cursor, &chunk);) {
        const uint64_t identity[] = {chunk.checksum, chunk.layer, chunk.variant, chunk.version};
        added = chunk.layer == CB_ASSET_LAYER ||
                CB_PUSH(*parts, (cb_diff_part){NULL, chunk.type, side, chunk.stored.size,
                                               cb_hash64(identity, sizeof identity)});
    }
    return added;
}

static int compare_parts(const void *left, const void *right)
{
    const cb_diff_part *a = left, *b = right;
    if (a->asset && b->asset) {
        return strcmp(a->asset, b->asset);
    }
    return 2 * CB_COMPARE(a->asset != NULL, b->asset != NULL) + CB_COMPARE(a->type, b->type);
}

static uint64_t swing(const cb_part_change *change)
{
    const uint64_t *bytes = change->bytes;
    return CB_MAX(bytes[CB_OLD], bytes[CB_NEW]) - CB_MIN(bytes[CB_OLD], bytes[CB_NEW]);
}

static int compare_changes(const void *left, const void *right)
{
    const cb_part_change *a = left, *b = right;
    const int order = 2 * CB_COMPARE(swing(b), swing(a)) + CB_COMPARE(b->is_asset, a->is_asset);
    return order != 0 ? order : strcmp(a->name, b->name);
}

bool cb_parts_compare(cb_parts *parts, cb_part_changes *changes)
{
    cb_sort(parts->items, parts->count, sizeof *parts->items, compare_parts);
    for (size_t i = 0; i < parts->count;) {
        const cb_diff_part *first = &parts->items[i];
        cb_part_change change = {.is_asset = first->asset != NULL};
        uint64_t sums[CB_BOTH] = {0};
        for (; i < parts->count && compare_parts(first, &parts->items[i]) == 0; i++) {
            change.bytes[parts->items[i].side] += parts->items[i].bytes;
            sums[parts->items[i].side] += parts->items[i].checksum;
        }
        if (swing(&change) > 0 || sums[CB_OLD] != sums[CB_NEW]) {
            change.name = name_of(first);
            if (!change.name || !CB_PUSH(*changes, change)) {
                free(change.name);
                return false;
            }
        }
    }
    cb_sort(changes->items, changes->count, sizeof *changes->items, compare_changes);
    return true;
}

void cb_part_changes_free(cb_part_changes *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        free(changes->items[i].name);
    }
    free(changes->items);
    *changes = (cb_part_changes){0};
}
