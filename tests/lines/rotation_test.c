#include "catalogue.h"
#include "cli/flicker.h"
#include "engine/random.h"
#include "vectors.h"

#include <string.h>

enum { MOST = 128 };

/* Sprites gathered in a few bands, of the sizes that the machine has. */
static int crowd_of(Random *random, const BlitMachine *machine, int count, BlitSprite *sprites) {
    const int bands = random_between(random, 1, 4), spread = random_between(random, 0, 60);
    const uint64_t seed = random_next(random);
    for (int i = 0; i < count; i++) {
        const int band = (int)(random_mix(seed, random_below(random, (uint64_t)bands)) % 120);
        int size = (int)random_below(random, 4);
        while (!machine->widths[size] && size)
            size--;
        const int y = band + random_between(random, 0, spread);
        const int height = machine->layout ? machine->heights[size] : random_between(random, 1, 40);
        sprites[i] = (BlitSprite){i, 100, y, MAX(machine->widths[size], 8), height};
    }
    return count;
}

static Flicker play_and_measure(Play *play, BlitPolicy policy) {
    g_autofree uint16_t *orders = g_malloc(play_order_bytes(play));
    play_policy(play, policy, orders);
    for (int frame = 0; frame < play->frames; frame++) {
        bool seen[MOST] = {false};
        for (int i = 0; i < play->list.count; i++) {
            const int sprite = orders[frame * play->list.count + i];
            if (sprite >= play->list.count || seen[sprite])
                cr_assert_fail("%s gave no permutation", blit_policy_name(policy));
            seen[sprite] = true;
        }
    }
    Flicker flicker = flicker_measure(play, "", orders, NULL, NULL);
    flicker_clear(&flicker);
    return flicker;
}

static uint8_t *first_pinned(int pins) {
    return memset(g_malloc0(MOST), 1, (size_t)pins);
}

Test(rotation, fair_meets_the_bound_on_still_scenes) {
    Random random = {1};
    for (int round = 0; round < 1500; round++) {
        BlitMachine machine = *blit_machine("custom", NULL);
        machine.limit = random_between(&random, 1, 10);
        BlitSprite sprites[MOST];
        const int count = crowd_of(&random, &machine, random_between(&random, 1, MOST), sprites);
        int fullest = 0;
        for (int line = 0; line < machine.lines; line++) {
            int load = 0;
            for (int i = 0; i < count; i++)
                load += line >= sprites[i].y && line < sprites[i].y + sprites[i].height;
            fullest = MAX(fullest, load);
        }
        const int bound = (fullest + machine.limit - 1) / machine.limit - 1;
        g_auto(Play) play = play_new(&machine, sprites, count, first_pinned(0), 0, 0);
        play.frames = 4 * bound + 8;
        const int gap = play_and_measure(&play, BLIT_POLICY_FAIR).longest_gap;
        cr_assert(gap == bound && play.bound == bound, "round %d: gap %d, bound %d", round, gap,
                  bound);
    }
}

/* Over random crowds with up to two pins, gives how often some classic policy beat fair. */
static int count_defeats(const char *name, const char *mode, int most, int sway, int rounds) {
    const BlitMachine *const machine = blit_machine(name, mode);
    Random random = {2};
    int defeats = 0, fair_total = 0, classic_total = 0;
    for (int round = 0; round < rounds; round++) {
        BlitSprite sprites[MOST];
        const int count = crowd_of(&random, machine, random_between(&random, 8, most), sprites);
        g_auto(Play) play = play_new(machine, sprites, count, first_pinned(round % 3), sway, 1);
        play.frames = 100;
        const Flicker fair = play_and_measure(&play, BLIT_POLICY_FAIR);
        int best = play.frames;
        for (BlitPolicy policy = 0; policy < BLIT_POLICY_FAIR; policy++) {
            const Flicker classic = play_and_measure(&play, policy);
            best = MIN(best, classic.longest_gap);
            if (!machine->backwards || count <= machine->limit)
                cr_assert_eq(classic.pins_hidden + fair.pins_hidden, 0, "%s, round %d", name,
                             round);
        }
        cr_assert(sway || fair.longest_gap >= play.bound, "%s, round %d: no bound", name, round);
        defeats += fair.longest_gap > best;
        fair_total += fair.longest_gap;
        classic_total += best;
    }
    cr_assert_lt(fair_total, classic_total, "%s", name);
    return defeats;
}

