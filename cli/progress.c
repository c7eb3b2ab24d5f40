#include "cli/progress.h"

#include "base/clock.h"
#include "base/maths.h"
#include "cli/print.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_CELLS = 24, NARROWEST_WITH_BAR = 72 };

static const double redraw_s = 0.1;
static const double first_line_s = 2; // A quicker step leaves nothing in a log.
static const double longest_silence_s = 60;

cb_progress cb_progress_begin(void)
{
    cb_progress progress = {.stream = stderr};
    const char *terminal = getenv("TERM");
    if (isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0)) {
        struct winsize size;
        const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
        progress.columns = known ? size.ws_col : 80;
    }
    return progress;
}

// "42% (120 of 288), 12 s left".
static void describe(const cb_progress *progress, double now_s, uint64_t done, uint64_t total,
                     double share, char *text, size_t size)
{
    if (total == 0) {
        snprintf(text, size, "%s", done ? cb_spell_count(done).text : "...");
        return;
    }
    const size_t length = (size_t)snprintf(text, size, "%d%% (%s of %s)", (int)(100 * share),
                                           cb_spell_count(done).text, cb_spell_count(total).text);
    const double watched_s = now_s - progress->paced_s;
    // The first sliver of the work says little about the rest, unless it was long in coming.
    const double gained = share - progress->paced_share;
    if (done < total && ((gained >= 0.02 && watched_s >= 0.5) || (gained > 0 && watched_s >= 30))) {
        const double left_s = watched_s * (1 - share) / gained;
        snprintf(text + length, size - length, ", %s left", cb_spell_seconds(left_s).text);
    }
}

static void draw_bar(const cb_progress *progress, const char *text, uint64_t total, double share)
{
    char bar[BAR_CELLS + 4] = "", line[200];
    if (total > 0 && progress->columns >= NARROWEST_WITH_BAR) {
        snprintf(bar, sizeof bar, "[%*s] ", BAR_CELLS, "");
        memset(bar + 1, '#', (size_t)(BAR_CELLS * share));
    }
    snprintf(line, sizeof line, "%-8s %s%s", progress->step, bar, text);
    // A line that reached the last column would wrap, and could not be drawn over.
    fprintf(progress->stream, "\r%.*s\033[K", progress->columns - 1, line);
}

static bool is_due(const cb_progress *progress, double now_s, uint64_t done, uint64_t total)
{
    const double silent_s = now_s - progress->shown_s;
    if (progress->columns > 0) {
        return !progress->drawn || silent_s >= redraw_s;
    }
    if (!progress->drawn) {
        return now_s - progress->began_s >= first_line_s;
    }
    if (total > 0 && done == total) {
        return progress->shown_done < total;
    }
    const bool a_tenth_on = total > 0 && done >= progress->shown_done + total / 10;
    return silent_s >= (a_tenth_on ? 5 : longest_silence_s);
}

void cb_progress_report_at(cb_progress *progress, double now_s, const char *step, uint64_t done,
                           uint64_t total, double share)
{
    share = CB_CLAMP(share, 0, 1);
    done = total > 0 ? CB_MIN(done, total) : done;
    if (strncmp(progress->step, step, sizeof progress->step - 1) != 0) {
        *progress = (cb_progress){.stream = progress->stream,
                                  .columns = progress->columns,
                                  .began_s = now_s,
                                  .paced_s = now_s,
                                  .paced_share = share};
        snprintf(progress->step, sizeof progress->step, "%s", step);
    }
    if (!is_due(progress, now_s, done, total)) {
        return;
    }
    char text[128];
    describe(progress, now_s, done, total, share, text, sizeof text);
    if (progress->columns > 0) {
        draw_bar(progress, text, total, share);
    } else {
        fprintf(progress->stream, "%s: %s\n", progress->step, text);
    }
    progress->drawn = true;
    progress->shown_s = now_s;
    progress->shown_done = done;
}

void cb_progress_report(void *user, const char *step, uint64_t done, uint64_t total, double share)
{
    cb_progress_report_at(user, cb_clock_seconds(), step, done, total, share);
}

void cb_progress_end(cb_progress *progress)
{
    if (progress->columns > 0 && progress->drawn) {
        fputs("\r\033[K", progress->stream);
    }
    progress->drawn = false;
}
