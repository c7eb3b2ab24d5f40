#include "runtime/zones.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/zone_product.h"

#include <string.h>

static const cb_zone_entry *entry_of(const cb_zones *zones, uint32_t zone)
{
    return &zones->store->table.zones[zone];
}

static void enqueue(cb_zones *zones, uint32_t zone)
{
    if (!zones->items[zone].queued) {
        zones->items[zone].queued = true;
        zones->changes[zones->change_count++] = zone;
    }
}

static void let_go(cb_zones *zones, cb_zone_part *part)
{
    if (--part->holders > 0) {
        return;
    }
    zones->held_bytes -= part->bytes;
    zones->held_assets -= part->is_asset;
    if (zones->keeps_garbage) {
        part->next_discarded = zones->garbage.first;
        zones->garbage = (cb_zone_garbage){part, zones->garbage.bytes + part->bytes};
    } else {
        cb_zone_part_free(zones, part);
    }
}

static void exchange(cb_zones *zones, cb_zone_part **place, cb_zone_part *with)
{
    with->holders++;
    let_go(zones, *place);
    *place = with;
}

// A list may be both present and next, and goes when it is neither.
static void replace(cb_zones *zones, cb_zone_state *item, cb_zone_parts **place,
                    cb_zone_parts *with)
{
    cb_zone_parts *old = *place;
    *place = with;
    if (old && old != item->present && old != item->next) {
        for (uint32_t i = 0; i < old->count; i++) {
            let_go(zones, old->items[i]);
        }
        zones->held_bytes -= old->own_bytes;
        cb_release(&zones->store->allocator, old);
    }
}

cb_zone_garbage cb_zones_take_garbage(cb_zones *zones)
{
    cb_zone_garbage taken = zones->garbage;
    zones->garbage = (cb_zone_garbage){0};
    for (cb_zone_part **link = &taken.first; *link;) {
        cb_zone_part *part = *link;
        if (part->object && part->product->is_shared && part->product->is_shared(part->object)) {
            *link = part->next_discarded;
            taken.bytes -= part->bytes;
            cb_zone_part_free(zones, part);
        } else {
            link = &part->next_discarded;
        }
    }
    return taken;
}

void cb_zone_garbage_free(const cb_zones *zones, cb_zone_garbage garbage)
{
    for (cb_zone_part *part = garbage.first, *next; part; part = next) {
        next = part->next_discarded;
        cb_zone_part_free(zones, part);
    }
}

static bool fits(const cb_zones *zones, const cb_zone_parts *parts, const uint8_t *values)
{
    return parts && cb_zone_parts_fit(&zones->store->table, parts, values);
}

bool cb_zones_fit(const cb_zones *zones, uint32_t zone, const uint8_t *values)
{
    const cb_zone_state *item = &zones->items[zone];
    return fits(zones, item->next, values) || fits(zones, item->present, values);
}

uint64_t cb_zones_bytes_of(const cb_zones *zones, uint32_t zone)
{
    const cb_zone_parts *parts = zones->items[zone].next;
    uint64_t bytes = parts ? parts->own_bytes : 0;
    for (uint32_t i = 0; parts && i < parts->count; i++) {
        bytes += parts->items[i]->bytes;
    }
    return bytes;
}

// No more assets can come or go in an update than are held, so that it need not allocate.
cb_status cb_zones_reserve(cb_zones *zones, size_t asset_count, cb_error *error)
{
    const size_t needed = zones->held_assets + asset_count;
    if (needed <= zones->asset_news_capacity) {
        return CB_OK;
    }
    cb_asset_news *news = cb_allocate_raw(&zones->store->allocator, 2 * needed, sizeof *news);
    if (!news) {
        return CB_FAIL_MEMORY(error);
    }
    if (zones->asset_news_count > 0) {
        memcpy(news, zones->asset_news, zones->asset_news_count * sizeof *news);
    }
    cb_release(&zones->store->allocator, zones->asset_news);
    zones->asset_news = news;
    zones->asset_news_capacity = 2 * needed;
    return CB_OK;
}

// Both lists are mostly in the same order, so the search goes on from `*at`.
static cb_zone_part *find_held(const cb_zone_parts *held, const cb_zone_part *wanted, uint32_t *at)
{
    for (uint32_t tried = 0; held && tried < held->count; tried++) {
        cb_zone_part *part = held->items[(*at)++ % held->count];
        if (part->chunk.type == wanted->chunk.type && part->chunk.layer == wanted->chunk.layer &&
            (wanted->is_asset ? cb_digest_equal(part->id, wanted->id)
                              : part->checksum == wanted->checksum)) {
            return part;
        }
    }
    return NULL;
}

