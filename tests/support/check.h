// cmocka, and the assertions that it lacks.
#ifndef CB_TESTS_SUPPORT_CHECK_H
#define CB_TESTS_SUPPORT_CHECK_H

#include "base/maths.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// cmocka leaves a failed test by longjmp. The abort tells analysers that nothing runs after it.
#define assert_that(holds, ...)                                                                    \
    do {                                                                                           \
        if (!(holds)) {                                                                            \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_near(value, wanted, tolerance)                                                      \
    do {                                                                                           \
        const double found_ = (value), wanted_ = (wanted);                                         \
        assert_that(fabs(found_ - wanted_) <= (tolerance), "%s is %.9g, not %.9g", #value, found_, \
                    wanted_);                                                                      \
    } while (0)

#define assert_contains(text, part)                                                                \
    assert_that(strstr((text), (part)), "\"%s\" lacks \"%s\"", (const char *)(text), (part))

// `error` is the cb_error that the call fills in.
#define assert_ok(call, error) assert_that((call) == CB_OK, "%s: %s", #call, (error).message)

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
