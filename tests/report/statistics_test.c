#include "engine/random.h"
#include "report/figures.h"
#include "report/statistics.h"

#include <criterion/criterion.h>
#include <math.h>

static GArray *array_of(const double *values, size_t count) {
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), values, (guint)count);
}

Test(statistics, quantiles_match_the_published_table) {
    const struct {
        double risk;
        int freedom;
        double t;
    } table[] = {{0.05, 1, 12.706}, {0.05, 2, 4.303},  {0.05, 5, 2.571},     {0.05, 30, 2.042},
                 {0.01, 9, 3.250},  {0.001, 4, 8.610}, {0.05, 100000, 1.962}};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        cr_assert_float_eq(student_quantile(table[i].risk, table[i].freedom), table[i].t, 0.001);
}

Test(statistics, an_interrupted_round_moves_nothing) {
    g_autoptr(GArray) samples = array_of((double[]){10, 10, 9000, 10, 10}, 5);
    cr_assert_float_eq(estimate_value(estimate_of(samples)), 10, 1e-9);
    cr_assert_float_eq(estimate_uncertainty(estimate_of(samples)), 0, 1e-9);
}

Test(statistics, pairing_cancels_what_both_kernels_met) {
    g_autoptr(GArray) slow = array_of((double[]){20, 40, 60, 80, 100, 7}, 6);
    g_autoptr(GArray) fast = array_of((double[]){10, 20, 30, 40, 50}, 5);
    const Interval interval = estimate_interval(estimate_paired(slow, fast), REPORT_RISK);
    cr_assert_float_eq(interval.low, 2, 1e-9);
    cr_assert_float_eq(interval.high, 2, 1e-9);
}

Test(statistics, one_sample_has_no_interval) {
    g_autoptr(GArray) samples = array_of((double[]){5}, 1);
    cr_assert(isinf(estimate_interval(estimate_of(samples), REPORT_RISK).high));
    cr_assert_str_eq(figure_uncertainty(estimate_uncertainty(estimate_of(samples))).text, "±?");
}

Test(statistics, intervals_miss_about_as_often_as_they_say) {
    enum { TRIALS = 4000 };
    Random random = {1};
    for (size_t count = 4; count <= 32; count *= 2) {
        int misses = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double values[32];
            for (size_t i = 0; i < count; i++) {
                int sum = 0;
                for (int term = 0; term < 6; term++)
                    sum += random_between(&random, -1000, 1000);
                values[i] = exp(sum * 1e-4);
            }
            g_autoptr(GArray) samples = array_of(values, count);
            const Interval interval = estimate_interval(estimate_of(samples), REPORT_RISK);
            misses += interval.low > 1 || interval.high < 1;
        }
        cr_assert(misses > TRIALS * 0.03 && misses < TRIALS * 0.07, "%d with %zu", misses, count);
    }
}

Test(statistics, figures_keep_three_digits_across_units) {
    cr_assert_str_eq(figure_time(9.996).text, "10.0 ns");
    cr_assert_str_eq(figure_time(999.6).text, "1.00 µs");
    cr_assert_str_eq(figure_time(1.234e7).text, "12.3 ms");
    cr_assert_str_eq(figure_scaled(4.56e9).text, "4.56 G");
    cr_assert_str_eq(figure_factor(0.0042).text, "0.0042×");
    cr_assert_str_eq(figure_change(0.95).text, "-5.0%");
}
