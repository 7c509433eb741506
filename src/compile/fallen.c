/* Compiling what acts on things that have fallen: drawing a card, and rolling fallen dice again.
 *
 * To roll a die again one must know which die it was, which its face does not show. So where a
 * program rerolls a variable R, `roll each R` also keeps two hidden variables: the pool that was
 * rolled, and the roll with each face marked by its kind of die. ODDS_OP_AGAIN reads all three: a
 * is R, b is the pool, and its list has the marked roll, the faces to roll again or ODDS_NONE for
 * the highest, and then any limit on their number. It gives a pool whose faces are marked likewise.
 */
#include "compile/compiler.h"

#include <string.h>
#include <strings.h>

static odds_operand emit_value(odds_compiler *c, odds_code code, odds_operand a, odds_site site)
{
    return odds_emit_value(c, (odds_instruction){.code = code}, a, odds_no_operand, site,
                           c->scratch);
}

static void emit_to(odds_compiler *c, odds_instruction instruction, odds_operand a, odds_span span)
{
    odds_emit(c, instruction, a, odds_no_operand, (odds_site){.span = span});
}

void odds_compile_draw(odds_compiler *c, const odds_token *start)
{
    c->usage = "write draw CARD from DECK, where DECK is a variable that holds a sequence";
    const odds_token *name = c->token;
    odds_operand card = {odds_compile_variable(c), name->span};
    odds_compiler_expect(c, "from", "'from' and the deck");
    name = c->token;
    odds_operand deck = {odds_compile_variable(c), name->span};
    odds_site site = {.span = odds_compiler_since(c, start)};
    if (card.slot == deck.slot)
        odds_compiler_fail(c, site.span, c->usage, "the card needs another name than its deck");
    emit_to(c, (odds_instruction){.code = ODDS_OP_DECK, .to = ODDS_NONE}, deck, site.span);
    emit_to(c, (odds_instruction){.code = ODDS_OP_ROLL, .to = card.slot}, deck, site.span);
    odds_emit(c, (odds_instruction){.code = ODDS_OP_WITHOUT, .to = deck.slot}, deck, card, site);
}

/* If a call that rolls dice again opens here, and its dice are just a variable: that variable. */
static const odds_token *variable_rolled_again(const odds_token *open)
{
    if (!odds_token_is_sign(open, "[") || !odds_token_among(open + 1, "reroll explode"))
        return NULL;
    const odds_token *before = open + 1;
    if (odds_token_is_word(open + 2, "up") && open->partner != NULL)
        while (before < open->partner &&
               (before->within != open || !odds_token_is_word(before, "of")))
            before++;
    return before[1].kind == ODDS_TOKEN_NAME && odds_token_among(before + 2, "on ]") ? before + 1
                                                                                     : NULL;
}

/* Whether the program anywhere has a call such as [reroll NAME on ...] or [explode NAME]. */
static bool is_rolled_again(odds_compiler *c, const char *name)
{
    for (const odds_token *token = c->first; !c->found_rerolled && token < c->end; token++) {
        const odds_token *variable = variable_rolled_again(token);
        size_t number = 0;
        if (variable != NULL && c->status == ODDS_OK)
            odds_compiler_check(c, odds_index_add(c->ctx, &c->rerolled, variable->text,
                                                  strlen(variable->text), &number));
    }
    c->found_rerolled = true;
    return odds_index_find(&c->rerolled, name, strlen(name)) != ODDS_ABSENT;
}

static odds_operand pool_of(odds_compiler *c, odds_operand variable)
{
    return (odds_operand){odds_slot_hidden(c, 'p', variable.slot), variable.span};
}

static odds_operand marked_roll_of(odds_compiler *c, odds_operand variable)
{
    return (odds_operand){odds_slot_hidden(c, 'm', variable.slot), variable.span};
}

