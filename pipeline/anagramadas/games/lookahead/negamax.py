"""The endgame's kernel. It tests whether the mover can gain `beta` points or more on the rival.

This is fail-soft negamax with a null window and a transposition table. At its depth limit it
estimates, and a result is *proven* if it rests on no estimate. It keeps its own stack of nodes, so
it can pause after any of them.

Most moves are refuted without being made. An *out* is a move that plays a whole rack. Each node
lists the rival's outs once, and a move that blocks none of them lets the rival end the game.
"""

from typing import NamedTuple

import numpy as np

from anagramadas.base.jit import kernel, kernel_part, lowest_bit, popcount, signed, unsigned
from anagramadas.games.state import rack_points
from anagramadas.moves.generator.codes import (
    EMPTY,
    MOVE,
    NO_WORD,
    POINT,
    RACK_SIZE,
    Bytes,
    Integers,
    Structs,
)
from anagramadas.moves.generator.rack import MASKS, set_rack, whole_mask
from anagramadas.moves.generator.scoring import add_turn_without_a_word
from anagramadas.moves.generator.scratch import Scratch
from anagramadas.moves.generator.search import add_words
from anagramadas.moves.generator.squares import Game, follow_board, has_tile, lay, run_around
from anagramadas.moves.generator.tally import list_move, sort_best_first, start_tally

INFINITY = 2**40
TO_THE_END = 127
"""The depth of a proven result. No endgame has so many turns."""
MAX_OUTS = 63  # They are the bits of a signed number.
NO_MOVE = -1
DONE, PAUSED, OUT_OF_ROOM = range(3)
# In points, for estimates. They only guide the search, and its speed depends little on them.
USUAL_REPLY = 10
COST_OF_A_KEPT_TILE = 4

NODE = np.dtype(
    [
        # The position, apart from its board
        ("rack", np.uint8, RACK_SIZE),
        ("rival", np.uint8, RACK_SIZE),
        ("lead", np.int64),
        ("passes_left", np.int64),  # So many more in a row end the game.
        # The test
        ("beta", np.int64),
        ("depth", np.int64),
        # The search
        ("is_open", np.bool_),
        ("key", np.int64),
        ("next", np.int64),  # The moves still to try, as places in `Search.moves`
        ("stop", np.int64),
        ("value", np.int64),  # A lower bound if it reaches beta, and otherwise an upper one
        ("is_proven", np.bool_),
    ],
    align=True,
)
ENTRY = np.dtype(
    [
        ("key", np.int64),
        ("low", np.int64),
        ("high", np.int64),
        ("low_depth", np.int8),  # 0 if there is no such bound
        ("high_depth", np.int8),
        ("best", np.int64),  # The `order` of the move that gave `low`
    ],
    align=True,
)
CURSOR = np.dtype(
    [
        ("base", np.int64),  # The ply that is being tested
        ("ply", np.int64),
        ("budget", np.int64),  # How many more nodes may list their moves before a pause
    ]
)


class Search(NamedTuple):
    # The rules
    passes_to_end: int
    last_pass_loses: bool
    # By ply
    nodes: Structs
    boards: Bytes
    bests: Structs
    # The rest
    cursor: Structs
    root_moves: Structs
    """The only moves that the first mover may make."""
    moves: Structs
    table: Structs
    noise: Integers
    """A random factor for each byte of a position, for its lead and for its passes."""
    outs: Structs
    blockers: Integers
    """By square, a bit for each of the `outs` that a tile there could spoil."""
    leave_points: Integers
    """By mask."""
    numbers: Integers
    """By mask, a number that is the same for the same tiles."""
    best_scores: Integers
    """By that number, the best score with just those tiles."""


@kernel_part
def _key(search: Search, ply: int) -> int:
    node, board, noise = search.nodes[ply], search.boards[ply], search.noise
    key = 0
    for cell in range(len(board)):
        key += noise[unsigned(cell)] * board[unsigned(cell)]
    for place in range(RACK_SIZE):
        key += noise[len(board) + place] * node.rack[place]
        key += noise[len(board) + RACK_SIZE + place] * node.rival[place]
    # The lead changes a position's value only where a forfeit could.
    return int(key + noise[-1] * node.passes_left + noise[-2] * node.lead * search.last_pass_loses)


