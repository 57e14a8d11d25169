#include "sprite_table.h"

#include "files.h"
#include "hex_row.h"

#include <string.h>

#define ROW(rows, i) (&g_array_index(rows, HexRow, i))

typedef struct {
    GArray *rows;    /* of HexRow: the data and the marks for repeats */
    char *complaint; /* about the first line that seemed meant as data but was not */
    bool all_hex;    /* no line was skipped */
} Dump;

static void dump_clear(Dump *dump) {
    g_clear_pointer(&dump->rows, g_array_unref);
    g_free(dump->complaint);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dump, dump_clear)

/* NULL if the content is binary. A column of characters may be in any 8-bit set. */
static char *as_text(GBytes *content) {
    size_t size = 0;
    const char *const data = g_bytes_get_data(content, &size);
    char *const text = text_decode(content, "", NULL);
    return text || memchr(data, 0, size)
               ? text
               : g_convert(data, (gssize)size, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}

/* hexdump and od end with an address alone, which closes any repeat before it. */
static void mark_end_address(HexRow *row, const char *text, const GArray *rows) {
    const HexRow *before = rows->len ? ROW(rows, rows->len - 1) : NULL;
    if (rows->len > 1 && before->kind == ROW_REPEAT)
        before--;
    const size_t digits = strspn(text, HEX_DIGITS);
    if (before && before->plain_address && !text[digits] && (int)digits == before->address_digits) {
        g_byte_array_set_size(row->bytes, 0);
        row->kind = ROW_DATA;
        row->labelled = row->has_address = true;
        row->address = g_ascii_strtoull(text, NULL, 16);
    }
}

/* An initialiser, where a number with no prefix is decimal. Bare hex is also listed in square
 * brackets, so those need a 0x, or else no number with a letter or a leading zero. */
static bool is_source(const char *text) {
    return g_regex_match_simple(
        "\\][\\w\\s]{0,40}=\\s{0,40}\\{|=\\s{0,40}\\[[^]]{0,200}0[xX]|"
        "\\A(?:[^=]{0,200}=)?\\s*+\\[(?:[][\\s,]++|0\\b|[1-9]\\d{0,2}\\b)++;?\\s*\\z",
        text, G_REGEX_RAW, 0);
}

static Dump read_rows(const char *text) {
    Dump dump = {g_array_new(false, false, sizeof(HexRow)), NULL, true};
    g_array_set_clear_func(dump.rows, hex_row_clear);
    g_autoptr(GRegex) spaces = g_regex_new("[\\x{A0}\\x{202F}\\x{3000}]", 0, 0, NULL);
    g_autofree char *spaced = g_regex_replace_literal(spaces, text, -1, 0, " ", 0, NULL);
    const bool in_source = is_source(spaced);
    int line = 1;
    for (char *start = spaced, *next; *start; start = next, line++) {
        const size_t length = strcspn(start, "\r\n");
        next = start + length + (g_str_has_prefix(start + length, "\r\n") ? 2 : start[length] != 0);
        start[length] = 0;
        HexRow row = hex_row_parse(g_strchomp(start), line, in_source);
        mark_end_address(&row, start, dump.rows);
        dump.all_hex &= row.kind != ROW_OTHER;
        if (row.complaint && !dump.complaint)
            dump.complaint = g_strdup_printf("line %d: %s", line, row.complaint);
        if (row.kind == ROW_DATA || row.kind == ROW_REPEAT)
            g_array_append_val(dump.rows, row);
        else
            hex_row_clear(&row);
    }
    return dump;
}

static size_t total_bytes(const GArray *rows) {
    size_t total = 0;
    for (guint i = 0; i < rows->len; i++)
        total += ROW(rows, i)->bytes->len;
    return total;
}

static uint64_t first_number(const HexRow *row) {
    uint64_t number = 0;
    for (size_t i = 0; i < row->group; i++)
        number = number << 8 | row->bytes->data[i];
    return number;
}

/* Addresses that are written just like the data show only in how they advance. */
static void find_bare_addresses(GArray *rows, guint first) {
    for (guint i = first; i < rows->len; i++) {
        const HexRow *const row = ROW(rows, i);
        if (row->labelled || row->group > 8 || row->bytes->len <= row->group)
            return;
        const uint64_t step = i > first ? first_number(row) - first_number(row - 1) : 0;
        if (i > first && step != row[-1].bytes->len - row->group &&
            step != row[-1].bytes->len / row->group - 1)
            return;
    }
    for (guint i = first; i < rows->len && first + 1 < rows->len; i++) {
        HexRow *const row = ROW(rows, i);
        row->labelled = row->has_address = true;
        row->address = first_number(row);
        g_byte_array_remove_range(row->bytes, 0, (guint)row->group);
    }
}

static bool numbers_columns(const HexRow *row) {
    const size_t count = row->group ? row->bytes->len / row->group : 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t last = row->bytes->data[(i + 1) * row->group - 1];
        if (last != i * row->group && last != i)
            return false;
    }
    return count >= 4;
}

