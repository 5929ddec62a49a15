/* A refused statement is rewritten, and the file is compiled with it in place. If an error in it
   has a guess, such as a name that is spelt nearly alike, that is applied, and it is rewritten and
   compiled again. It is offered once it has no error and gives none to another statement. Later
   statements are tried with the corrections of earlier ones in place. */
#include "compiler/correct/correct.h"

#include "compiler/codegen/generate.h"
#include "compiler/correct/rewrite.h"

#include <string.h>

/* An editor asks at each pause in typing, so the work has a budget, counted in bytes compiled. */
enum { BUDGET = 1 << 20, COST_OF_ERROR = 200, COST_OF_REWRITE = 50 /* for each byte */ };
enum { MOST_GUESSES = 6, LONGEST_STATEMENT = 1000 };

/* A statement, or the head of a block. */
typedef struct {
    ScSpan span;
    ScRewritten correction;    /* its text is NULL if there is none */
    const ScDiagnostic *error; /* the first that it had */
    bool in_format;            /* where `best of 3` is a tier, and not a knockout's tie */
    bool is_out_of_order;      /* right in itself, but rules must be moved as well */
    bool is_wrong;             /* with the corrections so far */
    uint32_t start;            /* in the latest trial */
} Line;

typedef struct {
    ScArena *arena;
    const ScOriginal *original;
    ScSettingList settings;
    const ScRuleFiles *files;
    uint32_t file;
    SC_LIST(Line) lines;
    ScOwnNames own;
    ScArena *adopted;        /* holds those, and the trial that they are from */
    size_t errors_elsewhere; /* than in these lines */
    size_t *spent;
} Corrector;

typedef struct {
    ScArena *arena;
    const ScRulebook *book;
    const ScSource *source;
    ScDiagnostics *diagnostics;
    ScStatementList statements; /* of that source */
} Trial;

static const ScSource *source_of(const Corrector *c) {
    return c->files->list.items[c->file]->source;
}

static const char *slice(ScArena *arena, ScSpan span) {
    return sc_strndup(arena, sc_span_bytes(span), sc_span_length(span));
}

static const char *text_of(const Corrector *c, const Line *line) {
    return line->correction.text ? line->correction.text : slice(c->arena, line->span);
}

static size_t length_of(const Line *line) {
    return line->correction.text ? strlen(line->correction.text) : sc_span_length(line->span);
}

static void find_lines(Corrector *c) {
    ScTokenList tokens = sc_lex(c->arena, source_of(c));
    bool is_open = false, in_format = false;
    SC_EACH(const ScToken, token, tokens) {
        if (token->continues || (token->kind == SC_TOKEN_COMMENT && !token->mistake))
            continue;
        bool ends = token->kind == SC_TOKEN_NEWLINE || token->kind == SC_TOKEN_END ||
                    token->kind == SC_TOKEN_CLOSE_BLOCK;
        if (!ends && !is_open)
            SC_PUSH(
                c->arena, c->lines,
                (Line){.span = token->span, .in_format = in_format, .start = token->span.start});
        if (!ends)
            SC_LAST(c->lines).span.end = token->span.end;
        in_format = token->kind != SC_TOKEN_CLOSE_BLOCK &&
                    (in_format || (token->kind == SC_TOKEN_FORMAT && !is_open));
        is_open = !ends && token->kind != SC_TOKEN_OPEN_BLOCK;
    }
}

/* The line at a place in the source that was compiled last, or NULL. */
static Line *line_at(const Corrector *c, const ScSource *source, ScSpan span) {
    size_t low = 0, high = c->lines.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (c->lines.items[middle].start <= span.start)
            low = middle + 1;
        else
            high = middle;
    }
    Line *line = span.source == source && low > 0 ? &c->lines.items[low - 1] : NULL;
    return line && span.start <= line->start + length_of(line) ? line : NULL;
}

/* The line to change, which for a missing `editable` is not the one that is refused. */
static Line *line_at_fault(const Corrector *c, const ScSource *source, const ScDiagnostic *error) {
    if (error->severity != SC_SEVERITY_ERROR)
        return NULL;
    return line_at(c, source, error->guess ? error->fix_span : error->span);
}

/* Trials */

static ScRewritten rewrite(const Corrector *c, const Line *line, const char *text) {
    size_t length = strlen(text);
    *c->spent += COST_OF_REWRITE * (length + 1);
    if (*c->spent >= BUDGET || length > LONGEST_STATEMENT)
        return (ScRewritten){0};
    ScArena *scratch = sc_arena_child(c->arena);
    ScRewritten rewritten = sc_rewrite(scratch, &c->own, text, line->in_format);
    if (rewritten.text)
        rewritten.text = sc_format(c->arena, "%s", rewritten.text);
    sc_arena_free(scratch);
    return rewritten;
}

