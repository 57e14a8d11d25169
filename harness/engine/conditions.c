/* Conditions are found by experiment. Variations of the failing case are tried; the claims that
 * hold for all that fail and best account for those that pass are chosen; then each is put to the
 * test with cases that break it alone. Only a claim that no such case refutes is stated. */
#include "conditions.h"

#include "draw.h"
#include "search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TRIALS = 900, EXPLORING_TRIALS = 60, MAX_CHOSEN = MAX_CONDITIONS - 1 };
enum { FEW_SEEDS = 3, MANY_SEEDS = 64, CHALLENGES = 16, MAX_DRAWS = 2000 };

typedef struct {
    size_t count;
    Case cases[MAX_TRIALS];
    Measures measures[MAX_TRIALS];
} Group;

typedef struct {
    Search search;
    const Operation *operation;
    const Failure *failure;
    Random random;
    size_t seeds, trials;
    Quantity quantities[MAX_QUANTITIES];
    size_t quantity_count;
    Group failing, passing;
    Claim candidates[MAX_QUANTITIES * MAX_CLAIMS_EACH], chosen[MAX_CHOSEN];
    size_t candidate_count, chosen_count;
} Inquiry;

static bool can_go_on(const Inquiry *q) {
    return q->trials < MAX_TRIALS - 1 && search_has_time(&q->search);
}

/* Leaves out empty calls, which tend to have faults of their own, and costly ones. */
static bool is_comparable(const Inquiry *q, const Case *test) {
    const Case *const own = &q->failure->test;
    for (size_t i = 0; q->operation->parameters[i].name; i++)
        if (parameter_is_size(&q->operation->parameters[i]) && !test->values[i] && own->values[i])
            return false;
    return case_is_possible(q->operation, test) &&
           case_bytes(q->operation, test) <= 3 * case_bytes(q->operation, own) + (1 << 15);
}

static void record(Inquiry *q, Group *group, const Case *test) {
    group->cases[group->count] = *test;
    case_measure(q->operation, q->failure, test, &group->measures[group->count++], NULL);
}

/* Always on new data, so that the place of a rare value is not taken for a condition. */
static bool fails(Inquiry *q, Case test) {
    Failure found;
    if (!can_go_on(q) || !is_comparable(q, &test))
        return false;
    q->trials++;
    test.seed = random_below(&q->random, 1ULL << 32);
    const FailureKind kind = search_try(&q->search, &test, q->seeds, 1, &found);
    const bool failed = kinds_are_related(kind, q->failure->kind);
    if (failed || kind == FAILURE_NONE)
        record(q, failed ? &q->failing : &q->passing, &test);
    return failed;
}

static int64_t nudged(int64_t value, Random *random) {
    const int64_t step = (int64_t)1 << random_below(random, random_one_in(random, 4) ? 32 : 8);
    return random_one_in(random, 2) ? value + step : value - step;
}

static void vary_layout(Layout *layout, Layout fresh, uint32_t element, Random *random) {
    switch (random_below(random, 6)) {
    case 0:
        *layout = fresh;
        break;
    case 1:
        layout->direction = random_between(random, -1, 1);
        break;
    case 2:
        layout->fenced = fresh.fenced;
        layout->gap = fresh.gap;
        break;
    case 3:
        layout->gap = (uint32_t)nudged(layout->gap, random) / element * element;
        break;
    default:
        layout->inset = (uint32_t)nudged(layout->inset, random) / element * element;
    }
}

static void vary_one_thing(Inquiry *q, Case *test) {
    Random *const random = &q->random;
    const size_t parameters = parameter_count(q->operation), buffers = buffer_count(q->operation);
    const Case fresh = draw_case(q->operation, random, ANY_SIZE, ANY_SIZE);
    const size_t i = random_below(random, parameters + buffers + 1);
    if (i < parameters) {
        test->values[i] =
            random_one_in(random, 2) ? fresh.values[i] : nudged(test->values[i], random);
    } else if (i < parameters + buffers) {
        vary_layout(&test->layouts[i - parameters], fresh.layouts[i - parameters],
                    (uint32_t)q->operation->buffers[i - parameters].element, random);
    } else if (random_one_in(random, 3)) {
        memcpy(test->layouts, fresh.layouts, sizeof test->layouts);
    } else if (random_one_in(random, 4)) {
        /* Some values can only grow together. */
        for (size_t k = 0; k < parameters; k++)
            if (q->operation->parameters[k].kind != PARAMETER_BITS && test->values[k] != 1)
                test->values[k] *= 2;
    } else if (q->operation->settle && random_one_in(random, 2)) {
        q->operation->settle(q->operation, test, random);
    } else {
        test->dirty_arguments = random_one_in(random, 2);
        test->dirty_stack = random_one_in(random, 2);
    }
}

