#include "book/opening/book.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <random>
#include <tuple>
#include <utility>

#include "book/games/move_list.hpp"
#include "book/games/scanning.hpp"
#include "book/io/atomic_file.hpp"
#include "book/opening/deeper_values.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

constexpr double kScoreTolerance = 1e-9;

std::size_t shared_moves(std::string_view first, std::string_view second) {
  return (std::ranges::mismatch(first, second).in1 - first.begin()) / 2;
}

// An upper bound on the number of positions, if passes are left aside.
std::size_t count_unshared_moves(const std::vector<BookLine>& lines) {
  std::size_t total = 0;
  std::string_view previous;
  for (const BookLine& line : lines) {
    total += line.moves.size() / 2 - shared_moves(line.moves, previous);
    previous = line.moves;
  }
  return total;
}

bool is_solved(const BookLine& line) {
  return line.depth >= kStartBoard.empties() - std::ssize(line.moves) / 2;
}

bool outranks(const BookLine& line, const BookLine& later) {
  return later.depth > 0 && later.depth < line.depth && !is_solved(later) && is_firm(line);
}

}  // namespace

// Saved books are sorted, so a line mostly begins as the one before it does. Only the moves after
// that shared part are played.
Book::Book(BookFile file) : file_(std::move(file)) {
  const std::size_t expected = std::min(count_unshared_moves(file_.lines) + 1, kMaxBookPositions);
  index_.reserve(expected);
  nodes_.reserve(expected + expected / 16);
  links_.reserve(expected + expected / 16);
  nodes_.emplace_back();
  std::vector<Step> path{{Position{}, index_.find_or_add(key_of(kStartBoard))}};
  std::string_view previous;
  for (std::uint32_t line = 0; line < file_.lines.size(); ++line) {
    const std::string_view moves = file_.lines[line].moves;
    const std::size_t shared = shared_moves(moves, previous);
    const int empties = kStartBoard.empties() - static_cast<int>(shared);
    while (path.size() > 1 && path[path.size() - 2].position.board.empties() <= empties) {
      path.pop_back();
    }
    try {
      extend(path, moves, shared);
    } catch (const Error& error) {
      throw Error(ErrorCode::kBadBook, line_place(file_, line) + error.what());
    }
    note_line_end(line, path);
    previous = moves;
  }
  minimax(0);
}

void Book::extend(std::vector<Step>& path, std::string_view moves, std::size_t on_path) {
  const std::size_t known = path.size();
  std::array<Board, 2 * kSquareCount> keys;
  const auto step = [&](Position position) {
    keys[path.size()] = key_of(position.board);
    index_.prefetch(keys[path.size()]);
    path.push_back({position});
  };
  for (std::size_t at = 2 * on_path; at < moves.size(); at += 2) {
    const Move move = square_at(moves, at);
    Position position = path.back().position;
    const bool is_empty = outflank::contains(position.board.empty_squares(), move);
    Bitboard flipped = is_empty ? position.board.flips(move) : 0;
    if (flipped == 0) {
      if (!position.board.must_pass() || !position.board.passed().is_legal(move)) {
        parse_move_list(moves);  // Throws, with the move's number and the legal ones.
      }
      position = position.after(kPass);
      step(position);
      flipped = position.board.flips(move);
    }
    step({position.board.after(move, flipped), other(position.side)});
  }
  for (std::size_t at = known; at < path.size(); ++at) {
    path[at].node = index_.find_or_add(keys[at]);
    nodes_.resize(index_.size());
    path[at].link = link(path[at - 1].node, path[at].node);
  }
  if (nodes_.size() > kMaxBookPositions) {
    throw Error(ErrorCode::kTooLarge,
                "a book may hold " + std::to_string(kMaxBookPositions) + " positions at most");
  }
}

