/* Draws a chart. Colours and line styles are classes in page.css, so they follow dark mode. */
#include "chart.h"
#include "ranking.h"

#include <math.h>

enum { WIDTH = 400, HEIGHT = 260, LEFT = 52, RIGHT = 366, TOP = 24, BOTTOM = 222 };
enum { COLOURS = 10, CHARACTER_WIDTH = 7, MOST_MARKED_POINTS = 30 };

typedef struct {
    double left, right, bottom, top; /* the last two are logarithms */
} Axes;

static Axes fit_axes(const Chart *chart) {
    Axes axes = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    FOR_EACH (const Tick, tick, chart->ticks) {
        axes.left = MIN(axes.left, tick->x);
        axes.right = MAX(axes.right, tick->x);
    }
    FOR_EACH (const Series, series, chart->series) {
        for (guint i = 0; i < series->points->len; i++) {
            const double height = log(g_array_index(series->points, Point, i).value);
            axes.bottom = MIN(axes.bottom, height);
            axes.top = MAX(axes.top, height);
        }
    }
    const double margin = MAX((axes.top - axes.bottom) / 16, 0.05);
    axes.bottom -= margin;
    axes.top += margin;
    return axes;
}

static int x_of(const Axes *axes, const Tick *tick) {
    const double span = axes->right - axes->left;
    return (int)lround(LEFT + 12 +
                       (RIGHT - LEFT - 12) * (span > 0 ? (tick->x - axes->left) / span : 0.5));
}

static int y_of(const Axes *axes, double value) {
    const double fraction = (log(value) - axes->bottom) / (axes->top - axes->bottom);
    return (int)lround(BOTTOM + (TOP - BOTTOM) * CLAMP(fraction, 0, 1));
}

static void append_label(GString *svg, const char *class, int x, int y, const char *text) {
    g_string_append_printf(svg, "<text class=\"%s\" x=\"%d\" y=\"%d\">", class, x, y);
    html_append_text(svg, text);
    g_string_append(svg, "</text>");
}

/* The next number above `value` in the series 1, 2, 5, 10, or with `tens` in 1, 10, 100. */
static double next_round(double value, bool tens) {
    const double decade = pow(10, floor(log10(value) + 1e-9));
    return decade * (tens || value > 4.99 * decade ? 10 : value > 1.99 * decade ? 5 : 2);
}

/* A short axis has even steps, which are never finer than its three-digit labels can show. */
static double next_level(double value, const Axes *axes) {
    const double low = exp(axes->bottom), high = exp(axes->top);
    if (high > 8 * low)
        return next_round(value, high > 1000 * low);
    const double step = next_round((high - low) / 9, false);
    return step * (floor(value / step + 1e-6) + 1);
}

static void append_axes(GString *svg, const Chart *chart, const Axes *axes) {
    int last_y = HEIGHT * 2;
    double level = exp(axes->bottom);
    while (log(level = next_level(level, axes)) < axes->top) {
        const int y = y_of(axes, level);
        if (last_y - y < 14)
            continue;
        g_string_append_printf(svg, "<path class=\"grid\" d=\"M%d %dH%d\"/>", LEFT, y, RIGHT + 12);
        append_label(svg, "y", LEFT - 5, y + 4, chart->figure(level).text);
        last_y = y;
    }
    /* From the right, so that the latest commit keeps its label. */
    int free_until = WIDTH * 2;
    for (guint i = chart->ticks->len; i-- > 0;) {
        const Tick *const tick = chart->ticks->pdata[i];
        g_autofree char *label =
            g_utf8_substring(tick->label, 0, MIN(g_utf8_strlen(tick->label, -1), 7));
        const int x = x_of(axes, tick);
        const int reach = (int)g_utf8_strlen(label, -1) * CHARACTER_WIDTH / 2 + 3;
        if (x + reach <= free_until) {
            append_label(svg, "x", x, BOTTOM + 15, label);
            free_until = x - reach;
        }
    }
    append_label(svg, "x", (LEFT + RIGHT) / 2, HEIGHT - 6, chart->x_title);
    append_label(svg, "title", 2, 13, chart->y_title);
}

