#include "runtime/edit/paste.h"

#include "runtime/base/name.h"
#include "runtime/grid/escape.h"
#include "runtime/sheet/cell.h"
#include "runtime/sheet/encoding.h"
#include "runtime/sheet/json/rows.h"
#include "runtime/sheet/numeral.h"
#include "runtime/sheet/vocabulary.h"

static const char DIGITS[] = "0123456789";

typedef struct {
    uint32_t number;
    const char *text; /* which holds more than spaces */
} Line;

typedef struct {
    ScArena *arena;
    ScDiagnostics *diagnostics;
    const char *name;
    ScStringList headers;
    SC_LIST(Line) lines;
} Paste;

#define DOUBT(paste, line, ...)                                                                    \
    sc_diagnose((paste)->diagnostics, SC_SEVERITY_ERROR, "row", (paste)->name, (line)->number,     \
                __VA_ARGS__)

static const char *quoted(const Paste *paste, const char *text) {
    return sc_cell_quoted(paste->arena, sc_cell_tidy(sc_cell_of(text)));
}

/* A spreadsheet saves empty cells, and a letter has a comma after each name. */
static void split_lines(Paste *paste, const char *text) {
    for (uint32_t number = 1; *text; number++) {
        size_t length = strcspn(text, "\r\n"), kept = length;
        while (kept > 0 && strchr(" \t,;", text[kept - 1]))
            kept--;
        if (*sc_name_key(paste->arena, text, kept))
            SC_PUSH(paste->arena, paste->lines,
                    (Line){number, sc_strndup(paste->arena, text, kept)});
        text += length + (text[length] ? strlen(sc_line_end(text + length)) : 0);
    }
}

/* ---- The heading ---- */

/* The header that a first line such as `Name` or `Players:` stands for, or NULL. */
static const char *heading_of(const Paste *paste) {
    const char *gist = sc_header_gist(paste->arena, sc_cell_of(paste->lines.items->text));
    size_t length = strlen(gist);
    length -= length > 0 && gist[length - 1] == ':';
    length -= length > 0 && gist[length - 1] == 's';
    gist = sc_strndup(paste->arena, gist, length);
    return sc_is_header_of_names(gist) ? gist : NULL;
}

/* ---- Numbers and bullets ---- */

static size_t bullet_length(const char *text) {
    static const char *const bullets[] = {"*", "+", ">", "•", "◦", "▪", "‣", "·", "●", "○"};
    for (size_t i = 0; i < SC_COUNT(bullets); i++)
        if (strncmp(text, bullets[i], strlen(bullets[i])) == 0)
            return strlen(bullets[i]);
    return sc_dash_length(text, text + strlen(text));
}

static bool is_break(const char *text) {
    return !*text || *text == '\t' || sc_space_length(text, text + strlen(text)) > 0;
}

/* What follows the line's `-`, `1.`, `(2)` or `3 -`, or NULL if it has none. A number with no mark
   after it counts only if it is the line's place among several, as `1860 Munich` is a name. */
static const char *past_marker(const char *text, size_t place) {
    text += strspn(text, " ");
    size_t bullet = bullet_length(text);
    if (bullet > 0) /* but `-x-` is a name */
        return text[bullet] && text[strlen(text) - 1] == *text ? NULL : text + bullet;
    text += strspn(text, "#(");
    size_t digits = strspn(text, DIGITS);
    const char *rest = text + digits, *dash = rest + strspn(rest, " ");
    if (digits == 0)
        return NULL;
    if (strspn(rest, ".):") > 0 && strspn(rest + 1, DIGITS) == 0)
        return rest + strspn(rest, ".):");
    if (bullet_length(dash) > 0 && is_break(dash + bullet_length(dash)))
        return dash + bullet_length(dash);
    return place > 0 && *rest && is_break(rest) &&
                   sc_ratio_parse(text, digits).num == (int64_t)place
               ? rest
               : NULL;
}

static bool have_one_number(const Line *one, const Line *other) {
    size_t digits = strspn(one->text, DIGITS);
    return digits > 0 && strncmp(one->text, other->text, digits + 1) == 0;
}

/* They are no part of the names if every line has one, and they are if few lines do. */
static void drop_markers(Paste *paste) {
    Line *lines = paste->lines.items, *unmarked = NULL;
    size_t count = paste->lines.count, marked = 0;
    for (size_t i = count; i-- > 0;) {
        bool has_marker = past_marker(lines[i].text, count > 1 ? i + 1 : 0) != NULL;
        marked += has_marker;
        unmarked = has_marker ? unmarked : &lines[i];
    }
    if (unmarked && marked > 1 && 2 * marked >= count)
        DOUBT(paste, unmarked, "%s has no number or bullet, but other lines have",
              quoted(paste, unmarked->text))
            ->help = "remove the line if it is no entrant, or else mark it as the others are";
    else if (!unmarked && count > 1 && have_one_number(&lines[0], &lines[1]))
        DOUBT(paste, &lines[1], "%s starts with the same number as the line above",
              quoted(paste, lines[1].text))
            ->help = "number the lines in order; or, if it is part of each name, put the names in "
                     "double quotes";
    for (size_t i = 0; i < count && !unmarked; i++) {
        const char *rest = past_marker(lines[i].text, i + 1);
        lines[i].text = rest + strspn(rest, " \t");
    }
}

