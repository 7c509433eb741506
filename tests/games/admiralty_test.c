#include "games/play.h"
#include "games/starmada/admiralty.h"

#define FANGS "admiralty @weapon=Fangs: RNG 9 / ROF 1 / ACC 4+ / IMP 2 / DMG 2\n[AB][AB]\n"

static void published_figures_hold(void **state)
{
    odds_ctx *ctx = *state;
    static const double table[] = {21.7, 17.7, 7.8, 3.3, 0.9, 0.3};
    odds_report *report = play(ctx, "admiralty @mounts=2 @rof=1 @acc=4 @imp=2 @dmg=2 @shields=3");
    const odds_result *fangs = report->results[0];
    for (int hits = 1; hits <= 6; hits++)
        expect_percent(fangs, hits, hits, table[hits - 1], 0.1);
    expect_percent(fangs, 1, 8, 51.65, 0.01);
    /* Just under 1 in 22, which is 4.545%. */
    expect_percent(fangs, 4, 8, 4.51, 0.01);
    expect_near(odds_result_mean(report, 0), 1);
    expect_effort(fangs, 2, 6, 14, 3);
    odds_report_free(report);

    report = play(ctx, "admiralty @acc=5+,3+ @modifier=0,1");
    expect_near(odds_result_mean(report, 1) / odds_result_mean(report, 0), 1.5);
    expect_near(odds_result_mean(report, 3) / odds_result_mean(report, 2), 1.25);
    odds_report_free(report);
}

typedef struct attack {
    int mounts, rof, acc, imp, dmg, shields, modifier, plating;
} attack;

/* Plays an attack with these dice in turn, and says how many it used. */
static int hull_hits_by_the_book(const attack *with, const int *dice, int *used)
{
    int hits = 0, through = 0, hull = 0;
    *used = 0;
    for (int i = 0; i < with->mounts * with->rof; i++) {
        int die = dice[(*used)++];
        hits += die != 1 && die + with->modifier >= with->acc;
    }
    for (int i = 0; i < hits * with->imp; i++)
        through += with->shields == 0 || dice[(*used)++] > with->shields;
    for (int i = 0; i < through * with->dmg; i++) {
        int die = dice[(*used)++];
        hull += die % 2 == 1 && !(with->plating && die == 1);
    }
    return hull;
}

static void attacks_match_enumeration(void **state)
{
    odds_ctx *ctx = *state;
    static const attack rows[] = {
        {1, 1, 4, 2, 2, 3, 0, 0}, {2, 1, 3, 1, 1, 5, -1, 1}, {1, 2, 2, 1, 2, 0, 2, 0},
        {1, 1, 6, 3, 1, 1, 1, 1}, {2, 1, 6, 1, 1, 2, -1, 0}, {1, 1, 5, 2, 3, 0, 0, 1},
        {0, 1, 4, 1, 1, 2, 0, 0},
    };
    for (const attack *row = rows; row < rows + ODDS_COUNT(rows); row++) {
        int dice[7] = {1, 1, 1, 1, 1, 1, 1}, least = 99, most = 0, used = 0;
        long ways[7] = {0}, rolled = 0;
        do {
            ways[hull_hits_by_the_book(row, dice, &used)]++;
            rolled += used;
            least = used < least ? used : least;
            most = used > most ? used : most;
        } while (next_roll(dice, 7, 6));
        char command[160];
        snprintf(command, sizeof command,
                 "admiralty @mounts=%d @rof=%d @acc=%d @imp=%d @dmg=%d @shields=%d @modifier=%d "
                 "@armor-plating=%d",
                 row->mounts, row->rof, row->acc, row->imp, row->dmg, row->shields, row->modifier,
                 row->plating);
        odds_report *report = play(ctx, command);
        const odds_result *result = report->results[0];
        expect_ways(ctx, command, result, ways, 7);
        int rolls = most == 0 ? 0 : most == least ? 1 : row->shields == 0 ? 2 : 3;
        expect_effort(result, least, (double)rolled / pow(6, 7), most, rolls);
        expect_near(report->tables[0]->cells[14].number, odds_result_mean(report, 0));
        odds_report_free(report);
    }
}

static void stages_show_what_survives(void **state)
{
    odds_report *report = play(*state, FANGS " @shields=4 @range=short");
    expect_table(report, "stages",
                 "Fangs,to hit,3+,2,1.333; Fangs,impact,5+,2.667,0.8889; "
                 "Fangs,damage,1, 3 or 5,1.778,0.8889");
    odds_report_free(report);
}

