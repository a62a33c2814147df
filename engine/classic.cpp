#include "engine/classic.hpp"

#include <array>

namespace outflank {
namespace classic {
namespace {

constexpr int kLateEmpties = 12;
constexpr Bitboard kColumnH = kColumnA << 7;
constexpr Bitboard kRow1 = 0xff;
constexpr Bitboard kRow8 = kRow1 << 56;
constexpr Bitboard kBorder = kColumnA | kColumnH | kRow1 | kRow8;

struct Edge {
  Bitboard corners;
  Bitboard six;      // Between the corners.
  Bitboard backing;  // The four inner squares behind the middle of the six.
};

constexpr std::array<Edge, 4> kEdges{{
    {kRow1 & kCorners, kRow1 & ~kCorners, 0x0000000000003c00},
    {kRow8 & kCorners, kRow8 & ~kCorners, 0x003c000000000000},
    {kColumnA & kCorners, kColumnA & ~kCorners, 0x0000020202020000},
    {kColumnH & kCorners, kColumnH & ~kCorners, 0x0000404040400000},
}};

// The board as one of the players sees it, with what several terms need.
struct Side {
  Bitboard discs;
  Bitboard moves;
  Bitboard rival_discs;
  Bitboard rival_moves;
  Bitboard empty;
  Bitboard beside_empty_corner;

  Side rival() const {
    return {rival_discs, rival_moves, discs, moves, empty, beside_empty_corner};
  }
  bool has(Bitboard squares) const { return (discs & squares) == squares; }
  bool has_none(Bitboard squares) const { return (discs & squares) == 0; }
  bool is_empty(Bitboard squares) const { return (empty & squares) == squares; }
};

// A disc is stable if, along each of its four lines, it touches the rim or a stable disc of its
// own colour. So stability grows from the corners, and from edges that are full.
int stable_discs(const Side& side) {
  if (side.is_empty(kCorners)) {
    return 0;
  }
  Bitboard stable = 0;
  for (const Edge& edge : kEdges) {
    if ((side.empty & (edge.corners | edge.six)) == 0) {
      stable |= side.discs & edge.six;
    }
  }
  while (true) {
    // A shift that wraps around the board lands on the rim, which is held anyway.
    const auto held = [stable](int step, Bitboard rim) {
      return (stable << step) | (stable >> step) | rim;
    };
    const Bitboard grown = stable | (side.discs & held(1, kColumnA | kColumnH) &
                                     held(8, kRow1 | kRow8) & held(7, kBorder) & held(9, kBorder));
    if (grown == stable) {
      return count(stable);
    }
    stable = grown;
  }
}

bool is_mountain(const Side& side, const Edge& edge) {
  return side.is_empty(edge.corners) && side.has(edge.six | edge.backing);
}

bool is_long_edge(const Side& side, const Edge& edge) {
  return side.has(edge.six & ~kCSquares) && !side.has_none(edge.six & kCSquares) &&
         side.is_empty(edge.corners) && !is_mountain(side, edge);
}

// The rival holds the six but for one gap, and has or is offered a corner. Once that is taken, a
// disc in the gap cannot be flipped back, and it outflanks the rest from the other corner.
bool wins_corner_back(const Side& side, const Edge& edge) {
  const Bitboard gap = edge.six & ~side.rival_discs;
  if (gap == 0 || (gap & (gap - 1)) != 0 || !side.is_empty(gap)) {
    return false;
  }
  for (const Move given : Squares(edge.corners & (side.rival_discs | side.rival_moves))) {
    const Bitboard other_corner = edge.corners ^ bit(given);
    if (side.is_empty(other_corner) && (neighbours(other_corner) & gap) == 0) {
      return true;
    }
  }
  return false;
}

template <bool (*kHolds)(const Side&, const Edge&)>
int edges_where(const Side& side) {
  int edges = 0;
  for (const Edge& edge : kEdges) {
    edges += kHolds(side, edge) ? 1 : 0;
  }
  return edges;
}

// The one list of terms, for both the score and its explanation.
template <class Visit>
void visit_terms(Board board, const ClassicWeights& weights, Visit visit) {
  const Bitboard empty = board.empty_squares();
  const Side player{board.player,   board.legal_moves(),
                    board.opponent, board.passed().legal_moves(),
                    empty,          neighbours(kCorners & empty)};
  const Side opponent = player.rival();
  const auto term = [&](std::string_view name, double weight, auto how_many) {
    if (weight != 0) {
      visit(ClassicTerm{name, how_many(player), how_many(opponent), weight});
    }
  };
  term("mobility", weights.mobility, [](const Side& side) { return count(side.moves); });
  term("frontier", weights.frontier,
       [](const Side& side) { return count(neighbours(side.discs) & side.empty); });
  const auto discs = [](const Side& side) { return count(side.discs); };
  if (count(empty) > kLateEmpties) {
    term("early_discs", weights.early_discs, discs);
  } else {
    term("late_discs", weights.late_discs, discs);
  }
  term("corners", weights.corners, [](const Side& side) { return count(side.discs & kCorners); });
  term("open_corners", weights.open_corners,
       [](const Side& side) { return count(side.moves & kCorners); });
  term("stable_discs", weights.stable_discs, stable_discs);
  term("x_squares", weights.x_squares,
       [](const Side& side) { return count(side.discs & side.beside_empty_corner & ~kBorder); });
  term("c_squares", weights.c_squares,
       [](const Side& side) { return count(side.discs & side.beside_empty_corner & kBorder); });
  term("edge_discs", weights.edge_discs,
       [](const Side& side) { return count(side.discs & kBorder & ~kCorners & ~kCSquares); });
  term("long_edges", weights.long_edges, edges_where<is_long_edge>);
  term("mountains", weights.mountains, edges_where<is_mountain>);
  term("corner_exchange", weights.corner_exchange, edges_where<wins_corner_back>);
}

}  // namespace
}  // namespace classic

double classic_score(Board board, const ClassicWeights& weights) {
  double score = 0;
  classic::visit_terms(board, weights,
                       [&score](const ClassicTerm& term) { score += term.score(); });
  return score;
}

std::vector<ClassicTerm> classic_terms(Board board, const ClassicWeights& weights) {
  std::vector<ClassicTerm> terms;
  classic::visit_terms(board, weights,
                       [&terms](const ClassicTerm& term) { terms.push_back(term); });
  return terms;
}

}  // namespace outflank
