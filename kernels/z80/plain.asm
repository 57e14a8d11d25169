; The plain masked blit: 59 T-states, or 18 NOPs, a byte.
; HL = mask, sprite, mask, sprite...   DE = screen   C = width in bytes   B = height
        org 0x4000

row:    push bc
        push de
        ld b,c
column: ld a,(de)
        and (hl)
        inc hl
        or (hl)
        inc hl
        ld (de),a
        inc de
        djnz column
        pop de
        pop bc

        ld a,d                  ; the next line is 0x800 bytes on,
        add a,8
        ld d,a
        jr nc,next
        ld a,e                  ; or in the next character row if that passes 0xFFFF
        add a,0x50
        ld e,a
        ld a,d
        adc a,0xC0
        ld d,a
next:   djnz row
        ret
