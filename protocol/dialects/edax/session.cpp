#include "protocol/dialects/edax/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "book/analysis/openings.hpp"
#include "book/games/board_text.hpp"
#include "book/games/move_list.hpp"
#include "book/io/file.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"
#include "protocol/dialects/command_table.hpp"
#include "protocol/dialects/edax/adapter.hpp"
#include "protocol/dialects/edax/display.hpp"
#include "protocol/dialects/edax/game_file.hpp"
#include "protocol/dialects/edax/levels.hpp"
#include "protocol/dialects/edax/post_mortem.hpp"
#include "protocol/session/game_session.hpp"

namespace outflank::edax {
namespace {

constexpr int kAnyCount = 1'000'000;
constexpr std::string_view kGameOver = "\n*** Game Over ***\n";
constexpr std::string_view kConsoleHelp =
    "f5, ps            play a move, or pass\n"
    "play MOVES        play several moves\n"
    "go, stop          let the engine play one move; make it answer now\n"
    "hint N            score the best N moves\n"
    "analyze N         compare each of the last N moves with the best other one\n"
    "mode N            the engine moves unasked: 0 as White, 1 as Black, 2 as both, 3 never\n"
    "force MOVES       make the engine play this opening\n"
    "setboard BOARD    set up 64 cells and the side to move\n"
    "init, new         go to the standard start; go back to the last setboard\n"
    "undo, redo        take a move back; play it again\n"
    "hmirror, vmirror  turn the game over; also `rotate 90` and `symetry N`\n"
    "opening           name the opening\n"
    "save F, load F    the game, as .txt, .ggf, .sgf or .pgn\n"
    "book on|off       use the book, or not; also `book randomness N` and `book load FILE`\n"
    "level N           any flag is also a command\n"
    "quit\n";

[[noreturn]] void use_instead(std::string_view command) {
  throw Error(ErrorCode::kUnknownCommand,
              fmt::format("Outflank does this with `outflank {}`", command));
}

// The move that `line` plays in this position or in one of its mirror images.
std::optional<Move> next_move_of(const Game& line, Board board) {
  for (std::size_t ply = 0; ply < line.moves().size(); ++ply) {
    for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      if (transform(line.positions()[ply].board, symmetry) == board) {
        return transform_move(line.moves()[ply], symmetry);
      }
    }
  }
  return std::nullopt;
}

Game image_of(const Game& game, Symmetry symmetry) {
  Game image({transform(game.start().board, symmetry), game.start().side});
  for (const Move move : game.moves()) {
    image.play(transform_move(move, symmetry));
  }
  return image;
}

Symmetry read_rotation(std::string_view degrees) {
  constexpr auto kQuarterTurns = std::to_array<Symmetry>({0, 5, 3, 6});
  const std::int64_t angle =
      degrees.empty() ? 90 : require_integer(degrees, "the angle", -kAnyCount, kAnyCount);
  if (angle % 90 != 0) {
    throw Error(ErrorCode::kBadValue, "the angle must be 90, 180 or 270");
  }
  return kQuarterTurns.at((angle / 90 % 4 + 4) % 4);
}

class ConsoleSession final : public GameSession {
 public:
  explicit ConsoleSession(Client client)
      : GameSession(std::move(client)),
        adapter_(dynamic_cast<Adapter*>(client_.service.config().adapter.get())),
        options_(adapter_ != nullptr ? adapter_->options : own_options_) {}

  // `stop` and `quit` do not wait for the search.
  void receive(std::string_view line) override {
    const std::string name = parse_command(line).name;
    if (busy() && (name == "quit" || name == "q")) {
      abandon_work();
    } else if (busy() && name == "stop") {
      options_.mode = Mode::kWaits;
      stop_thinking();
      if (post_mortem_) {
        post_mortem_->stop();
      }
    }
    GameSession::receive(line);
  }

  Filler filler() const override { return {"\r", "\r"}; }

 private:
  struct Handler {
    std::string_view names;  // With blanks between them.
    void (*run)(ConsoleSession&, std::string_view value);
  };
  static std::span<const Handler> handlers();

  void execute(std::string_view line) override {
    if (line == "edax" && !std::exchange(has_prompted_, true)) {
      prompt_or_move();
      return;
    }
    end_prompt();
    if (!line.empty() && !line.starts_with('#')) {
      run(parse_command(line), line);
    }
    if (!busy() && !has_quit()) {
      prompt_or_move();
    }
  }

