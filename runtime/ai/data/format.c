#include "runtime/ai/data/format.h"

#include "base/status.h"

#include <string.h>

enum { LEAST_TEXT_BYTES = 5, LEAST_FIELD_BYTES = 9, PARAMETER_BYTES = 12 };

typedef struct decoder {
    cb_arena *arena;
    const char **texts;
    uint32_t text_count;
    bool lacks_memory;
    const char *bad_field; // The innermost that could not be read.
} decoder;

static void read_record(decoder *self, cb_reader *in, const cb_ai_type *type, void *record);

static void *take(decoder *self, cb_reader *in, size_t count, size_t item_size)
{
    void *items = count > 0 ? cb_arena_take(self->arena, count, item_size) : NULL;
    if (count > 0 && !items) {
        self->lacks_memory = in->failed = true;
    }
    return items;
}

static void read_texts(decoder *self, cb_reader *in)
{
    const uint32_t count = cb_reader_count(in, LEAST_TEXT_BYTES);
    self->texts = take(self, in, count, sizeof *self->texts);
    while (!in->failed && self->text_count < count) {
        const char *text = cb_reader_text(in);
        const size_t size = strlen(text) + 1;
        char *copy = take(self, in, size, 1);
        self->texts[self->text_count++] = copy ? memcpy(copy, text, size) : "";
    }
}

static const char *read_text(const decoder *self, cb_reader *in)
{
    const uint32_t index = cb_reader_u32(in);
    in->failed |= index >= self->text_count;
    return in->failed ? "" : self->texts[index];
}

static float read_number(cb_reader *in, double low, double high)
{
    const float number = cb_reader_f32(in);
    in->failed |= !(number >= (float)low && number <= (float)high);
    return number;
}

static uint32_t read_whole(cb_reader *in, double low, double high)
{
    const uint32_t number = cb_reader_u32(in);
    in->failed |= number < low || number > high;
    return in->failed ? 0 : number;
}

static cb_ai_range read_range(cb_reader *in, const cb_ai_field *field)
{
    const float min = read_number(in, field->low, field->high);
    return (cb_ai_range){min, read_number(in, min, field->high)};
}

static uint32_t read_word(const decoder *self, cb_reader *in, const cb_ai_field *field)
{
    const uint32_t index = cb_ai_find_word(field, read_text(self, in));
    in->failed |= index == CB_AI_NOT_FOUND;
    return in->failed ? 0 : index;
}

static uint32_t read_set(const decoder *self, cb_reader *in, const cb_ai_field *field)
{
    uint32_t bits = 0;
    while (!in->failed && in->offset < in->size) {
        bits |= 1U << read_word(self, in, field);
    }
    return bits;
}

static void read_list(decoder *self, cb_reader *in, const cb_ai_field *field, void *member)
{
    const cb_ai_type *type = field->type();
    const uint32_t count = read_whole(in, 0, field->high);
    char *items = take(self, in, count, type->size);
    for (uint32_t i = 0; !in->failed && i < count; i++) {
        cb_ai_set_defaults(type, items + i * type->size);
        read_record(self, in, type, items + i * type->size);
    }
    cb_ai_set_list(member, (cb_ai_list){items, count});
}

static cb_ai_parameters read_parameters(decoder *self, cb_reader *in)
{
    const uint32_t count = cb_reader_count(in, PARAMETER_BYTES);
    cb_ai_parameter *items = take(self, in, count, sizeof *items);
    for (uint32_t i = 0; !in->failed && i < count; i++) {
        items[i].name = read_text(self, in);
        items[i].text = read_text(self, in);
        items[i].number = read_number(in, -CB_AI_MAX_PARAMETER, CB_AI_MAX_PARAMETER);
    }
    return (cb_ai_parameters){items, count};
}