/* A kernel keeps its colour across the page, unless a line of the same style in this chart has it.
 * `taken` holds a bit for each colour: one set for solid lines and one for dashed. */
static char *series_classes(const Series *series, GHashTable *colours, unsigned taken[2]) {
    if (g_str_equal(series->kind, KIND_FLOOR))
        return g_strdup("floor");
    if (g_str_equal(series->kernel, BASELINE_KERNEL))
        return g_strdup("faint");
    if (!g_hash_table_contains(colours, series->kernel))
        g_hash_table_insert(colours, series->kernel, GUINT_TO_POINTER(g_hash_table_size(colours)));
    const bool peer =
        g_str_equal(series->kind, KIND_LIBRARY) || g_str_equal(series->kind, KIND_COMPILER);
    unsigned colour = GPOINTER_TO_UINT(g_hash_table_lookup(colours, series->kernel)) % COLOURS;
    for (int tries = 0; tries < COLOURS && (taken[peer] >> colour & 1); tries++)
        colour = (colour + COLOURS - 1) % COLOURS;
    taken[peer] |= 1U << colour;
    return g_strdup_printf("c%u%s", colour,
                           peer                                   ? " peer"
                           : g_str_equal(series->kind, KIND_USER) ? " user"
                                                                  : "");
}

static void append_series(GString *svg, const Chart *chart, const Axes *axes,
                          const Series *series) {
    g_autoptr(GString) line = g_string_new(NULL), bars = g_string_new(NULL),
                       dots = g_string_new(NULL);
    for (guint i = 0; i < series->points->len; i++) {
        const Point *const point = &g_array_index(series->points, Point, i);
        const Tick *const tick = chart->ticks->pdata[point->tick];
        const int x = x_of(axes, tick), y = y_of(axes, point->value);
        g_string_append_printf(line, "%c%d %d", i ? 'L' : 'M', x, y);
        if (isfinite(point->interval.high))
            g_string_append_printf(bars, "M%d %dV%d", x, y_of(axes, point->interval.low),
                                   y_of(axes, point->interval.high));
        g_string_append_printf(dots, "<circle cx=\"%d\" cy=\"%d\" r=\"%s\"><title>", x, y,
                               chart->ticks->len > MOST_MARKED_POINTS ? "1.2" : "2.5");
        html_append_text(dots, series->kernel);
        g_string_append(dots, " at ");
        html_append_text(dots, tick->label);
        g_string_append_printf(dots, ": %s</title></circle>", chart->figure(point->value).text);
    }
    g_string_append_printf(svg, "<path class=\"line\" d=\"%s\"/><path class=\"bar\" d=\"%s\"/>%s",
                           line->str, bars->str, dots->str);
}

void chart_append_html(GString *html, const Chart *chart, const char *title, GHashTable *colours) {
    if (chart->series->len == 0)
        return;
    const Axes axes = fit_axes(chart);
    g_autoptr(GString) legend = g_string_new(NULL);
    g_string_append(html, "<figure><figcaption>");
    html_append_text(html, title);
    g_string_append_printf(
        html, "</figcaption><svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"", WIDTH, HEIGHT);
    html_append_text(html, title);
    g_string_append(html, "\">");
    append_axes(html, chart, &axes);
    unsigned taken[2] = {0};
    FOR_EACH (const Series, series, chart->series) {
        g_autofree char *classes = series_classes(series, colours, taken);
        g_string_append_printf(html, "<g class=\"%s\">", classes);
        append_series(html, chart, &axes, series);
        g_string_append(html, "</g>");
        g_string_append_printf(legend, "<li><i class=\"%s\"></i>", classes);
        html_append_text(legend, series->kernel);
        g_string_append(legend, "</li>");
    }
    g_string_append_printf(html, "</svg><ul>%s</ul></figure>\n", legend->str);
}
