#include "book/opening/edax_book.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "book/opening/book.hpp"
#include "book/opening/edax_layout.hpp"
#include "book/opening/position_index.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"

namespace outflank {
namespace edax {
namespace {

struct Entry {
  std::size_t first_move;  // In one list for all positions, each turned as its canonical board.
  std::uint16_t moves;
  std::uint8_t level;
  std::int16_t score;
  bool visited = false;
};

class Reader {
 public:
  Reader(ByteInput& bytes, int plies) : scanner_(bytes), plies_(plies) {}

  EdaxImport read() {
    if (scanner_.positions() > kMaxBookPositions) {
      scanner_.fail("a book may hold " + std::to_string(kMaxBookPositions) + " positions at most");
    }
    result_.positions = scanner_.positions();
    while (const std::optional<StoredPosition> stored = scanner_.next()) {
      add_position(*stored);
    }
    if (!find(kStartBoard)) {
      scanner_.fail("the book does not hold the start position");
    }
    visit(Position{}, "");
    return std::move(result_);
  }

 private:
  void add_position(const StoredPosition& stored) {
    const Board board = stored.board();
    if ((board.player & board.opponent) != 0) {
      scanner_.fail("a square holds two discs");
    }
    const CanonicalBoard key = canonical(board);
    const std::size_t first_move = moves_.size();
    for (const auto [score, move] : stored.moves()) {
      if (move >= kPass) {
        continue;
      }
      if (!board.is_legal(move)) {
        scanner_.fail(move_name(move) + " is not legal there");
      }
      moves_.push_back({score, static_cast<std::uint8_t>(transform_move(move, key.symmetry))});
    }
    if (index_.find_or_add(key.board) == entries_.size()) {
      entries_.push_back({first_move, static_cast<std::uint16_t>(moves_.size() - first_move),
                          stored.level(), stored.score()});
    }
  }

  Entry* find(Board board) {
    const std::optional<PositionIndex::Id> id = index_.find(key_of(board));
    return id ? &entries_[*id] : nullptr;
  }

  void add_line(const std::string& moves, const Position& viewer, int score, const Entry& entry) {
    if (result_.lines.size() == kMaxBookLines) {
      scanner_.fail("it makes more than " + std::to_string(kMaxBookLines) +
                    " lines; keep fewer with --plies");
    }
    BookLine& line = result_.lines.emplace_back(BookLine{.moves = standard_orientation(moves)});
    if (std::abs(score) <= kMaxDiscs) {
      line.score = viewer.for_black(score);
      line.depth = std::min<int>(entry.level, kSquareCount);
    }
  }

  // A position that was met before, or that has nothing below it, ends a line with its own value.
  void visit(const Position& position, const std::string& moves) {
    Entry& entry = *find(position.board);
    const std::size_t lines_before = result_.lines.size();
    if (!std::exchange(entry.visited, true)) {
      ++result_.reached;
      if (moves.size() / 2 < static_cast<std::size_t>(plies_)) {
        visit_moves(position, moves, entry);
      }
    }
    if (result_.lines.size() == lines_before && !moves.empty()) {
      // A line cannot end in a pass, but the position before one has the same value for Black.
      add_line(moves, position, entry.score, entry);
    }
  }

  void visit_moves(const Position& position, const std::string& moves, const Entry& entry) {
    if (position.board.must_pass() && find(position.board.passed()) != nullptr) {
      visit(position.after(kPass), moves);
    }
    const Symmetry to_stored = canonical(position.board).symmetry;
    const auto first = moves_.begin() + static_cast<std::ptrdiff_t>(entry.first_move);
    const auto last = first + entry.moves;
    std::vector<Board> done;
    for (const Move move : Squares(position.board.legal_moves())) {
      const Position next = position.after(move);
      const auto stored =
          std::ranges::find(first, last, transform_move(move, to_stored), &StoredMove::move);
      const bool is_stored_position = find(next.board) != nullptr;
      const Board key = key_of(next.board);
      if ((!is_stored_position && stored == last) || std::ranges::count(done, key) != 0) {
        continue;
      }
      done.push_back(key);
      if (is_stored_position) {
        visit(next, moves + move_name(move));
      } else if (std::abs(stored->score) <= kMaxDiscs) {
        add_line(moves + move_name(move), position, stored->score, entry);
      }
    }
  }

  BookScanner scanner_;
  int plies_;
  PositionIndex index_;
  std::vector<Entry> entries_;
  std::vector<StoredMove> moves_;
  EdaxImport result_;
};

}  // namespace
}  // namespace edax

EdaxImport read_edax_book(ByteInput& bytes, int plies) {
  return edax::Reader(bytes, plies).read();
}

}  // namespace outflank
