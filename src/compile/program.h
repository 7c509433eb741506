/* program.h: a compiled dice program, which never changes and which threads may share.
 *
 * Instructions name their operands by slot. Every variable has one slot for the whole program: a
 * call saves the slots that its function writes and puts them back afterwards, which gives dynamic
 * scope with no search. The settings, the meaning now given to each function name and the state of
 * loops are variables too, so whatever is true of variables (what a call depends on, when two ways
 * are alike) covers them without more ado. */
#ifndef ODDS_PROGRAM_H
#define ODDS_PROGRAM_H
#include "base/limits.h"
#include "dist/symbols.h"
#include "model/model.h"

#define ODDS_NONE UINT32_MAX

/* The first slots. */
enum {
    ODDS_SLOT_LOWEST_FIRST,
    ODDS_SLOT_EXPLODE_DEPTH,
    ODDS_SLOT_MAX_DEPTH,
    ODDS_SETTING_SLOTS
};

/* In the slot of either depth. */
#define ODDS_UNLIMITED 0

typedef enum odds_slot_kind {
    ODDS_SLOT_VARIABLE,
    ODDS_SLOT_SCRATCH, /* Holds part of an expression. */
    ODDS_SLOT_NUMBER,
    ODDS_SLOT_INPUT, /* `number` says which. */
    ODDS_SLOT_FIXED, /* Holds an expression made of numbers alone, once it has been worked out. */
} odds_slot_kind;

/* In `input DAMAGE plus BONUS: 2d6 + 3`, one typed roll gives two values. */
typedef enum odds_input_share {
    ODDS_SHARE_ALL,
    ODDS_SHARE_DICE,
    ODDS_SHARE_BONUS,
} odds_input_share;

typedef struct odds_slot {
    odds_slot_kind kind;
    uint32_t variable; /* Its place among the variables, or ODDS_NONE. */
    const char *name;  /* NULL unless the user named it. */
    /* While compiling: if it holds a roll that is kept to reroll, that function's number plus 1. */
    uint32_t rolled_in;
    int64_t number;
    const int64_t *choices; /* For an input that is a choice, the value of each; otherwise NULL. */
    odds_input_share share; /* For an input. */
} odds_slot;

static inline bool odds_slot_is_fixed(const odds_slot *slot)
{
    return slot->kind == ODDS_SLOT_NUMBER || slot->kind == ODDS_SLOT_FIXED;
}

typedef struct odds_operand {
    uint32_t slot;
    odds_span span;
} odds_operand;

typedef enum odds_code {
    ODDS_OP_MOVE,     /* to = a */
    ODDS_OP_BINARY,   /* to = a `detail` b, an odds_operator */
    ODDS_OP_NEGATE,   /* to = -a */
    ODDS_OP_NOT,      /* to = !a */
    ODDS_OP_LENGTH,   /* to = #a */
    ODDS_OP_DICE,     /* to = a d b */
    ODDS_OP_AT,       /* to = a @ b */
    ODDS_OP_MODIFY,   /* to = a d b, or with no a the dice b, after the list's modifiers */
    ODDS_OP_SEQUENCE, /* to = the list's parts: each a first, a last and a repeat, or ODDS_NONE */
    ODDS_OP_GROUP,    /* The same before a modifier, where a part that is a die stays a die. */
    ODDS_OP_CALL,     /* to = signature `detail` on the list */
    ODDS_OP_DECK,     /* Fail unless a is a sequence with a card to draw. */
    ODDS_OP_WITHOUT,  /* to = the deck a, less the card b */
    ODDS_OP_MARK,     /* to = the pool a, each face marked with the kind of die that has it */
    ODDS_OP_UNMARK,   /* to = a without those marks */
    ODDS_OP_AGAIN,    /* to = the fallen dice a, rolled again; see compile/fallen.c */
    ODDS_OP_SET,      /* The setting in slot `to` = a, which must be above 0. */
    ODDS_OP_JUMP,     /* Go to `detail`. */
    ODDS_OP_UNLESS,   /* Go to `detail` unless a. */
    ODDS_OP_LOOP,     /* Start a loop: to = the sequence a, and the counter b = 0. */
    ODDS_OP_NEXT,     /* to = item b of a, and count on; or, past its end, go to `detail`. */
    ODDS_OP_ROLL,     /* to = one roll of a; if `detail`, its dice as a sequence. */
    ODDS_OP_CHOOSE,   /* to = the best of a for the symbol b, if any; `detail` as below. */
    ODDS_OP_OUTPUT,   /* Output a by statement `detail`; b counts its turns, if it is in a loop. */
    ODDS_OP_RESULT,   /* End the function with a. */
    ODDS_OP_END,      /* End the function with nothing, or end the program. */
} odds_code;

enum {
    ODDS_CHOOSE_LEAST = 1,
    ODDS_CHOOSE_SOME = 2
};

