import json
import math
import os
import re
import subprocess
import unittest
from pathlib import Path

from needs import need

import warpwise

PARTICLES = "data/examples/particles.ini"
LIBRARY = Path(os.environ["LD_LIBRARY_PATH"], "libwarpwise.so.1")
GATHER = "__global__ void gather(float *out, const float *in, const int *at, int n)\n" \
         "{ const int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) out[i] = in[at[i]]; }"


def command_line(*words):
    return json.loads(subprocess.check_output([os.environ["WARPWISE"], *words, "--json"]))[0]


def symbols(flag):
    return set(re.findall(r"(\w+)(?:@.*)?$", subprocess.check_output(["nm", "-D", flag, LIBRARY], text=True), re.M))


class Library(unittest.TestCase):
    def test_it_exports_its_header_alone(self):
        declared = set(re.findall(r"\b(warpwise_\w+)\(", Path("explore/api/warpwise.h").read_text())) - {"warpwise_progress"}
        self.assertEqual(symbols("--defined-only"), declared)

    def test_it_cannot_print_or_take_signals(self):
        self.assertFalse(symbols("--undefined-only") & {"printf", "__printf_chk", "puts", "putchar", "stdout", "signal",
                                                        "sigaction", "setlocale", "abort"})


class Package(unittest.TestCase):
    launch = warpwise.load(PARTICLES)[0]

    def test_a_prediction_is_the_command_line_s(self):
        expected = command_line("predict", PARTICLES, "--regs", "128", "--block", "32x4", "--set", "gpu.sm_count=2x")
        got = self.launch.predict({"gpu.sm_count": "2x"}, regs=128, block=(32, 4))
        self.assertAlmostEqual(got.time_us / expected["time_us"], 1)
        self.assertEqual((got.block, got.block_x), (128, 32))
        self.assertIsNone(self.launch.predict(block=2048).time_us)
        fixes = [finding["fix"] for finding in command_line("advise", PARTICLES)["findings"]]
        self.assertEqual([finding.fix for finding in self.launch.advise()], fixes)

    def test_errors_name_their_cause(self):
        for ask, said in ((lambda: warpwise.load("absent.csv"), "absent.csv"), (lambda: self.launch.predict(reggs=3), "regs"),
                          (lambda: self.launch.predict(gpu="t4\0"), "NUL"), (lambda: self.launch.sweep(regs=[]), "regs"),
                          (lambda: self.launch.evaluate({"regs": [64], "block": []}), "as many")):
            with self.assertRaisesRegex(warpwise.Error, said):
                ask()

    def test_pandas_takes_a_sweep_and_gives_points(self):
        need("pandas")
        import pandas
        frame = pandas.DataFrame(self.launch.sweep(gpu=("t4", "h100"), regs=range(64, 256, 64), block=[256, 2048],
                                                   where="regs!=192"))
        self.assertEqual(list(zip(frame.gpu, frame.regs))[::2], [("t4", 64), ("t4", 128), ("h100", 64), ("h100", 128)])
        self.assertAlmostEqual(frame.time_us[6], self.launch.predict(gpu="h100", regs=128).time_us)
        self.assertTrue(math.isnan(frame.time_us[7]))
        self.assertEqual(frame.bottleneck[7], "cannot_launch")
        again = self.launch.evaluate(frame[frame.gpu == "h100"][["regs", "block"]], fixed={"gpu": "h100"})
        self.assertEqual(again["time_us"][2], frame.time_us[6])

    def test_an_index_array_decides_the_traffic(self):
        need("numpy", "nvcc", "nvdisasm")
        import numpy
        count = 1 << 16
        floats, order = numpy.zeros(count, numpy.float32), numpy.arange(count, dtype=numpy.int32)
        near, far = (warpwise.from_source(GATHER, gpu="t4", grid=count // 256, block=256,
                                          args=[floats, warpwise.Buffer(4 * count), at, numpy.int32(count)])
                     for at in (order, order * 33 % count))
        self.assertNotIn("coalesce", [finding.fix for finding in near.advise()])
        # Three accesses of 4, 32 and 4 sectors, where each needs 4.
        [finding] = [finding for finding in far.advise() if finding.fix == "coalesce"]
        self.assertIn("13.3 sectors where its bytes would fit in 4.0", finding.why)
        self.assertEqual(finding.where[0]["line"], 2)
        self.assertEqual(far.predict(block=128).grid, count // 128)
        self.assertEqual(list(far.sweep(block=[64, 128])["launchable"]), [1, 1])


if __name__ == "__main__":
    unittest.main()
