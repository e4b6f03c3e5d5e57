// AMD occupancy against what LLVM's code generator reports for kernels made to order.
#include "tests/support/testing.h"

#include <gsl/gsl_rng.h>
#include <stdio.h>

#include "data/profiles/gpu_resolve.h"
#include "model/machine/occupancy.h"

enum { KERNELS = 600 };

static int below(gsl_rng *random, int bound)
{
    return (int)gsl_rng_uniform_int(random, (unsigned long)bound);
}

// Naming a register as clobbered makes the kernel need all up to it. Gives the workgroup's size.
static int write_kernel(FILE *module, int index, const ww_gpu *gpu, gsl_rng *random)
{
    const int threads = below(random, 3) ? 64 * (1 + below(random, 16 >> below(random, 3)))
                                         : 1 + below(random, 1024);
    const int lds_bytes = below(random, 2) ? 1 : 1 + below(random, 65536 >> below(random, 5));
    fprintf(module,
            "@lds%d = addrspace(3) global [%d x i8] undef\n"
            "define amdgpu_kernel void @k%d() \"amdgpu-flat-work-group-size\"=\"%d,%d\" {\n"
            "  store volatile i8 0, ptr addrspace(3) @lds%d\n",
            index, lds_bytes, index, threads, threads, index);
    const int vgpr = below(random, 256 >> below(random, 3));
    fprintf(module, "  call void asm sideeffect \"\", \"~{v%d},~{s%d}", vgpr, below(random, 102));
    if (gpu->warp_size == 64 && below(random, 2)) {
        fprintf(module, ",~{a%d}", below(random, 256 >> below(random, 4)));
    }
    fputs("\"()\n  ret void\n}\n", module);
    return threads;
}

// The number after the label's next appearance, or 0 where this kernel's notes lack it.
static int noted(const char *notes, const char *label)
{
    const char *end = strstr(notes, "; Occupancy:");
    const char *at = memmem(notes, (size_t)(end - notes) + strlen(label), label, strlen(label));
    return at ? (int)strtol(at + strlen(label), NULL, 10) : 0;
}

static void compare_kernel(const ww_gpu *gpu, int threads, const char *notes, int *compared)
{
    ww_block_needs needs = ww_block_needs_of(threads, noted(notes, "; NumVgprs:"));
    needs.agprs = noted(notes, "; NumAgprs:");
    needs.sgprs = noted(notes, "; NumSgprs:");
    needs.smem_bytes = noted(notes, "; LDSByteSize:");
    const int waves = noted(notes, "; Occupancy:");
    const ww_occupancy got = ww_occupancy_of(gpu, &needs);
    if (got.blocks_per_sm == 0) {
        assert_true(waves * gpu->schedulers < got.warps_per_block);
        return;
    }
    require(ww_compiler_waves_per_simd(gpu, &needs) == waves,
            "%s block %d vgprs %d agprs %d sgprs %d lds %d: %d waves, expected %d", gpu->name,
            threads, needs.regs, needs.agprs, needs.sgprs, needs.smem_bytes,
            ww_compiler_waves_per_simd(gpu, &needs), waves);
    assert_true(got.warps_per_sm <= waves * gpu->schedulers);
    if (got.warps_per_block == gpu->schedulers && needs.smem_bytes == 1) {
        assert_int_equal(got.blocks_per_sm, waves);
    }
    ++*compared;
}

static void waves_agree_with_llc(void **state)
{
    need_program("llc-19");
    ww_gpu gpu;
    ww_error error;
    require(ww_gpu_resolve(*state, &gpu, &error), "%s", error.message);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    char *text = NULL;
    size_t bytes = 0;
    FILE *module = open_memstream(&text, &bytes);
    int threads[KERNELS];
    for (int i = 0; i < KERNELS; i++) {
        threads[i] = write_kernel(module, i, &gpu, random);
    }
    fclose(module);
    gsl_rng_free(random);

    const char *const argv[] = {"llc-19", "-mtriple=amdgcn-amd-amdhsa", "-mcpu", gpu.name, NULL};
    ww_process_result result;
    require(ww_run_process(&(ww_process){.argv = argv, .input = text}, &result, &error), "%s",
            error.message);
    require(result.status == 0, "%.2000s", result.errors);
    const char *notes = result.output;
    int compared = 0;
    for (int i = 0; i < KERNELS; i++) {
        notes = strstr(notes + 1, "; Kernel info:");
        require(notes, "llc reported %d kernels", i);
        compare_kernel(&gpu, threads[i], notes, &compared);
    }
    assert_true(compared > KERNELS * 3 / 4);
    ww_process_result_free(&result);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(waves_agree_with_llc, "gfx90a"),
                                       cmocka_unit_test_prestate(waves_agree_with_llc, "gfx942"),
                                       cmocka_unit_test_prestate(waves_agree_with_llc, "gfx908"),
                                       cmocka_unit_test_prestate(waves_agree_with_llc, "gfx1030"),
                                       cmocka_unit_test_prestate(waves_agree_with_llc, "gfx1100")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
