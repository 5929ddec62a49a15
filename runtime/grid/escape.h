/* Writing a user's text so that it stays text, wherever it is shown. Except in CSV, which keeps
   every byte, a byte that is not UTF-8 is written as U+FFFD. */
#ifndef SC_GRID_ESCAPE_H
#define SC_GRID_ESCAPE_H

#include "runtime/base/text.h"

/* Tabs and line breaks become spaces. Other control characters, and those that override the
   direction of writing, become U+FFFD. */
void sc_write_terminal(ScText *out, const char *text);
/* The columns that a terminal gives to what sc_write_terminal writes for these bytes. */
size_t sc_display_width(const char *bytes, size_t length);

/* The text itself, but for bytes that are not UTF-8. */
const char *sc_valid_text(ScArena *arena, const char *text);

/* As sc_write_terminal, with markup escaped. Safe in a table's cell and at the start of a line. */
void sc_write_markdown(ScText *out, const char *text);

/* Copies one line of JSON, with an escape for each character that sc_write_terminal would change.
 */
void sc_write_terminal_json(ScText *out, const char *json);

/* A cell of text, quoted if need be. An apostrophe goes wherever a spreadsheet might start a cell
   that is a formula: at the start, and after a comma, semicolon, tab or line end. */
void sc_write_csv_cell(ScText *out, const char *text, char separator);
/* Whether the text, after any apostrophes, spaces and quotes, starts as a formula does. A reader
   drops the first byte of a cell that starts with an apostrophe and for which this holds. */
bool sc_csv_needs_guard(const char *bytes, size_t length);
/* Takes the later apostrophes out of a quoted cell again, in place. Returns its new length. */
size_t sc_drop_inner_guards(char *bytes, size_t length);

#endif
