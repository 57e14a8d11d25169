#include "engine/random.h"
#include "formats/sprite_table.h"
#include "vectors.h"

#include <string.h>

typedef enum { NO_TEXT, DOTS, HIGH_BYTES_KEPT } Gutter;

/* A way of writing a table. The formats take an address and a number. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): fields are in order of use
typedef struct {
    const char *name, *head, *address, *number, *between, *end;
    size_t row_bytes, group;
    Gutter gutter;
    const char *before_gutter, *tail;
    bool little, native; /* the numbers are little-endian words, or the machine's */
    unsigned base, unit;
} Style;

#define COLUMNS "00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
static const Style styles[] = {
    {"one run", "", "", "%02x", "", "", 1024, 1},
    {"one line", "", "", "%02X", " ", "", 1024, 1},
    {"xxd -p", "", "", "%02x", "", "\n", 30, 1},
    {"a byte a line", "", "", "%02X", "", "\n", 1, 1},
    {"an entry a line", "", "", "%02X", " ", "\r", 4, 1},
    {"rows", "\xEF\xBB\xBFSprite RAM, frame 120\r\n\r\n", "", "%02X", " ", " \r\n", 16, 1},
    {"tabs", "", "", "%02X", "\t", "\n\n", 8, 1},
    {"no-break spaces", "", "", "%02X", "\xC2\xA0", "\n", 16, 1},
    {"colons", "", "", "%02x", ":", "\n", 16, 1},
    {"semicolons", "", "", "%02X", ";", "\r\n", 4, 1},
    {"od -t x1z", "", "%06x ", "%02x", " ", "<\n", 16, 1, DOTS, "  >"},
    {"dashes", "", "", "%02X", "-", "", 1024, 1},
    {"escapes", "\"", "", "\\x%02x", "", "\"", 1024, 1},
    {"dollars", "", "", "$%02X", ",", ",\n", 16, 1},
    {"short numbers", "[", "", "0x%x", ", ", "]", 1024, 1},
    {"suffixes", "", "\tDB ", "0%02Xh", ",", "\n", 8, 1},
    {"assembler", "oam:\n", "  .byte ", "$%02x", ", ", " ; 1 sprite\n", 4, 1},
    {"decimal assembler", "", " db ", "%u", ",", "\n", 8, 1},
    {"C", "/* dump */\nunsigned char oam[] = {\n", "  ", "0x%02x", ", ", ",\n", 12, 1,
     .tail = "};\nunsigned int oam_len = 256;\n"},
    {"decimal C", "const uint8_t oam[256] =\n{\n", "  {", "%u", ", ", "}, // y = top[1]\n", 4, 1,
     .tail = "};\n"},
    {"JSON", "[", "", "%u", ", ", "]\n", 1024, 1},
    {"Python list", "oam = [", "", "0x%02x", ", ", "]\n", 1024, 1},
    {"Python bytes", "oam = b'", "", "\\x%02x", "", "'\n", 1024, 1},
    {"Rust's {:02X?}", "oam: [", "", "%02X", ", ", "]\n", 1024, 1},
    {"hex directive", "oam:\n", "  hex ", "%02X", " ", "\n", 16, 1},
    {"captions", "Frame: 1234\nPC = C000\n", "", "%02X", " ", "\n", 16, 1},
    {"bank and slash", "", "$00/%04X ", "%02X", " ", "\n", 16, 1},
    {"WinDbg", "", "00007ff6`1234%04x  ", "%02x", " ", "\n", 16, 1, DOTS, "  "},
    {"bracketed addresses", "", "[%04X] ", "%02X", " ", "\n", 16, 1},
    {"prompt addresses", "", "%04X> ", "%02X", " ", "\n", 16, 1},
    {"assigned addresses", "", "%04X = ", "%02X", " ", "\n", 16, 1},
    {"addresses", "", "%04X: ", "%02X", " ", "\n", 16, 1, .base = 0x200},
    {"dollar addresses", "", "$%04X  ", "%02X", " ", "\n", 8, 1, .base = 0x3F00},
    {"bare addresses", "", "%03X ", "%02X", " ", "\n", 16, 1},
    {"addressed runs", "", "%04x: ", "%02x", "", "\n", 16, 1},
    {"banks", "", "OAM:%04X ", "%02X", " ", "\n", 16, 1, DOTS, " ", .base = 0xFE00},
    {"numbered banks", "", "00:%04X  ", "%02X", " ", "\n", 16, 1, .base = 0xFE00},
    {"entry labels", "", "Sprite %u: ", "%02X", " ", "\n", 4, 1, .unit = 4},
    {"heading", "      " COLUMNS "\n", "%04X  ", "%02X", " ", "\n", 16, 1, DOTS, "  "},
    {"heading alone", COLUMNS "\n", "", "%02X", " ", "\n", 16, 1},
    {"short heading", "     0  1  2  3  4  5  6  7\n---------\n", "%04X | ", "%02X", " ", "\n", 8,
     1, DOTS, " | "},
    {"hex editor", "Offset(h) " COLUMNS "  Decoded text\n\n", "%08X  ", "%02X", " ", "\r\n", 16, 1,
     HIGH_BYTES_KEPT, "  "},
    {"labelled heading", "Addr: " COLUMNS "\n", "%04X: ", "%02X", " ", "\n", 16, 1},
    {"colon before text", "", "%06X: ", "%02X", " ", "\n", 16, 1, DOTS, " : "},
    {"text without addresses", "", "", "%02X", " ", "\n", 16, 1, DOTS, "   "},
    {"monitor", "(C:$e5cf) m 0200\n", ">C:%04x  ", "%02x", " ", "\n", 16, 1, DOTS, "   ",
     "(C:$0300) "},
    {"gdb", "(gdb) x/256xb oam\n", "0x%x <oam+8>:\t", "0x%02x", "\t", "\n", 8, 1, .base = 0x4040},
    {"hexdump -C", "", "%08x  ", "%02x", " ", "|\n", 16, 1, DOTS, "  |"},
    {"od -t x1", "", "%07o ", "%02x", " ", "\n", 16, 1},
    {"xxd", "", "%08x: ", "%04x", " ", "\n", 16, 2, DOTS, "  "},
    {"xxd -g 4", "", "%08x: ", "%08x", " ", "\n", 16, 4, DOTS, "  "},
    {"xxd -e", "", "%08x: ", "%08x", " ", "\n", 16, 4, DOTS, "  ", .little = true},
    {"hexdump", "", "%07x ", "%04x", " ", "\n", 16, 2, .little = true},
    {"word directives", "", "\tdc.w ", "$%04X", ",", "\n", 8, 2, .native = true},
    {"word addresses", "", "%04X: ", "%04X", " ", "\n", 16, 2, .native = true, .base = 0x7F00,
     .unit = 2},
    {"bare word addresses", "", "%04X ", "%04X", " ", "\n", 16, 2, .native = true, .base = 0x7F00,
     .unit = 2},
};

