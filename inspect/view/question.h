// The parameters of a request. Each of these gives CB_ERR_ARGUMENT for one that is missing or
// wrong.
#ifndef CB_INSPECT_VIEW_QUESTION_H
#define CB_INSPECT_VIEW_QUESTION_H

#include "inspect/view/tile.h"
#include "inspect/view/viewer.h"

// Also gives the exhibit the states that are asked for.
cb_status cb_question_read_tile(const cb_viewer_request *request, cb_exhibit *exhibit,
                                cb_tile_drawer **drawer, cb_tile_order *order, cb_error *error);

// Appends the flags with which `citybake path` answers it.
cb_status cb_question_read_path(const cb_viewer_request *request, cb_exhibit *exhibit,
                                cb_strings *words, cb_error *error);

#endif
