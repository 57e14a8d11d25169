#include "chip_input.h"

#include "formats/json.h"

#include <string.h>

enum { BAR_WIDTH = 40, MOST_NAMED = 10 };

/* One sprite on one line, in slices. */
typedef struct {
    int index, wanted, fetched;
} Share;

typedef struct {
    const ChipInput *input;
    const BlitMachine *machine;
    ChipView *view;
    GArray **shares; /* for each line, by index */
    BlitFlag flag;
} Findings;

static int by_index(const void *a, const void *b) {
    return ((const BlitSprite *)a)->index - ((const BlitSprite *)b)->index;
}

static Findings evaluate(const ChipInput *input) {
    const BlitMachine *const machine = &input->list.machine;
    Findings found = {
        input, machine, chip_view_new(&input->list), g_new(GArray *, (size_t)machine->lines), {0}};
    for (int line = 0; line < machine->lines; line++)
        found.shares[line] = g_array_new(false, false, sizeof(Share));
    g_autoptr(GArray) sprites = g_array_new(false, false, sizeof(BlitSprite));
    g_array_sort(g_array_append_vals(sprites, input->list.sprites, (guint)input->distinct),
                 by_index);
    for (guint i = 0; i < sprites->len; i++) {
        const BlitSprite *const sprite = &g_array_index(sprites, BlitSprite, i);
        const BlitSpan span = blit_span(machine, sprite);
        for (int row = 0; row < span.height; row++) {
            const int line = (span.top + row) % machine->lines;
            const Share share = {sprite->index, span.cost,
                                 chip_slices_fetched(found.view, sprite->index, line)};
            g_array_append_val(found.shares[line], share);
        }
    }
    if (input->table)
        found.flag = blit_overflow_flag(machine, g_bytes_get_data(input->table, NULL));
    return found;
}

static void findings_clear(Findings *found) {
    for (int line = 0; line < found->machine->lines; line++)
        g_array_unref(found->shares[line]);
    g_free(found->shares);
    chip_view_free(found->view);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)

static void set_numbered(json_t *object, int number, json_t *value) {
    char key[16];
    snprintf(key, sizeof key, "%d", number);
    if (json_is_integer(value) || json_array_size(value) || json_object_size(value))
        json_object_set(object, key, value);
    json_decref(value);
}

static json_t *unless_negative(int number) {
    return number < 0 ? NULL : json_integer(number);
}

static void print_json(const Findings *found) {
    g_autoptr(json_t) indexes = chip_input_json_indexes(found->input);
    json_t *const lines = json_object(), *const dropped = json_object(),
                  *const overflow = json_array();
    g_autoptr(json_t) partial = json_object();
    for (int line = 0; line < found->machine->lines; line++) {
        json_t *const shown = json_array(), *const lost = json_array(), *const cut = json_object();
        for (guint i = 0; i < found->shares[line]->len; i++) {
            const Share share = g_array_index(found->shares[line], Share, i);
            json_array_append(share.fetched ? shown : lost,
                              json_array_get(indexes, (size_t)share.index));
            if (share.fetched && share.fetched < share.wanted)
                set_numbered(cut, share.index, json_integer(share.fetched * found->machine->slice));
        }
        set_numbered(lines, line, shown);
        set_numbered(dropped, line, lost);
        set_numbered(partial, line, cut);
        if (chip_line_overflows(found->view, line))
            json_array_append_new(overflow, json_integer(line));
    }
    g_autoptr(json_t) document =
        json_pack("{ss so so so}", "machine", found->machine->name, "lines", lines, "overflow",
                  overflow, "dropped", dropped);
    if (json_object_size(partial))
        json_object_set(document, "partial", partial);
    if (found->flag.exists)
        json_object_set_new(document, "flag",
                            json_pack("{sb so* so*}", "set", found->flag.set, "line",
                                      unless_negative(found->flag.line), "sprite",
                                      unless_negative(found->flag.sprite)));
    json_print(document);
}

/* In the unit that runs out: slices under a budget, or else sprites. */
typedef struct {
    int wanted, fetched;
} Load;

static Load load_of(const Findings *found, int line) {
    Load load = {0, 0};
    for (guint i = 0; i < found->shares[line]->len; i++) {
        const Share share = g_array_index(found->shares[line], Share, i);
        load.wanted += found->machine->budget ? share.wanted : 1;
        load.fetched += found->machine->budget ? share.fetched : share.fetched != 0;
    }
    return load;
}

