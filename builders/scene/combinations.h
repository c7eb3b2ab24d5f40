// The combinations of states in which the scene wants its world checked.
#ifndef CB_BUILDERS_SCENE_COMBINATIONS_H
#define CB_BUILDERS_SCENE_COMBINATIONS_H

#include "builders/scene/loader.h"

cb_key_reader cb_read_combinations;

// Lists, for the entries of every file, each way to choose one of the values given for each state.
cb_status cb_combinations_gather(cb_loader *loader);

#endif
