#include "builders/nav/sites.h"

#include "builders/nav/summary.h"

void cb_site_reports_write(const cb_site_reports *reports, cb_writer *summary)
{
    if (reports->count == 0) {
        return;
    }
    const size_t section = cb_nav_section_begin(summary, CB_SECTION_SITES);
    for (size_t i = 0; i < reports->count; i++) {
        const cb_site_report *report = &reports->items[i];
        cb_writer_u64(summary, report->id);
        cb_writer_u8(summary, report->end);
        cb_writer_u32(summary, report->patch);
        cb_writer_vec3(summary, report->at);
        cb_writer_f64(summary, report->offset_m);
        cb_writer_text(summary, report->name ? report->name : "");
        cb_writer_text(summary, report->kind);
        cb_writer_f64(summary, report->cost);
        cb_writer_u8(summary, report->both_ways);
    }
    cb_nav_section_end(summary, section);
}

bool cb_site_reports_read(cb_bytes summary, cb_site_reports *reports)
{
    cb_reader reader = cb_reader_of(cb_nav_section(summary, CB_SECTION_SITES));
    while (!reader.failed && reader.offset < reader.size) {
        cb_site_report report;
        report.id = cb_reader_u64(&reader);
        report.end = cb_reader_u8(&reader) ? CB_LINK_TO : CB_LINK_FROM;
        report.patch = cb_reader_u32(&reader);
        report.at = cb_reader_vec3(&reader);
        report.offset_m = cb_reader_f64(&reader);
        report.name = cb_reader_text(&reader);
        report.kind = cb_reader_text(&reader);
        report.cost = cb_reader_f64(&reader);
        report.both_ways = cb_reader_u8(&reader) != 0;
        if (!reader.failed && !CB_PUSH(*reports, report)) {
            return false;
        }
    }
    return true;
}
