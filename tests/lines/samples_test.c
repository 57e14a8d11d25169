/* Kernels with one typical fault each, made from the starters, and unusual ones that are right. */
#include "vectors.h"

#include <string.h>

typedef struct {
    const char *operation, *right, *wrong, *verdict;
} Fault;

static const char *starter_with(const char *operation, const char *right, const char *wrong) {
    g_autoptr(GString) source = g_string_new(BLITBENCH("new", operation, "--out", "-").out);
    cr_assert_eq(g_string_replace(source, right, wrong, 0), 1, "%s: '%s'", operation, right);
    return scratch_file("mine.c", source->str);
}

static void assert_caught(Fault fault) {
    const Run run = BLITBENCH("verify", starter_with(fault.operation, fault.right, fault.wrong));
    assert_status(run, 1);
    assert_contains(run.out, fault.verdict);
}

#define FAULT(name, ...)                                                                           \
    Test(lines_samples, name) {                                                                    \
        assert_caught((Fault){__VA_ARGS__});                                                       \
    }

FAULT(one_sprite_too_many, "lines", "found++ < limit", "found++ <= limit", "shown")
FAULT(no_wrap_round, "lines",
      "(line - top[i] + 256) % 256 >=", "(unsigned)(line - top[i]) >=", "shown")
FAULT(a_counter_of_one_byte, "lines", "int found = 0", "uint8_t found = 0", "shown")
FAULT(stale_dropped_bits, "lines", "shown[word] = dropped[word] = 0", "shown[word] = 0", "dropped")
FAULT(a_word_past_the_end, "lines", "word < (count + 63) / 64 * lines",
      "word < (count / 64 + 1) * lines", "shown")
FAULT(a_cut_sprite_gets_nothing, "lines_budget", "? cost[i] : left;",
      "? cost[i] : cost[i] == left ? left : 0;", "shown")
FAULT(the_budget_is_always_spent_forwards, "lines_budget", "backwards ? total - 1 - turn : turn",
      "turn", "shown")
FAULT(going_backwards_keeps_the_last_sprites, "lines_budget", "place >= limit", "turn >= limit",
      "shown")
FAULT(the_stride_overflows, "rotate", "(int64_t)k * step", "(unsigned)k * step", "order")
FAULT(a_scheduler_never_turns, "schedule", "first = (int)state[0]", "first = 0", "starved")
FAULT(a_scheduler_turns_by_twos, "schedule", "first + 1 < count ? (uint32_t)first + 1",
      "first + 2 < count ? (uint32_t)first + 2", "starved")
FAULT(a_scheduler_repeats_pins, "schedule", "if (!pinned[i % count])", "if (placed < count)",
      "not a permutation")
FAULT(a_scheduler_ignores_pins, "schedule", "int placed = 0;",
      "int placed = 0; static const uint8_t none[65535]; pinned = none;", "pinned sprite")

#define SAMPLE(name) SOURCE_DIR "/tests/lines/" name

Test(lines_samples, an_evaluator_may_use_its_outputs_as_scratch) {
    assert_status(BLITBENCH("verify", SAMPLE("in_place_evaluator.c")), 0);
}

Test(lines_samples, a_scheduler_may_only_shuffle) {
    assert_status(BLITBENCH("verify", SAMPLE("shuffling_scheduler.c")), 0);
}

static const char *four_on_a_line(void) {
    return scratch_file("t.txt", "50 10 00 00 50 20 00 00 50 30 00 00 50 40 00 00");
}

Test(lines_samples, a_scheduler_is_ranked_among_the_policies) {
    assert_status(BLITBENCH("new", "schedule", "mine.c"), 0);
    const Run run = BLITBENCH("rotate", "--machine", "damecon", "--scheduler", "mine.c", "--policy",
                              "none,fair", "--json", four_on_a_line());
    const json_t *const policies = json_object_get(run_json(run), "policies");
    assert_field(json_array_get(policies, 0), "longest_gap", "1");
    assert_field(json_array_get(policies, 1), "policy", "'mine.c'");
    assert_field(json_array_get(policies, 1), "longest_gap", "2");
}

Test(lines_samples, a_scheduler_that_fails_only_on_this_table_is_not_ranked) {
    starter_with("schedule", "int placed = 0;",
                 "int placed = 0; if (frame == 20000) __builtin_trap();");
    const Run run = BLITBENCH("rotate", "--machine", "damecon", "--scheduler", "mine.c", "--frames",
                              "20001", "--json", four_on_a_line());
    assert_status(run, 1);
    assert_field(run_json(run), "scheduler", "'mine.c'");
}
