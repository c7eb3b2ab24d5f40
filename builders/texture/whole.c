#include "builders/texture/whole.h"

#include "base/maths.h"

#include <string.h>

bool cb_image_has_at(cb_bytes file, size_t offset, const char *mark)
{
    return file.size >= offset + strlen(mark) &&
           memcmp(file.data + offset, mark, strlen(mark)) == 0;
}

static size_t big_endian(cb_reader *from, int bytes)
{
    size_t value = 0;
    for (int i = 0; i < bytes; i++) {
        value = value << 8 | cb_reader_u8(from);
    }
    return value;
}

static void skip(cb_reader *from, size_t bytes)
{
    cb_reader_take(from, bytes, 1);
}

static bool png_is_whole(cb_bytes file)
{
    cb_reader from = cb_reader_of(file);
    skip(&from, 8);
    while (!from.failed) {
        const size_t size = big_endian(&from, 4);
        if (cb_image_has_at(file, from.offset, "IEND")) {
            return true;
        }
        skip(&from, size + 8); // With its type and its checksum.
    }
    return false;
}

// An end mark follows its first scan. The segments before that are stepped over, since a thumbnail
// among them has its own.
static bool jpeg_is_whole(cb_bytes file)
{
    enum { MARK = 0xFF, SCAN = 0xDA, END = 0xD9 };
    const uint8_t *data = file.data;
    size_t at = 2;
    while (at + 3 < file.size && data[at] == MARK && data[at + 1] != SCAN) {
        at += data[at + 1] == MARK ? 1 : 2 + ((size_t)data[at + 2] << 8 | data[at + 3]);
    }
    for (; at + 1 < file.size; at++) {
        if (data[at] == MARK && data[at + 1] == END) {
            return true;
        }
    }
    return false;
}

// Some writers leave out the last row's padding.
static bool bmp_is_whole(cb_bytes file, const cb_image *size)
{
    enum { OLDEST_HEADER_BYTES = 12 };
    cb_reader from = cb_reader_of(file);
    skip(&from, 10);
    const uint64_t start = cb_reader_u32(&from);
    skip(&from, cb_reader_u32(&from) == OLDEST_HEADER_BYTES ? 6 : 10);
    const uint64_t row = ((uint64_t)cb_reader_u16(&from) * size->width + 7) / 8;
    return !from.failed && start + (row + 3) / 4 * 4 * (size->height - 1) + row <= file.size;
}

static bool tga_is_whole(cb_bytes file, const cb_image *size)
{
    enum { PACKED = 8, REPEATS = 0x80 };
    cb_reader from = cb_reader_of(file);
    const size_t label_bytes = cb_reader_u8(&from);
    const bool has_palette = cb_reader_u8(&from), is_packed = cb_reader_u8(&from) & PACKED;
    skip(&from, 2);
    const size_t colors = cb_reader_u16(&from), color_bytes = (cb_reader_u8(&from) + 7U) / 8;
    skip(&from, 8);
    const size_t texel_bytes = (cb_reader_u8(&from) + 7U) / 8;
    skip(&from, 1 + label_bytes + (has_palette ? colors * color_bytes : 0));
    for (size_t left = (size_t)size->width * size->height; left > 0 && !from.failed;) {
        const uint8_t packet = is_packed ? cb_reader_u8(&from) : 0;
        const size_t run = is_packed ? CB_MIN(left, packet % REPEATS + 1U) : left;
        skip(&from, (packet & REPEATS ? 1 : run) * texel_bytes);
        left -= run;
    }
    return !from.failed;
}

static void skip_gif_palette(cb_reader *from, uint8_t flags)
{
    skip(from, flags & 0x80 ? (size_t)6 << (flags & 7) : 0);
}

// Only the first frame is read.
static bool gif_is_whole(cb_bytes file)
{
    cb_reader from = cb_reader_of(file);
    skip(&from, 10);
    const uint8_t flags = cb_reader_u8(&from);
    skip(&from, 2);
    skip_gif_palette(&from, flags);
    for (bool is_frame = false; !is_frame && !from.failed;) {
        is_frame = cb_reader_u8(&from) == ',';
        if (is_frame) {
            skip(&from, 8);
            skip_gif_palette(&from, cb_reader_u8(&from));
        }
        skip(&from, 1); // A frame's code size, or an extension's label.
        for (size_t bytes; (bytes = cb_reader_u8(&from)) > 0;) {
            skip(&from, bytes);
        }
    }
    return !from.failed;
}

// The flattened picture comes last, after the palette, the resources and the layers.
static bool psd_is_whole(cb_bytes file, const cb_image *size)
{
    cb_reader from = cb_reader_of(file);
    skip(&from, 12);
    const size_t rows = big_endian(&from, 2) * size->height;
    skip(&from, 8);
    const size_t row_bytes = big_endian(&from, 2) / 8 * size->width;
    skip(&from, 2);
    for (int section = 0; section < 3; section++) {
        skip(&from, big_endian(&from, 4));
    }
    const bool is_packed = big_endian(&from, 2);
    size_t bytes = 0;
    for (size_t row = 0; row < rows && !from.failed; row++) {
        bytes += is_packed ? big_endian(&from, 2) : row_bytes;
    }
    skip(&from, bytes);
    return !from.failed;
}

// Steps over white space and comments, the number, and the one character after it.
static uint32_t pnm_number(cb_reader *from)
{
    uint8_t next = cb_reader_u8(from);
    for (bool in_comment = false; !from->failed && (in_comment || next < '0' || next > '9');) {
        in_comment = next == '#' || (in_comment && next != '\n' && next != '\r');
        next = cb_reader_u8(from);
    }
    uint32_t value = 0;
    for (; next >= '0' && next <= '9'; next = cb_reader_u8(from)) {
        value = 10 * value + (uint32_t)(next - '0');
    }
    return value;
}

// stb_image takes every range for 0 to 255, and overruns its buffer on samples of 16 bits.
static cb_image_fault pnm_fault(cb_bytes file, const cb_image *size)
{
    cb_reader from = cb_reader_of(file);
    skip(&from, 2);
    pnm_number(&from);
    pnm_number(&from);
    if (pnm_number(&from) != UINT8_MAX && !from.failed) {
        return CB_IMAGE_FOREIGN;
    }
    skip(&from, (size_t)size->width * size->height * (file.data[1] == '6' ? 3 : 1));
    return from.failed ? CB_IMAGE_CUT_SHORT : CB_IMAGE_SOUND;
}

cb_image_fault cb_image_find_fault(cb_bytes file, const cb_image *size)
{
    // Radiance holds linear light without a limit, and its reader and Softimage's are fragile.
    if (cb_image_has_at(file, 0, "#?") || cb_image_has_at(file, 0, "S\x80\xF6")) {
        return CB_IMAGE_FOREIGN;
    }
    if (cb_image_has_at(file, 0, "P5") || cb_image_has_at(file, 0, "P6")) {
        return pnm_fault(file, size);
    }
    const bool is_whole = cb_image_has_at(file, 1, "PNG")        ? png_is_whole(file)
                          : cb_image_has_at(file, 0, "BM")       ? bmp_is_whole(file, size)
                          : cb_image_has_at(file, 0, "GIF")      ? gif_is_whole(file)
                          : cb_image_has_at(file, 0, "8BPS")     ? psd_is_whole(file, size)
                          : cb_image_has_at(file, 0, "\xFF\xD8") ? jpeg_is_whole(file)
                                                                 : tga_is_whole(file, size);
    return is_whole ? CB_IMAGE_SOUND : CB_IMAGE_CUT_SHORT;
}
