/* The leaves of an expression: what a name means in each context, where that takes no other
   expression. So points, facts, traits and built-in names are here, but no params or measures. */
#include "compiler/resolve/resolver.h"

/* The views, in the order of ScView, and then SC_QUALIFIER_THEIR and SC_QUALIFIER_OWN. */
static const char *const qualifiers[] = {"self", "opp",    "gap",   "margin", "all",
                                         "top",  "bottom", "their", "own",    NULL};
static const char *const qualifiers_of_two[] = {"self",  "opp", "gap", "margin",
                                                "their", "own", NULL};

static const char *const built_ins[] = {
    "won",       "lost",    "drew",         "bye",         "forfeit",     "blank",
    "home",      "absent",  "round_number", "meetings",    "self",        "opp",
    "gap",       "margin",  "primary",      "kill_points", "round_count", "entrant_count",
    "penalties", "dropped", "prized",       NULL};
/* The feeds of the first of them. */
static const ScFeedKind built_in_feeds[] = {
    SC_FEED_WON,   SC_FEED_LOST, SC_FEED_DREW,   SC_FEED_BYE,   SC_FEED_FORFEIT,
    SC_FEED_BLANK, SC_FEED_HOME, SC_FEED_ABSENT, SC_FEED_ROUND, SC_FEED_MET};

static const char *const side_words[] = {"placed", "sharing", "sides", "seat", NULL};
static const ScFeedKind side_feeds[] = {SC_FEED_PLACED, SC_FEED_SHARING, SC_FEED_SIDES,
                                        SC_FEED_SEAT};

/* False after saying why a match's value cannot be read here. */
static bool may_read_feed(ScScope scope, ScFeedKind kind, ScSpan span) {
    bool in_aggregate = scope.context == SC_IN_AGGREGATE;
    if (kind == SC_FEED_HOME && !sc_needs_two_sides(scope, span, "the first row has `seat == 1`"))
        return false;
    if (kind == SC_FEED_ABSENT && !scope.level->sides.is_everyone &&
        !(in_aggregate && scope.per == SC_PER_ROUND))
        SC_ERROR(scope, "type", span, "`absent` can be read only in an aggregate `per round`")
            ->help = "as in `count(absent per round)`; a side that did not turn up is a `forfeit`";
    else if (kind == SC_FEED_MET && !in_aggregate)
        SC_ERROR(scope, "type", span, "`meetings` can be read only inside an aggregate")->help =
            "as in `sum(pts / meetings)`";
    else if (kind == SC_FEED_ROUND && scope.context == SC_IN_MEASURE)
        SC_ERROR(scope, "type", span,
                 "`round_number` is one match's, so a ranking needs an aggregate")
            ->help =
            "as in `sum(pts where round_number <= 3)`; `round_count` is how many there are";
    else if (kind != SC_FEED_MET && in_aggregate && scope.per == SC_PER_OPPONENT)
        SC_ERROR(scope, "type", span, "`%s` is one match's, but an opponent may be met in several",
                 sc_span_text(scope.resolver->arena, span))
            ->help =
            "`per opponent` reads only `their.` and `own.`, as in `avg(their.pts per opponent)`";
    else
        return true;
    return false;
}

static const ScTerm *feed_term(ScScope scope, ScFeed feed, bool is_condition, ScSpan span) {
    if (!may_read_feed(scope, feed.kind, span))
        return sc_error_term(scope);
    if (scope.context == SC_IN_MEASURE) {
        bool adjustable =
            feed.kind == SC_FEED_FIELD && (feed.view == SC_VIEW_SELF || feed.view == SC_VIEW_GAP);
        return sc_make_term(scope, (ScTerm){SC_TERM_TOTAL, SC_TYPE_NUMBER, span, .feed = feed,
                                            .adjustable = adjustable});
    }
    scope.level->reads_round |= feed.kind == SC_FEED_ROUND && scope.context == SC_IN_MATCH;
    ScType type = is_condition && feed.view != SC_VIEW_GAP && feed.view != SC_VIEW_ALL
                      ? SC_TYPE_CONDITION
                      : SC_TYPE_NUMBER;
    return sc_make_term(scope, (ScTerm){SC_TERM_FEED, type, span, .feed = feed});
}

