#include "model/queues/simulation.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 64 };

typedef struct queue {
    int head;         // or WW_UNSET
    int older, newer; // its neighbours in the ring of mapped queues
    bool is_mapped;
    bool has_packets;   // its head has been submitted
    bool is_expected;   // an event for it is pending
    bool is_processing; // that event is its head's dispatch
    double usable_us;
} queue;

// The real queues are followed by one that is always empty for each slot, which stands for a vacant
// slot, and by the end of the ring.
typedef struct machine {
    ww_queue_plan *plan;
    const ww_queue_settings *settings;
    ww_queue_policy policy;
    queue *queues;
    uint64_t *waiting;   // a bit for each unmapped queue that the policy would map
    ww_heap submissions; // of heads; the plan's `due` has the other events
    int ring;
    int waiting_count, empty_slots;
    int turn; // the queue that a rotation looks at next
    int dispatched;
    long long quiet_ticks; // since the last event
    long long steps;
    double now_us, ticks;
    ww_queue_timing timing;
} machine;

static bool is_due(const machine *m, double time_us)
{
    return time_us <= m->now_us * (1 + WW_ROUNDING);
}

static bool by_priority(const machine *m)
{
    return !ww_queue_policy_rotates(m->policy);
}

static void set_state(machine *m, int index, bool is_mapped, bool has_packets)
{
    queue *q = &m->queues[index];
    m->empty_slots += (is_mapped && !has_packets) - (q->is_mapped && !q->has_packets);
    q->is_mapped = is_mapped;
    q->has_packets = has_packets;
    if (index < m->settings->queues) {
        uint64_t *word = &m->waiting[index / WORD_BITS], bit = UINT64_C(1) << index % WORD_BITS;
        bool waits = !is_mapped && (has_packets || m->policy == WW_QUEUES_RR_BLIND);
        m->waiting_count += waits - ((*word & bit) != 0);
        *word = waits ? *word | bit : *word & ~bit;
    }
}

// Takes the queue as far as it can go now. Whatever stops it without an event calls this again.
static void advance_queue(machine *m, int index)
{
    ww_queue_plan *plan = m->plan;
    queue *q = &m->queues[index];
    if (q->is_expected) {
        return;
    }
    const ww_task *task = q->head == WW_UNSET ? NULL : &plan->graph->tasks[q->head];
    set_state(m, index, q->is_mapped, task && is_due(m, task->submit_us));
    if (task && !q->has_packets) {
        q->is_expected = true;
        ww_heap_push(&m->submissions, (ww_timed){task->submit_us, q->head});
    } else if (task && q->is_mapped && plan->terms_left[q->head] == 0) {
        double free_us = ww_max(plan->ready_us[q->head], q->usable_us);
        q->is_expected = true;
        q->is_processing = is_due(m, free_us);
        double time_us = q->is_processing ? m->now_us + ww_packet_us(m->settings, task) : free_us;
        ww_heap_push(&plan->due, (ww_timed){time_us, q->head});
    }
}

static void dispatch(machine *m, int task)
{
    ww_queue_plan *plan = m->plan;
    double finish_us = ww_queue_plan_dispatch(plan, task, m->now_us, &m->timing);
    m->dispatched++;
    m->queues[plan->queue[task]].head = plan->behind[task];
    for (int k = plan->first_user[task]; k < plan->first_user[task + 1]; k++) {
        int user = plan->users[k];
        plan->ready_us[user] = ww_max(plan->ready_us[user], finish_us);
        if (--plan->terms_left[user] == 0) {
            advance_queue(m, plan->queue[user]);
        }
    }
}

static bool take_event(machine *m, ww_heap *events)
{
    if (events->count == 0 || !is_due(m, events->items[0].time_us)) {
        return false;
    }
    int task = (int)ww_heap_pop(events).value, index = m->plan->queue[task];
    queue *q = &m->queues[index];
    if (q->is_processing) {
        dispatch(m, task);
    }
    q->is_expected = q->is_processing = false;
    advance_queue(m, index);
    m->quiet_ticks = 0;
    return true;
}

// There must be one that waits.
static int next_to_map(machine *m)
{
    int from = by_priority(m) || m->turn == m->settings->queues ? 0 : m->turn;
    int word = from / WORD_BITS;
    uint64_t bits = m->waiting[word] & ~UINT64_C(0) << from % WORD_BITS;
    for (; !bits; m->steps++) {
        word = (word + 1) * WORD_BITS < m->settings->queues ? word + 1 : 0;
        bits = m->waiting[word];
    }
    return word * WORD_BITS + __builtin_ctzll(bits);
}

static void map(machine *m, int index, double cost_us)
{
    queue *q = &m->queues[index], *end = &m->queues[m->ring];
    q->older = end->older;
    q->newer = m->ring;
    m->queues[q->older].newer = end->older = index;
    q->usable_us = m->now_us + cost_us;
    m->turn = index + 1;
    set_state(m, index, true, q->has_packets);
    advance_queue(m, index);
}

static void swap(machine *m, int victim, int newcomer)
{
    queue *q = &m->queues[victim];
    m->queues[q->older].newer = q->newer;
    m->queues[q->newer].older = q->older;
    set_state(m, victim, false, q->has_packets);
    map(m, newcomer, m->settings->swap_us);
}

// There must be one.
static int oldest_empty(machine *m)
{
    int index = m->queues[m->ring].newer;
    for (; m->queues[index].has_packets; m->steps++) {
        index = m->queues[index].newer;
    }
    return index;
}

static int lowest_priority(machine *m)
{
    int lowest = 0;
    for (int i = m->queues[m->ring].newer; i != m->ring; i = m->queues[i].newer, m->steps++) {
        lowest = ww_max_int(lowest, i);
    }
    return lowest;
}

