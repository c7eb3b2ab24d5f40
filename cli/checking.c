#include "cli/checking.h"

#include "inspect/check/baseline.h"

cb_status cb_check_as_asked(const cb_arguments *arguments, cb_check_results *results,
                            cb_error *error)
{
    cb_store store;
    CB_TRY(cb_open_store_in_states(arguments, &store, error));
    const bool is_one_setting =
        cb_flag_given(arguments, "state") || cb_flag_given(arguments, "zone");
    const cb_check_options options = {is_one_setting ? store.state_values : NULL,
                                      cb_flag_text(arguments, "only", NULL)};
    const cb_status status = cb_check_world(cb_operand(arguments, 0), &options, results, error);
    cb_store_close(&store);
    CB_TRY(status);
    const char *baseline = cb_flag_text(arguments, "baseline", NULL);
    return baseline ? cb_baseline_apply(baseline, results, error) : CB_OK;
}
