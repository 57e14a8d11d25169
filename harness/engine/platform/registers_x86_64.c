#include "registers.h"

#if defined(__x86_64__)
#include <cpuid.h>
#include <stddef.h>
#include <xmmintrin.h>

const char *const preserved_names[] = {"rbx", "rbp", "r12", "r13", "r14", "r15"};

void registers_enter(void);
__asm__(
    ".pushsection .text\n"
    ".globl registers_enter\n"
    ".hidden registers_enter\n"
    "registers_enter:\n"
    ".irp r,rbx,rbp,r12,r13,r14,r15\n push %\\r\n .endr\n"
    "mov %rsp, registers+24(%rip)\n"
    "mov registers+8(%rip), %rsp\n"
    ".set .Lat, 40\n"
    ".irp r,rdi,rsi,rdx,rcx,r8,r9\n mov registers+.Lat(%rip), %\\r\n .set .Lat, .Lat+8\n .endr\n"
    ".set .Lat, 104\n"
    ".irp r,rbx,rbp,r12,r13,r14,r15\n"
    " mov registers+.Lat(%rip), %\\r\n .set .Lat, .Lat+8\n"
    ".endr\n"
    ".irp r,rax,r10,r11\n mov registers+16(%rip), %\\r\n .endr\n"
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
    " movq %rax, %xmm\\n\n punpcklqdq %xmm\\n, %xmm\\n\n"
    ".endr\n"
    "call *registers(%rip)\n"
    ".set .Lat, 104\n"
    ".irp r,rbx,rbp,r12,r13,r14,r15\n"
    " mov %\\r, registers+.Lat(%rip)\n .set .Lat, .Lat+8\n"
    ".endr\n"
    "mov %rsp, registers+8(%rip)\n"
    "mov registers+24(%rip), %rsp\n"
    "pushfq\n popq registers+32(%rip)\n cld\n"
    ".irp r,r15,r14,r13,r12,rbp,rbx\n pop %\\r\n .endr\n"
    "ret\n"
    ".popsection\n");

typedef struct {
    uint16_t control, unused1, status, unused2, tags, rest[9];
} X87State;

static X87State x87_state(void) {
    X87State state;
    __asm__ volatile("fnstenv %0\n fldcw %0" : "=m"(state));
    return state;
}

static bool can_watch_upper_halves(void) {
    static enum { UNKNOWN, NO, YES } answer;
    if (answer == UNKNOWN) {
        unsigned features = 0, unused;
        __get_cpuid_count(0xD, 1, &features, &unused, &unused, &unused);
        answer = __builtin_cpu_supports("avx") && features & 4 ? YES : NO;
    }
    return answer == YES;
}

static bool upper_halves_in_use(void) {
    enum { YMM_UPPER = 1 << 2, ZMM_UPPER = 1 << 6 };
    unsigned in_use, unused;
    __asm__ volatile("xgetbv" : "=a"(in_use), "=d"(unused) : "c"(1));
    return in_use & (YMM_UPPER | ZMM_UPPER);
}

__attribute__((target("avx512bw"))) static void fill_avx512_registers(uint64_t junk) {
    __asm__ volatile(".irp n,0,1,2,3,4,5,6,7\n kmovq %0, %%k\\n\n .endr\n"
                     ".irp n,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                     " vpbroadcastq %0, %%zmm\\n\n"
                     ".endr"
                     :
                     : "r"(junk));
}

const char *registers_call(bool *slow) {
    enum { DIRECTION_FLAG = 1 << 10, MXCSR_CONTROL = 0xFFC0, ALL_EMPTY = 0xFFFF };
    const bool watch = can_watch_upper_halves();
    if (__builtin_cpu_supports("avx512bw"))
        fill_avx512_registers(registers.junk);
    if (watch)
        __asm__ volatile("vzeroupper");
    const bool clean = watch && !upper_halves_in_use();
    /* Not always the default, so that resetting it does not pass for restoring it. */
    const unsigned own_mxcsr = _mm_getcsr();
    _mm_setcsr(registers.preserved[0] % 4 ? own_mxcsr : own_mxcsr ^ _MM_FLUSH_ZERO_ON);
    const unsigned mxcsr = _mm_getcsr();
    const uint16_t x87_control = x87_state().control;
    registers_enter();
    *slow = clean && upper_halves_in_use();
    const X87State x87 = x87_state();
    const unsigned mxcsr_after = _mm_getcsr();
    _mm_setcsr(own_mxcsr);
    if (registers.flags & DIRECTION_FLAG)
        return "returned with the direction flag set (missing cld)";
    if ((mxcsr_after ^ mxcsr) & MXCSR_CONTROL)
        return "changed the floating-point control bits in MXCSR";
    if (x87.control != x87_control)
        return "changed the x87 floating-point control word";
    if (x87.tags != ALL_EMPTY)
        return "returned with MMX or x87 registers in use (missing emms)";
    return NULL;
}

#endif
