#include "cli/usage/dispatch.h"

#include "cli/print.h"
#include "cli/table.h"
#include "cli/usage/arguments.h"
#include "cli/usage/help.h"

#include <string.h>

int cb_exit_code(cb_status status)
{
    switch (status) {
    case CB_OK:
        return CB_EXIT_YES;
    case CB_UNREACHABLE:
    case CB_OFF_MESH:
        return CB_EXIT_NO;
    case CB_NOT_FOUND:
    case CB_ERR_ARGUMENT:
    case CB_ERR_NO_FILE:
    case CB_ERR_CORRUPT:
    case CB_ERR_VERSION:
    case CB_ERR_INPUT:
        return CB_EXIT_BAD_INPUT;
    case CB_NOT_LOADED: // These leave the question open, which must not pass for a no.
    case CB_OUT_OF_BUDGET:
    case CB_PENDING:
    case CB_ERR_NO_ROOM:
    case CB_ERR_MEMORY:
    case CB_ERR_IO:
        break;
    }
    return CB_EXIT_SYSTEM;
}

static int conclude(cb_status status, cb_error *error)
{
    if (cb_exit_code(status) <= CB_EXIT_NO) {
        const cb_status flushed = cb_print_flush(error);
        status = flushed == CB_OK ? status : flushed;
    }
    const int code = cb_exit_code(status);
    if (code > CB_EXIT_NO) {
        fflush(stdout);
        cb_print_line(stderr, "citybake: error: %s",
                      error->message[0] ? error->message : cb_status_name(status));
    }
    return code;
}

static int run_command(const cb_command *command, const char *const *words, size_t count)
{
    cb_error error = {""};
    cb_arguments arguments;
    cb_status status = cb_arguments_parse(command, words, count, &arguments, &error);
    const bool understood = status == CB_OK;
    if (understood && cb_flag_given(&arguments, "help")) {
        cb_help_command(stdout, command);
    } else if (understood) {
        status = command->run(&arguments, &error);
    }
    cb_arguments_free(&arguments);
    const int code = conclude(status, &error);
    if (!understood) {
        cb_print_line(stderr, "Example: %s", command->examples[0]);
        cb_print_line(stderr, "`citybake help %s` lists its flags.", command->name);
    }
    return code;
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool is_version(const char *word)
{
    return strcmp(word, "--version") == 0 || strcmp(word, "version") == 0 ||
           strcmp(word, "-V") == 0;
}

int cb_dispatch(const char *const *words, size_t count)
{
    size_t used;
    const cb_command *command = cb_command_find(words, count, &used);
    if (command) {
        return run_command(command, words + used, count - used);
    }
    used = count > 0 && cb_help_is_group(words[0]) ? 1 : 0;
    const char *group = used ? words[0] : NULL;
    if (count == used) {
        cb_help_list(stderr, group);
        return CB_EXIT_BAD_INPUT;
    }
    cb_error error = {""};
    cb_status status = CB_OK;
    if (used == 0 && count > 1 && is_help(words[0])) {
        const char *const help = "help";
        return run_command(cb_command_find(&help, 1, &used), words + 1, count - 1);
    }
    if (is_help(words[used])) {
        cb_help_list(stdout, group);
    } else if (is_version(words[0])) {
        printf("citybake %s\n", cb_version());
    } else {
        status = cb_help_refuse_unknown(words, count, &error);
    }
    return conclude(status, &error);
}
