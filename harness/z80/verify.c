#include "verify.h"

#include "engine/random.h"

#include <blit/cpc.h>

enum { COLUMNS = BLIT_CPC_COLUMNS, LINES = BLIT_CPC_LINES };
enum { RANDOM_CALLS = 1500, DEEP_RANDOM_CALLS = 60000 };
/* Bounds the shrinking of an endless loop, each attempt at which runs out the clock. */
enum { SHRINKING_T_STATES = 200000000 };

static bool fails_when_fresh(Machine *machine, const Call *call) {
    machine_reload(machine);
    return !machine_call(machine, call);
}

/* Lowers each of the call's numbers for as long as it still fails. */
static void shrink(Machine *machine, Call *call) {
    int *const fields[] = {&call->height, &call->width, &call->y, &call->x};
    const int least[] = {1, 1, 0, 0};
    int64_t spent = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(fields); i++) {
        int *const field = fields[i % COUNT_OF(fields)];
        const int lowest = least[i % COUNT_OF(fields)];
        for (int step = *field - lowest; step > 0 && spent < SHRINKING_T_STATES;) {
            *field -= step;
            if (fails_when_fresh(machine, call)) {
                step = MIN(step, *field - lowest);
            } else {
                *field += step;
                step /= 2;
            }
            spent += machine_cost(machine).t_states;
        }
    }
    fails_when_fresh(machine, call);
}

static void record_fault(const Machine *machine, const char *circumstance, Verification *verdict) {
    g_autofree char *entry = machine_describe_entry(machine);
    g_free(verdict->summary);
    g_free(verdict->explanation);
    verdict->summary = g_strdup(machine_fault(machine));
    verdict->explanation =
        g_strdup_printf("%s\ncalled with %s\n%s", verdict->summary, entry, circumstance);
    verdict->status = STATUS_FAILED;
}

bool verify_call(Machine *machine, Call call, Verification *verdict) {
    verdict->cases++;
    if (machine_call(machine, &call))
        return true;
    record_fault(machine,
                 "The same call passes when the routine is freshly loaded: an earlier call left "
                 "its code or variables changed.\n",
                 verdict);
    if (fails_when_fresh(machine, &call)) {
        shrink(machine, &call);
        if (machine_fault(machine)[0])
            record_fault(machine, "", verdict);
    }
    return false;
}

typedef struct {
    Machine *machine;
    Random random;
    Verification *verdict;
} Sweep;

/* The size is cut to what fits on the screen and in memory. */
static bool try_at(Sweep *sweep, int width, int height, int x, int y) {
    Call call = {.width = MIN(width, COLUMNS - x), .x = x, .y = y};
    call.height = MIN(MIN(height, LINES - y), machine_max_height(sweep->machine, call.width));
    call.pattern = random_one_in(&sweep->random, 8) ? DATA_SPRITE : DATA_NOISE;
    call.seed = random_next(&sweep->random);
    return verify_call(sweep->machine, call, sweep->verdict);
}

static bool try_anywhere(Sweep *sweep, int width, int height) {
    const int x = random_between(&sweep->random, 0, COLUMNS - width);
    return try_at(sweep, width, height, x, random_between(&sweep->random, 0, LINES - height));
}

static bool try_sizes(Sweep *sweep, int max_width, int max_height) {
    for (int height = 1; height <= max_height; height++)
        for (int width = 1; width <= max_width; width++)
            if (!try_anywhere(sweep, width, height))
                return false;
    return true;
}

static bool try_places(Sweep *sweep, int width, int height) {
    for (int y = 0; y < LINES; y++)
        for (int x = 0; x < COLUMNS; x++)
            if (!try_at(sweep, width, height, x, y))
                return false;
    return true;
}

/* Mostly small, as sprites are. */
static int random_size(Random *random, int most) {
    return random_between(random, 1, random_one_in(random, 8) ? most : most / 5);
}

static bool try_random_calls(Sweep *sweep, int count) {
    for (int i = 0; i < count; i++) {
        /* Some routines are right only once their first call has patched them. */
        if (random_one_in(&sweep->random, 8))
            machine_reload(sweep->machine);
        const int width = random_size(&sweep->random, COLUMNS);
        if (!try_anywhere(sweep, width, random_size(&sweep->random, LINES)))
            return false;
    }
    return true;
}

void verify_routine(Machine *machine, uint64_t seed, bool deep, Verification *verdict) {
    Sweep sweep = {machine, {seed}, verdict};
    (void)(try_sizes(&sweep, COLUMNS, 10) && try_sizes(&sweep, 3, LINES) &&
           try_places(&sweep, 3, 2) && try_at(&sweep, COLUMNS, LINES, 0, 0) &&
           try_random_calls(&sweep, deep ? DEEP_RANDOM_CALLS : RANDOM_CALLS) &&
           (!deep || (try_sizes(&sweep, COLUMNS, LINES) && try_places(&sweep, 24, 10))));
}
