#include "cli/sprites.h"
#include "support/pictures.h"
#include "support/run.h"

Test(sprites, cropping_keeps_something_to_draw) {
    g_autoptr(Image) image = image_new(FRAME_WIDTH + 50, FRAME_HEIGHT + 30);
    image->pixels[image->width * image->height - 1] = (Rgba){1, 2, 3, 255};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, sprite_options, NULL);
    g_auto(GStrv) arguments =
        g_strdupv((char *[]){"bench", "--sprites", (char *)scratch_image("a.png", image), NULL});
    cr_assert(g_option_context_parse_strv(context, &arguments, NULL));
    g_autofree char *description = NULL;
    g_autoptr(Art) art = sprites_load(&description, NULL);
    const Picture *const picture = &art->bands[BAND_COUNT - 1].pictures[0];
    cr_assert(picture->width == FRAME_WIDTH && picture->height == FRAME_HEIGHT);
    cr_assert_eq(picture->pixels[FRAME_WIDTH * FRAME_HEIGHT - 1], 0xFF010203);
}
