#include "base/encoding.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/status.h"

#include <string.h>

enum { CTRL_Z = 0x1A, BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD, SAMPLE_UNITS = 256 };

typedef struct wide_form {
    size_t width;
    bool big_endian;
} wide_form;

static bool starts_with(cb_bytes content, const char *start)
{
    return content.size >= strlen(start) && memcmp(content.data, start, strlen(start)) == 0;
}

cb_status cb_content_check(const char *name, cb_bytes content, cb_error *error)
{
    static const char *const archives[][2] = {
        {"\x1F\x8B\x08", "gzip"},     {"PK\x03\x04", "zip"},        {"\xFD\x37zXZ", "xz"},
        {"\x28\xB5\x2F\xFD", "zstd"}, {"7z\xBC\xAF\x27\x1C", "7z"}, {"Rar!\x1A\x07", "RAR"},
        {"BZh91AY&SY", "bzip2"}};
    if (starts_with(content, "version https://git-lfs.")) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "%s: this is a Git LFS pointer, not the file itself; run `git lfs pull`",
                       name);
    }
    for (size_t i = 0; i < CB_COUNT_OF(archives); i++) {
        if (starts_with(content, archives[i][0])) {
            return CB_FAIL(error, CB_ERR_INPUT, "%s: this is a %s archive; unpack it first", name,
                           archives[i][1]);
        }
    }
    return CB_OK;
}

static void put_character(cb_writer *writer, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint8_t bytes[4] = {(uint8_t)(leads[tail] | code >> (6 * tail))};
    for (int i = 1; i <= tail; i++) {
        bytes[i] = (uint8_t)(0x80 | (code >> (6 * (tail - i)) & 0x3F));
    }
    cb_writer_put(writer, bytes, (size_t)tail + 1);
}

static bool is_character(uint32_t code)
{
    return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

// The length of the well-formed sequence that starts here, or zero.
static size_t sequence_length(const uint8_t *at, size_t room)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*at < 0x80) {
        return 1;
    }
    const size_t length = *at >= 0xF0 ? 4 : *at >= 0xE0 ? 3 : 2;
    if (*at < 0xC0 || *at > 0xF4 || length > room) {
        return 0;
    }
    uint32_t code = *at & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (at[i] & 0x3FU);
    }
    return code >= least[length] && is_character(code) ? length : 0;
}

// How many bytes from the start are well-formed UTF-8.
static size_t utf8_span(const uint8_t *data, size_t size)
{
    size_t at = 0;
    while (at < size) {
        uint64_t eight = UINT64_MAX;
        if (size - at >= sizeof eight) {
            memcpy(&eight, data + at, sizeof eight);
        }
        const size_t step =
            eight & 0x8080808080808080U ? sequence_length(data + at, size - at) : sizeof eight;
        if (step == 0) {
            break;
        }
        at += step;
    }
    return at;
}

static void terminate(cb_writer *writer)
{
    cb_writer_u8(writer, 0);
    writer->size -= !writer->failed;
}

// Decided byte by byte, because a file that two editors have touched can hold both encodings.
void cb_writer_utf8(cb_writer *writer, cb_bytes bytes)
{
    static const uint16_t windows[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    for (size_t at = 0; at < bytes.size;) {
        const size_t span = utf8_span(bytes.data + at, bytes.size - at);
        cb_writer_put(writer, bytes.data + at, span);
        at += span;
        if (at < bytes.size) {
            const uint8_t byte = bytes.data[at++];
            put_character(writer, byte < 0xA0 ? windows[byte & 0x1F] : byte);
        }
    }
    terminate(writer);
}

static uint32_t unit_at(cb_bytes bytes, size_t index, wide_form form)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < form.width; i++) {
        unit =
            unit << 8 | bytes.data[index * form.width + (form.big_endian ? i : form.width - 1 - i)];
    }
    return unit;
}

// Without a mark, text shows its form by being mostly ASCII, as every format that we read is.
static bool has_form(cb_bytes bytes, wide_form form)
{
    size_t count = 0, ascii = 0;
    for (; count < bytes.size / form.width && count < SAMPLE_UNITS; count++) {
        const uint32_t unit = unit_at(bytes, count, form);
        if (count == 0 && unit == BYTE_ORDER_MARK) {
            return true;
        }
        ascii += (unit >= ' ' && unit < 0x7F) || (unit >= '\t' && unit <= '\r');
    }
    return ascii * 2 > count;
}

static void put_wide(cb_writer *writer, cb_bytes bytes, wide_form form)
{
    const size_t count = bytes.size / form.width;
    for (size_t i = 0; i < count; i++) {
        uint32_t code = unit_at(bytes, i, form);
        if (form.width == 2 && code >> 10 == 0xD800 >> 10 && i + 1 < count &&
            unit_at(bytes, i + 1, form) >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(bytes, ++i, form) & 0x3FF));
        }
        put_character(writer, is_character(code) ? code : REPLACEMENT);
    }
    terminate(writer);
}

static void convert_to_utf8(cb_writer *text)
{
    static const wide_form forms[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    const cb_bytes bytes = cb_writer_bytes(text);
    const wide_form *form = NULL;
    for (size_t i = 0; i < CB_COUNT_OF(forms) && !form; i++) {
        form = has_form(bytes, forms[i]) ? &forms[i] : NULL;
    }
    cb_writer converted = {0};
    if (form) {
        put_wide(&converted, bytes, *form);
    } else if (utf8_span(bytes.data, bytes.size) < bytes.size) {
        cb_writer_utf8(&converted, bytes);
    } else {
        terminate(text);
        return;
    }
    cb_writer_free(text);
    *text = converted;
}

// CR CR LF is one ending: it is what a CRLF file becomes when it is written again in text mode.
static void end_lines_with_lf(cb_writer *text)
{
    const uint8_t *end = text->data + text->size;
    uint8_t *to = memchr(text->data, '\r', text->size);
    if (!to) {
        return;
    }
    for (const uint8_t *from = to; from < end; from++) {
        if (*from != '\r') {
            *to++ = *from;
        } else if (from[1] != '\n' && (from[1] != '\r' || from[2] != '\n')) {
            *to++ = '\n';
        }
    }
    text->size = (size_t)(to - text->data);
}

cb_status cb_text_clean(const char *name, cb_writer *text, cb_error *error)
{
    CB_TRY(cb_content_check(name, cb_writer_bytes(text), error));
    convert_to_utf8(text);
    if (text->failed || !text->data) {
        return CB_FAIL(error, CB_ERR_MEMORY, "%s: out of memory", name);
    }
    size_t mark = 0;
    while (starts_with((cb_bytes){text->data + mark, text->size - mark}, "\xEF\xBB\xBF")) {
        mark += 3;
    }
    if (mark > 0) {
        text->size -= mark;
        memmove(text->data, text->data + mark, text->size + 1);
    }
    end_lines_with_lf(text);
    // One zero is a C string's end, written by mistake. A run of them is a write that was lost.
    text->size -= text->size > 0 && text->data[text->size - 1] == 0;
    while (text->size > 0 && text->data[text->size - 1] == CTRL_Z) {
        text->size--;
    }
    text->data[text->size] = 0;
    if (memchr(text->data, 0, text->size)) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "%s: this is a binary or damaged file, not text (it holds zero bytes); "
                       "check its name, or save it again as text",
                       name);
    }
    return cb_content_check(name, cb_writer_bytes(text), error);
}

cb_status cb_text_read(const char *path, size_t max_bytes, cb_writer *text, cb_error *error)
{
    CB_TRY(cb_file_read(path, max_bytes, text, error));
    return cb_text_clean(path, text, error);
}
