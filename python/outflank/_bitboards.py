"""The rules on bitboards: bit 0 is a1, bit 7 is h1 and bit 63 is h8."""

ALL_SQUARES = (1 << 64) - 1
_INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E

# Each axis: the distance between neighbours in bits, and where a flanked disc can stand without
# its line wrapping round the edge.
_AXES = ((1, _INNER_COLUMNS), (7, _INNER_COLUMNS), (8, ALL_SQUARES), (9, _INNER_COLUMNS))


def legal_moves(player: int, opponent: int) -> int:
    moves = 0
    for step, inner in _AXES:
        flankable = opponent & inner
        up = down = player
        while up := (up << step) & flankable:
            moves |= up << step
        while down := (down >> step) & flankable:
            moves |= down >> step
    return moves & ~(player | opponent) & ALL_SQUARES


def flips(player: int, opponent: int, square: int) -> int:
    """The discs that a move turns over; 0 if the move is illegal."""
    disc = 1 << square
    if disc & (player | opponent):
        return 0
    flipped = 0
    for step, inner in _AXES:
        flankable = opponent & inner
        run, probe = 0, disc
        while (probe := probe << step) & flankable:
            run |= probe
        if probe & player:
            flipped |= run
        run, probe = 0, disc
        while (probe := probe >> step) & flankable:
            run |= probe
        if probe & player:
            flipped |= run
    return flipped


def squares(bits: int) -> list[int]:
    found = []
    while bits:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return found
