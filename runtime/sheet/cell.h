/* What a cell can mean. Every spelling of a score, a flag or a round is known here alone. */
#ifndef SC_SHEET_CELL_H
#define SC_SHEET_CELL_H

#include "runtime/base/diagnostic.h"
#include "runtime/base/ratio.h"
#include "runtime/sheet/transcript.h"

#include <string.h>

/* Whether the cell is this lower-case word, in any case. */
static inline bool sc_cell_is(ScCell cell, const char *word) {
    size_t i = 0;
    for (; word[i]; i++)
        if (i == cell.length || sc_lower(cell.text[i]) != (unsigned char)word[i])
            return false;
    return i == cell.length;
}

static inline ScCell sc_cell_of(const char *text) {
    return (ScCell){text, strlen(text)};
}

static inline bool sc_cell_equals(ScCell one, ScCell other) {
    return one.length == other.length && memcmp(one.text, other.text, one.length) == 0;
}

/* Without the spaces around it, or the apostrophe that keeps a spreadsheet from running it. */
ScCell sc_cell_tidy(ScCell cell);

/* Whether it is any of these lower-case words. */
bool sc_cell_among(ScCell cell, const char *const *words, size_t count);

/* Whether it is empty, or holds only dashes. */
bool sc_cell_is_void(ScCell cell);
/* Whether it is void, or says `bye`, perhaps between brackets, dashes or stars. */
bool sc_cell_is_nobody(ScCell cell);

/* Its opposite, which most names show at a glance. */
static inline bool sc_cell_names_someone(ScCell cell) {
    unsigned first = (unsigned)*cell.text | ('a' - 'A');
    bool is_word = (first - 'a' <= 'z' - 'a') & (cell.length > sizeof "bye" - 1);
    bool may_be_unpaired = (first == 'n') & (cell.length == sizeof "not paired" - 1);
    return (is_word & !may_be_unpaired) || !sc_cell_is_nobody(cell);
}

#define SC_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Eight bytes, the first lowest, in which each digit has become its value. */
static inline uint64_t sc_digit_word(const char *text) {
    const unsigned char *b = (const unsigned char *)text;
    uint64_t word = (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 |
                    (uint64_t)b[3] << 24 | (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 |
                    (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
    return word ^ SC_EACH_BYTE('0');
}

/* The lowest bit set is in the first byte of such a word that is no digit. */
static inline uint64_t sc_non_digits(uint64_t word) {
    return (word | (word + SC_EACH_BYTE(6))) & SC_EACH_BYTE(0xf0);
}

/* The commonest number by far: one to eight digits and nothing else. They are read as one word,
   because a branch on how many there are would often be mispredicted. The cell must be padded. */
static inline bool sc_cell_digits(ScCell cell, uint32_t *value) {
    if (cell.length - 1 >= sizeof(uint64_t))
        return false;
    /* Zeros are shifted in ahead of the first. */
    uint64_t word = sc_digit_word(cell.text) << (64 - 8 * cell.length);
    if (sc_non_digits(word))
        return false;
    /* Neighbours join into pairs, fours and then all eight. */
    word = (word * 10 + (word >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
    word = (word * 100 + (word >> 16)) & UINT64_C(0x0000ffff0000ffff);
    *value = (uint32_t)(word * 10000 + (word >> 32));
    return true;
}

/* Splits a padded cell at a hyphen or a colon that follows its first digits, of which there are
   at most eight. */
static inline bool sc_cell_split_digits(ScCell cell, ScCell halves[2]) {
    if (cell.length == 0)
        return false;
    uint64_t others = sc_non_digits(sc_digit_word(cell.text)), before = (others - 1) & ~others;
    size_t digits = (before >> 7 & SC_EACH_BYTE(1)) * SC_EACH_BYTE(1) >> 56;
    halves[0] = (ScCell){cell.text, digits};
    halves[1] = (ScCell){cell.text + digits + 1, cell.length - digits - 1};
    return digits < cell.length && (cell.text[digits] == '-' || cell.text[digits] == ':');
}

/* Reads `a`, `b` or nothing as a bit for each side, without a branch on which: that cannot be
   predicted. */
static inline bool sc_cell_side_letter(ScCell cell, unsigned *sides) {
    unsigned letter = (unsigned)*cell.text - 'a';
    unsigned is_letter = (letter < 2) & (cell.length == 1);
    *sides = (letter + 1) & (0 - is_letter);
    return cell.length == is_letter;
}

/* Invalid if it is not a number. It takes `1,234` for a decimal. */
ScRatio sc_cell_number(ScCell cell);

static inline bool sc_cell_is_number(ScCell cell) {
    return sc_ratio_valid(sc_cell_number(cell));
}

/* What tells `1,234` the decimal from `1,234` the thousand. */
typedef struct {
    const char *column; /* for messages */
    char separator;
    const ScKnownDecimals *decimals;
    ScRatio step, least, most; /* invalid where there is none */
} ScNumberPlace;

ScDiagnostic *sc_cell_read_number(ScArena *arena, ScNumberPlace place, ScCell cell,
                                  ScRatio *number);
/* Whether it is what a spreadsheet shows for a formula that failed, such as `#REF!`. */
bool sc_cell_is_error(ScCell cell);
/* Whether it is a formula that fetches another cell, such as `=Draw!A1`, in place of its value. */
bool sc_cell_is_reference(ScCell cell);
/* A fault if the cell looks like what a spreadsheet makes of `2-1` or `2:1`. */
ScDiagnostic *sc_cell_date_fault(ScArena *arena, const char *column, ScCell cell);

bool sc_cell_flag(ScCell cell, bool *flag);
/* Splits `1200-1000`, `3:1` or `-2--5` into its halves. */
bool sc_cell_pair(ScCell cell, ScCell halves[2]);
/* Reads `3`, `R3` or `Round 3`. */
bool sc_cell_round(ScCell cell, uint32_t *round);
/* Whether it is written as a round's number, but has too many digits. */
bool sc_cell_is_past_rounds(ScCell cell);

/* The cell in backquotes for a message, cut short if it is long. */
const char *sc_cell_quoted(ScArena *arena, ScCell cell);
/* "`COLUMN` is `CELL`, but must be EXPECTED", unless it is a spreadsheet's error. */
ScDiagnostic *sc_cell_fault(ScArena *arena, const char *column, ScCell cell, const char *expected);

#endif
