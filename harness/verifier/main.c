/* The verifier that needs only libc, for cross builds under an emulator and for Valgrind. */
#include "engine/explain.h"
#include "engine/player.h"
#include "engine/replay.h"
#include "ops/golden.h"
#include "ops/operations.h"

#include <blit/blit.h>
#include <errno.h>
#include <fnmatch.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: blitbench-verify [OPTION...] [LIBRARY.so]\n"
    "Verifies the library's kernels, or else the built-in ones and the golden digests.\n"
    "  --seed N        choose the cases (default 1)\n"
    "  --quick         run a share of them\n"
    "  --filter GLOB   only matching OPERATION/KERNEL names\n"
    "  --symbol NAME   the library's function for the one operation that matches\n"
    "  --slowness N    allow for an emulator that is N times slower than a CPU\n"
    "  --no-rival      leave out the cases that pause a call at its reads\n"
    "  --replay CASE   run one case\n"
    "  --exact         under Valgrind: check bounds to the byte and print the verdict in binary\n"
    "  --print-golden  print what results/golden.txt should hold\n";

static VerifyOptions options = {.seed = 1};
static const char *filter = "*", *library, *symbol, *replay;
static size_t passed, failed, unsupported;

static _Noreturn void refuse(const char *what, const char *cause) {
    fprintf(stderr, "blitbench-verify: %s: %s\n", what, cause);
    exit(2);
}

static uint64_t whole_number(const char *text) {
    char *end = NULL;
    const uint64_t number = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end)
        refuse(text, "not a whole number");
    return number;
}

static void parse_options(int argc, char **argv) {
    static const struct option known[] = {
        {"seed", 1, NULL, 's'},     {"quick", 0, NULL, 'q'},
        {"filter", 1, NULL, 'f'},   {"symbol", 1, NULL, 'y'},
        {"slowness", 1, NULL, 'l'}, {"replay", 1, NULL, 'r'},
        {"exact", 0, NULL, 'x'},    {"print-golden", 0, NULL, 'g'},
        {"help", 0, NULL, 'h'},     {"no-rival", 0, NULL, 'n'},
        {NULL, 0, NULL, 0}};
    for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (option == 's') {
            options.seed = whole_number(optarg);
        } else if (option == 'l') {
            options.slowness = (double)whole_number(optarg);
        } else if (option == 'q' || option == 'x') {
            options.depth = option == 'q' ? DEPTH_QUICK : DEPTH_EXACT;
        } else if (option == 'f' || option == 'y' || option == 'r') {
            *(option == 'f' ? &filter : option == 'y' ? &symbol : &replay) = optarg;
        } else if (option == 'n') {
            options.no_rival = true;
        } else if (option == 'g') {
            golden_print(stdout);
            exit(0);
        } else {
            fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? 0 : 2);
        }
    }
    if (argc - optind > 1)
        refuse(argv[optind + 1], "one library at a time");
    /* The loader would search the system's folders for a name with no slash. */
    static char path[PATH_MAX];
    library = optind < argc ? realpath(argv[optind], path) : NULL;
    if (optind < argc && !library)
        refuse(argv[optind], strerror(errno));
}

static bool is_selected(const Kernel *kernel) {
    char name[200];
    const size_t length = strlen(kernel->operation->name);
    snprintf(name, sizeof name, "%s/%s", kernel->operation->name, kernel->name);
    return fnmatch(filter, name, 0) == 0 &&
           (!replay ||
            (strncmp(replay, kernel->operation->name, length) == 0 && replay[length] == ':'));
}

static size_t select_kernels(size_t index, Kernel kernels[MAX_BUILT_INS]) {
    kernels[0] = (Kernel){operations[index], "yours", KIND_USER, .library = library,
                          .symbol = symbol ? symbol : operation_symbols[index]};
    const size_t offered = library ? 1 : built_in_kernels(operations[index], kernels);
    size_t count = 0;
    for (size_t i = 0; i < offered; i++)
        if (is_selected(&kernels[i]))
            kernels[count++] = kernels[i];
    return count;
}

static void print_failure(const Kernel *kernel, const Verdict *verdict) {
    printf("FAILED %s/%s: ", kernel->operation->name, kernel->name);
    explain_kind(stdout, kernel->operation, &verdict->failure);
    putchar('\n');
    explain_details(stdout, kernel->operation, verdict);
    if (verdict->replays) {
        fputs("  replay     --replay ", stdout);
        replay_print(stdout, kernel->operation, &verdict->failure.test);
    } else {
        printf("  replay     --seed %" PRIu64, options.seed);
    }
    putchar('\n');
}

static void report(const Kernel *kernels, const Verdict *verdicts, size_t count) {
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        if (verdicts[i].failure.kind != FAILURE_NONE)
            continue;
        if (listed++ == 0)
            printf("passed %-18s", kernels[i].operation->name);
        printf(" %s", kernels[i].name);
    }
    if (listed)
        printf("  (%" PRIu64 " cases each)\n", verdicts[0].cases);
    passed += listed;
    for (size_t i = 0; i < count; i++) {
        const Failure *const failure = &verdicts[i].failure;
        if (failure->kind == FAILURE_NOT_LOADED && !strstr(failure->reason, kernels[i].symbol)) {
            refuse(library, failure->reason);
        } else if (failure->kind == FAILURE_UNKNOWN_INSTRUCTION && !kernels[i].unsupported) {
            printf("NOT RUN %s/%s: needs instructions that this CPU lacks\n",
                   kernels[i].operation->name, kernels[i].name);
            /* A built-in kernel that dispatch allows must run. */
            ++*(library ? &unsupported : &failed);
        } else if (failure_is_real(failure)) {
            print_failure(&kernels[i], &verdicts[i]);
            failed++;
        }
    }
}

static void verify(const Kernel *kernels, size_t count, Verdict *verdicts) {
    char reason[MAX_REASON];
    Case test;
    if (!replay)
        verify_kernels(kernels, count, &options, verdicts);
    else if (!replay_parse(strchr(replay, ':') + 1, kernels->operation, &test, reason))
        refuse("--replay", reason);
    for (size_t i = 0; i < count && replay; i++)
        verify_case(&kernels[i], &test, &options, &verdicts[i]);
}

int main(int argc, char **argv) {
    static Verdict verdicts[MAX_BUILT_INS];
    parse_options(argc, argv);
    for (size_t i = 0; operations[i]; i++) {
        Kernel kernels[MAX_BUILT_INS];
        const size_t count = select_kernels(i, kernels);
        if (count == 0)
            continue;
        verify(kernels, count, verdicts);
        if (options.depth == DEPTH_EXACT)
            return fwrite(verdicts, sizeof *verdicts, 1, stdout) == 1 ? 0 : 2;
        report(kernels, verdicts, count);
        if (!library && !replay && !golden_holds(operations[i])) {
            printf("FAILED %s: the reference's digest is not the golden one\n",
                   operations[i]->name);
            failed++;
        }
    }
    if (passed + failed + unsupported == 0)
        refuse(library ? library : filter, "no known kernel that this CPU can run");
    if (!library)
        printf("libblit uses %s\n", blit_isa());
    printf("%zu passed, %zu failed\n", passed, failed);
    return failed ? 1 : unsupported ? 2 : 0;
}
