#include "analysis/fights.h"
#include "solve/states.h"

#define ARMY                                                                                       \
    "name,power,health,cover,points\nMilitia,1,1,,3\nRifles,2,1,,4\nTank,3,1,,6\n"                 \
    "Bomber,4,1,,12\nBunker,1,4,,6\nSnipers,3,1,1,8\n88 Flak,5,1,,9\n"

/* ---- A plain play-through, which keeps the wounds of every unit and rolls every die ---- */

/* Wounds weaken both the attack and the defence, and some attacks can do nothing. */
#define WOUNDING                                                                                   \
    "input ATTACKER.POWER: 0 input ATTACKER.TAKEN: 0 optional input DEFENDER.GUARD: 0 "            \
    "input DEFENDER.TAKEN: 0 optional output [highest of 0 and d3 + ATTACKER.POWER - "             \
    "ATTACKER.TAKEN - DEFENDER.GUARD + DEFENDER.TAKEN]"

enum {
    MOST_UNITS = 3,
    MOST_STATES = 1024,
    ROUNDS_PLAYED = 3,
};

typedef struct unit {
    int power, guard, health;
} unit;

typedef struct field {
    int wounds[2][MOST_UNITS];
} field;

typedef struct game {
    unit units[2][MOST_UNITS];
    int counts[2];
    bool simultaneous, spill_over;
    field fields[MOST_STATES];
    uint32_t field_count;
} game;

static int first_standing(const game *rules, const field *now, int side)
{
    int at = 0;
    while (at < rules->counts[side] && now->wounds[side][at] == rules->units[side][at].health)
        at++;
    return at;
}

static bool stands(const game *rules, const field *now, int side)
{
    return first_standing(rules, now, side) < rules->counts[side];
}

static void strike(const game *rules, field *now, int side, int at, int taken, int die)
{
    int enemy = 1 - side, target = first_standing(rules, now, enemy);
    if (target == rules->counts[enemy] || taken == rules->units[side][at].health)
        return;
    int damage = die + rules->units[side][at].power - taken - rules->units[enemy][target].guard +
                 now->wounds[enemy][target];
    while (damage-- > 0 && target < rules->counts[enemy]) {
        if (++now->wounds[enemy][target] < rules->units[enemy][target].health)
            continue;
        target = rules->spill_over ? target + 1 : rules->counts[enemy];
    }
}

/* `dice` has a digit in base 3 for each unit. */
static field play_round(const game *rules, field start, int dice)
{
    field now = start;
    for (int side = 0; side < 2; side++)
        for (int at = 0; at < rules->counts[side]; at++, dice /= 3)
            strike(rules, &now, side, at, (rules->simultaneous ? &start : &now)->wounds[side][at],
                   1 + dice % 3);
    return now;
}

static uint32_t find_field(odds_ctx *ctx, game *rules, odds_states *graph, field now)
{
    uint32_t state = 0;
    while (state < rules->field_count && memcmp(&rules->fields[state], &now, sizeof now) != 0)
        state++;
    if (state == rules->field_count) {
        assert_true(state < MOST_STATES);
        rules->fields[rules->field_count++] = now;
        EXPECT_OK(ctx, odds_states_add(ctx, graph, &state));
    }
    return state;
}

static int ways_of(const game *rules)
{
    return (int)lround(pow(3, rules->counts[0] + rules->counts[1]));
}

/* "first", "second", "both", "stalemate", or "undecided" if the battle goes on. */
static const char *ending_of(const game *rules, const field *now)
{
    if (!stands(rules, now, 0) || !stands(rules, now, 1))
        return stands(rules, now, 0) ? "first" : stands(rules, now, 1) ? "second" : "both";
    for (int dice = 0; dice < ways_of(rules); dice++) {
        field next = play_round(rules, *now, dice);
        if (memcmp(&next, now, sizeof next) != 0)
            return "undecided";
    }
    return "stalemate";
}

