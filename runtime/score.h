/* libscore: scores matches and ranks entrants by rules that scorec has compiled.

   ScRules   loaded rules. They never change, so threads may share them.
   ScCard    a scorecard, which scores one match, or many from columns.
   ScLeague  entrants and their matches, ranked as one table.
   ScPlay    a live match of the rules' format.

   A card, league or play belongs to one thread at a time, and must be freed before its rules.
   Nothing here prints, exits or keeps global state. Strings are UTF-8, and those passed in are
   copied. Pointers may be NULL only where a comment says so, and in the `free` functions.
   Names and text traits match as in scorec's files: whatever their case, their spacing, the way
   that an accent is encoded, and any invisible marks.
   Fields, keys, entrants, matches and positions are numbered from 0. Given a number that refers to
   nothing, a function that returns no status gives NULL, 0, SC_NOT_FOUND or a ratio whose den is 0.
   Later releases may add functions and enum values, but will not change those that are here. */
#ifndef SCORE_H
#define SCORE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define SC_API __attribute__((visibility("default")))
#else
#define SC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define SC_VERSION "1.1.0"

/* No field, key or entrant. */
#define SC_NOT_FOUND SIZE_MAX

/* An exact number, num / den. Those returned are in lowest terms with den above 0. */
typedef struct {
    int64_t num, den;
} ScRatio;

/* Works as realloc does, and frees the block when size is 0. Where a function takes an allocator,
   NULL means the C library's. The struct is copied; the context must outlive the handle. */
typedef struct {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} ScAllocator;

typedef enum {
    SC_OK = 0,
    SC_NO_MEMORY = 1,
    SC_BAD_RULES = 2, /* not bytecode, damaged, or from a later release */
    SC_BAD_CALL = 3,  /* the program's mistake, such as a field that does not exist */
    SC_REFUSED = 4,   /* a result, name or amount that is not allowed */
    SC_TOO_LARGE = 5  /* a score or total does not fit */
} ScStatus;

typedef struct ScRules ScRules;
typedef struct ScCard ScCard;
typedef struct ScLeague ScLeague;
typedef struct ScPlay ScPlay;

/* ---- Rules ---- */

/* Loads and verifies the bytes of a `.scb` file, which are not needed afterwards. On failure
 *rules is NULL and the reason is written to `message`, which may be NULL if `capacity` is 0. */
SC_API ScStatus sc_rules_load(const void *bytes, size_t size, const ScAllocator *allocator,
                              ScRules **rules, char *message, size_t capacity);
SC_API void sc_rules_free(ScRules *rules);

/* How many sides a match may have, apart from a bye. Without a `sides` line, both are 2. */
SC_API size_t sc_rules_least_sides(const ScRules *rules);
SC_API size_t sc_rules_most_sides(const ScRules *rules);

enum {
    SC_SIDES_HAVE_PLACES = 1,  /* the rules have a `sides` line, and so the field `place` */
    SC_SIDES_ENTER_PLACES = 2, /* places are given with the result; otherwise they are worked out */
    SC_SIDES_ALL = 4           /* every entrant of a league is in every match */
};
/* Those of the bits above that describe the rules. */
SC_API unsigned sc_rules_sides_flags(const ScRules *rules);

/* A field is a point, a fact, or the count of a format's tier, such as `sets`, which is entered.
   It is found by its short name. */
SC_API size_t sc_rules_field_count(const ScRules *rules);
SC_API size_t sc_rules_find_field(const ScRules *rules, const char *name);
SC_API const char *sc_rules_field_name(const ScRules *rules, size_t field);
/* The long name, or the short one if there is none. */
SC_API const char *sc_rules_field_label(const ScRules *rules, size_t field);

