/* Properties of the cases that a verification runs. */
#include "engine/geometry.h"
#include "engine/plan.h"
#include "engine/replay.h"
#include "ops/blit/family.h"
#include "ops/operations.h"
#include "support/run.h"

#include <stdio.h>
#include <string.h>

/* Runs the block with `test` as each case of a plan. */
#define EACH_CASE(operation, seed, depth)                                                          \
    for (size_t index = 0; index < plan_length(depth); index++)                                    \
        for (Case test, *once = &test; once && plan_case(operation, seed, depth, index, &test);    \
             once = NULL)

static char *printed(const Operation *operation, const Case *test) {
    static char texts[2][MAX_REPLAY_BYTES];
    static size_t turn;
    char *const text = texts[turn++ % 2];
    FILE *const out = fmemopen(text, MAX_REPLAY_BYTES, "w");
    replay_print(out, operation, test);
    fclose(out);
    return text;
}

Test(plan, every_operation_gets_twenty_thousand_cases_and_every_probe) {
    for (size_t i = 0; operations[i]; i++) {
        size_t count = 0;
        unsigned probes = operations[i]->judge ? 1U << PROBE_SCENE : 0;
        EACH_CASE(operations[i], i, DEPTH_FULL) {
            count++;
            probes |= 1U << test.probe;
        }
        cr_expect_geq(count, 20000, "%s", operations[i]->name);
        cr_expect_eq(probes, (1U << PROBE_COUNT) - 1, "%s", operations[i]->name);
    }
}

Test(plan, each_short_width_meets_each_alignment) {
    uint64_t alignments[131] = {0};
    EACH_CASE(&masked_operation, 5, DEPTH_FULL)
    if (test.probe == PROBE_PLAIN && test.values[BLIT_WIDTH] < 131 && test.values[BLIT_HEIGHT]) {
        const Geometry g = geometry_of(&masked_operation, &test, 0);
        alignments[test.values[BLIT_WIDTH]] |= 1ULL << geometry_origin(&g) % 64;
    }
    for (size_t width = 0; width < COUNT_OF(alignments); width++)
        cr_assert_eq(alignments[width], UINT64_MAX, "width %zu", width);
}

Test(plan, sizes_surround_each_power_of_two) {
    static bool seen[2][BLIT_MAX_SIZE + 1];
    EACH_CASE(&keyed32_operation, 6, DEPTH_FULL)
    if (test.probe == PROBE_PLAIN)
        seen[0][test.values[BLIT_WIDTH]] = seen[1][test.values[BLIT_HEIGHT]] = true;
    for (int power = 1; power <= BLIT_MAX_SIZE + 1; power *= 2)
        for (int size = power - 1; size <= power + 1 && size <= BLIT_MAX_SIZE; size++)
            cr_assert(seen[0][size] && seen[1][size], "%d", size);
}

Test(plan, the_seed_chooses_the_cases) {
    Case one, again, other;
    cr_assert(plan_case(&masked_operation, 1, DEPTH_FULL, 15000, &one));
    cr_assert(plan_case(&masked_operation, 2, DEPTH_FULL, 15000, &other));
    cr_assert(plan_case(&masked_operation, 1, DEPTH_FULL, 15000, &again));
    cr_assert_str_eq(printed(&masked_operation, &one), printed(&masked_operation, &again));
    cr_assert_str_neq(printed(&masked_operation, &one), printed(&masked_operation, &other));
}

static bool keeps_the_contract(const Operation *operation, const Case *test, size_t buffer) {
    const Buffer *const described = &operation->buffers[buffer];
    const Geometry g = geometry_of(operation, test, buffer);
    const size_t origin = geometry_origin(&g), bytes = g.shape.row_bytes;
    bool right =
        (origin | (size_t)g.stride) % described->element == 0 &&
        ((size_t)labs(g.stride) >= bytes || (!g.stride && described->role == BUFFER_SOURCE)) &&
        (!described->shares_stride || g.stride == geometry_of(operation, test, buffer - 1).stride);
    for (size_t y = 0; y < g.distinct_rows && bytes; y += 1 + g.distinct_rows / 4) {
        const size_t start = origin + y * (size_t)g.stride;
        Failure last;
        geometry_locate(&g, (ptrdiff_t)(start + bytes - 1), &last);
        right &= start / g.pitch < g.slots && start % g.pitch + bytes <= g.slot_bytes &&
                 last.row == y && last.byte == (ptrdiff_t)bytes - 1;
    }
    return right;
}

Test(plan, rows_keep_the_contract_lie_on_mapped_pages_and_are_found_again) {
    for (size_t i = 0; operations[i]; i++)
        EACH_CASE(operations[i], 7 + i, DEPTH_QUICK)
    for (size_t b = 0; operations[i]->buffers[b].name && test.probe != PROBE_SCENE; b++)
        if (!keeps_the_contract(operations[i], &test, b))
            cr_assert_fail("%s", printed(operations[i], &test));
}

static bool are_alike(const Operation *operation, const Case *a, const Case *b) {
    bool alike = a->seed == b->seed && a->probe == b->probe;
    if (a->probe == PROBE_SCENE)
        return alike;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const Geometry g = geometry_of(operation, a, i), h = geometry_of(operation, b, i);
        alike &= g.stride == h.stride && geometry_origin(&g) == geometry_origin(&h) &&
                 g.slot_bytes == h.slot_bytes;
    }
    return alike && memcmp(a->values, b->values, sizeof a->values) == 0 &&
           a->pattern == b->pattern && a->dirty_stack == b->dirty_stack &&
           a->dirty_arguments == b->dirty_arguments;
}

Test(replay, a_printed_case_is_one_shell_word_and_reads_back) {
    for (size_t i = 0; operations[i]; i++) {
        EACH_CASE(operations[i], 9 + i, DEPTH_QUICK) {
            const char *const text = printed(operations[i], &test);
            char reason[MAX_REASON] = "";
            Case parsed;
            if (text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_:=,.-")] ||
                !replay_parse(strchr(text, ':') + 1, operations[i], &parsed, reason) ||
                !are_alike(operations[i], &test, &parsed))
                cr_assert_fail("%s: %s", text, reason);
        }
    }
}

Test(replay, bad_settings_are_named) {
    static const char *const bad[] = {"width=32768",
                                      "width=-1",
                                      "width=",
                                      "width",
                                      "depth=3",
                                      "seed=x",
                                      "data=fog",
                                      "probe=x",
                                      "dst=down.packed",
                                      "dst=down.packed.end.0.0.0",
                                      "width=99999999999999999999"};
    char reason[MAX_REASON];
    Case test;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        cr_assert_not(replay_parse(bad[i], &masked_operation, &test, reason), "%s", bad[i]);
        assert_contains(reason, bad[i]);
    }
    cr_assert_not(replay_parse("dst=still.packed.end.0.0", &masked_operation, &test, reason));
    cr_assert_not(replay_parse("width=32767,height=32767", &masked_operation, &test, reason));
    cr_assert(replay_parse("Width=0x10, height=2\r\n", &masked_operation, &test, reason));
    cr_assert(test.values[BLIT_WIDTH] == 16 && test.values[BLIT_HEIGHT] == 2);
}
