#include "hex_row.h"

#include <string.h>

#define SEPARATORS " \t,{}[]()\"'\\"

/* These also keep the time for a very long line in proportion. */
enum { MAX_LABEL_LENGTH = 100, MAX_GUTTER_BYTES = 64 };

typedef struct {
    const char *start, *end; /* the whole word */
    const char *digits;
    size_t length; /* of the digits; 0 if the word is not a number */
    bool marked;   /* as hexadecimal */
} Token;

static Token next_token(const char *text) {
    static const char *const prefixes[] = {"0x", "#$", "$", "&h", "&", "#", "x", ">"};
    Token token = {.start = text + strspn(text, SEPARATORS "-:")};
    token.end = token.start + strcspn(token.start, SEPARATORS "-:|;");
    token.digits = token.start;
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes) && !token.marked; i++) {
        token.marked = g_ascii_strncasecmp(token.start, prefixes[i], strlen(prefixes[i])) == 0;
        token.digits += token.marked ? strlen(prefixes[i]) : 0;
    }
    token.length = strspn(token.digits, HEX_DIGITS);
    const char *after = token.digits + token.length;
    if (after + 1 == token.end && !token.marked && g_ascii_tolower(*after) == 'h') {
        token.marked = true;
        after++;
        /* The 0 in 0FFh only makes it a number. */
        if (token.length % 2 && token.length > 1 && *token.digits == '0')
            token.digits++, token.length--;
    }
    token.length = after == token.end ? token.length : 0;
    return token;
}

static void set_address(HexRow *row, Token token) {
    row->labelled = true;
    row->has_address = token.length > 0 && token.length <= 16;
    row->address = row->has_address ? g_ascii_strtoull(token.digits, NULL, 16) : 0;
    row->address_digits = (int)token.length;
}

/* Skips "0200:", "7E:0400", "$00/0200", "OAM:FE00:", "[0200]", "0200>", "0x1f40 <oam+8>:",
 * "sprite 3:" or "oam =". */
static const char *skip_label(HexRow *row, const char *text) {
    static GRegex *label;
    if (!label)
        label =
            g_regex_new("^(?![[:xdigit:]]{2}:[[:xdigit:]]{2}:[[:xdigit:]]{2}\\b)(?:"
                        "(?:[^\\s:|,(/`]+[:/`])+([[:xdigit:]]{4,})\\b:?(?=\\s)|"
                        "\\[(\\$?[[:xdigit:]]{3,8})\\]:?(?=\\s++[^[])|([[:xdigit:]]{3,8})>(?=\\s)|"
                        "(?:[a-fA-F]*+[g-zG-Z_]\\w*+\\s++)?([^\\s:|,(]+)\\s*(?:<[^>]*>\\s*)?(?:[:|]"
                        "|=\\s*(?:b(?=['\"]))?))",
                        G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(label, text, (gssize)strnlen(text, MAX_LABEL_LENGTH), 0, 0, &match,
                            NULL))
        return text;
    int start = 0, end = 0;
    g_match_info_fetch_pos(match, g_match_info_get_match_count(match) - 1, &start, NULL);
    g_match_info_fetch_pos(match, 0, NULL, &end);
    set_address(row, next_token(text + start));
    return text + end + strspn(text + end, " \t|");
}

/* In source code, only a list after "=" is data: not a length or another constant. */
static const char *skip_declaration(HexRow *row, const char *text) {
    const char *const equals = text + strcspn(text, "=/#");
    if (*equals != '=')
        return skip_label(row, text);
    const char *const list = equals + 1 + strspn(equals + 1, " \t");
    return *list == '{' || *list == '[' ? list : "";
}

/* Skips an assembler's directive, with any label before it. Gives its size in bytes, or 0 if the
 * numbers are as in a dump. */
static size_t skip_directive(const char **text) {
    static const struct {
        const char *name;
        size_t bytes;
    } directives[] = {{"db", 1},   {"byte", 1}, {"byt", 1},  {"defb", 1}, {"dc.b", 1}, {"dw", 2},
                      {"word", 2}, {"defw", 2}, {"dc.w", 2}, {"dc.l", 4}, {"long", 4}, {"hex", 0}};
    const char *word = *text;
    for (int words = 0; words < 2; words++) {
        word += strspn(word, " \t.!");
        const size_t length = strcspn(word, " \t");
        for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
            if (length != strlen(directives[i].name) ||
                g_ascii_strncasecmp(word, directives[i].name, length) != 0)
                continue;
            /* DB is also a byte. */
            if (i == 0 && (word == *text || word[-1] != '.') && !next_token(word + length).marked &&
                (words || next_token(word + length).end[0] != ',' || word[length] == ','))
                continue;
            *text = word + length;
            return directives[i].bytes;
        }
        if (next_token(word).length)
            break;
        word += length;
    }
    return 0;
}

