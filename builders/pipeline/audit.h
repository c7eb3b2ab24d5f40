// Adds up a layout's bytes by type, asset and tile.
#ifndef CB_BUILDERS_PIPELINE_AUDIT_H
#define CB_BUILDERS_PIPELINE_AUDIT_H

#include "builders/pipeline/layout.h"

// Writes the content of the table's SIZE chunk. Lack of memory fails the writer.
void cb_layout_audit(const cb_layout *layout, const cb_packaging *packaging, cb_writer *content);

#endif