Test(rotation, no_classic_policy_beats_fair_on_still_scenes_with_pins_and_budgets) {
    cr_assert_eq(count_defeats("tms9918", "16x16", 32, 0, 60), 0);
    cr_assert_eq(count_defeats("nes", "8x16", 64, 0, 60), 0);
    cr_assert_eq(count_defeats("megadrive", "320", 80, 0, 60), 0);
    cr_assert_eq(count_defeats("pce", NULL, 64, 0, 60), 0);
    cr_assert_eq(count_defeats("snes", "3", 32, 0, 60), 0);
    cr_assert_eq(count_defeats("snes", "0", 128, 0, 20), 0);
}

/* It cannot see where sprites are going, so a classic policy is sometimes luckier. */
Test(rotation, fair_leads_on_moving_scenes) {
    cr_assert_leq(count_defeats("nes", "8x16", 64, 16, 100), 4);
    cr_assert_leq(count_defeats("pce", NULL, 64, 16, 50), 1);
    cr_assert_leq(count_defeats("snes", "3", 64, 16, 30), 1);
}

Test(rotation, every_fair_kernel_gives_the_same_orders) {
    Random random = {3};
    for (int round = 0; round < 40; round++) {
        const BlitMachine *const machine = blit_machine(round % 2 ? "nes" : "pce", NULL);
        BlitSprite sprites[MOST];
        const int count = crowd_of(&random, machine, random_between(&random, 1, MOST), sprites);
        g_auto(Play) play = play_new(machine, sprites, count, first_pinned(round % 3), 9, 1);
        play.frames = 20;
        g_autofree uint16_t *expected = g_malloc(play_order_bytes(&play));
        play_policy(&play, BLIT_POLICY_FAIR, expected);
        for (const BlitKernel *k = blit_kernels; k < blit_kernels + blit_kernel_count; k++) {
            if (strcmp(k->operation, "schedule") != 0 || !blit_cpu_supports(k->isa))
                continue;
            g_autofree uint32_t *state = play_new_state(&play);
            for (int frame = 0; frame < play.frames; frame++) {
                uint16_t order[MOST];
                play_seek(&play, frame);
                ((__typeof__(blit_schedule) *)k->function)(
                    order, state, play.top, play.height, play.cost, play.pinned, count,
                    machine->lines, machine->limit, machine->budget, frame);
                if (memcmp(order, expected + frame * count, (size_t)count * sizeof *order) != 0)
                    cr_assert_fail("%s, round %d, frame %d", k->name, round, frame);
            }
        }
    }
}

static const char *abc(void) {
    return scratch_file("abc.txt", "50 10 00 00\n50 30 00 00\n50 50 00 00\n90 10 00 00\n");
}

static const json_t *rotate_abc(const char *policy, const char *pins) {
    return run_json(BLITBENCH("rotate", "--machine", "damecon", "--policy", policy, "--frames",
                              "12", "--pin", pins, "--json", abc()));
}

static const json_t *item(const json_t *document, const char *key, size_t index) {
    return json_array_get(json_object_get(document, key), index);
}

Test(rotation, on_damecon_c_never_shows_until_the_order_turns) {
    assert_field(item(rotate_abc("none", ""), "sprites", 2), "share", "0.0");
    const json_t *const fair = rotate_abc("fair", "");
    assert_field(fair, "longest_gap", "1");
    assert_field(fair, "bound", "1");
    assert_field(item(fair, "frames", 0), "hidden", "[2]");
    assert_field(item(fair, "sprites", 3), "share", "1.0");
}

Test(rotation, the_classic_policies_give_their_orders) {
    assert_field(item(rotate_abc("reverse", ""), "frames", 1), "order", "[3, 2, 1, 0]");
    assert_field(item(rotate_abc("rotate", ""), "frames", 1), "order", "[1, 2, 3, 0]");
    assert_field(item(rotate_abc("stride", ""), "frames", 1), "order", "[3, 0, 1, 2]");
    assert_field(item(rotate_abc("dropped", ""), "frames", 1), "order", "[2, 3, 0, 1]");
    assert_field(item(rotate_abc("rotate", "2"), "frames", 1), "order", "[2, 1, 3, 0]");
}

