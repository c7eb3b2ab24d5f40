// The targets for baked data. Each gives its input the checksums that would otherwise turn it away.
#include "base/status.h"
#include "base/text.h"
#include "builders/map/map_format.h"
#include "builders/origins/format.h"
#include "inspect/verify.h"
#include "runtime/scenery/animation/catalogue.h"
#include "tests/compat/0.1/program/tour.h"
#include "tests/fuzz/targets.h"
#include "tests/support/check.h"

#include <stdio.h>

enum { MAX_FILES = 64, MAX_CHUNKS = 64, HEAD_BYTES = 5 };

enum {
    GAMEPLAY = 1 << CB_ZONE_KIND_GAMEPLAY,
    ART = 1 << CB_ZONE_KIND_ART,
    BACKGROUND = 1 << CB_ZONE_KIND_BACKGROUND
};

typedef struct world_file {
    const char *magic;
    cb_writer bytes;
    cb_stored_chunk chunks[MAX_CHUNKS];
    size_t count;
} world_file;

// The stored world: its zones, then its table, then its origins.
static struct {
    world_file files[MAX_FILES];
    size_t count;
    cb_chunk table_chunk;
    cb_table table;
} stored;

static cb_bundle read_file(const char *name, const char *magic, world_file *file)
{
    *file = (world_file){.magic = magic, .bytes = fuzz_read(FUZZ_RELEASE "/world", name)};
    cb_bundle bundle;
    assert_int_equal(cb_bundle_open(cb_writer_bytes(&file->bytes), magic, &bundle, NULL), CB_OK);
    assert_true(bundle.chunk_count < MAX_CHUNKS);
    for (cb_bundle_cursor at = cb_bundle_begin(&bundle);
         cb_bundle_next(&at, &file->chunks[file->count]);) {
        file->count++;
    }
    return bundle;
}

static void read_world(void)
{
    if (stored.count > 0) {
        return;
    }
    world_file table;
    const cb_bundle bundle = read_file(CB_TABLE_FILE, CB_MAGIC_TABLE, &table);
    assert_int_equal(cb_bundle_unpack(&bundle, CB_CHUNK_TABLE, NULL, &stored.table_chunk, NULL),
                     CB_OK);
    assert_int_equal(cb_table_read(&stored.table_chunk, NULL, &stored.table, NULL), CB_OK);
    assert_true(stored.table.zone_count + 2 <= MAX_FILES);
    for (uint32_t i = 0; i < stored.table.zone_count; i++) {
        read_file(cb_zone_file_name_of(stored.table.zones[i].digest).text, CB_MAGIC_ZONE,
                  &stored.files[stored.count++]);
    }
    stored.files[stored.count++] = table;
    read_file(cb_origins_file_name_of(bundle.digest).text, CB_MAGIC_ORIGINS,
              &stored.files[stored.count++]);
}

// Finds the chunk of that type with that number among its like.
static bool find_chunk(cb_chunk_type type, unsigned number, size_t *file, size_t *index)
{
    for (*file = 0; *file < stored.count; ++*file) {
        for (*index = 0; *index < stored.files[*file].count; ++*index) {
            if (stored.files[*file].chunks[*index].type == type && number-- == 0) {
                return true;
            }
        }
    }
    return false;
}

static void set_content(cb_stored_chunk *chunk, cb_bytes content)
{
    chunk->codec = CB_CODEC_NONE;
    chunk->size = (uint32_t)content.size;
    chunk->stored = content;
    chunk->checksum = cb_hash64(content.data, content.size);
}

static cb_digest pack(const world_file *file, cb_writer *bytes)
{
    bytes->size = 0;
    return cb_bundle_write(file->magic, file->chunks, file->count, bytes);
}

// Writes a zone, and has the table name it.
static cb_zone_file_name write_zone(size_t zone, const world_file *file, cb_writer *table)
{
    cb_writer bytes = {0};
    cb_zone_entry *entry = &stored.table.zones[zone];
    const cb_zone_entry before = *entry;
    entry->digest = pack(file, &bytes);
    entry->stored_bytes = bytes.size;
    const cb_zone_file_name name = cb_zone_file_name_of(entry->digest);
    fuzz_write("world", name.text, cb_writer_bytes(&bytes));
    cb_table_write(&stored.table, table);
    const bool is_new = !cb_digest_equal(entry->digest, before.digest);
    *entry = before;
    cb_writer_free(&bytes);
    return is_new ? name : (cb_zone_file_name){""};
}

