#include "tools/play/othello_session.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <system_error>
#include <utility>

#include "book/analysis/preset.hpp"
#include "book/analysis/skill.hpp"
#include "book/analysis/turning_point.hpp"
#include "book/games/board_text.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "tools/play/position_entry.hpp"
#include "tools/play/saved_game.hpp"

namespace outflank::play {
namespace {

// Black on d4 and d5, White on e4 and e5.
constexpr Position kReversiStart =
    Position::from_discs(0x0000000808000000, 0x0000001010000000, Color::kWhite);

int typed_integer(std::string_view text, std::string_view what, int low, int high) {
  return static_cast<int>(require_integer(text, what, low, high));
}

}  // namespace

Position named_start(std::string_view name) {
  const std::string word = lower_case(name);
  if (word != "standard" && word != "reversi") {
    throw Error(ErrorCode::kBadValue, "the start is standard or reversi, not " + excerpt(name));
  }
  return word == "reversi" ? kReversiStart : Position{};
}

OthelloSession::OthelloSession(Seats seats, const Computer& computer, Position start,
                               const std::string& source, const TextOptions& text,
                               std::filesystem::path file)
    : PlaySession(seats, {"Black", "White"}),
      query_(computer.query),
      engine_(computer.engine),
      analyst_(computer.book),
      start_(start),
      files_(text),
      file_on_leaving_(std::move(file)) {
  add_opponent_verbs();
  add_game_verbs();
  say("Type a move such as f5, or help. For an easy game, type skill 0.");
  replace_game(source.empty() ? GameRecord{.game = Game(start)} : files_.load(source));
  if (!file_on_leaving_.empty()) {
    GameFiles::check_room(file_on_leaving_, game_);
  }
}

void OthelloSession::add_opponent_verbs() {
  add_verb({"skill", "N", "an easier opponent, 0 to 10", [this](std::string_view text) {
              set_style({.skill = typed_integer(text, "the skill", 0, kMaxSkill)});
            }});
  add_verb({"depth", "N", "search N plies, 1 to 60", [this](std::string_view text) {
              set_depth(typed_integer(text, "the depth", 1, kMaxDepth), std::nullopt);
            }});
  add_verb({"level", "N", "N plies, and solve earlier", [this](std::string_view text) {
              set_depth(std::nullopt, typed_integer(text, "the level", 1, kMaxDepth));
            }});
  add_verb({"preset", "NAME", "a classic engine, say morita", [this](std::string_view name) {
              set_style({.preset = std::string(find_preset(name).name)});
            }});
}

void OthelloSession::add_game_verbs() {
  add_verb({"save", "[FILE]", "write the game to a file",
            [this](std::string_view name) { save_by_command(name); }});
  add_verb({"load", "FILE", "play on from a file or moves", [this](std::string_view source) {
              replace_game(files_.load(typed_path(source).string()));
            }});
  add_verb({"setup", "[SIDE]", "type a position in 8 rows",
            [this](std::string_view argument) { set_up(argument); }});
  add_verb({"moves", "", "list the moves so far", [this](auto) {
              say(game_ == Game{} ? "No moves yet." : "Moves: " + game_text(game_));
            }});
}

View OthelloSession::view_at(int ply, std::optional<Move> hint) const {
  const Position& position = game_.positions()[ply];
  int last_ply = ply - 1;
  while (last_ply >= 0 && is_pass(last_ply)) {
    --last_ply;
  }
  const Move last = last_ply < 0 ? kPass : game_.moves()[last_ply];
  const Bitboard flipped = last_ply < 0 ? 0 : game_.positions()[last_ply].board.flips(last);
  const Bitboard legal = position.board.legal_moves();

  View view{.title = "Outflank", .size = 8};
  for (const Move square : Squares(kAllSquares)) {
    view.cells.push_back({.name = move_name(square),
                          .legal = contains(legal, square),
                          .last = square == last,
                          .flipped = contains(flipped, square),
                          .hinted = square == hint});
  }
  for (const Color side : {Color::kBlack, Color::kWhite}) {
    for (const Move square : Squares(position.discs(side))) {
      view.cells[square].disc = side;
    }
    view.players[static_cast<int>(side)] = fmt::format(
        "{} {:2}  {}", color_name(side), count(position.discs(side)), player_name(side));
  }
  return view;
}

std::string OthelloSession::result() const {
  const Position& end = game_.position();
  const int margin = end.board.final_score();
  const Color winner = margin >= 0 ? end.side : other(end.side);
  const std::string discs =
      fmt::format("{} discs to {}", count(end.discs(winner)), count(end.discs(other(winner))));
  if (margin == 0) {
    return "The game is a draw, " + discs + ".";
  }
  const int empties = end.board.empties();
  return fmt::format("{} wins by {}: {}{}.", color_name(winner), std::abs(margin), discs,
                     empties == 0 ? "" : fmt::format(", and {} empty to the winner", empties));
}

bool OthelloSession::is_move(std::string_view word) const {
  return parse_move(plain_typography(word)).has_value();
}

void OthelloSession::play_typed(std::string_view word) {
  play(parse_move(plain_typography(word)).value_or(kPass));
}

void OthelloSession::play(Move move) {
  const Color mover = game_.position().side;
  game_.play(move);
  say(fmt::format("{} plays {}. Black {}, White {}.", color_name(mover), move_name(move),
                  count(game_.position().discs(Color::kBlack)),
                  count(game_.position().discs(Color::kWhite))));
  pass_if_forced();
  game_changed();
}

void OthelloSession::pass_if_forced() {
  if (game_.position().board.must_pass()) {
    say(color_name(game_.position().side) + " has no move and passes.");
    game_.play(kPass);
  }
}

void OthelloSession::take_back_to(int ply) {
  std::string taken;
  while (plies() > ply) {
    taken.insert(0, " " + move_name(game_.moves().back()));
    game_.undo();
  }
  say("Took back" + taken + ".");
}

void OthelloSession::restart(std::string_view start) {
  if (!start.empty()) {
    start_ = named_start(start);
  }
  replace_game({.game = Game(start_)});
}

void OthelloSession::replace_game(GameRecord record) {
  if (plies() > 0 && record.game != game_) {
    say("The last game was " + game_text(game_));
  }
  game_ = record.game;
  loaded_ = std::move(record);
  latest_file_.clear();  // A bare `save` must not replace another game.
  pass_if_forced();
  game_changed();
}

void OthelloSession::set_up(std::string_view argument) {
  const std::optional<Color> side = parse_side(argument);
  if (!argument.empty() && !side) {
    replace_game({.game = Game(parse_board(argument))});
    return;
  }
  say("Type eight rows from the top: X for Black, O for White, - for empty. Or cancel.");
  const auto entry = std::make_shared<PositionEntry>(side);
  question_ = {entry->prompt(), [this, entry](std::string_view line) {
                 if (lower_case(line) == "cancel") {
                   question_.reset();
                   say("The game goes on as it was.");
                 } else if (const std::optional<Position> position = entry->add_line(line)) {
                   question_.reset();
                   replace_game({.game = Game(*position)});
                 } else {
                   say(question_->prompt + ": " + std::string(line));
                   question_->prompt = entry->prompt();
                 }
               }};
}

Task OthelloSession::computer_move() {
  Query query = query_;
  query.request.board = game_.position().board;
  return [this, query](const StopToken& stop) -> Step {
    const Move move = analyst_.answer(engine_, query, stop).best().pv.front();
    return [this, move] { play(move); };
  };
}

Task OthelloSession::hint() {
  Query query = query_;
  query.request.board = game_.position().board;
  query.style = {};
  query.purpose = Purpose::kAnalysis;
  return [this, query](const StopToken& stop) -> Step {
    return [this, best = analyst_.answer(engine_, query, stop).best()] {
      show_hint(best.pv.front(),
                fmt::format("Hint: {}, {} for {}.", move_name(best.pv.front()),
                            score_in_words(best), color_name(game_.position().side)));
    };
  };
}

Task OthelloSession::closing_remark() {
  return [this](const StopToken& stop) -> Step {
    return [this, remark = describe_turning_point(game_, engine_, stop)] { say(remark); };
  };
}

void OthelloSession::set_depth(std::optional<int> depth, std::optional<int> level) {
  query_.request.limits.depth = depth;
  query_.request.limits.level = level;
  const std::string& preset = query_.style.preset;
  const bool preset_follows_depth = !preset.empty() && find_preset(preset).default_depth != 0;
  set_style({.preset = preset_follows_depth ? preset : ""});
}

void OthelloSession::set_style(Style style) {
  query_.style = std::move(style);
  say("The computer now plays as Outflank (" + strength() + ").");
}

std::string OthelloSession::strength() const {
  const Limits& limits = query_.request.limits;
  if (query_.style.skill) {
    return fmt::format("skill {}", *query_.style.skill);
  }
  if (!query_.style.preset.empty()) {
    const Preset& preset = find_preset(query_.style.preset);
    const int depth = preset.schedule(query_.request).limits.depth.value_or(0);
    return preset.default_depth == 0 ? std::string(preset.name)
                                     : fmt::format("{}, depth {}", preset.name, depth);
  }
  if (limits.depth || limits.level) {
    return limits.depth ? fmt::format("depth {}", *limits.depth)
                        : fmt::format("level {}", *limits.level);
  }
  if (limits.movetime) {
    return fmt::format("{} s a move", *limits.movetime);
  }
  return limits.nodes ? fmt::format("{} nodes", *limits.nodes)
                      : fmt::format("depth {}", kDefaultDepth);
}

std::string OthelloSession::player_name(Color side) const {
  return player(side) == Seat::kHuman ? "Human" : "Outflank (" + strength() + ")";
}

GameRecord OthelloSession::record() const {
  GameRecord record = with_moves(loaded_, game_);
  if (record.black.empty() && record.white.empty()) {
    record.black = player_name(Color::kBlack);
    record.white = player_name(Color::kWhite);
  }
  return record;
}

// A file may be overwritten only if the player has named it, or has saved this game there before.
void OthelloSession::save(const std::filesystem::path& file, bool named) {
  files_.save(file, record(),
              named || file == latest_file_ ? Replace::kOwnGame : Replace::kNothing);
  latest_file_ = file;
  say("Saved the game to " + file.string());
}

void OthelloSession::save_by_command(std::string_view name) {
  if (!name.empty()) {
    save(typed_path(name), true);
  } else if (!latest_file_.empty()) {
    save(latest_file_);
  } else {
    save(file_on_leaving_.empty() ? unused_game_file() : file_on_leaving_);
  }
}

bool OthelloSession::try_to_save(const std::filesystem::path& file) {
  try {
    save(file);
    return true;
  } catch (const Error& error) {
    say(fmt::format("Error: {}.", error.what()));
    return false;
  }
}

bool OthelloSession::leave(bool interrupted) {
  if (game_ == Game{} && file_on_leaving_.empty()) {
    return true;
  }
  say("Moves: " + game_text(game_));
  if (file_on_leaving_.empty() && !interrupted) {
    return true;
  }
  const bool as_asked =
      try_to_save(file_on_leaving_.empty() ? unused_game_file() : file_on_leaving_);
  std::error_code ignored;
  if (as_asked || (!file_on_leaving_.empty() && try_to_save(unused_game_file())) ||
      try_to_save(unused_game_file(std::filesystem::temp_directory_path(ignored)))) {
    say("To play on: outflank play --load " + latest_file_.string());
  }
  return as_asked;
}

}  // namespace outflank::play
