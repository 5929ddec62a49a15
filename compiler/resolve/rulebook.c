/* The order of resolution: every name is declared before any is read. */
#include "compiler/resolve/resolver.h"

#include "runtime/base/date.h"
#include "runtime/base/path.h"

static void declare_trait(ScScope scope, const ScStatement *statement) {
    static const char *const kinds[] = {"number", "text", NULL};
    int kind = -1;
    bool is_optional =
        statement->options.count == 2 && sc_same(SC_LAST(statement->options).word.key, "optional");
    if (statement->options.count == 1 || is_optional)
        kind = sc_choose_word(scope.resolver, statement->options.items[0].word, kinds,
                              "a kind of trait");
    else
        SC_ERROR(scope, "type", statement->span,
                 "a trait is a `number` or a `text`, and may then be `optional`");
    ScSymbol *symbol = sc_declare(scope, kind < 0 ? SC_SYMBOL_BROKEN : SC_SYMBOL_TRAIT,
                                  statement->name, statement);
    if (!symbol)
        return;
    ScProgram *header = &scope.resolver->book->header;
    symbol->index = (uint32_t)header->traits.count;
    SC_PUSH(scope.resolver->arena, header->traits,
            (ScTrait){statement->name.text, statement->name.key, statement->text.text, kind == 1,
                      .is_optional = is_optional});
}

static void declare_all(ScScope scope, ScStatementList statements) {
    SC_EACH(ScStatement *, each, statements) {
        const ScStatement *statement = *each;
        switch (statement->kind) {
        case SC_STMT_PARAM: sc_declare(scope, SC_SYMBOL_PARAM, statement->name, statement); break;
        case SC_STMT_MEASURE:
            sc_declare(scope, SC_SYMBOL_MEASURE, statement->name, statement);
            break;
        case SC_STMT_DEFINE: sc_declare(scope, SC_SYMBOL_DEFINE, statement->name, statement); break;
        case SC_STMT_POINT:
        case SC_STMT_FACT: sc_declare_field(scope, statement); break;
        case SC_STMT_TRAIT: declare_trait(scope, statement); break;
        case SC_STMT_BROKEN:
            if (statement->name.text)
                sc_declare(scope, SC_SYMBOL_BROKEN, statement->name, statement);
            scope.resolver->roles_missing |= statement->name.text != NULL;
            break;
        default: break;
        }
    }
    ScResolver *resolver = scope.resolver;
    while (resolver->mentioned < resolver->book->replaced.count) {
        const ScStatement *old = resolver->book->replaced.items[resolver->mentioned++];
        ScSymbol *symbol = old->name.text ? sc_lookup(scope, old->name) : NULL;
        if (symbol && old->kind == SC_STMT_PARAM)
            symbol->replaces_param = true;
    }
}

/* A team match has the games' fields, summed and in the same order, then its own. A choice has no
   sum, so it stays empty. */
static void declare_team(ScScope team, ScStatementList statements) {
    const ScLevelRules *games = &team.resolver->book->games;
    ScLevelRules *level = team.level;
    for (uint32_t i = 0; i < games->fields.count; i++) {
        ScField sum = games->fields.items[i].field;
        sum.kind = sum.kind == SC_KIND_CHOICE ? SC_KIND_CHOICE : SC_KIND_NUMBER;
        sum.origin = SC_ORIGIN_SUMMED;
        sum.source = i;
        sum.has_default = false;
        sum.initial = sc_whole(0);
        SC_PUSH(team.resolver->arena, level->fields, (ScFieldRule){.field = sum});
    }
    level->primary = games->primary;
    level->kill = games->kill;
    level->gap_field = games->gap_field;
    sc_resolve_team_sides(team, statements);
    ScSpan span = team.resolver->book->team_statement->keyword;
    ScRatio most = sc_whole(SC_MAX_BOARDS);
    sc_imply_field(
        team, (ScName){"boards", "boards", span},
        (ScField){.origin = SC_ORIGIN_BOARDS, .is_fact = level->sides.most == 0, .max = most});
    sc_imply_field(team, (ScName){"boards_won", "boards_won", span},
                   (ScField){.origin = SC_ORIGIN_BOARDS_WON, .max = most});
    declare_all(team, statements);
}

/* A using file's team block carries on from the used file's. */
static ScStatementList team_statements(ScResolver *resolver, ScStatementList top) {
    ScStatementList all = {0};
    SC_EACH(ScStatement *, block, top) {
        if ((*block)->kind != SC_STMT_TEAM)
            continue;
        const ScStatement *earlier = resolver->book->team_statement;
        if (earlier && earlier->span.source == (*block)->span.source)
            sc_relate(resolver,
                      sc_error(resolver->diagnostics, "duplicate", (*block)->keyword,
                               "`team` is given twice"),
                      earlier->keyword, "first given here");
        resolver->book->team_statement = *block;
        SC_EACH(ScStatement *, statement, (*block)->body) {
            SC_PUSH(resolver->arena, all, *statement);
        }
    }
    return sc_standing(resolver, all, SC_STMT_TEAM);
}

