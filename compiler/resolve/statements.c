/* Which statements may stand where, and which replace one another. */
#include "compiler/resolve/resolver.h"

#include "runtime/base/name.h"
#include "runtime/base/suggest.h"

#include <string.h>

enum { TOP = 1, TEAM = 2, FORMAT = 4, EVENT = 8, STAGE = 16 };

static unsigned homes_of(ScStatementKind kind) {
    switch (kind) {
    case SC_STMT_BROKEN: return TOP | TEAM | FORMAT | EVENT | STAGE;
    case SC_STMT_RANK:
    case SC_STMT_PAIR: return TOP | TEAM | STAGE;
    case SC_STMT_POINT:
    case SC_STMT_RULE:
    case SC_STMT_ELSE:
    case SC_STMT_REQUIRE:
    case SC_STMT_ENSURE:
    case SC_STMT_EXAMPLE:
    case SC_STMT_MEASURE:
    case SC_STMT_DEFINE:
    case SC_STMT_UNRANKED:
    case SC_STMT_ANNUL:
    case SC_STMT_PLACE:
    case SC_STMT_SHOW: return TOP | TEAM;
    case SC_STMT_METHOD:
    case SC_STMT_BALANCE: return TOP | STAGE;
    case SC_STMT_COUNTING:
    case SC_STMT_CAP: return TEAM;
    case SC_STMT_UNIT:
    case SC_STMT_TIER:
    case SC_STMT_FINAL:
    case SC_STMT_CLOSING: return FORMAT;
    case SC_STMT_DIVISION:
    case SC_STMT_INVITE:
    case SC_STMT_SCHEDULE:
    case SC_STMT_STAGE:
    case SC_STMT_PRIZE: return EVENT;
    case SC_STMT_POT_TOP:
    case SC_STMT_POT_WHERE:
    case SC_STMT_ROUND_ROBIN:
    case SC_STMT_SWISS:
    case SC_STMT_AVOID:
    case SC_STMT_UNTIL:
    case SC_STMT_SPARE:
    case SC_STMT_LINEUP:
    case SC_STMT_KNOCKOUT:
    case SC_STMT_LEGS:
    case SC_STMT_BEST_OF:
    case SC_STMT_ADVANCE:
    case SC_STMT_CARRY: return STAGE;
    default: return TOP;
    }
}

static bool may_stand(ScResolver *resolver, const ScStatement *statement, ScStatementKind block) {
    unsigned here = block == SC_STMT_TEAM     ? TEAM
                    : block == SC_STMT_FORMAT ? FORMAT
                    : block == SC_STMT_EVENT  ? EVENT
                    : block == SC_STMT_STAGE  ? STAGE
                                              : TOP;
    unsigned homes = homes_of(statement->kind);
    if (homes & here)
        return true;
    const char *home = here == EVENT && homes & TOP && homes & STAGE
                           ? "inside a `stage NAME { ... }`, or outside the `event`"
                       : homes & TOP    ? "outside this block"
                       : homes & TEAM   ? "inside `team { ... }`"
                       : homes & FORMAT ? "inside `format { ... }`"
                       : homes & EVENT  ? "directly inside `event { ... }`"
                                        : "inside an event's `stage NAME { ... }`";
    sc_error(resolver->diagnostics, "placement", statement->keyword, "`%s` belongs %s",
             sc_span_text(resolver->arena, statement->keyword), home);
    resolver->names_missing |= statement->name.text || statement->kind == SC_STMT_USE;
    return false;
}

/* Statements with the same slot stand for one thing. NULL for a statement that may repeat. */
static const char *slot_of(ScArena *arena, const ScStatement *statement) {
    switch (statement->kind) {
    case SC_STMT_PARAM:
    case SC_STMT_FACT: return sc_format(arena, "value %s", statement->name.key);
    case SC_STMT_MEASURE:
    case SC_STMT_DEFINE: return sc_format(arena, "measure %s", statement->name.key);
    case SC_STMT_TRAIT: return sc_format(arena, "trait %s", statement->name.key);
    case SC_STMT_DIVISION:
        return sc_format(arena, "division %s",
                         sc_name_key(arena, statement->text.text, strlen(statement->text.text)));
    case SC_STMT_TITLE:
    case SC_STMT_ENTRANTS:
    case SC_STMT_ADJUSTMENTS:
    case SC_STMT_SEED:
    case SC_STMT_START:
    case SC_STMT_SIDES:
    case SC_STMT_PLACE:
    case SC_STMT_COUNTING:
    case SC_STMT_RANK:
    case SC_STMT_PAIR:
    case SC_STMT_SHOW:
    case SC_STMT_FORMAT:
    case SC_STMT_UNIT:
    case SC_STMT_INVITE:
    case SC_STMT_SCHEDULE:
    case SC_STMT_METHOD:
    case SC_STMT_LINEUP:
    case SC_STMT_LEGS:
    case SC_STMT_BEST_OF:
    case SC_STMT_ADVANCE: return sc_format(arena, "%d", (int)statement->kind);
    default: return NULL;
    }
}