std::uint32_t Book::link(Id parent, Id child) {
  std::uint32_t& first = nodes_[parent].first_link;
  for (std::uint32_t at = first; at != kNone; at = links_[at].next) {
    if (links_[at].child == child) {
      return at;
    }
  }
  links_.push_back({child, first});
  first = links_.size() - 1;
  return first;
}

// Lines that end in the same position may disagree about its score or its name. Which one wins must
// not depend on their order in the file.
void Book::note_line_end(std::uint32_t line, std::vector<Step>& path) {
  const BookLine& entry = file_.lines[line];
  const Step& end = path.back();
  if (Node& node = nodes_[end.node]; entry.score) {
    const double score = end.position.for_black(*entry.score);
    const auto rank = [](const BookLine& source, double value) {
      return std::tuple(source.depth, is_firm(source), value);
    };
    if (node.scored_line == kNone ||
        rank(entry, score) > rank(file_.lines[node.scored_line], *score_of(node))) {
      node.scored_line = line;
      node.negated = end.position.side == Color::kWhite;
    }
    for (std::size_t at = path.size() - 1; at > 0 && !std::exchange(path[at].scored, true); --at) {
      links_[path[at].link].scored = true;
    }
  }
  if (!entry.name.empty()) {
    lines_with_names_.push_back(line);
    std::uint32_t& named = named_lines_.try_emplace(end.node, line).first->second;
    named = entry.moves <= file_.lines[named].moves ? line : named;
  }
  if (entry.counts.games != 0) {
    for (std::size_t at = 1; at < path.size(); ++at) {
      std::uint32_t& games = links_[path[at].link].games;
      games += std::min(entry.counts.games, kNone - games);
    }
  }
}

// A position keeps its own score if no scored line goes on from it, or if that score is firm and
// deeper than the one from further on.
void Book::minimax(Id id) {
  Node& node = nodes_[id];
  if (std::exchange(node.valued, true)) {
    return;
  }
  const Node own = node;
  std::optional<double> best;
  for (std::uint32_t at = node.first_link; at != kNone; at = links_[at].next) {
    if (!links_[at].scored) {
      continue;
    }
    node.continues = true;
    minimax(links_[at].child);
    const Node& child = nodes_[links_[at].child];
    if (const std::optional<double> reply = score_of(child); reply && (!best || -*reply > *best)) {
      best = -*reply;
      node.scored_line = child.scored_line;
      node.negated = !child.negated;
    }
  }
  if (best && own.scored_line != kNone &&
      outranks(file_.lines[own.scored_line], file_.lines[node.scored_line])) {
    node.scored_line = own.scored_line;
    node.negated = own.negated;
  }
}

std::optional<Book::Id> Book::find(Board board) const {
  return index_.find(key_of(board));
}

const Book::Link* Book::find_link(Id parent, Board next) const {
  const Board key = key_of(next);
  for (std::uint32_t at = nodes_[parent].first_link; at != kNone; at = links_[at].next) {
    if (index_.board(links_[at].child) == key) {
      return &links_[at];
    }
  }
  return nullptr;
}

std::optional<double> Book::score_of(const Node& node) const {
  if (node.scored_line == kNone) {
    return std::nullopt;
  }
  const double score = *file_.lines[node.scored_line].score;
  return node.negated ? 0 - score : score;
}

std::optional<double> Book::score(Board board) const {
  const std::optional<Id> id = find(board);
  return id ? score_of(nodes_[*id]) : std::nullopt;
}

int Book::depth(Board board) const {
  const std::optional<Id> id = find(board);
  return id && nodes_[*id].scored_line != kNone ? file_.lines[nodes_[*id].scored_line].depth : 0;
}

bool Book::has_scores_along(const Game& game) const {
  Id id = 0;
  for (std::size_t ply = 1; ply < game.positions().size(); ++ply) {
    const Link* const played = find_link(id, game.positions()[ply].board);
    if (played == nullptr || !played->scored) {
      return false;
    }
    id = played->child;
  }
  return true;
}

