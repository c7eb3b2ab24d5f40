// What designers write is what the runtime reads, and their slips are named.
#include "citybake/reload.h"
#include "tests/builders/ai/loading.h"

#define GANG "'factions': {'gang': {}},"
#define THUG(keys) "{" GANG "'classes': {'thug': {'faction': 'gang', " keys "}}}"
#define WITH_THUG(keys) "{" GANG keys ", 'classes': {'thug': {'faction': 'gang'}}}"
#define WHIP "'game': {'moves': {'whip': {'pull_m': 4, 'sound': 'crack', 'stuns': false}}},"

TEST(a_three_hit_combo_is_a_line_of_named_moves)
{
    load_bots("", "{" GANG "'moves': {'jab': {'damage': 5, 'windup_s': 0.25},"
                  "  'hook': {'extends': 'jab', 'damage': 9}},"
                  "'classes': {'thug': {'faction': 'gang', 'combos': {"
                  "  'flurry': {'moves': ['jab', 'jab', {'extends': 'hook', 'hit': 'heavy'}]}}}}}");
    const cb_ai_combo *combo = class_on("normal", "thug")->combos.items;
    assert_string_equal(combo->name, "flurry");
    assert_int_equal(combo->moves.count, 3);
    const cb_ai_move *first = combo->moves.items, *last = first + 2;
    assert_true(first->damage == 5 && first->hit == CB_AI_HIT_LIGHT);
    assert_string_equal(last->name, "hook");
    assert_true(last->damage == 9 && last->windup_s == 0.25F && last->hit == CB_AI_HIT_HEAVY);
    assert_true(last->recover_s == cb_ai_default_move().recover_s);
    assert_int_equal(last->type.index, CB_AI_MOVE_MELEE);
    unload();
}

TEST(a_shared_ancestor_does_not_undo_the_first_parent)
{
    const cb_ai_data *data = load_bots(
        "", "{" GANG "'classes': {'both': {'extends': ['tough', 'quick']}}, 'templates': {"
            "'base': {'faction': 'gang', 'health': 10, 'job_bonus': 1, 'body': {'height_m': 3}},"
            "'tough': {'extends': 'base', 'health': 50, 'job_bonus': 2},"
            "'quick': {'extends': 'base', 'job_bonus': 3, 'body': {'run_m_s': 9}}}}");
    assert_int_equal(cb_ai_class_count(data), 1);
    const cb_ai_class *both = class_on("easy", "both");
    assert_true(both->health == 50 && both->job_bonus == 3);
    assert_true(both->body.height_m == 3 && both->body.run_m_s == 9);
    unload();
}

TEST(a_child_adds_changes_and_removes_entries_and_leaves_its_parent_alone)
{
    load_bots("", "{" GANG "'classes': {'parent': {'faction': 'gang', 'reactions': {"
                  "  'a': {'push_m': 1, 'duration_s': 2}, 'b': {}, 'c': {}}},"
                  "'child': {'extends': 'parent', 'reactions': {"
                  "  'a': {'push_m': 4}, 'b': null, 'd': {}, 'e': {}}}}}");
    const cb_ai_class *child = class_on("hard", "child"), *parent = class_on("hard", "parent");
    assert_int_equal(child->reactions.count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(child->reactions.items[i].name[0], "deac"[i]);
    }
    assert_true(child->reactions.items[2].push_m == 4 && child->reactions.items[2].duration_s == 2);
    assert_true(parent->reactions.count == 3 && parent->reactions.items[0].push_m == 1);
    unload();
}

TEST(a_number_may_differ_by_difficulty)
{
    const cb_ai_data *data = load_bots(
        "", "{" GANG "'difficulties': ['story', 'epic'], 'default_difficulty': 'epic',"
            "'templates': {'base': {'health': 7}},"
            "'classes': {'thug': {'extends': 'base', 'faction': 'gang',"
            "  'health': {'epic': 9}, 'patrol': {'pause_s': {'story': [1, 2], 'epic': 3}}}}}");
    assert_int_equal(data->default_difficulty, 1);
    const cb_ai_class *story = class_on("story", "thug"), *epic = class_on("epic", "thug");
    assert_true(story->health == 7 && epic->health == 9);
    assert_true(story->patrol.pause_s.max == 2 && epic->patrol.pause_s.min == 3);
    unload();
}

