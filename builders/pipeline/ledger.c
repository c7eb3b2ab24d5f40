#include "builders/pipeline/ledger.h"

#include "builders/pipeline/cache.h"
#include "builders/pipeline/places.h"
#include "builders/pipeline/variants.h"

#include <string.h>

// The file is its lines, and then their checksum.
enum { LINE_SIZE = 32, CHECKSUM_SIZE = 8 };

static int compare_lines(const void *a, const void *b)
{
    return CB_COMPARE(((const cb_ledger_line *)a)->place, ((const cb_ledger_line *)b)->place);
}

static cb_ledger_line line_of(const cb_job *job, const cb_variant *variant)
{
    if (job->asset) {
        return (cb_ledger_line){cb_hash_text(job->asset->name) + job->asset->type, 0, job->key};
    }
    const uint64_t place[] = {cb_hash_text(job->pass->builder->name),
                              job->pass->layer,
                              (uint32_t)job->unit.tile_x,
                              (uint32_t)job->unit.tile_z,
                              cb_variant_id(job->unit.scene, variant),
                              cb_place_id(job->unit.scene, job->unit.place)};
    return (cb_ledger_line){cb_hash64(place, sizeof place), job->pass->digest.low, job->key};
}

static void read_lines(cb_bytes file, cb_cache_ledger *ledger)
{
    cb_reader reader = cb_reader_of(file);
    const size_t count = file.size / LINE_SIZE;
    if (file.size % LINE_SIZE != CHECKSUM_SIZE || !CB_RESERVE(ledger->lines, count)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        cb_ledger_line *line = &ledger->lines.items[i];
        line->place = cb_reader_u64(&reader);
        line->settings = cb_reader_u64(&reader);
        line->key.low = cb_reader_u64(&reader);
        line->key.high = cb_reader_u64(&reader);
    }
    const bool whole = cb_reader_u64(&reader) == cb_hash64(file.data, count * LINE_SIZE);
    ledger->lines.count = whole ? count : 0;
}

void cb_ledger_load(const char *cache, const char *input, cb_cache_ledger *ledger)
{
    char *full = realpath(input, NULL);
    const char *path = full ? full : input;
    *ledger = (cb_cache_ledger){.cache = cache, .name = cb_hash128(path, strlen(path))};
    free(full);
    cb_writer file = {0};
    if (cb_cache_read(cache, ledger->name, CB_CACHE_LEDGER, &file, NULL) == CB_OK) {
        read_lines(cb_writer_bytes(&file), ledger);
    }
    cb_writer_free(&file);
}

// Searches the first `count` lines.
static cb_ledger_line *find(const cb_cache_ledger *ledger, size_t count, const cb_ledger_line *line)
{
    return count > 0 ? bsearch(line, ledger->lines.items, count, sizeof *line, compare_lines)
                     : NULL;
}

const cb_ledger_line *cb_ledger_find(const cb_cache_ledger *ledger, const cb_job *job)
{
    const cb_ledger_line line = line_of(job, job->variant), plain = line_of(job, NULL);
    const cb_ledger_line *found = find(ledger, ledger->lines.count, &line);
    return found ? found : find(ledger, ledger->lines.count, &plain);
}

static cb_status write_lines(const cb_cache_ledger *ledger, cb_error *error)
{
    cb_writer file = {0};
    for (size_t i = 0; i < ledger->lines.count; i++) {
        const cb_ledger_line *line = &ledger->lines.items[i];
        cb_writer_u64(&file, line->place);
        cb_writer_u64(&file, line->settings);
        cb_writer_u64(&file, line->key.low);
        cb_writer_u64(&file, line->key.high);
    }
    cb_writer_u64(&file, cb_hash64(file.data, file.size));
    const cb_status status = file.failed
                                 ? CB_FAIL_MEMORY(error)
                                 : cb_cache_write(ledger->cache, ledger->name, CB_CACHE_LEDGER,
                                                  cb_writer_bytes(&file), error);
    cb_writer_free(&file);
    return status;
}

cb_status cb_ledger_save(cb_cache_ledger *ledger, const cb_plan *plan, cb_error *error)
{
    const size_t sorted = ledger->lines.count;
    if (!CB_RESERVE(ledger->lines, sorted + cb_plan_job_count(plan))) {
        return CB_FAIL_MEMORY(error);
    }
    bool changed = false;
    for (size_t i = 0; i < cb_plan_job_count(plan); i++) {
        const cb_job *job = cb_plan_job(plan, i);
        const cb_ledger_line line = line_of(job, job->variant);
        cb_ledger_line *old = find(ledger, sorted, &line);
        changed |= !old || !cb_digest_equal(old->key, line.key);
        *(old ? old : &ledger->lines.items[ledger->lines.count++]) = line;
    }
    cb_sort(ledger->lines.items, ledger->lines.count, sizeof *ledger->lines.items, compare_lines);
    return changed ? write_lines(ledger, error) : CB_OK;
}
