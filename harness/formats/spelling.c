#include "spelling.h"

#include <glib.h>
#include <string.h>

static size_t edit_distance(const char *a, const char *b) {
    const size_t length = strlen(b);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *nearest_spelling(const char *name, const char *const known[]) {
    const char *nearest = NULL;
    size_t least = 3;
    for (size_t i = 0; known[i]; i++) {
        const size_t distance = edit_distance(name, known[i]);
        if (distance < least) {
            least = distance;
            nearest = known[i];
        }
    }
    return nearest;
}
