#include "tools/ggs/bot.hpp"

#include <fmt/format.h>

#include <chrono>
#include <iostream>

#include "book/games/formats/ggf.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/session/log.hpp"

namespace outflank::ggs {
namespace {

constexpr std::size_t kMaxBoards = 64;

void print_notice(const std::string& text) {
  std::cerr << printable(text) + '\n';
}

}  // namespace

Bot::Bot(const GgsConfig& config, Send send, Thinker::Post post)
    : config_(config),
      send_(std::move(send)),
      thinker_(config, std::move(post)),
      file_(config.games) {}

void Bot::announce() {
  send_("vt100 -");
  tell("vt100 -");
  tell("client -");  // Drawn boards, which unlike GGF come with the clocks after every move.
  tell("trust +");
  if (config_.terms.rated) {
    tell(*config_.terms.rated ? "rated +" : "rated -");
  }
  tell("open 1");
  // Only rated matches are adjourned. This offers each of them to its opponent.
  if (config_.terms.rated.value_or(true)) {
    tell("continue");
  }
}

void Bot::take(const Message& message) {
  try {
    if (const std::optional<Event> event = read_event(message)) {
      std::visit([this](const auto& kind) { this->handle(kind); }, *event);
    }
  } catch (const Error& failure) {
    logging::warning(fmt::format("cannot read {}: {}", excerpt(message[0]), failure.what()));
  }
}

void Bot::lose_connection() {
  while (!boards_.empty()) {
    close_boards(std::string(boards_.begin()->first), std::nullopt);
  }
}

bool Bot::has_had_enough() const {
  return failure_to_save_ || (config_.matches && matches_ >= *config_.matches);
}

bool Bot::wants_to_leave() const {
  return has_had_enough() && boards_.empty();
}

bool Bot::is_among(const std::array<std::string, 2>& players) const {
  return players[0] == config_.login || players[1] == config_.login;
}

void Bot::handle(const Challenge& challenge) {
  if (challenge.challenged != config_.login) {
    return;
  }
  const std::optional<std::string> objection =
      has_had_enough() ? "the client is about to leave" : config_.terms.objection_to(challenge);
  tell((objection ? "decline " : "accept ") + challenge.id);
  if (objection) {
    print_notice(fmt::format("declined {} from {}: {}", challenge.type.text, challenge.challenger,
                             *objection));
  }
}

// A tournament director starts a match without a challenge.
void Bot::handle(const MatchStart& start) {
  if (!is_among(start.players)) {
    return;
  }
  close_boards(start.id, std::nullopt);  // A service that has restarted gives out its ids again.
  print_notice(fmt::format("match {}, {}: {} vs {}", start.id, start.type.text, start.players[0],
                           start.players[1]));
  if (!start.type.is_othello) {
    logging::warning("resigning, since it is an anti game or on another board");
    tell("resign " + start.id);
  }
}

void Bot::handle(const BoardNews& news) {
  const bool is_known = boards_.contains(news.id);
  if (is_among({news.seats[0].name, news.seats[1].name}) &&
      (is_known || (news.history && boards_.size() < kMaxBoards))) {
    boards_[news.id].follow(news);
    thinker_.cancel(news.id);
    move_if_due(news);
  }
}

// In a komi game both players send the first move, and the score that goes with it is their bid.
void Bot::move_if_due(const BoardNews& news) {
  const Board board = news.position.board;
  const bool is_bid = news.type.komi && !news.komi;
  const bool is_first_seat =
      is_bid ? news.seats[0].name == config_.login : news.position.side == Color::kBlack;
  const Seat& seat = news.seats[is_first_seat ? 0 : 1];
  if (seat.name != config_.login || board.is_over()) {
    return;
  }
  if (board.must_pass() && !is_bid) {
    tell(fmt::format("play {} pass", news.id));
    return;
  }
  const auto asked = std::chrono::steady_clock::now();
  thinker_.think(news.id, board, seat.clock, [this, id = news.id, asked](const Line& line) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - asked;
    tell(fmt::format("play {} {}/{:.2f}/{:.3f}", id, move_name(*line.move()), line.score,
                     taken.count()));
  });
}

void Bot::handle(const TimeLoss& loss) {
  if (const auto board = boards_.find(loss.id); board != boards_.end()) {
    board->second.note_time_loss();
  }
}

void Bot::handle(const GameEnd& end) {
  if (!is_among(end.players)) {
    return;
  }
  close_boards(end.id, end);
  if (end.is_of_match) {
    matches_ += end.margin ? 1 : 0;
    const std::string result = end.margin ? fmt::format("{:+}", *end.margin) : "unfinished";
    std::cout << printable(fmt::format("{} vs {}: {}", end.players[0], end.players[1], result))
              << std::endl;
  }
}

void Bot::handle(const ServiceError& error) {
  logging::warning("the server says: " + error.text);
}

// The id is that of one board, or of a match. A synchro match's result is not that of its boards.
void Bot::close_boards(const std::string& id, const std::optional<GameEnd>& end) {
  for (const std::string& board_id : {id, id + ".0", id + ".1"}) {
    thinker_.cancel(board_id);
    if (const auto board = boards_.extract(board_id)) {
      const std::optional<GameEnd> own_end = board_id == id ? end : std::nullopt;
      if (board.mapped().has_moves() || (own_end && own_end->margin)) {
        save(board.mapped().finished_record(own_end));
      }
    }
  }
}

// The match goes on after a failure, since leaving would lose it.
void Bot::save(const GameRecord& record) {
  try {
    file_.append(record);
  } catch (const Error& failure) {
    failure_to_save_ = failure;
    print_notice("this game could not be saved: " + write_ggf(record));
  }
}

}  // namespace outflank::ggs
