#include "tools/play/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::play {
namespace {

using ShortVerb = std::pair<std::string_view, std::string_view>;
constexpr std::array<ShortVerb, 9> kShortVerbs{{
    {"?", "help"},
    {"h", "hint"},
    {"u", "undo"},
    {"b", "before"},
    {"s", "swap"},
    {"q", "quit"},
    {"exit", "quit"},
    {"y", "yes"},
    {"n", "no"},
}};

std::string full_verb(std::string_view word) {
  const std::string name = lower_case(word);
  const auto* found = std::ranges::find(kShortVerbs, name, &ShortVerb::first);
  return found == kShortVerbs.end() ? name : std::string(found->second);
}

}  // namespace

Seat parse_player(std::string_view word) {
  const std::string name = lower_case(word);
  if (name != "human" && name != "computer") {
    throw Error(ErrorCode::kBadValue, "a player is human or computer, not " + excerpt(word));
  }
  return name == "human" ? Seat::kHuman : Seat::kComputer;
}

PlaySession::PlaySession(Seats seats, std::array<std::string, 2> side_names)
    : seats_(seats), side_names_(std::move(side_names)) {
  add_verb({"hint", "", "the best move (h)", [this](auto) {
              require_open_game();
              wants_hint_ = true;
            }});
  add_verb({"undo", "", "take your move back (u)", [this](auto) { undo(); }});
  add_verb({"before", "", "see before the reply (b)", [this](auto) { look_back(); }});
  add_verb({"swap", "", "change sides (s)", [this](auto) { seat({seats_[1], seats_[0]}); }});
  for (const int side : {0, 1}) {
    add_verb({lower_case(side_names_[side]), "WHO", "human or computer",
              [this, side](std::string_view word) {
                Seats changed = seats_;
                changed[side] = parse_player(word);
                seat(changed);
              }});
  }
  add_verb({"stop", "", "pause the computer until go", [this](auto) {
              paused_ = true;
              say("The computer waits until you type go.");
            }});
  add_verb({"go", "", "", [this](auto) { paused_ = false; }});
  add_verb({"board", "", "", [this](auto) { show(); }});
  add_verb({"new", "[START]", "begin again", [this](std::string_view start) {
              restart(start);
              paused_ = false;
            }});
  add_verb({"yes", "", "", [this](auto) { answer_offer(true); }});
  add_verb({"no", "", "", [this](auto) { answer_offer(false); }});
  add_verb({"help", "", "", [this](auto) { help(); }});
  add_verb({"quit", "", "leave (q)", [this](auto) { wants_to_quit_ = true; }});
}

void PlaySession::enter(std::string_view line) {
  const std::string_view text = trim(line);
  look_back_ply_.reset();
  wants_hint_ = false;
  if (text.empty() || text.starts_with('#')) {
    return;
  }
  try {
    if (question_ && full_verb(text) != "quit") {
      const Question asked = *question_;  // The answer may end the question.
      asked.answer(text);
    } else {
      obey(text);
    }
  } catch (const Error& error) {
    say(fmt::format("Error: {}.", error.what()));
  }
}

void PlaySession::obey(std::string_view line) {
  if (is_move(line)) {
    require_open_game();
    if (player(side()) == Seat::kComputer && !paused_) {
      throw Error(ErrorCode::kBadMove, "it is the computer's turn; swap or undo to take over");
    }
    play_typed(line);
    return;
  }
  const auto [word, argument] = first_word_and_rest(line);
  const auto verb = std::ranges::find(verbs_, full_verb(word), &Verb::name);
  if (verb == verbs_.end()) {
    throw Error(ErrorCode::kBadCommand,
                excerpt(line) + " is neither a move nor a command; help lists the commands");
  }
  if (verb->argument.empty() && !argument.empty()) {
    throw Error(ErrorCode::kBadCommand, verb->name + " takes nothing after it");
  }
  if (argument.empty() && !verb->argument.empty() && !verb->argument.starts_with('[')) {
    throw Error(ErrorCode::kBadCommand,
                fmt::format("type {} {}: {}", verb->name, verb->argument, verb->help));
  }
  verb->action(argument);
}