/* ---- Cells ---- */

/* One comma or bar with a space after it is how a name is written: `Smith, John`. */
static bool may_be_several(const char *text) {
    const char *mark = strpbrk(text, ",;|");
    return mark && (*mark == ';' || mark[1] != ' ' || strpbrk(mark + 1, ",;|") ||
                    (*mark == ',' && strpbrk(mark, DIGITS)));
}

static bool is_in_quotes(ScCell cell) {
    return cell.length >= 2 && cell.text[0] == '"' && cell.text[cell.length - 1] == '"';
}

static void doubt_name(const Paste *paste, const Line *line) {
    const char *at = strchr(line->text, '@');
    if (is_in_quotes(sc_cell_tidy(sc_cell_of(line->text))) && !strstr(line->text, "\",\""))
        return;
    if (may_be_several(line->text))
        DOUBT(paste, line, "%s may be one name, several, or a row of cells",
              quoted(paste, line->text))
            ->help = "put each name on a line of its own, in double quotes if it has commas; or "
                     "start with a line that names the columns, such as `name,club`";
    else if (at && strchr(at, '.') && strchr(line->text, '<'))
        DOUBT(paste, line, "%s has an e-mail address, which would be shown as part of the name",
              quoted(paste, line->text))
            ->help = "remove the address";
}

static size_t cells_in(const Line *line) {
    size_t count = 1;
    for (const char *tab = line->text; (tab = strchr(tab, '\t')); tab++)
        count++;
    return count;
}

/* A spreadsheet has quoted any cell that needs it, just as CSV would. */
static void write_row(ScText *out, const char *text) {
    for (;; text++) {
        size_t length = strcspn(text, "\t");
        ScCell cell = sc_cell_tidy((ScCell){text, length});
        if (is_in_quotes(cell))
            sc_text_bytes(out, cell.text, cell.length);
        else
            sc_write_csv_cell(out, sc_strndup(out->arena, cell.text, cell.length), ',');
        text += length;
        if (!*text)
            return;
        sc_text_add(out, ",");
    }
}

static void check_cells(const Paste *paste, size_t *width) {
    SC_EACH(const Line, line, paste->lines) {
        size_t cells = cells_in(line);
        if (cells > paste->headers.count) {
            DOUBT(paste, line, "this line has %zu cells, but the entrants have only `%s`", cells,
                  sc_join(paste->arena, paste->headers, "`, `"))
                ->help = "start with a line that names the columns, one of them `name`";
            return;
        }
        *width = cells > *width ? cells : *width;
    }
    SC_EACH(const Line, line, paste->lines)
        if (*width == 1)
            doubt_name(paste, line);
}

static ScText csv_of(const Paste *paste, const char *heading) {
    ScText csv = {.arena = paste->arena};
    size_t width = 1;
    check_cells(paste, &width);
    for (size_t column = 0; column < width; column++) {
        sc_text_add(&csv, column > 0 ? "," : "");
        sc_write_csv_cell(&csv, width > 1 ? paste->headers.items[column] : heading, ',');
    }
    uint32_t written = 0;
    SC_EACH(const Line, line, paste->lines) {
        sc_text_repeat(&csv, '\n', line->number - written);
        write_row(&csv, line->text);
        written = line->number;
    }
    return csv;
}

/* A workbook's cells as they would be pasted. False unless just one tab has any, all of them sure.
 */
static bool copy_only_tab(ScArena *arena, const ScDataFile *file, ScText *text) {
    ScTabList tabs = sc_workbook_tabs(arena, file->name, file->bytes, file->length,
                                      &(ScDiagnostics){.arena = arena});
    SC_EACH(const ScTab, tab, tabs) {
        if (tab->doubts.count > 0 || (tab->csv.length > 0 && (text->length > 0 || tab->is_hidden)))
            return false;
        bool is_quoted = false;
        for (const char *at = sc_text_string(&tab->csv); *at; at++) {
            is_quoted ^= *at == '"';
            sc_text_bytes(text, *at == ',' && !is_quoted ? "\t" : at, 1);
        }
    }
    return text->length > 0;
}

bool sc_transcribe_paste(ScArena *arena, ScDataFile *file, ScStringList headers,
                         ScDiagnostics *diagnostics) {
    ScText decoded = {.arena = arena};
    if (!sc_is_workbook(file->bytes, file->length))
        decoded = sc_decode_as(arena, file->bytes, file->length,
                               sc_encoding_or(file->encoding, file->bytes, file->length));
    else if (!copy_only_tab(arena, file, &decoded))
        return false;
    const char *text = sc_text_string(&decoded);
    if (strlen(text) < decoded.length || sc_is_json(text, decoded.length))
        return false;
    Paste paste = {arena, diagnostics, file->name, .headers = headers};
    split_lines(&paste, text);
    const char *heading = paste.lines.count > 0 ? heading_of(&paste) : NULL;
    if (heading) {
        paste.lines.items++;
        paste.lines.count--;
    } else if (sc_find_header(arena, text, decoded.length, (ScHeaderClues){0}).is_found) {
        return false;
    }
    drop_markers(&paste);
    ScText csv = csv_of(&paste, heading ? heading : "name");
    *file = (ScDataFile){file->name, csv.bytes, .length = csv.length};
    return true;
}
