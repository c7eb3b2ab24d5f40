#include "builders/pipeline/crew.h"

#include "base/maths.h"

#include <stdatomic.h>

void cb_crew_report(const cb_crew *crew, const char *step, uint64_t done, uint64_t total)
{
    if (crew->progress && step) {
        crew->progress(crew->progress_user, step, done, total);
    }
}

cb_status cb_crew_run(const cb_crew *crew, const char *step, size_t count, cb_task_fn *task,
                      void *user, cb_error *error)
{
    if (count == 0) {
        return CB_OK;
    }
    atomic_size_t first_failure = SIZE_MAX;
    cb_status result = CB_OK;
    size_t done = 0;
    cb_crew_report(crew, step, 0, count);
#pragma omp parallel for schedule(dynamic) num_threads(crew->threads) if (count > 1)
    for (size_t i = 0; i < count; i++) {
        if (i > first_failure) {
            continue;
        }
        cb_error own;
        own.message[0] = 0;
        const cb_status status = task(user, i, &own);
#pragma omp critical(cb_crew)
        {
            if (status != CB_OK && i < first_failure) {
                first_failure = i;
                result = CB_FAIL(error, status, "%s", own.message);
            }
            cb_crew_report(crew, step, ++done, count);
        }
    }
    return result;
}
