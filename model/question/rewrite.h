// What an execution policy has done to a job's code.
#ifndef WW_MODEL_QUESTION_REWRITE_H
#define WW_MODEL_QUESTION_REWRITE_H

typedef struct ww_rewrite {
    int folded_warps;   // of the kernel as written, whose work one warp does; 1 as written
    int sibling_warps;  // that shared a block and still run side by side
    int joined_warps;   // timed one by one, though they start as one persistent block
    double footprint;   // of a resident warp in the caches, over that of one as written
    double task_skew;   // deviation over mean of the time for one warp's task
    int added_regs;     // asked for, whether or not they fit
    int shuffled_bytes; // of a task's shared memory, which shuffles have replaced
} ww_rewrite;

static inline ww_rewrite ww_no_rewrite(void)
{
    return (ww_rewrite){.folded_warps = 1, .sibling_warps = 1, .joined_warps = 1, .footprint = 1};
}

#endif
