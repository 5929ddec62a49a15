#include "runtime/load/series.h"

#include "runtime/base/path.h"
#include "runtime/sheet/cell.h"
#include "runtime/sheet/rounds.h"

static const char DIGITS[] = "0123456789";

/* Compares names that differ only in their numbers, by those. Otherwise sets `*are_unlike`. */
static int compare_numbers(const char *one, const char *other, bool *are_unlike) {
    int order = 0;
    while (*one || *other) {
        size_t first = strspn(one, DIGITS), second = strspn(other, DIGITS);
        if (!first != !second || (!first && *one != *other)) {
            *are_unlike = true;
            return 0;
        }
        if (order == 0)
            order = first != second ? SC_ORDER(first, second) : strncmp(one, other, first);
        one += first ? first : 1;
        other += second ? second : 1;
    }
    return order;
}

static int by_number(const void *a, const void *b, const void *context) {
    (void)context;
    return compare_numbers(((const ScDataFile *)a)->name, ((const ScDataFile *)b)->name,
                           &(bool){false});
}

/* A shell goes wrong only where the numbers differ in length. */
ScDataFiles sc_files_in_order(ScArena *arena, const ScLoadRequest *request) {
    ScDataFiles files = {0};
    bool are_unlike = false, differ_in_length = false;
    SC_PUSH(arena, files, request->results);
    SC_EACH(const ScDataFile, file, request->later_results) {
        SC_PUSH(arena, files, *file);
        (void)compare_numbers(file->name, request->results.name, &are_unlike);
        differ_in_length |= strlen(file->name) != strlen(request->results.name);
    }
    if (differ_in_length && !are_unlike)
        sc_sort(arena, files.items, files.count, sizeof(ScDataFile), by_number, NULL);
    return files;
}

uint32_t sc_round_of_file(const ScSheet *sheet) {
    uint32_t round = sc_round_in_name(sc_cell_of(sc_path_name(sheet->name))), line = 0;
    SC_EACH(const ScTitleRow, row, sheet->title) {
        uint32_t headed;
        if (round == SC_NONE || !sc_heads_round(*row->cells, &headed) || headed == 0)
            continue;
        round = round == 0 || round == headed ? headed : SC_NONE;
        line = row->line;
    }
    if (round != SC_NONE)
        return round;
    sc_diagnose(sheet->diagnostics, SC_SEVERITY_ERROR, "round", sheet->name, line,
                line ? "this heading and the file's name give different rounds"
                     : "the file's name has several rounds, but its rows have none")
        ->help = "name the file for one round, as in `round3.csv`, or give it a column `round`";
    return 0;
}
