#include "compositor.h"

#include "chip_options.h"
#include "chip_view.h"

#include <blit/blit.h>
#include <string.h>

/* Every opaque colour has an alpha of 255, so none can be mistaken for this key. */
enum { CLEAR_KEY = 0 };
#define FARTHEST UINT32_MAX

static Rect overlap(Rect a, Rect b) {
    const int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    const int64_t right = MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width);
    const int64_t bottom = MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height);
    return right > x && bottom > y ? (Rect){x, y, (int)(right - x), (int)(bottom - y)} : (Rect){0};
}

static size_t area_of(Rect rect) {
    return (size_t)rect.width * (size_t)rect.height;
}

static Rect frame_of(const SceneFile *scene) {
    return (Rect){0, 0, scene->width, scene->height};
}

static Rect rect_of(const SceneSprite *sprite) {
    return (Rect){sprite->x, sprite->y, sprite->image->width, sprite->image->height};
}

static void add_piece(Compositor *compositor, const SceneSprite *sprite, Rect part) {
    const Piece piece = {sprite, overlap(part, frame_of(compositor->scene))};
    if (piece.area.width) {
        g_array_append_val(compositor->pieces, piece);
        compositor->has_depth_maps |= sprite->depth != NULL;
    }
}

/* Each run of lines on which the chip shows the same columns is one piece. */
static void add_pieces_on_chip(Compositor *compositor, const ChipView *chip, int index) {
    const SceneSprite *const sprite = &compositor->scene->sprites[index];
    const Rect area = overlap(rect_of(sprite), frame_of(compositor->scene));
    for (int top = area.y, next = top; top < area.y + area.height; top = next) {
        const int columns = chip_columns_shown(chip, index, top);
        while (next < area.y + area.height && chip_columns_shown(chip, index, next) == columns)
            next++;
        add_piece(compositor, sprite, (Rect){sprite->x, top, columns, next - top});
    }
}

static bool add_pieces(Compositor *compositor, const char *path, GError **error) {
    SceneFile *const scene = compositor->scene;
    BlitMachine machine;
    g_autoptr(ChipView) chip = NULL;
    if (chip_wanted() && (!chip_from_options(&machine, error) ||
                          !(chip = chip_view_of_scene(&machine, scene, path, error))))
        return false;
    for (size_t i = 0; i < scene->sprite_count; i++) {
        if (chip)
            add_pieces_on_chip(compositor, chip, (int)i);
        else
            add_piece(compositor, &scene->sprites[i], rect_of(&scene->sprites[i]));
    }
    return true;
}

static int compare_z(const void *a, const void *b) {
    return ((const Piece *)a)->sprite->z - ((const Piece *)b)->sprite->z;
}

Compositor *compositor_open(const char *path, GError **error) {
    SceneFile *const scene = scene_file_read(path, error);
    if (!scene)
        return NULL;
    g_autoptr(Compositor) compositor = g_new(Compositor, 1);
    *compositor = (Compositor){scene, g_array_new(FALSE, FALSE, sizeof(Piece)), false};
    if (!add_pieces(compositor, path, error))
        return NULL;
    /* The sort is stable. */
    if (!compositor->has_depth_maps)
        g_array_sort(compositor->pieces, compare_z);
    return g_steal_pointer(&compositor);
}

void compositor_free(Compositor *compositor) {
    scene_file_free(compositor->scene);
    g_array_unref(compositor->pieces);
    g_free(compositor);
}

static const Piece *piece_at(const Compositor *compositor, size_t index) {
    return &g_array_index(compositor->pieces, Piece, index);
}

/* Which of its image's pixels the sprite shows at a point of the frame. */
static int source_index(const SceneSprite *sprite, int x, int y) {
    const int width = sprite->image->width, height = sprite->image->height;
    const int column = x - sprite->x, row = y - sprite->y;
    return (sprite->flip & BLIT_FLIP_V ? height - 1 - row : row) * width +
           (sprite->flip & BLIT_FLIP_H ? width - 1 - column : column);
}