enum {
    SC_FIELD_ENTERED = 1,  /* given with the result; otherwise the rules compute it */
    SC_FIELD_FACT = 2,     /* one value for the match, not one for each side */
    SC_FIELD_YES_NO = 4,   /* 1 or 0: a `player` or `two_player` point, or a flag */
    SC_FIELD_ONE_SIDE = 8, /* at most one side holds it */
    SC_FIELD_HAS_DEFAULT = 16,
    SC_FIELD_PRIMARY = 32,
    SC_FIELD_CHOICE = 64 /* its value numbers a text from 1, and is 0 for none */
};
/* Those of the bits above that describe the field. */
SC_API unsigned sc_rules_field_flags(const ScRules *rules, size_t field);
/* The text that a choice's value stands for. The last value is its SC_FIELD_MAX. */
SC_API const char *sc_rules_field_choice(const ScRules *rules, size_t field, size_t value);

typedef enum {
    SC_FIELD_MIN = 0, /* these three limit what may be entered, or given as an override */
    SC_FIELD_MAX = 1,
    SC_FIELD_STEP = 2,
    SC_FIELD_DEFAULT = 3,
    SC_FIELD_ENTERED_UNIT = 4, /* what 1 stands for in the columns of sc_card_score_many */
    SC_FIELD_SCORED_UNIT = 5
} ScFieldNumber;
SC_API ScRatio sc_rules_field_number(const ScRules *rules, size_t field, ScFieldNumber which);

/* The keys that give each entrant a number: the primary point, then those of `rank by` and `show`,
   each once. A key's name is its text in the rules, such as `gap.vp`. */
SC_API size_t sc_rules_key_count(const ScRules *rules);
SC_API size_t sc_rules_find_key(const ScRules *rules, const char *name);
SC_API const char *sc_rules_key_name(const ScRules *rules, size_t key);
SC_API const char *sc_rules_key_label(const ScRules *rules, size_t key);

/* ---- Scoring ----

   Side 0 is the first-named (home) side, side 1 the next, and so on. Clear the card, describe a
   match, score it and read the scores. None of this allocates, except briefly to word a refusal.
   After a failure, the card's calls all return that status until it is cleared, so it is enough to
   check sc_card_score. */

typedef enum { SC_MATCH_LOST = -1, SC_MATCH_DRAWN = 0, SC_MATCH_WON = 1 } ScMatchOutcome;

/* Makes a clear card. On failure *card is NULL. */
SC_API ScStatus sc_card_new(const ScRules *rules, const ScAllocator *allocator, ScCard **card);
SC_API void sc_card_free(ScCard *card);
/* Why the card failed, or "". It lasts until the card is cleared. */
SC_API const char *sc_card_message(const ScCard *card);

SC_API void sc_card_clear(ScCard *card);
/* A clear card has the least sides that the rules allow. This gives it `count`, and comes before
   any call about the further ones. One side alone has a bye, unless a league adds absent ones. */
SC_API ScStatus sc_card_sides(ScCard *card, size_t count);
/* Gives an entered field its value. A fact may be given for any side. */
SC_API ScStatus sc_card_enter(ScCard *card, size_t field, int side, ScRatio value);
/* An organiser's ruling: pins one side's point, whatever is entered and whatever the rules say. */
SC_API ScStatus sc_card_override(ScCard *card, size_t field, int side, ScRatio value);
/* Enters the field `place`: from 1, and taken as given, so equal numbers share a place. A side that
   is given 0 is unplaced. So is one that is given nothing, unless all the others forfeit. */
SC_API ScStatus sc_card_enter_place(ScCard *card, int side, size_t place);
/* Side 0 has no opponent. Whatever is given for another side is ignored. */
SC_API ScStatus sc_card_bye(ScCard *card);
SC_API ScStatus sc_card_forfeit(ScCard *card, int side);
/* Under `sides all`, the side has no result: it is unplaced, and nothing may be given for it.
   A league adds such a side by itself, for each entrant whom a match leaves out. */
SC_API ScStatus sc_card_absent(ScCard *card, int side);
/* For rules that read `round_number`, which is otherwise 0. A league gives it to the card itself.
 */
SC_API ScStatus sc_card_round(ScCard *card, uint32_t round);
/* Refuses a missing number, a `player` point held by two sides, a broken `require` or `ensure`, a
   match in a hole of a table, a bye or forfeit that the rules put no price on, counts that a
   format's match cannot end with, and a card that needs places and has nothing on it.
   A lower tier that no rule reads may be left at 0. */
