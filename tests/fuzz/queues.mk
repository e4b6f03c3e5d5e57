FUZZ_SEEDS_queue_graph := data/examples/pipeline.graph data/papers/queues/lud-fine.graph
FUZZ_SEEDS_queue_trace := data/examples/two-streams.json data/examples/rocprof.json