static void remove_file(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "world/%s", name);
    remove(path);
}

// The legs of the tour that read each type, and the zones that those need. All of it is too slow.
static const struct reading {
    const char *types, *legs;
    uint64_t zone_kinds;
} readings[] = {
    {"NAVT NAVS NAVA NAVR NAVL", "paths states cut-outs following", GAMEPLAY},
    {"NAVP", "platforms", GAMEPLAY},
    {"SVOS SVOC", "flight rebuilds trips", GAMEPLAY},
    {"COLX COLT COLM", "collision", GAMEPLAY},
    {"ARTP AMSH TEXR", "art hibernates", 0},
    {"IMPB IMPA", "impostors", BACKGROUND | 1 << CB_ZONE_KIND_ATLAS},
    {"HIBR", "hibernates", BACKGROUND | ART},
    {"LSKY LGRD PROB", "light", ART},
    {"VANS VANM", "vertex animation", BACKGROUND},
    {"SPWN", "sites and markup director", GAMEPLAY},
    {"MARK MRKS", "sites and markup", GAMEPLAY},
    {"WALK WLKS", "streets", GAMEPLAY},
    {"LANE", "traffic", BACKGROUND},
    {"BOTS", "bots hunter swarm", GAMEPLAY},
    {"OBST", "swarm", GAMEPLAY},
    {"TABL USES FILE", "states streaming art", 0},
};

static cb_status take_tour(const struct reading *reading)
{
    tour t = {.def = {sizeof t.def, "world", .zone_kinds = reading->zone_kinds}};
    const cb_status status = tour_prepare(&t);
    for (size_t i = 0; status == CB_OK && tour_leg_at(i); i++) {
        if (strstr(reading->legs, tour_leg_at(i)->name) && tour_prepare(&t) == CB_OK) {
            tour_walk(&t, tour_leg_at(i));
        }
    }
    tour_close(&t);
    return status;
}

// The other types are the tools' alone, and `verify` decodes them.
static cb_status use_world(cb_chunk_type type)
{
    char letters[5] = "";
    memcpy(letters, &type, sizeof type);
    for (size_t i = 0; i < CB_COUNT_OF(readings); i++) {
        if (strstr(readings[i].types, letters)) {
            return take_tour(&readings[i]);
        }
    }
    cb_verdict verdict = {0};
    const cb_status status = cb_verify("world", &verdict, NULL);
    const bool is_whole = verdict.problems.count == 0;
    cb_strings_free(&verdict.problems);
    return status == CB_OK && !is_whole ? CB_ERR_CORRUPT : status;
}

static cb_status use_changed(size_t place, const world_file *changed, cb_chunk_type type)
{
    const size_t zones = stored.table.zone_count;
    world_file table = place == zones ? *changed : stored.files[zones];
    cb_writer entries = {0}, bytes = {0};
    cb_zone_file_name zone = {""};
    if (place < zones) {
        size_t file, index;
        assert_that(find_chunk(CB_CHUNK_TABLE, 0, &file, &index), "there is no table");
        zone = write_zone(place, changed, &entries);
        set_content(&table.chunks[index], cb_writer_bytes(&entries));
    }
    const cb_origins_file_name origins = cb_origins_file_name_of(pack(&table, &bytes));
    fuzz_write("world", CB_TABLE_FILE, cb_writer_bytes(&bytes));
    pack(place > zones ? changed : &stored.files[zones + 1], &bytes);
    fuzz_write("world", origins.text, cb_writer_bytes(&bytes));
    const cb_status status = use_world(type);
    remove_file(zone.text);
    remove_file(origins.text);
    cb_writer_free(&entries);
    cb_writer_free(&bytes);
    return status;
}

static cb_status use_map(const cb_stored_chunk *chunk)
{
    cb_map_tile tile = {0};
    const cb_chunk map = {chunk->type, chunk->version, .content = chunk->stored};
    const cb_status status = cb_map_tile_read(&map, &tile, NULL);
    free(tile.runs.items);
    return status;
}