SC_API ScStatus sc_card_score(ScCard *card);

/* These have answers from a successful sc_card_score until the card next changes. */
SC_API ScRatio sc_card_value(const ScCard *card, size_t field, int side);
SC_API ScMatchOutcome sc_card_outcome(const ScCard *card, int side);
/* From 1. It is 0 for a side that is unplaced, and under rules without a `sides` line. */
SC_API size_t sc_card_place(const ScCard *card, int side);

/* Clears the card, and scores `count` matches that have no round, bye, forfeit or override.
   Under rules with a `sides` line it is SC_BAD_CALL.

   `entered` and `scored` each hold one pointer for every field. A point's column has side s of
   match m at [2 * m + s], and a fact's has match m at [m]. Values count the field's
   SC_FIELD_ENTERED_UNIT or SC_FIELD_SCORED_UNIT. In `entered`, a column is NULL for a computed
   point or to take the default; in `scored`, if it is not wanted. No two columns may overlap.
   `outcomes` gets side 0's ScMatchOutcome in each match, and may be NULL.

   Matches are checked as sc_card_score checks them, and a score beyond 32 bits is SC_TOO_LARGE.
   *done, unless `done` is NULL, is how many were scored: after a failure, the index of the match
   at fault. What the columns hold from there on is unspecified. */
SC_API ScStatus sc_card_score_many(ScCard *card, size_t count, const int32_t *const *entered,
                                   int32_t *const *scored, int8_t *outcomes, size_t *done);

/* ---- Ranking ----

   A call that fails leaves the league as it was, with one exception: after SC_NO_MEMORY from any
   call but sc_league_rank, every later change or ranking fails too, and it can only be freed. */

/* Makes an empty league. On failure *league is NULL. */
SC_API ScStatus sc_league_new(const ScRules *rules, const ScAllocator *allocator,
                              ScLeague **league);
SC_API void sc_league_free(ScLeague *league);
/* Why the latest failed call failed, or "". */
SC_API const char *sc_league_message(const ScLeague *league);

/* Finds the entrant with this name, or adds one. Entrants are numbered in the order added.
   Under `sides all` there can be up to sc_rules_most_sides. */
SC_API ScStatus sc_league_enrol(ScLeague *league, const char *name, size_t *entrant);
SC_API size_t sc_league_entrant_count(const ScLeague *league);
/* As first written, with single spaces. It lasts as long as the league. */
SC_API const char *sc_league_name(const ScLeague *league, size_t entrant);

/* A trait that is never set counts as 0. */
SC_API ScStatus sc_league_set_number(ScLeague *league, size_t entrant, const char *trait,
                                     ScRatio value);
SC_API ScStatus sc_league_set_text(ScLeague *league, size_t entrant, const char *trait,
                                   const char *value);
/* Replaces the rules' `seed`, which `random` draws from. */
SC_API ScStatus sc_league_set_seed(ScLeague *league, int64_t seed);

/* Scores the card, which must be of the same rules, and records it with `a` as side 0.
   In a bye, `b` is SC_NOT_FOUND. Rounds count from 1, and 0 is no round. A bye with a round
   counts once that round, or a later one, has a match that is no bye. Beyond what sc_card_score
   needs, a lower tier that a rule or a key reads must be entered for every side. */
SC_API ScStatus sc_league_add_match(ScLeague *league, ScCard *card, size_t a, size_t b,
                                    uint32_t round);
/* The same for any number of sides: `entrants` has one for each side of the card. Under
   `sides all` the league's other entrants are absent from the match, even those enrolled later. */
SC_API ScStatus sc_league_add_sides(ScLeague *league, ScCard *card, const size_t *entrants,
                                    size_t count, uint32_t round);
/* How many matches have been added, removed ones included. Matches are numbered in the order added,
   so this is the number that the next one gets. */
SC_API size_t sc_league_match_count(const ScLeague *league);
/* Replaces a match, as if this one had been added in its place. */
SC_API ScStatus sc_league_correct_match(ScLeague *league, size_t match, ScCard *card, size_t a,
                                        size_t b, uint32_t round);
