#include "listing.h"

enum { MAX_BYTES_PER_LINE = 16 };

void listing_comment(Listing listing, const char *format, ...) {
    if (listing.format == LISTING_BINARY)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append_printf(listing.content,
                           listing.format == LISTING_C ? "%s/* %s */\n" : "%s; %s\n",
                           listing.content->len ? "\n" : "", text);
}

void listing_constant(Listing listing, const char *name, const char *suffix, int value) {
    g_autofree char *whole = g_strconcat(name, "_", suffix, NULL);
    g_autofree char *upper = g_ascii_strup(whole, -1);
    if (listing.format == LISTING_C)
        g_string_append_printf(listing.content, "#define %s %d\n", upper, value);
    else if (listing.format == LISTING_ASSEMBLER)
        g_string_append_printf(listing.content, "%s equ %d\n", whole, value);
}

static void append_line(Listing listing, const uint8_t *bytes, size_t count) {
    static const char digits[] = "0123456789ABCDEF";
    const bool c = listing.format == LISTING_C;
    char line[sizeof "        db " + MAX_BYTES_PER_LINE * sizeof "0x00,"];
    char *end = g_stpcpy(line, c ? "   " : "        db ");
    for (size_t i = 0; i < count; i++) {
        if (c) {
            *end++ = ' ';
            *end++ = '0';
        }
        *end++ = c ? 'x' : '#';
        *end++ = digits[bytes[i] >> 4];
        *end++ = digits[bytes[i] & 15];
        if (c || i + 1 < count)
            *end++ = ',';
    }
    *end++ = '\n';
    g_string_append_len(listing.content, line, end - line);
}

void listing_block(Listing listing, const char *name, const uint8_t *bytes, size_t count,
                   size_t row_bytes) {
    if (listing.format == LISTING_BINARY) {
        g_string_append_len(listing.content, (const char *)bytes, (gssize)count);
        return;
    }
    if (listing.format == LISTING_C)
        g_string_append_printf(listing.content, "const unsigned char %s[%zu] = {\n", name, count);
    else
        g_string_append_printf(listing.content, "%s:\n", name);
    for (size_t row = 0; row < count; row += row_bytes)
        for (size_t done = 0; done < row_bytes; done += MAX_BYTES_PER_LINE)
            append_line(listing, bytes + row + done, MIN(row_bytes - done, MAX_BYTES_PER_LINE));
    if (listing.format == LISTING_C)
        g_string_append(listing.content, "};\n");
}

void listing_align_to_page(Listing listing) {
    if (listing.format == LISTING_ASSEMBLER)
        g_string_append(listing.content, "        defs (0 - $) and 255\n");
}

char *listing_name(const char *text) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS, '_');
    return g_strconcat(g_ascii_isalpha(lower[0]) ? "" : "sprite_", lower, NULL);
}
