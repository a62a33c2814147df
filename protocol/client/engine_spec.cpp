#include "protocol/client/engine_spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "book/io/text.hpp"
#include "engine/request.hpp"
#include "engine/rules/error.hpp"
#include "protocol/client/child_process.hpp"
#include "protocol/json/limits.hpp"

namespace outflank::match {
namespace {

constexpr std::string_view kTcpScheme = "tcp://";

// In the order of Driver.
constexpr std::array<std::string_view, 4> kDriverNames{"nboard", "gtp", "edax", "rung"};

[[noreturn]] void refuse_spec(const std::string& why) {
  throw Error(ErrorCode::kBadEngine, why);
}

// Reads blanks, quotes and backslashes as a shell does, and expands nothing. The libraries' own
// splitters would not do: CLI11's breaks --x='b c', and Boost.Process's expands $X.
std::vector<std::string> split_command(std::string_view text) {
  std::vector<std::string> arguments;
  bool in_argument = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
      in_argument = false;
      continue;
    }
    if (!std::exchange(in_argument, true)) {
      arguments.emplace_back();
    }
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    const bool escapes = quote == 0 ? next != 0 : quote == '"' && (next == '"' || next == '\\');
    if (c == '\\' && escapes && kBackslashEscapes) {
      arguments.back() += text[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      arguments.back() += c;
    }
  }
  if (quote != 0) {
    refuse_spec("a quote in the command is never closed");
  }
  return arguments;
}

void set_command(EngineSpec& spec, std::string_view text) {
  text = trim(text);
  if (spec.driver == Driver::kRung) {
    spec.rung = text;
  } else if (text.starts_with(kTcpScheme)) {
    spec.address = text.substr(kTcpScheme.size());
  } else {
    spec.command = split_command(text);
  }
}

std::optional<Driver> driver_named(std::string_view name) {
  const auto place = std::ranges::find(kDriverNames, lower_case(trim(name))) - kDriverNames.begin();
  return place < std::ssize(kDriverNames) ? std::optional(static_cast<Driver>(place))
                                          : std::nullopt;
}

// GGF has no escapes, and a name has to come back from it unchanged.
bool fits_in_name(unsigned char c) {
  return c >= ' ' && c != 0x7F && c != '[' && c != ']' && c != ';';
}

void set_key(EngineSpec& spec, const std::string& key, std::string_view value) {
  const auto limits = [&spec]() -> MoveLimits& {
    return spec.own_limits ? *spec.own_limits : spec.own_limits.emplace();
  };
  if (key == "name") {
    if (value.empty() || value.size() > kMaxNameBytes ||
        !std::ranges::all_of(value, fits_in_name)) {
      refuse_spec(fmt::format(
          "a name has 1 to {} bytes, and no square brackets, semicolons or control characters",
          kMaxNameBytes));
    }
    spec.name = trim(printable(value));
  } else if (key == "dir") {
    spec.folder = value;
  } else if (key == "token-file" || key == "token_file") {
    spec.token_file = value;
  } else if (key == "depth") {
    limits().depth = static_cast<int>(require_integer(value, key, 1, kMaxDepth));
  } else if (key == "nodes") {
    limits().nodes = require_integer(value, key, 1, kMaxNodes);
  } else if (key == "movetime") {
    limits().movetime = require_number(value, key, kShortestTime, kMaxSeconds);
  } else if (key == "clock") {
    limits().clock = parse_time_control(value);
  } else if (key == "limits") {
    if (value != "none") {
      refuse_spec("limits can only be none, not " + excerpt(value));
    }
    limits();
  } else {
    refuse_spec("unknown key " + excerpt(key) +
                "; the keys are name, dir, depth, nodes, movetime, clock, limits and token-file");
  }
}

EngineSpec spec_from_text(std::string_view text) {
  EngineSpec spec;
  for (;;) {
    const std::size_t colon = text.find(':');
    if (const auto driver = driver_named(text.substr(0, colon)); driver && colon != text.npos) {
      spec.driver = *driver;
      set_command(spec, text.substr(colon + 1));
      return spec;
    }
    const std::size_t equals = text.find('=');
    const std::size_t comma = text.find(',');
    if (comma == text.npos || equals > comma) {
      refuse_spec(
          "expected nboard:COMMAND, gtp:COMMAND, edax:COMMAND or rung:NAME, after any settings "
          "such as name=Old,");
    }
    set_key(spec, lower_case(trim(text.substr(0, equals))),
            trim(text.substr(equals + 1, comma - equals - 1)));
    text.remove_prefix(comma + 1);
  }
}

std::string scalar_text(const std::string& key, const nlohmann::json& value) {
  if (!value.is_string() && !value.is_number()) {
    refuse_spec(excerpt(key) + " must be a text or a number");
  }
  return value.is_string() ? value.get<std::string>() : value.dump();
}

EngineSpec spec_from_json(std::string_view text) {
  const auto object = nlohmann::json::parse(text, nullptr, false);
  if (!object.is_object()) {
    refuse_spec("it is not valid JSON");
  }
  const auto driver = object.contains("protocol")
                          ? driver_named(scalar_text("protocol", object["protocol"]))
                          : std::nullopt;
  if (!driver) {
    refuse_spec("'protocol' must be nboard, gtp, edax or rung");
  }
  EngineSpec spec{.driver = *driver};
  for (const auto& [key, value] : object.items()) {
    if (key == "command" && value.is_array() && spec.driver != Driver::kRung) {
      for (const nlohmann::json& argument : value) {
        spec.command.push_back(scalar_text(key, argument));
      }
    } else if (key == "command") {
      set_command(spec, scalar_text(key, value));
    } else if (key != "protocol") {
      set_key(spec, key, trim(scalar_text(key, value)));
    }
  }
  return spec;
}

// The program's name, or the script's if the program is an interpreter.
std::string program_name(const EngineSpec& spec) {
  constexpr std::array kLaunchers{"python", "python3", "sh",   "bash",
                                  "java",   "node",    "perl", "wine"};
  std::string name = spec.address + spec.rung;
  for (const std::string& argument : spec.command) {
    if (name.empty() || !argument.starts_with('-')) {
      name = std::filesystem::path(argument).stem().string();
    }
    if (std::ranges::find(kLaunchers, name) == kLaunchers.end()) {
      break;
    }
  }
  return name;
}

// Such as "skill-3", "morita" or "level-8". Empty if neither the command nor the SPEC sets one.
std::string strength_name(const EngineSpec& spec) {
  std::map<std::string, std::string> flags;
  for (std::size_t at = 1; at < spec.command.size(); ++at) {
    std::string_view value = spec.command[at];
    if (value.starts_with('-')) {
      value.remove_prefix(value.starts_with("--") ? 2 : 1);
      const std::string flag(take_field(value, '='));
      const bool value_follows = value.empty() && at + 1 < spec.command.size();
      flags[flag == "l" && spec.driver == Driver::kEdax ? "level" : flag] =
          value_follows ? spec.command[at + 1] : std::string(value);
    }
  }
  if (spec.own_limits && spec.own_limits->depth) {
    flags.erase("level");
    flags["depth"] = std::to_string(*spec.own_limits->depth);
  }
  for (const std::string flag : {"skill", "preset", "level", "depth"}) {
    if (const std::string& value = flags[flag]; !value.empty() && !value.starts_with('-')) {
      return flag == "preset" ? value : fmt::format("{}-{}", flag, value);
    }
  }
  return "";
}

std::string default_name(const EngineSpec& spec) {
  const auto cleaned = [](std::string part, std::size_t most) {
    std::erase_if(part, [](unsigned char c) { return !fits_in_name(c) || c > '~'; });
    return std::string(trim(std::string_view(part).substr(0, most)));
  };
  const std::string program = cleaned(program_name(spec), kMaxNameBytes / 2);
  const std::string strength = cleaned(strength_name(spec), kMaxNameBytes / 4);
  return (program.empty() ? "engine" : program) + (strength.empty() ? "" : "-" + strength);
}

}  // namespace

