// Every builder, and the choice that --only makes among them.
#ifndef CB_BUILDERS_PIPELINE_TABLE_H
#define CB_BUILDERS_PIPELINE_TABLE_H

#include "builders/pipeline/builder.h"

enum { CB_MAX_BUILDERS = 32 };

// Ends with NULL.
extern const cb_builder *const cb_builder_table[];

typedef struct cb_builder_choice {
    const cb_builder *items[CB_MAX_BUILDERS]; // In the table's order.
    size_t count;
} cb_builder_choice;

// Chooses the builders that `names` lists with commas, and those they need. NULL chooses all.
cb_status cb_builders_choose(const cb_builder *const *table, const char *names,
                             cb_builder_choice *choice, cb_error *error);

#endif
