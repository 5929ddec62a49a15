/* Reads the results. A row's way is:

     binding.c    finds which column holds what, once for the file
     batch.c      splits a chunk of the sheet into rows, and scores them a block at a time
     unusual.c    finishes each row that is more than a played match in plain digits
     entry.c      reads what one row says happened, and stated.c checks what it says of the score
     recorder.c   finds its entrants, table and round, and adds it to the ledger
     audits.h     compares it with the other rows

   A large file is read on several threads, unless SC_NO_THREADS is defined. Each takes the next
   chunk, reads and scores it alone, and waits for its turn to record it. So all that can be
   observed happens in the file's order.

   Rows of one side each take another way, in sides/, to the same recorder. */
#include "runtime/load/results/audits.h"
#include "runtime/load/series.h"
#include "runtime/load/sides/layout.h"
#include "runtime/load/sides/matches.h"

struct ScReading {
    ScArena *arena;
    ScLoader *loader;
    ScRecorder *recorder;
    ScSideRows *side_rows;
    const bool *spent; /* the aliases that the entrants had a use for */
    ScSheet *sheet;    /* these two are of the file at hand */
    const ScBinding *binding;
};

static void read_alone(ScArena *arena, const ScReading *reading) {
    ScBatch *batch = sc_batch_new(arena, reading->binding);
    ScMeanings meanings = {0};
    for (ScChunk chunk = sc_chunk_new(arena, reading->sheet);
         sc_sheet_chunk(reading->sheet, &chunk);) {
        while (sc_batch_read(batch, &chunk.csv, meanings.players))
            batch->has_fingerprints = sc_recorder_take(reading->recorder, batch, &meanings);
        sc_recorder_end_chunk(reading->recorder, &chunk);
    }
}

#ifdef SC_NO_THREADS
static void read_rows(ScArena *arena, const ScReading *reading) {
    read_alone(arena, reading);
}
#else
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

/* Recording is serial, so more would only wait, and each holds a table of names. */
enum { MOST_THREADS = 8 };

typedef struct {
    const ScReading *reading;
    ScAllocator allocator;
    pthread_mutex_t taking, waiting;
    pthread_cond_t turn_changed;
    size_t chunks_taken; /* under `taking` */
    size_t turn;         /* under `waiting`: the chunk to be recorded next */
    atomic_bool out_of_memory;
} Crew;

typedef struct {
    Crew *crew;
    pthread_t thread;
    ScArena *arena;
    ScBatch *batch;
    ScMeanings meanings;
    ScChunk chunk;
    size_t number; /* of the chunk */
} Worker;

static bool take_chunk(Worker *worker) {
    Crew *crew = worker->crew;
    pthread_mutex_lock(&crew->taking);
    bool taken = sc_sheet_chunk(crew->reading->sheet, &worker->chunk);
    worker->number = crew->chunks_taken++;
    pthread_mutex_unlock(&crew->taking);
    return taken;
}

/* The loader's arena belongs to whoever has the turn. */
static void do_in_turn(Worker *worker, void (*step)(void *)) {
    Crew *crew = worker->crew;
    pthread_mutex_lock(&crew->waiting);
    while (crew->turn != worker->number && !crew->out_of_memory)
        pthread_cond_wait(&crew->turn_changed, &crew->waiting);
    pthread_mutex_unlock(&crew->waiting);
    if (crew->out_of_memory || !sc_protect(crew->reading->loader->arena, step, worker))
        sc_out_of_memory(worker->arena);
}

static void end_turn(Crew *crew, bool out_of_memory) {
    pthread_mutex_lock(&crew->waiting);
    if (out_of_memory)
        crew->out_of_memory = true;
    else
        crew->turn++;
    pthread_cond_broadcast(&crew->turn_changed);
    pthread_mutex_unlock(&crew->waiting);
}

static void record_batch(void *context) {
    Worker *worker = context;
    assert(worker->crew->turn == worker->number);
    worker->batch->has_fingerprints =
        sc_recorder_take(worker->crew->reading->recorder, worker->batch, &worker->meanings);
}

static void end_chunk(void *context) {
    Worker *worker = context;
    sc_recorder_end_chunk(worker->crew->reading->recorder, &worker->chunk);
}

static void read_chunks(void *context) {
    Worker *worker = context;
    worker->batch = sc_batch_new(worker->arena, worker->crew->reading->binding);
    worker->chunk = sc_chunk_new(worker->arena, worker->crew->reading->sheet);
    while (take_chunk(worker)) {
        while (sc_batch_read(worker->batch, &worker->chunk.csv, worker->meanings.players))
            do_in_turn(worker, record_batch);
        do_in_turn(worker, end_chunk);
        end_turn(worker->crew, false);
    }
}

static void *work(void *context) {
    Worker *worker = context;
    worker->arena = sc_arena_new(&worker->crew->allocator);
    if (!worker->arena || !sc_protect(worker->arena, read_chunks, worker))
        end_turn(worker->crew, true);
    sc_arena_free(worker->arena);
    return NULL;
}