static void list_fields(odds_ctx *ctx, game *rules, odds_states *graph)
{
    odds_chance way = {0};
    odds_chance_set_counts(&way, odds_weights_of(ctx), 1, (uint64_t)ways_of(rules));
    find_field(ctx, rules, graph, (field){0});
    for (uint32_t state = 0; state < rules->field_count; state++) {
        bool goes_on = strcmp(ending_of(rules, &rules->fields[state]), "undecided") == 0;
        odds_states_open(graph, state, goes_on ? ODDS_STATE_CHANCE : ODDS_STATE_END, 0);
        for (int dice = 0; goes_on && dice < ways_of(rules); dice++) {
            uint32_t next =
                find_field(ctx, rules, graph, play_round(rules, rules->fields[state], dice));
            EXPECT_OK(ctx, odds_states_move(ctx, graph, next, &way));
        }
        odds_states_close(ctx, graph);
    }
    odds_chance_clear(&way);
}

static odds_report *fight_game(odds_ctx *ctx, const game *rules, const char *more)
{
    char roster[512] = "name,power,guard,health\n", inputs[256] = "";
    for (int side = 0; side < 2; side++) {
        snprintf(inputs + strlen(inputs), sizeof inputs - strlen(inputs),
                 side ? ";second=" : "first=");
        for (int at = 0; at < rules->counts[side]; at++) {
            const unit *each = &rules->units[side][at];
            snprintf(roster + strlen(roster), sizeof roster - strlen(roster), "U%d%d,%d,%d,%d\n",
                     side, at, each->power, each->guard, each->health);
            snprintf(inputs + strlen(inputs), sizeof inputs - strlen(inputs), "U%d%d,", side, at);
        }
    }
    snprintf(inputs + strlen(inputs), sizeof inputs - strlen(inputs),
             ";simultaneous=%s;spill-over=%s%s", rules->simultaneous ? "yes" : "no",
             rules->spill_over ? "yes" : "no", more);
    return fight(ctx, "battle", (fight_case){WOUNDING, roster, inputs, {0}});
}

static const char *const endings[] = {"first", "second", "both", "stalemate", "undecided"};

/* `chances` are those of stopping at each field. */
static void expect_outcome(const game *rules, const odds_report *report, const double *chances,
                           double rounds, size_t ending_count, double tolerance)
{
    for (size_t i = 0; i < ending_count; i++) {
        double want = 0;
        for (uint32_t state = 0; state < rules->field_count; state++)
            want += chances[state] > 0 &&
                            strcmp(ending_of(rules, &rules->fields[state]), endings[i]) == 0
                        ? chances[state]
                        : 0;
        expect_near(endings[i], number_of(report, "duels", 0, endings[i]), want, tolerance);
    }
    if (rounds > 0)
        expect_near("rounds", number_of(report, "duels", 0, "mean_rounds") / rounds, 1,
                    2 * tolerance);
    for (int row = 0; row < rules->counts[0] + rules->counts[1]; row++) {
        int side = row >= rules->counts[0], at = row - side * rules->counts[0];
        double want = 0;
        for (uint32_t state = 0; state < rules->field_count; state++)
            want += at >= first_standing(rules, &rules->fields[state], side) ? chances[state] : 0;
        expect_near("survivors", number_of(report, "survivors", (size_t)row, "mean"), want,
                    tolerance);
    }
}

/* Returns the chance of a stalemate. */
static double check_to_the_end(odds_ctx *ctx, const game *rules, odds_states *graph)
{
    odds_verdict verdict;
    odds_visits visits;
    EXPECT_OK(ctx, odds_states_solve(ctx, graph, 0, &verdict));
    EXPECT_OK(ctx, odds_states_flow(ctx, graph, 0, &visits));
    double chances[MOST_STATES] = {0}, rounds = 0;
    for (size_t i = 0; i < visits.count; i++) {
        uint32_t state = visits.states[i];
        *(graph->states[state].kind == ODDS_STATE_END ? &chances[state] : &rounds) +=
            odds_chance_value(&visits.means[i]);
    }
    odds_visits_free(ctx, graph, &visits);
    odds_report *report = fight_game(ctx, rules, "");
    expect_outcome(rules, report, chances, rounds, 4, 1e-12);
    double stalemate = number_of(report, "duels", 0, "stalemate");
    assert_true(notes(report, "stalemate") == (stalemate > 0));
    odds_report_free(report);
    odds_ctx_set_simulation(ctx, 4000, 1);
    report = fight_game(ctx, rules, "");
    expect_outcome(rules, report, chances, rounds, 4, 0.04);
    odds_report_free(report);
    odds_ctx_set_simulation(ctx, 0, 0);
    return stalemate;
}

