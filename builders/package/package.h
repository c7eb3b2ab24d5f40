// Writes a world into its folder. New zones go in beside the old under their own names, and one
// rename of the table publishes them, so the folder holds a whole world at every moment.
#ifndef CB_BUILDERS_PACKAGE_PACKAGE_H
#define CB_BUILDERS_PACKAGE_PACKAGE_H

#include "builders/package/chunk_list.h"
#include "builders/pipeline/crew.h"

typedef struct cb_zone_draft {
    cb_zone_entry entry;           // All but its digest.
    const cb_stored_chunk *chunks; // Only the directory: their bytes are fetched if needed.
    size_t chunk_count;
} cb_zone_draft;

// Appends the stored bytes of a zone's chunks. Many threads call it, once at most for each zone.
typedef cb_status cb_fetch_fn(void *user, size_t zone, cb_writer *bytes, cb_error *error);

typedef struct cb_contents {
    cb_source_facts source;
    cb_states states;
    cb_chunk_list city_chunks;
    cb_chunk_list origins; // For the file beside the table.
    cb_zone_draft *zones;  // In the order of cb_zone_entry_compare.
    size_t zone_count;
    cb_fetch_fn *fetch;
    void *user;
} cb_contents;

typedef struct cb_package_report {
    uint64_t zones_written, bytes;
} cb_package_report;

// A file that is already there and whole is left untouched. The table's own chunk joins
// contents->city_chunks. After a failure the folder is as it was, or still absent.
cb_status cb_package(cb_contents *contents, const char *path, const cb_crew *crew,
                     cb_package_report *report, cb_error *error);

#endif
