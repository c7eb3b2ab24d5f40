// The row of names above a batch's queries.
#ifndef CB_CLI_QUERIES_BATCH_HEADER_H
#define CB_CLI_QUERIES_BATCH_HEADER_H

#include <stdbool.h>
#include <stddef.h>

enum { CB_BATCH_COLUMNS = 6 };

// Whether the line names six columns, or two points. If the names tell, as from_x, z2 or "Goal Y"
// do, sets where each column belongs: 0 to 2 in the start, and 3 to 5 in the goal.
bool cb_batch_header_read(const char *line, int places[CB_BATCH_COLUMNS]);

// Whether the cell names an axis of one end of a path.
bool cb_batch_header_is_coordinate(const char *cell, size_t length);

#endif
