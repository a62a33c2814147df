#include "book/analysis/analyst.hpp"

#include <algorithm>
#include <mutex>
#include <random>
#include <utility>
#include <vector>

#include "book/analysis/style.hpp"
#include "book/opening/book.hpp"
#include "book/opening/learn.hpp"

namespace outflank {
namespace {

constexpr int kUnscoredMoveDepth = 4;

// The book's moves for a query: the one to play, then the others, best first.
std::vector<BookMove> ranked_book_moves(const Book& book, const Query& query, double margin) {
  const Board board = query.request.board;
  std::vector<BookMove> moves = book.moves(board);
  if (moves.empty()) {
    return moves;
  }
  for (BookMove& move : moves) {
    if (move.score == 0.0) {
      move.score = query.book_draw;
    }
  }
  std::ranges::stable_sort(moves, std::greater{}, &BookMove::score);

  if (query.request.multipv > 1) {
    return moves;
  }
  if (query.purpose == Purpose::kAnalysis) {
    margin = 0;
  }
  const std::uint64_t seed = query.seed ? *query.seed : margin > 0 ? std::random_device{}() : 0;
  const Move choice = book.choose(board, margin, seed).value_or(moves.front()).move;
  const auto chosen = std::ranges::find(moves, choice, &BookMove::move);
  // The book chose without knowing what a draw is worth.
  if (query.book_draw == 0 || !chosen->score || *chosen->score >= *moves.front().score - margin) {
    std::rotate(moves.begin(), chosen, chosen + 1);
  }
  return moves;
}

Line stored_line(const Book& book, Board board, const BookMove& move) {
  return {.pv = book.principal_line(board, move.move),
          .score = *move.score,
          .kind = ScoreKind::kBook,
          .depth = move.depth};
}

// The book's part of an answer: at most as many moves as lines are wanted.
struct BookPart {
  std::shared_ptr<const Book> book{};
  std::vector<BookMove> moves{};
};

BookPart consult_book(const Query& query, std::shared_ptr<const Book> usual, double margin) {
  BookPart part;
  if (query.use_book && query.request.root_moves == kAllSquares) {
    part.book = book_in_style(query, std::move(usual));
  }
  if (part.book) {
    part.moves = ranked_book_moves(*part.book, query, margin);
    part.moves.resize(std::min<std::size_t>(part.moves.size(), query.request.multipv));
  }
  return part;
}

// Nothing unless the book has a score for every line that is wanted.
std::optional<Result> whole_answer(const BookPart& part, const Request& request) {
  const int legal = std::max(count(request.board.legal_moves()), 1);  // A pass is a move.
  if (part.moves.empty() || std::ssize(part.moves) < std::min(request.multipv, legal)) {
    return std::nullopt;
  }
  Result result;
  for (const BookMove& move : part.moves) {
    if (!move.score) {
      return std::nullopt;
    }
    result.lines.push_back(stored_line(*part.book, request.board, move));
  }
  return result;
}

// The book chose the move but has no score for it, so the engine takes a glance.
Result glance_at(Move move, Engine& engine, const Request& request) {
  Result glance = engine.search({.board = request.board,
                                 .limits = {.depth = kUnscoredMoveDepth},
                                 .root_moves = move == kPass ? kAllSquares : bit(move),
                                 .threads = 1,
                                 .keep_table = request.keep_table,
                                 .classic = request.classic});
  glance.upper_bound = kMaxDiscs;  // Another move may be better.
  return glance;
}

Result with_searched_lines(Result booked, const Result& searched) {
  booked.lines.insert(booked.lines.end(), searched.lines.begin(), searched.lines.end());
  std::ranges::stable_sort(booked.lines, std::greater{}, &Line::score);
  booked.nodes += searched.nodes;
  booked.leaves += searched.leaves;
  booked.seconds += searched.seconds;
  booked.stopped = searched.stopped;
  return booked;
}

std::shared_ptr<const Book> open_analyst_book(const BookOptions& options) {
  if (!options.enabled) {
    return std::make_shared<const Book>();
  }
  return options.file.empty() ? builtin_book() : load_book(options.file);
}

}  // namespace

struct Analyst::Parts {
  BookOptions options;
  std::mutex mutex;  // For the pointer, which learning replaces.
  std::shared_ptr<const Book> book;
};

Analyst::Analyst(const BookOptions& options) : parts_(std::make_unique<Parts>()) {
  parts_->options = options;
  parts_->book = open_analyst_book(options);
}

Analyst::~Analyst() = default;
Analyst::Analyst(Analyst&&) noexcept = default;
Analyst& Analyst::operator=(Analyst&&) noexcept = default;

std::optional<Result> Analyst::answer_from_book(const Query& query) const {
  return whole_answer(consult_book(query, book(), parts_->options.margin), query.request);
}

Result Analyst::answer(Engine& engine, const Query& query, const StopToken& stop,
                       const ProgressFn& progress) const {
  const Request& request = query.request;
  const BookPart part = consult_book(query, book(), parts_->options.margin);
  if (part.moves.empty()) {
    return search_in_style(engine, query, stop, progress);
  }
  if (std::optional<Result> whole = whole_answer(part, request)) {
    return *std::move(whole);
  }

  if (request.multipv == 1) {
    return glance_at(part.moves.front().move, engine, request);
  }

  // More lines are wanted than the book has scores for.
  Result booked;
  Query rest = query;
  rest.purpose = Purpose::kAnalysis;
  Bitboard unscored = 0;
  for (const BookMove& move : part.moves) {
    if (move.score) {
      booked.lines.push_back(stored_line(*part.book, request.board, move));
      rest.request.root_moves &= ~bit(move.move);
      --rest.request.multipv;
    } else if (move.move != kPass) {
      unscored |= bit(move.move);
    }
  }
  if (count(unscored) == request.multipv) {
    rest.request.root_moves = unscored;  // A book of games alone shows its most played moves.
  }
  ProgressFn merged_progress;
  if (progress) {
    if (!booked.lines.empty()) {
      progress(booked);
    }
    merged_progress = [&](const Result& so_far) { progress(with_searched_lines(booked, so_far)); };
  }
  return with_searched_lines(booked, search_in_style(engine, rest, stop, merged_progress));
}

std::shared_ptr<const Book> Analyst::book() const {
  const std::lock_guard lock(parts_->mutex);
  return parts_->book;
}

bool Analyst::can_learn() const {
  return parts_->options.enabled && !parts_->options.file.empty();
}

void Analyst::learn(Engine& engine, const Game& game, const Limits& limits, const StopToken& stop) {
  std::shared_ptr<const Book> learned =
      learn_game(parts_->options.file, game, engine, limits, stop);
  const std::lock_guard lock(parts_->mutex);
  parts_->book = std::move(learned);
}

}  // namespace outflank
