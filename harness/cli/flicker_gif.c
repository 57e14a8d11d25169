#include "flicker_gif.h"

#include "compositor.h"
#include "formats/gif.h"
#include "formats/lettering.h"

enum { MAX_PIXELS = 1 << 30 };

bool flicker_gif_check(const Play *play, const char *path, GError **error) {
    const int most = MAX_PIXELS / (play->list.machine.width * play->list.machine.lines);
    return play->frames <= most ||
           fail(error, "%s: the limit for a GIF of this size is --frames %d", path, most);
}

/* Two digits fit the smallest sprite; a third runs off its left edge. */
static void write_number(Image *box, int number) {
    const int digits = number > 99 ? 3 : number > 9 ? 2 : 1, pitch = GLYPH_WIDTH + 1;
    int left = MIN((box->width + digits * pitch) / 2, box->width) - pitch;
    for (const int top = (box->height - GLYPH_HEIGHT) / 2; left >= 0; left -= pitch) {
        image_draw_glyph(box, left, top, (char)('0' + number % 10), 1, (Rgba){0, 0, 0, 255});
        if ((number /= 10) == 0)
            break;
    }
}

static Image *box_for(const BlitSprite *sprite, bool pinned) {
    static const Rgba colours[] = {{255, 120, 110, 255}, {110, 200, 255, 255}, {255, 214, 90, 255},
                                   {130, 225, 130, 255}, {215, 150, 255, 255}, {255, 165, 80, 255},
                                   {100, 225, 210, 255}};
    const Rgba colour = pinned ? (Rgba){255, 255, 255, 255}
                               : colours[(size_t)sprite->index % G_N_ELEMENTS(colours)];
    Image *const box = image_new(sprite->width, sprite->height);
    for (int i = 0; i < box->width * box->height; i++)
        box->pixels[i] = colour;
    write_number(box, sprite->index);
    return box;
}

typedef struct {
    Play *play;
    const uint16_t *orders;
    SceneFile stage;
    SceneSprite *actors; /* by position in the list; then again, for the rows that wrap round */
} Film;

static void add_rows(Film *film, int place, const ChipView *view, GArray *pieces) {
    const Play *const play = film->play;
    const BlitSprite *const sprite = &play->list.sprites[place];
    for (int row = 0; row < play->height[place]; row++) {
        const int line = (play->top[place] + row) % play->crowd.lines;
        const bool wrapped = line < sprite->y;
        SceneSprite *const actor = &film->actors[wrapped ? play->list.count + place : place];
        actor->y = wrapped ? sprite->y - BLIT_BAND_LINES : sprite->y;
        const int64_t left = MAX(sprite->x, 0);
        const int64_t right = MIN(
            (int64_t)sprite->x + chip_columns_shown(view, sprite->index, line), film->stage.width);
        const Piece piece = {actor, {(int)left, line, (int)(right - left), 1}};
        if (right > left)
            g_array_append_val(pieces, piece);
    }
}

static Image *paint(int frame, void *context) {
    Film *const film = context;
    const int count = film->play->list.count;
    const uint16_t *const order = film->orders + (size_t)frame * (size_t)count;
    play_seek(film->play, frame);
    g_auto(ChipList) list = {film->play->list.machine, g_new(BlitSprite, (size_t)count), count};
    for (int i = 0; i < count; i++)
        list.sprites[i] = film->play->list.sprites[order[i]];
    g_autoptr(ChipView) view = chip_view_new(&list);
    g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Piece));
    for (int i = 0; i < count; i++)
        add_rows(film, order[i], view, pieces);
    /* Drawing by depth honours z with the pieces in any order. */
    return compositor_draw_colours(
        &(Compositor){.scene = &film->stage, .pieces = pieces, .has_depth_maps = true});
}

bool flicker_gif_write(Play *play, const SceneFile *scene, const uint16_t *orders, int centiseconds,
                       const char *path, GError **error) {
    const BlitMachine *const machine = &play->list.machine;
    const int count = play->list.count;
    g_autofree SceneSprite *actors = g_new(SceneSprite, 2 * (size_t)count);
    g_autoptr(GPtrArray) boxes = g_ptr_array_new_with_free_func(g_free);
    for (int place = 0; place < count; place++) {
        const BlitSprite *const sprite = &play->list.sprites[place];
        if (!scene)
            g_ptr_array_add(boxes, box_for(sprite, play->pinned[place]));
        actors[place] = actors[count + place] =
            scene ? scene->sprites[sprite->index]
                  : (SceneSprite){.image = boxes->pdata[place],
                                  .x = sprite->x,
                                  .z = machine->leftmost_in_front ? sprite->x : 0};
    }
    Film film = {play,
                 orders,
                 {.width = machine->width,
                  .height = machine->lines,
                  .background = scene ? scene->background : (Rgba){16, 20, 32, 255}},
                 actors};
    return gif_write(path, machine->width, machine->lines, play->frames, centiseconds, paint, &film,
                     error);
}
