/* Why one stands below another: the order of the keys, and the one that parts two neighbours. */
#include "runtime/show/page/page.h"

static void write_key(const ScPage *page, const ScLevel *level, const ScKey *key);

static void write_among(const ScPage *page, const ScLevel *level, const ScKey *key) {
    sc_html(page->out, " (%s: ",
            key->form == SC_AMONG_COMMON ? "only matches against those whom they have all met"
                                         : "only matches between those who are level");
    for (size_t i = 0; i < key->among.count; i++) {
        sc_html(page->out, "%s", i > 0 ? ", then " : "");
        write_key(page, level, &key->among.items[i]);
    }
    sc_html(page->out, "%s%s%s)", key->form == SC_AMONG_IF_ALL_MET ? "; if all have met" : "",
            key->form == SC_AMONG_ALLOWING ? "; unless a missing match could change it" : "",
            key->repeat ? "; and again among any who are still level" : "");
}

static void write_key(const ScPage *page, const ScLevel *level, const ScKey *key) {
    sc_html(page->out, "<b>%s</b>%s", sc_key_words(page->arena, level, key),
            key->lowest ? " (lowest first)" : "");
    if (key->kind == SC_KEY_AMONG)
        write_among(page, level, key);
}

void sc_write_key_order(const ScPage *page, const ScLevel *level, const ScKeyList *keys) {
    if (keys->count == 0)
        return;
    sc_html(page->out, "<p class=\"legend\">Ranked by ");
    for (size_t i = 0; i < keys->count; i++) {
        sc_html(page->out, "%s", i == 0 ? "" : i == 1 ? ". Ties are broken by " : ", then ");
        write_key(page, level, &keys->items[i]);
    }
    sc_html(page->out, ".%s</p>\n",
            SC_LAST(*keys).kind == SC_KEY_RANDOM ? "" : " Any who are still level share a rank.");
}

const char *sc_split_words(const ScPage *page, const ScLevel *level, ScSplit split) {
    const char *words = sc_key_words(page->arena, level, split.key);
    if (split.key->kind == SC_KEY_RANDOM)
        return "by drawing of lots";
    const char *among = split.within ? sc_key_words(page->arena, level, split.within) : NULL;
    if (among && !sc_same(among, words))
        return sc_format(page->arena, "on %s (%s)", among, words);
    return sc_format(page->arena, "on %s", words);
}

const char *sc_figure_text(const ScPage *page, ScFigures *figures, const ScKey *key,
                           uint32_t seat) {
    enum { PLACES = 4 };
    const char *text =
        sc_value_text(page->arena, sc_figure_values(figures, key->figure), seat, PLACES);
    return text ? sc_typeset_number(page, text) : "–";
}

const char *sc_figure_pair(const ScPage *page, ScFigures *figures, const ScKey *key,
                           const uint32_t seats[2]) {
    enum { ALL_PLACES = 9 };
    const char *texts[2];
    if (key->kind != SC_KEY_FIGURE)
        return NULL;
    for (size_t i = 0; i < 2; i++)
        texts[i] = sc_figure_text(page, figures, key, seats[i]);
    bool look_alike = sc_same(texts[0], texts[1]);
    for (size_t i = 0; i < 2 && look_alike; i++)
        texts[i] = sc_typeset_number(page, sc_value_text(page->arena,
                                                         sc_figure_values(figures, key->figure),
                                                         seats[i], ALL_PLACES));
    return sc_format(page->arena, "%s to %s", texts[0], texts[1]);
}