static GBytes *write_as(const Style *style, GBytes *table, const BlitMachine *machine) {
    size_t size = 0;
    const uint8_t *const bytes = g_bytes_get_data(table, &size);
    const bool little = style->little || (style->native && !machine->big_endian);
    GString *const text = g_string_new(style->head);
    for (size_t row = 0; row < size; row += style->row_bytes) {
        const size_t end = MIN(row + style->row_bytes, size);
        g_string_append_printf(text, style->address,
                               style->base + (unsigned)row / MAX(style->unit, 1));
        for (size_t at = row; at < end; at += style->group) {
            unsigned number = 0;
            for (size_t i = 0; i < style->group; i++)
                number = number << 8 | bytes[little ? at + style->group - 1 - i : at + i];
            g_string_append(text, at > row ? style->between : "");
            g_string_append_printf(text, style->number, number);
        }
        g_string_append(text, style->gutter ? style->before_gutter : "");
        for (size_t at = row; style->gutter && at < end; at++) {
            const bool kept = g_ascii_isprint(bytes[at]) ||
                              (style->gutter == HIGH_BYTES_KEPT && bytes[at] > 0xA0);
            g_string_append_c(text, kept ? (char)bytes[at] : '.');
        }
        g_string_append(text, style->end);
    }
    return g_string_free_to_bytes(g_string_append(text, style->tail ? style->tail : ""));
}