/* Drops lines such as "Frame: 1234" from above rows of several numbers. */
static void drop_captions(GArray *rows, size_t expected) {
    guint count = 0;
    for (; count < rows->len; count++) {
        const HexRow *const row = ROW(rows, count);
        if (!row->labelled || row->has_address || row->bytes->len != row->group || row->group > 3)
            break;
    }
    if (count < rows->len && total_bytes(rows) > expected)
        g_array_remove_range(rows, 0, count);
}

/* Drops the rows that number the columns. */
static void drop_headings(GArray *rows, size_t expected) {
    if (total_bytes(rows) != expected && rows->len > 1)
        find_bare_addresses(rows, numbers_columns(ROW(rows, 0)));
    guint addressed = 0;
    for (guint i = 0; i < rows->len; i++)
        addressed += ROW(rows, i)->has_address;
    const bool mostly_addressed = addressed > 0 && 2 * addressed >= rows->len;
    const bool too_long = total_bytes(rows) > expected;
    guint kept = 0;
    for (guint i = 0; i < rows->len; i++) {
        HexRow *const row = ROW(rows, i);
        const bool heading =
            !row->has_address && numbers_columns(row) && (mostly_addressed || (too_long && i == 0));
        if (heading)
            continue;
        const HexRow held = *ROW(rows, kept);
        *ROW(rows, kept++) = *row;
        *row = held;
    }
    g_array_set_size(rows, kept);
}

/* The value of an address that was read as hex, were its digits in another base. */
static uint64_t in_base(uint64_t address, unsigned base) {
    uint64_t value = 0;
    for (int shift = 60; shift >= 0; shift -= 4) {
        const unsigned digit = address >> shift & 15;
        if (digit >= base)
            return UINT64_MAX;
        value = value * base + digit;
    }
    return value;
}

/* Neighbouring rows must follow on. If repeats part them all, only the table's size can tell. */
static bool addresses_are_in_base(const GArray *rows, unsigned base, size_t expected) {
    bool confirmed = false;
    for (guint i = 1; i < rows->len; i++) {
        const HexRow *const row = ROW(rows, i), *const before = row - 1;
        if (!row->has_address || !before->has_address)
            continue;
        if (in_base(row->address, base) - in_base(before->address, base) != before->bytes->len)
            return false;
        confirmed = true;
    }
    const HexRow *const last = ROW(rows, rows->len - 1);
    return confirmed ||
           in_base(last->address, base) + last->bytes->len - in_base(ROW(rows, 0)->address, base) ==
               expected;
}

/* od counts in octal or decimal, which decides how many rows a "*" stands for. */
static void settle_address_base(GArray *rows, size_t expected) {
    if (rows->len == 0 || addresses_are_in_base(rows, 16, expected))
        return;
    const unsigned base = addresses_are_in_base(rows, 8, expected)    ? 8
                          : addresses_are_in_base(rows, 10, expected) ? 10
                                                                      : 16;
    for (guint i = 0; i < rows->len; i++)
        ROW(rows, i)->address = in_base(ROW(rows, i)->address, base);
}

/* What the addresses count, in bytes: 1 or 2, or 0 if they are only labels. */
static size_t address_unit(const GArray *rows) {
    for (guint i = 1; i < rows->len; i++) {
        const HexRow *const row = ROW(rows, i), *const before = row - 1;
        if (!row->has_address || !before->has_address)
            continue;
        const uint64_t step = row->address - before->address, bytes = before->bytes->len;
        if (step > 1 && (step == bytes || 2 * step == bytes))
            return step == bytes ? 1 : 2;
    }
    return 0;
}

/* Appends the rows, with each "*" written out. */
static bool join_rows(const GArray *rows, GByteArray *table, const char *path, GError **error) {
    const size_t unit = address_unit(rows);
    const HexRow *before = NULL;
    for (guint i = 0; i < rows->len; i++) {
        const HexRow *const row = ROW(rows, i);
        if (row->kind == ROW_REPEAT)
            continue;
        if (before && before->has_address && row->has_address && before->bytes->len) {
            const guint bytes = before->bytes->len;
            const uint64_t step = (row->address - before->address) * MAX(unit, 1);
            const bool repeats = row != before + 1 && step > 0 && step % bytes == 0 &&
                                 step < TABLE_MAX_TEXT_BYTES && table->len < TABLE_MAX_TEXT_BYTES;
            for (uint64_t at = bytes; repeats && at < step; at += bytes)
                g_byte_array_append(table, before->bytes->data, bytes);
            if (unit && row->address <= before->address)
                return fail(error, "%s: line %d: the address does not follow that on line %d", path,
                            row->line, before->line);
        }
        g_byte_array_append(table, row->bytes->data, row->bytes->len);
        before = row;
    }
    return true;
}

