// The values of flags: checking their spelling, and handing them to commands.
#include "cli/usage/values.h"

#include "base/number.h"
#include "cli/usage/arguments.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <string.h>

bool cb_parse_numbers(const char *text, char separator, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text = cb_number_read(text + strspn(text, " "), &numbers[i]);
        if (!text || !isfinite(numbers[i])) {
            return false;
        }
        text += strspn(text, " ");
        if (*text != (i + 1 < count ? separator : '\0')) {
            return false;
        }
        text++;
    }
    return true;
}

static bool parse_integer(const char *text, uint64_t *value)
{
    errno = 0;
    *value = strtoull(text, NULL, 10);
    return text[strspn(text, "0123456789")] == '\0' && errno == 0;
}

static cb_status check_range(const cb_flag *flag, const char *text, double value, cb_error *error)
{
    const bool any = flag->least == 0 && flag->most == 0;
    if (!any && value < flag->least) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--%s must be at least %.15g, not %s", flag->name,
                       flag->least, text);
    }
    if (!any && value > flag->most) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--%s must be at most %.15g, not %s", flag->name,
                       flag->most, text);
    }
    return CB_OK;
}

cb_status cb_flag_check(const cb_flag *flag, const char *text, cb_error *error)
{
    double numbers[3];
    uint64_t whole;
    switch (flag->kind) {
    case CB_FLAG_NUMBER:
        if (!cb_parse_numbers(text, ',', numbers, 1)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "--%s takes a number such as 2.5, not \"%s\"",
                           flag->name, text);
        }
        return check_range(flag, text, numbers[0], error);
    case CB_FLAG_INTEGER:
        if (!parse_integer(text, &whole)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT,
                           "--%s takes a whole number such as 4, with no sign, not \"%s\"",
                           flag->name, text);
        }
        return check_range(flag, text, (double)whole, error);
    case CB_FLAG_POINT:
        if (!cb_parse_numbers(text, ',', numbers, 3)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT,
                           "--%s takes a point X,Y,Z such as -3,0,2.5, not \"%s\"", flag->name,
                           text);
        }
        if (fmax(fabs(numbers[0]), fmax(fabs(numbers[1]), fabs(numbers[2]))) > CB_MAX_TYPED_M) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "--%s must be within %.0f m of zero, not %s",
                           flag->name, CB_MAX_TYPED_M, text);
        }
        return CB_OK;
    default:
        return CB_OK;
    }
}

const char *cb_operand(const cb_arguments *arguments, size_t index)
{
    return index < arguments->operand_count ? arguments->operands[index] : NULL;
}

static const cb_flag *find_flag(const cb_arguments *arguments, const char *name)
{
    const cb_flag *flag = cb_command_flag(arguments->command, 0);
    for (size_t i = 1; flag && strcmp(flag->name, name) != 0; i++) {
        flag = cb_command_flag(arguments->command, i);
    }
    return flag;
}

bool cb_flag_declared(const cb_arguments *arguments, const char *name)
{
    return find_flag(arguments, name) != NULL;
}

const char *cb_flag_text_at(const cb_arguments *arguments, const char *name, size_t index)
{
    const cb_flag *flag = find_flag(arguments, name);
    assert(flag);
    for (size_t i = 0; i < arguments->given.count; i++) {
        if (arguments->given.items[i].flag == flag && index-- == 0) {
            return arguments->given.items[i].text;
        }
    }
    return NULL;
}

size_t cb_flag_count(const cb_arguments *arguments, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < arguments->given.count; i++) {
        count += strcmp(arguments->given.items[i].flag->name, name) == 0;
    }
    return count;
}

bool cb_flag_given(const cb_arguments *arguments, const char *name)
{
    return cb_flag_text_at(arguments, name, 0) != NULL;
}

const char *cb_flag_text(const cb_arguments *arguments, const char *name, const char *fallback)
{
    const char *text = cb_flag_text_at(arguments, name, 0);
    return text ? text : fallback;
}

double cb_flag_number(const cb_arguments *arguments, const char *name, double fallback)
{
    double value;
    return cb_parse_numbers(cb_flag_text(arguments, name, ""), ',', &value, 1) ? value : fallback;
}

uint64_t cb_flag_integer(const cb_arguments *arguments, const char *name, uint64_t fallback)
{
    const char *text = cb_flag_text(arguments, name, NULL);
    uint64_t value;
    return text && parse_integer(text, &value) ? value : fallback;
}

cb_vec3 cb_flag_point(const cb_arguments *arguments, const char *name)
{
    double xyz[3];
    if (!cb_parse_numbers(cb_flag_text(arguments, name, ""), ',', xyz, 3)) {
        return (cb_vec3){0, 0, 0};
    }
    return (cb_vec3){xyz[0], xyz[1], xyz[2]};
}
