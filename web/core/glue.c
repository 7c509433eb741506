/* glue.c: gives the page's callbacks the addresses that the library asks for.
 *
 * The module imports what it leaves undefined from src/engine/core.ts: these two functions, and
 * those of base/unicode.h. */
#include "oddsmith.h"

odds_progress_fn page_progress;
odds_visit_fn page_visit;

odds_progress_fn *odds_page_progress(void)
{
    return page_progress;
}

odds_visit_fn *odds_page_visit(void)
{
    return page_visit;
}
