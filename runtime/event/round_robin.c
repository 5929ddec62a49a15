/* A round robin: everyone in a group meets everyone else, once or twice.

   The meetings come from the circle method, in which one stays put while the rest turn round. A row
   uses up one meeting of its two sides, whatever its round, and those left over are the fixtures
   still to be made. */
#include "runtime/event/replay.h"

#include <assert.h>

enum { LARGEST_GROUP = 2000 };

static uint32_t legs_of(const ScStagePlan *plan) {
    return plan->twice ? 2 : 1;
}

static uint32_t count_rounds(ScAt at, size_t entrants) {
    return entrants < 2 ? 0 : (uint32_t)(entrants + entrants % 2 - 1) * legs_of(at.stage->plan);
}

/* How many rows each pair has. A zeroed one has none. */
typedef struct {
    ScMap pairs;
    ScIndexList counts;
} Meetings;

static uint32_t pair_index(ScArena *arena, Meetings *meetings, const uint32_t sides[2]) {
    uint32_t next = (uint32_t)meetings->counts.count,
             pair = sc_intern_pair(arena, &meetings->pairs, sides, next);
    if (pair == next)
        SC_PUSH(arena, meetings->counts, 0);
    return pair;
}

/* What the rows that are surely the stage's say about one with no stage and no round. */
typedef struct {
    bool have_groups;
    ScEntrantMap groups;
    Meetings meetings;
} Clues;

/* Such a row is the round robin's unless it cannot be. If that gives a pair one row too many, it is
   refused, as only the order of the rows could tell them apart. */
static bool may_be_meeting(ScAt at, Clues *clues, uint32_t match) {
    const ScMatch *row = sc_match_at(at.event, match);
    if (sc_match_is_bye(row))
        return true;
    if (!sc_section_of(at.event, match)->group &&
        (clues->have_groups || sc_entrant_value(&clues->groups, row->sides[0]) !=
                                   sc_entrant_value(&clues->groups, row->sides[1])))
        return false;
    uint32_t pair = pair_index(at.event->arena, &clues->meetings, row->sides);
    return clues->meetings.counts.items[pair] < legs_of(at.stage->plan);
}

static bool has_last_groups(ScAt at) {
    for (const ScStage *later = at.stage + 1; later <= &SC_LAST(at.division->stages); later++)
        if (later->plan->groups > 1)
            return false;
    return true;
}

/* A row with a group is this stage's if no later one has any. */
static void claim_rows(ScAt at, ScIndexList rows, ScRowVerdict *verdicts) {
    ScArena *arena = at.event->arena;
    bool owns_groups = has_last_groups(at);
    Clues clues = {.groups = sc_index_groups(at)};
    ScIndexList unmarked = {0};
    for (uint32_t i = 0; i < rows.count; i++) {
        const ScSection *section = sc_section_of(at.event, rows.items[i]);
        const ScMatch *row = sc_match_at(at.event, rows.items[i]);
        if (!section->stage && section->group && owns_groups) {
            verdicts[i] = SC_ROW_HERE;
        } else if (!section->stage && row->round == 0) {
            SC_PUSH(arena, unmarked, i);
            continue;
        }
        if (verdicts[i] == SC_ROW_HERE) {
            uint32_t pair = pair_index(arena, &clues.meetings, SC_PAIR_IN(row));
            clues.meetings.counts.items[pair]++;
            clues.have_groups |= section->group != NULL;
        }
    }
    SC_EACH(const uint32_t, i, unmarked)
        verdicts[*i] = may_be_meeting(at, &clues, rows.items[*i]) ? SC_ROW_HERE : SC_ROW_LATER;
}

/* The circle of a group, and what its rows have already used up. */
typedef struct {
    ScAt at;
    ScIndexList members;              /* by seat */
    size_t turning, per_round, count; /* the count is of meetings, nobody's included */
    Meetings rows;                    /* that the schedule has not yet accounted for */
    ScIndexList hosts;                /* the home side of each pair's latest row */
} Circle;

