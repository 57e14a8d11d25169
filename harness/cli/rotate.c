#include "flicker_gif.h"
#include "flicker_report.h"
#include "formats/files.h"
#include "user_scheduler.h"

#include <string.h>

enum {
    DEFAULT_FRAMES = 240,
    MAX_FRAMES = 1000000,
    MAX_ORDER_ENTRIES = 1 << 26, /* sprites times frames */
    MAX_SWAY = 4096,
    DEFAULT_FPS = 50, /* also the most: viewers slow down a GIF that asks for more */
};

static char **policy_lists, **pin_lists, **scheduler_paths;
static char *frames_text, *sway_text, *seed_text, *gif_path, *fps_text;

static const GOptionEntry rotate_options[] = {
    {"policy", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &policy_lists,
     "none, reverse, rotate, stride, dropped or fair; default: compare them all", "NAME,..."},
    {"scheduler", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &scheduler_paths,
     "Also rank this kernel file's blit_schedule; may be repeated", "FILE"},
    {"frames", 0, 0, G_OPTION_ARG_FILENAME, &frames_text,
     "How many to play (default 240, or four rounds if that is more)", "N"},
    {"pin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &pin_lists,
     "Sprites that must never flicker, such as 0,1,8-11", "I,J"},
    {"sway", 0, 0, G_OPTION_ARG_FILENAME, &sway_text,
     "Move each sprite up and down this far, at a speed of its own", "LINES"},
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed_text, "Chooses those speeds (default 1)", "N"},
    {"gif", 0, 0, G_OPTION_ARG_FILENAME, &gif_path,
     "Write the best policy's frames as an animation", "FILE"},
    {"fps", 0, 0, G_OPTION_ARG_FILENAME, &fps_text, "Its frames a second, 1 to 50 (default)", "N"},
    G_OPTION_ENTRY_NULL};

/* The items of an option that takes a list and may be repeated. */
static GStrv items_of(char **lists) {
    g_autofree char *all = lists ? g_strjoinv(",", lists) : g_strdup("");
    return g_regex_split_simple("\\s+", g_strstrip(g_strdelimit(all, ",", ' ')), G_REGEX_RAW, 0);
}

static bool choose_policies(bool chosen[BLIT_POLICY_COUNT], GError **error) {
    const char *names[BLIT_POLICY_COUNT + 1] = {NULL};
    for (BlitPolicy policy = 0; policy < BLIT_POLICY_COUNT; policy++) {
        names[policy] = blit_policy_name(policy);
        chosen[policy] = !policy_lists;
    }
    g_auto(GStrv) items = items_of(policy_lists);
    if (policy_lists && !items[0])
        return fail_unknown(error, "policy", "", names);
    for (char **item = items; *item; item++) {
        const char *const name = strcmp(*item, "first-dropped") == 0 ? "dropped" : *item;
        BlitPolicy policy = 0;
        while (names[policy] && g_ascii_strcasecmp(names[policy], name) != 0)
            policy++;
        if (!names[policy])
            return fail_unknown(error, "policy", name, names);
        chosen[policy] = true;
    }
    return true;
}

/* Marks the pins by position in the list. */
static bool read_pins(const ChipInput *input, uint8_t *pinned, GError **error) {
    const int entries = input->table ? input->list.machine.entries : input->distinct;
    g_autofree int *places = g_new0(int, (size_t)entries + 1); /* from 1 */
    for (int place = 0; place < input->distinct; place++)
        places[input->list.sprites[place].index] = place + 1;
    g_auto(GStrv) items = items_of(pin_lists);
    for (char **item = items; *item; item++) {
        char *const dash = **item ? strchr(*item + 1, '-') : NULL;
        if (dash)
            *dash = 0;
        int64_t from = 0, to = 0;
        if (!parse_integer(*item, "--pin", 0, MAX(entries - 1, 0), &from, error) ||
            !parse_integer(dash ? dash + 1 : *item, "--pin", from, MAX(entries - 1, 0), &to, error))
            return false;
        for (int index = (int)from; index <= to; index++) {
            if (!places[index])
                return fail(error, "--pin: the chip's list ends without reaching sprite %d", index);
            pinned[places[index] - 1] = 1;
        }
    }
    return true;
}

static bool read_number(const char *text, const char *option, int64_t min, int64_t max,
                        int64_t *value, GError **error) {
    return !text || parse_integer(text, option, min, max, value, error);
}

