#include "tools/terminal/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "book/io/text.hpp"
#include "tools/terminal/terminal.hpp"

namespace outflank {
namespace {

constexpr std::size_t kBarCells = 20;
constexpr std::chrono::milliseconds kRedrawInterval{100};

std::string format_time_left(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::min(seconds, 1e9));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

// A line that wraps could not be erased. It is cut by bytes, since some characters are wide.
std::string fit_to_one_row(std::string_view text) {
  const std::string line = printable(text);
  std::size_t length = std::min<std::size_t>(line.size(), window_size(Stream::kErrors).columns - 1);
  while (length > 0 && length < line.size() && (line[length] & 0xC0) == 0x80) --length;
  return line.substr(0, length);
}

void write_stderr(std::string_view text) {
  write_all(Stream::kErrors, text);
}

}  // namespace

ProgressBar::ProgressBar(std::string label, std::uint64_t total, std::uint64_t already_done)
    : label_(std::move(label)),
      total_(total),
      already_done_(already_done),
      visible_(can_redraw(Stream::kErrors)),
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
  return std::ssize(with_cells) < window_size(Stream::kErrors).columns ? with_cells : label_ + text;
}

}  // namespace outflank
