#include "claims.h"

#include "geometry.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Sizes beyond this are tried too seldom to claim that a fault stops at them. */
enum { LARGEST_UPPER_BOUND = 1024, SMALLEST_AREA = 256, LARGE_STRIDE = 1 << 15 };

typedef struct {
    Measures *measures;
    Quantity *quantities;
    size_t count;
} Tally;

/* `format` takes up to two names. */
static void tally(Tally *t, QuantityKind kind, int64_t value, const char *format, const char *a,
                  const char *b) {
    if (t->count == MAX_QUANTITIES)
        return;
    if (t->quantities) {
        t->quantities[t->count].kind = kind;
        snprintf(t->quantities[t->count].name, MAX_CLAIM_TEXT, format, a, b);
    }
    t->measures->of[t->count++] = value;
}

static bool straddles_a_page(const Geometry *g) {
    const size_t page = platform_page_size();
    for (size_t y = 0; y < g->distinct_rows && y < page; y++)
        if ((geometry_origin(g) + y * (size_t)g->stride) % page + g->shape.row_bytes > page)
            return true;
    return false;
}

static void measure_buffers(Tally *t, const Operation *operation, const Failure *failure,
                            const Case *test) {
    /* An overrun is seen only where there is room for it, or a guard page to stop it. */
    const bool overrun = failure_is_overrun(operation, failure);
    const QuantityKind spacing = overrun ? QUANTITY_HIDDEN : QUANTITY_FLAG;
    const Argument *first_stride = NULL;
    for (const Argument *argument = operation->arguments; argument->name; argument++) {
        if (argument->kind == ARGUMENT_PARAMETER)
            continue;
        const char *const name = argument->name, *const buffer =
                                                     operation->buffers[argument->index].name;
        const Geometry g = geometry_of(operation, test, argument->index);
        if (argument->kind == ARGUMENT_BUFFER) {
            const bool pinned =
                overrun && failure->on_guard_page && argument->index == failure->buffer;
            const size_t row_starts =
                geometry_origin(&g) | (g.distinct_rows > 1 ? (size_t)g.stride : 0);
            tally(t, pinned ? QUANTITY_HIDDEN : QUANTITY_ALIGNMENT, (int64_t)(row_starts % 4096),
                  "%s", name, "");
            tally(t, pinned ? QUANTITY_HIDDEN : QUANTITY_ADDRESS, (int64_t)geometry_origin(&g),
                  "%s", name, "");
            tally(t, spacing, straddles_a_page(&g), "a row of %s straddles a page", name, "");
            continue;
        }
        const bool contiguous = g.stride == (ptrdiff_t)g.shape.row_bytes;
        tally(t, QUANTITY_STRIDE, g.stride, "%s", name, "");
        tally(t, QUANTITY_SPAN, llabs(g.stride) * ((int64_t)g.shape.rows - 1), "|%s| * (rows - 1)",
              name, "");
        tally(t, spacing, contiguous, "the rows of %s are contiguous", buffer, "");
        tally(t, spacing, !contiguous, "the rows of %s are not contiguous", buffer, "");
        if (first_stride) {
            const bool equal = g.stride == geometry_of(operation, test, first_stride->index).stride;
            tally(t, spacing, equal, "%s == %s", first_stride->name, name);
            tally(t, QUANTITY_FLAG, !equal, "%s != %s", first_stride->name, name);
        }
        first_stride = first_stride ? first_stride : argument;
    }
}

