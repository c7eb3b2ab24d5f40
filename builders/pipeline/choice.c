#include "builders/pipeline/table.h"

#include <stdio.h>
#include <string.h>

typedef struct chooser {
    const cb_builder *const *table;
    const char *names[CB_MAX_BUILDERS];
    bool chosen[CB_MAX_BUILDERS];
    size_t count;
} chooser;

static cb_status refuse(const chooser *self, const char *name, cb_error *error)
{
    cb_writer text = {0};
    const char *nearest = cb_nearest_word(name, self->names, self->count);
    if (nearest) {
        cb_writer_format(&text, "no product is named \"%s\" (did you mean \"%s\"?)", name, nearest);
    } else {
        cb_writer_format(&text, "no product is named \"%s\"", name);
    }
    for (size_t i = 0; i < self->count; i++) {
        cb_writer_format(&text, "%s%s", i == 0 ? "; choose from " : ", ", self->names[i]);
    }
    const cb_status status = text.failed
                                 ? CB_FAIL_MEMORY(error)
                                 : CB_FAIL(error, CB_ERR_ARGUMENT, "--only: %s", (char *)text.data);
    cb_writer_free(&text);
    return status;
}

static cb_status choose_list(chooser *self, const char *list, cb_error *error);

static cb_status choose_one(chooser *self, const char *name, cb_error *error)
{
    for (size_t i = 0; i < self->count; i++) {
        if (strcmp(name, self->names[i]) == 0) {
            const char *needs = self->chosen[i] ? NULL : self->table[i]->needs;
            self->chosen[i] = true;
            return needs ? choose_list(self, needs, error) : CB_OK;
        }
    }
    return refuse(self, name, error);
}

static cb_status choose_list(chooser *self, const char *list, cb_error *error)
{
    static const char separators[] = ", ";
    list += strspn(list, separators);
    do {
        const size_t length = strcspn(list, separators);
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)CB_MIN(length, sizeof name - 1), list);
        CB_TRY(choose_one(self, name, error));
        list += length + strspn(list + length, separators);
    } while (*list);
    return CB_OK;
}

cb_status cb_builders_choose(const cb_builder *const *table, const char *names,
                             cb_builder_choice *choice, cb_error *error)
{
    chooser self = {.table = table};
    for (; self.count < CB_MAX_BUILDERS && table[self.count]; self.count++) {
        self.names[self.count] = table[self.count]->name;
    }
    if (names) {
        CB_TRY(choose_list(&self, names, error));
    }
    choice->count = 0;
    for (size_t i = 0; i < self.count; i++) {
        if (!names || self.chosen[i]) {
            choice->items[choice->count++] = table[i];
        }
    }
    return CB_OK;
}