static void distance_picks_a_band(void **state)
{
    odds_ctx *ctx = *state;
    expect_play(ctx, FANGS " @distance=3,4,6,7,9,10", "range,needs",
                "short,3; medium,4; medium,4; long,5; long,5; out of range,-");
    expect_play(ctx, "admiralty @weapon=RNG 10, 1/4+/1/1 @distance=3,4,6,7,10", "range",
                "short; medium; medium; long; long");
    expect_play(ctx, "admiralty @weapon=---/5-8/9-12, 1/4+/1/1 @distance=4,5", "range",
                "out of range; medium");
    odds_report *report = play(ctx, "admiralty @weapon=1-4/5-8/---, 1/4+/1/1 @range=long");
    expect_dist(ctx, "a missing band", report->results[0]->dist, "0:1");
    expect_sentence(report->results[0]->notes, report->results[0]->note_count, "no long range");
    odds_report_free(report);
    report = play(ctx, FANGS " @distance=9..11");
    expect_sentence(report->notes, report->note_count,
                    "out of range (short 1-3, medium 4-6, long 7-9)");
    odds_report_free(report);
}

/* What was read, as "name bands ROF/ACC/IMP/DMG [arcs] +traits", and what was left out. */
static void expect_weapons(odds_ctx *ctx, const char *paste, const char *want)
{
    odds_arena arena = {0};
    odds_weapons read;
    if (odds_weapons_read(ctx, &arena, paste, "Slow-Firing, minimum range 3", &read) != ODDS_OK)
        test_fail("%s: %s, at '%s'", paste, ctx->error.message, ctx->error.fault);
    odds_text got = {0};
    for (const odds_weapon *at = read.items; at < read.items + read.count; at++) {
        EXPECT_OK(ctx, odds_text_format(ctx, &got, "%s%s %d,%d,%d %d/%d/%d/%d ",
                                        at > read.items ? "; " : "", at->name ? at->name : "-",
                                        (int)at->reach.band[0].last, (int)at->reach.band[1].last,
                                        (int)at->reach.band[2].last, (int)at->rof, (int)at->acc,
                                        (int)at->imp, (int)at->dmg));
        for (int64_t i = 0; i < at->mounts; i++)
            EXPECT_OK(ctx, odds_text_format(ctx, &got, "[%s]",
                                            odds_arcs_letters(at->arcs ? at->arcs[i] : 0).text));
        if (at->traits)
            EXPECT_OK(
                ctx, odds_text_format(ctx, &got, " +%s", odds_weapon_traits_list(at->traits).text));
    }
    if (read.ship.left_out.length > 0)
        EXPECT_OK(ctx, odds_text_format(ctx, &got, " !%s", read.ship.left_out.text));
    if (!got.bytes || strcmp(got.bytes, want) != 0)
        test_fail("%s: got \"%s\", expected \"%s\"", paste, got.bytes ? got.bytes : "", want);
    odds_text_free(ctx, &got);
    odds_arena_free(ctx, &arena);
}

