#include "builders/ai/sheets.h"
#include "builders/scene/unknown.h"

#include <string.h>

enum { MAX_ANCESTORS = 64, MAX_STEPS = 4000000 };

// What one record has inherited so far. Each ancestor is applied once, so one that two parents
// share does not undo the first parent's changes.
typedef struct lineage {
    const cb_ai_type *type;
    const cb_ai_library *library; // NULL if its type extends nothing.
    void *record;
    size_t count;
    struct {
        const cb_json *definition;
        bool is_done;
    } met[MAX_ANCESTORS];
} lineage;

static cb_status apply_layer(lineage *self, const cb_json *object, const char *const *others);

static void begin(lineage *self, const cb_ai_sheets *sheets, const cb_ai_type *type, void *record)
{
    self->type = type;
    self->library = type == cb_ai_class_type()   ? &sheets->classes
                    : type == cb_ai_move_type()  ? &sheets->moves
                    : type == cb_ai_swarm_type() ? &sheets->swarms
                                                 : NULL;
    self->record = record;
    self->count = 0;
}

// Inheritance multiplies, so a small file could ask for more than any machine has.
static cb_status spend(const cb_json *place, size_t steps)
{
    cb_ai_sheets *sheets = cb_ai_sheets_of(place);
    sheets->steps += steps;
    return sheets->steps <= MAX_STEPS
               ? CB_OK
               : CB_JSON_FAIL(place,
                              "with all that is inherited, the data passes the limit of %d "
                              "values here; use fewer classes or moves",
                              MAX_STEPS);
}

static cb_status refuse_cycle(const lineage *self, const cb_json *name, size_t first)
{
    cb_writer chain = {0};
    for (size_t i = first; i < self->count; i++) {
        if (!self->met[i].is_done) {
            cb_writer_format(&chain, "%.80s -> ", self->met[i].definition->node->string);
        }
    }
    const cb_status status = chain.failed
                                 ? CB_FAIL_MEMORY(name->file->error)
                                 : CB_JSON_FAIL(name, "this makes a cycle: %s%.80s",
                                                (char *)chain.data, name->node->valuestring);
    cb_writer_free(&chain);
    return status;
}

static cb_status inherit(lineage *self, const cb_json *name)
{
    const cb_ai_library *library = self->library;
    const char *text;
    CB_TRY(cb_read_text(name, &text));
    const uint32_t index = cb_intern_find_text(&library->names, text);
    if (index == CB_NO_INDEX) {
        cb_error_undefined(name->file->error, library->kind, text, &library->names,
                           library->section);
        cb_json_blame(name);
        return CB_ERR_INPUT;
    }
    const cb_json *definition = library->definitions.items[index];
    for (size_t i = 0; i < self->count; i++) {
        if (self->met[i].definition == definition) {
            return self->met[i].is_done ? CB_OK : refuse_cycle(self, name, i);
        }
    }
    if (self->count == MAX_ANCESTORS) {
        return CB_JSON_FAIL(name, "this passes the limit of %d ancestors", MAX_ANCESTORS);
    }
    const size_t slot = self->count++;
    self->met[slot].definition = definition;
    self->met[slot].is_done = false;
    CB_TRY(apply_layer(self, definition, NULL));
    self->met[slot].is_done = true;
    if (self->type == cb_ai_move_type()) {
        *cb_ai_name_of(self->type, self->record) = text;
    }
    return CB_OK;
}

static cb_status inherit_all(lineage *self, const cb_json *names)
{
    if (!cJSON_IsArray(names->node)) {
        return inherit(self, names);
    }
    for (cb_json name = cb_json_first(names); name.node; cb_json_next(&name)) {
        CB_TRY(spend(&name, 1));
        CB_TRY(inherit(self, &name));
    }
    return CB_OK;
}

// A bare name stands for a named move, or else for a type.
static cb_status apply_item(const cb_json *item, const cb_ai_type *type, void *record)
{
    lineage self;
    begin(&self, cb_ai_sheets_of(item), type, record);
    const cb_ai_field *choice = cb_ai_field_of_kind(type, CB_AI_FIELD_TYPE);
    if (cJSON_IsString(item->node) && (self.library || choice)) {
        return self.library ? inherit(&self, item) : cb_ai_apply_value(item, type, choice, record);
    }
    return apply_layer(&self, item, NULL);
}

static cb_status check_length(const cb_json *value, const cb_ai_field *field, size_t count)
{
    return (double)count <= field->high
               ? CB_OK
               : CB_JSON_FAIL(value, "these are %zu, and the limit is %.0f", count, field->high);
}

