// What an allocation policy lets onto an SM.
#ifndef WW_MODEL_QUESTION_ADMISSION_H
#define WW_MODEL_QUESTION_ADMISSION_H

// Averages over time, so they need not be whole.
typedef struct ww_admission {
    double blocks;         // under way, also those that have given some of their warps back
    double working_blocks; // the most warps that work at once, in blocks
    double warps;          // that hold resources, also those of a block that cannot yet run whole
    double holding_share;  // of a block's life, for which its average warp has not yet exited
    double threshold;      // Zorua's
} ww_admission;

#endif
