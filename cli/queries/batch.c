#include "cli/queries/batch.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/number.h"
#include "base/status.h"
#include "cli/command.h"
#include "cli/queries/batch_columns.h"
#include "cli/queries/batch_header.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MAX_BYTES ((size_t)1 << 30)
#define SEPARATORS " \t,;|\"'()[]"

typedef struct parsed_line {
    double numbers[CB_BATCH_COLUMNS];
    size_t count;
    const char *bad_word; // The first that is no number.
    bool odd_group;       // Bare commas join some count of numbers other than three or six.
    bool bracketed;       // A number stands alone in brackets, as accountants write a negative one.
    bool has_point;       // A number has a decimal point.
    bool has_comma;       // A number has a decimal comma...
    bool sure_of_comma;   // ...that cannot be one of thousands, as in 1,234 it could.
} parsed_line;

typedef struct batch_reader {
    cb_batch *batch;
    int places[CB_BATCH_COLUMNS];
    size_t point_line, comma_line; // The first with each kind of decimal mark, or zero.
    bool sure_of_comma;
} batch_reader;

static bool could_be_thousands(const char *start, const char *comma, const char *end)
{
    const char *digits = comma;
    while (digits > start && isdigit((unsigned char)digits[-1])) {
        digits--;
    }
    return end - comma == 4 && comma > digits && comma - digits <= 3 && *digits != '0';
}

static const char *read_number(const char *at, char mark, parsed_line *line)
{
    double value;
    const char *end = cb_number_read_marked(at, mark, &value);
    if (!end || (*end && !strchr(SEPARATORS, *end)) || !isfinite(value)) {
        return NULL;
    }
    const char *found = memchr(at, mark, (size_t)(end - at));
    line->has_point |= found && mark == '.';
    if (found && mark == ',' && found + 1 < end) {
        line->has_comma = true;
        line->sure_of_comma |= !could_be_thousands(at, found, end);
    }
    if (line->count < CB_BATCH_COLUMNS) {
        line->numbers[line->count] = value;
    }
    line->count++;
    return end;
}

static parsed_line parse_line(const char *text, char mark)
{
    parsed_line line = {0};
    size_t group = 0;
    for (const char *at = text + strspn(text, SEPARATORS); *at; at += strspn(at, SEPARATORS)) {
        const char *end = read_number(at, mark, &line);
        if (!end) {
            line.bad_word = at;
            break;
        }
        line.bracketed |= at > text && at[-1] == '(' && *end == ')';
        at = end;
        group++;
        if (at[0] != ',' || !at[1] || strchr(SEPARATORS, at[1])) {
            line.odd_group |= group != 1 && (mark == ',' || group % 3 != 0);
            group = 0;
        }
    }
    return line;
}

static bool is_query(const parsed_line *line)
{
    return !line->bad_word && !line->odd_group && !line->bracketed &&
           line->count == CB_BATCH_COLUMNS;
}

static cb_status refuse_line(const char *text, const parsed_line *line, cb_error *error)
{
    if (line->bad_word) {
        const size_t length = strcspn(line->bad_word, SEPARATORS);
        return CB_FAIL(error, CB_ERR_INPUT,
                       "\"%.*s\" is not a number; a line holds the start's X Y Z and the goal's, "
                       "and other columns need a header that names those six, from_x to to_z",
                       (int)(length < 40 ? length : 40), line->bad_word);
    }
    if (line->bracketed) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "a number alone in brackets could be negative or not; write it as -5 or 5");
    }
    if (line->odd_group && line->count >= CB_BATCH_COLUMNS) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "\"%.80s\" is not six numbers, whether its commas separate them or mark "
                       "decimals; write them as 1234.5, with one kind of separator",
                       text);
    }
    return CB_FAIL(error, CB_ERR_INPUT,
                   "%zu number%s where six belong: the start's X Y Z, then the goal's", line->count,
                   line->count == 1 ? "" : "s");
}

static cb_status add_query(batch_reader *reader, const char *text, size_t number, cb_error *error)
{
    parsed_line line = parse_line(text, '.');
    // Between commas alone, an empty cell or a space splits no number.
    line.odd_group &= strpbrk(text, ";\t|\"") || strstr(text, ",,") == NULL;
    if (!is_query(&line)) {
        const parsed_line with_commas = parse_line(text, ',');
        if (!is_query(&with_commas)) {
            return refuse_line(text, with_commas.bracketed ? &with_commas : &line, error);
        }
        line = with_commas;
    }
    reader->point_line = !reader->point_line && line.has_point ? number : reader->point_line;
    reader->comma_line = !reader->comma_line && line.has_comma ? number : reader->comma_line;
    reader->sure_of_comma |= line.sure_of_comma;
    double xyz[CB_BATCH_COLUMNS] = {0};
    for (int i = 0; i < CB_BATCH_COLUMNS; i++) {
        if (fabs(line.numbers[i]) > CB_MAX_TYPED_M) {
            return CB_FAIL(error, CB_ERR_INPUT, "a point must be within %.0f m of zero, not at %g",
                           CB_MAX_TYPED_M, line.numbers[i]);
        }
        xyz[reader->places[i]] = line.numbers[i];
    }
    const cb_batch_query query = {{xyz[0], xyz[1], xyz[2]}, {xyz[3], xyz[4], xyz[5]}};
    return CB_PUSH(*reader->batch, query) ? CB_OK : CB_FAIL_MEMORY(error);
}

