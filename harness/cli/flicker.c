#include "flicker.h"

#include "engine/random.h"

/* Speeds are in eighths of a line a frame. */
enum { SPEED_UNIT = 8, TOP_SPEED = 2 * SPEED_UNIT };

static void note_span(Play *play, int place) {
    const BlitSpan span = blit_span(&play->list.machine, &play->list.sprites[place]);
    play->top[place] = (uint16_t)span.top;
    play->height[place] = (uint16_t)span.height;
    play->cost[place] = (uint8_t)MIN(span.cost, BLIT_MAX_COST);
}

Play play_new(const BlitMachine *machine, const BlitSprite *sprites, int count, uint8_t *pinned,
              int sway, uint64_t seed) {
    const size_t length = (size_t)count;
    Play play = {
        .list = {*machine, g_memdup2(sprites, length * sizeof *sprites), count},
        .sway = sway,
        .seed = seed,
        .homes = sprites,
        .top = g_new(uint16_t, length),
        .height = g_new(uint16_t, length),
        .cost = g_malloc(length),
        .bounds = g_new(int, length),
    };
    play.pinned = pinned;
    play.crowd = (BlitCrowd){play.top,       play.height,     play.cost,
                             pinned,         count,           machine->lines,
                             machine->limit, machine->budget, machine->backwards};
    for (int place = 0; place < count; place++)
        note_span(&play, place);
    g_autofree uint32_t *scratch = play_new_state(&play);
    blit_gap_bounds(&play.crowd, scratch, play.bounds);
    for (int place = 0; place < count; place++)
        play.bound = MAX(play.bound, play.bounds[place]);
    return play;
}

void play_clear(Play *play) {
    chip_list_clear(&play->list);
    g_free(play->top);
    g_free(play->height);
    g_free(play->cost);
    g_free(play->pinned);
    g_free(play->bounds);
}

/* A triangle wave that starts at 0. */
static int swing(const Play *play, int place, int frame) {
    Random random = {random_mix(play->seed, (uint64_t)place)};
    const int64_t travelled = (int64_t)frame * random_between(&random, 1, TOP_SPEED) / SPEED_UNIT;
    const int phase = (int)((travelled + play->sway) % (4 * play->sway));
    const int offset = play->sway - ABS(phase - 2 * play->sway);
    return random_one_in(&random, 2) ? offset : -offset;
}

static bool is_parked(const Play *play, int place) {
    return blit_span(&play->list.machine, &play->homes[place]).height == 0;
}

void play_seek(Play *play, int frame) {
    for (int place = 0; play->sway && place < play->list.count; place++) {
        if (is_parked(play, place))
            continue;
        const int y = play->homes[place].y + swing(play, place, frame);
        play->list.sprites[place].y = play->list.machine.wraps ? y & UINT8_MAX : y;
        note_span(play, place);
    }
}

uint32_t *play_new_state(const Play *play) {
    return g_new0(uint32_t, BLIT_STATE_WORDS(play->crowd.count, play->crowd.lines));
}

size_t play_order_bytes(const Play *play) {
    return ((size_t)play->frames * (size_t)play->list.count + 1) * sizeof(uint16_t);
}

void play_policy(Play *play, BlitPolicy policy, uint16_t *orders) {
    g_autofree uint32_t *state = play_new_state(play);
    for (int frame = 0; frame < play->frames; frame++, orders += play->list.count) {
        play_seek(play, frame);
        blit_order(policy, &play->crowd, frame, state, orders);
    }
}

static void add_up(const Play *play, Flicker *flicker) {
    int counted = 0;
    double total = 0;
    for (int place = 0; place < play->list.count; place++) {
        const Record record = flicker->records[place];
        if (is_parked(play, place) || (!play->sway && play->bounds[place] == BLIT_NEVER))
            continue;
        const double share = (double)record.frames_shown / play->frames;
        flicker->longest_gap = MAX(flicker->longest_gap, record.longest_gap);
        flicker->never_shown += record.frames_shown == 0;
        flicker->pins_hidden += play->pinned[place] && record.longest_gap;
        flicker->least_share = MIN(flicker->least_share, share);
        total += share;
        counted++;
    }
    flicker->mean_share = counted ? total / counted : 1;
}

Flicker flicker_measure(Play *play, const char *name, const uint16_t *orders, FrameWatcher *watch,
                        void *context) {
    const size_t count = (size_t)play->list.count;
    Flicker flicker = {.name = name, .records = g_new0(Record, count), .least_share = 1};
    g_autofree uint32_t *scratch = play_new_state(play);
    g_autofree uint8_t *hidden = g_malloc(count);
    g_autofree int *gaps = g_new0(int, count);
    for (int frame = 0; frame < play->frames; frame++, orders += count) {
        play_seek(play, frame);
        blit_hidden(&play->crowd, orders, scratch, hidden);
        for (size_t place = 0; place < count; place++) {
            Record *const record = &flicker.records[place];
            gaps[place] = (gaps[place] + 1) * hidden[place];
            record->frames_shown += !hidden[place];
            record->longest_gap = MAX(record->longest_gap, gaps[place]);
        }
        if (watch)
            watch(play, orders, hidden, context);
    }
    add_up(play, &flicker);
    return flicker;
}

void flicker_clear(void *flicker) {
    g_free(((Flicker *)flicker)->records);
}

int flicker_compare(const void *a, const void *b) {
    const Flicker *const x = a, *const y = b;
    const double differences[] = {x->pins_hidden - y->pins_hidden, x->longest_gap - y->longest_gap,
                                  x->never_shown - y->never_shown, y->least_share - x->least_share,
                                  y->mean_share - x->mean_share};
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0)
            return differences[i] < 0 ? -1 : 1;
    }
    return 0;
}