cb_status cb_zones_hold(cb_zones *zones, cb_zone_parts *parts, cb_error *error)
{
    cb_zone_state *item = &zones->items[parts->zone];
    for (uint32_t i = 0, at = 0; i < parts->count; i++) {
        if (!parts->items[i]->product && !find_held(item->next, parts->items[i], &at)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "zone %s has changed since it was prepared",
                           entry_of(zones, parts->zone)->name);
        }
    }
    CB_TRY(cb_zones_reserve(zones, parts->asset_count, error));
    zones->held_bytes += parts->bytes;
    zones->held_assets += parts->asset_count;
    for (uint32_t i = 0, at = 0; i < parts->count; i++) {
        cb_zone_part **place = &parts->items[i];
        cb_zone_part *held = (*place)->product ? NULL : find_held(item->next, *place, &at);
        if (held) {
            exchange(zones, place, held);
        }
    }
    replace(zones, item, &item->next, parts);
    enqueue(zones, parts->zone);
    return CB_OK;
}

static void set_asked(cb_zones *zones, uint32_t zone, bool asked)
{
    if (zones->items[zone].asked == asked) {
        return;
    }
    zones->items[zone].asked = asked;
    enqueue(zones, zone);
    const cb_zone_entry *entry = entry_of(zones, zone);
    for (uint32_t i = 0; i < entry->need_count; i++) {
        cb_zone_state *need = &zones->items[entry->needs[i]];
        need->needed_by = asked ? need->needed_by + 1 : need->needed_by - 1;
        if (need->needed_by == 0) {
            enqueue(zones, entry->needs[i]);
        }
    }
}

void cb_zones_ask(cb_zones *zones, uint32_t zone)
{
    set_asked(zones, zone, true);
}

void cb_zones_unload(cb_zones *zones, uint32_t zone)
{
    set_asked(zones, zone, false);
}

cb_status cb_zones_hand_over(cb_zones *zones, cb_zone_parts *parts, cb_error *error)
{
    const uint32_t zone = parts->zone;
    const cb_zone_entry *entry = entry_of(zones, zone);
    for (uint32_t i = 0; i < entry->need_count; i++) {
        if (!zones->items[entry->needs[i]].next) {
            return CB_FAIL(error, CB_NOT_LOADED, "zone %s needs %s, which is not loaded",
                           entry->name, entry_of(zones, entry->needs[i])->name);
        }
    }
    CB_TRY(cb_zones_hold(zones, parts, error));
    cb_zones_ask(zones, zone);
    return CB_OK;
}

void cb_zones_set_values(cb_zones *zones, const uint8_t *values)
{
    const cb_table *table = &zones->store->table;
    if (memcmp(values, zones->wanted_values, table->states.state_count) == 0) {
        return;
    }
    memcpy(zones->wanted_values, values, table->states.state_count);
    zones->states_changed = true;
    for (uint32_t zone = 0; zone < table->zone_count; zone++) {
        if (zones->items[zone].next && !fits(zones, zones->items[zone].present, values)) {
            enqueue(zones, zone);
        }
    }
}

// What the zone shows after this update, or NULL.
static cb_zone_parts *target_of(const cb_zones *zones, uint32_t zone)
{
    const cb_zone_state *item = &zones->items[zone];
    const uint8_t *values = zones->wanted_values;
    if (!cb_zones_is_wanted(zones, zone) ||
        !cb_when_holds(&zones->store->table.states, entry_of(zones, zone)->when, values)) {
        return NULL;
    }
    if (fits(zones, item->present, values)) {
        return item->present;
    }
    return fits(zones, item->next, values) ? item->next : NULL;
}

static void publish(cb_zones *zones, cb_zone_part *asset, bool arrived)
{
    const cb_digest ids[] = {asset->id, asset->alias};
    for (int i = 0; i < (cb_digest_equal(asset->alias, (cb_digest){0}) ? 1 : 2); i++) {
        if (arrived) {
            asset->nodes[i] = (cb_id_node){.id = ids[i], .item = asset};
            cb_id_table_add(&zones->assets, &zones->store->allocator, &asset->nodes[i]);
        } else {
            cb_id_table_remove(&zones->assets, &zones->store->allocator, &asset->nodes[i]);
        }
    }
    zones->asset_news[zones->asset_news_count++] =
        (cb_asset_news){asset->id, asset->chunk.type, arrived};
}

