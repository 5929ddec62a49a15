/* Writing HTML, so that only a literal format can hold markup. */
#ifndef SC_PAGE_HTML_H
#define SC_PAGE_HTML_H

#include "runtime/base/source.h"
#include "runtime/base/text.h"

/* The stylesheets, in order. The last is only for the handouts. */
extern const ScEmbedded sc_report_style[];

/* As printf, with only %u and %s. Each string is escaped to suit both an element's text and a
   quoted attribute, and loses its control characters as in a terminal. */
SC_PRINTF(2, 3) void sc_html(ScText *out, const char *format, ...);

/* The format for an entrant's or a team's name. */
#define SC_WHO "<bdi translate=\"no\">%s</bdi>"

/* The text's letters and digits, with a hyphen between words, for an id. It may be empty. */
const char *sc_html_slug(ScArena *arena, const char *text);

#endif
