// What the client does once it is logged in: it answers challenges, moves, and saves its games.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "tools/ggs/followed_game.hpp"
#include "tools/ggs/game_file.hpp"
#include "tools/ggs/thinker.hpp"

namespace outflank::ggs {

// It outlives its connections. Results go to stdout, and notices to stderr.
class Bot {
 public:
  using Send = std::function<void(const std::string& command)>;

  Bot(const GgsConfig& config, Send send, Thinker::Post post);  // Throws Error.

  // After the login, and now and then: the service forgets its settings when it restarts.
  void announce();
  void take(const Message& message);
  void lose_connection();  // Saves the games as far as they have come.

  bool wants_to_leave() const;
  const std::optional<Error>& failure_to_save() const { return failure_to_save_; }

 private:
  void handle(const Challenge& challenge);
  void handle(const MatchStart& start);
  void handle(const BoardNews& news);
  void handle(const TimeLoss& loss);
  void handle(const GameEnd& end);
  static void handle(const ServiceError& error);

  bool is_among(const std::array<std::string, 2>& players) const;
  bool has_had_enough() const;
  void move_if_due(const BoardNews& news);
  void close_boards(const std::string& id, const std::optional<GameEnd>& end);
  void save(const GameRecord& record);
  void tell(const std::string& command) { send_("tell /os " + command); }

  const GgsConfig& config_;
  const Send send_;
  Thinker thinker_;
  GameFile file_;
  std::map<std::string, FollowedGame> boards_;
  std::uint64_t matches_ = 0;
  std::optional<Error> failure_to_save_;
};

}  // namespace outflank::ggs
