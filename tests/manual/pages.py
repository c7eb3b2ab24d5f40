"""The pages of the manual, and the blocks of code in them."""
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The reference is the headers, and the benchmarks take minutes and want data that is not here.
LEFT_OUT = {"api", "performance"}


def pages():
    paths = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    return [path for path in paths if path.stem not in LEFT_OUT]


def blocks(page, language):
    """Each fenced block of a language, with the number of its first line."""
    text = page.read_text(encoding="utf-8")
    for found in re.finditer(rf"^```{language}\n(.*?)^```", text, re.S | re.M):
        yield text.count("\n", 0, found.start(1)) + 1, found[1]
