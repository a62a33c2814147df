#include "protocol/client/nboard_client.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/client/player.hpp"
#include "protocol/json/version.hpp"

namespace outflank::match {
namespace {

constexpr double kLargestScore = 1e6;

// The share of its real time that an engine is told wrongly. The part of an increment that it was
// not told is taken off the times of its moves, which works only as far as they took that long.
double rounded_share(const TimeControl& real, const TimeControl& told) {
  const double untold_increments = kMovesOfASide * (real.increment - told.increment);
  const double never_credited = std::max(untold_increments - told.for_a_game(), 0.0);
  return (std::abs(real.base - told.base) + never_credited) / real.for_a_game();
}

// It speaks as the NBoard window does, since that is what engines are tested with: the moves, a
// ping and the request together, and only what follows the pong counts as the answer.
class NBoardPlayer : public LinkedPlayer {
 public:
  NBoardPlayer(std::unique_ptr<Link> link, const MoveLimits& limits)
      : LinkedPlayer(std::move(link), limits) {
    pending_ = "nboard 2\n";
    if (limits.depth) {
      pending_ += fmt::format("set depth {}\n", *limits.depth);
    }
    send_and_await_pong();
    if (limits.nodes && !set_extension("nodes", std::to_string(*limits.nodes))) {
      throw UntoldLimit("cannot be told a number of nodes over NBoard");
    }
    told_clock_ = is_outflank_ ? limits.clock : in_whole_seconds(limits.clock);
    if (told_clock_ != limits.clock) {
      if (rounded_share(*limits.clock, *told_clock_) > kMaxRoundedShare) {
        throw UntoldLimit(
            "can be told only whole seconds over NBoard, which are too coarse for this clock");
      }
      caveats_.emplace_back("is told its clock in whole seconds, which is all that NBoard carries");
    }
    if (limits.movetime && !set_extension("movetime", seconds_text(*limits.movetime))) {
      knows_its_time_ = false;
      caveats_.emplace_back("cannot be told a movetime over NBoard: put one in its command");
    }
  }

  void new_game(const Game& opening) override {
    pending_ += nboard_set_game(opening, told_clock_);
    known_plies_ = opening.moves().size();
    send_and_await_pong();
  }

  // An engine keeps its clock by the times of its own moves, so those are the referee's, less any
  // part of the increment that it could not be told.
  void follow(const GameRecord& record, MoveTime /*time*/) override {
    for (; known_plies_ < record.game.moves().size(); ++known_plies_) {
      MoveNote note = record.notes[known_plies_];
      if (note.seconds && told_clock_) {
        const double untold = limits_.clock->increment - told_clock_->increment;
        note.seconds = std::max(*note.seconds - untold, 0.0);
      }
      pending_ += nboard_move(record.game.moves()[known_plies_], note);
    }
  }

  NotedMove choose(const Game& /*game*/, MoveTime time) override {
    send_and_await_pong("go\n", time.patience);
    for (;;) {
      if (const std::string_view line = trim(link_->read_line()); line.starts_with("===")) {
        const double seconds = link_->seconds_since_request();
        NotedMove reply = read_nboard_move(line.substr(3));
        reply.note.seconds = seconds;
        return reply;
      }
    }
  }

  bool can_set_up_boards() const override { return true; }

 private:
  // Only Outflank is known to have these options, and an older release may lack one.
  bool set_extension(std::string_view option, std::string_view value) {
    if (!is_outflank_) {
      return false;
    }
    pending_ += fmt::format("set {} {}\n", option, value);
    reported_error_ = false;
    send_and_await_pong();
    return !reported_error_;
  }

  void send_and_await_pong(std::string_view request = {}, std::optional<double> seconds = {}) {
    const std::string number = std::to_string(++pings_);
    pending_.append("ping ").append(number).append("\n").append(request);
    link_->request(pending_, seconds);
    pending_.clear();
    for (;;) {
      const auto [word, rest] = first_word_and_rest(link_->read_line());
      if (word == "pong" && rest == number) {
        return;
      }
      reported_error_ = reported_error_ || (word == "status" && rest.starts_with("error"));
      if (const auto [key, value] = first_word_and_rest(rest); word == "set" && key == "myname") {
        is_outflank_ = value == kEngineName;
      }
    }
  }

  bool is_outflank_ = false;  // No other is known to read fractions in a clock.
  bool reported_error_ = false;
  std::optional<TimeControl> told_clock_;
  std::string pending_;
  std::size_t known_plies_ = 0;
  std::uint64_t pings_ = 0;
};

}  // namespace

std::string nboard_set_game(const Game& game, const std::optional<TimeControl>& clock) {
  const std::string time = ggf_clock(clock);
  return "set game " + write_ggf({.game = game, .black_clock = time, .white_clock = time}) + '\n';
}

std::string nboard_move(Move move, const MoveNote& note) {
  std::string line = "move " + (move == kPass ? "PA" : upper_case(move_name(move)));
  // The other engine's score is none of this one's business.
  return note.seconds ? line + "//" + seconds_text(*note.seconds) + '\n' : line + '\n';
}

NotedMove read_nboard_move(std::string_view text) {
  text = trim(text);
  const auto take_field = [&text] {
    const std::string_view field = text.substr(0, text.find_first_of("/ \t"));
    text = trim(text.substr(std::min(field.size() + 1, text.size())));
    return field;
  };
  const std::string_view square = take_field();
  const std::optional<Move> move = parse_move(square);
  if (!move) {
    throw EngineFault(Fault::kIllegalMove, "played " + excerpt(square) + ", which is no move");
  }
  const std::optional<double> score = parse_decimal(take_field());
  return {*move, {.score = score && std::abs(*score) < kLargestScore ? score : std::nullopt}};
}

std::unique_ptr<Player> start_nboard_player(std::unique_ptr<Link> link, const MoveLimits& limits) {
  return std::make_unique<NBoardPlayer>(std::move(link), limits);
}

}  // namespace outflank::match