void odds_compile_roll(odds_compiler *c, uint32_t variable, odds_operand dice, bool each,
                       odds_span span)
{
    odds_program *program = c->program;
    odds_instruction roll = {.code = ODDS_OP_ROLL, .to = variable, .detail = each};
    if (c->status != ODDS_OK || !is_rolled_again(c, program->slots[variable].name)) {
        emit_to(c, roll, dice, span);
        return;
    }
    odds_compile_mark_symbol(c);
    odds_operand own = {variable, dice.span}, pool = pool_of(c, own),
                 marked = marked_roll_of(c, own);
    const odds_instruction *maker = odds_emit_maker(c, dice);
    bool again = maker != NULL && maker->code == ODDS_OP_UNMARK && maker[-1].code == ODDS_OP_AGAIN;
    /* Dice that are rolled again straight away are still the dice that they were. */
    odds_operand kinds = {again ? maker[-1].b : dice.slot, dice.span};
    odds_operand rolled = again ? dice : pool;
    if (again && each) {
        rolled.slot = maker[-1].to;
        program->code_count--;
    }
    emit_to(c, (odds_instruction){.code = ODDS_OP_MOVE, .to = pool.slot}, kinds, dice.span);
    if (!again && each)
        rolled = emit_value(c, ODDS_OP_MARK, pool, (odds_site){.span = dice.span});
    roll.to = each ? marked.slot : variable;
    emit_to(c, roll, rolled, span);
    if (each)
        emit_to(c, (odds_instruction){.code = ODDS_OP_UNMARK, .to = variable}, marked, span);
    else
        emit_to(c, (odds_instruction){.code = ODDS_OP_MOVE, .to = marked.slot}, own, span);
    program->slots[variable].rolled_in = c->function + 1;
}

bool odds_compiler_defines(odds_compiler *c, const odds_token *from, const char *word)
{
    odds_compiler_check(c, odds_ctx_spend(c->ctx, (uint64_t)(c->end - c->first)));
    for (; from < c->end; from++)
        if (odds_token_is_word(from, word) && odds_token_is_sign(from - 1, ":") &&
            strcasecmp(from[-2].text, "function") == 0)
            return true;
    return false;
}

bool odds_compiler_rolls_again(odds_compiler *c, const odds_token *start, uint32_t signature,
                               const odds_operand_list *arguments)
{
    if (c->status != ODDS_OK || variable_rolled_again(start) == NULL)
        return false;
    const odds_function *native = c->program->signatures[signature].native;
    if (native == NULL ||
        c->program->slots[arguments->items[odds_again_dice(native->again)].slot].rolled_in !=
            c->function + 1)
        return false;
    for (size_t i = 1; i < c->program->function_count; i++)
        if (c->program->functions[i].signature == signature)
            return false;
    /* A function may call one that is defined below it. */
    return c->function == 0 || !odds_compiler_defines(c, start, start[1].text);
}

odds_operand odds_compile_again(odds_compiler *c, uint32_t signature,
                                const odds_operand_list *arguments, odds_span span, size_t scratch)
{
    unsigned how = c->program->signatures[signature].native->again;
    const odds_operand *fallen = &arguments->items[odds_again_dice(how)];
    odds_operand_list list = {0};
    odds_compiler_push(c, &list, marked_roll_of(c, *fallen));
    odds_compiler_push(c, &list, how & ODDS_AGAIN_ON ? fallen[1] : odds_no_operand);
    if (how & ODDS_AGAIN_UP_TO)
        odds_compiler_push(c, &list, arguments->items[0]);
    odds_operand pool = pool_of(c, *fallen);
    odds_operand again = odds_emit_value(
        c, (odds_instruction){.code = ODDS_OP_AGAIN, .detail = how}, *fallen, pool,
        (odds_site){.span = span, .list = list.items, .list_count = list.count}, scratch);
    return emit_value(c, ODDS_OP_UNMARK, again, (odds_site){.span = span});
}