static void weapons_read_as_they_are_posted(void **state)
{
    static const char fangs[] = "Fangs 3,6,9 1/4/2/3 [AB][AB]";
    static const char two[] = "A 1,2,3 1/4/2/3 [B]; C 2,4,6 2/5/1/1 [D]";
    static const char *const rows[][2] = {
        {"Fangs: RNG 9 / ROF 1 / ACC 4+ / IMP 2 / DMG 3\n[AB][AB]", fangs},
        {"Fangs: rng 9, rof 1, acc 4, imp 2, dmg 3 [ab] [ab]", fangs},
        {"Fangs - RNG:9/ROF:1/ACC:4+/IMP:2/DMG:3\r\n\r\n[A B], [BA]\r\n", fangs},
        {"Fangs RNG9 ROF1 ACC4+ IMP2 DMG3 [AB]x2", fangs},
        {"Fangs\n[AB] × 2\nDMG 3\nIMP 2\nACC 4 +\nROF 1\nRange 3/6/9", fangs},
        {"Battery X: Fangs: 1-3/4-6/7-9, 1/4+/2/3\n[AB][AB]", fangs},
        {"BATTERY X : Fangs : 1–3 / 4—6 / 7−9 , 1 / 4+ / 2 / 3 [AB][AB]", fangs},
        {"Fangs 1-3/4-6/7-9 1/4/2/3 Arcs: [AB][AB]", fangs},
        {"Fangs: 9/1/4+/2/3 2x[AB]", fangs},
        {"Fangs: 9/1/4+/2/3 [ABx2]", fangs},
        {"Fangs: 9/1/4+/2/3 [2 × AB]", fangs},
        {"Fangs: 9/1/4+/2/3 [AB] (x2)", fangs},
        {"Fangs: 9/1/4+/2/3 [AB, AB]", fangs},
        {"Fangs: 9/1/4+/2/3 [AB AB]", fangs},
        {"Fangs: 9/1/4+/2/3 AB x2", fangs},
        {"[a] Fangs [3/6/9, 4+, 1/2/3]\nAB, AB", fangs},
        {"[b]Fangs[/b] (3/6/9, 4+, 1/2/3) AB AB", fangs},
        {"X: Fangs: [TL0] 3/6/9, 1/4+/2/3\n[AB][AB]", fangs},
        {"[a] \"Wasp\" Gun [1/2/3, 4+, 1/2/3]\nRepeating\nA, B",
         "\"Wasp\" Gun 1,2,3 1/4/2/3 [A][B] +Repeating"},
        {"[a] A [1/2/3, 4+, 1/2/3]\nB\n[b] C [2/4/6, 5+, 2/1/1]\nD", two},
        {"[a] A [1/2/3, 4+, 1/2/3] B [b] C [2/4/6, 5+, 2/1/1] D", two},
        {"A: 2/3+/1/2 [B] [Piercing] [FIRE LINKED]", "A 0,0,0 2/3/1/2 [B] +Piercing, Fire-Linked"},
        {"Piercing Lance (Repeating): 2/3+/1/2", "Piercing Lance 0,0,0 2/3/1/2 [] +Repeating"},
        {"A: 2/3+/1/2 non-piercing Double Damage",
         "A 0,0,0 2/3/1/2 [] +Double Damage, Non-Piercing"},
        {"A: 1/4+/2/3 [B]\nRepeating\nC: 2/5+/1/1 [D]\nPiercing",
         "A 0,0,0 1/4/2/3 [B] +Repeating; C 0,0,0 2/5/1/1 [D] +Piercing"},
        {"A: 1/4+/2/3 [B]\nShields: [3][3][2][1]", "A 0,0,0 1/4/2/3 [B] !Shields"},
        {"Tern class Sloop (90 CR)\n Hull (1, 3, 5): 4 3* 2 1.\n Engines (1, 2): 4 3 2 1.\n"
         " Weapons (5, 6): 1: X, 2: X, 3: ---.\n Battery X: A (Energy): 1-3/4-6/7-9, 2/4+/1/1.\n"
         "  [AB][AB]\n Special Equipment: Cargo (50); Repairs (2 dice).",
         "A 3,6,9 2/4/1/1 [AB][AB] !Tern class Sloop (90 CR), Hull, Engines, Weapons, Special "
         "Equipment: Cargo (50); Repairs (2 dice)"},
        {"(90) Tern\n\nHull: 3 2 1\nEngines: [TL0] 3 2 1\nWeapons:\n1:XY 2:X 3:Y\n\n"
         "X: A: 3/6/9, 1/4+/1/1\nPiercing\n[AB]\n\nSpecial: Hyperdrive",
         "A 3,6,9 1/4/1/1 [AB] +Piercing !(90) Tern, Hull, Engines, Weapons, Special: Hyperdrive"},
        {"A: 1/4+/2/3 [B] Shields: [3][2]", "A 0,0,0 1/4/2/3 [B] !Shields"},
        {"2x A: 1/4+/2/3 [B][B] Piercing and Repeating",
         "2x A 0,0,0 1/4/2/3 [B][B] +Piercing, Repeating"},
        {"Hull [ ][ ]\n[a] A [1/2/3, 4+, 1/2/3]\nB\nHyperdrive [O]\n1[HE], 2[Ha]",
         "A 1,2,3 1/4/2/3 [B] !Hull, Hyperdrive [O]"},
        {"Hull Borer: 1/4+/2/3 [B]", "Hull Borer 0,0,0 1/4/2/3 [B]"},
        {"Weapon: 1/4+/2/3 [B]", "Weapon 0,0,0 1/4/2/3 [B]"},
        {"[X] Fangs, 3/6/9, 4+, 1/2/3\n[AB] [AB]", fangs},
        {"HMS Bold (240)\n[X] A, 3/6/9, 4+, 1/2/3\n[B]", "A 3,6,9 1/4/2/3 [B] !HMS Bold (240)"},
        {"HMS Bold\nA: RNG 9, 1/4+/2/3 [B]", "A 3,6,9 1/4/2/3 [B] !HMS Bold"},
        {"[x] Fangs, 3 / 6 / 9, 4, 1 / 2 / 3 [AB] [AB]", fangs},
        {"[X] Fangs,3-6-9,4+,1/2/3[AB][AB]", fangs},
        {"[X] Flak Mk 2, 4/8/12, 4+, 3/2/1\n[A] [B]", "Flak Mk 2 4,8,12 3/4/2/1 [A][B]"},
        {"[X] Flak Mk 2, 4/8/12, 2/3+/1/2", "Flak Mk 2 4,8,12 2/3/1/2 []"},
        {"Serpent's Fangs: ---/5-8/9-12, 2/3+/1/2", "Serpent's Fangs 0,8,12 2/3/1/2 []"},
        {"A: 1-4/5-8/—, 2/3+/1/2", "A 4,8,0 2/3/1/2 []"},
        {"2/3+/1/2", "- 0,0,0 2/3/1/2 []"},
        {"Battery X: Drivers (Kinetic): 1-4/5-8/9-12, 2/3+/1/2\n[AB][AC][BD]",
         "Drivers 4,8,12 2/3/1/2 [AB][AC][BD]"},
        {"A: RNG 3, 1/4+/2/3, Piercing +1; Range-Based ROF\n[B]",
         "A 1,2,3 1/4/2/3 [B] +Piercing, Range-Based ROF"},
        {"A: RNG 3, 1/4+/2/3\nMinimum Range 3, Slow-Firing\n[B] Repeating",
         "A 1,2,3 1/4/2/3 [B] +Repeating"},
        {"A: RNG 3, 1/4+/2/3\n[B]\nC: RNG 6, 2/5+/1/1\n[D]", two},
        {"A: RNG 3, 1/4+/2/3 [B] C: RNG 6, 2/5+/1/1 [D]", two},
        {"A\nRNG 3, 1/4+/2/3\n[B]\n\nC\nRNG 6, 2/5+/1/1\n[D]", two},
        {"[A] A, 1/2/3, 4+, 1/2/3\n[B]\n[B] C, 2/4/6, 5+, 2/1/1\n[D]", two},
        {"[X] A, 1/2/3, 4+, 1/2/3 [B] [Y] C, 2/4/6, 5+, 2/1/1 [D]", two},
        {"Battery X: A: 1/2/3, 1/4+/2/3\n[B]\nBattery Y: C: 2/4/6, 2/5+/1/1\n[D]", two},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++)
        expect_weapons(*state, rows[i][0], rows[i][1]);
}

