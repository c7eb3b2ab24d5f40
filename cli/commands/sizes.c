#include "cli/reports/sizes.h"
#include "cli/command.h"
#include "cli/print.h"
#include "inspect/sources/sizes_source.h"

enum { PRINTED_ROWS = 10 };

typedef struct row {
    uint64_t bytes;
    size_t index;
} row;

// One list of the report, the largest first.
typedef CB_ARRAY(row) ranking;

typedef struct report {
    cb_store store;
    cb_sizes sizes;
    uint64_t world_bytes;
    ranking types, tiles, zones, assets;
    cb_strings warnings;
} report;

static int compare_rows(const void *left, const void *right)
{
    const row *a = left, *b = right;
    return a->bytes != b->bytes ? CB_COMPARE(b->bytes, a->bytes) : CB_COMPARE(a->index, b->index);
}

static bool rank(report *self)
{
    const cb_sizes *sizes = &self->sizes;
    bool kept = true;
    self->world_bytes = cb_store_total_bytes(&self->store);
    for (size_t i = 0; kept && i < self->store.table.zone_count; i++) {
        kept = CB_PUSH(self->zones, (row){self->store.table.zones[i].stored_bytes, i});
    }
    for (size_t i = 0; kept && i < sizes->types.count; i++) {
        kept = CB_PUSH(self->types, (row){sizes->types.items[i].bytes, i});
    }
    for (size_t i = 0; kept && i < sizes->tiles.count; i++) {
        const cb_load_size *loads = sizes->tiles.items[i].loads;
        kept =
            CB_PUSH(self->tiles, (row){loads[CB_LOAD_BASE].bytes + loads[CB_LOAD_DETAIL].bytes, i});
    }
    for (size_t i = 0; kept && i < sizes->assets.count; i++) {
        kept = CB_PUSH(self->assets, (row){cb_asset_size_on_disk(&sizes->assets.items[i]), i});
    }
    ranking *const lists[] = {&self->types, &self->tiles, &self->zones, &self->assets};
    for (size_t i = 0; i < CB_COUNT_OF(lists); i++) {
        cb_sort(lists[i]->items, lists[i]->count, sizeof(row), compare_rows);
    }
    return kept;
}

static cb_spelled spell_type(cb_chunk_type type)
{
    return (cb_spelled){{(char)type, (char)(type >> 8), (char)(type >> 16), (char)(type >> 24)}};
}

static void emit_type(cb_emitter *out, const report *self, row at)
{
    const cb_type_size *type = &self->sizes.types.items[at.index];
    cb_emit_text(out, "type", spell_type(type->type).text);
    cb_emit_count(out, "chunks", type->chunks);
    cb_emit_count(out, "content_bytes", type->content_bytes);
}

static void print_type(const report *self, row at)
{
    const cb_type_size *type = &self->sizes.types.items[at.index];
    cb_print_line(stdout, "%10s  %s: %s decompressed, chunks %s", cb_spell_bytes(at.bytes).text,
                  spell_type(type->type).text, cb_spell_bytes(type->content_bytes).text,
                  cb_spell_count(type->chunks).text);
}

static void emit_tile(cb_emitter *out, const report *self, row at)
{
    const cb_tile_size *tile = &self->sizes.tiles.items[at.index];
    cb_emit_array(out, "tile");
    cb_emit_number(out, NULL, tile->x);
    cb_emit_number(out, NULL, tile->z);
    cb_emit_end(out);
    cb_emit_count(out, "base_bytes", tile->loads[CB_LOAD_BASE].bytes);
    cb_emit_count(out, "detail_bytes", tile->loads[CB_LOAD_DETAIL].bytes);
}

static void print_tile(const report *self, row at)
{
    const cb_tile_size *tile = &self->sizes.tiles.items[at.index];
    cb_print_line(stdout, "%10s  (%d, %d): base %s, detail %s", cb_spell_bytes(at.bytes).text,
                  tile->x, tile->z, cb_spell_bytes(tile->loads[CB_LOAD_BASE].bytes).text,
                  cb_spell_bytes(tile->loads[CB_LOAD_DETAIL].bytes).text);
}

static void emit_zone(cb_emitter *out, const report *self, row at)
{
    const cb_zone_entry *zone = &self->store.table.zones[at.index];
    cb_emit_text(out, "name", zone->name);
    cb_emit_text(out, "kind", zone->kind);
    cb_emit_text(out, "file", cb_zone_file_name_of(zone->digest).text);
    cb_emit_count(out, "needs", zone->need_count);
}

static void print_zone(const report *self, row at)
{
    cb_print_line(stdout, "%10s  %s", cb_spell_bytes(at.bytes).text,
                  self->store.table.zones[at.index].name);
}