@kernel_part
def _entry(search: Search, key: int) -> Structs:
    return search.table[unsigned((key >> 32) & (len(search.table) - 1))]


@kernel_part
def _remember(search: Search, ply: int) -> None:
    node = search.nodes[ply]
    entry = _entry(search, node.key)
    if entry.key != node.key:
        entry.key = node.key
        entry.low_depth = 0
        entry.high_depth = 0
        entry.best = NO_MOVE
    depth = TO_THE_END if node.is_proven else node.depth
    if node.value >= node.beta:
        entry.low = node.value
        entry.low_depth = depth
        entry.best = search.bests[ply].order
    else:
        entry.high = node.value
        entry.high_depth = depth


@kernel_part
def _recall(entry: Structs, node: Structs) -> bool:
    """Answer a node's test from the table, if that can be done. A proven bound goes first."""
    if entry.key != node.key:
        return False
    low_depth = entry.low_depth if entry.low >= node.beta else 0
    high_depth = entry.high_depth if entry.high < node.beta else 0
    depth = max(low_depth, high_depth)
    if depth < node.depth:
        return False
    node.value = entry.low if low_depth > high_depth else entry.high
    node.is_proven = depth == TO_THE_END
    return True


@kernel_part
def _gain_by_the_last_pass(game: Game, search: Search, node: Structs) -> int:
    gain = rack_points(game.points, node.rival) - rack_points(game.points, node.rack)
    return int(min(gain, -node.lead - 1) if search.last_pass_loses else gain)


@kernel_part
def _list_words(
    game: Game, codes: Bytes, only_outs: bool, has_tiles: bool, scratch: Scratch, heap: Structs
) -> int:
    """List a rack's words, or its best outs. Return how many, even if the heap lacks room."""
    rack, tally = scratch.rack[0], scratch.tally[0]
    set_rack(game, codes, rack)
    for kept in range(whole_mask(rack) + 1):
        rack.leave_values[kept] = -POINT * INFINITY if only_outs and kept else 0
    start_tally(tally)
    tally.top = MAX_OUTS if only_outs else INFINITY
    tally.floor = 0
    add_words(game, not has_tiles, scratch, heap)
    return int(tally.listed)


@kernel_part
def _mark(place: int, out: int, squares: Structs, blockers: Integers) -> None:
    blockers[place] |= 1 << out
    blockers[squares[place].twin] |= 1 << out


@kernel_part
def _mark_blockers(count: int, squares: Structs, search: Search) -> None:
    """An out is the same move for as long as its squares, and the ends of its words, are empty."""
    for place in range(len(squares)):
        search.blockers[place] = 0
    for out in range(count):
        start = search.outs[out].start
        stop = start + search.outs[out].length
        for place in range(start - 1, stop + 1):
            _mark(place, out, squares, search.blockers)
            if start <= place < stop and not has_tile(squares[place]):
                head, end = run_around(squares, squares[place].twin)
                _mark(head - 1, out, squares, search.blockers)
                _mark(end, out, squares, search.blockers)


@kernel_part
def _best_out_after(move: Structs, count: int, squares: Structs, search: Search) -> int:
    """Return the score of the rival's best out that a move can't have spoiled."""
    left = (1 << count) - 1
    for place in range(move.start, move.start + move.length):
        if not has_tile(squares[place]):
            left &= ~search.blockers[place]
    return int(search.outs[lowest_bit(left)].score if left else -INFINITY)


@kernel_part
def _note_leaves(rack: Structs, moves: Structs, search: Search) -> None:
    """Note what each leave costs at the end, and the best score with which it could go out."""
    numbers = search.numbers
    for place in range(rack.size):
        is_repeat = rack.repeats >> place & 1
        weight = numbers[1 << (place - 1)] if is_repeat else 1 << place
        for others in range(1 << place):
            numbers[others + (1 << place)] = numbers[others] + weight
    for mask in range(whole_mask(rack) + 1):
        search.leave_points[mask] = rack.points[mask]
        search.best_scores[numbers[mask]] = -INFINITY
    for move in moves:
        played = numbers[whole_mask(rack) - move.kept]
        search.best_scores[played] = max(search.best_scores[played], move.score)


