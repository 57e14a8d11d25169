#include "routine.h"

#include "formats/files.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_SOURCE_BYTES = 16 << 20, ASSEMBLY_SECONDS = 10, ASSEMBLY_BYTES = 1 << 30 };
/* The header that the CPC's disc system puts before a binary. */
enum { AMSDOS_BYTES = 128, AMSDOS_ADDRESS = 21, AMSDOS_LENGTH = 24, AMSDOS_CHECKSUM = 67 };

extern const char embedded_plain_asm[], embedded_tuned_asm[], embedded_separate_asm[];
static const struct {
    const char *name, *source;
} built_in[] = {{"z80:plain", embedded_plain_asm},
                {"z80:tuned", embedded_tuned_asm},
                {"z80:separate", embedded_separate_asm}};

static size_t word_at(const uint8_t *bytes) {
    return (size_t)(bytes[0] | bytes[1] << 8);
}

static bool has_amsdos_header(const uint8_t *bytes, size_t size) {
    if (size < AMSDOS_BYTES)
        return false;
    size_t sum = 0;
    for (size_t i = 0; i < AMSDOS_CHECKSUM; i++)
        sum += bytes[i];
    return sum != 0 && sum == word_at(bytes + AMSDOS_CHECKSUM);
}

static bool take_binary(Routine *routine, GBytes *binary, const char *name, GError **error) {
    size_t size = 0, origin = ROUTINE_ORIGIN;
    const uint8_t *bytes = g_bytes_get_data(binary, &size);
    if (has_amsdos_header(bytes, size)) {
        origin = word_at(bytes + AMSDOS_ADDRESS);
        /* A disc pads files to whole records. A length of 0 is 64 KiB that wrapped round. */
        const size_t length = word_at(bytes + AMSDOS_LENGTH);
        size = length ? MIN(size - AMSDOS_BYTES, length) : size - AMSDOS_BYTES;
        bytes += AMSDOS_BYTES;
    }
    if (size == 0 || origin == 0xFFFF)
        return fail(error, "%s: holds no code", name);
    if (size > ROUTINE_MAX_BYTES)
        return fail(error, "%s: %zu bytes of code is past the limit of %d", name, size,
                    ROUTINE_MAX_BYTES);
    if (origin != ROUTINE_ORIGIN)
        return fail(error, "%s: starts at 0x%04zX, but routines are loaded and entered at 0x%04X",
                    name, origin, ROUTINE_ORIGIN);
    memcpy(routine->code, bytes, size);
    routine->size = (int)size;
    return true;
}

/* The path of a file in memory, which a child inherits and which no exit can leave behind. */
static char *memory_file(const char *text) {
    const int file = memfd_create("z80", 0);
    if (file < 0 || write(file, text, strlen(text)) != (ssize_t)strlen(text))
        g_error("making a file in memory: %s", g_strerror(errno));
    return g_strdup_printf("/proc/self/fd/%d", file);
}

/* A macro or an include can recur for ever. */
static void limit_assembler(void *unused) {
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_AS, &(struct rlimit){ASSEMBLY_BYTES, ASSEMBLY_BYTES});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm(ASSEMBLY_SECONDS);
}

static bool fail_assembly(const char *complaint, int status, const char *source, const char *name,
                          GError **error) {
    if (WIFSIGNALED(status) || strstr(complaint, "bad_alloc"))
        return fail(error, "%s: pasmo did not finish; does a macro or an include recur for ever?",
                    name);
    g_autoptr(GString) text = g_string_new(complaint);
    g_string_replace(text, source, name, 0);
    g_autofree char *valid = g_utf8_make_valid(text->str, MIN((gssize)text->len, 2000));
    return fail(error, "%s: does not assemble\n%s", name, g_strchomp(valid));
}

static bool assemble(Routine *routine, const char *text, const char *name, GError **error) {
    g_autofree char *source = memory_file(text);
    /* Source with no ORG of its own gets ours, and keeps its line numbers. */
    g_autofree char *preamble =
        g_strdup_printf(" org %d\n include \"%s\"\n", ROUTINE_ORIGIN, source);
    g_autofree char *wrapper = memory_file(preamble);
    g_autofree char *binary_path = memory_file("");
    g_autofree char *symbols_path = memory_file("");
    g_autofree char *folder = g_path_get_dirname(name);
    g_autofree char *complaint = NULL;
    int status = 0;
    char *argv[] = {"pasmo", "--amsdos", "-I", folder, wrapper, binary_path, symbols_path, NULL};
    if (!g_spawn_sync(NULL, argv, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                          G_SPAWN_STDOUT_TO_DEV_NULL,
                      limit_assembler, NULL, NULL, &complaint, &status, error)) {
        g_prefix_error(error, "%s: needs the assembler pasmo: ", name);
        return false;
    }
    if (status != 0)
        return fail_assembly(complaint, status, source, name, error);
    g_autofree char *symbols = NULL;
    routine->separate_data = g_file_get_contents(symbols_path, &symbols, NULL, NULL) &&
                             g_regex_match_simple("^separate_data\\s+EQU 0*[1-9A-F]", symbols,
                                                  G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
    g_autoptr(GBytes) binary = file_read(binary_path, MAX_SOURCE_BYTES, error);
    return binary && take_binary(routine, binary, name, error);
}

/* Comments may be in any 8-bit encoding, which pasmo does not mind. */
static char *source_text(GBytes *content, const char *name, GError **error) {
    size_t size = 0;
    const char *const bytes = g_bytes_get_data(content, &size);
    const bool eight_bit =
        size && !memchr(bytes, 0, size) && !g_utf8_validate_len(bytes, size, NULL);
    return eight_bit ? g_strndup(bytes, size) : text_decode(content, name, error);
}

bool routine_load(Routine *routine, const char *name, GError **error) {
    routine->separate_data = false;
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
        if (strcmp(name, built_in[i].name) == 0)
            return assemble(routine, built_in[i].source, name, error);
    if (g_str_has_prefix(name, "z80:") && !g_file_test(name, G_FILE_TEST_EXISTS))
        return fail(error, "%s: no such routine; the built-in ones are %s, %s and %s", name,
                    built_in[0].name, built_in[1].name, built_in[2].name);
    g_autoptr(GBytes) content = file_read(name, MAX_SOURCE_BYTES, error);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (!content || g_str_has_suffix(lower, ".bin"))
        return content && take_binary(routine, content, name, error);
    g_autofree char *text = source_text(content, name, error);
    if (!text)
        return false;
    /* pasmo knows neither a bare CR as the end of a line nor CP/M's end-of-file mark. */
    g_strdelimit(text, strchr(text, '\n') ? "\x1A" : "\x1A\r", '\n');
    return assemble(routine, text, name, error);
}
