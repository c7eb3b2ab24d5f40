// Turning placed objects into the scene's life, and checking it once all are placed.
#ifndef CB_BUILDERS_SCENE_EMIT_LIFE_H
#define CB_BUILDERS_SCENE_EMIT_LIFE_H

#include "builders/scene/emit.h"

cb_emitter cb_emit_spawn, cb_emit_spawn_rule, cb_emit_road, cb_emit_checkpoint;
cb_emitter cb_emit_district, cb_emit_volume, cb_emit_spawn_volume;

// life_checks.c: gives a tag or a district its bit. The message lacks the place.
cb_status cb_label_add(cb_strings *labels, const char *plural, const char *name, uint64_t *bits,
                       cb_error *error);

// life_checks.c: sorts the rules, and warns of tags, districts and materials that nothing has.
cb_status cb_life_finish(cb_loader *loader);

#endif
