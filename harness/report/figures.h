/* Numbers as people read them, to three digits. Returned by value, so nothing needs freeing:
 * printf("%s", figure_time(ns).text). */
#ifndef REPORT_FIGURES_H
#define REPORT_FIGURES_H

#include <stddef.h>

typedef struct {
    char text[64];
} Figure;

Figure figure_number(double value);
Figure figure_time(double nanoseconds);              /* 12.3 ns */
Figure figure_scaled(double value);                  /* 4.56 G */
Figure figure_factor(double ratio);                  /* 7.89× */
Figure figure_uncertainty(double fraction);          /* ±1.2% */
Figure figure_change(double ratio);                  /* +5.0% */
Figure figure_count(size_t count, const char *noun); /* 1 kernel, 2 kernels */

#endif
