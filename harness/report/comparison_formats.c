#include "comparison.h"
#include "csv.h"
#include "figures.h"
#include "formats/results_file.h"
#include "junit.h"
#include "summary.h"

#include <math.h>

/* A longer table shows only what changed, worst first, unless detail is asked for. */
enum { MOST_ROWS = 60, MOST_SENTENCES = 12 };

static const struct {
    const char *name, *words;
    Tone tone;
} verdicts[VERDICT_COUNT] = {
    [VERDICT_SLOWER] = {"slower", "slower", TONE_BAD},
    [VERDICT_INCONCLUSIVE] = {"inconclusive", "inconclusive", TONE_WARNING},
    [VERDICT_FASTER] = {"faster", "faster", TONE_GOOD},
    [VERDICT_WITHIN] = {"within", "no slower", TONE_PLAIN}};

static const struct {
    const char *name, *method;
} bases[] = {
    [BASIS_PAIRED] = {"paired",
                      "Timed in order-balanced pairs across fresh processes. Intervals hold "
                      "together with 95% confidence."},
    [BASIS_INSTRUCTIONS] = {"instructions", "Judged by instructions per call, which repeat exactly "
                                            "but do not always follow time."},
    [BASIS_Z80] =
        {"z80",
         "Judged by exact NOPs on an emulated Amstrad CPC, as a mean over places on its screen."},
    [BASIS_SAME_MACHINE] =
        {"same-machine",
         "Separate runs on one machine. Intervals allow for how far the other "
         "kernels moved, so they are wide; comparing two kernel files is far sharper."},
    [BASIS_BASELINE] = {
        "baseline", "These runs are from different machines, so their raw times are not compared. "
                    "Each change is in the kernel's ratio to the baseline, scalar, in its own run. "
                    "Such ratios also depend on the CPU, so none of them fails the comparison."}};

/* One word for the whole comparison. */
static const char *outcome_name(const Comparison *comparison) {
    if (!results_all_passed(comparison->run))
        return "wrong";
    if (comparison->basis == BASIS_BASELINE)
        return "not-gated";
    Judgement worst = VERDICT_SLOWER;
    while (worst < VERDICT_WITHIN && comparison_count(comparison, worst) == 0)
        worst++;
    return verdicts[worst].name;
}

static char *describe(const Change *change) {
    return g_strdup_printf(
        "%s: %s (%s to %s)", verdicts[change->verdict].words, figure_change(change->ratio).text,
        figure_change(change->interval.low).text, figure_change(change->interval.high).text);
}

static void put_pair(Table *table, Figure (*figure)(double), double old, double new) {
    table_put(table, TONE_PLAIN, old > 0 ? figure(old).text : NULL);
    table_put(table, TONE_PLAIN, new > 0 ? figure(new).text : NULL);
}

static void put_change(Table *table, const Comparison *comparison, const Change *change) {
    const Tone tone =
        comparison->basis == BASIS_BASELINE ? TONE_PLAIN : verdicts[change->verdict].tone;
    table_printf(table, TONE_PLAIN, "%s/%s", change->operation, change->workload);
    table_put(table, TONE_PLAIN, change->kernel);
    put_pair(table, figure_time, change->old.ns, change->new.ns);
    put_pair(table, figure_number, change->old.instructions, change->new.instructions);
    put_pair(table, figure_number, change->old.cycles, change->new.cycles);
    put_pair(table, figure_number, change->old.z80_nops, change->new.z80_nops);
    table_put(table, tone, figure_change(change->ratio).text);
    if (change->interval.low == change->interval.high)
        table_put(table, TONE_FAINT, NULL);
    else
        table_printf(table, TONE_FAINT, "%s to %s", figure_change(change->interval.low).text,
                     figure_change(change->interval.high).text);
    table_put(table, tone, verdicts[change->verdict].words);
}

