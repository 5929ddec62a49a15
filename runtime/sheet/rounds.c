#include "runtime/sheet/rounds.h"

#include "runtime/sheet/cell.h"
#include "runtime/sheet/numeral.h"

#define ROUND_WORDS "round rd rnd week matchday gameweek race"

/* A run of letters or of digits, in lower case. It is empty at the end of the text. */
typedef struct {
    char text[sizeof "quarterfinals"];
    uint32_t number; /* or 0 */
    bool is_joined;  /* to the one before, by no more than a mark such as `-` */
} Word;

static int class_of(char byte) {
    bool is_letter =
        (unsigned char)byte >= 0x80 || (sc_lower(byte) >= 'a' && sc_lower(byte) <= 'z');
    return is_letter ? 'a' : byte >= '0' && byte <= '9' ? '0' : 0;
}

static Word next_word(ScCell *cell) {
    enum { MOST_DIGITS = 3 }; /* more are a year */
    const char *at = cell->text, *end = at + cell->length;
    for (size_t gap = 1; at < end && gap > 0; at += gap) {
        gap = sc_dash_length(at, end) + sc_space_length(at, end);
        gap = gap ? gap : !class_of(*at);
    }
    Word word = {.is_joined = at == cell->text + 1 && strchr("-+&.", *cell->text)};
    size_t length = 0;
    for (int class = at < end ? class_of(*at) : 0;
         at < end && class_of(*at) == class && !sc_space_length(at, end); at++, length++)
        if (length + 1 < sizeof word.text)
            word.text[length] = (char)sc_lower(*at);
    if (class_of(*word.text) == '0' && length <= MOST_DIGITS)
        word.number = (uint32_t)sc_ratio_parse(word.text, length).num;
    *cell = (ScCell){at, (size_t)(end - at)};
    return word;
}

static bool is_among(Word word, const char *list) {
    return *word.text && sc_is_among(word.text, list);
}

/* Moves past the `round 3` or `3rd round` that starts here, and returns its number; or 0. */
static uint32_t take_round(ScCell *cell, const char *words) {
    ScCell rest = *cell;
    Word first = next_word(&rest), second = next_word(&rest);
    if (first.number && is_among(second, "st nd rd th") && is_among(next_word(&rest), words)) {
        *cell = rest;
        return first.number;
    }
    if (!second.number || !is_among(first, words))
        return 0;
    *cell = rest;
    return second.number;
}

/* As in `1-3` or `1 to 3`. */
static bool runs_on(ScCell rest) {
    Word word = next_word(&rest);
    return (word.number && word.is_joined) || (is_among(word, "to and") && next_word(&rest).number);
}

static bool is_named_round(ScCell cell) {
    char gist[sizeof "thirdplaceplayoff"] = {0};
    size_t length = 0;
    for (size_t i = 0; i < cell.length; i++) {
        if (class_of(cell.text[i]) && length + 1 == sizeof gist)
            return false;
        if (class_of(cell.text[i]))
            gist[length++] = cell.text[i];
    }
    return length > 0 &&
           sc_is_among(gist,
                       "final finals grandfinal semifinal semifinals quarterfinal "
                       "quarterfinals thirdplace thirdplaceplayoff playoff playoffs roundof16 "
                       "roundof32 roundof64");
}

/* What follows the number may be a date or a place, but nothing that sets its rows apart. */
static bool says_no_more(ScCell rest) {
    if (runs_on(rest))
        return false;
    for (Word word; *(word = next_word(&rest)).text;)
        if (is_among(word, ROUND_WORDS " group pool division stage section standings table ranking "
                                       "losers winners"))
            return false;
    return true;
}

bool sc_heads_round(ScCell cell, uint32_t *number) {
    *number = take_round(&cell, ROUND_WORDS);
    return *number ? says_no_more(cell) : is_named_round(cell);
}

bool sc_tab_is_round(ScCell name, uint32_t *number) {
    ScCell rest = name;
    *number = next_word(&rest).number;
    if (*number && rest.length == 0)
        return true;
    *number = take_round(&name, ROUND_WORDS " r");
    return *number ? says_no_more(name) : is_named_round(name);
}

uint32_t sc_round_in_name(ScCell name) {
    uint32_t found = 0;
    while (name.length > 0) {
        uint32_t number = take_round(&name, ROUND_WORDS " rounds r");
        if (number && ((found && number != found) || runs_on(name)))
            return SC_NONE;
        if (number)
            found = number;
        else
            next_word(&name);
    }
    return found;
}
