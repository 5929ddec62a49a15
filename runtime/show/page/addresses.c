/* The page's addresses. A chapter's id has no full stop, and all that is in it adds one to that id.
   A stylesheet cannot read the address, so each other spelling of a division has an anchor. */
#include "runtime/show/page/page.h"

#include <string.h>
#include <utf8proc.h>

typedef enum { AS_WRITTEN, LOWER, UPPER, FIRST_WORD, EACH_WORD, LETTER_CASES } LetterCase;

static bool claim(ScPage *page, const char *id) {
    uint32_t next = (uint32_t)page->ids.count;
    return sc_map_intern(page->arena, &page->ids, id, strlen(id), next) == next;
}

const char *sc_unused_id(ScPage *page, const char *stem) {
    if (claim(page, stem))
        return stem;
    /* No other id has been given this number, so many names that read alike cost no more. */
    for (;;) {
        const char *id = sc_format(page->arena, "%s-%u", stem, ++page->last_suffix + 1);
        if (claim(page, id))
            return id;
    }
}

static const char *recased(ScArena *arena, const char *text, LetterCase letter_case) {
    ScText out = {.arena = arena};
    for (int32_t before = ' ', character; *text && letter_case != AS_WRITTEN; before = character) {
        utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &character);
        if (length <= 0)
            break;
        bool is_upper = letter_case == UPPER || (letter_case == FIRST_WORD && out.length == 0) ||
                        (letter_case == EACH_WORD && (before == ' ' || before == '-'));
        uint8_t bytes[4];
        int32_t changed = is_upper ? utf8proc_toupper(character) : utf8proc_tolower(character);
        sc_text_bytes(&out, bytes, (size_t)utf8proc_encode_char(changed, bytes));
        text += length;
    }
    sc_text_add(&out, text);
    return sc_text_string(&out);
}

/* One such as `north.results` could be the address of another chapter's section. */
static void add_spellings(ScPage *page, ScChapter *chapter, const char *name) {
    const char *stop = strchr(name, '.');
    if (!*name || (stop && stop[1] != ' ' && stop[1] != '\0'))
        return;
    for (LetterCase letter_case = AS_WRITTEN; letter_case < LETTER_CASES; letter_case++) {
        const char *spelling = recased(page->arena, name, letter_case);
        if (claim(page, spelling))
            SC_PUSH(page->arena, chapter->spellings, spelling);
    }
}

static const char *key_of(ScArena *arena, const ScChapter *chapter) {
    return chapter->name ? sc_name_key(arena, chapter->name, strlen(chapter->name)) : "";
}

static bool loses_only_spaces(const char *slug, const char *key) {
    for (; *key && *slug == (*key == ' ' ? '-' : *key); key++)
        slug++;
    return !*key;
}

/* An id goes first to a name that loses nothing in it, so that `C` has `c` whatever `C++` wants. */
void sc_address_chapters(ScPage *page) {
    enum { WHOLE_NAMES, OTHER_NAMES, THE_REST, PASSES };
    for (int pass = WHOLE_NAMES; pass < PASSES; pass++) {
        SC_EACH(ScChapter, chapter, page->chapters) {
            const char *key = key_of(page->arena, chapter), *slug = sc_html_slug(page->arena, key);
            if (chapter->id)
                continue;
            if (pass == THE_REST)
                chapter->id = sc_unused_id(page, *slug ? slug : "event");
            else if (*slug && (pass == OTHER_NAMES || loses_only_spaces(slug, key)) &&
                     claim(page, slug))
                chapter->id = slug;
        }
    }
    SC_EACH(ScChapter, chapter, page->chapters)
        add_spellings(page, chapter, chapter->name ? chapter->name : "");
    SC_EACH(ScChapter, chapter, page->chapters) {
        add_spellings(page, chapter, chapter->name ? chapter->id : "");
        add_spellings(page, chapter, sc_html_slug(page->arena, chapter->name ? chapter->name : ""));
    }
}

void sc_write_anchors(const ScPage *page, ScText *out, const char *key) {
    SC_EACH(const char *const, spelling, page->chapter->spellings)
        sc_html(out, "<a name=\"%s%s%s\"></a>", *spelling, key ? "." : "", key ? key : "");
}

void sc_write_who(const ScPage *page, const ScMatchbook *book, uint32_t entrant) {
    const ScProfile *profile = sc_profile_of(page, book, entrant);
    const char *name = sc_name_in(book->ledger, entrant);
    if (profile && page->report->handout == SC_WHOLE_PAGE)
        sc_html(page->out, "<a class=\"who\" href=\"#%s\">" SC_WHO "</a>", profile->id, name);
    else
        sc_html(page->out, SC_WHO, name);
}

void sc_write_team(const ScPage *page, uint32_t team) {
    if (page->teams.ledger)
        sc_write_who(page, &page->teams, team);
    else
        sc_html(page->out, SC_WHO, page->report->results->teams.entrants.items[team].name);
}
