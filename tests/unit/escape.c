#include "runtime/grid/escape.h"
#include "runtime/base/list.h"
#include "runtime/grid/json.h"
#include "tests/support/arena.h"

#include <string.h>

typedef struct {
    const char *text, *written;
} Case;

static void assert_writes(ScArena *arena, void (*write)(ScText *, const char *), const Case *cases,
                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        ScText out = {.arena = arena};
        write(&out, cases[i].text);
        assert_string_equal(sc_text_string(&out), cases[i].written);
    }
}

static size_t width(const char *text) {
    return sc_display_width(text, strlen(text));
}

static void widths(void **state) {
    (void)state;
    assert_int_equal(width(""), 0);
    assert_int_equal(width("Zoë"), 3);
    assert_int_equal(width("Zoe\u0308"), 3);
    assert_int_equal(width("山田"), 4);
    assert_int_equal(width("\u1112\u1161\u11ab"), 2);
    assert_int_equal(width("🎲"), 2);
    assert_int_equal(width("\u2764\ufe0f"), 2);
    assert_int_equal(width("👍🏽"), 2);
    assert_int_equal(width("👩\u200d🚀"), 2);
    assert_int_equal(width("🇫🇷🇩🇪"), 4);
    assert_int_equal(width("\t\033\xff"), 3);
}

static void a_terminal_gets_no_commands(void **state) {
    static const Case cases[] = {
        {"Zoë\t山\r\n", "Zoë 山  "},
        {"\033[2J\x7f\xc2\x9b", "\ufffd[2J\ufffd\ufffd"},
        {"\xe2\x80\xaexy\xe2\x80\xac", "\ufffdxy\ufffd"},
        {"cut \xe5\xb1", "cut \ufffd\ufffd"},
    };
    assert_writes(*state, sc_write_terminal, cases, SC_COUNT(cases));
}

static void markdown_gets_no_markup(void **state) {
    static const Case cases[] = {
        {"a|b\\\nc", "a\\|b\\\\ c"},
        {"<b>&", "&lt;b&gt;&amp;"},
        {"*a* _b_ `c` [d](e)", "\\*a\\* \\_b\\_ \\`c\\` \\[d\\](e)"},
        {"- 1", "\\- 1"},
        {"1. FC", "1\\. FC"},
        {"https://x", "https\\://x"},
        {"gap.boards_won: 6-4", "gap.boards_won: 6-4"},
    };
    assert_writes(*state, sc_write_markdown, cases, SC_COUNT(cases));
}

static void json_strings(void **state) {
    static const Case cases[] = {
        {"", "\"\""},
        {"\"é\\\n\t\033\xff", "\"\\\"é\\\\\\n\\t\\u001B\ufffd\""},
        {"\x7f\xc2\x9b\xe2\x80\xa8", "\"\\u007f\\u009b\\u2028\""},
    };
    assert_writes(*state, sc_write_json_string, cases, SC_COUNT(cases));
}

static void json_decimals_keep_their_digits(void **state) {
    static const char *const decimals[] = {"0.00001", "-123456789012.333333333", "7", "inf", NULL};
    json_t *list = sc_json(*state, "[O]", sc_json_text(*state, "\"\\u00001"));
    for (size_t i = 0; i < SC_COUNT(decimals); i++)
        sc_json_append(*state, list, sc_json_decimal(*state, decimals[i]));
    ScText out = {.arena = *state};
    sc_write_json(&out, list);
    assert_string_equal(out.bytes,
                        "[\"\\\"\\\\u00001\", 0.00001, -123456789012.333333333, 7, \"inf\", null]");
}

static void write_between_semicolons(ScText *out, const char *text) {
    sc_write_csv_cell(out, text, ';');
}

static void a_spreadsheet_gets_no_formulas(void **state) {
    static const Case cases[] = {
        {"", ""},
        {"a,b", "a,b"},
        {"a;b", "\"a;b\""},
        {" a", "\" a\""},
        {"a\"\n", "\"a\"\"\n\""},
        {"=1", "'=1"},
        {"+1", "'+1"},
        {"-x", "'-x"},
        {"@x", "'@x"},
        {"\tx", "\"'\tx\""},
        {"\rx", "\"'\rx\""},
        {"''=1", "'''=1"},
        {" =1", "\"' =1\""},
        {"a,=1", "\"a,'=1\""},
        {"a; \"+1", "\"a;' \"\"+1\""},
        {"a\n@b\t-c", "\"a\n'@b\t'-c\""},
        {"a,'=1", "\"a,''=1\""},
        {"'t Hart", "'t Hart"},
        {"'", "'"},
    };
    assert_writes(*state, write_between_semicolons, cases, SC_COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(widths),
        ARENA_TEST(a_terminal_gets_no_commands),
        ARENA_TEST(markdown_gets_no_markup),
        ARENA_TEST(json_strings),
        ARENA_TEST(json_decimals_keep_their_digits),
        ARENA_TEST(a_spreadsheet_gets_no_formulas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