static uint32_t word_of(Rgba colour) {
    uint32_t word;
    memcpy(&word, &colour, sizeof word);
    return word;
}

static uint32_t keyed_colour(Rgba pixel) {
    return rgba_is_opaque(pixel) ? word_of((Rgba){pixel.red, pixel.green, pixel.blue, 255})
                                 : CLEAR_KEY;
}

/* The depths of `count` pixels from `first`. It reads whole words, red lowest and alpha highest,
 * so that it vectorises once inlined with a constant `step`. */
static inline void find_depths(uint32_t *restrict depths, const SceneSprite *sprite, int first,
                               int count, int step) {
    const Rgba *const colours = sprite->image->pixels + first;
    const Rgba *const levels = sprite->depth ? sprite->depth->pixels + first : colours;
    const uint32_t z = (uint32_t)(sprite->z + SCENE_MAX_Z), level_bits = sprite->depth ? 0xFF : 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        const uint32_t colour = GUINT32_FROM_LE(word_of(colours[i * step]));
        const uint32_t level = GUINT32_FROM_LE(word_of(levels[i * step])) & level_bits;
        depths[i] = (z + level) | (colour >> 31 ? 0 : FARTHEST);
    }
}

/* 32-bit pixels that stand for a part of the frame. */
typedef struct {
    uint32_t *pixels;
    Rect view;
} Canvas;

static Canvas canvas_filled(void *memory, Rect view, uint32_t value) {
    const Canvas canvas = {memory, view};
    for (size_t i = 0; i < area_of(view); i++)
        canvas.pixels[i] = value;
    return canvas;
}

static Canvas canvas_new(Rect view, uint32_t value) {
    return canvas_filled(g_new(uint32_t, area_of(view)), view, value);
}

static uint32_t *canvas_at(Canvas canvas, int x, int y) {
    return &canvas.pixels[(y - canvas.view.y) * canvas.view.width + x - canvas.view.x];
}

/* One way of drawing sprites that have no depth: how an image is prepared, and the kernel. */
typedef struct {
    void *(*prepare)(const Image *image, size_t count);
    void (*place)(uint32_t *corner, ptrdiff_t stride, Rect area, const SceneSprite *sprite,
                  const void *prepared);
} Painter;

static void *prepare_colours(const Image *image, size_t count) {
    uint32_t *const colours = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        colours[i] = keyed_colour(image->pixels[i]);
    return colours;
}

static void place_colours(uint32_t *corner, ptrdiff_t stride, Rect area, const SceneSprite *sprite,
                          const void *colours) {
    const Image *const image = sprite->image;
    blit_place_keyed32(corner, stride, area.width, area.height, colours, 4 * image->width,
                       image->width, image->height, sprite->x - area.x, sprite->y - area.y,
                       sprite->flip, CLEAR_KEY);
}

static void *prepare_mask(const Image *image, size_t count) {
    uint8_t *const mask = g_malloc(count);
    for (size_t i = 0; i < count; i++)
        mask[i] = rgba_is_opaque(image->pixels[i]) ? 0 : 0xFF;
    return mask;
}

static void place_id(uint32_t *corner, ptrdiff_t stride, Rect area, const SceneSprite *sprite,
                     const void *mask) {
    const Image *const image = sprite->image;
    blit_place_id(corner, stride, area.width, area.height, mask, image->width, image->width,
                  image->height, sprite->x - area.x, sprite->y - area.y, sprite->flip, sprite->id);
}

static void paint_back_to_front(const Compositor *compositor, Canvas canvas, Painter painter) {
    g_autoptr(GHashTable) prepared = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (size_t i = compositor->pieces->len; i-- > 0;) {
        const Piece *const piece = piece_at(compositor, i);
        const Image *const image = piece->sprite->image;
        const Rect area = overlap(piece->area, canvas.view);
        if (!area.width)
            continue;
        void *source = g_hash_table_lookup(prepared, image);
        if (!source) {
            source = painter.prepare(image, (size_t)image->width * (size_t)image->height);
            g_hash_table_insert(prepared, (Image *)image, source);
        }
        painter.place(canvas_at(canvas, area.x, area.y), 4 * canvas.view.width, area, piece->sprite,
                      source);
    }
}

