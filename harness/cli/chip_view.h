/* What a chip shows of each sprite of a table or a scene. */
#ifndef CLI_CHIP_VIEW_H
#define CLI_CHIP_VIEW_H

#include "formats/scene_file.h"

#include <blit/lines.h>

/* Sprites in the order that the chip reads them. */
typedef struct {
    BlitMachine machine;
    BlitSprite *sprites;
    int count;
} ChipList;

/* Each sprite of the scene becomes one entry of its image's size, on a screen of the scene's.
 * A machine that magnifies doubles the scene's images. */
bool chip_list_of_scene(ChipList *list, const BlitMachine *machine, SceneFile *scene,
                        const char *path, GError **error);
void chip_list_clear(ChipList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChipList, chip_list_clear)

typedef struct ChipView ChipView;

ChipView *chip_view_new(const ChipList *list);
ChipView *chip_view_of_scene(const BlitMachine *machine, SceneFile *scene, const char *path,
                             GError **error);
void chip_view_free(ChipView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChipView, chip_view_free)

/* Of the sprite with this index in its table or scene, how many columns may show on a line of the
 * screen, counted from its left edge as drawn: 0 if the chip drops it there, or it is not there. */
int chip_columns_shown(const ChipView *view, int index, int line);

/* The same in slices, to set against the cost in its span. */
int chip_slices_fetched(const ChipView *view, int index, int line);

/* Whether any sprite gets less than it asks for. */
bool chip_line_overflows(const ChipView *view, int line);

#endif
