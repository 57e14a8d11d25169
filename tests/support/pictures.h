#ifndef TESTS_PICTURES_H
#define TESTS_PICTURES_H

#include "formats/png.h"

/* A PNG in the scratch folder, with a pixel for each character and rows parted by spaces.
 * '.' is clear, and any other character is the colour picture_colour gives it. */
const char *scratch_picture(const char *name, const char *rows);
Rgba picture_colour(char character);

const char *scratch_image(const char *name, const Image *image);
Image *read_picture(const char *name);

#endif
