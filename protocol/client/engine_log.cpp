#include "protocol/client/engine_log.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace outflank::match {

std::filesystem::path older_log_path(std::filesystem::path log) {
  return log.replace_extension(".old.log");
}

EngineLog::EngineLog(std::filesystem::path file) : path_(std::move(file)) {
  open_file();
  if (!file_) {
    throw write_error(path_, errno);
  }
}

void EngineLog::open_file() {
  file_ = File::for_appending(path_);
  size_ = file_ ? file_.size() : 0;
}

void EngineLog::append(std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (size_ + text.size() > kMaxEngineLogBytes) {
    std::error_code failure;
    std::filesystem::rename(path_, older_log_path(path_), failure);
    if (failure) {
      return;
    }
    open_file();
  }
  file_.write_all(text);
  size_ += text.size();
}

void EngineLog::note(std::string_view line) {
  append(fmt::format("\n[outflank match] {}\n", line));
}

}  // namespace outflank::match
