/* compiler.h: what the parts of the one-pass compiler share.
 *
 * The first failure is kept in `status`. From then on nothing is emitted and the next token is
 * the end, so every rule soon returns, and only loops and the top need look at the status. */
#ifndef ODDS_COMPILER_H
#define ODDS_COMPILER_H
#include "base/index.h"
#include "compile/lexer.h"
#include "compile/mistake.h"

/* For a function with large locals that a recursive rule calls, so that nested brackets take little
 * of the C stack. */
#define ODDS_OUT_OF_LINE __attribute__((noinline))

/* What a line that starts with d20 means, where the statement before it could go on. */
typedef enum odds_new_line {
    ODDS_LINE_CONTINUES, /* As in AnyDice, where line breaks mean nothing. */
    ODDS_LINE_IS_ROLL,
    ODDS_LINE_IS_UNCLEAR,
} odds_new_line;

typedef struct odds_waiting odds_waiting;

typedef struct odds_compiler {
    odds_ctx *ctx;
    odds_arena *arena;
    odds_program *program;
    odds_status status;
    const odds_token *first, *token, *end;

    odds_index slot_keys, signature_keys;
    odds_index
        rerolled; /* The names of the variables that are rolled again, once they are found. */
    bool found_rerolled;
    size_t code_capacity, site_capacity, slot_capacity, function_capacity, signature_capacity,
        label_capacity, input_capacity, symbol_capacity, column_capacity;
    size_t scratch;         /* How many scratch slots are in use. */
    size_t signs, brackets; /* Around the next token. Blocks and modifiers count as brackets. */
    odds_waiting *waiting;  /* A stack of the operators whose right operands are being read. */
    size_t waiting_count, waiting_capacity;
    size_t loop_depth; /* Around the current statement, within its function. */
    uint32_t function, loop;
    const char *usage; /* If not NULL, how to write what is being read: the hint for any mistake. */
    const odds_token *statement; /* The first token of the current one. */
    const odds_token *open;      /* The innermost bracket of the current expression, or NULL. */
    const odds_token *block;     /* The brace that opens the innermost block, or NULL. */
    odds_new_line new_line;
    bool sets_explode_depth; /* Somewhere in the program. */
} odds_compiler;

typedef struct odds_operand_list {
    odds_operand *items;
    size_t count, capacity;
} odds_operand_list;

static const odds_operand odds_no_operand = {.slot = ODDS_NONE};

/* ---- emit.c: slots and instructions ---- */

/* Keeps a failure, unless there is one already. Returns whether all is still well. */
bool odds_compiler_check(odds_compiler *c, odds_status status);

/* Fails with a mistake in the program, and returns true, unless it has failed already. `hint` may
 * be NULL. */
bool odds_compiler_fail(odds_compiler *c, odds_span span, const char *hint, const char *format, ...)
    ODDS_PRINTF(4);

/* Adds to that failure a fix: a span, a label and a format, as for odds_mistake_fix. */
#define ODDS_FIX(c, ...) odds_mistake_fix((c)->ctx, &(c)->program->source, __VA_ARGS__)
/* The arguments that print a span of the program with %.*s. */
#define ODDS_TEXT(c, span) ODDS_SPAN_TEXT(&(c)->program->source, span)

/* Fails because there are more than `limit` of `what`. */
void odds_compiler_limit(odds_compiler *c, const char *what, int limit, const char *hint);

/* Room for one more item after `count` in an array of the arena, or NULL after a failure. */
void *odds_compiler_grow(odds_compiler *c, void *items, size_t *capacity, size_t count,
                         size_t size);

uint32_t odds_slot_named(odds_compiler *c, const char *name, size_t length);
/* A variable that users cannot name: one for each pair of `purpose` and `number`. */
uint32_t odds_slot_hidden(odds_compiler *c, char purpose, int64_t number);
/* A slot that is no variable: one for each pair of `kind` and `number`. */
uint32_t odds_slot_plain(odds_compiler *c, odds_slot_kind kind, int64_t number);

/* The number of the signature with that name. */
uint32_t odds_compiler_signature(odds_compiler *c, const odds_text *name);

/* Adds an instruction whose operands are a, b and the site's list. Returns its place. */
uint32_t odds_emit(odds_compiler *c, odds_instruction instruction, odds_operand a, odds_operand b,
                   odds_site site);

/* The same for one that gives a value, after which only `scratch` slots and its own are in use. */
odds_operand odds_emit_value(odds_compiler *c, odds_instruction instruction, odds_operand a,
                             odds_operand b, odds_site site, size_t scratch);

/* The last instruction, if it has just worked out `value` as a part of an expression; or NULL. */
const odds_instruction *odds_emit_maker(const odds_compiler *c, odds_operand value);

/* Makes a jump go to the next instruction to be added. */
void odds_emit_landing(odds_compiler *c, uint32_t jump);

/* ---- expression.c ---- */