static void check_some_rounds(odds_ctx *ctx, game *rules, odds_states *graph)
{
    double chances[MOST_STATES] = {1}, rounds = 0;
    for (int round = 0; round < ROUNDS_PLAYED; round++) {
        double next[MOST_STATES] = {0};
        for (uint32_t state = 0; state < rules->field_count; state++) {
            bool over = graph->states[state].kind == ODDS_STATE_END;
            *(over ? &next[state] : &rounds) += chances[state];
            for (int dice = 0; !over && chances[state] > 0 && dice < ways_of(rules); dice++)
                next[find_field(ctx, rules, graph,
                                play_round(rules, rules->fields[state], dice))] +=
                    chances[state] / ways_of(rules);
        }
        memcpy(chances, next, sizeof next);
    }
    for (int simulated = 0; simulated < 2; simulated++) {
        odds_ctx_set_simulation(ctx, simulated ? 4000 : 0, 1);
        odds_report *report = fight_game(ctx, rules, ";rounds=3");
        expect_outcome(rules, report, chances, rounds, 5, simulated ? 0.04 : 1e-12);
        size_t rows = table_of(report, "rounds")->row_count;
        for (size_t i = 0; rows > 0 && i < ODDS_COUNT(endings); i++)
            expect_near("the last round listed", number_of(report, "rounds", rows - 1, endings[i]),
                        number_of(report, "duels", 0, endings[i]), 1e-12);
        odds_report_free(report);
    }
    odds_ctx_set_simulation(ctx, 0, 0);
}

static void battles_match_a_plain_play_through(void **state)
{
    static game rules;
    odds_ctx *ctx = *state;
    uint64_t seed = 5;
    int partial_stalemates = 0;
    for (int trial = 0; trial < 60; trial++) {
        rules = (game){.simultaneous = trial & 1, .spill_over = trial & 2};
        for (int side = 0; side < 2; side++) {
            rules.counts[side] = (int)test_random(&seed, 1, MOST_UNITS);
            for (int at = 0; at < MOST_UNITS; at++)
                rules.units[side][at] =
                    (unit){(int)test_random(&seed, 0, 1), (int)test_random(&seed, 1, 4),
                           (int)test_random(&seed, 1, 3)};
        }
        odds_states graph = {0};
        list_fields(ctx, &rules, &graph);
        double stalemate = check_to_the_end(ctx, &rules, &graph);
        partial_stalemates += stalemate > 0 && stalemate < 1;
        check_some_rounds(ctx, &rules, &graph);
        odds_states_free(ctx, &graph);
    }
    assert_true(partial_stalemates > 0);
}

/* ---- Known cases ---- */

static void small_battles_have_their_fractions(void **state)
{
    odds_ctx *ctx = *state;
    odds_report *report =
        fight(ctx, "battle", (fight_case){SKIRMISH, ARMY, "first=Tank;second=Rifles", {0}});
    /* The tank wins a round in 1/2, and loses it in 1/2 * 1/3. */
    expect_chance(ctx, "first", &cell_of(report, "duels", 0, "first")->chance, "3/4");
    expect_near("rounds", number_of(report, "duels", 0, "mean_rounds"), 1.5, 1e-15);
    expect_near("points", number_of(report, "duels", 0, "first_points_lost"), 1.5, 1e-15);
    expect_chance(ctx, "round 2", &cell_of(report, "rounds", 1, "undecided")->chance, "1/9");
    odds_report_free(report);
    report =
        fight(ctx, "battle",
              (fight_case){SKIRMISH,
                           ARMY,
                           "first=7 Militia, 5 Tanks, 2 Bomber;second=14 Rifles;simultaneous=yes",
                           {0}});
    expect_near("a mixed army", number_of(report, "duels", 0, "first"), 0.783920070621, 1e-12);
    odds_report_free(report);
}

static void one_against_one_is_a_duel(void **state)
{
    odds_ctx *ctx = *state;
    odds_report *report = fight(
        ctx, "battle",
        (fight_case){
            "input ATTACKER.SIDES: 1 input DEFENDER.PLATE: 0 optional output d(ATTACKER.SIDES) - 1",
            "name,sides,health\nA,6,9\nB,4,14\n",
            "first=A;second=B;simultaneous=yes",
            {0}});
    odds_report *duel = NULL;
    odds_model *a = source(ctx, "d6-1"), *b = source(ctx, "d4-1");
    EXPECT_OK(ctx, odds_duel(ctx, a, b, "9,14", true, &duel));
    static const char *const keys[] = {
        "first", "second", "both", "mean_rounds", "first_health_left", "second_health_left"};
    for (size_t i = 0; i < ODDS_COUNT(keys); i++)
        expect_near(keys[i], number_of(report, "duels", 0, keys[i]),
                    number_of(duel, "duels", 0, keys[i]), 1e-12);
    odds_model_free(a);
    odds_model_free(b);
    odds_report_free(duel);
    odds_report_free(report);
}

