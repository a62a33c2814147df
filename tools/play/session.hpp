// A session in which two players, people or the computer, play one game after another. It knows the
// commands that every game has, and nothing of terminals.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/rules/stop.hpp"
#include "tools/play/view.hpp"

namespace outflank::play {

enum class Seat : std::uint8_t { kHuman, kComputer };
using Seats = std::array<Seat, 2>;  // Black, or X, first.

Seat parse_player(std::string_view word);  // Throws Error.

// Thinking is split so that the screen stays alive. A task changes nothing that view() reads and
// may run on another thread, during which only view() may be called. The step that it returns
// makes the change; drop the step if the task was stopped.
using Step = std::function<void()>;
using Task = std::function<Step(const StopToken&)>;

using Report = std::variant<std::string, View>;  // A sentence, or a board worth showing.

class PlaySession {
 public:
  virtual ~PlaySession() = default;
  PlaySession(const PlaySession&) = delete;
  PlaySession& operator=(const PlaySession&) = delete;

  void enter(std::string_view line);  // A move or a command. Bad input is only reported.
  Task next_task();                   // Empty while the session waits for a person.
  View view() const;
  std::vector<Report> take_reports();

  bool wants_to_quit() const { return wants_to_quit_; }
  bool has_human() const { return seats_[0] == Seat::kHuman || seats_[1] == Seat::kHuman; }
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

  PlaySession(Seats seats, std::array<std::string, 2> side_names);

  void add_verb(Verb verb) { verbs_.push_back(std::move(verb)); }
  void say(std::string_view sentence);
  void show() { reports_.emplace_back(view()); }
  // Call after every change to the game: shows it, and announces its end.
  void game_changed();
  void show_hint(Move move, std::string_view sentence);

  Seat player(Color side) const { return seats_[static_cast<int>(side)]; }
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
  virtual void play_typed(std::string_view word) = 0;     // Throws Error.
  virtual void take_back_to(int ply) = 0;
  virtual void restart(std::string_view start) = 0;
  virtual Task computer_move() = 0;
  virtual Task hint() = 0;
  virtual Task closing_remark() { return {}; }

  Color side() const { return side_at(plies()); }
  void obey(std::string_view line);
  void require_open_game() const;
  std::optional<int> latest_move_by(std::optional<Seat> mover) const;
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
