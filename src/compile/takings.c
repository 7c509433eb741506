#include "compile/takings.h"

#include <string.h>

odds_taking odds_taking_of(const odds_program *program, uint32_t at, size_t index)
{
    /* A letter for each value of a call, in the order of odds_taking. */
    static const char letters[] = "-pkoa";
    static const struct {
        const char *name, *values;
    } takers[] = {{"highest _", "-kkk"}, {"lowest _", "-kkk"}, {"middle", "-k"}, {"maximum", "o"},
                  {"count", "-p"},       {"_ contains", "p-"}, {"wins", "pp"},   {"hits", "pp-"},
                  {"pool", "pp"},        {"reroll up", "-a-"}, {"reroll", "a-"}, {"explode", "a-"},
                  {"_ without", "pp"}};
    const odds_instruction *instruction = &program->code[at];
    for (size_t i = 0; i < ODDS_COUNT(takers) && index >= 2; i++)
        if (odds_origin_calls(program, at, takers[i].name))
            return (odds_taking)(strchr(letters, takers[i].values[index - 2]) - letters);
    odds_code code = instruction->code;
    if (code == ODDS_OP_AGAIN && index == 0)
        return ODDS_TAKES_AGAIN;
    bool first = code == ODDS_OP_LENGTH || (code == ODDS_OP_ROLL && instruction->detail != 0);
    bool second = code == ODDS_OP_AT || (code == ODDS_OP_MODIFY && instruction->a == ODDS_NONE);
    return (first && index == 0) || (second && index == 1) ? ODDS_TAKES_POOL : ODDS_TAKES_ANY;
}

void odds_rewrite_pick(odds_rewriter *r, uint32_t at, odds_span mention, const char *items)
{
    const odds_site *site = &r->program->sites[at];
    bool maximum = odds_origin_calls(r->program, at, "maximum");
    if (site->list_count > 2 || odds_origin_calls(r->program, at, "middle")) {
        odds_rewrite_edit(r, mention, odds_rewrite_format(r, "[pool %s and {}]", items));
        return;
    }
    const char *count = maximum ? "1" : odds_rewrite_text(r, site->list[0].span);
    bool simple = count[strspn(count, "0123456789")] == '\0';
    odds_rewrite_whole(
        r, at,
        odds_rewrite_format(r, simple ? "%s %s%s" : "%s %s(%s)", odds_rewrite_tight(r, items),
                            odds_origin_calls(r->program, at, "lowest") ? "kl" : "kh", count));
}

void odds_rewrite_as_fallen(odds_rewriter *r, uint32_t variable, odds_span stretch,
                            const char *name)
{
    const odds_program *program = r->program;
    for (uint32_t at = 0; at < program->code_count; at++) {
        const odds_instruction *instruction = &program->code[at];
        size_t count = instruction->code == ODDS_OP_OUTPUT ? 1 : 2 + program->sites[at].list_count;
        for (size_t i = 0; i < count; i++) {
            odds_operand mention = odds_operand_of(program, at, i);
            if (mention.slot != variable || mention.span.start - stretch.start >= stretch.length)
                continue;
            odds_taking taking = odds_taking_of(program, at, i);
            bool adds_up =
                (instruction->code == ODDS_OP_BINARY &&
                 (instruction->detail <= ODDS_POWER || instruction->detail == ODDS_PART)) ||
                (instruction->code == ODDS_OP_CALL && !odds_origin_calls(program, at, ""));
            if (taking == ODDS_TAKES_KEPT)
                odds_rewrite_pick(r, at, mention.span, name);
            else if (taking == ODDS_TAKES_POOL || taking == ODDS_TAKES_AGAIN || adds_up)
                odds_rewrite_edit(r, mention.span, name);
            else
                odds_rewrite_edit(r, mention.span, odds_rewrite_format(r, "[total of %s]", name));
        }
    }
}
