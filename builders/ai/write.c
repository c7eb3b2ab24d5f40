#include "builders/ai/write.h"

#include "builders/scene/intern.h"
#include "runtime/ai/data/types.h"

typedef struct encoder {
    cb_intern texts;
    cb_writer out;
} encoder;

static void write_record(encoder *self, const cb_ai_type *type, const char *record);

static void write_text(encoder *self, const char *text)
{
    const uint32_t index = cb_intern_add_text(&self->texts, text);
    self->out.failed |= index == CB_NO_INDEX;
    cb_writer_u32(&self->out, index);
}

static void write_set(encoder *self, const cb_ai_field *field, uint32_t bits)
{
    for (uint32_t i = 0; cb_ai_word(field, i); i++) {
        if (bits >> i & 1) {
            write_text(self, cb_ai_word(field, i));
        }
    }
}

static void write_list(encoder *self, const cb_ai_type *type, cb_ai_list list)
{
    cb_writer_u32(&self->out, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        write_record(self, type, cb_ai_item(list, type, i));
    }
}

static void write_parameters(encoder *self, const cb_ai_parameters *parameters)
{
    cb_writer_u32(&self->out, parameters->count);
    for (uint32_t i = 0; i < parameters->count; i++) {
        write_text(self, parameters->items[i].name);
        write_text(self, parameters->items[i].text);
        cb_writer_f32(&self->out, parameters->items[i].number);
    }
}

static void write_value(encoder *self, const cb_ai_field *field, const void *member)
{
    switch (field->kind) {
    case CB_AI_FIELD_NUMBER:
        cb_writer_f32(&self->out, *(const float *)member);
        break;
    case CB_AI_FIELD_COUNT:
    case CB_AI_FIELD_FACTION:
    case CB_AI_FIELD_FACTIONS:
        cb_writer_u32(&self->out, *(const uint32_t *)member);
        break;
    case CB_AI_FIELD_RANGE:
        cb_writer_f32(&self->out, ((const cb_ai_range *)member)->min);
        cb_writer_f32(&self->out, ((const cb_ai_range *)member)->max);
        break;
    case CB_AI_FIELD_FLAG:
        cb_writer_u32(&self->out, *(const bool *)member);
        break;
    case CB_AI_FIELD_TEXT:
    case CB_AI_FIELD_NAME:
        write_text(self, *(const char *const *)member);
        break;
    case CB_AI_FIELD_WORD:
        write_text(self, cb_ai_word(field, *(const uint32_t *)member));
        break;
    case CB_AI_FIELD_SET:
        write_set(self, field, *(const uint32_t *)member);
        break;
    case CB_AI_FIELD_TYPE:
        write_text(self, ((const cb_ai_choice *)member)->name);
        break;
    case CB_AI_FIELD_GROUP:
        write_record(self, field->type(), member);
        break;
    case CB_AI_FIELD_LIST:
    case CB_AI_FIELD_MAP:
        write_list(self, field->type(), cb_ai_get_list(member));
        break;
    case CB_AI_FIELD_PARAMETERS:
        write_parameters(self, member);
        break;
    }
}

// Defaults are written too, so that a release which changes one changes no world.
static void write_record(encoder *self, const cb_ai_type *type, const char *record)
{
    cb_writer *out = &self->out;
    cb_writer_u32(out, (uint32_t)type->field_count);
    for (size_t i = 0; i < type->field_count; i++) {
        const cb_ai_field *field = &type->fields[i];
        write_text(self, field->name);
        cb_writer_u8(out, (uint8_t)field->kind);
        cb_writer_u32(out, 0);
        const size_t start = out->size;
        write_value(self, field, record + field->offset);
        for (size_t k = 0; !out->failed && k < 4; k++) {
            out->data[start - 4 + k] = (uint8_t)((out->size - start) >> 8 * k);
        }
    }
}

void cb_ai_write(const cb_ai_data *data, cb_writer *content)
{
    encoder self = {0};
    write_record(&self, cb_ai_data_type(), (const char *)data);
    cb_writer_u32(content, cb_intern_count(&self.texts));
    for (uint32_t i = 0; i < cb_intern_count(&self.texts); i++) {
        cb_writer_text(content, cb_intern_text(&self.texts, i));
    }
    cb_writer_put(content, self.out.data, self.out.size);
    content->failed |= self.out.failed;
    cb_writer_free(&self.out);
    cb_intern_free(&self.texts);
}
