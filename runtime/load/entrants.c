/* The entrants file, and seats for those who have yet to play. */
#include "runtime/base/date.h"
#include "runtime/load/loader.h"
#include "runtime/load/spills.h"
#include "runtime/sheet/captions.h"
#include "runtime/sheet/cell.h"

#include <string.h>

typedef struct {
    ScLoader *loader;
    ScSheet *sheet;
    uint32_t id, name, team, division, group, joined, dropped, table, *traits; /* columns */
    ScMap skeletons; /* of the teams, divisions, groups and texts, each with its column */
    SC_LIST(ScTypedName) labels; /* the first with each skeleton; it has no key once told of */
    ScText skeleton;
    ScSpills spills;
    uint32_t last_line; /* of the row above */
} Reader;

static void refuse_near_misses(const Reader *reader, ScColumns *columns) {
    sc_refuse_failed_headers(columns);
    if (reader->loader->program->has_teams)
        sc_refuse_near(columns, "team", reader->team);
    sc_refuse_near(columns, "division", reader->division);
    sc_refuse_near(columns, "group", reader->group);
    sc_refuse_near(columns, "joined", reader->joined);
    sc_refuse_near(columns, "dropped", reader->dropped);
    if (sc_pins_tables(&reader->loader->program->event))
        sc_refuse_near(columns, "table", reader->table);
}

/* It is not taken, since nothing need be right about it unless the results use it. */
static uint32_t find_ids(const ScColumns *columns) {
    ScStringList gists = sc_spare_gists(columns);
    uint32_t found = SC_NONE;
    for (uint32_t column = 0; column < gists.count; column++) {
        const char *gist = gists.items[column];
        if (sc_same(gist, "id") ||
            (gist && found == SC_NONE && sc_is_among(gist, "playerid entrantid participantid")))
            found = column;
    }
    return found;
}

static void bind(Reader *reader) {
    ScArena *arena = reader->loader->arena;
    const ScProgram *program = reader->loader->program;
    ScColumns columns = sc_columns_of(reader->sheet, &reader->loader->aliases);
    reader->name = sc_column_of_names(&columns, program);
    reader->team = sc_column_find(&columns, "team");
    reader->division = sc_column_find(&columns, "division");
    reader->group = sc_column_find(&columns, "group");
    reader->joined = sc_column_find(&columns, "joined");
    reader->dropped = sc_column_find(&columns, "dropped");
    reader->table = sc_pins_tables(&program->event) ? sc_column_find(&columns, "table") : SC_NONE;
    reader->traits = SC_NEW_ARRAY(arena, uint32_t, program->traits.count);
    ScIndexList numbers = {0};
    for (size_t t = 0; t < program->traits.count; t++) {
        const ScTrait *trait = &program->traits.items[t];
        reader->traits[t] = trait->is_idle ? SC_NONE : sc_column_find(&columns, trait->name);
        if (!trait->is_text)
            SC_PUSH(arena, numbers, reader->traits[t]);
    }
    reader->spills = sc_find_spills(&columns, numbers);

    /* In a league of clubs, the entrants are the teams. */
    if (reader->name == SC_NONE && reader->team != SC_NONE && !program->has_teams) {
        sc_refuse_near(&columns, "name", SC_NONE);
        reader->name = reader->team;
        reader->team = SC_NONE;
    }
    if (reader->name == SC_NONE)
        sc_column_missing(&columns, "name", NULL, "there is no column `name` for the entrants");
    for (size_t t = 0; t < program->traits.count; t++) {
        const char *name = program->traits.items[t].name;
        if (program->traits.items[t].is_idle)
            continue;
        bool may_lack =
            program->traits.items[t].is_optional || reader->loader->request->is_to_be_added;
        if (reader->traits[t] == SC_NONE && may_lack)
            sc_refuse_near(&columns, name, SC_NONE);
        else if (reader->traits[t] == SC_NONE)
            sc_column_missing(&columns, name, NULL,
                              sc_format(arena, "there is no column for the trait `%s`", name));
    }
    reader->id = find_ids(&columns);
    if (reader->id != SC_NONE)
        reader->loader->results->id_header = sc_header(reader->sheet, reader->id);
    refuse_near_misses(reader, &columns);
}

