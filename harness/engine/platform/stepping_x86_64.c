#include "stepping.h"

#if defined(__x86_64__)
#include <string.h>
#include <ucontext.h>

void stepping_set(void *context, bool stepping) {
    enum { TRAP_FLAG = 1 << 8 };
    greg_t *const flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
    *flags = stepping ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
}

/* Numbered as VEX and EVEX encode them. */
typedef enum { PREFIX_NONE, PREFIX_66, PREFIX_F3, PREFIX_F2 } Prefix;
typedef enum { MAP_PLAIN, MAP_0F, MAP_0F38, MAP_0F3A } Map;
enum { REX_B = 1, REX_X = 2, REX_W = 8 };

typedef struct {
    Prefix prefix;
    Map map;
    unsigned rex;
    size_t vector_bytes;
    bool evex, partial;
    const uint8_t *opcode;
} Instruction;

static Instruction decode(const uint8_t *code) {
    Instruction i = {.vector_bytes = 16};
    /* Assemblers pad with segment prefixes that mean nothing. */
    for (; *code == 0x66 || *code == 0xF2 || *code == 0xF3 || *code == 0x2E; code++)
        if (*code != 0x2E)
            i.prefix = *code == 0x66 ? PREFIX_66 : *code == 0xF3 ? PREFIX_F3 : PREFIX_F2;
    if (*code == 0xC5) {
        i = (Instruction){code[1] & 3, MAP_0F, 0, 16U << (code[1] >> 2 & 1), .opcode = code + 2};
    } else if (*code == 0xC4 || *code == 0x62) {
        i.evex = *code == 0x62;
        i.prefix = code[2] & 3;
        i.map = code[1] & (i.evex ? 15 : 31);
        i.rex = (~code[1] >> 5 & (REX_B | REX_X)) | (code[2] >> 4 & REX_W);
        i.vector_bytes = 16U << (i.evex ? code[3] >> 5 & 3 : code[2] >> 2 & 1);
        /* A mask, a broadcast, or registers and integer instructions newer than this decoder. */
        i.partial = i.map == MAP_PLAIN || (i.evex && (code[3] & 0x17 || !(code[2] & 4)));
        i.opcode = code + (i.evex ? 4 : 3);
    } else {
        i.rex = (*code & 0xF0) == 0x40 ? *code++ : 0;
        if (*code == 0x0F)
            i.map = *++code == 0x38 ? MAP_0F38 : *code == 0x3A ? MAP_0F3A : MAP_0F;
        i.opcode = code + (i.map > MAP_0F);
    }
    return i;
}

static size_t operand_bytes(const Instruction *i) {
    enum { WORD = -1, VECTOR = -2, MOVD = -3, ANY = 15 };
    enum { NONE = 1 << PREFIX_NONE, P66 = 1 << PREFIX_66, F3 = 1 << PREFIX_F3 };
    static const struct {
        Map map;
        unsigned prefixes;
        int bytes;
        const char *opcodes;
    } known[] = {
        /* mov, arithmetic, logic and comparison */
        {MAP_PLAIN, NONE | P66, WORD,
         "\x89\x8B\x01\x03\x09\x0B\x21\x23\x31\x33\x39\x3B\x81\x83\x85"},
        {MAP_PLAIN, NONE, 1, "\x88\x8A\x08\x0A\x20\x22\x30\x32\x38\x3A\x80\x84"},
        /* movzx and movsx */
        {MAP_0F, NONE | P66, 1, "\xB6\xBE"},
        {MAP_0F, NONE, 2, "\xB7\xBF"},
        /* movd and movq */
        {MAP_0F, P66, MOVD, "\x6E\x7E"},
        {MAP_0F, P66, 8, "\xD6"},
        {MAP_0F, F3, 8, "\x7E"},
        {MAP_0F, NONE, 8, "\x6F\x7F\xDB\xDF\xEB\xEF"},
        /* movdqa, movdqu and lddqu; movups, movaps, movntps and their logic */
        {MAP_0F, ANY & ~NONE, VECTOR, "\x6F\x7F\xF0"},
        {MAP_0F, NONE | P66, VECTOR, "\x10\x11\x28\x29\x2B\x54\x55\x56\x57"},
        /* movntdq, logic, comparison, packing and shuffles */
        {MAP_0F, P66, VECTOR, "\xE7\xDB\xDF\xEB\xEF\x74\x75\x76\x64\x65\x66\x63\x67\x70"},
        /* pblendvb, ptest, movntdqa and vptestm; vpternlog, vpblendvb, vpcmp and palignr */
        {MAP_0F38, P66, VECTOR, "\x10\x17\x2A\x26\x27"},
        {MAP_0F3A, P66, VECTOR, "\x25\x4C\x1E\x1F\x3E\x3F\x0F"},
    };
    for (size_t k = 0; k < sizeof known / sizeof *known && !i->partial && *i->opcode; k++) {
        const int bytes = known[k].bytes;
        if (known[k].map != i->map || !(known[k].prefixes >> i->prefix & 1) ||
            !strchr(known[k].opcodes, *i->opcode))
            continue;
        return bytes == VECTOR                           ? i->vector_bytes
               : bytes > 0                               ? (size_t)bytes
               : i->rex & REX_W                          ? 8
               : bytes == WORD && i->prefix == PREFIX_66 ? 2
                                                         : 4;
    }
    return 0;
}

size_t stepping_access(const void *context, uintptr_t *address) {
    static const int numbered[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                   REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                   REG_R12, REG_R13, REG_R14, REG_R15};
    enum { HAS_SIB = 4, NO_INDEX = 4, NO_BASE = 5 };
    const greg_t *const registers = ((const ucontext_t *)context)->uc_mcontext.gregs;
    const Instruction i = decode((const uint8_t *)registers[REG_RIP]);
    const size_t bytes = operand_bytes(&i);
    if (!bytes)
        return 0;
    const uint8_t *code = i.opcode + 1;
    const unsigned mode = *code >> 6;
    unsigned base = *code++ & 7;
    *address = 0;
    if (base == HAS_SIB) {
        const unsigned index = (*code >> 3 & 7) | (i.rex & REX_X ? 8 : 0);
        *address = index == NO_INDEX ? 0 : (uintptr_t)registers[numbered[index]] << (*code >> 6);
        base = *code++ & 7;
    }
    if (mode == 3 || (mode == 0 && base == NO_BASE))
        return 0;
    int32_t displacement = mode == 1 ? (int8_t)*code * (i.evex ? (int32_t)bytes : 1) : 0;
    if (mode == 2)
        memcpy(&displacement, code, sizeof displacement);
    *address += (uintptr_t)registers[numbered[base | (i.rex & REX_B ? 8 : 0)]];
    *address += (uintptr_t)(intptr_t)displacement;
    return bytes;
}

#endif