Task PlaySession::next_task() {
  if (question_ || look_back_ply_ || wants_to_quit_) {
    return {};
  }
  if (wants_hint_) {
    return hint();
  }
  if (owes_offer_) {
    return [this, remark = closing_remark()](const StopToken& stop) -> Step {
      return [this, say_remark = remark ? remark(stop) : Step([] {})] {
        say_remark();
        say("Another game? (yes or no)");
        owes_offer_ = false;
      };
    };
  }
  return is_over() || paused_ || player(side()) == Seat::kHuman ? Task{} : computer_move();
}

View PlaySession::view() const {
  View view = view_at(look_back_ply_.value_or(plies()), look_back_ply_ ? std::nullopt : hint_);
  if (look_back_ply_) {
    view.status = "The board before " + side_name(side_at(*look_back_ply_)) + "'s move";
    view.prompt = "Enter returns to the game";
  } else if (is_over()) {
    view.status = "Game over";
    view.prompt = "Another game? (yes or no)";
  } else {
    view.takes_move = paused_ || player(side()) == Seat::kHuman;
    view.status = side_name(side()) + " to move" + (paused_ ? " (paused)" : "");
    view.prompt = view.takes_move ? side_name(side()) : "Thinking";
  }
  if (question_) {
    view.prompt = question_->prompt;
    view.takes_move = false;
  }
  return view;
}

std::vector<Report> PlaySession::take_reports() {
  return std::exchange(reports_, {});
}

void PlaySession::say(std::string_view sentence) {
  reports_.emplace_back(printable(sentence));
}

void PlaySession::game_changed() {
  hint_.reset();
  show();
  owes_offer_ = is_over();
  if (is_over()) {
    say(result());
  }
}

void PlaySession::show_hint(Move move, std::string_view sentence) {
  hint_ = move;
  wants_hint_ = false;
  say(sentence);
}

void PlaySession::require_open_game() const {
  if (is_over()) {
    throw Error(ErrorCode::kIllegalMove, "the game is over; type new or undo");
  }
}

std::optional<int> PlaySession::latest_move_by(std::optional<Seat> mover) const {
  for (int ply = plies() - 1; ply >= 0; --ply) {
    if (!is_pass(ply) && (!mover || player(side_at(ply)) == mover)) {
      return ply;
    }
  }
  return std::nullopt;
}

void PlaySession::undo() {
  const auto ply = latest_move_by(has_human() ? std::optional(Seat::kHuman) : std::nullopt);
  if (!ply) {
    throw Error(ErrorCode::kBadCommand, "there is no move of yours to take back");
  }
  take_back_to(*ply);
  paused_ = paused_ || !has_human();  // Or the computer would only play it again.
  game_changed();
}

void PlaySession::look_back() {
  auto ply = latest_move_by(std::nullopt);
  if (!ply) {
    throw Error(ErrorCode::kBadCommand, "no move has been played yet");
  }
  // After a person's pass, the computer's reply is several moves long.
  while (has_human() && *ply >= 2 && player(side_at(*ply)) == Seat::kComputer &&
         is_pass(*ply - 1)) {
    *ply -= 2;
  }
  look_back_ply_ = ply;
  show();
}

void PlaySession::seat(Seats seats) {
  seats_ = seats;
  paused_ = false;
  const auto who = [this](int side) {
    return side_names_[side] + " is " + (seats_[side] == Seat::kHuman ? "human" : "the computer");
  };
  say(who(0) + "; " + who(1) + ".");
}

void PlaySession::answer_offer(bool accepted) {
  if (!is_over()) {
    throw Error(ErrorCode::kBadCommand,
                "the game is not over; new begins another, and quit leaves");
  }
  if (accepted) {
    restart("");
    paused_ = false;
  } else {
    wants_to_quit_ = true;
  }
}

void PlaySession::help() {
  for (const Verb& verb : verbs_) {
    if (!verb.help.empty()) {
      say(fmt::format("{:<13}{}", verb.name + " " + verb.argument, verb.help));
    }
  }
}

}  // namespace outflank::play
