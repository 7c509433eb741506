/* symbol_names.h: refusing a symbol whose name spells out others, such as "2 swords", or misspells
 * one, such as "swrod". It would be a new symbol, and so worth no swords. */
#ifndef ODDS_SYMBOL_NAMES_H
#define ODDS_SYMBOL_NAMES_H
#include "compile/program.h"

/* What a program does with one symbol. */
typedef struct odds_symbol_use {
    bool made;
    bool named; /* It is picked, counted or compared by its name, or is the choice of an input. */
} odds_symbol_use;

/* Whether the operand is that symbol alone, written out. */
bool odds_mentions_symbol(const odds_program *program, odds_operand operand, size_t symbol);

/* `uses` has a place for each symbol's number. */
ODDS_NODISCARD odds_status odds_symbol_names_check(odds_ctx *ctx, const odds_program *program,
                                                   const odds_symbol_use *uses);
#endif