void sc_relate(ScResolver *resolver, ScDiagnostic *diagnostic, ScSpan span, const char *text) {
    if (span.source)
        SC_PUSH(resolver->arena, diagnostic->related, (ScRemark){span, text});
}

ScDiagnostic *sc_at_use(ScScope scope, ScDiagnostic *error) {
    for (const ScUse *use = scope.use; use && error->span.source; use = use->outside.use) {
        sc_relate(
            scope.resolver, error, error->span,
            sc_format(scope.resolver->arena, "in the definition of `%s`", use->define->name.text));
        error->span = use->expr->span;
    }
    return error;
}

static bool replaces(const ScResolver *resolver, const ScStatement *one, const ScStatement *other) {
    const ScRuleFiles *files = resolver->book->files;
    const ScRuleFile *file = files->list.items[sc_file_index(files, one->span)];
    return other->kind != SC_STMT_FACT && file->reaches[sc_file_index(files, other->span)];
}

/* Two used files may each have a title, or say the same thing. */
static bool can_agree(ScArena *arena, const ScStatement *one, const ScStatement *other) {
    return one->span.source != other->span.source &&
           (one->kind == SC_STMT_TITLE ||
            sc_same(sc_span_text(arena, one->span), sc_span_text(arena, other->span)));
}

static ScSpan subject_of(const ScStatement *statement) {
    if (statement->kind == SC_STMT_DIVISION)
        return statement->text.span;
    return statement->name.text && statement->kind != SC_STMT_UNIT &&
                   statement->kind != SC_STMT_METHOD
               ? statement->name.span
               : statement->keyword;
}

static void report_twice(ScResolver *resolver, const ScStatement *first,
                         const ScStatement *second) {
    ScSpan span = subject_of(second);
    bool one_file = first->span.source == second->span.source;
    ScDiagnostic *twice =
        sc_error(resolver->diagnostics, "duplicate", span, "`%s` is given %s",
                 sc_span_text(resolver->arena, span), one_file ? "twice" : "by two files");
    sc_relate(resolver, twice, subject_of(first), "first given here");
    if (one_file)
        twice->help = "keep one of the two";
    else if (first->kind != SC_STMT_FACT && second->kind != SC_STMT_FACT)
        twice->help = "say which you want by writing it again in the file that uses both";
}

/* Of the statements for one slot, the one that stands. */
static const ScStatement *settle(ScResolver *resolver, ScStatementList rivals) {
    const ScStatement *winner = rivals.items[0];
    SC_EACH(ScStatement *, rival, rivals) {
        if (*rival != winner && replaces(resolver, *rival, winner))
            winner = *rival;
    }
    for (size_t i = 0; i < rivals.count; i++) {
        ScStatement *rival = rivals.items[i];
        if (i > 0 && rivals.items[i - 1]->span.source == rival->span.source)
            report_twice(resolver, rivals.items[i - 1], rival);
        else if (rival == winner)
            continue;
        else if (replaces(resolver, winner, rival) || can_agree(resolver->arena, winner, rival))
            SC_PUSH(resolver->arena, resolver->book->replaced, rival);
        else
            report_twice(resolver, winner, rival);
    }
    return winner;
}

