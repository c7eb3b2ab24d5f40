// The settings of the states in which a world is checked, and how sets of them are spelled.
#ifndef CB_INSPECT_CHECK_SETTINGS_H
#define CB_INSPECT_CHECK_SETTINGS_H

#include "inspect/check/expected.h"
#include "inspect/check/finding.h"

// Fills a zeroed list: with `only` if that is not NULL, and otherwise with the first values, each
// state changed alone, the scene's combinations, and whatever more it takes to show every variant
// and route. The caller always frees it.
cb_status cb_settings_list(const cb_expected *expected, const uint8_t *only,
                           cb_setting_list *settings, cb_error *error);
void cb_settings_free(cb_setting_list *settings);

// The first setting in which a when holds, or `count`.
size_t cb_settings_find(const cb_states *states, const cb_setting *settings, size_t count,
                        uint32_t when);

// Adds conditions, as in cb_finding, that hold in exactly the settings marked in `holds`. False if
// memory ran out.
bool cb_settings_describe(const cb_states *states, const cb_setting_list *settings,
                          const uint8_t *holds, cb_strings *conditions);

// Whether such a condition holds. One that names an unknown state or value never does.
bool cb_condition_text_holds(const cb_states *states, const char *condition, const uint8_t *values);

// Appends a --state flag to a command line for each state that is not at its first value.
void cb_setting_write_flags(const cb_states *states, const uint8_t *values, cb_writer *line);

#endif
