#include "runtime/sheet/transcript.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No score is this large or this small, so such a number may keep its exponent. */
enum { MOST_ZEROS = 20 };

static bool is_special(char byte) {
    return byte == '"' || byte == ',' || byte == ';' || byte == '|' || (unsigned char)byte < ' ';
}

void sc_transcribe_text(ScText *out, ScCell text) {
    size_t plain = 0;
    while (plain < text.length && !is_special(text.text[plain]))
        plain++;
    if (plain == text.length) {
        sc_text_bytes(out, text.text, text.length);
        return;
    }
    sc_text_add(out, "\"");
    for (const char *at = text.text; at < text.text + text.length; at++) {
        if (*at == '"')
            sc_text_add(out, "\"\"");
        else
            sc_text_bytes(out, *at == '\n' || *at == '\r' || *at == '\0' ? " " : at, 1);
    }
    sc_text_add(out, "\"");
}

static ScDecimal scientific_of(double real, int most_digits) {
    ScDecimal scientific;
    int digits = DBL_DIG;
    do {
        (void)snprintf(scientific.text, sizeof scientific.text, "%.*e", digits - 1, real);
    } while (digits++ < most_digits && strtod(scientific.text, NULL) != real);
    return scientific;
}

ScDecimal sc_decimal_of(double real, int most_digits) {
    assert(isfinite(real) && most_digits >= DBL_DIG && most_digits <= DBL_DECIMAL_DIG);
    ScDecimal scientific = scientific_of(real, most_digits), plain = {{0}};
    char figures[sizeof scientific.text];
    long count = 0;
    const char *at = scientific.text;
    for (; *at != 'e'; at++)
        if (*at >= '0' && *at <= '9')
            figures[count++] = *at;
    long power = strtol(at + 1, NULL, 10);
    if (labs(power) > MOST_ZEROS)
        return scientific;
    while (count > 1 && figures[count - 1] == '0')
        count--;
    long places = count - 1 - power;
    char *out = plain.text;
    if (real < 0)
        *out++ = '-';
    for (long place = power > 0 ? power : 0; place >= 0 || place >= -places; place--) {
        if (place == -1)
            *out++ = '.';
        *out++ = (char)(place <= power && power - place < count ? figures[power - place] : '0');
    }
    return plain;
}

void sc_transcribe_real(ScText *out, ScKnownDecimals *known, double real, int most_digits) {
    ScDecimal decimal = sc_decimal_of(real, most_digits);
    const char *point = strchr(decimal.text, '.');
    if (point && strlen(point) == strlen(".234") && fabs(real) < 1000)
        sc_map_intern(known->arena, &known->texts, decimal.text, strlen(decimal.text), 0);
    sc_text_add(out, decimal.text);
}
