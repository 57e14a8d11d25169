/* Verifies a seeded share of the kernels in samples.def. BLITBENCH_SEEDS=1-20, or one number,
 * verifies all of them on each of those seeds. */
#include "engine/random.h"
#include "verify/verifying.h"

#include <catalogue.h>
#include <stdio.h>

enum { SHARE = 6 };

typedef enum {
    SHAPE,
    DATA,
    BOUNDS,
    IN_PAGE,
    STATE,
    UNUSUAL,
    CPP,
    SSE2,
    AVX2,
    AVX512,
    X86_64,
    X86_64_AVX2,
    AARCH64
} Group;

static const struct {
    const char *file;
    BlitIsa isa;
} groups[] = {
    [SHAPE] = {"shape.c", BLIT_ISA_scalar},   [DATA] = {"data.c", BLIT_ISA_scalar},
    [BOUNDS] = {"bounds.c", BLIT_ISA_scalar}, [IN_PAGE] = {"bounds.c", BLIT_ISA_sse2},
    [STATE] = {"state.c", BLIT_ISA_scalar},   [UNUSUAL] = {"correct.c", BLIT_ISA_scalar},
    [CPP] = {"correct.cpp", BLIT_ISA_scalar}, [SSE2] = {"intrinsics.c", BLIT_ISA_sse2},
    [AVX2] = {"intrinsics.c", BLIT_ISA_avx2}, [AVX512] = {"intrinsics.c", BLIT_ISA_avx512},
    [X86_64] = {"x86_64.S", BLIT_ISA_sse2},   [X86_64_AVX2] = {"x86_64.S", BLIT_ISA_avx2},
    [AARCH64] = {"aarch64.S", BLIT_ISA_neon},
};

typedef struct {
    Group group;
    const char *symbol;
    const char *diagnosis;  /* NULL for a correct kernel */
    const char *conditions; /* a glob */
} Sample;

#define ANY "*"
#define FAULTY(group, symbol, diagnosis, conditions) {group, #symbol, diagnosis, conditions},
#define CORRECT(group, symbol) {group, #symbol, NULL, NULL},
static const Sample samples[] = {
#include "samples.def"
};

#define CROSS_VERIFIER BUILD_DIR "/cross/aarch64/blitbench-verify"

static bool is_emulated(Group group) {
    return group == AARCH64 && !blit_cpu_supports(BLIT_ISA_neon);
}

/* Built once for all the group's kernels, and named as its source so as to tell them apart. */
static void build_library(Group group) {
    g_autofree char *source = g_strconcat(SAMPLE(""), groups[group].file, NULL);
    const char *const compiler = is_emulated(group) ? "aarch64-linux-gnu-gcc"
                                 : group == CPP     ? "c++"
                                                    : "cc";
    assert_status(
        RUN(compiler, "-O2", "-g", "-fPIC", "-shared", "-pthread", source, "-o", "samples.so"), 0);
}

static Run verify(const Sample *sample, const char *seed) {
    if (!is_emulated(sample->group))
        return BLITBENCH("verify", "samples.so", "--symbol", sample->symbol, "--seed", seed,
                         "--reproducer", "reproducer.c");
    g_autofree char *filter =
        g_strdup_printf("%.*s/*", (int)strcspn(sample->symbol, "_"), sample->symbol);
    return RUN("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", CROSS_VERIFIER, "samples.so",
               "--slowness=30", "--quick", "--filter", filter, "--symbol", sample->symbol, "--seed",
               seed);
}

static char *conditions_in(const char *report) {
    g_auto(GStrv) lines = g_strsplit(report, "\n", -1);
    GString *const joined = g_string_new("");
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "  only when ") || g_str_has_prefix(*line, "        and "))
            g_string_append_printf(joined, "%s%s", joined->len ? "; " : "",
                                   *line + strlen("  only when "));
    return g_string_free(joined, FALSE);
}

static void expect_diagnosis(const Sample *sample, Run run, const char *how) {
    g_autofree char *diagnosis = first_match("FAILED \\S+:(?: \\S+\\n)? +(.*)", run.out);
    cr_expect(run.status == 1 && diagnosis &&
                  g_regex_match_simple(sample->diagnosis, diagnosis, 0, 0),
              "%s, %s: expected '%s', got status %d\n%s%s", sample->symbol, how, sample->diagnosis,
              run.status, run.out, run.err);
}

/* It must fail in its turn, not reach its end, or else say how to watch an access that leaves no
 * trace. */
static void expect_reproducer_to_work(const Sample *sample, Run verified) {
    if (strstr(verified.err, "was not written") || strstr(sample->diagnosis, "hung"))
        return;
    const Run run = run_reproducer("reproducer.c");
    cr_expect(run.status != 0 || !run.out[0] || strstr(run.out, "awatch") ||
                  strstr(verified.out, "meanwhile"),
              "%s: the reproducer passes\n%s%s", sample->symbol, verified.out, run.out);
}

static void check(const Sample *sample, unsigned seed, bool follow_up) {
    char number[16];
    snprintf(number, sizeof number, "%u", seed);
    const Run run = verify(sample, number);
    if (!sample->diagnosis) {
        cr_expect_eq(run.status, 0, "%s, seed %u:\n%s%s", sample->symbol, seed, run.out, run.err);
        return;
    }
    g_autofree char *conditions = conditions_in(run.out);
    expect_diagnosis(sample, run, number);
    cr_expect(g_pattern_match_simple(sample->conditions, conditions),
              "%s, seed %u: expected '%s'\n%s", sample->symbol, seed, sample->conditions, run.out);
    if (follow_up && run.status == 1 && !is_emulated(sample->group)) {
        expect_diagnosis(sample, run_replay(run), "replayed");
        expect_reproducer_to_work(sample, run);
    }
}

static void check_group(Group group) {
    const char *const seeds = g_getenv("BLITBENCH_SEEDS");
    char *end = NULL;
    const unsigned first = seeds ? (unsigned)strtoul(seeds, &end, 10) : 1;
    const unsigned last = seeds && *end == '-' ? (unsigned)strtoul(end + 1, NULL, 10) : first;
    if (is_emulated(group) && !g_file_test(CROSS_VERIFIER, G_FILE_TEST_EXISTS))
        skip_visibly("the AArch64 samples need the verifier that 'scripts/cross aarch64' builds");
    if (!is_emulated(group) && !blit_cpu_supports(groups[group].isa))
        skip_visibly("this CPU cannot run these samples");
    build_library(group);
    for (size_t i = 0, nth = 0; i < COUNT_OF(samples); i++) {
        if (samples[i].group != group)
            continue;
        const bool chosen = seeds || nth == 0 || random_mix(first, i) % SHARE == 0;
        nth++;
        for (unsigned seed = first; chosen && seed <= last; seed++)
            check(&samples[i], seed, seed == first);
    }
}

#define GROUP_TEST(name, group)                                                                    \
    Test(samples, name) {                                                                          \
        check_group(group);                                                                        \
    }

GROUP_TEST(shape, SHAPE)
GROUP_TEST(data, DATA)
GROUP_TEST(bounds, BOUNDS)
GROUP_TEST(in_page, IN_PAGE)
GROUP_TEST(state, STATE)
GROUP_TEST(unusual, UNUSUAL)
GROUP_TEST(cpp, CPP)
GROUP_TEST(sse2, SSE2)
GROUP_TEST(avx2, AVX2)
GROUP_TEST(avx512, AVX512)
GROUP_TEST(x86_64, X86_64)
GROUP_TEST(x86_64_avx2, X86_64_AVX2)
GROUP_TEST(aarch64, AARCH64)
