/* The kernels that a command works on: those in users' files, and the built-in ones. */
#ifndef CLI_KERNEL_FILES_H
#define CLI_KERNEL_FILES_H

#include "compiler.h"
#include "engine/kernel.h"
#include "formats/error.h"

/* --cflags, --symbol and --operation. */
extern const GOptionEntry kernel_file_options[];
/* Those options as they were given, quoted for a shell, each after a space. */
char *kernel_file_options_text(void);

/* An empty GArray of Kernel. */
GArray *kernel_list_new(void);
#define KERNEL_AT(kernels, index) (&g_array_index(kernels, Kernel, index))

void kernel_list_add_built_ins(GArray *kernels, const Operation *operation);

/* Compiles the file if it is source, and adds a kernel for each operation that it defines. The
 * kernel's name is the path as given. Nothing in the file runs in this process. */
bool kernel_list_add_file(GArray *kernels, const char *path, GError **error);

/* Whether the name ends as a kernel file's does: .c, .s, .S, .so or .so.N. */
bool is_kernel_file(const char *path);

bool kernel_is_c_source(const Kernel *kernel);
/* For a kernel from a C file: gives it a library of another kind. */
bool kernel_rebuild(Kernel *kernel, BuildKind kind, GError **error);

/* The shell command that builds a program from a C file and the kernel's own. */
char *kernel_link_command(const Kernel *kernel, const char *path);

/* NULL, with a suggestion, if there is none of that name. */
const Operation *operation_named(const char *name, GError **error);

#endif
