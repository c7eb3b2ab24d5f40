// Tables with more columns than a query's six, such as a name or a note for each row.
#ifndef CB_CLI_QUERIES_BATCH_COLUMNS_H
#define CB_CLI_QUERIES_BATCH_COLUMNS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct cb_batch_columns {
    char separator; // Zero until a header is found.
    int count;
    uint64_t kept; // A bit for each column that holds a coordinate.
} cb_batch_columns;

// Whether the line is the header of such a table. It must name all six, as in from_x or x2.
bool cb_batch_columns_find(const char *line, cb_batch_columns *columns);

// Turns the other cells into spaces. If the row leaves one of the six empty, or is longer than the
// header, it stays as it is and the result is false.
bool cb_batch_columns_keep(const cb_batch_columns *columns, char *line);

// Whether the row is labelled as a spreadsheet's sum of the others, which looks just like a query.
bool cb_batch_columns_is_total(const cb_batch_columns *columns, const char *line);

#endif