/* The PC Engine's positions have ten bits, and programs leave the other six clear. */
static bool has_small_positions(const GByteArray *table, size_t high_byte) {
    for (size_t at = 0; at + 4 <= table->len; at += 8) {
        if (table->data[at + high_byte] > 3 || table->data[at + 2 + high_byte] > 3)
            return false;
    }
    return true;
}

/* WORDS_DETECT if nothing tells. */
static WordOrder detect_word_order(const GArray *rows, const GByteArray *table,
                                   const BlitMachine *machine) {
    for (guint i = 0; i < rows->len; i++) {
        if (ROW(rows, i)->gutter != GUTTER_SILENT)
            return ROW(rows, i)->gutter == GUTTER_SWAPPED ? WORDS_LITTLE : WORDS_BIG;
    }
    const HexRow *const row = ROW(rows, 0);
    const bool from_hexdump = row->plain_address && ROW(rows, rows->len - 1)->bytes->len == 0;
    if (from_hexdump || (row->plain_address && row->address_digits == 7))
        return WORDS_LITTLE;
    if (row->are_values || address_unit(rows) == 2 || machine->big_endian)
        return machine->big_endian ? WORDS_BIG : WORDS_LITTLE;
    const bool has_words = machine->table_bytes == 8 * machine->entries;
    if (!has_words || row->group > 2)
        return WORDS_BIG;
    const bool values = has_small_positions(table, 0), bytes = has_small_positions(table, 1);
    if (values != bytes)
        return values ? WORDS_LITTLE : WORDS_BIG;
    const bool from_xxd =
        !row->plain_address && row->address_digits == 8 && address_unit(rows) == 1;
    return from_xxd ? WORDS_BIG : WORDS_DETECT;
}

static bool put_words_in_order(const GArray *rows, GByteArray *table, const BlitMachine *machine,
                               WordOrder words, const char *path, GError **error) {
    const size_t group = ROW(rows, 0)->group;
    if (group != 2 && group != 4 && !(group == 8 && ROW(rows, 0)->are_values))
        return true;
    for (guint i = 1; i < rows->len; i++) {
        if (ROW(rows, i)->bytes->len && ROW(rows, i)->group != group)
            return fail(error, "%s: line %d: the numbers are not of the size of those on line %d",
                        path, ROW(rows, i)->line, ROW(rows, 0)->line);
    }
    words = words == WORDS_DETECT ? detect_word_order(rows, table, machine) : words;
    if (words == WORDS_LITTLE)
        swap_groups(table->data, table->len, group);
    return words != WORDS_DETECT ||
           fail(error,
                "%s: cannot tell whether 1234 is a word (--words little) or the bytes 12 34 "
                "(--words big)",
                path);
}

static bool fail_size(const BlitMachine *machine, size_t found, const char *form,
                      const char *complaint, const char *path, GError **error) {
    g_autoptr(GString) hint = g_string_new(NULL);
    for (const BlitMachine *row = blit_machines(); row->name; row++) {
        if (strcmp(row->name, machine->name) == 0 && (size_t)row->table_bytes == found)
            g_string_printf(hint, ", which would suit --%s %s", row->option, row->mode);
    }
    if (complaint)
        g_string_printf(hint, "; %s", complaint);
    return fail(error, "%s: expected a table of %d bytes for %s, found %zu%s%s", path,
                machine->table_bytes, machine->name, found, form, hint->str);
}

GBytes *sprite_table_parse(GBytes *content, const BlitMachine *machine, WordOrder words,
                           const char *path, GError **error) {
    const size_t size = g_bytes_get_size(content), expected = (size_t)machine->table_bytes;
    g_autofree char *text = size > 0 && size <= TABLE_MAX_TEXT_BYTES ? as_text(content) : NULL;
    g_auto(Dump) dump = read_rows(text ? text : "");
    /* Text cannot hold a table in as many characters, but may be half of one. */
    if (size == expected && !(dump.all_hex && 4 * total_bytes(dump.rows) >= size && size > 16))
        return g_bytes_ref(content);
    drop_captions(dump.rows, expected);
    drop_headings(dump.rows, expected);
    settle_address_base(dump.rows, expected);
    g_autoptr(GByteArray) table = g_byte_array_new();
    if (!join_rows(dump.rows, table, path, error))
        return NULL;
    if (table->len != expected) {
        const bool hex = dump.complaint || (table->len && (dump.all_hex || table->len > size / 16));
        fail_size(machine, hex ? table->len : size,
                  hex    ? " in hex"
                  : size ? " in binary"
                         : "",
                  dump.complaint, path, error);
        return NULL;
    }
    return put_words_in_order(dump.rows, table, machine, words, path, error)
               ? g_byte_array_free_to_bytes(g_steal_pointer(&table))
               : NULL;
}