// What a spreadsheet writes for a failed formula must not pass for a comment, and lose its row.
static bool starts_comment(const char *at)
{
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",  "#NAME?",
                                         "#NUM!", "#NULL!",  "#SPILL!", "#CALC!", "#ERROR!"};
    for (size_t i = 0; *at == '#' && i < CB_COUNT_OF(errors); i++) {
        if (strncmp(at, errors[i], strlen(errors[i])) == 0) {
            return false;
        }
    }
    return *at == '#' || (at[0] == '/' && at[1] == '/');
}

static void blank_comment(char *line)
{
    while (*line && !starts_comment(line)) {
        line++;
    }
    memset(line, ' ', strlen(line));
}

// Ends each line with a zero byte, and blanks no-break spaces.
static void split_lines(char *text)
{
    for (char *at = text; *at; at++) {
        if (*at == '\n') {
            *at = '\0';
        } else if (at[0] == '\xC2' && at[1] == '\xA0') {
            at[0] = at[1] = ' ';
        }
    }
}

static bool is_blank(const char *line)
{
    return line[strspn(line, SEPARATORS)] == '\0';
}

// Blanks comments, and the columns that hold no coordinate.
static cb_status blank_remarks(const char *name, char *text, size_t size, cb_error *error)
{
    cb_batch_columns columns = {0};
    bool in_rows = false;
    size_t number = 1;
    for (char *line = text; line < text + size; line += strlen(line) + 1, number++) {
        const bool has_cells = !starts_comment(line + strspn(line, " \t")) && !is_blank(line);
        const bool is_wide =
            has_cells && (columns.separator || (!in_rows && cb_batch_columns_find(line, &columns)));
        if (is_wide && cb_batch_columns_is_total(&columns, line)) {
            return CB_FAIL(error, CB_ERR_INPUT,
                           "%s:%zu: this looks like a row of totals; remove it, or rename it if it "
                           "is a query",
                           name, number);
        }
        if (is_wide && !cb_batch_columns_keep(&columns, line)) {
            return CB_FAIL(error, CB_ERR_INPUT,
                           "%s:%zu: the row does not fit the header's %d columns; fill in all six "
                           "coordinates, and quote text that holds the separator",
                           name, number, columns.count);
        }
        blank_comment(line);
        in_rows = in_rows || parse_line(line, '.').count >= 2;
    }
    return CB_OK;
}

// Returns the header's line, or NULL. Titles may stand above it, but no query, however mistyped.
static const char *find_header(const char *text, const char *end, int places[CB_BATCH_COLUMNS])
{
    const char *header = NULL;
    for (const char *line = text; line < end; line += strlen(line) + 1) {
        if (parse_line(line, '.').count >= 2) {
            break;
        }
        header = cb_batch_header_read(line, places) ? line : header;
    }
    return header;
}

static cb_status check_marks(const batch_reader *reader, const char *name, cb_error *error)
{
    if (reader->comma_line && reader->point_line) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "%s:%zu: a number has a comma in it, but line %zu has decimal points; write "
                       "all numbers as 1234.5",
                       name, reader->comma_line, reader->point_line);
    }
    if (reader->comma_line && !reader->sure_of_comma) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "%s:%zu: a comma before three digits could mark decimals or thousands; "
                       "write numbers as 1234.5",
                       name, reader->comma_line);
    }
    return CB_OK;
}

static cb_status read_lines(const char *name, char *text, size_t size, cb_batch *batch,
                            cb_error *error)
{
    batch_reader reader = {.batch = batch, .places = {0, 1, 2, 3, 4, 5}};
    split_lines(text);
    CB_TRY(blank_remarks(name, text, size, error));
    const char *header = find_header(text, text + size, reader.places);
    size_t number = 1;
    for (const char *line = text; line < text + size; line += strlen(line) + 1, number++) {
        const bool is_heading = header && (line <= header || strcmp(line, header) == 0);
        const bool names_separator = number == 1 && strncmp(line, "sep=", 4) == 0;
        if (is_heading || names_separator || is_blank(line)) {
            continue;
        }
        const cb_status status = add_query(&reader, line, number, error);
        if (status != CB_OK) {
            cb_error_prefix(error, "%s:%zu", name, number);
            return status;
        }
    }
    return check_marks(&reader, name, error);
}

static cb_status read_standard_input(const char *name, cb_writer *text, cb_error *error)
{
    char block[1 << 16];
    for (size_t size; text->size <= MAX_BYTES && (size = fread(block, 1, sizeof block, stdin));) {
        cb_writer_put(text, block, size);
        if (text->failed) {
            return CB_FAIL_MEMORY(error);
        }
    }
    if (ferror(stdin)) {
        return cb_file_failure(name, "read", error);
    }
    if (text->size > MAX_BYTES) {
        return CB_FAIL(error, CB_ERR_INPUT, "%s: a batch may hold 1 GB at most; split it", name);
    }
    return cb_text_clean(name, text, error);
}

cb_status cb_batch_read(const char *path, cb_batch *batch, cb_error *error)
{
    const bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "standard input" : path;
    cb_writer text = {0};
    cb_status status = piped ? read_standard_input(name, &text, error)
                             : cb_text_read(path, MAX_BYTES, &text, error);
    if (status == CB_OK && text.size > 0) {
        status = read_lines(name, (char *)text.data, text.size, batch, error);
    }
    cb_writer_free(&text);
    return status;
}
