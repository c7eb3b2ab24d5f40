#include "builders/pipeline/table.h"

#include "builders/ai/ai_builder.h"
#include "builders/animation/animation_builder.h"
#include "builders/art/art_builder.h"
#include "builders/collision/collision_builder.h"
#include "builders/files/file_builder.h"
#include "builders/hibernates/hibernate_builder.h"
#include "builders/impostors/impostor_builder.h"
#include "builders/lanes/lane_builder.h"
#include "builders/light/light_builder.h"
#include "builders/map/map_builder.h"
#include "builders/markup/markup_builder.h"
#include "builders/nav/nav_builder.h"
#include "builders/nav/platform_builder.h"
#include "builders/obstructions/obstruction_builder.h"
#include "builders/probes/probe_builder.h"
#include "builders/spawns/spawn_builder.h"
#include "builders/svo/svo_builder.h"
#include "builders/walks/walk_builder.h"

const cb_builder *const cb_builder_table[] = {
    &cb_nav_builder,       &cb_map_builder,       &cb_platform_builder,
    &cb_svo_builder,       &cb_collision_builder, &cb_art_builder,
    &cb_hibernate_builder, &cb_probe_builder,     &cb_file_builder,
    &cb_backdrop_builder,  &cb_impostor_builder,  &cb_light_builder,
    &cb_props_builder,     &cb_spawn_builder,     &cb_walk_builder,
    &cb_lane_builder,      &cb_markup_builder,    &cb_obstruction_builder,
    &cb_ai_builder,        &cb_animation_builder, NULL,
};
