"""Prints a C program that runs each piece of C in the manual, against the stand-in for a game.

A piece fails if it does not compile, crashes, or gets a failure from any call.
"""
import re

from pages import ROOT, blocks, pages

# What a page's pieces take for granted, where that is not what stand_in.h has under the name.
GIVEN = {
    ("flight", "cb_air_find_path"): "cb_air_query *query = air_query;",
    ("flight", "cb_trip_find_path"): "cb_trip_query *query = trip_query;",
    ("movers", "cb_air_smooth_path"): "cb_air_query *query = air_query; cb_air_path path = flight();",
    ("movers", "cb_air_movers_update"): "cb_air_query *query = air_query;",
    ("movers", "cb_transition_begin"): "cb_trip_query *query = trip_query; uint32_t index = 0;"
                                       "cb_transition_step step = {sizeof step};"
                                       "cb_crowd_add(crowd, index, NULL, &error);",
    ("life", "cb_director_restore"): "size_t size = save_size;",
    ("life", "cb_director_create"): "cb_director_destroy(director); start_streamer();",
    ("integration", "streamer"): "start_streamer();",
    ("textures", "streamer"): "start_streamer();",
}
FUNCTION = re.compile(r"^static .*?^}\n", re.S | re.M)


def checked_calls():
    headers = "".join(path.read_text() for path in (ROOT / "include/citybake").glob("*.h"))
    for name in sorted(re.findall(r"CB_API cb_status (\w+)\(", headers)):
        yield f"#define {name}(...) checked({name}(__VA_ARGS__), __FILE__, __LINE__)"


def piece(name, page, line, text):
    given = [code for (stem, call), code in GIVEN.items() if stem == page.stem and call in text]
    body = FUNCTION.sub(lambda found: "\n" * found[0].count("\n"), text)
    body = re.sub(r"^#include.*", "", body, flags=re.M)
    return "\n".join([*FUNCTION.findall(text), f"static void {name}(void) {{", *given, "{",
                      f'#line {line} "{page.name}"', body, "}}"])


print('#include "stand_in.h"', *checked_calls(), sep="\n")
names = []
for page in pages():
    for line, text in blocks(page, "c"):
        names.append(f"{page.stem}_{line}")
        print(piece(names[-1], page, line, text))
print("int main(void) { open_game(); int failed = 0;")
print(*(f'failed += !survives({name}, "{name}");' for name in names), sep="\n")
print(f'printf("{len(names)} pieces, %d failed\\n", failed); return failed > 0; }}')
