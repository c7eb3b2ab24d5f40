#include "inspect/sources/origins.h"

#include "base/file.h"
#include "builders/scene/sections.h"

#include <string.h>

static cb_status list_pages(cb_origins *origins, const cb_bundle *bundle, cb_error *error)
{
    cb_bundle_cursor cursor = cb_bundle_begin(bundle);
    for (cb_stored_chunk stored; cb_bundle_next(&cursor, &stored);) {
        if (stored.type == CB_CHUNK_ORIGINS_PAGE && !CB_PUSH(origins->pages, stored)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

static bool suits_table(const cb_origins *origins)
{
    const cb_table *table = &origins->store->table;
    return origins->pages.count == origins->head.pages.count &&
           origins->head.zone_ends.count == table->zone_count &&
           origins->head.states.state_count == table->states.state_count;
}

static cb_status decode(cb_origins *origins, cb_error *error)
{
    cb_bundle bundle;
    CB_TRY(cb_bundle_open(cb_writer_bytes(&origins->file), CB_MAGIC_ORIGINS, &bundle, error));
    const cb_status status =
        cb_bundle_unpack(&bundle, CB_CHUNK_ORIGINS_HEAD, NULL, &origins->head_chunk, error);
    if (status == CB_NOT_FOUND) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it has no list of origins");
    }
    CB_TRY(status);
    CB_TRY(cb_origins_head_read(&origins->head_chunk, &origins->head, error));
    CB_TRY(list_pages(origins, &bundle, error));
    return suits_table(origins)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it belongs to another world");
}

cb_status cb_origins_open(const cb_store *store, cb_origins *origins, cb_error *error)
{
    *origins = (cb_origins){
        .store = store,
        .path = cb_format("%s/%s", store->path, cb_origins_file_name_of(store->bundle.digest).text),
        .head.limits = cb_default_settings.check};
    if (!origins->path) {
        return CB_FAIL_MEMORY(error);
    }
    cb_status status = cb_file_read(origins->path, CB_BUNDLE_MAX_BYTES, &origins->file, error);
    if (status != CB_OK) {
        return status == CB_ERR_NO_FILE ? CB_OK : status;
    }
    origins->is_present = true;
    status = decode(origins, error);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s", origins->path);
    }
    return status;
}

void cb_origins_close(cb_origins *origins)
{
    free(origins->path);
    free(origins->pages.items);
    cb_origins_head_free(&origins->head);
    cb_chunk_free(NULL, &origins->head_chunk);
    cb_writer_free(&origins->file);
    *origins = (cb_origins){0};
}

typedef struct search {
    const cb_box *within;
    const uint8_t *values;
    cb_origin_visitor *visitor;
    void *user;
} search;

static cb_status visit_page(const cb_origins *origins, cb_bytes content, const search *wanted,
                            cb_error *error)
{
    cb_origin_cursor cursor = {.reader = cb_reader_of(content)};
    for (cb_origin object; cb_origin_next(&origins->head, &cursor, &object);) {
        if ((!wanted->within || cb_boxes_meet(object.bounds, *wanted->within)) &&
            (!wanted->values ||
             cb_when_holds(&origins->head.states, object.when, wanted->values))) {
            CB_TRY(wanted->visitor(wanted->user, &object, error));
        }
    }
    return cursor.reader.failed
               ? CB_FAIL(error, CB_ERR_CORRUPT, "%s: damaged: a page of origins makes no sense",
                         origins->path)
               : CB_OK;
}

cb_status cb_origins_visit(const cb_origins *origins, const cb_box *within, const uint8_t *values,
                           cb_origin_visitor *visitor, void *user, cb_error *error)
{
    const search wanted = {within, values, visitor, user};
    for (size_t i = 0; i < origins->pages.count; i++) {
        if (within && !cb_boxes_meet(origins->head.pages.items[i], *within)) {
            continue;
        }
        cb_chunk page;
        CB_TRY(cb_chunk_unpack(&origins->pages.items[i], NULL, &page, error));
        const cb_status status = visit_page(origins, page.content, &wanted, error);
        cb_chunk_free(NULL, &page);
        CB_TRY(status);
    }
    return CB_OK;
}

char *cb_origin_line_text(cb_origin_line line)
{
    return line.line > 0 ? cb_format("%s:%u", line.file, line.line) : cb_format("%s", line.file);
}

cb_status cb_culprit_set(cb_culprit *culprit, const cb_origin *object, cb_error *error)
{
    cb_culprit_free(culprit);
    *culprit = (cb_culprit){*object->name ? cb_format("%s (%s)", object->name, object->asset)
                                          : cb_format("%s", object->asset),
                            cb_origin_line_text(object->line), object->bounds, object->lod};
    return culprit->asset && culprit->source ? CB_OK : CB_FAIL_MEMORY(error);
}

void cb_culprit_free(cb_culprit *culprit)
{
    free(culprit->asset);
    free(culprit->source);
    *culprit = (cb_culprit){0};
}

typedef struct inquiry {
    unsigned affects;
    cb_culprit *culprit;
} inquiry;

static double size_of(cb_box box)
{
    return cb_distance(box.min, box.max);
}

static cb_status keep_smallest(void *user, const cb_origin *object, cb_error *error)
{
    const inquiry *asked = user;
    const bool is_smallest =
        !asked->culprit->asset || size_of(object->bounds) < size_of(asked->culprit->bounds);
    return (object->affects & asked->affects) && is_smallest
               ? cb_culprit_set(asked->culprit, object, error)
               : CB_OK;
}

cb_status cb_origins_blame(const cb_origins *origins, cb_vec3 at, double reach_m, unsigned affects,
                           const uint8_t *values, cb_culprit *culprit, cb_error *error)
{
    const cb_box within = cb_box_grow((cb_box){at, at}, reach_m);
    cb_culprit_free(culprit);
    return cb_origins_visit(origins, &within, values, keep_smallest, &(inquiry){affects, culprit},
                            error);
}

const cb_origin_line *cb_origins_find_named(const cb_origins *origins, const char *type,
                                            const char *name, cb_vec3 at)
{
    const cb_named_origin *best = NULL;
    for (size_t i = 0; i < origins->head.named.count; i++) {
        const cb_named_origin *named = &origins->head.named.items[i];
        if (strcmp(named->name, name) == 0 && strcmp(named->type, type) == 0 &&
            (!best || cb_distance(named->at, at) < cb_distance(best->at, at))) {
            best = named;
        }
    }
    return best ? &best->line : NULL;
}

const uint32_t *cb_origins_zone_assets(const cb_origins *origins, uint32_t zone, size_t *count)
{
    const cb_origins_head *head = &origins->head;
    const bool is_known = zone < head->zone_ends.count;
    const size_t first = is_known && zone > 0 ? head->zone_ends.items[zone - 1] : 0;
    *count = is_known ? head->zone_ends.items[zone] - first : 0;
    return *count > 0 ? &head->zone_assets.items[first] : NULL;
}

static void add_use(cb_shape_use *total, const cb_shape_use *more)
{
    const uint64_t objects = total->objects + more->objects;
    const uint64_t triangles = total->triangles + more->triangles;
    if (total->objects == 0 || more->most_triangles > total->most_triangles) {
        *total = *more;
    }
    total->objects = objects;
    total->triangles = triangles;
}

static cb_status count_object(void *user, const cb_origin *object, cb_error *error)
{
    (void)error;
    cb_shape_use *by_shape = user;
    add_use(&by_shape[object->shape],
            &(cb_shape_use){object->asset, 1, object->triangles, object->line, object->bounds,
                            object->triangles});
    return CB_OK;
}

static int compare_assets(const void *left, const void *right)
{
    const cb_shape_use *a = left, *b = right;
    const int order = strcmp(a->asset, b->asset);
    return order != 0 ? order : CB_COMPARE(a->asset, b->asset);
}

static int compare_triangles(const void *left, const void *right)
{
    const cb_shape_use *a = left, *b = right;
    return a->triangles != b->triangles ? CB_COMPARE(b->triangles, a->triangles)
                                        : compare_assets(a, b);
}

// A model has a shape for each of its meshes.
static void join_by_asset(cb_shape_uses *uses, size_t shape_count)
{
    size_t used = 0;
    for (size_t i = 0; i < shape_count; i++) {
        if (uses->items[i].objects > 0) {
            uses->items[used++] = uses->items[i];
        }
    }
    cb_sort(uses->items, used, sizeof *uses->items, compare_assets);
    for (size_t i = 0; i < used; i++) {
        if (i > 0 && strcmp(uses->items[uses->count - 1].asset, uses->items[i].asset) == 0) {
            add_use(&uses->items[uses->count - 1], &uses->items[i]);
        } else {
            uses->items[uses->count++] = uses->items[i];
        }
    }
    cb_sort(uses->items, uses->count, sizeof *uses->items, compare_triangles);
}

cb_status cb_origins_tally(const cb_origins *origins, const cb_box *within, cb_shape_uses *uses,
                           cb_error *error)
{
    const size_t shape_count = origins->head.shapes.count;
    *uses = (cb_shape_uses){cb_allocate(NULL, shape_count, sizeof *uses->items), 0, shape_count};
    if (!uses->items) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(cb_origins_visit(origins, within, NULL, count_object, uses->items, error));
    join_by_asset(uses, shape_count);
    return CB_OK;
}

cb_status cb_origins_verify(const cb_store *store, cb_error *error)
{
    cb_origins origins;
    cb_shape_uses uses = {0};
    cb_status status = cb_origins_open(store, &origins, error);
    if (status == CB_OK) {
        status = origins.is_present
                     ? cb_origins_tally(&origins, NULL, &uses, error)
                     : CB_FAIL(error, CB_ERR_CORRUPT, "%s: missing; build or copy the world again",
                               origins.path);
    }
    free(uses.items);
    cb_origins_close(&origins);
    return status;
}
