"""The README and the manual: their commands run, their output is current, and what they point to exists."""
import difflib
import os
import re
import unittest
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from pages import COMMAND, FENCE, PAGES, README, MissingTool, refreshed, scratch_folder

INDEXES = (README, Path("docs/internals/README.md"))
MANUAL_WORDS = 20_000
CODE_FOLDERS = (".ci", "model", "data", "plots", "explore", "packaging", "tests")


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text())


def anchors_of(page: Path) -> set[str]:
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose_of(page), re.M)}


def links_of(page: Path) -> list[tuple[Path, str]]:
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose_of(page))
    return [(page.parent / path if path else page, anchor) for path, anchor in links]


def resolves(path: Path, anchor: str) -> bool:
    return path.exists() and (not anchor or anchor in anchors_of(path))


def changes_in(page: Path) -> str:
    with scratch_folder() as folder:
        return "\n".join(difflib.unified_diff(page.read_text().splitlines(), refreshed(page, folder).splitlines(),
                                              lineterm="", n=0))


def commands_test(page: Path, changes: Future[str]) -> unittest.TestCase:
    """One page's sh and python fences, in order, in a folder of its own."""
    def test_commands() -> None:
        try:
            assert not changes.result(), f"{page} is stale: run make docs-refresh\n{changes.result()}"
        except MissingTool as tool:
            print(f"skipped: the rest of {page}, since {tool} is not installed")
            raise unittest.SkipTest(str(tool)) from tool

    return unittest.FunctionTestCase(test_commands, description=str(page))


class Text(unittest.TestCase):
    maxDiff = None

    def test_links_resolve(self) -> None:
        self.assertEqual([f"{page}: {path}#{anchor}" for page in PAGES for path, anchor in links_of(page)
                          if not resolves(path, anchor)], [])

    def test_paths_exist(self) -> None:
        """A path in backticks, unless capitals or a star make it a pattern."""
        path_pattern = rf"`((?:{'|'.join(map(re.escape, CODE_FOLDERS))})/[a-z0-9_./-]*)`"
        self.assertEqual([f"{page}: {path}" for page in PAGES for path in re.findall(path_pattern, prose_of(page))
                          if not Path(path).exists()], [])

    def test_pages_that_the_code_names_exist(self) -> None:
        files = [file for folder in CODE_FOLDERS for file in Path(folder).rglob("*") if file.is_file()
                 and not file.is_relative_to("tests/release/frozen")]
        self.assertEqual([f"{file}: {path}#{anchor}" for file in files for path, anchor
                          in re.findall(r"\b(docs/[a-z/-]+\.md)#?([\w-]*)", file.read_text(errors="replace"))
                          if not resolves(Path(path), anchor)], [])

    def test_an_index_lists_every_page(self) -> None:
        listed = {path.resolve() for index in INDEXES for path, _ in links_of(index)}
        self.assertEqual([page for page in PAGES if page != README and page.resolve() not in listed], [])

    def test_the_manual_is_short(self) -> None:
        self.assertLessEqual(sum(len(page.read_text().split()) for page in Path("docs").glob("*.md")), MANUAL_WORDS)


def load_tests(loader: unittest.TestLoader, *_: object) -> unittest.TestSuite:
    pool = ThreadPoolExecutor(os.cpu_count())
    suite = loader.loadTestsFromTestCase(Text)
    suite.addTests(commands_test(page, pool.submit(changes_in, page))
                   for page in PAGES if COMMAND.search(page.read_text()))
    return suite


if __name__ == "__main__":
    unittest.main()
