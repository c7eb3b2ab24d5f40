// Chooses the settings that a diff compares, and puts sets of them into words.
#ifndef CB_INSPECT_DIFF_CASES_H
#define CB_INSPECT_DIFF_CASES_H

#include "inspect/diff/joint.h"

// The one setting that the options ask for, or the first values and each state changed alone.
cb_status cb_joint_begin_settings(cb_joint_states *joint, const cb_diff_options *options,
                                  cb_error *error);

// Here and below, false means that memory ran out.
bool cb_joint_add_setting(cb_joint_states *joint, const uint8_t *values);

// Adds settings until each way in which these whens can hold and fail together has one.
bool cb_joint_cover(cb_joint_states *joint, const cb_joint_whens *whens);

bool cb_joint_name_settings(const cb_joint_states *joint, cb_strings *names);

// The same for two settings if the same of the whens hold in them.
uint64_t cb_joint_signature(const cb_joint_states *joint, const cb_joint_whens *whens,
                            const uint8_t *values);

// Whether a when of the old world and one of the new hold in just the same states.
bool cb_joint_agree(cb_joint_states *joint, uint32_t old_when, uint32_t new_when);

// Makes a scope that holds nowhere.
bool cb_scope_begin(const cb_joint_states *joint, cb_diff_scope *scope);

// Writes its text. `names` are cb_joint_name_settings's.
bool cb_scope_spell(const cb_joint_states *joint, const cb_strings *names, cb_diff_scope *scope);
void cb_scope_free(cb_diff_scope *scope);

#endif
