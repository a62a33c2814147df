// The client's side of Edax's console.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/client/player.hpp"

namespace outflank::match {
namespace {

// Edax raises any shorter time to this.
constexpr double kShortestEdaxTime = 1;

// A row of a search starts with its depth or "book", and then has the score: "12@73%  +04 ...".
std::optional<double> score_of_edax_row(const std::vector<std::string_view>& words) {
  const bool is_row = words.size() > 2 && (words[1].starts_with('+') || words[1].starts_with('-'));
  const std::optional<double> score = is_row ? parse_decimal(words[1]) : std::nullopt;
  return score && std::abs(*score) <= kMaxDiscs ? score : std::nullopt;
}

// The console acknowledges nothing, but it ends the line of its prompt when it takes a command. So
// once the prompt of a command has been read, all the commands before that one are done.
class EdaxPlayer : public LinkedPlayer {
 public:
  EdaxPlayer(std::unique_ptr<Link> link, const MoveLimits& limits)
      : LinkedPlayer(std::move(link), limits) {
    if (limits.nodes) {
      throw UntoldLimit("cannot be told a number of nodes at Edax's console");
    }
    if (limits.movetime.value_or(kShortestEdaxTime) < kShortestEdaxTime ||
        (limits.clock && limits.clock->base < kShortestEdaxTime / kMaxRoundedShare)) {
      throw UntoldLimit("cannot be told so short a time at Edax's console");
    }
    // Edax ponders by default, which would take a core from its opponent.
    std::string commands = "mode 3\nponder off\n";
    if (limits.depth) {
      commands += fmt::format("level {}\n", *limits.depth);
    }
    if (limits.movetime) {
      commands += fmt::format("move-time {}\n", seconds_text(*limits.movetime));
    }
    if (has_increment()) {
      caveats_.emplace_back(
          "cannot be told an increment at Edax's console, and sees it only in its time left");
    }
    carry_out(commands);
  }

  void new_game(const Game& opening) override {
    set_up(opening, limits_.clock.value_or(TimeControl{}).base);
  }

  // Edax keeps its own clock, and only a new board resets that.
  void follow(const GameRecord& record, MoveTime time) override {
    if (has_increment()) {
      set_up(record.game, time.clock);
      return;
    }
    std::string commands;
    for (; known_plies_ < record.game.moves().size(); ++known_plies_) {
      const Move move = record.game.moves()[known_plies_];
      commands += (move == kPass ? "ps" : move_name(move)) + '\n';
    }
    carry_out(commands);
  }

  NotedMove choose(const Game& /*game*/, MoveTime time) override {
    link_->request("go\n", time.patience);
    await_prompts(1);
    std::optional<double> score;
    for (;;) {
      const std::vector<std::string_view> words = split_words(link_->read_line());
      if (words.size() == 3 && words[1] == "plays") {
        const std::optional<Move> move = parse_move(words[2]);
        if (!move) {
          throw EngineFault(Fault::kIllegalMove,
                            "played " + excerpt(words[2]) + ", which is no move");
        }
        ++known_plies_;
        return {*move, {.score = score, .seconds = link_->seconds_since_request()}};
      }
      if (const std::optional<double> found = score_of_edax_row(words)) {
        score = found;
      }
    }
  }

  bool can_set_up_boards() const override { return true; }

 private:
  bool has_increment() const { return limits_.clock && limits_.clock->increment > 0; }

  void set_up(const Game& game, double clock) {
    const std::string time =
        limits_.clock
            ? fmt::format("game-time {}\n", seconds_text(std::max(clock, kShortestEdaxTime)))
            : "";
    carry_out(fmt::format("{}setboard {}\n", time, board_text(game.position())));
    known_plies_ = game.moves().size();
  }

  void carry_out(const std::string& commands) {
    link_->request(commands + '\n');
    await_prompts(std::ranges::count(commands, '\n') + 1);
  }

  void await_prompts(std::ptrdiff_t prompts) {
    while (prompts > 0) {
      prompts -= link_->read_line().starts_with('>') ? 1 : 0;
    }
  }

  std::size_t known_plies_ = 0;
};

}  // namespace

std::unique_ptr<Player> start_edax_player(std::unique_ptr<Link> link, const MoveLimits& limits) {
  return std::make_unique<EdaxPlayer>(std::move(link), limits);
}

}  // namespace outflank::match
