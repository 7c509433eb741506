/* input.h: a model's inputs, and their values as users type them. */
#ifndef ODDS_INPUT_H
#define ODDS_INPUT_H
#include "report/report.h"
#include "text/sheet.h"
#include "text/words.h"

typedef enum odds_input_kind {
    ODDS_KIND_WHOLE,   /* The kinds from here to ODDS_KIND_DICE sweep. */
    ODDS_KIND_TARGET,  /* A whole number that is usually written 4+. */
    ODDS_KIND_DECIMAL, /* Held in `number` as millionths; `least` and `most` are whole. */
    ODDS_KIND_FLAG,
    ODDS_KIND_CHOICE, /* `number` is its place among `choices`. */
    ODDS_KIND_DICE,   /* `text` is one roll, such as "2d6+1" or "3". */
    ODDS_KIND_TEXT,
    ODDS_KIND_PASTE, /* Text of several lines, which a command may read from a file. */
    ODDS_KIND_UNIT,  /* The name of the unit whose stats fill a group of inputs. */
    ODDS_KIND_SIDE,  /* Units with their counts, each of which may sweep: "1..3 Militia, Tank". */
    ODDS_KIND_SHEET,
    ODDS_KIND_SOURCE,    /* Another model, whose sweeps become this model's slowest. */
    ODDS_KIND_SOURCES,   /* Any number of other models, which keep their sweeps to themselves. */
    ODDS_KIND_SHORTHAND, /* Its values, between commas, go to the inputs named in `choices`. */
} odds_input_kind;

/* A row of the table of inputs; odds_input_part explains the fields. Text may be NULL. */
typedef struct odds_input {
    const char *name, *alias, *label, *help, *position;
    const char *preset; /* The default, as typed. */
    const char *choices;
    const char *group; /* The name, in any letter case, of the input that supplies this stat. */
    /* For a stat whose column is not simply named after it: what messages call the column, and all
     * that it may be headed, as headings.h explains. */
    const char *heading, *headings;
    odds_input_kind kind;
    bool bounded, optional, rare;
    bool list;           /* A text of several items, between commas. */
    bool adds_to_health; /* A stat that its program names in "health in a fight". */
    int64_t least, most;
} odds_input;

/* The fields of an input that give its range. */
#define ODDS_BETWEEN(low, high) .bounded = true, .least = (low), .most = (high)

/* Like units on one side of a battle. */
typedef struct odds_troop {
    int64_t count;
    const char *name;
    const char *typed; /* With the count, which may turn out to be part of a name: "88 Flak". */
} odds_troop;

/* The value of one input for one run. */
typedef struct odds_value {
    bool given; /* By the user; otherwise this is the default, or zero if there is none. */
    int64_t number;
    const char *text;
    const odds_model *source; /* With which of its cases in `number`. */
    const odds_sheet *sheet;
    const odds_troop *troops;
    size_t troop_count;
} odds_value;

/* A troop, and the counts that it sweeps. */
typedef struct odds_troop_entry {
    odds_troop troop;
    int64_t *counts;
    size_t count;
} odds_troop_entry;

typedef struct odds_roster odds_roster;

/* What has been entered for one input: the values of a sweep, or one value, or nothing. */
typedef struct odds_entry {
    size_t order; /* 0 for the default; otherwise its place among the times an input was set. */
    size_t count; /* Of `numbers`, or of `rolls` for dice. */
    int64_t *numbers;
    const char **rolls;
    const char *text;
    odds_troop_entry *troops;
    odds_model **sources;
    size_t troop_count, source_count, source_capacity;
    odds_sheet *sheet;
    odds_roster *roster; /* The sheet's units, if the model has groups. */
    odds_arena arena;
} odds_entry;

/* Reads typed text into a zeroed entry, whose arena is to be freed even after a failure. */
ODDS_NODISCARD odds_status odds_entry_read(odds_ctx *ctx, const odds_input *input, const char *text,
                                           odds_entry *entry);

/* Reads "3", "2..5" or "2,4,6" as values of `input`, checking its range and ODDS_MAX_SWEEP. */
ODDS_NODISCARD odds_status odds_sweep_parse(odds_ctx *ctx, odds_arena *arena,
                                            const odds_input *input, const char *text,
                                            int64_t **values, size_t *count);

/* The 4 of "4+". More pluses, as in 4++, mark a special save. So they may follow only a stat
 * that is optional, lest such a save be taken for the ordinary one. */
odds_words odds_input_without_plus(const odds_input *input, odds_words typed);

/* Adds to the failure just recorded how a number to roll is written, and the input's own help. */
void odds_input_hint_target(odds_ctx *ctx, const odds_input *input);

/* A value of a number, flag or choice as a report shows it. Its text is in `arena`. */
ODDS_NODISCARD odds_status odds_input_cell(odds_ctx *ctx, odds_arena *arena,
                                           const odds_input *input, int64_t number, odds_cell *out);

/* The same for any value; blank for a sheet, a source or a text that is not set. */
ODDS_NODISCARD odds_status odds_value_cell(odds_ctx *ctx, odds_arena *arena,
                                           const odds_input *input, const odds_value *value,
                                           odds_cell *out);

/* Whether it is the stat that a fight sets to the wounds that a unit has taken. */
bool odds_input_is_taken(const odds_input *input);

/* Whether two names of inputs are one. Letter case does not count, nor whether the words are joined
 * by a space, a hyphen, an underscore or a full stop. */
bool odds_input_names_match(const char *one, const char *other);
#endif