static const ScTerm *choice_term(ScScope scope, uint32_t index, ScView view, ScSpan span) {
    const ScField *field = &scope.level->fields.items[index].field;
    if (field->origin == SC_ORIGIN_SUMMED)
        SC_ERROR(scope, "type", span, "`%s` is a choice of each game, and a team match has none",
                 field->name);
    else if (scope.context == SC_IN_MEASURE || !sc_view_is_of_one_side(view))
        SC_ERROR(scope, "type", span, "`%s` is a choice, so it has no %s", field->name,
                 view == SC_VIEW_GAP || view == SC_VIEW_MARGIN ? "difference" : "total")
            ->help =
            sc_format(scope.resolver->arena,
                      scope.context == SC_IN_MEASURE ? "count it, as in `count(%s == %s)`"
                                                     : "compare it, as in `%s == %s`",
                      field->name, sc_quoted(scope.resolver->arena, sc_choice_text(field, 1)));
    else if (may_read_feed(scope, SC_FEED_FIELD, span))
        return sc_make_term(scope, (ScTerm){SC_TERM_FEED, SC_TYPE_TEXT, span,
                                            .feed = {SC_FEED_FIELD, view, index}});
    return sc_error_term(scope);
}

const ScTerm *sc_field_term(ScScope scope, uint32_t field, ScView view, ScSpan span) {
    ScFormat *format = &scope.resolver->book->games.format.format;
    SC_EACH(ScTier, tier, format->tiers)
        tier->is_read |= tier->field == field;
    ScKind kind = scope.level->fields.items[field].field.kind;
    return kind == SC_KIND_CHOICE ? choice_term(scope, field, view, span)
                                  : feed_term(scope, (ScFeed){SC_FEED_FIELD, view, field},
                                              sc_kind_is_yes_no(kind), span);
}

static bool is_set_by_rules(const ScRuleFiles *files, const char *key) {
    SC_EACH(ScStatement *, statement, files->flat)
        SC_EACH(const ScActionNode, action, (*statement)->actions)
            if (sc_same(action->target.name.key, key))
                return true;
    return false;
}

/* The declaration that most likely lacks `primary`: that of the one number that is not entered. Or
   `editable`: that of the first number to which nothing gives a value. */
static const ScStatement *lacking(ScScope scope, bool is_primary) {
    const ScStatement *found = NULL;
    for (uint32_t i = 0; i < scope.level->fields.count; i++) {
        const ScFieldRule *rule = &scope.level->fields.items[i];
        if (!rule->statement || rule->field.origin != SC_ORIGIN_COMPUTED ||
            rule->field.kind != SC_KIND_NUMBER || i == scope.level->primary)
            continue;
        if (!is_primary && !is_set_by_rules(scope.resolver->book->files, rule->field.key))
            return rule->statement;
        if (is_primary && found)
            return NULL;
        found = is_primary ? rule->statement : NULL;
    }
    return found;
}

static ScDiagnostic *report_role(ScScope scope, ScName word, const char *option, const char *what) {
    ScResolver *resolver = scope.resolver;
    ScDiagnostic *error = SC_ERROR(scope, "name", word.span, "`%s` stands for %s", word.text, what);
    const ScStatement *point = option ? lacking(scope, sc_same(option, "primary")) : NULL;
    if (point)
        sc_guess(error, (ScSpan){point->span.source, point->span.end, point->span.end},
                 sc_format(resolver->arena, " %s", option));
    return error;
}

