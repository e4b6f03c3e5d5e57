// What a kernel's instructions show of its dependence on the block's shape.
#ifndef WW_DATA_CODE_BLOCK_USE_H
#define WW_DATA_CODE_BLOCK_USE_H

#include "data/code/listing.h"
#include "model/kernel/profile.h"

// Their results draw on all the threads of a warp.
#define WW_WARP_WIDE_OPCODES "SHFL VOTE VOTEU MATCH REDUX MOVM HMMA IMMA DMMA BMMA QMMA OMMA"

// Sets has_code, depends_on_block and sets_registers. An axis is free of the block only where its
// indices and sizes go into blockIdx * blockDim + threadIdx and gridDim * blockDim, and nowhere
// else; and none is, where threads work together.
void ww_find_block_use(const ww_listing *listing, int architecture, ww_limits *limits);

#endif