void swap_groups(uint8_t *bytes, size_t count, size_t group) {
    for (size_t at = 0; at + group <= count; at += group) {
        for (uint8_t *low = bytes + at, *high = low + group - 1; low < high; low++, high--) {
            const uint8_t held = *low;
            *low = *high;
            *high = held;
        }
    }
}

/* Viewers differ over all else, but show these as themselves. */
static char *letters_of(const uint8_t *bytes, size_t count) {
    GString *const letters = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        if (g_ascii_isgraph(bytes[i]) && !strchr(".|?<>", bytes[i]))
            g_string_append_c(letters, (char)bytes[i]);
    }
    return g_string_free(letters, false);
}

/* 0 if the text is not these bytes, 1 if it has their letters, 2 if each is also in its place. */
static int likeness(const char *gutter, const uint8_t *bytes, size_t count, size_t group) {
    g_autofree uint8_t *copy = g_memdup2(bytes, count);
    swap_groups(copy, count, group);
    g_autofree char *expected = letters_of(copy, count);
    g_autofree char *found = letters_of((const uint8_t *)gutter, strlen(gutter));
    if (strcmp(expected, found) != 0)
        return 0;
    for (size_t i = 0; i < count; i++)
        copy[i] = g_ascii_isprint(copy[i]) ? copy[i] : '.';
    g_autofree char *dotted = g_strndup((const char *)copy, count);
    return strstr(gutter, g_strstrip(dotted)) ? 2 : 1;
}

static bool is_comment(const char *text) {
    return *text == ';' || g_str_has_prefix(text, "//") || g_str_has_prefix(text, "/*") ||
           (*text == '#' && !next_token(text).length);
}

/* Whether `rest` is the row's bytes as text, which may itself look like more numbers. */
static bool is_gutter(HexRow *row, const char *rest) {
    const size_t count = row->bytes->len, gap = strspn(rest, " \t|:");
    if (count < 4 || count % 2 || count > MAX_GUTTER_BYTES || !rest[gap])
        return false;
    /* What could be more numbers must leave no byte unaccounted for. */
    size_t printable = 0;
    for (size_t i = 0; i < count; i++)
        printable += g_ascii_isxdigit(row->bytes->data[i]) || row->bytes->data[i] == ' ';
    const bool all_digits = !rest[strspn(rest, " \t" HEX_DIGITS)];
    if (g_utf8_strlen(rest + gap, -1) > (glong)count + 2 || (all_digits && printable < count))
        return false;
    rest += g_str_has_prefix(rest, " : ") ? 3 : 0;
    const int as_written = likeness(rest, row->bytes->data, count, 1);
    const int swapped = likeness(rest, row->bytes->data, count, row->group);
    if (as_written != swapped)
        row->gutter = swapped > as_written ? GUTTER_SWAPPED : GUTTER_AS_WRITTEN;
    return as_written || swapped;
}

/* Text in a character set of the viewer's own. */
static bool is_foreign_gutter(const HexRow *row, const char *rest) {
    if (row->bytes->len > MAX_GUTTER_BYTES)
        return false;
    const size_t gap = strspn(rest, " \t|:");
    const glong spare = g_utf8_strlen(rest + gap, -1) - (glong)row->bytes->len;
    return row->bytes->len >= 8 && spare >= -1 && spare <= 1 && row->bytes->len % 8 == 0 &&
           (gap > 1 || *rest != ' ' || !next_token(rest).length);
}

