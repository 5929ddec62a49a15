#include "runtime/base/diagnostic.h"

static bool is_new(ScDiagnostics *all, ScSpan span, const char *message) {
    ScText key = {.arena = all->arena};
    sc_text_printf(&key, "%p %lu %lu %s", (const void *)span.source, (unsigned long)span.start,
                   (unsigned long)span.end, message);
    size_t known = all->seen.count;
    sc_map_intern(all->arena, &all->seen, key.bytes, key.length, 0);
    return all->seen.count > known;
}

static ScDiagnostic *add(ScDiagnostics *all, ScDiagnostic diagnostic, bool is_listed) {
    if (!is_listed) {
        all->unlisted = diagnostic;
        return &all->unlisted;
    }
    SC_PUSH(all->arena, all->list, sc_copy(all->arena, &diagnostic, 1, sizeof diagnostic));
    return SC_LAST(all->list);
}

SC_PRINTF(5, 0)
static ScDiagnostic *add_at_span(ScDiagnostics *all, ScSeverity severity, const char *code,
                                 ScSpan span, const char *format, va_list arguments) {
    ScDiagnostic diagnostic = {severity, code, sc_vformat(all->arena, format, arguments),
                               .span = span};
    if (span.source) {
        diagnostic.file = span.source->path;
        diagnostic.line = sc_span_position(span).line;
    }
    return add(all, diagnostic,
               is_new(all, span, diagnostic.message) &&
                   ++all->counts[severity] <= SC_LISTED_FOR_RULES);
}

ScDiagnostic *sc_error(ScDiagnostics *all, const char *code, ScSpan span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ScDiagnostic *error = add_at_span(all, SC_SEVERITY_ERROR, code, span, format, arguments);
    va_end(arguments);
    return error;
}

ScDiagnostic *sc_warning(ScDiagnostics *all, const char *code, ScSpan span, const char *format,
                         ...) {
    va_list arguments;
    va_start(arguments, format);
    ScDiagnostic *warning = add_at_span(all, SC_SEVERITY_WARNING, code, span, format, arguments);
    va_end(arguments);
    return warning;
}

void sc_number_items(ScDiagnostics *all, const char *file, ScIndexList lines) {
    ScItemLines items = {file, sc_copy(all->arena, lines.items, lines.count, sizeof *lines.items),
                         lines.count, .next = all->items};
    all->items = sc_copy(all->arena, &items, 1, sizeof items);
}

static const ScItemLines *items_of(const ScDiagnostics *all, const char *file) {
    const ScItemLines *items = all->items;
    while (items && (items->series || items->stand_in || !sc_same(items->file, file)))
        items = items->next;
    return items;
}

const char *sc_row_word(const ScDiagnostics *all, const char *file) {
    return items_of(all, file) ? "item" : "line";
}

ScFileLine sc_file_line(const ScFileSeries *series, uint32_t line) {
    if (series->starts.count == 0)
        return (ScFileLine){series->name, line};
    for (size_t i = series->starts.count; i-- > 0;)
        if (series->starts.items[i].line < line)
            return (ScFileLine){series->starts.items[i].file, line - series->starts.items[i].line};
    return (ScFileLine){NULL, 0};
}

void sc_number_series(ScDiagnostics *all, const ScFileSeries *series) {
    ScItemLines items = {.series = series, .next = all->items};
    all->items = sc_copy(all->arena, &items, 1, sizeof items);
}

const char *sc_name_rows(ScDiagnostics *all, const char *file, const ScRowOrigin *origins,
                         size_t count) {
    ScItemLines items = {file, .count = count, .stand_in = sc_format(all->arena, "%s", file),
                         .origins = origins, .next = all->items};
    all->items = sc_copy(all->arena, &items, 1, sizeof items);
    return items.stand_in;
}

typedef struct {
    const char *file;
    uint32_t line;
    const char *spot; /* or NULL */
    bool is_in_series;
} Place;

static Place locate(const ScDiagnostics *all, const char *file, uint32_t line) {
    Place at = {file, .line = line};
    for (const ScItemLines *items = all->items; items && !at.is_in_series; items = items->next) {
        if (items->series && items->series->name == file) {
            ScFileLine found = sc_file_line(items->series, line);
            at = (Place){found.file, found.line, .is_in_series = found.file != file};
        }
    }
    /* One stand-in may be for another, which is older, and so further on. */
    for (const ScItemLines *items = all->items; items; items = items->next) {
        if (!items->stand_in || items->stand_in != at.file)
            continue;
        ScRowOrigin origin =
            items->origins[at.line - 1 < items->count ? at.line - 1 : items->count - 1];
        at.file = items->file;
        at.line = origin.line && at.line ? origin.line : at.line;
        if (origin.spot)
            at.spot = at.spot ? sc_format(all->arena, "%s, %s", origin.spot, at.spot) : origin.spot;
    }
    return at;
}

uint32_t sc_origin_line(const ScDiagnostics *all, const char *file, uint32_t line) {
    return locate(all, file, line).line;
}

static const char *with_spot(const ScDiagnostics *all, const char *row, Place at) {
    return at.spot ? sc_format(all->arena, "%s (%s)", row, at.spot) : row;
}

