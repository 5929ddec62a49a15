/* Finds the bytes that end a row's cells, 64 at a time. */
#ifndef SC_SHEET_STOPS_H
#define SC_SHEET_STOPS_H

#include "runtime/sheet/csv.h"

/* Bit i stands for byte i of the text from `start`. */
typedef struct {
    char *start;
    /* A quote, a control byte no higher than a carriage return, or a separator outside quotes. */
    uint64_t stops;
    /* At least all that sc_cell_tidy might take from a cell's ends, and each quoted apostrophe. */
    uint64_t loose;
    bool ends_quoted;
} ScWindow;

#if defined(__SSE2__) && defined(__GNUC__) && !defined(SC_PORTABLE)
#include <emmintrin.h>

enum { SC_WINDOW_BYTES = 64 };

static inline uint64_t sc_bytes_equal(const char *start, char byte) {
    uint64_t bits = 0;
    for (int at = 0; at < SC_WINDOW_BYTES; at += (int)sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)(start + at));
        bits |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte))) << at;
    }
    return bits;
}

/* The bytes at which the quotes so far are odd in number. */
static inline uint64_t sc_quoted_bytes(uint64_t quotes) {
    for (int shift = 1; shift < SC_WINDOW_BYTES; shift *= 2)
        quotes ^= quotes << shift;
    return quotes;
}

static inline ScWindow sc_window_at(char *start, char separator, bool starts_quoted) {
    uint64_t stops = 0, low = 0, quoted = 0, apostrophes = 0;
    __m128i any_quotes = _mm_setzero_si128();
    for (int at = 0; at < SC_WINDOW_BYTES; at += (int)sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)(start + at));
        __m128i controls = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8('\r')), bytes);
        __m128i quotes = _mm_cmpeq_epi8(bytes, _mm_set1_epi8('"'));
        __m128i marks = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(separator)), quotes);
        any_quotes = _mm_or_si128(any_quotes, quotes);
        stops |= (uint64_t)_mm_movemask_epi8(_mm_or_si128(controls, marks)) << at;
        low |= (uint64_t)_mm_movemask_epi8(_mm_cmplt_epi8(bytes, _mm_set1_epi8('\'' + 1))) << at;
    }
    if (starts_quoted || _mm_movemask_epi8(any_quotes)) {
        quoted = sc_quoted_bytes(sc_bytes_equal(start, '"') ^ starts_quoted);
        stops &= ~(quoted & sc_bytes_equal(start, separator));
        apostrophes = quoted & sc_bytes_equal(start, '\'');
    }
    uint64_t edges = stops << 1 | 1 | stops >> 1;
    return (ScWindow){start, stops, (low & edges & ~stops) | apostrophes, quoted >> 63};
}

static inline size_t sc_first_stop(uint64_t stops) {
    return (unsigned)__builtin_ctzll(stops);
}
#else
enum { SC_WINDOW_BYTES = 1 };

static inline ScWindow sc_window_at(char *start, char separator, bool starts_quoted) {
    bool is_quoted = starts_quoted != (*start == '"');
    bool is_stop =
        *start == separator ? !is_quoted : *start == '"' || (unsigned char)*start <= '\r';
    return (ScWindow){start, is_stop, !is_stop && (signed char)*start <= '\'', is_quoted};
}

static inline size_t sc_first_stop(uint64_t stops) {
    return stops - 1;
}
#endif
_Static_assert((int)SC_WINDOW_BYTES <= (int)SC_CELL_PADDING,
               "a window may start at the text's end");

/* Takes the next stop, moving the window on if it must. `loose` is then not 0 if it ever was. The
   zeros after the text are stops. */
static inline char *sc_next_stop(ScWindow *window, char separator) {
    while (window->stops == 0) {
        uint64_t loose = window->loose | ((signed char)window->start[SC_WINDOW_BYTES - 1] <= '\'');
        *window = sc_window_at(window->start + SC_WINDOW_BYTES, separator, window->ends_quoted);
        window->loose |= loose;
    }
    char *stop = window->start + sc_first_stop(window->stops);
    window->stops &= window->stops - 1;
    return stop;
}

#endif
