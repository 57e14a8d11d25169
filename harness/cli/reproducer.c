#include "reproducer.h"

#include "command.h"
#include "engine/abi.h"
#include "engine/explain.h"
#include "engine/platform/registers.h"
#include "engine/rig.h"
#include "kernel_files.h"

#include <inttypes.h>
#include <string.h>

extern const char embedded_reproducer_h[], embedded_reproducer_watch_h[], embedded_registers_h[],
    embedded_checked_call_c[], embedded_registers_x86_64_c[], embedded_registers_aarch64_c[];

typedef struct {
    FILE *out;
    const Operation *operation;
    const Failure *failure;
    const char *symbol;
    char *watched_byte; /* as C spells it, for an access that leaves no trace; otherwise NULL */
    bool checks_abi, races, calls_twice;
} Program;

static void print_bytes(FILE *out, const char *role, const char *name, const char *suffix,
                        Grid grid) {
    fprintf(out, "static const uint8_t %s%s_%s[] = {", role, name, suffix);
    for (size_t i = 0; i < grid.shape.rows * grid.shape.row_bytes; i++)
        fprintf(out, "%s0x%02X,", i % 16 ? " " : "\n    ", grid.first[i]);
    fputs(" 0};\n", out);
}

/* `role` starts the names: nothing for the failing call, "other_" for one before or beside it. */
static void print_buffers(const Program *p, const char *role, const Case *test,
                          const Model *model) {
    for (size_t i = 0; p->operation->buffers[i].name; i++) {
        const Buffer *const buffer = &p->operation->buffers[i];
        const Geometry g = geometry_of(p->operation, test, i);
        const bool compared = buffer->role == BUFFER_TARGET && !p->operation->judge && !*role;
        fputc('\n', p->out);
        print_bytes(p->out, role, buffer->name, "before", model->before[i]);
        if (compared)
            print_bytes(p->out, role, buffer->name, "expected", model->after[i]);
        fprintf(p->out,
                "static Buffer %s%s_buffer = {.name = \"%s\", .before = %s%s_before, .expected = "
                "%s%s,\n"
                "    .writable = %d, .rows = %zu, .row_bytes = %zu, .stride = %td, .origin = %zu,\n"
                "    .slots = %zu, .slot_bytes = %zu, .pitch = %zu};\n",
                role, buffer->name, buffer->name, role, buffer->name,
                compared ? buffer->name : "NULL", compared ? "_expected" : "",
                buffer->role != BUFFER_SOURCE, g.distinct_rows, g.shape.row_bytes, g.stride,
                geometry_origin(&g), g.slots, g.slot_bytes, g.pitch);
    }
}

/* A line for each buffer, with its name for each @. */
static void print_each(const Program *p, const char *line) {
    for (const Buffer *buffer = p->operation->buffers; buffer->name; buffer++) {
        g_autoptr(GString) text = g_string_new(line);
        g_string_replace(text, "@", buffer->name, 0);
        fprintf(p->out, "    %s\n", text->str);
    }
}

static void print_arguments(const Program *p, const char *role, const Case *test, bool as_words) {
    for (size_t i = 0; p->operation->arguments[i].name; i++) {
        const Argument *const argument = &p->operation->arguments[i];
        fputs(i ? ", " : "", p->out);
        if (argument->kind != ARGUMENT_PARAMETER)
            fprintf(p->out, "%s%s%s_buffer.%s",
                    as_words                            ? "(uintptr_t)"
                    : argument->kind == ARGUMENT_BUFFER ? "(void *)"
                                                        : "",
                    role, p->operation->buffers[argument->index].name,
                    argument->kind == ARGUMENT_BUFFER ? "first" : "stride");
        else if (as_words)
            fprintf(p->out, "0x%" PRIX64, abi_word(p->operation, test, i));
        else
            explain_value(p->out, &p->operation->parameters[argument->index],
                          test->values[argument->index]);
    }
}

static void print_call(const Program *p, const char *role, const Case *test) {
    fprintf(p->out, "    kernel(");
    print_arguments(p, role, test, false);
    fputs(");\n", p->out);
}

static void print_other_call(const Program *p) {
    const Case *const test = &p->failure->test;
    const Case other = p->races ? plan_rival(p->operation, test) : plan_earlier(p->operation, test);
    Model model = {.memory = NULL};
    if (p->races)
        model_compute(&model, p->operation, &other);
    else
        model_compute_earlier(&model, p->operation, test);
    print_buffers(p, "other_", &other, &model);
    model_free(&model);
    fputs(p->races ? "\nstatic void *other_thread(void *unused) {\n"
                   : "\nstatic void earlier_call(void) {\n",
          p->out);
    print_each(p, "place(&other_@_buffer);");
    fputs(p->races ? "    for (;;)\n    " : "", p->out);
    print_call(p, "other_", &other);
    if (p->races)
        fputs("    return unused;\n", p->out);
    else
        print_each(p, "@_buffer.base = other_@_buffer.base;");
    fputs("}\n", p->out);
}

