// Says how much of a launch was run, and what the run could not see.
#include <stdarg.h>
#include <stdio.h>

#include "data/code/opcodes.h"
#include "data/code/run/machine.h"

typedef struct phrase {
    char text[WW_RUN_NOTE_BYTES / 2];
} phrase;

__attribute__((format(printf, 3, 4))) static void note(ww_run *run, ww_run_note_kind kind,
                                                       const char *format, ...)
{
    if (run->note_count < WW_MAX_RUN_NOTES) {
        ww_run_note *added = &run->notes[run->note_count++];
        va_list values;
        va_start(values, format);
        added->kind = kind;
        vsnprintf(added->text, sizeof added->text, format, values);
        va_end(values);
    }
}

// "at gemm.cu:12", or else by its offset in the listing.
static phrase place_of(const ww_machine *machine, int at)
{
    const ww_instruction *instruction = machine->program.steps[at].instruction;
    phrase place;
    if (instruction->file && instruction->line != WW_UNSET) {
        const char *slash = strrchr(instruction->file, '/');
        snprintf(place.text, sizeof place.text, "at %.48s:%d",
                 slash ? slash + 1 : instruction->file, instruction->line);
    } else {
        snprintf(place.text, sizeof place.text, "at %#llx", ww_offset_of(machine, at));
    }
    return place;
}

static bool is_uncomputed(const ww_step *step)
{
    return step->operation == WW_DO_OPAQUE && step->instruction->access == WW_ACCESS_NONE;
}

static phrase cause_of(const ww_machine *machine, int at)
{
    const ww_step *step = &machine->program.steps[at];
    const ww_instruction *instruction = step->instruction;
    const ww_operand *input = step->inputs[0].operand;
    const phrase where = place_of(machine, at);
    const char *place = where.text;
    phrase cause;
    if (is_uncomputed(step)) {
        snprintf(cause.text, sizeof cause.text, "the result of %.24s %.64s, which is not computed",
                 instruction->opcode, place);
    } else if (step->operation == WW_DO_SPECIAL_REGISTER && input) {
        snprintf(cause.text, sizeof cause.text, "the hardware's %s", input->name);
    } else {
        snprintf(cause.text, sizeof cause.text, "%s %.64s",
                 step->operation == WW_DO_CALL             ? "the result of the call"
                 : instruction->access == WW_ACCESS_ATOMIC ? "the result of the atomic"
                 : instruction->access == WW_ACCESS_NONE ||
                         instruction->memory == WW_MEMORY_CONSTANT
                     ? "constant memory read"
                     : "data loaded",
                 place);
    }
    return cause;
}

static void note_guess(const ww_machine *machine, int at, const char *more)
{
    const ww_step_memory *memory = &machine->memories[at];
    const ww_run_request *request = machine->request;
    const bool is_loop = memory->remark == WW_REMARK_TRIPS;
    phrase taken;
    if (request->measured) {
        snprintf(taken.text, sizeof taken.text, "the profile's figures are used");
    } else if (is_loop && request->unknown_trips > 0) {
        snprintf(taken.text, sizeof taken.text, "it makes the %d trips given",
                 request->unknown_trips);
    } else {
        snprintf(taken.text, sizeof taken.text, "guessed from made-up data%s",
                 is_loop ? ", with at most 32 trips unless it counts them" : "");
    }
    note(machine->run,
         is_uncomputed(&machine->program.steps[memory->cause]) ? WW_NOTE_UNKNOWN_OPCODE
                                                               : WW_NOTE_GUESSED,
         "the %s %s%s depends on %s: %s",
         is_loop                               ? "end of the loop"
         : memory->remark == WW_REMARK_ADDRESS ? "address"
                                               : "condition",
         place_of(machine, at).text, more, cause_of(machine, memory->cause).text, taken.text);
}

