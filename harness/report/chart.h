/* A line chart with a logarithmic vertical axis. */
#ifndef REPORT_CHART_H
#define REPORT_CHART_H

#include "document.h"
#include "figures.h"
#include "statistics.h"

typedef struct {
    double x;
    char *label;
} Tick;

typedef struct {
    size_t tick;
    double value;
    Interval interval;
} Point;

typedef struct {
    char *kernel, *kind;
    GArray *points; /* of Point, from left to right */
} Series;

struct Chart {
    char *x_title, *y_title;
    Figure (*figure)(double value);
    GPtrArray *ticks, *series;
};

/* The block's text is the chart's title. */
Chart *document_chart(Document *document, const char *title, const char *x_title,
                      const char *y_title, Figure (*figure)(double));
void chart_free(Chart *chart);

void chart_add_tick(Chart *chart, double x, const char *label);
/* At the latest tick. A value that is not positive has no place on the axis, and is left out. */
void chart_add_point(Chart *chart, const Timing *timing, double value, Interval interval);

/* An SVG drawing and its legend. `colours` remembers each kernel's colour across a page. */
void chart_append_html(GString *html, const Chart *chart, const char *title, GHashTable *colours);

#endif
