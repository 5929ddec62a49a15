#include "compiler/engine/inputs.h"

#include "runtime/base/ratio.h"
#include "runtime/play/live.h"
#include "runtime/show/pacing.h"

#include <string.h>

/* `0.55`, `55%` or `1/3`. */
static ScRatio chance_of(const char *text, size_t length) {
    size_t spaces = strspn(text, " ");
    bool is_percent = length > spaces && text[length - 1] == '%';
    ScRatio chance = sc_ratio_parse(text + spaces, length - spaces - is_percent);
    return is_percent ? sc_ratio_divide(chance, sc_whole(100)) : chance;
}

/* Parties with no chance given share what is left. Chances such as 0.33 may be off by rounding. */
static bool read_chances(ScJob *job, ScPacing *pacing, size_t named) {
    const char *text = sc_option(job, "chance");
    size_t given = 0;
    double sum = 0;
    for (const char *at = text; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        if (given == SC_MAX_PARTIES)
            return sc_job_misuse(job, "chance", "a match can have at most %d parties",
                                 SC_MAX_PARTIES);
        ScRatio chance = chance_of(at, strcspn(at, ","));
        if (!sc_ratio_valid(chance) || chance.num < 0 || chance.num > chance.den)
            return sc_job_misuse(job, "chance",
                                 "`chance` takes each party's chance of a unit, from 0 to 1, as in "
                                 "`0.55` or `0.4,0.3,0.3`; not `%s`",
                                 text);
        sum += pacing->chances[given++] = sc_ratio_real(chance);
    }
    pacing->party_count = named ? named : given < 2 ? 2 : given;
    bool is_complete = given == pacing->party_count;
    if (given > pacing->party_count)
        return sc_job_misuse(job, "chance", "`chance` gives %zu chances for %zu parties", given,
                             named);
    if (sum > 1.0101 || (is_complete && sum < 0.9899))
        return sc_job_misuse(job, "chance", "the chances add up to %s, but must add up to 1",
                             sc_real_text(job->arena, sum, 4));
    for (size_t party = 0; party < pacing->party_count; party++)
        pacing->chances[party] =
            party >= given ? (sum < 1 ? 1 - sum : 0) / (double)(pacing->party_count - given)
                           : pacing->chances[party] / (is_complete || sum > 1 ? sum : 1);
    return true;
}

static bool read_duration(ScJob *job, double *seconds) {
    const char *text = sc_option(job, "unit-time");
    if (!text)
        return true;
    size_t digits = strspn(text, "0123456789.");
    ScRatio amount = sc_ratio_parse(text, digits);
    bool in_minutes = sc_same(text + digits, "m") || sc_same(text + digits, "min");
    if (!sc_ratio_valid(amount) || amount.num == 0 ||
        !(in_minutes || !text[digits] || sc_same(text + digits, "s")))
        return sc_job_misuse(
            job, "unit-time",
            "`unit-time` takes seconds or minutes, as in `45s` or `2.5m`; not `%s`", text);
    *seconds = sc_ratio_real(amount) * (in_minutes ? 60 : 1);
    return true;
}

static bool read_question(ScJob *job, ScPacing *pacing) {
    ScParties parties = {0};
    const char *fault = sc_option(job, "parties")
                            ? sc_read_parties(job->arena, sc_option(job, "parties"), &parties)
                            : NULL;
    if (fault)
        return sc_job_misuse(job, "parties", "in `parties`, %s", fault);
    if (!read_chances(job, pacing, parties.sizes.count))
        return false;
    for (size_t party = 0; party < pacing->party_count; party++)
        pacing->names[party] = parties.sizes.count ? parties.parties.entrants.items[party].name
                               : party < 26        ? sc_format(job->arena, "%c", (int)('A' + party))
                                                   : sc_format(job->arena, "%zu", party + 1);
    return read_duration(job, &pacing->unit_seconds);
}

void sc_job_odds(ScJob *job) {
    ScPacing pacing = {0};
    int64_t seed = 0;
    if (!sc_option_number(job, "seed", 0, INT64_MAX, &seed) || !read_question(job, &pacing))
        return;
    const ScProgram *program = sc_job_program_to_play(job);
    pacing.format = program ? &program->games.format : NULL;
    if (!pacing.format)
        return;
    pacing.odds = sc_odds(job->arena, pacing.format, pacing.chances, pacing.party_count,
                          (uint64_t)seed, SC_USUAL_ODDS_BUDGET);
    if (pacing.odds.known)
        sc_write_pacing(&job->text, &pacing, job->format);
    else
        sc_job_fail(job, "limit", NULL, "these matches are too long to work out or to simulate");
}
