#include "runtime/load/results/recorder.h"

#include "runtime/load/results/audits.h"
#include "runtime/load/results/rounds.h"

#include <assert.h>
#include <string.h>

struct ScRecorder {
    ScLoader *loader;
    const ScBinding *binding; /* of the file at hand */
    ScSheet *sheet;           /* a copy of its own, with the name and the lines of all the files */
    ScBlankLabels *blanks;
    ScRepeats *repeats;
    ScNewcomers *newcomers;

    /* Of the batch at hand. */
    const ScSpellings *spellings;
    ScMeanings *meanings;
    uint32_t chunk_line; /* where its chunk starts */
    bool is_first_chunk;

    /* Of the rows so far. */
    bool has_rows, has_groups;
    const char *first_stage; /* that of the first row */
    const char *last_labels[SC_LABELS];
    uint32_t last_section;
    ScRoundCount rounds;
    ScMap sections, strangers;
    bool *told_guard;
};

ScRecorder *sc_recorder_new(ScArena *arena, ScLoader *loader) {
    ScRecorder recorder = {loader,
                           .sheet = SC_NEW(arena, ScSheet),
                           .blanks = sc_blank_labels_new(arena, loader),
                           .repeats = sc_repeats_new(arena, loader),
                           .newcomers = sc_newcomers_new(arena, loader),
                           .told_guard =
                               SC_NEW_ARRAY(arena, bool, loader->program->games.guards.count)};
    recorder.rounds = (ScRoundCount){loader, .sheet = recorder.sheet};
    return sc_copy(arena, &recorder, 1, sizeof recorder);
}

uint32_t sc_recorder_next_round(const ScRecorder *recorder) {
    return recorder->rounds.highest + 1;
}

void sc_recorder_open(ScRecorder *recorder, const ScBinding *binding) {
    ScLoader *loader = recorder->loader;
    ScFileSeries *files = &loader->results->files;
    if (loader->has_series)
        SC_PUSH(loader->arena, files->starts,
                (ScFileLine){binding->sheet->name, recorder->chunk_line});
    sc_count_file(&recorder->rounds, binding);
    recorder->binding = binding;
    *recorder->sheet = *binding->sheet;
    recorder->sheet->name = files->name;
    recorder->sheet->line = recorder->chunk_line += binding->sheet->line;
    recorder->is_first_chunk = true;
    recorder->last_section = SC_NONE;
    sc_newcomers_open(recorder->newcomers, binding, recorder->chunk_line);
}

static bool name_of(ScRecorder *recorder, uint32_t spelling, const char *field, ScTypedName *name) {
    *name = recorder->spellings->list.items[spelling].name;
    return !sc_sheet_refuse_name(recorder->sheet, *name, field);
}

static void refuse_stranger(ScRecorder *recorder, ScTypedName name, const char *field) {
    ScLoader *loader = recorder->loader;
    uint32_t next = (uint32_t)recorder->strangers.count;
    if (sc_map_intern(loader->arena, &recorder->strangers, name.key, strlen(name.key), next) !=
        next)
        return;
    ScDiagnostic *diagnostic =
        SC_CELL_ERROR(recorder->sheet, field, "name", "`%s` is not among the entrants", name.shown);
    if (sc_is_listed(loader->diagnostics, diagnostic))
        diagnostic->help = sc_nearest_hint(
            loader->arena, sc_nearest_name(&loader->results->players, name.key),
            sc_format(loader->arena, "add them to %s", loader->request->entrants.name));
    if (recorder->sheet->is_encoding_guessed && !sc_is_ascii(name.shown, strlen(name.shown)))
        sc_hint(loader->diagnostics, diagnostic, SC_HINT_ENCODING);
}

