#include "cli/print.h"
#include "cli/reports/diff.h"

#include <string.h>

enum { MOST_PARTS = 3 };

static void end_line(cb_writer *line)
{
    cb_print_line(stdout, "%s", line->data && !line->failed ? (const char *)line->data : "");
    cb_writer_free(line);
}

static void print_rest(size_t count, size_t shown)
{
    if (count > shown) {
        printf("  and %s more\n", cb_spell_count(count - shown).text);
    }
}

static void write_scope(const cb_diff *diff, const uint32_t *agent, const cb_diff_scope *scope,
                        cb_writer *line)
{
    if (agent && diff->agents.count > 1) {
        cb_writer_format(line, ", for %s", diff->agents.items[*agent].name);
    }
    cb_writer_format(line, "%s%s", *scope->text ? ", in " : "", scope->text);
}

static cb_spelled_point spell_place(cb_vec3 at)
{
    return cb_spell_point(
        (cb_vec3){round(at.x * 10) / 10, round(at.y * 10) / 10, round(at.z * 10) / 10});
}

static void print_objects(const cb_strings *objects)
{
    for (size_t i = 0; i < objects->count; i++) {
        cb_print_line(stdout, "        %s", objects->items[i]);
    }
}

static void write_answer(const cb_route_answer *answer, cb_writer *line)
{
    if (answer->points.count > 0) {
        cb_writer_format(line, "%.1f m", answer->length_m);
    } else {
        cb_writer_format(line, "%s", answer->status);
    }
}

static void print_route(const cb_diff *diff, size_t index)
{
    const cb_route_change *route = &diff->routes.items[index];
    const cb_route_answer *before = &route->answers[CB_OLD], *after = &route->answers[CB_NEW];
    cb_writer line = {0};
    cb_writer_format(&line, "  %-10s \"%s\"", cb_route_verdict_name(route->verdict), route->name);
    write_scope(diff, &route->agent, &route->scope, &line);
    cb_writer_format(&line, ": ");
    if (before->status) {
        cb_writer_format(&line, "was ");
        write_answer(before, &line);
    }
    if (after->status) {
        cb_writer_format(&line, "%snow ", before->status ? ", " : "");
        write_answer(after, &line);
        cb_writer_format(&line, "%s", after->is_as_expected ? "" : ", which fails its check");
    }
    end_line(&line);
    if (route->reason) {
        cb_print_line(stdout, "        %s", route->reason);
    }
}

static void print_place(const cb_diff *diff, size_t index)
{
    const cb_ground_change *place = &diff->ground.items[index];
    cb_writer line = {0};
    cb_writer_format(&line, "  %2zu. %.2f m2 %s at %s", index + 1, place->area_m2,
                     place->is_gain ? "gained" : "lost", spell_place(place->at).text);
    write_scope(diff, &place->agent, &place->scope, &line);
    end_line(&line);
    print_objects(&place->objects);
}

static void print_site(const cb_diff *diff, size_t index)
{
    const cb_site_change *site = &diff->sites.items[index];
    cb_writer line = {0};
    cb_writer_format(&line, "  %-6s %s \"%s\" ", cb_site_verdict_name(site->verdict), site->kind,
                     site->name);
    if (site->verdict == CB_SITE_MOVED) {
        cb_writer_format(&line, "from %s to ", spell_place(site->at[CB_OLD]).text);
    } else {
        cb_writer_format(&line, "at ");
    }
    cb_writer_format(&line, "%s", spell_place(site->at[CB_NEW]).text);
    write_scope(diff, NULL, &site->scope, &line);
    cb_writer_format(&line, "%s%s", site->reason ? ": " : "", site->reason ? site->reason : "");
    end_line(&line);
}

static void write_growth(const uint64_t *bytes, cb_writer *line)
{
    const uint64_t before = bytes[CB_OLD], after = bytes[CB_NEW];
    if (before == after) {
        cb_writer_format(line, "same size");
    } else {
        cb_writer_format(line, "%c%s", after > before ? '+' : '-',
                         cb_spell_bytes(after > before ? after - before : before - after).text);
    }
}

static void write_parts(const cb_part_changes *parts, size_t most, cb_writer *line)
{
    for (size_t i = 0; i < CB_MIN(parts->count, most); i++) {
        cb_writer_format(line, "%s%s (", i > 0 ? ", " : "", parts->items[i].name);
        write_growth(parts->items[i].bytes, line);
        cb_writer_format(line, ")");
    }
    if (parts->count > most) {
        cb_writer_format(line, " and %zu more", parts->count - most);
    }
}

static void print_zone(const cb_diff *diff, size_t index)
{
    const cb_zone_change *zone = &diff->zones.items[index];
    cb_writer line = {0};
    cb_writer_format(&line, "  %s%s, ", zone->name,
                     zone->bytes[CB_OLD] == 0 ? " is new"
                                              : (zone->bytes[CB_NEW] == 0 ? " is gone" : ""));
    write_growth(zone->bytes, &line);
    if (zone->bytes[CB_OLD] > 0 && zone->bytes[CB_NEW] > 0) {
        cb_writer_format(&line, " (%s)", cb_spell_bytes(zone->bytes[CB_NEW]).text);
    }
    cb_writer_format(&line, ": %s",
                     zone->parts.count == 0 ? "the same bytes, in other states" : "");
    write_parts(&zone->parts, MOST_PARTS, &line);
    end_line(&line);
    print_objects(&zone->objects);
}

