#include "chip_input.h"

#include "formats/files.h"
#include "formats/json.h"
#include "formats/sprite_table.h"

#include <string.h>

static char *words_name;

const GOptionEntry table_options[] = {
    {"words", 0, 0, G_OPTION_ARG_FILENAME, &words_name,
     "In hex text, 1234 is the bytes 12 34 (big) or 34 12 (little); default: detect", "ORDER"},
    G_OPTION_ENTRY_NULL};

static bool choose_word_order(WordOrder *words, GError **error) {
    static const char *const names[] = {"big", "little", NULL};
    *words = !words_name ? WORDS_DETECT : strcmp(words_name, "big") == 0 ? WORDS_BIG : WORDS_LITTLE;
    return !words_name || g_strv_contains(names, words_name) ||
           fail_unknown(error, "word order", words_name, names);
}

static bool starts_an_object(const char *text) {
    if (!text || *(text += strspn(text, " \t\r\n")) != '{')
        return false;
    text += 1 + strspn(text + 1, " \t\r\n");
    return *text == '"' || *text == '\'' || *text == '}' || (g_ascii_islower(*text) && *text > 'f');
}

/* A scene that is not valid text or JSON counts too, so that its fault is the one named. */
static bool is_scene(GBytes *content, size_t table_bytes) {
    static const char key[] = "\"sprites\"";
    size_t size = 0;
    const char *const data = g_bytes_get_data(content, &size);
    if (size && memmem(data, size, key, strlen(key)))
        return true;
    g_autofree char *text = text_decode(content, "", NULL);
    return starts_an_object(text) && (size != table_bytes || strcasestr(text, key));
}

static int count_distinct(const ChipList *list) {
    bool seen[BLIT_MAX_ENTRIES] = {false};
    int count = 0;
    for (; count < list->count && !seen[list->sprites[count].index]; count++)
        seen[list->sprites[count].index] = true;
    return count;
}

bool chip_input_read(ChipInput *input, const char *path, GError **error) {
    BlitMachine machine;
    WordOrder words = WORDS_DETECT;
    if (!chip_from_options(&machine, error) || !choose_word_order(&words, error))
        return false;
    g_autoptr(GBytes) content =
        file_read(strcmp(path, "-") ? path : "/dev/stdin", SCENE_MAX_FILE_BYTES, error);
    if (!content)
        return false;
    if (is_scene(content, (size_t)machine.table_bytes)) {
        g_autofree char *text = text_decode(content, path, error);
        input->scene = text ? scene_file_parse(text, path, error) : NULL;
        if (!input->scene || !chip_list_of_scene(&input->list, &machine, input->scene, path, error))
            return false;
        input->distinct = input->list.count;
        return true;
    }
    if (!machine.layout)
        return fail(error,
                    "%s: not a scene, and a custom machine has no table; for a chip's table with "
                    "another limit, give --machine CHIP --limit N",
                    path);
    input->table = sprite_table_parse(content, &machine, words, path, error);
    if (!input->table)
        return false;
    input->list = (ChipList){machine, g_new(BlitSprite, BLIT_MAX_ENTRIES), 0};
    input->list.count =
        blit_decode(&machine, g_bytes_get_data(input->table, NULL), input->list.sprites);
    input->distinct = count_distinct(&input->list);
    return true;
}

void chip_input_clear(ChipInput *input) {
    chip_list_clear(&input->list);
    g_clear_pointer(&input->table, g_bytes_unref);
    g_clear_pointer(&input->scene, scene_file_free);
}

void chip_input_print_heading(const ChipInput *input) {
    const BlitMachine *const machine = &input->list.machine;
    const bool counted = machine->limit != BLIT_NO_LIMIT;
    printf("%s", machine->name);
    if (machine->option && input->table)
        printf(", %s %s%s", machine->option, machine->mode, machine->magnify ? " magnified" : "");
    printf(": %d sprite%s; a line has room for ", input->distinct, plural_s(input->distinct));
    if (counted)
        printf("%d%s", machine->limit, machine->budget ? " and " : "");
    if (machine->budget)
        printf("%s%d pixels", counted ? "for " : "", machine->budget * machine->slice);
    putchar('\n');
}

json_t *chip_input_json_indexes(const ChipInput *input) {
    json_t *const indexes = json_array();
    for (int i = 0; i < MAX(input->list.count, BLIT_MAX_ENTRIES); i++)
        json_array_append_new(indexes, json_integer(i));
    return indexes;
}
