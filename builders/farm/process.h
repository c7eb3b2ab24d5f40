// Running another program without a shell, and putting off the signals that would end this one.
#ifndef CB_BUILDERS_FARM_PROCESS_H
#define CB_BUILDERS_FARM_PROCESS_H

#include "base/text.h"

// Between these two calls, SIGINT, SIGTERM, SIGHUP and SIGPIPE only set cb_stop_signal. One that
// was being ignored, as under nohup, stays ignored.
void cb_signals_defer(void);
void cb_signals_restore(void);

// The first such signal since cb_signals_defer, or zero.
int cb_stop_signal(void);

// Returns early if a stop signal comes.
void cb_pause(double seconds);

// Finds words[0] on the PATH, and appends its standard output to `output` as a string. Variables
// that begin with one of `hidden` are kept from it. Both lists end with NULL. `added` is one more
// variable, as "NAME=value", or NULL. A failure's message holds what the program wrote on standard
// error.
//
// Ctrl-C does not reach the program: after a stop signal it gets some seconds to finish.
//   CB_ERR_NO_FILE  There is no such program.
cb_status cb_process_run(const char *const *words, const char *const *hidden, const char *added,
                         cb_writer *output, cb_error *error);

#endif
