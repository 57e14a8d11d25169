#ifndef FORMATS_SPELLING_H
#define FORMATS_SPELLING_H

/* The known name that is at most two edits away, in any letter case; or NULL. */
const char *nearest_spelling(const char *name, const char *const known[]);

#endif
