#include "cli/usage/man_page.h"

#include "cli/table.h"
#include "cli/usage/arguments.h"

// Roff would turn hyphens and quotes into forms that a shell does not take when they are pasted.
static void print_text(FILE *stream, const char *text)
{
    static const char *const escapes[128] = {
        ['-'] = "\\-", ['\\'] = "\\e", ['\''] = "\\(aq", ['`'] = "\\(ga", ['"'] = "\\(dq"};
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < 128 && escapes[*at]) {
            fputs(escapes[*at], stream);
        } else {
            fputc(*at, stream);
        }
    }
}

// The empty character keeps a leading full stop from making the line a request.
static void print_paragraph(FILE *stream, const char *requests, const char *text)
{
    fprintf(stream, "%s\\&", requests);
    print_text(stream, text);
    fputc('\n', stream);
}

static void print_flag(FILE *stream, const cb_flag *flag)
{
    fputs(".TP\n", stream);
    if (flag->letter) {
        fprintf(stream, "\\fB\\-%c\\fR, ", flag->letter);
    }
    fputs("\\fB\\-\\-", stream);
    print_text(stream, flag->name);
    fputs(flag->value ? " \\fI" : "", stream);
    print_text(stream, flag->value ? flag->value : "");
    fprintf(stream, "\\fR%s\n", flag->required ? " (required)" : "");
    print_paragraph(stream, "", flag->help);
}

static void print_command(FILE *stream, const cb_command *command)
{
    fprintf(stream, ".SS citybake %s", command->name);
    for (size_t i = 0; i < CB_MAX_OPERANDS && command->operands[i]; i++) {
        fprintf(stream, " %s", command->operands[i]);
    }
    fputs("\n\\&", stream);
    print_text(stream, command->summary);
    fputs(".\n", stream);
    if (command->details) {
        print_paragraph(stream, "", command->details);
    }
    for (size_t i = 0; i < CB_MAX_FLAGS && command->flags[i].name; i++) {
        print_flag(stream, &command->flags[i]);
    }
    for (size_t i = 0; i < CB_MAX_EXAMPLES && command->examples[i]; i++) {
        print_paragraph(stream, i == 0 ? ".PP\n$ " : ".br\n$ ", command->examples[i]);
    }
}

void cb_man_page_print(FILE *stream)
{
    fprintf(stream, ".TH CITYBAKE 1 \"\" \"Citybake %s\"\n.nh\n.ad l\n", cb_version());
    fputs(".SH NAME\ncitybake \\- bake a city into a world that a game can stream and navigate\n"
          ".SH SYNOPSIS\n\\fBcitybake\\fR \\fICOMMAND\\fR [\\fIflags\\fR]\n"
          ".SH DESCRIPTION\nResults go to standard output. Progress, warnings and errors go to "
          "standard error. A point is X,Y,Z, in metres, with +Y up. Every command takes:\n",
          stream);
    const cb_flag *flag;
    for (size_t i = 0; (flag = cb_command_flag(&(cb_command){0}, i)); i++) {
        print_flag(stream, flag);
    }
    fputs(".SH COMMANDS\n", stream);
    const cb_command *command;
    for (size_t i = 0; (command = cb_command_at(i)); i++) {
        print_command(stream, command);
    }
    fputs(".SH EXIT STATUS\n.TP\n0\nDone, or yes.\n.TP\n1\nThe answer is no.\n"
          ".TP\n2\nBad usage or bad input.\n.TP\n3\nThe system failed.\n"
          ".SH SEE ALSO\nThe manual, in share/doc/citybake under the installation's prefix.\n",
          stream);
}