static void print_list(const cb_diff *diff, size_t count, size_t top,
                       void (*print)(const cb_diff *, size_t))
{
    for (size_t i = 0; i < CB_MIN(count, top); i++) {
        print(diff, i);
    }
    print_rest(count, top);
}

static bool are_equal(cb_ground_total a, cb_ground_total b)
{
    return fabs(a.lost_m2 - b.lost_m2) < 0.005 && fabs(a.gained_m2 - b.gained_m2) < 0.005;
}

// Whether a setting comes out as the first does, or as one whose name its own begins with.
static bool is_implied(const cb_diff *diff, const cb_diff_agent *agent, size_t setting)
{
    const char *name = diff->settings.items[setting];
    size_t like = 0;
    for (size_t i = 1; strchr(name, ' ') && i < setting; i++) {
        const size_t length = strlen(diff->settings.items[i]);
        like =
            strncmp(name, diff->settings.items[i], length) == 0 && name[length] == ' ' ? i : like;
    }
    return are_equal(agent->totals[setting], agent->totals[like]);
}

static void print_totals(const cb_diff *diff, const cb_diff_agent *agent, size_t top)
{
    size_t others = 0;
    for (size_t i = 1; i < diff->settings.count; i++) {
        others += !is_implied(diff, agent, i);
    }
    for (size_t i = 0, shown = 0; i < diff->settings.count; i++) {
        const cb_ground_total total = agent->totals[i];
        if (i == 0 || (!is_implied(diff, agent, i) && shown++ < top)) {
            cb_print_line(stdout, "  %s%s%s: %.2f m2 lost, %.2f m2 gained", agent->name,
                          i > 0 ? ", in " : (others > 0 ? ", but for the states below" : ""),
                          i > 0 ? diff->settings.items[i] : "", total.lost_m2, total.gained_m2);
        }
    }
    print_rest(others, top);
}

static void print_ground(const cb_diff *diff, size_t top)
{
    puts("Walkable ground");
    for (size_t i = 0; i < diff->agents.count; i++) {
        print_totals(diff, &diff->agents.items[i], top);
    }
    size_t large = 0;
    while (large < diff->ground.count && !diff->ground.items[large].is_sliver) {
        large++;
    }
    print_list(diff, large, top, print_place);
    if (large < diff->ground.count) {
        printf("  Slivers, which only --json lists: %s\n",
               cb_spell_count(diff->ground.count - large).text);
    }
    putchar('\n');
}

static void print_sites(const cb_diff *diff, size_t top)
{
    size_t counts[CB_SITE_MOVED + 1] = {0};
    for (size_t i = 0; i < diff->sites.count; i++) {
        counts[diff->sites.items[i].verdict]++;
    }
    printf("Spawns: %s lost, %s gained, %s moved\n", cb_spell_count(counts[CB_SITE_LOST]).text,
           cb_spell_count(counts[CB_SITE_GAINED]).text, cb_spell_count(counts[CB_SITE_MOVED]).text);
    print_list(diff, diff->sites.count, top, print_site);
    putchar('\n');
}

static void print_files(const cb_diff *diff, size_t top)
{
    if (diff->zones.count > 0) {
        printf("Zones: %s changed\n", cb_spell_count(diff->zones.count).text);
        print_list(diff, diff->zones.count, top, print_zone);
        putchar('\n');
    }
    cb_writer line = {0};
    cb_writer_format(&line, "City-wide data: ");
    write_parts(&diff->city_wide, SIZE_MAX, &line);
    end_line(&line);
    cb_writer_format(&line, "The worlds differ. The new one takes %s (",
                     cb_spell_bytes(diff->world_bytes[CB_NEW]).text);
    write_growth(diff->world_bytes, &line);
    cb_writer_format(&line, "), and the patch is %s in %s %s.",
                     cb_spell_bytes(diff->patch_bytes).text, cb_spell_count(diff->patch_files).text,
                     diff->patch_files == 1 ? "file" : "files");
    end_line(&line);
}

void cb_print_diff(const cb_diff *diff, size_t top)
{
    if (!diff->differs) {
        puts("The worlds are the same, byte for byte.");
        return;
    }
    for (size_t i = 0; i < diff->notes.count; i++) {
        cb_print_line(stdout, "%s", diff->notes.items[i]);
    }
    if (diff->settings.count > 1) {
        printf("Compared in %s settings of the states.\n",
               cb_spell_count(diff->settings.count).text);
    } else {
        cb_print_line(stdout, "Compared in %s.",
                      *diff->settings.items[0] ? diff->settings.items[0] : "the first state");
    }
    const bool is_quiet = diff->routes.count + diff->ground.count + diff->sites.count == 0;
    puts(is_quiet ? "No route, walkable area or spawn that was compared differs there.\n" : "");
    if (diff->routes.count > 0) {
        puts("Routes");
        print_list(diff, diff->routes.count, top, print_route);
        putchar('\n');
    }
    if (diff->ground.count > 0) {
        print_ground(diff, top);
    }
    if (diff->sites.count > 0) {
        print_sites(diff, top);
    }
    print_files(diff, top);
}
