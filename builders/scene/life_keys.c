#include "builders/scene/life_keys.h"

#include <math.h>

cb_status cb_read_whole(const cb_json *value, const cb_key *key, void *field)
{
    double number = 0;
    CB_TRY(cb_read_number(value, key, &number));
    *(uint32_t *)field = (uint32_t)number;
    return number == floor(number) ? CB_OK : cb_json_expected(value, "a whole number");
}

cb_status cb_read_range(const cb_json *value, const cb_key *key, void *field)
{
    double *range = field;
    CB_TRY(cb_read_numbers(value, key, "two numbers, [least, most]", range, 2));
    return range[0] <= range[1] ? CB_OK : CB_JSON_FAIL(value, "put the lesser number first");
}

cb_status cb_read_sides(const cb_json *value, const cb_key *key, void *field)
{
    double *sides = field;
    if (!cJSON_IsNumber(value->node)) {
        return cb_read_numbers(value, key, "a number for both sides, or [right, left]", sides, 2);
    }
    CB_TRY(cb_read_number(value, key, sides));
    sides[1] = sides[0];
    return CB_OK;
}

cb_status cb_read_lanes(const cb_json *value, const cb_key *key, void *field)
{
    double sides[2] = {0};
    CB_TRY(cb_read_sides(value, key, sides));
    for (int i = 0; i < 2; i++) {
        if (sides[i] != floor(sides[i])) {
            return CB_JSON_FAIL(value,
                                "lanes come in whole numbers; \"lane_width\" sets their size");
        }
        ((uint8_t *)field)[i] = (uint8_t)sides[i];
    }
    return CB_OK;
}
