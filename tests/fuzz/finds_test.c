/* Inputs on which the fuzzers found a fault. */
#include "support/run.h"

Test(finds, a_hex_row_with_no_bytes) {
    const char *const table = scratch_file("table.txt", "0000000 0102 0304\n*\n0000010\n");
    assert_refused(BLITBENCH("lines", "--machine", "gb", table), "found 16 in hex");
}
