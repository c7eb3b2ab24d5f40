// The files of bots that a scene lists.
#ifndef CB_BUILDERS_SCENE_BOTS_H
#define CB_BUILDERS_SCENE_BOTS_H

#include "builders/scene/loader.h"

cb_key_reader cb_read_bot_files;

// Fills the scene's bot_data. It needs the agents, the states, and the crimes and vignettes.
cb_status cb_bot_files_gather(cb_loader *loader);

#endif
