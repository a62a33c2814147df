#include "tools/match/engine_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "book/io/text.hpp"
#include "engine/rules/checksum.hpp"
#include "engine/rules/error.hpp"
#include "protocol/client/wire.hpp"

namespace outflank::match {
namespace {

constexpr std::size_t kChecksumBlockBytes = 1 << 20;  // Saved checksums depend on it.
constexpr std::size_t kMaxScriptBytes = 64 << 10;

std::string read_block(std::ifstream& file, std::size_t size) {
  std::string block(size, '\0');
  file.read(block.data(), std::ssize(block));
  block.resize(static_cast<std::size_t>(file.gcount()));
  return block;
}

// Of the first `size` bytes.
std::string file_checksum(const std::filesystem::path& path, std::uintmax_t size) {
  std::ifstream file(path, std::ios::binary);
  std::string sum = "0";
  while (size > 0 && file) {
    const std::string block = read_block(file, std::min<std::uintmax_t>(size, kChecksumBlockBytes));
    sum = fmt::format("{:016x}", checksum(fmt::format("{} {}", sum, checksum(block))));
    size -= block.size();
  }
  return sum;
}

// The text of a file that can name further files. Empty for any other.
std::string script_or_config(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text = read_block(file, kMaxScriptBytes);
  const bool names_files = text.starts_with("#!") || trim(text).starts_with('{');
  return names_files && text.size() < kMaxScriptBytes ? text : "";
}

std::vector<std::string> split_at(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

// A name may be the whole text, a phrase between quotation marks, or a word. That finds the file in
// --eval=new.bin, and in the command of sh -c.
std::vector<std::string> possible_file_names(const std::string& text) {
  std::vector<std::string> names = split_at(text, " \t\r\n\"'=,;");
  for (const std::string& phrase : split_at(text, "\"'\n")) {
    names.push_back(phrase);
    names.push_back(phrase.substr(phrase.find('=') + 1));
  }
  names.push_back(text);
  return names;
}

bool is_shell_script(std::string_view text) {
  return text.starts_with("#!") && trim(text.substr(0, text.find('\n'))).ends_with("sh");
}

// /dev/stderr and its like lead to a file of ours, not to one of the engine's.
bool can_be_input(const std::string& word) {
  return !word.ends_with(".log") && !word.starts_with("/dev/") && !word.starts_with("/proc/");
}

}  // namespace

EngineFiles::EngineFiles(const MatchConfig& config) : config_(config) {
  for (std::size_t engine = 0; engine < config.engines.size(); ++engine) {
    if (!config.engines[engine].command.empty()) {
      add_files_of(engine);
    }
  }
}

void EngineFiles::add_files_of(std::size_t engine) {
  const EngineSpec& spec = config_.engines[engine];
  // A shell or a launcher such as `nice` finds the real engine on the PATH.
  const auto add_named_in = [&](const std::string& text, bool names_programs) {
    std::vector<std::filesystem::path> added;
    for (const std::string& word : possible_file_names(text)) {
      const std::filesystem::path path = std::filesystem::path(spec.folder) / word;
      if (can_be_input(word) && add(engine, word, path, Role::kUnknown)) {
        added.push_back(path);
      } else if (names_programs && word.find('/') == word.npos) {
        if (const std::filesystem::path found = program_file(word, {});
            add(engine, word, found, Role::kProgram)) {
          added.push_back(found);
        }
      }
    }
    return added;
  };
  const auto add_named_inside = [&](const std::filesystem::path& file) {
    const std::string text = script_or_config(file);
    add_named_in(text, is_shell_script(text));
  };

  if (const auto option = std::ranges::find(spec.command, "--eval");
      spec.command.end() - option > 1) {
    add(engine, option[1], std::filesystem::path(spec.folder) / option[1], Role::kWeights);
  }
  const std::filesystem::path program = program_file(spec.command[0], spec.folder);
  if (add(engine, spec.command[0], program, Role::kProgram)) {
    add_named_inside(program);
  }
  for (std::size_t argument = 1; argument < spec.command.size(); ++argument) {
    for (const std::filesystem::path& path : add_named_in(spec.command[argument], true)) {
      add_named_inside(path);
    }
  }
}

// False if the path is no regular file.
bool EngineFiles::add(std::size_t engine, const std::string& word,
                      const std::filesystem::path& path, Role role) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure) {
    return false;
  }
  const std::string name =
      fmt::format("engine {} {} '{}'", engine + 1, role == Role::kProgram ? "program" : "file",
                  printable(word));
  if (!files_.contains(name)) {
    const auto written = std::filesystem::last_write_time(path, failure);
    files_[name] = {engine, role, path, size, file_checksum(path, size), written, size};
  }
  return true;
}

Checksums EngineFiles::checksums() const {
  Checksums checksums;
  for (const auto& [name, file] : files_) {
    checksums[name] = file.checksum;
  }
  return checksums;
}

void EngineFiles::require_as_saved(const Checksums& saved, std::size_t engines) {
  std::vector<std::string> changes;
  for (const auto& [name, sum] : saved) {
    if (const auto found = files_.find(name); found == files_.end()) {
      changes.push_back(printable(name) + " is missing");
    } else if (found->second.checksum != sum) {
      changes.push_back(name + " has changed");
    }
  }
  if (!changes.empty()) {
    refuse(changes);
  }
  // The engines have made or written the others.
  std::erase_if(files_, [&](const auto& entry) {
    return entry.second.engine < engines && !saved.contains(entry.first);
  });
}

void EngineFiles::look_for_changes(Since since) {
  std::vector<std::string> written_by_engines;
  for (auto& [name, file] : files_) {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(file.path, missing);
    const std::uintmax_t size = std::filesystem::file_size(file.path, missing);
    if (written == file.last_seen_write && size == file.last_seen_size) {
      continue;
    }
    file.last_seen_write = written;
    file.last_seen_size = size;
    const bool starts_the_same = !missing && file_checksum(file.path, file.size) == file.checksum;
    file.replaced = !starts_the_same || size != file.size;
    if (file.replaced && file.role == Role::kUnknown &&
        (starts_the_same || since == Since::kEnginesStartedOrQuit)) {
      written_by_engines.push_back(name);
    }
  }
  for (const std::string& name : written_by_engines) {
    files_.erase(name);
  }
}

void EngineFiles::require_unchanged(std::size_t engine) const {
  for (const auto& [name, file] : files_) {
    if (file.engine == engine && file.replaced) {
      refuse({name + " has changed"});
    }
  }
}

void EngineFiles::refuse(const std::vector<std::string>& changes) const {
  throw Error(ErrorCode::kOtherSettings,
              fmt::format("{} holds a match of other engines: {}. Restore them, or choose "
                          "another --out.",
                          config_.folder.string(), fmt::join(changes, "; ")));
}

}  // namespace outflank::match
