"""What can be told of one position without a search: its unseen tiles and unplayable words."""

import polars as pl

from anagramadas.base.files import Text
from anagramadas.base.messages import _
from anagramadas.base.validation import a_string
from anagramadas.moves.board import board_of, board_text, rack_text, words_on
from anagramadas.moves.notices import Notices
from anagramadas.moves.position import LaterFields, Positions, has_a_board, scores_in
from anagramadas.moves.typed_board import PositionOptions, board_field, typed_batch
from anagramadas.moves.vocabulary import Vocabulary, vocabulary_for
from anagramadas.tables.batch import Batch, Table

UNSEEN = pl.Schema({"tile": pl.String, "count": pl.Int64})
REVIEWED = pl.Schema(
    {
        "board": pl.String(),
        "rack": pl.String(),
        "scores": pl.List(pl.Int64),
        "unplayable": pl.List(pl.String),
    }
)


def _checked(
    batch: Batch, options: PositionOptions, vocabulary: Vocabulary | None = None
) -> Positions:
    (rows,) = batch
    position = options.notation.parse(rows, batch.problems, options.needs_a_rack)
    Notices(options.notation, batch.problems, vocabulary).check(position)
    return position


def unseen_tiles(position: str | None, options: PositionOptions) -> Table:
    """Count the unseen tiles of a position in CGP, or else of the grid and rack in `options`."""
    typed = typed_batch(position is not None, options)
    batch = typed or Batch.of_texts("position", [a_string("position", position)])
    (unseen,) = options.notation.unseen_counts(_checked(batch, options)).tolist()
    rows = [(rack_text([tile], options.notation.tiles), n) for tile, n in enumerate(unseen) if n]
    return Table.of(pl.DataFrame(rows, UNSEEN, orient="row"))


def review_position(text: str, options: PositionOptions) -> Table:
    """Read CGP or a grid. Give its board, rack and scores, and where its unplayable words start."""
    notation = options.notation
    in_cgp = "\n".join(filter(has_a_board, text.splitlines()))  # Notes around it are left out.
    cgp = in_cgp or board_field(Text(text, _("The board")), options)
    vocabulary = vocabulary_for(options.opened_corpus, notation.tiles)
    position = _checked(Batch.of_texts("position", [cgp]), options, vocabulary)
    board = board_of(position.boards[0], notation.layout)
    row = {
        "board": board_text(board, notation.tiles, notation.layout),
        "rack": rack_text(position.racks[0].tolist(), notation.tiles),
        "scores": scores_in(LaterFields.of(cgp).scores)[:2] or None,
        "unplayable": [word.line.name for word in vocabulary.unplayable(words_on(board))],
    }
    return Table.of(pl.DataFrame([row], REVIEWED))
