#include "inspect/report/report.h"

#include "inspect/report/facts.h"
#include "inspect/report/page.h"

static cb_status gather(cb_facts *facts, const cb_report_def *def, cb_error *error)
{
    cb_facts_text(facts, facts->root, "world", def->store->path);
    cb_facts_add_check(facts, def);
    cb_facts_add_changes(facts, def);
    CB_TRY(cb_facts_add_sizes(facts, def, error));
    return cb_facts_add_map(facts, def, error);
}

cb_status cb_report_write(const cb_report_def *def, cb_writer *page, cb_error *error)
{
    cb_facts facts = {.root = cJSON_CreateObject()};
    const cb_status status = gather(&facts, def, error);
    char *json = status == CB_OK && !facts.failed ? cJSON_PrintUnformatted(facts.root) : NULL;
    cJSON_Delete(facts.root);
    CB_TRY(status);
    if (!json) {
        return CB_FAIL_MEMORY(error);
    }
    cb_page_write(page, json);
    cJSON_free(json);
    return page->failed ? CB_FAIL_MEMORY(error) : CB_OK;
}
