#include "replay.h"

#include "geometry.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const directions[] = {"up", "still", "down", NULL};
static const char *const spacings[] = {"packed", "fenced", NULL};
static const char *const anchors[] = {"start", "end", NULL};
static const char *const probes[PROBE_COUNT + 1] = {
    "plain", "again", "edited", "stepped", "signals", "neighbours", "rival", "threads", "scene"};
static const char *const junk_places[] = {"none", "arguments", "stack", "both", NULL};

void replay_print(FILE *out, const Operation *operation, const Case *test) {
    fprintf(out, "%s:seed=%" PRIu64, operation->name, test->seed);
    if (test->probe != PROBE_PLAIN)
        fprintf(out, ",probe=%s", probes[test->probe]);
    if (test->probe == PROBE_SCENE)
        return;
    for (size_t i = 0; operation->parameters[i].name; i++)
        if (test->values[i] != operation->parameters[i].simplest)
            fprintf(out, ",%s=%" PRId64, operation->parameters[i].name, test->values[i]);
    if (test->pattern)
        fprintf(out, ",data=%s", operation->patterns[test->pattern]);
    if (test->first_column || test->first_row)
        fprintf(out, ",from=%d.%d", test->first_column, test->first_row);
    if (test->dirty_arguments || test->dirty_stack)
        fprintf(out, ",junk=%s", junk_places[test->dirty_arguments + 2 * test->dirty_stack]);
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const Layout l = test->layouts[i];
        if (l.direction != 1 || l.fenced || l.at_end || l.inset || l.gap)
            fprintf(out, ",%s=%s.%s.%s.%" PRIu32 ".%" PRIu32, operation->buffers[i].name,
                    directions[l.direction + 1], spacings[l.fenced], anchors[l.at_end], l.inset,
                    l.gap);
    }
}

static bool parse_choice(const char *text, const char *const choices[], size_t *index) {
    for (*index = 0; text && choices[*index]; ++*index)
        if (strcasecmp(text, choices[*index]) == 0)
            return true;
    return false;
}

static bool parse_number(const char *text, int64_t min, int64_t max, int64_t *value) {
    if (!text)
        return false;
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    return !errno && end != text && !*end && *value >= min && *value <= max;
}

static bool parse_layout(char *text, Layout *layout) {
    size_t direction, fenced, at_end;
    int64_t inset, gap;
    if (!parse_choice(strsep(&text, "."), directions, &direction) ||
        !parse_choice(strsep(&text, "."), spacings, &fenced) ||
        !parse_choice(strsep(&text, "."), anchors, &at_end) ||
        !parse_number(strsep(&text, "."), 0, UINT32_MAX, &inset) ||
        !parse_number(text, 0, UINT32_MAX, &gap))
        return false;
    *layout = (Layout){(int)direction - 1, fenced, at_end, (uint32_t)inset, (uint32_t)gap};
    return true;
}

static bool parse_field(const char *name, char *text, const Operation *operation, Case *test) {
    size_t choice = 0;
    int64_t seed = 0, column = 0, row = 0;
    for (size_t i = 0; operation->parameters[i].name; i++)
        if (strcasecmp(name, operation->parameters[i].name) == 0)
            return parse_number(text, operation->parameters[i].min, operation->parameters[i].max,
                                &test->values[i]);
    for (size_t i = 0; operation->buffers[i].name; i++)
        if (strcasecmp(name, operation->buffers[i].name) == 0)
            return parse_layout(text, &test->layouts[i]);
    if (strcasecmp(name, "data") == 0)
        return parse_choice(text, operation->patterns, &test->pattern);
    if (strcasecmp(name, "seed") == 0 && parse_number(text, 0, INT64_MAX, &seed)) {
        test->seed = (uint64_t)seed;
    } else if (strcasecmp(name, "from") == 0 &&
               parse_number(strsep(&text, "."), 0, UINT16_MAX, &column) &&
               parse_number(text, 0, UINT16_MAX, &row)) {
        test->first_column = (uint16_t)column;
        test->first_row = (uint16_t)row;
    } else if (strcasecmp(name, "probe") == 0 && parse_choice(text, probes, &choice)) {
        test->probe = (Probe)choice;
    } else if (strcasecmp(name, "junk") == 0 && parse_choice(text, junk_places, &choice)) {
        test->dirty_arguments = choice & 1;
        test->dirty_stack = choice & 2;
    } else {
        return false;
    }
    return true;
}

bool replay_parse(const char *text, const Operation *operation, Case *test,
                  char reason[MAX_REASON]) {
    *test = (Case){.probe = PROBE_PLAIN};
    for (size_t i = 0; operation->parameters[i].name; i++)
        test->values[i] = operation->parameters[i].simplest;
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        test->layouts[i].direction = 1;
    char copy[MAX_REPLAY_BYTES];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy) {
        snprintf(reason, MAX_REASON, "longer than the limit of %d bytes", MAX_REPLAY_BYTES);
        return false;
    }
    for (char *rest = NULL, *field = strtok_r(copy, ", \t\r\n", &rest); field;
         field = strtok_r(NULL, ", \t\r\n", &rest)) {
        snprintf(reason, MAX_REASON, "'%.80s' is not a setting of %s, or its value is out of range",
                 field, operation->name);
        const char *const name = strsep(&field, "=");
        if (!parse_field(name, field, operation, test))
            return false;
    }
    snprintf(reason, MAX_REASON,
             "its sizes or layouts are too large, misaligned or outside the contract");
    return case_is_possible(operation, test);
}
