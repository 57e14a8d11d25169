/* Line limits: which sprites a video chip shows on each line, and in what order to give them to it
 * so that they flicker least. Nothing here allocates or keeps state of its own. */
#ifndef BLIT_LINES_H
#define BLIT_LINES_H

#include "api.h"

#include <stdbool.h>

/* Evaluators */

enum { BLIT_BAND_LINES = 256 };

/* The length of `shown` and of `dropped`. Sprite i on a line is bit i % 64 of word
 * i / 64 * lines + line. Every word is written. */
#define BLIT_LINES_WORDS(count, lines) (((size_t)(count) + 63) / 64 * (size_t)(lines))

/* Sprite i is on a line if (line - top[i]) mod 256 < height[i]. The first `limit` on each line are
 * shown and the rest dropped. `lines` is at most BLIT_BAND_LINES. */
BLIT_API void blit_lines(uint64_t *shown, uint64_t *dropped, const uint8_t *top,
                         const uint8_t *height, int count, int lines, int limit);

/* The same, and then the first `limit` share `budget` slices, each taking cost[i] (1 or more) or
 * what is left: first to last, or last to first if `backwards` is 1. A sprite is shown if it gets
 * any slice and dropped if it misses any, so one that is cut short is both. */
BLIT_API void blit_lines_budget(uint64_t *shown, uint64_t *dropped, const uint8_t *top,
                                const uint8_t *height, const uint8_t *cost, int count, int lines,
                                int limit, int budget, int backwards);

/* Machines */

enum { BLIT_MAX_ENTRIES = 128, BLIT_MAX_COST = 255, BLIT_NO_LIMIT = 1 << 20 };

typedef struct BlitTableLayout BlitTableLayout;

/* One mode of one chip. Copy a row of blit_machines to change it. */
typedef struct {
    const char *name;
    const char *option, *mode; /* what selects this row, such as "size" and "8x16"; or NULL */
    const BlitTableLayout *layout;
    int entries, table_bytes;
    int width, lines;
    int limit;         /* sprites on a line, or BLIT_NO_LIMIT */
    int budget, slice; /* slices on a line, or 0 for no budget; and a slice's width in pixels */
    uint8_t widths[4], heights[4]; /* of a sprite, by its size bits */
    bool big_endian;
    bool wraps;             /* rows are counted modulo 256 */
    bool backwards;         /* the budget is spent from the last sprite to the first */
    bool clips;             /* slices beside the screen are free */
    bool leftmost_in_front; /* rather than the first in order */
    bool can_magnify, can_start_anywhere;

    /* Registers, for the caller to set. */
    bool magnify;
    int first; /* the entry that leads */
} BlitMachine;

/* Every mode of every machine, each machine's default first. The row after the last has no name. */
BLIT_API const BlitMachine *blit_machines(void);
/* NULL if there is no such row. A NULL mode gives the default. */
BLIT_API const BlitMachine *blit_machine(const char *name, const char *mode);

typedef struct {
    int index; /* in the table */
    int x, y, width, height;
} BlitSprite;

/* Lists the entries that the chip reaches, in its order, and returns how many. */
BLIT_API int blit_decode(const BlitMachine *machine, const uint8_t *table,
                         BlitSprite sprites[BLIT_MAX_ENTRIES]);

/* What a sprite asks of the chip: `cost` slices, the first at its own `column`, on `height` lines
 * from `top`. Lines past the last continue at line 0. The height is 0 if it asks for nothing. */
typedef struct {
    int top, height, cost, column;
} BlitSpan;

BLIT_API BlitSpan blit_span(const BlitMachine *machine, const BlitSprite *sprite);

/* Runs the machine's evaluator on `lines` lines from `first_line`: the whole screen of any real
 * chip, or fewer than BLIT_BAND_LINES of a taller one, which must not wrap. No sprite may cost more
 * than BLIT_MAX_COST under a budget. `scratch` has 3 bytes for each sprite. */
BLIT_API void blit_evaluate(const BlitMachine *machine, const BlitSprite *sprites, int count,
                            int first_line, int lines, uint8_t *scratch, uint64_t *shown,
                            uint64_t *dropped);

/* The overflow flag as a program would read it after the frame, the chip's mistakes included. */
typedef struct {
    bool exists, set;
    int line;   /* on which it was first set, or -1 */
    int sprite; /* the number latched beside it, or -1 on a chip that has none */
} BlitFlag;

BLIT_API BlitFlag blit_overflow_flag(const BlitMachine *machine, const uint8_t *table);

/* Schedulers. Each writes `order`, a permutation of the sprites' positions, front first. */

enum { BLIT_MAX_SCHEDULED = 65535, BLIT_MAX_SCHEDULED_LINES = 32767 };

/* The pinned sprites in index order, and then the m others: of those, place k goes to number
 * (start + k * step) mod m. Both are 0 or more, and only a step coprime to m gives a permutation.
 */
BLIT_API void blit_rotate(uint16_t *order, const uint8_t *pinned, int count, int start, int step);

/* The length of a scheduler's `state`, which is zero before frame 0 and kept between frames. */
#define BLIT_STATE_WORDS(count, lines) (16 * ((size_t)(count) + (size_t)(lines)) + 1024)

/* The fair policy, for a chip that serves sprites first to last. top, height and cost are those
 * of BlitSpan, and may change from frame to frame. The budget is at most 65535, and 0 for none. */
BLIT_API void blit_schedule(uint16_t *order, uint32_t *state, const uint16_t *top,
                            const uint16_t *height, const uint8_t *cost, const uint8_t *pinned,
                            int count, int lines, int limit, int budget, int frame);

/* The arguments of blit_schedule, for any chip. */
typedef struct {
    const uint16_t *top, *height;
    const uint8_t *cost, *pinned;
    int count, lines, limit, budget;
    bool backwards;
} BlitCrowd;

typedef enum {
    BLIT_POLICY_NONE,
    BLIT_POLICY_REVERSE,
    BLIT_POLICY_ROTATE,
    BLIT_POLICY_STRIDE,
    BLIT_POLICY_DROPPED,
    BLIT_POLICY_FAIR,
    BLIT_POLICY_COUNT
} BlitPolicy;

BLIT_API const char *blit_policy_name(BlitPolicy policy);

BLIT_API void blit_order(BlitPolicy policy, const BlitCrowd *crowd, int frame, uint32_t *state,
                         uint16_t *order);

/* In these three, `scratch` is as long as a state. */

/* Turns an order of importance that starts with the pins into the order to give the chip, which
 * differs only if it spends its budget backwards. */
BLIT_API void blit_order_for_chip(const BlitCrowd *crowd, uint32_t *scratch, uint16_t *order);

/* hidden[i] = whether sprite i loses any part of any line under this order. */
BLIT_API void blit_hidden(const BlitCrowd *crowd, const uint16_t *order, uint32_t *scratch,
                          uint8_t *hidden);

enum { BLIT_NEVER = -1 };

/* bounds[i] = for how many frames running some sprite that shares a line with sprite i must stay
 * hidden while the scene is still; or BLIT_NEVER if sprite i does not fit beside the pins. */
BLIT_API void blit_gap_bounds(const BlitCrowd *crowd, uint32_t *scratch, int *bounds);

#endif
