/* The words of headings and footers, which people type in the column of names. */
#ifndef SC_SHEET_CAPTIONS_H
#define SC_SHEET_CAPTIONS_H

#include "runtime/sheet/csv.h"

bool sc_is_date(ScCell cell);
/* `Last updated 3 March`, which can only say when the file was made. */
bool sc_is_date_stamp(ScCell cell);
/* `Total` or `Average`. */
bool sc_is_total(ScCell cell);
/* One of those, or `Organiser:`, `Last updated today`, `12 players` or a date. */
bool sc_is_footer(ScCell cell);
/* `Round 2`, `Group B` or `Final`. */
bool sc_is_heading(ScCell cell);
/* How many of a cell's words are those of titles and remarks: some in `Spring Cup` and `West End`,
   and all in `End of results`. Any of them may be a name, so this is only ever part of the
   evidence. */
typedef enum { SC_CAPTION_NONE, SC_CAPTION_SOME, SC_CAPTION_ALL } ScCaptionWords;
ScCaptionWords sc_caption_words(ScCell cell);
size_t sc_word_count(const char *name);

/* `TBD`, `n/a` or `Bye 2`, which stand where a name is not known. */
bool sc_is_placeholder(ScCell cell);

#endif
