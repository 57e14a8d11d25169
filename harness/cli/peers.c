#include "peers.h"

#include "command.h"
#include "compiler.h"
#include "ops/blit/floor.h"
#include "ops/operations.h"

#include <stdio.h>

extern const char embedded_compiler_loop_c[];

static const struct {
    const char *name, *module, *symbol;
} libraries[] = {
    {"sdl2", "blitbench-peer-sdl2.so", "plain_adapter"},
    {"sdl2-rle", "blitbench-peer-sdl2.so", "rle_adapter"},
    {"allegro", "blitbench-peer-allegro.so", "plain_adapter"},
    {"allegro-rle", "blitbench-peer-allegro.so", "rle_adapter"},
    {"pixman", "blitbench-peer-pixman.so", "plain_adapter"},
};

/* Built now, since -march=native must mean the machine that runs it. */
static const char *compiler_loop(void) {
    static const char *library;
    static bool tried;
    if (!tried) {
        g_autoptr(GError) error = NULL;
        g_autofree char *path = compile_library(
            &(Build){.path = "compiler_loop.c", .text = embedded_compiler_loop_c}, &error);
        library = g_intern_string(path);
        if (error)
            fprintf(stderr, "The compiler's loop is left out: %s\n", error->message);
        tried = true;
    }
    return library;
}

void peers_add(GArray *kernels, const Operation *operation) {
    const Operation *const with_peers[] = {&masked_operation, &interleaved_operation,
                                           &keyed8_operation, &keyed16_operation,
                                           &keyed32_operation};
    size_t index = 0;
    while (index < G_N_ELEMENTS(with_peers) && with_peers[index] != operation)
        index++;
    if (index == G_N_ELEMENTS(with_peers))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        g_autofree char *module = companion_path(libraries[i].module);
        const Kernel peer = {operation,
                             libraries[i].name,
                             KIND_LIBRARY,
                             .library = g_intern_string(module),
                             .symbol = libraries[i].symbol,
                             .symbol_is_adapter = true};
        if (g_file_test(module, G_FILE_TEST_EXISTS))
            g_array_append_val(kernels, peer);
    }
    const Kernel loop = {operation, "compiler", KIND_COMPILER, .library = compiler_loop(),
                         .symbol = operation_symbols[operation_index(operation->name)]};
    if (loop.library)
        g_array_append_val(kernels, loop);
    const Kernel floor = {operation, "floor", KIND_FLOOR, .adapter = &floor_adapter};
    g_array_append_val(kernels, floor);
}
