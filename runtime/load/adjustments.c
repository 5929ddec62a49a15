/* The adjustments file: bonus points and penalties. Each row lands in exactly one table. */
#include "runtime/load/loader.h"
#include "runtime/load/spills.h"
#include "runtime/sheet/cell.h"

#include <string.h>

/* Players, or teams. */
typedef struct {
    const ScLedger *seats;
    uint32_t name, *points; /* columns; one for each of the level's fields */
} Subject;

typedef struct {
    ScLoader *loader;
    ScSheet *sheet;
    Subject players, teams;
    uint32_t labels[SC_LABELS], round, reason; /* columns */
    const bool *is_read;                       /* each column */
    ScSpills spills;
    ScMap rows; /* the line of each in a numbered round, by its cells */
} Reader;

static bool bind_points(ScColumns *columns, Subject *subject) {
    const ScLevel *level = subject->seats->level;
    subject->points = SC_NEW_ARRAY(columns->sheet->arena, uint32_t, level->fields.count);
    bool any = false;
    for (size_t f = 0; f < level->fields.count; f++) {
        const ScField *field = &level->fields.items[f];
        bool is_point = sc_field_is_summable(field);
        uint32_t column = is_point ? sc_column_named(columns, field->name) : SC_NONE;
        if (column == SC_NONE && f == level->kill)
            column = sc_column_named(columns, "kill_points");
        if (column == SC_NONE && is_point)
            column = sc_column_aliased(columns, field->name);
        if (column == SC_NONE && is_point && field->label)
            column = sc_column_named(columns, field->label);
        subject->points[f] = column;
        any |= column != SC_NONE;
    }
    return any;
}

static void refuse_near_points(ScColumns *columns, const Subject *subject) {
    const ScLevel *level = subject->seats->level;
    for (size_t f = 0; f < level->fields.count; f++) {
        const ScField *field = &level->fields.items[f];
        if (sc_field_is_summable(field))
            sc_refuse_near_misses(
                columns,
                (ScOptionalColumn){field->name, subject->points[f] != SC_NONE, .field = field});
    }
}

static void refuse_near_misses(const Reader *reader, ScColumns *columns) {
    sc_refuse_failed_headers(columns);
    refuse_near_points(columns, &reader->players);
    if (reader->loader->team_seats) {
        refuse_near_points(columns, &reader->teams);
        sc_refuse_near(columns, "name", reader->players.name);
        sc_refuse_near(columns, "team", reader->teams.name);
    }
    for (size_t label = 0; label < SC_LABELS; label++)
        sc_refuse_near(columns, sc_label_word(label), reader->labels[label]);
    sc_refuse_near(columns, "round", reader->round);
    sc_refuse_near(columns, "reason", reader->reason);
}

static ScSpills find_spills(const Reader *reader, const ScColumns *columns) {
    const Subject *subjects[] = {&reader->players, &reader->teams};
    ScIndexList amounts = {0};
    for (size_t i = 0; i < SC_COUNT(subjects) && subjects[i]->seats; i++)
        for (size_t f = 0; f < subjects[i]->seats->level->fields.count; f++)
            SC_PUSH(reader->sheet->arena, amounts, subjects[i]->points[f]);
    return sc_find_spills(columns, amounts);
}

static void bind(Reader *reader) {
    ScLoader *loader = reader->loader;
    ScColumns columns = sc_columns_of(reader->sheet, &loader->aliases);
    reader->players =
        (Subject){loader->results->games, sc_column_of_names(&columns, loader->program), NULL};
    reader->teams = (Subject){loader->team_seats, sc_column_find(&columns, "team"), NULL};
    if (!loader->team_seats) {
        /* In a league of clubs, the entrants are the teams. */
        if (reader->players.name == SC_NONE)
            reader->players.name = reader->teams.name;
        reader->teams.name = SC_NONE;
    }
    for (size_t label = 0; label < SC_LABELS; label++)
        reader->labels[label] = sc_column_find(&columns, sc_label_word(label));
    reader->round = sc_column_find(&columns, "round");
    reader->reason = sc_column_find(&columns, "reason");
    bool has_points = bind_points(&columns, &reader->players);
    if (loader->team_seats)
        has_points |= bind_points(&columns, &reader->teams);

    if (reader->players.name == SC_NONE && reader->teams.name == SC_NONE)
        sc_column_missing(&columns, "name", NULL,
                          "there is no column `name` to say who is adjusted");
    refuse_near_misses(reader, &columns);
    reader->is_read = columns.taken;
    reader->spills = find_spills(reader, &columns);
    if (has_points || sc_has_errors(loader->diagnostics))
        return;
    const ScLevel *level = &loader->program->games;
    SC_HEADER_ERROR(&columns, "no column names a point to adjust")->help =
        level->primary == SC_NONE ? "head each column of amounts with a point's short name"
                                  : sc_format(loader->arena, "head the amounts `%s`",
                                              level->fields.items[level->primary].name);
}

