// The growing edge of a book: which searches it needs next.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "book/opening/book_file.hpp"
#include "book/opening/position_index.hpp"
#include "engine/result.hpp"

namespace outflank {

// Drop-out expansion (Thomas Lincke, "Strategies for the Automatic Construction of Opening Books",
// 2000): the leaf that is cheapest to reach grows next, and a line costs the discs that its moves
// give away plus a little for each move.
struct Growth {
  std::size_t positions = 1000;      // Stop when the book holds this many.
  int plies = 40;                    // No line grows past this many moves.
  double ply_cost = 0.3;             // In discs. More makes the book wide, less makes it deep.
  int wide_plies = 0;                // In the first moves, no mistake costs more than a disc.
  std::vector<std::string> roots{};  // Transcripts of the lines to grow from; none for the start.
};

// Every inner position keeps one searched leaf, the best of the moves that the book does not
// follow. So a position's value is never less than what leaving the book would give, and a search
// is never repeated: it asks only about moves that have no value yet.
//
// Lines without a score are valued from the start downwards. A move gets a score only once its
// position has been searched as a whole, so the lines found so far always make a sound book.
//
// One thread at a time may call it.
class Frontier {
 public:
  using Id = PositionIndex::Id;

  struct Search {
    Id node;
    Board board;
    Bitboard moves;
    Bitboard transposing;  // These reach expanded positions, and need no search.
  };
  // Searches for one engine, in order. They are neighbours, so the first fills the table for the
  // next.
  using Job = std::vector<Search>;

  Frontier(const BookFile& book, Growth growth);  // The book must hold the roots' lines.

  // Nothing if no work is left, or none until a running job is done.
  std::optional<Job> take_job();
  void finish_job(const Job& job, const std::vector<Line>& found);

  std::size_t position_count() const { return nodes_.size(); }
  std::vector<BookLine> take_new_lines();

 private:
  struct Edge {
    Id child;
    bool keeps_turn;      // The opponent has to pass.
    bool scored = false;  // It lies on a line that has a score. Only such edges carry values.
  };

  // Forced passes are folded away: unless the game is over, the mover has a move.
  struct Node {
    Position position{};  // At the end of `moves`.
    std::string moves{};  // Along scored edges, once the node is reached or wanted.
    std::vector<Edge> edges{};
    std::optional<double> own_score{};  // For the mover.
    int depth = 0;              // Of the search behind the own score; 0 if a person gave it.
    bool reached = false;       // Scored edges lead here from the start.
    bool expanded = false;      // A scored edge leads on. A reached node without one is a leaf.
    bool wanted = false;        // A line without a score waits for it to be expanded.
    std::optional<Id> entry{};  // If it was wanted before it was reached: the parent in `moves`.
    bool busy = false;
    bool closed = false;  // Known to have no move left to search.
    Id parent = 0;        // On the cheapest way here.
    std::optional<double> value{};
  };

  Id add_line(const std::string& moves, bool scored);
  Id add_scored_move(Id parent, Move move);
  Id add_edge(Id parent, Position next, const std::string& moves, bool keeps_turn, bool scored);
  void note_score(Id id, const BookLine& line);
  Move move_between(Id parent, Id child) const;
  void join(Id parent, Bitboard moves);

  Search open_moves(Id id) const;
  bool needs_search(Id id, std::optional<Id> ignoring = {}) const;
  bool can_grow(Id id) const;
  std::vector<Id> minimax();
  std::optional<double> value_of(const Edge& edge) const;
  std::vector<double> costs(const std::vector<Id>& order);
  void want_unscored_moves(Id id, const std::vector<bool>& matters);
  void plan();
  void score_known_moves(const Search& search);
  std::optional<Job> make_job(Id id);

  Growth growth_;
  PositionIndex index_;
  std::vector<Node> nodes_;
  std::vector<Id> roots_;
  std::deque<Id> planned_;
  std::size_t running_searches_ = 0;
  std::vector<BookLine> new_lines_;
};

}  // namespace outflank
