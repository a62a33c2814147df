#include "tools/solve/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <nlohmann/json.hpp>
#include <system_error>

#include "book/input.hpp"
#include "book/text.hpp"
#include "engine/error.hpp"
#include "engine/notation.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/transport/descriptor.hpp"

namespace outflank::solve {
namespace {

Result stored_result(const nlohmann::json& reply) {
  Result result{.nodes = reply.at("nodes").get<std::uint64_t>(),
                .leaves = reply.at("leaves").get<std::uint64_t>(),
                .seconds = reply.at("seconds").get<double>()};
  if (reply.contains("bounds")) {
    result.lower_bound = reply["bounds"].at(0).get<int>();
    result.upper_bound = reply["bounds"].at(1).get<int>();
  }
  for (const nlohmann::json& stored : reply.at("lines")) {
    Line& line = result.lines.emplace_back();
    line.score = stored.at("score").get<double>();
    line.kind = std::map<std::string, Kind>{{"wld", Kind::kWld}, {"exact", Kind::kExact}}.at(
        stored.at("kind").get<std::string>());
    line.depth = stored.at("depth").get<int>();
    line.confidence = 100;
    for (const nlohmann::json& move : stored.at("pv")) {
      line.pv.push_back(parse_move(move.get<std::string>()).value());
    }
  }
  if (result.lines.empty()) {
    throw std::invalid_argument("no lines");
  }
  return result;
}

bool same_json(std::string_view text, std::string_view wanted) {
  return nlohmann::json::parse(text, nullptr, false) == nlohmann::json::parse(wanted);
}

InputError journal_write_error(const std::string& name, int cause) {
  return {"io_error", "cannot write " + name + ": " + std::generic_category().message(cause)};
}

}  // namespace

Journal::Journal(const std::filesystem::path& path, bool wld, int multipv)
    : name_(printable(path.string())) {
  const std::string header = fmt::format(
      R"({{"format":"outflank-solve","version":1,"wld":{},"multipv":{}}})", wld, multipv);
  const std::uintmax_t whole_bytes = std::filesystem::exists(path) ? load(path, header) : 0;
  descriptor_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor_ < 0 || ::ftruncate(descriptor_, static_cast<off_t>(whole_bytes)) != 0) {
    throw journal_write_error(name_, errno);
  }
  if (whole_bytes == 0) {
    append(header);
  }
}

Journal::~Journal() {
  ::close(descriptor_);
}

// Returns the length of the file's whole lines.
std::uintmax_t Journal::load(const std::filesystem::path& path, const std::string& header) {
  ByteInput input(path);
  std::uintmax_t whole_bytes = 0;
  for (std::size_t number = 1;; ++number) {
    const std::string_view ahead = input.peek(kMaxRecordBytes / 16);
    const std::string_view line = ahead.substr(0, ahead.find('\n'));
    const bool is_torn = line.size() == ahead.size() && ahead.size() < kMaxRecordBytes / 16;
    if (number == 1 && !same_json(line, header) && !(is_torn && header.starts_with(line))) {
      throw InputError("bad_file", name_ + " was not written by a solve with this --wld and " +
                                       "--multipv: its first line should be " + header);
    }
    if (is_torn) {
      return whole_bytes;
    }
    try {
      if (number > 1 && !trim(line).empty()) {
        const nlohmann::json reply = nlohmann::json::parse(line);
        results_[reply.at("board").get<std::string>()] = stored_result(reply);
      }
    } catch (const std::exception&) {
      throw InputError("bad_file",
                       fmt::format("{}:{}: not a solved position; delete the line", name_, number));
    }
    whole_bytes += line.size() + 1;
    input.skip(line.size() + 1);
  }
}

const Result* Journal::find(const Position& position) const {
  const auto found = results_.find(board_text(position));
  return found == results_.end() ? nullptr : &found->second;
}

void Journal::add(const Position& position, const Result& result) {
  append(
      json::reply(json::kNoId, position, result, {{"board", json_quoted(board_text(position))}}));
}

void Journal::append(const std::string& line) {
  try {
    write_all(descriptor_, line + '\n');
  } catch (const std::system_error& failure) {
    throw journal_write_error(name_, failure.code().value());
  }
}

}  // namespace outflank::solve
