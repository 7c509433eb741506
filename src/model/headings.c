#include "model/headings.h"

#include "base/index.h"

/* A heading's letters and digits in lower case; "" if they are too many for any field's name. */
typedef struct letters {
    char text[64];
    size_t length;
} letters;

static letters letters_of(odds_words heading)
{
    letters found = {"", 0};
    for (size_t i = 0; i < heading.length && !strchr("([", heading.start[i]); i++) {
        if (found.length == sizeof found.text - 1)
            return (letters){"", 0};
        if (odds_is_letter(heading.start[i]) || odds_is_digit(heading.start[i]))
            found.text[found.length++] = odds_lower(heading.start[i]);
    }
    return found;
}

static bool is_among(const letters *heading, odds_words names)
{
    for (odds_words name; heading->length > 0 && odds_words_split(&names, ",;", &name);)
        if (strcmp(letters_of(name).text, heading->text) == 0)
            return true;
    return false;
}

bool odds_heading_is_among(const char *heading, const char *ranks)
{
    letters typed = letters_of(odds_words_of(heading));
    return is_among(&typed, odds_words_of(ranks));
}

odds_field odds_field_find(const odds_sheet_row *header, const char *ranks)
{
    odds_field field = {.rank = ODDS_ABSENT, .repeat = ODDS_ABSENT};
    odds_words rest = odds_words_of(ranks), names;
    for (size_t rank = 0; rank < ODDS_MAX_RANKS && odds_words_split(&rest, ";", &names); rank++) {
        size_t before = field.count;
        for (size_t column = 0; column < header->count; column++) {
            letters heading = letters_of(odds_words_of(header->cells[column]));
            if (!is_among(&heading, names))
                continue;
            if (field.count == before)
                field.columns[field.count++] = column;
            else if (before == 0)
                field.repeat = column;
            field.rank = before == 0 ? rank : field.rank;
        }
    }
    return field;
}

/* Whether the short one is the long one's first letter, and then some of its others in order. */
static bool abbreviates(const char *shorter, const char *longer)
{
    if (*shorter != *longer)
        return false;
    for (; *shorter && *longer; longer++)
        shorter += *shorter == *longer;
    return *shorter == '\0';
}

static odds_likeness likeness_of(const letters *heading, const letters *name, bool only_spelling)
{
    odds_nearest nearest = {.typed = heading->text};
    odds_nearest_offer(&nearest, name->text);
    /* Short words that differ in a letter or two are often just other words: "dice", "race". */
    size_t slips = name->length >= 7 ? 2 : name->length >= 4 || heading->length >= 4;
    if (nearest.best && nearest.distance <= slips)
        return ODDS_MISSPELS;
    bool extends = name->length >= 2 &&
                   (name->length >= 4 ? strstr(heading->text, name->text) != NULL
                                      : strncmp(heading->text, name->text, name->length) == 0);
    bool suggests = extends || abbreviates(heading->text, name->text) ||
                    (heading->length >= 4 && strstr(name->text, heading->text)) ||
                    (name->length <= 3 && abbreviates(name->text, heading->text)) ||
                    (nearest.best && nearest.distance <= 2 && heading->text[0] == name->text[0]);
    return suggests && !only_spelling ? ODDS_SUGGESTS : ODDS_UNLIKE;
}

odds_likeness odds_heading_likeness(const char *heading, const char *ranks, const odds_field *found,
                                    const char *group, odds_words *meant)
{
    letters typed = letters_of(odds_words_of(heading));
    letters prefix = letters_of(odds_words_of(group ? group : ""));
    odds_likeness best = ODDS_UNLIKE;
    odds_words rest = odds_words_of(ranks), names, name;
    for (size_t rank = 0; rank < found->rank && odds_words_split(&rest, ";", &names); rank++) {
        while (typed.length > 0 && odds_words_split(&names, ",", &name)) {
            letters own = letters_of(name);
            bool qualified = group && strncmp(own.text, prefix.text, prefix.length) == 0;
            odds_likeness likeness = likeness_of(&typed, &own, qualified && rank == 0);
            if (likeness > best) {
                best = likeness;
                *meant = name;
            }
        }
    }
    return best;
}