static void options_override_a_paste_and_several_weapons_add_up(void **state)
{
    odds_ctx *ctx = *state;
    expect_play(ctx, FANGS " @mounts=1 @acc=3+ @dmg=1", "mounts,rof,acc,imp,dmg", "1,1,3,2,1");
    odds_report *both = play(ctx, FANGS "Fangs: 1/4+/2/2 [A][AB][AC] @shields=3");
    odds_report *five = play(ctx, FANGS " @mounts=5 @shields=3");
    expect_settings("two weapons", both, "name,mounts", "Fangs,2; Fangs (2),3; Whole volley,-");
    expect_same_dist("volley", both->results[2]->dist, five->results[0]->dist);
    expect_effort(both->results[2], 5, 15, 35, 6);
    odds_report_free(both);
    odds_report_free(five);
}

static void a_volley_needs_one_arc_or_chosen_banks(void **state)
{
#define BROADSIDES "admiralty @weapon=Port: 1/4+/1/1 [CE][C]\nStarboard: 1/4+/1/1 [DF]"
    expect_play(*state, BROADSIDES, "name,mounts", "Port,2; Starboard,1");
    expect_play(*state, BROADSIDES " @bank=E", "name,mounts", "Port,1");
    expect_play(*state, BROADSIDES " @bank=c,DF", "name,mounts",
                "Port,2; Starboard,1; Whole volley,-");
    expect_refusal(*state, BROADSIDES " @bank=A", NULL, "CDEF");
    odds_report *report = play(*state, BROADSIDES " @shields=0..2");
    expect_table(report, "arcs", "C,2; D,1; E,1; F,1");
    odds_report_free(report);
}

