#include "protocol/client/gtp_client.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/client/player.hpp"
#include "protocol/json/version.hpp"

namespace outflank::match {
namespace {

constexpr const char* kTooCoarseForGtp =
    "can be told only whole seconds over GTP, which are too coarse for this time limit";

// It keeps to what every known engine accepts: lower case, colours in full, no ids, no passes, and
// no genmove for a side that cannot move.
class GtpPlayer : public LinkedPlayer {
 public:
  GtpPlayer(std::unique_ptr<Link> link, const MoveLimits& limits)
      : LinkedPlayer(std::move(link), limits) {
    const GtpReply list = ask_gtp(*link_, "list_commands");
    for (const std::string_view command : split_words(list.text)) {
      commands_.emplace(command);
    }
    offer("set_game", "Othello");
    ask_gtp(*link_, "boardsize 8");
    demand("clear_board");
    offer("komi", "0");
    send_depth();
    if (limits.nodes && !offer("set_nodes", std::to_string(*limits.nodes))) {
      throw UntoldLimit("cannot be told a number of nodes over GTP");
    }
    send_time();
  }

  void new_game(const Game& opening) override {
    demand("clear_board");
    send_time_settings();
    if (opening.start() != Position{}) {
      set_up(opening.start());
    }
    known_plies_ = 0;
    send_moves(opening);
  }

  void follow(const GameRecord& record, MoveTime time) override {
    send_moves(record.game);
    if (limits_.clock) {
      offer("time_left", fmt::format("{} {} 0", gtp_color(record.game.position().side),
                                     seconds_text(as_told(time.clock))));
    }
  }

  NotedMove choose(const Game& game, MoveTime time) override {
    const std::string command = "genmove " + gtp_color(game.position().side);
    const std::string answer = demand(command, time.patience);
    const double seconds = link_->seconds_since_request();
    const std::string word = lower_case(first_word_and_rest(answer).first);
    if (word == "resign") {
      throw EngineFault(Fault::kResignation, "resigned");
    }
    const std::optional<Move> move = parse_move(word);
    if (!move) {
      throw EngineFault(Fault::kIllegalMove, "played " + excerpt(answer) + ", which is no move");
    }
    ++known_plies_;
    return {*move, {.seconds = seconds}};
  }

  bool can_set_up_boards() const override {
    return commands_.contains("gogui-setup") || commands_.contains("grhino-setup_board");
  }

 private:
  std::string demand(const std::string& command, std::optional<double> seconds = {}) {
    GtpReply reply = ask_gtp(*link_, command, seconds);
    if (!reply.success) {
      throw EngineFault(Fault::kProtocol,
                        fmt::format("refused {} with {}", excerpt(command), excerpt(reply.text)));
    }
    return std::move(reply.text);
  }

  // For a command that an engine may lack or refuse.
  bool offer(const std::string& command, const std::string& arguments) {
    return commands_.contains(command) && ask_gtp(*link_, command + ' ' + arguments).success;
  }

  // A level is preferred, because NBoard's "set depth" sets a level too.
  void send_depth() {
    const std::string depth = std::to_string(limits_.depth.value_or(0));
    if (limits_.depth && !offer("set_level", depth) && !offer("set_depth", depth)) {
      caveats_.emplace_back(
          "cannot be told a depth over GTP, and plays at its own: put one in its command");
    }
  }

  // GTP's times are whole seconds. Rounding down keeps an engine within the real limit.
  double as_told(double seconds) const {
    return std::max(reads_fractions_ ? seconds : std::floor(seconds), 0.0);
  }

  bool send_time_settings() {
    if (limits_.clock) {
      const double base = as_told(limits_.clock->base);
      // To Outflank, a period without stones is an increment. In the standard it means no limit.
      return offer("time_settings",
                   fmt::format("{} {} 0", seconds_text(base > 0 ? base : 1),
                               seconds_text(is_outflank_ ? limits_.clock->increment : 0)));
    }
    const double period = as_told(limits_.movetime.value_or(0));
    return period > 0 && !knows_movetime_ &&
           offer("time_settings", fmt::format("0 {} 1", seconds_text(period)));
  }

