// `outflank play`: seats the players at a session, and chooses the screen or plain lines.
#include <memory>
#include <random>

#include "engine/rules/error.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/play/full_screen.hpp"
#include "tools/play/line_mode.hpp"
#include "tools/play/othello_session.hpp"
#include "tools/play/screen_mode.hpp"
#include "tools/play/tris_session.hpp"
#include "tools/terminal/interrupt.hpp"

namespace outflank {
namespace play {
namespace {

struct PlayOptions {
  std::string game = "othello";
  std::string black = "human";
  std::string white = "computer";
  std::string start = "standard";
  std::string load;
  TextOptions text;
  std::filesystem::path save;
  bool plain = false;
  SearchOptions search;
};

std::unique_ptr<PlaySession> lay_table(const PlayOptions& options) {
  const Seats seats{parse_player(options.black), parse_player(options.white)};
  if (options.game == "tris") {
    if (!options.save.empty() || options.start != "standard") {
      throw Error(ErrorCode::kBadValue, "--save and --start are for Othello, not for Tris");
    }
    return std::make_unique<TrisSession>(
        seats, tris::parse_keys(options.load),
        options.search.defaults.seed.value_or(std::random_device{}()));
  }
  const Computer computer{options.search.query(), options.search.engine_config(),
                          options.search.book_options()};
  return std::make_unique<OthelloSession>(seats, computer, named_start(options.start), options.load,
                                          options.text, options.save);
}

int run_play(const PlayOptions& options) {
  const std::unique_ptr<PlaySession> session = lay_table(options);
  const Interrupt interrupt;
  bool hung_up = false;
  if (FullScreen::is_possible() && !options.plain) {
    hung_up = !play_on_screen(*session, interrupt.token());
  } else {
    play_by_lines(*session, interrupt.token());
  }
  const bool kept = session->leave(interrupt.requested() || hung_up);
  print_reports(*session);
  return interrupt.requested() ? interrupt.exit_status() : kept ? cli::kDone : cli::kBadInput;
}

}  // namespace
}  // namespace play

void add_play_command(cli::Command& program) {
  cli::Command& command = program.subcommand("play", "Play Othello or Tris at the terminal");
  auto& options = command.state<play::PlayOptions>();
  command.option("--game", options.game, "The game").choices({"othello", "tris"});
  command.option("-x,--black", options.black, "Who plays Black, or X in Tris")
      .choices({"human", "computer"});
  command.option("-o,--white", options.white, "Who plays White, or O in Tris")
      .choices({"human", "computer"});
  command.option("--start", options.start, "The first four discs; in reversi, White begins")
      .choices({"standard", "reversi"});
  command.option("--load", options.load, "Play on from a game file, a move list or a board")
      .value_name("GAME");
  command
      .option("--save", options.save, "On leaving, save to this new file, or to the one of --load")
      .output(cli::Output::kContinued);
  command.flag("--plain", options.plain, "One command a line, as when piped");
  cli::add_encoding_option(command, options.text);
  cli::add_search_options(command, options.search);
  command.overrides("--game=tris", {"--save", "--start"});
  command.overrides("--start", {"--game"});
  command.overrides("--save", {"--game"});
  command.footer(
      "In a game, type a move such as f5, or: hint, undo, before, swap, black WHO, white WHO,\n"
      "skill N, depth N, level N, preset NAME, save FILE, load FILE, setup, new, help, quit.\n\n"
      "Examples:\n"
      "  outflank play --skill 2\n"
      "  outflank play --black computer --white human --preset morita\n"
      "  outflank play --game tris");
  command.run([&options] { return play::run_play(options); });
}

}  // namespace outflank
