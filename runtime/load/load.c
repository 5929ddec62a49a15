#include "runtime/load/series.h"
#include "runtime/load/shapes/shapes.h"
#include "runtime/load/tabs.h"

#include <string.h>

static void check_division(ScLoader *loader) {
    const char *asked = loader->request->division;
    if (!asked || loader->division)
        return;
    const ScRoster *divisions = &loader->labels[SC_LABEL_DIVISION];
    enum { MOST_LISTED = 12 };
    size_t count = divisions->entrants.count;
    ScText known = {.arena = loader->arena};
    sc_text_add(&known, count ? "the divisions are " : "no file has a `division` column filled in");
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
        sc_text_separate(&known, i, count, " and ");
        sc_text_printf(&known, "`%s`", divisions->entrants.items[i].name);
    }
    sc_text_add(&known, count > MOST_LISTED ? " and more" : "");
    const char *nearest = sc_nearest_name(divisions, loader->division_key);
    sc_diagnose(loader->diagnostics, SC_SEVERITY_ERROR, "division", NULL, 0,
                "there is no division `%s`", asked)
        ->help = sc_nearest_hint(loader->arena, nearest, sc_text_string(&known));
}

static ScLoader new_loader(ScArena *arena, const ScProgram *program, const ScLoadRequest *request,
                           ScDiagnostics *diagnostics) {
    ScResults *results = SC_NEW(arena, ScResults);
    results->games = sc_ledger_new(arena, &program->games, &results->players, request->keep);
    results->games->is_event = program->event.stages.count > 0;
    results->files.name = request->results.name;

    ScLoader loader = {.arena = arena,
                       .program = program,
                       .request = request,
                       .diagnostics = diagnostics,
                       .results = results,
                       .aliases = sc_aliases_of(arena, request),
                       .used_sheets = SC_NEW_ARRAY(arena, bool, request->sheets.count)};
    if (program->has_teams) {
        loader.team_seats = sc_ledger_new(arena, &program->teams, &results->teams, SC_KEEP_TOTALS);
        loader.team_seats->is_event = results->games->is_event;
    }
    if (request->division)
        loader.division_key = sc_name_key(arena, request->division, strlen(request->division));
    /* Declared names come first, so that they give the spelling. */
    SC_EACH(const ScDivisionPlan, division, program->event.divisions)
        sc_loader_label(&loader, SC_LABEL_DIVISION, (ScTypedName){division->name, division->key});
    SC_EACH(const ScStagePlan, stage, program->event.stages)
        sc_loader_label(&loader, SC_LABEL_STAGE, (ScTypedName){stage->name, stage->key});
    return loader;
}

static void read_sheet(ScLoader *loader, ScSheet *sheet, ScFileKind kind) {
    static void (*const readers[])(ScLoader *,
                                   ScSheet *) = {[SC_FILE_RESULTS] = sc_read_results,
                                                 [SC_FILE_ENTRANTS] = sc_read_entrants,
                                                 [SC_FILE_ADJUSTMENTS] = sc_read_adjustments};
    ScResults *results = loader->results;
    ScShaped shaped = sc_reshape(
        sheet, (ScShaping){loader->program, loader->request, kind, results, loader->has_series});
    if (sc_has_errors(loader->diagnostics))
        return;
    if (kind == SC_FILE_RESULTS && shaped.layout)
        results->layout = shaped.layout;
    if (kind == SC_FILE_RESULTS && !loader->has_series)
        results->files.name = shaped.sheet->name;
    if (kind != SC_FILE_RESULTS || !loader->reading)
        results->last_read.count = 0;
    SC_PUSH(loader->arena, results->last_read,
            (ScReadSheet){.sheet = sc_copy(loader->arena, shaped.sheet, 1, sizeof *sheet)});
    readers[kind](loader, shaped.sheet);
}

static void begin_series(ScLoader *loader) {
    if (loader->has_series)
        return;
    loader->has_series = true;
    loader->results->files.name = sc_format(loader->arena, "the results");
    sc_number_series(loader->diagnostics, &loader->results->files);
}

static void read_file(ScLoader *loader, ScDataFile file, ScFileKind kind) {
    ScHeaderClues clues = sc_header_clues(loader->arena, loader->program, loader->request, kind);
    ScSheet *sheet =
        file.bytes ? sc_sheet_open(loader->arena, file, clues, loader->diagnostics) : NULL;
    if (!sheet)
        return;
    if (sheet->tabs.count == 0) {
        sc_use_sheet(loader, sheet->asked);
        read_sheet(loader, sheet, kind);
        return;
    }
    ScChosenTabs tabs = sc_choose_tabs(loader, sheet, kind);
    if (tabs.count > 1)
        begin_series(loader);
    for (size_t i = 0; i < tabs.count && !sc_has_errors(loader->diagnostics); i++) {
        ScSheet *part = sc_open_tab(loader, sheet, tabs.items[i], kind);
        if (part)
            read_sheet(loader, part, kind);
    }
}

static bool is_copy(ScDataFile one, ScDataFile other) {
    return one.length == other.length && memcmp(one.bytes, other.bytes, one.length) == 0;
}

/* Two small events may well end alike. */
static void doubt_copies(const ScLoader *loader) {
    const ScLoadRequest *request = loader->request;
    SC_EACH(const ScDataFile, file, request->later_results) {
        const ScDataFile *first = &request->results;
        for (size_t i = 0; !is_copy(*first, *file); i++)
            first = &request->later_results.items[i];
        if (first != file)
            sc_diagnose(loader->diagnostics, SC_SEVERITY_WARNING, "repeat", file->name, 0,
                        "this file is the same as %s, and both count", first->name);
    }
}

static void read_results(ScLoader *loader) {
    ScDataFiles files = sc_files_in_order(loader->arena, loader->request);
    if (files.count > 1)
        begin_series(loader);
    for (size_t i = 0; i < files.count && !sc_has_errors(loader->diagnostics); i++)
        read_file(loader, files.items[i], SC_FILE_RESULTS);
    sc_audit_results(loader);
    if (!sc_has_errors(loader->diagnostics))
        check_division(loader);
    if (!sc_has_errors(loader->diagnostics))
        sc_seat_entrants(loader);
    sc_close_results(loader);
    if (!sc_has_errors(loader->diagnostics))
        doubt_copies(loader);
}

/* Each step runs only if all is well so far, so that one mistake earns one message. */
ScResults *sc_load(ScArena *arena, const ScProgram *program, const ScLoadRequest *request,
                   ScDiagnostics *diagnostics) {
    ScLoader loader = new_loader(arena, program, request, diagnostics);
    read_file(&loader, request->entrants, SC_FILE_ENTRANTS);
    if (!sc_has_errors(diagnostics))
        read_results(&loader);
    if (!sc_has_errors(diagnostics))
        read_file(&loader, request->adjustments, SC_FILE_ADJUSTMENTS);
    if (!sc_has_errors(diagnostics) && (request->results.bytes || request->is_to_be_added)) {
        sc_aliases_check(&loader.aliases, diagnostics);
        sc_check_sheets_used(&loader);
    }
    loader.results->division = loader.division;
    return sc_has_errors(diagnostics) ? NULL : loader.results;
}