/* A word that is missing from a declaration is one mistake, however often it is missed. */
static bool is_news(ScScope scope, uint32_t field, bool *was_told) {
    bool is_new = field == SC_NONE && !*was_told && !scope.resolver->names_missing &&
                  !scope.resolver->roles_missing;
    *was_told |= is_new;
    return is_new;
}

uint32_t sc_need_primary(ScScope scope, ScName word) {
    if (is_news(scope, scope.level->primary, &scope.resolver->told.primary))
        report_role(scope, word, "primary", "the primary point, but no point is `primary`")->help =
            "add `primary` to a point, as in `point tp number primary`";
    return scope.level->primary;
}

uint32_t sc_need_kill(ScScope scope, ScName word) {
    if (is_news(scope, scope.level->kill, &scope.resolver->told.kill))
        report_role(scope, word, NULL, "the point marked `kill`, but there is none")->help =
            "add `kill` to a point, as in `point vp number editable kill`";
    return scope.level->kill;
}

static uint32_t need_gap_field(ScScope scope, ScName word) {
    if (is_news(scope, scope.level->gap_field, &scope.resolver->told.gap))
        report_role(scope, word, "editable",
                    "the difference in the first editable number, but there is none")
            ->help = "name the point, as in `gap.tp`, or declare one: `point vp number editable`";
    return scope.level->gap_field;
}

bool sc_may_read_overall(ScScope scope, const ScRef *ref, ScView view, const char *what) {
    if (scope.context == SC_IN_MEASURE && view == SC_VIEW_SELF)
        return true;
    ScArena *arena = scope.resolver->arena;
    const char *name = ref->name.text, *written = sc_span_text(arena, ref->span);
    if (scope.context == SC_IN_MATCH) {
        SC_ERROR(scope, "type", ref->span, "`%s` is %s, and a rule sees only its own match", name,
                 what)
            ->help = "it can be used in `measure`, `rank by`, `pair by` and `show`";
        return false;
    }
    ScDiagnostic *error =
        SC_ERROR(scope, "type", ref->span, "`%s` is %s, so `%s` has no value in one match", name,
                 what, written);
    if (scope.context == SC_IN_MEASURE && view == SC_VIEW_OPP)
        sc_guess(error, ref->span, sc_format(arena, "sum(their.%s)", name));
    else if (view == SC_VIEW_OPP)
        sc_guess(error, ref->span, sc_format(arena, "their.%s", name));
    else if (scope.context == SC_IN_AGGREGATE && view == SC_VIEW_GAP)
        sc_guess(error, ref->span, sc_format(arena, "(own.%s - their.%s)", name, name));
    if (scope.context == SC_IN_AGGREGATE)
        error->help =
            sc_format(arena, "write `their.%s` for the opponent's, or `own.%s`", name, name);
    return false;
}

const ScTerm *sc_trait_term(ScScope scope, const ScSymbol *trait, const ScRef *ref) {
    if (sc_in_team(scope)) {
        SC_ERROR(scope, "type", ref->span, "`%s` is a trait of players, and teams have none",
                 ref->name.text);
        return sc_error_term(scope);
    }
    bool is_text = scope.resolver->book->header.traits.items[trait->index].is_text;
    return sc_make_term(scope,
                        (ScTerm){SC_TERM_BUILT_IN, is_text ? SC_TYPE_TEXT : SC_TYPE_NUMBER,
                                 ref->span, .figure = SC_FIGURE_TRAIT, .index = trait->index});
}

static const ScTerm *field_or_error(ScScope scope, uint32_t field, ScView view, ScSpan span) {
    return field == SC_NONE ? sc_error_term(scope) : sc_field_term(scope, field, view, span);
}

