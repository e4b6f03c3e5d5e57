#include "explore/report/occupancy_report.h"

#include <limits.h>
#include <string.h>

#include "explore/report/json.h"
#include "model/base/numbers.h"

enum { LINE_COLUMNS = 100 };

static void print_wrapped(FILE *out, int indent, const char *text)
{
    for (int margin = indent; *text != '\0'; margin = indent + 2) {
        int length = (int)strlen(text);
        if (margin + length > LINE_COLUMNS) {
            // A break after a comma could part a line that is meant to be pasted.
            int space = LINE_COLUMNS - margin;
            while (space > 0 && (text[space] != ' ' || text[space - 1] == ',')) {
                space--;
            }
            length = space > 0 ? space : length;
        }
        fprintf(out, "%*s%.*s\n", margin, "", length, text);
        text += length + (text[length] == ' ');
    }
}

void ww_print_occupancy_brief(FILE *out, const ww_gpu *gpu, const ww_block_needs *needs,
                              int least_cap)
{
    ww_occupancy_advice advice;
    ww_advise_on_occupancy(gpu, needs, &advice);
    print_wrapped(out, 0, advice.summary);
    if (advice.occupancy.blocks_per_sm > 0) {
        char line[WW_ADVICE_BYTES] = "";
        size_t used = 0;
        for (ww_limit limit = 0; limit < WW_LIMIT_COUNT; limit++) {
            if (advice.occupancy.blocks_allowed[limit] != INT_MAX) {
                used += (size_t)snprintf(
                    line + used, sizeof line - used, "%s%s %d", used ? ", " : "Blocks allowed by ",
                    ww_limit_labels[limit].title, advice.occupancy.blocks_allowed[limit]);
            }
        }
        snprintf(line + used, sizeof line - used, ".");
        print_wrapped(out, 2, line);
    }
    for (int i = 0; i < advice.line_count; i++) {
        const bool is_barred =
            advice.cut.regs < least_cap && strstr(advice.lines[i].text, "__launch_bounds__");
        if (advice.lines[i].is_essential && !is_barred) {
            print_wrapped(out, 2, advice.lines[i].text);
        }
    }
}

static void print_limit(FILE *out, const ww_gpu *gpu, const ww_block_needs *needs,
                        const ww_occupancy *occupancy, ww_limit limit)
{
    const long long warps = occupancy->warps_per_block;
    const bool is_forced = needs->carveout_bytes >= 0;
    const long long amounts[WW_LIMIT_COUNT][2] = {
        [WW_LIMIT_WARPS] = {warps, gpu->max_warps_per_sm},
        [WW_LIMIT_BLOCKS] = {1, gpu->max_blocks_per_sm},
        [WW_LIMIT_REGISTERS] = {warps * ww_allocated_regs_per_warp(gpu, needs), gpu->regs_per_sm},
        [WW_LIMIT_SHARED_MEMORY] = {ww_allocated_smem_bytes(gpu, needs),
                                    is_forced ? occupancy->carveout_bytes : gpu->smem_per_sm_bytes},
        [WW_LIMIT_BARRIERS] = {gpu->vendor == WW_VENDOR_AMD ? warps > 1 : needs->named_barriers,
                               gpu->named_barriers_per_sm},
        [WW_LIMIT_SGPRS] = {warps * ww_max_int(needs->sgprs, 0),
                            (long long)gpu->schedulers * gpu->sgprs_per_scheduler},
        [WW_LIMIT_CLUSTER] = {needs->cluster_blocks, ww_largest_cluster(gpu)}};
    const int blocks = occupancy->blocks_allowed[limit];
    if (blocks == INT_MAX && limit != WW_LIMIT_REGISTERS && limit != WW_LIMIT_SHARED_MEMORY) {
        return;
    }
    fprintf(out, "  %-18s %13lld %10lld ", ww_limit_labels[limit].title, amounts[limit][0],
            amounts[limit][1]);
    if (blocks == INT_MAX) {
        fprintf(out, "%15s\n", "any");
    } else {
        fprintf(out, "%15d%s\n", blocks, (occupancy->limiters >> limit) & 1U ? "  <- binds" : "");
    }
}

void ww_print_occupancy(FILE *out, const ww_gpu *gpu, const ww_block_needs *needs)
{
    ww_occupancy_advice advice;
    ww_advise_on_occupancy(gpu, needs, &advice);
    const ww_occupancy *occupancy = &advice.occupancy;
    print_wrapped(out, 0, advice.summary);
    fprintf(out, "\n  %-18s %13s %10s %15s\n", "Limit", "A block takes", "An SM has",
            "Blocks allowed");
    for (ww_limit limit = 0; limit < WW_LIMIT_COUNT; limit++) {
        print_limit(out, gpu, needs, occupancy, limit);
    }
    fputc('\n', out);
    for (int i = 0; i < advice.line_count; i++) {
        print_wrapped(out, 0, advice.lines[i].text);
    }
    if (occupancy->blocks_per_sm == 0) {
        return;
    }
    if (gpu->vendor == WW_VENDOR_AMD) {
        fprintf(out,
                "LLVM, with LDS not rounded up, reports an occupancy of %d wavefronts a SIMD.\n",
                ww_compiler_waves_per_simd(gpu, needs));
    } else if (gpu->l1_is_unified) {
        fprintf(out, "The SM is set to %g KiB of shared memory, which leaves %g KiB of L1.\n",
                occupancy->carveout_bytes / 1024.0, occupancy->l1_bytes / 1024.0);
    }
    fprintf(out, "One wave over %d SMs is %.0f blocks.\n", gpu->sm_count,
            ww_wave_blocks(gpu, needs->cluster_blocks, occupancy->blocks_per_sm));
}

