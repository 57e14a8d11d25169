#include "conditions.h"

#include "shrink.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { SWEPT_LENGTHS = 131, SWEPT_ROWS = 35 };

__attribute__((format(printf, 2, 3))) static void add(Conditions *conditions, const char *format,
                                                      ...) {
    if (conditions->count == MAX_CONDITIONS)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(conditions->text[conditions->count++], MAX_CONDITION, format, arguments);
    va_end(arguments);
}

typedef enum { AT_LEAST, BELOW, EQUAL, NOT_MULTIPLE, REMAINDER, REMAINDER_AT_LEAST, FORMS } Form;

typedef struct {
    Form form;
    int number, modulus;
    int from; /* sizes below this pass whatever the form says */
} Rule;

static bool rule_holds(Rule rule, int size) {
    const int remainder = size % rule.modulus;
    const bool holds[FORMS] = {true,           size < rule.number,       size == rule.from,
                               remainder != 0, remainder == rule.number, remainder >= rule.number};
    return size >= rule.from && holds[rule.form];
}

static bool rule_fits(Rule rule, const bool fails[], int count) {
    for (int size = 1; size < count; size++)
        if (rule_holds(rule, size) != fails[size])
            return false;
    return true;
}

static void add_rule(Conditions *conditions, const char *name, Rule rule) {
    Rule unbounded = rule;
    unbounded.from = 1;
    bool bounded = false;
    for (int size = 1; size < rule.from; size++)
        bounded |= rule_holds(unbounded, size);
    if (rule.form == EQUAL)
        add(conditions, "%s == %d", name, rule.from);
    else if (bounded)
        add(conditions, "%s >= %d", name, rule.from);
    if (rule.form == BELOW)
        add(conditions, "%s < %d", name, rule.number);
    else if (rule.form == NOT_MULTIPLE)
        add(conditions, "%s %% %d != 0", name, rule.modulus);
    else if (rule.form == REMAINDER || rule.form == REMAINDER_AT_LEAST)
        add(conditions, "%s %% %d %s %d", name, rule.modulus,
            rule.form == REMAINDER ? "==" : ">=", rule.number);
}

/* States the first rule that explains every size tried, if there is one. */
static void explain_sweep(Conditions *conditions, const char *name, const bool fails[], int count) {
    int from = 1;
    while (from < count && !fails[from])
        from++;
    if (from == count) {
        add(conditions, "%s == 0", name);
        return;
    }
    for (Form form = AT_LEAST; form < FORMS; form++) {
        for (int modulus = 2; modulus <= count / 2; modulus++) {
            for (int number = 0; number < (form == BELOW ? count : modulus); number++) {
                const Rule rule = {form, number, modulus, from};
                if (rule_fits(rule, fails, count)) {
                    add_rule(conditions, name, rule);
                    return;
                }
            }
        }
    }
}

static bool fails_at(const Search *search, size_t index, int64_t value) {
    Case test = search->failure->test;
    Failure found;
    test.values[index] = value;
    return search_fails(search, &test, &found);
}

static void find_size_rule(const Search *search, size_t index, Conditions *conditions) {
    const Operation *const operation = search->trial.kernel->operation;
    const Parameter *const parameter = &operation->parameters[index];
    const int64_t value = search->failure->test.values[index];
    const int swept = parameter->kind == PARAMETER_LENGTH ? SWEPT_LENGTHS : SWEPT_ROWS;
    const int count = parameter->max < swept ? (int)parameter->max + 1 : swept;
    if (value >= count - 1) {
        const int64_t larger = value + (parameter->max - value < 37 ? parameter->max - value : 37);
        if (!fails_at(search, index, value - 1) && fails_at(search, index, larger))
            add(conditions, "%s >= %" PRId64, parameter->name, value);
        return;
    }
    bool fails[SWEPT_LENGTHS] = {false};
    for (int size = 1; size < count; size++) {
        Case test = search->failure->test;
        test.values[index] = size;
        if (!case_is_possible(operation, &test))
            return;
        fails[size] = size == value || fails_at(search, index, size);
    }
    if (search_has_time(search))
        explain_sweep(conditions, parameter->name, fails, count);
}

/* Shrinking tried to remove each of these, so those that are left matter. */
static void add_layout_conditions(const Operation *operation, const Failure *failure,
                                  Conditions *conditions) {
    for (const Argument *argument = operation->arguments; argument->name; argument++) {
        if (argument->kind == ARGUMENT_PARAMETER)
            continue;
        const Layout layout = failure->test.layouts[argument->index];
        const Geometry geometry = geometry_of(operation, &failure->test, argument->index);
        const bool about_bounds =
            failure->kind == FAILURE_OUTSIDE || failure->kind == FAILURE_WRITE_BACK;
        const size_t origin = geometry_origin(&geometry), page = platform_page_size();
        if (argument->kind == ARGUMENT_BUFFER) {
            if (about_bounds || !layout.inset)
                continue;
            if (layout.inset > 128 && origin % page + geometry.shape.row_bytes > page)
                add(conditions, "a row of %s straddles a page", argument->name);
            else if (origin % 64)
                add(conditions, "%s is not aligned", argument->name);
            continue;
        }
        if (layout.direction <= 0)
            add(conditions, "%s %s 0", argument->name, layout.direction ? "<" : "==");
        if (layout.fenced && layout.gap)
            add(conditions, "%s is huge", argument->name);
        else if ((layout.gap || layout.fenced) && !about_bounds)
            add(conditions, "%s is more than a row", argument->name);
    }
}

void conditions_find(const Trial *trial, const Failure *failure, Conditions *conditions) {
    static const char *const probes[PROBE_COUNT] = {
        [PROBE_AGAIN] = "it was called before on other data at the same addresses (stale state)",
        [PROBE_RIVAL] = "another thread calls it meanwhile (shared scratch memory)",
        [PROBE_THREADS] = "another thread calls it meanwhile (shared scratch memory)",
    };
    const Operation *const operation = trial->kernel->operation;
    const Case *const test = &failure->test;
    if (test->probe == PROBE_SCENE)
        return;
    if (probes[test->probe])
        add(conditions, "%s", probes[test->probe]);
    if (test->dirty_arguments)
        add(conditions,
            "the unspecified upper bits of an int argument hold junk, as the ABI allows");
    if (test->dirty_stack)
        add(conditions, "the stack and scratch registers hold junk (something is uninitialised)");

    Failure copy = *failure;
    const Search search = search_start(trial, &copy, failure->kind == FAILURE_HANG ? 0.4 : 2);
    for (size_t i = 0; operation->parameters[i].name && !probes[test->probe]; i++) {
        const Parameter *const parameter = &operation->parameters[i];
        if (parameter->kind == PARAMETER_LENGTH || parameter->kind == PARAMETER_ROWS)
            find_size_rule(&search, i, conditions);
        else if (test->values[i] != parameter->simplest)
            add(conditions, "%s != %" PRId64, parameter->name, parameter->simplest);
    }
    add_layout_conditions(operation, failure, conditions);
    if (test->pattern)
        add(conditions, "the data is not plain %s", operation->patterns[0]);
}