size_t case_measure(const Operation *operation, const Failure *failure, const Case *test,
                    Measures *measures, Quantity *quantities) {
    const Parameter *const parameters = operation->parameters;
    const size_t length = parameter_of_kind(operation, PARAMETER_LENGTH),
                 rows = parameter_of_kind(operation, PARAMETER_ROWS);
    Tally t = {measures, quantities, 0};
    for (size_t i = 0; parameters[i].name; i++)
        tally(&t,
              parameters[i].kind == PARAMETER_LENGTH ? QUANTITY_LENGTH
              : parameters[i].kind == PARAMETER_ROWS ? QUANTITY_ROWS
              : parameters[i].kind == PARAMETER_BITS ? QUANTITY_BITS
                                                     : QUANTITY_NUMBER,
              test->values[i], "%s", parameters[i].name, "");
    if (parameters[length].name && parameters[rows].name)
        tally(&t, QUANTITY_AREA, test->values[length] * test->values[rows], "%s * %s",
              parameters[length].name, parameters[rows].name);
    /* Without facts of its own, a limit is likely to matter by how it compares with a size. */
    for (size_t i = 0; parameters[i].name && !operation->facts; i++)
        for (size_t k = 0; parameters[k].name && parameters[i].kind == PARAMETER_NUMBER; k++)
            if (parameter_is_size(&parameters[k]))
                tally(&t, QUANTITY_FLAG, test->values[i] < test->values[k], "%s < %s",
                      parameters[i].name, parameters[k].name);
    for (const Fact *fact = operation->facts; fact && fact->holds; fact++)
        tally(&t, QUANTITY_FLAG, fact->holds(test), "%s", fact->text ? fact->text : "", "");
    tally(&t, QUANTITY_FLAG, test->dirty_arguments, "%s",
          "the unspecified upper bits of an argument hold junk, as the ABI allows", "");
    tally(&t, QUANTITY_FLAG, test->dirty_stack, "%s",
          "the stack, heap and scratch registers hold junk (something is uninitialised)", "");
    measure_buffers(&t, operation, failure, test);
    return t.count;
}

static int64_t subject(Claim claim, const Measures *measures) {
    const int64_t value = measures->of[claim.quantity];
    return claim.form == FORM_MAGNITUDE ? llabs(value)
           : claim.modulus              ? llabs(value) % claim.modulus
                                        : value;
}

bool claim_holds(Claim claim, const Measures *measures) {
    const int64_t value = subject(claim, measures);
    switch (claim.form) {
    case FORM_AT_MOST:
        return value <= claim.number;
    case FORM_UNEQUAL:
        return value != claim.number;
    case FORM_EQUAL:
        return value == claim.number;
    case FORM_BIT_SET:
        return value & claim.number;
    default:
        return value >= claim.number;
    }
}

bool claim_holds_for_all(Claim claim, const Measures *cases, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!claim_holds(claim, &cases[i]))
            return false;
    return true;
}

void claim_text(Claim claim, const Quantity *quantity, char text[MAX_CLAIM_TEXT]) {
    static const char *const relations[] = {">=", "<", ">=", "!=", "==", "&"};
    char remainder[32] = "";
    if (claim.modulus)
        snprintf(remainder, sizeof remainder, " %% %" PRId64, claim.modulus);
    const char *const bar = claim.form == FORM_MAGNITUDE ? "|" : "";
    if (quantity->kind == QUANTITY_FLAG)
        snprintf(text, MAX_CLAIM_TEXT, "%s", quantity->name);
    else if (quantity->kind == QUANTITY_ALIGNMENT)
        snprintf(text, MAX_CLAIM_TEXT,
                 claim.form == FORM_EQUAL ? "every row of %.30s is %d-byte aligned"
                                          : "a row of %.30s is not %d-byte aligned",
                 quantity->name, (int)claim.modulus);
    else
        snprintf(text, MAX_CLAIM_TEXT,
                 quantity->kind == QUANTITY_BITS ? "%s%.30s%s%s %s 0x%" PRIX64
                                                 : "%s%.30s%s%s %s %" PRId64,
                 bar, quantity->name, bar, remainder, relations[claim.form],
                 claim.number + (claim.form == FORM_AT_MOST));
}

typedef struct {
    size_t quantity;
    const Measures *cases;
    size_t count;
    Claim *next;
} Offers;

static void offer(Offers *offers, Form form, int64_t number, int64_t modulus) {
    const Claim claim = {offers->quantity, form, number, modulus};
    if (claim_holds_for_all(claim, offers->cases, offers->count))
        *offers->next++ = claim;
}

/* The tightest number for a bound. */
static int64_t extreme(const Offers *offers, Form form, int64_t modulus) {
    const Claim claim = {offers->quantity, form, 0, modulus};
    int64_t best = subject(claim, offers->cases);
    for (size_t i = 1; i < offers->count; i++) {
        const int64_t value = subject(claim, &offers->cases[i]);
        best = (form == FORM_AT_MOST ? value > best : value < best) ? value : best;
    }
    return best;
}

