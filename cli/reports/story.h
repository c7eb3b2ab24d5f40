// What `animation` says of a triangle.
#ifndef CB_CLI_REPORTS_STORY_H
#define CB_CLI_REPORTS_STORY_H

#include "inspect/triangle_story.h"

void cb_story_emit(const cb_triangle_story *story);
void cb_story_print(const cb_triangle_story *story);

#endif
