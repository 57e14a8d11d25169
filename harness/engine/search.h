/* Tries variations of a failing case, each in a fresh child, until a deadline. */
#ifndef ENGINE_SEARCH_H
#define ENGINE_SEARCH_H

#include "trial.h"

typedef struct {
    Trial trial;
    Failure *failure;
    double started, started_cpu, seconds;
} Search;

/* Hangs, which cost the most to try, get less than `seconds`. */
Search search_start(const Trial *trial, Failure *failure, double seconds);
/* How much of its time has gone. It is CPU time that counts, so that a busy machine gives the same
 * answers. */
double search_progress(const Search *search);
bool search_has_time(const Search *search);

/* What becomes of the case, or of up to `seeds` - 1 others like it with other data. Large cases get
 * fewer. A call that takes `margin` times longer than expected counts as hung. */
FailureKind search_try(const Search *search, const Case *test, size_t seeds, double margin,
                       Failure *found);

/* Whether one fault could show as either kind, by the luck of what lies at a wrong address. */
bool kinds_are_related(FailureKind a, FailureKind b);

#endif
