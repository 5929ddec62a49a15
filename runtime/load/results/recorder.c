#include "runtime/load/results/recorder.h"

#include "runtime/load/results/audits.h"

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
    uint32_t last_section, highest_round;
    ScMap strangers, named_rounds;
    ScMap file_rounds; /* the file that each is */
    bool *told_guard;
    bool told_uncounted;
};

ScRecorder *sc_recorder_new(ScArena *arena, ScLoader *loader) {
    ScRecorder recorder = {loader,
                           .sheet = SC_NEW(arena, ScSheet),
                           .blanks = sc_blank_labels_new(arena, loader),
                           .repeats = sc_repeats_new(arena, loader),
                           .newcomers = sc_newcomers_new(arena, loader),
                           .told_guard =
                               SC_NEW_ARRAY(arena, bool, loader->program->games.guards.count)};
    return sc_copy(arena, &recorder, 1, sizeof recorder);
}

uint32_t sc_recorder_next_round(const ScRecorder *recorder) {
    return recorder->highest_round + 1;
}

void sc_recorder_open(ScRecorder *recorder, const ScBinding *binding) {
    ScLoader *loader = recorder->loader;
    ScFileSeries *files = &loader->results->files;
    if (loader->has_series)
        SC_PUSH(loader->arena, files->starts,
                (ScFileLine){binding->sheet->name, recorder->chunk_line});
    if (binding->only_round > recorder->highest_round)
        recorder->highest_round = binding->only_round;
    if (binding->only_round > 0 && !binding->is_round_stated) {
        sc_map_intern(loader->arena, &recorder->file_rounds, &binding->only_round,
                      sizeof binding->only_round, (uint32_t)files->starts.count - 1);
    }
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

static bool has_path_key(const ScKeyList *keys) {
    bool found = false;
    SC_EACH(const ScKey, key, *keys)
        found |= key->kind == SC_KEY_PATH || has_path_key(&key->among);
    return found;
}

static bool ranks_by_rounds(const ScLevel *level) {
    bool found = has_path_key(&level->rank_by) || has_path_key(&level->pair_by);
    SC_EACH(const ScFigure, figure, level->figures)
        found |=
            figure->kind == SC_FIGURE_LATEST || sc_kernel_has_input(&figure->kernel, SC_FEED_ROUND);
    return found;
}

static bool scores_by_round(const ScProgram *program) {
    return sc_rules_read_round(&program->games) || sc_rules_read_round(&program->teams);
}

/* What would turn on the number that is guessed for a named round, or NULL. */
static const char *reader_of_round(const ScLoader *loader, uint32_t round) {
    const ScProgram *program = loader->program;
    bool is_ranked_by = ranks_by_rounds(&program->games) || ranks_by_rounds(&program->teams);
    SC_EACH(const ScStagePlan, stage, program->event.stages)
        is_ranked_by |= has_path_key(&stage->rank_by) || has_path_key(&stage->pair_by);
    if (scores_by_round(program))
        return "the scoring";
    if (is_ranked_by)
        return "the ranking";
    uint32_t through = loader->request->through;
    return through != SC_NONE && round <= through ? "leaving out later rounds" : NULL;
}

/* A round with a name follows all those above it in the file. */
static bool number_round(ScRecorder *recorder, uint32_t spelling, uint32_t *round) {
    ScLoader *loader = recorder->loader;
    ScTypedName name;
    if (!name_of(recorder, spelling, "round", &name))
        return false;
    uint32_t next = recorder->highest_round + 1;
    *round =
        sc_map_intern(loader->arena, &recorder->named_rounds, name.key, strlen(name.key), next);
    if (*round != next)
        return true;
    const char *shown = sc_strndup(loader->arena, name.shown, strlen(name.shown));
    SC_PUSH(loader->arena, loader->results->named_rounds, (ScNamedRound){next, shown});
    const char *reader = reader_of_round(loader, next);
    if (reader)
        SC_CELL_ERROR(recorder->sheet, "round", "round",
                      "the round `%s` has no number, which %s needs", shown, reader)
            ->help = "number every round, and keep their names in another column";
    else
        sc_diagnose(loader->diagnostics, SC_SEVERITY_WARNING, "round", recorder->sheet->name,
                    recorder->sheet->line, "the round `%s` has no number, so it counts as round %u",
                    shown, next)
            ->help =
            "to choose the order, number the rounds and keep their names in another column";
    return true;
}

static bool check_round_is_free(ScRecorder *recorder, uint32_t round) {
    const ScNamedRound *named = sc_named_round(recorder->loader->results, round);
    if (named)
        SC_CELL_ERROR(recorder->sheet, "round", "round",
                      "this is round %u, but `%s` above was counted as that round", round,
                      named->name)
            ->help = "number every round, and keep their names in another column";
    return !named;
}

static bool check_round_is_no_file(ScRecorder *recorder, uint32_t round) {
    uint32_t file = sc_map_get(&recorder->file_rounds, &round, sizeof round);
    if (file != SC_NONE)
        SC_CELL_ERROR(recorder->sheet, "round", "round",
                      "this is round %u, but %s was counted as that round", round,
                      recorder->loader->results->files.starts.items[file].file)
            ->help = "give every file a column `round`, or a name such as `round3.csv`";
    return file == SC_NONE;
}

static bool find_round(ScRecorder *recorder, const ScRowNotes *notes, ScMatch *match) {
    if (recorder->binding->only_round > 0) {
        match->round = recorder->binding->only_round;
        return !recorder->binding->is_round_stated ||
               (check_round_is_no_file(recorder, match->round) &&
                check_round_is_free(recorder, match->round));
    }
    if (recorder->file_rounds.count > 0 && !check_round_is_no_file(recorder, match->round))
        return false;
    match->is_round_guessed = notes->round_name != SC_NONE;
    if (match->is_round_guessed) {
        if (!number_round(recorder, notes->round_name, &match->round))
            return false;
    } else if (recorder->named_rounds.count > 0 && !check_round_is_free(recorder, match->round)) {
        return false;
    }
    if (match->round > recorder->highest_round)
        recorder->highest_round = match->round;
    if (notes->has_round || match->fixture)
        return true;
    const ScLoader *loader = recorder->loader;
    const char *reader = loader->request->through != SC_NONE ? "leaving out later rounds"
                         : scores_by_round(loader->program) && !loader->request->is_trial
                             ? "the scoring"
                             : NULL;
    if (reader)
        SC_CELL_ERROR(recorder->sheet, "round", "round", "this match has no round, which %s needs",
                      reader);
    return !reader;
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
        SC_PUSH(arena, meanings->players, SC_NONE);
        SC_PUSH(arena, meanings->teams, SC_NONE);
        for (size_t label = 0; label < SC_LABELS; label++)
            if (recorder->binding->labels[label] != SC_NONE)
                SC_PUSH(arena, meanings->labels[label], NULL);
    }
}