/* How a function of the library, or an ODDS_OP_AGAIN in its `detail`, rolls dice again. */
enum {
    ODDS_AGAIN_REROLLS = 1,
    ODDS_AGAIN_EXPLODES = 2,
    ODDS_AGAIN_ON = 4,     /* Its last value lists the faces. */
    ODDS_AGAIN_ONLY = 8,   /* A lone symbol there stands for no face that has more. */
    ODDS_AGAIN_UP_TO = 16, /* Its first value is the most dice that it rolls. */
};

/* The place of the dice among the values of such a function. The faces come next. */
static inline size_t odds_again_dice(unsigned how)
{
    return (how & ODDS_AGAIN_UP_TO) != 0;
}

/* What may follow dice in chat notation. */
typedef enum odds_modifier {
    ODDS_KEEP_HIGHEST, /* These four take a number of dice... */
    ODDS_KEEP_LOWEST,
    ODDS_DROP_HIGHEST,
    ODDS_DROP_LOWEST,
    ODDS_AT_LEAST_FACE, /* ...these two a face... */
    ODDS_AT_MOST_FACE,
    ODDS_REROLL_ONCE, /* ...these three a test... */
    ODDS_REROLL_ALWAYS,
    ODDS_COUNT_SUCCESSES,
    ODDS_EXPLODE, /* ...and these three a test, or nothing for the top face. */
    ODDS_COMPOUND,
    ODDS_PENETRATE,
} odds_modifier;

/* Each modifier is three operands in a list: its odds_modifier and its test's odds_operator, both
 * as numbers, and then its value or ODDS_NONE. */
#define ODDS_MODIFIER_OPERANDS 3
/* Each part of a sequence is three too: a first, a last and a repeat. */
#define ODDS_PART_OPERANDS 3

typedef struct odds_instruction {
    uint8_t code;
    bool once; /* `to` is a fixed slot. */
    bool tail; /* A call whose value is its function's result. */
    uint32_t to, a, b, detail;
} odds_instruction;

typedef struct odds_slot_list {
    const uint32_t *slots;
    size_t count;
} odds_slot_list;

/* What is seldom needed of an instruction, kept apart from the hot code. */
typedef struct odds_site {
    odds_span span, a, b;
    size_t statement; /* Where its statement starts in the source. */
    const odds_operand *list;
    size_t list_count;
    uint32_t loop;     /* The ODDS_OP_NEXT of the innermost loop around it, or ODDS_NONE. */
    uint32_t function; /* The number of the one that it is in. */
    uint32_t goal;     /* For a choice: which of the program's goals it serves. */
    /* For a list that is the last use of its variables: what odds_unordered_reader gives. Otherwise
     * ODDS_NONE. */
    uint32_t pooled_for;
    /* For the start of a loop over what may be a roll: nothing else will read that, so its dice may
     * fall turn by turn. */
    bool takes_roll;
    /* Wherever a run may wait: the slots that may yet be read, and that may differ between runs. */
    odds_slot_list live;
} odds_site;

/* What carries out a function of the library. Only whoever supplies the library looks inside. */
typedef struct odds_native odds_native;

/* A function of the user's, or of the library. The program itself is function 0. */
typedef struct odds_function {
    const char *name;          /* With _ for each parameter: "highest _ of _". */
    const char *types;         /* For each parameter n, s, d, or ? for any. */
    const char *usage;         /* As written: "highest NUMBER of DICE". */
    const odds_native *native; /* NULL for a function of the user's. */

    const char *symbolic; /* In the library: y for each parameter that may have symbols. */
    unsigned again;       /* In the library: how it rolls dice again, or 0. */

    const uint32_t *parameters; /* ODDS_NONE for one that repeats an earlier name. */
    odds_operator picks; /* ODDS_HIGHER or ODDS_LOWER, if that is all it does to two numbers. */
    uint32_t start, end, signature;
    odds_slot_list locals;   /* The slots that it writes. */
    odds_slot_list reads;    /* The variables of its callers that it, or what it calls, may read. */
    odds_slot_list inherits; /* Those of `reads` that any function assigns. */
    bool carries;            /* A run may read what the run before it assigned. */
    bool rolls;              /* It has a roll or a choice. */
    bool chooses;
    bool defers;     /* Its rolls may wait until they are read: `live` is known there. */
    bool cycles;     /* It may call itself, and has a tail call. */
    bool bottomless; /* It calls itself whatever happens. */
} odds_function;

/* A function's name, and the variable that holds the number of the function now so named. */
typedef struct odds_signature {
    const char *name;
    uint32_t slot;
    const odds_function *native; /* What it means until the user defines it, or NULL. */
} odds_signature;

/* The bits of a label's `parts`. */
#define ODDS_LISTED_PARTS 64

/* An output statement. Its site lists the variables in its name, and then its bands' thresholds. */
typedef struct odds_label {
    const char *name;   /* As written, or NULL. */
    const char **texts; /* What stands before, between and after the variables. */
    size_t variable_count;
    const char **bands;
    int64_t *wounds;   /* What each band deals in a fight... */
    bool names_wounds; /* ...and whether the program said so for any of them. */
    size_t band_count;
    bool has_columns; /* It shows several values, as in output HITS, CRITS. */
    bool is_test;     /* It shows 1 for yes and 0 for no. */
    /* A bit for each of the first symbols that is a part of it even where it can only be 0, so that
     * all the results of a sweep have the same parts. */
    uint64_t parts;
} odds_label;