static uint32_t meet_player(ScRecorder *recorder, uint32_t spelling, const char *field,
                            bool may_be_unlisted) {
    ScLoader *loader = recorder->loader;
    ScRoster *players = &loader->results->players;
    ScTypedName name;
    if (!name_of(recorder, spelling, field, &name))
        return SC_NONE;
    if (!loader->request->entrants.name || may_be_unlisted)
        return sc_roster_intern(loader->arena, players, name.shown, name.key);
    uint32_t player = sc_roster_find(players, name.key);
    if (player != SC_NONE && players->entrants.items[player].line != 0)
        return player;
    refuse_stranger(recorder, name, field);
    return SC_NONE;
}

/* Each of the steps below returns false once the row has been refused. */

static const char *side_column(const ScMatch *match, const ScRowNotes *notes, size_t side) {
    return match->count == 1 ? "name" : side ^ notes->lacks_a ? "b" : "a";
}

static const char *team_column(const ScMatch *match, const ScRowNotes *notes, size_t side) {
    return match->count == 1 ? "team" : side ^ notes->lacks_a ? "b.team" : "a.team";
}

static bool find_players(ScRecorder *recorder, const ScRowNotes *notes, ScMatch *match,
                         const char *division) {
    bool found = true, retired = sc_is_retired(&recorder->loader->program->event, division);
    for (size_t side = 0; side < sc_match_entrants(match); side++) {
        uint32_t *player = &recorder->meanings->players.items[match->sides[side]];
        match->sides[side] = *player != SC_NONE
                                 ? *player
                                 : meet_player(recorder, match->sides[side],
                                               side_column(match, notes, side), retired);
        /* Being known to a retired division does not make someone an entrant of the others. */
        *player = retired ? *player : match->sides[side];
        found &= match->sides[side] != SC_NONE;
    }
    if (!found || match->count == 1 || match->sides[0] != match->sides[1])
        return found;
    SC_CELL_ERROR(recorder->sheet, "b", "result", "`%s` is on both sides of this match",
                  recorder->loader->results->players.entrants.items[match->sides[0]].name);
    return false;
}

static const ScEntrant *entrant_at(const ScRecorder *recorder, const ScMatch *match, size_t side) {
    size_t present = side < sc_match_entrants(match) ? side : 0;
    return &recorder->loader->results->players.entrants.items[match->sides[present]];
}

static bool find_teams(ScRecorder *recorder, const ScRowNotes *notes, ScMatch *match) {
    ScLoader *loader = recorder->loader;
    for (size_t side = 0; side < match->count; side++) {
        if (match->by_side[side].team == SC_NONE) {
            if (loader->lists_teams && match->sides[side] != SC_NONE)
                match->by_side[side].team = entrant_at(recorder, match, side)->team;
            continue;
        }
        uint32_t *team = &recorder->meanings->teams.items[match->by_side[side].team];
        if (*team == SC_NONE) {
            ScTypedName name;
            if (!name_of(recorder, match->by_side[side].team, team_column(match, notes, side),
                         &name))
                return false;
            *team = sc_roster_intern(loader->arena, &loader->results->teams, name.shown, name.key);
        }
        match->by_side[side].team = *team;
    }
    return true;
}

static bool find_labels(ScRecorder *recorder, const ScRowNotes *notes, const char **labels) {
    for (size_t label = 0; label < SC_LABELS; label++) {
        if (notes->labels[label] == SC_NONE)
            continue;
        const char **known = &recorder->meanings->labels[label].items[notes->labels[label]];
        if (!*known) {
            ScTypedName name;
            if (!name_of(recorder, notes->labels[label], sc_label_word(label), &name))
                return false;
            *known = sc_loader_label(recorder->loader, (ScLabel)label, name);
        }
        labels[label] = *known;
    }
    if (!recorder->has_rows)
        recorder->first_stage = labels[SC_LABEL_STAGE];
    recorder->has_rows = true;
    recorder->has_groups |= labels[SC_LABEL_GROUP] != NULL;
    return true;
}

