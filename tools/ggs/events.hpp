// What the server's Othello service, /os, tells a player.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>

#include "book/games/game_record.hpp"
#include "tools/ggs/inbox.hpp"

namespace outflank::ggs {

struct GameType {
  std::string text{};       // Such as "s8r20".
  bool is_othello = false;  // On 8 by 8 squares, and the most discs win.
  bool synchro = false;
  bool komi = false;
};

struct GgsClock {
  double main = 0;           // Seconds, rounded down. A player who overruns them has lost.
  double increment = 0;      // Only one that is added in full after every move.
  double longest = 0;        // The most that a game can last on it, with every kind of extra time.
  bool has_periods = false;  // The main time is for a number of moves, and is then replaced.
};

// Each id is a dot and digits, as in ".5". That of a board in a synchro match ends in ".0" or ".1".
struct Challenge {
  std::string id{};
  std::string challenger{};
  std::string challenged{};
  GameType type{};
  bool rated = false;
  std::array<GgsClock, 2> clocks{};  // The challenger's first.
};

struct MatchStart {
  std::string id{};
  std::array<std::string, 2> players{};
  GameType type{};
};

struct Seat {
  std::string name{};
  std::string rating{};
  GgsClock clock{};
};

struct BoardNews {
  std::string id{};
  GameType type{};
  std::optional<double> komi{};  // Nothing until both have bid.
  std::array<Seat, 2> seats{};   // Black's first, once the colours are known.
  Position position{};
  MoveNote last_note{};
  std::optional<GameRecord> history{};  // Only when the board is joined. It ends in `position`.
};

struct TimeLoss {
  std::string id{};
};

// Of one board of a synchro match, or of a whole match.
struct GameEnd {
  std::string id{};
  bool is_of_match = false;
  std::array<std::string, 2> players{};
  std::optional<double> margin{};  // For the first player, after komi. Nothing if it broke off.
};

struct ServiceError {
  std::string text{};
};

using Event = std::variant<Challenge, MatchStart, BoardNews, TimeLoss, GameEnd, ServiceError>;

bool is_from_service(const Message& message);

// Nothing for a message of any other sender or kind, such as chat. Throws Error for one of these
// kinds that cannot be read.
std::optional<Event> read_event(const Message& message);

}  // namespace outflank::ggs