static void print_failing_call(const Program *p) {
    const Case *const test = &p->failure->test;
    fputs("\nstatic int failing_call(void) {\n    int faults = 0;\n", p->out);
    print_each(p, "place(&@_buffer);");
    if (p->watched_byte)
        fprintf(p->out, "    const int watcher = watch(&%s);\n", p->watched_byte);
    if (p->checks_abi) {
        fprintf(p->out,
                "    static _Alignas(64) uint64_t stack[%d / 8];\n    char fault[%d] = \"\";\n"
                "    const uint64_t arguments[] = {",
                KERNEL_STACK_BYTES, MAX_REASON);
        print_arguments(p, "", test, true);
        fprintf(
            p->out,
            "};\n    const CheckedCall call = {(void (*)(void))kernel, arguments, %zu, 0x%" PRIX64
            ", %d};\n"
            "    mallopt(M_PERTURB, call.dirty ? 0x4B : 0);\n"
            "    checked_call(&call, stack + sizeof stack / 8, fault, sizeof fault);\n"
            "    faults += fault[0] && puts(fault);\n",
            argument_count(p->operation), abi_seed(test), test->dirty_stack);
    } else {
        print_call(p, "", test);
    }
    if (p->watched_byte)
        fprintf(
            p->out,
            "    faults += was_accessed(watcher) && puts(\"%s is outside the rows, and was "
            "accessed\");\n"
            "    puts(\"To stop at that access in gdb: break %s, run, awatch -l %s, continue\");\n",
            p->watched_byte, p->symbol, p->watched_byte);
    print_each(p, "faults += check(&@_buffer);");
    fputs("    return faults;\n}\n", p->out);
}

static char *byte_to_watch(const Operation *operation, const Failure *failure) {
    if (!failure_is_overrun(operation, failure) || failure->on_guard_page)
        return NULL;
    const Geometry g = geometry_of(operation, &failure->test, failure->buffer);
    return g_strdup_printf("%s_buffer.first[%td]", operation->buffers[failure->buffer].name,
                           (ptrdiff_t)failure->row * g.stride + failure->byte);
}

static void print_main(const Program *p) {
    const char *const text =
        p->failure->kind == FAILURE_BROKEN_RULE || p->failure->test.probe == PROBE_SIGNALS
            ? "This program makes the call, but only blitbench's replay command can see the fault."
            : "No fault showed.";
    fputs("\nint main(void) {\n    atexit(notice_exit);\n", p->out);
    if (p->races)
        fputs("    pthread_t thread;\n    pthread_create(&thread, NULL, other_thread, NULL);\n"
              "    int faults = 0;\n    while (!faults && clock() < 4 * CLOCKS_PER_SEC)\n"
              "        faults = failing_call();\n",
              p->out);
    else
        fprintf(p->out, "%s    const int faults = failing_call();\n",
                p->calls_twice ? "    earlier_call();\n" : "");
    fprintf(
        p->out,
        "    returned = 1;\n    if (!faults)\n        puts(\"%s\");\n    return faults != 0;\n}\n",
        text);
}

static void print_heading(const Program *p, const Kernel *kernel, const char *path) {
    g_autofree char *command = kernel_link_command(kernel, path);
    fputs("// The kernel: ", p->out);
    explain_kind(p->out, p->operation, p->failure);
    fprintf(p->out, ".\n// Build with: %s\n%s", g_strdelimit(command, "\r\n", '?'),
            embedded_reproducer_h);
    if (p->watched_byte)
        fputs(embedded_reproducer_watch_h, p->out);
    if (p->checks_abi) {
        g_autoptr(GString) text = g_string_new("\n");
        g_string_append_printf(text, "%s\n%s%s%s", embedded_registers_h,
                               embedded_registers_x86_64_c, embedded_registers_aarch64_c,
                               embedded_checked_call_c);
        g_string_replace(text, "#include \"registers.h\"\n", "", 0);
        fputs(text->str, p->out);
    }
    fputs("\nvoid kernel(", p->out);
    for (size_t i = 0; p->operation->arguments[i].name; i++) {
        const Argument *const argument = &p->operation->arguments[i];
        fprintf(p->out, "%s%s%s", i ? ", " : "",
                argument->kind == ARGUMENT_BUFFER ? "void *" : argument->type,
                argument->kind == ARGUMENT_BUFFER ? "" : " ");
        fputs(argument->name, p->out);
    }
    fprintf(p->out, ") __asm__(\"%s\");\n", p->symbol);
}

char *reproducer_source(const Kernel *kernel, const Verdict *verdict, const char *path) {
    const Failure *const failure = &verdict->failure;
    const Case *const test = &failure->test;
    const bool races = test->probe == PROBE_RIVAL || test->probe == PROBE_THREADS;
    if (test->probe == PROBE_SCENE || kernel->adapter || (!verdict->replays && !races))
        return NULL;
    char *text = NULL;
    size_t size = 0;
    g_autofree char *usual_symbol = g_strconcat("blit_", kernel->operation->name, NULL);
    g_autofree char *symbol = g_strescape(kernel->symbol ? kernel->symbol : usual_symbol, NULL);
    g_autofree char *watched_byte = byte_to_watch(kernel->operation, failure);
    Program program = {open_memstream(&text, &size),
                       kernel->operation,
                       failure,
                       symbol,
                       watched_byte,
                       false,
                       races,
                       test->probe == PROBE_AGAIN || test->probe == PROBE_EDITED};
#ifdef HAS_REGISTER_CALL
    program.checks_abi = failure->kind == FAILURE_ABI || test->dirty_arguments ||
                         test->dirty_stack || (failure->kind == FAILURE_CRASH && !failure->access);
#endif
    Model model = {.memory = NULL};
    model_compute(&model, kernel->operation, test);
    print_heading(&program, kernel, path);
    print_buffers(&program, "", test, &model);
    if (program.races || program.calls_twice)
        print_other_call(&program);
    print_failing_call(&program);
    print_main(&program);
    model_free(&model);
    fclose(program.out);
    return text;
}
