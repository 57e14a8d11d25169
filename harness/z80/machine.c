#include "machine.h"

#include "engine/random.h"

#include <blit/cpc.h>
#include <string.h>
#include <z80ex/z80ex.h>

__typeof__(blit_cpc_screen) reference_cpc_screen;

enum { SCREEN = 0xC000, MEMORY_BYTES = 0x10000, LOW_MEMORY = 0x100, STACK_BYTES = 1024 };
enum { RETURN_ADDRESS = 0x80 };
/* Far more than any blit needs, even one that first generates its own code. */
enum { ALLOWED_T_STATES = 4000000, ALLOWED_T_STATES_PER_BYTE = 5000 };

typedef struct {
    int start, end;
} Region;

struct Machine {
    const Routine *routine;
    Z80EX_CONTEXT *cpu;
    Clock clock;
    Call call;
    Region code, data, stack;
    int instruction; /* the address of the one being run */
    const char *hazard;
    char fault[200];
    uint8_t memory[MEMORY_BYTES];
    uint8_t before[BLIT_CPC_SCREEN_BYTES], expected[BLIT_CPC_SCREEN_BYTES];
    uint8_t pairs[2 * BLIT_CPC_COLUMNS * BLIT_CPC_LINES];
};

static bool holds(Region region, int address) {
    return address >= region.start && address < region.end;
}

/* Keeps a call's first fault. */
G_GNUC_PRINTF(2, 3) static void find_fault(Machine *machine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!machine->fault[0])
        g_vsnprintf(machine->fault, sizeof machine->fault, format, arguments);
    va_end(arguments);
}

static int screen_offset(const Call *call, int column, int row) {
    return blit_cpc_line_offset(call->y + row) + call->x + column;
}

static void check_screen_write(Machine *machine, int address) {
    const Call *const call = &machine->call;
    const int within_bank = address % 2048, column = within_bank % BLIT_CPC_COLUMNS;
    const int line = within_bank / BLIT_CPC_COLUMNS * 8 + (address - SCREEN) / 2048;
    if (!holds((Region){call->x, call->x + call->width}, column) ||
        !holds((Region){call->y, call->y + call->height}, line))
        find_fault(machine,
                   "stray write to 0x%04X (screen column %d, line %d), outside the sprite's "
                   "rectangle, by the instruction at 0x%04X",
                   address, column, line, machine->instruction);
}

/* Only the part that is in use, so that a stray write cannot hide in the rest. */
static bool is_on_stack(const Machine *machine, int address) {
    const int top = z80ex_get_reg(machine->cpu, regSP);
    return top >= machine->stack.start && holds((Region){top, machine->stack.end}, address);
}

static Z80EX_BYTE read_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int is_opcode, void *user) {
    Machine *const machine = user;
    if (is_opcode)
        clock_fetch_opcode(&machine->clock, machine->memory[address]);
    else
        clock_access(&machine->clock, z80ex_op_tstate(cpu));
    return machine->memory[address];
}

static void write_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value, void *user) {
    Machine *const machine = user;
    clock_access(&machine->clock, z80ex_op_tstate(cpu));
    if (address >= SCREEN)
        check_screen_write(machine, address);
    else if (!holds(machine->code, address) && !is_on_stack(machine, address))
        find_fault(machine, "stray write to 0x%04X, %s, by the instruction at 0x%04X", address,
                   holds(machine->data, address) ? "in the sprite's data"
                                                 : "outside the screen, the routine and its stack",
                   machine->instruction);
    machine->memory[address] = value;
}

static Z80EX_BYTE read_port(Z80EX_CONTEXT *cpu, Z80EX_WORD port, void *user) {
    (void)cpu;
    Machine *const machine = user;
    find_fault(machine, "stray use of port 0x%04X by the instruction at 0x%04X", port,
               machine->instruction);
    return 0xFF;
}

static void write_port(Z80EX_CONTEXT *cpu, Z80EX_WORD port, Z80EX_BYTE value, void *user) {
    (void)value;
    read_port(cpu, port, user);
}

Machine *machine_new(const Routine *routine) {
    Machine *const machine = g_new0(Machine, 1);
    machine->routine = routine;
    machine->code = (Region){ROUTINE_ORIGIN, ROUTINE_ORIGIN + routine->size};
    machine->cpu = z80ex_create(read_memory, machine, write_memory, machine, read_port, machine,
                                write_port, machine, NULL, NULL);
    random_bytes(machine->memory, sizeof machine->memory, 0);
    machine_reload(machine);
    return machine;
}

