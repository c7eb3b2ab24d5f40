// Readies JSON text for cJSON, which keeps no line numbers, gives no cause for a refusal, knows no
// comments, cuts a string short at \u0000 and lets trailing garbage pass.
#ifndef CB_BUILDERS_SCENE_JSON_SCAN_H
#define CB_BUILDERS_SCENE_JSON_SCAN_H

#include "base/memory.h"

#define CB_MAX_JSON_DEPTH 128
#define CB_MAX_JSON_VALUES 16000000 // In one file. cJSON takes about 100 bytes for each.

typedef CB_ARRAY(int) cb_json_lines;

// Checks the grammar, blanks out comments and trailing commas, and lists the line of each value in
// the order written. A member's line is its key's.
cb_status cb_json_scan(const char *path, char *text, cb_json_lines *lines, cb_error *error);

#endif
