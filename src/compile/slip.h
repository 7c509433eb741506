/* slip.h: working out why a token is not what was due.
 *
 * syntax_errors.c tries a list of guesses, the likeliest first. A guess that fits fails the program
 * with its cause and its fixes, and returns true. */
#ifndef ODDS_SLIP_H
#define ODDS_SLIP_H
#include "compile/compiler.h"

typedef struct odds_slip {
    odds_compiler *c;
    const odds_token *token;
    const odds_token *before; /* The end of the program, if the token is its first. */
    const odds_token *open;   /* The innermost bracket of the expression, or NULL. */
    const char *wanted;       /* NULL where a statement was due. */
    bool value_due;
    bool after_value; /* A value ends just before it, on the same line. */
} odds_slip;

/* Fails at `span` with the plain account: what was due, and what stands there. */
void odds_slip_fail(const odds_slip *slip, odds_span span, const char *hint);

/* The last token of the line, or of the bracket, that `token` stands in. */
const odds_token *odds_slip_line_end(const odds_token *token);

/* The last token of the operand that starts at `token`, with its d's and modifiers. */
const odds_token *odds_slip_term_end(const odds_token *token);

/* The last token of the expression that `token` stands in, on its line. */
const odds_token *odds_slip_expression_end(const odds_token *token);

/* The first token of the expression that ends just before `token`. */
const odds_token *odds_slip_expression_start(const odds_compiler *c, const odds_token *token);

/* Offers to leave out the tokens, with the space before them. */
void odds_slip_remove(odds_compiler *c, const odds_token *first, const odds_token *last,
                      const char *label);

/* Offers to put the tokens between two texts. */
void odds_slip_wrap(odds_compiler *c, const odds_token *first, const odds_token *last,
                    const char *label, const char *before, const char *after);

/* ---- bracket_errors.c ---- */

bool odds_guess_open_bracket(const odds_slip *slip);
bool odds_guess_spare_bracket(const odds_slip *slip);
bool odds_guess_list_without_braces(const odds_slip *slip);
/* For a token that could not stand in the block, had its brace been closed. */
bool odds_guess_open_block(odds_compiler *c, const odds_token *token);

/* ---- sign_errors.c ---- */

bool odds_guess_comment(const odds_slip *slip);
bool odds_guess_prose(const odds_slip *slip);
bool odds_guess_stray_sign(const odds_slip *slip);
bool odds_guess_wrong_sign(const odds_slip *slip);
bool odds_guess_dangling(const odds_slip *slip);
bool odds_guess_missing_sign(const odds_slip *slip);

/* ---- symbol_errors.c and reroll_errors.c ---- */

/* The name of the symbol that a word spells, among those that the program has so far; or NULL. */
const char *odds_slip_symbol(const odds_compiler *c, const odds_token *word);

bool odds_guess_symbol(const odds_slip *slip);
bool odds_guess_yes_or_no(const odds_slip *slip);
bool odds_guess_reroll(const odds_slip *slip);

/* ---- word_errors.c ---- */

bool odds_guess_variable(const odds_slip *slip);
bool odds_guess_foreign_word(const odds_slip *slip);
bool odds_guess_spelt_out_modifier(const odds_slip *slip);
bool odds_guess_call(const odds_slip *slip);
bool odds_guess_keyword(const odds_slip *slip);
bool odds_guess_name(const odds_slip *slip);
#endif
