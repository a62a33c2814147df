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

#include "book/opening/book_file.hpp"
#include "book/opening/position_index.hpp"
#include "engine/rules/board.hpp"
#include "engine/rules/game.hpp"

namespace outflank {

inline constexpr std::size_t kMaxBookPositions = 50'000'000;

struct BookMove {
  Move move = kPass;
  std::optional<double> score{};  // Discs, for the side to move; none if no scored line plays it.
  int depth = 0;                  // Of the search behind the score; 0 if unknown.
  bool solved = false;            // That search reached the end of the game.
  std::uint32_t games = 0;        // Imported games that played it in this position.
  bool continues = false;         // The book has a reply with a score.
};

// Holds in every symmetry and through transpositions; answers are in the caller's orientation.
// Values come from the lines that have a score, and travel only along those lines. Other lines add
// moves, names and games, and change no value.
//
// It never changes, so any number of threads may share it.
class Book {
 public:
  Book() : Book(BookFile{}) {}
  // Throws Error kBadBook, naming the first line with an illegal move.
  explicit Book(BookFile file);

  const BookFile& file() const { return file_; }
  BookFile take_file() && { return std::move(file_); }
  std::size_t position_count() const { return nodes_.size(); }

  // Best first, then those without a score. Empty out of the book; a forced pass is a move.
  std::vector<BookMove> moves(Board board) const;
  // The moves within `margin` discs of the best, and those without a score. Where a search has
  // valued the position, imported games alone do not make a move playable.
  std::vector<BookMove> playable_moves(Board board, double margin) const;
  // One of the playable moves, often played ones more often. It depends on the arguments alone,
  // so games vary only if the seed does.
  std::optional<BookMove> choose(Board board, double margin, std::uint64_t seed) const;
  // `first`, then the best book moves for as long as there are any. Passes are included. If
  // `first` has a score, the line ends where that score was given.
  std::vector<Move> principal_line(Board board, Move first) const;

  bool contains(Board board) const { return find(board).has_value(); }
  std::optional<double> score(Board board) const;  // For the side to move.
  int depth(Board board) const;                    // Of the search behind the score.
  std::string_view name(Board board) const;        // Of a line that ends here, or empty.
  // The places in file().lines of all the lines that have a name.
  const std::vector<std::uint32_t>& lines_with_names() const { return lines_with_names_; }
  // Whether every move of the game has a score.
  bool has_scores_along(const Game& game) const;

 private:
  using Id = PositionIndex::Id;
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  struct Node {
    std::uint32_t first_link = kNone;
    std::uint32_t scored_line = kNone;  // The line whose score this position has...
    bool negated = false;               // ...and whether the mover's score is its opposite.
    bool valued = false;
    bool continues = false;  // One of its links is scored.
  };

  struct Link {
    Id child;
    std::uint32_t next;
    std::uint32_t games = 0;
    bool scored = false;  // It lies on a line that has a score.
  };

  struct Step {
    Position position;
    Id node = 0;
    std::uint32_t link = kNone;  // From the step before.
    bool scored = false;         // The links of all steps up to here are.
  };

  void extend(std::vector<Step>& path, std::string_view moves, std::size_t on_path);
  std::uint32_t link(Id parent, Id child);
  void note_line_end(std::uint32_t line, std::vector<Step>& path);
  void minimax(Id id);
  std::optional<Id> find(Board board) const;
  const Link* find_link(Id parent, Board next) const;
  std::optional<double> score_of(const Node& node) const;

  BookFile file_;
  PositionIndex index_;  // Of canonical boards.
  std::vector<Node> nodes_;
  std::vector<Link> links_;
  std::map<Id, std::uint32_t> named_lines_;
  std::vector<std::uint32_t> lines_with_names_;
};

// Reads the file, if there is one, lets `change` alter it, and replaces it atomically. Other
// processes that do the same wait their turn, so no change is lost. A broken file is left as it
// is.
std::shared_ptr<const Book> update_book(const std::filesystem::path& path,
                                        const std::function<void(BookFile&)>& change);

// The same, for add_lines().
std::shared_ptr<const Book> add_to_book_file(const std::filesystem::path& path,
                                             std::vector<BookLine> lines);

// The book inside the program, read on the first call.
std::shared_ptr<const Book> builtin_book();
std::shared_ptr<const Book> small_book();  // The presets' book: 194 lines of eight moves.

// Throws Error, naming the file and the place.
std::shared_ptr<const Book> load_book(const std::filesystem::path& path);

}  // namespace outflank
