#include "runtime/scenery/hibernates/index.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/status.h"
#include "runtime/zones.h"

enum { GROUP_CLUSTERS = 16 };

// Walks the pages of art in the resident zones that are background, or in those that are not.
typedef struct page_cursor {
    const cb_zones *zones;
    bool background;
    uint32_t zone, part, next_batch;

    cb_art_page page;
    uint32_t first_batch;
    const cb_zone_part *flock; // The one that follows the page, or NULL.
} page_cursor;

static bool next_page_of_zone(page_cursor *self, const cb_zone_parts *parts)
{
    while (parts && self->part < parts->count) {
        const cb_zone_part *part = parts->items[self->part++];
        if (!part->is_asset && part->chunk.type == CB_CHUNK_ART_PAGE &&
            cb_art_page_open(part->chunk.content, &self->page)) {
            const cb_zone_part *next = self->part < parts->count ? parts->items[self->part] : NULL;
            self->flock = next && next->chunk.type == CB_CHUNK_FLOCK ? next : NULL;
            self->first_batch = self->next_batch;
            self->next_batch += self->page.head.batch_count;
            return true;
        }
    }
    return false;
}

// Passes over the pages that have nothing to do with hibernates.
static bool next_page(page_cursor *self)
{
    const cb_table *table = &self->zones->store->table;
    for (; self->zone < table->zone_count; self->zone++, self->part = self->next_batch = 0) {
        const bool chosen =
            cb_zones_is_resident(self->zones, self->zone) &&
            (table->zones[self->zone].role == CB_ZONE_KIND_BACKGROUND) == self->background;
        while (chosen && next_page_of_zone(self, self->zones->items[self->zone].present)) {
            if (self->page.head.twin != 0) {
                return true;
            }
        }
    }
    return false;
}

static bool next_flock(page_cursor *self)
{
    while (next_page(self)) {
        if (self->flock) {
            return true;
        }
    }
    return false;
}

static uint64_t stamp_of(const cb_zones *zones)
{
    uint64_t stamp = 1;
    for (page_cursor at = {.zones = zones, .background = true}; next_flock(&at);) {
        stamp = cb_scramble(stamp ^ (uintptr_t)at.flock->chunk.content.data);
        stamp = cb_scramble(stamp ^ at.flock->checksum);
        stamp = cb_scramble(stamp ^ ((uint64_t)at.zone << 32 | at.first_batch));
    }
    return stamp;
}

bool cb_flock_index_fits(const cb_flock_index *index, const cb_zones *zones)
{
    return index->stamp == stamp_of(zones);
}

// A flock and its page are checked apart, so here is where they must be seen to agree.
static cb_status open_flock(const page_cursor *at, cb_flock *flock, cb_error *error)
{
    const cb_page_head *head = &at->page.head;
    if (cb_flock_open(at->flock->chunk.content, flock) && flock->twin == head->twin &&
        cb_flock_cluster(flock, flock->cluster_count - 1).batch + 1 == head->batch_count) {
        return CB_OK;
    }
    return cb_store_blame_zone(
        at->zones->store, at->zone,
        CB_FAIL(error, CB_ERR_CORRUPT, "its hibernates do not fit their meshes"), error);
}

static cb_status add_flock(cb_flock_index *index, const page_cursor *at, cb_error *error)
{
    cb_indexed_flock added = {.origin = at->page.head.origin,
                              .bounds = cb_box_empty(),
                              .zone = at->zone,
                              .first_batch = at->first_batch,
                              .batch_count = at->page.head.batch_count,
                              .art_zone = CB_NO_ART,
                              .first_bit = index->record_count};
    CB_TRY(open_flock(at, &added.flock, error));
    for (uint32_t i = 0; i < added.flock.cluster_count; i++) {
        const cb_hibernate_cluster cluster = cb_flock_cluster(&added.flock, i);
        added.bounds = cb_box_union(added.bounds, cb_cluster_box(&cluster, added.origin));
        index->clusters[index->cluster_count++] =
            (cb_cluster_ref){cluster.model, index->flock_count, i};
    }
    index->record_count += added.flock.record_count;
    index->twins[index->flock_count] = (cb_twin_ref){added.flock.twin, index->flock_count};
    index->flocks[index->flock_count++] = added;
    return CB_OK;
}

static int compare_twins(const void *a, const void *b)
{
    return CB_COMPARE(((const cb_twin_ref *)a)->twin, ((const cb_twin_ref *)b)->twin);
}

static int compare_clusters(const void *left, const void *right)
{
    const cb_cluster_ref *a = left, *b = right;
    if (a->model != b->model) {
        return CB_COMPARE(a->model, b->model);
    }
    return a->flock != b->flock ? CB_COMPARE(a->flock, b->flock)
                                : CB_COMPARE(a->cluster, b->cluster);
}

