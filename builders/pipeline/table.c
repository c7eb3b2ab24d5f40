#include "builders/pipeline/table.h"

#include "builders/nav/nav_builder.h"

const cb_builder *const cb_builder_table[] = {
    &cb_nav_builder,
    NULL,
};
