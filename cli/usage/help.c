#include "cli/usage/help.h"

#include "base/text.h"
#include "cli/table.h"
#include "cli/usage/arguments.h"

#include <string.h>

enum { PAGE_WIDTH = 80, FLAG_COLUMN = 24, MAX_COMMANDS = 64, MAX_NAME = 32 };

// Ends the line, which has reached `column`. Further lines are indented to the same place.
static void print_wrapped(FILE *stream, const char *text, int column)
{
    int reached = column;
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (reached > column && reached + 1 + length > PAGE_WIDTH) {
            reached = fprintf(stream, "\n%*s", column, "") - 1;
        }
        reached += fprintf(stream, "%s%.*s", reached > column ? " " : "", length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', stream);
}

void cb_help_list(FILE *stream, const char *group)
{
    if (group) {
        fprintf(stream, "Usage: citybake %s COMMAND [flags]\n\nCommands:\n", group);
    } else {
        fputs("Citybake bakes a city's geometry into a world that a game can navigate.\n\n"
              "Usage: citybake COMMAND [flags]\n\nCommands:\n",
              stream);
    }
    const cb_command *command;
    for (size_t i = 0; (command = cb_command_at(i)); i++) {
        if (!group || cb_command_is_in(command, group)) {
            print_wrapped(stream, command->summary, fprintf(stream, "  %-13s ", command->name));
        }
    }
    if (!group) {
        fputs("\nExample:\n"
              "  citybake generate -o city\n"
              "  citybake build city/city.json -o world\n"
              "  citybake render world -o city.png\n\n"
              "Exit codes: 0 done, or yes; 1 the answer is no; 2 bad usage or input;\n"
              "3 the system failed. `citybake --version` prints the version.\n",
              stream);
    }
    fputs("\n`citybake help COMMAND` gives a command's flags, with examples.\n", stream);
}

static void print_usage(FILE *stream, const cb_command *command)
{
    fprintf(stream, "Usage: citybake %s", command->name);
    for (size_t i = 0; i < CB_MAX_OPERANDS && command->operands[i]; i++) {
        fprintf(stream, " %s", command->operands[i]);
    }
    const cb_flag *flag;
    for (size_t i = 0; (flag = cb_command_flag(command, i)); i++) {
        if (flag->required && flag->letter) {
            fprintf(stream, " -%c %s", flag->letter, flag->value);
        } else if (flag->required) {
            fprintf(stream, " --%s %s", flag->name, flag->value);
        }
    }
    fputs(" [flags]\n\n", stream);
}

static void print_flag(FILE *stream, const cb_flag *flag)
{
    int column = flag->letter ? fprintf(stream, "  -%c, ", flag->letter) : fprintf(stream, "  ");
    column += fprintf(stream, "--%s", flag->name);
    if (flag->value) {
        column += fprintf(stream, " %s", flag->value);
    }
    if (column + 2 > FLAG_COLUMN) {
        fputc('\n', stream);
        column = 0;
    }
    fprintf(stream, "%*s", FLAG_COLUMN - column, "");
    print_wrapped(stream, flag->help, FLAG_COLUMN);
}

void cb_help_command(FILE *stream, const cb_command *command)
{
    print_usage(stream, command);
    print_wrapped(stream, command->summary, 0);
    if (command->details) {
        fputc('\n', stream);
        print_wrapped(stream, command->details, 0);
    }
    fputs("\nFlags:\n", stream);
    const cb_flag *flag;
    for (size_t i = 0; (flag = cb_command_flag(command, i)); i++) {
        print_flag(stream, flag);
    }
    fputs(command->examples[1] ? "\nExamples:\n" : "\nExample:\n", stream);
    for (size_t i = 0; i < CB_MAX_EXAMPLES && command->examples[i]; i++) {
        fprintf(stream, "  %s\n", command->examples[i]);
    }
}

bool cb_help_is_group(const char *word)
{
    const cb_command *command;
    for (size_t i = 0; (command = cb_command_at(i)); i++) {
        if (cb_command_is_in(command, word)) {
            return true;
        }
    }
    return false;
}

// Among the first words of all commands, or among the second words of a group's.
static bool suggest(const char *group, const char *typed, char nearest[MAX_NAME])
{
    char spelled[MAX_COMMANDS][MAX_NAME];
    const char *names[MAX_COMMANDS];
    size_t count = 0;
    const cb_command *command;
    for (size_t i = 0; count < MAX_COMMANDS && (command = cb_command_at(i)); i++) {
        if (!group || cb_command_is_in(command, group)) {
            const char *name = command->name + (group ? strlen(group) + 1 : 0);
            snprintf(spelled[count], MAX_NAME, "%.*s", (int)strcspn(name, " "), name);
            names[count] = spelled[count];
            count++;
        }
    }
    const char *found = cb_nearest_word(typed, names, count);
    if (found) {
        memcpy(nearest, found, strlen(found) + 1);
    }
    return found != NULL;
}

cb_status cb_help_refuse_unknown(const char *const *words, size_t count, cb_error *error)
{
    const bool grouped = count > 1 && cb_help_is_group(words[0]);
    const char *group = grouped ? words[0] : NULL;
    const char *typed = words[grouped ? 1 : 0], *bare = typed + strspn(typed, "-");
    const char *owner = group ? group : "citybake";
    static const char *const version[] = {"version"};
    char nearest[MAX_NAME];
    if (suggest(group, bare, nearest)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s has no command \"%s\"; did you mean \"%s\"?",
                       owner, typed, nearest);
    }
    if (!group && cb_nearest_word(bare, version, 1)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "citybake has no command \"%s\"; did you mean --version?", typed);
    }
    return CB_FAIL(error, CB_ERR_ARGUMENT,
                   "%s has no command \"%s\"%s; `citybake help%s%s` lists them", owner, typed,
                   typed[0] == '-' ? ", and flags come after the command" : "", group ? " " : "",
                   group ? group : "");
}
