// Reviews stored games, keeps the reviews, and makes cards of the mistakes.
#pragma once

#include <optional>

#include "book/analysis/review.hpp"
#include "book/database/notebook.hpp"

namespace outflank::study {

// The colours that the player has in a game, under any spelling.
database::Sides sides_of(database::Database& games, const std::string& player,
                         const GameRecord& record);

class Coach {
 public:
  // The query's level is that of the reviews. A kept review of that level or a higher one will do.
  Coach(database::Database& games, const Analyst& analyst, EngineConfig engine, Query query,
        StopToken stop);

  // Makes cards for `sides`. It repeats no search, and a stop loses only the one in hand.
  void work_on(database::GameId id, const GameRecord& record, database::Sides sides);

  int new_reviews() const { return new_reviews_; }
  int new_cards() const { return new_cards_; }

 private:
  Engine& engine();
  void make_card(database::GameId id, const review::ReviewedMove& move);

  database::Database& games_;
  const Analyst& analyst_;
  const EngineConfig engine_config_;
  const Query query_;
  const StopToken stop_;
  std::optional<Engine> engine_;  // Kept work needs none.
  int new_reviews_ = 0;
  int new_cards_ = 0;
};

}  // namespace outflank::study
