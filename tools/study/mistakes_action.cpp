// What a player keeps getting wrong, from the kept reviews.
#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "book/analysis/puzzle.hpp"
#include "book/database/stored_game.hpp"
#include "engine/rules/notation.hpp"
#include "tools/study/call.hpp"
#include "tools/study/game_json.hpp"
#include "tools/study/kept_work.hpp"

namespace outflank::study::actions {
namespace {

// A loss too small to be marked still adds up, if it is a habit.
constexpr double kLeastHabitDiscs = 1;
constexpr std::size_t kMostRepeats = 50;
constexpr std::size_t kMostSingleMistakes = 20;

constexpr std::array kPhases{"opening", "midgame", "endgame"};
constexpr int kPhaseMoves = 20;

// By the discs on the board, so that a game from a set-up position has the right phases.
std::size_t phase_of(const Position& position) {
  return std::clamp((3 * kPhaseMoves - position.board.empties()) / kPhaseMoves, 0, 2);
}

// One move in one position, in all the games that have it.
struct Habit {
  review::ReviewedMove move{};  // As in the first of those games.
  std::size_t index = 0;
  std::vector<database::GameId> games{};
};

Json habit_json(database::Database& games, database::Explorer& explorer, const Habit& habit) {
  const Game game = load_moves(games, habit.games.front());
  const review::ReviewedMove& move = habit.move;
  const std::vector<database::GameId> through = explorer.games_through(move.before).ids();
  const auto is_to_move = [&](database::GameId id) {
    return explorer.colour_in(id) == move.before.side;
  };
  return {{"board", board_text(move.before)},
          {"start", board_text(game.start())},
          {"moves", transcript(std::span(game.moves()).first(habit.index))},
          {"number", move.number},
          {"side", side_name(move.before.side)},
          {"played", move_name(move.move)},
          {"best", move_name(move.best)},
          {"loss", json_number(move.loss)},
          {"times", habit.games.size()},
          {"reached", std::ranges::count_if(through, is_to_move)},
          {"games", habit.games}};
}

Json phases_json(const std::array<review::Totals, kPhases.size()>& totals) {
  Json phases = Json::array();
  for (std::size_t phase = 0; phase < kPhases.size(); ++phase) {
    const review::Totals& sum = totals[phase];
    phases.push_back({{"phase", kPhases[phase]},
                      {"from", phase * kPhaseMoves + 1},
                      {"to", (phase + 1) * kPhaseMoves},
                      {"moves", sum.moves},
                      {"loss", json_number(sum.loss)},
                      {"average_loss", json_number(sum.average_loss())},
                      {"mistakes", sum.mistakes},
                      {"blunders", sum.blunders}});
  }
  return phases;
}

}  // namespace

Json mistakes(Call& call) {
  call.read_selection();
  database::Database& games = call.games();
  const database::Filter filter = call.own_filter();
  database::Explorer explorer(games, filter);

  int reviewed = 0;
  std::array<review::Totals, kPhases.size()> totals;
  std::map<std::pair<database::PositionKey, Move>, Habit> by_move;
  for (const database::GameId id : reviewed_games(games)) {
    if (!explorer.games().contains(id)) {
      continue;
    }
    ++reviewed;
    const review::Review review = *kept_review(games, id, load_game(games, id));
    for (std::size_t index = 0; index < review.moves.size(); ++index) {
      const review::ReviewedMove& move = review.moves[index];
      if (!move.counted || move.before.side != explorer.colour_in(id)) {
        continue;
      }
      totals[phase_of(move.before)].add(move);
      if (move.loss >= kLeastHabitDiscs) {
        const database::Orientation seen(move.before);
        by_move.try_emplace({seen.key(), seen.to_key(move.move)}, Habit{move, index})
            .first->second.games.push_back(id);
      }
    }
  }

  std::vector<Habit> habits;
  for (auto& [key, habit] : by_move) {
    habits.push_back(std::move(habit));
  }
  std::ranges::stable_sort(habits, std::greater(), [](const Habit& habit) {
    const bool is_repeated = habit.games.size() > 1;
    return std::pair(is_repeated || review::changes_result(habit.move.score, habit.move.loss),
                     static_cast<double>(habit.games.size()) * habit.move.loss);
  });
  Json repeats = Json::array();
  Json worst = Json::array();
  for (const Habit& habit : habits) {
    if (habit.games.size() > 1 && repeats.size() < kMostRepeats) {
      repeats.push_back(habit_json(games, explorer, habit));
    } else if (habit.games.size() == 1 && habit.move.loss >= review::kMistakeDiscs &&
               worst.size() < kMostSingleMistakes) {
      worst.push_back(habit_json(games, explorer, habit));
    }
  }
  return {{"player", filter.player},       {"games", explorer.games().size()},
          {"reviewed", reviewed},          {"phases", phases_json(totals)},
          {"repeats", std::move(repeats)}, {"worst", std::move(worst)}};
}

}  // namespace outflank::study::actions
