#include "builders/scene/json_scan.h"

#include "base/status.h"

#include <string.h>

enum { MAX_NUMBER_LENGTH = 63 }; // cJSON's buffer.

typedef struct scanner {
    const char *path;
    char *at;
    int line;
    cb_json_lines *lines;
    cb_error *error;
} scanner;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// Quotes what stands at the cursor, cut between characters.
static cb_status refuse(const scanner *scan, const char *cause)
{
    if (*scan->at == 0) {
        return CB_FAIL(scan->error, CB_ERR_INPUT, "%s:%d: the file ends too soon: %s", scan->path,
                       scan->line, cause);
    }
    int length = 0;
    while ((length < 24 || (scan->at[length] & 0xC0) == 0x80) && (uint8_t)scan->at[length] >= ' ') {
        length++;
    }
    return CB_FAIL(scan->error, CB_ERR_INPUT, "%s:%d: at `%.*s`: %s", scan->path, scan->line,
                   length, scan->at, cause);
}

static cb_status blank_comment(scanner *scan)
{
    const bool block = scan->at[1] == '*';
    const char *end = block ? strstr(scan->at + 2, "*/") : scan->at + strcspn(scan->at, "\n");
    if (!end) {
        return refuse(scan, "this comment is never closed; end it with */");
    }
    for (end += block ? 2 : 0; scan->at < end; scan->at++) {
        scan->line += *scan->at == '\n';
        *scan->at = ' ';
    }
    return CB_OK;
}

static cb_status skip_space(scanner *scan)
{
    for (;;) {
        char *at = scan->at;
        if (*at == ' ' || *at == '\n' || *at == '\t') {
            scan->line += *at == '\n';
            scan->at++;
        } else if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            CB_TRY(blank_comment(scan));
        } else if (at[0] == '\xC2' && at[1] == '\xA0') {
            at[0] = at[1] = ' '; // A no-break space, from text pasted out of a web page.
        } else {
            return CB_OK;
        }
    }
}

// The code unit that "\uXXXX" spells, or -1.
static long code_unit(const char *at)
{
    char digits[5] = {0};
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < 4) {
        return -1;
    }
    return strtol(memcpy(digits, at + 2, 4), NULL, 16);
}

static cb_status scan_escape(scanner *scan)
{
    if (scan->at[1] && strchr("\"\\/bfnrt", scan->at[1])) {
        scan->at += 2;
        return CB_OK;
    }
    const long unit = code_unit(scan->at);
    if (unit < 0) {
        return refuse(scan,
                      "JSON has no such escape; write a backslash as \\\\, or use / in paths");
    }
    const bool paired = unit >> 10 == 0x36 && code_unit(scan->at + 6) / 0x400 == 0x37;
    if (unit == 0 || (unit >> 11 == 0x1B && !paired)) {
        return refuse(scan, "this escape is not a character; remove it");
    }
    scan->at += paired ? 12 : 6;
    return CB_OK;
}

static cb_status scan_string(scanner *scan)
{
    char *start = scan->at++;
    while (*scan->at != '"') {
        if (*scan->at == '\\') {
            CB_TRY(scan_escape(scan));
        } else if (*scan->at == 0 || *scan->at == '\n') {
            scan->at = start;
            return refuse(scan, "this text lacks its closing double quote");
        } else {
            scan->at++;
        }
    }
    scan->at++;
    return CB_OK;
}

// NULL unless there is at least one.
static char *after_digits(char *at)
{
    const char *start = at;
    while (is_digit(*at)) {
        at++;
    }
    return at > start ? at : NULL;
}

static cb_status scan_number(scanner *scan)
{
    char *end = after_digits(scan->at + (*scan->at == '-'));
    if (end && *end == '.') {
        end = after_digits(end + 1);
    }
    if (end && (*end == 'e' || *end == 'E')) {
        end = after_digits(end + 1 + (end[1] == '+' || end[1] == '-'));
    }
    if (!end || end - scan->at > MAX_NUMBER_LENGTH) {
        return refuse(scan, "expected a finite number of at most 63 characters, such as 2, -0.5 or "
                            "1e3");
    }
    scan->at = end;
    return CB_OK;
}

static cb_status scan_word(scanner *scan)
{
    static const char *const words[] = {"true", "false", "null"};
    for (size_t i = 0; i < CB_COUNT_OF(words); i++) {
        if (strncmp(scan->at, words[i], strlen(words[i])) == 0) {
            scan->at += strlen(words[i]);
            return CB_OK;
        }
    }
    return refuse(scan, "expected a value: a finite number such as 0.5, text in straight double "
                        "quotes, true, false, [...] or {...}");
}

static cb_status scan_key(scanner *scan)
{
    if (*scan->at != '"') {
        return refuse(scan, "expected a key in straight double quotes, or '}'");
    }
    CB_TRY(scan_string(scan));
    CB_TRY(skip_space(scan));
    if (*scan->at != ':') {
        return refuse(scan, "expected ':' between the key and its value");
    }
    scan->at++;
    return skip_space(scan);
}

static cb_status scan_value(scanner *scan, int line, int depth);

static cb_status scan_members(scanner *scan, char closer, int depth)
{
    if (depth > CB_MAX_JSON_DEPTH) {
        return CB_FAIL(scan->error, CB_ERR_INPUT,
                       "%s:%d: brackets nest deeper than the limit of %d; close or remove some",
                       scan->path, scan->line, CB_MAX_JSON_DEPTH);
    }
    scan->at++;
    CB_TRY(skip_space(scan));
    while (*scan->at != closer) {
        const int line = scan->line;
        if (closer == '}') {
            CB_TRY(scan_key(scan));
        }
        CB_TRY(scan_value(scan, line, depth));
        CB_TRY(skip_space(scan));
        if (*scan->at == ',') {
            char *comma = scan->at++;
            CB_TRY(skip_space(scan));
            *comma = *scan->at == closer ? ' ' : ',';
        } else if (*scan->at != closer) {
            return refuse(scan, closer == '}' ? "expected ',' or '}' after the value before"
                                              : "expected ',' or ']' after the value before");
        }
    }
    scan->at++;
    return CB_OK;
}

static cb_status scan_value(scanner *scan, int line, int depth)
{
    if (scan->lines->count == CB_MAX_JSON_VALUES) {
        return CB_FAIL(scan->error, CB_ERR_INPUT,
                       "%s:%d: more values than the limit of %d for one file; split it into "
                       "included files",
                       scan->path, line, CB_MAX_JSON_VALUES);
    }
    if (!CB_PUSH(*scan->lines, line)) {
        return CB_FAIL_MEMORY(scan->error);
    }
    const char first = *scan->at;
    if (first == '{' || first == '[') {
        return scan_members(scan, first == '{' ? '}' : ']', depth + 1);
    }
    if (first == '"') {
        return scan_string(scan);
    }
    return first == '-' || is_digit(first) ? scan_number(scan) : scan_word(scan);
}

cb_status cb_json_scan(const char *path, char *text, cb_json_lines *lines, cb_error *error)
{
    scanner scan = {path, text, 1, lines, error};
    CB_TRY(skip_space(&scan));
    if (*scan.at == 0) {
        return CB_FAIL(error, CB_ERR_INPUT, "%s: the file is empty; expected JSON", path);
    }
    CB_TRY(scan_value(&scan, scan.line, 0));
    CB_TRY(skip_space(&scan));
    return *scan.at ? refuse(&scan, "text follows the end of the JSON; remove it, or the bracket "
                                    "that closes too early")
                    : CB_OK;
}
