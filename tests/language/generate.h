/* generate.h: random programs, written by a grammar.
 *
 * A, B and C hold numbers, S and T sequences, and P and Q dice. Parameters have the same names, so
 * that functions read and hide their callers' variables. K counts recursion down. */
#ifndef TEST_LANG_GENERATE_H
#define TEST_LANG_GENERATE_H
#include "language/run.h"

/* In a choice, $x stands for any choice of rule x. When too deep, only the first `leaves` do. */
typedef struct rule {
    char name;
    int leaves;
    const char *choices[32];
} rule;

static const rule grammar[] = {
    {'k', 6, {"0", "1", "2", "3", "4", "5"}},
    {'v', 3, {"A", "B", "C"}},
    {'w', 3, {"S", "S", "T"}},
    {'c', 6, {"<", "<=", "=", "!=", ">=", ">"}},
    {'o', 8, {"+", "+", "-", "*", "/", "&", "|", "$c"}},
    /* Numbers */
    {'n',
     6,
     {"$k",
      "$v",
      "$v",
      "($w $c $k)",
      "($k@$w)",
      "($k $c $w)",
      "($n $o $n)",
      "($n $o $n)",
      "($w $c $n)",
      "($n@$w)",
      "($w + 0)",
      "#$s",
      "($s $c $k)",
      "[count $s in $w]",
      "[$w contains $n]",
      "[highest of $n and $n]",
      "[peek $n]",
      "[sum $s]",
      "($w kh $k)",
      "({1, 2}@$s)",
      "($s $c $s)",
      "!$w",
      "[wins of $w against $w]"}},
    /* Sequences */
    {'s',
     4,
     {"$w", "$w", "$w", "{$k, $k}", "{$n, $s}", "[sort $s]", "[reverse $s]", "{1..$k}",
      "[same $s]"}},
    /* Small dice */
    {'e',
     5,
     {"d2", "d3", "d{0, 0, 1}", "2d2", "d{-1, 2}", "d{$n, $k}", "(d2 + $n)", "(d3 > 1)",
      "d{1..$k}"}},
    /* Pools, most with enough rolls to be worth blurring */
    {'p',
     9,
     {"3d6", "4d4", "5d{1, 2, 2, 5}", "2d3", "2d8", "[pool 2d3 and 2d5]", "0d6",
      "[draw 3 from {1..6, 2, 2, 5}]", "-(4d{-4..-1})", "($k)d4", "[pool 3d4 and $e]", "3d($e)",
      "[pool [draw 2 from {1..5}] and 2d3]"}},
    /* Dice, or numbers */
    {'d',
     4,
     {"$e", "$e", "P", "Q", "$n", "($d $o $d)", "($d + $n)", "[highest $k of $p]", "($k@$p)",
      "[count $s in $p]", "(d2)d($e)", "[lowest $e of 3d3]", "[reroll $e on $k]", "$f", "$f"}},
    /* Statements anywhere */
    {'x',
     3,
     {"$v: $n", "$v: $v + $k", "$w: $s", "P: $d", "Q: $e", "if $n { $x }",
      "if $n { $x } else { $x $x }", "loop $v over {1, 2} { $x }", "loop $v over $w { $v: $n }",
      "roll $v: $e"}},
    /* Statements of a function; $r is a call that may recur. */
    {'y',
     1,
     {"$x", "$x", "if $n { result: $d }", "if $n { result: $n }", "if K > 0 & $n { result: $r }",
      "if K > 0 { result: $r + $n }", "if $n = 1 { result: d{} }", "roll each T: $p"}},
    {'z', 3, {"result: $n", "result: $n + $n", "result: $d", "result: $s", "if $n { result: $d }"}},
    {'b', 1, {"$z", "$z", "$y $z", "$y $z", "$y $y $z", "A: $n $y $z", "$y $y $y $z"}},
    /* Statements of a function that chooses, with a number too large for a snapshot's word */
    {'g',
     5,
     {"choose $v from {0, 1} for most", "choose $v from {1, $n, 3} for least", "roll $v: $e",
      "roll $v: d3", "$v: $n", "$x", "if $n { $g }", "loop I over {1, 2} { $g }",
      "if $n { result: $n }", "if $n { result: $e + $n }", "if $n { result: $f }",
      "if K > 0 & $n { result: [game K - 1, $n, $s] }", "$v: $v * 600000000 / 599999999",
      "if K > 0 & $n { result: $n + [game K - 1, $k, S] }", "$v: [maximum of $f]",
      "roll each T: 2d2 choose some T from T for most", "$v: !$n", "$v: -$n ^ 2"}},
    /* Statements of the program */
    {'t',
     2,
     {"output $f", "output $f", "output $d", "$v: $n output $f",
      "loop $v over {1, 2} { output $f }", "set \"position order\" to \"lowest first\" output $f",
      "P: $f output P + $f"}},
    /* Statements of a program of rolls */
    {'u',
     3,
     {"roll $v: $e", "roll $v: $e $v: ($v + $v) / 2", "output $n", "roll each $w: $p", "$x",
      "output $d named \"[A]\"", "if $n { $u $u }", "if $v > 1 { $u } else { $u }",
      "loop C over {1..3} { $u $u }", "loop C over {1..2} { roll B: $e A: A + B $u }",
      "loop $v over {1..[lowest of $v and 3]} { $u }"}},
};