static bool set_up(Play *play, const ChipInput *input, const char *path, GError **error) {
    const int count = input->distinct;
    if (count > BLIT_MAX_SCHEDULED)
        return fail(error, "%s: has %d sprites; the limit for rotation is %d", path, count,
                    BLIT_MAX_SCHEDULED);
    g_autofree uint8_t *pinned = g_malloc0((size_t)count + 1);
    int64_t sway = 0, seed = 1;
    if (!read_pins(input, pinned, error) ||
        !read_number(sway_text, "--sway", 0, MAX_SWAY, &sway, error) ||
        !read_number(seed_text, "--seed", 0, INT64_MAX, &seed, error))
        return false;
    *play = play_new(&input->list.machine, input->list.sprites, count, g_steal_pointer(&pinned),
                     (int)sway, (uint64_t)seed);
    const int most = MIN(MAX_FRAMES, MAX_ORDER_ENTRIES / MAX(count, 1));
    int64_t frames = CLAMP(4 * (play->bound + 1), DEFAULT_FRAMES, most);
    if (!read_number(frames_text, "--frames", 1, most, &frames, error))
        return false;
    play->frames = (int)frames;
    return true;
}

static bool check_gif(const ChipInput *input, const Play *play, const char *path, GError **error) {
    if (!gif_path)
        return !fps_text || fail(error, "--fps applies only with --gif");
    g_autofree const char **of_scene = input->scene ? scene_file_inputs(input->scene, path) : NULL;
    return file_check_output(gif_path, of_scene ? of_scene : (const char *[]){path, NULL}, error) &&
           (!scheduler_paths ||
            file_check_output(gif_path, (const char **)scheduler_paths, error)) &&
           flicker_gif_check(play, gif_path, error);
}

typedef struct {
    GArray *ranking;
    uint16_t *orders, *best_orders;
} Contest;

static void contest_clear(Contest *contest) {
    g_array_unref(contest->ranking);
    g_free(contest->orders);
    g_free(contest->best_orders);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contest, contest_clear)

/* Ranks the orders just played, behind any that they only equal. */
static void enter(Contest *contest, Play *play, const char *name) {
    const Flicker flicker = flicker_measure(play, name, contest->orders, NULL, NULL);
    guint rank = 0;
    while (rank < contest->ranking->len &&
           flicker_compare(&g_array_index(contest->ranking, Flicker, rank), &flicker) <= 0)
        rank++;
    g_array_insert_val(contest->ranking, rank, flicker);
    if (rank == 0) {
        uint16_t *const spare = contest->best_orders;
        contest->best_orders = contest->orders;
        contest->orders = spare;
    }
}

static ExitStatus run(char *const operands[], GError **error) {
    bool chosen[BLIT_POLICY_COUNT];
    int64_t fps = DEFAULT_FPS;
    g_auto(ChipInput) input = {0};
    g_auto(Play) play = {0};
    if (!choose_policies(chosen, error) ||
        !read_number(fps_text, "--fps", 1, DEFAULT_FPS, &fps, error) ||
        !chip_input_read(&input, operands[0], error) ||
        !set_up(&play, &input, operands[0], error) || !check_gif(&input, &play, operands[0], error))
        return EXIT_BAD_INPUT;

    g_auto(Contest)
        contest = {g_array_new(false, false, sizeof(Flicker)), g_malloc(play_order_bytes(&play)),
                   g_malloc(play_order_bytes(&play))};
    g_array_set_clear_func(contest.ranking, flicker_clear);
    for (char **path = scheduler_paths; path && *path; path++) {
        const ExitStatus status = play_user_scheduler(&play, *path, contest.orders, error);
        if (status != EXIT_WELL)
            return status;
        enter(&contest, &play, *path);
    }
    for (int policy = BLIT_POLICY_COUNT; policy-- > 0;) {
        if (!chosen[policy])
            continue;
        play_policy(&play, (BlitPolicy)policy, contest.orders);
        enter(&contest, &play, blit_policy_name((BlitPolicy)policy));
    }

    if (gif_path && !flicker_gif_write(&play, input.scene, contest.best_orders,
                                       (int)((100 + fps / 2) / fps), gif_path, error))
        return EXIT_BAD_INPUT;
    if (json_wanted)
        flicker_print_json(&input, &play, contest.ranking, contest.best_orders);
    else
        flicker_print_text(&input, &play, contest.ranking, contest.best_orders);
    return EXIT_WELL;
}

const Command rotate_command = {
    .name = "rotate",
    .operands = "TABLE|SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Reorder sprites each frame so that all get a turn, and measure the flicker",
    .examples =
        {"blitbench rotate --machine nes oam.bin",
         "blitbench rotate --machine nes --policy fair --pin 0-3 --frames 60 --json oam.bin",
         "blitbench rotate --machine tms9918 --gif flicker.gif scene.json",
         "blitbench rotate --machine sms --scheduler mine.c --sway 16 table.txt"},
    .options = {chip_options, table_options, rotate_options, json_options},
    .run = run,
};