TEST(later_timings_win_where_their_difficulty_faction_and_act_hold)
{
    const cb_ai_data *data = load_bots(
        ACTS, "{'factions': {'a': {'hostile_to': 'b'}, 'b': {}, 'c': {}},"
              "'classes': {'thug': {'faction': 'a'}}, 'timings': [{'melee': {'gap_s': 1}},"
              "{'difficulty': ['easy', 'hard'], 'melee': {'gap_s': 2}},"
              "{'faction': 'b', 'act': ['2', '3'], 'melee': {'gap_s': 3}},"
              "{'difficulty': 'hard', 'act': '3', 'melee': {'gap_s': 4}}]}");
    for (uint32_t i = 0; i < 27; i++) {
        const uint32_t level = i / 9, faction = i / 3 % 3, act = i % 3;
        const double wanted = level == 2 && act == 2     ? 4
                              : faction == 1 && act != 0 ? 3
                                                         : 1 + (level != 1);
        assert_near(cb_ai_timings_at(data, level, faction, act)->melee.gap_s, wanted, 0);
    }
    assert_true(cb_ai_are_hostile(data, 0, 1) && cb_ai_are_hostile(data, 1, 0));
    assert_false(cb_ai_are_hostile(data, 0, 2) || cb_ai_are_hostile(data, 0, 0));
    unload();
}

TEST(the_games_types_have_their_declared_parameters)
{
    load_bots("", "{" GANG "'game': {'moves': {'net': {}, 'whip': {'pull_m': 4, 'sound': 'crack'}},"
                  "  'conditions': {'wet': {}}, 'states': {'lurk': {'shy': true}}},"
                  "'moves': {'lash': {'parameters': {'pull_m': 6}, 'type': 'whip'}},"
                  "'classes': {'thug': {'faction': 'gang', 'engaged': 'lurk', 'combos': {'c': {"
                  "  'conditions': ['wet'], 'moves': ['lash', {'type': 'whip'},"
                  "  {'extends': 'lash', 'type': 'melee'}]}}}}}");
    const cb_ai_class *thug = class_on("normal", "thug");
    const cb_ai_move *moves = thug->combos.items->moves.items;
    assert_int_equal(moves[0].type.index, CB_AI_MOVE_TYPE_COUNT + 1);
    assert_true(moves[0].parameters.items[0].number == 6 &&
                moves[1].parameters.items[0].number == 4);
    assert_string_equal(moves[0].parameters.items[1].text, "crack");
    assert_int_equal(moves[2].parameters.count, 0);
    assert_string_equal(thug->combos.items->conditions.items->type.name, "wet");
    assert_true(thug->engaged.index == CB_AI_ENGAGED_STATE_COUNT &&
                thug->parameters.items->number == 1);
    unload();
}

