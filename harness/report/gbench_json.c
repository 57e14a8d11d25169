#include "gbench_json.h"

#include "formats/results_file.h"
#include "statistics.h"

static json_t *row(const char *name, size_t family, size_t repetitions, size_t index, double ns,
                   double units) {
    return json_pack("{so sI si so ss sI sI si si sf sf ss sf}", "name", json_text(name),
                     "family_index", (json_int_t)family, "per_family_instance_index", 0, "run_name",
                     json_text(name), "run_type", "iteration", "repetitions",
                     (json_int_t)repetitions, "repetition_index", (json_int_t)index, "threads", 1,
                     "iterations", 1, "real_time", ns, "cpu_time", ns, "time_unit", "ns",
                     "items_per_second", units * 1e9 / ns);
}

char *gbench_json(const Results *results, bool every_sample) {
    json_t *const rows = json_array();
    size_t family = 0;
    FOR_EACH (const WorkloadResult, workload, results->workloads) {
        FOR_EACH (const Timing, timing, workload->timings) {
            g_autofree char *name =
                g_strjoin("/", workload->operation, workload->name, timing->kernel, NULL);
            const size_t count = every_sample ? timing->samples->len : 1;
            for (size_t i = 0; i < count; i++) {
                const double ns = every_sample ? g_array_index(timing->samples, double, i)
                                               : estimate_value(estimate_of(timing->samples));
                json_array_append_new(rows,
                                      row(name, family, count, i, ns, workload->units_per_call));
            }
            family++;
        }
    }
    g_autoptr(json_t) document = json_pack(
        "{s{so so ss so so so so} so}", "context", "date", json_text(results->date), "host_name",
        json_text(results_machine(results)), "executable", "blitbench", "cpu",
        json_text(results->cpu), "architecture", json_text(results->architecture), "compiler",
        json_text(results->compiler), "commit", json_text(results->commit), "benchmarks", rows);
    return json_line(document, 6);
}
