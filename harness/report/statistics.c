#include "statistics.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double median_of(GArray *values) {
    g_array_sort(values, by_value);
    const double *const sorted = (const double *)(void *)values->data;
    return values->len ? (sorted[(values->len - 1) / 2] + sorted[values->len / 2]) / 2 : 0;
}

/* Tukey and McLaughlin's trimmed t: the error comes from the Winsorised variance. */
static Estimate estimate_logs(double *logs, size_t count) {
    qsort(logs, count, sizeof *logs, by_value);
    const size_t cut = count / 5, kept = count - 2 * cut;
    const double least = logs[cut], greatest = logs[count - 1 - cut];
    double sum = 0, squares = 0;
    for (size_t i = cut; i < count - cut; i++)
        sum += logs[i];
    const double centre = (sum + (double)cut * (least + greatest)) / (double)count;
    for (size_t i = 0; i < count; i++) {
        const double deviation = CLAMP(logs[i], least, greatest) - centre;
        squares += deviation * deviation;
    }
    return (Estimate){.mean = sum / (double)kept,
                      .error = kept > 1 ? sqrt(squares / (double)kept / (double)(kept - 1)) : 0,
                      .freedom = (int)kept - 1};
}

Estimate estimate_paired(const GArray *numerators, const GArray *denominators) {
    const size_t count = denominators ? MIN(numerators->len, denominators->len) : numerators->len;
    g_autofree double *logs = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        logs[i] = log(g_array_index(numerators, double, i) /
                      (denominators ? g_array_index(denominators, double, i) : 1));
    return estimate_logs(logs, count);
}

Estimate estimate_of(const GArray *samples) {
    return estimate_paired(samples, NULL);
}

Estimate estimate_quotient(Estimate numerator, Estimate denominator) {
    /* The lesser freedom is the cautious bound on Welch's. */
    return (Estimate){.mean = numerator.mean - denominator.mean,
                      .error = hypot(numerator.error, denominator.error),
                      .freedom = MIN(numerator.freedom, denominator.freedom)};
}

double estimate_value(Estimate estimate) {
    return exp(estimate.mean);
}

Interval estimate_interval(Estimate estimate, double risk) {
    const double reach =
        estimate.freedom > 0 ? estimate.error * student_quantile(risk, estimate.freedom) : INFINITY;
    return (Interval){exp(estimate.mean - reach), exp(estimate.mean + reach)};
}

double estimate_uncertainty(Estimate estimate) {
    return estimate_interval(estimate, REPORT_RISK).high / estimate_value(estimate) - 1;
}

/* P(|T| < t), where t = sqrt(freedom) tan(angle): a finite series for whole degrees of freedom. */
static double student_coverage(double angle, int freedom) {
    const bool odd = freedom % 2;
    const double cosine = cos(angle);
    double sum = 0, term = odd ? cosine : 1;
    for (int k = odd ? 3 : 2; k <= freedom; k += 2) {
        sum += term;
        term *= cosine * cosine * (k - 1) / k;
    }
    return odd ? (angle + sin(angle) * sum) / G_PI_2 : sin(angle) * sum;
}

double student_quantile(double risk, int freedom) {
    enum { AS_GOOD_AS_NORMAL = 1000 };
    /* A report asks for the same few quantiles many thousands of times. */
    static _Thread_local struct { double risk, t; } known[AS_GOOD_AS_NORMAL + 1];
    freedom = MIN(freedom, AS_GOOD_AS_NORMAL);
    if (known[freedom].risk != risk) {
        double low = 0, high = G_PI_2;
        for (int step = 0; step < 50; step++) {
            const double middle = (low + high) / 2;
            *(student_coverage(middle, freedom) < 1 - risk ? &low : &high) = middle;
        }
        known[freedom].risk = risk;
        known[freedom].t = sqrt(freedom) * tan(low);
    }
    return known[freedom].t;
}
