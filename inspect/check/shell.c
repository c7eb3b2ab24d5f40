#include "inspect/check/shell.h"

#include "inspect/spell.h"

#include <string.h>

void cb_shell_word(cb_writer *line, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,/:@%";
    const char *quote = word[0] && word[strspn(word, plain)] == '\0' ? "" : "'";
    cb_writer_format(line, "%s%s", line->size > 0 ? " " : "", quote);
    for (const char *at = word; *at;) {
        const size_t length = strcspn(at, "'");
        cb_writer_format(line, "%.*s%s", (int)length, at, at[length] ? "'\\''" : "");
        at += length + (at[length] != '\0');
    }
    cb_writer_format(line, "%s", quote);
}

void cb_shell_flag(cb_writer *line, const char *flag, const char *value)
{
    cb_shell_word(line, flag);
    cb_shell_word(line, value);
}

void cb_shell_point(cb_writer *line, const char *flag, cb_vec3 point)
{
    cb_shell_flag(line, flag, cb_spell_point(point).text);
}