/* False if the cell is empty, or after reporting it. */
static bool read_name(Reader *reader, ScCell cell, const char *field, ScTypedName *name) {
    if (cell.length == 0)
        return false;
    *name = sc_name_of(reader->loader->arena, cell);
    return !sc_sheet_refuse_name(reader->sheet, *name, field);
}

/* Twins in this file are taken to be two, since it lists both. */
static bool read_label(Reader *reader, const ScCell *row, uint32_t column, const char *field,
                       ScTypedName *name) {
    if (!read_name(reader, sc_cell_at(row, column), field, name))
        return false;
    ScArena *arena = reader->loader->arena;
    ScText *skeleton = &reader->skeleton;
    sc_name_skeleton(name->key, skeleton);
    sc_text_bytes(skeleton, &column, sizeof column);
    uint32_t next = (uint32_t)reader->labels.count;
    uint32_t index =
        sc_map_intern(arena, &reader->skeletons, skeleton->bytes, skeleton->length, next);
    if (index == next)
        SC_PUSH(arena, reader->labels, *name);
    ScTypedName *first = &reader->labels.items[index];
    if (first->key && !sc_same(first->key, name->key)) {
        sc_diagnose(reader->loader->diagnostics, SC_SEVERITY_WARNING, "entrants",
                    reader->sheet->name, reader->sheet->line,
                    "under `%s`, `%s` and `%s` count as two", reader->sheet->headers.items[column],
                    name->shown, first->shown)
            ->help = "if they are one, spell it one way";
        first->key = NULL;
    }
    return true;
}

static void read_trait(Reader *reader, const ScCell *row, size_t index, ScTraitValue *value) {
    ScArena *arena = reader->loader->arena;
    const ScTrait *trait = &reader->loader->program->traits.items[index];
    ScCell cell = sc_cell_at(row, reader->traits[index]);
    *value = (ScTraitValue){.given = cell.length > 0, .number = sc_whole(0)};
    ScTypedName name;
    if (trait->is_text && read_label(reader, row, reader->traits[index], trait->name, &name)) {
        value->text = name.shown;
        value->key = name.key;
    } else if (!trait->is_text && value->given) {
        ScNumberPlace place = {.column = trait->name,
                               .separator = reader->sheet->separator,
                               .decimals = &reader->sheet->decimals};
        sc_sheet_refuse_cell(reader->sheet, trait->name,
                             sc_cell_read_number(arena, place, cell, &value->number));
    }
}

/* False if it does not even look like a date. */
static bool read_dropped_at(Reader *reader, ScCell cell, ScEntrant *entrant) {
    ScArena *arena = reader->loader->arena;
    const char *text = sc_strndup(arena, cell.text, cell.length);
    if (!sc_looks_like_date(text))
        return false;
    const char *fault = sc_date_parse(text, &(int64_t){0});
    if (fault)
        SC_CELL_ERROR(reader->sheet, "dropped", "cell",
                      "`dropped` is %s, which is not a clear date", sc_cell_quoted(arena, cell))
            ->help = fault;
    entrant->dropped_at = text;
    return true;
}

static void read_attendance(Reader *reader, const ScCell *row, ScEntrant *entrant) {
    ScArena *arena = reader->loader->arena;
    ScCell joined = sc_cell_at(row, reader->joined), dropped = sc_cell_at(row, reader->dropped);
    if (joined.length > 0 && !sc_cell_round(joined, &entrant->joined))
        sc_sheet_refuse_cell(
            reader->sheet, "joined",
            sc_cell_fault(arena, "joined", joined, "the number of their first round"));
    bool before_start;
    if (dropped.length == 0 || read_dropped_at(reader, dropped, entrant) ||
        sc_cell_round(dropped, &entrant->dropped))
        return;
    if (sc_cell_flag(dropped, &before_start))
        entrant->dropped = before_start ? 0 : SC_NONE;
    else
        sc_sheet_refuse_cell(reader->sheet, "dropped",
                             sc_cell_fault(arena, "dropped", dropped,
                                           "the number of their last round, `yes` or a date"));
}

