#include "cli/queries/batch_columns.h"

#include "base/memory.h"
#include "cli/queries/batch_header.h"

#include <string.h>
#include <strings.h>

enum { MOST_COLUMNS = 64 };

// A quote opens only at the start of a cell, so that a name such as 12" pipe stays one cell.
static size_t cell_length(const char *cell, char separator)
{
    const bool has_quotes = cell[strspn(cell, " ")] == '"';
    bool quoted = false;
    size_t length = 0;
    for (; cell[length] && (quoted || cell[length] != separator); length++) {
        quoted ^= has_quotes && cell[length] == '"';
    }
    return length;
}

static bool find_between(const char *line, char separator, cb_batch_columns *columns)
{
    cb_batch_columns found = {.separator = separator};
    int coordinates = 0;
    for (const char *cell = line; found.count < MOST_COLUMNS; cell++) {
        const size_t length = cell_length(cell, separator);
        if (cb_batch_header_is_coordinate(cell, length)) {
            found.kept |= (uint64_t)1 << found.count;
            coordinates++;
        }
        found.count++;
        cell += length;
        if (!*cell) {
            const bool is_wide = coordinates == CB_BATCH_COLUMNS && found.count > coordinates;
            *columns = is_wide ? found : *columns;
            return is_wide;
        }
    }
    return false;
}

bool cb_batch_columns_find(const char *line, cb_batch_columns *columns)
{
    for (const char *separator = ",;\t|"; *separator; separator++) {
        if (find_between(line, *separator, columns)) {
            return true;
        }
    }
    return false;
}

static bool is_kept(const cb_batch_columns *columns, int column)
{
    return column < columns->count && (columns->kept >> column & 1) != 0;
}

static bool fits(const cb_batch_columns *columns, const char *line)
{
    int filled = 0;
    for (int column = 0; *line; column++) {
        const size_t length = cell_length(line, columns->separator);
        if (strspn(line, " \"") < length) {
            if (column >= columns->count) {
                return false;
            }
            filled += is_kept(columns, column);
        }
        line += length + (line[length] != '\0');
    }
    return filled == CB_BATCH_COLUMNS;
}

bool cb_batch_columns_keep(const cb_batch_columns *columns, char *line)
{
    if (!fits(columns, line)) {
        return false;
    }
    for (int column = 0; *line; column++) {
        size_t length = cell_length(line, columns->separator);
        length += line[length] != '\0';
        if (!is_kept(columns, column)) {
            memset(line, ' ', length);
        }
        line += length;
    }
    return true;
}

bool cb_batch_columns_is_total(const cb_batch_columns *columns, const char *line)
{
    static const char *const labels[] = {"total", "totals", "subtotal", "grand total", "sum"};
    line += strspn(line, " \"");
    for (size_t i = 0; i < CB_COUNT_OF(labels); i++) {
        const size_t length = strlen(labels[i]);
        if (strncasecmp(line, labels[i], length) == 0 &&
            line[length + strspn(line + length, " :\"")] == columns->separator) {
            return true;
        }
    }
    return false;
}
