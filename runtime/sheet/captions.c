#include "runtime/sheet/captions.h"

#include "runtime/base/date.h"
#include "runtime/sheet/cell.h"

/* If one of these words starts the cell, takes it away with the space or colon after it. */
static bool drop_word(ScCell *cell, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(words[i]);
        if (cell->length < length || !sc_cell_is((ScCell){cell->text, length}, words[i]) ||
            (cell->length > length && cell->text[length] != ' ' && cell->text[length] != ':'))
            continue;
        length += cell->length > length;
        *cell = sc_cell_tidy((ScCell){cell->text + length, cell->length - length});
        return true;
    }
    return false;
}

static size_t leading_digits(ScCell cell) {
    size_t count = 0;
    while (count < cell.length && cell.text[count] >= '0' && cell.text[count] <= '9')
        count++;
    return count;
}

bool sc_is_total(ScCell cell) {
    static const char *const words[] = {"total", "totals",  "grand total", "subtotal",
                                        "sum",   "average", "count"};
    cell.length -= cell.length > 0 && cell.text[cell.length - 1] == ':';
    return sc_cell_among(cell, words, SC_COUNT(words));
}

static bool is_head_count(ScCell cell) {
    static const char *const words[] = {" players", " entrants", " teams", " participants",
                                        " matches", " games",    " rows"};
    size_t digits = leading_digits(cell);
    return digits > 0 && sc_cell_among((ScCell){cell.text + digits, cell.length - digits}, words,
                                       SC_COUNT(words));
}

bool sc_is_date(ScCell cell) {
    char text[sizeof "Wednesday 30 September 2027 18:30:00"] = {0};
    return cell.length > 0 && cell.length < sizeof text &&
           sc_looks_like_date(memcpy(text, cell.text, cell.length));
}

static bool drop_stamp(ScCell *cell) {
    static const char *const starts[] = {"last updated", "last update", "updated", "printed",
                                         "generated",    "exported",    "as of"};
    return drop_word(cell, starts, SC_COUNT(starts));
}

bool sc_is_date_stamp(ScCell cell) {
    static const char *const links[] = {"on", "at"};
    if (!drop_stamp(&cell))
        return false;
    drop_word(&cell, links, SC_COUNT(links));
    return leading_digits(cell) < cell.length && sc_is_date(cell);
}

/* `Total: 3` or `Total paid`, but not `Total Eclipse`. */
static bool is_tally(ScCell cell) {
    static const char *const starts[] = {"total", "totals", "count"};
    static const char *const things[] = {"players", "entrants", "entries", "teams",
                                         "paid",    "due",      "fees"};
    return drop_word(&cell, starts, SC_COUNT(starts)) &&
           (leading_digits(cell) == cell.length || drop_word(&cell, things, SC_COUNT(things)));
}

/* A short date, such as `May 5` or `1/2`, may be a name. */
bool sc_is_footer(ScCell cell) {
    static const char *const starts[] = {
        "note",         "notes",        "source",       "signed",    "created by", "compiled by",
        "organised by", "organized by", "waiting list", "wait list", "waitlist"};
    static const char *const labels[] = {"organiser",     "organizer", "arbiter",
                                         "chief arbiter", "referee",   "tournament director",
                                         "venue",         "contact"};
    return (cell.length > 0 && cell.text[cell.length - 1] == ':') || sc_is_total(cell) ||
           is_tally(cell) || is_head_count(cell) ||
           (cell.length >= strlen("1/2/2027") && sc_is_date(cell)) ||
           sc_cell_among(cell, labels, SC_COUNT(labels)) || drop_stamp(&cell) ||
           drop_word(&cell, starts, SC_COUNT(starts));
}

bool sc_is_heading(ScCell cell) {
    static const char *const starts[] = {"round", "week",     "matchday", "group",
                                         "pool",  "division", "stage"};
    static const char *const words[] = {"final",      "finals",         "semi-finals",
                                        "semifinals", "quarter-finals", "quarterfinals",
                                        "play-offs",  "playoffs"};
    return sc_cell_among(cell, words, SC_COUNT(words)) ||
           (drop_word(&cell, starts, SC_COUNT(starts)) &&
            (cell.length == 1 || leading_digits(cell) > 0));
}

static bool is_in_word(char byte) {
    return (unsigned char)byte >= 0x80 || (sc_lower(byte) >= 'a' && sc_lower(byte) <= 'z');
}

/* Takes the next run of letters from the cell. It is empty if there is none. */
static ScCell next_word(ScCell *cell) {
    const char *start = cell->text, *end = start + cell->length;
    while (start < end && !is_in_word(*start))
        start++;
    const char *stop = start;
    while (stop < end && is_in_word(*stop))
        stop++;
    *cell = (ScCell){stop, (size_t)(end - stop)};
    return (ScCell){start, (size_t)(stop - start)};
}

/* The list is in lower case, with spaces between its words. */
static bool is_word_among(ScCell word, const char *list) {
    char text[sizeof "championships"] = {0};
    return word.length < sizeof text && sc_is_among(memcpy(text, word.text, word.length), list);
}

ScCaptionWords sc_caption_words(ScCell cell) {
    static const char words[] =
        "tournament championship championships competition event league cup open season club "
        "results scores standings table matches games fixtures pairings entrants entries players "
        "teams participants names list roster reserve reserves substitutes waiting late "
        "provisional official unofficial confirmed draft final complete pending continued more "
        "follow "
        "cancelled postponed start starts end finish kick off break lunch dinner interval time "
        "date "
        "monday tuesday wednesday thursday friday saturday sunday day today tomorrow next week "
        "morning afternoon evening night session good luck thanks thank you well done playing";
    size_t telling = 0, others = 0;
    for (ScCell word; (word = next_word(&cell)).length > 0;) {
        bool is_telling = is_word_among(word, words);
        telling += is_telling;
        others += !is_telling && !is_word_among(word, "of the for to are all so far am pm");
    }
    return telling == 0 ? SC_CAPTION_NONE : others > 0 ? SC_CAPTION_SOME : SC_CAPTION_ALL;
}

size_t sc_word_count(const char *name) {
    size_t count = 1;
    for (; *name; name++)
        count += *name == ' ';
    return count;
}

/* `Bye 2`, `Bye (3 pts)` or `Half-point bye`, but not `Kari Bye` or `Bye Bye`. */
static bool is_worded_bye(ScCell cell) {
    static const char others[] = "round rd week player team win free auto awarded requested "
                                 "half full zero point points pt pts ½";
    size_t byes = 0;
    ScCell rest = cell, word;
    while ((word = next_word(&rest)).length > 0)
        byes += sc_cell_is(word, "bye");
    while (byes == 1 && (word = next_word(&cell)).length > 0)
        if (!sc_cell_is(word, "bye") && !is_word_among(word, others))
            return false;
    return byes == 1;
}

bool sc_is_placeholder(ScCell cell) {
    static const char *const words[] = {"tbd",  "tba",         "tbc",        "n/a",
                                        "?",    "??",          "???",        "none",
                                        "null", "no opponent", "not paired", "unpaired"};
    return sc_cell_among(cell, words, SC_COUNT(words)) || is_worded_bye(cell);
}
