// A table where two players, people or the computer, play one game after another. It knows the
// commands that every game has, and nothing of terminals.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tools/play/view.hpp"

namespace outflank::play {

enum class Player : std::uint8_t { kHuman, kComputer };
using Seats = std::array<Player, 2>;  // Black, or X, first.

Player parse_player(std::string_view word);  // Throws InputError.

// Thinking is split so that the screen stays alive. A task changes nothing that view() reads and
// may run on another thread, during which only view() may be called. The step that it returns
// makes the change; drop the step if the task was stopped.
using Step = std::function<void()>;
using Task = std::function<Step(const std::stop_token&)>;

using Report = std::variant<std::string, View>;  // A sentence, or a board worth showing.

class Table {
 public:
  virtual ~Table() = default;
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  void enter(std::string_view line);  // A move or a command. Bad input is only reported.
  Task next_task();                   // Empty while the table waits for a person.
  View view() const;
  std::vector<Report> take_reports();

  bool wants_to_quit() const { return wants_to_quit_; }
  bool has_human() const { return seats_[0] == Player::kHuman || seats_[1] == Player::kHuman; }
  // Says how to go on with the game later, and after an interrupt also keeps it. False if a save
  // that was due failed.
  virtual bool leave(bool interrupted) = 0;

 protected:
  struct Verb {
    std::string name;
    std::string argument;  // As help shows it; empty if the verb takes none.
    std::string help;      // Empty for a verb that help leaves out.
    std::function<void(std::string_view)> action;
  };

  Table(Seats seats, std::array<std::string, 2> side_names);

  void add_verb(Verb verb) { verbs_.push_back(std::move(verb)); }
  void say(std::string_view sentence);
  void show() { reports_.emplace_back(view()); }
  // Call after every change to the game: shows it, and announces its end.
  void game_changed();
  void show_hint(Move move, std::string_view sentence);

  Player player(Color side) const { return seats_[static_cast<int>(side)]; }
  const std::string& side_name(Color side) const { return side_names_[static_cast<int>(side)]; }

  // While this is set, it gets every line, and the computer waits.
  struct Question {
    std::string prompt;
    std::function<void(std::string_view)> answer;
  };
  std::optional<Question> question_;

 private:
  // The game. `ply` counts its moves, passes included.
  virtual int plies() const = 0;
  virtual Color side_at(int ply) const = 0;
  virtual bool is_pass(int /*ply*/) const { return false; }
  virtual bool is_over() const = 0;
  virtual View view_at(int ply, std::optional<Move> hint) const = 0;
  virtual std::string result() const = 0;
  virtual bool is_move(std::string_view word) const = 0;  // In form, legal or not.
  virtual void play_typed(std::string_view word) = 0;     // Throws InputError.
  virtual void take_back_to(int ply) = 0;
  virtual void restart(std::string_view start) = 0;
  virtual Task computer_move() = 0;
  virtual Task hint() = 0;
  virtual Task closing_remark() { return {}; }

  Color side() const { return side_at(plies()); }
  void obey(std::string_view line);
  void require_open_game() const;
  std::optional<int> latest_move_by(std::optional<Player> mover) const;
  void undo();
  void look_back();
  void seat(Seats seats);
  void answer_offer(bool accepted);
  void help();

  Seats seats_;
  std::array<std::string, 2> side_names_;
  std::vector<Verb> verbs_;
  std::vector<Report> reports_;
  std::optional<int> look_back_ply_;
  std::optional<Move> hint_;
  bool wants_hint_ = false;
  bool owes_offer_ = false;
  bool paused_ = false;
  bool wants_to_quit_ = false;
};

}  // namespace outflank::play
