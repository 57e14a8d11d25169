; The plain blit with mask and sprite kept apart, to show what interleaving saves. A third
; pointer must be advanced, and it takes the pair that DJNZ would count in.
; HL = sprite   IX = mask   DE = screen   C = width in bytes   B = height
        org 0x4000

separate_data equ 1             ; asks blitbench for the two planes

        ld a,c
        ld (row+2),a
        push ix
        ld ixh,b
        pop bc
        ex de,hl

row:    ld ixl,0                ; the width
        push hl
column: ld a,(bc)
        and (hl)
        ex de,hl                ; only HL can be an operand of OR
        or (hl)
        ex de,hl
        ld (hl),a
        inc bc
        inc de
        inc hl
        dec ixl
        jp nz,column
        pop hl

        ld a,h
        add a,8
        ld h,a
        jr nc,next
        push de
        ld de,0xC050
        add hl,de
        pop de
next:   dec ixh
        jp nz,row
        ret