TimeControl parse_time_control(std::string_view text) {
  const std::size_t plus = text.find('+');
  std::string_view base = text.substr(0, plus);
  TimeControl clock;
  if (const std::size_t colon = base.find(':'); colon != base.npos) {
    clock.base = 60 * require_number(base.substr(0, colon), "the clock's minutes", 0, 1e6);
    base.remove_prefix(colon + 1);
  }
  clock.base += require_number(base, "the clock's seconds, as in 60+0.5,",
                               clock.base > 0 ? 0 : kShortestTime, kMaxSeconds);
  if (plus != text.npos) {
    clock.increment =
        require_number(text.substr(plus + 1), "the clock's increment", 0, kMaxSeconds);
  }
  return clock;
}

std::string ggf_clock(const std::optional<TimeControl>& clock) {
  if (!clock) {
    return "";
  }
  const double minutes = std::floor(clock->base / 60);
  const double seconds = clock->base - 60 * minutes;
  const std::string base =
      fmt::format("{:.0f}:{}{}", minutes, seconds < 10 ? "0" : "", seconds_text(seconds));
  return clock->increment > 0 ? base + '/' + seconds_text(clock->increment) : base;
}

std::optional<TimeControl> in_whole_seconds(std::optional<TimeControl> clock) {
  if (clock) {
    clock = {.base = std::max(std::floor(clock->base), 1.0),
             .increment = std::floor(clock->increment)};
  }
  return clock;
}