Test(rotation, fair_leaves_an_order_alone_if_it_fits) {
    const char *const table = scratch_file("t", "90 10 00 00 50 30 00 00 48 50 00 00 10 10 00 00");
    const Run run =
        BLITBENCH("rotate", "--machine", "damecon", "--policy", "fair", "--json", table);
    assert_field(item(run_json(run), "frames", 7), "order", "[0, 1, 2, 3]");
}

Test(rotation, a_sprite_that_the_pins_shut_out_is_named) {
    const json_t *const found = rotate_abc("fair", "0-1");
    assert_field(item(found, "sprites", 2), "bound", "null");
    assert_contains(BLITBENCH("rotate", "--machine", "damecon", "--pin", "0,1", abc()).out,
                    "does not fit in any order");
}

Test(rotation, with_no_policy_all_are_ranked) {
    const json_t *const found =
        run_json(BLITBENCH("rotate", "--machine", "damecon", "--json", abc()));
    assert_field(item(found, "policies", 0), "policy", "'fair'");
    assert_field(item(found, "policies", BLIT_POLICY_COUNT - 1), "policy", "'none'");
}

Test(rotation, fair_leads_on_every_vector) {
    const char *const names[] = {"tms9918", "sms", "nes", "gb", "megadrive", "snes", "pce"};
    for (size_t m = 0; m < COUNT_OF(names); m++) {
        g_autoptr(json_t) cases = vectors_of(names[m]);
        for (size_t i = 0; i < json_array_size(cases); i++) {
            g_autoptr(GBytes) table = vector_table(json_array_get(cases, i));
            const json_t *const found =
                run_vector("rotate", json_array_get(cases, i), table_file(table));
            json_int_t fair = -1;
            for (size_t rank = 0; rank < BLIT_POLICY_COUNT; rank++) {
                const json_t *const policy = item(found, "policies", rank);
                if (strcmp(json_string_value(json_object_get(policy, "policy")), "fair") == 0)
                    fair = json_integer_value(json_object_get(policy, "longest_gap"));
            }
            cr_expect_eq(
                fair, json_integer_value(json_object_get(found, m < 4 ? "bound" : "longest_gap")),
                "%s case %zu", names[m], i);
        }
    }
}

Test(rotation, the_gif_is_an_animation_of_the_screen) {
    const char *const table = abc();
    assert_status(
        BLITBENCH("rotate", "--machine", "damecon", "--frames", "4", "--gif", "a.gif", table), 0);
    g_autofree char *gif = NULL;
    gsize size = 0;
    cr_assert(g_file_get_contents(scratch_path("a.gif"), &gif, &size, NULL));
    cr_assert_eq(memcmp(gif, "GIF89a\0\1\xC0\0", 10), 0);
    int frames = 0;
    for (const char *at = gif; (at = memmem(at, size - (size_t)(at - gif), "\x21\xF9\x04", 3));
         at++)
        frames++;
    cr_assert_eq(frames, 4);
    assert_status(BLITBENCH("rotate", "--machine", "damecon", "--gif", table, table), 2);
    assert_contains(read_text(table), "50 10");
}

Test(rotation, a_table_may_end_at_once) {
    uint8_t table[128] = {0xD0};
    const char *const path = scratch_bytes("t", table, sizeof table);
    const Run run = BLITBENCH("rotate", "--machine", "tms9918", "--gif", "a.gif", "--json", path);
    assert_field(item(run_json(run), "frames", 0), "order", "[]");
    assert_contains(BLITBENCH("lines", "--machine", "tms9918", path).out,
                    "No sprite is on any line");
    assert_refused(BLITBENCH("rotate", "--machine", "tms9918", "--pin", "3", path),
                   "without reaching sprite 3");
}

Test(rotation, bad_options_are_refused) {
    assert_refused(BLITBENCH("rotate", "--machine", "damecon", "--policy", "fiar", abc()),
                   "did you mean 'fair'?");
    assert_refused(BLITBENCH("rotate", "--machine", "damecon", "--pin", "4", abc()), "0 to 3");
    assert_refused(BLITBENCH("rotate", "--machine", "damecon", "--frames", "0", abc()), "--frames");
}
