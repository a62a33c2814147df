// Everything that the GGS client is told.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "book/analysis/analyst.hpp"
#include "protocol/net/address.hpp"
#include "tools/ggs/terms.hpp"

namespace outflank::ggs {

struct GgsConfig {
  Address server{};
  std::string login{};
  std::string password{};
  Terms terms{};
  std::filesystem::path games = "ggs-games.ggf";
  std::optional<std::uint64_t> matches{};  // Leave after so many.

  Query query{};  // Each move adds its board and its clock.
  EngineConfig engine{};
  BookOptions book{};
};

}  // namespace outflank::ggs
