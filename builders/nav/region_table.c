#include "builders/nav/region_table.h"

#include "base/hash.h"
#include "builders/nav/summary.h"
#include "builders/scene/intern.h"

#include <string.h>

// An overlay as a summary gives it.
typedef struct heard_overlay {
    uint64_t key, area;
    cb_bytes regions; // The hashes of their names.
} heard_overlay;

typedef struct lister {
    const cb_link_input *input;
    cb_nav_settings *settings;
    cb_strings *warnings;
    cb_intern hashes;        // Of the regions' names, numbered as the regions are.
    const cb_region **boxes; // By name, and then in the scene's order.
    bool *touches_ground;    // By region.
    CB_ARRAY(heard_overlay) heard;
} lister;

static void write_overlay(const cb_coat *coats, const cb_coat *top, cb_writer *summary)
{
    uint32_t count = 0;
    const cb_coat *plain = top;
    for (; plain->under; plain = &coats[plain->under]) {
        count++;
    }
    cb_writer_u64(summary, top->key);
    cb_writer_u64(summary, plain->key);
    cb_writer_u32(summary, count);
    for (const cb_coat *coat = top; coat->under; coat = &coats[coat->under]) {
        cb_writer_u64(summary, coat->region);
    }
}

void cb_overlays_summarize(const cb_overlays *overlays, const cb_nav_tile_data *tile,
                           cb_writer *summary)
{
    if (overlays->coats.count <= CB_AREA_BLOCKED) {
        return;
    }
    const size_t section = cb_nav_section_begin(summary, CB_SECTION_OVERLAYS);
    for (uint32_t area = 0; area < tile->area_count; area++) {
        for (size_t i = CB_AREA_BLOCKED; i < overlays->coats.count; i++) {
            const cb_coat *coat = &overlays->coats.items[i];
            if (coat->number && coat->key == tile->areas[area]) {
                write_overlay(overlays->coats.items, coat, summary);
            }
        }
    }
    cb_nav_section_end(summary, section);
}

static bool warn(const lister *l, const cb_region *box, const char *trouble)
{
    cb_writer place = {0};
    cb_scene_describe(l->input->scene, box->source, &place);
    const bool ok =
        !place.failed && cb_strings_add(l->warnings, "%s: %s", (const char *)place.data, trouble);
    cb_writer_free(&place);
    return ok;
}

static int by_name(const void *left, const void *right)
{
    const cb_region *a = *(const cb_region *const *)left, *b = *(const cb_region *const *)right;
    const int order = strcmp(a->name, b->name);
    return order ? order : CB_COMPARE(a->source, b->source);
}

// Where the boxes of a region disagree, the stricter one wins, whatever their order.
static bool add_box(lister *l, const cb_region *box)
{
    cb_nav_settings *settings = l->settings;
    const uint64_t hash = cb_hash_text(box->name);
    const uint32_t index = cb_intern_add(&l->hashes, &hash, sizeof hash);
    if (index == CB_NO_INDEX) {
        return false;
    }
    cb_nav_region *region = &settings->regions[index];
    if (index == settings->region_count) {
        *region = (cb_nav_region){box->name, box->cost, box->open};
        settings->region_count++;
    }
    if (region->open == box->open && region->cost == box->cost) {
        return true;
    }
    region->open = region->open && box->open;
    region->cost = CB_MAX(region->cost, box->cost);
    return warn(l, box,
                "another box of this region has a different \"open\" or \"cost\"; the region is "
                "closed if either is, and has the higher cost");
}

static bool list_regions(lister *l)
{
    const cb_scene *scene = l->input->scene;
    l->boxes = cb_allocate(NULL, scene->regions.count, sizeof(const cb_region *));
    l->touches_ground = cb_allocate(NULL, scene->regions.count, sizeof(bool));
    l->settings->regions = cb_allocate(NULL, scene->regions.count, sizeof(cb_nav_region));
    if (!l->boxes || !l->touches_ground || !l->settings->regions) {
        return false;
    }
    for (size_t i = 0; i < scene->regions.count; i++) {
        l->boxes[i] = &scene->regions.items[i];
    }
    cb_sort((void *)l->boxes, scene->regions.count, sizeof(const cb_region *), by_name);
    bool ok = true;
    for (size_t i = 0; i < scene->regions.count && ok; i++) {
        ok = add_box(l, l->boxes[i]);
    }
    return ok;
}

