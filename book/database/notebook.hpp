// The user's own work: reviews, cards, the repertoire and comments. A review or a puzzle is a text
// whose form the caller chooses. Work on a game that another program has deleted is not kept.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "book/database/database.hpp"
#include "book/database/position_key.hpp"

namespace outflank::database {

std::string own_name(Database& database);  // Empty until the user has said it.
void set_own_name(Database& database, std::string_view name);

// A set of colours.
using Sides = int;
inline constexpr Sides kBothSides = 3;
constexpr Sides only(Color side) {
  return side == Color::kBlack ? 1 : 2;
}

struct KeptReview {
  int level;
  Sides searched_sides;  // Whose mistakes have been made into cards.
  std::string text;
};

std::optional<KeptReview> find_review(Database& database, GameId game);
std::vector<GameId> reviewed_games(Database& database);
// It replaces only a review of a lower level.
void keep_review(Database& database, GameId game, const KeptReview& review);
void mark_searched(Database& database, GameId game, Sides sides);

// Times are seconds since 1970.
struct Progress {
  double stability = 0;
  double difficulty = 0;
  std::optional<std::int64_t> last_try{};  // None for a new card.
  std::optional<std::int64_t> due{};
};

struct Card {
  std::int64_t id = 0;
  PositionKey position{};
  GameId game = 0;  // The one that it was made from.
  std::string puzzle{};
  Progress progress{};
  bool is_dropped = false;
  int times = 1;  // In how many games the player went wrong here.
};

std::vector<Card> all_cards(Database& database);
Card load_card(Database& database, std::int64_t id);                    // Throws Error kNotFound.
std::int64_t card_at(Database& database, const PositionKey& position);  // 0 if there is none.
// A position has one card, so this keeps any that is there. Returns its id, or 0 if the
// game is gone.
std::int64_t add_card(Database& database, const Card& card);
void add_game_to_card(Database& database, std::int64_t card, GameId game);
std::vector<GameId> games_of_card(Database& database, std::int64_t card);
void update_card(Database& database, const Card& card);  // Its progress, and whether it is dropped.

struct CardCounts {
  std::int64_t total;  // Without those that were dropped.
  std::int64_t due;    // With the new ones.
};
CardCounts count_cards(Database& database, std::int64_t now);

struct RepertoireLine {
  std::int64_t id;
  Color colour;
  std::string moves;
};

std::vector<RepertoireLine> repertoire_lines(Database& database);
void add_line(Database& database, Color colour, std::string_view moves);
void remove_line(Database& database, std::int64_t id);

std::string comment_at(Database& database, const PositionKey& position);
void set_comment(Database& database, const PositionKey& position, std::string_view comment);
std::vector<std::pair<PositionKey, std::string>> all_comments(Database& database);

}  // namespace outflank::database
