// Tells an engine's author where it departs from its protocol.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/rules/stop.hpp"
#include "protocol/client/engine_spec.hpp"
#include "protocol/client/fault.hpp"

namespace outflank::match {

enum class Grade : std::uint8_t {
  kOk,
  kAdvice,  // The protocol allows it, but some clients will not work.
  kDeparture,
};

struct Finding {
  std::string rule;
  Grade grade = Grade::kOk;
  std::string detail{};  // What the engine did instead.
};

using CheckProgress = std::function<void(std::size_t done, std::size_t rules)>;

// Tries each rule on a fresh start of the engine. Throws Error if it cannot be run or reached
// at all, and Cancelled on a stop.
std::vector<Finding> check_engine(const EngineSpec& spec, double timeout, const StopToken& stop,
                                  const CheckProgress& progress);

std::size_t count_departures(const std::vector<Finding>& findings);
std::string findings_text(const std::vector<Finding>& findings);
std::string findings_json(const std::vector<Finding>& findings);

}  // namespace outflank::match
