/* Statements about a case, such as "width % 16 != 0", from which a fault's conditions are chosen.
 */
#ifndef ENGINE_CLAIMS_H
#define ENGINE_CLAIMS_H

#include "failure.h"

enum { MAX_QUANTITIES = 64, MAX_CLAIMS_EACH = 40, MAX_CLAIM_TEXT = 100 };

typedef enum {
    QUANTITY_LENGTH,
    QUANTITY_ROWS,
    QUANTITY_NUMBER,
    QUANTITY_BITS,
    QUANTITY_AREA,
    QUANTITY_SPAN,
    QUANTITY_ALIGNMENT, /* the low bits of all rows' addresses together */
    QUANTITY_ADDRESS,
    QUANTITY_STRIDE,
    QUANTITY_FLAG,   /* worth stating only where it is true */
    QUANTITY_HIDDEN, /* says more about how the failure was seen than about the fault */
} QuantityKind;

/* Something measured of each case. The first are the operation's parameters. */
typedef struct {
    QuantityKind kind;
    char name[MAX_CLAIM_TEXT]; /* empty for a flag that goes without saying */
} Quantity;

typedef struct {
    int64_t of[MAX_QUANTITIES];
} Measures;

/* Measures a variation of the failure's case, and returns how many quantities there are.
 * `quantities` is optional. */
size_t case_measure(const Operation *operation, const Failure *failure, const Case *test,
                    Measures *measures, Quantity *quantities);

typedef enum {
    FORM_AT_LEAST,
    FORM_AT_MOST,
    FORM_MAGNITUDE, /* at least, either side of zero */
    FORM_UNEQUAL,
    FORM_EQUAL,
    FORM_BIT_SET,
} Form;

typedef struct {
    size_t quantity;
    Form form;
    int64_t number;
    int64_t modulus; /* the claim is about the remainder, unless this is 0 */
} Claim;

bool claim_holds(Claim claim, const Measures *measures);
bool claim_holds_for_all(Claim claim, const Measures *cases, size_t count);
void claim_text(Claim claim, const Quantity *quantity, char text[MAX_CLAIM_TEXT]);

/* The claims about one quantity that hold for all of some cases, the plainest first. */
size_t claims_about(size_t index, QuantityKind kind, const Measures *cases, size_t count,
                    Claim *claims);

#endif
