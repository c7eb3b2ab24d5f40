// A folder of files named by digests. Files appear by rename and are checked when read, so builds
// on many machines may share the folder without a lock, and any file may vanish at any time.
#ifndef CB_BUILDERS_PIPELINE_CACHE_H
#define CB_BUILDERS_PIPELINE_CACHE_H

#include "base/bytes.h"
#include "base/hash.h"

#define CB_CACHE_UNIT ".cbunit"     // A unit's product, named by its key.
#define CB_CACHE_LEDGER ".cbledger" // The keys that a scene last had.

// $CITYBAKE_CACHE, or "citybake" in the user's cache folder. Gives a string to free(), or
// CB_ERR_ARGUMENT if the environment names no such place.
cb_status cb_cache_default_folder(char **folder, cb_error *error);

// Reads a file, unchecked, and marks it as used. CB_ERR_NO_FILE if it is not there.
cb_status cb_cache_read(const char *folder, cb_digest name, const char *extension,
                        cb_writer *content, cb_error *error);
cb_status cb_cache_write(const char *folder, cb_digest name, const char *extension,
                         cb_bytes content, cb_error *error);

typedef struct cb_cache_usage {
    uint64_t files, bytes;
} cb_cache_usage;

// A folder that does not exist is an empty cache.
cb_status cb_cache_measure(const char *folder, cb_cache_usage *usage, cb_error *error);

// Removes files, least recently used first, until none is older than `max_age_s` and the rest fit
// in `max_bytes`. It also removes what killed builds left, and never a file that is not the
// cache's.
cb_status cb_cache_prune(const char *folder, uint64_t max_bytes, double max_age_s,
                         cb_cache_usage *removed, cb_cache_usage *kept, cb_error *error);

#endif