static void read_details(Reader *reader, const ScCell *row, ScEntrant *entrant) {
    ScLoader *loader = reader->loader;
    ScTypedName name;
    if (read_label(reader, row, reader->team, "team", &name))
        entrant->team =
            sc_roster_intern(loader->arena, &loader->results->teams, name.shown, name.key);
    if (read_label(reader, row, reader->division, "division", &name))
        entrant->division = sc_loader_label(loader, SC_LABEL_DIVISION, name);
    if (read_label(reader, row, reader->group, "group", &name))
        entrant->group = sc_loader_label(loader, SC_LABEL_GROUP, name);
    ScCell table = sc_cell_at(row, reader->table);
    if (!sc_cell_is_nobody(table) && read_name(reader, table, "table", &name))
        entrant->table = name.shown;
    loader->lists_teams |= entrant->team != SC_NONE;
    loader->lists_divisions |= entrant->division != NULL;
    loader->lists_groups |= entrant->group != NULL;

    const ScProgram *program = loader->program;
    entrant->traits = SC_NEW_ARRAY(loader->arena, ScTraitValue, program->traits.count);
    for (size_t t = 0; t < program->traits.count; t++)
        read_trait(reader, row, t, &entrant->traits[t]);
    read_attendance(reader, row, entrant);
    /* Their fixtures will be scored again, as forfeits. */
    if (entrant->dropped_at || (entrant->dropped != SC_NONE))
        loader->results->games->keep = SC_KEEP_ENTRIES;
}

static void refuse_caption(const Reader *reader, uint32_t line, const char *name) {
    sc_at_field("name", sc_diagnose(reader->loader->diagnostics, SC_SEVERITY_ERROR, "entrants",
                                    reader->sheet->name, line,
                                    "`%s` looks like a heading or a footer, not an entrant", name))
        ->help = "remove it, or give the entrant a fuller name";
}

static bool repeats_header(const Reader *reader, ScTypedName name) {
    return sc_compare_caseless(name.shown, reader->sheet->headers.items[reader->name]) == 0;
}

static void note_id(ScLoader *loader, ScCell id, uint32_t entrant) {
    ScResults *results = loader->results;
    const char *key = sc_id_key(loader->arena, id);
    uint32_t next = (uint32_t)results->id_holders.count;
    uint32_t index = sc_map_intern(loader->arena, &results->ids, key, strlen(key), next);
    if (index == next)
        SC_PUSH(loader->arena, results->id_holders, entrant);
    else
        results->id_holders.items[index] = SC_SHARED_ID;
}

static void read_entrant(Reader *reader, const ScCell *row) {
    ScTypedName name;
    if (row[reader->name].length == 0)
        SC_CELL_ERROR(reader->sheet, "name", "entrants", "this entrant has no name");
    /* Lists often hold a `bye` to make the numbers even. */
    if (sc_cell_is_nobody(row[reader->name]) ||
        !read_name(reader, row[reader->name], "name", &name))
        return;
    bool is_set_apart = reader->last_line > 0 && reader->sheet->line > reader->last_line + 1;
    if (sc_is_footer(row[reader->name]) || repeats_header(reader, name) ||
        (is_set_apart && sc_caption_words(row[reader->name]) == SC_CAPTION_ALL)) {
        refuse_caption(reader, reader->sheet->line, name.shown);
        return;
    }
    ScRoster *players = &reader->loader->results->players;
    uint32_t index = sc_roster_intern(reader->loader->arena, players, name.shown, name.key);
    ScEntrant *entrant = &players->entrants.items[index];
    if (entrant->line != 0) {
        SC_CELL_ERROR(reader->sheet, "name", "entrants", "`%s` is already listed, on %s %u",
                      name.shown, sc_row_word(reader->sheet->diagnostics, reader->sheet->name),
                      entrant->line)
            ->help = "remove one of them, or give two people names that differ";
        return;
    }
    entrant->line = reader->sheet->line;
    if (sc_cell_at(row, reader->id).length > 0)
        note_id(reader->loader, row[reader->id], index);
    read_details(reader, row, entrant);
}

/* In a school, the entrants themselves may be `Group A` and `Group B`. */
static void refuse_headings(const Reader *reader) {
    const ScRoster *players = &reader->loader->results->players;
    size_t headings = 0;
    SC_EACH(const ScEntrant, entrant, players->entrants)
        headings += sc_is_heading(sc_cell_of(entrant->name));
    SC_EACH(const ScEntrant, entrant, players->entrants)
        if (2 * headings <= players->entrants.count && sc_is_heading(sc_cell_of(entrant->name)))
            refuse_caption(reader, entrant->line, entrant->name);
}

