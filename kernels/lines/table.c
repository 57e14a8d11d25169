/* From a chip's table to the lines and slices that each sprite asks for. */
#include "common.h"
#include "layout.h"

static int read_field(const BlitMachine *machine, const uint8_t *table, Field field, int entry) {
    const int bit = field.shift + entry * field.stride;
    const uint8_t *const at = table + field.base + bit / 8;
    const int word = field.bits <= 8       ? at[0]
                     : machine->big_endian ? at[0] << 8 | at[1]
                                           : at[1] << 8 | at[0];
    return word >> bit % 8 & ((1 << field.bits) - 1);
}

int blit_decode(const BlitMachine *machine, const uint8_t *table,
                BlitSprite sprites[BLIT_MAX_ENTRIES]) {
    const BlitTableLayout *const layout = machine->layout;
    const int zoom = machine->magnify ? 2 : 1;
    int count = 0;
    /* Links that form a loop are followed, as on the chip, for as many steps as it has entries. */
    for (int entry = machine->first; count < machine->entries;) {
        const int y = read_field(machine, table, layout->y, entry);
        if (layout->terminator && y == layout->terminator)
            break;
        sprites[count++] = (BlitSprite){
            .index = entry,
            .x = read_field(machine, table, layout->x, entry) - layout->x_origin -
                 read_field(machine, table, layout->leftwards, entry) * layout->leftwards_by,
            .y = y - layout->y_origin,
            .width = machine->widths[read_field(machine, table, layout->width, entry)] * zoom,
            .height = machine->heights[read_field(machine, table, layout->height, entry)] * zoom,
        };
        entry = layout->link.bits ? read_field(machine, table, layout->link, entry) : entry + 1;
        if (layout->link.bits && (entry == 0 || entry >= machine->entries))
            break;
        entry = entry == machine->entries ? 0 : entry;
    }
    return count;
}

static int clamp(int64_t value, int most) {
    return value < 0 ? 0 : value > most ? most : (int)value;
}

BlitSpan blit_span(const BlitMachine *machine, const BlitSprite *sprite) {
    const int slice = machine->slice;
    BlitSpan span = {.cost = (sprite->width + slice - 1) / slice};
    /* The SNES takes x = -256 for 0 here, though it draws nothing. Scenes do not wrap. */
    if (machine->clips && !(machine->wraps && sprite->x == -256)) {
        const int before = clamp(-(int64_t)sprite->x / slice, span.cost);
        const int64_t to_edge = (int64_t)machine->width - sprite->x;
        span.cost = clamp((to_edge + slice - 1) / slice, span.cost) - before;
        span.column = before * slice;
    }
    if (span.cost <= 0)
        return (BlitSpan){.cost = 1};
    const int64_t bottom = (int64_t)sprite->y + sprite->height;
    const int top = clamp(sprite->y, machine->lines);
    const int wrapped = machine->wraps ? clamp(bottom - 256, machine->lines) : 0;
    span.top = top < machine->lines ? top : 0;
    span.height = clamp(bottom, machine->lines) - top + wrapped;
    return span;
}

void blit_evaluate(const BlitMachine *machine, const BlitSprite *sprites, int count, int first_line,
                   int lines, uint8_t *scratch, uint64_t *shown, uint64_t *dropped) {
    uint8_t *const top = scratch, *const height = top + count, *const cost = height + count;
    for (int i = 0; i < count; i++) {
        const BlitSpan span = blit_span(machine, &sprites[i]);
        const int wrapped = span.top + span.height - machine->lines;
        const int from = clamp(span.top - first_line, lines);
        const int to = wrapped > 0 ? BLIT_BAND_LINES + wrapped
                                   : clamp(span.top + span.height - first_line, lines);
        top[i] = (uint8_t)from;
        height[i] = (uint8_t)(to - from);
        cost[i] = (uint8_t)span.cost;
    }
    if (machine->budget)
        blit_lines_budget(shown, dropped, top, height, cost, count, lines, machine->limit,
                          machine->budget, machine->backwards);
    else
        blit_lines(shown, dropped, top, height, count, lines, machine->limit);
}

/* After a line's last free place is taken, the NES steps to the next byte as well as to the next
 * entry, and so tests tiles, attributes and x as if they were y. */
static bool diagonal_hit(const BlitMachine *machine, const uint8_t *table, int line,
                         uint64_t shown) {
    if (__builtin_popcountll(shown) < machine->limit)
        return false;
    const int next = shown ? BLOCK - __builtin_clzll(shown) : 0;
    for (int entry = next; entry < machine->entries; entry++) {
        const int row = line - table[4 * entry + (entry - next) % 4] - 1;
        if (row >= 0 && row < machine->heights[0])
            return true;
    }
    return false;
}

BlitFlag blit_overflow_flag(const BlitMachine *machine, const uint8_t *table) {
    const FlagKind kind = machine->layout->flag;
    BlitFlag flag = {.exists = kind != FLAG_NONE, .line = -1, .sprite = -1};
    if (!flag.exists)
        return flag;
    /* No chip with a flag has more than one block of sprites. The flag counts them, whatever
     * budget the caller has added. */
    BlitMachine counting = *machine;
    counting.budget = 0;
    BlitSprite sprites[BLIT_MAX_ENTRIES];
    uint8_t scratch[3 * BLOCK];
    uint64_t shown[BLIT_BAND_LINES] = {0}, dropped[BLIT_BAND_LINES] = {0};
    const int count = blit_decode(machine, table, sprites);
    blit_evaluate(&counting, sprites, count, 0, machine->lines, scratch, shown, dropped);
    for (int line = 0; line < machine->lines && !flag.set; line++) {
        flag.set = kind == FLAG_DIAGONAL ? diagonal_hit(machine, table, line, shown[line])
                                         : dropped[line] != 0;
        flag.line = flag.set ? line : -1;
    }
    if (kind == FLAG_WITH_NUMBER)
        flag.sprite =
            flag.set ? __builtin_ctzll(dropped[flag.line]) : least(count, machine->entries - 1);
    return flag;
}