static Case variation(Inquiry *q) {
    const Failure *const failure = q->failure;
    Case test = q->failing.cases[random_below(&q->random, q->failing.count)];
    do
        vary_one_thing(q, &test);
    while (random_one_in(&q->random, 2));
    if (failure->on_guard_page && failure_is_overrun(q->operation, failure)) {
        test.layouts[failure->buffer].at_end = failure->test.layouts[failure->buffer].at_end;
        test.layouts[failure->buffer].inset = failure->test.layouts[failure->buffer].inset;
    }
    return test;
}

/* Whether the case meets each chosen claim but one, which may be past the last. */
static bool meets_all_but(const Inquiry *q, const Measures *measures, size_t excepted) {
    for (size_t i = 0; i < q->chosen_count; i++)
        if (i != excepted && !claim_holds(q->chosen[i], measures))
            return false;
    return true;
}

/* How many passing cases a claim would account for, in the place of a chosen one or after them. */
static size_t merit(const Inquiry *q, Claim claim, size_t place) {
    size_t count = 0;
    for (const Measures *m = q->passing.measures; m < q->passing.measures + q->passing.count; m++)
        count += !claim_holds(claim, m) && meets_all_but(q, m, place);
    return count;
}

/* Puts the best claim in a place, and says whether it accounts for anything. */
static bool fill_place(Inquiry *q, size_t place) {
    size_t most = 0;
    for (size_t i = 0; i < q->candidate_count; i++) {
        const size_t count = merit(q, q->candidates[i], place);
        if (count > most) {
            most = count;
            q->chosen[place] = q->candidates[i];
        }
    }
    return most > 0;
}

static void choose_claims(Inquiry *q) {
    q->candidate_count = q->chosen_count = 0;
    for (size_t i = 0; i < q->quantity_count; i++)
        q->candidate_count += claims_about(i, q->quantities[i].kind, q->failing.measures,
                                           q->failing.count, q->candidates + q->candidate_count);
    while (q->chosen_count < MAX_CHOSEN && fill_place(q, q->chosen_count))
        q->chosen_count++;
    /* Beside the later choices, an earlier one may be needless or have a plainer equal. */
    for (size_t i = q->chosen_count; i-- > 0;)
        if (!fill_place(q, i))
            q->chosen[i] = q->chosen[--q->chosen_count];
}

/* Finds a case that breaks a claim, if one is given, and meets each chosen claim but one. */
static bool find_case(Inquiry *q, const Claim *broken, size_t excepted, size_t most_draws,
                      Case *test) {
    const bool at_the_edge = broken && broken->quantity < parameter_count(q->operation) &&
                             broken->form <= FORM_AT_MOST && !broken->modulus &&
                             random_one_in(&q->random, 3);
    for (size_t draws = 0; draws < most_draws; draws++) {
        Measures measures;
        *test = variation(q);
        if (at_the_edge && draws < most_draws / 2)
            test->values[broken->quantity] =
                broken->number + (broken->form == FORM_AT_MOST ? 1 : -1);
        if (!is_comparable(q, test))
            continue;
        case_measure(q->operation, q->failure, test, &measures, NULL);
        if (meets_all_but(q, &measures, excepted) && !(broken && claim_holds(*broken, &measures)))
            return true;
    }
    return false;
}

/* Breaks each claim that was not chosen, which either refutes it or gives it merit. */
static void try_other_candidates(Inquiry *q) {
    for (size_t i = 0; i < q->candidate_count && can_go_on(q); i++) {
        const Claim *const claim = &q->candidates[i];
        Case test;
        if (claim_holds_for_all(*claim, q->failing.measures, q->failing.count) &&
            find_case(q, claim, MAX_CHOSEN, MAX_DRAWS / 4, &test))
            fails(q, test);
    }
}

/* Challenges the chosen claims in turn, and marks those that have stood long enough. False as soon
 * as one is refuted. */
static bool claims_stand(Inquiry *q, bool proven[MAX_CHOSEN]) {
    const size_t wanted = q->seeds == FEW_SEEDS ? CHALLENGES : 2 * CHALLENGES;
    size_t survived[MAX_CHOSEN] = {0}, controls = 0, failed_controls = 0;
    memset(proven, 0, MAX_CHOSEN * sizeof *proven);
    for (size_t round = 0;
         round < 2 * wanted && failed_controls < wanted && q->chosen_count && can_go_on(q);
         round++) {
        Case test;
        for (size_t i = 0; i < q->chosen_count && can_go_on(q); i++) {
            if (survived[i] < round || !find_case(q, &q->chosen[i], i, MAX_DRAWS, &test))
                continue;
            if (fails(q, test))
                return false;
            survived[i]++;
        }
        /* A challenge that passes shows something only as often as a control fails. */
        controls += find_case(q, NULL, MAX_CHOSEN, MAX_DRAWS, &test);
        failed_controls += controls > round && fails(q, test);
    }
    for (size_t i = 0; i < q->chosen_count; i++)
        proven[i] = failed_controls >= wanted / 2 && 2 * failed_controls >= controls &&
                    survived[i] >= failed_controls;
    return true;
}

