#include "count.h"

#include "engine/random.h"

#include <blit/cpc.h>

enum { PLACES = 64, NARROW = 16, WIDE = 64 };

static const struct {
    int width, height;
} sizes[] = {{2, 8}, {4, 16}, {8, 16}, {8, 32}, {16, 32}, {32, 64}};

/* The second of two calls, so that what a routine does only once is left out. */
static bool measure(Machine *machine, Call call, Verification *verdict, Cost *cost) {
    for (int i = 0; i < 2; i++)
        if (!verify_call(machine, call, verdict))
            return false;
    *cost = machine_cost(machine);
    return true;
}

/* cpct_drawSpriteMasked's best case through its assembly entry, by the lower of its two published
 * formulas. */
static int cpctelera_nops(int width, int height) {
    return 20 - 16 + (20 + 18 * width) * height + 10 * ((height - 1) / 8);
}

static bool count_sprite(Machine *machine, int width, int height, Verification *verdict) {
    Call call = {.width = width, .height = height, .pattern = DATA_SPRITE};
    Cost corner;
    if (!measure(machine, call, verdict, &corner))
        return false;
    Random random = {0};
    int64_t nops = 0;
    for (int i = 0; i < PLACES; i++) {
        call.x = random_between(&random, 0, BLIT_CPC_COLUMNS - width);
        call.y = random_between(&random, 0, BLIT_CPC_LINES - height);
        if (!verify_call(machine, call, verdict))
            return false;
        nops += machine_cost(machine).nops;
    }
    *verification_add_z80_cost(verdict) =
        (Z80Cost){.width = width,
                  .height = height,
                  .t_states = (int)corner.t_states,
                  .nops = (int)corner.nops,
                  .mean_nops = (double)nops / (double)PLACES,
                  .cpctelera_nops = cpctelera_nops(width, height)};
    return true;
}

bool count_routine(Machine *machine, Verification *verdict) {
    machine_reload(machine);
    Cost narrow, wide;
    if (!measure(machine, (Call){.width = NARROW, .height = 1}, verdict, &narrow) ||
        !measure(machine, (Call){.width = WIDE, .height = 1}, verdict, &wide))
        return false;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (!count_sprite(machine, sizes[i].width, sizes[i].height, verdict)) {
            g_ptr_array_set_size(verdict->z80_costs, 0);
            return false;
        }
    }
    verdict->t_states_per_byte = (double)(wide.t_states - narrow.t_states) / (WIDE - NARROW);
    verdict->nops_per_byte = (double)(wide.nops - narrow.nops) / (WIDE - NARROW);
    return true;
}