void machine_free(Machine *machine) {
    z80ex_destroy(machine->cpu);
    g_free(machine);
}

void machine_reload(Machine *machine) {
    memcpy(machine->memory + ROUTINE_ORIGIN, machine->routine->code,
           (size_t)machine->routine->size);
}

int machine_max_height(const Machine *machine, int width) {
    const int room = MAX(ROUTINE_ORIGIN - LOW_MEMORY, SCREEN - machine->code.end);
    return MIN(BLIT_CPC_LINES, room / (2 * width));
}

static Region place_within(Region room, int bytes, Random *random) {
    const int start = random ? random_between(random, room.start, room.end - bytes) : room.start;
    return (Region){start, start + bytes};
}

/* The data goes on one side of the routine and the stack on the other. */
static void lay_out(Machine *machine, Random *random) {
    const Region low = {LOW_MEMORY, ROUTINE_ORIGIN}, high = {machine->code.end, SCREEN};
    const int bytes = 2 * machine->call.width * machine->call.height;
    const bool data_high = bytes > low.end - low.start ||
                           (bytes <= high.end - high.start && random && random_one_in(random, 2));
    machine->data = place_within(data_high ? high : low, bytes, random);
    machine->stack = place_within(data_high ? low : high, STACK_BYTES, random);
}

static uint8_t noise_byte(uint64_t bits) {
    const unsigned choice = bits >> 8 & 7;
    return choice == 0 ? 0x00 : choice == 1 ? 0xFF : (uint8_t)bits;
}

static uint8_t ellipse_mask(const Call *call, int column, int row) {
    const int64_t width = 2 * call->width, height = call->height, down = 2 * row + 1 - height;
    uint8_t mask = 0;
    for (int pixel = 0; pixel < 2; pixel++) {
        const int64_t across = 2 * (2 * column + pixel) + 1 - width;
        if (across * across * height * height + down * down * width * width >
            width * width * height * height)
            mask |= (uint8_t)(0xAA >> pixel);
    }
    return mask;
}

/* A byte depends on its place and not on the sprite's size, so shrinking does not reshuffle it. */
static void fill_byte(Machine *machine, int column, int row) {
    const Call *const call = &machine->call;
    const uint64_t bits =
        random_mix(call->seed, (uint64_t)row * BLIT_CPC_COLUMNS + (uint64_t)column);
    uint8_t mask = 0xAA, sprite = 0x11;
    if (call->pattern == DATA_SPRITE) {
        mask = ellipse_mask(call, column, row);
        sprite = (uint8_t)(bits & (uint8_t)~mask);
    } else if (call->pattern == DATA_NOISE) {
        mask = noise_byte(bits);
        sprite = noise_byte(bits >> 16);
    }
    const int index = row * call->width + column, offset = screen_offset(call, column, row);
    machine->pairs[2 * index] = mask;
    machine->pairs[2 * index + 1] = sprite;
    uint8_t *const data = machine->memory + machine->data.start;
    const bool separate = machine->routine->separate_data;
    data[separate ? index : 2 * index + 1] = sprite;
    data[separate ? call->width * call->height + index : 2 * index] = mask;
    machine->memory[SCREEN + offset] = machine->before[offset] = machine->expected[offset] =
        noise_byte(bits >> 32);
}

static void enter(Machine *machine, Random *random) {
    static const Z80_REG_T spare[] = {regAF, regAF_, regBC_, regDE_, regHL_, regIX, regIY, regR};
    const Call *const call = &machine->call;
    Z80EX_CONTEXT *const cpu = machine->cpu;
    z80ex_reset(cpu);
    for (size_t i = 0; i < COUNT_OF(spare); i++)
        z80ex_set_reg(cpu, spare[i], (Z80EX_WORD)random_next(random));
    if (machine->routine->separate_data)
        z80ex_set_reg(cpu, regIX, (Z80EX_WORD)(machine->data.start + call->width * call->height));
    z80ex_set_reg(cpu, regHL, (Z80EX_WORD)machine->data.start);
    z80ex_set_reg(cpu, regDE, (Z80EX_WORD)(SCREEN + screen_offset(call, 0, 0)));
    z80ex_set_reg(cpu, regBC, (Z80EX_WORD)(call->height << 8 | call->width));
    z80ex_set_reg(cpu, regSP, (Z80EX_WORD)(machine->stack.end - 2));
    z80ex_set_reg(cpu, regPC, ROUTINE_ORIGIN);
    z80ex_set_reg(cpu, regIM, 1);
    z80ex_set_reg(cpu, regIFF1, 1);
    z80ex_set_reg(cpu, regIFF2, 1);
    machine->memory[machine->stack.end - 2] = RETURN_ADDRESS;
    machine->memory[machine->stack.end - 1] = 0;
    machine->clock = (Clock){0};
    machine->fault[0] = '\0';
}

