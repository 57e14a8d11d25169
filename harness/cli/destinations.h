/* The files that a command was asked to write, each in a format. */
#ifndef CLI_DESTINATIONS_H
#define CLI_DESTINATIONS_H

#include "formats/results.h"

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_HTML,
    FORMAT_MARKDOWN,
    FORMAT_CSV,
    FORMAT_JUNIT,
    FORMAT_GBENCH,
    FORMAT_GBENCH_BRIEF,
    FORMAT_BY_NAME /* from the file's ending */
} Format;

/* Takes --out, --junit and --markdown, each any number of times. */
gboolean destination_option(const char *option, const char *path, void *unused, GError **error);

#define DESTINATION_OPTION(name, letter, description)                                              \
    {                                                                                              \
        name, letter, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, (void *)destination_option,   \
            description, "FILE"                                                                    \
    }
#define DESTINATION_OPTIONS                                                                        \
    DESTINATION_OPTION("out", 'o',                                                                 \
                       "Write a file: .json, .html, .md, .csv, .xml (JUnit), .gbench.json or "     \
                       ".txt; may be repeated"),                                                   \
        DESTINATION_OPTION("junit", 0, "Write JUnit XML, whatever the file's name"),               \
        DESTINATION_OPTION("markdown", 0, "Write a Markdown summary, whatever the file's name"), { \
        "format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,                                       \
            "The format of --out, or else of standard output: text, json, html, markdown, csv, "   \
            "junit, gbench or gbench-brief",                                                       \
            "NAME"                                                                                 \
    }

extern char *format_name;

/* Settles each file's format, with `otherwise` for an unknown ending (FORMAT_BY_NAME refuses it),
 * and checks that each can be written and is none of `inputs`, which ends with NULL. */
bool destinations_check(Format otherwise, const char *const inputs[], GError **error);

/* What a command found, as text in a format. */
typedef char *Render(const void *findings, Format format, bool colour, GError **error);

/* Writes every file, then prints: JSON for --json, else the --format that no --out has taken, else
 * text, or if `quiet` only the names of the files. A file that fails does not stop the rest. */
bool destinations_write(Render *render, const void *findings, bool quiet, GError **error);

#endif
