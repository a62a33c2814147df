#include "book/opening/edax_book.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "book/opening/book.hpp"
#include "book/opening/position_index.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"

namespace outflank {
namespace edax {
namespace {

constexpr std::size_t kHeaderBytes = 42;
constexpr std::size_t kPositionBytes = 40;  // Before its moves.
constexpr int kVersion = 4;

struct StoredMove {
  std::int8_t score;
  std::uint8_t move;  // In the orientation of the canonical board.
};

struct Entry {
  std::size_t first_move;  // Its links and then its leaf, in one list for all positions.
  std::uint8_t links;
  std::uint8_t level;
  std::int16_t score;
  bool visited = false;
};

class Reader {
 public:
  Reader(ByteInput& bytes, int plies) : bytes_(bytes), plies_(plies) {}

  EdaxImport read() {
    const std::string_view header = take(kHeaderBytes);
    if (header[8] != kVersion) {
      fail("this Edax book has version " + std::to_string(header[8]) + "; only version 4 is read");
    }
    result_.positions = little_endian(header.substr(38, 4));
    if (result_.positions > kMaxBookPositions) {
      fail("a book may hold " + std::to_string(kMaxBookPositions) + " positions at most");
    }
    while (number_++ < result_.positions) {
      read_position();
    }
    number_ = 0;
    if (!bytes_.peek(1).empty()) {
      fail("the file goes on after the " + std::to_string(result_.positions) +
           " positions that its header announces");
    }
    if (!find(kStartBoard)) {
      fail("the book does not hold the start position");
    }
    visit(Position{}, "");
    return std::move(result_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    const std::string place = number_ == 0 ? "" : "position " + std::to_string(number_) + ": ";
    throw Error(ErrorCode::kBadBook, bytes_.name() + ": " + place + cause);
  }

  std::string_view take(std::size_t size) {
    const std::string_view bytes = bytes_.peek(size);
    if (bytes.size() < size) {
      fail("the file is cut off");
    }
    bytes_.skip(size);
    return bytes;
  }

  void read_position() {
    const std::string_view fixed = take(kPositionBytes);
    const Board board{little_endian(fixed.substr(0, 8)), little_endian(fixed.substr(8, 8))};
    const Entry entry{moves_.size(), static_cast<std::uint8_t>(fixed[38]),
                      static_cast<std::uint8_t>(fixed[39]),
                      static_cast<std::int16_t>(little_endian(fixed.substr(32, 2)))};
    if ((board.player & board.opponent) != 0) {
      fail("a square holds two discs");
    }
    const CanonicalBoard key = canonical(board);
    const std::string_view moves = take(2 * (entry.links + std::size_t{1}));
    for (std::size_t at = 0; at < moves.size(); at += 2) {
      const Move move = static_cast<std::uint8_t>(moves[at + 1]);
      if (move < kPass && !board.is_legal(move)) {
        fail(move_name(move) + " is not legal there");
      }
      moves_.push_back(
          {static_cast<std::int8_t>(moves[at]),
           static_cast<std::uint8_t>(move < kPass ? transform_move(move, key.symmetry) : move)});
    }
    if (index_.find_or_add(key.board) == entries_.size()) {
      entries_.push_back(entry);
    }
  }

  Entry* find(Board board) {
    const std::optional<PositionIndex::Id> id = index_.find(key_of(board));
    return id ? &entries_[*id] : nullptr;
  }

  void add_line(const std::string& moves, const Position& viewer, int score, const Entry& entry) {
    if (result_.lines.size() == kMaxBookLines) {
      fail("it makes more than " + std::to_string(kMaxBookLines) +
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
    const auto last = first + entry.links + 1;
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

  ByteInput& bytes_;
  int plies_;
  std::size_t number_ = 0;  // Of the position being read.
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
