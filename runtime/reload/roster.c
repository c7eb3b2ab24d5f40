#include "runtime/reload/roster.h"

#include "base/memory.h"
#include "base/status.h"
#include "base/thread.h"

typedef struct entry {
    struct entry *next;
    const cb_tenant_kind *kind;
    void *tenant, *spare;
} entry;

struct cb_roster {
    const cb_allocator *allocator;
    cb_monitor monitor;
    entry *first;
};

cb_roster *cb_roster_create(const cb_allocator *allocator)
{
    cb_roster *roster = cb_allocate(allocator, 1, sizeof *roster);
    if (!roster || !cb_monitor_create(&roster->monitor)) {
        cb_release(allocator, roster);
        return NULL;
    }
    roster->allocator = allocator;
    return roster;
}

void cb_roster_destroy(cb_roster *roster)
{
    if (roster) {
        cb_monitor_destroy(&roster->monitor);
        cb_release(roster->allocator, roster);
    }
}

bool cb_roster_add(cb_roster *roster, const cb_tenant_kind *kind, void *tenant)
{
    if (!roster) {
        return true;
    }
    entry *added = cb_allocate(roster->allocator, 1, sizeof *added);
    if (added) {
        cb_monitor_lock(&roster->monitor);
        *added = (entry){.next = roster->first, .kind = kind, .tenant = tenant};
        roster->first = added;
        cb_monitor_unlock(&roster->monitor);
    }
    return added != NULL;
}

void cb_roster_remove(cb_roster *roster, const void *tenant)
{
    if (!roster) {
        return;
    }
    cb_monitor_lock(&roster->monitor);
    entry **link = &roster->first;
    while (*link && (*link)->tenant != tenant) {
        link = &(*link)->next;
    }
    entry *found = *link;
    if (found) {
        *link = found->next;
    }
    cb_monitor_unlock(&roster->monitor);
    cb_release(roster->allocator, found);
}

cb_status cb_roster_move(cb_roster *roster, cb_new_home home, cb_error *error)
{
    cb_status status = CB_OK;
    for (entry *e = roster->first; e && status == CB_OK; e = e->next) {
        status = e->kind->prepare(e->tenant, home, &e->spare, error);
    }
    for (entry *e = roster->first; e; e = e->next) {
        if (status == CB_OK && e->kind->move) {
            e->kind->move(e->tenant, home, e->spare);
        }
        if (e->spare) {
            e->kind->discard(e->spare);
            e->spare = NULL;
        }
    }
    return status;
}

cb_status cb_refuse_agent(const char *agent, const char *change, cb_error *error)
{
    return CB_FAIL(error, CB_ERR_INPUT,
                   "agent \"%s\" %s, and is in use; destroy its queries and movers first", agent,
                   change);
}