static void check_every_style(GBytes *table, const BlitMachine *machine) {
    for (const Style *style = styles; style < styles + COUNT_OF(styles); style++) {
        g_autoptr(GBytes) text = write_as(style, table, machine);
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) read = sprite_table_parse(text, machine, WORDS_DETECT, "t", &error);
        if (!read || !g_bytes_equal(read, table))
            cr_assert_fail("%s, %s: %s\n%.600s", machine->name, style->name,
                           error ? error->message : "misread",
                           (const char *)g_bytes_get_data(text, NULL));
    }
}

Test(hex_text, every_vector_reads_the_same_in_every_style) {
    const char *const names[] = {"tms9918", "sms", "nes", "gb", "megadrive", "snes", "pce"};
    for (size_t m = 0; m < COUNT_OF(names); m++) {
        g_autoptr(json_t) cases = vectors_of(names[m]);
        for (size_t i = 0; i < json_array_size(cases); i++) {
            g_autoptr(GBytes) table = vector_table(json_array_get(cases, i));
            BlitMachine machine = *blit_machine(names[m], NULL);
            machine.table_bytes = (int)g_bytes_get_size(table);
            check_every_style(table, &machine);
        }
    }
}

Test(hex_text, a_column_of_text_may_look_like_anything) {
    static const char *const alphabets[] = {"0123456789ABCDEF", "AB12  ", " ;#|:/*",
                                            "\xDB\xDD\x01Z", "dbw $0x,"};
    Random random = {1};
    for (size_t round = 0; round < 100; round++) {
        const char *const alphabet = alphabets[round % COUNT_OF(alphabets)];
        uint8_t bytes[128];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)alphabet[random_below(&random, strlen(alphabet))];
        g_autoptr(GBytes) table = g_bytes_new(bytes, sizeof bytes);
        check_every_style(table, blit_machine("tms9918", NULL));
    }
}

static GBytes *parse(const char *machine, const char *text, WordOrder words, GError **error) {
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    return sprite_table_parse(content, blit_machine(machine, NULL), words, "t", error);
}

static void assert_error(const char *machine, const char *text, const char *cause) {
    g_autoptr(GError) error = NULL;
    cr_assert_null(parse(machine, text, WORDS_DETECT, &error), "%s", text);
    assert_contains(error->message, cause);
}

Test(hex_text, repeated_rows_are_written_out) {
    g_autoptr(GBytes) table =
        parse("tms9918",
              "00000000  01 02 03 04 05 06 07 08  09 0a 0b 0c 0d 0e 0f 10  |................|\n"
              "00000010  f0 f0 f0 f0 f0 f0 f0 f0  f0 f0 f0 f0 f0 f0 f0 f1  |................|\n*\n"
              "00000080\n",
              WORDS_DETECT, NULL);
    cr_assert_not_null(table);
    const uint8_t *const bytes = g_bytes_get_data(table, NULL);
    cr_assert(bytes[15] == 0x10 && bytes[112] == 0xF0 && bytes[127] == 0xF1);
}

Test(hex_text, faults_are_named) {
    assert_error("damecon", "00 01 02 03 04 05 06 09\n10 11 12 1G 14 15 16 17\n",
                 "line 2: '1G' is not hexadecimal");
    assert_error("damecon", "10 11 12 13 14 15 16 17\n", "16 bytes for damecon, found 8 in hex");
    assert_error("damecon", "16, 120, 1, 0, 16, 40, 1, 0, 16, 60, 1, 0, 99, 80, 1, 0",
                 "line 1: '120'");
    assert_error("damecon", "0: 10 11 12 13\n4: 10 11 12 13\n4: 10 11 12 13\nC: 10 11 12 13\n",
                 "line 3: the address");
}

