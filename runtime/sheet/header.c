/* The first rows are split with each separator in turn. The header is the earliest that has the
   words of one, and the separator is whichever gave it the most cells. */
#include "runtime/sheet/header.h"

#include "runtime/sheet/cell.h"
#include "runtime/sheet/vocabulary.h"

#include <limits.h>
#include <string.h>

/* The header is looked for among this many rows that are not empty. */
enum { MOST_ROWS = 30 };

static const char SEPARATORS[] = {',', ';', '\t', '|'};

typedef struct {
    ScHeaderPlace place;
    size_t filled; /* cells */
} Candidate;

typedef struct {
    ScArena *arena;
    ScHeaderClues clues;
    ScCell text, *cells;
    bool wants_sides; /* columns for two, rather than one for a name */
    SC_LIST(Candidate) rows;
} Search;

static bool has_gist(ScStringList gists, const char *gist) {
    SC_EACH(const char *const, each, gists)
        if (sc_same(*each, gist))
            return true;
    return false;
}

static bool names_columns(const Search *search, ScStringList gists) {
    SC_EACH(const char *const, alias, search->clues.aliases)
        if (has_gist(gists, sc_header_gist(search->arena, (ScCell){*alias, strlen(*alias)})))
            return true;
    if (search->wants_sides)
        return sc_find_side_headers(gists, NULL, &(ScSideHeaders){0});
    SC_EACH(const char *const, gist, gists)
        if (sc_is_header_of_names(*gist) ||
            (sc_is_among(*gist, SC_LAST_NAME_GISTS) && gists.count > 1) ||
            (search->clues.has_places && sc_is_header_of_racers(*gist)))
            return true;
    return false;
}

/* Entrants may be called `A` or `Player 1`, but their rows have numbers too. Those in the header
   of a grid count up from 1. */
static Candidate judge(const Search *search, const ScCsvRow *row, char separator, bool is_first) {
    ScStringList gists = {0};
    bool has_number = false;
    int64_t next_round = 1;
    for (size_t i = 0; i < row->width && i < SC_MOST_COLUMNS; i++) {
        ScCell cell = search->cells[i], halves[2];
        if (cell.length == 0)
            continue;
        SC_PUSH(search->arena, gists, sc_header_gist(search->arena, cell));
        if (search->clues.has_places && !search->wants_sides &&
            sc_cell_number(cell).num == next_round)
            next_round++;
        else
            has_number |=
                sc_ratio_valid(sc_cell_number(sc_cell_pair(cell, halves) ? halves[0] : cell));
    }
    bool is_header = (is_first || !has_number) && names_columns(search, gists);
    return (Candidate){{separator, row->line, is_header}, gists.count};
}

static void gather_rows(Search *search, char separator, uint32_t from_line) {
    ScCsv csv = sc_csv_of(search->arena, search->text.text, search->text.length, separator);
    ScCsvRow row;
    for (size_t i = 0; i < MOST_ROWS && sc_csv_row(&csv, search->cells, SC_MOST_COLUMNS, &row);) {
        if (row.line < from_line)
            continue;
        SC_PUSH(search->arena, search->rows, judge(search, &row, separator, i++ == 0));
        if (SC_LAST(search->rows).place.is_found)
            return;
    }
}

/* The separator that a first line such as `sep=;` declares, or 0. */
static char declared_separator(ScCell text) {
    static const char start[] = "sep=";
    size_t at = (text.length > 0 && *text.text == '"') + sizeof start - 1;
    if (at >= text.length ||
        !sc_cell_is((ScCell){text.text + at - (sizeof start - 1), sizeof start - 1}, start) ||
        !memchr(SEPARATORS, text.text[at], sizeof SEPARATORS))
        return 0;
    return text.text[at];
}

static const Candidate *first_header(const Search *search) {
    const Candidate *best = NULL;
    SC_EACH(const Candidate, row, search->rows)
        if (row->place.is_found &&
            (!best || row->place.line < best->place.line ||
             (row->place.line == best->place.line && row->filled > best->filled)))
            best = row;
    return best;
}

/* Where no row has the words of a header, this one will be told which columns it lacks. */
static const Candidate *first_wide_row(const Search *search) {
    size_t cells[UCHAR_MAX + 1] = {0}, widest = 0;
    char separator = *SEPARATORS;
    SC_EACH(const Candidate, row, search->rows)
        if ((cells[(unsigned char)row->place.separator] += row->filled) >
            cells[(unsigned char)separator])
            separator = row->place.separator;
    SC_EACH(const Candidate, row, search->rows)
        if (row->place.separator == separator && row->filled > widest)
            widest = row->filled;
    SC_EACH(const Candidate, row, search->rows)
        if (row->place.separator == separator && 2 * row->filled >= widest + (widest > 2))
            return row;
    return NULL;
}

static const Candidate *search_rows(Search *search, char declared, uint32_t from_line) {
    search->rows.count = 0;
    for (size_t i = 0; i < sizeof SEPARATORS; i++)
        if (!declared || declared == SEPARATORS[i])
            gather_rows(search, SEPARATORS[i], from_line);
    return first_header(search);
}

ScHeaderPlace sc_find_header(ScArena *arena, const char *text, size_t length, ScHeaderClues clues) {
    ScArena *scratch = sc_arena_child(arena);
    Search search = {
        scratch, clues, {text, length}, .cells = SC_NEW_ARRAY(scratch, ScCell, SC_MOST_COLUMNS)};
    char declared = declared_separator(search.text);
    ScHeaderPlace place =
        declared ? (ScHeaderPlace){declared, 1, false} : (ScHeaderPlace){',', 0, false};
    if (clues.separator)
        place.separator = declared = clues.separator;
    search.wants_sides = clues.is_of_results && !clues.has_places;
    const Candidate *row = search_rows(&search, declared, place.line);
    if (!row && clues.is_of_results) {
        search.wants_sides = !search.wants_sides;
        row = search_rows(&search, declared, place.line);
    }
    row = row ? row : first_wide_row(&search);
    place = row ? row->place : place;
    sc_arena_free(scratch);
    return place;
}