/* Meeting `index` of a round, home side first. In an odd field the one who stays put is nobody, and
   has the number `turning`. Taking the sides in turn leaves each at home as often as away, within
   one. Return matches in the same order give some three in a row on one side, so under
   `balance home` those of the first round come last. */
static void meeting_of(const Circle *circle, size_t round, size_t index, size_t sides[2]) {
    size_t turning = circle->turning;
    assert(turning > 0);
    bool is_return = round >= turning;
    size_t step = (round + (is_return && circle->at.stage->plan->style.balance_home)) % turning;
    bool swapped = (index == 0 ? step % 2 == 1 : index % 2 == 0) != is_return;
    sides[swapped] = (step + index) % turning;
    sides[!swapped] = index == 0 ? turning : (step + turning - index) % turning;
}

static uint32_t circle_pair(Circle *circle, const uint32_t sides[2]) {
    uint32_t pair = pair_index(circle->at.event->arena, &circle->rows, sides);
    if (pair == circle->hosts.count)
        SC_PUSH(circle->at.event->arena, circle->hosts, SC_NONE);
    return pair;
}

static Circle circle_of(ScAt at, const ScGroup *group) {
    ScIndexList members = group->section.entrants;
    size_t per_round = (members.count + 1) / 2;
    Circle circle = {at, members, 2 * per_round - 1, per_round,
                     .count = per_round * count_rounds(at, members.count)};
    SC_EACH(const uint32_t, index, group->matches) {
        const uint32_t *sides = SC_PAIR_IN(sc_match_at(at.event, *index));
        uint32_t pair = circle_pair(&circle, sides);
        circle.rows.counts.items[pair]++;
        circle.hosts.items[pair] = sides[0];
    }
    return circle;
}

/* Takes the meetings in order. False if this one is nobody's, or has a row. */
static bool is_missing(Circle *circle, size_t meeting, size_t seats[2], uint32_t sides[2]) {
    meeting_of(circle, meeting / circle->per_round, meeting % circle->per_round, seats);
    if (seats[0] == circle->members.count || seats[1] == circle->members.count)
        return false;
    uint32_t planned[] = {circle->members.items[seats[0]], circle->members.items[seats[1]]},
             pair = circle_pair(circle, planned);
    if (circle->rows.counts.items[pair] > 0) {
        circle->rows.counts.items[pair]--;
        return false;
    }
    bool returns = circle->hosts.items[pair] == planned[0];
    sides[0] = circle->hosts.items[pair] = planned[returns];
    sides[1] = planned[!returns];
    return true;
}

static const char *find_missing(ScAt at, const ScGroup *group) {
    Circle circle = circle_of(at, group);
    size_t seats[2];
    uint32_t sides[2];
    for (size_t meeting = 0; meeting < circle.count; meeting++)
        if (is_missing(&circle, meeting, seats, sides))
            return sc_format(at.event->arena, "%s have not met", sc_names_text(at.event, sides, 2));
    return NULL;
}

/* Refuses a row for two who have had all their meetings. */
static void check_meetings(ScAt at, const ScGroup *group) {
    ScEvent *event = at.event;
    ScIndexList rows = sc_in_round_order(event, group->matches);
    ScMap firsts = {0}, seconds = {0};
    SC_EACH(const uint32_t, index, rows) {
        const ScMatch *match = sc_match_at(event, *index);
        uint32_t last = sc_intern_pair(event->arena, &firsts, SC_PAIR_IN(match), *index);
        if (last != *index && at.stage->plan->twice)
            last = sc_intern_pair(event->arena, &seconds, SC_PAIR_IN(match), *index);
        if (last == *index || sc_match_is_bye(match))
            continue;
        SC_ROW_ERROR(
            event, "misfit", *index, "%s meet %s in the stage `%s`, and have done so by %s",
            sc_names_text(event, match->sides, 2), at.stage->plan->twice ? "twice" : "once",
            at.stage->plan->name, sc_row_text(event, last))
            ->help = sc_is_last_stage(at)
                         ? "correct the names, or remove one of the matches"
                         : "correct the names or, if one match is a later stage's, "
                           "give its `stage` and its round";
    }
}