  void run(const Command& command, std::string_view line) {
    const Handler* handler = find_row(handlers(), command.name);
    // With a value, `n` is the number of threads.
    if (handler != nullptr && (command.name != "n" || command.value.empty())) {
      handler->run(*this, command.value);
    } else if (const std::optional<Move> move = parse_move(line)) {
      play(*move);
      client_.send("\nYou play " + shown_move(*move) + '\n');
    } else if (option_values(command.name)) {
      set(command.name, command.value);
    } else {
      throw Error(ErrorCode::kUnknownCommand, excerpt(line) + " is neither a command nor a move");
    }
  }

  // On stderr. A socket has none, so there the text comes with the rest.
  void say_aside(const std::string& text) const {
    if (client_.service.config().shared) {
      client_.send(text);
    } else {
      write_all(Stream::kErrors, text);
    }
  }

  // A client that a server turns away gets the warning alone.
  void report(std::string_view /*line*/, const Error& error) override {
    const bool is_turned_away = !has_prompted_ && error.code() != ErrorCode::kTooLarge;
    if (!is_turned_away) {
      end_prompt();
    }
    say_aside(warning_line(error));
    if (!is_turned_away) {
      show_board();
      prompt();
    }
  }

  void show_board() const {
    if (options_.verbosity > 0) {
      client_.send(fmt::format("\n{}{}\n", game_drawing(game_, spent_),
                               game_.position().board.is_over() ? kGameOver : ""));
    }
  }

  void prompt() {
    client_.send(">");
    has_prompted_ = is_at_prompt_ = true;
  }

  void end_prompt() {
    if (!has_prompted_) {
      show_board();
      prompt();
    }
    if (std::exchange(is_at_prompt_, false)) {
      client_.send("\n");
    }
  }

  bool engine_is_to_move() const {
    const Position& now = game_.position();
    const Mode alone = now.side == Color::kBlack ? Mode::kPlaysBlack : Mode::kPlaysWhite;
    return !now.board.is_over() && (options_.mode == alone || options_.mode == Mode::kPlaysBoth);
  }

  // Returns whether the game has just ended, and the options want another.
  bool close_game() {
    const bool is_over = game_.position().board.is_over();
    if (std::exchange(was_over_, is_over) || !is_over) {
      return false;
    }
    Series& series = options_.series;
    if (series.swaps_sides && options_.mode < Mode::kPlaysBoth) {
      options_.mode = options_.mode == Mode::kPlaysBlack ? Mode::kPlaysWhite : Mode::kPlaysBlack;
    }
    if (series.games > 1) {
      --series.games;
      return true;
    }
    if (series.quits) {
      quit();
    }
    return series.restarts && !series.quits;
  }

  // Ends every command. A game that needs no search starts again only once, or nothing could stop
  // the series.
  void prompt_or_move() {
    for (bool has_restarted = false; !busy();) {
      show_board();
      if (close_game() && !std::exchange(has_restarted, true)) {
        start_again();
      } else if (engine_is_to_move()) {
        client_.send("\n");
        go();
      } else {
        if (!has_quit()) {
          prompt();
        }
        return;
      }
    }
  }

  void require_files() const {
    if (client_.service.config().shared) {
      throw Error(ErrorCode::kForbidden, "a server reads and writes no file");
    }
  }

  void set(std::string_view name, std::string_view value) {
    if (reads_a_file(name)) {
      require_files();
    }
    Options changed = options_;
    set_option(changed, name, value);
    if (client_.service.config().shared && (changed.series.games > 1 || changed.series.restarts)) {
      throw Error(ErrorCode::kForbidden, "a server plays one game at a time");
    }
    options_ = std::move(changed);
    if (options_.level) {
      Limits& limits = settings_.request.limits;
      limits.depth = limits.wld_empties = limits.exact_empties = std::nullopt;
      limits.level = options_.level;
    }
    if (!options_.ponder) {
      stop_pondering();
    }
  }

  void book(std::string_view text) {
    const auto [word, value] = first_word_and_rest(text);
    if (word == "on" || word == "off") {
      set("book-usage", word);
    } else if (word == "randomness") {
      set("book-randomness", value.empty() ? "0" : value);
    } else if ((word == "load" || word == "open") && adapter_ != nullptr) {
      adapter_->load_book(value);
    } else {
      use_instead("book");
    }
  }

  void begin(Game game, Game forced_opening = {}) {
    set_game(std::move(game));
    forced_opening_ = std::move(forced_opening);
    undone_.clear();
    spent_ = {};
    was_over_ = false;
  }

  void start_again() { begin(Game(game_.start()), forced_opening_); }

