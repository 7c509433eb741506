/* faces_again.h: which faces a reroll or an explosion goes by. */
#ifndef ODDS_FACES_AGAIN_H
#define ODDS_FACES_AGAIN_H
#include "base/index.h"
#include "machine/machine.h"

/* Numbers the faces that `values` stands for on these kinds of dice, in the order listed. `how` is
 * made of ODDS_AGAIN_ flags. A lone symbol stands for every face that has it, unless that leaves
 * two readings; the refusal then has fixes for the text of `written`, which may be NULL. Free
 * `out`, which starts zeroed, even after a failure. */
ODDS_NODISCARD odds_status odds_faces_again(const odds_machine *m, const odds_pool *kinds,
                                            odds_datum values, unsigned how,
                                            const odds_operand *written, odds_index *out);

/* The face's number, or ODDS_ABSENT, which is above all others, if it is not rolled again. */
static inline size_t odds_face_rank(const odds_index *faces, int64_t face)
{
    return odds_index_find(faces, &face, sizeof face);
}

/* Makes that refusal before the library's call at `at`, which does not know its own text. */
ODDS_NODISCARD odds_status odds_faces_check_call(const odds_machine *m, uint32_t at);
#endif