/* Where everyone has 0 or 1 they mean no and yes, for as rounds they would leave nobody to play. */
static void refuse_dropped_flags(const Reader *reader) {
    const ScEntrant *first_zero = NULL;
    SC_EACH(const ScEntrant, entrant, reader->loader->results->players.entrants) {
        if (entrant->dropped > 1)
            return;
        if (!first_zero && entrant->dropped == 0)
            first_zero = entrant;
    }
    if (first_zero)
        sc_at_field(
            "dropped",
            sc_diagnose(reader->loader->diagnostics, SC_SEVERITY_ERROR, "entrants",
                        reader->sheet->name, first_zero->line,
                        "by `dropped`, `%s` left before the start, and nobody stays past round 1",
                        first_zero->name))
            ->help = "leave it empty for those who play on, and give the last round of the others";
}

static bool may_be_empty(const Reader *reader, uint32_t column) {
    return !*sc_header(reader->sheet, column) || column == reader->joined ||
           column == reader->dropped || column == reader->table;
}

/* A title and its year also fill two columns. */
static void refuse_entrants_in_title(const Reader *reader) {
    ScSheet *sheet = reader->sheet;
    SC_EACH(const ScTitleRow, row, sheet->title) {
        size_t filled = 0;
        bool is_full = !sc_is_footer(row->cells[0]);
        for (uint32_t column = 0; column < sheet->headers.count; column++) {
            bool is_empty = row->cells[column].length == 0;
            filled += !is_empty;
            is_full &= !is_empty || may_be_empty(reader, column);
        }
        if (is_full && filled >= 2)
            sc_sheet_refuse_title(sheet, row, filled > 2 ? SC_SEVERITY_ERROR : SC_SEVERITY_WARNING,
                                  "an entrant");
    }
}

static bool is_like_the_names(const Reader *reader, ScCell cell) {
    const char *name = sc_name_of(reader->loader->arena, cell).shown;
    if (!name || !*name || strpbrk(name, "0123456789=") || sc_is_footer(cell) ||
        sc_is_heading(cell) || sc_caption_words(cell) != SC_CAPTION_NONE)
        return false;
    const ScRoster *players = &reader->loader->results->players;
    bool is_like = false;
    SC_EACH(const ScEntrant, entrant, players->entrants)
        is_like |= sc_word_count(entrant->name) == sc_word_count(name);
    return is_like && sc_roster_find(players, sc_name_key(reader->loader->arena, name,
                                                          strlen(name))) == SC_NONE;
}

/* In a mere list of names, one just above the header may be a title. Several are what sorting the
   header along with the list leaves. */
static void doubt_names_in_title(const Reader *reader) {
    ScSheet *sheet = reader->sheet;
    for (uint32_t column = 0; column < sheet->headers.count; column++)
        if (column != reader->name && !may_be_empty(reader, column))
            return;
    size_t count = 0;
    for (; count < sheet->title.count; count++) {
        const ScTitleRow *row = &sheet->title.items[sheet->title.count - 1 - count];
        if (row->line + count + 1 != sheet->header_line ||
            !is_like_the_names(reader, row->cells[reader->name]))
            break;
    }
    if (count > 0 && !sc_has_errors(sheet->diagnostics))
        sc_diagnose(
            sheet->diagnostics, count > 1 ? SC_SEVERITY_ERROR : SC_SEVERITY_WARNING, "row",
            sheet->name, sheet->header_line - (uint32_t)count,
            "this may be an entrant, but is above the header on line %u, where nothing is read",
            sheet->header_line)
            ->help = "move the header to the top; if this is a title, leave an empty line below it";
}

/* A file that is still as `new` wrote it lists nobody, so loading goes on as if without one. */
static void forget_empty_list(ScLoader *loader) {
    ScLoadRequest *request = sc_copy(loader->arena, loader->request, 1, sizeof *request);
    request->entrants = (ScDataFile){0};
    loader->request = request;
}