// An animation's pieces end in checksums of their own. This renews those that `model` has.
static void seal_pieces(cb_bytes model, cb_writer *content)
{
    enum { LONGEST_GAP = 32 };
    for (size_t sealed = 0, end = 1; end + 8 <= CB_MIN(model.size, content->size); end++) {
        for (size_t start = sealed; start < CB_MIN(end, sealed + LONGEST_GAP); start++) {
            cb_reader tail = cb_reader_of((cb_bytes){model.data + end, 8});
            if (cb_reader_u64(&tail) == cb_hash64(model.data + start, end - start)) {
                const uint64_t checksum = cb_hash64(content->data + start, end - start);
                memcpy(content->data + end, &checksum, 8);
                sealed = end + 8;
                break;
            }
        }
    }
}

cb_status fuzz_chunk(cb_bytes input)
{
    read_world();
    const uint8_t *head = input.data;
    size_t place, index;
    if (input.size < HEAD_BYTES ||
        !find_chunk(CB_CHUNK_TYPE(head[0], head[1], head[2], head[3]), head[4], &place, &index)) {
        return CB_NOT_FOUND;
    }
    world_file file = stored.files[place];
    cb_stored_chunk *chunk = &file.chunks[index];
    cb_writer content = {0};
    cb_writer_put(&content, head + HEAD_BYTES, input.size - HEAD_BYTES);
    if (chunk->type == CB_CHUNK_ANIMATION) {
        seal_pieces(chunk->stored, &content);
    }
    set_content(chunk, cb_writer_bytes(&content));
    const cb_status status =
        chunk->type == CB_CHUNK_MAP_TILE ? use_map(chunk) : use_changed(place, &file, chunk->type);
    cb_writer_free(&content);
    return status;
}

void fuzz_chunk_seeds(const char *folder)
{
    read_world();
    for (const world_file *file = stored.files; file < stored.files + stored.count; file++) {
        for (const cb_stored_chunk *at = file->chunks; at < file->chunks + file->count; at++) {
            uint8_t number = 0;
            size_t place, index;
            while (find_chunk(at->type, number, &place, &index) &&
                   &stored.files[place].chunks[index] != at) {
                number++;
            }
            cb_chunk chunk;
            assert_int_equal(cb_chunk_unpack(at, NULL, &chunk, NULL), CB_OK);
            cb_writer seed = {0};
            cb_writer_u32(&seed, at->type);
            cb_writer_put(&seed, &number, 1);
            cb_writer_put(&seed, chunk.content.data, chunk.content.size);
            char *name = cb_format("%.4s-%d", (const char *)seed.data, number);
            fuzz_write(folder, name, cb_writer_bytes(&seed));
            free(name);
            cb_writer_free(&seed);
            cb_chunk_free(NULL, &chunk);
        }
    }
}

// The input is read as a whole file, and then as a codec, a size of two bytes and stored bytes.
cb_status fuzz_bundle(cb_bytes input)
{
    cb_bundle bundle;
    cb_chunk chunk = {0};
    cb_bundle_open_head(input, CB_MAGIC_ZONE, &bundle, NULL);
    if (cb_bundle_open(input, CB_MAGIC_ZONE, &bundle, NULL) == CB_OK || input.size < 3) {
        return CB_OK;
    }
    cb_stored_chunk line = {.type = CB_CHUNK_TABLE, .version = 1};
    set_content(&line, (cb_bytes){input.data + 3, input.size - 3});
    line.codec = input.data[0];
    line.size = (uint32_t)(input.data[1] | input.data[2] << 8);
    cb_writer file = {0};
    cb_bundle_write(CB_MAGIC_ZONE, &line, 1, &file);
    cb_status status = cb_bundle_open(cb_writer_bytes(&file), CB_MAGIC_ZONE, &bundle, NULL);
    status = status == CB_OK ? cb_bundle_unpack(&bundle, line.type, NULL, &chunk, NULL) : status;
    cb_chunk_free(NULL, &chunk);
    cb_writer_free(&file);
    return status;
}

void fuzz_bundle_seeds(const char *folder)
{
    read_world();
    fuzz_write(folder, "file", cb_writer_bytes(&stored.files[0].bytes));
    const world_file *table = &stored.files[stored.table.zone_count];
    for (const cb_stored_chunk *at = table->chunks; at < table->chunks + table->count; at++) {
        const uint8_t head[] = {(uint8_t)at->codec, (uint8_t)at->size, (uint8_t)(at->size >> 8)};
        cb_writer seed = {0};
        cb_writer_put(&seed, head, sizeof head);
        cb_writer_put(&seed, at->stored.data, at->stored.size);
        fuzz_write(folder, (char[]){(char)('a' + (at - table->chunks)), 0}, cb_writer_bytes(&seed));
        cb_writer_free(&seed);
    }
}
