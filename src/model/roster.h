/* roster.h: units, read from the rows of a sheet.
 *
 * A *stat* is an input that a unit supplies, and its *group* is the input of kind ODDS_KIND_UNIT
 * that names the unit: ATTACKER.DICE is a stat of the group "attacker". */
#ifndef ODDS_ROSTER_H
#define ODDS_ROSTER_H
#include "model/headings.h"
#include "model/model.h"

typedef struct odds_unit {
    const char *name;
    const char *side; /* Equal for allies; NULL for no side. */
    /* One for each of the model's inputs, and not `given` where the roster leaves it out. */
    const odds_value *stats;
    const odds_sheet_row *row;
    const odds_roster *roster;
} odds_unit;

/* The columns that any roster may have beside its stats. */
typedef enum odds_extra {
    ODDS_EXTRA_NAME,
    ODDS_EXTRA_SIDE,
    ODDS_EXTRA_POINTS,
    ODDS_EXTRA_HEALTH, /* These two matter only in a fight. */
    ODDS_EXTRA_INJURED,
    ODDS_EXTRA_COUNT
} odds_extra;

struct odds_roster {
    odds_arena arena;
    const odds_model *model;
    const char *group; /* The one that it serves, or NULL for all. */
    const odds_sheet *sheet;
    const odds_sheet_row *header;
    odds_field extras[ODDS_EXTRA_COUNT];
    odds_field *fields; /* One for each of the model's inputs. */
    bool *holds_stat;   /* One for each column. */
    odds_unit *units;
    size_t count;
    odds_index names; /* Numbers the units by odds_name_key. */
};

/* Reads the stats of one group, or of all if `group` is NULL. The model and the sheet must outlast
 * the roster. A column that is missing is no fault yet, since its stat may be set by hand. */
ODDS_NODISCARD odds_status odds_roster_read(odds_ctx *ctx, const odds_model *model,
                                            const char *group, const odds_sheet *sheet,
                                            odds_roster **out);

/* The same for a game's own units, which may leave out any stat. */
ODDS_NODISCARD odds_status odds_roster_read_built_in(odds_ctx *ctx, const odds_model *model,
                                                     const odds_sheet *sheet, odds_roster **out);
void odds_roster_free(odds_ctx *ctx, odds_roster *roster);

/* Refuses a roster for having no column for a stat. */
ODDS_NODISCARD odds_status odds_roster_refuse_missing(odds_ctx *ctx, const odds_roster *roster,
                                                      size_t input);

/* Refuses a roster that has no column for health, but a spare one of numbers that may be it. */
ODDS_NODISCARD odds_status odds_roster_check_no_health(odds_ctx *ctx, const odds_roster *roster);

/* Whether a stat is named as a column of health would be headed, as DEFENDER.HP is. */
bool odds_input_names_health(const odds_input *stat);

/* Notes in the report which columns played no part. That of health is never among them. */
ODDS_NODISCARD odds_status odds_roster_note_unused(odds_ctx *ctx, const odds_roster *roster,
                                                   bool in_fight, odds_report *report);

/* A form of `name` that ignores letter case, and how its words are spaced or hyphenated. NULL if
 * memory ran out. */
ODDS_NODISCARD const char *odds_name_key(odds_ctx *ctx, odds_arena *arena, const char *name);

/* The wounds that fell a unit; 0 if its row does not say. */
ODDS_NODISCARD odds_status odds_unit_health(odds_ctx *ctx, const odds_unit *unit, int64_t *out);

/* Whether its game or its row says what that is. A column that is also a stat of the rule does not,
 * since it may hold the wounds of each model in a squad. */
bool odds_unit_has_health(const odds_unit *unit);

/* The wounds that leave it injured; 0 if it never is. */
ODDS_NODISCARD odds_status odds_unit_injury(odds_ctx *ctx, const odds_unit *unit, int64_t *out);

/* Its cost. *has is false if the roster has no such column, or the cell is empty. */
ODDS_NODISCARD odds_status odds_unit_points(odds_ctx *ctx, const odds_unit *unit, bool *has,
                                            double *out);

/* Whether the input is a stat of this group or, if `group` is NULL, of any. */
bool odds_model_is_stat(const odds_model *model, size_t input, const char *group);
#endif
