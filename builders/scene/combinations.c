#include "builders/scene/combinations.h"

#include "builders/scene/conditions.h"
#include "builders/scene/sections.h"

#include <string.h>

static cb_status read_entry(const cb_json *value)
{
    uint32_t reference;
    CB_TRY(cb_read_when(value, NULL, &reference));
    return CB_PUSH(cb_document_of(value)->combinations, reference)
               ? CB_OK
               : CB_FAIL_MEMORY(value->file->error);
}

cb_status cb_read_combinations(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_list(value, read_entry);
}

static cb_status add_combination(cb_loader *loader, const uint8_t *values)
{
    cb_scene *scene = loader->scene;
    if (scene->combinations.count == CB_MAX_COMBINATIONS) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "this makes more combinations than the limit of %d; list fewer values",
                       CB_MAX_COMBINATIONS);
    }
    uint8_t *copy = cb_allocate(NULL, scene->states.count, 1);
    if (!copy || !CB_PUSH(scene->combinations, copy)) {
        free(copy);
        return CB_FAIL_MEMORY(loader->error);
    }
    memcpy(copy, values, scene->states.count);
    return CB_OK;
}

// Gives the first state of a `when` each of its values in turn. It goes by the text, since a
// condition forgets a state of which every value is listed.
static cb_status expand(cb_loader *loader, const char *text, const char *end, uint8_t *values)
{
    if (text == end) {
        return add_combination(loader, values);
    }
    uint32_t index;
    CB_TRY(cb_state_find(loader, text, &index));
    const char *rest = text;
    while (*rest) {
        rest += strlen(rest) + 1;
    }
    const cb_strings *known = &loader->scene->states.items[index].values;
    for (const char *name = text + strlen(text) + 1; *name; name += strlen(name) + 1) {
        for (size_t value = 0; value < known->count; value++) {
            values[index] = strcmp(known->items[value], name) == 0 ? (uint8_t)value : values[index];
        }
        CB_TRY(expand(loader, rest + 1, end, values));
    }
    return CB_OK;
}

cb_status cb_combinations_gather(cb_loader *loader)
{
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        const cb_document *document = cb_loader_document(loader, d);
        for (size_t i = 0; i < document->combinations.count; i++) {
            const uint32_t reference = document->combinations.items[i];
            const cb_bytes when = cb_reference_bytes(document, reference);
            const char *text = (const char *)when.data;
            uint8_t values[CB_MAX_STATES] = {0};
            const cb_status status = expand(loader, text, text + when.size, values);
            if (status != CB_OK) {
                cb_error_prefix(loader->error, "%s", document->references.items[reference].place);
                return status;
            }
        }
    }
    return CB_OK;
}
