#include "data/code/flow.h"

#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"

// A warp runs guarded code if any of its threads does, so a branch that only skips is seldom taken.
static const double skip_share = 0.05;
static const double rare_share = 0.001;
// Against a loop's own test, a `break` takes few of its entries.
static const double break_weight = 0.1;
// The most that the compiler's call of a slow path (division, square root) takes to set up.
enum { SLOW_CALL_INSTRUCTIONS = 12 };

// ptxas leaves a long loop by a conditional call over the branch back.
static bool is_branch(const ww_listing *listing, int at)
{
    const ww_instruction *instruction = &listing->instructions[at];
    return instruction->target != WW_UNSET &&
           (instruction->control == WW_CONTROL_BRANCH ||
            (instruction->is_conditional && instruction->target == at + 2));
}

static bool falls_through(const ww_instruction *instruction)
{
    return instruction->is_conditional || instruction->control == WW_CONTROL_NONE ||
           instruction->control == WW_CONTROL_CALL;
}

// Fills block_at with the block that each instruction starts. is_target is by instruction too.
static void split_blocks(const ww_listing *listing, ww_flow *flow, int *block_at, bool *is_target)
{
    for (int at = 0; at < listing->count; at++) {
        const int target = listing->instructions[at].target;
        if (target != WW_UNSET) {
            is_target[target] = true;
        }
    }
    for (int at = 0; at < listing->count; at++) {
        if (at == 0 || is_target[at] || listing->instructions[at - 1].control != WW_CONTROL_NONE) {
            flow->blocks[flow->block_count++] =
                (ww_flow_block){.first = at, .loop = WW_UNSET, .rank = WW_UNSET};
        }
        block_at[at] = flow->block_count - 1;
        flow->blocks[flow->block_count - 1].end = at + 1;
    }
}

static bool calls_slow_path(const ww_listing *listing, const ww_flow_block *block)
{
    const ww_instruction *last = &listing->instructions[block->end - 1];
    return last->control == WW_CONTROL_CALL && !last->is_conditional &&
           block->end - block->first <= SLOW_CALL_INSTRUCTIONS;
}

static bool checks_range(const ww_listing *listing, const ww_flow_block *block)
{
    for (int at = block->first; at < block->end; at++) {
        if (listing->instructions[at].is_range_check) {
            return true;
        }
    }
    return false;
}

static bool has_loop(const ww_listing *listing, int first, int end)
{
    for (int at = first; at < end; at++) {
        if (listing->instructions[at].target >= first && listing->instructions[at].target <= at) {
            return true;
        }
    }
    return false;
}

// How often a conditional branch is taken, were neither of its sides a way out of a loop.
static double taken_share(const ww_listing *listing, const ww_flow_block *block,
                          const ww_flow_block *target)
{
    const char *opcode = listing->instructions[block->end - 1].opcode;
    if (strstr(opcode, ".DIV")) {
        return rare_share;
    }
    if (strstr(opcode, ".CONV") || checks_range(listing, block) ||
        calls_slow_path(listing, block + 1)) {
        return 1 - rare_share;
    }
    if (target <= block) {
        return skip_share;
    }
    // There is another side only where the first one ends by leaving, or by jumping over it.
    const ww_instruction *first_end = &listing->instructions[target->first - 1];
    const bool jumps_over = first_end->target > target->first;
    if (falls_through(first_end) || (first_end->control == WW_CONTROL_BRANCH && !jumps_over)) {
        return skip_share;
    }
    if (calls_slow_path(listing, target)) {
        return rare_share;
    }
    // A loop on one side alone is guarded against running no trips.
    const bool first_loops = has_loop(listing, block->end, target->first);
    const bool other_loops = jumps_over && has_loop(listing, target->first, first_end->target);
    return first_loops == other_loops ? 0.5 : first_loops ? skip_share : 1 - skip_share;
}

static void add_edge(ww_flow *flow, int from, int to, double share, bool is_call)
{
    flow->edges[flow->edge_count++] = (ww_flow_edge){from, to, WW_UNSET, share, is_call};
    flow->blocks[from].edge_count++;
}

// A jump table's cases are the blocks after it, up to the next table, that nothing else leads to.
static void add_table_edges(const ww_listing *listing, ww_flow *flow, int from,
                            const bool *is_target)
{
    for (int to = from + 1; to < flow->block_count; to++) {
        const int first = flow->blocks[to].first;
        if (!is_target[first] && !falls_through(&listing->instructions[first - 1]) &&
            !ww_opcode_is(&listing->instructions[first], "NOP")) {
            add_edge(flow, from, to, 1, false);
        }
        if (listing->instructions[flow->blocks[to].end - 1].control == WW_CONTROL_INDIRECT) {
            break;
        }
    }
}

