#include "scene_file.h"

#include "files.h"
#include "json.h"
#include "spelling.h"

#include <blit/blit.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

enum { WIDTH, HEIGHT, BACKGROUND, SPRITES, SCENE_FIELDS };
static const char *const scene_fields[] = {"width", "height", "background", "sprites", NULL};

enum { IMAGE, X, Y, FLIP, ID, Z, DEPTH, SPRITE_FIELDS };
static const char *const sprite_fields[] = {"image", "x", "y", "flip", "id", "z", "depth", NULL};

#define NO_ID UINT32_MAX

typedef struct {
    SceneFile *scene;
    const char *folder;
    GHashTable *by_name;     /* an image's name in the scene -> Image */
    GHashTable *by_identity; /* device and inode -> Image, since one file has many spellings */
    GHashTable *grey;        /* the images that have passed as depth maps */
    GHashTable *id_owners;   /* id -> SceneSprite */
    size_t pixels;
} Reader;

bool colour_parse(const char *text, Rgba *colour) {
    const char *const digits = text + (text[0] == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 3 && length != 6))
        return false;
    uint8_t parts[3];
    for (size_t i = 0, step = length / 3; i < 3; i++)
        parts[i] = (uint8_t)(g_ascii_xdigit_value(digits[i * step]) << 4 |
                             g_ascii_xdigit_value(digits[i * step + step - 1]));
    *colour = (Rgba){parts[0], parts[1], parts[2], 255};
    return true;
}

static bool fail_expecting(const char *expected, const char *field, const json_t *found,
                           GError **error) {
    if (!found)
        return fail(error, "%s: missing; expected %s", field, expected);
    g_autofree char *text = json_dumps(found, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    return fail(error, "%s%sexpected %s, found %.60s", field, *field ? ": " : "", expected, text);
}

static size_t find_field(const char *key, const char *const names[]) {
    size_t i = 0;
    while (names[i] && g_ascii_strcasecmp(names[i], key) != 0)
        i++;
    return i;
}

static bool is_annotation(const char *key) {
    static const char *const names[] = {"name", "comment", NULL};
    return key[0] == '_' || key[0] == '$' || names[find_field(key, names)];
}

/* What other scene formats call the things that change a picture. */
static bool asks_for_an_effect(const char *key) {
    static GRegex *effects;
    if (!effects)
        effects = g_regex_new("^(?:[hvxy]_?)?(?:flip|mirror|scale|zoom|rotat|angle|opacity|alpha|"
                              "visible|hidden|crop|tint|z.?(?:index|order))",
                              G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    return g_regex_match(effects, key, 0, NULL);
}

/* Whether an unknown key may have been meant for the field `absent`. A position has too many other
 * names to list, and any short word is two edits from "id". */
static bool may_stand_for(const char *key, const char *absent) {
    if (strlen(absent) == 1)
        return *absent != 'z';
    if (strlen(absent) == 2)
        return g_str_has_suffix(key, "_id") || g_str_has_suffix(key, "Id") ||
               g_str_has_suffix(key, "ID");
    return g_ascii_strncasecmp(key, absent, strlen(absent)) == 0 ||
           nearest_spelling(key, (const char *[]){absent, NULL}) ||
           (strcmp(absent, "background") == 0 && g_ascii_strncasecmp(key, "bg", 2) == 0);
}

/* Users keep data of their own in a scene, but a field meant for us must not pass unheeded. */
static bool check_unknown_fields(json_t *object, const char *const names[], json_t *const fields[],
                                 GError **error) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (names[find_field(key, names)] || is_annotation(key))
            continue;
        bool suspect = asks_for_an_effect(key);
        for (size_t i = 0; names[i]; i++)
            suspect |= !fields[i] && may_stand_for(key, names[i]);
        if (suspect) {
            g_autofree char *list = g_strjoinv(", ", (char **)names);
            return fail(error,
                        "unknown field '%.60s'; the fields are %s; to have it ignored, start its "
                        "name with _",
                        key, list);
        }
    }
    return true;
}

/* Sorts an object's members by name; null counts as absent. */
static bool split_fields(json_t *object, const char *const names[], json_t *fields[],
                         GError **error) {
    if (!json_is_object(object))
        return fail_expecting("an object", "", object, error);
    bool has_unknown = false;
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        const size_t i = find_field(key, names);
        if (names[i] && fields[i])
            return fail(error, "%s: given twice", names[i]);
        if (names[i])
            fields[i] = json_is_null(value) ? NULL : value;
        has_unknown |= !names[i];
    }
    return !has_unknown || check_unknown_fields(object, names, fields, error);
}

static bool is_whole(const json_t *value) {
    return json_is_number(value) && floor(json_number_value(value)) == json_number_value(value);
}

static bool read_number(const json_t *value, const char *field, int min, int max, int *number,
                        GError **error) {
    if (is_whole(value) && json_number_value(value) >= min && json_number_value(value) <= max) {
        *number = (int)json_number_value(value);
        return true;
    }
    g_autofree char *expected = g_strdup_printf("a whole number from %d to %d", min, max);
    return fail_expecting(expected, field, value, error);
}

