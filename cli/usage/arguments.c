#include "cli/usage/arguments.h"

#include "base/text.h"
#include "cli/usage/values.h"

#include <stdio.h>
#include <string.h>

static const cb_flag common_flags[] = {
    {.name = "json", .help = "Print the result as JSON."},
    {.name = "help", .letter = 'h', .help = "Show this help."},
};

const cb_flag *cb_command_flag(const cb_command *command, size_t index)
{
    size_t own = 0;
    while (own < CB_MAX_FLAGS && command->flags[own].name) {
        own++;
    }
    if (index < own) {
        return &command->flags[index];
    }
    return index - own < CB_COUNT_OF(common_flags) ? &common_flags[index - own] : NULL;
}

static cb_status refuse_unknown_flag(const cb_command *command, const char *word, cb_error *error)
{
    const char *names[CB_MAX_FLAGS + CB_COUNT_OF(common_flags)];
    size_t count = 0;
    for (const cb_flag *flag; (flag = cb_command_flag(command, count)); count++) {
        names[count] = flag->name;
    }
    char typed[80];
    const char *bare = word + strspn(word, "-");
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(bare, "="), bare);
    const char *nearest = cb_nearest_word(typed, names, count);
    const int shown = (int)strcspn(word, "=");
    if (nearest) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s has no flag %.*s; did you mean --%s?",
                       command->name, shown, word, nearest);
    }
    return CB_FAIL(error, CB_ERR_ARGUMENT, "%s has no flag %.*s", command->name, shown, word);
}

// Reads --name, --name=value, -n, -nvalue or -n=value. `*attached` is NULL if there is no value.
static const cb_flag *match_flag(const cb_command *command, const char *word, const char **attached)
{
    const bool is_long = word[1] == '-';
    const char *name = word + (is_long ? 2 : 1);
    const size_t length = strcspn(name, "=");
    const cb_flag *flag, *by_letter = NULL;
    for (size_t i = 0; (flag = cb_command_flag(command, i)); i++) {
        if (strlen(flag->name) == length && strncmp(flag->name, name, length) == 0) {
            // "-only" is a slip for --only, and must not be read as "-o nly".
            *attached = name[length] ? name + length + 1 : NULL;
            return is_long ? flag : NULL;
        }
        if (!is_long && flag->letter == name[0] && (flag->kind != CB_FLAG_SWITCH || !name[1])) {
            by_letter = flag;
        }
    }
    *attached = by_letter && name[1] ? name + 1 + (name[1] == '=') : NULL;
    return by_letter;
}

static cb_status add_flag(cb_arguments *arguments, const cb_flag *flag, const char *text,
                          cb_error *error)
{
    if (flag->kind == CB_FLAG_SWITCH && text) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--%s takes no value", flag->name);
    }
    if (flag->kind != CB_FLAG_SWITCH) {
        if (!text || !*text) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "--%s needs a value: --%s %s", flag->name,
                           flag->name, flag->value);
        }
        if (!flag->repeatable && cb_flag_given(arguments, flag->name)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "--%s may be given only once", flag->name);
        }
        CB_TRY(cb_flag_check(flag, text, error));
    }
    const cb_given_flag given = {flag, text ? text : ""};
    return CB_PUSH(arguments->given, given) ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status add_operand(cb_arguments *arguments, const char *word, cb_error *error)
{
    const cb_command *command = arguments->command;
    const size_t index = arguments->operand_count;
    if (index == CB_MAX_OPERANDS || !command->operands[index]) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s did not expect \"%s\"", command->name, word);
    }
    if (!*word) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s is empty", command->operands[index]);
    }
    arguments->operands[arguments->operand_count++] = word;
    return CB_OK;
}

static cb_status check_required(const cb_arguments *arguments, cb_error *error)
{
    const cb_command *command = arguments->command;
    const size_t next = arguments->operand_count;
    if (next < CB_MAX_OPERANDS && command->operands[next] && command->operands[next][0] != '[') {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s needs %s", command->name,
                       command->operands[next]);
    }
    const cb_flag *flag;
    for (size_t i = 0; (flag = cb_command_flag(command, i)); i++) {
        if (!flag->required || cb_flag_given(arguments, flag->name)) {
            continue;
        }
        if (flag->letter) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "%s needs -%c %s", command->name, flag->letter,
                           flag->value);
        }
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s needs --%s %s", command->name, flag->name,
                       flag->value);
    }
    return CB_OK;
}

static bool asks_for_help(const char *const *words, size_t count)
{
    for (size_t i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

cb_status cb_arguments_parse(const cb_command *command, const char *const *words, size_t count,
                             cb_arguments *arguments, cb_error *error)
{
    *arguments = (cb_arguments){.command = command};
    const char *value;
    if (asks_for_help(words, count)) {
        return add_flag(arguments, match_flag(command, "--help", &value), NULL, error);
    }
    bool flags_ended = false;
    for (size_t i = 0; i < count; i++) {
        const char *word = words[i];
        if (flags_ended || word[0] != '-' || !word[1]) {
            CB_TRY(add_operand(arguments, word, error));
            continue;
        }
        if (strcmp(word, "--") == 0) {
            flags_ended = true;
            continue;
        }
        const cb_flag *flag = match_flag(command, word, &value);
        if (!flag) {
            return refuse_unknown_flag(command, word, error);
        }
        // A value may begin with one minus. With two it is the next flag, and the value is missing.
        if (flag->kind != CB_FLAG_SWITCH && !value && i + 1 < count &&
            strncmp(words[i + 1], "--", 2) != 0) {
            value = words[++i];
        }
        CB_TRY(add_flag(arguments, flag, value, error));
    }
    return check_required(arguments, error);
}

void cb_arguments_free(cb_arguments *arguments)
{
    free(arguments->given.items);
    *arguments = (cb_arguments){0};
}
