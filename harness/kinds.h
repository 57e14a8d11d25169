/* Kinds of kernel: the one vocabulary that the engine and the results share. */
#ifndef HARNESS_KINDS_H
#define HARNESS_KINDS_H

#define KIND_PLAIN "plain"           /* a built-in function with the operation's signature */
#define KIND_DISPATCHED "dispatched" /* libblit's public function */
#define KIND_PREPARED "prepared"     /* libblit, from sprites encoded beforehand */
#define KIND_BATCH "batch"           /* the same, a whole frame in one call */
#define KIND_USER "user"
#define KIND_LIBRARY "library"   /* SDL, Allegro, pixman */
#define KIND_COMPILER "compiler" /* the obvious loop at -O3 -march=native */
#define KIND_FLOOR "floor"       /* only stores the cache lines that the sprites touch */

#endif
