#include "cli/usage/dispatch.h"

#include <signal.h>

int main(int argc, char **argv)
{
#ifdef SIGXFSZ
    // A file that outgrows its limit is then a failed write, with a message and a tidy end.
    signal(SIGXFSZ, SIG_IGN);
#endif
    return cb_dispatch((const char *const *)argv + 1, argc > 0 ? (size_t)argc - 1 : 0);
}