@kernel_part
def _estimate(move: Structs, search: Search) -> int:
    """Guess what a move gains in the end. It is much better if its leave can go out next turn."""
    second = search.best_scores[search.numbers[move.kept]]
    cost = USUAL_REPLY + COST_OF_A_KEPT_TILE * popcount(signed(move.kept))
    return int(move.score + max(second, -search.leave_points[move.kept]) - cost)


@kernel_part
def _add_result(move: Structs, value: int, is_proven: bool, search: Search, ply: int) -> None:
    """Add a move's result to its node's. One move proves a lower bound, and all an upper one."""
    node = search.nodes[ply]
    if value > node.value:
        node.value = value
        search.bests[ply] = move
        if value >= node.beta:
            node.is_proven = True
    elif node.value >= node.beta:
        return
    node.is_proven &= is_proven


@kernel_part
def _list_moves(game: Game, search: Search, ply: int, has_tiles: bool, scratch: Scratch) -> int:
    """List a node's moves from its `next` place. Return how many, even if there is no room."""
    node = search.nodes[ply]
    heap = search.moves[node.next :]
    if ply:
        _list_words(game, node.rack, False, has_tiles, scratch, heap)
        add_turn_without_a_word(whole_mask(scratch.rack[0]), scratch, heap)
        return int(scratch.tally[0].listed)
    set_rack(game, node.rack, scratch.rack[0])
    for place in range(min(len(search.root_moves), len(heap))):
        heap[place] = search.root_moves[place]
    return len(search.root_moves)


@kernel_part
def _ends_the_game(move: Structs, node: Structs) -> bool:
    return bool(node.passes_left == 1 if move.word == NO_WORD else not move.kept)


@kernel_part
def _add_endings(game: Game, moves: Structs, search: Search, ply: int) -> None:
    node = search.nodes[ply]
    for_going_out = 2 * rack_points(game.points, node.rival)
    for move in moves:
        if not _ends_the_game(move, node):
            continue
        is_pass = move.word == NO_WORD
        rest = _gain_by_the_last_pass(game, search, node) if is_pass else for_going_out
        _add_result(move, move.score + rest, True, search, ply)


@kernel_part
def _moves_to_search(moves: Structs, outs: int, search: Search, ply: int, scratch: Scratch) -> int:
    """Settle the moves that need no search. Sort the rest to the front, and count them."""
    node, tally = search.nodes[ply], scratch.tally[0]
    entry = _entry(search, node.key)
    best_before = entry.best if entry.key == node.key else NO_MOVE
    start_tally(tally)
    tally.top = INFINITY
    for place in range(len(moves)):
        scratch.move[0] = moves[place]
        move = scratch.move[0]
        if _ends_the_game(move, node):
            continue
        out = _best_out_after(move, outs, scratch.squares, search)
        ceiling = move.score - out - 2 * search.leave_points[move.kept]
        estimate = min(_estimate(move, search), ceiling)
        if ceiling < node.beta:
            _add_result(move, ceiling, True, search, ply)
        elif node.depth == 1:
            _add_result(move, estimate, False, search, ply)
        else:
            move.equity = INFINITY if move.order == best_before else estimate
            list_move(move, tally, moves)
    sort_best_first(moves, tally.listed, scratch.move)
    return int(tally.listed)


@kernel_part
def _expand(game: Game, search: Search, ply: int, scratch: Scratch) -> bool:
    """Find the moves that a node must try. Tell whether there was room for them."""
    node = search.nodes[ply]
    has_tiles = follow_board(game, search.boards[ply], scratch.squares)
    count = _list_moves(game, search, ply, has_tiles, scratch)
    if node.next + count > len(search.moves):
        return False
    moves = search.moves[node.next : node.next + count]
    _add_endings(game, moves, search, ply)
    if node.value < node.beta:
        _note_leaves(scratch.rack[0], moves, search)
        outs = _list_words(game, node.rival, True, has_tiles, scratch, search.outs)
        sort_best_first(search.outs, outs, scratch.move)
        _mark_blockers(outs, scratch.squares, search)
        node.stop += _moves_to_search(moves, outs, search, ply, scratch)
    return True