  void mirror(Symmetry symmetry) {
    set_game(image_of(game_, symmetry));
    for (Move& move : undone_) {
      move = transform_move(move, symmetry);
    }
  }

  void name_the_opening() const {
    const std::string name = name_opening(game_, *client_.service.analyst().book());
    client_.send((name.empty() ? "?" : printable(name)) + '\n');
  }

  void play(Move move) {
    game_.play(move);
    undone_.clear();
  }

  void play_line(std::string_view text) {
    Game game = game_;
    play_move_list(game, scan_move_list(spell_out_opening(text)));
    if (game.position().board.must_pass()) {
      game.play(kPass);
    }
    game_ = std::move(game);
    undone_.clear();
  }

  // Against the engine, a step is a move and its reply.
  int plies_in_a_step() const { return options_.mode < Mode::kPlaysBoth ? 2 : 1; }

  void undo() {
    for (int ply = 0; ply < plies_in_a_step() && !game_.moves().empty(); ++ply) {
      undone_.push_back(game_.moves().back());
      game_.undo();
    }
  }

  void redo() {
    for (int ply = 0; ply < plies_in_a_step() && !undone_.empty(); ++ply) {
      game_.play(undone_.back());
      undone_.pop_back();
    }
  }

  double& spent_by_mover() { return spent_.at(static_cast<std::size_t>(game_.position().side)); }

  Query query_for(const Position& position, Purpose purpose) {
    Query query = query_about(position, purpose);
    Limits& limits = query.request.limits;
    if (options_.level && adapter_ == nullptr) {  // An adapter does it for every query.
      limit_to_level(limits, *options_.level, query.request.board.empties());
    }
    if (options_.move_seconds) {
      limits.movetime = options_.move_seconds;
    } else if (options_.game_seconds) {
      limits.clock = Clock{.remaining = std::max(*options_.game_seconds - spent_by_mover(), 0.0)};
    }
    query.request.threads = options_.threads;
    query.use_book = query.use_book && options_.use_book;
    if (options_.book_randomness) {
      query.book_margin = *options_.book_randomness;
    }
    return query;
  }

  void open_table() const {
    if (options_.verbosity > 0) {
      client_.send(fmt::format("{}\n", kTableHeader));
    }
    show_rule();
  }

  // It is one dash longer than that of -solve.
  void show_rule() const {
    if (options_.verbosity > 0) {
      client_.send(fmt::format("{}-\n", kTableRule));
    }
  }

  void show_rows(const Result& result) const {
    for (const Line& line : result.lines) {
      client_.send(result_row(result, line, game_.position(), options_) + '\n');
    }
  }

  void play_own_move(Move move) {
    play(move);
    client_.send("\nEdax plays " + shown_move(move) + '\n');
    if (options_.ponder && options_.mode < Mode::kPlaysBoth) {
      ponder(game_.position(), options_.game_seconds.has_value());
    }
  }

  void go() {
    if (game_.position().board.is_over()) {
      client_.send(kGameOver);
      return;
    }
    if (const std::optional<Move> move = next_move_of(forced_opening_, game_.position().board)) {
      play_own_move(*move);
      return;
    }
    ProgressFn progress;
    if (options_.verbosity > 1) {
      progress = [this](const Result& so_far) { show_rows(so_far); };
    }
    const auto asked = std::chrono::steady_clock::now();
    const auto done = [this, asked](const Result& result) {
      spent_by_mover() +=
          std::chrono::duration<double>(std::chrono::steady_clock::now() - asked).count();
      if (options_.verbosity > 0) {
        show_rows(result);
      }
      show_rule();
      play_own_move(result.best().pv.front());
      prompt_or_move();
    };
    open_table();
    think(query_for(game_.position(), Purpose::kPlay), NextCommand::kWaits, done, progress);
  }

  void hint(std::string_view text) {
    Query query = query_for(game_.position(), Purpose::kAnalysis);
    query.request.multipv = static_cast<int>(std::min<std::int64_t>(
        text.empty() ? 1 : require_integer(text, "the number of moves", 1, kAnyCount),
        kSquareCount));
    if (query.request.board.is_over()) {
      return;
    }
    open_table();
    if (query.request.board.must_pass()) {
      show_rule();
      return;
    }
    think(query, NextCommand::kWaits, [this](const Result& result) {
      show_rows(result);
      show_rule();
      prompt_or_move();
    });
  }

  void analyze(std::string_view text) {
    post_mortem_.emplace(game_, text.empty()
                                    ? kAnyCount
                                    : require_integer(text, "the number of moves", 0, kAnyCount));
    client_.send(PostMortem::kHeading);
    continue_analysis(std::chrono::steady_clock::now());
  }