/* The index of the cell's name in the roster, or SC_NONE after an error. */
static uint32_t find(Reader *reader, const ScRoster *roster, ScCell cell, const char *field) {
    const char *what = sc_same(field, "name") ? "entrant" : field;
    ScArena *arena = reader->loader->arena;
    ScTypedName name = sc_name_of(arena, cell);
    if (sc_sheet_refuse_name(reader->sheet, name, field))
        return SC_NONE;
    uint32_t index = sc_roster_find(roster, name.key);
    if (index == SC_NONE) {
        ScDiagnostic *diagnostic =
            SC_CELL_ERROR(reader->sheet, field, "name", "there is no %s `%s`", what, name.shown);
        if (sc_is_listed(reader->loader->diagnostics, diagnostic))
            diagnostic->help = sc_nearest_hint(arena, sc_nearest_name(roster, name.key), NULL);
    }
    return index;
}

static bool read_labels(Reader *reader, const ScCell *row, const char *labels[SC_LABELS]) {
    for (size_t label = 0; label < SC_LABELS; label++) {
        const ScRoster *known = &reader->loader->labels[label];
        ScCell cell = sc_cell_at(row, reader->labels[label]);
        if (cell.length == 0)
            continue;
        uint32_t index = find(reader, known, cell, sc_label_word(label));
        if (index == SC_NONE)
            return false;
        labels[label] = known->entrants.items[index].name;
    }
    return true;
}

static bool read_round(Reader *reader, ScCell cell, uint32_t *round) {
    if (cell.length == 0 || sc_cell_round(cell, round))
        return true;
    ScArena *arena = reader->loader->arena;
    const char *key = sc_name_of(arena, cell).key;
    SC_EACH(const ScNamedRound, named, reader->loader->results->named_rounds) {
        *round = named->number;
        if (sc_same(key, sc_name_key(arena, named->name, strlen(named->name))))
            return true;
    }
    sc_sheet_refuse_cell(reader->sheet, "round",
                         sc_cell_fault(arena, "round", cell, "a round's number"));
    return false;
}

static bool fits(const ScSection *section, const char *const labels[SC_LABELS]) {
    for (size_t label = 0; label < SC_LABELS; label++)
        if (labels[label] && !sc_same(labels[label], sc_section_label(section, label)))
            return false;
    return true;
}

static void refuse_ambiguous(Reader *reader, const char *name, const ScSection *a,
                             const ScSection *b) {
    size_t label = 0;
    while (label + 1 < SC_LABELS && sc_same(sc_section_label(a, label), sc_section_label(b, label)))
        label++;
    const char *word = sc_label_word(label), *example = sc_section_label(a, label);
    SC_CELL_ERROR(reader->sheet, word, "adjustment",
                  "`%s` is in more than one %s, and this adjustment does not say which", name, word)
        ->help = sc_format(reader->loader->arena, "give its `%s`, such as `%s`", word,
                           example ? example : sc_section_label(b, label));
}

/* Whether the table that the row is meant for may be one that the request leaves out. */
static bool may_be_left_out(const ScLoader *loader, const char *const labels[SC_LABELS],
                            bool has_any_seat) {
    if (loader->division && !labels[SC_LABEL_DIVISION] && !has_any_seat)
        return true;
    return loader->request->through != SC_NONE && labels[SC_LABEL_STAGE] &&
           labels[SC_LABEL_STAGE] != loader->labels[SC_LABEL_STAGE].entrants.items[0].name;
}

