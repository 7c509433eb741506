/* frame.h: a call in progress. Frames lie on the heap, so deep recursion costs no C stack. */
#ifndef ODDS_FRAME_H
#define ODDS_FRAME_H
#include "machine/machine.h"

typedef enum odds_phase {
    ODDS_PHASE_CALLED,  /* It has its arguments, and nothing has been done yet. */
    ODDS_PHASE_RUNNING, /* One run of its body has reached `at`. */
    ODDS_PHASE_BETWEEN, /* A run has ended or is waiting, and the explorer says what is next. */
    ODDS_PHASE_DONE,    /* It has its value, which is unset if the call is to be put off. */
} odds_phase;

/* How far a nest of loops had got when it was last timed. Starts zeroed. */
typedef struct odds_pace {
    size_t turns;
    double seconds;
    struct {
        uint32_t loop, turn; /* Its ODDS_OP_NEXT, and its turn from 1. */
    } levels[4];             /* The outermost loops first. */
} odds_pace;

/* What depth.c keeps while it makes one call again and again, deeper each time. */
typedef struct odds_deepening {
    bool active;
    int64_t outer_depth, outer_deepest, outer_allowance;
    odds_datum last_value;
    double last_error, last_change, started, last_seconds;
} odds_deepening;

typedef struct odds_frame {
    struct odds_frame *caller, *spare; /* `spare` is kept for the next call that this one makes. */
    const odds_function *function;
    odds_datum *arguments;
    size_t argument_count, argument_capacity;
    odds_phase phase;
    /* The next instruction; or ODDS_NONE if the run is a call of the function itself, on arguments
     * that have fallen. */
    uint32_t at;
    odds_datum value;

    bool entered; /* Its body has begun, and the slots in `saved` are to be put back. */
    odds_slot_list saved;
    odds_mode callers_mode;
    struct odds_explorer *explorer; /* Kept from one call to the next, like the frame. */
    bool explores;
    odds_pace pace;

    bool bare; /* It takes no depth, and is not remembered: another frame has seen to that. */
    bool remembers;
    int64_t level, room, callers_deepest;
    int64_t height; /* Once it is done: how many levels of depth it took. */
    uint64_t work_before;
    odds_deepening deepening;
} odds_frame;

/* Gives a function's parameters these values. */
static inline void odds_parameters_bind(odds_machine *m, const odds_function *function,
                                        const odds_datum *arguments)
{
    for (size_t i = 0; function->types[i] != '\0'; i++)
        if (function->parameters[i] != ODDS_NONE)
            odds_datum_put(m->ctx, &m->slots[function->parameters[i]],
                           odds_datum_copy(arguments[i]));
}

/* The function that the call at `at` names just now, or NULL. */
static inline const odds_function *odds_callee(const odds_machine *m, uint32_t at)
{
    const odds_signature *signature = &m->program->signatures[m->program->code[at].detail];
    odds_datum defined = m->slots[signature->slot];
    return defined.kind == ODDS_NUMBER ? &m->program->functions[defined.number] : signature->native;
}

/* Whether a call of it that is the whole of a `result:` is a move within one game (situations.h).
 */
static inline bool odds_call_joins_game(const odds_machine *m, const odds_function *function)
{
    return (function->chooses || (function->cycles && !function->carries)) &&
           odds_machine_unlimited(m);
}

/* execute.c: runs the common instructions on whole numbers from frame->at, up to any other. */
ODDS_NODISCARD odds_status odds_execute(odds_machine *m, odds_frame *frame);

/* pace.c: refuses loops that, at their pace, would run far past the time limit. `at` is the
 * ODDS_OP_NEXT of the innermost. */
ODDS_NODISCARD odds_status odds_pace_judge(odds_machine *m, uint32_t at, odds_pace *pace);
#endif
