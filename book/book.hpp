// The opening book: its lines joined into one graph of positions, with minimaxed values.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "book/book_file.hpp"
#include "book/position_index.hpp"
#include "engine/board.hpp"

namespace outflank {

inline constexpr std::size_t kMaxBookPositions = 50'000'000;

struct BookMove {
  Move move = kPass;
  std::optional<double> score{};  // Discs, for the side to move; none if no line below has one.
  std::uint32_t games = 0;        // Imported games that reached the position after it.
  bool continues = false;         // The book has a reply.
};

// Holds in every symmetry and through transpositions; answers are in the caller's orientation.
// It never changes, so any number of threads may share it.
class Book {
 public:
  Book() : Book(BookFile{}) {}
  // Throws InputError "bad_book", naming the first line with an illegal move.
  explicit Book(BookFile file);

  const BookFile& file() const { return file_; }
  BookFile take_file() && { return std::move(file_); }
  std::size_t position_count() const { return nodes_.size(); }

  // Best first, then those without a score. Empty out of the book; a forced pass is a move.
  std::vector<BookMove> moves(Board board) const;
  // The moves within `margin` discs of the best, and those without a score.
  std::vector<BookMove> playable_moves(Board board, double margin) const;
  // One of the playable moves, often played ones more often. It depends on the arguments alone,
  // so games vary only if the seed does.
  std::optional<BookMove> choose(Board board, double margin, std::uint64_t seed) const;
  // `first`, then the best book moves for as long as there are any. Passes are included.
  std::vector<Move> principal_line(Board board, Move first) const;

  bool contains(Board board) const { return find(board).has_value(); }
  std::optional<double> score(Board board) const;  // For the side to move.
  std::string_view name(Board board) const;        // Of a line that ends here, or empty.

 private:
  using Id = PositionIndex::Id;
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  struct Node {
    std::uint32_t first_link = kNone;
    std::uint32_t scored_line = kNone;  // The line whose score this position has...
    bool negated = false;               // ...and whether the mover's score is its opposite.
    bool valued = false;
    std::uint32_t games = 0;
  };

  struct Link {
    Id child;
    std::uint32_t next;
  };

  struct Step {
    Position position;
    Id node;
  };

  void extend(std::vector<Step>& path, std::string_view moves, std::size_t on_path);
  void link(Id parent, Id child);
  void note_line_end(std::uint32_t line, const std::vector<Step>& path);
  void minimax(Id id);
  std::optional<Id> find(Board board) const;
  std::optional<double> score_of(const Node& node) const;

  BookFile file_;
  PositionIndex index_;  // Of canonical boards.
  std::vector<Node> nodes_;
  std::vector<Link> links_;
  std::map<Id, std::uint32_t> named_lines_;
};

// Reads the file, if there is one, lets `change` alter it, and replaces it atomically with the
// tidied result. Other processes that do the same wait their turn, so no change is lost. A broken
// file is left as it is.
std::shared_ptr<const Book> update_book(const std::filesystem::path& path,
                                        const std::function<void(BookFile&)>& change);

// The book inside the program, read on the first call.
std::shared_ptr<const Book> builtin_book();

// Throws InputError, naming the file and the place.
std::shared_ptr<const Book> load_book(const std::filesystem::path& path);

}  // namespace outflank
