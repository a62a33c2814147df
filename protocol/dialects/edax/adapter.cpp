#include "protocol/dialects/edax/adapter.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "protocol/dialects/edax/levels.hpp"

namespace outflank::edax {
namespace {

// The listener then hears the book's lines before the search's.
void put_in_front(const std::vector<Line>& booked, std::function<void(const Result&)>& hear) {
  if (hear) {
    hear = [booked, hear](Result result) {
      result.lines.insert(result.lines.begin(), booked.begin(), booked.end());
      result.upper_bound = kMaxDiscs;  // The search left out moves, and one may be better.
      hear(result);
    };
  }
}

}  // namespace

std::optional<Result> Adapter::adapt(Query& query, Service::Listener& listener) {
  Request& request = query.request;
  Limits& limits = request.limits;
  const bool has_other_limit = limits.depth || limits.movetime || limits.nodes || limits.clock;
  if (!limits.exact_empties && !limits.window && (limits.level || !has_other_limit)) {
    limit_to_level(limits, limits.level.value_or(kDefaultLevel), request.board.empties());
  }

  std::vector<Line> booked = wanted_book_lines(query);
  if (booked.empty()) {
    return std::nullopt;
  }
  if (std::ssize(booked) >= std::min(request.multipv, count(request.board.legal_moves()))) {
    return Result{.lines = std::move(booked)};
  }
  for (const Line& line : booked) {
    request.root_moves &= ~bit(line.pv.front());
    --request.multipv;
  }
  put_in_front(booked, listener.done);
  put_in_front(booked, listener.progress);
  return std::nullopt;
}

std::vector<Line> Adapter::wanted_book_lines(const Query& query) {
  if (!options.use_book || !query.use_book) {
    return {};
  }
  open_book();
  std::vector<Line> lines = book_ ? book_->lines(query.request.board) : std::vector<Line>{};
  if (query.purpose == Purpose::kPlay && !lines.empty()) {
    const double least = lines.front().score - options.book_randomness.value_or(0);
    std::erase_if(lines, [least](const Line& line) { return line.score < least; });
    std::ranges::shuffle(lines, random_);
  }
  lines.resize(std::min<std::size_t>(lines.size(), query.request.multipv));
  return lines;
}

void Adapter::open_book() {
  if (!options.use_book || std::exchange(has_tried_book_, true)) {
    return;
  }
  try {
    if (std::error_code ignored; std::filesystem::exists(options.book_file, ignored)) {
      load_book(options.book_file);
    }
  } catch (const Error& error) {
    warn({error.code(), error.what() + std::string("; playing without a book")});
  }
}

void Adapter::load_book(const std::filesystem::path& file) {
  book_ = BookDat(file);
  has_tried_book_ = true;
}

}  // namespace outflank::edax
