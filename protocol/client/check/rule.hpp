// One rule of a protocol, and the dialogue that tests it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"
#include "protocol/client/check/check.hpp"
#include "protocol/client/link.hpp"

namespace outflank::match {

struct Check {
  std::string_view rule;
  Grade if_broken;
  void (*run)(Link& link, double timeout);  // Throws EngineFault to say what happened instead.
};

// The first of each is the greeting, without which the others cannot work.
std::span<const Check> nboard_checks();
std::span<const Check> gtp_checks();

void expect(bool holds, const std::string& otherwise);

Game game_before_a_pass();  // Black must pass.

}  // namespace outflank::match
