#include "gbench.h"

#include <benchmark/benchmark.h>

#include <string>
#include <sys/resource.h>
#include <vector>

namespace {

// Takes each run's time and prints nothing.
class LapReporter : public benchmark::BenchmarkReporter {
  public:
    explicit LapReporter(Lap *laps) : laps_(laps) {}

    bool ReportContext(const Context &) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs)
            laps_[std::stoul(run.run_name.function_name)].seconds = run.counters.count("preempted")
                                                                        ? run.cpu_accumulated_time
                                                                        : run.real_accumulated_time;
    }

  private:
    Lap *laps_;
};

void take_lap(benchmark::State &state, const Lap *lap) {
    lap->ready(lap->context);
    rusage before{}, after{};
    getrusage(RUSAGE_THREAD, &before);
    while (state.KeepRunning())
        lap->body(lap->context);
    getrusage(RUSAGE_THREAD, &after);
    // Another program's turn on the core can be a hundred laps long, and is not the kernel's time.
    // A wait that the kernel chose is.
    if (after.ru_nivcsw != before.ru_nivcsw && after.ru_nvcsw == before.ru_nvcsw)
        state.counters["preempted"] = 1;
}

} // namespace

void gbench_start(void) {
    // These flags override BENCHMARK_* variables, which would repeat, reorder or skip laps.
    std::string flags[] = {"blitbench",
                           "--benchmark_list_tests=false",
                           "--benchmark_out=",
                           "--benchmark_repetitions=1",
                           "--benchmark_min_warmup_time=0",
                           "--benchmark_enable_random_interleaving=false"};
    std::vector<char *> words;
    for (std::string &flag : flags)
        words.push_back(flag.data());
    int count = static_cast<int>(words.size());
    benchmark::Initialize(&count, words.data());
    benchmark::CPUInfo::Get();
    benchmark::BenchmarkReporter::Context::executable_name = "blitbench";
}

void gbench_stopwatch(Lap *laps, size_t count) {
    // One iteration each: a second would repeat calls that the branch predictor has just seen.
    for (size_t i = 0; i < count; i++)
        benchmark::RegisterBenchmark(std::to_string(i).c_str(), take_lap, &laps[i])->Iterations(1);
    LapReporter reporter(laps);
    benchmark::RunSpecifiedBenchmarks(&reporter, ".");
    benchmark::ClearRegisteredBenchmarks();
}