static int by_key(const void *a, const void *b)
{
    return CB_COMPARE(((const heard_overlay *)a)->key, ((const heard_overlay *)b)->key);
}

static bool hear_units(lister *l)
{
    for (size_t i = 0; i < l->input->unit_count; i++) {
        cb_reader reader =
            cb_reader_of(cb_nav_section(l->input->units[i].summary, CB_SECTION_OVERLAYS));
        while (!reader.failed && reader.offset < reader.size) {
            heard_overlay overlay;
            overlay.key = cb_reader_u64(&reader);
            overlay.area = cb_reader_u64(&reader);
            overlay.regions.size = cb_reader_u32(&reader) * sizeof(uint64_t);
            overlay.regions.data = cb_reader_take(&reader, overlay.regions.size, 1);
            if (!reader.failed && !CB_PUSH(l->heard, overlay)) {
                return false;
            }
        }
    }
    cb_sort(l->heard.items, l->heard.count, sizeof(heard_overlay), by_key);
    return true;
}

static void add_overlay(lister *l, const heard_overlay *heard)
{
    cb_nav_settings *settings = l->settings;
    cb_nav_overlay overlay = {heard->key, cb_nav_area_of_key(settings, heard->area),
                              settings->overlay_region_count, 0};
    for (cb_reader reader = cb_reader_of(heard->regions); reader.offset < reader.size;) {
        const uint64_t hash = cb_reader_u64(&reader);
        const uint32_t region = cb_intern_find(&l->hashes, &hash, sizeof hash);
        if (region != CB_NO_INDEX) {
            settings->overlay_regions[settings->overlay_region_count++] = region;
            l->touches_ground[region] = true;
            overlay.region_count++;
        }
    }
    settings->overlays[settings->overlay_count++] = overlay;
}

static bool list_overlays(lister *l)
{
    size_t regions = 0;
    for (size_t i = 0; i < l->heard.count; i++) {
        regions += l->heard.items[i].regions.size / sizeof(uint64_t);
    }
    l->settings->overlays = cb_allocate(NULL, l->heard.count, sizeof(cb_nav_overlay));
    l->settings->overlay_regions = cb_allocate(NULL, regions, sizeof(uint32_t));
    if (!l->settings->overlays || !l->settings->overlay_regions) {
        return false;
    }
    for (size_t i = 0; i < l->heard.count; i++) {
        if (i == 0 || l->heard.items[i].key != l->heard.items[i - 1].key) {
            add_overlay(l, &l->heard.items[i]);
        }
    }
    return true;
}

static bool warn_of_idle_regions(const lister *l)
{
    const cb_region **box = l->boxes;
    for (uint32_t i = 0; i < l->settings->region_count; i++) {
        while (strcmp((*box)->name, l->settings->regions[i].name) != 0) {
            box++;
        }
        if (!l->touches_ground[i] && !cb_link_input_omits(l->input, (*box)->transform.origin) &&
            !warn(l, *box,
                  "this region touches no walkable ground, so it changes nothing; check its "
                  "\"position\", which is its centre, and its \"size\"")) {
            return false;
        }
    }
    return true;
}

bool cb_regions_describe(const cb_link_input *input, cb_nav_settings *settings,
                         cb_strings *warnings)
{
    lister l = {input, settings, .warnings = warnings};
    const bool ok =
        list_regions(&l) && hear_units(&l) && list_overlays(&l) && warn_of_idle_regions(&l);
    cb_intern_free(&l.hashes);
    free((void *)l.boxes);
    free(l.touches_ground);
    free(l.heard.items);
    return ok;
}
