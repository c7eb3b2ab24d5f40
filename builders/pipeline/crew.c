#include "builders/pipeline/crew.h"

#include "base/maths.h"

#include <stdatomic.h>

static void report(const cb_crew *crew, const char *step, uint64_t done, uint64_t total,
                   double share)
{
    if (crew->progress && step) {
        crew->progress(crew->progress_user, step, done, total, share);
    }
}

void cb_crew_announce(const cb_crew *crew, const char *step)
{
    report(crew, step, 0, 0, 0);
}

static double equal_weight(const void *user, size_t index)
{
    (void)user, (void)index;
    return 1;
}

cb_status cb_crew_run(const cb_crew *crew, const char *step, size_t count, cb_task_fn *task,
                      void *user, cb_error *error)
{
    return cb_crew_run_weighted(crew, step, count, task, equal_weight, user, error);
}

cb_status cb_crew_run_weighted(const cb_crew *crew, const char *step, size_t count,
                               cb_task_fn *task, cb_weight_fn *weight, void *user, cb_error *error)
{
    if (count == 0) {
        return CB_OK;
    }
    atomic_size_t first_failure = SIZE_MAX;
    cb_status result = CB_OK;
    size_t done = 0;
    double weight_done = 0, weight_in_all = 0;
    for (size_t i = 0; i < count; i++) {
        weight_in_all += weight(user, i);
    }
    report(crew, step, 0, count, 0);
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
            weight_done += weight(user, i);
            done++;
            report(crew, step, done, count, done < count ? weight_done / weight_in_all : 1);
        }
    }
    return result;
}
