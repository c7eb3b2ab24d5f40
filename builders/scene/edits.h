// Hand edits: finding the objects that they name, and reporting those that name none.
#ifndef CB_BUILDERS_SCENE_EDITS_H
#define CB_BUILDERS_SCENE_EDITS_H

#include "builders/scene/loader.h"

// A scope is the full name of the nearest named object around a place, as an index of a target.
#define CB_TOP_SCOPE (CB_NO_INDEX - 1)
#define CB_UNEDITED_SCOPE CB_NO_INDEX // No edit reaches inside.

// An edit, for one placing of its file.
typedef struct cb_placed_edit {
    const cb_edit *edit;
    const cb_document *document;
    cb_vec3 move;          // In the scene's axes.
    uint32_t target, next; // The next edit of that target, or CB_NO_INDEX.
    bool warned;
} cb_placed_edit;

// A full name that an edit gives, or the start of one.
typedef struct cb_edit_target {
    uint32_t parent; // The scope around it.
    uint32_t first_edit, last_edit;
    uint32_t match_count;
    bool removed;
} cb_edit_target;

// A named object in a scope that edits reach, and so one that a stray edit may have meant.
typedef struct cb_edit_candidate {
    uint32_t scope, source;
} cb_edit_candidate;

// Starts zeroed.
typedef struct cb_editor {
    cb_intern names; // Of the targets.
    CB_ARRAY(cb_edit_target) targets;
    CB_ARRAY(cb_placed_edit) edits;
    CB_ARRAY(cb_edit_candidate) candidates;
    cb_intern files_seen;
    cb_writer name; // Scratch.
} cb_editor;

// Gathers the edits of every placed file. Those of a file follow those of the files it includes.
cb_status cb_editor_gather(cb_editor *editor, const cb_loader *loader);

// Turns the scope around a named object into the object's own, whose edits apply to it.
cb_status cb_editor_enter(cb_editor *editor, const cb_loader *loader, uint32_t source,
                          uint32_t *scope);

// Warns of each edit that found no object, or more than one.
cb_status cb_editor_report(cb_editor *editor, cb_loader *loader);
void cb_editor_free(cb_editor *editor);

#endif
