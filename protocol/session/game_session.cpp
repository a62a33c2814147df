#include "protocol/session/game_session.hpp"

#include <algorithm>
#include <utility>

#include "engine/rules/continuation.hpp"

namespace outflank {
namespace {

constexpr std::size_t kMaxWaitingBytes = 4096;
constexpr double kMaxPonderSeconds = 300;  // A game that is walked away from goes quiet.

}  // namespace

GameSession::GameSession(Client client)
    : client_(std::move(client)), settings_(client_.service.config().defaults) {
  settings_.request.keep_table = true;
}

void GameSession::receive(std::string_view line) {
  enqueue({std::string(line)});
}

void GameSession::refuse(std::string_view line_start, const Error& error) {
  enqueue({std::string(line_start), error});
}

bool GameSession::wants_input() const {
  return waiting_bytes_ < kMaxWaitingBytes;
}

void GameSession::enqueue(WaitingLine command) {
  waiting_bytes_ += command.line.size() + 1;
  waiting_.push_back(std::move(command));
  run_waiting_commands();
}

void GameSession::run_waiting_commands() {
  while (!search_ && !has_quit_ && command_waits()) {
    WaitingLine command = std::move(waiting_.front());
    waiting_.pop_front();
    waiting_bytes_ -= command.line.size() + 1;
    current_line_ = std::move(command.line);
    try {
      if (command.refusal) {
        report(current_line_, *command.refusal);
      } else {
        execute(current_line_);
      }
    } catch (const Error& error) {
      report(current_line_, error);
    }
  }
  if (command_waits() && next_command_ == NextCommand::kStopsIt) {
    stop_thinking();
  }
  if (game_.position() != pondered_from_ && game_.position() != pondered_) {
    pondering_.reset();
  }
}

Query GameSession::query_about(const Position& position, Purpose purpose) const {
  Query query = settings_;
  query.request.board = position.board;
  query.purpose = purpose;
  query.book_draw = position.for_black(settings_.book_draw);
  return query;
}

void GameSession::share_server_limit(Limits& limits,
                                     std::chrono::steady_clock::time_point command_began,
                                     std::size_t searches_left) const {
  if (const std::optional<double> allowed = client_.service.config().max_seconds) {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - command_began;
    limits.deadline = std::max(*allowed - spent.count(), 0.0) / static_cast<double>(searches_left);
  }
}

void GameSession::think(const Query& query, NextCommand next,
                        std::function<void(const Result&)> done, ProgressFn progress) {
  Service::Listener listener = begin_search(next, std::move(done));
  listener.progress = std::move(progress);
  search_.emplace(client_.service.ask(client_.id, query, std::move(listener)));
}

void GameSession::learn_game(const Limits& limits, std::function<void(const Result&)> done) {
  search_.emplace(client_.service.learn(client_.id, game_, limits,
                                        begin_search(NextCommand::kWaits, std::move(done))));
}

Service::Listener GameSession::begin_search(NextCommand next,
                                            std::function<void(const Result&)> done) {
  pondering_.reset();
  next_command_ = next;
  Service::Listener listener;
  listener.done = [this, done = std::move(done)](const Result& result) {
    finish_search([&] { done(result); });
  };
  listener.failed = [this](const Error& error) {
    finish_search([&] { report(current_line_, error); });
  };
  return listener;
}

void GameSession::finish_search(const std::function<void()>& conclude) {
  search_.reset();
  try {
    conclude();
  } catch (const Error& error) {
    report(current_line_, error);
  }
  run_waiting_commands();
}

void GameSession::stop_thinking() {
  if (search_) {
    search_->stop();
  }
}

void GameSession::abandon_work() {
  search_.reset();
  waiting_.clear();
  waiting_bytes_ = 0;
}

// The opponent's position is searched a ply deeper than ours will be, which leaves the table
// knowing most about the likeliest reply, and something about all of them.
void GameSession::ponder(const Position& position, bool on_a_clock) {
  if (!client_.service.config().ponder || position.board.is_over()) {
    return;
  }
  Query query = query_about(position, Purpose::kAnalysis);
  Limits& limits = query.request.limits;
  const bool has_budget = on_a_clock || limits.movetime || limits.nodes;
  if (!has_budget && !limits.level) {
    limits.depth = limits.depth.value_or(kDefaultDepth);
  }
  for (std::optional<int>* plies : {&limits.depth, &limits.level}) {
    if (*plies) {
      *plies = std::min(**plies + 1, kMaxDepth);
    }
  }
  limits.nodes.reset();
  limits.movetime = kMaxPonderSeconds;

  pondered_from_ = game_.position();
  pondered_ = position;
  pondering_.emplace(client_.service.ask(
      client_.id, query, {.done = [](const Result&) {}, .failed = [](const Error&) {}}));
}

void GameSession::set_game(Game game) {
  // Some clients send the whole game again before each move. Any other game is a new one, and its
  // moves must not depend on the games before it.
  if (!continues(game, game_)) {
    pondering_.reset();
    client_.service.pool().forget_tables();
  }
  // Going back means a new game, which should not repeat the last one's random choices.
  if (settings_.seed && game.moves().size() < game_.moves().size()) {
    ++*settings_.seed;
  }
  game_ = std::move(game);
}

}  // namespace outflank
