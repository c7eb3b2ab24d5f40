#include "inspect/report/page.h"

#include "base/file.h"
#include "base/maths.h"
#include "base/text.h"
#include "inspect/spell.h"
#include "inspect/web_files.h"

// Where index.html takes the styles, the modules and the facts.
static const char marker[] = "<!-- contents -->";

void cb_page_data_url(cb_writer *writer, const char *type, cb_bytes content)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    cb_writer_format(writer, "data:%s;base64,", type);
    for (size_t at = 0; at < content.size; at += 3) {
        const size_t count = CB_MIN(content.size - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)content.data[at + i] << (16 - 8 * i);
        }
        char group[] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++) {
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        cb_writer_put(writer, group, sizeof group);
    }
    cb_writer_format(writer, "%s", "");
}

// Only '<' can end a script element or change how it is parsed. Like bytes that are not UTF-8, it
// occurs only within JSON's strings, where an escape may stand for it.
static void write_json(cb_writer *page, const char *json)
{
    while (*json) {
        const size_t length = cb_utf8_length(json);
        if (length == 0 || *json == '<') {
            cb_writer_format(page, "\\u%04x", length ? '<' : 0xFFFD);
        } else {
            cb_writer_put(page, json, length);
        }
        json += CB_MAX(length, 1);
    }
}

// An import map lets the modules of a single file import each other, as "report/NAME".
static void write_modules(cb_writer *page)
{
    const char *separator = "";
    cb_writer_format(page, "<script type=\"importmap\">{\"imports\": {");
    for (const cb_web_file *file = cb_web_report_files; file->name; file++) {
        if (cb_path_has_extension(file->name, ".js")) {
            cb_writer_format(page, "%s\n\"report/%s\": \"", separator, file->name);
            cb_page_data_url(page, "text/javascript",
                             (cb_bytes){(const uint8_t *)file->text, file->size});
            cb_writer_format(page, "\"");
            separator = ",";
        }
    }
    cb_writer_format(page, "\n}}</script>\n");
}

void cb_page_write(cb_writer *page, const char *json)
{
    const char *html = cb_web_file_named(cb_web_report_files, "index.html")->text;
    const char *cut = strstr(html, marker);
    cb_writer_put(page, html, (size_t)(cut - html));
    cb_writer_format(page, "<style>\n%s</style>\n",
                     cb_web_file_named(cb_web_report_files, "report.css")->text);
    write_modules(page);
    cb_writer_format(page, "<script type=\"application/json\" id=\"facts\">");
    write_json(page, json);
    cb_writer_format(page, "</script>%s", cut + strlen(marker));
}