static void emit_asset(cb_emitter *out, const report *self, row at)
{
    const cb_asset_size *asset = &self->sizes.assets.items[at.index];
    cb_emit_text(out, "name", asset->name);
    cb_emit_text(out, "type", spell_type(asset->type).text);
    cb_emit_count(out, "users", asset->users);
    cb_emit_bool(out, "copied", asset->is_copied && asset->users > 0);
    cb_emit_count(out, "bytes_each", asset->bytes);
    cb_emit_count(out, "content_bytes", asset->content_bytes);
}

static void print_asset(const report *self, row at)
{
    const cb_asset_size *asset = &self->sizes.assets.items[at.index];
    const char *layout = asset->is_copied ? "copied to zones:" : "stored once for zones:";
    cb_print_line(stdout, "%10s  %s (%s, %s), %s %s", cb_spell_bytes(at.bytes).text, asset->name,
                  spell_type(asset->type).text, cb_spell_bytes(asset->bytes).text,
                  asset->users > 0 ? layout : "read on",
                  asset->users > 0 ? cb_spell_count(asset->users).text : "demand");
}

typedef void emit_fn(cb_emitter *out, const report *self, row at);
typedef void print_fn(const report *self, row at);

static void emit_list(cb_emitter *out, const report *self, const char *key, const ranking *list,
                      emit_fn *emit_row)
{
    cb_emit_array(out, key);
    for (size_t i = 0; i < list->count; i++) {
        cb_emit_object(out, NULL);
        emit_row(out, self, list->items[i]);
        cb_emit_count(out, "bytes", list->items[i].bytes);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

static void print_list(const report *self, const char *title, const ranking *list, size_t most,
                       print_fn *print_row)
{
    if (list->count > most) {
        printf("\n%s (the largest %zu of %s)\n", title, most, cb_spell_count(list->count).text);
    } else if (list->count > 0) {
        printf("\n%s\n", title);
    }
    for (size_t i = 0; i < CB_MIN(list->count, most); i++) {
        print_row(self, list->items[i]);
    }
}

static void emit_report(const report *self)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_count(&out, "bytes", self->world_bytes);
    cb_sizes_emit_summary(&out, &self->sizes, self->world_bytes);
    emit_list(&out, self, "types", &self->types, emit_type);
    emit_list(&out, self, "tiles", &self->tiles, emit_tile);
    emit_list(&out, self, "zones", &self->zones, emit_zone);
    emit_list(&out, self, "assets", &self->assets, emit_asset);
    cb_emit_array(&out, "warnings");
    for (size_t i = 0; i < self->warnings.count; i++) {
        cb_emit_text(&out, NULL, self->warnings.items[i]);
    }
    cb_emit_end(&out);
    cb_emit_end(&out);
}

static void print_report(const report *self, size_t most)
{
    cb_print_line(stdout, "%s takes %s, of which its table is %s", self->store.path,
                  cb_spell_bytes(self->world_bytes).text,
                  cb_spell_bytes(self->store.bundle.bytes.size).text);
    cb_sizes_print_summary(&self->sizes, self->world_bytes);
    print_list(self, "Types", &self->types, SIZE_MAX, print_type);
    print_list(self, "Tiles", &self->tiles, most, print_tile);
    print_list(self, "Zones", &self->zones, most, print_zone);
    print_list(self, "Assets", &self->assets, most, print_asset);
}

static cb_status read_report(report *self, cb_error *error)
{
    CB_TRY(cb_sizes_open(&self->store, &self->sizes, error));
    const bool kept = rank(self) && cb_sizes_warn(&self->sizes, self->world_bytes, &self->warnings);
    return kept ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    report self = {0};
    CB_TRY(cb_store_open_path(cb_operand(arguments, 0), &self.store, error));
    cb_status status = read_report(&self, error);
    if (status == CB_OK) {
        if (cb_flag_given(arguments, "json")) {
            emit_report(&self);
        } else {
            print_report(&self, (size_t)cb_flag_integer(arguments, "top", PRINTED_ROWS));
        }
        for (size_t i = 0; i < self.warnings.count; i++) {
            cb_print_warning(self.warnings.items[i]);
        }
        status = self.warnings.count == 0 ? CB_OK : CB_ANSWER_NO;
    }
    free(self.types.items);
    free(self.tiles.items);
    free(self.zones.items);
    free(self.assets.items);
    cb_strings_free(&self.warnings);
    cb_sizes_free(&self.sizes);
    cb_store_close(&self.store);
    return status;
}

const cb_command cb_command_sizes = {
    .name = "sizes",
    .operands = {"WORLD"},
    .summary = "Show where a world's bytes go",
    .details = "Lists sizes by type of chunk, tile, zone and asset, and what copies of assets cost "
               "in bytes and save in seeks. Exits 1 if a tile, the background or the world is over "
               "its budget. "
               "With --json, the lists are whole.",
    .flags = {{"top", 0, CB_FLAG_INTEGER, "N", "Rows to print in each list. Default: 10.",
               .least = 1, .most = 1000000000}},
    .examples = {"citybake sizes world", "citybake sizes world --top 50"},
    .run = run,
};
