#include "cli/table.h"

#include "base/memory.h"

#include <string.h>

// A row ROW(name) stands for `const cb_command cb_command_name`, in cli/commands/.
// clang-format off
#define COMMANDS(ROW) \
    /* Making worlds. */ \
    ROW(generate) \
    ROW(build) \
    /* Checking them. */ \
    ROW(info) \
    ROW(sizes) \
    ROW(verify) \
    ROW(check) \
    ROW(diff) \
    ROW(report) \
    ROW(stream) \
    ROW(simulate) \
    /* Asking about the ground. */ \
    ROW(nearest) \
    ROW(path) \
    ROW(raycast) \
    ROW(spawns) \
    ROW(markup) \
    /* Looking at them. */ \
    ROW(light) \
    ROW(animation) \
    ROW(view) \
    ROW(render) \
    ROW(export) \
    /* Housekeeping. */ \
    ROW(cache_info) \
    ROW(cache_prune) \
    ROW(help)
// clang-format on

#define DECLARE(name) extern const cb_command cb_command_##name;
#define ADDRESS(name) &cb_command_##name,

COMMANDS(DECLARE)
static const cb_command *const commands[] = {COMMANDS(ADDRESS)};

const cb_command *cb_command_at(size_t index)
{
    return index < CB_COUNT_OF(commands) ? commands[index] : NULL;
}

bool cb_command_is_in(const cb_command *command, const char *group)
{
    const size_t length = strlen(group);
    return strncmp(command->name, group, length) == 0 && command->name[length] == ' ';
}

const cb_command *cb_command_find(const char *const *words, size_t count, size_t *used)
{
    for (size_t i = 0; count > 0 && i < CB_COUNT_OF(commands); i++) {
        const char *name = commands[i]->name;
        *used = cb_command_is_in(commands[i], words[0]) ? 2 : 1;
        if (*used <= count &&
            strcmp(*used == 2 ? name + strlen(words[0]) + 1 : name, words[*used - 1]) == 0) {
            return commands[i];
        }
    }
    return NULL;
}
