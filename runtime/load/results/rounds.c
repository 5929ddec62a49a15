#include "runtime/load/results/rounds.h"

#include "runtime/sheet/cell.h"

#include <string.h>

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

/* Digits that could not be read as a round's number are too many. */
static bool check_name_is_no_number(ScRoundCount *rounds, ScTypedName name) {
    bool is_number = sc_cell_is_past_rounds(sc_cell_of(name.shown));
    if (is_number)
        SC_CELL_ERROR(rounds->sheet, "round", "limit",
                      "a round's number can be at most 999,999,999")
            ->help = "number the rounds from 1";
    return !is_number;
}

/* A round with a name follows all those above it in the file. */
static bool number_round(ScRoundCount *rounds, ScTypedName name, uint32_t *round) {
    ScLoader *loader = rounds->loader;
    if (!check_name_is_no_number(rounds, name))
        return false;
    uint32_t next = rounds->highest + 1;
    *round = sc_map_intern(loader->arena, &rounds->named, name.key, strlen(name.key), next);
    if (*round != next)
        return true;
    const char *shown = sc_strndup(loader->arena, name.shown, strlen(name.shown));
    SC_PUSH(loader->arena, loader->results->named_rounds, (ScNamedRound){next, shown});
    const char *reader = reader_of_round(loader, next);
    if (reader)
        SC_CELL_ERROR(rounds->sheet, "round", "round",
                      "the round `%s` has no number, which %s needs", shown, reader)
            ->help = "number every round, and keep their names in another column";
    else
        sc_diagnose(loader->diagnostics, SC_SEVERITY_WARNING, "round", rounds->sheet->name,
                    rounds->sheet->line, "the round `%s` has no number, so it counts as round %u",
                    shown, next)
            ->help =
            "to choose the order, number the rounds and keep their names in another column";
    return true;
}

static bool check_round_is_free(ScRoundCount *rounds, uint32_t round) {
    const ScNamedRound *named = sc_named_round(rounds->loader->results, round);
    if (named)
        SC_CELL_ERROR(rounds->sheet, "round", "round",
                      "this is round %u, but `%s` above was counted as that round", round,
                      named->name)
            ->help = "number every round, and keep their names in another column";
    return !named;
}

static bool check_round_is_no_file(ScRoundCount *rounds, uint32_t round) {
    uint32_t file = sc_map_get(&rounds->files, &round, sizeof round);
    if (file != SC_NONE)
        SC_CELL_ERROR(rounds->sheet, "round", "round",
                      "this is round %u, but %s was counted as that round", round,
                      rounds->loader->results->files.starts.items[file].file)
            ->help = "give every file a column `round`, or a name such as `round3.csv`";
    return file == SC_NONE;
}

void sc_count_file(ScRoundCount *rounds, const ScBinding *binding) {
    ScLoader *loader = rounds->loader;
    rounds->binding = binding;
    if (binding->only_round > rounds->highest)
        rounds->highest = binding->only_round;
    if (binding->only_round > 0 && !binding->is_round_stated)
        sc_map_intern(loader->arena, &rounds->files, &binding->only_round,
                      sizeof binding->only_round,
                      (uint32_t)loader->results->files.starts.count - 1);
}

bool sc_number_row(ScRoundCount *rounds, ScMatch *match, bool has_round, ScTypedName name) {
    if (rounds->binding->only_round > 0) {
        match->round = rounds->binding->only_round;
        return !rounds->binding->is_round_stated || (check_round_is_no_file(rounds, match->round) &&
                                                     check_round_is_free(rounds, match->round));
    }
    if (rounds->files.count > 0 && !check_round_is_no_file(rounds, match->round))
        return false;
    match->is_round_guessed = name.key != NULL;
    if (match->is_round_guessed) {
        if (!number_round(rounds, name, &match->round))
            return false;
    } else if (rounds->named.count > 0 && !check_round_is_free(rounds, match->round)) {
        return false;
    }
    if (match->round > rounds->highest)
        rounds->highest = match->round;
    if (has_round || match->fixture)
        return true;
    const ScLoader *loader = rounds->loader;
    const char *reader = loader->request->through != SC_NONE ? "leaving out later rounds"
                         : scores_by_round(loader->program) && !loader->request->is_trial
                             ? "the scoring"
                             : NULL;
    if (reader)
        SC_CELL_ERROR(rounds->sheet, "round", "round", "this match has no round, which %s needs",
                      reader);
    return !reader;
}
