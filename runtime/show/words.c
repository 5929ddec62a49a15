/* A figure is put into words a name at a time. Its numbers and operators stay as they are. */
#include "runtime/show/words.h"

#include "runtime/base/name.h"

#include <string.h>

enum { LONGEST_ABBREVIATION = 2 };

/* What goes before and after the words that something applies to. */
typedef struct {
    const char *written, *before, *after;
} Phrase;

static const Phrase qualifiers[] = {
    {"self.", "", ""},        {"own.", "", ""},           {"gap.", "", " difference"},
    {"opp.", "", " against"}, {"margin.", "", " margin"}, {"all.", "", " of all sides"},
    {"top.", "highest ", ""}, {"bottom.", "lowest ", ""}, {"their.", "opponents’ ", ""}};
static const Phrase aggregates[] = {{"sum(", "total ", ""},
                                    {"avg(", "average ", ""},
                                    {"least(", "lowest ", ""},
                                    {"most(", "highest ", ""},
                                    {"count(", "matches: ", ""},
                                    {"latest(", "latest ", ""},
                                    {"countback(", "countback of ", ""}};

static const Phrase *phrase_at(const char *text, const Phrase *phrases, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strncmp(text, phrases[i].written, strlen(phrases[i].written)) == 0)
            return &phrases[i];
    return NULL;
}

static size_t name_length(const char *text) {
    size_t length = 0;
    for (int byte; (byte = sc_lower(text[length])) != 0; length++)
        if (!(byte >= 'a' && byte <= 'z') && byte != '_' && byte < 0x80 &&
            !(length > 0 && byte >= '0' && byte <= '9'))
            break;
    return length;
}

/* With spaces for underscores, and so many capitals. */
static const char *spelt(ScArena *arena, const char *name, size_t capitals) {
    char *words = sc_strndup(arena, name, strlen(name));
    for (size_t i = 0; words[i]; i++) {
        if (words[i] == '_')
            words[i] = ' ';
        else if (i < capitals && words[i] >= 'a' && words[i] <= 'z')
            words[i] = (char)(words[i] - 'a' + 'A');
    }
    return words;
}

static bool is_abbreviation(const char *name) {
    return strlen(name) <= LONGEST_ABBREVIATION && !sc_is_among(name, "if or in");
}

const char *sc_name_words(ScArena *arena, const char *name) {
    return spelt(arena, name, is_abbreviation(name) ? LONGEST_ABBREVIATION : 1);
}

const char *sc_field_words(ScArena *arena, const ScField *field) {
    if (field->origin == SC_ORIGIN_BOARDS_WON)
        return "Games won";
    return field->label ? field->label : sc_name_words(arena, field->name);
}

/* An abbreviation is kept where it has a qualifier, which would make its label too long. */
static const char *word_for(ScArena *arena, const ScLevel *level, const char *name, bool is_alone) {
    SC_EACH(const ScField, field, level->fields)
        if (sc_same_name(field->name, name) && (is_alone || !is_abbreviation(name)))
            return sc_field_words(arena, field);
    return spelt(arena, name, is_abbreviation(name) ? LONGEST_ABBREVIATION : 0);
}

/* Adds the name that the text starts with, and its qualifiers. Returns what follows. */
static const char *add_name(ScText *out, const ScLevel *level, const char *text, bool is_alone) {
    const Phrase *qualifier = phrase_at(text, qualifiers, SC_COUNT(qualifiers));
    if (qualifier) {
        sc_text_add(out, qualifier->before);
        text = add_name(out, level, text + strlen(qualifier->written), false);
        sc_text_add(out, qualifier->after);
        return text;
    }
    size_t length = name_length(text);
    sc_text_add(out, word_for(out->arena, level, sc_strndup(out->arena, text, length), is_alone));
    return text + length;
}

const char *sc_figure_words(ScArena *arena, const ScLevel *level, const char *text) {
    ScText words = {.arena = arena};
    const char *end = text + strlen(text);
    const Phrase *aggregate = phrase_at(text, aggregates, SC_COUNT(aggregates));
    if (aggregate && strchr(text, ')') == end - 1) {
        sc_text_add(&words, aggregate->before);
        text += strlen(aggregate->written);
        end--;
    }
    while (text < end) {
        if (name_length(text) > 0)
            text = add_name(&words, level, text, true);
        else if (*text++ == '*')
            sc_text_add(&words, "×");
        else
            sc_text_bytes(&words, text - 1, 1);
    }
    return spelt(arena, sc_text_string(&words), 1);
}

const char *sc_key_words(ScArena *arena, const ScLevel *level, const ScKey *key) {
    switch (key->kind) {
    case SC_KEY_DIRECT: return "Head-to-head";
    case SC_KEY_PATH: return "Earlier wins";
    case SC_KEY_RANDOM: return "Drawing of lots";
    case SC_KEY_AMONG: return key->form == SC_AMONG_COMMON ? "Common opponents" : "Head-to-head";
    case SC_KEY_FIGURE:
    case SC_KEY_SERIES:
    case SC_KEY_TEXT: break;
    }
    return key->label ? key->label : sc_figure_words(arena, level, key->text);
}

/* The grid has a label where there is one, and otherwise what the rules write. */
const char *sc_column_words(ScArena *arena, const ScLevel *level, const ScGridColumn *column) {
    bool is_written = sc_same(column->heading, column->name) ||
                      sc_same(sc_format(arena, "self.%s", column->heading), column->name);
    return is_written ? sc_figure_words(arena, level, column->heading) : column->heading;
}