/* Once wounded, the hero attacks and defends as the unit that has a die fewer. */
static void injury_costs_a_saga_hero_a_die(void **state)
{
    static const char roster[] = "name,dice,armour,table,health,injured\nHero,4,2,hero,2,1\n"
                                 "Sound,4,2,hero,1,\nHurt,3,2,hero,1,\nBones,2,2,skeleton,1,\n";
    double losses[3];
    for (int i = 0; i < 3; i++) {
        static const char *const inputs[] = {"first=Hero;second=Bones", "first=Sound;second=Bones",
                                             "first=Hurt;second=Bones"};
        odds_report *report = fight(*state, "battle", (fight_case){"saga", roster, inputs[i], {0}});
        losses[i] = number_of(report, "duels", 0, "second");
        odds_report_free(report);
    }
    expect_near("both wounds", losses[0], losses[1] * losses[2], 1e-15);
}

static void sweeps_fight_as_each_would_alone(void **state)
{
    odds_report *sweep = fight(
        *state, "battle",
        (fight_case){
            SKIRMISH, ARMY, "first=0..2 Militia, Tank, Militia;second=88 Flak, 1..2 Rifles", {0}});
    odds_report *one =
        fight(*state, "battle",
              (fight_case){
                  SKIRMISH, ARMY, "first=Militia, Tank, Militia;second=1 88 Flak, 2 Rifles", {0}});
    assert_int_equal(table_of(sweep, "duels")->row_count, 6);
    assert_string_equal(cell_of(sweep, "duels", 3, "second_name")->text, "1 88 Flak, 2 Rifles");
    expect_near("first", number_of(sweep, "duels", 3, "first"), number_of(one, "duels", 0, "first"),
                0);
    assert_int_equal(table_of(one, "survivors")->row_count, 4);
    assert_int_equal(cell_of(one, "survivors", 0, "count")->whole, 2);
    expect_near("two militia", odds_result_mean(one, 0), number_of(one, "survivors", 0, "mean"),
                1e-15);
    odds_report_free(sweep);
    odds_report_free(one);
}

/* ---- Nova ---- */

/* Its checks come after 4 and 6 damage, and it is destroyed by 8. */
#define CUTTER "Cutter (50)\nArmour: 4 3 2 1\nHull: 4\nWeapons: 0 1 2\nGuns [FF][AA] 5 - 3 - 2 - 1"

/* Every die hits, so that a battle can be followed by hand. The second ship deals 1 a round, so the
 * cutter fires four times unhurt, twice after one check, and twice after two. */
static void ships_lose_dice_at_each_check(void **state)
{
    static const struct {
        const char *second;
        int health_left;
    } rows[] = {
        {"Hull: 99\nGun [FF] 1", 99 - 4 * 5 - 2 * 3 - 2 * 2},
        /* Its ECM is gone once it has taken 10, which is after the fourth volley. */
        {"Hull: 30\nECM: 1 0\nGun [FF] 1", 30 - 4 * 3 - 2 * 3 - 2 * 2},
        {"Hull: 30\nECM: 1 - -\nGun [FF] 1", 30 - 4 * 3 - 2 * 3 - 2 * 2},
        /* Shields of 1+ stop every hit. */
        {"Hull: 3 2 1\nShields: 1+\nGun [FF] 1", 3},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++) {
        odds_report *report = fight(
            *state, "battle",
            (fight_case){
                "nova hit-on=1", NULL, "first=one;second=two;bank=FF", {CUTTER, rows[i].second}});
        expect_near("rounds", number_of(report, "duels", 0, "mean_rounds"), 8, 0);
        expect_near(rows[i].second, number_of(report, "duels", 0, "second_health_left"),
                    rows[i].health_left, 0);
        expect_near("points", number_of(report, "duels", 0, "first_points_lost"), 50, 0);
        odds_report_free(report);
    }
}

/* ---- Refusals and limits ---- */

