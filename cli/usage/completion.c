#include "cli/usage/completion.h"

#include "cli/table.h"
#include "cli/usage/arguments.h"

// When it offers nothing, bash offers file names.
static const char script_end[] =
    "    esac\n"
    "    if [[ $typed == -* && $valued != *\" $before \"* ]]; then\n"
    "        words=$flags\n"
    "    elif [[ -z $flags || ${COMP_WORDS[1]} == help ]]; then\n"
    "        local name prefix=${COMP_WORDS[*]:1:COMP_CWORD-1}\n"
    "        prefix=${prefix#help}\n"
    "        prefix=${prefix# }\n"
    "        for name in \"${commands[@]}\"; do\n"
    "            if [[ $name == \"${prefix:+$prefix }\"* ]]; then\n"
    "                name=${name#\"${prefix:+$prefix }\"}\n"
    "                words+=\" ${name%% *}\"\n"
    "            fi\n"
    "        done\n"
    "    fi\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$typed\" | sort -u)\n"
    "}\n"
    "complete -o default -F _citybake citybake\n";

static void print_case(FILE *stream, const cb_command *command)
{
    const cb_flag *flag;
    fprintf(stream, "    '%s '*)\n        flags='", command->name);
    for (size_t i = 0; (flag = cb_command_flag(command, i)); i++) {
        fprintf(stream, " --%s", flag->name);
    }
    fputs("'\n        valued='", stream);
    for (size_t i = 0; (flag = cb_command_flag(command, i)); i++) {
        if (flag->value) {
            fprintf(stream, " --%s", flag->name);
        }
        if (flag->value && flag->letter) {
            fprintf(stream, " -%c", flag->letter);
        }
    }
    fputs(" '\n        ;;\n", stream);
}

void cb_completion_print(FILE *stream)
{
    fputs("# shellcheck shell=bash\n_citybake() {\n"
          "    local typed=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
          "    local flags='' valued='' words='' commands=(",
          stream);
    const cb_command *command;
    for (size_t i = 0; (command = cb_command_at(i)); i++) {
        fprintf(stream, "%s'%s'", i ? " " : "", command->name);
    }
    fputs(")\n    case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n", stream);
    for (size_t i = 0; (command = cb_command_at(i)); i++) {
        print_case(stream, command);
    }
    fputs(script_end, stream);
}
