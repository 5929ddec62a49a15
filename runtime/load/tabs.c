/* The first visible tab that says most is read. Another that has something more to say is an
   error, unless it is plainly about something else, or its name says to ignore it. */
#include "runtime/load/tabs.h"

#include "runtime/load/survey.h"
#include "runtime/sheet/cell.h"
#include "runtime/sheet/rounds.h"
#include "runtime/sheet/vocabulary.h"

#include <assert.h>
#include <string.h>

static const char *const NOUNS[] = {"results", "entrants", "adjustments"}; /* by ScFileKind */

static const char *gist_of(const ScSurveyor *surveyor, const ScTab *tab) {
    return sc_header_gist(surveyor->arena, (ScCell){tab->name, strlen(tab->name)});
}

static bool is_ignored(const ScSurveyor *surveyor, const ScTab *tab) {
    return strncmp(gist_of(surveyor, tab), "ignore", strlen("ignore")) == 0;
}

static bool is_staff(const ScSurveyor *surveyor, const ScTab *tab) {
    return surveyor->kind == SC_FILE_ENTRANTS &&
           sc_is_among(gist_of(surveyor, tab),
                       "staff crew helpers volunteers officials referees umpires judges arbiters "
                       "organisers organizers committee sponsors contacts");
}

static int likelihood(const ScSurveyor *surveyor, const ScTabSurvey *survey) {
    if (!survey->header)
        return is_ignored(surveyor, survey->tab) ? -1 : 0;
    if (is_staff(surveyor, survey->tab))
        return 1;
    if ((surveyor->kind == SC_FILE_RESULTS ? survey->played : survey->claims.count) == 0)
        return 2;
    return survey->is_doubtful || survey->is_tally || survey->is_cross_table ? 3 : 4;
}

typedef SC_LIST(ScTabSurvey *) Surveys;

static ScTabSurvey *likeliest(const ScSurveyor *surveyor, Surveys all) {
    ScTabSurvey *best = NULL;
    SC_EACH(ScTabSurvey *const, each, all)
        if (!(*each)->tab->is_hidden &&
            (!best || likelihood(surveyor, *each) > likelihood(surveyor, best)))
            best = *each;
    assert(best);
    return best;
}

/* An adjustment, or a result with no round, can happen twice. So the same one again is a mere copy
   only on a hidden tab, or among several results that are all of them the same. */
static const ScRowClaim *first_left_out(const ScSurveyor *surveyor, const ScTabSurvey *read,
                                        const ScTabSurvey *other) {
    bool may_be_copy = surveyor->kind == SC_FILE_ENTRANTS || other->tab->is_hidden ||
                       other->is_cross_table ||
                       (other->played > 1 && other->played == read->played);
    SC_EACH(const ScRowClaim, claim, other->claims)
        if (!(may_be_copy || claim->is_unique) ||
            sc_map_get(&read->said, claim->key, strlen(claim->key)) == SC_NONE)
            return claim;
    return NULL;
}

static void refuse_left_out(const ScSurveyor *surveyor, const ScTabSurvey *read,
                            const ScTabSurvey *other, const ScRowClaim *claim) {
    ScDiagnostics *diagnostics = surveyor->loader->diagnostics;
    const char *noun = claim->is_pairing ? "pairings" : NOUNS[surveyor->kind];
    const char *file = surveyor->workbook->name;
    if (!read->header) {
        sc_diagnose(diagnostics, SC_SEVERITY_ERROR, "workbook", file, claim->line,
                    "the %s are on the sheet `%s`, which is hidden", noun, other->tab->name)
            ->help = "unhide it";
        return;
    }
    ScDiagnostic *error =
        sc_diagnose(diagnostics, SC_SEVERITY_ERROR, "workbook", file, claim->line,
                    "the %ssheet `%s` has %s that would be left out, as only `%s` %s read",
                    other->tab->is_hidden ? "hidden " : "", other->tab->name, noun, read->tab->name,
                    read->has_sequels ? "and the other rounds are" : "is");
    error->help = sc_format(
        diagnostics->arena,
        "put all the %s on one sheet; if a sheet is not to count, start its name with `Ignore`",
        NOUNS[surveyor->kind]);
    if (!read->has_sequels)
        sc_hint(diagnostics, error, sc_hint_sheet(diagnostics->arena, read->tab->name));
    sc_hint(diagnostics, error, sc_hint_sheet(diagnostics->arena, other->tab->name));
}

