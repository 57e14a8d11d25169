#include "chart.h"

static void tick_free(void *record) {
    Tick *const tick = record;
    g_free(tick->label);
    g_free(tick);
}

static void series_free(void *record) {
    Series *const series = record;
    g_free(series->kernel);
    g_free(series->kind);
    g_array_unref(series->points);
    g_free(series);
}

Chart *document_chart(Document *document, const char *title, const char *x_title,
                      const char *y_title, Figure (*figure)(double)) {
    Chart *const chart = g_new(Chart, 1);
    *chart = (Chart){g_strdup(x_title), g_strdup(y_title), figure,
                     g_ptr_array_new_with_free_func(tick_free),
                     g_ptr_array_new_with_free_func(series_free)};
    return document_add(document, BLOCK_CHART, TONE_PLAIN, "%s", title)->chart = chart;
}

void chart_free(Chart *chart) {
    g_free(chart->x_title);
    g_free(chart->y_title);
    g_ptr_array_unref(chart->ticks);
    g_ptr_array_unref(chart->series);
    g_free(chart);
}

void chart_add_tick(Chart *chart, double x, const char *label) {
    Tick *const tick = g_new(Tick, 1);
    *tick = (Tick){x, printable_text(label, false)};
    g_ptr_array_add(chart->ticks, tick);
}

static Series *series_for(Chart *chart, const Timing *timing) {
    FOR_EACH (Series, series, chart->series)
        if (g_str_equal(series->kernel, timing->kernel))
            return series;
    Series *const series = g_new(Series, 1);
    *series = (Series){g_strdup(timing->kernel), g_strdup(timing->kind),
                       g_array_new(FALSE, FALSE, sizeof(Point))};
    g_ptr_array_add(chart->series, series);
    return series;
}

void chart_add_point(Chart *chart, const Timing *timing, double value, Interval interval) {
    const Point point = {chart->ticks->len - 1, value, interval};
    if (value > 0)
        g_array_append_val(series_for(chart, timing)->points, point);
}
