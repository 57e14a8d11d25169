/* Draws a scene's colours or its ids with libblit. render and pick both go through here, which is
 * why they agree. */
#ifndef CLI_COMPOSITOR_H
#define CLI_COMPOSITOR_H

#include "formats/scene_file.h"

typedef struct {
    int x, y, width, height;
} Rect;

/* A part of a sprite that is on show. */
typedef struct {
    const SceneSprite *sprite;
    Rect area; /* in the frame: not empty, and within both it and the sprite */
} Piece;

typedef struct {
    SceneFile *scene;
    GArray *pieces; /* front first, but for depth maps, which decide pixel by pixel */
    bool has_depth_maps;
} Compositor;

/* Reads the scene, and applies the line limit if the chip options name a machine. */
Compositor *compositor_open(const char *path, GError **error);
void compositor_free(Compositor *compositor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compositor, compositor_free)

Image *compositor_draw_colours(const Compositor *compositor);

/* The id at each pixel of a part of the frame, row by row. Free it with g_free. */
uint32_t *compositor_draw_ids(const Compositor *compositor, Rect view);

/* The uint32_t ids of all that is opaque at a point, front first. */
GArray *compositor_ids_under(const Compositor *compositor, int x, int y);

#endif
