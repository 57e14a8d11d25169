#ifndef ENGINE_SHRINK_H
#define ENGINE_SHRINK_H

#include "trial.h"

/* Tries variations of a failing case, each in a fresh child, until a deadline. */
typedef struct {
    Trial trial;
    Failure *failure;
    double deadline;
} Search;

Search search_start(const Trial *trial, Failure *failure, double seconds);
bool search_has_time(const Search *search);
/* Whether the case, with its own data or other data of its pattern, fails in the same way. */
bool search_fails(const Search *search, const Case *test, Failure *found);

/* Replaces the failure with the simplest found that fails in the same way. False, leaving it
 * alone, if it does not recur in a fresh process. */
bool shrink(const Trial *trial, Failure *failure);

#endif