void sc_read_entrants(ScLoader *loader, ScSheet *sheet) {
    Reader reader = {.loader = loader, .sheet = sheet, .skeleton = {.arena = loader->arena}};
    bind(&reader);
    if (sc_has_errors(loader->diagnostics))
        return;
    refuse_entrants_in_title(&reader);
    for (const ScCell *row; (row = sc_sheet_row(sheet)); reader.last_line = sheet->line)
        if (!sc_sheet_refuse(sheet, sc_spill_fault(sheet->arena, sheet, reader.spills, row, false)))
            read_entrant(&reader, row);
    doubt_names_in_title(&reader);
    refuse_headings(&reader);
    refuse_dropped_flags(&reader);
    if (loader->results->players.entrants.count == 0)
        forget_empty_list(loader);
}

/* How a division starts: its first stage, and that stage's group if it has just one. */
typedef struct {
    const char *division, *stage, *only_group;
} Opening;

typedef struct {
    SC_LIST(Opening) list;
    ScMap by_division;
} Openings;

static const char *spelling_of(ScLoader *loader, ScLabel label, const char *name) {
    if (!name)
        return NULL;
    return sc_loader_label(loader, label, sc_name_of(loader->arena, (ScCell){name, strlen(name)}));
}

static bool is_first_stage(const ScEventPlan *plan, const char *stage) {
    return stage && plan->stages.count > 0 && sc_same_name(stage, plan->stages.items[0].name);
}

static Openings find_openings(ScLoader *loader) {
    Openings openings = {0};
    SC_EACH(const ScSection, section, loader->results->games->sections) {
        const char *division = section->division ? section->division : "";
        uint32_t next = (uint32_t)openings.list.count;
        uint32_t index =
            sc_map_intern(loader->arena, &openings.by_division, division, strlen(division), next);
        if (index == next)
            SC_PUSH(loader->arena, openings.list,
                    (Opening){spelling_of(loader, SC_LABEL_DIVISION, section->division),
                              section->stage, section->group});
        else if (sc_same(section->stage, openings.list.items[index].stage))
            openings.list.items[index].only_group = NULL;
        else if (is_first_stage(&loader->program->event, section->stage))
            openings.list.items[index] =
                (Opening){openings.list.items[index].division, section->stage, section->group};
    }
    return openings;
}

static const Opening *opening_of(const Openings *openings, const char *division) {
    const char *key = division ? division : "";
    uint32_t index = sc_map_get(&openings->by_division, key, strlen(key));
    return index < openings->list.count ? &openings->list.items[index] : NULL;
}

/* Whether the results gave the entrant a seat in their division, and in their group's stage. */
static bool has_seat(const ScLedger *games, uint32_t index, const char *stage) {
    const ScEntrant *entrant = &games->roster->entrants.items[index];
    uint32_t at = sc_ledger_newest_seat(games, index);
    for (; at != SC_NONE; at = games->seats.items[at].previous) {
        const ScSection *section = &games->sections.items[games->seats.items[at].section];
        if ((!entrant->division || sc_same(entrant->division, section->division)) &&
            (!entrant->group || !stage || sc_same(stage, section->stage)))
            return true;
    }
    return false;
}

/* One whose table cannot be told goes into a table without a division or group. */
static void seat_entrant(ScLoader *loader, const Openings *openings, uint32_t index) {
    const ScEntrant *entrant = &loader->results->players.entrants.items[index];
    const char *division = entrant->division;
    if (!division && openings->list.count == 1 &&
        loader->labels[SC_LABEL_DIVISION].entrants.count == 1)
        division = openings->list.items[0].division;
    const char *labels[SC_LABELS] = {division, NULL, entrant->group};
    const Opening *opening = opening_of(openings, division);
    if (opening) {
        labels[SC_LABEL_STAGE] = opening->stage;
        if (!entrant->group)
            labels[SC_LABEL_GROUP] = opening->only_group;
    }
    if (entrant->dropped == 0 || entrant->line == 0 || !sc_loader_wants(loader, division) ||
        has_seat(loader->results->games, index, labels[SC_LABEL_STAGE]))
        return;
    uint32_t section = sc_loader_section(loader, labels);
    sc_ledger_seat(loader->results->games, section, index);
    if (loader->team_seats && entrant->team != SC_NONE)
        sc_ledger_seat(loader->team_seats, section, entrant->team);
}

void sc_seat_entrants(ScLoader *loader) {
    if (!loader->request->entrants.name)
        return;
    Openings openings = find_openings(loader);
    for (uint32_t i = 0; i < loader->results->players.entrants.count; i++)
        seat_entrant(loader, &openings, i);
}