static size_t end_of_group(const cb_flock_index *index, size_t first)
{
    const cb_cluster_ref *refs = index->clusters;
    size_t end = first + 1;
    while (end < CB_MIN(index->cluster_count, first + GROUP_CLUSTERS) &&
           refs[end].model == refs[first].model &&
           index->flocks[refs[end].flock].zone == index->flocks[refs[first].flock].zone) {
        end++;
    }
    return end;
}

static bool add_groups(const cb_allocator *allocator, cb_flock_index *index)
{
    for (size_t first = 0; first < index->cluster_count; first = end_of_group(index, first)) {
        index->group_count++;
    }
    index->groups = cb_allocate(allocator, index->group_count, sizeof *index->groups);
    for (size_t i = 0, next = 0; index->groups && i < index->group_count; i++) {
        cb_cluster_group *group = &index->groups[i];
        *group = (cb_cluster_group){cb_box_empty(), next, end_of_group(index, next)};
        for (; next < group->end; next++) {
            const cb_indexed_flock *flock = &index->flocks[index->clusters[next].flock];
            const cb_hibernate_cluster cluster =
                cb_flock_cluster(&flock->flock, index->clusters[next].cluster);
            group->bounds = cb_box_union(group->bounds, cb_cluster_box(&cluster, flock->origin));
        }
    }
    return index->groups != NULL;
}

static cb_status make_room(const cb_zones *zones, cb_flock_index *index, cb_error *error)
{
    size_t flocks = 0, clusters = 0, records = 0;
    for (page_cursor at = {.zones = zones, .background = true}; next_flock(&at); flocks++) {
        cb_flock flock;
        CB_TRY(open_flock(&at, &flock, error));
        clusters += flock.cluster_count;
        records += flock.record_count;
    }
    const cb_allocator *allocator = &zones->store->allocator;
    index->flocks = cb_allocate(allocator, flocks, sizeof *index->flocks);
    index->twins = cb_allocate(allocator, flocks, sizeof *index->twins);
    index->matched = cb_allocate(allocator, flocks, sizeof *index->matched);
    index->clusters = cb_allocate(allocator, clusters, sizeof *index->clusters);
    index->awake = cb_allocate(allocator, records / 8 + 1, 1);
    return index->flocks && index->twins && index->matched && index->clusters && index->awake
               ? CB_OK
               : CB_FAIL_MEMORY(error);
}

cb_status cb_flock_index_make(const cb_zones *zones, cb_flock_index *index, cb_error *error)
{
    index->stamp = stamp_of(zones);
    index->tile_size_m = zones->store->table.source.tile_size_m;
    CB_TRY(make_room(zones, index, error));
    for (page_cursor at = {.zones = zones, .background = true}; next_flock(&at);) {
        CB_TRY(add_flock(index, &at, error));
    }
    cb_sort_in_place(index->twins, index->flock_count, sizeof *index->twins, compare_twins);
    cb_sort_in_place(index->clusters, index->cluster_count, sizeof *index->clusters,
                     compare_clusters);
    return add_groups(&zones->store->allocator, index) ? CB_OK : CB_FAIL_MEMORY(error);
}

void cb_flock_index_free(const cb_allocator *allocator, cb_flock_index *index)
{
    cb_release(allocator, index->flocks);
    cb_release(allocator, index->twins);
    cb_release(allocator, index->matched);
    cb_release(allocator, index->clusters);
    cb_release(allocator, index->groups);
    cb_release(allocator, index->awake);
    *index = (cb_flock_index){0};
}

cb_indexed_flock *cb_flock_index_find(const cb_flock_index *index, uint64_t twin)
{
    const cb_twin_ref *found = bsearch(&(cb_twin_ref){.twin = twin}, index->twins,
                                       index->flock_count, sizeof *index->twins, compare_twins);
    return found ? &index->flocks[found->flock] : NULL;
}

void cb_flock_index_match(cb_flock_index *index, const cb_zones *zones)
{
    while (index->matched_count > 0) {
        index->flocks[index->matched[--index->matched_count]].art_zone = CB_NO_ART;
    }
    for (page_cursor at = {.zones = zones}; next_page(&at);) {
        cb_indexed_flock *flock = cb_flock_index_find(index, at.page.head.twin);
        if (flock && flock->art_zone == CB_NO_ART &&
            flock->batch_count <= at.page.head.batch_count) {
            flock->art_zone = at.zone;
            flock->art_first_batch = at.first_batch;
            index->matched[index->matched_count++] = (uint32_t)(flock - index->flocks);
        }
    }
}
