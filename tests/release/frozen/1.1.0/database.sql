PRAGMA application_id = 1463898704;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE columns (
    name TEXT PRIMARY KEY,
    role TEXT NOT NULL,          -- knob, figure, or parameter for gpu.NAME and model.NAME
    type TEXT NOT NULL,
    unit TEXT NOT NULL,
    help TEXT NOT NULL
);
INSERT INTO "columns" VALUES('block','knob','INTEGER','threads','threads a block, or a shape such as 32x8; the total number of threads is kept');
INSERT INTO "columns" VALUES('block_x','knob','INTEGER','threads','the block''s x extent, as a shape such as 32x8 sets it');
INSERT INTO "columns" VALUES('block_z','knob','INTEGER','threads','the block''s z extent, as a shape such as 32x4x2 sets it');
INSERT INTO "columns" VALUES('grid','knob','INTEGER','blocks','blocks that share the same total work, as in a grid-stride loop');
INSERT INTO "columns" VALUES('work','knob','REAL','','the problem''s size, as a multiple of the profile''s');
INSERT INTO "columns" VALUES('regs','knob','INTEGER','registers','the cap on registers a thread (-maxrregcount)');
INSERT INTO "columns" VALUES('min_blocks','knob','INTEGER','blocks','lowers the register cap until this many blocks fit the register file, as __launch_bounds__ does');
INSERT INTO "columns" VALUES('smem','knob','INTEGER','bytes','static plus dynamic shared memory a block');
INSERT INTO "columns" VALUES('carveout','knob','INTEGER','bytes','the shared-memory size that the SM is set to; the rest is L1');
INSERT INTO "columns" VALUES('barriers','knob','INTEGER','barriers','named barriers a block');
INSERT INTO "columns" VALUES('cluster','knob','INTEGER','blocks','blocks a thread-block cluster, or a shape such as 4x2');
INSERT INTO "columns" VALUES('clock','knob','REAL','MHz','the SM clock');
INSERT INTO "columns" VALUES('execution','knob','TEXT','','a rewrite in which each warp works alone (Warp-Consolidation)');
INSERT INTO "columns" VALUES('execution.unroll','parameter','INTEGER','warps','of the warps folded into one, those whose instructions are interleaved');
INSERT INTO "columns" VALUES('execution.warps','parameter','INTEGER','warps','active warps an SM under execution=throttle; 0 chooses the fastest');
INSERT INTO "columns" VALUES('scheduler','knob','TEXT','','which warp issues next');
INSERT INTO "columns" VALUES('allocation','knob','TEXT','','how warp slots, registers and shared memory are handed out');
INSERT INTO "columns" VALUES('scheduler.group','parameter','INTEGER','warps','of one scheduler''s warps, those that take turns under scheduler=two-level');
INSERT INTO "columns" VALUES('fetch.width','parameter','REAL','','instructions fetched a cycle over those that can issue, under any scheduler but native; from 2, fetch is never in the way');
INSERT INTO "columns" VALUES('zorua.threshold','parameter','REAL','','the swap space allowed at the start, over each resource''s size');
INSERT INTO "columns" VALUES('zorua.step','parameter','REAL','','what one epoch moves the threshold by; 0 holds it');
INSERT INTO "columns" VALUES('zorua.max_threshold','parameter','REAL','','the threshold''s ceiling; 0 forbids swapping');
INSERT INTO "columns" VALUES('zorua.deadband','parameter','REAL','cycles','the gap between an epoch''s idle and memory cycles that moves the threshold');
INSERT INTO "columns" VALUES('zorua.epoch','parameter','REAL','cycles','the time between the controller''s decisions');
INSERT INTO "columns" VALUES('zorua.table_latency','parameter','REAL','cycles','a look-up in the mapping tables');
INSERT INTO "columns" VALUES('zorua.swap_heat','parameter','REAL','','accesses to a swapped word over those to the average word');
INSERT INTO "columns" VALUES('zorua.logical_warps','parameter','INTEGER','warps','warps that the tables can hold; never fewer than the SM''s own slots');
INSERT INTO "columns" VALUES('zorua.logical_blocks','parameter','INTEGER','blocks','blocks that the tables can hold; never fewer than the SM''s own slots');
INSERT INTO "columns" VALUES('zorua.regs_unit','parameter','INTEGER','registers','a thread''s registers are mapped this many at a time');
INSERT INTO "columns" VALUES('zorua.smem_unit','parameter','INTEGER','bytes','shared memory is mapped this much at a time');
INSERT INTO "columns" VALUES('gpu.sm_count','parameter','INTEGER','SMs','streaming multiprocessors, or compute units');
INSERT INTO "columns" VALUES('gpu.warp_size','parameter','INTEGER','threads','threads a warp, or wavefront');
INSERT INTO "columns" VALUES('gpu.schedulers','parameter','INTEGER','schedulers','warp schedulers of an SM; the register file is split between them');
INSERT INTO "columns" VALUES('gpu.max_warps_per_sm','parameter','INTEGER','warps','warp slots of an SM');
INSERT INTO "columns" VALUES('gpu.max_blocks_per_sm','parameter','INTEGER','blocks','block slots of an SM');
INSERT INTO "columns" VALUES('gpu.max_threads_per_block','parameter','INTEGER','threads','the largest block');
INSERT INTO "columns" VALUES('gpu.regs_per_sm','parameter','INTEGER','registers','the register file of an SM, in 32-bit registers');
INSERT INTO "columns" VALUES('gpu.regs_per_block','parameter','INTEGER','registers','the most that one block may take');
INSERT INTO "columns" VALUES('gpu.max_regs_per_thread','parameter','INTEGER','registers','the most that one thread can name');
INSERT INTO "columns" VALUES('gpu.reg_granule','parameter','INTEGER','registers','a warp''s registers are rounded up to a multiple of this');
INSERT INTO "columns" VALUES('gpu.smem_per_sm_bytes','parameter','INTEGER','bytes','shared memory of an SM, at its largest carve-out');
INSERT INTO "columns" VALUES('gpu.smem_per_block_max_bytes','parameter','INTEGER','bytes','the most that one block may take, having opted in');
INSERT INTO "columns" VALUES('gpu.smem_reserved_bytes','parameter','INTEGER','bytes','shared memory that the driver adds to each block');
INSERT INTO "columns" VALUES('gpu.smem_granule_bytes','parameter','INTEGER','bytes','a block''s shared memory is rounded up to a multiple of this');
INSERT INTO "columns" VALUES('gpu.named_barriers_per_sm','parameter','INTEGER','barriers','barriers that resident blocks share; 0 where they never bind');
INSERT INTO "columns" VALUES('gpu.max_cluster_blocks','parameter','INTEGER','blocks','the largest thread-block cluster; 1 without clusters');
INSERT INTO "columns" VALUES('gpu.sgprs_per_scheduler','parameter','INTEGER','registers','scalar registers of a SIMD (AMD)');
INSERT INTO "columns" VALUES('gpu.clock_mhz','parameter','REAL','MHz','the SM clock; the same as the knob clock');
INSERT INTO "columns" VALUES('gpu.issue_per_cycle','parameter','REAL','instructions','warp instructions that an SM issues a cycle');
INSERT INTO "columns" VALUES('gpu.fp32_lanes','parameter','REAL','lanes','single-precision multiply-adds a cycle on an SM');
INSERT INTO "columns" VALUES('gpu.fp16_lanes','parameter','REAL','lanes','packed half-precision pairs a cycle on an SM');
INSERT INTO "columns" VALUES('gpu.fp64_lanes','parameter','REAL','lanes','double-precision multiply-adds a cycle on an SM');
INSERT INTO "columns" VALUES('gpu.integer_lanes','parameter','REAL','lanes','integer and logic results a cycle on an SM');
INSERT INTO "columns" VALUES('gpu.multiply_lanes','parameter','REAL','lanes','integer multiplies a cycle on an SM; 0 where they are as many as integer_lanes');
INSERT INTO "columns" VALUES('gpu.special_lanes','parameter','REAL','lanes','special-function results a cycle on an SM');
INSERT INTO "columns" VALUES('gpu.lsu_lanes','parameter','REAL','lanes','threads'' loads and stores taken a cycle on an SM');
INSERT INTO "columns" VALUES('gpu.tensor_macs_per_cycle','parameter','REAL','multiply-adds','dense FP16 tensor rate of an SM, accumulating in FP16; 0 without tensor cores');
INSERT INTO "columns" VALUES('gpu.tensor_wide_macs_per_cycle','parameter','REAL','multiply-adds','the same, accumulating in FP32');
INSERT INTO "columns" VALUES('gpu.tensor_fp64_macs_per_cycle','parameter','REAL','multiply-adds','FP64 tensor rate of an SM; 0 where it is a sixteenth of the FP16 rate');
INSERT INTO "columns" VALUES('gpu.l1_wavefronts_per_cycle','parameter','REAL','wavefronts','128-byte passes through L1 and shared memory a cycle');
INSERT INTO "columns" VALUES('gpu.sm_l2_bytes_per_cycle','parameter','REAL','bytes','what one SM can draw from L2 a cycle');
INSERT INTO "columns" VALUES('gpu.l1_bytes','parameter','INTEGER','bytes','L1 of an SM, with shared memory where the two are one array');
INSERT INTO "columns" VALUES('gpu.l1_is_unified','parameter','INTEGER','','whether the carve-out comes out of l1_bytes');
INSERT INTO "columns" VALUES('gpu.l2_bytes','parameter','REAL','bytes','the L2 cache');
INSERT INTO "columns" VALUES('gpu.l2_partitions','parameter','INTEGER','partitions','parts of L2; data read from all SMs is held in each');
INSERT INTO "columns" VALUES('gpu.l2_bytes_per_cycle','parameter','REAL','bytes','L2 bandwidth that the whole GPU sustains, a cycle of the SM clock');
INSERT INTO "columns" VALUES('gpu.l2_floor_clock_mhz','parameter','REAL','MHz','below this SM clock, L2 keeps its own speed');
INSERT INTO "columns" VALUES('gpu.l2_packet_bytes','parameter','REAL','bytes','of that bandwidth, what a request or a written sector takes at a slice''s input');
INSERT INTO "columns" VALUES('gpu.dram_gb_per_s','parameter','REAL','GB/s','peak DRAM bandwidth at the pins');
INSERT INTO "columns" VALUES('gpu.dram_efficiency','parameter','REAL','','share of that peak which a stream of reads sustains');
INSERT INTO "columns" VALUES('gpu.alu_latency_cycles','parameter','REAL','cycles','latency of FP32 and integer arithmetic');
INSERT INTO "columns" VALUES('gpu.fp64_latency_cycles','parameter','REAL','cycles','latency of double-precision arithmetic');
INSERT INTO "columns" VALUES('gpu.special_latency_cycles','parameter','REAL','cycles','latency of a special function');
INSERT INTO "columns" VALUES('gpu.tensor_latency_cycles','parameter','REAL','cycles','latency of a matrix multiply-accumulate');
INSERT INTO "columns" VALUES('gpu.shuffle_latency_cycles','parameter','REAL','cycles','latency of a warp shuffle');
INSERT INTO "columns" VALUES('gpu.shared_latency_cycles','parameter','REAL','cycles','latency of a shared-memory load');
INSERT INTO "columns" VALUES('gpu.l1_latency_cycles','parameter','REAL','cycles','latency of a load that hits L1');
INSERT INTO "columns" VALUES('gpu.l2_latency_cycles','parameter','REAL','cycles','latency of a load that hits the near part of L2');
INSERT INTO "columns" VALUES('gpu.dram_extra_latency_ns','parameter','REAL','ns','what a miss in L2 adds to that; it does not follow the SM clock');
INSERT INTO "columns" VALUES('gpu.barrier_base_cycles','parameter','REAL','cycles','cost of a block barrier, before the cost for each warp');
INSERT INTO "columns" VALUES('gpu.barrier_per_warp_cycles','parameter','REAL','cycles','what each warp of the block adds to a barrier');
INSERT INTO "columns" VALUES('gpu.atomic_same_address_cycles','parameter','REAL','cycles','between two integer atomics on one word in L2');
INSERT INTO "columns" VALUES('gpu.atomic_sectors_per_cycle','parameter','REAL','sectors','atomics on different addresses, the whole GPU');
INSERT INTO "columns" VALUES('gpu.block_refill_cycles','parameter','REAL','cycles','from a block''s exit until its successor issues');
INSERT INTO "columns" VALUES('gpu.block_dispatch_cycles','parameter','REAL','cycles','between two blocks started, the whole GPU');
INSERT INTO "columns" VALUES('gpu.launch_overhead_us','parameter','REAL','us','an empty kernel''s duration, as the profiler gives it');
INSERT INTO "columns" VALUES('gpu.hardware_queues','parameter','INTEGER','queues','hardware queues that streams are mapped onto');
INSERT INTO "columns" VALUES('model.dependent_share','parameter','REAL','','arithmetic instructions that wait for the one before');
INSERT INTO "columns" VALUES('model.branch_cycles','parameter','REAL','cycles','what a branch stalls its warp');
INSERT INTO "columns" VALUES('model.pipe_parallelism','parameter','REAL','','FP64, special-function and shuffle instructions in flight for one warp');
INSERT INTO "columns" VALUES('model.tensor_parallelism','parameter','REAL','','matrix instructions in flight for one warp');
INSERT INTO "columns" VALUES('model.debug_cycles','parameter','REAL','cycles','what each instruction of a debug build (-G) takes');
INSERT INTO "columns" VALUES('model.compare_share','parameter','REAL','','FP32 compares for each branch, select or predicated instruction, where opcodes are not counted');
INSERT INTO "columns" VALUES('model.load_batching','parameter','REAL','','loads issued together, for each load between two branches');
INSERT INTO "columns" VALUES('model.staged_batching','parameter','REAL','','the same for loads that are stored straight to shared memory');
INSERT INTO "columns" VALUES('model.load_register_share','parameter','REAL','','registers that can wait for loads');
INSERT INTO "columns" VALUES('model.latency_overlap','parameter','REAL','','a warp''s own work that is scheduled under its loads');
INSERT INTO "columns" VALUES('model.miss_independence','parameter','REAL','','how independently the lines of a batch of loads miss');
INSERT INTO "columns" VALUES('model.tile_sharing','parameter','REAL','','other blocks that wait for the line of a tile that one fetches from DRAM');
INSERT INTO "columns" VALUES('model.async_exposure','parameter','REAL','','the latency that a wait for asynchronous copies still sees');
INSERT INTO "columns" VALUES('model.barrier_lockstep','parameter','REAL','','the first loads after a barrier that all of a block''s warps wait for together');
INSERT INTO "columns" VALUES('model.start_lockstep','parameter','REAL','','the same at a block''s start');
INSERT INTO "columns" VALUES('model.pipe_interference','parameter','REAL','','how much issue and the arithmetic pipes hold each other up');
INSERT INTO "columns" VALUES('model.l1_interference','parameter','REAL','','the same for the load/store unit and L1');
INSERT INTO "columns" VALUES('model.memory_queueing','parameter','REAL','','the wait at L2 or DRAM at half load, over the idle latency');
INSERT INTO "columns" VALUES('model.operand_conflicts','parameter','REAL','','issue slots lost for each FP32 instruction, where that pipe is as wide as the issue');
INSERT INTO "columns" VALUES('model.dram_turnaround','parameter','REAL','','DRAM bandwidth lost to an even mix of reads and writes');
INSERT INTO "columns" VALUES('model.dram_scatter','parameter','REAL','','DRAM time added when each request takes one sector and not four');
INSERT INTO "columns" VALUES('model.refill_exposure','parameter','REAL','','the part of a block slot''s turnover that is not its first and last instructions');
INSERT INTO "columns" VALUES('model.short_phase_skew','parameter','REAL','','arrival skew of a very short phase');
INSERT INTO "columns" VALUES('model.memory_skew','parameter','REAL','','deviation over mean of one wait for memory');
INSERT INTO "columns" VALUES('model.contention_skew','parameter','REAL','','arrival skew where all warps queue on the SM');
INSERT INTO "columns" VALUES('model.idle_warp_skew','parameter','REAL','','arrival skew where a phase has fewer loads than warps');
INSERT INTO "columns" VALUES('model.divergence_skew','parameter','REAL','','arrival skew for each unit of variance in a lane''s being busy');
INSERT INTO "columns" VALUES('model.block_skew','parameter','REAL','','the last block''s lateness, in block times, for each such unit');
INSERT INTO "columns" VALUES('model.l1_pressure_exponent','parameter','REAL','','how L1''s capacity misses grow with warps over size');
INSERT INTO "columns" VALUES('model.l2_pressure_exponent','parameter','REAL','','the same for L2');
INSERT INTO "columns" VALUES('model.hot_spill_share','parameter','REAL','','the share of spill slots that are in use at one time');
INSERT INTO "columns" VALUES('model.with_crowding','parameter','REAL','','0 lets warps move between schedulers');
INSERT INTO "columns" VALUES('model.with_replays','parameter','REAL','','0 ignores uncoalesced lines and bank conflicts in L1');
INSERT INTO "columns" VALUES('model.with_atomics','parameter','REAL','','0 gives atomics no service time');
INSERT INTO "columns" VALUES('model.with_local_latency','parameter','REAL','','0 gives loads of spills and local arrays no latency');
INSERT INTO "columns" VALUES('model.saturated_spread','parameter','REAL','','blind, with a station fully busy');
INSERT INTO "columns" VALUES('model.latency_spread','parameter','REAL','','blind, with all stations idle');
INSERT INTO "columns" VALUES('model.what_if_spread','parameter','REAL','','anchored, for each unit of distance from the profile');
INSERT INTO "columns" VALUES('model.accumulator_regs','parameter','REAL','','no longer used');
INSERT INTO "columns" VALUES('model.l2_request_sectors','parameter','REAL','','no longer used');
INSERT INTO "columns" VALUES('model.line_sharing','parameter','REAL','','no longer used');
INSERT INTO "columns" VALUES('model.l2_write_cost','parameter','REAL','','no longer used');
INSERT INTO "columns" VALUES('model.cold_start_cycles','parameter','REAL','','no longer used');
INSERT INTO "columns" VALUES('launchable','figure','INTEGER','','1 where the configuration can launch');
INSERT INTO "columns" VALUES('time_us','figure','REAL','us','the predicted time');
INSERT INTO "columns" VALUES('time_low_us','figure','REAL','us','the low end of its 80% interval');
INSERT INTO "columns" VALUES('time_high_us','figure','REAL','us','the high end of its 80% interval');
INSERT INTO "columns" VALUES('bottleneck','figure','TEXT','','what bounds the time');
INSERT INTO "columns" VALUES('occupancy','figure','REAL','','resident warps over the most that an SM holds');
INSERT INTO "columns" VALUES('limiters','figure','TEXT','','the limits that bind occupancy, with commas between');
INSERT INTO "columns" VALUES('blocks_per_sm','figure','INTEGER','blocks','resident blocks');
INSERT INTO "columns" VALUES('warps_per_sm','figure','INTEGER','warps','resident warps');
INSERT INTO "columns" VALUES('regs_used','figure','INTEGER','registers','the lower of the cap and the kernel''s need');
INSERT INTO "columns" VALUES('grid_used','figure','INTEGER','blocks','the blocks launched');
INSERT INTO "columns" VALUES('carveout_used','figure','INTEGER','bytes','the shared-memory size that the SM was given');
INSERT INTO "columns" VALUES('waves','figure','REAL','','the grid over the blocks that the GPU holds at once');
INSERT INTO "columns" VALUES('bound_us','figure','REAL','us','the busiest station''s service time alone');
INSERT INTO "columns" VALUES('tail_us','figure','REAL','us','the last, partial wave');
INSERT INTO "columns" VALUES('overhead_us','figure','REAL','us','launch overhead');
INSERT INTO "columns" VALUES('anchored','figure','INTEGER','','1 where anchored on the measured time, 0 where blind');
INSERT INTO "columns" VALUES('is_profiled_point','figure','INTEGER','','1 where the time is the measurement again');
INSERT INTO "columns" VALUES('instructions','figure','REAL','warp instructions','executed, spills included');
INSERT INTO "columns" VALUES('flops','figure','REAL','operations','floating-point operations of the launch');
INSERT INTO "columns" VALUES('dram_bytes','figure','REAL','bytes','read from and written to DRAM');
INSERT INTO "columns" VALUES('spill_loads_per_warp','figure','REAL','instructions','spill loads that a warp executes');
INSERT INTO "columns" VALUES('spill_stores_per_warp','figure','REAL','instructions','spill stores that a warp executes');
INSERT INTO "columns" VALUES('spill_bytes_per_thread','figure','REAL','bytes','spill slots of a thread');
INSERT INTO "columns" VALUES('phase_divergence','figure','REAL','','of the time from one barrier to the next, the share that the average warp waits for the last');
INSERT INTO "columns" VALUES('scheduler_bound_us','figure','REAL','us','the time that no warp scheduler can beat');
INSERT INTO "columns" VALUES('working_warps','figure','REAL','warps','warps that the allocation policy keeps at work on an SM, on average');
INSERT INTO "columns" VALUES('swap_threshold','figure','REAL','','where Zorua''s controller settles: the swap space allowed, over each resource''s size');
INSERT INTO "columns" VALUES('swapped_bytes','figure','REAL','bytes','registers and shared memory of one SM that are in swap space, on average');
INSERT INTO "columns" VALUES('swap_accesses','figure','REAL','','accesses to swap space for each instruction');
INSERT INTO "columns" VALUES('register_hit_share','figure','REAL','','register accesses that stay on chip');
INSERT INTO "columns" VALUES('smem_hit_share','figure','REAL','','shared-memory accesses that stay on chip');
INSERT INTO "columns" VALUES('rewritten_threads','figure','REAL','threads','the block that an execution policy ends with');
INSERT INTO "columns" VALUES('rewritten_smem_bytes','figure','REAL','bytes','its shared memory');
INSERT INTO "columns" VALUES('folded_warps','figure','REAL','warps','under an execution policy, the kernel''s warps whose work one warp does; 1 is a resize');
INSERT INTO "columns" VALUES('added_regs','figure','REAL','registers','what an execution policy''s rewrite asks for, whether or not they fit');
INSERT INTO "columns" VALUES('shuffled_bytes','figure','REAL','bytes','shared memory of one task that shuffles replace');
INSERT INTO "columns" VALUES('tasks_per_warp','figure','REAL','','under an execution policy, the tasks that each warp is bound to');
INSERT INTO "columns" VALUES('uneven_tail_share','figure','REAL','','of the time, what independent warps lose by ending one by one');
INSERT INTO "columns" VALUES('speedup_low','figure','REAL','','the low end of the speedup''s 80% interval');
INSERT INTO "columns" VALUES('speedup_high','figure','REAL','','the high end of the speedup''s 80% interval');
INSERT INTO "columns" VALUES('l1_load_hit_share','figure','REAL','','of the sectors that global loads ask for, those that L1 has');
INSERT INTO "columns" VALUES('l2_traffic_bytes','figure','REAL','bytes','that the SMs read from and write to L2');
INSERT INTO "columns" VALUES('stall_issue','figure','REAL','','issuing or ready to');
INSERT INTO "columns" VALUES('stall_dependency','figure','REAL','','waiting for a result');
INSERT INTO "columns" VALUES('stall_memory','figure','REAL','','waiting for memory');
INSERT INTO "columns" VALUES('stall_throttle','figure','REAL','','queueing for a pipe');
INSERT INTO "columns" VALUES('stall_barrier','figure','REAL','','waiting at barriers');
INSERT INTO "columns" VALUES('stall_block_exit','figure','REAL','','done, holding the block''s slot');
INSERT INTO "columns" VALUES('load_issue','figure','REAL','','instruction issue');
INSERT INTO "columns" VALUES('load_fp32','figure','REAL','','the FP32 pipe');
INSERT INTO "columns" VALUES('load_integer','figure','REAL','','the integer pipe');
INSERT INTO "columns" VALUES('load_fp64','figure','REAL','','the FP64 pipe');
INSERT INTO "columns" VALUES('load_special','figure','REAL','','the special-function pipe');
INSERT INTO "columns" VALUES('load_tensor','figure','REAL','','the tensor cores');
INSERT INTO "columns" VALUES('load_lsu','figure','REAL','','the load/store unit');
INSERT INTO "columns" VALUES('load_l1','figure','REAL','','L1 and shared-memory bandwidth');
INSERT INTO "columns" VALUES('load_l2','figure','REAL','','L2 bandwidth');
INSERT INTO "columns" VALUES('load_dram','figure','REAL','','DRAM bandwidth');
INSERT INTO "columns" VALUES('load_atomics','figure','REAL','','atomics');
CREATE TABLE measurements (
    id INTEGER NOT NULL REFERENCES points,
    measured_us REAL NOT NULL,
    family TEXT,
    source TEXT
);
INSERT INTO "measurements" VALUES(481036337153,16.418,'spills','results/spills/live52/block256-regs32.ini');
INSERT INTO "measurements" VALUES(687194767362,16.418,'spills','results/spills/live52/block256.ini');
INSERT INTO "measurements" VALUES(893353197571,16.418,'spills','results/spills/live52/block256-regs32.ini');
CREATE TABLE points (
    id INTEGER PRIMARY KEY       -- series << 36 | point
, "launchable" INTEGER, "time_us" REAL, "time_low_us" REAL, "time_high_us" REAL, "bottleneck" TEXT, "occupancy" REAL, "limiters" TEXT, "blocks_per_sm" INTEGER, "warps_per_sm" INTEGER, "regs_used" INTEGER, "grid_used" INTEGER, "carveout_used" INTEGER, "waves" REAL, "bound_us" REAL, "tail_us" REAL, "overhead_us" REAL, "anchored" INTEGER, "is_profiled_point" INTEGER, "instructions" REAL, "flops" REAL, "dram_bytes" REAL, "spill_loads_per_warp" REAL, "spill_stores_per_warp" REAL, "spill_bytes_per_thread" REAL, "phase_divergence" REAL, "scheduler_bound_us" REAL, "working_warps" REAL, "swap_threshold" REAL, "swapped_bytes" REAL, "swap_accesses" REAL, "register_hit_share" REAL, "smem_hit_share" REAL, "rewritten_threads" REAL, "rewritten_smem_bytes" REAL, "folded_warps" REAL, "added_regs" REAL, "shuffled_bytes" REAL, "tasks_per_warp" REAL, "uneven_tail_share" REAL, "speedup_low" REAL, "speedup_high" REAL, "l1_load_hit_share" REAL, "l2_traffic_bytes" REAL, "stall_issue" REAL, "stall_dependency" REAL, "stall_memory" REAL, "stall_throttle" REAL, "stall_barrier" REAL, "stall_block_exit" REAL, "load_issue" REAL, "load_fp32" REAL, "load_integer" REAL, "load_fp64" REAL, "load_special" REAL, "load_tensor" REAL, "load_lsu" REAL, "load_l1" REAL, "load_l2" REAL, "load_dram" REAL, "load_atomics" REAL, "block" INTEGER, "block_x" INTEGER, "block_z" INTEGER, "regs" INTEGER, "grid" INTEGER, "work" REAL, "smem" INTEGER, "clock" REAL, "gpu.clock_mhz" REAL);
INSERT INTO "points" VALUES(68719476736,1,3.56644017676870078042e+02,3.11042818889221166504e+02,4.08930407949133268609e+02,'dram',0.75,'registers',6,48,40,262144,16384,4.04543209876543187432e+02,3.17940110190020050148e+02,7.05179569650867366092e-01,2.4,0,0,104857600.0,1207959552.0,536870912.0,0.0,0.0,0.0,8.07832238098401683723e-02,3.20340110190020084242e+02,48.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.0,1.0,4.66666666666666674068e-01,536870912.0,9.06875565208573458653e-02,6.01353711763587539529e-02,4.95804306537078409711e-01,5.8821369381183853664e-02,6.44203008615430172678e-02,2.30131095522978612599e-01,4.86130855369470371574e-01,3.30568981651239879315e-01,3.11123747436461040027e-01,0.0,0.0,0.0,5.05576089584249266373e-01,5.20160015245333395839e-01,3.70603287387549218401e-01,8.91477480152444656802e-01,0.0,256,NULL,NULL,40,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "points" VALUES(137438953472,1,3.558666921350165353e+02,3.10520065371627254071e+02,4.07835488568366258746e+02,'dram',0.75,'registers',6,48,40,262144,16384,4.04543209876543187432e+02,3.17940110190020106982e+02,0.701654871434863,2.4,0,0,104857600.0,1207959552.0,536870912.0,0.0,0.0,0.0,8.06713736021712202184e-02,320.34011019002,48.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.00174707195630530165e+00,1.00262175219905125267e+00,4.66666666666666674068e-01,536870912.0,0.0900898514588974,5.98402051238625665163e-02,4.98382994635768183933e-01,5.83223161039057788612e-02,6.43380315798301322116e-02,2.29026601097735982293e-01,4.83737451581063626626e-01,3.28941467075123283869e-01,3.09591969011880741025e-01,0.0,0.0,0.0,5.03086949644306224982e-01,5.17599073191738145993e-01,3.68778668970034362306e-01,8.93424749258053596534e-01,0.0,256,NULL,NULL,40,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "points" VALUES(206158430208,1,5.64137142857142862353e+02,4.33679811698836658716e+02,7.21704728946220370761e+02,'block_turnover',1.0,'warps,registers',16,64,32,524288,65536,3.03407407407407390563e+02,3.18865801369891642023e+02,7.54285714285714337101e-01,2.4,0,0,1.07380349187601804731e+08,1207959552.0,5.36992399819152832051e+08,6.80314336810085240614e-01,4.50626216665201084765e-01,2.98687199999999748456e+01,6.39748488151359179232e-02,5.64137142857142862353e+02,64.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,5.67393934604772831598e-01,7.04394261012058486848e-01,4.2554466698663817592e-01,680109650.243577,4.5353134522142582452e-02,2.85669199138419947769e-02,3.29942678635744446324e-01,5.77082879099211423779e-02,2.95154784531189533225e-02,5.08913500565230880745e-01,3.14722893014171667402e-01,2.08983668648998283101e-01,1.97575618972158806307e-01,0.0,0.0,0.0,3.47427740979549593003e-01,3.56647608714064201507e-01,3.255155513889469443e-01,5.65227454719531618998e-01,0.0,128,NULL,NULL,32,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "points" VALUES(206158430209,1,3.4079317083803164223e+02,2.97775592548209715459e+02,3.90133188140376091718e+02,'dram',1.0,'warps,registers',8,64,32,262144,32768,3.03407407407407390563e+02,3.18577180616568853108e+02,7.34145528245922718291e-01,2.4,0,0,1.07380349187601804731e+08,1207959552.0,5.36991839993043899555e+08,6.80314336810085240614e-01,4.50626216665201084765e-01,2.98687199999999748456e+01,9.29179666102818296868e-02,3.20977180616568830368e+02,64.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,9.9642351679788088159e-01,1.09911913877752187573e+00,4.42150721217391962092e-01,6.71186868576265454298e+08,7.97161825996434703078e-02,4.74239216167797253409e-02,5.12524601933609158521e-01,1.05893915533848706478e-01,6.58794918831057535468e-02,1.88561886433013248254e-01,5.2098131315293150223e-01,3.45944284756462383523e-01,3.27059796741521358054e-01,0.0,0.0,0.0,0.575119779142129,5.90382026999031750413e-01,5.36698469739810724021e-01,9.34810928966586129895e-01,0.0,256,NULL,NULL,32,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "points" VALUES(206158430210,1,5.64137142857142862353e+02,4.35456673041621911569e+02,7.18557480134687352789e+02,'block_turnover',0.75,'registers',12,48,40,524288,32768,4.04543209876543187432e+02,3.17940110190020050148e+02,7.54285714285714337101e-01,2.4,0,0,104857600.0,1207959552.0,536870912.0,0.0,0.0,0.0,5.46080423792854041664e-02,5.64137142857142862353e+02,48.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,5.73860937899015821628e-01,6.96456240307794294253e-01,4.60997391181177440522e-01,5.39724351781506776802e+08,5.07690001714987057535e-02,3.79219361122281051201e-02,3.31644652438616793777e-01,2.95142317623724621811e-02,3.01493902341784629494e-02,5.20000789281105602057e-01,3.0732892448382093109e-01,2.08983668648998255346e-01,1.96690511669645407e-01,0.0,0.0,0.0,3.19622081463173834947e-01,3.28841949197688443451e-01,2.34708194545731080316e-01,5.63586557303730639745e-01,0.0,128,NULL,NULL,40,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "points" VALUES(274877906948,1,1.17840272583959304033e+05,1.92771443011225892408e+04,4.2541699838633858597e+05,'l2',1.0,'warps,registers',16,64,32,524288,65536,16384.0,1.17526664394321895092e+05,0.0,2.4,0,0,1.07380349187601804731e+08,1207959552.0,6.59111541461370706567e+08,6.80314336810085240614e-01,4.50626216665201084765e-01,2.98687199999999748456e+01,6.44281675608341514172e-02,1.17529064394321903813e+05,64.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,8.43475677643559752436e-04,1.0859500420699958606e-02,4.2554466698663817592e-01,680109650.243577,1.08309634532229078635e-02,1.75655356447805797992e-02,8.8367293312729144894e-01,1.1434541186244524466e-02,4.85752464280749113312e-02,2.79207801603857143357e-02,8.13603954508292925851e-02,5.40252847868996563529e-02,5.10761398291206605848e-02,0.0,0.0,0.0,8.98150691421472774367e-02,9.21985375886281294244e-02,9.97338701084436451971e-01,2.11270639373605073618e-01,0.0,128,NULL,NULL,32,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "points" VALUES(274877906949,1,1.1736916070033964934e+05,1.9230136514353234815e+04,4.23153112679519632357e+05,'l2',1.0,'warps,registers',8,64,32,262144,32768,16384.0,1.17058030903391656471e+05,0.0,2.4,0,0,1.07380349187601804731e+08,1207959552.0,6.58548246339146494884e+08,6.80314336810085240614e-01,4.50626216665201084765e-01,2.98687199999999748456e+01,9.45244822253754890528e-02,1.17060430903391636092e+05,64.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,8.47993188332726269447e-04,1.08885368565681695668e-02,4.42150721217391962092e-01,6.71186868576265454298e+08,1.15789537949824924978e-02,1.76360439602101029543e-02,8.62585268295962381834e-01,1.2951817217660662948e-02,6.55753711890125490224e-02,2.96725455421716667603e-02,0.0816869705828671,5.4242138631019981565e-02,5.12811560045737108159e-02,0.0,0.0,0.0,9.01755807633304456993e-02,9.25686162911695392674e-02,9.9734913502753630432e-01,2.11741765786413599359e-01,0.0,256,NULL,NULL,32,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "points" VALUES(274877906950,1,8.51631741422477643935e+04,1.54201848381713971323e+04,2.860564698770957766e+05,'l2',0.75,'registers',12,48,40,524288,32768,2.18453333333333321207e+04,84740.8705767598,1.29945028903576309531e+00,2.4,0,0,104857600.0,1207959552.0,536870912.0,0.0,0.0,0.0,5.7804934533368781957e-02,84743.2705767598,48.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.25490208298827208427e-03,1.39751464414881784031e-02,4.60997391181177440522e-01,5.39724351781506776802e+08,1.69370779962859374645e-02,3.19006198866359572119e-02,8.44421104463419447405e-01,8.22863267327868762313e-03,4.83423497086240827602e-02,5.01702152717558927386e-02,1.09933498939904700231e-01,0.0747547792791352,7.03574393215390114786e-02,0.0,0.0,0.0,1.14330838897500897122e-01,1.17628843865698037851e-01,9.95041242065700881624e-01,2.37881532718968696782e-01,0.0,128,NULL,NULL,40,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "points" VALUES(343597383680,1,4.4461189153586273548e+00,3.37569468550586604393e+00,5.85597195575388340671e+00,'launch_overhead',0.5,'registers',4,32,60,8,8192,1.0,2.00784313725490193291e+00,0.0,2.4,0,0,14656.0,634880.0,8192.0,0.0,0.0,0.0,7.70128388185173096136e-02,4.40784313725490228819e+00,32.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.0,1.0,1.0,8192.0,4.28607328485722249844e-01,3.12275792592543767478e-02,2.12617971369386149493e-01,1.86255092113634973527e-01,0.0,1.41292028772002253855e-01,2.74696506455185451844e-01,3.71859899568154961269e-01,4.31837302724308938484e-02,0.0,0.0,0.0,2.54304189382093093207e-01,2.54304189382093093207e-01,4.51594564940453857548e-01,0.0661059782203305,0.0,256,NULL,NULL,60,NULL,1.0,0,1500.0,1500.0);
INSERT INTO "points" VALUES(412316860416,1,4.4461189153586273548e+00,3.37569468550586604393e+00,5.85597195575388340671e+00,'launch_overhead',0.5,'registers',4,32,60,8,8192,1.0,2.00784313725490193291e+00,0.0,2.4,0,0,14656.0,634880.0,8192.0,0.0,0.0,0.0,7.70128388185173096136e-02,4.40784313725490228819e+00,32.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.0,1.0,1.0,8192.0,4.28607328485722249844e-01,3.12275792592543767478e-02,2.12617971369386149493e-01,1.86255092113634973527e-01,0.0,1.41292028772002253855e-01,2.74696506455185451844e-01,3.71859899568154961269e-01,4.31837302724308938484e-02,0.0,0.0,0.0,2.54304189382093093207e-01,2.54304189382093093207e-01,4.51594564940453857548e-01,0.0661059782203305,0.0,256,NULL,NULL,60,NULL,1.0,0,1500.0,1500.0);
INSERT INTO "points" VALUES(481036337153,1,5.2335676681491634099e+01,2.37371520089070742187e+01,9.30265791681339209145e+01,'l2',1.0,'warps,registers',8,64,32,8,8192,0.5,4.99207871511110496971e+01,0.0,2.4,0,0,1.85808028162837726993e+04,634880.0,88805.0722074096,3.58099259678509724831e+01,2.37197580365829558952e+01,1.31379079999999959227e+02,7.64197166262697291649e-02,5.23207871511110482725e+01,32.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,4.85364462860375378561e-02,1.48695725895075542277e-01,1.0,2.08367026539915270412e+05,9.99025435259173408275e-03,7.1376546465846024865e-04,9.56677986379003253425e-01,2.54089952387606746175e-02,0.0,7.20899856498578937152e-03,2.95859408508976386154e-02,3.15909421291199268844e-02,4.0345424011941632969e-03,0.0,0.0,0.0,4.58699191637706379931e-02,4.58699191637706379931e-02,9.5385768020011851842e-01,9.14686870485620084902e-02,0.0,256,NULL,NULL,32,NULL,1.0,0,1500.0,1500.0);
INSERT INTO "points" VALUES(549755813888,1,4.4461189153586273548e+00,3.37569468550586604393e+00,5.85597195575388340671e+00,'launch_overhead',0.5,'registers',4,32,60,8,8192,1.0,2.00784313725490193291e+00,0.0,2.4,0,0,14656.0,634880.0,8192.0,0.0,0.0,0.0,7.70128388185173096136e-02,4.40784313725490228819e+00,32.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.0,1.0,1.0,8192.0,4.28607328485722249844e-01,3.12275792592543767478e-02,2.12617971369386149493e-01,1.86255092113634973527e-01,0.0,1.41292028772002253855e-01,2.74696506455185451844e-01,3.71859899568154961269e-01,4.31837302724308938484e-02,0.0,0.0,0.0,2.54304189382093093207e-01,2.54304189382093093207e-01,4.51594564940453857548e-01,0.0661059782203305,0.0,256,NULL,NULL,60,NULL,1.0,0,1500.0,1500.0);
INSERT INTO "points" VALUES(618475290624,1,4.4461189153586273548e+00,3.37569468550586604393e+00,5.85597195575388340671e+00,'launch_overhead',0.5,'registers',4,32,60,8,8192,1.0,2.00784313725490193291e+00,0.0,2.4,0,0,14656.0,634880.0,8192.0,0.0,0.0,0.0,7.70128388185173096136e-02,4.40784313725490228819e+00,32.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.0,1.0,1.0,8192.0,4.28607328485722249844e-01,3.12275792592543767478e-02,2.12617971369386149493e-01,1.86255092113634973527e-01,0.0,1.41292028772002253855e-01,2.74696506455185451844e-01,3.71859899568154961269e-01,4.31837302724308938484e-02,0.0,0.0,0.0,2.54304189382093093207e-01,2.54304189382093093207e-01,4.51594564940453857548e-01,0.0661059782203305,0.0,256,NULL,NULL,60,NULL,1.0,0,1500.0,1500.0);
INSERT INTO "points" VALUES(687194767362,1,4.4461189153586273548e+00,3.37569468550586604393e+00,5.85597195575388340671e+00,'launch_overhead',0.5,'registers',4,32,60,8,8192,1.0,2.00784313725490193291e+00,0.0,2.4,0,0,14656.0,634880.0,8192.0,0.0,0.0,0.0,7.70128388185173096136e-02,4.40784313725490228819e+00,32.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.0,1.0,1.0,8192.0,4.28607328485722249844e-01,3.12275792592543767478e-02,2.12617971369386149493e-01,1.86255092113634973527e-01,0.0,1.41292028772002253855e-01,2.74696506455185451844e-01,3.71859899568154961269e-01,4.31837302724308938484e-02,0.0,0.0,0.0,2.54304189382093093207e-01,2.54304189382093093207e-01,4.51594564940453857548e-01,0.0661059782203305,0.0,256,NULL,NULL,60,NULL,1.0,0,1500.0,1500.0);
INSERT INTO "points" VALUES(755914244096,1,16.418,1.59327747697994048792e+01,1.6918002538448838834e+01,'launch_overhead',0.5,'registers',4,32,60,8,8192,1.0,2.08196701779760040551e+00,0.0,1.4206043090053659839e+01,1,1,14656.0,634880.0,8192.0,0.0,0.0,0.0,7.70319521358231312779e-02,1.63838627502687330661e+01,32.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.0,1.0,1.0,8192.0,4.14386097726806568175e-01,3.02162521519067882314e-02,2.38594181340190975015e-01,1.80068928031794805999e-01,0.0,1.36734540749300831352e-01,7.43898972672270286654e-02,1.00702481016770220567e-01,1.16944816664636373759e-02,0.0,0.0,0.0,6.88675031469525439353e-02,6.88675031469525439353e-02,1.2681002666570839743e-01,1.85628913890675331654e-02,0.0,256,NULL,NULL,60,NULL,1.0,0,1500.0,1500.0);
INSERT INTO "points" VALUES(824633720832,1,16.418,1.59327747697994048792e+01,1.6918002538448838834e+01,'launch_overhead',0.5,'registers',4,32,60,8,8192,1.0,2.08196701779760040551e+00,0.0,1.4206043090053659839e+01,1,1,14656.0,634880.0,8192.0,0.0,0.0,0.0,7.70319521358231312779e-02,1.63838627502687330661e+01,32.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.0,1.0,1.0,8192.0,4.14386097726806568175e-01,3.02162521519067882314e-02,2.38594181340190975015e-01,1.80068928031794805999e-01,0.0,1.36734540749300831352e-01,7.43898972672270286654e-02,1.00702481016770220567e-01,1.16944816664636373759e-02,0.0,0.0,0.0,6.88675031469525439353e-02,6.88675031469525439353e-02,1.2681002666570839743e-01,1.85628913890675331654e-02,0.0,256,NULL,NULL,60,NULL,1.0,0,1500.0,1500.0);
INSERT INTO "points" VALUES(893353197571,1,68.368586439555,2.5783834807622767471e+01,1.40415957758983665822e+02,'l2',1.0,'warps,registers',8,64,32,8,8192,0.5,5.17637211904929657197e+01,0.0,1.4206043090053659839e+01,1,0,1.85808028162837726993e+04,634880.0,88805.0722074096,3.58099259678509724831e+01,2.37197580365829558952e+01,1.31379079999999959227e+02,0.076445895819493,6.83529381805437310495e+01,32.0,0.0,0.0,0.0,1.0,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.16997195525459882214e-01,4.92892091163256440555e-01,1.0,2.08367026539915270412e+05,9.63136322373689575393e-03,6.88359783861806342683e-04,9.58255604976446795362e-01,2.44707205422374438064e-02,0.0,0.00695395147371706,2.26478316333081179656e-02,2.41826461454640907755e-02,0.00308841410452951,0.0,0.0,0.0,3.51131036018079573102e-02,3.51131036018079573102e-02,7.57127269791624590844e-01,7.26035327219601150927e-02,0.0,256,NULL,NULL,32,NULL,1.0,0,1500.0,1500.0);
CREATE TABLE profiles (
    profile INTEGER PRIMARY KEY,
    sweep INTEGER NOT NULL REFERENCES sweeps,
    file TEXT,
    launch TEXT,
    kernel TEXT,
    measured_us REAL,
    baseline_us REAL,
    ini TEXT,                    -- the launch as a profile that warpwise reads
    builds TEXT                  -- real builds at several register caps, as JSON
);
INSERT INTO "profiles" VALUES(1,1,'stencil.ini','0','stencil9',NULL,3.56644017676870078042e+02,'
[kernel]
format = 1
name = stencil9
id = 0

[device]
name = a100

[launch]
block = 32x8
grid = 262144
grid_shape = 256x1024
regs = 40
smem = 1360

[hints]
instruction_parallelism = 3
memory_parallelism = 1.5
working_set_bytes = 536870912

[counts]
instructions = 104857600
fp32 = 18874368
fp16 = 0
fp64 = 0
integer = 33554432
integer_multiplies = 16777216
special = 0
uniform = 0
tensor = 0
branches = 6291456
barriers = 2097152
async_waits = 0
fences = 0
shuffles = 0
constant_loads = 0
global_loads = 3145728
global_stores = 2097152
global_atomics = 0
global_reductions = 0
local_loads = 0
local_stores = 0
shared_loads = 18874368
shared_stores = 3145728
shared_atomics = 0
async_copies = 0
bulk_copies = 0
textures = 0
global_load_sectors = 15728640
dram_read_bytes = 268435456
dram_write_bytes = 268435456

[phase 1]
time_share = 0.7
regs = 16
smem = 1360

[phase 2]
time_share = 0.3
regs = 40
smem = 1360
',NULL);
INSERT INTO "profiles" VALUES(2,3,'results/spills/live52/block256-regs32.ini','','live52',NULL,4.4461189153586273548e+00,'
[kernel]
format = 1
name = live52

[device]
name = Emulated GPU
compute_capability = 8.0
sm_count = 2
clock_mhz = 1500
rated_clock_mhz = 1500
dram_gb_per_s = 32
dram_bus_bits = 128
max_warps_per_sm = 64
max_blocks_per_sm = 32
regs_per_sm = 65536
smem_per_sm_bytes = 167936
smem_per_block_max_bytes = 166912
smem_reserved_bytes = 1024
l2_bytes = 65536

[launch]
block = 256
grid = 8
regs = 60
dynamic_smem = 0

[hints]
instruction_parallelism = 8

[counts]
instructions = 14656
fp32 = 9920
fp16 = 0
fp64 = 0
integer = 1152
special = 0
tensor = 0
branches = 192
barriers = 0
shuffles = 0
global_loads = 3328
global_load_words = 3328
global_stores = 64
global_atomics = 0
global_reductions = 0
local_loads = 0
local_stores = 0
shared_loads = 0
shared_stores = 0
shared_atomics = 0
shared_wavefronts = 0
shared_load_wavefronts = 0
shared_store_wavefronts = 0
shared_atomic_wavefronts = 0
global_load_sectors = 13312
global_load_miss_sectors = 0
global_store_sectors = 256
global_tag_lookups = 3392
l2_read_sectors = 0
l2_read_miss_sectors = 0
l2_write_sectors = 256
dram_read_bytes = 0
dram_write_bytes = 8192
',NULL);
INSERT INTO "profiles" VALUES(3,3,'results/spills/live52/block256.ini','','live52',16.418,4.4461189153586273548e+00,'
[kernel]
format = 1
name = live52

[device]
name = Emulated GPU
compute_capability = 8.0
sm_count = 2
clock_mhz = 1500
rated_clock_mhz = 1500
dram_gb_per_s = 32
dram_bus_bits = 128
max_warps_per_sm = 64
max_blocks_per_sm = 32
regs_per_sm = 65536
smem_per_sm_bytes = 167936
smem_per_block_max_bytes = 166912
smem_reserved_bytes = 1024
l2_bytes = 65536

[launch]
block = 256
grid = 8
regs = 60
dynamic_smem = 0

[hints]
instruction_parallelism = 8

[counts]
instructions = 14656
fp32 = 9920
fp16 = 0
fp64 = 0
integer = 1152
special = 0
tensor = 0
branches = 192
barriers = 0
shuffles = 0
global_loads = 3328
global_load_words = 3328
global_stores = 64
global_atomics = 0
global_reductions = 0
local_loads = 0
local_stores = 0
shared_loads = 0
shared_stores = 0
shared_atomics = 0
shared_wavefronts = 0
shared_load_wavefronts = 0
shared_store_wavefronts = 0
shared_atomic_wavefronts = 0
global_load_sectors = 13312
global_load_miss_sectors = 0
global_store_sectors = 256
global_tag_lookups = 3392
l2_read_sectors = 0
l2_read_miss_sectors = 0
l2_write_sectors = 256
dram_read_bytes = 0
dram_write_bytes = 8192
',NULL);
INSERT INTO "profiles" VALUES(4,3,'results/spills/live52/block256.ini','','live52',16.418,16.418,'
[kernel]
format = 1
name = live52

[device]
name = Emulated GPU
compute_capability = 8.0
sm_count = 2
clock_mhz = 1500
rated_clock_mhz = 1500
dram_gb_per_s = 32
dram_bus_bits = 128
max_warps_per_sm = 64
max_blocks_per_sm = 32
regs_per_sm = 65536
smem_per_sm_bytes = 167936
smem_per_block_max_bytes = 166912
smem_reserved_bytes = 1024
l2_bytes = 65536

[launch]
block = 256
grid = 8
regs = 60
dynamic_smem = 0

[hints]
instruction_parallelism = 8

[measured]
time_us = 16.418

[counts]
instructions = 14656
fp32 = 9920
fp16 = 0
fp64 = 0
integer = 1152
special = 0
tensor = 0
branches = 192
barriers = 0
shuffles = 0
global_loads = 3328
global_load_words = 3328
global_stores = 64
global_atomics = 0
global_reductions = 0
local_loads = 0
local_stores = 0
shared_loads = 0
shared_stores = 0
shared_atomics = 0
shared_wavefronts = 0
shared_load_wavefronts = 0
shared_store_wavefronts = 0
shared_atomic_wavefronts = 0
global_load_sectors = 13312
global_load_miss_sectors = 0
global_store_sectors = 256
global_tag_lookups = 3392
l2_read_sectors = 0
l2_read_miss_sectors = 0
l2_write_sectors = 256
dram_read_bytes = 0
dram_write_bytes = 8192
',NULL);
CREATE TABLE "queue_results_rows" (sweep INTEGER REFERENCES sweeps, "policy", "mechanism", "applies", "launchable", "makespan_us", "speedup", "idle_share", "mean_wait_us", "max_wait_us", "critical_path_us", "host_submission_us", "packet_delay_us", "capacity_us", "false_dependency_us", "queue_mapping_us", "cause", "levels", "method", "placements", "two_outcomes", "makespan_low_us", "makespan_high_us", "slow_share", "point", "tasks", "streams", "trace_span_us", "replay_us", "unexplained_us", "file", "gpu", "graph", "tiles", "tiles_per_task", "depth", "width", "task_us", "task_warps", "submit_us", "rate", "queues", "slots", "quantum_us", "swap_us", "packet_us", "capacity_warps", "cold_start", "connections", "barrier_bit");
INSERT INTO "queue_results_rows" VALUES(2,'shared','shared',1,1,2.89266952084949389252e+03,1.0,0.0,2.7533868500919442112e+02,1.61173338427003318435e+03,1.28086669213501659213e+03,0.0,0.0,1.06760007640504977642e+03,5.44202752309427523853e+02,0.0,'capacity',4,'model',NULL,0,NULL,NULL,NULL,0,13,4,NULL,NULL,NULL,'pipeline.graph','a100',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,32,100.0,0.0,0.0,6912,0,2,0);
INSERT INTO "queue_results_rows" VALUES(2,'rr-blind','time-sliced',0,1,2.34846676854006636866e+03,1.23172682688106904791e+00,0.0,3.28492331201553724897e+02,1.06760007640504977642e+03,1.28086669213501659213e+03,0.0,0.0,1.06760007640504977642e+03,0.0,0.0,'capacity',4,'simulation',16,0,NULL,NULL,NULL,0,13,4,NULL,NULL,NULL,'pipeline.graph','a100',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,32,100.0,0.0,0.0,6912,0,2,0);
INSERT INTO "queue_results_rows" VALUES(2,'rr-tout','time-sliced',0,1,2.34846676854006636866e+03,1.23172682688106904791e+00,0.0,3.28492331201553724897e+02,1.06760007640504977642e+03,1.28086669213501659213e+03,0.0,0.0,1.06760007640504977642e+03,0.0,0.0,'capacity',4,'simulation',16,0,NULL,NULL,NULL,0,13,4,NULL,NULL,NULL,'pipeline.graph','a100',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,32,100.0,0.0,0.0,6912,0,2,0);
INSERT INTO "queue_results_rows" VALUES(2,'rr-imm','time-sliced',0,1,2.34846676854006636866e+03,1.23172682688106904791e+00,0.0,3.28492331201553724897e+02,1.06760007640504977642e+03,1.28086669213501659213e+03,0.0,0.0,1.06760007640504977642e+03,0.0,0.0,'capacity',4,'simulation',16,0,NULL,NULL,NULL,0,13,4,NULL,NULL,NULL,'pipeline.graph','a100',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,32,100.0,0.0,0.0,6912,0,2,0);
INSERT INTO "queue_results_rows" VALUES(2,'qp-tout','time-sliced',0,1,2.34846676854006636866e+03,1.23172682688106904791e+00,0.0,3.28492331201553724897e+02,1.06760007640504977642e+03,1.28086669213501659213e+03,0.0,0.0,1.06760007640504977642e+03,0.0,0.0,'capacity',4,'model',NULL,0,NULL,NULL,NULL,0,13,4,NULL,NULL,NULL,'pipeline.graph','a100',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,32,100.0,0.0,0.0,6912,0,2,0);
INSERT INTO "queue_results_rows" VALUES(2,'qp-imm','time-sliced',0,1,2.34846676854006636866e+03,1.23172682688106904791e+00,0.0,3.28492331201553724897e+02,1.06760007640504977642e+03,1.28086669213501659213e+03,0.0,0.0,1.06760007640504977642e+03,0.0,0.0,'capacity',4,'model',NULL,0,NULL,NULL,NULL,0,13,4,NULL,NULL,NULL,'pipeline.graph','a100',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,32,100.0,0.0,0.0,6912,0,2,0);
CREATE TABLE "queue_validation_rows" (sweep INTEGER REFERENCES sweeps, "kernel", "point_name", "anchored", "measured_us", "predicted_us", "error");
INSERT INTO "queue_validation_rows" VALUES(3,'wavefront20us','streams2-connections8',0,726.0,7.39199999999999590727e+02,1.81818181818176327624e-02);
CREATE TABLE series (
    series INTEGER PRIMARY KEY,
    sweep INTEGER NOT NULL REFERENCES sweeps,
    profile INTEGER NOT NULL REFERENCES profiles,
    role TEXT NOT NULL,          -- points, or profiled or baseline for a series of one point
    gpu TEXT NOT NULL,
    gpu_title TEXT,
    architecture TEXT,
    carveouts TEXT               -- the shared-memory sizes that its SM can be set to
, "block" INTEGER, "block_x" INTEGER, "block_z" INTEGER, "grid" INTEGER, "work" REAL, "regs" INTEGER, "min_blocks" INTEGER, "smem" INTEGER, "carveout" INTEGER, "barriers" INTEGER, "cluster" INTEGER, "clock" REAL, "execution" TEXT, "execution.unroll" INTEGER, "execution.warps" INTEGER, "scheduler" TEXT, "allocation" TEXT, "scheduler.group" INTEGER, "fetch.width" REAL, "zorua.threshold" REAL, "zorua.step" REAL, "zorua.max_threshold" REAL, "zorua.deadband" REAL, "zorua.epoch" REAL, "zorua.table_latency" REAL, "zorua.swap_heat" REAL, "zorua.logical_warps" INTEGER, "zorua.logical_blocks" INTEGER, "zorua.regs_unit" INTEGER, "zorua.smem_unit" INTEGER, "gpu.sm_count" INTEGER, "gpu.warp_size" INTEGER, "gpu.schedulers" INTEGER, "gpu.max_warps_per_sm" INTEGER, "gpu.max_blocks_per_sm" INTEGER, "gpu.max_threads_per_block" INTEGER, "gpu.regs_per_sm" INTEGER, "gpu.regs_per_block" INTEGER, "gpu.max_regs_per_thread" INTEGER, "gpu.reg_granule" INTEGER, "gpu.smem_per_sm_bytes" INTEGER, "gpu.smem_per_block_max_bytes" INTEGER, "gpu.smem_reserved_bytes" INTEGER, "gpu.smem_granule_bytes" INTEGER, "gpu.named_barriers_per_sm" INTEGER, "gpu.max_cluster_blocks" INTEGER, "gpu.sgprs_per_scheduler" INTEGER, "gpu.clock_mhz" REAL, "gpu.issue_per_cycle" REAL, "gpu.fp32_lanes" REAL, "gpu.fp16_lanes" REAL, "gpu.fp64_lanes" REAL, "gpu.integer_lanes" REAL, "gpu.multiply_lanes" REAL, "gpu.special_lanes" REAL, "gpu.lsu_lanes" REAL, "gpu.tensor_macs_per_cycle" REAL, "gpu.tensor_wide_macs_per_cycle" REAL, "gpu.tensor_fp64_macs_per_cycle" REAL, "gpu.l1_wavefronts_per_cycle" REAL, "gpu.sm_l2_bytes_per_cycle" REAL, "gpu.l1_bytes" INTEGER, "gpu.l1_is_unified" INTEGER, "gpu.l2_bytes" REAL, "gpu.l2_partitions" INTEGER, "gpu.l2_bytes_per_cycle" REAL, "gpu.l2_floor_clock_mhz" REAL, "gpu.l2_packet_bytes" REAL, "gpu.dram_gb_per_s" REAL, "gpu.dram_efficiency" REAL, "gpu.alu_latency_cycles" REAL, "gpu.fp64_latency_cycles" REAL, "gpu.special_latency_cycles" REAL, "gpu.tensor_latency_cycles" REAL, "gpu.shuffle_latency_cycles" REAL, "gpu.shared_latency_cycles" REAL, "gpu.l1_latency_cycles" REAL, "gpu.l2_latency_cycles" REAL, "gpu.dram_extra_latency_ns" REAL, "gpu.barrier_base_cycles" REAL, "gpu.barrier_per_warp_cycles" REAL, "gpu.atomic_same_address_cycles" REAL, "gpu.atomic_sectors_per_cycle" REAL, "gpu.block_refill_cycles" REAL, "gpu.block_dispatch_cycles" REAL, "gpu.launch_overhead_us" REAL, "gpu.hardware_queues" INTEGER, "model.dependent_share" REAL, "model.branch_cycles" REAL, "model.pipe_parallelism" REAL, "model.tensor_parallelism" REAL, "model.debug_cycles" REAL, "model.compare_share" REAL, "model.load_batching" REAL, "model.staged_batching" REAL, "model.load_register_share" REAL, "model.latency_overlap" REAL, "model.miss_independence" REAL, "model.tile_sharing" REAL, "model.async_exposure" REAL, "model.barrier_lockstep" REAL, "model.start_lockstep" REAL, "model.pipe_interference" REAL, "model.l1_interference" REAL, "model.memory_queueing" REAL, "model.operand_conflicts" REAL, "model.dram_turnaround" REAL, "model.dram_scatter" REAL, "model.refill_exposure" REAL, "model.short_phase_skew" REAL, "model.memory_skew" REAL, "model.contention_skew" REAL, "model.idle_warp_skew" REAL, "model.divergence_skew" REAL, "model.block_skew" REAL, "model.l1_pressure_exponent" REAL, "model.l2_pressure_exponent" REAL, "model.hot_spill_share" REAL, "model.with_crowding" REAL, "model.with_replays" REAL, "model.with_atomics" REAL, "model.with_local_latency" REAL, "model.saturated_spread" REAL, "model.latency_spread" REAL, "model.what_if_spread" REAL, "model.accumulator_regs" REAL, "model.l2_request_sectors" REAL, "model.line_sharing" REAL, "model.l2_write_cost" REAL, "model.cold_start_cycles" REAL, "gpcs" TEXT);
INSERT INTO "series" VALUES(1,1,1,'baseline','a100','NVIDIA A100-SXM4-80GB','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,1.0,NULL,0,1360,NULL,1,NULL,1400.0,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,108,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,1400.0,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,41943040.0,2,3400.0,0.0,50.0,2039.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,38.0,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(2,1,1,'profiled','a100','NVIDIA A100-SXM4-80GB','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,1.0,NULL,0,1360,NULL,1,NULL,1410.0,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,108,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,1410.0,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,41943040.0,2,3400.0,0.0,50.0,2039.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,38.0,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(3,1,1,'points','a100','NVIDIA A100-SXM4-80GB','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,1.0,NULL,0,1360,NULL,1,NULL,1400.0,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,108,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,1400.0,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,41943040.0,2,3400.0,0.0,50.0,2039.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,38.0,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(4,1,1,'points','sm_80-calibrated','Emulated GPU, not measured','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,1.0,NULL,0,1360,NULL,1,NULL,1400.0,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,2,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,1400.0,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,65536.0,2,5.3125,0.0,50.0,32.0,0.871,10.415,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,0.059375,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(5,3,2,'baseline','Emulated GPU','Emulated GPU','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,NULL,NULL,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,2,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,NULL,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,65536.0,2,5.3125,0.0,50.0,32.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,5.93750000000000041633e-02,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(6,3,2,'profiled','Emulated GPU','Emulated GPU','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,NULL,NULL,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,2,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,NULL,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,65536.0,2,5.3125,0.0,50.0,32.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,5.93750000000000041633e-02,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(7,3,2,'points','Emulated GPU','Emulated GPU','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,NULL,NULL,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,2,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,NULL,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,65536.0,2,5.3125,0.0,50.0,32.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,5.93750000000000041633e-02,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(8,3,3,'baseline','Emulated GPU','Emulated GPU','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,NULL,NULL,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,2,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,NULL,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,65536.0,2,5.3125,0.0,50.0,32.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,5.93750000000000041633e-02,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(9,3,3,'profiled','Emulated GPU','Emulated GPU','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,NULL,NULL,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,2,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,NULL,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,65536.0,2,5.3125,0.0,50.0,32.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,5.93750000000000041633e-02,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(10,3,3,'points','Emulated GPU','Emulated GPU','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,NULL,NULL,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,2,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,NULL,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,65536.0,2,5.3125,0.0,50.0,32.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,5.93750000000000041633e-02,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(11,3,4,'baseline','Emulated GPU','Emulated GPU','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,NULL,NULL,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,2,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,NULL,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,65536.0,2,5.3125,0.0,50.0,32.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,5.93750000000000041633e-02,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(12,3,4,'profiled','Emulated GPU','Emulated GPU','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,NULL,NULL,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,2,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,NULL,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,65536.0,2,5.3125,0.0,50.0,32.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,5.93750000000000041633e-02,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
INSERT INTO "series" VALUES(13,3,4,'points','Emulated GPU','Emulated GPU','sm_80','0,8192,16384,32768,65536,102400,135168,167936',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,NULL,NULL,'block',4,0,'native','block',8,1.0,0.1,0.04,1.0,16.0,2048.0,2.0,0.1,64,16,4,1024,2,32,4,64,32,1024,65536,65536,255,256,167936,166912,1024,128,0,1,0,NULL,4.0,64.0,128.0,32.0,64.0,0.0,16.0,32.0,1024.0,1024.0,0.0,1.0,64.0,196608,1,65536.0,2,5.3125,0.0,50.0,32.0,0.871,4.0,8.0,18.0,25.0,24.0,23.0,33.0,206.0,245.0,21.0,2.0,1.3,5.93750000000000041633e-02,400.0,1.5,2.4,32,0.3696,15.31,1.528,3.836,14.33,1.019,2.043,2.107,0.1236,0.1178,0.4551,4.182,0.3267,0.7602,0.7946,0.7107,0.5354,0.03954,0.1537,0.0492,0.4948,0.627,0.08813,0.1048,0.04026,1.537,1.107,2.175,0.5,0.5,0.2,1.0,1.0,1.0,1.0,0.105,0.3674,0.2,0.0,0.0,0.0,0.0,0.0,'');
CREATE TABLE shards (
    sweep INTEGER NOT NULL REFERENCES sweeps,
    shard INTEGER NOT NULL,
    shard_count INTEGER NOT NULL,
    command TEXT NOT NULL,
    PRIMARY KEY (sweep, shard_count, shard)
);
INSERT INTO "shards" VALUES(1,1,1,'warpwise sweep --file study.sweep --db dumped.db');
CREATE TABLE stretches (
    sweep INTEGER NOT NULL REFERENCES sweeps,
    first_point INTEGER NOT NULL,
    end_point INTEGER NOT NULL,  -- one past the last
    PRIMARY KEY (sweep, first_point)
);
INSERT INTO "stretches" VALUES(1,0,8);
INSERT INTO "stretches" VALUES(2,0,6);
INSERT INTO "stretches" VALUES(3,0,7);
CREATE TABLE sweep_knobs (
    sweep INTEGER NOT NULL REFERENCES sweeps,
    position INTEGER NOT NULL,
    knob TEXT NOT NULL,
    varies INTEGER NOT NULL,     -- 0: set to one value
    typed TEXT, "factors" TEXT, "stride" INTEGER,
    PRIMARY KEY (sweep, position)
);
INSERT INTO "sweep_knobs" VALUES(1,1,'gpu',1,'a100,card.ini',NULL,NULL);
INSERT INTO "sweep_knobs" VALUES(1,2,'regs',1,'32:40:8',NULL,NULL);
INSERT INTO "sweep_knobs" VALUES(1,3,'block',1,'128:256:x2',NULL,NULL);
INSERT INTO "sweep_knobs" VALUES(1,4,'clock',0,'1400 MHz',NULL,NULL);
INSERT INTO "sweep_knobs" VALUES(3,1,'block',1,NULL,NULL,NULL);
INSERT INTO "sweep_knobs" VALUES(3,2,'grid',1,NULL,NULL,NULL);
INSERT INTO "sweep_knobs" VALUES(3,3,'work',1,NULL,NULL,NULL);
INSERT INTO "sweep_knobs" VALUES(3,4,'regs',1,NULL,NULL,NULL);
INSERT INTO "sweep_knobs" VALUES(3,5,'smem',1,NULL,NULL,NULL);
INSERT INTO "sweep_knobs" VALUES(3,6,'clock',1,NULL,NULL,NULL);
CREATE TABLE sweeps (
    sweep INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,          -- the command that made it
    name TEXT,
    digest TEXT UNIQUE,          -- of all that decides its rows; equal digests are one sweep
    model_version TEXT NOT NULL,
    constraints TEXT,
    points INTEGER,              -- in its space, before constraints
    command TEXT NOT NULL,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
INSERT INTO "sweeps" VALUES(1,'sweep','frozen','60625a2681ce5cea','1.1.0','block * regs <= 8192',8,'warpwise sweep --file study.sweep --db dumped.db','2026-12-31T03:50:44Z');
INSERT INTO "sweeps" VALUES(2,'queues',NULL,'7e12753187b8d51a','1.1.0',NULL,6,'warpwise queues pipeline.graph --db dumped.db','2026-12-31T03:50:44Z');
INSERT INTO "sweeps" VALUES(3,'validate',NULL,'ab12671b3073eedf','1.1.0',NULL,7,'warpwise validate results --db dumped.db','2026-12-31T03:50:45Z');
CREATE TABLE "validation_scores_rows" (sweep INTEGER REFERENCES sweeps, "family", "points", "blind_points", "blind_median_percent", "blind_mean_percent", "blind_worst_percent", "anchored_points", "anchored_median_percent", "anchored_mean_percent", "anchored_worst_percent", "ranked_kernels", "rank_correlation", "pick_loss_percent", "worst_pick_loss_percent");
INSERT INTO "validation_scores_rows" VALUES(3,'queues',1,1,1.81818181818176327624e+00,1.81818181818176327624e+00,1.81818181818176327624e+00,0,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "validation_scores_rows" VALUES(3,'spills',2,2,145.844675862264,145.844675862264,2.18770110132121061493e+02,1,3.16424573270526309442e+02,3.16424573270526309442e+02,3.16424573270526309442e+02,0,NULL,NULL,NULL);
INSERT INTO "validation_scores_rows" VALUES(3,NULL,3,3,7.29192415924069479169e+01,9.78358445142365837875e+01,2.18770110132121061493e+02,1,3.16424573270526309442e+02,3.16424573270526309442e+02,3.16424573270526309442e+02,0,NULL,NULL,NULL);
CREATE INDEX series_of_profile ON series (profile);
CREATE INDEX measurements_of_point ON measurements (id);
CREATE TRIGGER sweeps_delete BEFORE DELETE ON sweeps BEGIN
    DELETE FROM series WHERE sweep = old.sweep;
    DELETE FROM profiles WHERE sweep = old.sweep;
    DELETE FROM sweep_knobs WHERE sweep = old.sweep;
    DELETE FROM shards WHERE sweep = old.sweep;
    DELETE FROM stretches WHERE sweep = old.sweep;
END;
CREATE TRIGGER series_delete BEFORE DELETE ON series BEGIN
    DELETE FROM measurements WHERE id >= old.series << 36 AND id < (old.series + 1) << 36;
    DELETE FROM points WHERE id >= old.series << 36 AND id < (old.series + 1) << 36;
END;
CREATE VIEW "queue_results" AS SELECT * FROM "queue_results_rows";
CREATE TRIGGER "queue_results_delete" BEFORE DELETE ON sweeps BEGIN DELETE FROM "queue_results_rows" WHERE sweep = old.sweep; END;
CREATE VIEW results AS
SELECT s.sweep, iif(s.role = 'points', p.id - (s.series << 36), NULL) AS point, s.profile, f.file, f.launch, f.kernel, s.gpu, coalesce(p."block", s."block", NULL) AS "block", coalesce(p."block_x", s."block_x", NULL) AS "block_x", coalesce(p."block_z", s."block_z", NULL) AS "block_z", coalesce(p."grid", s."grid", p."grid_used") AS "grid", coalesce(p."work", s."work", NULL) AS "work", coalesce(p."regs", s."regs", p."regs_used") AS "regs", coalesce(s."min_blocks", NULL) AS "min_blocks", coalesce(p."smem", s."smem", NULL) AS "smem", coalesce(s."carveout", p."carveout_used") AS "carveout", coalesce(s."barriers", NULL) AS "barriers", coalesce(s."cluster", NULL) AS "cluster", coalesce(p."clock", s."clock", NULL) AS "clock", coalesce(s."execution", NULL) AS "execution", coalesce(s."scheduler", NULL) AS "scheduler", coalesce(s."allocation", NULL) AS "allocation", p."launchable", p."time_us", p."time_low_us", p."time_high_us", p."bottleneck", p."occupancy", p."limiters", p."blocks_per_sm", p."warps_per_sm", p."regs_used", p."grid_used", p."carveout_used", p."waves", p."bound_us", p."tail_us", p."overhead_us", p."anchored", p."is_profiled_point", p."instructions", p."flops", p."dram_bytes", p."spill_loads_per_warp", p."spill_stores_per_warp", p."spill_bytes_per_thread", p."phase_divergence", p."scheduler_bound_us", p."working_warps", p."swap_threshold", p."swapped_bytes", p."swap_accesses", p."register_hit_share", p."smem_hit_share", p."rewritten_threads", p."rewritten_smem_bytes", p."folded_warps", p."added_regs", p."shuffled_bytes", p."tasks_per_warp", p."uneven_tail_share", p."speedup_low", p."speedup_high", p."l1_load_hit_share", p."l2_traffic_bytes", p."stall_issue", p."stall_dependency", p."stall_memory", p."stall_throttle", p."stall_barrier", p."stall_block_exit", p."load_issue", p."load_fp32", p."load_integer", p."load_fp64", p."load_special", p."load_tensor", p."load_lsu", p."load_l1", p."load_l2", p."load_dram", p."load_atomics", f.baseline_us / p.time_us AS speedup, f.baseline_us, f.measured_us, coalesce(s."execution.unroll", NULL) AS "execution.unroll", coalesce(s."execution.warps", NULL) AS "execution.warps", coalesce(s."scheduler.group", NULL) AS "scheduler.group", coalesce(s."fetch.width", NULL) AS "fetch.width", coalesce(s."zorua.threshold", NULL) AS "zorua.threshold", coalesce(s."zorua.step", NULL) AS "zorua.step", coalesce(s."zorua.max_threshold", NULL) AS "zorua.max_threshold", coalesce(s."zorua.deadband", NULL) AS "zorua.deadband", coalesce(s."zorua.epoch", NULL) AS "zorua.epoch", coalesce(s."zorua.table_latency", NULL) AS "zorua.table_latency", coalesce(s."zorua.swap_heat", NULL) AS "zorua.swap_heat", coalesce(s."zorua.logical_warps", NULL) AS "zorua.logical_warps", coalesce(s."zorua.logical_blocks", NULL) AS "zorua.logical_blocks", coalesce(s."zorua.regs_unit", NULL) AS "zorua.regs_unit", coalesce(s."zorua.smem_unit", NULL) AS "zorua.smem_unit", coalesce(s."gpu.sm_count", NULL) AS "gpu.sm_count", coalesce(s."gpu.warp_size", NULL) AS "gpu.warp_size", coalesce(s."gpu.schedulers", NULL) AS "gpu.schedulers", coalesce(s."gpu.max_warps_per_sm", NULL) AS "gpu.max_warps_per_sm", coalesce(s."gpu.max_blocks_per_sm", NULL) AS "gpu.max_blocks_per_sm", coalesce(s."gpu.max_threads_per_block", NULL) AS "gpu.max_threads_per_block", coalesce(s."gpu.regs_per_sm", NULL) AS "gpu.regs_per_sm", coalesce(s."gpu.regs_per_block", NULL) AS "gpu.regs_per_block", coalesce(s."gpu.max_regs_per_thread", NULL) AS "gpu.max_regs_per_thread", coalesce(s."gpu.reg_granule", NULL) AS "gpu.reg_granule", coalesce(s."gpu.smem_per_sm_bytes", NULL) AS "gpu.smem_per_sm_bytes", coalesce(s."gpu.smem_per_block_max_bytes", NULL) AS "gpu.smem_per_block_max_bytes", coalesce(s."gpu.smem_reserved_bytes", NULL) AS "gpu.smem_reserved_bytes", coalesce(s."gpu.smem_granule_bytes", NULL) AS "gpu.smem_granule_bytes", coalesce(s."gpu.named_barriers_per_sm", NULL) AS "gpu.named_barriers_per_sm", coalesce(s."gpu.max_cluster_blocks", NULL) AS "gpu.max_cluster_blocks", coalesce(s."gpu.sgprs_per_scheduler", NULL) AS "gpu.sgprs_per_scheduler", coalesce(p."gpu.clock_mhz", s."gpu.clock_mhz", NULL) AS "gpu.clock_mhz", coalesce(s."gpu.issue_per_cycle", NULL) AS "gpu.issue_per_cycle", coalesce(s."gpu.fp32_lanes", NULL) AS "gpu.fp32_lanes", coalesce(s."gpu.fp16_lanes", NULL) AS "gpu.fp16_lanes", coalesce(s."gpu.fp64_lanes", NULL) AS "gpu.fp64_lanes", coalesce(s."gpu.integer_lanes", NULL) AS "gpu.integer_lanes", coalesce(s."gpu.multiply_lanes", NULL) AS "gpu.multiply_lanes", coalesce(s."gpu.special_lanes", NULL) AS "gpu.special_lanes", coalesce(s."gpu.lsu_lanes", NULL) AS "gpu.lsu_lanes", coalesce(s."gpu.tensor_macs_per_cycle", NULL) AS "gpu.tensor_macs_per_cycle", coalesce(s."gpu.tensor_wide_macs_per_cycle", NULL) AS "gpu.tensor_wide_macs_per_cycle", coalesce(s."gpu.tensor_fp64_macs_per_cycle", NULL) AS "gpu.tensor_fp64_macs_per_cycle", coalesce(s."gpu.l1_wavefronts_per_cycle", NULL) AS "gpu.l1_wavefronts_per_cycle", coalesce(s."gpu.sm_l2_bytes_per_cycle", NULL) AS "gpu.sm_l2_bytes_per_cycle", coalesce(s."gpu.l1_bytes", NULL) AS "gpu.l1_bytes", coalesce(s."gpu.l1_is_unified", NULL) AS "gpu.l1_is_unified", coalesce(s."gpu.l2_bytes", NULL) AS "gpu.l2_bytes", coalesce(s."gpu.l2_partitions", NULL) AS "gpu.l2_partitions", coalesce(s."gpu.l2_bytes_per_cycle", NULL) AS "gpu.l2_bytes_per_cycle", coalesce(s."gpu.l2_floor_clock_mhz", NULL) AS "gpu.l2_floor_clock_mhz", coalesce(s."gpu.l2_packet_bytes", NULL) AS "gpu.l2_packet_bytes", coalesce(s."gpu.dram_gb_per_s", NULL) AS "gpu.dram_gb_per_s", coalesce(s."gpu.dram_efficiency", NULL) AS "gpu.dram_efficiency", coalesce(s."gpu.alu_latency_cycles", NULL) AS "gpu.alu_latency_cycles", coalesce(s."gpu.fp64_latency_cycles", NULL) AS "gpu.fp64_latency_cycles", coalesce(s."gpu.special_latency_cycles", NULL) AS "gpu.special_latency_cycles", coalesce(s."gpu.tensor_latency_cycles", NULL) AS "gpu.tensor_latency_cycles", coalesce(s."gpu.shuffle_latency_cycles", NULL) AS "gpu.shuffle_latency_cycles", coalesce(s."gpu.shared_latency_cycles", NULL) AS "gpu.shared_latency_cycles", coalesce(s."gpu.l1_latency_cycles", NULL) AS "gpu.l1_latency_cycles", coalesce(s."gpu.l2_latency_cycles", NULL) AS "gpu.l2_latency_cycles", coalesce(s."gpu.dram_extra_latency_ns", NULL) AS "gpu.dram_extra_latency_ns", coalesce(s."gpu.barrier_base_cycles", NULL) AS "gpu.barrier_base_cycles", coalesce(s."gpu.barrier_per_warp_cycles", NULL) AS "gpu.barrier_per_warp_cycles", coalesce(s."gpu.atomic_same_address_cycles", NULL) AS "gpu.atomic_same_address_cycles", coalesce(s."gpu.atomic_sectors_per_cycle", NULL) AS "gpu.atomic_sectors_per_cycle", coalesce(s."gpu.block_refill_cycles", NULL) AS "gpu.block_refill_cycles", coalesce(s."gpu.block_dispatch_cycles", NULL) AS "gpu.block_dispatch_cycles", coalesce(s."gpu.launch_overhead_us", NULL) AS "gpu.launch_overhead_us", coalesce(s."gpu.hardware_queues", NULL) AS "gpu.hardware_queues", coalesce(s."model.dependent_share", NULL) AS "model.dependent_share", coalesce(s."model.branch_cycles", NULL) AS "model.branch_cycles", coalesce(s."model.pipe_parallelism", NULL) AS "model.pipe_parallelism", coalesce(s."model.tensor_parallelism", NULL) AS "model.tensor_parallelism", coalesce(s."model.debug_cycles", NULL) AS "model.debug_cycles", coalesce(s."model.compare_share", NULL) AS "model.compare_share", coalesce(s."model.load_batching", NULL) AS "model.load_batching", coalesce(s."model.staged_batching", NULL) AS "model.staged_batching", coalesce(s."model.load_register_share", NULL) AS "model.load_register_share", coalesce(s."model.latency_overlap", NULL) AS "model.latency_overlap", coalesce(s."model.miss_independence", NULL) AS "model.miss_independence", coalesce(s."model.tile_sharing", NULL) AS "model.tile_sharing", coalesce(s."model.async_exposure", NULL) AS "model.async_exposure", coalesce(s."model.barrier_lockstep", NULL) AS "model.barrier_lockstep", coalesce(s."model.start_lockstep", NULL) AS "model.start_lockstep", coalesce(s."model.pipe_interference", NULL) AS "model.pipe_interference", coalesce(s."model.l1_interference", NULL) AS "model.l1_interference", coalesce(s."model.memory_queueing", NULL) AS "model.memory_queueing", coalesce(s."model.operand_conflicts", NULL) AS "model.operand_conflicts", coalesce(s."model.dram_turnaround", NULL) AS "model.dram_turnaround", coalesce(s."model.dram_scatter", NULL) AS "model.dram_scatter", coalesce(s."model.refill_exposure", NULL) AS "model.refill_exposure", coalesce(s."model.short_phase_skew", NULL) AS "model.short_phase_skew", coalesce(s."model.memory_skew", NULL) AS "model.memory_skew", coalesce(s."model.contention_skew", NULL) AS "model.contention_skew", coalesce(s."model.idle_warp_skew", NULL) AS "model.idle_warp_skew", coalesce(s."model.divergence_skew", NULL) AS "model.divergence_skew", coalesce(s."model.block_skew", NULL) AS "model.block_skew", coalesce(s."model.l1_pressure_exponent", NULL) AS "model.l1_pressure_exponent", coalesce(s."model.l2_pressure_exponent", NULL) AS "model.l2_pressure_exponent", coalesce(s."model.hot_spill_share", NULL) AS "model.hot_spill_share", coalesce(s."model.with_crowding", NULL) AS "model.with_crowding", coalesce(s."model.with_replays", NULL) AS "model.with_replays", coalesce(s."model.with_atomics", NULL) AS "model.with_atomics", coalesce(s."model.with_local_latency", NULL) AS "model.with_local_latency", coalesce(s."model.saturated_spread", NULL) AS "model.saturated_spread", coalesce(s."model.latency_spread", NULL) AS "model.latency_spread", coalesce(s."model.what_if_spread", NULL) AS "model.what_if_spread", coalesce(s."model.accumulator_regs", NULL) AS "model.accumulator_regs", coalesce(s."model.l2_request_sectors", NULL) AS "model.l2_request_sectors", coalesce(s."model.line_sharing", NULL) AS "model.line_sharing", coalesce(s."model.l2_write_cost", NULL) AS "model.l2_write_cost", coalesce(s."model.cold_start_cycles", NULL) AS "model.cold_start_cycles"
FROM profiles f JOIN series s USING (profile)
CROSS JOIN points p ON p.id >= s.series << 36 AND p.id < (s.series + 1) << 36
WHERE s.role = 'points';
CREATE VIEW baselines AS
SELECT s.sweep, iif(s.role = 'points', p.id - (s.series << 36), NULL) AS point, s.profile, f.file, f.launch, f.kernel, s.gpu, coalesce(p."block", s."block", NULL) AS "block", coalesce(p."block_x", s."block_x", NULL) AS "block_x", coalesce(p."block_z", s."block_z", NULL) AS "block_z", coalesce(p."grid", s."grid", p."grid_used") AS "grid", coalesce(p."work", s."work", NULL) AS "work", coalesce(p."regs", s."regs", p."regs_used") AS "regs", coalesce(s."min_blocks", NULL) AS "min_blocks", coalesce(p."smem", s."smem", NULL) AS "smem", coalesce(s."carveout", p."carveout_used") AS "carveout", coalesce(s."barriers", NULL) AS "barriers", coalesce(s."cluster", NULL) AS "cluster", coalesce(p."clock", s."clock", NULL) AS "clock", coalesce(s."execution", NULL) AS "execution", coalesce(s."scheduler", NULL) AS "scheduler", coalesce(s."allocation", NULL) AS "allocation", p."launchable", p."time_us", p."time_low_us", p."time_high_us", p."bottleneck", p."occupancy", p."limiters", p."blocks_per_sm", p."warps_per_sm", p."regs_used", p."grid_used", p."carveout_used", p."waves", p."bound_us", p."tail_us", p."overhead_us", p."anchored", p."is_profiled_point", p."instructions", p."flops", p."dram_bytes", p."spill_loads_per_warp", p."spill_stores_per_warp", p."spill_bytes_per_thread", p."phase_divergence", p."scheduler_bound_us", p."working_warps", p."swap_threshold", p."swapped_bytes", p."swap_accesses", p."register_hit_share", p."smem_hit_share", p."rewritten_threads", p."rewritten_smem_bytes", p."folded_warps", p."added_regs", p."shuffled_bytes", p."tasks_per_warp", p."uneven_tail_share", p."speedup_low", p."speedup_high", p."l1_load_hit_share", p."l2_traffic_bytes", p."stall_issue", p."stall_dependency", p."stall_memory", p."stall_throttle", p."stall_barrier", p."stall_block_exit", p."load_issue", p."load_fp32", p."load_integer", p."load_fp64", p."load_special", p."load_tensor", p."load_lsu", p."load_l1", p."load_l2", p."load_dram", p."load_atomics", f.baseline_us / p.time_us AS speedup, f.baseline_us, f.measured_us, coalesce(s."execution.unroll", NULL) AS "execution.unroll", coalesce(s."execution.warps", NULL) AS "execution.warps", coalesce(s."scheduler.group", NULL) AS "scheduler.group", coalesce(s."fetch.width", NULL) AS "fetch.width", coalesce(s."zorua.threshold", NULL) AS "zorua.threshold", coalesce(s."zorua.step", NULL) AS "zorua.step", coalesce(s."zorua.max_threshold", NULL) AS "zorua.max_threshold", coalesce(s."zorua.deadband", NULL) AS "zorua.deadband", coalesce(s."zorua.epoch", NULL) AS "zorua.epoch", coalesce(s."zorua.table_latency", NULL) AS "zorua.table_latency", coalesce(s."zorua.swap_heat", NULL) AS "zorua.swap_heat", coalesce(s."zorua.logical_warps", NULL) AS "zorua.logical_warps", coalesce(s."zorua.logical_blocks", NULL) AS "zorua.logical_blocks", coalesce(s."zorua.regs_unit", NULL) AS "zorua.regs_unit", coalesce(s."zorua.smem_unit", NULL) AS "zorua.smem_unit", coalesce(s."gpu.sm_count", NULL) AS "gpu.sm_count", coalesce(s."gpu.warp_size", NULL) AS "gpu.warp_size", coalesce(s."gpu.schedulers", NULL) AS "gpu.schedulers", coalesce(s."gpu.max_warps_per_sm", NULL) AS "gpu.max_warps_per_sm", coalesce(s."gpu.max_blocks_per_sm", NULL) AS "gpu.max_blocks_per_sm", coalesce(s."gpu.max_threads_per_block", NULL) AS "gpu.max_threads_per_block", coalesce(s."gpu.regs_per_sm", NULL) AS "gpu.regs_per_sm", coalesce(s."gpu.regs_per_block", NULL) AS "gpu.regs_per_block", coalesce(s."gpu.max_regs_per_thread", NULL) AS "gpu.max_regs_per_thread", coalesce(s."gpu.reg_granule", NULL) AS "gpu.reg_granule", coalesce(s."gpu.smem_per_sm_bytes", NULL) AS "gpu.smem_per_sm_bytes", coalesce(s."gpu.smem_per_block_max_bytes", NULL) AS "gpu.smem_per_block_max_bytes", coalesce(s."gpu.smem_reserved_bytes", NULL) AS "gpu.smem_reserved_bytes", coalesce(s."gpu.smem_granule_bytes", NULL) AS "gpu.smem_granule_bytes", coalesce(s."gpu.named_barriers_per_sm", NULL) AS "gpu.named_barriers_per_sm", coalesce(s."gpu.max_cluster_blocks", NULL) AS "gpu.max_cluster_blocks", coalesce(s."gpu.sgprs_per_scheduler", NULL) AS "gpu.sgprs_per_scheduler", coalesce(p."gpu.clock_mhz", s."gpu.clock_mhz", NULL) AS "gpu.clock_mhz", coalesce(s."gpu.issue_per_cycle", NULL) AS "gpu.issue_per_cycle", coalesce(s."gpu.fp32_lanes", NULL) AS "gpu.fp32_lanes", coalesce(s."gpu.fp16_lanes", NULL) AS "gpu.fp16_lanes", coalesce(s."gpu.fp64_lanes", NULL) AS "gpu.fp64_lanes", coalesce(s."gpu.integer_lanes", NULL) AS "gpu.integer_lanes", coalesce(s."gpu.multiply_lanes", NULL) AS "gpu.multiply_lanes", coalesce(s."gpu.special_lanes", NULL) AS "gpu.special_lanes", coalesce(s."gpu.lsu_lanes", NULL) AS "gpu.lsu_lanes", coalesce(s."gpu.tensor_macs_per_cycle", NULL) AS "gpu.tensor_macs_per_cycle", coalesce(s."gpu.tensor_wide_macs_per_cycle", NULL) AS "gpu.tensor_wide_macs_per_cycle", coalesce(s."gpu.tensor_fp64_macs_per_cycle", NULL) AS "gpu.tensor_fp64_macs_per_cycle", coalesce(s."gpu.l1_wavefronts_per_cycle", NULL) AS "gpu.l1_wavefronts_per_cycle", coalesce(s."gpu.sm_l2_bytes_per_cycle", NULL) AS "gpu.sm_l2_bytes_per_cycle", coalesce(s."gpu.l1_bytes", NULL) AS "gpu.l1_bytes", coalesce(s."gpu.l1_is_unified", NULL) AS "gpu.l1_is_unified", coalesce(s."gpu.l2_bytes", NULL) AS "gpu.l2_bytes", coalesce(s."gpu.l2_partitions", NULL) AS "gpu.l2_partitions", coalesce(s."gpu.l2_bytes_per_cycle", NULL) AS "gpu.l2_bytes_per_cycle", coalesce(s."gpu.l2_floor_clock_mhz", NULL) AS "gpu.l2_floor_clock_mhz", coalesce(s."gpu.l2_packet_bytes", NULL) AS "gpu.l2_packet_bytes", coalesce(s."gpu.dram_gb_per_s", NULL) AS "gpu.dram_gb_per_s", coalesce(s."gpu.dram_efficiency", NULL) AS "gpu.dram_efficiency", coalesce(s."gpu.alu_latency_cycles", NULL) AS "gpu.alu_latency_cycles", coalesce(s."gpu.fp64_latency_cycles", NULL) AS "gpu.fp64_latency_cycles", coalesce(s."gpu.special_latency_cycles", NULL) AS "gpu.special_latency_cycles", coalesce(s."gpu.tensor_latency_cycles", NULL) AS "gpu.tensor_latency_cycles", coalesce(s."gpu.shuffle_latency_cycles", NULL) AS "gpu.shuffle_latency_cycles", coalesce(s."gpu.shared_latency_cycles", NULL) AS "gpu.shared_latency_cycles", coalesce(s."gpu.l1_latency_cycles", NULL) AS "gpu.l1_latency_cycles", coalesce(s."gpu.l2_latency_cycles", NULL) AS "gpu.l2_latency_cycles", coalesce(s."gpu.dram_extra_latency_ns", NULL) AS "gpu.dram_extra_latency_ns", coalesce(s."gpu.barrier_base_cycles", NULL) AS "gpu.barrier_base_cycles", coalesce(s."gpu.barrier_per_warp_cycles", NULL) AS "gpu.barrier_per_warp_cycles", coalesce(s."gpu.atomic_same_address_cycles", NULL) AS "gpu.atomic_same_address_cycles", coalesce(s."gpu.atomic_sectors_per_cycle", NULL) AS "gpu.atomic_sectors_per_cycle", coalesce(s."gpu.block_refill_cycles", NULL) AS "gpu.block_refill_cycles", coalesce(s."gpu.block_dispatch_cycles", NULL) AS "gpu.block_dispatch_cycles", coalesce(s."gpu.launch_overhead_us", NULL) AS "gpu.launch_overhead_us", coalesce(s."gpu.hardware_queues", NULL) AS "gpu.hardware_queues", coalesce(s."model.dependent_share", NULL) AS "model.dependent_share", coalesce(s."model.branch_cycles", NULL) AS "model.branch_cycles", coalesce(s."model.pipe_parallelism", NULL) AS "model.pipe_parallelism", coalesce(s."model.tensor_parallelism", NULL) AS "model.tensor_parallelism", coalesce(s."model.debug_cycles", NULL) AS "model.debug_cycles", coalesce(s."model.compare_share", NULL) AS "model.compare_share", coalesce(s."model.load_batching", NULL) AS "model.load_batching", coalesce(s."model.staged_batching", NULL) AS "model.staged_batching", coalesce(s."model.load_register_share", NULL) AS "model.load_register_share", coalesce(s."model.latency_overlap", NULL) AS "model.latency_overlap", coalesce(s."model.miss_independence", NULL) AS "model.miss_independence", coalesce(s."model.tile_sharing", NULL) AS "model.tile_sharing", coalesce(s."model.async_exposure", NULL) AS "model.async_exposure", coalesce(s."model.barrier_lockstep", NULL) AS "model.barrier_lockstep", coalesce(s."model.start_lockstep", NULL) AS "model.start_lockstep", coalesce(s."model.pipe_interference", NULL) AS "model.pipe_interference", coalesce(s."model.l1_interference", NULL) AS "model.l1_interference", coalesce(s."model.memory_queueing", NULL) AS "model.memory_queueing", coalesce(s."model.operand_conflicts", NULL) AS "model.operand_conflicts", coalesce(s."model.dram_turnaround", NULL) AS "model.dram_turnaround", coalesce(s."model.dram_scatter", NULL) AS "model.dram_scatter", coalesce(s."model.refill_exposure", NULL) AS "model.refill_exposure", coalesce(s."model.short_phase_skew", NULL) AS "model.short_phase_skew", coalesce(s."model.memory_skew", NULL) AS "model.memory_skew", coalesce(s."model.contention_skew", NULL) AS "model.contention_skew", coalesce(s."model.idle_warp_skew", NULL) AS "model.idle_warp_skew", coalesce(s."model.divergence_skew", NULL) AS "model.divergence_skew", coalesce(s."model.block_skew", NULL) AS "model.block_skew", coalesce(s."model.l1_pressure_exponent", NULL) AS "model.l1_pressure_exponent", coalesce(s."model.l2_pressure_exponent", NULL) AS "model.l2_pressure_exponent", coalesce(s."model.hot_spill_share", NULL) AS "model.hot_spill_share", coalesce(s."model.with_crowding", NULL) AS "model.with_crowding", coalesce(s."model.with_replays", NULL) AS "model.with_replays", coalesce(s."model.with_atomics", NULL) AS "model.with_atomics", coalesce(s."model.with_local_latency", NULL) AS "model.with_local_latency", coalesce(s."model.saturated_spread", NULL) AS "model.saturated_spread", coalesce(s."model.latency_spread", NULL) AS "model.latency_spread", coalesce(s."model.what_if_spread", NULL) AS "model.what_if_spread", coalesce(s."model.accumulator_regs", NULL) AS "model.accumulator_regs", coalesce(s."model.l2_request_sectors", NULL) AS "model.l2_request_sectors", coalesce(s."model.line_sharing", NULL) AS "model.line_sharing", coalesce(s."model.l2_write_cost", NULL) AS "model.l2_write_cost", coalesce(s."model.cold_start_cycles", NULL) AS "model.cold_start_cycles"
FROM profiles f JOIN series s USING (profile)
CROSS JOIN points p ON p.id = s.series << 36
WHERE s.role = 'baseline';
CREATE VIEW profiled AS
SELECT s.sweep, iif(s.role = 'points', p.id - (s.series << 36), NULL) AS point, s.profile, f.file, f.launch, f.kernel, s.gpu, coalesce(p."block", s."block", NULL) AS "block", coalesce(p."block_x", s."block_x", NULL) AS "block_x", coalesce(p."block_z", s."block_z", NULL) AS "block_z", coalesce(p."grid", s."grid", p."grid_used") AS "grid", coalesce(p."work", s."work", NULL) AS "work", coalesce(p."regs", s."regs", p."regs_used") AS "regs", coalesce(s."min_blocks", NULL) AS "min_blocks", coalesce(p."smem", s."smem", NULL) AS "smem", coalesce(s."carveout", p."carveout_used") AS "carveout", coalesce(s."barriers", NULL) AS "barriers", coalesce(s."cluster", NULL) AS "cluster", coalesce(p."clock", s."clock", NULL) AS "clock", coalesce(s."execution", NULL) AS "execution", coalesce(s."scheduler", NULL) AS "scheduler", coalesce(s."allocation", NULL) AS "allocation", p."launchable", p."time_us", p."time_low_us", p."time_high_us", p."bottleneck", p."occupancy", p."limiters", p."blocks_per_sm", p."warps_per_sm", p."regs_used", p."grid_used", p."carveout_used", p."waves", p."bound_us", p."tail_us", p."overhead_us", p."anchored", p."is_profiled_point", p."instructions", p."flops", p."dram_bytes", p."spill_loads_per_warp", p."spill_stores_per_warp", p."spill_bytes_per_thread", p."phase_divergence", p."scheduler_bound_us", p."working_warps", p."swap_threshold", p."swapped_bytes", p."swap_accesses", p."register_hit_share", p."smem_hit_share", p."rewritten_threads", p."rewritten_smem_bytes", p."folded_warps", p."added_regs", p."shuffled_bytes", p."tasks_per_warp", p."uneven_tail_share", p."speedup_low", p."speedup_high", p."l1_load_hit_share", p."l2_traffic_bytes", p."stall_issue", p."stall_dependency", p."stall_memory", p."stall_throttle", p."stall_barrier", p."stall_block_exit", p."load_issue", p."load_fp32", p."load_integer", p."load_fp64", p."load_special", p."load_tensor", p."load_lsu", p."load_l1", p."load_l2", p."load_dram", p."load_atomics", f.baseline_us / p.time_us AS speedup, f.baseline_us, f.measured_us, coalesce(s."execution.unroll", NULL) AS "execution.unroll", coalesce(s."execution.warps", NULL) AS "execution.warps", coalesce(s."scheduler.group", NULL) AS "scheduler.group", coalesce(s."fetch.width", NULL) AS "fetch.width", coalesce(s."zorua.threshold", NULL) AS "zorua.threshold", coalesce(s."zorua.step", NULL) AS "zorua.step", coalesce(s."zorua.max_threshold", NULL) AS "zorua.max_threshold", coalesce(s."zorua.deadband", NULL) AS "zorua.deadband", coalesce(s."zorua.epoch", NULL) AS "zorua.epoch", coalesce(s."zorua.table_latency", NULL) AS "zorua.table_latency", coalesce(s."zorua.swap_heat", NULL) AS "zorua.swap_heat", coalesce(s."zorua.logical_warps", NULL) AS "zorua.logical_warps", coalesce(s."zorua.logical_blocks", NULL) AS "zorua.logical_blocks", coalesce(s."zorua.regs_unit", NULL) AS "zorua.regs_unit", coalesce(s."zorua.smem_unit", NULL) AS "zorua.smem_unit", coalesce(s."gpu.sm_count", NULL) AS "gpu.sm_count", coalesce(s."gpu.warp_size", NULL) AS "gpu.warp_size", coalesce(s."gpu.schedulers", NULL) AS "gpu.schedulers", coalesce(s."gpu.max_warps_per_sm", NULL) AS "gpu.max_warps_per_sm", coalesce(s."gpu.max_blocks_per_sm", NULL) AS "gpu.max_blocks_per_sm", coalesce(s."gpu.max_threads_per_block", NULL) AS "gpu.max_threads_per_block", coalesce(s."gpu.regs_per_sm", NULL) AS "gpu.regs_per_sm", coalesce(s."gpu.regs_per_block", NULL) AS "gpu.regs_per_block", coalesce(s."gpu.max_regs_per_thread", NULL) AS "gpu.max_regs_per_thread", coalesce(s."gpu.reg_granule", NULL) AS "gpu.reg_granule", coalesce(s."gpu.smem_per_sm_bytes", NULL) AS "gpu.smem_per_sm_bytes", coalesce(s."gpu.smem_per_block_max_bytes", NULL) AS "gpu.smem_per_block_max_bytes", coalesce(s."gpu.smem_reserved_bytes", NULL) AS "gpu.smem_reserved_bytes", coalesce(s."gpu.smem_granule_bytes", NULL) AS "gpu.smem_granule_bytes", coalesce(s."gpu.named_barriers_per_sm", NULL) AS "gpu.named_barriers_per_sm", coalesce(s."gpu.max_cluster_blocks", NULL) AS "gpu.max_cluster_blocks", coalesce(s."gpu.sgprs_per_scheduler", NULL) AS "gpu.sgprs_per_scheduler", coalesce(p."gpu.clock_mhz", s."gpu.clock_mhz", NULL) AS "gpu.clock_mhz", coalesce(s."gpu.issue_per_cycle", NULL) AS "gpu.issue_per_cycle", coalesce(s."gpu.fp32_lanes", NULL) AS "gpu.fp32_lanes", coalesce(s."gpu.fp16_lanes", NULL) AS "gpu.fp16_lanes", coalesce(s."gpu.fp64_lanes", NULL) AS "gpu.fp64_lanes", coalesce(s."gpu.integer_lanes", NULL) AS "gpu.integer_lanes", coalesce(s."gpu.multiply_lanes", NULL) AS "gpu.multiply_lanes", coalesce(s."gpu.special_lanes", NULL) AS "gpu.special_lanes", coalesce(s."gpu.lsu_lanes", NULL) AS "gpu.lsu_lanes", coalesce(s."gpu.tensor_macs_per_cycle", NULL) AS "gpu.tensor_macs_per_cycle", coalesce(s."gpu.tensor_wide_macs_per_cycle", NULL) AS "gpu.tensor_wide_macs_per_cycle", coalesce(s."gpu.tensor_fp64_macs_per_cycle", NULL) AS "gpu.tensor_fp64_macs_per_cycle", coalesce(s."gpu.l1_wavefronts_per_cycle", NULL) AS "gpu.l1_wavefronts_per_cycle", coalesce(s."gpu.sm_l2_bytes_per_cycle", NULL) AS "gpu.sm_l2_bytes_per_cycle", coalesce(s."gpu.l1_bytes", NULL) AS "gpu.l1_bytes", coalesce(s."gpu.l1_is_unified", NULL) AS "gpu.l1_is_unified", coalesce(s."gpu.l2_bytes", NULL) AS "gpu.l2_bytes", coalesce(s."gpu.l2_partitions", NULL) AS "gpu.l2_partitions", coalesce(s."gpu.l2_bytes_per_cycle", NULL) AS "gpu.l2_bytes_per_cycle", coalesce(s."gpu.l2_floor_clock_mhz", NULL) AS "gpu.l2_floor_clock_mhz", coalesce(s."gpu.l2_packet_bytes", NULL) AS "gpu.l2_packet_bytes", coalesce(s."gpu.dram_gb_per_s", NULL) AS "gpu.dram_gb_per_s", coalesce(s."gpu.dram_efficiency", NULL) AS "gpu.dram_efficiency", coalesce(s."gpu.alu_latency_cycles", NULL) AS "gpu.alu_latency_cycles", coalesce(s."gpu.fp64_latency_cycles", NULL) AS "gpu.fp64_latency_cycles", coalesce(s."gpu.special_latency_cycles", NULL) AS "gpu.special_latency_cycles", coalesce(s."gpu.tensor_latency_cycles", NULL) AS "gpu.tensor_latency_cycles", coalesce(s."gpu.shuffle_latency_cycles", NULL) AS "gpu.shuffle_latency_cycles", coalesce(s."gpu.shared_latency_cycles", NULL) AS "gpu.shared_latency_cycles", coalesce(s."gpu.l1_latency_cycles", NULL) AS "gpu.l1_latency_cycles", coalesce(s."gpu.l2_latency_cycles", NULL) AS "gpu.l2_latency_cycles", coalesce(s."gpu.dram_extra_latency_ns", NULL) AS "gpu.dram_extra_latency_ns", coalesce(s."gpu.barrier_base_cycles", NULL) AS "gpu.barrier_base_cycles", coalesce(s."gpu.barrier_per_warp_cycles", NULL) AS "gpu.barrier_per_warp_cycles", coalesce(s."gpu.atomic_same_address_cycles", NULL) AS "gpu.atomic_same_address_cycles", coalesce(s."gpu.atomic_sectors_per_cycle", NULL) AS "gpu.atomic_sectors_per_cycle", coalesce(s."gpu.block_refill_cycles", NULL) AS "gpu.block_refill_cycles", coalesce(s."gpu.block_dispatch_cycles", NULL) AS "gpu.block_dispatch_cycles", coalesce(s."gpu.launch_overhead_us", NULL) AS "gpu.launch_overhead_us", coalesce(s."gpu.hardware_queues", NULL) AS "gpu.hardware_queues", coalesce(s."model.dependent_share", NULL) AS "model.dependent_share", coalesce(s."model.branch_cycles", NULL) AS "model.branch_cycles", coalesce(s."model.pipe_parallelism", NULL) AS "model.pipe_parallelism", coalesce(s."model.tensor_parallelism", NULL) AS "model.tensor_parallelism", coalesce(s."model.debug_cycles", NULL) AS "model.debug_cycles", coalesce(s."model.compare_share", NULL) AS "model.compare_share", coalesce(s."model.load_batching", NULL) AS "model.load_batching", coalesce(s."model.staged_batching", NULL) AS "model.staged_batching", coalesce(s."model.load_register_share", NULL) AS "model.load_register_share", coalesce(s."model.latency_overlap", NULL) AS "model.latency_overlap", coalesce(s."model.miss_independence", NULL) AS "model.miss_independence", coalesce(s."model.tile_sharing", NULL) AS "model.tile_sharing", coalesce(s."model.async_exposure", NULL) AS "model.async_exposure", coalesce(s."model.barrier_lockstep", NULL) AS "model.barrier_lockstep", coalesce(s."model.start_lockstep", NULL) AS "model.start_lockstep", coalesce(s."model.pipe_interference", NULL) AS "model.pipe_interference", coalesce(s."model.l1_interference", NULL) AS "model.l1_interference", coalesce(s."model.memory_queueing", NULL) AS "model.memory_queueing", coalesce(s."model.operand_conflicts", NULL) AS "model.operand_conflicts", coalesce(s."model.dram_turnaround", NULL) AS "model.dram_turnaround", coalesce(s."model.dram_scatter", NULL) AS "model.dram_scatter", coalesce(s."model.refill_exposure", NULL) AS "model.refill_exposure", coalesce(s."model.short_phase_skew", NULL) AS "model.short_phase_skew", coalesce(s."model.memory_skew", NULL) AS "model.memory_skew", coalesce(s."model.contention_skew", NULL) AS "model.contention_skew", coalesce(s."model.idle_warp_skew", NULL) AS "model.idle_warp_skew", coalesce(s."model.divergence_skew", NULL) AS "model.divergence_skew", coalesce(s."model.block_skew", NULL) AS "model.block_skew", coalesce(s."model.l1_pressure_exponent", NULL) AS "model.l1_pressure_exponent", coalesce(s."model.l2_pressure_exponent", NULL) AS "model.l2_pressure_exponent", coalesce(s."model.hot_spill_share", NULL) AS "model.hot_spill_share", coalesce(s."model.with_crowding", NULL) AS "model.with_crowding", coalesce(s."model.with_replays", NULL) AS "model.with_replays", coalesce(s."model.with_atomics", NULL) AS "model.with_atomics", coalesce(s."model.with_local_latency", NULL) AS "model.with_local_latency", coalesce(s."model.saturated_spread", NULL) AS "model.saturated_spread", coalesce(s."model.latency_spread", NULL) AS "model.latency_spread", coalesce(s."model.what_if_spread", NULL) AS "model.what_if_spread", coalesce(s."model.accumulator_regs", NULL) AS "model.accumulator_regs", coalesce(s."model.l2_request_sectors", NULL) AS "model.l2_request_sectors", coalesce(s."model.line_sharing", NULL) AS "model.line_sharing", coalesce(s."model.l2_write_cost", NULL) AS "model.l2_write_cost", coalesce(s."model.cold_start_cycles", NULL) AS "model.cold_start_cycles"
FROM profiles f JOIN series s USING (profile)
CROSS JOIN points p ON p.id = s.series << 36
WHERE s.role = 'profiled';
CREATE VIEW best AS
SELECT s.sweep, iif(s.role = 'points', p.id - (s.series << 36), NULL) AS point, s.profile, f.file, f.launch, f.kernel, s.gpu, coalesce(p."block", s."block", NULL) AS "block", coalesce(p."block_x", s."block_x", NULL) AS "block_x", coalesce(p."block_z", s."block_z", NULL) AS "block_z", coalesce(p."grid", s."grid", p."grid_used") AS "grid", coalesce(p."work", s."work", NULL) AS "work", coalesce(p."regs", s."regs", p."regs_used") AS "regs", coalesce(s."min_blocks", NULL) AS "min_blocks", coalesce(p."smem", s."smem", NULL) AS "smem", coalesce(s."carveout", p."carveout_used") AS "carveout", coalesce(s."barriers", NULL) AS "barriers", coalesce(s."cluster", NULL) AS "cluster", coalesce(p."clock", s."clock", NULL) AS "clock", coalesce(s."execution", NULL) AS "execution", coalesce(s."scheduler", NULL) AS "scheduler", coalesce(s."allocation", NULL) AS "allocation", p."launchable", p."time_us", p."time_low_us", p."time_high_us", p."bottleneck", p."occupancy", p."limiters", p."blocks_per_sm", p."warps_per_sm", p."regs_used", p."grid_used", p."carveout_used", p."waves", p."bound_us", p."tail_us", p."overhead_us", p."anchored", p."is_profiled_point", p."instructions", p."flops", p."dram_bytes", p."spill_loads_per_warp", p."spill_stores_per_warp", p."spill_bytes_per_thread", p."phase_divergence", p."scheduler_bound_us", p."working_warps", p."swap_threshold", p."swapped_bytes", p."swap_accesses", p."register_hit_share", p."smem_hit_share", p."rewritten_threads", p."rewritten_smem_bytes", p."folded_warps", p."added_regs", p."shuffled_bytes", p."tasks_per_warp", p."uneven_tail_share", p."speedup_low", p."speedup_high", p."l1_load_hit_share", p."l2_traffic_bytes", p."stall_issue", p."stall_dependency", p."stall_memory", p."stall_throttle", p."stall_barrier", p."stall_block_exit", p."load_issue", p."load_fp32", p."load_integer", p."load_fp64", p."load_special", p."load_tensor", p."load_lsu", p."load_l1", p."load_l2", p."load_dram", p."load_atomics", f.baseline_us / p.time_us AS speedup, f.baseline_us, f.measured_us, coalesce(s."execution.unroll", NULL) AS "execution.unroll", coalesce(s."execution.warps", NULL) AS "execution.warps", coalesce(s."scheduler.group", NULL) AS "scheduler.group", coalesce(s."fetch.width", NULL) AS "fetch.width", coalesce(s."zorua.threshold", NULL) AS "zorua.threshold", coalesce(s."zorua.step", NULL) AS "zorua.step", coalesce(s."zorua.max_threshold", NULL) AS "zorua.max_threshold", coalesce(s."zorua.deadband", NULL) AS "zorua.deadband", coalesce(s."zorua.epoch", NULL) AS "zorua.epoch", coalesce(s."zorua.table_latency", NULL) AS "zorua.table_latency", coalesce(s."zorua.swap_heat", NULL) AS "zorua.swap_heat", coalesce(s."zorua.logical_warps", NULL) AS "zorua.logical_warps", coalesce(s."zorua.logical_blocks", NULL) AS "zorua.logical_blocks", coalesce(s."zorua.regs_unit", NULL) AS "zorua.regs_unit", coalesce(s."zorua.smem_unit", NULL) AS "zorua.smem_unit", coalesce(s."gpu.sm_count", NULL) AS "gpu.sm_count", coalesce(s."gpu.warp_size", NULL) AS "gpu.warp_size", coalesce(s."gpu.schedulers", NULL) AS "gpu.schedulers", coalesce(s."gpu.max_warps_per_sm", NULL) AS "gpu.max_warps_per_sm", coalesce(s."gpu.max_blocks_per_sm", NULL) AS "gpu.max_blocks_per_sm", coalesce(s."gpu.max_threads_per_block", NULL) AS "gpu.max_threads_per_block", coalesce(s."gpu.regs_per_sm", NULL) AS "gpu.regs_per_sm", coalesce(s."gpu.regs_per_block", NULL) AS "gpu.regs_per_block", coalesce(s."gpu.max_regs_per_thread", NULL) AS "gpu.max_regs_per_thread", coalesce(s."gpu.reg_granule", NULL) AS "gpu.reg_granule", coalesce(s."gpu.smem_per_sm_bytes", NULL) AS "gpu.smem_per_sm_bytes", coalesce(s."gpu.smem_per_block_max_bytes", NULL) AS "gpu.smem_per_block_max_bytes", coalesce(s."gpu.smem_reserved_bytes", NULL) AS "gpu.smem_reserved_bytes", coalesce(s."gpu.smem_granule_bytes", NULL) AS "gpu.smem_granule_bytes", coalesce(s."gpu.named_barriers_per_sm", NULL) AS "gpu.named_barriers_per_sm", coalesce(s."gpu.max_cluster_blocks", NULL) AS "gpu.max_cluster_blocks", coalesce(s."gpu.sgprs_per_scheduler", NULL) AS "gpu.sgprs_per_scheduler", coalesce(p."gpu.clock_mhz", s."gpu.clock_mhz", NULL) AS "gpu.clock_mhz", coalesce(s."gpu.issue_per_cycle", NULL) AS "gpu.issue_per_cycle", coalesce(s."gpu.fp32_lanes", NULL) AS "gpu.fp32_lanes", coalesce(s."gpu.fp16_lanes", NULL) AS "gpu.fp16_lanes", coalesce(s."gpu.fp64_lanes", NULL) AS "gpu.fp64_lanes", coalesce(s."gpu.integer_lanes", NULL) AS "gpu.integer_lanes", coalesce(s."gpu.multiply_lanes", NULL) AS "gpu.multiply_lanes", coalesce(s."gpu.special_lanes", NULL) AS "gpu.special_lanes", coalesce(s."gpu.lsu_lanes", NULL) AS "gpu.lsu_lanes", coalesce(s."gpu.tensor_macs_per_cycle", NULL) AS "gpu.tensor_macs_per_cycle", coalesce(s."gpu.tensor_wide_macs_per_cycle", NULL) AS "gpu.tensor_wide_macs_per_cycle", coalesce(s."gpu.tensor_fp64_macs_per_cycle", NULL) AS "gpu.tensor_fp64_macs_per_cycle", coalesce(s."gpu.l1_wavefronts_per_cycle", NULL) AS "gpu.l1_wavefronts_per_cycle", coalesce(s."gpu.sm_l2_bytes_per_cycle", NULL) AS "gpu.sm_l2_bytes_per_cycle", coalesce(s."gpu.l1_bytes", NULL) AS "gpu.l1_bytes", coalesce(s."gpu.l1_is_unified", NULL) AS "gpu.l1_is_unified", coalesce(s."gpu.l2_bytes", NULL) AS "gpu.l2_bytes", coalesce(s."gpu.l2_partitions", NULL) AS "gpu.l2_partitions", coalesce(s."gpu.l2_bytes_per_cycle", NULL) AS "gpu.l2_bytes_per_cycle", coalesce(s."gpu.l2_floor_clock_mhz", NULL) AS "gpu.l2_floor_clock_mhz", coalesce(s."gpu.l2_packet_bytes", NULL) AS "gpu.l2_packet_bytes", coalesce(s."gpu.dram_gb_per_s", NULL) AS "gpu.dram_gb_per_s", coalesce(s."gpu.dram_efficiency", NULL) AS "gpu.dram_efficiency", coalesce(s."gpu.alu_latency_cycles", NULL) AS "gpu.alu_latency_cycles", coalesce(s."gpu.fp64_latency_cycles", NULL) AS "gpu.fp64_latency_cycles", coalesce(s."gpu.special_latency_cycles", NULL) AS "gpu.special_latency_cycles", coalesce(s."gpu.tensor_latency_cycles", NULL) AS "gpu.tensor_latency_cycles", coalesce(s."gpu.shuffle_latency_cycles", NULL) AS "gpu.shuffle_latency_cycles", coalesce(s."gpu.shared_latency_cycles", NULL) AS "gpu.shared_latency_cycles", coalesce(s."gpu.l1_latency_cycles", NULL) AS "gpu.l1_latency_cycles", coalesce(s."gpu.l2_latency_cycles", NULL) AS "gpu.l2_latency_cycles", coalesce(s."gpu.dram_extra_latency_ns", NULL) AS "gpu.dram_extra_latency_ns", coalesce(s."gpu.barrier_base_cycles", NULL) AS "gpu.barrier_base_cycles", coalesce(s."gpu.barrier_per_warp_cycles", NULL) AS "gpu.barrier_per_warp_cycles", coalesce(s."gpu.atomic_same_address_cycles", NULL) AS "gpu.atomic_same_address_cycles", coalesce(s."gpu.atomic_sectors_per_cycle", NULL) AS "gpu.atomic_sectors_per_cycle", coalesce(s."gpu.block_refill_cycles", NULL) AS "gpu.block_refill_cycles", coalesce(s."gpu.block_dispatch_cycles", NULL) AS "gpu.block_dispatch_cycles", coalesce(s."gpu.launch_overhead_us", NULL) AS "gpu.launch_overhead_us", coalesce(s."gpu.hardware_queues", NULL) AS "gpu.hardware_queues", coalesce(s."model.dependent_share", NULL) AS "model.dependent_share", coalesce(s."model.branch_cycles", NULL) AS "model.branch_cycles", coalesce(s."model.pipe_parallelism", NULL) AS "model.pipe_parallelism", coalesce(s."model.tensor_parallelism", NULL) AS "model.tensor_parallelism", coalesce(s."model.debug_cycles", NULL) AS "model.debug_cycles", coalesce(s."model.compare_share", NULL) AS "model.compare_share", coalesce(s."model.load_batching", NULL) AS "model.load_batching", coalesce(s."model.staged_batching", NULL) AS "model.staged_batching", coalesce(s."model.load_register_share", NULL) AS "model.load_register_share", coalesce(s."model.latency_overlap", NULL) AS "model.latency_overlap", coalesce(s."model.miss_independence", NULL) AS "model.miss_independence", coalesce(s."model.tile_sharing", NULL) AS "model.tile_sharing", coalesce(s."model.async_exposure", NULL) AS "model.async_exposure", coalesce(s."model.barrier_lockstep", NULL) AS "model.barrier_lockstep", coalesce(s."model.start_lockstep", NULL) AS "model.start_lockstep", coalesce(s."model.pipe_interference", NULL) AS "model.pipe_interference", coalesce(s."model.l1_interference", NULL) AS "model.l1_interference", coalesce(s."model.memory_queueing", NULL) AS "model.memory_queueing", coalesce(s."model.operand_conflicts", NULL) AS "model.operand_conflicts", coalesce(s."model.dram_turnaround", NULL) AS "model.dram_turnaround", coalesce(s."model.dram_scatter", NULL) AS "model.dram_scatter", coalesce(s."model.refill_exposure", NULL) AS "model.refill_exposure", coalesce(s."model.short_phase_skew", NULL) AS "model.short_phase_skew", coalesce(s."model.memory_skew", NULL) AS "model.memory_skew", coalesce(s."model.contention_skew", NULL) AS "model.contention_skew", coalesce(s."model.idle_warp_skew", NULL) AS "model.idle_warp_skew", coalesce(s."model.divergence_skew", NULL) AS "model.divergence_skew", coalesce(s."model.block_skew", NULL) AS "model.block_skew", coalesce(s."model.l1_pressure_exponent", NULL) AS "model.l1_pressure_exponent", coalesce(s."model.l2_pressure_exponent", NULL) AS "model.l2_pressure_exponent", coalesce(s."model.hot_spill_share", NULL) AS "model.hot_spill_share", coalesce(s."model.with_crowding", NULL) AS "model.with_crowding", coalesce(s."model.with_replays", NULL) AS "model.with_replays", coalesce(s."model.with_atomics", NULL) AS "model.with_atomics", coalesce(s."model.with_local_latency", NULL) AS "model.with_local_latency", coalesce(s."model.saturated_spread", NULL) AS "model.saturated_spread", coalesce(s."model.latency_spread", NULL) AS "model.latency_spread", coalesce(s."model.what_if_spread", NULL) AS "model.what_if_spread", coalesce(s."model.accumulator_regs", NULL) AS "model.accumulator_regs", coalesce(s."model.l2_request_sectors", NULL) AS "model.l2_request_sectors", coalesce(s."model.line_sharing", NULL) AS "model.line_sharing", coalesce(s."model.l2_write_cost", NULL) AS "model.l2_write_cost", coalesce(s."model.cold_start_cycles", NULL) AS "model.cold_start_cycles"
FROM profiles f JOIN series s USING (profile)
CROSS JOIN points p ON p.id = (
    SELECT q.id FROM series t
    CROSS JOIN points q ON q.id >= t.series << 36 AND q.id < (t.series + 1) << 36
    WHERE t.profile = s.profile AND t.gpu = s.gpu AND t.role = 'points' AND q.launchable
    ORDER BY q.time_us, q.id LIMIT 1)
WHERE s.role = 'points' AND p.id >> 36 = s.series;
CREATE VIEW validation AS
SELECT s.sweep, iif(s.role = 'points', p.id - (s.series << 36), NULL) AS point, s.profile,
       f.file, f.launch, f.kernel, s.gpu, m.family, m.source, m.measured_us,
       p.time_us AS predicted_us,
       iif(p.is_profiled_point, NULL, p.time_us / m.measured_us - 1) AS error,
       coalesce(p."block", s."block", NULL) AS "block", coalesce(p."block_x", s."block_x", NULL) AS "block_x", coalesce(p."block_z", s."block_z", NULL) AS "block_z", coalesce(p."grid", s."grid", p."grid_used") AS "grid", coalesce(p."work", s."work", NULL) AS "work", coalesce(p."regs", s."regs", p."regs_used") AS "regs", coalesce(s."min_blocks", NULL) AS "min_blocks", coalesce(p."smem", s."smem", NULL) AS "smem", coalesce(s."carveout", p."carveout_used") AS "carveout", coalesce(s."barriers", NULL) AS "barriers", coalesce(s."cluster", NULL) AS "cluster", coalesce(p."clock", s."clock", NULL) AS "clock", coalesce(s."execution", NULL) AS "execution", coalesce(s."scheduler", NULL) AS "scheduler", coalesce(s."allocation", NULL) AS "allocation", p."launchable", p."time_us", p."time_low_us", p."time_high_us", p."bottleneck", p."occupancy", p."limiters", p."blocks_per_sm", p."warps_per_sm", p."regs_used", p."grid_used", p."carveout_used", p."waves", p."bound_us", p."tail_us", p."overhead_us", p."anchored", p."is_profiled_point", p."instructions", p."flops", p."dram_bytes", p."spill_loads_per_warp", p."spill_stores_per_warp", p."spill_bytes_per_thread", p."phase_divergence", p."scheduler_bound_us", p."working_warps", p."swap_threshold", p."swapped_bytes", p."swap_accesses", p."register_hit_share", p."smem_hit_share", p."rewritten_threads", p."rewritten_smem_bytes", p."folded_warps", p."added_regs", p."shuffled_bytes", p."tasks_per_warp", p."uneven_tail_share", p."speedup_low", p."speedup_high", p."l1_load_hit_share", p."l2_traffic_bytes", p."stall_issue", p."stall_dependency", p."stall_memory", p."stall_throttle", p."stall_barrier", p."stall_block_exit", p."load_issue", p."load_fp32", p."load_integer", p."load_fp64", p."load_special", p."load_tensor", p."load_lsu", p."load_l1", p."load_l2", p."load_dram", p."load_atomics", coalesce(s."execution.unroll", NULL) AS "execution.unroll", coalesce(s."execution.warps", NULL) AS "execution.warps", coalesce(s."scheduler.group", NULL) AS "scheduler.group", coalesce(s."fetch.width", NULL) AS "fetch.width", coalesce(s."zorua.threshold", NULL) AS "zorua.threshold", coalesce(s."zorua.step", NULL) AS "zorua.step", coalesce(s."zorua.max_threshold", NULL) AS "zorua.max_threshold", coalesce(s."zorua.deadband", NULL) AS "zorua.deadband", coalesce(s."zorua.epoch", NULL) AS "zorua.epoch", coalesce(s."zorua.table_latency", NULL) AS "zorua.table_latency", coalesce(s."zorua.swap_heat", NULL) AS "zorua.swap_heat", coalesce(s."zorua.logical_warps", NULL) AS "zorua.logical_warps", coalesce(s."zorua.logical_blocks", NULL) AS "zorua.logical_blocks", coalesce(s."zorua.regs_unit", NULL) AS "zorua.regs_unit", coalesce(s."zorua.smem_unit", NULL) AS "zorua.smem_unit", coalesce(s."gpu.sm_count", NULL) AS "gpu.sm_count", coalesce(s."gpu.warp_size", NULL) AS "gpu.warp_size", coalesce(s."gpu.schedulers", NULL) AS "gpu.schedulers", coalesce(s."gpu.max_warps_per_sm", NULL) AS "gpu.max_warps_per_sm", coalesce(s."gpu.max_blocks_per_sm", NULL) AS "gpu.max_blocks_per_sm", coalesce(s."gpu.max_threads_per_block", NULL) AS "gpu.max_threads_per_block", coalesce(s."gpu.regs_per_sm", NULL) AS "gpu.regs_per_sm", coalesce(s."gpu.regs_per_block", NULL) AS "gpu.regs_per_block", coalesce(s."gpu.max_regs_per_thread", NULL) AS "gpu.max_regs_per_thread", coalesce(s."gpu.reg_granule", NULL) AS "gpu.reg_granule", coalesce(s."gpu.smem_per_sm_bytes", NULL) AS "gpu.smem_per_sm_bytes", coalesce(s."gpu.smem_per_block_max_bytes", NULL) AS "gpu.smem_per_block_max_bytes", coalesce(s."gpu.smem_reserved_bytes", NULL) AS "gpu.smem_reserved_bytes", coalesce(s."gpu.smem_granule_bytes", NULL) AS "gpu.smem_granule_bytes", coalesce(s."gpu.named_barriers_per_sm", NULL) AS "gpu.named_barriers_per_sm", coalesce(s."gpu.max_cluster_blocks", NULL) AS "gpu.max_cluster_blocks", coalesce(s."gpu.sgprs_per_scheduler", NULL) AS "gpu.sgprs_per_scheduler", coalesce(p."gpu.clock_mhz", s."gpu.clock_mhz", NULL) AS "gpu.clock_mhz", coalesce(s."gpu.issue_per_cycle", NULL) AS "gpu.issue_per_cycle", coalesce(s."gpu.fp32_lanes", NULL) AS "gpu.fp32_lanes", coalesce(s."gpu.fp16_lanes", NULL) AS "gpu.fp16_lanes", coalesce(s."gpu.fp64_lanes", NULL) AS "gpu.fp64_lanes", coalesce(s."gpu.integer_lanes", NULL) AS "gpu.integer_lanes", coalesce(s."gpu.multiply_lanes", NULL) AS "gpu.multiply_lanes", coalesce(s."gpu.special_lanes", NULL) AS "gpu.special_lanes", coalesce(s."gpu.lsu_lanes", NULL) AS "gpu.lsu_lanes", coalesce(s."gpu.tensor_macs_per_cycle", NULL) AS "gpu.tensor_macs_per_cycle", coalesce(s."gpu.tensor_wide_macs_per_cycle", NULL) AS "gpu.tensor_wide_macs_per_cycle", coalesce(s."gpu.tensor_fp64_macs_per_cycle", NULL) AS "gpu.tensor_fp64_macs_per_cycle", coalesce(s."gpu.l1_wavefronts_per_cycle", NULL) AS "gpu.l1_wavefronts_per_cycle", coalesce(s."gpu.sm_l2_bytes_per_cycle", NULL) AS "gpu.sm_l2_bytes_per_cycle", coalesce(s."gpu.l1_bytes", NULL) AS "gpu.l1_bytes", coalesce(s."gpu.l1_is_unified", NULL) AS "gpu.l1_is_unified", coalesce(s."gpu.l2_bytes", NULL) AS "gpu.l2_bytes", coalesce(s."gpu.l2_partitions", NULL) AS "gpu.l2_partitions", coalesce(s."gpu.l2_bytes_per_cycle", NULL) AS "gpu.l2_bytes_per_cycle", coalesce(s."gpu.l2_floor_clock_mhz", NULL) AS "gpu.l2_floor_clock_mhz", coalesce(s."gpu.l2_packet_bytes", NULL) AS "gpu.l2_packet_bytes", coalesce(s."gpu.dram_gb_per_s", NULL) AS "gpu.dram_gb_per_s", coalesce(s."gpu.dram_efficiency", NULL) AS "gpu.dram_efficiency", coalesce(s."gpu.alu_latency_cycles", NULL) AS "gpu.alu_latency_cycles", coalesce(s."gpu.fp64_latency_cycles", NULL) AS "gpu.fp64_latency_cycles", coalesce(s."gpu.special_latency_cycles", NULL) AS "gpu.special_latency_cycles", coalesce(s."gpu.tensor_latency_cycles", NULL) AS "gpu.tensor_latency_cycles", coalesce(s."gpu.shuffle_latency_cycles", NULL) AS "gpu.shuffle_latency_cycles", coalesce(s."gpu.shared_latency_cycles", NULL) AS "gpu.shared_latency_cycles", coalesce(s."gpu.l1_latency_cycles", NULL) AS "gpu.l1_latency_cycles", coalesce(s."gpu.l2_latency_cycles", NULL) AS "gpu.l2_latency_cycles", coalesce(s."gpu.dram_extra_latency_ns", NULL) AS "gpu.dram_extra_latency_ns", coalesce(s."gpu.barrier_base_cycles", NULL) AS "gpu.barrier_base_cycles", coalesce(s."gpu.barrier_per_warp_cycles", NULL) AS "gpu.barrier_per_warp_cycles", coalesce(s."gpu.atomic_same_address_cycles", NULL) AS "gpu.atomic_same_address_cycles", coalesce(s."gpu.atomic_sectors_per_cycle", NULL) AS "gpu.atomic_sectors_per_cycle", coalesce(s."gpu.block_refill_cycles", NULL) AS "gpu.block_refill_cycles", coalesce(s."gpu.block_dispatch_cycles", NULL) AS "gpu.block_dispatch_cycles", coalesce(s."gpu.launch_overhead_us", NULL) AS "gpu.launch_overhead_us", coalesce(s."gpu.hardware_queues", NULL) AS "gpu.hardware_queues", coalesce(s."model.dependent_share", NULL) AS "model.dependent_share", coalesce(s."model.branch_cycles", NULL) AS "model.branch_cycles", coalesce(s."model.pipe_parallelism", NULL) AS "model.pipe_parallelism", coalesce(s."model.tensor_parallelism", NULL) AS "model.tensor_parallelism", coalesce(s."model.debug_cycles", NULL) AS "model.debug_cycles", coalesce(s."model.compare_share", NULL) AS "model.compare_share", coalesce(s."model.load_batching", NULL) AS "model.load_batching", coalesce(s."model.staged_batching", NULL) AS "model.staged_batching", coalesce(s."model.load_register_share", NULL) AS "model.load_register_share", coalesce(s."model.latency_overlap", NULL) AS "model.latency_overlap", coalesce(s."model.miss_independence", NULL) AS "model.miss_independence", coalesce(s."model.tile_sharing", NULL) AS "model.tile_sharing", coalesce(s."model.async_exposure", NULL) AS "model.async_exposure", coalesce(s."model.barrier_lockstep", NULL) AS "model.barrier_lockstep", coalesce(s."model.start_lockstep", NULL) AS "model.start_lockstep", coalesce(s."model.pipe_interference", NULL) AS "model.pipe_interference", coalesce(s."model.l1_interference", NULL) AS "model.l1_interference", coalesce(s."model.memory_queueing", NULL) AS "model.memory_queueing", coalesce(s."model.operand_conflicts", NULL) AS "model.operand_conflicts", coalesce(s."model.dram_turnaround", NULL) AS "model.dram_turnaround", coalesce(s."model.dram_scatter", NULL) AS "model.dram_scatter", coalesce(s."model.refill_exposure", NULL) AS "model.refill_exposure", coalesce(s."model.short_phase_skew", NULL) AS "model.short_phase_skew", coalesce(s."model.memory_skew", NULL) AS "model.memory_skew", coalesce(s."model.contention_skew", NULL) AS "model.contention_skew", coalesce(s."model.idle_warp_skew", NULL) AS "model.idle_warp_skew", coalesce(s."model.divergence_skew", NULL) AS "model.divergence_skew", coalesce(s."model.block_skew", NULL) AS "model.block_skew", coalesce(s."model.l1_pressure_exponent", NULL) AS "model.l1_pressure_exponent", coalesce(s."model.l2_pressure_exponent", NULL) AS "model.l2_pressure_exponent", coalesce(s."model.hot_spill_share", NULL) AS "model.hot_spill_share", coalesce(s."model.with_crowding", NULL) AS "model.with_crowding", coalesce(s."model.with_replays", NULL) AS "model.with_replays", coalesce(s."model.with_atomics", NULL) AS "model.with_atomics", coalesce(s."model.with_local_latency", NULL) AS "model.with_local_latency", coalesce(s."model.saturated_spread", NULL) AS "model.saturated_spread", coalesce(s."model.latency_spread", NULL) AS "model.latency_spread", coalesce(s."model.what_if_spread", NULL) AS "model.what_if_spread", coalesce(s."model.accumulator_regs", NULL) AS "model.accumulator_regs", coalesce(s."model.l2_request_sectors", NULL) AS "model.l2_request_sectors", coalesce(s."model.line_sharing", NULL) AS "model.line_sharing", coalesce(s."model.l2_write_cost", NULL) AS "model.l2_write_cost", coalesce(s."model.cold_start_cycles", NULL) AS "model.cold_start_cycles"
FROM (SELECT id, measured_us, family, source FROM measurements
      UNION ALL
      SELECT id, measured_us, NULL, file
      FROM series JOIN profiles USING (sweep, profile) JOIN sweeps USING (sweep)
      CROSS JOIN points ON id = series << 36
      WHERE kind = 'sweep' AND role = 'profiled' AND NOT anchored AND measured_us > 0) m
CROSS JOIN points p ON p.id = m.id
CROSS JOIN series s ON s.series = m.id >> 36
CROSS JOIN profiles f ON f.profile = s.profile;
CREATE VIEW axes AS
SELECT sweep, position, knob, typed, unit
FROM sweep_knobs LEFT JOIN columns ON name = knob
WHERE varies;
CREATE VIEW progress AS
SELECT sweep, kind, name, points,
       (SELECT coalesce(sum(end_point - first_point), 0) FROM stretches t
        WHERE t.sweep = sweeps.sweep) AS points_done,
       created, command
FROM sweeps;
CREATE VIEW roofline AS
SELECT *, flops / dram_bytes AS flops_per_byte, flops / time_us / 1e3 AS gflops,
       2 * "gpu.fp32_lanes" * "gpu.sm_count" * clock / 1e3 AS peak_fp32_gflops,
       2 * "gpu.fp64_lanes" * "gpu.sm_count" * clock / 1e3 AS peak_fp64_gflops,
       2 * "gpu.tensor_macs_per_cycle" * "gpu.sm_count" * clock / 1e3 AS peak_tensor_gflops,
       "gpu.dram_gb_per_s" AS peak_dram_gb_per_s
FROM results;
CREATE VIEW specifications AS
SELECT sweep, profile, kernel, gpu, settings, scheduler, allocation, block, block_x, grid, regs, smem,
       warps_per_sm, time_us,
       time_us / min(time_us) OVER (PARTITION BY profile, gpu, settings) - 1 AS loss
FROM (SELECT s.sweep, iif(s.role = 'points', p.id - (s.series << 36), NULL) AS point, s.profile, f.file, f.launch, f.kernel, s.gpu, coalesce(p."block", s."block", NULL) AS "block", coalesce(p."block_x", s."block_x", NULL) AS "block_x", coalesce(p."block_z", s."block_z", NULL) AS "block_z", coalesce(p."grid", s."grid", p."grid_used") AS "grid", coalesce(p."work", s."work", NULL) AS "work", coalesce(p."regs", s."regs", p."regs_used") AS "regs", coalesce(s."min_blocks", NULL) AS "min_blocks", coalesce(p."smem", s."smem", NULL) AS "smem", coalesce(s."carveout", p."carveout_used") AS "carveout", coalesce(s."barriers", NULL) AS "barriers", coalesce(s."cluster", NULL) AS "cluster", coalesce(p."clock", s."clock", NULL) AS "clock", coalesce(s."execution", NULL) AS "execution", coalesce(s."scheduler", NULL) AS "scheduler", coalesce(s."allocation", NULL) AS "allocation", p."launchable", p."time_us", p."time_low_us", p."time_high_us", p."bottleneck", p."occupancy", p."limiters", p."blocks_per_sm", p."warps_per_sm", p."regs_used", p."grid_used", p."carveout_used", p."waves", p."bound_us", p."tail_us", p."overhead_us", p."anchored", p."is_profiled_point", p."instructions", p."flops", p."dram_bytes", p."spill_loads_per_warp", p."spill_stores_per_warp", p."spill_bytes_per_thread", p."phase_divergence", p."scheduler_bound_us", p."working_warps", p."swap_threshold", p."swapped_bytes", p."swap_accesses", p."register_hit_share", p."smem_hit_share", p."rewritten_threads", p."rewritten_smem_bytes", p."folded_warps", p."added_regs", p."shuffled_bytes", p."tasks_per_warp", p."uneven_tail_share", p."speedup_low", p."speedup_high", p."l1_load_hit_share", p."l2_traffic_bytes", p."stall_issue", p."stall_dependency", p."stall_memory", p."stall_throttle", p."stall_barrier", p."stall_block_exit", p."load_issue", p."load_fp32", p."load_integer", p."load_fp64", p."load_special", p."load_tensor", p."load_lsu", p."load_l1", p."load_l2", p."load_dram", p."load_atomics", f.baseline_us / p.time_us AS speedup, f.baseline_us, f.measured_us, coalesce(s."execution.unroll", NULL) AS "execution.unroll", coalesce(s."execution.warps", NULL) AS "execution.warps", coalesce(s."scheduler.group", NULL) AS "scheduler.group", coalesce(s."fetch.width", NULL) AS "fetch.width", coalesce(s."zorua.threshold", NULL) AS "zorua.threshold", coalesce(s."zorua.step", NULL) AS "zorua.step", coalesce(s."zorua.max_threshold", NULL) AS "zorua.max_threshold", coalesce(s."zorua.deadband", NULL) AS "zorua.deadband", coalesce(s."zorua.epoch", NULL) AS "zorua.epoch", coalesce(s."zorua.table_latency", NULL) AS "zorua.table_latency", coalesce(s."zorua.swap_heat", NULL) AS "zorua.swap_heat", coalesce(s."zorua.logical_warps", NULL) AS "zorua.logical_warps", coalesce(s."zorua.logical_blocks", NULL) AS "zorua.logical_blocks", coalesce(s."zorua.regs_unit", NULL) AS "zorua.regs_unit", coalesce(s."zorua.smem_unit", NULL) AS "zorua.smem_unit", coalesce(s."gpu.sm_count", NULL) AS "gpu.sm_count", coalesce(s."gpu.warp_size", NULL) AS "gpu.warp_size", coalesce(s."gpu.schedulers", NULL) AS "gpu.schedulers", coalesce(s."gpu.max_warps_per_sm", NULL) AS "gpu.max_warps_per_sm", coalesce(s."gpu.max_blocks_per_sm", NULL) AS "gpu.max_blocks_per_sm", coalesce(s."gpu.max_threads_per_block", NULL) AS "gpu.max_threads_per_block", coalesce(s."gpu.regs_per_sm", NULL) AS "gpu.regs_per_sm", coalesce(s."gpu.regs_per_block", NULL) AS "gpu.regs_per_block", coalesce(s."gpu.max_regs_per_thread", NULL) AS "gpu.max_regs_per_thread", coalesce(s."gpu.reg_granule", NULL) AS "gpu.reg_granule", coalesce(s."gpu.smem_per_sm_bytes", NULL) AS "gpu.smem_per_sm_bytes", coalesce(s."gpu.smem_per_block_max_bytes", NULL) AS "gpu.smem_per_block_max_bytes", coalesce(s."gpu.smem_reserved_bytes", NULL) AS "gpu.smem_reserved_bytes", coalesce(s."gpu.smem_granule_bytes", NULL) AS "gpu.smem_granule_bytes", coalesce(s."gpu.named_barriers_per_sm", NULL) AS "gpu.named_barriers_per_sm", coalesce(s."gpu.max_cluster_blocks", NULL) AS "gpu.max_cluster_blocks", coalesce(s."gpu.sgprs_per_scheduler", NULL) AS "gpu.sgprs_per_scheduler", coalesce(p."gpu.clock_mhz", s."gpu.clock_mhz", NULL) AS "gpu.clock_mhz", coalesce(s."gpu.issue_per_cycle", NULL) AS "gpu.issue_per_cycle", coalesce(s."gpu.fp32_lanes", NULL) AS "gpu.fp32_lanes", coalesce(s."gpu.fp16_lanes", NULL) AS "gpu.fp16_lanes", coalesce(s."gpu.fp64_lanes", NULL) AS "gpu.fp64_lanes", coalesce(s."gpu.integer_lanes", NULL) AS "gpu.integer_lanes", coalesce(s."gpu.multiply_lanes", NULL) AS "gpu.multiply_lanes", coalesce(s."gpu.special_lanes", NULL) AS "gpu.special_lanes", coalesce(s."gpu.lsu_lanes", NULL) AS "gpu.lsu_lanes", coalesce(s."gpu.tensor_macs_per_cycle", NULL) AS "gpu.tensor_macs_per_cycle", coalesce(s."gpu.tensor_wide_macs_per_cycle", NULL) AS "gpu.tensor_wide_macs_per_cycle", coalesce(s."gpu.tensor_fp64_macs_per_cycle", NULL) AS "gpu.tensor_fp64_macs_per_cycle", coalesce(s."gpu.l1_wavefronts_per_cycle", NULL) AS "gpu.l1_wavefronts_per_cycle", coalesce(s."gpu.sm_l2_bytes_per_cycle", NULL) AS "gpu.sm_l2_bytes_per_cycle", coalesce(s."gpu.l1_bytes", NULL) AS "gpu.l1_bytes", coalesce(s."gpu.l1_is_unified", NULL) AS "gpu.l1_is_unified", coalesce(s."gpu.l2_bytes", NULL) AS "gpu.l2_bytes", coalesce(s."gpu.l2_partitions", NULL) AS "gpu.l2_partitions", coalesce(s."gpu.l2_bytes_per_cycle", NULL) AS "gpu.l2_bytes_per_cycle", coalesce(s."gpu.l2_floor_clock_mhz", NULL) AS "gpu.l2_floor_clock_mhz", coalesce(s."gpu.l2_packet_bytes", NULL) AS "gpu.l2_packet_bytes", coalesce(s."gpu.dram_gb_per_s", NULL) AS "gpu.dram_gb_per_s", coalesce(s."gpu.dram_efficiency", NULL) AS "gpu.dram_efficiency", coalesce(s."gpu.alu_latency_cycles", NULL) AS "gpu.alu_latency_cycles", coalesce(s."gpu.fp64_latency_cycles", NULL) AS "gpu.fp64_latency_cycles", coalesce(s."gpu.special_latency_cycles", NULL) AS "gpu.special_latency_cycles", coalesce(s."gpu.tensor_latency_cycles", NULL) AS "gpu.tensor_latency_cycles", coalesce(s."gpu.shuffle_latency_cycles", NULL) AS "gpu.shuffle_latency_cycles", coalesce(s."gpu.shared_latency_cycles", NULL) AS "gpu.shared_latency_cycles", coalesce(s."gpu.l1_latency_cycles", NULL) AS "gpu.l1_latency_cycles", coalesce(s."gpu.l2_latency_cycles", NULL) AS "gpu.l2_latency_cycles", coalesce(s."gpu.dram_extra_latency_ns", NULL) AS "gpu.dram_extra_latency_ns", coalesce(s."gpu.barrier_base_cycles", NULL) AS "gpu.barrier_base_cycles", coalesce(s."gpu.barrier_per_warp_cycles", NULL) AS "gpu.barrier_per_warp_cycles", coalesce(s."gpu.atomic_same_address_cycles", NULL) AS "gpu.atomic_same_address_cycles", coalesce(s."gpu.atomic_sectors_per_cycle", NULL) AS "gpu.atomic_sectors_per_cycle", coalesce(s."gpu.block_refill_cycles", NULL) AS "gpu.block_refill_cycles", coalesce(s."gpu.block_dispatch_cycles", NULL) AS "gpu.block_dispatch_cycles", coalesce(s."gpu.launch_overhead_us", NULL) AS "gpu.launch_overhead_us", coalesce(s."gpu.hardware_queues", NULL) AS "gpu.hardware_queues", coalesce(s."model.dependent_share", NULL) AS "model.dependent_share", coalesce(s."model.branch_cycles", NULL) AS "model.branch_cycles", coalesce(s."model.pipe_parallelism", NULL) AS "model.pipe_parallelism", coalesce(s."model.tensor_parallelism", NULL) AS "model.tensor_parallelism", coalesce(s."model.debug_cycles", NULL) AS "model.debug_cycles", coalesce(s."model.compare_share", NULL) AS "model.compare_share", coalesce(s."model.load_batching", NULL) AS "model.load_batching", coalesce(s."model.staged_batching", NULL) AS "model.staged_batching", coalesce(s."model.load_register_share", NULL) AS "model.load_register_share", coalesce(s."model.latency_overlap", NULL) AS "model.latency_overlap", coalesce(s."model.miss_independence", NULL) AS "model.miss_independence", coalesce(s."model.tile_sharing", NULL) AS "model.tile_sharing", coalesce(s."model.async_exposure", NULL) AS "model.async_exposure", coalesce(s."model.barrier_lockstep", NULL) AS "model.barrier_lockstep", coalesce(s."model.start_lockstep", NULL) AS "model.start_lockstep", coalesce(s."model.pipe_interference", NULL) AS "model.pipe_interference", coalesce(s."model.l1_interference", NULL) AS "model.l1_interference", coalesce(s."model.memory_queueing", NULL) AS "model.memory_queueing", coalesce(s."model.operand_conflicts", NULL) AS "model.operand_conflicts", coalesce(s."model.dram_turnaround", NULL) AS "model.dram_turnaround", coalesce(s."model.dram_scatter", NULL) AS "model.dram_scatter", coalesce(s."model.refill_exposure", NULL) AS "model.refill_exposure", coalesce(s."model.short_phase_skew", NULL) AS "model.short_phase_skew", coalesce(s."model.memory_skew", NULL) AS "model.memory_skew", coalesce(s."model.contention_skew", NULL) AS "model.contention_skew", coalesce(s."model.idle_warp_skew", NULL) AS "model.idle_warp_skew", coalesce(s."model.divergence_skew", NULL) AS "model.divergence_skew", coalesce(s."model.block_skew", NULL) AS "model.block_skew", coalesce(s."model.l1_pressure_exponent", NULL) AS "model.l1_pressure_exponent", coalesce(s."model.l2_pressure_exponent", NULL) AS "model.l2_pressure_exponent", coalesce(s."model.hot_spill_share", NULL) AS "model.hot_spill_share", coalesce(s."model.with_crowding", NULL) AS "model.with_crowding", coalesce(s."model.with_replays", NULL) AS "model.with_replays", coalesce(s."model.with_atomics", NULL) AS "model.with_atomics", coalesce(s."model.with_local_latency", NULL) AS "model.with_local_latency", coalesce(s."model.saturated_spread", NULL) AS "model.saturated_spread", coalesce(s."model.latency_spread", NULL) AS "model.latency_spread", coalesce(s."model.what_if_spread", NULL) AS "model.what_if_spread", coalesce(s."model.accumulator_regs", NULL) AS "model.accumulator_regs", coalesce(s."model.l2_request_sectors", NULL) AS "model.l2_request_sectors", coalesce(s."model.line_sharing", NULL) AS "model.line_sharing", coalesce(s."model.l2_write_cost", NULL) AS "model.l2_write_cost", coalesce(s."model.cold_start_cycles", NULL) AS "model.cold_start_cycles", rtrim(ifnull('block_z=' || p."block_z" || ' ', '') || ifnull('clock=' || p."clock" || ' ', '') || ifnull('gpu.clock_mhz=' || p."gpu.clock_mhz" || ' ', '') || ifnull('work=' || p."work" || ' ', '')) AS settings
      FROM profiles f JOIN series s USING (profile)
      CROSS JOIN points p ON p.id >= s.series << 36 AND p.id < (s.series + 1) << 36
      WHERE s.role = 'points');
CREATE VIEW performance_range AS
SELECT sweep, profile, kernel, gpu, settings, scheduler, allocation, count(time_us) AS points,
       min(time_us) AS best_us, max(time_us) AS worst_us, max(loss) AS range
FROM specifications
GROUP BY profile, gpu, settings;
CREATE VIEW cliffs AS
WITH points AS (
    SELECT *, iif(sweep IN (SELECT sweep FROM axes WHERE knob = 'grid'), grid, 0) AS own_grid
    FROM specifications WHERE time_us > 0),
lines AS (
    SELECT *, 'block' AS knob, block AS value, regs AS first, smem AS second FROM points
    UNION ALL SELECT *, 'regs', regs, block || 'x' || ifnull(block_x, ''), smem FROM points
    UNION ALL SELECT *, 'smem', smem, block || 'x' || ifnull(block_x, ''), regs FROM points),
steps AS (
    SELECT *, lead(value) OVER line AS next_value, lead(time_us) OVER line AS next_time_us,
           lead(warps_per_sm) OVER line AS next_warps_per_sm
    FROM lines
    WINDOW line AS (PARTITION BY profile, gpu, settings, own_grid, knob, first, second ORDER BY value))
SELECT sweep, profile, kernel, gpu, settings, scheduler, allocation, block, regs, smem, knob, next_value,
       warps_per_sm, next_warps_per_sm, time_us, next_time_us,
       max(next_time_us / time_us, time_us / next_time_us) - 1 AS jump
FROM steps
WHERE next_value > value AND jump >= 0.1;
CREATE VIEW porting_loss AS
WITH points AS MATERIALIZED (SELECT * FROM specifications)
SELECT a.sweep, a.profile, a.kernel, a.gpu AS tuned_on, b.gpu AS run_on, a.settings, a.scheduler,
       a.allocation, count(*) AS points, count(*) - count(b.time_us) AS cannot_launch,
       max(b.loss) AS loss
FROM points a JOIN points b USING (profile, settings, block, grid, regs, smem)
WHERE a.loss <= 0.05 AND a.gpu != b.gpu AND a.block_x IS b.block_x
GROUP BY a.profile, a.settings, a.gpu, b.gpu;
CREATE VIEW suite AS -- The view `suite`: each design point of a sweep, over all its launches. A mean that lacks a launch
-- cannot be compared with the others, so it is NULL. A launch that has no speedup at any point is in
-- no mean. columns.c fills in the varied knobs.
WITH sizes AS MATERIALIZED (
    SELECT sweep, points / count(*) AS designs, min(profile) AS first_profile
    FROM sweeps JOIN profiles USING (sweep) WHERE kind = 'sweep' GROUP BY sweep),
spaces AS MATERIALIZED (
    SELECT *, (SELECT count(DISTINCT (p.id - (s.series << 36)) % designs) FROM series s
               CROSS JOIN points p ON p.id >= s.series << 36 AND p.id < (s.series + 1) << 36
               WHERE s.sweep = sizes.sweep AND s.role = 'points' AND launchable) AS live_designs
    FROM sizes),
own AS (
    SELECT sweep, profile, baseline_us, designs, live_designs, first_profile,
           (SELECT count(baseline_us / p.time_us) FROM series s
            CROSS JOIN points p ON p.id >= s.series << 36 AND p.id < (s.series + 1) << 36
            WHERE s.profile = f.profile AND s.role = 'points') AS timed
    FROM profiles f JOIN spaces USING (sweep)),
members AS (
    SELECT f.*, s.gpu, p.*, (p.id - (s.series << 36)) % designs AS design,
           baseline_us / p.time_us AS gain, p.speedup_low AS low, p.speedup_high AS high
    FROM (SELECT *, sum(timed > 0) OVER (PARTITION BY sweep) AS counted FROM own) f
    JOIN series s USING (profile)
    CROSS JOIN points p ON p.id >= s.series << 36 AND p.id < (s.series + 1) << 36
    WHERE s.role = 'points')
SELECT sweep, design, iif(min(gpu) = max(gpu), min(gpu), NULL) AS gpu, iif(min(m."block") = max(m."block"), min(m."block"), (SELECT json_extract(k.factors, '$[' || (m.design / k.stride % json_array_length(k.factors)) || ']') || 'x' FROM sweep_knobs k WHERE k.sweep = m.sweep AND knob = 'block')) AS "block", iif(min(m."block_x") = max(m."block_x"), min(m."block_x"), (SELECT json_extract(k.factors, '$[' || (m.design / k.stride % json_array_length(k.factors)) || ']') || 'x' FROM sweep_knobs k WHERE k.sweep = m.sweep AND knob = 'block_x')) AS "block_x", iif(min(m."block_z") = max(m."block_z"), min(m."block_z"), (SELECT json_extract(k.factors, '$[' || (m.design / k.stride % json_array_length(k.factors)) || ']') || 'x' FROM sweep_knobs k WHERE k.sweep = m.sweep AND knob = 'block_z')) AS "block_z", iif(min(m."clock") = max(m."clock"), min(m."clock"), (SELECT json_extract(k.factors, '$[' || (m.design / k.stride % json_array_length(k.factors)) || ']') || 'x' FROM sweep_knobs k WHERE k.sweep = m.sweep AND knob = 'clock')) AS "clock", iif(min(m."gpu.clock_mhz") = max(m."gpu.clock_mhz"), min(m."gpu.clock_mhz"), (SELECT json_extract(k.factors, '$[' || (m.design / k.stride % json_array_length(k.factors)) || ']') || 'x' FROM sweep_knobs k WHERE k.sweep = m.sweep AND knob = 'gpu.clock_mhz')) AS "gpu.clock_mhz", iif(min(m."grid") = max(m."grid"), min(m."grid"), (SELECT json_extract(k.factors, '$[' || (m.design / k.stride % json_array_length(k.factors)) || ']') || 'x' FROM sweep_knobs k WHERE k.sweep = m.sweep AND knob = 'grid')) AS "grid", iif(min(m."regs") = max(m."regs"), min(m."regs"), (SELECT json_extract(k.factors, '$[' || (m.design / k.stride % json_array_length(k.factors)) || ']') || 'x' FROM sweep_knobs k WHERE k.sweep = m.sweep AND knob = 'regs')) AS "regs", iif(min(m."smem") = max(m."smem"), min(m."smem"), (SELECT json_extract(k.factors, '$[' || (m.design / k.stride % json_array_length(k.factors)) || ']') || 'x' FROM sweep_knobs k WHERE k.sweep = m.sweep AND knob = 'smem')) AS "smem", iif(min(m."work") = max(m."work"), min(m."work"), (SELECT json_extract(k.factors, '$[' || (m.design / k.stride % json_array_length(k.factors)) || ']') || 'x' FROM sweep_knobs k WHERE k.sweep = m.sweep AND knob = 'work')) AS "work", 
       iif(count(gain) = counted, exp(avg(ln(gain))), NULL) AS speedup,
       iif(count(low) = counted, exp(avg(ln(low))), NULL) AS speedup_low,
       iif(count(high) = counted, exp(avg(ln(high))), NULL) AS speedup_high,
       min(gain) AS worst_speedup, max(gain) AS best_speedup,
       exp(avg(ln(gain)) FILTER (WHERE timed = live_designs)) AS common_speedup,
       count(gain) AS launches,
       (SELECT group_concat(substr(kernel, 1, instr(kernel || '(', '(') - 1), ', ') FROM profiles f
        WHERE f.sweep = m.sweep AND NOT EXISTS (
            SELECT 1 FROM series s CROSS JOIN points p
            ON p.id = (s.series << 36) + m.design + m.designs * (f.profile - m.first_profile)
            WHERE s.profile = f.profile AND s.role = 'points' AND f.baseline_us / p.time_us)) AS missing
FROM members m
GROUP BY sweep, design;
CREATE VIEW "queue_validation" AS SELECT * FROM "queue_validation_rows";
CREATE TRIGGER "queue_validation_delete" BEFORE DELETE ON sweeps BEGIN DELETE FROM "queue_validation_rows" WHERE sweep = old.sweep; END;
CREATE VIEW "validation_scores" AS SELECT * FROM "validation_scores_rows";
CREATE TRIGGER "validation_scores_delete" BEFORE DELETE ON sweeps BEGIN DELETE FROM "validation_scores_rows" WHERE sweep = old.sweep; END;
COMMIT;