/* A bare `self`, `opp`, `gap` or `margin`. */
static const ScTerm *view_term(ScScope scope, const ScRef *ref, ScView view) {
    if (view == SC_VIEW_OPP && !sc_needs_two_sides(scope, ref->span, SC_NO_OPPONENT))
        return sc_error_term(scope);
    uint32_t field = sc_view_is_of_one_side(view) ? sc_need_primary(scope, ref->name)
                                                  : need_gap_field(scope, ref->name);
    return field_or_error(scope, field, view, ref->span);
}

/* The prelude is also a file that can be checked, or opened in an editor, like any other. */
static bool is_prelude_text(ScScope scope, ScSpan span) {
    return sc_same(span.source->text, SC_LAST(scope.resolver->book->files->list)->source->text);
}

static const ScTerm *built_in_term(ScScope scope, const ScRef *ref, ScView view) {
    const char *key = ref->name.key;
    for (size_t i = 0; i < SC_COUNT(built_in_feeds); i++) {
        ScFeedKind kind = built_in_feeds[i];
        if (sc_same(key, built_ins[i]))
            return feed_term(scope, (ScFeed){kind, view, 0},
                             kind != SC_FEED_ROUND && kind != SC_FEED_MET, ref->span);
    }
    for (size_t i = 0; i < SC_COUNT(side_feeds) && scope.resolver->book->sides_statement; i++)
        if (sc_same(key, side_words[i]))
            return feed_term(scope, (ScFeed){side_feeds[i], view, 0},
                             side_feeds[i] == SC_FEED_PLACED, ref->span);
    for (int bare = SC_VIEW_SELF; bare <= SC_VIEW_MARGIN && view == SC_VIEW_SELF; bare++)
        if (sc_same(key, qualifiers[bare]))
            return view_term(scope, ref, (ScView)bare);
    /* Without a primary point, entrants are ranked by wins, and the prelude measures those. */
    if (sc_same(key, "primary") && scope.level->primary == SC_NONE &&
        is_prelude_text(scope, ref->span))
        return feed_term(scope, (ScFeed){SC_FEED_WON, view, 0}, true, ref->span);
    if (sc_same(key, "primary"))
        return field_or_error(scope, sc_need_primary(scope, ref->name), view, ref->span);
    if (sc_same(key, "kill_points"))
        return field_or_error(scope, sc_need_kill(scope, ref->name), view, ref->span);
    return NULL;
}

/* A count is the same for every entrant, so an aggregate may read it without saying whose. */
static const ScTerm *table_term(ScScope scope, const ScRef *ref, ScView view) {
    static const struct {
        const char *key;
        ScFigureKind figure;
        ScType type;
        bool is_count;
    } figures[] = {{"round_count", SC_FIGURE_ROUND_COUNT, SC_TYPE_NUMBER, true},
                   {"entrant_count", SC_FIGURE_ENTRANT_COUNT, SC_TYPE_NUMBER, true},
                   {"penalties", SC_FIGURE_PENALTIES, SC_TYPE_NUMBER, false},
                   {"dropped", SC_FIGURE_DROPPED, SC_TYPE_CONDITION, false},
                   {"prized", SC_FIGURE_PRIZED, SC_TYPE_CONDITION, false}};
    if (sc_same(ref->name.key, "prized") && !scope.in_prize) {
        SC_ERROR(scope, "type", ref->span, "`prized` can be read only in a prize's `where`")->help =
            "as in `prize \"Best Painted\" to highest paint where not prized`";
        return sc_error_term(scope);
    }
    for (size_t i = 0; i < SC_COUNT(figures); i++) {
        if (!sc_same(ref->name.key, figures[i].key))
            continue;
        ScTerm term = {SC_TERM_BUILT_IN, figures[i].type, ref->span, .figure = figures[i].figure};
        if (figures[i].is_count && scope.context == SC_IN_AGGREGATE)
            return sc_operation_term(scope, SC_TERM_OWN, ref->span, sc_make_term(scope, term),
                                     NULL);
        return sc_may_read_overall(scope, ref, view, "a figure of the whole event")
                   ? sc_make_term(scope, term)
                   : sc_error_term(scope);
    }
    return NULL;
}

