// What `animation` says of a triangle.
#ifndef CB_CLI_STORY_REPORT_H
#define CB_CLI_STORY_REPORT_H

#include "inspect/triangle_story.h"

void cb_story_emit(const cb_triangle_story *story);
void cb_story_print(const cb_triangle_story *story);

#endif
