"""Sets Accel-Sim's gains of gto and two-level over lrr beside the model's, in FOLDER/two-level.*."""

from statistics import fmean

from common import INPUTS, Row, predict, publish, read_published, table

SCHEDULERS = ("gto", "two-level")
# Accel-Sim's V100 has 80 SMs. A launch's overhead would only dilute the gains.
GPU = ("--set", "gpu.sm_count=80", "--set", "gpu.launch_overhead_us=0")


def row_of(published: Row) -> Row:
    name = published["application"]
    time_us = {
        scheduler: predict(f"{INPUTS}/two-level/{name}.ini", *GPU, "--set", f"scheduler={scheduler}")[name]["time_us"]
        for scheduler in ("lrr", *SCHEDULERS)
    }
    row: Row = {"application": name}
    for scheduler in SCHEDULERS:
        row[f"{scheduler}, published"] = 100 * (float(published[scheduler]) / float(published["lrr"]) - 1)
        row[f"{scheduler}, modelled"] = 100 * (time_us["lrr"] / time_us[scheduler] - 1)
    return row


def main() -> None:
    rows = [row_of(published) for published in read_published("two-level")]
    head = list(rows[0])
    mean = {"application": "mean", **{key: fmean(row[key] for row in rows) for key in head[1:]}}
    body = [[row["application"], *(f"{row[key]:+.1f}%" for key in head[1:])] for row in (*rows, mean)]
    publish("two-level", ["# Gains over lrr, beside Accel-Sim's", table(head, body)], rows)


if __name__ == "__main__":
    main()
