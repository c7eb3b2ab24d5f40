// States, moves, conditions and branches by name: the parts' own, and those that the game adds.
#include "base/def.h"
#include "base/memory.h"
#include "runtime/ai/core/core.h"

#include <string.h>

enum { MAX_ADDED = 64, MAX_BRANCHES = 2 * MAX_ADDED };

typedef struct added_state {
    cb_bot_state_kind kind; // First, so that a running state leads back here.
    cb_bot_state_def def;
    char name[CB_BOT_NAME_SIZE];
} added_state;

typedef struct state_table {
    added_state items[MAX_ADDED];
    uint32_t count;
} state_table;

typedef struct added_condition {
    cb_bot_condition_kind kind;
    char name[CB_BOT_NAME_SIZE];
} added_condition;

typedef struct cb_bot_tables {
    state_table states, moves;
    added_condition conditions[MAX_ADDED];
    cb_bot_branch branches[MAX_ADDED];
    uint32_t condition_count, branch_count;
    const cb_bot_branch *tree[MAX_BRANCHES];
} cb_bot_tables;

static cb_status create(cb_bots *bots, cb_error *error)
{
    bots->tables = cb_allocate(bots->allocator, 1, sizeof *bots->tables);
    if (!bots->tables) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; cb_bot_branches[i]; i++) {
        bots->tables->tree[i] = cb_bot_branches[i];
    }
    return CB_OK;
}

static void destroy(cb_bots *bots)
{
    cb_release(bots->allocator, bots->tables);
}

const cb_bot_part cb_tables_part = {.create = create, .destroy = destroy};

const cb_bot_branch *const *cb_bots_tree(const cb_bots *bots)
{
    return bots->tables->tree;
}

static const cb_bot_state_kind *find_state(const cb_bots *bots, const char *name, bool is_move)
{
    const state_table *table = is_move ? &bots->tables->moves : &bots->tables->states;
    for (uint32_t i = 0; i < table->count; i++) {
        if (strcmp(table->items[i].name, name) == 0) {
            return &table->items[i].kind;
        }
    }
    for (const cb_bot_part *const *part = cb_bot_parts; *part; part++) {
        const cb_bot_state_kind *const *kind = is_move ? (*part)->moves : (*part)->states;
        for (; kind && *kind; kind++) {
            if (strcmp((*kind)->name, name) == 0) {
                return *kind;
            }
        }
    }
    return NULL;
}

const cb_bot_state_kind *cb_bots_find_state(const cb_bots *bots, const char *name)
{
    return name ? find_state(bots, name, false) : NULL;
}

const cb_bot_state_kind *cb_bots_find_move(const cb_bots *bots, const char *name)
{
    return name ? find_state(bots, name, true) : NULL;
}

const cb_bot_condition_kind *cb_bots_find_condition(const cb_bots *bots, const char *name)
{
    for (uint32_t i = 0; name && i < bots->tables->condition_count; i++) {
        if (strcmp(bots->tables->conditions[i].name, name) == 0) {
            return &bots->tables->conditions[i].kind;
        }
    }
    for (const cb_bot_part *const *part = cb_bot_parts; name && *part; part++) {
        for (const cb_bot_condition_kind *const *kind = (*part)->conditions; kind && *kind;
             kind++) {
            if (strcmp((*kind)->name, name) == 0) {
                return *kind;
            }
        }
    }
    return NULL;
}

static const cb_bot_state_def *def_of(const cb_bot_state *state)
{
    return &((const added_state *)state->kind)->def;
}

static void enter_added(cb_bot_turn *turn, cb_bot_state *self)
{
    def_of(self)->enter(def_of(self)->user, turn, &self->memory);
}

static cb_bot_outcome update_added(cb_bot_turn *turn, cb_bot_state *self)
{
    return def_of(self)->update(def_of(self)->user, turn, &self->memory);
}

static void exit_added(cb_bot_turn *turn, cb_bot_state *self)
{
    def_of(self)->exit(def_of(self)->user, turn, &self->memory);
}

cb_status cb_bot_copy_name(char copy[CB_BOT_NAME_SIZE], const char *name, cb_error *error)
{
    const size_t length = name ? strlen(name) : 0;
    if (length == 0 || length >= CB_BOT_NAME_SIZE) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a name must have from 1 to %d bytes",
                       CB_BOT_NAME_SIZE - 1);
    }
    memcpy(copy, name, length + 1);
    return CB_OK;
}