static void read_value(decoder *self, cb_reader *in, const cb_ai_field *field, void *member)
{
    switch (field->kind) {
    case CB_AI_FIELD_NUMBER:
        *(float *)member = read_number(in, field->low, field->high);
        break;
    case CB_AI_FIELD_COUNT:
        *(uint32_t *)member = read_whole(in, field->low, field->high);
        break;
    case CB_AI_FIELD_RANGE:
        *(cb_ai_range *)member = read_range(in, field);
        break;
    case CB_AI_FIELD_FLAG:
        *(bool *)member = read_whole(in, 0, 1) != 0;
        break;
    case CB_AI_FIELD_TEXT:
    case CB_AI_FIELD_NAME:
        *(const char **)member = read_text(self, in);
        break;
    case CB_AI_FIELD_WORD:
        *(uint32_t *)member = read_word(self, in, field);
        break;
    case CB_AI_FIELD_SET:
        *(uint32_t *)member = read_set(self, in, field);
        break;
    case CB_AI_FIELD_TYPE:
        ((cb_ai_choice *)member)->name = read_text(self, in);
        break;
    case CB_AI_FIELD_FACTION:
    case CB_AI_FIELD_FACTIONS:
        *(uint32_t *)member = cb_reader_u32(in);
        break;
    case CB_AI_FIELD_GROUP:
        read_record(self, in, field->type(), member);
        break;
    case CB_AI_FIELD_LIST:
    case CB_AI_FIELD_MAP:
        read_list(self, in, field, member);
        break;
    case CB_AI_FIELD_PARAMETERS:
        *(cb_ai_parameters *)member = read_parameters(self, in);
        break;
    }
}

// A field that the type lacks is passed over, and one that the chunk lacks keeps its default.
static void read_record(decoder *self, cb_reader *in, const cb_ai_type *type, void *record)
{
    for (uint32_t left = cb_reader_count(in, LEAST_FIELD_BYTES); !in->failed && left > 0; left--) {
        const cb_ai_field *field = cb_ai_find_field(type, read_text(self, in));
        const uint8_t kind = cb_reader_u8(in);
        const uint32_t size = cb_reader_u32(in);
        cb_reader value = cb_reader_of((cb_bytes){cb_reader_take(in, size, 1), size});
        if (in->failed || !field) {
            continue;
        }
        value.failed = kind != field->kind;
        read_value(self, &value, field, (char *)record + field->offset);
        if (!cb_reader_done(&value)) {
            self->bad_field = self->bad_field ? self->bad_field : field->name;
            in->failed = true;
        }
    }
}

static cb_status decode(cb_bytes content, cb_ai_held *held, cb_error *error)
{
    decoder self = {.arena = &held->arena};
    cb_reader in = cb_reader_of(content);
    read_texts(&self, &in);
    cb_ai_data *data = take(&self, &in, 1, sizeof *data);
    if (data) {
        *data = cb_ai_default_data();
        read_record(&self, &in, cb_ai_data_type(), data);
    }
    if (!data || self.lacks_memory) {
        return CB_FAIL_MEMORY(error);
    }
    const char *fault = cb_reader_done(&in) ? cb_ai_data_finish(data)
                        : self.bad_field    ? self.bad_field
                                            : "its length";
    if (fault) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "its bots' data is damaged (%s); build it again",
                       fault);
    }
    held->data = data;
    return CB_OK;
}

cb_status cb_ai_data_read(const cb_chunk *chunk, const cb_allocator *allocator, cb_ai_held *held,
                          cb_error *error)
{
    *held = (cb_ai_held){.arena = {.allocator = allocator}};
    CB_TRY(cb_chunk_check_version(chunk, CB_AI_DATA_VERSION, "its bots' data", error));
    const cb_status status = decode(chunk->content, held, error);
    if (status != CB_OK) {
        cb_ai_data_free(held);
    }
    return status;
}

cb_status cb_ai_data_load(const cb_store *store, cb_ai_held *held, cb_error *error)
{
    *held = (cb_ai_held){0};
    cb_chunk chunk;
    cb_status status = cb_store_unpack(store, CB_CHUNK_AI_DATA, &chunk, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    status = cb_ai_data_read(&chunk, &store->allocator, held, error);
    cb_chunk_free(&store->allocator, &chunk);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s", store->path);
    }
    return status;
}

void cb_ai_data_free(cb_ai_held *held)
{
    cb_arena_free(&held->arena);
    held->data = NULL;
}
