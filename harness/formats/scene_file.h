/* A JSON scene of PNG sprites, as docs/scenes.md describes it. */
#ifndef FORMATS_SCENE_FILE_H
#define FORMATS_SCENE_FILE_H

#include "png.h"

enum {
    SCENE_MAX_FILE_BYTES = 1 << 27,
    SCENE_MAX_IMAGE_PIXELS = 1 << 28, /* of all its distinct images together */
    SCENE_MAX_Z = 1000000000,         /* either side of zero */
};

typedef struct {
    const Image *image; /* the same pointer for all sprites that name one file */
    const Image *depth; /* grey levels to add to z, of the image's size; or NULL */
    int x, y;           /* held to the range of int, past which nothing shows anyway */
    int z;              /* smaller is nearer; among equals, the earlier sprite is in front */
    int flip;           /* BLIT_FLIP_H and BLIT_FLIP_V */
    uint32_t id;
} SceneSprite;

typedef struct {
    int width, height;
    Rgba background;
    SceneSprite *sprites;
    size_t sprite_count;
    GPtrArray *images;      /* owns every Image, each decoded once */
    GPtrArray *image_paths; /* in the same order */
} SceneFile;

SceneFile *scene_file_read(const char *path, GError **error);
/* For text that is already read. `path` locates the images and names the file in errors. */
SceneFile *scene_file_parse(const char *text, const char *path, GError **error);

/* Doubles every image in both directions. Positions stay. */
bool scene_file_magnify(SceneFile *scene, const char *path, GError **error);

/* The scene's path and its images', then NULL. Free only the list. */
const char **scene_file_inputs(const SceneFile *scene, const char *path);

void scene_file_free(SceneFile *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SceneFile, scene_file_free)

/* "#rrggbb" or "#rgb", with or without the "#". */
bool colour_parse(const char *text, Rgba *colour);

#endif
