#include "runtime/sheet/transcript.h"

#include "runtime/sheet/json/rows.h"
#include "runtime/sheet/workbook/workbook.h"
#include "tests/support/arena.h"
#include "tests/support/scarcity.h"

#include <string.h>
#include <zip.h>

/* Long enough that gathering it asks the allocator for memory while Expat is calling back. */
enum { LONG_TEXT = 200000 };

static void reals_are_plain_decimals(void **state) {
    (void)state;
    static const struct {
        double real;
        const char *text;
    } cases[] = {{0, "0"},
                 {-0.0, "0"},
                 {0.1 + 0.2, "0.3"},
                 {-1200, "-1200"},
                 {1e-5, "0.00001"},
                 {1.234, "1.234"},
                 {12.25, "12.25"},
                 {1 - 1e-16, "1"},
                 {1e20, "100000000000000000000"},
                 {1e300, "1.00000000000000e+300"}};
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        ScDecimal decimal = sc_decimal_of(cases[i].real, 15);
        assert_string_equal(decimal.text, cases[i].text);
    }
}

static void read_json(void *arena) {
    ScText json = {.arena = arena};
    sc_text_printf(&json, "[{\"a\": \"%*d\"}, {\"b\": 1.5}]", LONG_TEXT, 1);
    ScJsonRows rows;
    assert_true(sc_json_rows(arena, "file", (ScCell){json.bytes, json.length}, (ScHeaderClues){0},
                             &(ScDiagnostics){.arena = arena}, &rows));
    assert_string_equal(rows.csv.bytes + strlen("a,b\n") + LONG_TEXT, "\n,1.5\n");
}

static ScText zipped(ScArena *arena, const char *const (*parts)[2], size_t count) {
    ScText file = {arena, .bytes = sc_alloc(arena, LONG_TEXT, 1)};
    zip_source_t *source = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *archive = zip_open_from_source(source, ZIP_TRUNCATE, NULL);
    zip_source_keep(source);
    for (size_t i = 0; i < count; i++)
        zip_file_add(archive, parts[i][0],
                     zip_source_buffer(archive, parts[i][1], strlen(parts[i][1]), 0), 0);
    assert_int_equal(zip_close(archive), 0);
    assert_int_equal(zip_source_open(source), 0);
    file.length = (size_t)zip_source_read(source, file.bytes, LONG_TEXT);
    zip_source_close(source);
    zip_source_free(source);
    return file;
}

static void read_workbook(void *arena) {
    const char *const parts[][2] = {
        {"_rels/.rels", "<Relationship Id='1' Type='officeDocument' Target='book'/>"},
        {"_rels/book.rels", "<Relationship Id='1' Type='worksheet' Target='sheet'/>"},
        {"book", "<sheet name='Results' id='1'/>"},
        {"sheet", sc_format(arena,
                            "<sheetData><row><c t='str'><v>%*d</v></c><c><v>1.5</v></c></row>"
                            "</sheetData>",
                            LONG_TEXT, 1)}};
    ScText file = zipped(arena, parts, SC_COUNT(parts));
    ScTabList tabs =
        sc_workbook_tabs(arena, "file", file.bytes, file.length, &(ScDiagnostics){.arena = arena});
    assert_int_equal(tabs.count, 1);
    assert_string_equal(tabs.items->csv.bytes + LONG_TEXT, ",1.5");
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    assert_true(fail_each_allocation(read_json) > 3);
    assert_true(fail_each_allocation(read_workbook) > 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reals_are_plain_decimals),
                                       cmocka_unit_test(running_out_of_memory_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
