/* glue.c: hands the library's callbacks, and its need of Unicode, to src/engine/core.ts. */
#include "base/unicode.h"
#include "oddsmith.h"

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(name)))

FROM_PAGE("progress") odds_progress_fn page_progress;
FROM_PAGE("visit") odds_visit_fn page_visit;
FROM_PAGE("valid") size_t page_valid(const char *text, size_t length);
FROM_PAGE("fold") char *page_fold(const char *text);

odds_progress_fn *odds_page_progress(void)
{
    return page_progress;
}

odds_visit_fn *odds_page_visit(void)
{
    return page_visit;
}

size_t odds_unicode_valid(const char *text, size_t length)
{
    return page_valid(text, length);
}

char *odds_unicode_fold(const char *text)
{
    return page_fold(text);
}