static void note_left_out(const ScSurveyor *surveyor, const ScTabSurvey *read,
                          const ScTabSurvey *other, uint32_t line) {
    sc_diagnose(surveyor->loader->diagnostics, SC_SEVERITY_NOTE, "workbook",
                surveyor->workbook->name, line, "only the sheet `%s` is read for %s, not `%s`",
                read->tab->name, NOUNS[surveyor->kind], other->tab->name)
        ->help = "to leave a sheet out without this note, start its name with `Ignore`";
}

static void check_other(ScSurveyor *surveyor, const ScTabSurvey *read, ScTabSurvey *other) {
    if (surveyor->kind == SC_FILE_RESULTS && read->header && !other->header)
        sc_survey_strays(surveyor, other, read);
    const ScRowClaim *lost = first_left_out(surveyor, read, other);
    bool is_unlike = read->header && !sc_same(read->header, other->header);
    if (is_unlike && other->is_tally && read->has_named_sides)
        return;
    if (lost && is_unlike && is_staff(surveyor, other->tab))
        note_left_out(surveyor, read, other, lost->line);
    else if (lost)
        refuse_left_out(surveyor, read, other, lost);
    else if (other->odd_line)
        note_left_out(surveyor, read, other, other->odd_line);
}

/* A column whose header is in doubt may be one that is read. Where no header was found, any cell in
   doubt may be part of it. */
static const ScCellDoubt *doubt_in(const ScTabSurvey *read) {
    SC_EACH(const ScCellDoubt, doubt, read->tab->doubts)
        if (doubt->kind != SC_DOUBT_SHARED &&
            (!read->header || doubt->cells.top == read->header_line))
            return doubt;
    return read->spread;
}

/* Beside a list of matches, one of names and goals is rather a list of scorers. */
static bool may_have_side_rows(ScSurveyor *surveyor) {
    if (sc_has_places(&surveyor->loader->program->games))
        return true;
    SC_EACH(const ScTab, tab, surveyor->workbook->tabs)
        if (!is_ignored(surveyor, tab) && sc_tab_has_pairs(surveyor, tab))
            return false;
    return true;
}

/* ---- Tabs that are asked for ---- */

void sc_use_sheet(const ScLoader *loader, const char *name) {
    for (size_t i = 0; name && i < loader->request->sheets.count; i++)
        loader->used_sheets[i] |= sc_same_name(loader->request->sheets.items[i], name);
}

void sc_check_sheets_used(const ScLoader *loader) {
    for (size_t i = 0; i < loader->request->sheets.count; i++)
        if (!loader->used_sheets[i])
            sc_diagnose(loader->diagnostics, SC_SEVERITY_ERROR, "workbook", NULL, 0,
                        "there is no sheet `%s` with results, entrants or adjustments to read",
                        loader->request->sheets.items[i])
                ->option = "sheet";
}

/* One workbook may serve as several files, so each takes only a tab of its own kind. */
static bool is_own_kind(const ScSurveyor *surveyor, const ScTabSurvey *survey) {
    return survey->header && !(surveyor->kind == SC_FILE_ENTRANTS && survey->is_doubtful &&
                               surveyor->loader->request->adjustments.bytes);
}

static Surveys asked_for(ScSurveyor *surveyor, Surveys all) {
    Surveys asked = {0};
    SC_EACH(const char *const, name, surveyor->loader->request->sheets) {
        SC_EACH(ScTabSurvey *const, each, all) {
            if ((*each)->is_read || !sc_same_name(*name, (*each)->tab->name) ||
                (asked.count > 0 && surveyor->kind != SC_FILE_RESULTS))
                continue;
            if (is_ignored(surveyor, (*each)->tab))
                **each = sc_survey_tab(surveyor, (*each)->tab);
            (*each)->is_read = is_own_kind(surveyor, *each);
            if ((*each)->is_read)
                SC_PUSH(surveyor->arena, asked, *each);
        }
    }
    return asked;
}

/* ---- A tab for each round ---- */

/* One such as `Final` follows those with numbers. */
enum { NAMED_ROUND = INT32_MAX };

/* SC_NONE if it is no round. */
static uint32_t round_of(const ScTabSurvey *survey) {
    uint32_t number;
    if (!survey->header || survey->tab->is_hidden ||
        !sc_tab_is_round(sc_cell_of(survey->tab->name), &number))
        return SC_NONE;
    return number ? number : NAMED_ROUND;
}