static bool is_known_word(const char *key, const char *const *words) {
    while (*words && !sc_same(key, *words))
        words++;
    return *words != NULL;
}

bool sc_is_built_in(const char *key) {
    return is_known_word(key, built_ins);
}

bool sc_is_built_in_for(const ScResolver *resolver, const char *key) {
    return sc_is_built_in(key) ||
           (resolver->book->sides_statement && is_known_word(key, side_words));
}

bool sc_is_ordering(const char *key) {
    return is_known_word(key, (const char *const[]){"direct", "path", "random", NULL});
}

void sc_report_unknown(ScScope scope, ScName name) {
    const ScFunction *function = sc_function_named(name.key);
    ScDiagnostic *error = sc_unknown_name(scope, name, built_ins);
    if (!error)
        return;
    const char *help = NULL;
    if (sc_same(name.key, "round"))
        help = "a match's round is `round_number`";
    else if (sc_same(name.key, "true") || sc_same(name.key, "false"))
        help = "write a condition alone, as in `when obj` or `when not obj`, or use 1 and 0";
    else if (sc_same(name.key, "place") || is_known_word(name.key, side_words))
        help = "it comes with a line such as `sides 3 to 8`, for matches of more than two sides";
    else if (function)
        help = sc_format(scope.resolver->arena, "the function is written `%s`", function->usage);
    if (help) {
        error->help = help;
        error->guess = NULL;
    }
    if (sc_same(name.key, "round"))
        sc_guess(error, name.span, "round_number");
}

static const char *const *qualifiers_for(const ScResolver *resolver) {
    return resolver->book->sides_statement ? qualifiers : qualifiers_of_two;
}

/* As in `qualifiers`, or -1 after an error. */
static int find_qualifier(ScResolver *resolver, ScName word) {
    ScScope file = {resolver, &resolver->book->games, SC_IN_MATCH, .in_prelude = false};
    int found = 0;
    while (qualifiers[found] && !sc_same(word.key, qualifiers[found]))
        found++;
    if (!qualifiers[found])
        return sc_choose_word(resolver, word, qualifiers_for(resolver),
                              "a word that can stand before a dot");
    if (found == SC_VIEW_OPP)
        return sc_needs_two_sides(file, word.span, SC_NO_OPPONENT) ? found : -1;
    return found < SC_VIEW_ALL || found > SC_VIEW_BOTTOM || sc_needs_sides(file, word.span) ? found
                                                                                            : -1;
}

const ScTerm *sc_undeclared_term(ScScope scope, const ScRef *ref, ScView view) {
    const ScTerm *term = built_in_term(scope, ref, view);
    if (!term)
        term = table_term(scope, ref, view);
    if (term)
        return term;
    if (sc_is_ordering(ref->name.key))
        SC_ERROR(scope, "type", ref->span, "`%s` orders entrants, but is not a number",
                 ref->name.text)
            ->help = "write it as a key of its own in `rank by` or `pair by`";
    else if (is_known_word(ref->name.key, qualifiers_for(scope.resolver)))
        SC_ERROR(scope, "name", ref->span, "`%s` needs a name after it, as in `%s.pts`",
                 ref->name.text, ref->name.key);
    else
        sc_report_unknown(scope, ref->name);
    return sc_error_term(scope);
}

int sc_qualifier_of(ScResolver *resolver, const ScRef *ref) {
    int qualifier = ref->qualifier.text ? find_qualifier(resolver, ref->qualifier) : SC_VIEW_SELF;
    if (qualifier < 0 || qualifier >= SC_QUALIFIER_THEIR || !ref->view.text)
        return qualifier;
    sc_error(resolver->diagnostics, "syntax", ref->span,
             "only `their` and `own` can have two dots after them")
        ->help = "as in `sum(their.gap.goals)`";
    return -1;
}
