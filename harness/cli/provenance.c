#include "provenance.h"

#include "build_commit.h"
#include "build_flags.h"

#include <sys/utsname.h>

char *provenance_label, *provenance_commit;

static char *cpuinfo_field(const char *cpuinfo, const char *name) {
    g_autofree char *pattern = g_strdup_printf("^%s[ \\t]*:[ \\t]*(\\S.*)$", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, cpuinfo, 0, &match) ? g_strchomp(g_match_info_fetch(match, 1))
                                                    : NULL;
}

/* On Arm the kernel gives only part numbers; lscpu holds the table of their names. */
static char *lscpu_output(void) {
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    char *output = NULL;
    g_spawn_sync(NULL, (char *[]){"lscpu", NULL}, environment,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL, NULL,
                 NULL);
    return output;
}

static char *cpu_name(void) {
    g_autofree char *cpuinfo = NULL;
    g_file_get_contents("/proc/cpuinfo", &cpuinfo, NULL, NULL);
    char *name = cpuinfo ? cpuinfo_field(cpuinfo, "(?:model name|uarch)") : NULL;
    g_autofree char *lscpu = name ? NULL : lscpu_output();
    if (lscpu)
        name = cpuinfo_field(lscpu, " *Model name");
    /* Virtual machines give one name to several generations of CPU. */
    g_autofree char *family = cpuinfo ? cpuinfo_field(cpuinfo, "cpu family") : NULL;
    g_autofree char *model = cpuinfo ? cpuinfo_field(cpuinfo, "model") : NULL;
    if (name && family && model) {
        g_autofree char *bare = name;
        return g_strdup_printf("%s (family %s, model %s)", bare, family, model);
    }
    return name ? name : g_strdup("unknown CPU");
}

static void replace(char **field, const char *text) {
    g_free(*field);
    *field = text && *text ? g_strdup(text) : NULL;
}

void provenance_record(Results *results) {
    struct utsname system = {0};
    uname(&system);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *release = g_strconcat(system.sysname, " ", system.release, NULL);
    g_autofree char *cpu = cpu_name();
    replace(&results->version, BLITBENCH_VERSION);
    results_set_date(results, now);
    replace(&results->built_from, BUILD_COMMIT);
    replace(&results->commit, provenance_commit ? provenance_commit : BUILD_COMMIT);
    replace(&results->label, provenance_label);
    replace(&results->cpu, cpu);
    replace(&results->architecture, system.machine);
    replace(&results->system, release);
    replace(&results->compiler, BUILD_COMPILER);
    replace(&results->flags, BUILD_FLAGS);
}
