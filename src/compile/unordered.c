#include "compile/unordered.h"

#include <string.h>

/* Only a program as short as this is searched for every reader of a variable. */
#define MOST_INSTRUCTIONS 3000

static bool reads_slot(const odds_program *program, uint32_t at, uint32_t slot)
{
    for (size_t i = 0; i < program->sites[at].list_count; i++)
        if (program->sites[at].list[i].slot == slot)
            return true;
    return program->code[at].a == slot || program->code[at].b == slot;
}

static bool lists_single_items(const odds_program *program, uint32_t at)
{
    const odds_site *site = &program->sites[at];
    if (program->code[at].code != ODDS_OP_SEQUENCE || site->list_count <= ODDS_PART_OPERANDS)
        return false;
    for (size_t i = 0; i < site->list_count; i++)
        if ((site->list[i].slot != ODDS_NONE) != (i % ODDS_PART_OPERANDS == 0))
            return false;
    return true;
}

/* Whether the library's function of that name pays no heed to order. */
static bool names_unordered(const odds_program *program, uint32_t signature)
{
    const char *name = program->signatures[signature].name;
    return strcmp(name, "sort _") == 0 || strcmp(name, "count _ in _") == 0 ||
           strcmp(name, "_ contains _") == 0;
}

/* Whether the instruction pays no heed to the order of the list, whatever else it is given. */
static bool surely_ignores_order(const odds_program *program, uint32_t at, uint32_t list)
{
    const odds_instruction *reader = &program->code[at];
    if (reader->code == ODDS_OP_CALL) {
        for (size_t i = 1; i < program->function_count; i++)
            if (program->functions[i].signature == reader->detail)
                return false;
        return names_unordered(program, reader->detail);
    }
    if (reader->code != ODDS_OP_BINARY)
        return reader->code == ODDS_OP_LENGTH;
    /* Two sequences are compared item by item. Arithmetic takes the total. */
    return !odds_operator_compares(reader->detail) ||
           program->slots[reader->a == list ? reader->b : reader->a].kind == ODDS_SLOT_NUMBER;
}

static bool is_never_ordered(const odds_program *program, uint32_t variable)
{
    if (program->code_count > MOST_INSTRUCTIONS)
        return false;
    for (uint32_t at = 0; at < program->code_count; at++)
        if (reads_slot(program, at, variable) && !surely_ignores_order(program, at, variable))
            return false;
    return true;
}

uint32_t odds_unordered_reader(const odds_program *program, uint32_t at)
{
    if (!lists_single_items(program, at))
        return ODDS_NONE;
    uint32_t list = program->code[at].to, reader = at + 1;
    if (program->slots[list].kind == ODDS_SLOT_VARIABLE)
        return is_never_ordered(program, list) ? at : ODDS_NONE;
    if (program->slots[list].kind != ODDS_SLOT_SCRATCH)
        return ODDS_NONE;
    while (reader + 1 < program->code_count && !reads_slot(program, reader, list))
        reader++;
    const odds_instruction *reads = &program->code[reader];
    bool may_ignore_order = reads->code == ODDS_OP_CALL ? names_unordered(program, reads->detail)
                                                        : reads->code == ODDS_OP_BINARY &&
                                                              odds_operator_compares(reads->detail);
    return may_ignore_order ? reader : ODDS_NONE;
}