static const char *listed_label(const ScEntrant *entrant, ScLabel label) {
    return label == SC_LABEL_GROUP ? entrant->group : entrant->division;
}

static const char *help_for_mixing(const ScRecorder *recorder, ScLabel label) {
    if (label == SC_LABEL_GROUP)
        return "correct the match, or the entrant's `group`; give a match outside the groups a "
               "`stage` of its own";
    if (recorder->loader->results->games->is_event)
        return "correct the match, or the entrant's `division`";
    return "correct the match, or the entrant's `division`; give a match between divisions a "
           "`stage` "
           "of its own, and a `division`";
}

static bool check_label(ScRecorder *recorder, const ScMatch *match, ScLabel label,
                        const char *const *labels) {
    for (size_t side = 0; side < 2; side++) {
        const ScEntrant *entrant = entrant_at(recorder, match, side);
        const char *listed = listed_label(entrant, label), *word = sc_label_word(label);
        if (!listed || listed == labels[label])
            continue;
        SC_CELL_ERROR(recorder->sheet, word, word,
                      "this match is in %s `%s`, but %s:%u puts `%s` in `%s`", word, labels[label],
                      recorder->loader->request->entrants.name, entrant->line, entrant->name,
                      listed)
            ->help = help_for_mixing(recorder, label);
        return false;
    }
    return true;
}

/* Takes a division or group that the row leaves out from its entrants. */
static bool inherit(ScRecorder *recorder, const ScMatch *match, ScLabel label,
                    const char **labels) {
    const ScEntrant *a = entrant_at(recorder, match, 0), *b = entrant_at(recorder, match, 1);
    const char *of_a = listed_label(a, label), *of_b = listed_label(b, label);
    labels[label] = of_a ? of_a : of_b;
    if (!of_a || !of_b || of_a == of_b)
        return true;
    const char *word = sc_label_word(label);
    SC_SHEET_ERROR(recorder->sheet, word, "`%s` is in %s `%s`, but `%s` is in %s `%s`", a->name,
                   word, of_a, b->name, word, of_b)
        ->help = help_for_mixing(recorder, label);
    return false;
}

/* The entrants' divisions hold throughout an event, and otherwise for the first stage. */
static bool settle_division(ScRecorder *recorder, const ScMatch *match, const char **labels) {
    const ScLoader *loader = recorder->loader;
    if (!loader->lists_divisions)
        return true;
    if (!labels[SC_LABEL_DIVISION])
        return inherit(recorder, match, SC_LABEL_DIVISION, labels);
    bool is_free =
        sc_is_retired(&loader->program->event, labels[SC_LABEL_DIVISION]) ||
        (!loader->results->games->is_event && labels[SC_LABEL_STAGE] != recorder->first_stage);
    return is_free || check_label(recorder, match, SC_LABEL_DIVISION, labels);
}

/* The entrants' groups are those of the first stage. Where the results have groups of their own,
   a row without one between two groups is a match outside them, and a side's row may be in one.
   In an event, only the replay can tell a row's stage, and so its group. */
static bool settle_group(ScRecorder *recorder, const ScMatch *match, const char **labels) {
    const ScLoader *loader = recorder->loader;
    if (!loader->lists_groups || loader->results->games->is_event ||
        labels[SC_LABEL_STAGE] != recorder->first_stage)
        return true;
    if (labels[SC_LABEL_GROUP])
        return check_label(recorder, match, SC_LABEL_GROUP, labels);
    bool is_outside = recorder->binding->labels[SC_LABEL_GROUP] != SC_NONE &&
                      (match->count == 1 ? recorder->has_groups
                                         : entrant_at(recorder, match, 0)->group !=
                                               entrant_at(recorder, match, 1)->group);
    return is_outside || inherit(recorder, match, SC_LABEL_GROUP, labels);
}

