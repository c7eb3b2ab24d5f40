#include "inspect/check/baseline.h"

#include "base/file.h"
#include "inspect/check/identity.h"
#include "inspect/check/settings.h"
#include "inspect/spell.h"

#include <cjson/cJSON.h>
#include <string.h>

enum { VERSION = 1, MOST_BYTES = 1 << 28 };

typedef struct entry {
    cb_identity identity;
    cb_severity severity;
    const cJSON *states; // NULL for every state.
    bool is_matched;
} entry;

typedef struct baseline {
    cb_check_results *results;
    CB_ARRAY(entry) entries;
    cb_identity_index index;
    const cb_finding *finding; // That is being matched.
    uint8_t *unaccepted;       // By setting: it holds there, and no entry has allowed that.
} baseline;

static const char *text_of(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static bool all_are(const cJSON *list, cJSON_bool (*test)(const cJSON *))
{
    bool are = cJSON_IsArray(list);
    for (const cJSON *item = are ? list->child : NULL; item; item = item->next) {
        are = are && test(item);
    }
    return are;
}

// Returns what is wrong with it, or NULL.
static const char *read_entry(const cJSON *json, entry *out)
{
    const cJSON *at = cJSON_GetObjectItemCaseSensitive(json, "at");
    const char *severity = text_of(json, "severity");
    *out = (entry){{text_of(json, "kind"), text_of(json, "subject"), at != NULL, {0, 0, 0}},
                   severity && strcmp(severity, "warning") == 0 ? CB_SEVERITY_WARNING
                                                                : CB_SEVERITY_ERROR,
                   cJSON_GetObjectItemCaseSensitive(json, "states"),
                   false};
    if (!out->identity.kind || !out->identity.subject) {
        return "it needs the texts \"kind\" and \"subject\"";
    }
    if (severity && strcmp(severity, cb_severity_name(out->severity)) != 0) {
        return "\"severity\" must be \"warning\" or \"error\"";
    }
    if (out->states && !all_are(out->states, cJSON_IsString)) {
        return "\"states\" must be a list such as [\"act=3\"]";
    }
    if (at && (!all_are(at, cJSON_IsNumber) || cJSON_GetArraySize(at) != 3)) {
        return "\"at\" must be [x, y, z]";
    }
    if (at) {
        out->identity.at = (cb_vec3){at->child->valuedouble, at->child->next->valuedouble,
                                     at->child->next->next->valuedouble};
    }
    return NULL;
}

static cb_status read_entries(const cJSON *root, baseline *self, cb_error *error)
{
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(root, "accepted");
    if (!cJSON_IsArray(list) ||
        cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(root, "version")) != VERSION) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "not a baseline, which has \"version\": %d and a list \"accepted\"; "
                       "--write-baseline makes one",
                       VERSION);
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        entry read;
        const char *complaint = read_entry(item, &read);
        if (complaint) {
            return CB_FAIL(error, CB_ERR_INPUT, "accepted[%zu]: %s", self->entries.count,
                           complaint);
        }
        if (!CB_PUSH(self->entries, read) || !cb_identity_add(&self->index, read.identity)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

static bool allows(const cb_check_results *results, const entry *known, size_t setting)
{
    for (const cJSON *item = known->states ? known->states->child : NULL; item; item = item->next) {
        if (cb_condition_text_holds(&results->store->table.states, item->valuestring,
                                    results->settings.items[setting].values)) {
            return true;
        }
    }
    return !known->states;
}

static void match(void *user, uint32_t number)
{
    baseline *self = user;
    entry *known = &self->entries.items[number];
    for (size_t i = 0; i < self->results->settings.count; i++) {
        if (self->finding->holds[i] && allows(self->results, known, i)) {
            known->is_matched = true;
            self->unaccepted[i] &= known->severity < self->finding->severity;
        }
    }
}

// A run of some checks, or of one setting, says nothing of the entries for the others.
static bool was_looked_for(const cb_check_results *results, const entry *known)
{
    bool ran = false;
    for (size_t i = 0; i < results->coverage.count; i++) {
        ran |= strcmp(results->coverage.items[i].kind, known->identity.kind) == 0;
    }
    return ran && (!results->is_one_setting || allows(results, known, 0));
}

static bool accept_findings(baseline *self)
{
    cb_check_results *results = self->results;
    for (size_t i = 0; i < results->findings.count; i++) {
        cb_finding *finding = &results->findings.items[i];
        const cb_identity identity = {finding->kind, finding->subject, finding->is_known_by_place,
                                      finding->at};
        self->finding = finding;
        memcpy(self->unaccepted, finding->holds, results->settings.count);
        cb_identity_visit(&self->index, identity, match, self);
        finding->is_accepted = !memchr(self->unaccepted, 1, results->settings.count);
    }
    bool ok = !self->index.key.failed;
    for (size_t i = 0; ok && i < self->entries.count; i++) {
        const entry *known = &self->entries.items[i];
        const cb_identity *id = &known->identity;
        ok = known->is_matched || !was_looked_for(results, known) ||
             cb_strings_add(&results->gone, "%s: %s%s%s", id->kind, id->subject,
                            id->is_known_by_place ? ", at " : "",
                            id->is_known_by_place ? cb_spell_point(id->at).text : "");
    }
    return ok;
}

static cb_status parse(const char *path, const char *text, cJSON **root, cb_error *error)
{
    const char *end = text;
    *root = cJSON_ParseWithOpts(text, &end, true);
    unsigned line = 1;
    for (const char *at = text; !*root && at < end; at++) {
        line += *at == '\n';
    }
    return *root ? CB_OK
                 : CB_FAIL(error, CB_ERR_INPUT, "%s:%u: this is not valid JSON", path, line);
}

cb_status cb_baseline_apply(const char *path, cb_check_results *results, cb_error *error)
{
    cb_writer text = {0};
    cJSON *root = NULL;
    baseline self = {.results = results, .unaccepted = calloc(results->settings.count, 1)};
    cb_status status = cb_file_read(path, MOST_BYTES, &text, error);
    if (status == CB_OK) {
        status = parse(path, (const char *)text.data, &root, error);
    }
    if (status == CB_OK && (status = read_entries(root, &self, error)) != CB_OK) {
        cb_error_prefix(error, "%s", path);
    }
    if (status == CB_OK && !(self.unaccepted && accept_findings(&self))) {
        status = CB_FAIL_MEMORY(error);
    }
    free(self.unaccepted);
    free(self.entries.items);
    cb_identity_index_free(&self.index);
    cJSON_Delete(root);
    cb_writer_free(&text);
    return status;
}

static void write_string(cb_writer *line, const char *before, const char *text)
{
    cJSON *string = cJSON_CreateStringReference(text);
    char *quoted = string ? cJSON_PrintUnformatted(string) : NULL;
    cb_writer_format(line, "%s%s", before, quoted ? quoted : "");
    line->failed |= !quoted;
    cJSON_free(quoted);
    cJSON_Delete(string);
}

static bool add_line(cb_strings *lines, const cb_finding *finding)
{
    cb_writer line = {0};
    write_string(&line, "{\"kind\": ", finding->kind);
    write_string(&line, ", \"subject\": ", finding->subject);
    if (finding->is_known_by_place) {
        cb_writer_format(&line, ", \"at\": [%.1f, %.1f, %.1f]", finding->at.x, finding->at.y,
                         finding->at.z);
    }
    for (size_t i = 0; i < finding->states.count; i++) {
        write_string(&line, i == 0 ? ", \"states\": [" : ", ", finding->states.items[i]);
    }
    cb_writer_format(&line, "%s, \"severity\": \"%s\"}", finding->states.count > 0 ? "]" : "",
                     cb_severity_name(finding->severity));
    const bool ok = !line.failed && cb_strings_add(lines, "%s", (const char *)line.data);
    cb_writer_free(&line);
    return ok;
}

cb_status cb_baseline_write(const char *path, const cb_check_results *results, cb_error *error)
{
    cb_strings lines = {0};
    cb_writer text = {0};
    for (size_t i = 0; i < results->findings.count; i++) {
        text.failed |= !add_line(&lines, &results->findings.items[i]);
    }
    cb_sort((void *)lines.items, lines.count, sizeof *lines.items, cb_compare_texts);
    cb_writer_format(&text, "{\"version\": %d, \"accepted\": [\n", VERSION);
    for (size_t i = 0; i < lines.count; i++) {
        cb_writer_format(&text, "  %s%s\n", lines.items[i], i + 1 < lines.count ? "," : "");
    }
    cb_writer_format(&text, "]}\n");
    const cb_status status = text.failed
                                 ? CB_FAIL_MEMORY(error)
                                 : cb_file_write(path, cb_writer_bytes(&text), false, error);
    cb_strings_free(&lines);
    cb_writer_free(&text);
    return status;
}
