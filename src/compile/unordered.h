/* unordered.h: lists of variables, as in {A, B, C}, whose order makes no difference. Their dice may
 * fall as one sorted pool, in far fewer ways. */
#ifndef ODDS_UNORDERED_H
#define ODDS_UNORDERED_H
#include "compile/program.h"

/* If the instruction makes such a list for another that may pay no heed to its order, gives that
 * one. If it makes a variable whose order is surely never heeded, gives `at`. Otherwise ODDS_NONE.
 */
uint32_t odds_unordered_reader(const odds_program *program, uint32_t at);
#endif