static int by_round(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(round_of(*(ScTabSurvey *const *)a), round_of(*(ScTabSurvey *const *)b));
}

/* None unless there are several, and the likeliest tab is among them. A second for one round may be
   a copy, and is left to be checked as one. */
static Surveys rounds_among(const ScSurveyor *surveyor, Surveys all, const ScTabSurvey *likely) {
    Surveys rounds = {0};
    ScMap firsts = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        uint32_t round = round_of(all.items[i]);
        if (round == NAMED_ROUND ||
            (round != SC_NONE &&
             sc_map_intern(surveyor->arena, &firsts, &round, sizeof round, i) == i))
            SC_PUSH(surveyor->arena, rounds, all.items[i]);
    }
    sc_sort(surveyor->arena, rounds.items, rounds.count, sizeof *rounds.items, by_round, NULL);
    return surveyor->kind == SC_FILE_RESULTS && rounds.count > 1 && round_of(likely) != SC_NONE
               ? rounds
               : (Surveys){0};
}

static void add_keys(ScArena *arena, ScMap *all, const ScMap *more) {
    for (const ScMapEntry *entry = more->entries; entry && entry < more->entries + more->capacity;
         entry++)
        if (entry->key)
            sc_map_intern(arena, all, entry->key, entry->length, 0);
}

/* What they say between them, as if the first said it all. */
static ScTabSurvey joined(const ScSurveyor *surveyor, Surveys read) {
    ScTabSurvey whole = **read.items;
    for (size_t i = 1; i < read.count; i++) {
        add_keys(surveyor->arena, &whole.said, &read.items[i]->said);
        add_keys(surveyor->arena, &whole.sides, &read.items[i]->sides);
        whole.played += read.items[i]->played;
        whole.has_named_sides |= read.items[i]->has_named_sides;
        whole.has_sequels = true;
    }
    return whole;
}

/* ---- Lists beside the results, for which no file is given ---- */

/* Scorers and last year's totals have names and points too. The first claim is the header. */
static bool has_plain_adjustments(const ScSurveyor *surveyor, const ScTabSurvey *survey) {
    bool says_so = survey->gives_reasons || sc_contains_any(gist_of(surveyor, survey->tab),
                                                            "adjust penalt bonus deduct sanction");
    return says_so && survey->claims.count > 1;
}

/* Most are enough, lest a name that is misspelt in the results hide the list. */
static bool lists_the_sides(const ScTabSurvey *survey, const ScMap *sides) {
    size_t listed = 0;
    for (const ScMapEntry *side = sides->entries; side && side < sides->entries + sides->capacity;
         side++)
        listed += side->key && sc_map_get(&survey->said, side->key, side->length) != SC_NONE;
    return !survey->is_doubtful && 2 * listed > sides->count;
}

/* Standings are whole without the entrants, but not without the adjustments. */
static void point_to_list(const ScSurveyor *surveyor, const ScTabSurvey *survey) {
    ScDiagnostics *diagnostics = surveyor->loader->diagnostics;
    const char *file = surveyor->workbook->name;
    bool is_needed = surveyor->kind == SC_FILE_ADJUSTMENTS;
    ScDiagnostic *pointer =
        sc_diagnose(diagnostics, is_needed ? SC_SEVERITY_ERROR : SC_SEVERITY_NOTE, "workbook", file,
                    survey->header_line, "the sheet `%s` has %s, but only the results are read",
                    survey->tab->name, NOUNS[surveyor->kind]);
    pointer->help = "if a sheet is not to count, start its name with `Ignore`";
    sc_hint(diagnostics, pointer,
            (ScHint){NULL, is_needed ? "adjust" : "entrants", file, "to read them too"});
}

static void look_for_list(ScSurveyor surveyor, ScFileKind kind, Surveys all,
                          const ScTabSurvey *results) {
    surveyor.kind = kind;
    SC_EACH(ScTabSurvey *const, each, all) {
        const ScTab *tab = (*each)->tab;
        if ((*each)->is_read || tab->is_hidden || is_ignored(&surveyor, tab))
            continue;
        ScTabSurvey survey = sc_survey_tab(&surveyor, tab);
        if (kind == SC_FILE_ADJUSTMENTS ? has_plain_adjustments(&surveyor, &survey)
                                        : lists_the_sides(&survey, &results->sides)) {
            point_to_list(&surveyor, &survey);
            return;
        }
    }
}

