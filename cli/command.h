// What a command declares, and how it reads its arguments once they have been checked.
#ifndef CB_CLI_COMMAND_H
#define CB_CLI_COMMAND_H

#include "base/status.h"

typedef enum cb_flag_kind {
    CB_FLAG_SWITCH,  // Takes no value.
    CB_FLAG_TEXT,    // Never empty.
    CB_FLAG_NUMBER,  // Finite, from `least` to `most`.
    CB_FLAG_INTEGER, // Whole and not negative, from `least` to `most`.
    CB_FLAG_POINT    // X,Y,Z.
} cb_flag_kind;

typedef struct cb_flag {
    const char *name; // Without its dashes.
    char letter;      // The short form, or zero.
    cb_flag_kind kind;
    const char *value; // What help calls the value, such as "DIR".
    const char *help;
    bool required, repeatable;
    double least, most; // Both zero: any value of the kind.
} cb_flag;

typedef struct cb_arguments cb_arguments;

enum { CB_MAX_OPERANDS = 2, CB_MAX_FLAGS = 32, CB_MAX_EXAMPLES = 6 };

// What `run` returns when it has printed its answer, and the answer is no.
#define CB_ANSWER_NO CB_UNREACHABLE

// Every command also takes --json and --help. Unused entries of the arrays stay zero.
typedef struct cb_command {
    const char *name;                      // Two words make a sub-command: "cache info".
    const char *operands[CB_MAX_OPERANDS]; // Such as "WORLD". "[DIR]" may be left out.
    const char *summary;                   // One line, for the list of commands.
    const char *details;                   // A paragraph for --help, which wraps it. May be NULL.
    cb_flag flags[CB_MAX_FLAGS];
    const char *examples[CB_MAX_EXAMPLES]; // Whole command lines, split only at spaces.
    // The caller prints the message of a failure, and chooses the exit code with cb_exit_code.
    cb_status (*run)(const cb_arguments *arguments, cb_error *error);
} cb_command;

// NULL if an optional operand was left out.
const char *cb_operand(const cb_arguments *arguments, size_t index);

bool cb_flag_declared(const cb_arguments *arguments, const char *name);

// How often the flag was given. Here and below, `name` must be one that the command declares.
size_t cb_flag_count(const cb_arguments *arguments, const char *name);
bool cb_flag_given(const cb_arguments *arguments, const char *name);

// A repeatable flag's values in the order given, then NULL.
const char *cb_flag_text_at(const cb_arguments *arguments, const char *name, size_t index);

const char *cb_flag_text(const cb_arguments *arguments, const char *name, const char *fallback);
double cb_flag_number(const cb_arguments *arguments, const char *name, double fallback);
uint64_t cb_flag_integer(const cb_arguments *arguments, const char *name, uint64_t fallback);
cb_vec3 cb_flag_point(const cb_arguments *arguments, const char *name); // Zero if not given.

// Points from the user are no farther from zero on any axis. It is well beyond any world.
#define CB_MAX_TYPED_M 1e9

// For values with a form of their own, such as 4x4 or 2/8: exactly `count` numbers, with
// `separator` between them and nothing else.
bool cb_parse_numbers(const char *text, char separator, double *numbers, size_t count);

#endif
