#include "data/code/runnable.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/block_use.h"
#include "data/code/counted_code.h"
#include "data/code/signature.h"
#include "model/question/assumptions.h"
#include "model/question/spills.h"

// ptxas reports this many more registers than the highest that the code names.
enum { REGS_OVER_HIGHEST = 3 };

// What each kind of note adds to the interval, as a log ratio. They are judgements: a count that
// rests wholly on guesses may be out by any factor, and is given a factor of three.
static const double doubt_of_note[] = {[WW_NOTE_GUESSED] = 0.1,
                                       [WW_NOTE_HIDDEN] = 0.5,
                                       [WW_NOTE_UNKNOWN_OPCODE] = 0.2,
                                       [WW_NOTE_OUT_OF_BOUNDS] = 0.2};
static const double doubt_of_all_guessed = 1.1;

bool ww_profile_note(ww_profile *profile, ww_error *error, const char *format, ...)
{
    char sentence[WW_SENTENCE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(sentence, sizeof sentence, format, values);
    va_end(values);
    const char *before = profile->notes ? profile->notes : "";
    if (strstr(before, sentence)) {
        return true;
    }
    char *notes = NULL;
    if (asprintf(&notes, "%s%s%s", before, *before ? WW_NOTE_SEPARATOR : "", sentence) < 0) {
        return ww_fail(error, "out of memory");
    }
    free(profile->notes);
    profile->notes = notes;
    return true;
}

ww_runnable ww_runnable_of_listing(const char *kernel, const ww_listing *listing,
                                   const ww_counters *counters)
{
    ww_profile unknown;
    ww_profile_init(&unknown);
    const bool is_counted = counters && ww_counters_sum(counters, WW_EXECUTIONS) > 0;
    return (ww_runnable){.kernel = kernel,
                         .declaration = kernel,
                         .listing = listing,
                         .measured = is_counted ? counters : NULL,
                         .needs = unknown.launch,
                         .spill_bytes = WW_UNKNOWN};
}

void ww_describe_call(const ww_runnable *program, ww_error *text)
{
    ww_signature signature;
    char *pattern = ww_signature_of(program->declaration, program->layout, &signature)
                        ? ww_arguments_pattern(&signature)
                        : NULL;
    char block[16] = "THREADS";
    if (program->limits.block_threads > 0) {
        snprintf(block, sizeof block, "%d", program->limits.block_threads);
    }
    ww_error_set(
        text, "The kernel is\n  %.1500s\nComplete this:\n  --grid BLOCKS --block %s --args %.1500s",
        *program->declaration ? program->declaration : "not named", block,
        pattern ? pattern : "TYPE:VALUE,...");
    free(pattern);
}

static bool fail_with_pattern(const ww_runnable *program, ww_error *error)
{
    const ww_error cause = *error;
    ww_error pattern;
    ww_describe_call(program, &pattern);
    return ww_fail(error, "%.600s. %.3400s", cause.message, pattern.message);
}

static bool has_unsized_parameter(const ww_signature *signature)
{
    for (int i = 0; i < signature->count; i++) {
        if (signature->parameters[i].bytes == WW_UNSET) {
            return true;
        }
    }
    return false;
}

static bool read_arguments(const ww_runnable *program, const char *text, ww_arguments *arguments,
                           ww_error *error)
{
    ww_signature signature;
    const bool is_known = ww_signature_of(program->declaration, program->layout, &signature);
    if (ww_arguments_parse(text, is_known ? &signature : NULL, arguments, error)) {
        return true;
    }
    // A name does not say how many values fill a struct, so their own types lay them out.
    ww_arguments_free(arguments);
    ww_error ignored;
    return is_known && has_unsized_parameter(&signature) &&
           ww_arguments_parse(text, NULL, arguments, &ignored) &&
           arguments->count > signature.count;
}

static int regs_named(const ww_listing *listing)
{
    int highest = 0;
    for (int at = 0; at < listing->count; at++) {
        int numbers[WW_MAX_USED_REGISTERS];
        for (int i = ww_registers_written(&listing->instructions[at], numbers); i-- > 0;) {
            highest = numbers[i] < WW_FIRST_UNIFORM ? ww_max_int(highest, numbers[i]) : highest;
        }
    }
    return highest + REGS_OVER_HIGHEST;
}

bool ww_block_fits(const ww_limits *limits, double threads, ww_error *error)
{
    if (limits->block_threads > 0 && (limits->requires_block ? threads != limits->block_threads
                                                             : threads > limits->block_threads)) {
        return ww_fail(error, "the kernel %s %d threads, and the block has %.0f",
                       limits->requires_block ? "requires" : "has launch bounds of",
                       limits->block_threads, threads);
    }
    return true;
}

bool ww_launch_fits(const ww_runnable *program, const ww_call *call, const ww_gpu *gpu,
                    ww_error *error)
{
    const double threads = (double)call->block[0] * (double)call->block[1] * (double)call->block[2];
    if (threads > gpu->max_threads_per_block) {
        return ww_fail(error, "a block has at most %d threads, not %.0f",
                       gpu->max_threads_per_block, threads);
    }
    if (call->block[2] > WW_DEEPEST_BLOCK || call->grid[1] > WW_TALLEST_GRID ||
        call->grid[2] > WW_TALLEST_GRID) {
        return ww_fail(error, "CUDA allows 64 threads along z, and 65,535 blocks along y and z");
    }
    const int cluster = program->needs.cluster_blocks;
    const double blocks = (double)call->grid[0] * (double)call->grid[1] * (double)call->grid[2];
    return ww_block_fits(&program->limits, threads, error) &&
           (cluster <= 1 || fmod(blocks, cluster) == 0 ||
            ww_fail(error, "a grid of %.0f blocks is not whole clusters of %d", blocks, cluster));
}

static bool check_shared_memory(const ww_runnable *program, const ww_call *call, ww_error *error)
{
    return call->smem_bytes == 0 || call->smem_bytes >= program->needs.smem_static_bytes ||
           ww_fail(error,
                   "--smem is static plus dynamic shared memory, and the kernel has %d bytes of "
                   "static; for %d of dynamic, give %d",
                   program->needs.smem_static_bytes, call->smem_bytes,
                   program->needs.smem_static_bytes + call->smem_bytes);
}

static ww_run_request request_of(const ww_runnable *program, const ww_call *call, const ww_gpu *gpu)
{
    const int static_bytes = ww_max_int(program->needs.smem_static_bytes, 0);
    const int given_regs = call->regs > 0
                               ? call->regs
                               : ww_min_int(regs_named(program->listing), gpu->max_regs_per_thread);
    ww_run_request request = {.listing = program->listing,
                              .gpu = gpu,
                              .regs = program->needs.regs > 0 ? program->needs.regs : given_regs,
                              .smem_static_bytes = static_bytes,
                              .smem_dynamic_bytes = ww_max_int(call->smem_bytes - static_bytes, 0),
                              .measured = program->measured,
                              .checks_shared = call->checks_shared,
                              .unknown_trips = call->unknown_trips};
    memcpy(request.grid, call->grid, sizeof request.grid);
    memcpy(request.block, call->block, sizeof request.block);
    memcpy(request.banks, program->banks, sizeof request.banks);
    return request;
}

static void describe_device(const ww_gpu *gpu, ww_device *device)
{
    snprintf(device->name, sizeof device->name, "%s", gpu->display_name);
    device->cc_major = gpu->cc_major;
    device->cc_minor = gpu->cc_minor;
    device->sm_count = gpu->sm_count;
    device->clock_mhz = gpu->clock_mhz;
    device->dram_gb_per_s = gpu->dram_gb_per_s;
    device->l2_bytes = gpu->l2_bytes;
}

static void describe_launch(const ww_runnable *program, const ww_call *call, ww_profile *profile)
{
    ww_launch *launch = &profile->launch;
    for (int axis = 0; axis < 3; axis++) {
        launch->grid_shape[axis] = call->grid[axis] <= INT_MAX ? (int)call->grid[axis] : 0;
    }
    if (program->needs.regs > 0) {
        launch->named_barriers = program->needs.named_barriers;
        launch->cluster_blocks = program->needs.cluster_blocks;
        launch->stack_bytes = program->needs.stack_bytes;
    }
    if (ww_known(program->spill_bytes)) {
        ww_rung_of_slots(launch->regs, program->spill_bytes, &profile->hints.regs_needed);
    }
}

static bool take_notes(const ww_run *run, ww_profile *profile, ww_error *error)
{
    double doubt = 0;
    for (const ww_run_note *note = run->notes; note < run->notes + run->note_count; note++) {
        doubt = ww_max(
            doubt, (size_t)note->kind < WW_LENGTH(doubt_of_note) ? doubt_of_note[note->kind] : 0);
        if (note->kind == WW_NOTE_OUT_OF_BOUNDS) {
            profile->hints.out_of_bounds = 1;
        }
        if (!ww_profile_note(profile, error, "%c%s.", toupper((unsigned char)*note->text),
                             note->text + 1)) {
            return false;
        }
    }
    doubt += doubt_of_all_guessed * run->guessed_share;
    profile->hints.doubt = doubt > 0 ? doubt : WW_UNKNOWN;
    return true;
}

static bool finish_profile(const ww_runnable *program, const ww_call *call, const ww_gpu *gpu,
                           ww_run *run, ww_profile *profile, ww_error *error)
{
    *profile = run->profile;
    snprintf(profile->id, sizeof profile->id, "0");
    describe_device(gpu, &profile->device);
    describe_launch(program, call, profile);
    profile->limits = program->limits;
    ww_find_block_use(program->listing, ww_architecture_of(gpu), &profile->limits);
    profile->kernel = strdup(*program->kernel ? program->kernel : "kernel");
    return (profile->kernel || ww_fail(error, "out of memory")) &&
           take_notes(run, profile, error) &&
           (program->needs.regs > 0 || call->regs > 0 ||
            ww_profile_note(profile, error,
                            "The %d registers are counted in the listing; --regs gives the "
                            "compiler's figure.",
                            profile->launch.regs)) &&
           ww_profile_set_code(profile, program->listing, &run->counters, program->declaration,
                               error);
}

bool ww_request_of_call(const ww_runnable *program, const ww_call *call, const ww_gpu *gpu,
                        ww_run_request *request, ww_arguments *parsed, ww_error *error)
{
    if (gpu->vendor != WW_VENDOR_NVIDIA) {
        return ww_fail(error, "CUDA code does not run on %s; name one of NVIDIA's GPUs", gpu->name);
    }
    const bool has_arguments = call->arguments || call->arguments_text;
    if (!has_arguments || call->grid[0] <= 0 || call->block[0] <= 0) {
        ww_error_set(error, "with no profile, the code is run, which takes its %s",
                     has_arguments ? "grid and block" : "launch and arguments");
        return fail_with_pattern(program, error);
    }
    *request = request_of(program, call, gpu);
    request->arguments = call->arguments ? call->arguments : parsed;
    const bool ok = call->arguments || read_arguments(program, call->arguments_text, parsed, error);
    if (!ok) {
        ww_error_locate(error, "--args", 0);
        fail_with_pattern(program, error);
    }
    return ok && ww_launch_fits(program, call, gpu, error) &&
           check_shared_memory(program, call, error);
}

bool ww_run_call(const ww_runnable *program, const ww_call *call, const ww_gpu *gpu, ww_run *run,
                 ww_error *error)
{
    *run = (ww_run){0};
    ww_arguments arguments = {0};
    ww_run_request request;
    const bool ok = ww_request_of_call(program, call, gpu, &request, &arguments, error) &&
                    ww_run_kernel(&request, run, error);
    ww_arguments_free(&arguments);
    return ok;
}

bool ww_profile_of_runnable(const ww_runnable *program, const ww_call *call, const ww_gpu *gpu,
                            ww_profile *profile, ww_run *evidence, ww_error *error)
{
    ww_run own;
    ww_run *run = evidence ? evidence : &own;
    ww_profile_init(profile);
    const bool ok = ww_run_call(program, call, gpu, run, error) &&
                    finish_profile(program, call, gpu, run, profile, error);
    if (!evidence) {
        ww_run_free(run);
    }
    return ok;
}
