#include "builders/scene/parallel.h"

#include <omp.h>
#include <stdatomic.h>

cb_status cb_run_jobs(cb_job *job, void *user, size_t first, size_t end, int threads,
                      size_t *stopped, cb_error *error)
{
    _Atomic size_t stop = end;
    cb_status outcome = CB_OK;
    // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the pragma reads it.
    const int team = threads > 0 ? threads : omp_get_max_threads();
#pragma omp parallel for schedule(dynamic) num_threads(team) if (end - first > 1)
    for (size_t i = first; i < end; i++) {
        cb_error own = {{0}};
        const cb_status status = i < atomic_load(&stop) ? job(user, i, &own) : CB_OK;
        if (status != CB_OK) {
#pragma omp critical(cb_run_jobs)
            if (i < atomic_load(&stop)) {
                atomic_store(&stop, i + 1);
                outcome = status;
                cb_error_set(error, "%s", own.message);
            }
        }
    }
    *stopped = atomic_load(&stop);
    return outcome;
}
