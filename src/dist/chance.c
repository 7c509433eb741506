#include "dist/chance.h"

void odds_chance_clear(odds_chance *chance)
{
    if (chance->kind != NULL) {
        chance->kind->clear(&chance->part, 1);
        chance->kind->clear(&chance->total, 1);
    }
    chance->kind = NULL;
}

/* Results are made aside and then moved here, since the output may be an operand. */
static void replace(odds_chance *out, odds_chance made)
{
    made.kind->reduce(&made.part, 1, &made.total);
    odds_chance_clear(out);
    *out = made;
}

void odds_chance_set(odds_chance *out, const odds_weights *kind, const odds_weight *part,
                     const odds_weight *total)
{
    odds_chance made = {.kind = kind};
    kind->copy(&made.part, part, 1);
    kind->copy(&made.total, total, 1);
    replace(out, made);
}

void odds_chance_set_counts(odds_chance *out, const odds_weights *kind, uint64_t part,
                            uint64_t total)
{
    odds_chance made = {.kind = kind};
    kind->set(&made.part, part);
    kind->set(&made.total, total);
    replace(out, made);
}

void odds_chance_copy(odds_chance *out, const odds_chance *chance)
{
    if (chance->kind == NULL)
        odds_chance_clear(out);
    else
        odds_chance_set(out, chance->kind, &chance->part, &chance->total);
}

/* Gives `a` over a total that suits both, and in *other the part of `b` over the same. */
static odds_chance over_one_total(const odds_chance *a, const odds_chance *b, odds_weight *other)
{
    const odds_weights *kind = a->kind;
    odds_chance made = {.kind = kind};
    odds_weight factors[2] = {{0}};
    kind->align(&factors[0], &factors[1], &a->total, &b->total);
    kind->scale(&made.part, &a->part, 1, &factors[0]);
    kind->scale(&made.total, &a->total, 1, &factors[0]);
    kind->scale(other, &b->part, 1, &factors[1]);
    kind->clear(factors, 2);
    return made;
}

void odds_chance_add(odds_chance *out, const odds_chance *a, const odds_chance *b)
{
    odds_weight other = {0};
    odds_chance made = over_one_total(a, b, &other);
    made.kind->add(&made.part, &other, 1);
    made.kind->clear(&other, 1);
    replace(out, made);
}

int odds_chance_gap(odds_chance *out, const odds_chance *a, const odds_chance *b)
{
    odds_weight other = {0};
    odds_chance made = over_one_total(a, b, &other);
    int sign = made.kind->compare(&made.part, &other);
    made.kind->subtract(&made.part, sign < 0 ? &other : &made.part, sign < 0 ? &made.part : &other);
    made.kind->clear(&other, 1);
    replace(out, made);
    return sign;
}

static void multiply(odds_chance *out, const odds_chance *a, const odds_weight *part,
                     const odds_weight *total)
{
    odds_chance made = {.kind = a->kind};
    made.kind->scale(&made.part, &a->part, 1, part);
    made.kind->scale(&made.total, &a->total, 1, total);
    replace(out, made);
}

void odds_chance_multiply(odds_chance *out, const odds_chance *a, const odds_chance *b)
{
    multiply(out, a, &b->part, &b->total);
}

void odds_chance_divide(odds_chance *out, const odds_chance *a, const odds_chance *b)
{
    multiply(out, a, &b->total, &b->part);
}

double odds_chance_value(const odds_chance *chance)
{
    return chance->kind->ratio(&chance->part, &chance->total);
}

odds_status odds_chance_format(odds_ctx *ctx, const odds_chance *chance, odds_text *text)
{
    odds_status status = chance->kind->format(ctx, &chance->part, text);
    if (status != ODDS_OK || chance->kind->bits(&chance->total) == 1)
        return status;
    status = odds_text_add(ctx, text, "/", 1);
    return status == ODDS_OK ? chance->kind->format(ctx, &chance->total, text) : status;
}