/* The one section where the entrant sits and that has these labels, or SC_NONE. */
static uint32_t find_section(Reader *reader, const ScLedger *seats, uint32_t entrant,
                             const char *const labels[SC_LABELS]) {
    const ScSection *sections = seats->sections.items;
    const char *name = seats->roster->entrants.items[entrant].name;
    uint32_t found = SC_NONE, newest = sc_ledger_newest_seat(seats, entrant);
    for (uint32_t at = newest; at != SC_NONE; at = seats->seats.items[at].previous) {
        uint32_t section = seats->seats.items[at].section;
        if (!fits(&sections[section], labels))
            continue;
        /* In an event, one that names no stage is for the first, or for that of its round. */
        if (found != SC_NONE && sections[section].series != sections[found].series) {
            refuse_ambiguous(reader, name, &sections[section], &sections[found]);
            return SC_NONE;
        }
        found = section;
    }
    if (found != SC_NONE || may_be_left_out(reader->loader, labels, newest != SC_NONE))
        return found;
    ScText table = {.arena = reader->loader->arena};
    for (size_t label = 0; label < SC_LABELS; label++)
        if (labels[label])
            sc_text_printf(&table, "%s%s `%s`", table.length ? ", " : "", sc_label_word(label),
                           labels[label]);
    SC_SHEET_ERROR(reader->sheet, "adjustment", "`%s` is not in %s", name,
                   table.length ? table.bytes : "any table");
    return SC_NONE;
}

static bool read_amount(Reader *reader, const ScField *field, ScCell cell, ScRatio *amount) {
    ScArena *arena = reader->loader->arena;
    const char *point = field->name;
    ScNumberPlace place = {point, reader->sheet->separator, &reader->sheet->decimals,
                           .step = sc_ratio(1, field->scale)};
    if (sc_sheet_refuse_cell(reader->sheet, point, sc_cell_read_number(arena, place, cell, amount)))
        return false;
    if (sc_ratio_ceil(*amount) > SC_ENTRY_LIMIT || sc_ratio_floor(*amount) < -SC_ENTRY_LIMIT)
        return !sc_sheet_refuse_cell(
            reader->sheet, point, sc_cell_fault(arena, point, cell, "within 1,000,000,000 of 0"));
    return true;
}

/* An amount for a point that only the other of players and teams has. */
static void refuse_strays(Reader *reader, const Subject *subject, const ScCell *row) {
    const Subject *other = subject == &reader->teams ? &reader->players : &reader->teams;
    for (size_t f = 0; other->seats && f < other->seats->level->fields.count; f++) {
        bool shared = false;
        for (size_t own = 0; own < subject->seats->level->fields.count; own++)
            shared |= subject->points[own] == other->points[f];
        if (!shared && sc_cell_at(row, other->points[f]).length > 0)
            SC_CELL_ERROR(reader->sheet, other->seats->level->fields.items[f].name, "adjustment",
                          "`%s` is not a point that a %s has",
                          other->seats->level->fields.items[f].name,
                          subject == &reader->teams ? "team" : "player");
    }
}

/* A list of everyone may leave most amounts empty. But a reason, or a number in a column that is
   not read, shows that something was meant. */
static void refuse_lost_amount(Reader *reader, const ScCell *row) {
    ScSheet *sheet = reader->sheet;
    for (uint32_t column = 0; column < sheet->headers.count; column++) {
        bool is_stray = !reader->is_read[column] && sc_cell_number(row[column]).num != 0;
        if (!is_stray && (column != reader->reason || row[column].length == 0))
            continue;
        SC_SHEET_ERROR(sheet, "adjustment",
                       "this row has %s under `%s`, but no amount under a point's name",
                       sc_cell_quoted(sheet->arena, row[column]), sheet->headers.items[column])
            ->help = "give the amount, or 0 if there is none";
        return;
    }
}

static void add_amounts(Reader *reader, const Subject *subject, const ScCell *row,
                        ScAdjustment adjustment) {
    ScLoader *loader = reader->loader;
    const ScLevel *level = subject->seats->level;
    size_t errors = loader->diagnostics->counts[SC_SEVERITY_ERROR];
    bool any = false;
    refuse_strays(reader, subject, row);
    for (adjustment.field = 0; adjustment.field < level->fields.count; adjustment.field++) {
        ScCell cell = sc_cell_at(row, subject->points[adjustment.field]);
        const ScField *field = &level->fields.items[adjustment.field];
        if (cell.length == 0 || !read_amount(reader, field, cell, &adjustment.amount))
            continue;
        any = true;
        if (subject == &reader->teams)
            SC_PUSH(loader->arena, loader->results->team_adjustments, adjustment);
        else
            SC_PUSH(loader->arena, loader->results->games->adjustments, adjustment);
    }
    if (!any && errors == loader->diagnostics->counts[SC_SEVERITY_ERROR])
        refuse_lost_amount(reader, row);
}