Test(hex_text, half_a_table_in_hex_is_not_taken_for_binary) {
    g_autofree char *text = g_strnfill(256, 'a');
    assert_error("nes", text, "found 128 in hex");
}

Test(hex_text, bare_words_on_the_pc_engine_are_not_guessed) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 256; i++)
        g_string_append(text, "0102 ");
    assert_error("pce", text->str, "--words little");
    g_autoptr(GBytes) table = parse("pce", text->str, WORDS_LITTLE, NULL);
    cr_assert_eq(*(const uint8_t *)g_bytes_get_data(table, NULL), 2);
}

Test(hex_text, any_bytes_of_the_right_size_are_a_table) {
    for (int value = 0; value < 256; value++) {
        uint8_t bytes[160];
        memset(bytes, value, sizeof bytes);
        bytes[3] = g_ascii_isxdigit(value) ? 'P' : bytes[3];
        g_autoptr(GBytes) content = g_bytes_new(bytes, sizeof bytes);
        g_autoptr(GBytes) table =
            sprite_table_parse(content, blit_machine("gb", NULL), WORDS_DETECT, "t", NULL);
        cr_assert(table && g_bytes_equal(table, content), "%d", value);
    }
}

Test(hex_text, damaged_text_gives_a_whole_table_or_an_error) {
    static const char noise[] = "0f DB$:;|*\n\t{}<>#-x\xC3";
    const BlitMachine *const machine = blit_machine("damecon", NULL);
    g_autoptr(GBytes) table = g_bytes_new("P0abP@  PP\1\2\x90 \0\0", 16);
    Random random = {2};
    for (size_t round = 0; round < 4000; round++) {
        gsize size = 0;
        char *const text =
            g_bytes_unref_to_data(write_as(&RANDOM_PICK(&random, styles), table, machine), &size);
        for (int damage = random_between(&random, 1, 6); damage > 0; damage--) {
            const uint32_t at = random_below(&random, size);
            text[at] = RANDOM_PICK(&random, noise);
        }
        g_autoptr(GBytes) content = g_bytes_new_take(text, size);
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) read = sprite_table_parse(content, machine, WORDS_DETECT, "t", &error);
        if (read ? error || g_bytes_get_size(read) != 16 : !error)
            cr_assert_fail("round %zu", round);
    }
}

Test(hex_text, od_repeats_are_counted_in_the_base_of_its_addresses) {
    static const char *const forms[][2] = {
        {"-Ao", "-tx1"}, {"-Ad", "-tx1"}, {"-Ax", "-tx1z"}, {"-Ao", "-tx2"}};
    /* One row of sprites among parked ones, at each place, and then none. */
    for (size_t at = 0; at <= 256; at += 16) {
        uint8_t table[256 + 16];
        memset(table, 0xFF, sizeof table);
        random_bytes(table + at, 16, at);
        const char *const path = scratch_bytes("oam", table, 256);
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            const char *const dump = RUN("od", forms[i][0], forms[i][1], path).out;
            g_autoptr(GBytes) text = g_bytes_new_static(dump, strlen(dump));
            g_autoptr(GBytes) read =
                sprite_table_parse(text, blit_machine("nes", NULL), WORDS_DETECT, "t", NULL);
            cr_assert(read && memcmp(g_bytes_get_data(read, NULL), table, 256) == 0, "%s", dump);
        }
    }
}

Test(hex_text, xxd_without_its_text_is_bytes_as_written) {
    uint8_t bytes[512];
    random_bytes(bytes, sizeof bytes, 1);
    const BlitMachine *const pce = blit_machine("pce", NULL);
    g_autoptr(GBytes) table = g_bytes_new_static(bytes, sizeof bytes);
    g_autoptr(GBytes) text =
        write_as(&(Style){"", "", "%08x: ", "%04x", " ", "\n", 16, 2}, table, pce);
    g_autoptr(GBytes) read = sprite_table_parse(text, pce, WORDS_DETECT, "t", NULL);
    cr_assert(read && g_bytes_equal(read, table));
}