/* A bye scores, and a rest does not. So a group can have byes only as the rests that an odd number
   takes, and only if everyone has as many. */
static void check_byes(ScAt at, const ScGroup *group) {
    ScEvent *event = at.event;
    ScIndexList members = group->section.entrants;
    ScEntrantMap seats = sc_index_entrants(event->arena, members);
    ScIndexList *byes = SC_NEW_ARRAY(event->arena, ScIndexList, members.count);
    SC_EACH(const uint32_t, index, group->matches) {
        const ScMatch *match = sc_match_at(event, *index);
        if (sc_match_is_bye(match)) {
            ScIndexList *own = &byes[sc_entrant_value(&seats, match->sides[0])];
            SC_PUSH(event->arena, *own, *index);
        }
    }
    size_t rests = members.count % 2 * legs_of(at.stage->plan), poorest = 0;
    for (size_t seat = 0; seat < members.count; seat++)
        poorest = byes[seat].count < byes[poorest].count ? seat : poorest;
    for (size_t seat = 0; seat < members.count; seat++) {
        const char *name = sc_entrant_at(event, members.items[seat])->name;
        if (byes[seat].count > rests)
            SC_ROW_ERROR(event, "misfit", SC_LAST(byes[seat]),
                         "the round robin gives `%s` no bye here", name)
                ->help =
                "name the opponent, with their `forfeit` if it is a walkover; or remove the match";
        else if (byes[seat].count > byes[poorest].count)
            SC_ROW_ERROR(event, "misfit", SC_LAST(byes[seat]),
                         "this bye would count for `%s`, but `%s` has no bye for their rest", name,
                         sc_entrant_at(event, members.items[poorest])->name)
                ->help = "remove the bye, as a rest needs none; or, if rests are to score, give "
                         "everyone a bye for theirs";
    }
}

static bool play(ScAt at, ScGroup *group) {
    check_meetings(at, group);
    check_byes(at, group);
    return !find_missing(at, group);
}

/* Whether the group's rows are only part of one round of the first leg, typed ahead. The circle's
   sides are worth keeping under `balance home`, so there it may be the whole round. */
static bool is_begun_by_hand(const Circle *circle, const ScGroup *group) {
    const ScEvent *event = circle->at.event;
    uint32_t round = sc_last_round(event, group->matches), first = circle->at.stage->first_round;
    bool is_one_round = round >= first && round - first < circle->turning;
    SC_EACH(const uint32_t, index, group->matches) {
        const ScMatch *match = sc_match_at(event, *index);
        is_one_round &= match->round == round && !sc_match_is_bye(match);
    }
    return is_one_round && (round > first || group->matches.count < circle->members.count / 2 ||
                            circle->at.stage->plan->style.balance_home);
}

/* Seats the members so that those rows are meetings of their round. The rest then fit the plan. */
static void seat_around_rows(Circle *circle, const ScGroup *group) {
    const ScEvent *event = circle->at.event;
    ScIndexList order = sc_entrants_in(event, group->matches);
    ScEntrantMap ordered = sc_index_entrants(event->arena, order);
    SC_EACH(const uint32_t, member, circle->members)
        sc_add_entrant(event->arena, &order, &ordered, *member);
    size_t round = sc_last_round(event, group->matches) - circle->at.stage->first_round, next = 0;
    circle->members.items = SC_NEW_ARRAY(event->arena, uint32_t, order.count);
    /* Meeting 0 may be nobody's, so it is filled last. */
    for (size_t index = circle->per_round; index-- > 0;) {
        size_t seats[2];
        meeting_of(circle, round, index, seats);
        for (size_t side = 0; side < 2; side++)
            if (seats[side] < order.count)
                circle->members.items[seats[side]] = order.items[next++];
    }
}

