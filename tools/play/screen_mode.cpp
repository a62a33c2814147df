#include "tools/play/screen_mode.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <future>
#include <thread>
#include <utility>

#include "book/io/text.hpp"
#include "tools/play/full_screen.hpp"
#include "tools/play/keyboard.hpp"

namespace outflank::play {
namespace {

// Between the moves of the computer against itself, so that they can be followed.
constexpr std::chrono::milliseconds kWatchingPace{300};
// A quick reply comes before the next key is read, so that moves can be typed ahead.
constexpr std::chrono::milliseconds kQuickReply{150};
constexpr std::size_t kMaxTypedBytes = 4096;
constexpr std::size_t kKeptMessages = 100;

constexpr char control(char letter) {
  return static_cast<char>(letter & 0x1f);
}

// Sideways the cursor goes to the next column with a legal cell; up and down it stays in its column
// while it can. So the arrows reach every legal cell, and they wrap around at the edges.
int moved_cursor(const View& view, int from, Key::Kind arrow) {
  const bool sideways = arrow == Key::Kind::kLeft || arrow == Key::Kind::kRight;
  const int sign = arrow == Key::Kind::kRight || arrow == Key::Kind::kDown ? 1 : -1;
  int nearest = from;
  int least_cost = 2 * view.size * view.size;
  for (int index = 0; index < std::ssize(view.cells); ++index) {
    const int columns = index % view.size - from % view.size;
    const int rows = index / view.size - from / view.size;
    const int ahead = sign * (sideways ? columns : rows);
    const int steps = ahead > 0 ? ahead : ahead + view.size;
    const bool straight_on = !sideways && columns == 0 && ahead > 0;
    const int cost = straight_on ? steps : steps * view.size + std::abs(sideways ? rows : columns);
    if (view.cells[index].legal && index != from && cost < least_cost) {
      nearest = index;
      least_cost = cost;
    }
  }
  return nearest;
}

class ScreenGame {
 public:
  explicit ScreenGame(PlaySession& session) : session_(session) { read_session(); }
  ~ScreenGame() { stop_task_.request_stop(); }  // step_ then waits for the task.

  bool run(const StopToken& stop) {
    while (!stop.stop_requested() && !session_.wants_to_quit() && !keyboard_.ended()) {
      draw();
      if (!step_.valid() && std::chrono::steady_clock::now() >= next_start_) {
        start_task();
      }
      if (step_.valid() &&
          step_.wait_for(std::exchange(patience_, {})) == std::future_status::ready) {
        finish_task();
        continue;
      }
      // Drawing waits for the keys that have already been typed, but not for the next ones.
      std::optional<Key> key = keyboard_.read_key(kInputTick);
      while (key && !press(*key)) {
        key = keyboard_.read_key({});
      }
    }
    return !keyboard_.ended();
  }

 private:
  void draw() { screen_.show(draw_frame(scene_, FullScreen::canvas())); }

  void start_task() {
    if (Task task = session_.next_task()) {
      stop_task_ = {};
      step_ = std::async(std::launch::async, std::move(task), stop_task_.get_token());
      patience_ = kQuickReply;
    }
  }

  void finish_task() {
    step_.get()();
    if (!session_.has_human()) {
      scene_.fresh_messages = 0;
      next_start_ = std::chrono::steady_clock::now() + kWatchingPace;
    }
    read_session();
  }

  void submit(const std::string& line) {
    stop_task_.request_stop();
    step_ = {};  // Waits for the task. The session asks for it again if it is still due.
    next_start_ = {};
    scene_.typed.clear();
    scene_.fresh_messages = 0;
    session_.enter(line);
    read_session();
  }

  void read_session() {
    for (Report& report : session_.take_reports()) {
      if (std::string* sentence = std::get_if<std::string>(&report)) {
        scene_.messages.push_back(std::move(*sentence));
        ++scene_.fresh_messages;
      }
    }
    while (scene_.messages.size() > kKeptMessages) {
      scene_.messages.pop_front();
    }
    scene_.view = session_.view();
    const std::vector<Cell>& cells = scene_.view.cells;
    const auto hinted = std::ranges::find_if(cells, &Cell::hinted);
    const auto legal = std::ranges::find_if(cells, &Cell::legal);
    if (!scene_.view.takes_move) {
      scene_.cursor.reset();
    } else if (hinted != cells.end() || !scene_.cursor || !cells[*scene_.cursor].legal) {
      scene_.cursor = static_cast<int>((hinted != cells.end() ? hinted : legal) - cells.begin());
    }
  }

  // True if the key gave the session a line.
  bool press(Key key) {
    // A move is played as soon as it is typed, so an Enter out of habit must not play another.
    // A pasted line may end in "\r\n", which counts as one Enter.
    const bool is_enter = key.byte == '\r' || key.byte == '\n';
    const bool ends_pair = std::exchange(after_return_, key.byte == '\r') && key.byte == '\n';
    if ((std::exchange(ignores_enter_, false) && is_enter) || ends_pair) {
      return false;
    }
    if (key.kind == Key::Kind::kByte && !is_enter) {
      return type(key.byte);
    }
    if (is_enter) {
      const bool plays_cursor = trim(scene_.typed).empty() && scene_.cursor;
      submit(plays_cursor ? scene_.view.cells[*scene_.cursor].name : std::string(scene_.typed));
      return true;
    }
    if (key.kind == Key::Kind::kEscape) {
      scene_.typed.clear();
    } else if (key.kind != Key::Kind::kUnknown && scene_.cursor) {
      scene_.cursor = moved_cursor(scene_.view, *scene_.cursor, key.kind);
    }
    return false;
  }

  bool type(char byte) {
    std::string& typed = scene_.typed;
    if (byte == control('D') && typed.empty()) {
      submit("quit");
      return true;
    }
    if (byte == '\x7f' || byte == control('H')) {
      const auto last = std::find_if(typed.rbegin(), typed.rend(), starts_character);
      typed.erase(last == typed.rend() ? typed.begin() : last.base() - 1, typed.end());
    } else if (byte == control('U')) {
      typed.clear();
    } else if (byte == control('L')) {
      screen_.forget_frame();
    } else if (byte == control('Z')) {
      screen_.suspend();
    } else if (static_cast<unsigned char>(byte) >= ' ' && typed.size() < kMaxTypedBytes) {
      typed += byte;
      const std::string word = lower_case(trim(typed));
      if (scene_.view.takes_move &&
          std::ranges::find(scene_.view.cells, word, &Cell::name) != scene_.view.cells.end()) {
        submit(word);
        ignores_enter_ = true;
        return true;
      }
    }
    return false;
  }

  PlaySession& session_;
  FullScreen screen_;
  Keyboard keyboard_;
  Scene scene_;
  bool ignores_enter_ = false;
  bool after_return_ = false;
  std::chrono::steady_clock::time_point next_start_;
  std::chrono::milliseconds patience_{};
  std::future<Step> step_;
  StopSource stop_task_;
};

}  // namespace

bool play_on_screen(PlaySession& session, const StopToken& stop) {
  return ScreenGame(session).run(stop);
}

}  // namespace outflank::play
