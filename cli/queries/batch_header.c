#include "cli/queries/batch_header.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

typedef struct column_name {
    char text[32]; // Letters and digits alone, in lower case, without a unit in brackets.
} column_name;

static column_name read_name(const char *cell, size_t length)
{
    column_name name = {""};
    size_t size = 0;
    for (size_t i = 0; i < length && cell[i] != '(' && cell[i] != '['; i++) {
        const unsigned char letter = (unsigned char)cell[i];
        if ((isalnum(letter) || letter >= 0xC3) && size + 1 < sizeof name.text) {
            name.text[size++] = (char)tolower(letter);
        }
    }
    return name;
}

// Returns how many names there are, but no more than one too many.
static int split_names(const char *line, column_name names[CB_BATCH_COLUMNS + 1])
{
    const char *separators = strpbrk(line, ",;\t|") ? ",;\t|" : " ";
    int count = 0;
    while (*line && count <= CB_BATCH_COLUMNS) {
        const size_t length = strcspn(line, separators);
        const column_name name = read_name(line, length);
        if (name.text[0]) {
            names[count++] = name;
        }
        line += length + (line[length] != '\0');
    }
    return count;
}

// Takes the axis off either end of the name, and returns it, or -1.
static int take_axis(column_name *name)
{
    const size_t length = strlen(name->text);
    char *letter = strchr("xyz", name->text[length - 1]) ? &name->text[length - 1] : name->text;
    const int axis = *letter - 'x';
    if (axis < 0 || axis > 2) {
        return -1;
    }
    memmove(letter, letter + 1, strlen(letter));
    return axis;
}

// Higher for what is more surely the later of two ends, and zero if the name does not tell.
static int lateness(const char *end)
{
    static const char *const order[] = {"from", "start", "source",     "src", "origin", "s",
                                        "a",    "0",     "1",          "2",   "b",      "e",
                                        "g",    "t",     "to",         "end", "goal",   "target",
                                        "dest", "dst",   "destination"};
    for (size_t i = 0; i < CB_COUNT_OF(order); i++) {
        if (strcmp(end, order[i]) == 0) {
            return (int)i + 1;
        }
    }
    return 0;
}

static void find_places(column_name names[CB_BATCH_COLUMNS], int places[CB_BATCH_COLUMNS])
{
    int found[CB_BATCH_COLUMNS], first_on_axis[3] = {-1, -1, -1};
    unsigned taken = 0;
    for (int i = 0; i < CB_BATCH_COLUMNS; i++) {
        const int axis = take_axis(&names[i]);
        if (axis < 0) {
            return;
        }
        const int other = first_on_axis[axis];
        found[i] = other < 0 ? axis : axis + 3;
        taken |= 1U << found[i];
        if (other < 0) {
            first_on_axis[axis] = i;
        } else if (lateness(names[i].text) &&
                   lateness(names[i].text) < lateness(names[other].text)) {
            found[other] = axis + 3;
            found[i] = axis;
        }
    }
    if (taken == (1U << CB_BATCH_COLUMNS) - 1) {
        memcpy(places, found, sizeof found);
    }
}

bool cb_batch_header_read(const char *line, int places[CB_BATCH_COLUMNS])
{
    column_name names[CB_BATCH_COLUMNS + 1];
    const int count = split_names(line, names);
    for (int i = 0; i < count; i++) {
        if (isdigit((unsigned char)names[i].text[0])) {
            return false;
        }
    }
    if (count == CB_BATCH_COLUMNS) {
        find_places(names, places);
        return true;
    }
    return count == 2 && lateness(names[0].text) &&
           lateness(names[0].text) < lateness(names[1].text);
}

bool cb_batch_header_is_coordinate(const char *cell, size_t length)
{
    column_name name = read_name(cell, length);
    return name.text[0] && take_axis(&name) >= 0 && lateness(name.text) > 0;
}
