#include "chip_view.h"

/* Rows of all sprites together: a view keeps a byte for each. */
enum { MAX_ROWS = 1 << 28 };

typedef struct {
    BlitSpan span;
    int width;
    size_t first_row;
} Entry;

struct ChipView {
    BlitMachine machine;
    Entry *entries;  /* by index */
    bool *overflows; /* by line */
    uint8_t *rows;   /* the slices fetched; without a budget, 1 for all of them */
};

bool chip_list_of_scene(ChipList *list, const BlitMachine *machine, SceneFile *scene,
                        const char *path, GError **error) {
    if (scene->sprite_count > (size_t)machine->entries)
        return fail(error, "%s: has %zu sprites, but %s holds %d%s", path, scene->sprite_count,
                    machine->name, machine->entries,
                    machine->layout ? "; --machine custom --limit N takes more" : "");
    if (machine->magnify && !scene_file_magnify(scene, path, error))
        return false;
    const int count = (int)scene->sprite_count;
    *list = (ChipList){*machine, g_new(BlitSprite, (size_t)count), count};
    list->machine.width = scene->width;
    list->machine.lines = scene->height;
    list->machine.wraps = false;
    size_t rows = 0;
    for (int i = 0; i < count; i++) {
        const int index = machine->first < count ? (machine->first + i) % count : i;
        const SceneSprite *const sprite = &scene->sprites[index];
        list->sprites[i] =
            (BlitSprite){index, sprite->x, sprite->y, sprite->image->width, sprite->image->height};
        const BlitSpan span = blit_span(&list->machine, &list->sprites[i]);
        if (machine->budget && span.cost > BLIT_MAX_COST)
            return fail(error, "%s: sprites[%d] is %d slices wide; under a budget the limit is %d",
                        path, index, span.cost, BLIT_MAX_COST);
        if ((rows += (size_t)span.height) > MAX_ROWS)
            return fail(error, "%s: the sprites have more than the limit of %d rows in all", path,
                        MAX_ROWS);
    }
    return true;
}

void chip_list_clear(ChipList *list) {
    g_clear_pointer(&list->sprites, g_free);
}

static uint8_t *find_row(const ChipView *view, int index, int line) {
    const Entry *const entry = &view->entries[index];
    const int row = line - entry->span.top + (line < entry->span.top ? view->machine.lines : 0);
    return line >= 0 && line < view->machine.lines && row < entry->span.height
               ? &view->rows[entry->first_row + (size_t)row]
               : NULL;
}

/* `shown` and `dropped` start at the line's first word, and its next is `stride` words on. */
static void record_line(ChipView *view, const BlitSprite *sprites, int count, int line,
                        const uint64_t *shown, const uint64_t *dropped, size_t stride) {
    int left = view->machine.budget;
    uint8_t *cut = NULL;
    for (int first = 0; first < count; first += 64, shown += stride, dropped += stride) {
        view->overflows[line] |= *dropped != 0;
        for (uint64_t bits = *shown; bits; bits &= bits - 1) {
            const int bit = __builtin_ctzll(bits), index = sprites[first + bit].index;
            uint8_t *const row = find_row(view, index, line);
            if (*dropped >> bit & 1)
                cut = row;
            else if (row)
                left -= *row = view->machine.budget ? (uint8_t)view->entries[index].span.cost : 1;
        }
    }
    if (cut && !*cut) /* looping links can bring a sprite round again */
        *cut = (uint8_t)left;
}

static void evaluate_band(ChipView *view, const ChipList *list, int first_line, int lines) {
    g_autofree BlitSprite *near = g_new(BlitSprite, (size_t)list->count);
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        const BlitSpan span = view->entries[list->sprites[i].index].span;
        if (span.top < first_line + lines && span.top + span.height > first_line)
            near[count++] = list->sprites[i];
    }
    if (count == 0)
        return;
    g_autofree uint8_t *scratch = g_malloc_n((size_t)count, 3);
    g_autofree uint64_t *shown = g_new(uint64_t, BLIT_LINES_WORDS(count, lines));
    g_autofree uint64_t *dropped = g_new(uint64_t, BLIT_LINES_WORDS(count, lines));
    blit_evaluate(&list->machine, near, count, first_line, lines, scratch, shown, dropped);
    for (int line = 0; line < lines; line++)
        record_line(view, near, count, first_line + line, shown + line, dropped + line,
                    (size_t)lines);
}

ChipView *chip_view_new(const ChipList *list) {
    ChipView *const view = g_new(ChipView, 1);
    view->machine = list->machine;
    view->entries = g_new0(Entry, (size_t)MAX(list->count, BLIT_MAX_ENTRIES));
    size_t rows = 0;
    for (int i = 0; i < list->count; i++) {
        const BlitSprite *const sprite = &list->sprites[i];
        const BlitSpan span = blit_span(&list->machine, sprite);
        view->entries[sprite->index] = (Entry){span, sprite->width, rows};
        rows += (size_t)span.height;
    }
    view->rows = g_malloc0(rows);
    view->overflows = g_new0(bool, (size_t)list->machine.lines);
    const int lines = list->machine.lines, band = BLIT_BAND_LINES - 1;
    for (int line = 0; line < lines; line += band)
        evaluate_band(view, list, line, MIN(band, lines - line));
    return view;
}

ChipView *chip_view_of_scene(const BlitMachine *machine, SceneFile *scene, const char *path,
                             GError **error) {
    g_auto(ChipList) list = {0};
    return chip_list_of_scene(&list, machine, scene, path, error) ? chip_view_new(&list) : NULL;
}

void chip_view_free(ChipView *view) {
    g_free(view->entries);
    g_free(view->rows);
    g_free(view->overflows);
    g_free(view);
}

int chip_slices_fetched(const ChipView *view, int index, int line) {
    const uint8_t *const row = find_row(view, index, line);
    return !row ? 0 : view->machine.budget ? *row : *row * view->entries[index].span.cost;
}

int chip_columns_shown(const ChipView *view, int index, int line) {
    const Entry *const entry = &view->entries[index];
    const int slices = chip_slices_fetched(view, index, line);
    return slices == 0                  ? 0
           : slices == entry->span.cost ? entry->width
                                        : entry->span.column + slices * view->machine.slice;
}

bool chip_line_overflows(const ChipView *view, int line) {
    return view->overflows[line];
}
