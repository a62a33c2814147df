// A game with what the file formats say about it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"

namespace outflank {

enum class Ending : std::uint8_t { kNormal, kResigned, kTimeout, kAgreed };

// The result as recorded, which can differ from the board's.
struct Outcome {
  double margin = 0;  // Black minus White, in discs.
  Ending ending = Ending::kNormal;
  bool winner_only = false;  // The source gave no margin, so only the sign counts.

  bool operator==(const Outcome&) const = default;
};

struct MoveNote {
  std::optional<double> score{};  // The mover's own estimate, in discs.
  std::optional<double> seconds{};
};

struct ScoredMove {
  Move move;
  int score;  // Discs, for the side to move.
};

// The result that perfect play would have given, from the game's position with so many empties.
struct PerfectPlay {
  int empties;
  int margin;  // Black minus White.

  bool operator==(const PerfectPlay&) const = default;
};

// Text is UTF-8 as the source had it, and empty where it had none.
struct GameRecord {
  Game game{};
  std::string black{};
  std::string white{};
  std::string date{};
  std::string event{};  // GGF's place, PC.
  std::string black_rating{};
  std::string white_rating{};
  std::string black_clock{};  // In GGF's form, "start/increment/grace".
  std::string white_clock{};
  std::optional<Outcome> result{};
  double komi = 0;                    // Discs that White gets, which the recorded result includes.
  std::vector<MoveNote> notes{};      // notes[i] belongs to game.moves()[i]; there may be fewer.
  std::vector<ScoredMove> answers{};  // Known scores in the last position, best first.
  // By the number of moves before the comment, without passes.
  std::map<int, std::string> comments{};
  bool has_drawn_opening = false;  // The user has said that its first moves were drawn by lot.
  // Only from WTHOR. Its numbers of the tournament and the players, as one number.
  std::int64_t wthor_numbers = 0;
  std::optional<PerfectPlay> perfect_play{};

  // It follows any comment that is there.
  void add_comment(int moves_before, std::string_view text) {
    if (!text.empty()) {
      std::string& comment = comments[std::min(moves_before, game.next_move_number() - 1)];
      comment.append(comment.empty() ? "" : "\n") += text;
    }
  }

  // The comment that comes after so many of game.moves(), or an empty text.
  std::string_view comment_after(std::size_t count) const {
    const auto found = comments.find(game.move_number(game.positions()[count]) - 1);
    const bool follows_pass = count > 0 && game.moves()[count - 1] == kPass;
    return found == comments.end() || follows_pass ? std::string_view() : found->second;
  }

  // The recorded result, or else that of the board if the game is over.
  std::optional<Outcome> outcome() const {
    const Position& last = game.position();
    if (!last.board.is_over()) {
      return result;
    }
    const double margin = last.for_black(last.board.final_score());
    const bool board_says_more = result && result->winner_only && komi == 0 &&
                                 result->ending == Ending::kNormal && result->margin * margin > 0;
    return !result || board_says_more ? Outcome{.margin = margin} : result;
  }
};

}  // namespace outflank
