// Readers for the values that roads and rules have.
#ifndef CB_BUILDERS_SCENE_LIFE_KEYS_H
#define CB_BUILDERS_SCENE_LIFE_KEYS_H

#include "builders/scene/keys.h"

cb_key_reader cb_read_whole; // uint32_t
cb_key_reader cb_read_range; // double[2]: the least and the most
cb_key_reader cb_read_sides; // double[2]: right and left, or one number for both
cb_key_reader cb_read_lanes; // uint8_t[2]: the same, in whole numbers

#endif