// False where the timer finds nothing to do.
static bool swap_on_timer(machine *m)
{
    if (m->waiting_count == 0) {
        return false;
    }
    int newcomer = next_to_map(m), victim = m->queues[m->ring].newer;
    if (by_priority(m)) {
        victim = m->empty_slots > 0 ? oldest_empty(m) : lowest_priority(m);
        if (m->empty_slots == 0 && victim < newcomer) {
            return false;
        }
    }
    swap(m, victim, newcomer);
    return true;
}

static bool swap_an_empty_queue(machine *m)
{
    bool swaps = (m->policy == WW_QUEUES_RR_IMM || m->policy == WW_QUEUES_QP_IMM) &&
                 m->empty_slots > 0 && m->waiting_count > 0;
    if (swaps) {
        swap(m, oldest_empty(m), next_to_map(m));
    }
    return swaps;
}

static double next_event_us(const machine *m)
{
    const ww_heap *due = &m->plan->due;
    return ww_min(due->count ? due->items[0].time_us : INFINITY,
                  m->submissions.count ? m->submissions.items[0].time_us : INFINITY);
}

// Nothing that the timer sees changes before the next event. So an idle timer stays idle, and a
// rotation that has been round twice (once to shed its empty queues) only repeats itself.
static void skip_repeated_ticks(machine *m, bool swapped, double period_us)
{
    int cycle = swapped ? m->waiting_count + m->settings->slots : 1;
    if (!swapped || ++m->quiet_ticks > 2LL * cycle) {
        double spare_ticks = next_event_us(m) / period_us - m->ticks - 1;
        m->ticks += isfinite(spare_ticks) ? cycle * floor(ww_max(spare_ticks, 0) / cycle) : 0;
    }
}

static void run(machine *m, double most_steps)
{
    const ww_queue_settings *s = m->settings;
    double period_us = s->queues > s->slots ? s->quantum_us + s->swap_us : INFINITY;
    for (; m->dispatched < m->plan->graph->task_count && (double)m->steps < most_steps;
         m->steps++) {
        double tick_us = m->ticks * period_us;
        m->now_us = ww_min(tick_us, next_event_us(m));
        while (take_event(m, &m->submissions)) {
        }
        bool is_tick = is_due(m, tick_us), swapped = is_tick && swap_on_timer(m);
        bool is_quiet = true;
        while (take_event(m, &m->plan->due) || swap_an_empty_queue(m)) {
            is_quiet = false;
            m->steps++;
        }
        m->ticks += is_tick;
        if (is_tick && is_quiet) {
            skip_repeated_ticks(m, swapped, period_us);
        }
    }
}

static void fill_queues(machine *m, gsl_rng *random)
{
    ww_queue_plan *plan = m->plan;
    const ww_graph *graph = plan->graph;
    int count = m->settings->queues;
    for (int index = 0; index <= m->ring; index++) {
        m->queues[index] = (queue){.head = WW_UNSET, .older = m->ring, .newer = m->ring};
    }
    for (int place = graph->task_count - 1; place >= 0; place--) {
        int i = plan->by_earliest[place];
        plan->queue[i] = by_priority(m) ? ww_priority_queue(plan, i, count)
                                        : (int)gsl_rng_uniform_int(random, (unsigned long)count);
        plan->behind[i] = m->queues[plan->queue[i]].head;
        m->queues[plan->queue[i]].head = i;
        plan->terms_left[i] = graph->first_need[i + 1] - graph->first_need[i];
        plan->ready_us[i] = graph->tasks[i].submit_us;
    }
    for (int index = 0; index < count; index++) {
        advance_queue(m, index);
    }
    m->steps += m->ring + graph->task_count;
}

// The slots start with the queues that the policy would choose, topped up with empty ones.
static void fill_slots(machine *m)
{
    const ww_queue_settings *s = m->settings;
    bool is_cold = s->queues > s->slots && m->policy == WW_QUEUES_QP_TOUT && s->cold_start;
    for (int slot = 0, spare = is_cold ? s->queues : 0; slot < m->ring - s->queues; slot++) {
        while (m->queues[spare].is_mapped) {
            spare++;
        }
        map(m, m->waiting_count > 0 && !is_cold ? next_to_map(m) : spare, 0);
    }
}

bool ww_simulate_placement(ww_queue_plan *plan, const ww_queue_settings *settings,
                           ww_queue_policy policy, gsl_rng *random, double *steps_left,
                           ww_queue_timing *timing, ww_error *error)
{
    size_t count = (size_t)settings->queues;
    machine m = {.plan = plan,
                 .settings = settings,
                 .policy = policy,
                 .ring = settings->queues + ww_min_int(settings->slots, settings->queues),
                 .ticks = 1};
    m.queues = malloc(((size_t)m.ring + 1) * sizeof *m.queues);
    m.waiting = calloc(count / WORD_BITS + 1, sizeof *m.waiting);
    m.submissions.items = malloc(count * sizeof *m.submissions.items);
    bool ok = (m.queues && m.waiting && m.submissions.items) || ww_fail(error, "out of memory");
    if (ok) {
        ww_capacity_reset(&plan->capacity, settings->capacity_warps);
        fill_queues(&m, random);
        fill_slots(&m);
        run(&m, *steps_left);
        *steps_left -= (double)m.steps;
        *timing = m.timing;
    }
    if (m.dispatched < plan->graph->task_count) {
        timing->makespan_us = WW_UNKNOWN;
        plan->due.count = 0;
        memset(plan->terms_left, 0, (size_t)plan->graph->task_count * sizeof *plan->terms_left);
    }
    free(m.queues);
    free(m.waiting);
    free(m.submissions.items);
    return ok;
}
