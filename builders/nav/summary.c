#include "builders/nav/summary.h"

size_t cb_nav_section_begin(cb_writer *summary, cb_nav_section_kind kind)
{
    cb_writer_u8(summary, (uint8_t)kind);
    cb_writer_u32(summary, 0);
    return summary->size;
}

void cb_nav_section_end(cb_writer *summary, size_t begun)
{
    const size_t size = summary->size - begun;
    summary->failed |= size > UINT32_MAX;
    for (size_t i = 0; i < sizeof(uint32_t) && !summary->failed; i++) {
        summary->data[begun - sizeof(uint32_t) + i] = (uint8_t)(size >> 8 * i);
    }
}

cb_bytes cb_nav_section(cb_bytes summary, cb_nav_section_kind kind)
{
    cb_reader reader = cb_reader_of(summary);
    while (!reader.failed && reader.offset < reader.size) {
        const uint8_t found = cb_reader_u8(&reader);
        const uint32_t size = cb_reader_u32(&reader);
        const uint8_t *data = cb_reader_take(&reader, size, 1);
        if (data && found == kind) {
            return (cb_bytes){data, size};
        }
    }
    return (cb_bytes){0};
}