static cb_status make_room(const cb_json *value, const cb_ai_type *type, size_t count,
                           cb_ai_list *list)
{
    CB_TRY(spend(value, count * type->field_count));
    *list = (cb_ai_list){cb_arena_take(&cb_ai_sheets_of(value)->arena, count, type->size), 0};
    return list->items ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

// A list takes the place of the inherited one.
static cb_status apply_list(const cb_json *value, const cb_ai_field *field, void *member)
{
    if (!cJSON_IsArray(value->node)) {
        return cb_json_expected(value, "a list, [...]");
    }
    const cb_ai_type *type = field->type();
    cb_ai_list list;
    CB_TRY(check_length(value, field, cb_json_count(value)));
    CB_TRY(make_room(value, type, cb_json_count(value), &list));
    for (cb_json item = cb_json_first(value); item.node; cb_json_next(&item)) {
        void *record = cb_ai_item(list, type, list.count++);
        cb_ai_set_defaults(type, record);
        CB_TRY(apply_item(&item, type, record));
    }
    cb_ai_set_list(member, list);
    return CB_OK;
}

static cb_status refuse_repeat(const cb_json *member)
{
    const cb_json first = cb_json_member(member->parent, member->node->string);
    return first.node == member->node ? CB_OK
                                      : CB_JSON_FAIL(member, "this key is given twice; keep one");
}

static cb_status add_new_entries(const cb_json *map, const cb_ai_type *type, cb_ai_list old,
                                 cb_ai_list *list)
{
    for (cb_json entry = cb_json_first(map); entry.node; cb_json_next(&entry)) {
        CB_TRY(refuse_repeat(&entry));
        const char *name = entry.node->string;
        if (cb_ai_find_item(old, type, name) != CB_AI_NOT_FOUND) {
            continue;
        }
        if (cJSON_IsNull(entry.node)) {
            return CB_JSON_FAIL(&entry, "null removes an inherited entry, and none has this name");
        }
        void *record = cb_ai_item(*list, type, list->count++);
        cb_ai_set_defaults(type, record);
        *cb_ai_name_of(type, record) = name;
        CB_TRY(cb_ai_apply(&entry, type, NULL, record));
    }
    return CB_OK;
}

// New entries go first, so that they win where the first that fits is used. Inherited ones are
// changed in place, or removed by null.
static cb_status apply_map(const cb_json *map, const cb_ai_field *field, void *member)
{
    if (!cJSON_IsObject(map->node)) {
        return cb_json_expected(map, "definitions by name, {\"NAME\": ...}");
    }
    const cb_ai_type *type = field->type();
    const cb_ai_list old = cb_ai_get_list(member);
    const size_t given = cb_json_count(map);
    cb_ai_list list;
    CB_TRY(check_length(map, field, given > old.count ? given - old.count : 0));
    CB_TRY(make_room(map, type, old.count + given, &list));
    CB_TRY(add_new_entries(map, type, old, &list));
    for (uint32_t i = 0; i < old.count; i++) {
        void *inherited = cb_ai_item(old, type, i);
        const cb_json entry = cb_json_member(map, *cb_ai_name_of(type, inherited));
        if (!cJSON_IsNull(entry.node)) {
            void *record = memcpy(cb_ai_item(list, type, list.count++), inherited, type->size);
            CB_TRY(entry.node ? cb_ai_apply(&entry, type, NULL, record) : CB_OK);
        }
    }
    cb_ai_set_list(member, list);
    return check_length(map, field, list.count);
}

static cb_status apply_field(const lineage *self, const cb_json *value, const cb_ai_field *field)
{
    void *member = (char *)self->record + field->offset;
    switch (field->kind) {
    case CB_AI_FIELD_GROUP:
        return cb_ai_apply(value, field->type(), NULL, member);
    case CB_AI_FIELD_LIST:
        return apply_list(value, field, member);
    case CB_AI_FIELD_MAP:
        return apply_map(value, field, member);
    default:
        return cb_ai_apply_value(value, self->type, field, self->record);
    }
}

// Only an item of a list states its name. Any other has its key.
static bool is_offered(const cb_ai_field *field, const cb_json *object)
{
    return field->kind != CB_AI_FIELD_NAME || !object->node->string;
}

static cb_status refuse_key(const lineage *self, const cb_json *member, const char *const *others)
{
    const char *choices[2 * CB_MAX_KEYS];
    size_t count = 0;
    for (size_t i = 0; i < self->type->field_count && count < CB_MAX_KEYS; i++) {
        if (is_offered(&self->type->fields[i], member->parent)) {
            choices[count++] = self->type->fields[i].name;
        }
    }
    for (; others && *others; others++) {
        choices[count++] = *others;
    }
    if (self->library) {
        choices[count++] = "extends";
    }
    cb_error_unknown(member->file->error, "key", member->node->string, choices, count);
    cb_json_blame(member);
    return CB_ERR_INPUT;
}

static bool is_read_elsewhere(const lineage *self, const char *key, const char *const *others)
{
    while (others && *others && strcmp(*others, key) != 0) {
        others++;
    }
    return (others && *others) || strcmp(key, "extras") == 0 ||
           (self->library && strcmp(key, "extends") == 0);
}

static cb_status apply_layer(lineage *self, const cb_json *object, const char *const *others)
{
    if (!cJSON_IsObject(object->node)) {
        return cb_json_expected(object, "an object, {...}");
    }
    const cb_json parents = cb_json_member(object, "extends");
    if (parents.node && self->library) {
        CB_TRY(inherit_all(self, &parents));
    }
    // Parameters wait for the type that declares them.
    cb_json parameters = {0};
    for (cb_json member = cb_json_first(object); member.node; cb_json_next(&member)) {
        CB_TRY(spend(&member, 1));
        CB_TRY(refuse_repeat(&member));
        const cb_ai_field *field = cb_ai_find_field(self->type, member.node->string);
        if (field && field->kind == CB_AI_FIELD_PARAMETERS) {
            parameters = member;
        } else if (field && is_offered(field, object)) {
            CB_TRY(apply_field(self, &member, field));
        } else if (!is_read_elsewhere(self, member.node->string, others)) {
            return refuse_key(self, &member, others);
        }
    }
    return parameters.node ? apply_field(self, &parameters,
                                         cb_ai_field_of_kind(self->type, CB_AI_FIELD_PARAMETERS))
                           : CB_OK;
}

cb_status cb_ai_apply(const cb_json *object, const cb_ai_type *type, const char *const *others,
                      void *record)
{
    lineage self;
    begin(&self, cb_ai_sheets_of(object), type, record);
    return apply_layer(&self, object, others);
}