const odds_token *odds_compiler_next(odds_compiler *c);
/* Takes the next token if it is this sign, or this keyword in either case. */
bool odds_compiler_accept(odds_compiler *c, const char *text);
/* The same, or else fails, saying that `wanted` was due. */
void odds_compiler_expect(odds_compiler *c, const char *text, const char *wanted);
/* From a token to the last one taken. */
odds_span odds_compiler_since(const odds_compiler *c, const odds_token *start);
/* Adds a word, or _ for a parameter, to a function's name. */
void odds_compiler_extend_name(odds_compiler *c, odds_text *name, const char *word);

void odds_compiler_push(odds_compiler *c, odds_operand_list *list, odds_operand operand);

/* Counts one more of the signs or the brackets, failing past the limit. */
void odds_compiler_nest(odds_compiler *c, size_t *depth);

odds_operand odds_compile_expression(odds_compiler *c);
/* A value with the signs before it, but no operator after it. */
odds_operand odds_compile_operand(odds_compiler *c);

/* ---- modifiers.c: chat notation ---- */

/* Applies the modifiers that come next to `dice`, which start at `start` and have just been
 * compiled with `scratch` slots in use before them. */
odds_operand odds_compile_modifiers(odds_compiler *c, odds_operand dice, const odds_token *start,
                                    size_t scratch);

/* Refuses the d that comes next, or a comparison, if in chat it would mean something else. The term
 * before it begins at `start`. */
void odds_compiler_check_dice_sign(odds_compiler *c, const odds_token *start);
void odds_compiler_check_comparison(odds_compiler *c, const odds_token *start);
/* Refuses the item of a list that comes next, if it is a range written with a dash: {1-6}. */
void odds_compiler_check_dash(odds_compiler *c);

/* ---- symbols.c ---- */

/* The code of the symbol that the token names. */
int64_t odds_compile_symbol(odds_compiler *c, const odds_token *name);
bool odds_compiler_symbol_is_next(const odds_compiler *c);
odds_operand odds_compile_lone_symbol(odds_compiler *c);

/* If a part such as .hit comes next, picks it from `value`, as odds_compile_modifiers would. */
odds_operand odds_compile_part(odds_compiler *c, odds_operand value, const odds_token *start,
                               size_t scratch);

/* What an output shows: one value, or several with commas between as the parts of one. */
odds_operand odds_compile_shown(odds_compiler *c, odds_label *label);

/* Gives the program the hidden symbol that marks fallen dice, unless it has it. */
void odds_compile_mark_symbol(odds_compiler *c);

/* ---- fallen.c ---- */

void odds_compile_draw(odds_compiler *c, const odds_token *start);
/* Emits a roll statement whose dice have just been compiled. */
void odds_compile_roll(odds_compiler *c, uint32_t variable, odds_operand dice, bool each,
                       odds_span span);
/* Whether a function whose name starts with the word is defined at `from` or further on. */
bool odds_compiler_defines(odds_compiler *c, const odds_token *from, const char *word);
/* Whether the call that opens at `start` rolls fallen dice again; and that call. */
bool odds_compiler_rolls_again(odds_compiler *c, const odds_token *start, uint32_t signature,
                               const odds_operand_list *arguments);
odds_operand odds_compile_again(odds_compiler *c, uint32_t signature,
                                const odds_operand_list *arguments, odds_span span, size_t scratch);

/* ---- unroll.c ---- */

/* Whether the loop of that variable, whose list comes next, is over names alone and is to be
 * compiled as one copy of its body for each. */
bool odds_compiler_can_unroll(odds_compiler *c, uint32_t variable);

/* ---- inputs.c, settings.c, label.c, function.c and statement.c ---- */

/* Reads the comments that stand before the first statement. */
void odds_compile_description(odds_compiler *c);
void odds_compile_setting(odds_compiler *c);
void odds_compile_input(odds_compiler *c, const odds_token *start);
void odds_compile_output(odds_compiler *c, const odds_token *start);
void odds_compile_function(odds_compiler *c, const odds_token *start);
/* `owner` names the statement that the block belongs to. */
void odds_compile_block(odds_compiler *c, const char *owner);
/* Takes the name of a variable that is being given a value, and returns its slot. */
uint32_t odds_compile_variable(odds_compiler *c);

/* ---- symbol_errors.c and reroll_errors.c ---- */

/* Refuses a symbol that comes next as the test of the modifier `name`, on dice from `start`. */
void odds_compiler_check_symbol_test(odds_compiler *c, const odds_token *start,
                                     const odds_token *name);

/* Refuses a call of no function, if its words say how dice are to be rolled again. */
void odds_compiler_check_reroll(odds_compiler *c, const odds_token *open);

/* ---- syntax_errors.c ---- */

#define ODDS_VALUE_WANTED "a number, a die or a variable"

/* Fails at the next token, where `wanted` was due, with the likeliest cause. NULL wants a
 * statement.
 */
void odds_compiler_unexpected(odds_compiler *c, const char *wanted);

/* Fails at a keyword that cannot stand where it does. Returns false if the program had failed
 * already, or if the cause is a brace left open, which is then what is reported. */
bool odds_compiler_misplaced(odds_compiler *c, const odds_token *keyword, const char *message);
#endif
