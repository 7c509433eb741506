/* unicode.h: what needs Unicode's tables. unicode.c has them from utf8proc; the page's build
 * leaves that file out, and supplies these two functions from the browser. */
#ifndef ODDS_UNICODE_H
#define ODDS_UNICODE_H
#include <stddef.h>

/* The length of the longest start of `text` that is valid UTF-8 without a NUL. */
size_t odds_unicode_valid(const char *text, size_t length);

/* `text` in a form that is equal for names that differ only in letter case or in how an accent is
 * encoded. The caller frees it with free(). NULL if memory ran out or the text is not UTF-8. */
char *odds_unicode_fold(const char *text);
#endif