static void try_value(Inquiry *q, size_t parameter, int64_t value) {
    Case test = q->failure->test;
    test.values[parameter] = value;
    fails(q, test);
}

static void explore(Inquiry *q) {
    const Case *const own = &q->failure->test;
    for (int i = 0; i < 6 && q->seeds == FEW_SEEDS; i++)
        if (!fails(q, *own))
            q->seeds = MANY_SEEDS;
    q->passing.count = 0;
    for (size_t i = 0; q->operation->parameters[i].name; i++) {
        const Parameter *const parameter = &q->operation->parameters[i];
        const int64_t most = parameter->kind == PARAMETER_LENGTH ? 512
                             : parameter->kind == PARAMETER_ROWS ? 32
                                                                 : 0;
        for (int64_t step = 1; step <= most; step *= 2) {
            try_value(q, i, own->values[i] + step);
            try_value(q, i, (own->values[i] / step + 1) * step);
        }
        for (size_t k = 0; k < parameter->boundary_count; k++)
            try_value(q, i, parameter->boundaries[k]);
    }
    /* The rest of the time is for the challenges. */
    for (int i = 0; i < EXPLORING_TRIALS && search_progress(&q->search) < 0.3; i++)
        fails(q, variation(q));
}

static int by_quantity(const void *a, const void *b) {
    const Claim *const first = a, *const second = b;
    return first->quantity != second->quantity ? (int)first->quantity - (int)second->quantity
           : first->modulus != second->modulus ? (int)(first->modulus - second->modulus)
                                               : (int)first->form - (int)second->form;
}

/* Leaves chosen, in reading order, the claims that have stood. */
static void inquire(Inquiry *q) {
    enum { REFINEMENTS = 2 };
    bool proven[MAX_CHOSEN];
    Measures unused;
    q->quantity_count =
        case_measure(q->operation, q->failure, &q->failure->test, &unused, q->quantities);
    record(q, &q->failing, &q->failure->test);
    explore(q);
    for (int i = 0; i < REFINEMENTS; i++) {
        choose_claims(q);
        try_other_candidates(q);
    }
    do {
        choose_claims(q);
        qsort(q->chosen, q->chosen_count, sizeof *q->chosen, by_quantity);
    } while (!claims_stand(q, proven));
    size_t kept = 0;
    for (size_t i = 0; i < q->chosen_count; i++)
        if (proven[i])
            q->chosen[kept++] = q->chosen[i];
    q->chosen_count = kept;
}

void conditions_find(const Trial *trial, const Failure *failure, Conditions *conditions) {
    static const char *const probes[PROBE_COUNT] = {
        [PROBE_AGAIN] = "it was called before on other data at the same addresses (stale state)",
        [PROBE_EDITED] =
            "it was called before on nearly the same data, at the same addresses (stale state)",
        [PROBE_SIGNALS] =
            "a signal arrives meanwhile (it keeps data too far below the stack pointer)",
        [PROBE_RIVAL] = "another thread calls it meanwhile (shared scratch memory)",
        [PROBE_THREADS] = "another thread calls it meanwhile (shared scratch memory)",
    };
    const Probe probe = failure->test.probe;
    if (probes[probe])
        snprintf(conditions->text[conditions->count++], MAX_CLAIM_TEXT, "%s", probes[probe]);
    /* Whether these probes see a fault depends on where pages begin, and would mislead. */
    if (probe > PROBE_STEPPED)
        return;
    Failure copy = *failure, found;
    Inquiry *const q = platform_allocate(sizeof *q);
    q->search = search_start(trial, &copy, 1.5);
    q->operation = trial->kernel->operation;
    q->failure = failure;
    q->seeds = FEW_SEEDS;
    Case plain = failure->test;
    plain.pattern = 0;
    conditions->needs_its_data =
        failure->test.pattern && !search_try(&q->search, &plain, MANY_SEEDS, 1, &found);
    inquire(q);
    for (const Claim *claim = q->chosen; claim < q->chosen + q->chosen_count; claim++) {
        const Quantity *const quantity = &q->quantities[claim->quantity];
        /* Large cases get fewer fills of data, and fewer of their accesses are stepped through. */
        const bool undertried = (probe == PROBE_STEPPED || q->seeds == MANY_SEEDS) &&
                                claim->form == FORM_AT_MOST && quantity->kind <= QUANTITY_ROWS;
        if (quantity->name[0] && !undertried)
            claim_text(*claim, quantity, conditions->text[conditions->count++]);
    }
    free(q);
}