json_t *ww_limiters_json(const ww_occupancy *occupancy)
{
    json_t *limiters = json_array();
    for (ww_limit limit = 0; limit < WW_LIMIT_COUNT; limit++) {
        if ((occupancy->limiters >> limit) & 1U) {
            json_array_append_new(limiters, json_string(ww_limit_labels[limit].key));
        }
    }
    return limiters;
}

static json_t *count_or_null(int count)
{
    return count < 0 || count == INT_MAX ? json_null() : json_integer(count);
}

static json_t *text_or_null(const char *text)
{
    return ww_json_text(text[0] != '\0' ? text : NULL);
}

static json_t *cliff_json(const char *key, ww_cliff cliff)
{
    return cliff.amount == WW_UNSET ? json_null()
                                    : json_pack("{si si sf}", key, cliff.amount, "blocks_per_sm",
                                                cliff.blocks_per_sm, "occupancy", cliff.occupancy);
}

static json_t *cliffs_json(const ww_gpu *gpu, const ww_block_needs *needs)
{
    json_t *all = json_object();
    for (ww_block_resource resource = 0; resource < WW_NEED_COUNT; resource++) {
        if (ww_need_of(gpu, needs, resource) != WW_UNSET) {
            const char *key = ww_need_labels[resource].key;
            const ww_cliffs cliffs = ww_cliffs_of(gpu, needs, resource);
            json_object_set_new(all, key,
                                json_pack("{si si so so}", "same_from", cliffs.same_from, "same_to",
                                          cliffs.same_to, "better", cliff_json(key, cliffs.better),
                                          "worse", cliff_json(key, cliffs.worse)));
        }
    }
    return all;
}

static json_t *configuration_json(const ww_gpu *gpu, const ww_block_needs *needs)
{
    const ww_occupancy occupancy = ww_occupancy_of(gpu, needs);
    return json_pack("{si so so so so so so sb si si sf so}", "block", needs->threads, "regs",
                     count_or_null(needs->regs), "smem", count_or_null(needs->smem_bytes),
                     "barriers", count_or_null(needs->named_barriers), "agprs",
                     count_or_null(needs->agprs), "sgprs", count_or_null(needs->sgprs), "cluster",
                     count_or_null(needs->cluster_blocks), "launchable",
                     occupancy.blocks_per_sm > 0, "blocks_per_sm", occupancy.blocks_per_sm,
                     "warps_per_sm", occupancy.warps_per_sm, "occupancy", occupancy.occupancy,
                     "limiters", ww_limiters_json(&occupancy));
}

json_t *ww_occupancy_json(const ww_gpu *gpu, const ww_block_needs *needs)
{
    ww_occupancy_advice advice;
    ww_advise_on_occupancy(gpu, needs, &advice);
    const bool launchable = advice.occupancy.blocks_per_sm > 0;
    json_t *limits = json_object();
    for (ww_limit limit = 0; limit < WW_LIMIT_COUNT; limit++) {
        json_object_set_new(limits, ww_limit_labels[limit].key,
                            count_or_null(advice.occupancy.blocks_allowed[limit]));
    }
    json_t *sentences = json_array();
    for (int i = 0; i < advice.line_count; i++) {
        json_array_append_new(sentences, ww_json_text(advice.lines[i].text));
    }
    json_t *fitting = json_array();
    for (int i = 0; i < advice.fitting_count; i++) {
        json_array_append_new(fitting, json_string(advice.fitting_gpus[i]));
    }
    const struct {
        const char *key;
        json_t *value;
    } members[] = {
        {"limits", limits},
        {"carveout_bytes", count_or_null(launchable ? advice.occupancy.carveout_bytes : WW_UNSET)},
        {"l1_bytes", count_or_null(launchable ? advice.occupancy.l1_bytes : WW_UNSET)},
        {"wave_blocks", json_integer((json_int_t)ww_wave_blocks(gpu, needs->cluster_blocks,
                                                                advice.occupancy.blocks_per_sm))},
        {"waves_per_simd",
         count_or_null(gpu->vendor == WW_VENDOR_AMD ? ww_compiler_waves_per_simd(gpu, needs)
                                                    : WW_UNSET)},
        {"cliffs", launchable ? cliffs_json(gpu, needs) : json_null()},
        {"next_better", advice.has_cut ? configuration_json(gpu, &advice.cut) : json_null()},
        {"fullest_block", cliff_json("block", ww_fullest_block(gpu, needs))},
        {"largest_block",
         launchable ? json_null() : cliff_json("block", ww_largest_block(gpu, needs))},
        {"launch_bounds", text_or_null(advice.launch_bounds)},
        {"compiler_flag", text_or_null(advice.compiler_flag)},
        {"fits", fitting},
        {"summary", ww_json_text(advice.summary)},
        {"advice", sentences}};
    json_t *report = json_pack("{so so}", "gpu", ww_json_text(gpu->name), "architecture",
                               ww_json_text(gpu->architecture));
    json_object_update_new(report, configuration_json(gpu, needs));
    for (size_t i = 0; i < WW_LENGTH(members); i++) {
        json_object_set_new(report, members[i].key, members[i].value);
    }
    return report;
}