std::string_view Book::name(Board board) const {
  const auto named = named_lines_.find(find(board).value_or(kNone));
  return named == named_lines_.end() ? std::string_view() : file_.lines[named->second].name;
}

std::vector<BookMove> Book::moves(Board board) const {
  std::vector<BookMove> found;
  const std::optional<Id> id = find(board);
  if (!id || nodes_[*id].first_link == kNone) {
    return found;
  }
  const auto add_if_linked = [&](Move move) {
    const Link* const played = find_link(*id, board.after(move));
    if (played == nullptr) {
      return;
    }
    BookMove& entry = found.emplace_back(BookMove{.move = move, .games = played->games});
    if (played->scored) {
      const Node& child = nodes_[played->child];
      const BookLine& source = file_.lines[child.scored_line];
      entry.score = 0 - *score_of(child);
      entry.depth = source.depth;
      entry.solved = is_solved(source);
      entry.continues = child.continues;
    }
  };
  for (const Move move : Squares(board.legal_moves())) {
    add_if_linked(move);
  }
  if (board.must_pass()) {
    add_if_linked(kPass);
  }
  std::ranges::stable_sort(found, std::greater{}, [](const BookMove& move) {
    return std::tuple(move.score, move.games, move.continues);
  });
  return found;
}

std::vector<BookMove> Book::playable_moves(Board board, double margin) const {
  std::vector<BookMove> found = moves(board);
  const double best = found.empty() ? 0 : found.front().score.value_or(0);
  const double least = best - margin - kScoreTolerance;
  const bool is_searched =
      std::ranges::any_of(found, [](const BookMove& move) { return move.depth > 0; });
  std::erase_if(found, [&](const BookMove& move) {
    return move.score ? *move.score < least : is_searched && move.games > 0;
  });
  return found;
}

std::optional<BookMove> Book::choose(Board board, double margin, std::uint64_t seed) const {
  const std::vector<BookMove> candidates = playable_moves(board, margin);
  if (candidates.empty()) {
    return std::nullopt;
  }
  const auto weight = [](const BookMove& move) { return std::max<std::uint64_t>(move.games, 1); };
  std::uint64_t total = 0;
  for (const BookMove& move : candidates) {
    total += weight(move);
  }
  // The generator's own output is the same in every standard library; a distribution's is not.
  std::uint64_t ticket = std::mt19937_64(seed ^ BoardHash{}(board))() % total;
  auto chosen = candidates.begin();
  for (; ticket >= weight(*chosen); ++chosen) {
    ticket -= weight(*chosen);
  }
  return *chosen;
}

std::vector<Move> Book::principal_line(Board board, Move first) const {
  const std::optional<Id> id = find(board);
  const Link* const played = id ? find_link(*id, board.after(first)) : nullptr;
  const bool is_scored = played != nullptr && played->scored;
  std::vector<Move> line{first};
  for (;;) {
    board = board.after(line.back());
    const std::vector<BookMove> replies = moves(board);
    if (replies.empty() || (is_scored && !replies.front().score)) {
      return line;
    }
    line.push_back(replies.front().move);
  }
}

std::shared_ptr<const Book> update_book(const std::filesystem::path& path,
                                        const std::function<void(BookFile&)>& change) {
  const UpdateLock lock(path);
  BookFile file = Book(read_book_file_if_any(path)).take_file();
  change(file);
  auto book = std::make_shared<const Book>(std::move(file));
  write_book_file(path, book->file());
  return book;
}

std::shared_ptr<const Book> add_to_book_file(const std::filesystem::path& path,
                                             std::vector<BookLine> lines) {
  return update_book(path, [&lines](BookFile& file) { add_lines(file, std::move(lines)); });
}

std::shared_ptr<const Book> load_book(const std::filesystem::path& path) {
  return std::make_shared<const Book>(read_book_file(path));
}

}  // namespace outflank