/* This thread is the first worker, so the work gets done even if no other can be started. */
static void read_together(const ScReading *reading, size_t count) {
    Crew crew = {reading, *sc_arena_allocator(reading->loader->arena),
                 .taking = PTHREAD_MUTEX_INITIALIZER, .waiting = PTHREAD_MUTEX_INITIALIZER,
                 .turn_changed = PTHREAD_COND_INITIALIZER};
    Worker workers[MOST_THREADS] = {{.crew = &crew}};
    size_t started = 1;
    for (; started < count; started++) {
        workers[started].crew = &crew;
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0)
            break;
    }
    work(&workers[0]);
    for (size_t i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    pthread_cond_destroy(&crew.turn_changed);
    pthread_mutex_destroy(&crew.waiting);
    pthread_mutex_destroy(&crew.taking);
    if (crew.out_of_memory)
        sc_out_of_memory(reading->loader->arena);
}

static void read_rows(ScArena *arena, const ScReading *reading) {
    unsigned asked = reading->loader->request->threads;
    long threads = sc_sheet_is_small(reading->sheet) ? 1
                   : asked                           ? (long)asked
                                                     : sysconf(_SC_NPROCESSORS_ONLN);
    if (threads > 1)
        read_together(reading, threads < MOST_THREADS ? (size_t)threads : MOST_THREADS);
    else
        read_alone(arena, reading);
}
#endif

static ScReading *begin_reading(ScLoader *loader) {
    ScArena *arena = sc_arena_child(loader->arena);
    ScRecorder *recorder = sc_recorder_new(arena, loader);
    ScReading reading = {
        arena, loader, recorder, sc_side_rows_new(arena, loader, recorder),
        .spent = sc_copy(arena, loader->aliases.found, loader->aliases.count, sizeof(bool))};
    return sc_copy(arena, &reading, 1, sizeof reading);
}

/* Among several files, one with no rounds is a round. So is a file that is one match. */
static bool is_one_round(const ScLoader *loader, const ScBinding *binding) {
    bool is_one_match = sc_has_side_rows(binding) && !sc_gives_tables(binding);
    return !sc_gives_rounds(binding) && (is_one_match || loader->has_series);
}

/* Rows of one side from two files of one round would run together into the same matches. */
static void refuse_shared_round(const ScLoader *loader, const ScSheet *sheet, uint32_t round) {
    SC_EACH(const ScReadSheet, earlier, loader->results->last_read) {
        if (earlier->round != round)
            continue;
        sc_diagnose(loader->diagnostics, SC_SEVERITY_ERROR, "round", sheet->name, 0,
                    "this is round %u by its name or title, and so is %s", (unsigned)round,
                    earlier->sheet->name)
            ->help = "give both files a column `round`, and a column `table` or `match` that tells "
                     "their matches apart";
        return;
    }
}

static void give_round(const ScReading *reading, ScBinding *binding) {
    const ScLoader *loader = reading->loader;
    uint32_t stated = loader->has_series ? sc_round_of_file(reading->sheet) : 0;
    if (stated && sc_has_side_rows(binding))
        refuse_shared_round(loader, reading->sheet, stated);
    binding->is_round_stated = stated > 0;
    binding->only_round = stated ? stated : sc_recorder_next_round(reading->recorder);
    SC_LAST(loader->results->last_read).round = loader->has_series ? binding->only_round : 0;
}

/* The files count as one, so a column that is ignored is hidden in each. */
static const ScBinding *bind_file(const ScReading *reading) {
    ScLoader *loader = reading->loader;
    ScAliases aliases = loader->aliases;
    aliases.found = sc_copy(reading->arena, reading->spent, aliases.count, sizeof(bool));
    ScColumns columns = sc_columns_of(reading->sheet, &aliases);
    bool has_side_rows = sc_is_by_side(loader->program, &columns);
    ScBinding binding = has_side_rows ? sc_bind_sides(loader->program, &columns)
                                      : sc_bind_results(loader, &columns);
    loader->results->has_side_rows = has_side_rows;
    if (is_one_round(loader, &binding))
        give_round(reading, &binding);
    if (!has_side_rows || sc_check_side_columns(loader, &binding, &columns))
        sc_check_header(loader, &binding, &columns);
    for (size_t i = 0; i < aliases.count; i++)
        loader->aliases.found[i] |= aliases.found[i];
    return sc_copy(reading->arena, &binding, 1, sizeof binding);
}

static void read_matches(const ScReading *reading) {
    sc_score_side_rows(reading->side_rows); /* of earlier files, to keep the order */
    ScArena *scratch = sc_arena_child(reading->arena);
    read_rows(scratch, reading);
    sc_arena_free(scratch);
}

void sc_read_results(ScLoader *loader, ScSheet *sheet) {
    if (!loader->reading)
        loader->reading = begin_reading(loader);
    ScReading *reading = loader->reading;
    reading->sheet = sheet;
    reading->binding = bind_file(reading);
    if (sc_has_errors(loader->diagnostics))
        return;
    sc_recorder_open(reading->recorder, reading->binding);
    if (sc_has_side_rows(reading->binding))
        sc_gather_side_rows(reading->side_rows, reading->binding, sheet);
    else
        read_matches(reading);
    sc_refuse_matches_in_title(loader->arena, loader, reading->binding, sheet);
}

void sc_audit_results(ScLoader *loader) {
    if (loader->reading)
        sc_recorder_finish(loader->reading->recorder);
}

void sc_close_results(ScLoader *loader) {
    if (!loader->reading)
        return;
    if (!sc_has_errors(loader->diagnostics))
        sc_score_side_rows(loader->reading->side_rows);
    sc_arena_free(loader->reading->arena);
    loader->reading = NULL;
}
