#include "inspect/check/junit.h"

#include "base/file.h"
#include "inspect/spell.h"

#include <string.h>

// XML has no way at all to write most control characters, U+FFFE and U+FFFF.
static void write_escaped(cb_writer *xml, const char *text)
{
    for (const char *at = text; *at;) {
        const size_t length = cb_utf8_length(at);
        if (strchr("<>&\"'\t\r\n", *at)) {
            cb_writer_format(xml, "&#%d;", *at);
        } else if (length == 0 || (uint8_t)*at < ' ' || strncmp(at, "\xEF\xBF\xBE", 3) == 0 ||
                   strncmp(at, "\xEF\xBF\xBF", 3) == 0) {
            cb_writer_format(xml, "\xEF\xBF\xBD");
        } else {
            cb_writer_put(xml, at, length);
        }
        at += length > 0 ? length : 1;
    }
}

static void write_between(cb_writer *xml, const char *before, const char *text, const char *after)
{
    cb_writer_format(xml, "%s", before);
    write_escaped(xml, text);
    cb_writer_format(xml, "%s", after);
}

static void write_details(cb_writer *xml, const cb_finding *finding)
{
    cb_writer states = {0};
    cb_finding_write_states(finding, &states);
    xml->failed |= states.failed;
    write_between(xml, "", finding->message, "\n");
    write_between(xml, "In: ", states.failed ? "" : (const char *)states.data, "\n");
    if (finding->has_place) {
        write_between(xml, "At: ", cb_spell_point(finding->at).text, "\n");
    }
    if (finding->asset[0]) {
        write_between(xml, "Asset: ", finding->asset, "\n");
    }
    if (finding->source[0]) {
        write_between(xml, "Scene: ", finding->source, "\n");
    }
    write_between(xml, "Run: ", finding->command, "");
    cb_writer_free(&states);
}

static void write_case(cb_writer *xml, const cb_finding *finding, bool fails)
{
    cb_writer_format(xml, "    <testcase classname=\"citybake.%s\"", finding->kind);
    write_between(xml, " name=\"", finding->subject, finding->is_known_by_place ? ", at " : "");
    write_between(xml, "", finding->is_known_by_place ? cb_spell_point(finding->at).text : "",
                  "\">\n");
    if (finding->is_accepted) {
        cb_writer_format(xml, "      <skipped message=\"The baseline accepts it\"/>\n");
    }
    if (fails) {
        cb_writer_format(xml, "      <failure type=\"%s\"", cb_severity_name(finding->severity));
        write_between(xml, " message=\"", finding->message, "\">");
    } else {
        cb_writer_format(xml, "      <system-out>");
    }
    write_details(xml, finding);
    cb_writer_format(xml, "</%s>\n    </testcase>\n", fails ? "failure" : "system-out");
}

static void write_suite(cb_writer *xml, const cb_check_results *results, const cb_coverage *check,
                        bool is_strict)
{
    cb_writer cases = {0};
    size_t tests = 1, failures = 0, skipped = 0;
    for (size_t i = 0; i < results->findings.count; i++) {
        const cb_finding *finding = &results->findings.items[i];
        if (strcmp(finding->kind, check->kind) == 0) {
            const bool fails = cb_finding_fails(finding, is_strict);
            write_case(&cases, finding, fails);
            tests++;
            failures += fails;
            skipped += finding->is_accepted;
        }
    }
    cb_writer_format(
        xml,
        "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
        "skipped=\"%zu\">\n    <testcase classname=\"citybake.%s\" name=\"coverage\">\n",
        check->kind, tests, failures, skipped, check->kind);
    write_between(xml, "      <system-out>", check->text, "</system-out>\n    </testcase>\n");
    cb_writer_put(xml, cases.data, cases.size);
    cb_writer_format(xml, "  </testsuite>\n");
    xml->failed |= cases.failed;
    cb_writer_free(&cases);
}

cb_status cb_junit_write(const char *path, const cb_check_results *results, bool is_strict,
                         cb_error *error)
{
    cb_writer xml = {0};
    cb_writer_format(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                           "<testsuites name=\"citybake check\">\n");
    for (size_t i = 0; i < results->coverage.count; i++) {
        write_suite(&xml, results, &results->coverage.items[i], is_strict);
    }
    cb_writer_format(&xml, "</testsuites>\n");
    const cb_status status = xml.failed ? CB_FAIL_MEMORY(error)
                                        : cb_file_write(path, cb_writer_bytes(&xml), false, error);
    cb_writer_free(&xml);
    return status;
}
