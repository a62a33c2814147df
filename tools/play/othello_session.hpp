// A session of Othello: its moves, its opponents and its files.
#pragma once

#include <filesystem>
#include <string>

#include "book/analysis/analyst.hpp"
#include "book/games/game_record.hpp"
#include "book/io/input.hpp"
#include "tools/play/saved_game.hpp"
#include "tools/play/session.hpp"

namespace outflank::play {

Position named_start(std::string_view name);  // "standard" or "reversi". Throws Error.

struct Computer {
  Query query{};
  EngineConfig engine{};
  BookOptions book{};
};

class OthelloSession final : public PlaySession {
 public:
  // Games begin at `start`, but the first comes from `source` if there is one. Leaving saves to
  // `file`, if there is one. Throws Error.
  OthelloSession(Seats seats, const Computer& computer, Position start, const std::string& source,
                 const TextOptions& text, std::filesystem::path file);

  bool leave(bool interrupted) override;

 private:
  int plies() const override { return static_cast<int>(game_.moves().size()); }
  Color side_at(int ply) const override { return game_.positions()[ply].side; }
  bool is_pass(int ply) const override { return game_.moves()[ply] == kPass; }
  bool is_over() const override { return game_.position().board.is_over(); }
  View view_at(int ply, std::optional<Move> hint) const override;
  std::string result() const override;
  bool is_move(std::string_view word) const override;
  void play_typed(std::string_view word) override;
  void take_back_to(int ply) override;
  void restart(std::string_view start) override;
  Task computer_move() override;
  Task hint() override;
  Task closing_remark() override;

  void add_opponent_verbs();
  void add_game_verbs();
  void play(Move move);
  void pass_if_forced();
  void replace_game(GameRecord record);
  void set_up(std::string_view argument);
  void set_depth(std::optional<int> depth, std::optional<int> level);
  void set_style(Style style);
  GameRecord record() const;
  void save_by_command(std::string_view name);
  void save(const std::filesystem::path& file, bool named = false);
  bool try_to_save(const std::filesystem::path& file);
  std::string player_name(Color side) const;
  std::string strength() const;

  Query query_;
  Engine engine_;
  Analyst analyst_;
  Position start_;
  Game game_;
  GameRecord loaded_;  // The game as it came, for its names and other tags.
  GameFiles files_;
  std::filesystem::path file_on_leaving_;
  std::filesystem::path latest_file_;  // Where this game was last saved, if anywhere.
};

}  // namespace outflank::play
