#ifndef FORMATS_GIF_H
#define FORMATS_GIF_H

#include "png.h"

/* Gives a new image of the animation's size. */
typedef Image *PaintFrame(int frame, void *context);

/* Writes an endless animation. A frame of more than 255 colours gets the nearest of a fixed set. */
bool gif_write(const char *path, int width, int height, int frames, int centiseconds_each,
               PaintFrame *paint, void *context, GError **error);

#endif