static void add_edges(const ww_listing *listing, ww_flow *flow, const int *block_at,
                      const bool *is_target)
{
    for (int from = 0; from < flow->block_count; from++) {
        ww_flow_block *block = &flow->blocks[from];
        const ww_instruction *last = &listing->instructions[block->end - 1];
        const bool has_next = from + 1 < flow->block_count && falls_through(last);
        block->first_edge = flow->edge_count;
        double taken = 0;
        if (is_branch(listing, block->end - 1)) {
            const int to = block_at[last->target];
            taken = has_next ? taken_share(listing, block, &flow->blocks[to]) : 1;
            add_edge(flow, from, to, taken, false);
        } else if (last->target != WW_UNSET) {
            add_edge(flow, from, block_at[last->target], last->is_conditional ? rare_share : 1,
                     true);
        } else if (last->control == WW_CONTROL_INDIRECT) {
            add_table_edges(listing, flow, from, is_target);
        }
        if (has_next) {
            add_edge(flow, from, from + 1, 1 - taken, false);
        }
    }
}

// Depth first from the entry. `stack` and `seen_edges` have room for each block, and start at 0.
static void order_blocks(ww_flow *flow, int *stack, int *seen_edges)
{
    flow->blocks[0].rank = 0;
    for (int depth = 1; depth > 0;) {
        const int at = stack[depth - 1];
        const ww_flow_block *block = &flow->blocks[at];
        if (seen_edges[at] == block->edge_count) {
            flow->order[flow->block_count - ++flow->reached_count] = at;
            depth--;
            continue;
        }
        const int to = flow->edges[block->first_edge + seen_edges[at]++].to;
        if (flow->blocks[to].rank == WW_UNSET) {
            flow->blocks[to].rank = 0;
            stack[depth++] = to;
        }
    }
    memmove(flow->order, flow->order + flow->block_count - flow->reached_count,
            (size_t)flow->reached_count * sizeof *flow->order);
    for (int rank = 0; rank < flow->reached_count; rank++) {
        flow->blocks[flow->order[rank]].rank = rank;
    }
}

// The edges into each block, as linked lists, and room to walk them.
typedef struct inflow {
    int *first; // by block
    int *next;  // by edge
    int *stack; // room for each edge, twice
    int depth;
} inflow;

// Blocks before the header are outside its loop; a flow that is not reducible could lead there.
static void push_sources(const ww_flow *flow, inflow *in, int block, int least_rank)
{
    for (int edge = in->first[block]; edge != WW_UNSET; edge = in->next[edge]) {
        const int from = flow->edges[edge].from;
        if (!flow->edges[edge].is_call && flow->blocks[from].rank >= least_rank) {
            in->stack[in->depth++] = from;
        }
    }
}

// A natural loop is what reaches a branch back to its header. Inner headers come first.
static void find_loops(ww_flow *flow, inflow *in)
{
    for (int rank = flow->reached_count - 1; rank >= 0; rank--) {
        const int header = flow->order[rank];
        push_sources(flow, in, header, rank);
        if (in->depth == 0) {
            continue;
        }
        const int loop = flow->loop_count++;
        flow->loops[loop] = (ww_flow_loop){header, WW_UNSET};
        flow->blocks[header].loop = loop;
        while (in->depth > 0) {
            const int at = in->stack[--in->depth];
            int outermost = flow->blocks[at].loop;
            while (outermost != WW_UNSET && flow->loops[outermost].parent != WW_UNSET) {
                outermost = flow->loops[outermost].parent;
            }
            if (outermost == WW_UNSET) {
                flow->blocks[at].loop = loop;
                push_sources(flow, in, at, rank);
            } else if (outermost != loop) {
                flow->loops[outermost].parent = loop;
                push_sources(flow, in, flow->loops[outermost].header, rank);
            }
        }
    }
}

static int outermost_left(const ww_flow *flow, const ww_flow_edge *edge)
{
    int left = WW_UNSET;
    int around_target = flow->blocks[edge->to].loop;
    for (int loop = flow->blocks[edge->from].loop; loop != WW_UNSET && !edge->is_call;
         loop = flow->loops[loop].parent) {
        while (around_target != WW_UNSET && around_target < loop) {
            around_target = flow->loops[around_target].parent;
        }
        if (around_target == loop) {
            break;
        }
        left = loop;
    }
    return left;
}

