// The target for saves. Its input lacks the checksum, and is tried as a world's and a director's.
#include "base/hash.h"
#include "tests/compat/0.1/program/tour.h"
#include "tests/fuzz/targets.h"
#include "tests/support/check.h"

cb_status fuzz_save(cb_bytes input)
{
    cb_writer save = {0};
    cb_writer_put(&save, input.data, input.size);
    cb_writer_u64(&save, cb_hash64(input.data, input.size));
    tour t = {.def = {.struct_size = sizeof t.def, .path = FUZZ_RELEASE "/world"}};
    cb_director *director;
    assert_ok(tour_prepare(&t), t.error);
    assert_ok(cb_director_create(t.world, NULL, &director, &t.error), t.error);
    cb_status status = cb_world_restore(t.world, save.data, save.size, NULL, NULL);
    if (status != CB_OK) {
        status = cb_director_restore(director, save.data, save.size, NULL, NULL);
    }
    const cb_tick tick = tour_tick(AT(4, 0, 14));
    for (int i = 0; status == CB_OK && i < 3; i++) {
        cb_world_update(t.world, NULL);
        cb_director_tick(director, &tick, NULL);
    }
    if (status == CB_OK) {
        tour_walk(&t, tour_ground);
    }
    cb_director_destroy(director);
    tour_close(&t);
    cb_writer_free(&save);
    return status;
}

void fuzz_save_seeds(const char *folder)
{
    const char *const names[] = {"world.save", "director.save"};
    for (size_t i = 0; i < 2; i++) {
        cb_writer save = fuzz_read(FUZZ_RELEASE "/saves", names[i]);
        fuzz_write(folder, names[i], (cb_bytes){save.data, save.size - sizeof(uint64_t)});
        cb_writer_free(&save);
    }
}
