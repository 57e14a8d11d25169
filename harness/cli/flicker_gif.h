#ifndef CLI_FLICKER_GIF_H
#define CLI_FLICKER_GIF_H

#include "flicker.h"

/* Whether the animation is of a size that is quick to make. */
bool flicker_gif_check(const Play *play, const char *path, GError **error);

/* A table has no pictures, so without a scene each sprite is a box with its number. */
bool flicker_gif_write(Play *play, const SceneFile *scene, const uint16_t *orders, int centiseconds,
                       const char *path, GError **error);

#endif