static bool find_round(ScRecorder *recorder, const ScRowNotes *notes, ScMatch *match) {
    ScTypedName name = {0};
    if (notes->round_name != SC_NONE && !name_of(recorder, notes->round_name, "round", &name))
        return false;
    return sc_number_row(&recorder->rounds, match, notes->has_round, name);
}

/* Turns the match's sides and teams from spellings into entrants, numbers its round, and fills in
   the labels, which start as NULL. */
static bool settle_row(ScRecorder *recorder, const ScRowNotes *notes, ScMatch *match,
                       const char *labels[SC_LABELS]) {
    return find_labels(recorder, notes, labels) &&
           find_players(recorder, notes, match, labels[SC_LABEL_DIVISION]) &&
           find_teams(recorder, notes, match) && settle_division(recorder, match, labels) &&
           settle_group(recorder, match, labels) && find_round(recorder, notes, match);
}

static void take_up_batch(ScRecorder *recorder, const ScSpellings *spellings,
                          ScMeanings *meanings) {
    ScArena *arena = recorder->loader->arena;
    recorder->spellings = spellings;
    recorder->meanings = meanings;
    while (meanings->players.count < recorder->spellings->list.count) {
        const char *key = spellings->list.items[meanings->players.count].name.key;
        sc_map_expect(&recorder->loader->results->players.by_key, key, strlen(key));
        SC_PUSH(arena, meanings->players, SC_NONE);
        SC_PUSH(arena, meanings->teams, SC_NONE);
        for (size_t label = 0; label < SC_LABELS; label++)
            if (recorder->binding->labels[label] != SC_NONE)
                SC_PUSH(arena, meanings->labels[label], NULL);
    }
}

/* A label has one spelling, so its address stands for it. */
static uint32_t section_of(ScRecorder *recorder, const char *const *labels) {
    const size_t size = sizeof recorder->last_labels;
    if (recorder->last_section != SC_NONE && memcmp(labels, recorder->last_labels, size) == 0)
        return recorder->last_section;
    memcpy(recorder->last_labels, labels, size);
    recorder->last_section = sc_map_get(&recorder->sections, labels, size);
    if (recorder->last_section == SC_NONE)
        recorder->last_section = sc_map_intern(recorder->loader->arena, &recorder->sections, labels,
                                               size, sc_loader_section(recorder->loader, labels));
    return recorder->last_section;
}

static void seat_players(const ScLoader *loader, uint32_t section, const ScMatch *match) {
    for (size_t side = 0; side < sc_match_entrants(match); side++)
        sc_ledger_seat(loader->results->games, section, match->sides[side]);
}

static void seat_teams(const ScLoader *loader, uint32_t section, const ScMatch *match) {
    for (size_t side = 0; loader->team_seats && side < match->count; side++)
        if (match->by_side[side].team != SC_NONE)
            sc_ledger_seat(loader->team_seats, section, match->by_side[side].team);
}

/* A bye or a forfeit without a price is one mistake in the rules, however many rows show it. */
void sc_recorder_refuse_unmet(ScRecorder *recorder, const ScBlock *block, size_t m) {
    const ScMatch *match = &block->matches[m];
    const ScSide *side = &match->by_side[block->unmet_side[m]];
    uint32_t index = block->unmet[m];
    const ScGuard *guard = &recorder->binding->level->guards.items[index];
    if (guard->kind == SC_GUARD_UNPRICED && recorder->told_guard[index])
        return;
    recorder->told_guard[index] = true;
    recorder->sheet->line = sc_line_of_side(match, block->unmet_side[m]);
    const char *whose =
        side->is_absent
            ? sc_format(recorder->loader->arena, "for `%s`, who has no row in this match: ",
                        entrant_at(recorder, match, block->unmet_side[m])->name)
            : "";
    ScDiagnostic *error =
        SC_SHEET_ERROR(recorder->sheet, sc_guard_code(guard->kind), "%s%s", whose, guard->message);
    error->help = guard->help;
    sc_hint_price(recorder->loader->diagnostics, error, guard, &recorder->loader->program->games,
                  match);
}