/* When each seat is free. Rounds from `first` to `typed` have rows, and gaps that can be filled. */
typedef struct {
    uint32_t first, typed;
    size_t seats;
    bool *is_taken; /* for each of those rounds, by seat */
    uint32_t *free; /* by seat: their first free round after those */
} Diary;

/* Nothing is added to a round before the latest that was played. */
static Diary diary_of(const Circle *circle, const ScGroup *group) {
    const ScEvent *event = circle->at.event;
    Diary diary = {circle->at.stage->first_round, sc_last_round(event, group->matches),
                   .seats = circle->members.count};
    SC_EACH(const uint32_t, index, group->matches) {
        const ScMatch *match = sc_match_at(event, *index);
        if (sc_was_contested(match) && match->round > diary.first)
            diary.first = match->round;
    }
    diary.typed = diary.typed < diary.first ? diary.first - 1 : diary.typed;
    diary.is_taken =
        SC_NEW_ARRAY(event->arena, bool, (diary.typed + 1 - diary.first) * diary.seats);
    diary.free = SC_NEW_ARRAY(event->arena, uint32_t, diary.seats);
    for (size_t seat = 0; seat < diary.seats; seat++)
        diary.free[seat] = diary.typed + 1;
    ScEntrantMap seats = sc_index_entrants(event->arena, circle->members);
    for (size_t side = 0; side < 2 * group->matches.count; side++) {
        const ScMatch *match = sc_match_at(event, group->matches.items[side / 2]);
        uint32_t seat = sc_entrant_value(&seats, SC_PAIR_IN(match)[side % 2]);
        if (seat != SC_NONE && match->round >= diary.first)
            diary.is_taken[(match->round - diary.first) * diary.seats + seat] = true;
    }
    return diary;
}

/* Books the earliest round in which both are free. */
static uint32_t book(const Diary *diary, const size_t seats[2]) {
    for (uint32_t round = diary->first; round <= diary->typed; round++) {
        bool *is_taken = &diary->is_taken[(round - diary->first) * diary->seats];
        if (!is_taken[seats[0]] && !is_taken[seats[1]]) {
            is_taken[seats[0]] = is_taken[seats[1]] = true;
            return round;
        }
    }
    uint32_t round = diary->free[seats[diary->free[seats[1]] > diary->free[seats[0]]]];
    diary->free[seats[0]] = diary->free[seats[1]] = round + 1;
    return round;
}

/* Every meeting that has no row yet. */
static void add_fixtures(ScAt at, const ScGroup *group, ScFixtureList *fixtures) {
    if (group->section.entrants.count > LARGEST_GROUP) {
        SC_OBSTACLE(at.event, "limit", 0, "a round robin can have at most %d in a group",
                    LARGEST_GROUP);
        return;
    }
    Circle circle = circle_of(at, group);
    bool keeps_to_circle = group->matches.count == 0 || is_begun_by_hand(&circle, group);
    if (keeps_to_circle && group->matches.count > 0)
        seat_around_rows(&circle, group);
    Diary diary = diary_of(&circle, group);
    for (size_t meeting = 0; meeting < circle.count; meeting++) {
        ScFixture fixture = {.section = &group->section};
        size_t seats[2];
        uint32_t sides[2];
        if (!is_missing(&circle, meeting, seats, sides))
            continue;
        fixture.sides = sc_pair_of(at.event->arena, sides[0], sides[1]);
        fixture.round = keeps_to_circle
                            ? at.stage->first_round + (uint32_t)(meeting / circle.per_round)
                            : book(&diary, seats);
        SC_PUSH(at.event->arena, *fixtures, fixture);
    }
}

const ScStageSystem sc_round_robin_system = {.can_overrun = true,
                                             .count_rounds = count_rounds,
                                             .claim_rows = claim_rows,
                                             .play = play,
                                             .find_missing = find_missing,
                                             .add_fixtures = add_fixtures};
