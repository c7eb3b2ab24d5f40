// Command lines that a POSIX shell reads back word for word.
#ifndef CB_INSPECT_CHECK_SHELL_H
#define CB_INSPECT_CHECK_SHELL_H

#include "base/text.h"

// Each appends a space, unless the line is empty, and then its words. line->data is a string.
void cb_shell_word(cb_writer *line, const char *word);
void cb_shell_flag(cb_writer *line, const char *flag, const char *value); // --agent 'big dog'
void cb_shell_point(cb_writer *line, const char *flag, cb_vec3 point);    // --at 1.5,0,-2

#endif
