/* Reads a scene over the images of an example, and draws it if it is small. */
#include "cli/compositor.h"
#include "fuzzer.h"

#include <string.h>

enum { MAX_DRAWN_PIXELS = 1 << 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* An image's path must not lead out of the working folder. */
    if (memchr(data, '/', size) || memchr(data, '\\', size))
        return -1;
    /* Images are found beside the scene, so the scene is a link in the working folder. */
    const char *const input = as_file(data, size);
    g_assert_true(g_file_test("input.json", G_FILE_TEST_IS_SYMLINK) ||
                  symlink(input, "input.json") == 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(Compositor) compositor = compositor_open("input.json", &error);
    check_outcome(compositor, error, "input.json");
    if (!compositor || compositor->scene->width * compositor->scene->height > MAX_DRAWN_PIXELS)
        return 0;
    const Rect frame = {0, 0, compositor->scene->width, compositor->scene->height};
    const int x = frame.width / 2, y = frame.height / 2;
    g_free(compositor_draw_colours(compositor));
    g_autofree uint32_t *ids = compositor_draw_ids(compositor, frame);
    g_autoptr(GArray) under = compositor_ids_under(compositor, x, y);
    g_assert_true(under->len == 0 || g_array_index(under, uint32_t, 0) == ids[y * frame.width + x]);
    return 0;
}
