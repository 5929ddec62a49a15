#include "runtime/sheet/remarks.h"

#include "runtime/sheet/cell.h"
#include "runtime/sheet/numeral.h"

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_letter(char byte) {
    return sc_lower(byte) >= 'a' && sc_lower(byte) <= 'z';
}

static ScRemarkKind kind_of(const char *word) {
    static const char *const words[] = {
        [SC_REMARK_IDLE] = "ht halftime ft fulltime agg aggregate",
        [SC_REMARK_EXTRA_TIME] = "aet et extratime afterextratime ot overtime",
        [SC_REMARK_FORFEIT] = "ff forfeit forfeited",
        [SC_REMARK_GIVEN_UP] = "wo walkover ret retd rtd retired def default defaulted"};
    for (size_t kind = SC_REMARK_IDLE; kind < SC_COUNT(words); kind++)
        if (*word && sc_is_among(word, words[kind]))
            return (ScRemarkKind)kind;
    return SC_REMARK_OTHER;
}

static const char *past_spaces(const char *at, const char *end) {
    for (size_t length; (length = sc_space_length(at, end)) > 0;)
        at += length;
    return at;
}

static ScCell number_at(const char *start, const char *end) {
    const size_t half = strlen("½");
    const char *at = start;
    while (at < end && (is_digit(*at) || (*at == '.' && at + 1 < end && is_digit(at[1]))))
        at++;
    at += (size_t)(end - at) >= half && memcmp(at, "½", half) == 0 ? half : 0;
    return (ScCell){start, (size_t)(at - start)};
}

/* Moves past the `4-3` that starts here, if one does. */
static bool take_pair(const char **at, const char *end, ScCell halves[2]) {
    halves[0] = number_at(*at, end);
    const char *mark = past_spaces(*at + halves[0].length, end);
    size_t length = mark < end && *mark == ':' ? 1 : sc_dash_length(mark, end);
    halves[1] = number_at(past_spaces(mark + length, end), end);
    if (length == 0 || !sc_cell_is_number(halves[0]) || !sc_cell_is_number(halves[1]))
        return false;
    *at = halves[1].text + halves[1].length;
    return true;
}

/* Reads up to the next bracket or comma, or past `aet`. False if there is more than words and one
 * score. */
static bool take_remark(ScArena *arena, const char **at, const char *end, ScScoreRemark *remark) {
    ScText word = {.arena = arena};
    while ((*at = past_spaces(*at, end)) < end && **at && !strchr("()[],;", **at)) {
        if (is_digit(**at) && kind_of(sc_text_string(&word)) == SC_REMARK_EXTRA_TIME)
            break;
        if (!remark->has_pair && take_pair(at, end, remark->halves)) {
            remark->has_pair = true;
            continue;
        }
        if (!is_letter(**at) && !strchr("./:-", **at))
            return false;
        sc_text_repeat(&word, (char)sc_lower(**at), is_letter(**at));
        ++*at;
    }
    remark->word = sc_text_string(&word);
    if (remark->has_pair && strncmp(remark->word, "on", 2) == 0) /* `4-3 on penalties` */
        remark->word += 2;
    remark->kind = kind_of(remark->word);
    return *at == end || **at;
}

static bool take_remarks(ScArena *arena, const char *at, const char *end, ScRemarked *parts) {
    for (; at < end; at += at < end && !is_digit(*at)) {
        ScScoreRemark remark = {0};
        if (!take_remark(arena, &at, end, &remark))
            return false;
        if (remark.has_pair || *remark.word)
            SC_PUSH(arena, parts->remarks, remark);
    }
    return parts->remarks.count > 0;
}

/* Only brackets or a word make a remark: `2-1 3-0` may be two matches. */
static bool may_have_remark(ScCell cell) {
    for (size_t i = 0; i < cell.length; i++)
        if (is_letter(cell.text[i]) || cell.text[i] == '(' || cell.text[i] == '[')
            return true;
    return false;
}

bool sc_split_remarks(ScArena *arena, ScCell cell, ScRemarked *parts) {
    const char *at = cell.text, *end = at + cell.length;
    if (!may_have_remark(cell))
        return false;
    *parts = (ScRemarked){0};
    parts->has_pair = take_pair(&at, end, parts->halves);
    parts->score = (ScCell){cell.text, (size_t)(at - cell.text)};
    const char *next = past_spaces(at, end);
    bool is_set_apart = next < end && (!is_digit(*next) || is_letter(end[-1]) || end[-1] == '.');
    return is_set_apart && take_remarks(arena, at, end, parts);
}

bool sc_split_last_word(ScArena *arena, ScCell cell, ScRemarked *parts) {
    size_t start = 0;
    while (start < cell.length && !is_letter(cell.text[start]))
        start++;
    const char *word = cell.text + start;
    while (start > 0 && strchr(" ([,", cell.text[start - 1]))
        start--;
    *parts = (ScRemarked){.score = {cell.text, start}};
    return take_remarks(arena, word, cell.text + cell.length, parts) && parts->remarks.count == 1 &&
           !parts->remarks.items->has_pair && parts->remarks.items->kind >= SC_REMARK_FORFEIT;
}

unsigned sc_forfeits_marked(ScCell cell, bool is_bare_result) {
    static const char *const marks[] = {"--+ -+ 0f-1f 0f-1 f-1 f-x 0f-1x",
                                        "+-- +- 1f-0f 1f-0 1-f x-f 1x-0f", "0f-0f f-f"};
    char mark[sizeof "1f-0f"] = {0};
    size_t length = 0;
    for (const char *at = cell.text, *end = at + cell.length; (at = past_spaces(at, end)) < end;) {
        size_t dash = *at == ':' || *at == '/' ? 1 : sc_dash_length(at, end);
        if (length + 1 == sizeof mark)
            return 0;
        mark[length++] = (char)(dash ? '-' : *at);
        at += dash ? dash : 1;
    }
    for (unsigned i = 0; i < SC_COUNT(marks) && *mark; i++)
        if (sc_is_among(mark, marks[i]))
            return i + 1;
    return is_bare_result && sc_same(mark, "---") && !sc_cell_is(cell, "---") ? 3 : 0;
}
