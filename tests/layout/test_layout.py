"""Includes run one way through the rooms, form no circle, and no folder is crowded."""

import graphlib
import re
import unittest
from collections import Counter
from pathlib import Path

# Lowest first. A file belongs to the deepest of these that holds it.
ROOMS = """
    model/base model/machine model/kernel model/question model/solver model/demands model/policy
    model/timing model/simulator model/queues model
    data/io data/catalogue data/code data/profiles data/queues data/store
    plots
    explore/space explore/advice explore/search explore/sweep explore/tune explore/queues explore/accuracy
    explore/report explore/api explore/cli
""".split()
MOST_MODULES = 24
SOURCES = [path for top in ("model", "data", "plots", "explore") for path in sorted(Path(top).rglob("*"))
           if path.suffix in (".c", ".h", ".def") and "microbench" not in path.parts]


def includes_of(path):
    return [Path(name) for name in re.findall(r'^#include "(.+/.+)"', path.read_text(), re.M)]


def rank_of(path):
    return next(ROOMS.index(str(folder)) for folder in path.parents if str(folder) in ROOMS)


def module_of(path):
    return path.with_suffix("")


class Layout(unittest.TestCase):
    def test_no_file_includes_a_later_room(self):
        self.assertGreater(len(SOURCES), 100)
        upward = [f"{path} -> {included}" for path in SOURCES for included in includes_of(path)
                  if rank_of(included) > rank_of(path)]
        self.assertFalse(upward, "\n" + "\n".join(upward))

    def test_modules_form_no_circle(self):
        order = graphlib.TopologicalSorter()
        for path in SOURCES:
            order.add(module_of(path), *({module_of(included) for included in includes_of(path)} - {module_of(path)}))
        try:
            order.prepare()
        except graphlib.CycleError as error:
            self.fail(" -> ".join(map(str, reversed(error.args[1]))))

    def test_no_folder_is_crowded(self):
        modules = Counter(module.parent for module in {module_of(path) for path in SOURCES})
        self.assertEqual({str(folder): count for folder, count in modules.items() if count > MOST_MODULES}, {})


if __name__ == "__main__":
    unittest.main()