TEST(each_slip_is_refused_with_its_place_and_cause)
{
    static const char *const slips[][2] = {
        {THUG("\n'helth': 1"), "bots.json:2: classes.thug.helth: unknown key \"helth\"; did you "
                               "mean \"health\"?"},
        {THUG("'engaged': 'hunting', 'hunter': {'attacks': {'bite': {}}}"),
         "its attack \"bite\": it has no \"keys\""},
        {THUG("'engaged': 'hunting', 'hunter': {'attacks': {'bite': {'keys': [{}], 'impact_s': "
              "{'easy': 1, 'normal': 1, 'hard': 2}}}}"),
         "the impact must come within the motion"},
        {THUG("'engaged': 'hunting', 'hunter': {'dive': {'keys': [{}, {}]}}"),
         "its \"dive\": key 2: times must rise"},
        {THUG("'engaged': 'hunting', 'body': {'flies': true}"), "a hunter walks too"},
        {THUG("'health': 0"), "classes.thug.health: expected a number from 0.01"},
        {THUG("'health': 1e999"), "classes.thug.health: expected a number"},
        {THUG("'health': 1, 'health': 2"), "given twice"},
        {THUG("'health': {'hrad': 2}"), "did you mean \"hard\""},
        {THUG("'health': {'hard': -2}"), "classes.thug.health.hard: expected a number"},
        {THUG("'patrol': {'pause_s': [3, 1]}"), "smaller number first"},
        {THUG("'extends': 'thug'"), "cycle: thug -> thug"},
        {THUG("'extends': 'thugg'"), "did you mean \"thug\""},
        {THUG("'engaged': 'rangd'"), "did you mean \"ranged\""},
        {THUG("'combos': {'c': {}}"), "its combo \"c\" has no \"moves\""},
        {THUG("'combos': {'c': null}"), "none has this name"},
        {THUG("'combos': {'c': {'moves': ['jab']}}"), "combos.c.moves[0]: unknown move \"jab\""},
        {THUG("'reactions': {'r': {'hits': ['hevy']}}"), "did you mean \"heavy\""},
        {THUG("'body': {'agent': 'wlaker'}"), "did you mean \"walker\""},
        {THUG("'body': {'agent': 'walker', 'flies': true}"), "lacks the medium \"air\""},
        {THUG("'engaged': 'flying'"), "needs \"flies\""},
        {THUG("'parameters': {'x': 1}"), "this type has no parameters"},
        {WITH_THUG("'moves': {'a': {'extends': 'b'}, 'b': {'extends': 'a'}}"), "b -> a -> b"},
        {WITH_THUG("'moves': {'unused': {'misses': 1.5}}"), "a whole number"},
        {WITH_THUG(WHIP "'moves': {'m': {'type': 'whip', 'parameters': {'pul_m': 1}}}"),
         "did you mean \"pull_m\""},
        {WITH_THUG(WHIP "'moves': {'m': {'type': 'whip', 'parameters': {'sound': 1}}}"),
         "expected some text"},
        {WITH_THUG("'templates': {'thug': {}}"), "defined at bots.json:1 too"},
        {WITH_THUG("'timings': [{'act': '4'}]"), "timings[0].act: unknown act \"4\""},
        {WITH_THUG("'timings': [{'faction': 'gnag'}]"), "did you mean \"gang\""},
        {WITH_THUG("'timings': [{'faction': [], 'mele': {}}]"), "did you mean \"melee\""},
        {WITH_THUG("'act_state': 'acts'"), "did you mean \"act\""},
        {WITH_THUG("'difficulties': ['a', 'a']"), "given twice"},
        {WITH_THUG("'novelty': 1, 'version': 2"), "expected the number 1"},
        {"{" GANG "'classes': {'thug': {}}}", "\"faction\" is missing"},
        {"{}", "no file of bots has any \"classes\""},
        {"[]", "expected an object"},
    };
    for (size_t i = 0; i < CB_COUNT_OF(slips); i++) {
        assert_that(try_bots(ACTS, slips[i][0]) == CB_ERR_INPUT, "accepted: %s", slips[i][0]);
        assert_contains(loaded.error.message, slips[i][1]);
        assert_contains(loaded.error.message, "bots.json");
    }
    unload();
}

TEST(a_slot_of_an_unknown_class_and_a_missing_act_are_warnings)
{
    load_bots("'crimes': {'raid': {'slots': [{'role': 'a', 'class': 'thug'},"
              "{'role': 'b', 'class': 'mime'}, {'role': 'c'}, {'role': 'd', 'class': 'thugs'}]}},",
              WITH_THUG("'game': {'classes': ['mime']}, 'timings': [{'act': '2'}]"));
    size_t found = 0;
    for (size_t i = 0; i < loaded.scene.warnings.count; i++) {
        const char *text = loaded.scene.warnings.items[i];
        if (strstr(text, "class")) {
            assert_contains(text, "slot \"d\": unknown class \"thugs\"; did you mean \"thug\"?");
        }
        found += strstr(text, "class") || strstr(text, "no state \"act\"");
    }
    assert_int_equal(found, 2);
    unload();
}

