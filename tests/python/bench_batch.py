"""A sweep through Python, beside the same sweep from a C program. Both are timed by CPU."""
import os
import subprocess
import sys
import tempfile
import time

import warpwise
from warpwise._launch import FIGURES

PROFILE = "data/examples/scan.ini"
AXES = {"regs": "24:255", "block": "32:1024:32", "clock": "1000:1900:100"}
POINTS, ROUNDS = 232 * 32 * 10, 5
COLUMNS = [*AXES, *FIGURES]
PROGRAM = f"""
#include <stdio.h>
#include <time.h>
#include "explore/api/warpwise.h"
int main(void) {{
    static double rows[{POINTS * len(COLUMNS)}];
    const char *options[] = {{{"".join(f'"vary={name}={values}", ' for name, values in AXES.items())}NULL}};
    const char *columns[] = {{{"".join(f'"{name}", ' for name in COLUMNS)}NULL}};
    warpwise_batch *batch = warpwise_batch_open(warpwise_open("{PROFILE}", NULL, NULL), 0, options, columns, NULL);
    const clock_t start = clock();
    const size_t count = warpwise_batch_sweep(batch, 0, {POINTS}, rows);
    printf("%f", count * (double)CLOCKS_PER_SEC / (clock() - start));
}}"""


def python_rate(launch: warpwise.Launch) -> float:
    start = time.process_time()
    return len(launch.sweep(AXES)["time_us"]) / (time.process_time() - start)


with tempfile.TemporaryDirectory() as folder:
    library = f"{os.environ['LD_LIBRARY_PATH']}/libwarpwise.so.1"
    subprocess.run([os.environ["CC"], "-I.", "-o", f"{folder}/batch", "-xc", "-", "-xnone", library], input=PROGRAM.encode(),
                   check=True)
    rates = [(float(subprocess.check_output(f"{folder}/batch")), python_rate(warpwise.load(PROFILE)[0])) for _ in range(ROUNDS)]
in_c, in_python = map(max, zip(*rates))
print(f"a batch through the C library: {in_c:.0f} points/s")
print(f"a batch through Python: {in_python / in_c:.2f} of that (target at least 0.8)")
sys.exit(in_python < 0.8 * in_c)
