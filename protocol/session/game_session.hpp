// What most dialects have in common: one game, one search at a time, and commands in order.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "engine/rules/game.hpp"
#include "protocol/session/session.hpp"

namespace outflank {

class GameSession : public Session {
 public:
  explicit GameSession(Client client);

  void receive(std::string_view line) override;
  void refuse(std::string_view line_start, const Error& error) override;
  bool busy() const override { return search_.has_value(); }
  bool wants_input() const override;
  bool has_quit() const override { return has_quit_; }

 protected:
  enum class NextCommand : std::uint8_t { kWaits, kStopsIt };

  // May throw Error, having changed nothing.
  virtual void execute(std::string_view line) = 0;
  virtual void report(std::string_view line, const Error& error) = 0;

  Query query_about(const Position& position, Purpose purpose) const;
  // A server's limit covers a whole command, so its searches share what is left of that time.
  void share_server_limit(Limits& limits, std::chrono::steady_clock::time_point command_began,
                          std::size_t searches_left) const;
  // Commands wait until `done` has run, which may throw Error or start another search.
  void think(const Query& query, NextCommand next, std::function<void(const Result&)> done,
             ProgressFn progress = {});
  void learn_game(const Limits& limits, std::function<void(const Result&)> done);  // Likewise.
  void stop_thinking();
  void abandon_work();  // Drops the search, whose `done` never runs, and the commands that wait.
  bool command_waits() const { return !waiting_.empty(); }

  // With --ponder, fills the table while the opponent thinks about `position`.
  void ponder(const Position& position, bool on_a_clock);
  void stop_pondering() { pondering_.reset(); }

  void set_game(Game game);
  void quit() { has_quit_ = true; }

  Client client_;
  Game game_;
  Query settings_;

 private:
  struct WaitingLine {
    std::string line;
    std::optional<Error> refusal{};
  };

  void enqueue(WaitingLine command);
  void run_waiting_commands();
  Service::Listener begin_search(NextCommand next, std::function<void(const Result&)> done);
  void finish_search(const std::function<void()>& conclude);

  std::deque<WaitingLine> waiting_;
  std::size_t waiting_bytes_ = 0;
  std::string current_line_;
  bool has_quit_ = false;

  std::optional<Service::Search> search_;
  NextCommand next_command_ = NextCommand::kWaits;

  std::optional<Service::Search> pondering_;
  Position pondered_from_;  // The game's position when the pondering began.
  Position pondered_;
};

}  // namespace outflank