// A copy of an asset that is there already gives way to it.
static void bring_assets(cb_zones *zones, cb_zone_parts *parts)
{
    for (uint32_t i = 0; i < parts->asset_count; i++) {
        cb_zone_part *twin = cb_id_table_find(&zones->assets, parts->items[i]->id);
        if (twin) {
            exchange(zones, &parts->items[i], twin);
        }
        if (parts->items[i]->users++ == 0) {
            publish(zones, parts->items[i], true);
        }
    }
}

static void drop_assets(cb_zones *zones, const cb_zone_parts *parts)
{
    for (uint32_t i = 0; i < parts->asset_count; i++) {
        if (--parts->items[i]->users == 0) {
            publish(zones, parts->items[i], false);
        }
    }
}

static void mark(const cb_zone_parts *parts, bool stays)
{
    for (uint32_t i = 0; parts && i < parts->count; i++) {
        parts->items[i]->stays = stays;
    }
}

static void begin_change(cb_zones *zones, uint32_t zone)
{
    cb_zone_state *item = &zones->items[zone];
    cb_zone_parts *target = target_of(zones, zone);
    if (target == item->present) {
        return;
    }
    if (item->resident) {
        zones->zone_news[zones->zone_news_count++] = (cb_zone_news){zone, true};
    }
    if (target) {
        bring_assets(zones, target);
    }
    mark(target, true);
    for (const cb_zone_product *const *row = cb_zone_products; item->present && *row; row++) {
        if ((*row)->withdraw) {
            (*row)->withdraw(zones, item->present, target);
        }
    }
    mark(target, false);
}

static void swap_lists(cb_zones *zones, uint32_t zone)
{
    cb_zone_state *item = &zones->items[zone];
    cb_zone_parts *target = target_of(zones, zone);
    if (item->present && item->present != target) {
        drop_assets(zones, item->present);
    }
    replace(zones, item, &item->present, target);
    if (target || !cb_zones_is_wanted(zones, zone)) {
        replace(zones, item, &item->next, target);
    }
}

static void follow_states(cb_zones *zones)
{
    const size_t count = zones->store->table.states.state_count;
    if (zones->states_changed &&
        memcmp(zones->store->state_values, zones->wanted_values, count) != 0) {
        memcpy(zones->store->state_values, zones->wanted_values, count);
        if (zones->ground) {
            cb_ground_follow_states(zones->ground);
        }
    }
    zones->states_changed = false;
}

// One product's failure does not keep the others in a state that has passed.
static cb_status attach(cb_zones *zones, uint32_t zone, cb_error *error)
{
    cb_zone_state *item = &zones->items[zone];
    cb_status first = CB_OK;
    for (const cb_zone_product *const *row = cb_zone_products; item->present && *row; row++) {
        if ((*row)->attach) {
            const cb_status status =
                (*row)->attach(zones, item->present, first == CB_OK ? error : NULL);
            first = first == CB_OK ? status : first;
        }
    }
    if (first != CB_OK) {
        cb_error_prefix(error, "%s, zone %s", zones->store->path, entry_of(zones, zone)->name);
    }
    const bool resident = item->present && first == CB_OK;
    if (resident && !item->resident) {
        zones->zone_news[zones->zone_news_count++] = (cb_zone_news){zone, false};
    }
    item->resident = resident;
    return first;
}

static void forget_news(cb_zones *zones)
{
    zones->zone_news_count = zones->asset_news_count = 0;
    if (zones->held_assets == 0) {
        cb_release(&zones->store->allocator, zones->asset_news);
        zones->asset_news = NULL;
        zones->asset_news_capacity = 0;
    }
}

cb_status cb_zones_apply(cb_zones *zones, cb_error *error)
{
    forget_news(zones);
    zones->revision += zones->change_count > 0;
    // Assets come before any go, so that one which passes from zone to zone never moves. Tiles go
    // before any come, so that none is attached in a state that is not its own.
    for (uint32_t i = 0; i < zones->change_count; i++) {
        begin_change(zones, zones->changes[i]);
    }
    for (uint32_t i = 0; i < zones->change_count; i++) {
        swap_lists(zones, zones->changes[i]);
    }
    follow_states(zones);
    cb_status first_failure = CB_OK;
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < zones->change_count; i++) {
        const uint32_t zone = zones->changes[i];
        const cb_status status = attach(zones, zone, waiting == 0 ? error : NULL);
        zones->items[zone].queued = status != CB_OK;
        if (status != CB_OK) {
            first_failure = waiting == 0 ? status : first_failure;
            zones->changes[waiting++] = zone;
        }
    }
    zones->change_count = waiting;
    return first_failure;
}
