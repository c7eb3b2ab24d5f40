#include "runtime/ground/cut.h"

#include "base/memory.h"
#include "runtime/ground/cut_graph.h"

// All that a resident tile needs for its next graph, made before any tile changes.
typedef struct change {
    cb_ground_tile *tile;
    cb_cut_graph made;
    cb_seam seams[CB_SIDES];
} change;

void cb_cuts_undo(const cb_allocator *allocator, cb_ground_tile *tile)
{
    cb_cut_graph old = {tile->graph, tile->rim, tile->cut};
    if (tile->cut) {
        tile->graph = tile->cut->baked;
        tile->rim = tile->cut->baked_rim;
        tile->cut = NULL;
        cb_cut_graph_free(allocator, &old);
    }
}

static void install(const cb_ground *ground, cb_ground_tile *tile, const cb_cut_graph *made)
{
    cb_cuts_undo(ground->allocator, tile);
    tile->cut_revision = ground->cutouts.revision;
    if (made->cut) {
        tile->cut = made->cut;
        tile->cut->baked = tile->graph;
        tile->cut->baked_rim = tile->rim;
        tile->graph = made->graph;
        tile->rim = made->rim;
    }
}

bool cb_cuts_apply_to(const cb_ground *ground, cb_ground_tile *tile)
{
    if (tile->cut_revision == ground->cutouts.revision || tile->slot->frame) {
        return true;
    }
    cb_cut_graph made;
    if (!cb_cut_graph_build(ground, tile, &made)) {
        cb_cut_graph_free(ground->allocator, &made);
        return false;
    }
    install(ground, tile, &made);
    return true;
}

static bool make_graphs(const cb_ground *ground, change *changes, size_t *count)
{
    const cb_cutout_list *list = &ground->cutouts;
    for (uint32_t i = 0; i < list->stale_count; i++) {
        for (uint32_t agent = 0; agent < ground->settings.agent_count; agent++) {
            cb_ground_tile *tile = ground->slots[list->stale[i]].tiles[agent];
            if (!tile || tile->cut_revision == list->revision) {
                continue;
            }
            change *next = &changes[(*count)++];
            next->tile = tile;
            if (!cb_cut_graph_build(ground, tile, &next->made)) {
                return false;
            }
            if (next->made.cut) {
                tile->next_rim = &next->made.rim;
            } else if (tile->cut) {
                tile->next_rim = &tile->cut->baked_rim;
            } else {
                --*count;
            }
        }
    }
    return true;
}

// A seam between two tiles that both change is the business of the one to the west or north.
static cb_ground_tile *partner(const cb_ground_tile *tile, int side)
{
    cb_ground_tile *other = cb_tile_across(tile, side);
    return other && (!other->next_rim || side == CB_SIDE_EAST || side == CB_SIDE_SOUTH) ? other
                                                                                        : NULL;
}

static bool find_seams(const cb_ground *ground, change *next)
{
    const cb_ground_tile *tile = next->tile;
    for (int side = 0; side < CB_SIDES; side++) {
        const cb_ground_tile *other = partner(tile, side);
        if (other && !cb_seam_find(ground, tile, side, other, &next->seams[side])) {
            return false;
        }
    }
    return true;
}

static void seat(cb_ground *ground, change *next)
{
    cb_ground_tile *tile = next->tile;
    ground->polygon_count += tile->graph.polygon_count;
    cb_links_seat(ground, tile);
    for (int side = 0; side < CB_SIDES; side++) {
        if (next->seams[side].crossings) {
            cb_seam_join(&next->seams[side]);
            tile->seams[side] = cb_tile_across(tile, side)->seams[side ^ 1] = next->seams[side];
            next->seams[side] = (cb_seam){0};
        }
    }
}

static void commit(cb_ground *ground, change *changes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cb_tile_part(ground, changes[i].tile);
        cb_links_unseat(ground, changes[i].tile);
        ground->polygon_count -= changes[i].tile->graph.polygon_count;
    }
    for (size_t i = 0; i < count; i++) {
        install(ground, changes[i].tile, &changes[i].made);
        changes[i].made = (cb_cut_graph){0};
    }
    for (size_t i = 0; i < count; i++) {
        seat(ground, &changes[i]);
    }
    ground->epoch += count > 0;

    cb_cutout_list *list = &ground->cutouts;
    while (list->stale_count > 0) {
        list->is_stale[list->stale[--list->stale_count]] = false;
    }
}

bool cb_cuts_apply(cb_ground *ground)
{
    if (ground->cutouts.stale_count == 0) {
        return true;
    }
    const size_t most = (size_t)ground->cutouts.stale_count * ground->settings.agent_count;
    change *changes = cb_allocate(ground->allocator, most, sizeof *changes);
    size_t count = 0;
    bool ok = changes && make_graphs(ground, changes, &count);
    for (size_t i = 0; i < count && ok; i++) {
        ok = find_seams(ground, &changes[i]);
    }
    if (ok) {
        commit(ground, changes, count);
    }
    for (size_t i = 0; i < count; i++) {
        changes[i].tile->next_rim = NULL;
        cb_cut_graph_free(ground->allocator, &changes[i].made);
        for (int side = 0; side < CB_SIDES; side++) {
            cb_release(ground->allocator, changes[i].seams[side].crossings);
        }
    }
    cb_release(ground->allocator, changes);
    return ok;
}

cb_polygon *cb_tile_pieces(const cb_ground_tile *tile, uint32_t patch, uint32_t *count)
{
    const uint32_t first = tile->cut ? tile->cut->first_piece[patch] : patch;
    *count = tile->cut ? tile->cut->first_piece[patch + 1] - first : 1;
    return &tile->graph.polygons[first];
}

cb_polygon *cb_tile_find_polygon(const cb_ground_tile *tile, uint32_t patch, cb_flat at)
{
    const cb_graph *baked = tile->cut ? &tile->cut->baked : &tile->graph;
    if (patch >= baked->polygon_count) {
        return NULL;
    }
    if (!tile->cut) {
        return &baked->polygons[patch];
    }
    const cb_flat settled = cb_polygon_settle(&baked->polygons[patch], at);
    uint32_t count;
    cb_polygon *pieces = cb_tile_pieces(tile, patch, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (cb_polygon_holds(&pieces[i], settled)) {
            return &pieces[i];
        }
    }
    return NULL;
}
