/* The decoder against the assembler. A wrong size or address here would reject a correct kernel. */
#include "engine/platform/stepping.h"

#include <criterion/criterion.h>

#ifdef HAS_STEPPING
#include <ucontext.h>

enum { RAX = 0x1000, RSI = 0x20000, RBP = 0x300000, R12 = 0x40, R13 = 0x5000000 };

/* The instruction is assembled as data, so this CPU need not have it. */
#define expect_access(instruction, bytes, address)                                                 \
    do {                                                                                           \
        const uint8_t *code;                                                                       \
        __asm__(".pushsection .rodata\n1: " instruction "\n.popsection\nlea 1b(%%rip), %0"         \
                : "=r"(code));                                                                     \
        expect_decoded(instruction, code, bytes, address);                                         \
    } while (0)

static void expect_decoded(const char *text, const uint8_t *code, size_t bytes, uintptr_t address) {
    const ucontext_t context = {.uc_mcontext.gregs = {[REG_RIP] = (greg_t)code,
                                                      [REG_RAX] = RAX,
                                                      [REG_RSI] = RSI,
                                                      [REG_RBP] = RBP,
                                                      [REG_R12] = R12,
                                                      [REG_R13] = R13}};
    uintptr_t found = 0;
    cr_expect_eq(stepping_access(&context, &found), bytes, "%s", text);
    cr_expect(!bytes || found == address, "%s", text);
}

Test(stepping, whole_accesses_are_decoded) {
    expect_access("mov (%%rsi), %%al", 1, RSI);
    expect_access("movzbl -1(%%rsi,%%rax), %%ecx", 1, RSI + RAX - 1);
    expect_access("movzwl (%%r13), %%ecx", 2, R13);
    expect_access("mov %%cx, 300(%%rbp)", 2, RBP + 300);
    expect_access("and (%%r12), %%ecx", 4, R12);
    expect_access("xor %%r9, -8(%%r13,%%r12,8)", 8, R13 + 8 * R12 - 8);
    expect_access("movd (%%rsi), %%xmm1", 4, RSI);
    expect_access("movq (%%rsi), %%xmm1", 8, RSI);
    expect_access("pand (%%rsi), %%mm1", 8, RSI);
    expect_access("movdqu 16(%%rsi,%%r12), %%xmm9", 16, RSI + R12 + 16);
    expect_access("pblendvb (%%rax), %%xmm1", 16, RAX);
    expect_access("vmovq %%xmm1, (%%r13)", 8, R13);
    expect_access("vpor -32(%%rsi), %%ymm1, %%ymm2", 32, RSI - 32);
    expect_access("vmovups %%ymm1, (%%r13,%%r12,2)", 32, R13 + 2 * R12);
    expect_access("vmovdqu8 -64(%%r13), %%zmm17", 64, R13 - 64);
    expect_access("vmovdqu8 3(%%rsi), %%ymm17", 32, RSI + 3);
    expect_access("vmovd 8(%%rsi), %%xmm17", 4, RSI + 8);
    expect_access("vpternlogd $0xEA, 128(%%rsi,%%rax), %%zmm1, %%zmm2", 64, RSI + RAX + 128);
}

Test(stepping, anything_partial_is_left_unjudged) {
    expect_access("vmovdqu8 (%%rsi), %%zmm1%{%%k1%}%{z%}", 0, 0);
    expect_access("vmovdqu32 %%zmm1, (%%rsi)%{%%k4%}", 0, 0);
    expect_access("vpandd (%%rsi)%{1to16%}, %%zmm1, %%zmm2", 0, 0);
    expect_access("vpmaskmovd (%%rsi), %%ymm1, %%ymm2", 0, 0);
    expect_access("maskmovdqu %%xmm1, %%xmm2", 0, 0);
    expect_access("vpgatherdd %%ymm3, (%%rsi,%%ymm1,4), %%ymm2", 0, 0);
    expect_access("movss (%%rsi), %%xmm1", 0, 0);
    expect_access("movsd (%%rsi), %%xmm1", 0, 0);
    expect_access("pmovzxbw (%%rsi), %%xmm1", 0, 0);
    expect_access("vpbroadcastb (%%rsi), %%ymm1", 0, 0);
    expect_access("vpmovwb %%zmm1, (%%rsi)", 0, 0);
    expect_access("vpmovqb %%zmm1, (%%rsi)", 0, 0);
    expect_access("kmovq (%%rsi), %%k1", 0, 0);
    expect_access("rep movsb", 0, 0);
    expect_access("mov %%fs:(%%rsi), %%eax", 0, 0);
}

#endif
