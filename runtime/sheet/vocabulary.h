/* The words with which people head their columns. */
#ifndef SC_SHEET_VOCABULARY_H
#define SC_SHEET_VOCABULARY_H

#include "runtime/base/text.h"
#include "runtime/sheet/csv.h"

/* What is left of a header without its case, spaces and punctuation: `hometeam`. */
const char *sc_header_gist(ScArena *arena, ScCell header);

/* The gists of other headers for one of our columns, the likeliest first, up to a NULL. */
const char *const *sc_header_synonyms(const char *name);
/* Whether the gist is that name, or one of those. */
bool sc_is_header_for(const char *gist, const char *name);

/* Whether a column with this gist can be the one that names entrants. */
bool sc_is_header_of_names(const char *gist);
/* The same where matches have places: `Driver` or `Helm`, which elsewhere may be anyone. */
bool sc_is_header_of_racers(const char *gist);

#define SC_LAST_NAME_GISTS "lastname last surname familyname"

/* One of the ways to say which side is meant: `Home` and `Away`, `Player 1` and `Player 2`. */
typedef size_t ScSideWords;

typedef struct {
    uint32_t columns[2];
    ScSideWords words;
} ScSideHeaders;

/* Finds the likeliest two headers for the sides' names. Given the gist of a `subject`, such as
   `goals`, it finds two like `Home Goals` or `Goals 1` instead. A NULL gist is passed over. */
bool sc_find_side_headers(ScStringList gists, const char *subject, ScSideHeaders *found);

/* Finds a header for one side alone, such as `Home Goals`, while both columns are SC_NONE. Words
   that agree with the likely ones come first, since `A` is the second side beside `Home`. */
void sc_find_lone_side(ScStringList gists, const char *subject, ScSideWords likely,
                       uint32_t columns[2]);
/* Whether the words only name the sides, as `Home` does and `Home Team` does not. */
bool sc_side_words_are_bare(ScSideWords words);

/* The side that a word such as `home` or `player2` stands for, as a bit; or 0. */
unsigned sc_side_of_word(const char *gist);

/* Whether a header is the word with a slip in it, and no word of its own. */
bool sc_is_misspelt(const char *gist, const char *word);
/* The same, or the word in another form: `forfeited`, `groupname`, `drop`, `grp`, `walkover`. */
bool sc_is_nearly(const char *gist, const char *word);
/* Whether a header shortens a name from the rules, as `OT` does `Overtime`, or spells it out, as
   `Penalties` and `Pen score` do `pens`, and `Penalty shoot-out` does `Shoot-out`. */
bool sc_is_short_or_long_for(ScArena *arena, const char *gist, const char *name);
/* What may be left of a header once a side is taken from it, as `pens` is of `homepens`. */
ScStringList sc_without_side(ScArena *arena, const char *gist);

/* True of `Home team` and `Home Goals`, but not of `Home team` and `Goals 1`. */
bool sc_side_words_agree(ScSideWords a, ScSideWords b);

#endif
