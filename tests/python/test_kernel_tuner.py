import json
import unittest
from pathlib import Path

from needs import CACHE, need

# Only a STRIDE of 1 lets a warp's threads read neighbours.
SOURCE = """__global__ void add(float *out, const float *in, int n)
{
    const int i = blockIdx.x * block_size_x + threadIdx.x;
    if (i < n) out[i] = in[i * STRIDE] + 1;
}"""
PARAMETERS = {"block_size_x": [128, 256], "STRIDE": [8, 1]}


class KernelTuner(unittest.TestCase):
    def setUp(self):
        need("kernel_tuner", "nvcc", "nvdisasm")
        import numpy
        count = 1 << 22
        arrays = [numpy.zeros(floats, numpy.float32) for floats in (count, 8 * count)]
        self.problem = "add", SOURCE, count, [*arrays, numpy.int32(count)], PARAMETERS

    def test_a_problem_is_ranked_under_its_restrictions(self):
        from warpwise.kernel_tuner import rank
        trials = rank(*self.problem, gpu="t4", restrictions=lambda p: p["block_size_x"] == 256)
        self.assertEqual([trial.configuration for trial in trials],
                         [{"block_size_x": 256, "STRIDE": 1}, {"block_size_x": 256, "STRIDE": 8}])
        # 32 MiB at no more than the T4's 320 GB/s, and L2 may hold 4 of them.
        self.assertGreater(trials[0].time_us, 28 * 2**20 / 320e3)
        # With a stride of 8, each value read takes a sector.
        self.assertGreater(trials[1].time_us, (28 + 7 * 16) * 2**20 / 320e3)

    def test_the_runner_gets_only_the_best(self):
        from kernel_tuner import tune_kernel

        from warpwise.kernel_tuner import Shortlist
        made_up = {f"{block},{stride}": {"block_size_x": block, "STRIDE": stride, "time": block / 1000, "times": [block / 1000],
                                         "compile_time": 1, "verification_time": 0, "benchmark_time": 1}
                   for block in PARAMETERS["block_size_x"] for stride in PARAMETERS["STRIDE"]}
        cache = Path(CACHE.name, "times.json")
        cache.write_text(json.dumps({"device_name": "T4", "kernel_name": "add", "problem_size": 1 << 22, "objective": "time",
                                     "tune_params_keys": list(PARAMETERS), "tune_params": PARAMETERS, "cache": made_up}))
        results, environment = tune_kernel(*self.problem, cache=cache, simulation_mode=True, quiet=True,
                                           strategy=Shortlist("t4", best=2))
        self.assertEqual([result["STRIDE"] for result in results], [1, 1])
        self.assertEqual(environment["best_config"]["block_size_x"], 128)


if __name__ == "__main__":
    unittest.main()
