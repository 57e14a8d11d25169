#include "registers.h"

#if defined(__aarch64__)
#include <stddef.h>

const char *const preserved_names[] = {"x19", "x20", "x21", "x22", "x23", "x24", "x25",
                                       "x26", "x27", "x28", "x29", "d8",  "d9",  "d10",
                                       "d11", "d12", "d13", "d14", "d15"};

void registers_enter(void);
__asm__(".pushsection .text\n"
        ".macro each_preserved op, base, start\n"
        ".set .Lat, \\start\n"
        ".irp r,x19,x20,x21,x22,x23,x24,x25,x26,x27,x28,x29,d8,d9,d10,d11,d12,d13,d14,d15\n"
        " \\op \\r, [\\base, #.Lat]\n .set .Lat, .Lat+8\n"
        ".endr\n"
        ".endm\n"
        ".balign 4\n"
        ".globl registers_enter\n"
        ".hidden registers_enter\n"
        "registers_enter:\n"
        "sub sp, sp, #160\n"
        "each_preserved str, sp, 0\n"
        "str x30, [sp, #152]\n"
        "adrp x16, registers\n add x16, x16, :lo12:registers\n"
        "mov x9, sp\n str x9, [x16, #24]\n"
        "ldr x9, [x16, #8]\n mov sp, x9\n"
        "each_preserved ldr, x16, 104\n"
        "ldp x0, x1, [x16, #40]\n ldp x2, x3, [x16, #56]\n"
        "ldp x4, x5, [x16, #72]\n ldp x6, x7, [x16, #88]\n"
        ".irp r,x8,x9,x10,x11,x12,x13,x14,x15,x17\n ldr \\r, [x16, #16]\n .endr\n"
        ".irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
        " dup v\\n\\().2d, x9\n"
        ".endr\n"
        "ldr x16, [x16]\n blr x16\n"
        "adrp x16, registers\n add x16, x16, :lo12:registers\n"
        "each_preserved str, x16, 104\n"
        "mov x9, sp\n str x9, [x16, #8]\n"
        "ldr x9, [x16, #24]\n mov sp, x9\n"
        "each_preserved ldr, sp, 0\n"
        "ldr x30, [sp, #152]\n"
        "add sp, sp, #160\n"
        "ret\n"
        ".popsection\n");

static uint64_t floating_point_control(void) {
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

const char *registers_call(bool *slow) {
    const uint64_t control = floating_point_control();
    registers_enter();
    *slow = false;
    return floating_point_control() == control ? NULL
                                               : "changed the floating-point control register FPCR";
}

#endif