static void bad_battles_say_the_way_forward(void **state)
{
    static const struct {
        fight_case given;
        const char *words;
    } rows[] = {
        {{SKIRMISH, ARMY, "first=Tank;second=2 Rifle Squad", {0}}, "Rifle Squad"},
        {{SKIRMISH, ARMY, "first=Tank", {0}}, "second side has no units"},
        {{SKIRMISH, ARMY, "first=0..2 Tank;second=Tank", {0}}, "first side has no units"},
        {{SKIRMISH, ARMY, "first=10001 Tank;second=Tank", {0}}, "limit of 10000"},
        {{SKIRMISH, "name,power,health\nWall,1,50001", "first=2 Wall;second=Wall", {0}},
         "limit of 100000"},
        {{SKIRMISH, ARMY, "first=10000 Tank;second=10000 Tank;simultaneous=yes", {0}}, "limit"},
        {{"saga", NULL, "first=dwarf;second=ranger", {0}}, "armour is not known"},
        {{"input WEAPON.POWER: 1 input TARGET.MODELS: 1 input TARGET.WOUNDS: 1 output d2",
          "name,power,models,wounds\nMob,1,10,1",
          "first=Mob;second=Mob",
          {0}},
         "several models"},
        {{"output d6", ARMY, "first=Tank;second=Tank", {0}}, "an attacker and a defender"},
        {{SKIRMISH " output 0", ARMY, "first=Tank;second=Tank;bank=FF", {0}}, "only Nova"},
        {{"input ATTACKER.POWER: 1 input DEFENDER.POWER: 1 output ATTACKER.POWER - DEFENDER.POWER",
          ARMY,
          "first=Tank;second=Rifles",
          {0}},
         "Rifles against Tank can deal -1"},
        {{"nova", NULL, "first=one;second=three;bank=FF", {CUTTER}}, "three"},
        {{"nova", NULL, "first=one;second=one", {CUTTER}}, "point different ways"},
        {{"nova", NULL, "first=one;second=one;bank=PB", {CUTTER}}, "no bank 'PB'"},
        {{"nova", NULL, "first=one;second=one", {"Gun [FF] 2 1"}}, "no hull"},
        {{"nova", NULL, "first=one;second=one", {"Hull: 9 6 3\nGun [FF] 2 1"}}, "track"},
        {{"nova", NULL, "first=one;second=one", {"Hull: 3\nShields: 9\nGun [FF] 2 1"}}, "track"},
        {{"nova strength=3", NULL, "first=one;second=one", {CUTTER}}, "its own batteries"},
    };
    for (size_t i = 0; i < ODDS_COUNT(rows); i++)
        expect_no_fight(*state, "battle", rows[i].given, rows[i].words);
}

static void the_largest_side_fights(void **state)
{
    odds_report *report = fight(
        *state, "battle", (fight_case){SKIRMISH, ARMY, "first=10000 Militia;second=Tank", {0}});
    expect_near("first", number_of(report, "duels", 0, "first"), 1, 1e-12);
    odds_report_free(report);
}

static void any_failure_is_clean(void **state)
{
    static const fight_case jobs[] = {
        {SKIRMISH, ARMY, "first=2 Tanks;second=Militia", {0}},
        {"saga", NULL, "first=wizard;second=1..2 skeleton;rounds=2;simultaneous=yes", {0}},
        {"nova", NULL, "first=one;second=one;bank=FF;rounds=1", {"Hull: 2\nGun [FF] 1"}},
    };
    for (size_t i = 0; i <= ODDS_COUNT(jobs); i++) {
        odds_ctx_set_simulation(*state, i == ODDS_COUNT(jobs) ? 20 : 0, 1);
        const fight_case *job = &jobs[i % ODDS_COUNT(jobs)];
        assert_true(expect_clean_failures(*state, job->inputs, run_fight, job) > 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_BOTH(battles_match_a_plain_play_through),
        TEST_BOTH(small_battles_have_their_fractions),
        TEST_BOTH(one_against_one_is_a_duel),
        TEST_BOTH(injury_costs_a_saga_hero_a_die),
        TEST_BOTH(sweeps_fight_as_each_would_alone),
        TEST_BOTH(ships_lose_dice_at_each_check),
        TEST_BOTH(bad_battles_say_the_way_forward),
        TEST_DOUBLES(the_largest_side_fights),
        TEST_BOTH(any_failure_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
