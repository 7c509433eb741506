/* Compiling a set statement. */
#include "compile/compiler.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* The settings that hold for the whole program come after those that have slots. */
enum {
    DIALECT = ODDS_SETTING_SLOTS,
    DEALT,
    HEALTH,
    SETTINGS
};

static const char *const names[SETTINGS] = {[ODDS_SLOT_LOWEST_FIRST] = "position order",
                                            [ODDS_SLOT_EXPLODE_DEPTH] = "explode depth",
                                            [ODDS_SLOT_MAX_DEPTH] = "maximum function depth",
                                            [DIALECT] = "dialect",
                                            [DEALT] = "output in a fight",
                                            [HEALTH] = "health in a fight"};

static void emit_setting(odds_compiler *c, odds_code code, uint32_t setting, odds_operand value)
{
    odds_emit(c, (odds_instruction){.code = code, .to = setting}, value, odds_no_operand,
              (odds_site){.span = value.span});
}

static void set_word(odds_compiler *c, uint32_t setting)
{
    static const struct {
        uint32_t setting;
        const char *word;
        int64_t value;
    } words[] = {{ODDS_SLOT_LOWEST_FIRST, "highest first", 0},
                 {ODDS_SLOT_LOWEST_FIRST, "lowest first", 1},
                 {ODDS_SLOT_EXPLODE_DEPTH, "unlimited", ODDS_UNLIMITED},
                 {ODDS_SLOT_MAX_DEPTH, "unlimited", ODDS_UNLIMITED}};
    static const char *const hints[] = {
        [ODDS_SLOT_LOWEST_FIRST] = "it is \"highest first\" or \"lowest first\"",
        [ODDS_SLOT_EXPLODE_DEPTH] = "it is a number, without quotes, or \"unlimited\"",
        [ODDS_SLOT_MAX_DEPTH] = "it is a number, without quotes, or \"unlimited\""};
    const odds_token *word = odds_compiler_next(c);
    for (size_t i = 0; i < ODDS_COUNT(words); i++) {
        if (words[i].setting != setting || strcasecmp(words[i].word, word->text) != 0)
            continue;
        odds_operand value = {odds_slot_plain(c, ODDS_SLOT_NUMBER, words[i].value), word->span};
        emit_setting(c, ODDS_OP_MOVE, setting, value);
        return;
    }
    odds_compiler_fail(c, word->span, hints[setting], "this setting cannot be '%s'", word->text);
}

static void unknown_setting(odds_compiler *c)
{
    const odds_token *first = c->token, *last = first;
    while (first->kind == ODDS_TOKEN_WORD && last[1].kind == ODDS_TOKEN_WORD &&
           !last[1].starts_line && !odds_token_is_word(last + 1, "to"))
        last++;
    odds_span span = odds_tokens_span(first, last);
    char typed[64];
    snprintf(typed, sizeof typed, "%.*s", ODDS_TEXT(c, span));
    odds_nearest nearest = {.typed = first == last ? first->text : typed};
    for (size_t i = 0; i < SETTINGS; i++)
        odds_nearest_offer(&nearest, names[i]);
    bool variable = first->kind == ODDS_TOKEN_NAME && odds_token_among(first + 1, "to = :");
    if (!odds_compiler_fail(c, span,
                            "the settings are \"dialect\", \"explode depth\", \"health in a "
                            "fight\", \"maximum function "
                            "depth\", \"output in a fight\" and \"position order\"",
                            "there is no setting %.*s", ODDS_TEXT(c, span)))
        return;
    if (variable)
        ODDS_FIX(c, odds_tokens_span(first - 1, first + 1), "give the variable a value",
                 "%s:", first->text);
    else if (nearest.best != NULL)
        ODDS_FIX(c, span, "name the setting, between double quotes", "\"%s\"", nearest.best);
}

static void expect_to(odds_compiler *c)
{
    const odds_token *token = c->token;
    if (odds_compiler_accept(c, "to") ||
        !odds_compiler_fail(c, token->span, NULL, "'to' and the setting's value are due here"))
        return;
    if (odds_token_among(token, "= :"))
        ODDS_FIX(c, token->span, "write 'to'", " to ");
    else if (!token->starts_line)
        ODDS_FIX(c, ((odds_span){odds_token_end(token - 1), 0}), "write 'to'", " to");
}

/* Reads ATTACKER.ONES + ATTACKER.TWOS, and marks those inputs. */
static void set_health(odds_compiler *c)
{
    const odds_program *program = c->program;
    c->usage = "name stats that are declared above, with + between: UNIT.MEN + UNIT.HORSES";
    do {
        const odds_token *name = c->token;
        odds_input *stat = NULL;
        for (size_t i = 0; name->kind == ODDS_TOKEN_NAME && i < program->input_count; i++)
            stat = strcmp(program->inputs[i].name, name->text) == 0 ? &program->inputs[i] : stat;
        if (stat == NULL || stat->group == NULL || stat->kind != ODDS_KIND_WHOLE ||
            stat->adds_to_health) {
            odds_compiler_unexpected(c, "a stat that is a whole number");
            return;
        }
        stat->adds_to_health = true;
        odds_compiler_next(c);
    } while (odds_compiler_accept(c, "+"));
}

void odds_compile_setting(odds_compiler *c)
{
    uint32_t setting = 0;
    while (setting < SETTINGS &&
           (c->token->kind != ODDS_TOKEN_STRING || strcasecmp(c->token->text, names[setting]) != 0))
        setting++;
    if (setting == SETTINGS) {
        unknown_setting(c);
        return;
    }
    odds_compiler_next(c);
    expect_to(c);
    const odds_token *value = c->token;
    if (setting == DIALECT) {
        /* odds_respell has noted it already, since it changes how the text is read. */
        if (odds_compiler_next(c)->kind != ODDS_TOKEN_STRING ||
            strcasecmp(value->text, "anydice") != 0)
            odds_compiler_fail(c, value->span,
                               "write set \"dialect\" to \"anydice\", or leave it out",
                               "the only dialect is \"anydice\"");
    } else if (setting == DEALT) {
        if (value->kind != ODDS_TOKEN_STRING)
            odds_compiler_unexpected(c, "an output's name in double quotes");
        c->program->dealt = odds_compiler_next(c)->text;
    } else if (setting == HEALTH) {
        set_health(c);
    } else if (value->kind == ODDS_TOKEN_STRING || setting == ODDS_SLOT_LOWEST_FIRST) {
        set_word(c, setting);
    } else {
        emit_setting(c, ODDS_OP_SET, setting, odds_compile_expression(c));
    }
}