/* Products and strides move in jumps, so their bounds are rounded down, which keeps them true. */
static void offer_round_bound(Offers *offers, Form form, int64_t smallest) {
    const int64_t least = extreme(offers, form, 0);
    if (least >= smallest)
        offer(offers, form, (int64_t)1 << (63 - __builtin_clzll((uint64_t)least)), 0);
}

static void offer_multiples(Offers *offers, int64_t largest) {
    for (int64_t modulus = largest; modulus > 1; modulus /= 2)
        offer(offers, FORM_UNEQUAL, 0, modulus);
    for (int64_t modulus = 2; modulus <= largest; modulus *= 2)
        offer(offers, FORM_EQUAL, 0, modulus);
}

static void offer_remainders(Offers *offers, int64_t largest, Form form) {
    for (int64_t modulus = 4; modulus <= largest; modulus *= 2) {
        const int64_t least = extreme(offers, FORM_AT_LEAST, modulus);
        if (form == FORM_AT_LEAST ? least > 1 && least < modulus - 1 : least > 0)
            offer(offers, form, least, modulus);
    }
}

static void offer_bounds(Offers *offers) {
    const int64_t least = extreme(offers, FORM_AT_LEAST, 0),
                  most = extreme(offers, FORM_AT_MOST, 0);
    offer(offers, FORM_EQUAL, 0, 0);
    offer(offers, FORM_AT_LEAST, least, 0);
    if (most < LARGEST_UPPER_BOUND)
        offer(offers, FORM_AT_MOST, most, 0);
}

static void offer_bits(Offers *offers, uint32_t bits) {
    offer(offers, FORM_UNEQUAL, 0, 0);
    for (; bits && extreme(offers, FORM_AT_LEAST, 0) >= 0; bits &= bits - 1)
        offer(offers, FORM_BIT_SET, bits & -bits, 0);
}

size_t claims_about(size_t index, QuantityKind kind, const Measures *cases, size_t count,
                    Claim *claims) {
    enum { SIGN_BITS = 0x8080, FLAG_BITS = 0xF };
    Offers offers = {index, cases, count, claims};
    switch (kind) {
    case QUANTITY_LENGTH:
        offer_bounds(&offers);
        offer_multiples(&offers, 256);
        offer_remainders(&offers, 256, FORM_AT_LEAST);
        offer_remainders(&offers, 256, FORM_EQUAL);
        break;
    case QUANTITY_ROWS:
        offer_bounds(&offers);
        offer_multiples(&offers, 32);
        offer_remainders(&offers, 32, FORM_EQUAL);
        break;
    case QUANTITY_NUMBER:
        offer_bounds(&offers);
        offer_round_bound(&offers, FORM_MAGNITUDE, 1 << 7);
        offer_bits(&offers, FLAG_BITS);
        break;
    case QUANTITY_BITS:
        offer_bits(&offers, SIGN_BITS | 1U << 31);
        break;
    case QUANTITY_AREA:
    case QUANTITY_SPAN:
        offer_round_bound(&offers, FORM_AT_LEAST,
                          kind == QUANTITY_AREA ? SMALLEST_AREA : LARGE_STRIDE);
        break;
    case QUANTITY_STRIDE:
        offer(&offers, FORM_AT_MOST, -1, 0);
        offer(&offers, FORM_EQUAL, 0, 0);
        offer_round_bound(&offers, FORM_MAGNITUDE, LARGE_STRIDE);
        offer_multiples(&offers, 64);
        break;
    case QUANTITY_ADDRESS:
        offer_remainders(&offers, 64, FORM_EQUAL);
        offer_multiples(&offers, 64);
        break;
    case QUANTITY_ALIGNMENT:
        offer_multiples(&offers, 64);
        break;
    case QUANTITY_FLAG:
        offer(&offers, FORM_EQUAL, 1, 0);
        break;
    case QUANTITY_HIDDEN:
        break;
    }
    if (kind <= QUANTITY_BITS)
        offer(&offers, FORM_EQUAL, cases->of[index], 0);
    return (size_t)(offers.next - claims);
}
