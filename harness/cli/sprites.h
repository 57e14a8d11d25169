/* --sprites and --tile: the art that workloads draw. */
#ifndef CLI_SPRITES_H
#define CLI_SPRITES_H

#include "formats/error.h"
#include "ops/art.h"

extern const GOptionEntry sprite_options[];

/* `--sprites A B` takes several paths. Moves the operands that are those to the option, and
 * returns the others, ending with NULL, for g_free. */
char **sprites_claim_operands(char *const operands[]);

/* The paths given, ending with NULL. */
char *const *sprite_paths(void);

/* The art that the options name, or generated art. `description` says which. */
Art *sprites_load(char **description, GError **error);
void sprites_free(Art *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, sprites_free)

/* The options as they were given, quoted for a shell, each after a space. */
char *sprite_options_text(void);

#endif
