#include "reproducer.h"

#include "engine/explain.h"
#include "engine/rig.h"

#include <inttypes.h>

extern const char embedded_reproducer_h[];

static void print_bytes(FILE *out, const char *name, const char *suffix, Grid grid) {
    fprintf(out, "static const uint8_t %s_%s[] = {", name, suffix);
    for (size_t i = 0; i < grid.shape.rows * grid.shape.row_bytes; i++)
        fprintf(out, "%s0x%02X,", i % 16 ? " " : "\n    ", grid.first[i]);
    fputs(" 0};\n", out);
}

static void print_buffer(FILE *out, const Operation *operation, const Case *test,
                         const Model *model, size_t i) {
    const char *const name = operation->buffers[i].name;
    const Geometry g = geometry_of(operation, test, i);
    const bool compared = operation->buffers[i].role == BUFFER_TARGET && !operation->judge;
    fputc('\n', out);
    print_bytes(out, name, "before", model->before[i]);
    if (compared)
        print_bytes(out, name, "expected", model->after[i]);
    fprintf(out,
            "static Buffer %s_buffer = {.name = \"%s\", .before = %s_before, .expected = %s%s, "
            ".writable = %d,\n"
            "    .rows = %zu, .row_bytes = %zu, .stride = %td, .origin = %zu,\n"
            "    .slots = %zu, .slot_bytes = %zu, .pitch = %zu};\n",
            name, name, name, compared ? name : "NULL", compared ? "_expected" : "",
            operation->buffers[i].role != BUFFER_SOURCE, g.distinct_rows, g.shape.row_bytes,
            g.stride, geometry_origin(&g), g.slots, g.slot_bytes, g.pitch);
}

static void print_main(FILE *out, const Operation *operation, const Case *test,
                       const char *symbol) {
    fprintf(out, "\nvoid %s(", symbol);
    for (size_t i = 0; operation->arguments[i].name; i++)
        fprintf(out, "%s%s %s", i ? ", " : "", operation->arguments[i].type,
                operation->arguments[i].name);
    fputs(");\n\nint main(void) {\n", out);
    for (const Buffer *buffer = operation->buffers; buffer->name; buffer++)
        fprintf(out, "    place(&%s_buffer);\n", buffer->name);
    fprintf(out, "    %s(", symbol);
    for (const Argument *argument = operation->arguments; argument->name; argument++) {
        fputs(argument == operation->arguments ? "" : ", ", out);
        if (argument->kind == ARGUMENT_PARAMETER)
            explain_value(out, &operation->parameters[argument->index],
                          test->values[argument->index]);
        else
            fprintf(out,
                    argument->kind == ARGUMENT_BUFFER ? "(void *)%s_buffer.first"
                                                      : "%s_buffer.stride",
                    operation->buffers[argument->index].name);
    }
    fputs(");\n    int faults = 0;\n", out);
    for (const Buffer *buffer = operation->buffers; buffer->name; buffer++)
        fprintf(out, "    faults += check(&%s_buffer);\n", buffer->name);
    fputs("    return faults != 0;\n}\n", out);
}

char *reproducer_source(const Kernel *kernel, const Failure *failure) {
    const Operation *const operation = kernel->operation;
    const Case *const test = &failure->test;
    if (test->probe == PROBE_SCENE)
        return NULL;
    char *text = NULL, symbol[100];
    size_t size = 0;
    FILE *const out = open_memstream(&text, &size);
    Model model = {.memory = NULL};
    model_compute(&model, operation, test);
    snprintf(symbol, sizeof symbol, "blit_%s", operation->name);

    fputs("/* The kernel: ", out);
    explain_kind(out, operation, failure);
    fputs(".\n * Build with: cc -g -march=native THIS_FILE.c KERNEL_FILE\n", out);
    if (test->probe != PROBE_PLAIN || test->dirty_arguments || test->dirty_stack ||
        failure->kind == FAILURE_ABI || operation->judge)
        fputs(" * This makes the same call, but only blitbench's replay command sets up and checks "
              "all\n"
              " * that this fault depends on.\n",
              out);
    fprintf(out, " */\n%s", embedded_reproducer_h);
    for (size_t i = 0; operation->buffers[i].name; i++)
        print_buffer(out, operation, test, &model, i);
    print_main(out, operation, test, kernel->symbol ? kernel->symbol : symbol);
    model_free(&model);
    fclose(out);
    return text;
}