static ScFile corrected_file(const Corrector *c, ScArena *arena) {
    const ScSource *source = source_of(c);
    ScText text = {.arena = arena};
    uint32_t copied = 0;
    SC_EACH(Line, line, c->lines) {
        sc_text_bytes(&text, source->text + copied, line->span.start - copied);
        line->start = (uint32_t)text.length;
        sc_text_bytes(&text,
                      line->correction.text ? line->correction.text : sc_span_bytes(line->span),
                      length_of(line));
        copied = line->span.end;
    }
    sc_text_bytes(&text, source->text + copied, source->length - copied);
    return (ScFile){source->path, text.bytes, text.length};
}

static Trial run_trial(const Corrector *c) {
    ScArena *arena = sc_arena_child(c->arena);
    Trial trial = {arena, .diagnostics = SC_NEW(arena, ScDiagnostics)};
    trial.diagnostics->arena = arena;
    ScFile file = corrected_file(c, arena);
    ScOriginal original = *c->original;
    if (c->file == 0) {
        original.main.text = file.bytes;
        original.main.length = file.size;
    } else {
        original.host = sc_host_with(arena, original.host, &file, 1);
    }
    const ScRuleFiles *files = sc_read_files(arena, &original, trial.diagnostics);
    trial.book = sc_resolve(arena, files, c->settings, trial.diagnostics);
    if (!sc_has_errors(trial.diagnostics))
        sc_generate(arena, trial.book, true, trial.diagnostics);
    SC_EACH(ScRuleFile *, read, files->list) {
        *c->spent += (*read)->source->length;
        if (!trial.source && sc_same((*read)->source->path, file.name)) {
            trial.source = (*read)->source;
            trial.statements = (*read)->statements;
        }
    }
    *c->spent += COST_OF_ERROR * trial.diagnostics->counts[SC_SEVERITY_ERROR];
    return trial;
}

/* Makes a trial the state against which later ones are judged. */
static void adopt(Corrector *c, const Trial *trial) {
    if (c->adopted)
        sc_arena_free(c->adopted);
    c->adopted = trial->arena;
    c->own = sc_own_names(trial->arena, trial->book);
    c->errors_elsewhere = trial->diagnostics->counts[SC_SEVERITY_ERROR];
    SC_EACH(Line, line, c->lines)
        line->is_wrong = false;
    SC_EACH(ScDiagnostic *, error, trial->diagnostics->list) {
        Line *line = line_at_fault(c, trial->source, *error);
        if (line) {
            line->is_wrong = true;
            c->errors_elsewhere--;
        }
    }
}

/* A line that is right can bring another mistake to light: a declaration that lacks a word, or a
   line in an organiser's words. */
static bool was_hidden(const Corrector *c, const Trial *trial, const ScDiagnostic *error) {
    const Line *line = line_at_fault(c, trial->source, error);
    if (line != line_at(c, trial->source, error->span))
        return true;
    const char *text = text_of(c, line), *rewritten = rewrite(c, line, text).text;
    return rewritten && !sc_same(rewritten, text);
}

/* The lines of a block whose head cannot be read are not looked at, so they cannot fail. */
static bool is_in_broken_block(ScStatementList statements, uint32_t at) {
    SC_EACH(ScStatement *, each, statements)
        if ((*each)->span.start < at && at < (*each)->span.end)
            return (*each)->kind == SC_STMT_BROKEN || is_in_broken_block((*each)->body, at);
    return false;
}

static bool passes(const Corrector *c, const Trial *trial, Line *tried) {
    size_t elsewhere = trial->diagnostics->counts[SC_SEVERITY_ERROR];
    bool is_out_of_order = false;
    SC_EACH(ScDiagnostic *, error, trial->diagnostics->list) {
        const Line *line = line_at_fault(c, trial->source, *error);
        elsewhere -= line != NULL;
        if (!line || (line != tried && line->is_wrong))
            continue;
        if (sc_same((*error)->code, "order"))
            is_out_of_order = true;
        else if (line == tried || !was_hidden(c, trial, *error))
            return false;
    }
    if (!trial->source || trial->book->lacks_names || elsewhere > c->errors_elsewhere ||
        is_in_broken_block(trial->statements, tried->start))
        return false;
    tried->is_out_of_order = is_out_of_order;
    return true;
}

/* The line's text with the first guess about it applied, or NULL. */
static const char *with_guess(const Corrector *c, const Trial *trial, const Line *line) {
    const char *text = line->correction.text;
    SC_EACH(ScDiagnostic *, each, trial->diagnostics->list) {
        const char *guess = (*each)->guess ? (*each)->guess : (*each)->fix;
        ScSpan span = (*each)->fix_span;
        if (guess && line_at(c, trial->source, span) == line &&
            span.end <= line->start + strlen(text))
            return sc_format(c->arena, "%.*s%s%s", (int)(span.start - line->start), text, guess,
                             text + (span.end - line->start));
    }
    return NULL;
}

