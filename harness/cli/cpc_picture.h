/* A scene as the CPC would draw it: packed, shifted and masked into its screen memory. */
#ifndef CLI_CPC_PICTURE_H
#define CLI_CPC_PICTURE_H

#include "compositor.h"
#include "formats/inks.h"

#include <blit/cpc.h>

/* Gives the background and the images their pens, and draws. `path` is the scene's. */
bool cpc_draw_scene(uint8_t screen[BLIT_CPC_SCREEN_BYTES], Inks *inks, const Compositor *compositor,
                    const char *path, GError **error);

/* The top left of the screen, in colour. */
Image *cpc_screen_image(const uint8_t screen[BLIT_CPC_SCREEN_BYTES], const Inks *inks, int width,
                        int height);

#endif