  // How much of its time an engine that reads only whole seconds is not told of.
  double rounded_share() const {
    if (limits_.movetime) {
      return 1 - std::floor(*limits_.movetime) / *limits_.movetime;
    }
    // Its last second shows as 0. Without time_left it never hears of an increment either.
    return commands_.contains("time_left")
               ? 1 / limits_.clock->base
               : 1 - std::floor(limits_.clock->base) / limits_.clock->for_a_game();
  }

  // An engine that ignores what follows the whole seconds would accept 1.5 too. Such an engine
  // gives itself away by also accepting 1.5x.
  bool passes_test_of_fractions() {
    const auto accepts = [this](const std::string& seconds) {
      return offer("time_settings", seconds + " 0 0") &&
             (!limits_.clock || offer("time_left", "black " + seconds + " 0"));
    };
    try {
      return accepts("1.5") && !accepts("1.5x");
    } catch (const EngineFault&) {
      throw UntoldLimit(kTooCoarseForGtp);
    }
  }

  void send_time() {
    knows_movetime_ = limits_.movetime && offer("set_movetime", seconds_text(*limits_.movetime));
    if (knows_movetime_ || (!limits_.movetime && !limits_.clock)) {
      return;
    }
    // The test could upset an engine, so it is made only where whole seconds will not do.
    const bool needs_fractions = rounded_share() > kMaxRoundedShare;
    is_outflank_ = commands_.contains("name") && ask_gtp(*link_, "name").text == kEngineName;
    reads_fractions_ = is_outflank_ || (needs_fractions && passes_test_of_fractions());
    knows_its_time_ = send_time_settings() || (limits_.clock && commands_.contains("time_left"));

    if (!knows_its_time_) {
      caveats_.push_back(fmt::format("cannot be told {} over GTP: put a limit in its command",
                                     limits_.clock ? "its clock" : "this movetime"));
    } else if (needs_fractions && !reads_fractions_) {
      throw UntoldLimit(kTooCoarseForGtp);
    } else if (limits_.movetime && *limits_.movetime != as_told(*limits_.movetime)) {
      caveats_.emplace_back("is told its movetime in whole seconds, which is all that GTP carries");
    } else if (limits_.clock && limits_.clock->increment > 0 && !is_outflank_) {
      caveats_.emplace_back(
          "cannot be told an increment over GTP, and sees it only in its time left");
    }
  }

  void set_up(const Position& position) {
    if (commands_.contains("grhino-setup_board")) {
      demand("grhino-setup_board " + board_text(position));
      return;
    }
    std::string command = "gogui-setup";
    for (const Color color : {Color::kBlack, Color::kWhite}) {
      for (const Move square : Squares(position.discs(color))) {
        command += fmt::format(" {} {}", gtp_color(color), move_name(square));
      }
    }
    demand(command);
    offer("gogui-setup_player", gtp_color(position.side));
  }

  void send_moves(const Game& game) {
    for (; known_plies_ < game.moves().size(); ++known_plies_) {
      if (const Move move = game.moves()[known_plies_]; move != kPass) {
        demand(gtp_play(game.positions()[known_plies_].side, move));
      }
    }
  }

  std::set<std::string> commands_;
  bool is_outflank_ = false;
  bool reads_fractions_ = false;
  bool knows_movetime_ = false;  // By an extension that takes fractions of a second.
  std::size_t known_plies_ = 0;
};

}  // namespace

GtpReply ask_gtp(Link& link, std::string_view command, std::optional<double> seconds) {
  link.request(std::string(command) + '\n', seconds);
  std::string_view line;
  do {
    line = link.read_line();
  } while (!line.starts_with('=') && !line.starts_with('?'));
  GtpReply reply{line[0] == '=', std::string(trim(line.substr(1)))};
  while (!(line = link.read_line()).empty()) {
    reply.text.append(reply.text.empty() ? "" : "\n").append(line);
  }
  return reply;
}

std::string gtp_color(Color color) {
  return color == Color::kBlack ? "black" : "white";
}

std::string gtp_play(Color color, Move move) {
  return "play " + gtp_color(color) + ' ' + move_name(move);
}

std::unique_ptr<Player> start_gtp_player(std::unique_ptr<Link> link, const MoveLimits& limits) {
  return std::make_unique<GtpPlayer>(std::move(link), limits);
}

}  // namespace outflank::match
