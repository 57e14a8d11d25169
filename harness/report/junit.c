#include "junit.h"

#include "document.h"

static void append_escaped(GString *xml, const char *before, const char *text, const char *after) {
    html_append_text(g_string_append(xml, before), text ? text : "");
    g_string_append(xml, after);
}

static void append_case(GString *xml, const TestCase *test) {
    append_escaped(xml, "    <testcase classname=\"", test->group, "\"");
    append_escaped(xml, " name=\"", test->name, "\"");
    g_string_append_printf(xml, " time=\"%.3f\">", test->seconds);
    if (test->outcome == OUTCOME_FAILED) {
        append_escaped(xml, "<failure message=\"", test->message, "\">");
        append_escaped(xml, "", test->details, "</failure>");
    } else if (test->outcome == OUTCOME_SKIPPED) {
        append_escaped(xml, "<skipped message=\"", test->message, "\"/>");
    } else if (test->message) {
        append_escaped(xml, "<system-out>", test->message, "</system-out>");
    }
    g_string_append(xml, "</testcase>\n");
}

GString *junit_begin(void) {
    return g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
}

void junit_add_suite(GString *xml, const char *name, const GArray *test_cases) {
    unsigned counts[OUTCOME_COUNT] = {0};
    double seconds = 0;
    for (guint i = 0; i < test_cases->len; i++) {
        counts[g_array_index(test_cases, TestCase, i).outcome]++;
        seconds += g_array_index(test_cases, TestCase, i).seconds;
    }
    append_escaped(xml, "  <testsuite name=\"", name, "\"");
    g_string_append_printf(
        xml, " tests=\"%u\" failures=\"%u\" errors=\"0\" skipped=\"%u\" time=\"%.3f\">\n",
        test_cases->len, counts[OUTCOME_FAILED], counts[OUTCOME_SKIPPED], seconds);
    for (guint i = 0; i < test_cases->len; i++)
        append_case(xml, &g_array_index(test_cases, TestCase, i));
    g_string_append(xml, "  </testsuite>\n");
}

void junit_add_verifications(GString *xml, const Results *results) {
    static const Outcome outcomes[] = {[STATUS_PASSED] = OUTCOME_PASSED,
                                       [STATUS_FAILED] = OUTCOME_FAILED,
                                       [STATUS_UNSUPPORTED] = OUTCOME_SKIPPED};
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(TestCase));
    FOR_EACH (const Verification, v, results->verifications) {
        const TestCase test = {.group = v->operation,
                               .name = v->kernel,
                               .outcome = outcomes[v->status],
                               .message = v->summary ? v->summary : v->note,
                               .details = v->explanation,
                               .seconds = v->seconds};
        g_array_append_val(cases, test);
    }
    g_autofree char *name = g_strconcat("Verification on ", results_machine(results), NULL);
    junit_add_suite(xml, name, cases);
}

char *junit_end(GString *xml) {
    return g_string_free(g_string_append(xml, "</testsuites>\n"), FALSE);
}

char *junit_of_runs(const GPtrArray *runs) {
    GString *const xml = junit_begin();
    FOR_EACH (const Results, results, runs)
        junit_add_verifications(xml, results);
    return junit_end(xml);
}