// What stays in a loop has all of a block's runs, and a loop's exits share its entries.
static void share_out(ww_flow *flow, double *exit_weights)
{
    for (int at = 0; at < flow->block_count; at++) {
        ww_flow_edge *edges = &flow->edges[flow->blocks[at].first_edge];
        const int count = flow->blocks[at].edge_count;
        double staying = 0;
        bool is_latch = false;
        for (int i = 0; i < count; i++) {
            edges[i].leaves = outermost_left(flow, &edges[i]);
            staying += edges[i].leaves == WW_UNSET && !edges[i].is_call ? edges[i].share : 0;
            is_latch |= flow->blocks[edges[i].to].rank <= flow->blocks[at].rank;
        }
        for (int i = 0; i < count; i++) {
            if (edges[i].leaves != WW_UNSET) {
                edges[i].share = is_latch ? 1 : break_weight;
                exit_weights[edges[i].leaves] += edges[i].share;
            } else if (!edges[i].is_call) {
                edges[i].share = ww_ratio(edges[i].share, staying);
            }
        }
    }
    for (ww_flow_edge *edge = flow->edges; edge < flow->edges + flow->edge_count; edge++) {
        edge->share /= edge->leaves == WW_UNSET ? 1 : exit_weights[edge->leaves];
    }
}

static void link_inflow(const ww_flow *flow, inflow *in)
{
    for (int block = 0; block < flow->block_count; block++) {
        in->first[block] = WW_UNSET;
    }
    for (int edge = 0; edge < flow->edge_count; edge++) {
        in->next[edge] = in->first[flow->edges[edge].to];
        in->first[flow->edges[edge].to] = edge;
    }
}

bool ww_flow_of(const ww_listing *listing, ww_flow *flow, ww_error *error)
{
    // A block has two edges out, and at most one in from a jump table.
    const size_t most = (size_t)listing->count;
    const size_t most_edges = 3 * most;
    *flow = (ww_flow){.blocks = calloc(most, sizeof *flow->blocks),
                      .edges = calloc(most_edges, sizeof *flow->edges),
                      .loops = calloc(most, sizeof *flow->loops),
                      .order = calloc(most, sizeof *flow->order)};
    int *room = calloc(4 * most + 3 * most_edges, sizeof *room);
    bool *is_target = calloc(most, sizeof *is_target);
    double *exit_weights = calloc(most, sizeof *exit_weights);
    const bool ok = flow->blocks && flow->edges && flow->loops && flow->order && room &&
                    is_target && exit_weights;
    if (ok) {
        split_blocks(listing, flow, room, is_target);
        add_edges(listing, flow, room, is_target);
        order_blocks(flow, room + most, room + 2 * most);
        inflow in = {room + 3 * most, room + 4 * most, room + 4 * most + most_edges, 0};
        link_inflow(flow, &in);
        find_loops(flow, &in);
        share_out(flow, exit_weights);
    }
    free(room);
    free(is_target);
    free(exit_weights);
    return ok || ww_fail(error, "out of memory");
}

void ww_flow_free(ww_flow *flow)
{
    free(flow->blocks);
    free(flow->edges);
    free(flow->loops);
    free(flow->order);
    *flow = (ww_flow){0};
}

void ww_flow_runs(const ww_flow *flow, const double *trips, double *runs)
{
    const double most_runs = 1e30; // keeps any nest of loops finite
    memset(runs, 0, (size_t)flow->block_count * sizeof *runs);
    runs[0] = 1;
    for (int rank = 0; rank < flow->reached_count; rank++) {
        const int at = flow->order[rank];
        const ww_flow_block *block = &flow->blocks[at];
        const bool is_header = block->loop != WW_UNSET && flow->loops[block->loop].header == at;
        runs[at] = ww_min(runs[at] * (is_header ? trips[block->loop] : 1), most_runs);
        for (int i = 0; i < block->edge_count; i++) {
            const ww_flow_edge *edge = &flow->edges[block->first_edge + i];
            const int left = edge->leaves;
            if (flow->blocks[edge->to].rank > rank) {
                runs[edge->to] +=
                    edge->share *
                    (left == WW_UNSET ? runs[at] : runs[flow->loops[left].header] / trips[left]);
            }
        }
    }
}
