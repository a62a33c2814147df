"""A board's cells drawn as text and as SVG."""

from outflank.notation import Move

_COLUMNS = "abcdefgh"
_CELL = 40
_MARGIN = 20
_SIDE = _MARGIN + 8 * _CELL
_DISC_COLORS = {"X": "#111", "O": "#f6f6f6"}


def diagram(cells: str) -> str:
    rows = [f"{row + 1} {' '.join(cells[8 * row : 8 * row + 8])}" for row in range(8)]
    return "\n".join([f"  {' '.join(_COLUMNS)}", *rows])


def svg(board_text: str, legal: list[Move], last: Move | None, size: int) -> str:
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size:d}" height="{size:d}" '
        f'viewBox="0 0 {_SIDE + 1} {_SIDE + 1}" role="img" font-family="sans-serif" '
        f'font-size="13" text-anchor="middle"><desc>{board_text}</desc>',
        f'<rect x="{_MARGIN}" y="{_MARGIN}" width="{8 * _CELL}" height="{8 * _CELL}" '
        'fill="#2e8555"/>',
    ]
    for edge in range(_MARGIN, _SIDE + 1, _CELL):
        parts.append(
            f'<path d="M{edge} {_MARGIN}V{_SIDE}M{_MARGIN} {edge}H{_SIDE}" stroke="#143"/>'
        )
    for index, letter in enumerate(_COLUMNS):
        parts.append(f'<text x="{_centre(index)}" y="14" fill="#888">{letter}</text>')
        parts.append(f'<text x="10" y="{_centre(index) + 5}" fill="#888">{index + 1}</text>')
    for square, cell in enumerate(board_text[:64]):
        if cell in _DISC_COLORS:
            parts.append(_circle("disc", square, 17, _DISC_COLORS[cell]))
    for move in legal:
        if move.square is not None:
            parts.append(_circle("legal", move.square, 4, _DISC_COLORS[board_text[-1]]))
    if last is not None and last.square is not None:
        parts.append(_circle("last", last.square, 4, "#e0443e"))
    return "".join(parts) + "</svg>"


def _centre(index: int) -> int:
    return _MARGIN + index * _CELL + _CELL // 2


def _circle(role: str, square: int, radius: int, fill: str) -> str:
    x, y = _centre(square % 8), _centre(square // 8)
    return f'<circle class="{role}" cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'