enum {
    FUNCTIONS = 3,
    DEEPEST = 7
};

typedef struct generator {
    uint64_t seed;
    char text[1 << 15];
    size_t length;
    int defined; /* How many functions may be called without counting down. */
    int shapes[FUNCTIONS];
} generator;

static const struct {
    const char *parameters, *arguments;
} shapes[] = {
    {"S:s", "$p"},       {"S:s", "$p"},          {"S:s A:n", "$p, $e"},
    {"A:n", "$e"},       {"A:n B:n", "$e, $d"},  {"S:s", "$s"},
    {"P:d B", "$e, $n"}, {"S:s T:s", "$p, 2d3"}, {"T:s C:n", "$p, $n"},
};

static inline void add_text(generator *g, const char *text, size_t length)
{
    assert_true(g->length + length < sizeof g->text);
    memcpy(g->text + g->length, text, length);
    g->text[g->length += length] = '\0';
}

static inline int pick(generator *g, int count)
{
    return (int)test_random(&g->seed, 0, count - 1);
}

static inline void expand(generator *g, const char *text, int depth);

static inline void add_call(generator *g, bool recurs, int depth)
{
    char call[64] = "$e";
    if (recurs || (g->defined > 0 && depth < DEEPEST)) {
        int which = pick(g, recurs ? FUNCTIONS : g->defined);
        snprintf(call, sizeof call, "[f%c %s, %s]", 'a' + which, recurs ? "K - 1" : "K",
                 shapes[g->shapes[which]].arguments);
    }
    expand(g, call, depth + 1);
}

static inline void add_choice(generator *g, char name, int depth)
{
    const rule *chosen = grammar;
    while (chosen->name != name)
        chosen++;
    int count = chosen->leaves;
    while (depth < DEEPEST - 2 && chosen->choices[count])
        count++;
    expand(g, chosen->choices[pick(g, count)], depth + 1);
}

static inline void expand(generator *g, const char *text, int depth)
{
    for (; *text; text++) {
        if (*text != '$')
            add_text(g, text, 1);
        else if (*++text == 'f' || *text == 'r')
            add_call(g, *text == 'r', depth);
        else
            add_choice(g, *text, depth);
    }
}

/* Writes a program that starts with `settings` and ends with `ending`, which may use the rules. */
static inline const char *generate(generator *g, uint64_t seed, const char *settings,
                                   const char *ending)
{
    g->seed = seed * UINT64_C(0x9E3779B97F4A7C15);
    g->length = 0;
    g->defined = 0;
    /* Random text often has two readings, which only this dialect runs. */
    expand(g, "set \"dialect\" to \"anydice\" ", 0);
    expand(g, settings, 0);
    expand(g,
           "\nA: $k B: $k C: $k S: {4, 1} T: {$k} P: d2 Q: d{0, 3} K: 1\n"
           "function: peek N { result: (S >= N) + B }\n"
           "function: sum T:s { N: 0 loop I over {1, 3} { N: N + I@T } result: N }\n"
           "function: same T { result: T }\n",
           0);
    for (int i = 0; i < FUNCTIONS; i++)
        g->shapes[i] = pick(g, ODDS_COUNT(shapes));
    for (; g->defined < FUNCTIONS; g->defined++) {
        char heading[64];
        snprintf(heading, sizeof heading, "function: f%c K %s { $b }\n", 'a' + g->defined,
                 shapes[g->shapes[g->defined]].parameters);
        expand(g, heading, 0);
    }
    expand(g, ending, 0);
    return g->text;
}
#endif
