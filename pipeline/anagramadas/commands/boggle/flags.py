"""The arguments and flags that several Boggle commands share."""

from typing import Annotated

from anagramadas.commands.flags import argument, switch, valued

BOARDS_HELP = "Rows joined by /, or a square number of letters. [qu] is one tile, and . a hole."
DICE_SETS = "es-4x4, es-5x5, en-classic, en-new, en-big, or a file of one die a line"

Boards = Annotated[list[str] | None, argument(BOARDS_HELP)]
MinLength = Annotated[int, valued("N", "Fewest letters in a word.")]
MinWords = Annotated[int | None, valued("N", "Fewest words on a board.")]
MaxWords = Annotated[int | None, valued("N", "Most words on a board.")]
CleanBoard = Annotated[bool, switch("--clean", "No rude word may be traced on the board.")]
Size = Annotated[
    str | None, valued("RxC", "Rows by columns. Default: 4x4, or the square that --dice fills.")
]
Engine = Annotated[str, valued("kernel|joins", "The compiled kernel, or the same join in polars.")]