  void continue_analysis(std::chrono::steady_clock::time_point began) {
    Query query = query_for(post_mortem_->position(), Purpose::kAnalysis);
    query.use_book = false;
    query.request.root_moves = post_mortem_->moves_to_search();
    query.request.limits.clock.reset();
    share_server_limit(query.request.limits, began, post_mortem_->most_searches_left());
    think(query, NextCommand::kWaits, [this, began](const Result& result) {
      client_.send(post_mortem_->take(result.best(), options_));
      if (post_mortem_->is_done()) {
        client_.send(post_mortem_->totals());
        prompt_or_move();
      } else {
        continue_analysis(began);
      }
    });
  }

  static Game usual_opening() { return parse_move_list("f5"); }

  Adapter* const adapter_;  // Null unless the program stands in for Edax.
  Options own_options_;
  Options& options_;

  Game forced_opening_ = usual_opening();
  std::vector<Move> undone_;       // The next to redo is last.
  std::array<double, 2> spent_{};  // The seconds that the engine has thought for Black and White.
  std::optional<PostMortem> post_mortem_;
  bool was_over_ = false;  // When close_game() last looked.
  bool has_prompted_ = false;
  bool is_at_prompt_ = false;  // Nothing has followed the last prompt.
};

std::span<const ConsoleSession::Handler> ConsoleSession::handlers() {
  using S = ConsoleSession&;
  using V = std::string_view;
  // clang-format off
  static constexpr auto kHandlers = std::to_array<Handler>({
    {"i init", [](S s, V) { s.begin({}, usual_opening()); }},
    {"n new", [](S s, V) { s.start_again(); }},
    {"setboard", [](S s, V v) { s.begin(Game(parse_leading_board(v).position)); }},
    {"play", [](S s, V v) { s.play_line(v); }},
    {"force", [](S s, V v) {
       s.forced_opening_ = parse_move_list(spell_out_opening(v), s.game_.start()); }},
    {"u undo", [](S s, V) { s.undo(); }},
    {"r redo", [](S s, V) { s.redo(); }},
    {"go", [](S s, V) { s.go(); }},
    {"hint", [](S s, V v) { s.hint(v); }},
    {"a analyze analyse", [](S s, V v) { s.analyze(v); }},
    {"hmirror", [](S s, V) { s.mirror(1); }},
    {"vmirror", [](S s, V) { s.mirror(2); }},
    {"rotate", [](S s, V v) { s.mirror(read_rotation(v)); }},
    {"symetry symmetry", [](S s, V v) {
       s.mirror(static_cast<Symmetry>(require_integer(v, "the symmetry", 0, 7))); }},
    {"opening", [](S s, V) { s.name_the_opening(); }},
    {"m mode", [](S s, V v) { s.set("mode", v.empty() ? "3" : v); }},
    {"stop", [](S s, V) { s.set("mode", "3"); }},
    {"s save", [](S s, V v) { s.require_files(); save_game(s.game_, v); }},
    {"o open load", [](S s, V v) { s.require_files(); s.begin(load_game(v)); }},
    {"b book", [](S s, V v) { s.book(v); }},
    {"? help", [](S s, V) { s.client_.send(kConsoleHelp); }},
    {"v version", [](S s, V) { s.say_aside(version_line()); }},
    {"edax", [](S, V) {}},
    {"q quit exit", [](S s, V) { s.quit(); }},

    {"base", [](S, V) { use_instead("convert"); }},
    {"solve obftest", [](S, V) { use_instead("edax -solve FILE"); }},
    {"perft count", [](S, V) { use_instead("perft"); }},
    {"bench", [](S, V) { use_instead("bench"); }},
    {"xboard", [](S, V) { use_instead("edax -xboard"); }},
    {"nboard", [](S, V) { use_instead("edax -nboard"); }},
    {"protocol_version", [](S, V) { use_instead("edax -gtp"); }},
    {"engine-protocol", [](S, V) { use_instead("edax -cassio"); }},
  });
  // clang-format on
  return kHandlers;
}

}  // namespace

std::unique_ptr<Session> make_session(Client client) {
  return std::make_unique<ConsoleSession>(std::move(client));
}

bool can_open_session(std::string_view line) {
  const std::string_view word = first_word_and_rest(line).first;
  return std::ranges::count(split_words("edax init setboard mode level verbose"), word) != 0;
}

}  // namespace outflank::edax
