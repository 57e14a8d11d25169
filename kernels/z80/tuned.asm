; The tuned masked blit: 10 NOPs a byte, or 11 on lines that cross a 256-byte page.
; HL = mask, sprite, mask, sprite...   DE = screen   C = width in bytes   B = height
;
; POP fetches a mask and its sprite byte in 3 NOPs, and a jump into a line of 80 unrolled bytes
; replaces the counter. SP points into the sprite, so interrupts are off until the return.
; It changes only AF, BC, DE and HL, and must run from RAM.
        org 0x4000

draw    macro
        pop de
        ld a,(hl)
        and e
        or d
        ld (hl),a
        endm

        di
        ld (finish+1),sp
        ld sp,hl
        ld a,c
        dec a
        ld (last_column+1),a
        add a,c                 ; enter the line 6 bytes before its end for each column
        add a,c
        cpl
        ld l,a
        ld h,0xFF
        add hl,hl
        ld a,b
        ld bc,within_end+1
        add hl,bc
        ld (within_entry+1),hl
        ld b,a
        inc b
        ex de,hl
        jp character_row

; A line within one page, where INC L is enough.
within: rept 79
        draw
        inc l
        endm
        draw
within_end:
        ld l,c
        ld a,h
        add a,8
        ld h,a
        jr c,next_character_row
within_next:
        dec b
within_entry:
        jp nz,0
finish: ld sp,0
        ei
        ret

; The lines of a character row share the low byte of their address, so one test serves all eight.
next_character_row:
        ld de,0xC050
        add hl,de
character_row:
        ld c,l
        ld a,l
last_column:
        add a,0
        jr nc,within_next
        jp across

; A line across two pages. It lies 512 bytes after the other, and leaves H one higher.
        defs within+512-$
        rept 79
        draw
        inc hl
        endm
        draw
        ld l,c
        ld a,h
        add a,7
        ld h,a
        jp c,next_character_row
across_next:
        dec b
across_entry:
        jp nz,0
        jp finish

across: ld de,(within_entry+1)
        inc d
        inc d
        ld (across_entry+1),de
        jr across_next
