#include "base/random.h"
#include "builders/impostors/atlas_layout.h"
#include "tests/support/check.h"

enum { CELLS = CB_SHEET_MAX_SIDE / CB_SHEET_CELL };

static float length_up_to(uint64_t *seed, double most_m)
{
    return (float)((double)(cb_scramble(++*seed) % 1000) / 999 * most_m);
}

static cb_subjects make_subjects(size_t count, double most_m, uint64_t seed)
{
    cb_subjects subjects = {calloc(count, sizeof(cb_subject)), count, count};
    assert_that(subjects.items, "out of memory");
    for (cb_subject *subject = subjects.items; subject < subjects.items + count; subject++) {
        subject->texels_per_m = 2;
        for (int side = 0; side < CB_IMPOSTOR_SIDES; side++) {
            subject->faced[side] = true;
            subject->plain[side / 2] = CB_NO_MATERIAL;
            subject->record.info.size_m[side / 2] = length_up_to(&seed, most_m);
        }
    }
    return subjects;
}

static void check_side(const cb_subject *subject, int side, const cb_atlas_sheet *sheet,
                       bool *taken)
{
    const cb_impostor *info = &subject->record.info;
    const cb_impostor_side place = info->sides[side];
    const cb_atlas_patch patch = subject->patches[side];
    assert_true(patch.left + patch.width <= sheet->width &&
                patch.top + patch.height <= sheet->height);
    assert_true(place.left >= patch.left + CB_ATLAS_PADDING &&
                place.top >= patch.top + CB_ATLAS_PADDING);
    assert_true(place.left + (double)info->size_m[cb_side_across(side)] * place.texels_per_m <=
                patch.left + patch.width - CB_ATLAS_PADDING);
    assert_true(place.top + (double)info->size_m[cb_side_down(side)] * place.texels_per_m <=
                patch.top + patch.height - CB_ATLAS_PADDING);
    for (uint32_t y = patch.top; y < patch.top + patch.height; y += CB_SHEET_CELL) {
        for (uint32_t x = patch.left; x < patch.left + patch.width; x += CB_SHEET_CELL) {
            bool *cell = &taken[y / CB_SHEET_CELL * CELLS + x / CB_SHEET_CELL];
            assert_false(*cell);
            *cell = true;
        }
    }
}

TEST(pictures_never_overlap_and_shrink_only_to_fit)
{
    static const struct {
        size_t count;
        double most_m;
        bool shrinks;
    } cases[] = {{1, 0, false},    {1, 50, false},   {40, 120, false},
                 {500, 20, false}, {200, 300, true}, {2, 1e5, true}};
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        cb_subjects subjects = make_subjects(cases[i].count, cases[i].most_m, i << 32);
        cb_atlas_sheet sheet = {0};
        cb_error error;
        assert_ok(cb_atlas_lay_out(&subjects, &sheet, &error), error);
        assert_true(sheet.width <= 4096 && sheet.height <= 4096);
        assert_int_equal(subjects.items->record.info.sides[0].texels_per_m < 2, cases[i].shrinks);
        bool taken[CELLS * CELLS] = {false};
        for (size_t k = 0; k < subjects.count * CB_IMPOSTOR_SIDES; k++) {
            check_side(&subjects.items[k / CB_IMPOSTOR_SIDES], (int)(k % CB_IMPOSTOR_SIDES), &sheet,
                       taken);
        }
        free(subjects.items);
    }
}

TEST(more_sides_than_cells_are_refused)
{
    cb_subjects subjects = make_subjects(CELLS * CELLS / CB_IMPOSTOR_SIDES + 1, 1, 1);
    cb_error error;
    assert_int_equal(cb_atlas_lay_out(&subjects, &(cb_atlas_sheet){0}, &error), CB_ERR_INPUT);
    assert_contains(error.message, "limit of 65536 sides");
    free(subjects.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_never_overlap_and_shrink_only_to_fit),
        cmocka_unit_test(more_sides_than_cells_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
