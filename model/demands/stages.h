// What it costs that barriers keep a block's segments apart in time.
#ifndef WW_MODEL_DEMANDS_STAGES_H
#define WW_MODEL_DEMANDS_STAGES_H

#include "model/demands/demands.h"

// Lengthens the pause of the job's problem. A kernel of one segment is left as it is.
void ww_keep_segments_apart(const ww_job *job, const ww_traffic *traffic, double busy_sms,
                            ww_sm_problem *problem);

#endif
