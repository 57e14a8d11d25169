/* Blits in AArch64 assembly: faulty kernels first, then correct ones.
 * x0 dst, x1 dst_stride, x2 sprite, x3 mask, x4 src_stride, w5 width, w6 height. */
        .macro kernel name
        .globl \name
        .type \name, %function
\name:
        .endm

        .macro draw width=w5, x=w9
1:      subs w6, w6, #1
        b.mi 4f
        mov \x, \width
2:      subs x9, x9, #1
        b.mi 3f
        ldrb w10, [x0, x9]
        ldrb w11, [x3, x9]
        ldrb w12, [x2, x9]
        and w10, w10, w11
        orr w10, w10, w12
        strb w10, [x0, x9]
        b 2b
3:      add x0, x0, x1
        add x2, x2, x4
        add x3, x3, x4
        b 1b
4:
        .endm

        .text
kernel masked_clobbers_x19;    mov x19, x0; draw; ret
kernel masked_clobbers_x29;    mov x29, sp; draw; ret
kernel masked_clobbers_v8;     movi v8.16b, #0; draw; ret
kernel masked_wide_width;      draw x5, x9; ret
kernel masked_moves_sp;        sub sp, sp, #16; draw; ret
kernel masked_writes_callers_frame; str x19, [sp, #8]; draw; ret
kernel masked_flush_to_zero;   mrs x9, fpcr; orr x9, x9, #1 << 24; msr fpcr, x9; draw; ret
kernel masked_assumes_a_red_zone; str x19, [sp, #-16]; mov x19, #0; draw; ldr x19, [sp, #-16]; ret

/* x0 dst, x1 dst_stride, x2 src, x3 src_stride, w4 width, w5 height, and the key in the low byte
 * of w6: the caller need not clear the rest. */
kernel keyed8_wide_key
1:      subs w5, w5, #1
        b.mi 4f
        mov w9, w4
2:      subs x9, x9, #1
        b.mi 3f
        ldrb w10, [x2, x9]
        cmp w10, w6
        b.eq 2b
        strb w10, [x0, x9]
        b 2b
3:      add x0, x0, x1
        add x2, x2, x3
        b 1b
4:      ret

/* Only the low halves of v8 to v15 are the caller's. */
kernel masked_saves_d8;        str d8, [sp, #-16]!; movi v8.16b, #0; draw; ldr d8, [sp], #16; ret

        .section .note.GNU-stack, "", %progbits