static void keep_table(ScRecorder *recorder, uint32_t spelling) {
    ScLoader *loader = recorder->loader;
    const char *name = recorder->spellings->list.items[spelling].name.shown;
    if (name && *name)
        SC_PUSH(loader->arena, loader->results->tables,
                (ScRowTable){recorder->sheet->line,
                             .name = sc_strndup(loader->arena, name, strlen(name))});
}

/* Settles the row, and leaves its match without a section. False if it is refused. */
static bool begin_row(ScRecorder *recorder, const ScRowNotes *notes, ScMatch *match,
                      const char *labels[SC_LABELS]) {
    match->section = SC_NONE;
    recorder->sheet->line = match->line += recorder->chunk_line;
    if (notes->is_malformed)
        sc_sheet_refuse(recorder->sheet, notes->fault);
    if (notes->is_malformed || !settle_row(recorder, notes, match, labels))
        return false;
    if (match->round <= recorder->loader->request->through)
        sc_blank_labels_watch(recorder->blanks, recorder->binding, match, 1, labels);
    return true;
}

/* The sides of a round that is left out are still seated, unless their stage has not begun. */
static bool is_wanted(ScRecorder *recorder, const ScMatch *match, const char *const *labels) {
    ScLoader *loader = recorder->loader;
    if (!sc_loader_wants(loader, labels[SC_LABEL_DIVISION]))
        return false;
    if (match->round > loader->request->through &&
        labels[SC_LABEL_STAGE] == recorder->first_stage) {
        seat_players(loader, section_of(recorder, labels), match);
        seat_teams(loader, section_of(recorder, labels), match);
    }
    return match->round <= loader->request->through;
}

/* Leaves the match without a section unless it is to be added to the ledger. */
static void record_row(ScRecorder *recorder, ScBlock *block, size_t m, const ScRowNotes *notes) {
    ScLoader *loader = recorder->loader;
    ScMatch *match = &block->matches[m];
    const char *labels[SC_LABELS] = {0};
    if (!begin_row(recorder, notes, match, labels) || !is_wanted(recorder, match, labels))
        return;
    if (notes->fault) {
        sc_sheet_refuse(recorder->sheet, notes->fault);
    } else if (block->unmet[m] != SC_NONE) {
        sc_recorder_refuse_unmet(recorder, block, m);
    } else {
        match->section = section_of(recorder, labels);
        seat_teams(loader, match->section, match);
        if (notes->table != SC_NONE)
            keep_table(recorder, notes->table);
        if (block->sub_scores && block->sub_scores[m].is_only_count)
            sc_ledger_note_uncounted(loader->results->games, match);
    }
}

static bool are_listed_alike(const ScLoader *loader, uint32_t one, uint32_t other) {
    const ScEntrant *entrants = loader->results->players.entrants.items;
    return entrants[one].division == entrants[other].division &&
           entrants[one].group == entrants[other].group;
}

static bool have_same_labels(const ScRowNotes *one, const ScRowNotes *other) {
    return memcmp(one->labels, other->labels, sizeof one->labels) == 0 &&
           one->round_name == other->round_name && one->has_round == other->has_round;
}

/* The usual row `first`, which gave this round, has just been accepted. The usual rows that follow
   with its labels and round, between known players who are listed as its own are, can only be
   settled as it was. Returns the first row that is not one of those. */
