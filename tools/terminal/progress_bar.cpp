#include "tools/terminal/progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace outflank {
namespace {

constexpr std::size_t kBarCells = 20;
constexpr std::chrono::milliseconds kRedrawInterval{100};

bool stderr_can_redraw() {
  const char* term = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

std::size_t stderr_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string format_time_left(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::min(seconds, 1e9));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

// A line that wraps could not be erased, and control characters in a name could move the cursor.
std::string fit_to_one_row(std::string line) {
  std::size_t length = std::min(line.size(), stderr_columns() - 1);
  while (length > 0 && length < line.size() && (line[length] & 0xC0) == 0x80) --length;
  line.resize(length);
  std::replace_if(
      line.begin(), line.end(), [](unsigned char c) { return c < 0x20 || c == 0x7F; }, ' ');
  return line;
}

void write_stderr(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

ProgressBar::ProgressBar(std::string label, std::uint64_t total, std::uint64_t already_done)
    : label_(std::move(label)),
      total_(total),
      already_done_(already_done),
      visible_(stderr_can_redraw()),
      done_(already_done) {
  draw_if_due();
}

ProgressBar::~ProgressBar() {
  erase();
}

void ProgressBar::update(std::uint64_t done, std::string_view status) {
  if (!visible_) return;
  const std::lock_guard lock(mutex_);
  done_ = done;
  status_ = status;
  draw_if_due();
}

void ProgressBar::advance(std::uint64_t steps) {
  if (!visible_) return;
  const std::lock_guard lock(mutex_);
  done_ += steps;
  draw_if_due();
}

void ProgressBar::clear() {
  const std::lock_guard lock(mutex_);
  erase();
}

void ProgressBar::print_line(std::string_view line) {
  const std::lock_guard lock(mutex_);
  erase();
  write_stderr(std::string(line) + '\n');
  draw_if_due();
}

void ProgressBar::draw_if_due() {
  const auto now = Clock::now();
  if (!visible_ || (drawn_ && now - last_draw_ < kRedrawInterval)) return;
  write_stderr('\r' + fit_to_one_row(render(now)) + "\x1b[K");
  last_draw_ = now;
  drawn_ = true;
}

void ProgressBar::erase() {
  if (std::exchange(drawn_, false)) write_stderr("\r\x1b[K");
}

std::string ProgressBar::render(Clock::time_point now) const {
  if (total_ == 0) return fmt::format("{} {} {}", label_, done_, status_);
  const std::uint64_t done = std::min(done_, total_);
  const std::size_t filled = done * kBarCells / total_;
  std::string text = fmt::format(" {}/{}", done, total_);
  if (done > already_done_ && done < total_) {
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    const double share_left =
        static_cast<double>(total_ - done) / static_cast<double>(done - already_done_);
    text += fmt::format(" {} left", format_time_left(elapsed * share_left));
  }
  text += status_.empty() ? "" : "  " + status_;
  const std::string with_cells = fmt::format("{} [{}{}]{}", label_, std::string(filled, '#'),
                                             std::string(kBarCells - filled, '.'), text);
  // In a narrow window the status is worth more than the cells.
  return with_cells.size() < stderr_columns() ? with_cells : label_ + text;
}

}  // namespace outflank