/* Each mean is worked out by hand from the trait's rule. The plain Fangs give 1 at medium range. */
static void traits_change_the_mean_as_their_rules_say(void **state)
{
    static const struct {
        const char *traits_and_options;
        double mean;
    } rows[] = {
        {"Continuing Damage", 2},
        {"Continuing Damage @armour-plating", 4.0 / 3},
        {"Extra Hull Damage", 3},
        {"No Hull Damage", 0},
        {"Double Damage", 2},
        {"Piercing", 4.0 / 3},
        {"Piercing @shields=1", 2},
        {"Non-Piercing", 2.0 / 3},
        {"Non-Piercing @shields=5", 0},
        {"Non-Piercing @shields=0", 2},
        {"Ignores Shields", 2},
        {"Increased Hits", 2},
        {"Repeating", 2},
        {"Repeating @acc=7", 0},
        {"Repeating, Increased Hits", 4},
        {"Repeating, Fire-Linked", 2},
        {"Range-Based ROF @range=short", 4},
        {"Range-Based IMP", 2},
        {"Range-Based DMG @range=long", 2.0 / 3},
        {"Doubled Range Mods @range=short", 5.0 / 3},
        {"Inverted Range Modifiers @range=short", 2.0 / 3},
        {"Wobbly, Piercing @ignore-trait=WOBBLY", 4.0 / 3},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        char command[200];
        snprintf(command, sizeof command, "admiralty @shields=3 @weapon=1/4+/2/2 [AB][AB] %s",
                 rows[i].traits_and_options);
        odds_report *report = play(*state, command);
        if (fabs(odds_result_mean(report, 0) - rows[i].mean) > 1e-12)
            test_fail("%s: the mean is %g", command, odds_result_mean(report, 0));
        expect_near(report->tables[0]->cells[14].number, rows[i].mean);
        odds_report_free(report);
    }
}

static void traits_change_the_spread_too(void **state)
{
    static const char *const rows[][2] = {
        {"2/4+/1/1 Fire-Linked, Continuing Damage", "0:1 2:1"},
        {"1/4+/1/1 Increased Hits, Continuing Damage", "0:3 1:1 2:1 3:1"},
        {"1/4+/1/1 Extra Hull Damage", "0:2 1:1 2:1"},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = play(*state, repeated("admiralty @weapon=", "", 0, rows[i][0]));
        expect_dist(*state, rows[i][0], report->results[0]->dist, rows[i][1]);
        odds_report_free(report);
    }
    odds_report *report = play(*state, "admiralty @weapon=1/4+/1/1 Repeating, Continuing Damage");
    const odds_result *endless = report->results[0];
    expect_near(odds_dist_p(endless->dist, 20) * (1 << 21), 1);
    assert_true(odds_chance_value(&endless->cut) < 1e-15);
    expect_sentence(endless->notes, endless->note_count, "until it misses");
    odds_report_free(report);
}

static void unknown_traits_are_refused_with_a_fix(void **state)
{
    odds_ctx *ctx = *state;
    expect_refusal(ctx, FANGS "Wobbly, Armour Piercing [Flak] @ignore-trait=Slow", NULL, "Wobbly");
    assert_string_equal(odds_error_fix(ctx, 0, ODDS_FIX_OPTION), "ignore-trait");
    assert_string_equal(odds_error_fix(ctx, 0, ODDS_FIX_VALUE),
                        "Slow, Wobbly, Armour Piercing, Flak");
    expect_refusal(ctx, "admiralty @weapon=1/4+/1/1 [A, B]", NULL, "one mount or several");
    assert_string_equal(odds_error_fix(ctx, 0, ODDS_FIX_SOURCE), "1/4+/1/1 [AB]");
    assert_string_equal(odds_error_fix(ctx, 1, ODDS_FIX_SOURCE), "1/4+/1/1 [A][B]");
}

