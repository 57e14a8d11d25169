#include "figures.h"

#include <glib.h>
#include <math.h>

G_GNUC_PRINTF(1, 2) static Figure figure(const char *format, ...) {
    Figure result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Figure figure_number(double value) {
    if (value > 0 && value < 0.1)
        return figure("%.2g", value);
    return figure("%.*f", value < 9.995 ? 2 : value < 99.95 ? 1 : 0, value);
}

static Figure in_thousands(double value, const char *const units[]) {
    for (; value >= 999.5 && units[1]; units++)
        value /= 1000;
    return figure("%s%s", figure_number(value).text, *units);
}

Figure figure_time(double nanoseconds) {
    return in_thousands(nanoseconds, (const char *[]){" ns", " µs", " ms", " s", NULL});
}

Figure figure_scaled(double value) {
    return in_thousands(value, (const char *[]){"", " k", " M", " G", " T", NULL});
}

Figure figure_factor(double ratio) {
    return figure("%s×", figure_number(ratio).text);
}

Figure figure_uncertainty(double fraction) {
    return fraction < 10 ? figure("±%.*f%%", fraction < 0.0995, 100 * fraction) : figure("±?");
}

Figure figure_change(double ratio) {
    const double percent = 100 * (ratio - 1);
    return ratio > 0 && ratio < 1e6 ? figure("%+.1f%%", fabs(percent) < 0.05 ? 0 : percent)
                                    : figure("?");
}

Figure figure_count(size_t count, const char *noun) {
    return figure("%zu %s%s", count, noun, count == 1 ? "" : "s");
}