/* The depth kernel neither flips nor adds z, so each line of depths is made ready first. */
static void draw_depths(Canvas owners, Canvas nearest, const Piece *piece, uint32_t owner) {
    static uint32_t line[PNG_MAX_SIDE];
    const Rect area = overlap(piece->area, owners.view);
    const SceneSprite *const sprite = piece->sprite;
    for (int y = area.y; y < area.y + area.height; y++) {
        if (sprite->flip & BLIT_FLIP_H)
            find_depths(line, sprite, source_index(sprite, area.x, y), area.width, -1);
        else
            find_depths(line, sprite, source_index(sprite, area.x, y), area.width, 1);
        blit_id_depth(canvas_at(owners, area.x, y), canvas_at(nearest, area.x, y), 0, line, 0,
                      area.width, 1, owner);
    }
}

typedef uint32_t Shade(const SceneSprite *sprite, int x, int y);

static uint32_t shade_colour(const SceneSprite *sprite, int x, int y) {
    return keyed_colour(sprite->image->pixels[source_index(sprite, x, y)]);
}

static uint32_t shade_id(const SceneSprite *sprite, int x, int y) {
    (void)x;
    (void)y;
    return sprite->id;
}

/* Finds the piece that owns each pixel, and only then asks it for a value. */
static void paint_by_depth(const Compositor *compositor, Canvas canvas, Shade *shade) {
    const Rect view = canvas.view;
    const Canvas owners = canvas_new(view, 0), nearest = canvas_new(view, FARTHEST);
    for (uint32_t i = 0; i < compositor->pieces->len; i++)
        draw_depths(owners, nearest, piece_at(compositor, i), i);
    for (int y = view.y; y < view.y + view.height; y++)
        for (int x = view.x; x < view.x + view.width; x++)
            if (*canvas_at(nearest, x, y) != FARTHEST)
                *canvas_at(canvas, x, y) =
                    shade(piece_at(compositor, *canvas_at(owners, x, y))->sprite, x, y);
    g_free(owners.pixels);
    g_free(nearest.pixels);
}

Image *compositor_draw_colours(const Compositor *compositor) {
    const SceneFile *const scene = compositor->scene;
    Image *const image = image_new(scene->width, scene->height);
    const Canvas canvas = canvas_filled(image->pixels, frame_of(scene), word_of(scene->background));
    if (compositor->has_depth_maps)
        paint_by_depth(compositor, canvas, shade_colour);
    else
        paint_back_to_front(compositor, canvas, (Painter){prepare_colours, place_colours});
    return image;
}

uint32_t *compositor_draw_ids(const Compositor *compositor, Rect view) {
    const Canvas canvas = canvas_new(view, BLIT_ID_BACKGROUND);
    if (compositor->has_depth_maps)
        paint_by_depth(compositor, canvas, shade_id);
    else
        paint_back_to_front(compositor, canvas, (Painter){prepare_mask, place_id});
    return canvas.pixels;
}

typedef struct {
    uint32_t id, depth;
} Hit;

static int compare_depth(const void *a, const void *b) {
    const uint32_t first = ((const Hit *)a)->depth, second = ((const Hit *)b)->depth;
    return (first > second) - (first < second);
}

GArray *compositor_ids_under(const Compositor *compositor, int x, int y) {
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    for (size_t i = 0; i < compositor->pieces->len; i++) {
        const Piece *const piece = piece_at(compositor, i);
        if (!overlap(piece->area, (Rect){x, y, 1, 1}).width)
            continue;
        Hit hit = {.id = piece->sprite->id};
        find_depths(&hit.depth, piece->sprite, source_index(piece->sprite, x, y), 1, 1);
        if (hit.depth != FARTHEST)
            g_array_append_val(hits, hit);
    }
    g_array_sort(hits, compare_depth);
    GArray *const ids = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), hits->len);
    for (guint i = 0; i < hits->len; i++)
        g_array_append_val(ids, g_array_index(hits, Hit, i).id);
    return ids;
}