static void note_remark(const ww_machine *machine, int at, const char *more)
{
    const ww_step_memory *memory = &machine->memories[at];
    const ww_run_request *request = machine->request;
    const phrase place = place_of(machine, at);
    ww_run *run = machine->run;
    switch (memory->remark) {
    case WW_REMARK_OVERRUN:
        if (memory->reach == 0) {
            note(run, WW_NOTE_OUT_OF_BOUNDS,
                 "the access %s%s falls before the start of argument %d", place.text, more,
                 memory->cause + 1);
        } else {
            note(run, WW_NOTE_OUT_OF_BOUNDS,
                 "the access %s%s reaches byte %llu of argument %d, which has %llu: check the "
                 "arguments, the grid and the block",
                 place.text, more, (unsigned long long)memory->reach, memory->cause + 1,
                 (unsigned long long)request->arguments->list[memory->cause].buffer_bytes);
        }
        break;
    case WW_REMARK_SHARED_OVERRUN:
        note(run, WW_NOTE_OUT_OF_BOUNDS,
             "the access %s%s reaches byte %llu of shared memory, of which a block has %lld: check "
             "the block's shape and its dynamic shared memory",
             place.text, more, (unsigned long long)memory->reach,
             (long long)request->smem_static_bytes + request->smem_dynamic_bytes);
        break;
    case WW_REMARK_TRAP:
        note(run, WW_NOTE_OUT_OF_BOUNDS, "the kernel traps %s%s: check the arguments", place.text,
             more);
        break;
    case WW_REMARK_WAIT:
        note(run, WW_NOTE_GUESSED,
             "the loop that ends %s%s waits for another thread: it is taken to succeed at once",
             place.text, more);
        break;
    case WW_REMARK_ROUGH:
        note(run, WW_NOTE_SAMPLED,
             "the trips of the loop %s%s differ, and are too many to run: they were sampled",
             place.text, more);
        break;
    case WW_REMARK_CALL:
        note(run, WW_NOTE_HIDDEN,
             "the function called %s%s is not in the listing: its work is left out", place.text,
             more);
        break;
    case WW_REMARK_DESCRIPTOR:
        note(run, WW_NOTE_HIDDEN,
             "a TMA descriptor hides the tile of the copy %s%s: it is taken as %.0f bytes, %s",
             place.text, more, machine->tile_bytes,
             machine->knows_tiles ? "the mean that barriers are told to expect" : "a guess");
        break;
    default:
        note_guess(machine, at, more);
    }
}

static void note_sample(const ww_machine *machine)
{
    const double least_error = 0.005;
    ww_run *run = machine->run;
    const long long blocks = run->profile.launch.grid_blocks;
    phrase error = {""};
    if (machine->sampling_error >= least_error) {
        snprintf(error.text, sizeof error.text, "; blocks differ, so they may be off by %.0f%%",
                 ceil(100 * machine->sampling_error));
    }
    note(run, WW_NOTE_SAMPLED, "counts come from running %lld of %lld block%s on the CPU%s%s",
         run->blocks_run, blocks, blocks == 1 ? "" : "s",
         machine->has_skipped ? ", with long loops extrapolated" : "", error.text);
}

// Instructions that are counted, but whose cost is not known.
static void note_opcodes(const ww_machine *machine)
{
    const ww_listing *listing = machine->request->listing;
    ww_run *run = machine->run;
    double counts[WW_COUNT_KINDS] = {0};
    phrase names = {""};
    for (int at = 0; run->profile.count[WW_UNKNOWN_OPCODES] > 0 && at < listing->count; at++) {
        const char *opcode = listing->instructions[at].opcode;
        const size_t used = strlen(names.text);
        if (run->counters.of[at][WW_EXECUTIONS] > 0 && !strstr(names.text, opcode) &&
            !ww_count_opcode(opcode, strlen(opcode), 0, counts) &&
            used + strlen(opcode) + 2 < sizeof names.text) {
            snprintf(names.text + used, sizeof names.text - used, "%s%s", used ? ", " : "", opcode);
        }
    }
    if (*names.text) {
        note(run, WW_NOTE_UNKNOWN_OPCODE,
             "the executor does not know %s, and counts each as one plain instruction", names.text);
    }
    if (run->profile.count[WW_TEXTURES] > 0) {
        note(run, WW_NOTE_HIDDEN,
             "textures and surfaces hide their addresses: their traffic is left out");
    }
}

// A note for each kind of remark, at the place that runs most often.
void ww_write_notes(const ww_machine *machine, const ww_tally *total)
{
    note_sample(machine);
    note_opcodes(machine);
    for (ww_remark remark = WW_REMARK_NONE + 1; remark < WW_REMARK_KINDS; remark++) {
        int chosen = WW_UNSET;
        int count = 0;
        for (int at = 0; at < machine->program.step_count; at++) {
            if (machine->memories[at].remark == remark &&
                (count++ == 0 || total->of[at][WW_EXECUTIONS] > total->of[chosen][WW_EXECUTIONS])) {
                chosen = at;
            }
        }
        phrase more = {""};
        if (count > 1) {
            snprintf(more.text, sizeof more.text, " (and %d more)", count - 1);
        }
        if (count > 0) {
            note_remark(machine, chosen, more.text);
        }
    }
}