/* Gives the line a correction that starts from this text, if there is one. */
static bool correct_from(Corrector *c, Line *line, const char *text) {
    ScRewritten before = line->correction;
    for (int guesses = 0; text && guesses <= MOST_GUESSES; guesses++) {
        ScRewritten rewritten = rewrite(c, line, text);
        if (!rewritten.text || !*rewritten.text)
            break;
        bool has_lead = guesses > 0 || (line->error && line->error->guess);
        if (!has_lead && sc_same(rewritten.text, slice(c->arena, line->span)))
            break;
        line->correction.text = rewritten.text;
        line->correction.note = rewritten.note ? rewritten.note : line->correction.note;
        Trial trial = run_trial(c);
        if (passes(c, &trial, line)) {
            adopt(c, &trial);
            return true;
        }
        text = with_guess(c, &trial, line);
        sc_arena_free(trial.arena);
    }
    line->correction = before;
    return false;
}

/* Lines */

static bool is_correctable(const Line *line) {
    return line->is_wrong && !line->correction.text && line->error && !line->error->fix &&
           sc_is_among(line->error->code, "syntax name type") &&
           sc_span_length(line->span) <= LONGEST_STATEMENT &&
           !memchr(sc_span_bytes(line->span), 0, sc_span_length(line->span));
}

static bool starts_with(const Corrector *c, const Line *line, const char *words) {
    return sc_is_among(sc_read_wording(c->arena, &c->own, text_of(c, line)).words.items->key,
                       words);
}

/* Whether a line could be the rest of the one above, with nothing between them to be lost. */
static bool may_join(const Corrector *c, const Line *above, const Line *line) {
    ScSpan between = {line->span.source, above->span.end, line->span.start};
    return strspn(sc_span_bytes(between), " \t\r\n") >= sc_span_length(between) &&
           sc_span_bytes(between)[-1] != '{' && sc_span_length(above->span) <= LONGEST_STATEMENT &&
           !sc_token_starts_statement(sc_token_kind(text_of(c, line)));
}

/* Actions under a rule are that rule's, though alone they would be an `always`. */
static bool hangs_from(const Corrector *c, const Line *above, const Line *line) {
    bool is_indented = sc_span_position(line->span).column > sc_span_position(above->span).column;
    return starts_with(c, above, "when if else otherwise always") &&
           (is_indented || !strstr(text_of(c, above), "=>")) &&
           !starts_with(c, line, "if elif otherwise") && !strstr(text_of(c, line), "=>");
}

/* The lower line is left empty, at the end of the upper one. */
static bool correct_as_one(Corrector *c, Line *above, Line *line) {
    Line apart[] = {*above, *line};
    const char *text = sc_format(c->arena, "%s %s", text_of(c, above), text_of(c, line));
    line->span.start = above->span.end = line->span.end;
    above->correction.text = text;
    Line *after = line + 1, *end = c->lines.items + c->lines.count--;
    memmove(line, after, (size_t)(end - after) * sizeof *line);
    if (correct_from(c, above, text))
        return true;
    memmove(after, line, (size_t)(end - after) * sizeof *line);
    c->lines.count++;
    memcpy(above, apart, sizeof apart);
    return false;
}

static bool correct_lines(Corrector *c) {
    static const char connectives[] =
        "=> -> , and or then tie ties tiebreak tiebreaks tiebreaker tiebreakers tie_break break "
        "first second third fourth last";
    bool any = false;
    for (size_t i = 0; i < c->lines.count && *c->spent < BUDGET; i++) {
        Line *line = &c->lines.items[i];
        if (!is_correctable(line))
            continue;
        bool is_joinable = i > 0 && may_join(c, line - 1, line);
        bool hangs = is_joinable && hangs_from(c, line - 1, line);
        if ((hangs || (is_joinable && starts_with(c, line, connectives))) &&
            correct_as_one(c, line - 1, line)) {
            any = true;
            i--;
        } else if (!hangs) {
            any |= correct_from(c, line, text_of(c, line));
        }
    }
    return any;
}

/* Offering */

static bool in_word(char byte) {
    return byte && !strchr(" \t\r\n,.;()", byte);
}