static bool read_coordinate(const json_t *value, const char *field, int *number, GError **error) {
    *number = (int)CLAMP(json_number_value(value), INT_MIN, INT_MAX);
    return !value || is_whole(value) || fail_expecting("a whole number", field, value, error);
}

static bool read_flip(const json_t *value, int *flip, GError **error) {
    static const struct {
        const char *name;
        int flip;
    } flips[] = {{"", 0},
                 {"none", 0},
                 {"h", BLIT_FLIP_H},
                 {"v", BLIT_FLIP_V},
                 {"hv", BLIT_FLIP_H | BLIT_FLIP_V},
                 {"vh", BLIT_FLIP_H | BLIT_FLIP_V}};
    for (size_t i = 0; json_is_string(value) && i < G_N_ELEMENTS(flips); i++) {
        if (g_ascii_strcasecmp(json_string_value(value), flips[i].name) == 0) {
            *flip = flips[i].flip;
            return true;
        }
    }
    return !value || json_is_false(value) ||
           fail_expecting("\"h\", \"v\" or \"hv\"", "flip", value, error);
}

static bool read_background(const json_t *value, Rgba *colour, GError **error) {
    const char *const text = value ? json_string_value(value) : "#000000";
    return (text && (g_ascii_strcasecmp(text, "transparent") == 0 || colour_parse(text, colour))) ||
           fail_expecting("a colour such as \"#102040\", or \"transparent\"", "background", value,
                          error);
}

static const Image *decode_once(Reader *reader, const char *name, GError **error) {
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(reader->folder, name, NULL);
    struct stat status = {0};
    /* A scene written on Windows separates folders with backslashes. */
    if (stat(path, &status) != 0)
        (void)stat(g_strdelimit(path, "\\", '/'), &status);
    g_autofree char *identity =
        g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    Image *image = g_hash_table_lookup(reader->by_identity, identity);
    if (image || !(image = png_read(path, error)))
        return image;
    g_ptr_array_add(reader->scene->images, image);
    g_ptr_array_add(reader->scene->image_paths, g_strdup(path));
    g_hash_table_insert(reader->by_identity, g_steal_pointer(&identity), image);
    reader->pixels += (size_t)image->width * (size_t)image->height;
    if (reader->pixels <= SCENE_MAX_IMAGE_PIXELS)
        return image;
    (void)fail(error, "%s: takes the scene's images past the limit of %d pixels", path,
               SCENE_MAX_IMAGE_PIXELS);
    return NULL;
}

static bool read_image(Reader *reader, const json_t *value, const char *field, const Image **image,
                       GError **error) {
    const char *const name = json_string_value(value);
    if (!name || !*name)
        return fail_expecting("the path of a PNG", field, value, error);
    if ((*image = g_hash_table_lookup(reader->by_name, name)))
        return true;
    if (!(*image = decode_once(reader, name, error))) {
        g_prefix_error(error, "%s: ", field);
        return false;
    }
    g_hash_table_insert(reader->by_name, (char *)name, (Image *)*image);
    return true;
}

static bool read_depth(Reader *reader, const json_t *value, SceneSprite *sprite, GError **error) {
    if (!read_image(reader, value, "depth", &sprite->depth, error))
        return false;
    const Image *const depth = sprite->depth, *const image = sprite->image;
    if (depth->width != image->width || depth->height != image->height)
        return fail(error, "depth: %s is %dx%d, but the image is %dx%d", json_string_value(value),
                    depth->width, depth->height, image->width, image->height);
    if (!g_hash_table_add(reader->grey, (Image *)depth))
        return true;
    for (int i = 0; i < depth->width * depth->height; i++) {
        const Rgba pixel = depth->pixels[i];
        if (rgba_is_opaque(pixel) && (pixel.red != pixel.green || pixel.red != pixel.blue))
            return fail(error, "depth: %s is not grey at (%d, %d)", json_string_value(value),
                        i % depth->width, i / depth->width);
    }
    return true;
}

static bool read_id(Reader *reader, const json_t *value, SceneSprite *sprite, GError **error) {
    int id = 0;
    if (!read_number(value, "id", 0, BLIT_ID_MAX, &id, error))
        return false;
    const SceneSprite *const owner = g_hash_table_lookup(reader->id_owners, GINT_TO_POINTER(id));
    if (owner)
        return fail(error, "id: duplicate; %d already belongs to sprites[%td]", id,
                    owner - reader->scene->sprites);
    g_hash_table_insert(reader->id_owners, GINT_TO_POINTER(id), sprite);
    sprite->id = (uint32_t)id;
    return true;
}