void MoveLimits::validate() const {
  if (movetime && clock) {
    throw Error(ErrorCode::kBadUsage, "give a movetime or a clock, not both");
  }
}

std::string EngineSpec::target() const {
  std::string text = fmt::format("{}:", kDriverNames[static_cast<std::size_t>(driver)]);
  if (command.empty()) {
    return address.empty() ? text + rung : fmt::format("{}{}{}", text, kTcpScheme, address);
  }
  for (const std::string& argument : command) {
    const bool plain = !argument.empty() && argument.find_first_of(" \t\n") == argument.npos;
    text += (plain ? argument : "'" + argument + "'") + " ";
  }
  text.pop_back();
  return text;
}

EngineSpec parse_engine_spec(std::string_view text) {
  text = trim(text);
  try {
    EngineSpec spec = text.starts_with('{') ? spec_from_json(text) : spec_from_text(text);
    if (spec.command.empty() && spec.address.empty() && spec.rung.empty()) {
      refuse_spec("the command is missing");
    }
    if (spec.driver == Driver::kRung) {
      if (spec.own_limits || !spec.folder.empty()) {
        refuse_spec("a rung always plays alike, so it takes no setting but a name");
      }
      spec.own_limits.emplace();
    }
    if (spec.address.empty() ? !spec.token_file.empty() : !spec.folder.empty()) {
      refuse_spec("dir is for a program, and token-file for a server");
    }
    spec.own_limits.value_or(MoveLimits{}).validate();
    return spec;
  } catch (const Error& failure) {
    throw failure.within(fmt::format("engine '{}'", printable(text, 200)));
  }
}

void give_unique_names(std::vector<EngineSpec>& engines) {
  std::set<std::string> taken;
  for (const EngineSpec& engine : engines) {
    if (!engine.name.empty() && !taken.insert(engine.name).second) {
      refuse_spec("two engines are named " + excerpt(engine.name));
    }
  }
  for (EngineSpec& engine : engines) {
    if (engine.name.empty()) {
      const std::string base = default_name(engine);
      engine.name = base;
      for (int number = 2; !taken.insert(engine.name).second; ++number) {
        engine.name = fmt::format("{}-{}", base, number);
      }
    }
  }
}

}  // namespace outflank::match
