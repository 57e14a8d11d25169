/* The masked blit in x86-64 assembly: faulty kernels first, then correct ones.
 * rdi dst, rsi dst_stride, rdx sprite, rcx mask, r8 src_stride, r9d width, 8(%rsp) height. */
        .macro kernel name
        .globl masked_\name
        .type masked_\name, @function
masked_\name:
        .endm

        .macro draw height=8(%rsp), rows=%r10d, width=%r9d, x=%r11d
        mov \height, \rows
1:      subl $1, \rows
        js 4f
        mov \width, \x
2:      sub $1, %r11
        js 3f
        movzbl (%rdi,%r11), %eax
        and (%rcx,%r11), %al
        or (%rdx,%r11), %al
        mov %al, (%rdi,%r11)
        jmp 2b
3:      add %rsi, %rdi
        add %r8, %rdx
        add %r8, %rcx
        jmp 1b
4:
        .endm

        .text
kernel clobbers_rbx;         draw rows=%ebx; ret
kernel clobbers_rbp;         draw rows=%ebp; ret
kernel clobbers_r15_if_wide; cmp $200, %r9d; cmovg %r9, %r15; draw; ret
kernel saves_half_of_r12;    mov %r12d, -4(%rsp); draw rows=%r12d; mov -4(%rsp), %r12d; ret
kernel pops_in_push_order;   push %r13; push %r14; draw 24(%rsp); pop %r13; pop %r14; ret
kernel wide_width;           draw width=%r9, x=%r11; ret
kernel wide_height;          cmpq $0, 8(%rsp); jle 5f; draw; 5: ret
kernel leaves_direction_set; draw; std; ret
kernel writes_callers_frame; mov %rbx, 16(%rsp); draw; ret
kernel pops_its_argument;    draw; ret $8
kernel forgets_a_pop;        push %rbx; draw 16(%rsp); ret
kernel no_emms;              pxor %mm0, %mm0; draw; ret
kernel x87_precision;        movw $0x27F, -2(%rsp); fldcw -2(%rsp); draw; ret
kernel rounding_mode;        movl $0x7F80, -4(%rsp); ldmxcsr -4(%rsp); draw; ret
kernel assumes_zero_xmm;     movq %xmm7, %rax; test %rax, %rax; jnz 5f; draw; 5: ret
kernel below_the_red_zone;   mov %rbx, -256(%rsp); draw rows=%ebx; mov -256(%rsp), %rbx; ret
kernel assumes_aligned_stack; vmovaps %xmm0, -40(%rsp); vmovaps -40(%rsp), %ymm0; vzeroupper; draw; ret

kernel red_zone;             mov %rbx, -128(%rsp); draw rows=%ebx; mov -128(%rsp), %rbx; ret
kernel mmx_with_emms;        movq %rbx, %mm0; draw rows=%ebx; movq %mm0, %rbx; emms; ret
kernel reuses_its_argument;  draw; movq $0, 8(%rsp); std; cld; ret
kernel no_vzeroupper;        vpcmpeqb %ymm1, %ymm1, %ymm1; draw; ret

/* XOP, which no CPU since 2015 has. */
kernel needs_xop;            vpcmov %xmm0, %xmm1, %xmm2, %xmm3; draw; ret

        .section .note.GNU-stack, "", @progbits