static cb_status check_entry(const char *name, bool is_taken, bool has_function, uint32_t count,
                             cb_error *error)
{
    if (is_taken) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the name \"%s\" is taken", name);
    }
    if (!has_function) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a state or a move needs `update`, and a condition `test`");
    }
    return count < MAX_ADDED ? CB_OK
                             : CB_FAIL(error, CB_ERR_NO_ROOM,
                                       "the table has %d of the game's already", MAX_ADDED);
}

static cb_status add_state(cb_bots *bots, const cb_bot_state_def *def, bool is_move,
                           cb_error *error)
{
    cb_bot_state_def ours;
    CB_TRY(cb_bots_check_idle(bots, error));
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_bot_state_def", error));
    state_table *table = is_move ? &bots->tables->moves : &bots->tables->states;
    const bool is_taken = ours.name && find_state(bots, ours.name, is_move);
    CB_TRY(check_entry(ours.name, is_taken, ours.update != NULL, table->count, error));
    added_state *state = &table->items[table->count];
    CB_TRY(cb_bot_copy_name(state->name, ours.name, error));
    state->def = ours;
    state->kind = (cb_bot_state_kind){.name = state->name,
                                      .enter = ours.enter ? enter_added : NULL,
                                      .update = update_added,
                                      .exit = ours.exit ? exit_added : NULL};
    table->count++;
    return cb_bots_bind(bots, error);
}

cb_status cb_bots_register_state(cb_bots *bots, const cb_bot_state_def *def, cb_error *error)
{
    return add_state(bots, def, false, error);
}

cb_status cb_bots_register_move(cb_bots *bots, const cb_bot_state_def *def, cb_error *error)
{
    return add_state(bots, def, true, error);
}

cb_status cb_bots_register_condition(cb_bots *bots, const char *name, cb_bot_test *test, void *user,
                                     cb_error *error)
{
    CB_TRY(cb_bots_check_idle(bots, error));
    cb_bot_tables *tables = bots->tables;
    CB_TRY(check_entry(name, cb_bots_find_condition(bots, name) != NULL, test != NULL,
                       tables->condition_count, error));
    added_condition *condition = &tables->conditions[tables->condition_count];
    CB_TRY(cb_bot_copy_name(condition->name, name, error));
    condition->kind = (cb_bot_condition_kind){condition->name, test, user};
    tables->condition_count++;
    return cb_bots_bind(bots, error);
}

// The place of the tree's closing NULL, if no branch has the name.
static size_t find_branch(const cb_bot_tables *tables, const char *name)
{
    size_t at = 0;
    while (tables->tree[at] && strcmp(tables->tree[at]->state->name, name) != 0) {
        at++;
    }
    return at;
}

cb_status cb_bots_add_branch(cb_bots *bots, const char *before, const char *condition,
                             const char *state, cb_error *error)
{
    CB_TRY(cb_bots_check_idle(bots, error));
    if (!before || !condition || !state) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a branch needs a place, a condition and a state");
    }
    cb_bot_tables *tables = bots->tables;
    const cb_bot_branch branch = {.state = cb_bots_find_state(bots, state),
                                  .condition = cb_bots_find_condition(bots, condition)};
    const size_t at = find_branch(tables, before);
    if (!tables->tree[at]) {
        return CB_FAIL(error, CB_NOT_FOUND, "the tree has no branch \"%s\"", before);
    }
    if (!branch.condition) {
        return CB_FAIL(error, CB_NOT_FOUND, "no condition is named \"%s\"", condition);
    }
    if (!branch.state) {
        return CB_FAIL(error, CB_NOT_FOUND, "no state is named \"%s\"", state);
    }
    const bool is_taken = tables->tree[find_branch(tables, state)] != NULL;
    CB_TRY(check_entry(state, is_taken, true, tables->branch_count, error));
    for (size_t i = MAX_BRANCHES - 1; i > at; i--) {
        tables->tree[i] = tables->tree[i - 1];
    }
    tables->branches[tables->branch_count] = branch;
    tables->tree[at] = &tables->branches[tables->branch_count++];
    return CB_OK;
}
