/* own_tables.h: the tables that an analysis has put in a report, shown as their styles ask. */
#ifndef ODDS_OWN_TABLES_H
#define ODDS_OWN_TABLES_H
#include "layout/tables.h"

static inline bool odds_table_is_shown(const odds_table *table)
{
    return table->title && table->row_count > 0;
}

/* Makes a section of the table. */
void odds_own_table_show(odds_layout *layout, const odds_table *table);

/* Adds the tiles of the table's headline columns. */
void odds_own_table_headline(odds_layout *layout, const odds_table *table, odds_headline *out);

/* The report's table of duels, or NULL. */
const odds_table *odds_own_tables_find_duels(const odds_layout *layout);

/* The healths that all the report's fights share; "" if it has no fights. */
const char *odds_own_tables_say_fight(odds_layout *layout);
#endif
