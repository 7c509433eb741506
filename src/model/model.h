/* model.h: named inputs in, named distributions out.
 *
 * Games, programs and tables are all models. This room parses and checks the values of inputs and
 * runs the sweeps, so that a kind of model only answers for one value of each input. */
#ifndef ODDS_MODEL_H
#define ODDS_MODEL_H
#include "model/report.h"
#include "model/sheet.h"

typedef enum odds_input_kind {
    ODDS_KIND_WHOLE,   /* Sweeps. */
    ODDS_KIND_TARGET,  /* A whole number that may be written 4+. */
    ODDS_KIND_DECIMAL, /* Held in `number` as millionths. */
    ODDS_KIND_FLAG,
    ODDS_KIND_CHOICE, /* `number` is its place among `choices`. */
    ODDS_KIND_TEXT,
    ODDS_KIND_PASTE, /* Text of several lines, which a command may read from standard input. */
    ODDS_KIND_SHEET,
} odds_input_kind;

/* A row of the table of inputs; odds_input_part explains the fields. Text may be NULL. */
typedef struct odds_input {
    const char *name, *alias, *label, *help, *position;
    odds_input_kind kind;
    const char *preset; /* The default, as typed. */
    bool bounded;
    int64_t least, most;
    const char *choices;
} odds_input;

/* The value of one input for one run. */
typedef struct odds_value {
    bool given; /* By the user; otherwise this is the default, or zero if there is none. */
    int64_t number;
    const char *text;
} odds_value;

/* One combination of the sweeps. */
typedef struct odds_case {
    const odds_value *values; /* One for each input. */
    size_t index, count;      /* Which combination it is, and of how many. */
} odds_case;

typedef struct odds_model_kind {
    /* Adds the results of one case. Cases may run on several threads at once, each with its own
     * report. Afterwards each swept input is recorded in each result, with its axis. */
    odds_status (*run)(odds_ctx *ctx, const odds_model *model, const odds_case *given,
                       odds_report *report);
    /* Optional: reads a sheet into the model's state. */
    odds_status (*take_sheet)(odds_ctx *ctx, odds_model *model, size_t input,
                              const odds_sheet *sheet);
    /* Optional: frees what the state holds outside the model's arena. */
    void (*release)(odds_ctx *ctx, void *state);
} odds_model_kind;

struct odds_model {
    odds_ctx *ctx;
    odds_arena arena;
    const odds_model_kind *kind;
    void *state;
    const char *title, *summary, *examples; /* May be NULL. */
    const odds_input *inputs;
    size_t input_count;
    struct odds_choice *chosen; /* What each input is set to. */
};

/* A model with no state and no inputs. */
ODDS_NODISCARD odds_status odds_model_new(odds_ctx *ctx, const odds_model_kind *kind,
                                          odds_model **out);

/* Gives the model its table of inputs, which is static or in its arena. Call it at most once. */
ODDS_NODISCARD odds_status odds_model_declare(odds_ctx *ctx, odds_model *model,
                                              const odds_input *inputs, size_t count);

/* odds_run as a part of a larger call, whose clock runs on. */
ODDS_NODISCARD odds_status odds_model_run(odds_ctx *ctx, const odds_model *model,
                                          odds_report **out);

/* Reads "3", "2..5" or "2,4,6" as values of `input`, checking its range and ODDS_MAX_SWEEP. */
ODDS_NODISCARD odds_status odds_sweep_parse(odds_ctx *ctx, odds_arena *arena,
                                            const odds_input *input, const char *text,
                                            int64_t **values, size_t *count);
#endif
