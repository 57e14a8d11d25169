#include "flicker_report.h"

#include "formats/json.h"

enum { MOST_ROWS = 128, SAMPLE_FRAMES = 6, SAMPLE_PLACES = 20 };

typedef struct {
    json_t *frames;
    const json_t *indexes;
} Listing;

static void list_frame(const Play *play, const uint16_t *order, const uint8_t *hidden,
                       void *context) {
    const Listing *const listing = context;
    json_t *const indexes = json_array(), *const missing = json_array();
    for (int place = 0; place < play->list.count; place++) {
        json_array_append(
            indexes, json_array_get(listing->indexes, (size_t)play->homes[order[place]].index));
        if (hidden[place])
            json_array_append(missing,
                              json_array_get(listing->indexes, (size_t)play->homes[place].index));
    }
    json_array_append_new(listing->frames,
                          json_pack("{so so}", "order", indexes, "hidden", missing));
}

static json_t *json_bound(const Play *play, int bound) {
    return play->sway || bound == BLIT_NEVER ? json_null() : json_integer(bound);
}

static json_t *json_totals(const Flicker *flicker) {
    return json_pack("{so si si si sf sf}", "policy", json_text(flicker->name), "longest_gap",
                     flicker->longest_gap, "never_shown", flicker->never_shown, "pins_hidden",
                     flicker->pins_hidden, "least_share", flicker->least_share, "mean_share",
                     flicker->mean_share);
}

void flicker_print_json(const ChipInput *input, Play *play, const GArray *ranking,
                        const uint16_t *orders) {
    g_autoptr(json_t) indexes = chip_input_json_indexes(input);
    Listing listing = {json_array(), indexes};
    Flicker best = flicker_measure(play, g_array_index(ranking, Flicker, 0).name, orders,
                                   list_frame, &listing);
    json_t *const policies = json_array(), *const sprites = json_array();
    for (guint i = 0; i < ranking->len; i++)
        json_array_append_new(policies, json_totals(&g_array_index(ranking, Flicker, i)));
    for (int place = 0; place < play->list.count; place++)
        json_array_append_new(sprites,
                              json_pack("{si sb sf si so}", "index", play->homes[place].index,
                                        "pinned", play->pinned[place], "share",
                                        (double)best.records[place].frames_shown / play->frames,
                                        "longest_gap", best.records[place].longest_gap, "bound",
                                        json_bound(play, play->bounds[place])));
    g_autoptr(json_t) document = json_totals(&best);
    json_object_update_new(document,
                           json_pack("{ss so so so so}", "machine", play->list.machine.name,
                                     "bound", json_bound(play, play->bound), "policies", policies,
                                     "sprites", sprites, "frames", listing.frames));
    json_print(document);
    flicker_clear(&best);
}

/* Never rounds flicker away, nor a rare glimpse. */
static double percent(double share) {
    return share <= 0 || share >= 1 ? 100 * share : CLAMP(100 * share, 1, 99);
}

static void print_ranking(const Play *play, const GArray *ranking) {
    int width = (int)sizeof "policy";
    for (guint i = 0; i < ranking->len; i++)
        width = MAX(width, (int)strlen(g_array_index(ranking, Flicker, i).name));
    printf("\n%-*s  longest gap  least visible  mean visible\n", width, "policy");
    for (guint i = 0; i < ranking->len; i++) {
        const Flicker *const flicker = &g_array_index(ranking, Flicker, i);
        printf("%-*s  %11d  %12.0f%%  %11.0f%%", width, flicker->name, flicker->longest_gap,
               percent(flicker->least_share), percent(flicker->mean_share));
        if (flicker->never_shown)
            printf("  %d never shown", flicker->never_shown);
        if (flicker->pins_hidden)
            printf("  %d pin%s hidden", flicker->pins_hidden, plural_s(flicker->pins_hidden));
        putchar('\n');
    }
    if (!play->sway)
        printf("%-*s  %11d\n", width, "bound", play->bound);
}

static void print_sprite(const Play *play, int place, Record record) {
    printf("%6d  %6.0f%%  %11d", play->homes[place].index,
           percent((double)record.frames_shown / play->frames), record.longest_gap);
    if (!play->sway && play->bounds[place] == BLIT_NEVER)
        printf("      -  does not fit in any order");
    else if (!play->sway)
        printf("  %5d", play->bounds[place]);
    puts(play->pinned[place] ? "  pinned" : "");
}

static void print_sprites(const Play *play, const Flicker *flicker) {
    printf("\nUnder %s:\nsprite  visible  longest gap%s\n", flicker->name,
           play->sway ? "" : "  bound");
    int listed = 0, steady = 0;
    for (int place = 0; place < play->list.count; place++) {
        const Record record = flicker->records[place];
        if (play->list.count > SAMPLE_PLACES && !record.longest_gap && !play->pinned[place])
            steady++;
        else if (listed++ < MOST_ROWS)
            print_sprite(play, place, record);
    }
    if (listed > MOST_ROWS)
        printf("and %d more, which --json lists\n", listed - MOST_ROWS);
    if (steady)
        printf("%d %ssprite%s never hidden.\n", steady, listed ? "other " : "",
               steady == 1 ? " is" : "s are");
}

static void print_orders(const Play *play, const uint16_t *orders) {
    puts("\nframe  order, front first (--json has all)");
    for (int frame = 0; frame < MIN(play->frames, SAMPLE_FRAMES); frame++) {
        printf("%5d ", frame);
        for (int i = 0; i < MIN(play->list.count, SAMPLE_PLACES); i++)
            printf(" %d", play->homes[orders[frame * play->list.count + i]].index);
        puts(play->list.count > SAMPLE_PLACES ? " ..." : "");
    }
}

void flicker_print_text(const ChipInput *input, const Play *play, const GArray *ranking,
                        const uint16_t *orders) {
    chip_input_print_heading(input);
    printf("%d frame%s. A gap is the frames running in which a sprite loses any part of a line.\n",
           play->frames, plural_s(play->frames));
    print_ranking(play, ranking);
    if (play->list.count == 0)
        return;
    print_sprites(play, &g_array_index(ranking, Flicker, 0));
    print_orders(play, orders);
}
