#include "destinations.h"

#include "command.h"
#include "formats/files.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char *path;
    Format format;
} Destination;

char *format_name;
static GSList *destinations;
static Format printed_format = FORMAT_TEXT;

static const char *const format_names[] = {
    [FORMAT_TEXT] = "text",     [FORMAT_JSON] = "json",
    [FORMAT_HTML] = "html",     [FORMAT_MARKDOWN] = "markdown",
    [FORMAT_CSV] = "csv",       [FORMAT_JUNIT] = "junit",
    [FORMAT_GBENCH] = "gbench", [FORMAT_GBENCH_BRIEF] = "gbench-brief",
    [FORMAT_BY_NAME] = NULL};

/* FORMAT_BY_NAME if there is none of that name. */
static Format format_named(const char *name) {
    Format format = 0;
    while (format_names[format] && g_ascii_strcasecmp(format_names[format], name) != 0)
        format++;
    return format;
}

static Format format_of_path(const char *path, Format otherwise) {
    static const struct {
        const char *ending;
        Format format;
    } endings[] = {{".gbench.json", FORMAT_GBENCH},
                   {".json", FORMAT_JSON},
                   {".html", FORMAT_HTML},
                   {".htm", FORMAT_HTML},
                   {".md", FORMAT_MARKDOWN},
                   {".markdown", FORMAT_MARKDOWN},
                   {".csv", FORMAT_CSV},
                   {".xml", FORMAT_JUNIT},
                   {".txt", FORMAT_TEXT}};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(lower, endings[i].ending))
            return endings[i].format;
    return otherwise;
}

gboolean destination_option(const char *option, const char *path, void *unused, GError **error) {
    (void)unused;
    (void)error;
    Destination *const destination = g_new(Destination, 1);
    *destination = (Destination){g_strdup(path), format_named(option + strspn(option, "-"))};
    destinations = g_slist_append(destinations, destination);
    return TRUE;
}

static bool check_path(const GSList *link, const char *const inputs[], GError **error) {
    const char *const path = ((const Destination *)link->data)->path;
    for (const GSList *later = link->next; later; later = later->next)
        if (file_is_same(path, ((const Destination *)later->data)->path))
            return fail(error, "%s: named for two outputs", path);
    return file_check_output(path, inputs, error);
}

bool destinations_check(Format otherwise, const char *const inputs[], GError **error) {
    const Format chosen = format_name ? format_named(format_name) : FORMAT_TEXT;
    if (chosen == FORMAT_BY_NAME)
        return fail_unknown(error, "format", format_name, format_names);
    bool taken = false;
    for (const GSList *link = destinations; link; link = link->next) {
        Destination *const destination = link->data;
        if (!check_path(link, inputs, error))
            return false;
        if (destination->format != FORMAT_BY_NAME)
            continue;
        taken = true;
        destination->format = format_name ? chosen : format_of_path(destination->path, otherwise);
        if (destination->format == FORMAT_BY_NAME)
            return fail(error,
                        "%s: end the name with .html, .md, .csv, .xml, .json, .gbench.json "
                        "or .txt, or give --format",
                        destination->path);
    }
    if (json_wanted && format_name && !taken && chosen != FORMAT_JSON)
        return fail(error, "--json and --format %s both ask for standard output", format_name);
    printed_format = json_wanted ? FORMAT_JSON : taken ? FORMAT_TEXT : chosen;
    return true;
}

static bool colour_is_wanted(void) {
    const char *const no_colour = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool destinations_write(Render *render, const void *findings, bool quiet, GError **error) {
    GError *first = NULL;
    /* Files come first: a reader that closes the pipe early must not lose them. */
    for (const GSList *link = destinations; link; link = link->next) {
        const Destination *const destination = link->data;
        GError **const problem = first ? NULL : &first;
        g_autofree char *text = render(findings, destination->format, false, problem);
        if (text && file_write(destination->path, text, strlen(text), problem) && quiet)
            fprintf(stderr, "Wrote %s\n", destination->path);
    }
    if (!quiet || !destinations || printed_format != FORMAT_TEXT) {
        g_autofree char *text =
            render(findings, printed_format, colour_is_wanted(), first ? NULL : &first);
        fputs(text ? text : "", stdout);
    }
    if (first)
        g_propagate_error(error, first);
    return !first;
}
