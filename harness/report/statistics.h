/* Timing noise multiplies and has a long tail, so every figure is a trimmed mean of logarithms. */
#ifndef REPORT_STATISTICS_H
#define REPORT_STATISTICS_H

#include <glib.h>
#include <stdbool.h>

/* The chance that an interval in a report misses the true value. */
#define REPORT_RISK 0.05

typedef struct {
    double mean;  /* of the logarithms, without the lowest and highest fifth */
    double error; /* its standard error */
    int freedom;  /* degrees of freedom; 0 if one sample says nothing of the spread */
} Estimate;

typedef struct {
    double low, high; /* 0 and infinity if the spread is unknown */
} Interval;

/* Each array holds positive doubles, and at least one. */
Estimate estimate_of(const GArray *samples);
/* Of numerator[i] / denominator[i], so that what disturbed a whole round cancels. */
Estimate estimate_paired(const GArray *numerators, const GArray *denominators);
/* Of the quotient of two independent estimates. */
Estimate estimate_quotient(Estimate numerator, Estimate denominator);

double estimate_value(Estimate estimate);
Interval estimate_interval(Estimate estimate, double risk);
/* The interval's reach above the value at REPORT_RISK, as a fraction of it. */
double estimate_uncertainty(Estimate estimate);

/* Sorts the doubles. 0 if there are none. */
double median_of(GArray *values);

/* The t that Student's |T| exceeds with probability `risk`. */
double student_quantile(double risk, int freedom);

#endif