const char *sc_other_row(const ScDiagnostics *all, const char *file, uint32_t line) {
    Place at = locate(all, file, line);
    const char *row = sc_format(all->arena, "%s %u", sc_row_word(all, at.file), at.line);
    return with_spot(all, at.is_in_series ? sc_format(all->arena, "%s of %s", row, at.file) : row,
                     at);
}

const char *sc_row_address(const ScDiagnostics *all, const char *file, uint32_t line) {
    Place at = locate(all, file, line);
    return with_spot(
        all,
        sc_format(all->arena, "%s%s%u", at.file, items_of(all, at.file) ? " item " : ":", at.line),
        at);
}

ScDiagnostic *sc_diagnose(ScDiagnostics *all, ScSeverity severity, const char *code,
                          const char *file, uint32_t line, const char *format, ...) {
    Place at = locate(all, file, line);
    file = at.file;
    line = at.line;
    ScDiagnostic diagnostic = {severity, code, "", .file = file, .line = line};
    if (++all->counts[severity] > SC_LISTED_FOR_DATA)
        return add(all, diagnostic, false);
    va_list arguments;
    va_start(arguments, format);
    diagnostic.message = sc_vformat(all->arena, format, arguments);
    va_end(arguments);
    if (at.spot)
        diagnostic.message = sc_format(all->arena, "%s: %s", at.spot, diagnostic.message);
    const ScItemLines *items = line > 0 ? items_of(all, file) : NULL;
    if (items && line <= items->count)
        diagnostic.message = sc_format(all->arena, "item %u: %s", line, diagnostic.message);
    if (items)
        diagnostic.line = items->lines[line <= items->count ? line - 1 : 0];
    return add(all, diagnostic, true);
}

ScDiagnostic *sc_fault(ScArena *arena, const char *code, const char *message, const char *help) {
    ScDiagnostic fault = {SC_SEVERITY_ERROR, code, message, .help = help};
    return sc_copy(arena, &fault, 1, sizeof fault);
}

static const char *copy_of(ScArena *arena, const char *text) {
    return text ? sc_format(arena, "%s", text) : NULL;
}

void sc_report_fault(ScDiagnostics *all, const ScDiagnostic *fault, const char *file,
                     uint32_t line) {
    ScDiagnostic *copy =
        sc_diagnose(all, fault->severity, fault->code, file, line, "%s", fault->message);
    if (!sc_is_listed(all, copy))
        return;
    copy->help = copy_of(all->arena, fault->help);
    copy->field = copy_of(all->arena, fault->field);
    SC_EACH(const ScHint, hint, fault->hints)
        sc_hint(all, copy,
                (ScHint){hint->job, hint->option, copy_of(all->arena, hint->value),
                         copy_of(all->arena, hint->purpose)});
}

void sc_diagnostics_add(ScDiagnostics *all, const ScDiagnostics *more) {
    size_t listed[SC_SEVERITIES] = {0};
    SC_EACH(ScDiagnostic *const, diagnostic, more->list) {
        ScSeverity severity = (*diagnostic)->severity;
        if (all->counts[severity] + listed[severity]++ < SC_LISTED_FOR_DATA)
            SC_PUSH(all->arena, all->list, *diagnostic);
    }
    for (size_t severity = 0; severity < SC_SEVERITIES; severity++)
        all->counts[severity] += more->counts[severity];
}

void sc_hint(ScDiagnostics *all, ScDiagnostic *diagnostic, ScHint hint) {
    if (sc_is_listed(all, diagnostic))
        SC_PUSH(all->arena, diagnostic->hints, hint);
}

void sc_did_you_mean(ScDiagnostics *all, ScDiagnostic *diagnostic, ScSpan span,
                     const char *replacement) {
    if (!replacement)
        return;
    diagnostic->help = sc_format(all->arena, "did you mean `%s`?", replacement);
    diagnostic->fix = replacement;
    diagnostic->fix_span = span;
}

const char *sc_severity_word(ScSeverity severity) {
    static const char *const words[] = {"error", "warning", "note"};
    return words[severity];
}

static int compare_places(const void *a, const void *b, const void *file_order) {
    ScSpan x = (*(ScDiagnostic *const *)a)->span, y = (*(ScDiagnostic *const *)b)->span;
    if (x.source == y.source)
        return SC_ORDER(x.start, y.start);
    uintptr_t x_file = (uintptr_t)x.source, y_file = (uintptr_t)y.source;
    return SC_ORDER(sc_map_get(file_order, &x_file, sizeof x_file),
                    sc_map_get(file_order, &y_file, sizeof y_file));
}

void sc_diagnostics_sort(ScDiagnostics *all) {
    ScMap file_order = {0};
    for (size_t i = 0; i < all->list.count; i++) {
        uintptr_t file = (uintptr_t)all->list.items[i]->span.source;
        sc_map_intern(all->arena, &file_order, &file, sizeof file, (uint32_t)i);
    }
    sc_sort(all->arena, all->list.items, all->list.count, sizeof(ScDiagnostic *), compare_places,
            &file_order);
}