/* An opcode is an instruction or one prefix. False once the routine has returned. */
static bool run_opcode(Machine *machine) {
    Z80EX_CONTEXT *const cpu = machine->cpu;
    clock_end_opcode(&machine->clock, z80ex_step(cpu));
    const int next = z80ex_get_reg(cpu, regPC), top = z80ex_get_reg(cpu, regSP);
    if (next == RETURN_ADDRESS && top != machine->stack.end)
        find_fault(machine, "returns with SP at 0x%04X, not 0x%04X", top, machine->stack.end);
    if (next == RETURN_ADDRESS && !z80ex_get_reg(cpu, regIFF1) && !machine->hazard)
        machine->hazard =
            "returns with interrupts off, which stops a real CPC's keyboard and timers; "
            "is an EI missing?";
    if (next == RETURN_ADDRESS)
        return false;
    if (!holds(machine->stack, top - 1) && z80ex_get_reg(cpu, regIFF1))
        machine->hazard = "SP leaves the stack while interrupts are on; on a real CPC one would "
                          "overwrite what SP points at, so use DI and EI";
    if (machine->memory[next] == 0x76 && z80ex_doing_halt(cpu))
        find_fault(machine, "never returns: HALT at 0x%04X waits for an interrupt", next);
    if (!holds(machine->code, next))
        find_fault(machine, "leaves its own code: the instruction at 0x%04X leads to 0x%04X%s",
                   machine->instruction, next,
                   next == machine->code.end                       ? "; is a RET missing?"
                   : machine->memory[machine->instruction] == 0xC9 ? "; is the stack unbalanced?"
                                                                   : "");
    if (!z80ex_last_op_type(cpu))
        machine->instruction = next;
    return true;
}

static void run(Machine *machine) {
    const int64_t allowed = ALLOWED_T_STATES + (int64_t)ALLOWED_T_STATES_PER_BYTE *
                                                   machine->call.width * machine->call.height;
    machine->instruction = ROUTINE_ORIGIN;
    while (run_opcode(machine) && !machine->fault[0])
        if (machine->clock.cost.t_states > allowed)
            find_fault(machine,
                       "endless loop: has not returned after %" G_GINT64_FORMAT
                       " T-states, and is at 0x%04X",
                       allowed, machine->instruction);
}

static void compare_byte(Machine *machine, int column, int row) {
    const int offset = screen_offset(&machine->call, column, row);
    const uint8_t *const pair = &machine->pairs[2 * (row * machine->call.width + column)];
    if (machine->memory[SCREEN + offset] != machine->expected[offset])
        find_fault(machine,
                   "wrong byte at column %d, row %d of the sprite (0x%04X): expected 0x%02X, got "
                   "0x%02X, from screen 0x%02X, mask 0x%02X and sprite 0x%02X",
                   column, row, SCREEN + offset, machine->expected[offset],
                   machine->memory[SCREEN + offset], machine->before[offset], pair[0], pair[1]);
}

static void for_each_byte(Machine *machine, void (*visit)(Machine *, int column, int row)) {
    for (int row = 0; row < machine->call.height; row++)
        for (int column = 0; column < machine->call.width; column++)
            visit(machine, column, row);
}

bool machine_call(Machine *machine, const Call *call) {
    Random random = {call->seed};
    machine->call = *call;
    lay_out(machine, call->seed ? &random : NULL);
    for_each_byte(machine, fill_byte);
    reference_cpc_screen(machine->expected, machine->pairs, 2 * call->width, call->width,
                         call->height, call->x, call->y);
    enter(machine, &random);
    run(machine);
    for_each_byte(machine, compare_byte);
    return !machine->fault[0];
}

Cost machine_cost(const Machine *machine) {
    return machine->clock.cost;
}

const char *machine_fault(const Machine *machine) {
    return machine->fault;
}

char *machine_describe_entry(const Machine *machine) {
    const Call *const call = &machine->call;
    return g_strdup_printf("width %d, height %d at column %d, line %d: "
                           "HL=0x%04X DE=0x%04X BC=0x%02X%02X SP=0x%04X",
                           call->width, call->height, call->x, call->y, machine->data.start,
                           SCREEN + screen_offset(call, 0, 0), call->height, call->width,
                           machine->stack.end - 2);
}

const char *machine_hazard(const Machine *machine) {
    return machine->hazard;
}