typedef struct odds_program {
    odds_source source;
    bool anydice; /* It sets "dialect" to "anydice", and so asks for AnyDice's own answers. */
    const char *title, *summary, *remarks, *examples; /* From its first comments. May be NULL. */
    const char *dealt;            /* What it sets "output in a fight" to, or NULL. */
    const odds_function *library; /* The functions that it may call without defining them. */
    size_t library_count;
    odds_instruction *code;
    odds_site *sites;
    odds_slot *slots;
    odds_function *functions;
    odds_signature *signatures;
    odds_label *labels;
    odds_input *inputs;
    odds_slot_list assigned; /* The slots that any function writes. */
    /* What its choices go by: for each, the slot of a symbol, or ODDS_NONE for the whole result. */
    uint32_t goals[ODDS_MAX_GOALS];
    size_t goal_count;
    /* Symbols are numbered from 1, as in dist/symbols.h. Each value of an output with columns is
     * a symbol too, whose label is that output's; the label of any other is ODDS_NONE. */
    const char **symbol_names;
    uint32_t *symbol_labels;
    size_t symbol_count;
    size_t mark_symbol; /* The hidden one that marks fallen dice (fallen.c), or 0. */
    /* A bit for each of the first symbols that only tells which dice to roll again, and so may be
     * left out of what an explosion gives. */
    uint64_t spent_symbols;
    size_t code_count, slot_count, variable_count, function_count, signature_count, label_count,
        input_count;
} odds_program;

/* Compiles out->source, which ends with a NUL, against out->library. All that the program holds
 * lives in `arena`. */
ODDS_NODISCARD odds_status odds_program_compile(odds_ctx *ctx, odds_arena *arena,
                                                odds_program *out);

/* Works out each function's locals, reads and flags, and what is live at each roll. */
ODDS_NODISCARD odds_status odds_program_analyse(odds_ctx *ctx, odds_arena *arena,
                                                odds_program *program);

/* Refuses a symbol that is looked for but never made, and compiles as 0 those that nothing reads.
 */
ODDS_NODISCARD odds_status odds_program_follow_symbols(odds_ctx *ctx, odds_program *program);

/* The program's symbol that the number is the code of exactly one of, or 0. */
static inline size_t odds_program_symbol(const odds_program *program, int64_t code)
{
    size_t symbol = odds_lone_symbol(code);
    return symbol <= program->symbol_count ? symbol : 0;
}

/* The name of the program's symbol that a word spells, in the singular or the plural; or NULL. */
const char *odds_program_symbol_spelt(const odds_program *program, const char *word, size_t length);

/* How to test an input that is yes or no, for one who compared it with "yes" or YES. */
#define ODDS_YES_OR_NO_HINT                                                                        \
    "yes is 1 and no is 0, so test an input by its name: if FIERY, or if !FIERY"

/* Whether a symbol's name can follow a dot without its quotes. */
bool odds_symbol_is_word(const char *name);

/* An instruction's operands are counted as a, b and then those of its list. */
static inline odds_operand odds_operand_of(const odds_program *program, uint32_t at, size_t index)
{
    const odds_site *site = &program->sites[at];
    if (index >= 2)
        return site->list[index - 2];
    return index == 0 ? (odds_operand){program->code[at].a, site->a}
                      : (odds_operand){program->code[at].b, site->b};
}

/* How instruction `at` rolls dice again, or 0. A call is taken to be the library's. */
static inline unsigned odds_program_again(const odds_program *program, uint32_t at)
{
    const odds_instruction *instruction = &program->code[at];
    const odds_function *native =
        instruction->code == ODDS_OP_CALL ? program->signatures[instruction->detail].native : NULL;
    return instruction->code == ODDS_OP_AGAIN ? instruction->detail : native ? native->again : 0;
}

/* Refuses text that has two plausible meanings, with a fix for each (readings.h). */
ODDS_NODISCARD odds_status odds_program_check_readings(odds_ctx *ctx, const odds_program *program);
/* The same once an input holds the dice that the program `roll` outputs. */
ODDS_NODISCARD odds_status odds_program_check_readings_with(odds_ctx *ctx,
                                                            const odds_program *program,
                                                            size_t input, const odds_program *roll);

/* A function of the user's or else of the library, or NULL past the last. */
static inline const odds_function *odds_program_function(const odds_program *program, size_t index)
{
    if (index + 1 < program->function_count)
        return &program->functions[index + 1];
    index -= program->function_count - 1;
    return index < program->library_count ? &program->library[index] : NULL;
}

/* Records that the call at `at` names no function, with what was likely meant. */
void odds_program_explain_call(odds_ctx *ctx, const odds_program *program, uint32_t at);
#endif
