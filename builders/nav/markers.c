#include "builders/nav/markers.h"

#include "base/hash.h"
#include "navgen/locate.h"

#include <string.h>

// A marker's first byte.
enum { MARKER_REGION, MARKER_LINK_END };

// Neither `open` nor `cost` is here, so changing them bakes no tile.
static bool mark_region(const cb_region *region, cb_markers *markers)
{
    const cb_transform *box = &region->transform;
    const cb_box bounds = cb_transform_box(box, (cb_box){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}});
    cb_writer *content = cb_markers_add(markers, bounds, region->condition, region->source);
    if (!content) {
        return false;
    }
    cb_writer_u8(content, MARKER_REGION);
    cb_writer_u64(content, cb_hash_text(region->name));
    cb_writer_vec3(content, box->x);
    cb_writer_vec3(content, box->y);
    cb_writer_vec3(content, box->z);
    cb_writer_vec3(content, box->origin);
    return !content->failed;
}

uint64_t cb_scene_link_id(const cb_link *link)
{
    const double numbers[] = {link->from.x, link->from.y, link->from.z, link->to.x,
                              link->to.y,   link->to.z,   link->cost,   link->both_ways};
    uint64_t words[CB_COUNT_OF(numbers) + 2] = {cb_hash_text(link->name), cb_hash_text(link->kind)};
    memcpy(&words[2], numbers, sizeof numbers);
    uint8_t bytes[sizeof words];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(words[i / 8] >> i % 8 * 8);
    }
    return cb_hash64(bytes, sizeof bytes);
}

static bool mark_link_end(const cb_link *link, uint8_t end, cb_markers *markers)
{
    const cb_vec3 at = end == CB_LINK_FROM ? link->from : link->to;
    const cb_vec3 snap = {CB_LINK_SNAP_M, CB_LINK_SNAP_M, CB_LINK_SNAP_M};
    const cb_box bounds = {cb_sub(at, snap), cb_add(at, snap)};
    cb_writer *content = cb_markers_add(markers, bounds, link->condition, link->source);
    if (!content) {
        return false;
    }
    cb_writer_u8(content, MARKER_LINK_END);
    cb_writer_u64(content, cb_scene_link_id(link));
    cb_writer_u8(content, end);
    cb_writer_vec3(content, at);
    cb_writer_text(content, link->name);
    cb_writer_text(content, link->kind);
    cb_writer_f64(content, link->cost);
    cb_writer_u8(content, link->both_ways);
    return !content->failed;
}

bool cb_link_serves_layer(const cb_scene *scene, const cb_link *link, uint32_t layer)
{
    size_t agent = 0;
    while (!(scene->agents.items[agent].media & CB_MEDIUM_GROUND) || layer-- > 0) {
        agent++;
    }
    return link->agents >> agent & 1;
}

cb_status cb_nav_markers(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                         cb_error *error)
{
    bool ok = true;
    for (size_t i = 0; i < scene->regions.count && ok; i++) {
        ok = mark_region(&scene->regions.items[i], markers);
    }
    for (size_t i = 0; i < scene->links.count && ok; i++) {
        const cb_link *link = &scene->links.items[i];
        ok = !cb_link_serves_layer(scene, link, layer) ||
             (mark_link_end(link, CB_LINK_FROM, markers) &&
              mark_link_end(link, CB_LINK_TO, markers));
    }
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

// False if the marker is of another type, or the same as the one before it.
static bool open_marker(const cb_unit *unit, size_t index, uint8_t type, cb_reader *reader)
{
    const cb_writer *content = &unit->markers[index]->content;
    const cb_writer *last = index > 0 ? &unit->markers[index - 1]->content : NULL;
    *reader = cb_reader_of(cb_writer_bytes(content));
    return cb_reader_u8(reader) == type &&
           !(last && last->size == content->size && !memcmp(last->data, content->data, last->size));
}

bool cb_markers_read_regions(const cb_unit *unit, cb_overlays *overlays)
{
    for (size_t i = 0; i < unit->marker_count; i++) {
        cb_reader reader;
        if (!open_marker(unit, i, MARKER_REGION, &reader)) {
            continue;
        }
        cb_region_box box;
        box.region = cb_reader_u64(&reader);
        box.transform.x = cb_reader_vec3(&reader);
        box.transform.y = cb_reader_vec3(&reader);
        box.transform.z = cb_reader_vec3(&reader);
        box.transform.origin = cb_reader_vec3(&reader);
        if (!CB_PUSH(overlays->boxes, box)) {
            return false;
        }
    }
    return true;
}

bool cb_markers_find_sites(const cb_unit *unit, const cb_nav_tile_data *tile,
                           const cb_nav_grid *grid, cb_site_reports *sites)
{
    for (size_t i = 0; i < unit->marker_count; i++) {
        cb_reader reader;
        if (!open_marker(unit, i, MARKER_LINK_END, &reader)) {
            continue;
        }
        cb_site_report report;
        report.id = cb_reader_u64(&reader);
        report.end = cb_reader_u8(&reader);
        cb_nav_spot spot;
        if (!cb_nav_locate(tile, grid, cb_reader_vec3(&reader), CB_LINK_SNAP_M, &spot)) {
            continue;
        }
        report.patch = spot.patch;
        report.at = spot.at;
        report.offset_m = spot.distance_m;
        report.name = cb_reader_text(&reader);
        report.kind = cb_reader_text(&reader);
        report.cost = cb_reader_f64(&reader);
        report.both_ways = cb_reader_u8(&reader) != 0;
        if (!CB_PUSH(*sites, report)) {
            return false;
        }
    }
    return true;
}
