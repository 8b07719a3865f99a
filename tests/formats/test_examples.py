import re

from game import load, solve
from tests.support import ROOT


def test_every_example_in_the_docs_takes_four_moves():
    examples = re.findall(r"```maze\n(.*?)```", (ROOT / "docs" / "formats.md").read_text("utf-8"), re.DOTALL)
    assert [len(solve(load(example.encode()))) for example in examples] == [4] * 11
