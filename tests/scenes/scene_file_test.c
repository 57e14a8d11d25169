#include "formats/scene_file.h"
#include "support/pictures.h"
#include "support/run.h"

#include <blit/blit.h>
#include <sys/stat.h>

static SceneFile *parse(const char *text, GError **error) {
    scratch_picture("a.png", "ab cd");
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return scene_file_read(scratch_file("s.json", json), error);
}

#define WITH(sprites) "{'width': 4, 'height': 4, 'sprites': [" sprites "]}"

Test(scene_file, errors_name_the_place) {
    scratch_picture("wide.png", "abc abc");
    static const char *const cases[][2] = {
        {"{'width': 4,\n 'height' 4}", "s.json:2:"},
        {"[]", "s.json: expected an object"},
        {"{'height': 4, 'sprites': []}", "width: missing"},
        {"{'width': 0, 'height': 4, 'sprites': []}", "width: expected a whole number from 1"},
        {"{'width': 30000, 'height': 30000, 'sprites': []}", "past the limit"},
        {"{'width': 4, 'height': 4}", "sprites: missing"},
        {"{'width': 4, 'height': 4, 'background': '#12345', 'sprites': []}",
         "background: expected"},
        {WITH("{'image': 'a.png'}, 3"), "sprites[1]: expected an object, found 3"},
        {WITH("{'x': 1}"), "sprites[0]: image: missing"},
        {WITH("{'image': 'gone.png'}"), "gone.png: No such file"},
        {WITH("{'image': 's.json'}"), "not a readable PNG"},
        {WITH("{'image': 'a.png', 'x': 1.5}"), "sprites[0]: x: expected a whole number, found 1.5"},
        {WITH("{'image': 'a.png', 'y': '1'}"), "sprites[0]: y: expected"},
        {WITH("{'image': 'a.png', 'x': 1, 'X': 2}"), "x: given twice"},
        {WITH("{'image': 'a.png', 'flip': 'x'}"), "sprites[0]: flip: expected"},
        {WITH("{'image': 'a.png', 'flpi': 'h'}"), "unknown field 'flpi'"},
        {WITH("{'image': 'a.png', 'x': 0, 'y': 0, 'filp': 'h'}"), "unknown field 'filp'"},
        {WITH("{'image': 'a.png', 'x': 0, 'y': 0, 'flipX': true}"), "unknown field 'flipX'"},
        {WITH("{'image': 'a.png', 'x': 0, 'y': 0, 'scale': 2}"), "unknown field 'scale'"},
        {WITH("{'image': 'a.png', 'x': 0, 'y': 0, 'sprite_id': 2}"), "unknown field 'sprite_id'"},
        {WITH("{'image': 'a.png', 'left': 2, 'top': 1}"), "unknown field 'left'"},
        {"{'width': 4, 'height': 4, 'bg': '#123', 'sprites': []}", "unknown field 'bg'"},
        {"{'width': 4, 'height': 4, 'backround': '#123', 'sprites': []}",
         "unknown field 'backround'"},
        {WITH("{'image': 'a.png', 'id': -1}"), "id: expected a whole number from 0 to 16777214"},
        {WITH("{'image': 'a.png', 'id': 16777215}"), "sprites[0]: id: expected"},
        {WITH("{'image': 'a.png', 'id': 0}, {'image': 'a.png', 'id': 0}"),
         "sprites[1]: id: duplicate; 0 already belongs to sprites[0]"},
        {WITH("{'image': 'a.png', 'depth': 'wide.png'}"), "is 3x2, but the image is 2x2"},
        {WITH("{'image': 'a.png', 'depth': 'a.png'}"), "not grey at (0, 0)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(parse(cases[i][0], &error), "%s", cases[i][0]);
        assert_contains(error->message, cases[i][1]);
    }
}

Test(scene_file, reads_a_scene_as_people_type_it) {
    g_autoptr(SceneFile) scene =
        parse("\xEF\xBB\xBF{'Width': 4.0, 'HEIGHT': 3,\r\n'background': 'F80', 'comment': 1,\r\n"
              "'sprites': [{'image': 'a.png', 'x': -1e18, 'y': 4294967296, 'flip': 'VH',"
              "'name': 'ship', 'id': null}]}\r\n",
              NULL);
    cr_assert(scene && scene->width == 4 && scene->height == 3);
    cr_assert_arr_eq(&scene->background, "\xFF\x88\x00\xFF", 4);
    cr_assert(scene->sprites[0].x == INT_MIN && scene->sprites[0].y == INT_MAX);
    cr_assert_eq(scene->sprites[0].flip, BLIT_FLIP_H | BLIT_FLIP_V);
}

Test(scene_file, decodes_a_file_once_however_it_is_spelt) {
    cr_assert_eq(mkdir(scratch_path("art"), 0755), 0);
    g_autoptr(SceneFile) scene = parse(
        WITH("{'image': 'a.png'}, {'image': './a.png'}, {'image': 'art\\\\..\\\\a.png'}"), NULL);
    cr_assert(scene && scene->images->len == 1);
    cr_assert_eq(scene->sprites[0].image, scene->sprites[2].image);
}

Test(scene_file, a_missing_id_is_the_index_unless_that_is_taken) {
    g_autoptr(SceneFile) scene =
        parse(WITH("{'image': 'a.png'}, {'image': 'a.png'},"
                   "{'image': 'a.png', 'id': 0}, {'image': 'a.png', 'id': 4}"),
              NULL);
    cr_assert(scene->sprites[0].id == 5 && scene->sprites[1].id == 1);
}

Test(scene_file, users_may_keep_data_of_their_own) {
    g_autoptr(SceneFile) scene =
        parse("{'version': 2, 'title': 'Level 1', 'width': 4, 'height': 4, 'sprites': [{'image':"
              "'a.png', 'x': 1, 'y': 2, 'flip': false, 'hp': 3, 'solid': true, 'tags': ['foe']}]}",
              NULL);
    cr_assert(scene && scene->sprites[0].x == 1 && scene->sprites[0].y == 2);
    cr_assert(scene->sprites[0].flip == 0 && scene->sprites[0].id == 0);
}

Test(scene_file, a_magnifying_chip_doubles_the_images_for_every_command) {
    g_autoptr(SceneFile) scene = parse(WITH("{'image': 'a.png', 'y': 1, 'id': 9}"), NULL);
    cr_assert_eq(scene->sprites[0].image->width, 2);
    const Run lines = BLITBENCH("lines", "--machine=sms", "--magnify", "--json", "s.json");
    assert_contains(lines.out, "\"lines\":{\"1\":[0],\"2\":[0],\"3\":[0]}");
    cr_assert_str_eq(BLITBENCH("pick", "--machine=sms", "--magnify", "s.json", "3", "3").out,
                     "9\n");
    assert_status(BLITBENCH("render", "--machine=sms", "--magnify", "s.json", "-o", "o.png"), 0);
    g_autoptr(Image) picture = read_picture("o.png");
    for (int i = 4; i < 16; i++) {
        const Rgba expected = picture_colour("....aabbaabbccdd"[i]);
        cr_assert_arr_eq(&picture->pixels[i], &expected, sizeof expected, "pixel %d", i);
    }
}

Test(scene_file, lines_names_the_fault_of_a_damaged_scene) {
    scratch_file("latin.json", "{\"name\": \"caf\xE9\", \"sprites\": []}");
    assert_refused(BLITBENCH("lines", "--machine=nes", "latin.json"), "save it as UTF-8");
    scratch_file("remark.json", "// level 1\n{\"sprites\": []}");
    assert_refused(BLITBENCH("lines", "--machine=nes", "remark.json"), "1:1: not valid JSON");
}
