#include "book/opening/deeper_values.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "book/opening/book.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {
namespace {

constexpr const char* kFirmKey = "firm";

// The median depth of the scored lines; 0 if there are none.
int usual_depth(std::span<const BookLine> lines) {
  std::vector<int> depths;
  for (const BookLine& line : lines) {
    if (line.score && line.depth > 0) {
      depths.push_back(line.depth);
    }
  }
  std::ranges::sort(depths);
  return depths.empty() ? 0 : depths[depths.size() / 2];
}

bool is_shallower(const BookMove& move, const BookMove& other) {
  return move.score && move.depth > 0 && !move.solved && move.depth < other.depth;
}

// Walks the scored moves of a deep book, and finds where joining it to another has spoilt them.
class DeepValueGuard {
 public:
  DeepValueGuard(const Book& deep, const Book& joined) : deep_(deep), joined_(joined) {}

  std::vector<BookLine> firm_lines() && {
    visit(Position{}, "");
    return std::move(lines_);
  }

 private:
  void visit(const Position& position, const std::string& moves) {
    if (!seen_.insert(key_of(position.board)).second) {
      return;
    }
    std::vector<BookMove> known = deep_.moves(position.board);
    std::erase_if(known, [](const BookMove& move) { return !move.score; });
    // A leaf is the best of the moves that the deep book does not follow. So a move that the deep
    // book lacks can be no better than the leaf, whatever a shallower book says.
    const auto leaf = std::ranges::find_if(
        known, [](const BookMove& move) { return !move.continues && move.depth > 0; });
    for (const BookMove& move : joined_.moves(position.board)) {
      const Position next = position.after(move.move);
      const std::string line = moves + (move.move == kPass ? "" : move_name(move.move));
      if (const auto own = std::ranges::find(known, move.move, &BookMove::move);
          own == known.end()) {
        if (leaf != known.end() && is_shallower(move, *leaf) && move.score >= leaf->score) {
          const double just_worse = std::max<double>(*leaf->score - 0.01, -kMaxDiscs);
          add(line, position.for_black(std::round(just_worse * 100) / 100), leaf->depth);
        }
      } else if (own->continues) {
        visit(next, line);
      } else if (is_shallower(move, *own)) {
        add(line, position.for_black(*own->score), own->depth);
      }
    }
  }

  void add(const std::string& moves, double score, int depth) {
    lines_.push_back({.moves = standard_orientation(moves),
                      .score = score,
                      .depth = depth,
                      .other_fields = {{kFirmKey, "true"}}});
  }

  const Book& deep_;
  const Book& joined_;
  std::set<Board> seen_;
  std::vector<BookLine> lines_;
};

}  // namespace

bool is_firm(const BookLine& line) {
  const auto field = line.other_fields.find(kFirmKey);
  return field != line.other_fields.end() && field->second == "true";
}

// Books of one depth are taken together, so the time does not grow with the number of books.
std::vector<BookLine> firm_lines_for(const std::vector<std::span<const BookLine>>& books) {
  std::map<int, std::vector<std::span<const BookLine>>, std::greater<>> by_depth;
  for (const std::span<const BookLine> lines : books) {
    if (const int depth = usual_depth(lines); depth > 0) {
      by_depth[depth].push_back(lines);
    }
  }
  std::vector<BookLine> firm;
  if (by_depth.size() < 2) {
    return firm;
  }
  Book deep;
  for (const auto& [depth, group] : by_depth) {
    std::vector<BookLine> added;
    for (const std::span<const BookLine> lines : group) {
      std::ranges::copy(lines, std::back_inserter(added));
    }
    // A firm line changes the values above it, which transpositions can carry to other places.
    BookFile joined = deep.file();
    for (std::set<std::string> made; !added.empty();) {
      add_lines(joined, std::move(added));
      added = DeepValueGuard(deep, Book(joined)).firm_lines();
      std::erase_if(added,
                    [&made](const BookLine& line) { return !made.insert(line.moves).second; });
      std::ranges::copy(added, std::back_inserter(firm));
    }
    deep = Book(std::move(joined));
  }
  return firm;
}

}  // namespace outflank
