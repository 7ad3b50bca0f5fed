"""Positions from self-play in Apalabrados, in which equity does not find the best move."""

from tests.support import ROOT

RISKY = "15/15/15/15/15/8T6/8E6/1ANUBADOS6/8T6/15/15/15/15/15/15 ACEIILU"
"""The best move by equity opens a triple-word square."""
ENDGAME = (ROOT / "examples/endgame.txt").read_text("utf-8").strip()
HARD_ENDGAME = (
    "2D12/1JO2EDICULO3/LAMPAR9/1LO2ENNECIE3/1E6TENTADO/1A13/1R13/1EXEnTES3B3/ES4HULANOS2/C10Ñ3/"
    "H8Q1I3/ACOGIAIS1U1G3/D7BEZARES/AYUSTO3M5/9O5 AAIRRV?/ADFNOPU 454/369 0"
)