static void look_for_lists(const ScSurveyor *surveyor, Surveys all, const ScTabSurvey *results) {
    const ScLoadRequest *request = surveyor->loader->request;
    if (surveyor->kind != SC_FILE_RESULTS || !results->header || request->is_to_be_added)
        return;
    if (!request->entrants.name)
        look_for_list(*surveyor, SC_FILE_ENTRANTS, all, results);
    if (!request->adjustments.name)
        look_for_list(*surveyor, SC_FILE_ADJUSTMENTS, all, results);
}

/* ---- The choice ---- */

static Surveys survey_all(ScSurveyor *surveyor) {
    ScTabList tabs = surveyor->workbook->tabs;
    Surveys all = {0};
    SC_EACH(const ScTab, tab, tabs) {
        ScTabSurvey survey = tabs.count > 1 && is_ignored(surveyor, tab)
                                 ? (ScTabSurvey){.tab = tab}
                                 : sc_survey_tab(surveyor, tab);
        SC_PUSH(surveyor->arena, all, sc_copy(surveyor->arena, &survey, 1, sizeof survey));
    }
    return all;
}

static Surveys choose_unasked(ScSurveyor *surveyor, Surveys all) {
    ScTabSurvey *likely = likeliest(surveyor, all);
    Surveys read = rounds_among(surveyor, all, likely);
    if (read.count == 0)
        SC_PUSH(surveyor->arena, read, likely);
    SC_EACH(ScTabSurvey *const, each, read)
        (*each)->is_read = true;
    ScTabSurvey whole = joined(surveyor, read);
    SC_EACH(ScTabSurvey *const, other, all)
        if (!(*other)->is_read && !is_ignored(surveyor, (*other)->tab))
            check_other(surveyor, &whole, *other);
    look_for_lists(surveyor, all, &whole);
    return read;
}

static ScChosenTabs choose(ScSurveyor *surveyor) {
    const ScLoader *loader = surveyor->loader;
    const char *file = surveyor->workbook->name;
    surveyor->reads_side_rows = may_have_side_rows(surveyor);
    Surveys all = survey_all(surveyor), read = asked_for(surveyor, all);
    if (read.count == 0)
        read = choose_unasked(surveyor, all);
    ScChosenTabs chosen = {0};
    SC_EACH(ScTabSurvey *const, each, read) {
        const ScCellDoubt *doubt = doubt_in(*each);
        if (doubt)
            sc_refuse_doubt(loader->diagnostics, file, (*each)->tab, doubt);
        SC_PUSH(loader->arena, chosen, (*each)->tab);
    }
    if (!(*read.items)->header && all.count > 1 && !sc_has_errors(loader->diagnostics))
        sc_diagnose(loader->diagnostics, SC_SEVERITY_NOTE, "workbook", file, 0,
                    "no sheet has the header of %s, so `%s` is read", NOUNS[surveyor->kind],
                    (*chosen.items)->name);
    return chosen;
}

ScChosenTabs sc_choose_tabs(ScLoader *loader, const ScSheet *workbook, ScFileKind kind) {
    ScArena *scratch = sc_arena_child(loader->arena);
    ScSurveyor surveyor = {
        loader,  workbook,           kind,
        scratch, {.arena = scratch}, .aliases = sc_aliases_of(scratch, loader->request)};
    const ScTab *first = workbook->tabs.items;
    ScChosenTabs chosen = {0};
    if (workbook->tabs.count > 1 || first->doubts.count + first->spreads.count > 0)
        chosen = choose(&surveyor);
    else
        SC_PUSH(loader->arena, chosen, first);
    sc_arena_free(scratch);
    SC_EACH(const ScTab *const, tab, chosen)
        sc_use_sheet(loader, (*tab)->name);
    return chosen;
}

ScSheet *sc_open_tab(const ScLoader *loader, const ScSheet *workbook, const ScTab *tab,
                     ScFileKind kind) {
    ScArena *arena = loader->diagnostics->arena;
    const char *name = workbook->name;
    if (workbook->tabs.count > 1) {
        ScRowOrigin origin = {.spot = sc_format(arena, "sheet `%s`", tab->name)};
        name =
            sc_name_rows(loader->diagnostics, name, sc_copy(arena, &origin, 1, sizeof origin), 1);
    }
    ScHeaderClues clues = sc_header_clues(loader->arena, loader->program, loader->request, kind);
    ScSheet *sheet = sc_sheet_of_tab(loader->arena, name, tab, clues, loader->diagnostics);
    if (sheet)
        sheet->file = workbook->name;
    return sheet;
}
