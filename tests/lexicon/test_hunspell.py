import pytest

from anagramadas.lexicon.hunspell import expand
from tests.support import write

PLURAL = "SFX S Y 1\nSFX S 0 s .\n"


def forms(rules, *stems):
    write("t.aff", "SET UTF-8\n" + rules)
    return set(expand(write("t.dic", "\n".join([str(len(stems)), *stems]))))


@pytest.mark.parametrize(
    ("rules", "stems", "expected"),
    [
        ("NEEDAFFIX !\n" + PLURAL, ["gafa/S!", "sol"], "gafas sol"),
        ("NEEDAFFIX !\nSFX A Y 1\nSFX A 0 ad/B! .\nSFX B Y 1\nSFX B 0 o .\n", ["am/A"], "am amado"),
        ("FORBIDDENWORD *\n" + PLURAL, ["caos/S", "caoss/*"], "caos"),
        ("ONLYINCOMPOUND c\n" + PLURAL, ["pre/cS", "sol"], "sol"),
        ("PFX p N 1\nPFX p 0 re .\n" + PLURAL, ["ama/pS"], "ama amas reama"),
        ("PFX p Y 1\nPFX p 0 re .\nSFX S N 1\nSFX S 0 s .\n", ["ama/pS"], "ama amas reama"),
        ("FLAG long\nSFX Sa Y 1\nSFX Sa 0 s .\n", ["ama/XXSa", "ola/aS"], "ama amas ola"),
        ("FLAG num\nSFX 12 Y 1\nSFX 12 0 s .\n", ["ama/3,12", "ola/1,2"], "ama amas ola"),
        ("AF 2\nAF X\nAF S\n" + PLURAL, ["ama/2", "ola/1"], "ama amas ola"),
    ],
)
def test_each_setting(rules, stems, expected):
    assert forms(rules, *stems) == set(expected.split())
