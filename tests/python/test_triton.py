import importlib.util
import unittest

from needs import need

if importlib.util.find_spec("triton"):
    import triton
    import triton.language as tl

    import warpwise.triton

    @triton.jit
    def add(out, a, b, n, BLOCK: tl.constexpr):
        at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
        tl.store(out + at, tl.load(a + at, at < n) + tl.load(b + at, at < n), at < n)

COUNT = 1 << 24


def grid(meta):
    return (triton.cdiv(meta["n"], meta["BLOCK"]),)


class Triton(unittest.TestCase):
    def setUp(self):
        need("triton", "ptxas", "nvdisasm")
        self.args = [warpwise.triton.Tensor(tl.float32, COUNT)] * 3 + [COUNT]

    def test_a_stream_is_bound_by_dram_and_a_cap_binds(self):
        launch = warpwise.triton.from_jit(add, *self.args, gpu="a100", grid=grid, BLOCK=4096, num_warps=4)
        plain = launch.predict()
        self.assertEqual((plain.block, plain.grid, plain.bottleneck), (128, COUNT // 4096, "dram"))
        self.assertAlmostEqual(plain.dram_bytes / (12 * COUNT), 1, delta=0.2)
        # A thread holds 64 loaded values, and Triton's .reqntid would make ptxas ignore -maxrregcount.
        self.assertGreater(plain.regs_used, 32)
        self.assertLessEqual(launch.predict(regs=32).regs_used, 32)

    def test_the_autotuner_keeps_the_best(self):
        # With 32 values a block, starting the blocks takes longer than moving their data.
        configurations = [triton.Config({"BLOCK": 32}, num_warps=1), triton.Config({"BLOCK": 4096}, num_warps=4),
                          triton.Config({"BLOCK": 48}, num_warps=1)]
        hooks = {"perf_model": warpwise.triton.perf_model(add, gpu="a100"), "top_k": 1}
        tuner = triton.autotune(configurations, key=["n"], prune_configs_by=hooks)(add)
        tuner.nargs = dict(zip(tuner.arg_names, self.args))  # as its launch does, which needs a GPU
        self.assertEqual(tuner.prune_configs({"grid": grid, "warmup": False}), [configurations[1]])


if __name__ == "__main__":
    unittest.main()
