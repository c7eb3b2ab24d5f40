// The texts of a sighting, while a check writes them.
#ifndef CB_INSPECT_CHECK_WORDING_H
#define CB_INSPECT_CHECK_WORDING_H

#include "inspect/check/check.h"
#include "inspect/sources/origins.h"

// Starts zeroed.
typedef struct cb_wording {
    cb_writer subject, message, arguments;
    cb_culprit culprit; // Gives the asset and the source, if it is set.
} cb_wording;

// Points the sighting at the texts, or fails if memory ran out while they were written.
cb_status cb_wording_apply(const cb_wording *wording, cb_sighting *sighting, cb_error *error);
void cb_wording_free(cb_wording *wording);

// Appends " (city.json:12)" to the message, if there is a culprit.
void cb_wording_cite(cb_wording *wording);

// Appends "1 route" or "1,200 routes".
void cb_write_count(cb_writer *text, uint64_t count, const char *one, const char *many);

#endif