static bool append_number(HexRow *row, Token token, bool decimal, size_t size) {
    if (decimal && !token.marked) {
        g_autofree char *digits = g_strndup(token.digits, token.length);
        guint64 value = 0;
        size = size ? size : row->group ? row->group : 1;
        if (size > 4 ||
            !g_ascii_string_to_unsigned(digits, 10, 0, (1ULL << 8 * size) - 1, &value, NULL))
            return false;
        for (size_t i = size; i-- > 0;)
            g_byte_array_append(row->bytes, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
    } else {
        if (!size && !token.marked && token.length % 2)
            return false;
        size = size ? size : (token.length + 1) / 2;
        if (token.length > 2 * size)
            return false;
        for (ptrdiff_t at = (ptrdiff_t)token.length - 2 * (ptrdiff_t)size;
             at < (ptrdiff_t)token.length; at += 2) {
            const int high = at < 0 ? 0 : g_ascii_xdigit_value(token.digits[at]);
            const int low = at < -1 ? 0 : g_ascii_xdigit_value(token.digits[at + 1]);
            g_byte_array_append(row->bytes, &(uint8_t){(uint8_t)(high << 4 | low)}, 1);
        }
    }
    row->are_values |= token.marked || decimal;
    row->group = row->group ? row->group : size;
    return size == row->group || !next_token(token.end).length; /* the last may be short */
}

/* Returns the first word that is neither data nor what may follow it, or NULL. */
static const char *read_numbers(HexRow *row, const char *text, bool decimal, size_t size) {
    for (;;) {
        if (!decimal &&
            (is_gutter(row, text) || (is_foreign_gutter(row, text) && !next_token(text).length)))
            return NULL;
        /* A semicolon between two numbers, with no space, is a spreadsheet's separator. */
        text += row->bytes->len && text[0] == ';' && g_ascii_isxdigit(text[1]) &&
                next_token(text + 1).length == 2 * row->group;
        const Token token = next_token(text);
        if (!*token.start || is_comment(token.start))
            return NULL;
        if (*token.start == '|') {
            for (Token bar = token; *bar.start == '|'; bar = next_token(text))
                text = bar.start + 1;
            continue;
        }
        const guint before = row->bytes->len;
        if (!token.length || !append_number(row, token, decimal, size)) {
            g_byte_array_set_size(row->bytes, before);
            return is_foreign_gutter(row, text) ? NULL : token.start;
        }
        text = token.end;
    }
}

static char *complain(const char *text, const char *word) {
    int numbers = 0, others = 0;
    for (Token token = next_token(text); *token.start;
         token = next_token(token.end + (token.end == token.start)))
        ++*(token.length ? &numbers : &others);
    const size_t length = strcspn(word, SEPARATORS);
    const bool long_run = strspn(word, HEX_DIGITS) > 16;
    if (numbers <= others + 1 && !long_run)
        return NULL;
    g_autofree char *start = g_strndup(word, MIN(length, 20));
    g_autofree char *quoted = g_strescape(start, NULL);
    return g_strdup_printf("'%s%s' is not %s", quoted, length > 20 ? "..." : "",
                           next_token(word).length ? "whole bytes like its neighbours, in hex"
                                                   : "hexadecimal");
}

/* A first number that is written unlike the next. One that is like it takes other rows to tell. */
static bool is_plain_address(Token first) {
    const Token second = next_token(first.end);
    if (!first.length || first.length > 16 || !second.length || !g_ascii_isspace(*first.end))
        return false;
    return first.marked != second.marked || (first.length > 2 && first.length != second.length);
}

HexRow hex_row_parse(const char *text, int line, bool in_source) {
    HexRow row = {.line = line, .bytes = g_byte_array_new()};
    text += strspn(text, " \t");
    if (strcmp(text, "*") == 0)
        row.kind = ROW_REPEAT;
    if (row.kind == ROW_REPEAT || is_comment(text))
        return row;
    const char *numbers = in_source ? skip_declaration(&row, text) : skip_label(&row, text);
    const size_t size = skip_directive(&numbers);
    const Token first = next_token(numbers);
    if (!row.labelled && !size && !in_source && is_plain_address(first)) {
        set_address(&row, first);
        row.plain_address = true;
        numbers = first.end;
    }
    const char *const stray = read_numbers(&row, numbers, size || in_source, size);
    row.kind = stray ? ROW_OTHER : row.bytes->len ? ROW_DATA : ROW_BLANK;
    row.complaint = stray ? complain(text, stray) : NULL;
    return row;
}

void hex_row_clear(void *row) {
    g_byte_array_unref(((HexRow *)row)->bytes);
    g_free(((HexRow *)row)->complaint);
}
