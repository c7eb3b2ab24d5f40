// Readers for the keys whose values name something, which they note in the value's document.
#ifndef CB_BUILDERS_SCENE_REFERENCE_H
#define CB_BUILDERS_SCENE_REFERENCE_H

#include "builders/scene/document.h"

// Each fills a uint32_t.
cb_key_reader cb_read_name; // For cb_document_text. The rest give the index of a reference.
cb_key_reader cb_read_file_name, cb_read_prefab_name, cb_read_material_name, cb_read_state_name;
cb_key_reader cb_read_when, cb_read_kind, cb_read_agent_names, cb_read_zone_name;
cb_key_reader cb_read_asset_name, cb_read_asset_names, cb_read_material_names;
cb_key_reader cb_read_tags, cb_read_district_names, cb_read_points;

// Notes a reference whose place the caller then sets. CB_NO_INDEX if memory ran out.
uint32_t cb_reference_add(cb_document *document, cb_reference_kind kind, cb_bytes text);

// A zero byte follows the text.
cb_bytes cb_reference_bytes(const cb_document *document, uint32_t reference);

static inline const char *cb_reference_text(const cb_document *document, uint32_t reference)
{
    return (const char *)cb_reference_bytes(document, reference).data;
}

#endif