static void bad_input_says_what_to_do(void **state)
{
    static const char *const rows[][3] = {
        {"admiralty @mounts=2", "ACC", ""},
        {FANGS "HE", "not modelled", "HE"},
        {"admiralty @weapon=2x Fangs: 1/4+/2/2", "as many mounts", "2x"},
        {"admiralty @weapon=Fangs Repeating: 1/4+/2/2", "part of the name", "Repeating"},
        {"admiralty @weapon=Repeating\nFangs: 1/4+/2/2", "not above it", "Repeating"},
        {"admiralty @weapon=Hull: 1\nA: 1/4+/2/2\nSpecial: Slow", "not modelled", "Slow"},
        {FANGS "Piercing +2", "not modelled", "Piercing +2"},
        {FANGS "[Dx2]", "a trait of Nova", "[Dx2]"},
        {FANGS "[AB2]", "letters of its arcs", "[AB2]"},
        {FANGS "Slow 2\n\nClaws: 1/4+/1/1", "not modelled", "Slow 2"},
        {"admiralty @weapon=Fangs (Wobbly): 1/4+/2/2", "not modelled", "Wobbly"},
        {FANGS "Hull: 2 1\nHull: 3 2 1", "two ships", "Hull"},
        {"admiralty @weapon=Hull: 3 2 1", "no weapon", ""},
        {FANGS " @shields=6", "0 to 5", ""},
        {"admiralty @acc=4 @distance=3", "range bands", ""},
        {"admiralty @weapon=Fangs: RNG 9 / ROF 1 / ACC 4+ / IMP 2", "no DMG", "Fangs"},
        {"admiralty @weapon=Fangs: ROF one / ACC 4+ / IMP 2 / DMG 2", "needs a number", "ROF"},
        {"admiralty @weapon=Fangs: ROF 1 / ROF 2", "ROF already", "ROF"},
        {"admiralty @weapon=Fangs: 1/9+/2/2", "ACC cannot be 9+", "9+"},
        {"admiralty @weapon=Fangs: 0/4+/2/2", "ROF cannot be 0", "0"},
        {"admiralty @weapon=Fangs: 1/4+/2", "does not start", "1"},
        {"admiralty @weapon=Fangs: 1/4+/2/2.5", "does not start", "5"},
        {"admiralty @weapon=Fangs: 1-4/3-8/9-12, 1/4+/2/2", "does not start", "1"},
        {"admiralty @weapon=Fangs: 1/4+/2/2 [A?]", "letters of its arcs", "[A?]"},
        {"admiralty @weapon=Fangs: 1/4+/2/2 [A]\nClaws: 1/4+/2\n[B]", "does not start", "1"},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        expect_refusal(*state, rows[i][0], NULL, rows[i][1]);
        assert_string_equal(odds_error_text(*state, ODDS_ERROR_FAULT), rows[i][2]);
    }
}

static void limits_hold_at_their_edges(void **state)
{
    odds_ctx *ctx = *state;
    static const char *const edges[][2] = {
        {"admiralty @weapon=1/7+/1/1 [A]x10000", "admiralty @weapon=1/7+/1/1 [A]x10000 [B]"},
        {"admiralty @weapon=100/4+/1/1", "admiralty @weapon=101/4+/1/1"},
        {"admiralty @acc=7 @mounts=1000 @rof=10 @imp=10 @dmg=10",
         "admiralty @acc=7 @mounts=1001 @rof=10 @imp=10 @dmg=10"},
    };
    for (size_t i = 0; i < ODDS_COUNT(edges); i++) {
        odds_report_free(play(ctx, edges[i][0]));
        expect_refusal(ctx, edges[i][1], NULL, "limit");
    }
    odds_report_free(play(ctx, repeated("admiralty @weapon=", "A%d: 1/4+/1/1\n", 100, "")));
    expect_refusal(ctx, repeated("admiralty @weapon=", "A%d: 1/4+/1/1\n", 101, ""), NULL, "limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(published_figures_hold),
        TEST_BOTH(attacks_match_enumeration),
        TEST_DOUBLES(stages_show_what_survives),
        TEST_DOUBLES(distance_picks_a_band),
        TEST_DOUBLES(weapons_read_as_they_are_posted),
        TEST_BOTH(options_override_a_paste_and_several_weapons_add_up),
        TEST_DOUBLES(a_volley_needs_one_arc_or_chosen_banks),
        TEST_BOTH(traits_change_the_mean_as_their_rules_say),
        TEST_BOTH(traits_change_the_spread_too),
        TEST_DOUBLES(unknown_traits_are_refused_with_a_fix),
        TEST_DOUBLES(bad_input_says_what_to_do),
        TEST_DOUBLES(limits_hold_at_their_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
