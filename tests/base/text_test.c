#include "base/unicode.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static void errors_are_placed_by_line_and_character(void **state)
{
    static const struct {
        const char *why, *text;
        odds_span span;
        size_t line, column;
        const char *before, *fault, *after;
    } rows[] = {
        {"characters, not bytes", "é骸 x y", {6, 1}, 1, 4, "é骸 ", "x", " y"},
        {"each kind of line end is one", "a\nb\r\nc\rd e\r\n", {9, 1}, 4, 3, "d ", "e", ""},
        {"a fault stops at its line's end", "ab\ncd", {1, 4}, 1, 2, "a", "b", ""},
        {"past the end", "ab", {9, 9}, 1, 3, "ab", "", ""},
    };
    odds_ctx *ctx = *state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_source source = {"f", rows[i].text, strlen(rows[i].text)};
        odds_ctx_record(ctx, "wrong");
        odds_ctx_locate(ctx, &source, rows[i].span);
        odds_ctx_locate(ctx, &source, (odds_span){0}); /* The first place stays. */
        if (odds_error_line(ctx) != rows[i].line || odds_error_column(ctx) != rows[i].column)
            test_fail("%s: %zu:%zu", rows[i].why, odds_error_line(ctx), odds_error_column(ctx));
        assert_string_equal(odds_error_text(ctx, ODDS_ERROR_BEFORE), rows[i].before);
        assert_string_equal(odds_error_text(ctx, ODDS_ERROR_FAULT), rows[i].fault);
        assert_string_equal(odds_error_text(ctx, ODDS_ERROR_AFTER), rows[i].after);
    }
}

static void long_errors_are_cut_between_characters(void **state)
{
    odds_ctx *ctx = *state;
    for (size_t lead = 0; lead < 3; lead++) {
        char text[3100] = "aa", *end = text + lead;
        for (int i = 0; i < 1000; i++)
            end = stpcpy(end, "骸");
        odds_ctx_record(ctx, "%s", text);
        odds_ctx_hint(ctx, "%s", text);
        odds_ctx_locate(ctx, &(odds_source){text, text, strlen(text)},
                        (odds_span){lead + 900, 900});
        for (odds_error_part part = ODDS_ERROR_MESSAGE; part <= ODDS_ERROR_AFTER; part++) {
            const char *cut = odds_error_text(ctx, part);
            assert_non_null(strstr(cut, "..."));
            assert_int_equal(odds_unicode_valid(cut, strlen(cut)), strlen(cut));
        }
    }
}

static void the_nearest_choice_is_offered_only_if_near(void **state)
{
    static const char *const choices[] = {"ranger", "range", "dwarf", "FF"};
    static const char *const rows[][2] = {
        {"rnager", "ranger"}, {"RANGE", "range"}, {"dwraf", "dwarf"}, {"dwarves", "dwarf"},
        {"FB", "FF"},         {"PB", NULL},       {"troll", NULL},    {"", NULL},
    };
    (void)state;
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_nearest nearest = {.typed = rows[i][0]};
        for (size_t k = 0; k < ODDS_COUNT(choices); k++)
            odds_nearest_offer(&nearest, choices[k]);
        assert_string_equal(nearest.best ? nearest.best : "", rows[i][1] ? rows[i][1] : "");
    }
}

static void only_whole_characters_are_valid(void **state)
{
    (void)state;
    assert_int_equal(odds_unicode_valid("aé骸", 6), 6);
    assert_int_equal(odds_unicode_valid("aé骸", 5), 3);
    assert_int_equal(odds_unicode_valid("a\0b", 3), 1);
    assert_int_equal(odds_unicode_valid("a\xC0\x80", 3), 1);     /* Overlong. */
    assert_int_equal(odds_unicode_valid("a\xED\xA0\x80", 4), 1); /* A surrogate. */
}

static void folding_ignores_case_and_how_accents_are_encoded(void **state)
{
    (void)state;
    char *folded = odds_unicode_fold("E\xCC\x81LAN ОРК Straße");
    assert_string_equal(folded, "élan орк strasse");
    free(folded);
    assert_null(odds_unicode_fold("\xFF"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_DOUBLES(errors_are_placed_by_line_and_character),
        TEST_DOUBLES(long_errors_are_cut_between_characters),
        cmocka_unit_test(the_nearest_choice_is_offered_only_if_near),
        cmocka_unit_test(only_whole_characters_are_valid),
        cmocka_unit_test(folding_ignores_case_and_how_accents_are_encoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