/* The fix is the words that differ, so that an editor can name the change. */
static void set_fix(ScArena *arena, ScDiagnostic *error, const Line *line) {
    const char *old = slice(arena, line->span), *new = line->correction.text;
    size_t start = 0, old_end = strlen(old), new_end = strlen(new);
    while (old[start] && old[start] == new[start])
        start++;
    while (start > 0 && in_word(old[start - 1]) && (in_word(old[start]) || in_word(new[start])))
        start--;
    for (; old_end > start && new_end > start && old[old_end - 1] == new[new_end - 1]; new_end--)
        old_end--;
    for (; in_word(old[old_end]) && ((old_end > start && in_word(old[old_end - 1])) ||
                                     (new_end > start && in_word(new[new_end - 1])));
         new_end++)
        old_end++;
    error->fix = sc_strndup(arena, new + start, new_end - start);
    error->fix_span = (ScSpan){line->span.source, line->span.start + (uint32_t)start,
                               line->span.start + (uint32_t)old_end};
}

/* Each statement of a correction is quoted on one line. */
static const char *quoted(ScArena *arena, const char *text) {
    ScTokenList tokens = sc_lex(arena, sc_source_new(arena, "", text, strlen(text)));
    ScStringList statements = {0};
    const ScToken *first = tokens.items;
    SC_EACH(const ScToken, token, tokens) {
        if (token->kind != SC_TOKEN_END && (token->kind != SC_TOKEN_NEWLINE || token->continues))
            continue;
        ScSpan span = {token->span.source, first->span.start, token->span.start};
        const char *plain = slice(arena, span);
        SC_PUSH(arena, statements, strpbrk(plain, "\r\n") ? sc_span_text(arena, span) : plain);
        first = token + 1;
    }
    return sc_join(arena, statements, "`, and below it `");
}

static void offer(ScArena *arena, ScDiagnostic *error, const Line *line) {
    bool is_here = error->span.source == line->span.source &&
                   line->span.start <= error->span.start && error->span.start <= line->span.end;
    const char *where =
        is_here ? "" : sc_format(arena, " on line %u", (unsigned)sc_span_position(line->span).line);
    const char *note =
        line->is_out_of_order
            ? "The win conditions must also be moved above any rule that reads the outcome"
            : line->correction.note;
    error->help = sc_format(arena, "did you mean `%s`%s?%s%s", quoted(arena, line->correction.text),
                            where, note ? " " : "", note ? note : "");
    if (!line->is_out_of_order)
        set_fix(arena, error, line);
}

/* A corrected line keeps its first error, which has the correction. A line that is right once
   others are corrected keeps none. */
static void report(Corrector *c, ScArena *arena, ScDiagnostics *diagnostics) {
    Line *lines = sc_copy(c->arena, c->lines.items, c->lines.count, sizeof *lines);
    SC_EACH(Line, line, c->lines)
        *line = (Line){line->span, .start = line->span.start};
    size_t kept = 0;
    SC_EACH(ScDiagnostic *, each, diagnostics->list) {
        ScDiagnostic *error = *each;
        Line *place = line_at_fault(c, source_of(c), error);
        const Line *line = place ? &lines[place - c->lines.items] : NULL;
        if (line && line->correction.text && !place->error) {
            offer(arena, error, line);
            place->error = error;
        } else if (line && !line->is_wrong) {
            diagnostics->counts[SC_SEVERITY_ERROR]--;
            continue;
        }
        diagnostics->list.items[kept++] = error;
    }
    diagnostics->list.count = kept;
}

static bool has_error_in(const ScDiagnostics *diagnostics, const ScSource *source) {
    SC_EACH(ScDiagnostic *, error, diagnostics->list)
        if ((*error)->span.source == source || (*error)->fix_span.source == source)
            return true;
    return false;
}

void sc_correct(ScArena *arena, const ScOriginal *original, ScSettingList settings,
                const ScRulebook *book, ScDiagnostics *diagnostics) {
    const ScRuleFiles *files = book->files;
    size_t spent = 0;
    if (original->stored || diagnostics->counts[SC_SEVERITY_ERROR] > SC_LISTED_FOR_RULES)
        return;
    for (uint32_t file = 0; file < files->list.count && spent < BUDGET; file++) {
        const ScRuleFile *read = files->list.items[file];
        if (read->built_in || !has_error_in(diagnostics, read->source))
            continue;
        Corrector c = {sc_arena_child(arena), original, settings, files, file, .spent = &spent};
        find_lines(&c);
        adopt(&c,
              &(Trial){sc_arena_child(c.arena), book, read->source, diagnostics, read->statements});
        SC_EACH(ScDiagnostic *, error, diagnostics->list) {
            Line *line = line_at_fault(&c, read->source, *error);
            if (line && !line->error)
                line->error = *error;
        }
        /* A line may have failed for want of a declaration further down. */
        if (correct_lines(&c)) {
            correct_lines(&c);
            report(&c, arena, diagnostics);
        }
        sc_arena_free(c.arena);
    }
}