TEST(inheritance_that_multiplies_without_end_is_refused)
{
    cb_writer text = {0};
    cb_writer_format(&text, "{" GANG "'moves': {'m': {}}, 'templates': {'t': {'combos': {");
    for (int i = 0; i < CB_AI_MAX_COMBOS; i++) {
        cb_writer_format(&text, "'c%d': {'moves': ['m', 'm', 'm', 'm', 'm', 'm', 'm', 'm']},", i);
    }
    cb_writer_format(&text, "}},");
    for (int i = 0; i < 4000; i++) {
        cb_writer_format(&text, "'t%d': {'extends': 't'},", i);
    }
    cb_writer_format(&text, "}}");
    assert_int_equal(try_bots("", (const char *)text.data), CB_ERR_INPUT);
    assert_contains(loaded.error.message, "passes the limit");
    cb_writer_free(&text);
    unload();
}

TEST(files_share_their_names_and_a_missing_one_is_blamed_on_its_list)
{
    write_scene("more/bots.json", "{'classes': {'brute': {'extends': 'thug'}}}");
    write_scene("more/part.json", "{'bots': ['bots.json', '../bots.json']}");
    write_scene("bots.json", THUG("'health': 7"));
    write_scene("top.json", "{'version': 1, 'bots': ['bots.json'],"
                            "'objects': [{'type': 'include', 'file': 'more/part.json'}]}");
    assert_ok(cb_scene_load("top.json", NULL, &loaded.scene, &loaded.error), loaded.error);
    assert_ok(read_bytes(cb_writer_bytes(&loaded.scene.bot_data), NULL), loaded.error);
    assert_true(class_on("easy", "brute")->health == 7);
    unload();
    write_scene("more/part.json", "{'bots': ['gone.json']}");
    assert_int_equal(cb_scene_load("top.json", NULL, &loaded.scene, &loaded.error), CB_ERR_NO_FILE);
    assert_contains(loaded.error.message, "more/part.json: bots[0]: more/gone.json");
    unload();
}

TEST(a_reload_brings_new_data_and_the_old_stays_readable)
{
    load_bots("", THUG("'health': 7"));
    bake_products("scene.json", "world", "ai");
    const cb_world_def def = {
        .struct_size = sizeof def, .path = "world", .flags = CB_WORLD_RELOADABLE};
    cb_world *world;
    assert_ok(cb_world_open(&def, &world, &loaded.error), loaded.error);
    const cb_ai_class *old = cb_ai_class_at(cb_world_ai_data(world), 0, 0);
    write_scene("bots.json", THUG("'health': 8"));
    bake_products("scene.json", "world", "ai");
    assert_ok(cb_world_reload(world, &loaded.error), loaded.error);
    assert_true(cb_ai_class_at(cb_world_ai_data(world), 0, 0)->health == 8);
    assert_true(old->health == 7 && strcmp(old->name, "thug") == 0);
    cb_world_close(world);
    unload();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_three_hit_combo_is_a_line_of_named_moves),
        scratch_test(a_shared_ancestor_does_not_undo_the_first_parent),
        scratch_test(a_child_adds_changes_and_removes_entries_and_leaves_its_parent_alone),
        scratch_test(a_number_may_differ_by_difficulty),
        scratch_test(later_timings_win_where_their_difficulty_faction_and_act_hold),
        scratch_test(the_games_types_have_their_declared_parameters),
        scratch_test(each_slip_is_refused_with_its_place_and_cause),
        scratch_test(a_slot_of_an_unknown_class_and_a_missing_act_are_warnings),
        scratch_test(inheritance_that_multiplies_without_end_is_refused),
        scratch_test(files_share_their_names_and_a_missing_one_is_blamed_on_its_list),
        scratch_test(a_reload_brings_new_data_and_the_old_stays_readable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