static uint32_t section_of(ScRecorder *recorder, const char *const *labels) {
    bool same = recorder->last_section != SC_NONE;
    for (size_t label = 0; label < SC_LABELS; label++) {
        same &= labels[label] == recorder->last_labels[label];
        recorder->last_labels[label] = labels[label];
    }
    if (!same)
        recorder->last_section = sc_loader_section(recorder->loader, labels);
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

/* A match that gives only its sets adds nothing to a tie-break on points. */
static void doubt_uncounted(ScRecorder *recorder) {
    const ScFormat *format = &recorder->binding->level->format;
    uint32_t tier = sc_uncounted_tier(format, sc_tiers_in_count(format));
    if (tier != SC_NONE && !recorder->told_uncounted && !recorder->loader->request->is_only_listed)
        sc_diagnose(
            recorder->loader->diagnostics, SC_SEVERITY_WARNING, "result", recorder->sheet->name,
            recorder->sheet->line,
            "the ranking reads `%s`, but a match that gives only `%s` counts as having none",
            format->tiers.items[tier].plural, format->tiers.items[sc_match_rule(format)->of].plural)
            ->help =
            "if entrants are level up to that key, give their matches in full, under `score`";
    recorder->told_uncounted = true;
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
        sc_blank_labels_watch(recorder->blanks, recorder->binding, match, labels);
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
            doubt_uncounted(recorder);
    }
}

/* Whether a plain row between two known players can only be one more match in the last section. */
static bool is_settled(const ScRecorder *recorder) {
    const ScLoader *loader = recorder->loader;
    return recorder->last_section != SC_NONE && recorder->named_rounds.count == 0 &&
           (recorder->file_rounds.count == 0 || recorder->binding->only_round > 0) &&
           !loader->lists_teams && !loader->lists_divisions && !loader->lists_groups;
}

static void record_plain(ScRecorder *recorder, ScBlock *block) {
    const ScRowNotes notes = {.labels = {SC_NONE, SC_NONE, SC_NONE},
                              .round_name = SC_NONE,
                              .table = SC_NONE,
                              .has_round = sc_gives_rounds(recorder->binding)};
    const uint32_t *players = recorder->meanings->players.items;
    uint32_t through = recorder->loader->request->through;
    bool settled =
        is_settled(recorder) &&
        (notes.has_round || (through == SC_NONE && !scores_by_round(recorder->loader->program)));
    for (size_t m = 0; m < block->count && recorder->binding->only_round > 0; m++)
        block->matches[m].round = recorder->binding->only_round;
    for (size_t m = 0; m < block->count; m++) {
        ScMatch *match = &block->matches[m];
        uint32_t a = players[match->sides[0]], b = players[match->sides[1]];
        if (!settled || a == SC_NONE || b == SC_NONE || a == b || block->unmet[m] != SC_NONE ||
            match->round > recorder->highest_round || match->round > through) {
            record_row(recorder, block, m, &notes);
            continue;
        }
        match->sides[0] = a;
        match->sides[1] = b;
        match->section = recorder->last_section;
        match->line += recorder->chunk_line;
    }
}

bool sc_recorder_take(ScRecorder *recorder, ScBatch *batch, ScMeanings *meanings) {
    assert(batch->binding == recorder->binding);
    take_up_batch(recorder, &batch->spellings, meanings);
    ScResults *results = recorder->loader->results;
    for (size_t b = 0; b < batch->filled; b++) {
        ScBatchBlock *rows = batch->blocks.items[b];
        if (rows->is_plain)
            record_plain(recorder, &rows->block);
        for (size_t m = 0; m < rows->block.count && !rows->is_plain; m++)
            record_row(recorder, &rows->block, m, &rows->notes[m]);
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
    recorder->loader->results->has_rounds = recorder->highest_round > 0;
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