static size_t follow_row(ScRecorder *recorder, ScBatchBlock *rows, size_t first, uint32_t round) {
    const ScLoader *loader = recorder->loader;
    const ScMatch model = rows->block.matches[first];
    const ScRowNotes notes = rows->notes[first];
    uint32_t start = recorder->chunk_line;
    bool has_listing = loader->lists_divisions || loader->lists_groups;
    size_t m = first + 1;
    for (size_t count = rows->block.count; m < count && rows->is_usual[m]; m++) {
        ScMatch *match = &rows->block.matches[m];
        uint32_t a = rows->players[2 * m], b = rows->players[2 * m + 1];
        if (a == SC_NONE || b == SC_NONE || a == b || rows->block.unmet[m] != SC_NONE ||
            match->round != round || !have_same_labels(&rows->notes[m], &notes))
            break;
        if (has_listing && !(are_listed_alike(loader, a, model.sides[0]) &&
                             are_listed_alike(loader, b, model.sides[1])))
            break;
        match->sides[0] = a;
        match->sides[1] = b;
        match->section = model.section;
        match->round = model.round;
        match->is_round_guessed = model.is_round_guessed;
        match->line += start;
    }
    sc_blank_labels_watch(recorder->blanks, recorder->binding, &rows->block.matches[first + 1],
                          m - first - 1, recorder->last_labels);
    return m;
}

static void record_block(ScRecorder *recorder, ScBatchBlock *rows) {
    const ScBinding *binding = recorder->binding;
    bool is_each_apart = recorder->loader->lists_teams ||
                         (binding->teams[0] & binding->teams[1] & binding->table) != SC_NONE;
    for (size_t m = 0; m < rows->block.count;) {
        const ScMatch *match = &rows->block.matches[m];
        uint32_t round = match->round;
        record_row(recorder, &rows->block, m, &rows->notes[m]);
        bool may_lead = !is_each_apart && rows->is_usual[m] && match->section != SC_NONE;
        m = may_lead ? follow_row(recorder, rows, m, round) : m + 1;
    }
}

bool sc_recorder_take(ScRecorder *recorder, ScBatch *batch, ScMeanings *meanings) {
    assert(batch->binding == recorder->binding);
    take_up_batch(recorder, &batch->spellings, meanings);
    ScResults *results = recorder->loader->results;
    for (size_t b = 0; b < batch->filled; b++) {
        ScBatchBlock *rows = batch->blocks.items[b];
        record_block(recorder, rows);
        sc_ledger_add(results->games, &rows->block);
    }
    sc_newcomers_watch(recorder->newcomers, batch);
    return sc_repeats_watch(recorder->repeats, batch, recorder->is_first_chunk);
}

bool sc_recorder_take_side(ScRecorder *recorder, const ScSpellings *spellings, ScMeanings *meanings,
                           const ScRowNotes *notes, ScMatch *match) {
    take_up_batch(recorder, spellings, meanings);
    const char *labels[SC_LABELS] = {0};
    if (!begin_row(recorder, notes, match, labels))
        return false;
    if (is_wanted(recorder, match, labels)) {
        match->section = section_of(recorder, labels);
        seat_players(recorder->loader, match->section, match);
        seat_teams(recorder->loader, match->section, match);
    }
    sc_newcomers_watch_side(recorder->newcomers, match, notes->look);
    if (recorder->binding->rows == SC_ROW_A_SIDE || match->round > 0)
        sc_repeats_attend(recorder->repeats, match->sides[0],
                          match->round ? match->round : notes->table);
    return true;
}

void sc_recorder_end_chunk(ScRecorder *recorder, const ScChunk *chunk) {
    assert(chunk->csv.at >= chunk->csv.end);
    recorder->is_first_chunk = false;
    recorder->loader->results->has_rounds = recorder->rounds.highest > 0;
    recorder->sheet->line = recorder->chunk_line += chunk->csv.lines;
    sc_sheet_refuse(recorder->sheet, chunk->failure);
    const ScProgress *progress = &recorder->loader->request->progress;
    if (progress->report)
        progress->report(progress->context, recorder->chunk_line - 1);
}

void sc_recorder_finish(ScRecorder *recorder) {
    sc_blank_labels_report(recorder->blanks);
    sc_repeats_report(recorder->repeats);
    sc_newcomers_report(recorder->newcomers, recorder->repeats);
}