static void resolve_params(ScScope scope) {
    ScResolver *resolver = scope.resolver;
    ScProgram *header = &resolver->book->header;
    SC_EACH(ScSymbol *, symbol, resolver->book->symbols) {
        if ((*symbol)->kind != SC_SYMBOL_PARAM)
            continue;
        const ScTerm *term = sc_resolve_symbol(scope, *symbol, (*symbol)->name.span);
        if (sc_term_is_constant(term) && term->type != SC_TYPE_TEXT)
            SC_PUSH(
                resolver->arena, header->params,
                (ScParam){(*symbol)->name.text, sc_constant_text(resolver->arena, term), false});
    }
    sc_check_settings(scope);
}

static const char *file_setting(ScScope scope, const ScStatement *statement) {
    if (!statement)
        return NULL;
    const ScRuleFiles *files = scope.resolver->book->files;
    /* Stored sources do not say which folders they were in. */
    if (files->stored)
        return statement->kind == SC_STMT_ENTRANTS ? files->stored->entrants_file
                                                   : files->stored->adjustments_file;
    const ScRuleFile *file = files->list.items[sc_file_index(files, statement->span)];
    return sc_path_beside(scope.resolver->arena, file->folder, statement->text.text);
}

static void resolve_settings(ScScope scope, ScStatementList statements) {
    ScProgram *header = &scope.resolver->book->header;
    const ScStatement *title = sc_first_of(statements, SC_STMT_TITLE);
    const ScStatement *seed = sc_first_of(statements, SC_STMT_SEED);
    const ScStatement *start = sc_first_of(statements, SC_STMT_START);
    header->title = title ? title->text.text : NULL;
    header->start = start ? start->text.text : NULL;
    header->entrants_file = file_setting(scope, sc_first_of(statements, SC_STMT_ENTRANTS));
    header->adjustments_file = file_setting(scope, sc_first_of(statements, SC_STMT_ADJUSTMENTS));
    const char *fault = start ? sc_date_parse(header->start, &(int64_t){0}) : NULL;
    if (fault)
        SC_ERROR(scope, "type", start->text.span, "this is not a date")->help = fault;
    if (seed)
        sc_resolve_count(scope, seed->value, "the seed", 0, INT64_MAX, &header->seed);
}

/* An example that is being tried is in no file. */
static bool is_in_used_file(ScScope scope, const ScStatement *statement) {
    uint32_t file = sc_file_index(scope.resolver->book->files, statement->span);
    return file != 0 && file != SC_NONE;
}

static void resolve_level(ScScope scope, ScStatementList statements) {
    sc_resolve_rules(scope, statements);
    SC_EACH(ScSymbol *, symbol, scope.resolver->book->symbols) {
        if ((*symbol)->kind == SC_SYMBOL_MEASURE && !(*symbol)->in_prelude &&
            (*symbol)->in_team == sc_in_team(scope))
            sc_resolve_symbol(scope, *symbol, (*symbol)->name.span);
    }
    sc_resolve_rankings(scope, statements);
    SC_EACH(ScStatement *, statement, statements) {
        if ((*statement)->kind == SC_STMT_EXAMPLE && !is_in_used_file(scope, *statement))
            sc_resolve_example(scope, *statement);
    }
}

const ScRulebook *sc_resolve(ScArena *arena, const ScRuleFiles *files, ScSettingList settings,
                             ScDiagnostics *diagnostics) {
    ScRulebook *book = SC_NEW(arena, ScRulebook);
    book->files = files;
    book->games = book->teams =
        (ScLevelRules){.primary = SC_NONE, .kill = SC_NONE, .gap_field = SC_NONE};
    ScResolver resolver = {.arena = arena,
                           .diagnostics = diagnostics,
                           .book = book,
                           .settings = settings,
                           .names_missing = files->incomplete};
    ScScope games = {&resolver, &book->games, SC_IN_MATCH, .in_prelude = false};
    ScScope prelude = {&resolver, &book->games, SC_IN_MATCH, .in_prelude = true};
    ScScope team = {&resolver, &book->teams, SC_IN_MATCH, .in_prelude = false};

    declare_all(prelude, SC_LAST(files->list)->statements);
    ScStatementList top = sc_standing(&resolver, files->flat, SC_STMT_BROKEN);
    declare_all(games, top);
    book->sides_statement = sc_first_of(top, SC_STMT_SIDES);
    if (book->sides_statement)
        sc_declare_place(games, top);
    sc_check_defines(games);
    resolve_params(games);
    resolve_settings(games, top);
    sc_resolve_sides(games);
    book->format_statement = sc_first_of(top, SC_STMT_FORMAT);
    if (book->format_statement)
        sc_resolve_format(games, book->format_statement);
    sc_resolve_fields(games);
    ScStatementList in_team = team_statements(&resolver, top);
    if (book->team_statement) {
        declare_team(team, in_team);
        sc_check_defines(team);
        sc_resolve_fields(team);
        resolve_level(team, in_team);
    }
    resolve_level(games, top);
    sc_settle_placing(games, top);
    if (book->team_statement && !sc_has_errors(diagnostics)) {
        sc_rank_teams_as_players(arena, book);
        sc_settle_placing(team, in_team);
        sc_find_unfair_sum(team);
    }
    book->event_statement = sc_join_events(&resolver, top);
    if (book->event_statement)
        sc_resolve_event(games, book->event_statement);
    sc_resolve_style(games, top);
    book->lacks_names = resolver.names_missing;
    return book;
}