static bool read_sprite(Reader *reader, json_t *object, SceneSprite *sprite, GError **error) {
    json_t *field[SPRITE_FIELDS] = {0};
    sprite->id = NO_ID;
    return split_fields(object, sprite_fields, field, error) &&
           read_coordinate(field[X], "x", &sprite->x, error) &&
           read_coordinate(field[Y], "y", &sprite->y, error) &&
           read_flip(field[FLIP], &sprite->flip, error) &&
           (!field[ID] || read_id(reader, field[ID], sprite, error)) &&
           (!field[Z] ||
            read_number(field[Z], "z", -SCENE_MAX_Z, SCENE_MAX_Z, &sprite->z, error)) &&
           read_image(reader, field[IMAGE], "image", &sprite->image, error) &&
           (!field[DEPTH] || read_depth(reader, field[DEPTH], sprite, error));
}

/* A sprite with no id takes its index or, if another claims that, a free id past every index.
 * The limit on the file's size keeps both in range. */
static void give_missing_ids(const Reader *reader) {
    uint32_t spare = (uint32_t)reader->scene->sprite_count;
    for (uint32_t i = 0; i < reader->scene->sprite_count; i++) {
        SceneSprite *const sprite = &reader->scene->sprites[i];
        if (sprite->id != NO_ID)
            continue;
        sprite->id = i;
        while (g_hash_table_contains(reader->id_owners, GUINT_TO_POINTER(sprite->id)))
            sprite->id = spare++;
    }
}

static bool read_sprites(SceneFile *scene, const json_t *list, const char *path, GError **error) {
    if (!json_is_array(list))
        return fail_expecting("a list", "sprites", list, error);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_identity =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) grey = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) id_owners = g_hash_table_new(NULL, NULL);
    Reader reader = {scene, folder, by_name, by_identity, grey, id_owners, 0};
    scene->sprite_count = json_array_size(list);
    scene->sprites = g_new0(SceneSprite, scene->sprite_count);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        if (!read_sprite(&reader, json_array_get(list, i), &scene->sprites[i], error)) {
            g_prefix_error(error, "sprites[%zu]: ", i);
            return false;
        }
    }
    give_missing_ids(&reader);
    return true;
}

static bool read_scene(SceneFile *scene, json_t *document, const char *path, GError **error) {
    json_t *field[SCENE_FIELDS] = {0};
    return split_fields(document, scene_fields, field, error) &&
           read_number(field[WIDTH], "width", 1, PNG_MAX_SIDE, &scene->width, error) &&
           read_number(field[HEIGHT], "height", 1, PNG_MAX_SIDE, &scene->height, error) &&
           (scene->width * scene->height <= PNG_MAX_PIXELS ||
            fail(error, "width and height: %dx%d is past the limit of %d pixels", scene->width,
                 scene->height, PNG_MAX_PIXELS)) &&
           read_background(field[BACKGROUND], &scene->background, error) &&
           read_sprites(scene, field[SPRITES], path, error);
}

SceneFile *scene_file_parse(const char *text, const char *path, GError **error) {
    g_autoptr(json_t) document = json_parse(text, path, error);
    if (!document)
        return NULL;
    g_autoptr(SceneFile) scene = g_new0(SceneFile, 1);
    scene->images = g_ptr_array_new_with_free_func(g_free);
    scene->image_paths = g_ptr_array_new_with_free_func(g_free);
    if (read_scene(scene, document, path, error))
        return g_steal_pointer(&scene);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

SceneFile *scene_file_read(const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, SCENE_MAX_FILE_BYTES, error);
    return text ? scene_file_parse(text, path, error) : NULL;
}

bool scene_file_magnify(SceneFile *scene, const char *path, GError **error) {
    size_t pixels = 0;
    for (guint i = 0; i < scene->images->len; i++) {
        const Image *const image = scene->images->pdata[i];
        pixels += 4 * (size_t)image->width * (size_t)image->height;
        if (2 * MAX(image->width, image->height) > PNG_MAX_SIDE || pixels > PNG_MAX_PIXELS)
            return fail(error,
                        "%s: magnified, its images pass the limit of %d pixels a side or %d in all",
                        path, PNG_MAX_SIDE, PNG_MAX_PIXELS);
    }
    g_autoptr(GHashTable) doubled = g_hash_table_new_full(NULL, NULL, g_free, NULL);
    for (guint i = 0; i < scene->images->len; i++) {
        Image *const image = scene->images->pdata[i];
        scene->images->pdata[i] = image_zoomed(image, 2, 2);
        g_hash_table_insert(doubled, image, scene->images->pdata[i]);
    }
    for (size_t i = 0; i < scene->sprite_count; i++) {
        SceneSprite *const sprite = &scene->sprites[i];
        sprite->image = g_hash_table_lookup(doubled, sprite->image);
        sprite->depth = g_hash_table_lookup(doubled, sprite->depth);
    }
    return true;
}

const char **scene_file_inputs(const SceneFile *scene, const char *path) {
    const char **const inputs = g_new0(const char *, scene->image_paths->len + 2);
    inputs[0] = path;
    for (guint i = 0; i < scene->image_paths->len; i++)
        inputs[i + 1] = scene->image_paths->pdata[i];
    return inputs;
}

void scene_file_free(SceneFile *scene) {
    g_ptr_array_unref(scene->images);
    g_ptr_array_unref(scene->image_paths);
    g_free(scene->sprites);
    g_free(scene);
}