static bool is_replayed(const Reader *reader, const Subject *subject) {
    const ScEventPlan *plan = &reader->loader->program->event;
    return plan->stages.count > 0 && plan->of_teams == (subject == &reader->teams);
}

static bool refuse_repeat(Reader *reader, const ScCell *row) {
    ScSheet *sheet = reader->sheet;
    uint32_t round = 0;
    if (!sc_cell_round(sc_cell_at(row, reader->round), &round) || round == 0)
        return false;
    ScText key = {.arena = sheet->arena};
    sc_text_printf(&key, "%u", round);
    for (uint32_t column = 0; column < sheet->headers.count; column++) {
        sc_text_add(&key, "\n");
        sc_add_name_key(&key, row[column].text, column == reader->round ? 0 : row[column].length);
    }
    uint32_t first = sc_map_intern(sheet->arena, &reader->rows, key.bytes, key.length, sheet->line);
    if (first != sheet->line)
        SC_SHEET_ERROR(sheet, "repeat", "this row repeats %s %u, in the same round",
                       sc_row_word(sheet->diagnostics, sheet->name), first)
            ->help = "remove one; if both count, add them up, or give each its own `reason`";
    return first != sheet->line;
}

static void read_row(Reader *reader, const ScCell *row) {
    ScLoader *loader = reader->loader;
    bool names_player = sc_cell_at(row, reader->players.name).length > 0;
    const Subject *subject = names_player ? &reader->players : &reader->teams;
    if (sc_cell_at(row, subject->name).length == 0) {
        SC_CELL_ERROR(reader->sheet, "name", "adjustment", "this adjustment has no name");
        return;
    }
    ScAdjustment adjustment = {.line = reader->sheet->line};
    const char *labels[SC_LABELS] = {0};
    if (!read_labels(reader, row, labels) ||
        !read_round(reader, sc_cell_at(row, reader->round), &adjustment.round))
        return;
    const char *division = labels[SC_LABEL_DIVISION];
    if (adjustment.round > loader->request->through ||
        (division && !sc_loader_wants(loader, division)))
        return;
    adjustment.entrant =
        find(reader, subject->seats->roster, row[subject->name], names_player ? "name" : "team");
    if (adjustment.entrant == SC_NONE)
        return;
    adjustment.stage = labels[SC_LABEL_STAGE];
    adjustment.group = labels[SC_LABEL_GROUP];
    /* An event's rows need name no stage or group, so those cannot say where an entrant sits. */
    if (is_replayed(reader, subject))
        labels[SC_LABEL_GROUP] = NULL;
    if (is_replayed(reader, subject) || loader->program->event.of_teams)
        labels[SC_LABEL_STAGE] = NULL;
    adjustment.section = find_section(reader, subject->seats, adjustment.entrant, labels);
    ScCell reason = sc_cell_at(row, reader->reason);
    if (reason.length > 0)
        adjustment.reason = sc_strndup(loader->arena, reason.text, reason.length);
    if (adjustment.section != SC_NONE)
        add_amounts(reader, subject, row, adjustment);
}

static bool is_known(const Reader *reader, const Subject *subject, const ScCell *row) {
    const char *key = sc_name_of(reader->sheet->arena, sc_cell_at(row, subject->name)).key;
    return subject->seats && sc_roster_find(subject->seats->roster, key) != SC_NONE;
}

void sc_read_adjustments(ScLoader *loader, ScSheet *sheet) {
    Reader reader = {.loader = loader, .sheet = sheet};
    bind(&reader);
    if (sc_has_errors(loader->diagnostics))
        return;
    SC_EACH(const ScTitleRow, row, sheet->title)
        if (is_known(&reader, &reader.players, row->cells) ||
            is_known(&reader, &reader.teams, row->cells))
            sc_sheet_refuse_title(sheet, row, SC_SEVERITY_ERROR, "an adjustment");
    for (const ScCell *row; (row = sc_sheet_row(sheet));)
        if (!sc_sheet_refuse(sheet,
                             sc_spill_fault(sheet->arena, sheet, reader.spills, row, false)) &&
            !refuse_repeat(&reader, row))
            read_row(&reader, row);
}