ScStatementList sc_standing(ScResolver *resolver, ScStatementList all, ScStatementKind block) {
    ScArena *arena = resolver->arena;
    ScMap slots = {0};
    SC_LIST(ScStatementList) groups = {0}; /* a statement that may repeat is alone in its group */
    SC_EACH(ScStatement *, statement, all) {
        if (!may_stand(resolver, *statement, block))
            continue;
        const char *slot = slot_of(arena, *statement);
        uint32_t group = (uint32_t)groups.count;
        if (slot)
            group = sc_map_intern(arena, &slots, slot, strlen(slot), group);
        if (group >= groups.count)
            SC_PUSH(arena, groups, (ScStatementList){0});
        SC_PUSH(arena, groups.items[group], *statement);
    }
    ScStatementList standing = {0};
    SC_EACH(const ScStatementList, group, groups) {
        SC_PUSH(arena, standing, (ScStatement *)settle(resolver, *group));
    }
    return standing;
}

static bool has_stages(const ScStatement *event) {
    return sc_first_of(event->body, SC_STMT_STAGE) != NULL;
}

static bool is_replaced_event(const ScResolver *resolver, ScStatementList events,
                              const ScStatement *event) {
    SC_EACH(ScStatement *, other, events) {
        if (replaces(resolver, *other, event) && has_stages(*other))
            return true;
    }
    return false;
}

/* One for each file that has any. */
static ScStatementList events_among(ScResolver *resolver, ScStatementList top) {
    ScStatementList events = {0};
    const ScStatement *of_file[SC_MAX_FILES] = {NULL};
    SC_EACH(ScStatement *, each, top) {
        if ((*each)->kind != SC_STMT_EVENT)
            continue;
        const ScStatement **first = &of_file[sc_file_index(resolver->book->files, (*each)->span)];
        if (*first) {
            report_twice(resolver, *first, *each);
        } else {
            *first = *each;
            SC_PUSH(resolver->arena, events, *each);
        }
    }
    return events;
}

/* Of the blocks that stand so far, one that says the same as this, or that has stages as it does.
 */
static const ScStatement *rival_event(ScArena *arena, ScStatementList standing,
                                      const ScStatement *event) {
    SC_EACH(ScStatement *, other, standing) {
        if (can_agree(arena, *other, event) || (has_stages(*other) && has_stages(event)))
            return *other;
    }
    return NULL;
}

const ScStatement *sc_join_events(ScResolver *resolver, ScStatementList top) {
    ScArena *arena = resolver->arena;
    ScStatementList events = events_among(resolver, top), standing = {0}, lines = {0};
    SC_EACH(ScStatement *, event, events) {
        const ScStatement *rival = rival_event(arena, standing, *event);
        if (is_replaced_event(resolver, events, *event) ||
            (rival && can_agree(arena, rival, *event))) {
            SC_PUSH(arena, resolver->book->replaced, *event);
        } else if (rival) {
            report_twice(resolver, rival, *event);
        } else {
            SC_PUSH(arena, standing, *event);
            SC_EACH(ScStatement *, line, (*event)->body)
                SC_PUSH(arena, lines, *line);
        }
    }
    if (standing.count == 0)
        return NULL;
    ScStatement *joined = sc_copy(arena, SC_LAST(standing), 1, sizeof *joined);
    joined->body = sc_standing(resolver, lines, SC_STMT_EVENT);
    return joined;
}

const ScStatement *sc_first_of(ScStatementList statements, ScStatementKind kind) {
    SC_EACH(ScStatement *, statement, statements) {
        if ((*statement)->kind == kind)
            return *statement;
    }
    return NULL;
}

int sc_choose_word(ScResolver *resolver, ScName word, const char *const *words, const char *what) {
    ScSuggestion near = {.word = word.text};
    const char *shortened = NULL;
    size_t count = 0;
    for (; words[count]; count++) {
        if (sc_same(word.key, words[count]))
            return (int)count;
        sc_suggest(&near, words[count]);
        if (strncmp(word.key, words[count], strlen(words[count])) == 0)
            shortened = words[count]; /* `opp` for `opponent`, `max` for `maximum` */
    }
    ScDiagnostic *unknown =
        sc_error(resolver->diagnostics, "name", word.span, "`%s` is not %s", word.text, what);
    ScText help = {.arena = resolver->arena};
    sc_text_add(&help, "write ");
    for (size_t i = 0; i < count; i++) {
        sc_text_separate(&help, i, count, " or ");
        sc_text_printf(&help, "`%s`", words[i]);
    }
    unknown->help = sc_text_string(&help);
    sc_guess(unknown, word.span, near.best ? near.best : shortened);
    return -1;
}
