/* The options that set the CPC's mode and pens. */
#ifndef CLI_CPC_OPTIONS_H
#define CLI_CPC_OPTIONS_H

#include "command.h"
#include "formats/inks.h"
#include "formats/json.h"

extern const GOptionEntry cpc_options[];

/* Whether any of them was given. */
bool cpc_wanted(void);

/* Every pen is open to sprites. It is an error if the options give no mode. */
bool inks_from_options(Inks *inks, GError **error);

/* As file_check_output, with a palette's file as one more input. */
bool cpc_check_output(const char *path, const char *const inputs[], GError **error);

/* The pens that data was written for, since a binary file has nowhere to say. */
json_t *pens_json(const Inks *inks);
void print_pens(const Inks *inks, const char *written_path);

#endif