static void append_losers(GString *row, const Findings *found, int line) {
    int lost = 0;
    for (guint i = 0; i < found->shares[line]->len; i++) {
        const Share share = g_array_index(found->shares[line], Share, i);
        if (share.fetched == share.wanted || lost++ >= MOST_NAMED)
            continue;
        g_string_append_printf(row, " %d", share.index);
        if (share.fetched)
            g_string_append_printf(row, " (cut to %d px)", share.fetched * found->machine->slice);
    }
    if (lost > MOST_NAMED)
        g_string_append_printf(row, " and %d more", lost - MOST_NAMED);
}

static char *describe_line(const Findings *found, int line, int per_mark, int bar_width) {
    const Load load = load_of(found, line);
    GString *const row = g_string_new(NULL);
    g_string_printf(row, "%7u", found->shares[line]->len);
    if (found->machine->budget)
        g_string_append_printf(row, " %7d", load.wanted * found->machine->slice);
    g_string_append(row, "  ");
    const int shown = (load.fetched + per_mark - 1) / per_mark;
    const int lost = (load.wanted - load.fetched + per_mark - 1) / per_mark;
    for (int mark = 0; mark <= bar_width; mark++)
        g_string_append_c(row, mark < shown ? '#' : mark < shown + lost ? 'x' : ' ');
    append_losers(row, found, line);
    return g_strchomp(g_string_free(row, false));
}

/* Neighbouring lines that read the same share a row. */
static void print_chart(const Findings *found, int peak) {
    const int per_mark = (peak + BAR_WIDTH - 1) / BAR_WIDTH, lines = found->machine->lines;
    const int bar_width = MAX(peak / per_mark + (per_mark > 1 ? 2 : 0), 4);
    printf("\n%11s sprites%s  %-*s  dropped\n", "lines", found->machine->budget ? "  pixels" : "",
           bar_width, "load");
    g_autofree char *row = describe_line(found, 0, per_mark, bar_width);
    for (int first = 0, line = 1; line <= lines; line++) {
        g_autofree char *next =
            line < lines ? describe_line(found, line, per_mark, bar_width) : NULL;
        if (g_strcmp0(row, next) == 0)
            continue;
        g_autofree char *range = line - first > 1 ? g_strdup_printf("%d-%d", first, line - 1)
                                                  : g_strdup_printf("%d", first);
        if (found->shares[first]->len)
            printf("%11s %s\n", range, row);
        g_free(row);
        row = g_steal_pointer(&next);
        first = line;
    }
    const int unit = found->machine->budget ? per_mark * found->machine->slice : per_mark;
    printf("\n# is %d %s%s shown, and x as many dropped.\n", unit,
           found->machine->budget ? "pixel" : "sprite", plural_s(unit));
}

static void print_flag(BlitFlag flag, int first_overflow) {
    printf("The chip's overflow flag is ");
    if (flag.set)
        printf("set on line %d", flag.line);
    else
        printf("not set");
    if (flag.sprite >= 0)
        printf(", with sprite number %d", flag.sprite);
    if (flag.line != first_overflow)
        printf(flag.set && (first_overflow < 0 || flag.line < first_overflow)
                   ? ": a false alarm"
                   : ": the chip misses the first overflow");
    puts(".");
}

static void print_text(const Findings *found) {
    int peak = 0, overflows = 0, first_overflow = -1;
    for (int line = found->machine->lines; line-- > 0;) {
        peak = MAX(peak, load_of(found, line).wanted);
        overflows += chip_line_overflows(found->view, line);
        first_overflow = chip_line_overflows(found->view, line) ? line : first_overflow;
    }
    chip_input_print_heading(found->input);
    if (peak)
        print_chart(found, peak);
    if (overflows)
        printf("Overflow on %d of %d lines, first on line %d.\n", overflows, found->machine->lines,
               first_overflow);
    else
        puts(peak ? "No line overflows." : "No sprite is on any line.");
    if (found->input->distinct < found->input->list.count)
        printf("The links loop back to sprite %d, so the chip counts some sprites again.\n",
               found->input->list.sprites[found->input->distinct].index);
    if (found->flag.exists)
        print_flag(found->flag, first_overflow);
}

static ExitStatus run(char *const operands[], GError **error) {
    g_auto(ChipInput) input = {0};
    if (!chip_input_read(&input, operands[0], error))
        return EXIT_BAD_INPUT;
    g_auto(Findings) found = evaluate(&input);
    (json_wanted ? print_json : print_text)(&found);
    return EXIT_WELL;
}

const Command lines_command = {
    .name = "lines",
    .operands = "TABLE|SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Show which sprites a chip draws and drops on each line",
    .examples = {"blitbench lines --machine nes --size 8x16 oam.bin",
                 "blitbench lines --machine snes --obsel 3 --json oam.txt",
                 "blitbench lines --machine custom --limit 16 scene.json"},
    .options = {chip_options, table_options, json_options},
    .run = run,
};