static int worst_first(const void *left, const void *right) {
    const Change *const a = *(Change *const *)left, *const b = *(Change *const *)right;
    const double size_a = fabs(log(a->ratio)), size_b = fabs(log(b->ratio));
    /* What is certain comes before what is not. */
    const int rank[] = {[VERDICT_SLOWER] = 0,
                        [VERDICT_FASTER] = 1,
                        [VERDICT_INCONCLUSIVE] = 2,
                        [VERDICT_WITHIN] = 3};
    return a->verdict != b->verdict ? rank[a->verdict] - rank[b->verdict]
                                    : (size_a < size_b) - (size_a > size_b);
}

static void add_changes(Document *document, const Comparison *comparison, bool detail) {
    Table *const table = document_table(document);
    table_text_column(table, "workload");
    table_text_column(table, "kernel");
    const char *const titles[] = {
        "old",
        "new",
        "old instr.",
        "new instr.",
        "old cycles",
        "new cycles",
        "old NOPs",
        "new NOPs",
        comparison->basis == BASIS_BASELINE ? "change vs scalar" : "change",
        "interval"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        table_number_column(table, "%s", titles[i]);
    table_text_column(table, "verdict");
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_ptr_array_extend(shown, comparison->changes, NULL, NULL);
    if (!detail && shown->len > MOST_ROWS) {
        g_ptr_array_sort(shown, worst_first);
        g_ptr_array_set_size(shown, MOST_ROWS / 2);
        document_say(document, TONE_FAINT,
                     "These are the clearest %u of %u changes; --detail lists all.", shown->len,
                     comparison->changes->len);
    }
    FOR_EACH (const Change, change, shown)
        put_change(table, comparison, change);
}

static void add_sentences(Document *document, const GPtrArray *sentences, bool detail) {
    const guint count = detail ? sentences->len : MIN(sentences->len, MOST_SENTENCES);
    for (guint i = 0; i < count; i++)
        document_say(document, TONE_WARNING, "%s", (const char *)sentences->pdata[i]);

    if (count < sentences->len)
        document_say(document, TONE_WARNING, "--detail lists %u more like these.",
                     sentences->len - count);
}

static void add_conclusion(Document *document, const Comparison *comparison) {
    const size_t slower = comparison_count(comparison, VERDICT_SLOWER);
    const size_t unsure = comparison_count(comparison, VERDICT_INCONCLUSIVE);
    const double percent = 100 * comparison->threshold;
    const guint all = comparison->changes->len;
    if (!results_all_passed(comparison->run))
        document_add(document, BLOCK_HEADING, TONE_BAD, "FAILED: a kernel is wrong.");
    else if (comparison->basis == BASIS_BASELINE)
        document_heading(document, "Not gated: different machines.");
    else if (slower)
        document_add(document, BLOCK_HEADING, TONE_BAD, "SLOWER by more than %g%% in %zu of %u.",
                     percent, slower, all);
    else if (unsure)
        document_add(
            document, BLOCK_HEADING, comparison->strict ? TONE_BAD : TONE_WARNING,
            "Inconclusive: no slowdown found, but too noisy to rule out %g%% in %zu of %u.",
            percent, unsure, all);
    else
        document_add(document, BLOCK_HEADING, TONE_GOOD,
                     "No slowdown past %g%%; faster in %zu of %u.", percent,
                     comparison_count(comparison, VERDICT_FASTER), all);
}

void comparison_compose(Document *document, const Comparison *comparison, bool detail) {
    document_section(document, "%s against %s", comparison->new_name, comparison->old_name);
    const Results *const run = comparison->run;
    document_say(document, TONE_FAINT, "%s, %s%s%s; seed %" G_GUINT64_FORMAT "; %s", run->cpu,
                 run->architecture, run->art ? "; " : "", run->art ? run->art : "", run->seed,
                 run->date);
    summarise_verifications(document, comparison->run, false);
    if (comparison->changes->len > 0) {
        document_heading(document, "Cost per call");
        add_changes(document, comparison, detail);
        document_say(document, TONE_FAINT, "%s", bases[comparison->basis].method);
    }
    add_sentences(document, comparison->notes, detail);
    if (comparison->missing->len > 0)
        document_heading(document, "Not compared");
    add_sentences(document, comparison->missing, detail);
    add_conclusion(document, comparison);
}

enum { NUMBER_COUNT = 11 };
static const char *const number_names[NUMBER_COUNT] = {"ratio",
                                                       "low",
                                                       "high",
                                                       "old_ns",
                                                       "new_ns",
                                                       "old_instructions",
                                                       "new_instructions",
                                                       "old_cycles",
                                                       "new_cycles",
                                                       "old_z80_nops",
                                                       "new_z80_nops"};

static double number_of(const Change *c, size_t index) {
    return (double[NUMBER_COUNT]){
        c->ratio,      c->interval.low,     c->interval.high,    c->old.ns,
        c->new.ns,     c->old.instructions, c->new.instructions, c->old.cycles,
        c->new.cycles, c->old.z80_nops,     c->new.z80_nops}[index];
}

static json_t *change_json(const Change *change) {
    json_t *const object =
        json_pack("{so so so ss}", "operation", json_text(change->operation), "workload",
                  json_text(change->workload), "kernel", json_text(change->kernel), "verdict",
                  verdicts[change->verdict].name);
    for (size_t i = 0; i < NUMBER_COUNT; i++)
        if (number_of(change, i) > 0 && isfinite(number_of(change, i)))
            json_object_set_new(object, number_names[i], json_real(number_of(change, i)));
    return object;
}

static json_t *sentences_json(const GPtrArray *sentences) {
    json_t *const list = json_array();
    FOR_EACH (const char, sentence, sentences)
        json_array_append_new(list, json_text(sentence));
    return list;
}

char *comparison_json(const Comparison *comparison) {
    json_t *const changes = json_array();
    FOR_EACH (const Change, change, comparison->changes)
        json_array_append_new(changes, change_json(change));
    g_autoptr(json_t) document = json_pack(
        "{ss si so so ss sf sb ss so so so so}", "format", "blitbench-comparison", "format_version",
        1, "old", json_text(comparison->old_name), "new", json_text(comparison->new_name), "basis",
        bases[comparison->basis].name, "threshold", comparison->threshold, "passed",
        comparison_passes(comparison), "verdict", outcome_name(comparison), "changes", changes,
        "missing", sentences_json(comparison->missing), "notes", sentences_json(comparison->notes),
        "run", results_json(comparison->run));
    return json_line(document, 7);
}

char *comparison_csv(const Comparison *comparison) {
    GString *const csv = g_string_new("operation,workload,kernel,basis,verdict,");
    for (size_t i = 0; i < NUMBER_COUNT; i++)
        csv_text(csv, number_names[i]);
    csv_end_row(csv);
    FOR_EACH (const Change, change, comparison->changes) {
        csv_text(csv, change->operation);
        csv_text(csv, change->workload);
        csv_text(csv, change->kernel ? change->kernel : comparison->new_name);
        csv_text(csv, bases[comparison->basis].name);
        csv_text(csv, verdicts[change->verdict].name);
        for (size_t i = 0; i < NUMBER_COUNT; i++)
            csv_number(csv, number_of(change, i));
        csv_end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

char *comparison_junit(const Comparison *comparison) {
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(TestCase));
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const Change, change, comparison->changes) {
        char *const name = g_strjoin("/", change->workload, change->kernel, NULL);
        char *const message = describe(change);
        g_ptr_array_add(texts, name);
        g_ptr_array_add(texts, message);
        const bool undecided =
            change->verdict == VERDICT_INCONCLUSIVE || comparison->basis == BASIS_BASELINE;
        const TestCase test = {change->operation,
                               name,
                               change_fails(comparison, change) ? OUTCOME_FAILED
                               : undecided                      ? OUTCOME_SKIPPED
                                                                : OUTCOME_PASSED,
                               message,
                               message,
                               0};
        g_array_append_val(cases, test);
    }
    FOR_EACH (const char, sentence, comparison->missing) {
        const TestCase test = {"not compared", sentence, OUTCOME_SKIPPED, sentence, NULL, 0};
        g_array_append_val(cases, test);
    }
    GString *const xml = junit_begin();
    junit_add_verifications(xml, comparison->run);
    g_autofree char *name =
        g_strconcat(comparison->new_name, " against ", comparison->old_name, NULL);
    junit_add_suite(xml, name, cases);
    return junit_end(xml);
}