@kernel_part
def _descend(game: Game, move: Structs, search: Search, ply: int, squares: Structs) -> None:
    """Set up the next ply as the position after a move, with the test that the move needs."""
    node, child = search.nodes[ply], search.nodes[ply + 1]
    for cell in range(search.boards.shape[1]):
        search.boards[ply + 1, cell] = search.boards[ply, cell]
    lay(game, move, squares, search.boards[ply + 1])
    size = 0
    for place in range(RACK_SIZE):
        child.rack[place] = node.rival[place]
        child.rival[place] = EMPTY
        if move.kept >> place & 1:
            child.rival[size] = node.rack[place]
            size += 1
    child.lead = -node.lead - move.score
    child.passes_left = node.passes_left - 1 if move.word == NO_WORD else search.passes_to_end
    child.beta = move.score - node.beta + 1
    child.depth = node.depth - (node.depth < TO_THE_END)
    child.is_open = False


@kernel
def follow_the_best(game: Game, search: Search, ply: int, squares: Structs) -> bool:
    """Make a ply's best move. Tell whether the game goes on after it."""
    _descend(game, search.bests[ply], search, ply, squares)
    return not _ends_the_game(search.bests[ply], search.nodes[ply])


@kernel
def run_test(game: Game, search: Search, scratch: Scratch) -> int:
    """Start or resume the test of the cursor's base, and say why it stopped."""
    cursor = search.cursor[0]
    while True:
        ply = cursor.ply
        node = search.nodes[ply]
        is_recalled = False
        if not node.is_open:
            node.key = _key(search, ply)
            node.next = node.stop = search.nodes[ply - 1].stop if ply > cursor.base else 0
            node.value = -INFINITY
            node.is_proven = True
            # The base must be searched, since the table has no whole move.
            is_recalled = ply > cursor.base and _recall(_entry(search, node.key), node)
            if not is_recalled:
                if cursor.budget <= 0:
                    return PAUSED
                if not _expand(game, search, ply, scratch):
                    return OUT_OF_ROOM
                cursor.budget -= 1
            node.is_open = True

        if node.value < node.beta and node.next < node.stop:
            _descend(game, search.moves[node.next], search, ply, scratch.squares)
            cursor.ply += 1
            continue

        if not is_recalled:
            _remember(search, ply)
        if ply == cursor.base:
            return DONE
        cursor.ply -= 1
        parent = search.nodes[ply - 1]
        move = search.moves[parent.next]
        parent.next += 1
        _add_result(move, move.score - node.value, node.is_proven, search, ply - 1)


def new_search(
    passes_to_end: int, last_pass_loses: bool, cells: int, squares: int, entries: int, room: int
) -> Search:
    """Make room for a search. `entries` is a power of two."""
    factors = cells + 2 * RACK_SIZE + 2
    noise = np.random.Generator(np.random.PCG64(0)).integers(-(2**63), 2**63, factors)
    return Search(
        passes_to_end=passes_to_end,
        last_pass_loses=last_pass_loses,
        nodes=np.zeros(TO_THE_END, NODE),
        boards=np.empty((TO_THE_END, cells), np.uint8),
        bests=np.zeros(TO_THE_END, MOVE),
        cursor=np.zeros(1, CURSOR),
        root_moves=np.empty(0, MOVE),
        moves=np.empty(room, MOVE),
        table=np.zeros(entries, ENTRY),
        noise=noise,
        outs=np.empty(MAX_OUTS, MOVE),
        blockers=np.zeros(squares, np.int64),
        leave_points=np.zeros(MASKS, np.int64),
        numbers=np.zeros(MASKS, np.int64),
        best_scores=np.zeros(MASKS, np.int64),
    )