SC_API ScStatus sc_league_correct_sides(ScLeague *league, size_t match, ScCard *card,
                                        const size_t *entrants, size_t count, uint32_t round);
/* Takes a match out, as if it had never been added. Its entrants stay, other matches keep their
   numbers, and its own then refers to nothing. */
SC_API ScStatus sc_league_remove_match(ScLeague *league, size_t match);
/* Adds a bonus, or if it is negative a penalty, to an entrant's total of a point. */
SC_API ScStatus sc_league_adjust(ScLeague *league, size_t entrant, size_t field, ScRatio amount);

/* Orders the entrants by `rank by`. The functions below have answers until the next change.
   Under `sides all` it scores the matches again with any later entrants, and so may refuse one. */
SC_API ScStatus sc_league_rank(ScLeague *league);
/* The entrant on a row of the table. Those who are level are listed by name. */
SC_API size_t sc_league_entrant_at(const ScLeague *league, size_t position);
/* From 1, and shared by those who are level: 1, 2, 2, 4. It is 0 for one whom `unranked` or `annul`
   leaves without a rank; those are on the last rows. */
SC_API size_t sc_league_place(const ScLeague *league, size_t entrant);
/* How many of the entrant's matches, byes included, had this outcome. */
SC_API size_t sc_league_count(const ScLeague *league, size_t entrant, ScMatchOutcome outcome);
/* Any key's value. A measure that divides by 0 can be infinite. */
SC_API double sc_league_value(const ScLeague *league, size_t entrant, size_t key);
/* The same exactly, for a key that is a plain total, such as `tp` or `gap.vp`; else den is 0. */
SC_API ScRatio sc_league_total(const ScLeague *league, size_t entrant, size_t key);

/* ---- Playing a format ----

   A party is one player or several. Players are numbered party by party. Once the match is made,
   nothing here allocates. An event that is impossible returns SC_REFUSED and changes nothing. */

/* Tier 0 is the unit, and the last is the match. Rules without a format have none. */
SC_API size_t sc_rules_tier_count(const ScRules *rules);
SC_API const char *sc_rules_tier_name(const ScRules *rules, size_t tier);

/* Starts a match of 2 to 256 parties, with at most 4096 players. `party_sizes` may be NULL if each
   is one player. The latest `undo_depth` events can be undone. On failure *play is NULL. */
SC_API ScStatus sc_play_new(const ScRules *rules, size_t party_count, const size_t *party_sizes,
                            size_t undo_depth, const ScAllocator *allocator, ScPlay **play);
SC_API void sc_play_free(ScPlay *play);
/* Why the latest event was refused, or "". */
SC_API const char *sc_play_message(const ScPlay *play);

/* The party wins this unit outright. */
SC_API ScStatus sc_play_won(ScPlay *play, size_t party);
/* The players go out together. The last party with a player left wins the unit; if none is left,
   the unit starts again. */
SC_API ScStatus sc_play_out(ScPlay *play, const size_t *players, size_t count);
SC_API ScStatus sc_play_undo(ScPlay *play);
/* Begins a new match between the same parties. */
SC_API void sc_play_restart(ScPlay *play);

/* The party's score in a tier that is being played, such as its rounds in this heat; else 0. */
SC_API size_t sc_play_score(const ScPlay *play, size_t tier, size_t party);
/* 1 if the player is still in this unit, and 0 if they are out or sit it out. */
SC_API int sc_play_is_in(const ScPlay *play, size_t player);
/* The highest tier that the party would take by winning this unit, or SC_NOT_FOUND. */
SC_API size_t sc_play_point(const ScPlay *play, size_t party);
/* The same in words, such as "MATCH POINT", or NULL. */
SC_API const char *sc_play_announcement(const ScPlay *play, size_t party);
/* The party that has won the match, or SC_NOT_FOUND. */
SC_API size_t sc_play_winner(const ScPlay *play);

#ifdef __cplusplus
}
#endif

#endif
