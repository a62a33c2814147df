#include "book/analysis/analyst.hpp"

#include <algorithm>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "book/analysis/style.hpp"
#include "book/opening/book.hpp"
#include "book/opening/learn.hpp"

namespace outflank {
namespace {

constexpr int kUnscoredMoveDepth = 4;

// The book's moves for a query: the one to play, then the others, best first.
std::vector<BookMove> ranked_book_moves(const Book& book, const Query& query) {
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
  const double margin =
      query.purpose == Purpose::kPlay ? query.book_margin.value_or(query.vary) : 0;
  const std::uint64_t seed = query.seed ? *query.seed : margin > 0 ? std::random_device{}() : 0;
  const Move choice = book.choose(board, margin, seed).value_or(moves.front()).move;
  const auto chosen = std::ranges::find(moves, choice, &BookMove::move);
  // The book chose without knowing what a draw is worth, so its choice may now be too poor.
  if (query.book_draw == 0 || !chosen->score || *chosen->score >= *moves.front().score - margin) {
    std::rotate(moves.begin(), chosen, chosen + 1);
  }
  return moves;
}

// What the book adds to an answer.
struct BookPart {
  std::vector<BookMove> moves{};  // All that it knows here, ranked.
  std::vector<Line> lines{};      // Of the wanted moves, those that have a score.
  std::vector<Move> unscored{};   // The other wanted moves.

  bool is_whole_answer(const Request& request) const {
    const int legal = std::max(count(request.board.legal_moves()), 1);  // A pass is a move.
    return std::ssize(lines) >= std::min(request.multipv, legal);
  }
};

BookPart consult_book(const Query& query, BookChoice choice, std::shared_ptr<const Book> usual) {
  if (choice == BookChoice::kNone) {
    return {};
  }
  const auto book = choice == BookChoice::kSmall ? small_book() : std::move(usual);
  BookPart part{.moves = ranked_book_moves(*book, query)};
  const auto wanted = std::min<std::size_t>(part.moves.size(), query.request.multipv);
  for (const BookMove& move : std::span(part.moves).first(wanted)) {
    if (move.score) {
      part.lines.push_back({.pv = book->principal_line(query.request.board, move.move),
                            .score = *move.score,
                            .kind = ScoreKind::kBook,
                            .depth = move.depth,
                            .games = move.games});
    } else {
      part.unscored.push_back(move.move);
    }
  }
  return part;
}

Bitboard square_set(Move move) {
  return move == kPass ? 0 : bit(move);
}

// The search for the lines that the book lacks.
Request search_beyond(const BookPart& part, Request request) {
  Bitboard unscored = 0;
  for (const Move move : part.unscored) {
    unscored |= square_set(move);
  }
  if (count(unscored) == request.multipv) {
    request.root_moves = unscored;  // A book of games alone shows its most played moves.
  }
  for (const Line& line : part.lines) {
    request.root_moves &= ~square_set(line.pv.front());
    --request.multipv;
  }
  return request;
}

// The book has chosen the move, and it only needs a score. A short search gives one.
Request glance_at(Move move, const Request& request) {
  return {.board = request.board,
          .limits = {.depth = kUnscoredMoveDepth},
          .root_moves = square_set(move),
          .threads = 1,
          .keep_table = request.keep_table,
          .classic = request.classic};
}

Result merged(const BookPart& part, Result searched) {
  if (part.moves.empty()) {
    return searched;
  }
  for (Line& line : searched.lines) {
    const auto known = std::ranges::find(part.moves, line.pv.front(), &BookMove::move);
    line.games = known == part.moves.end() ? 0 : known->games;
  }
  searched.lines.insert(searched.lines.begin(), part.lines.begin(), part.lines.end());
  std::ranges::stable_sort(searched.lines, std::greater{}, &Line::score);
  searched.upper_bound = kMaxDiscs;  // The search left out moves, and one of them may be better.
  return searched;
}

// Any line within the margin, except one that gives up a proved win or draw. It uses no standard
// distribution, because they give different numbers in different libraries.
std::size_t draw_good_line(std::span<const Line> lines, double margin, std::uint64_t seed) {
  const Line& best = lines.front();
  const auto is_good = [&](const Line& line) {
    const bool keeps_outcome =
        (line.score > 0) == (best.score > 0) && (line.score < 0) == (best.score < 0);
    return line.score >= best.score - margin &&
           (best.kind == ScoreKind::kEstimate ||
            (keeps_outcome && line.kind != ScoreKind::kEstimate));
  };
  return std::mt19937_64(seed)() % (std::ranges::find_if_not(lines, is_good) - lines.begin());
}

void play_line(std::vector<Line>& lines, std::size_t index) {
  const auto chosen = lines.begin() + static_cast<std::ptrdiff_t>(index);
  if (chosen->score < lines.front().score) {
    // Clients take the first line's score for the position's, so a mistake must claim no proof.
    chosen->kind = ScoreKind::kEstimate;
    chosen->confidence.reset();
  }
  std::rotate(lines.begin(), chosen, chosen + 1);
}

std::shared_ptr<const Book> open_analyst_book(const BookOptions& options) {
  if (!options.enabled) {
    return std::make_shared<const Book>();
  }
  return options.file.empty() ? builtin_book() : load_book(options.file);
}

}  // namespace

Analyst::Analyst(const BookOptions& options)
    : options_(options), book_(open_analyst_book(options)) {}

std::optional<Result> Analyst::answer_from_book(const Query& query) const {
  BookPart part = consult_book(query, approach_to(query).book, book());
  if (!part.is_whole_answer(query.request)) {
    return std::nullopt;
  }
  return Result{.lines = std::move(part.lines)};
}

Result Analyst::answer(Engine& engine, const Query& query, const StopToken& stop,
                       const ProgressFn& progress) const {
  const Request& asked = query.request;
  const Approach approach = approach_to(query);
  const BookPart part = consult_book(query, approach.book, book());
  if (part.is_whole_answer(asked)) {
    return {.lines = part.lines};
  }
  if (asked.multipv == 1 && !part.unscored.empty()) {
    return merged(part, engine.search(glance_at(part.unscored.front(), asked)));
  }

  const auto wanted_lines = [&asked](Result result) {
    result.lines.resize(std::min<std::size_t>(result.lines.size(), std::max(asked.multipv, 1)));
    return result;
  };
  ProgressFn report;
  if (progress && approach.chooser == nullptr) {  // A skill's best line may not be its answer.
    report = [&](const Result& so_far) { progress(wanted_lines(merged(part, so_far))); };
    if (!part.lines.empty()) {
      progress({.lines = part.lines});
    }
  }
  Result result = merged(part, engine.search(search_beyond(part, approach.request), stop, report));
  if (approach.chooser == nullptr && approach.vary == 0) {
    return result;
  }
  const std::uint64_t seed =
      (query.seed ? *query.seed : std::random_device{}()) ^ BoardHash {}(asked.board);
  play_line(result.lines, approach.chooser != nullptr
                              ? approach.chooser->choose(result.lines, seed)
                              : draw_good_line(result.lines, approach.vary, seed));
  return wanted_lines(std::move(result));
}

std::shared_ptr<const Book> Analyst::book() const {
  const std::lock_guard lock(mutex_);
  return book_;
}

bool Analyst::can_learn() const {
  return options_.enabled && !options_.file.empty();
}

void Analyst::learn(Engine& engine, const Game& game, const Limits& limits, const StopToken& stop) {
  std::shared_ptr<const Book> learned = learn_game(options_.file, game, engine, limits, stop);
  const std::lock_guard lock(mutex_);
  book_ = std::move(learned);
}

}  // namespace outflank
